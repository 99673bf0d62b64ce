"""Simulated figures. Each has its interval, and says whether the exact value lies inside."""

from __future__ import annotations

import os
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.probability import charts
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.model import Model, Result
from ghoulash_lab.probability.numerals import Value, how_many, percent, percentage
from ghoulash_lab.probability.page import Headline, PageTable, Part, Text

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes

DEFAULT_TRIALS = 10_000
MAX_EFFORT = 5_000_000_000  # cards, shots or rolls in one simulation
BATCH = 32_768  # trials at a time, which bounds the memory
CONFIDENCE = 0.95

Shares = Any  # a float, or a NumPy array

_BAD_LUCK = "Luck alone does that in up to 1 run in 20: try another seed."


@dataclass(frozen=True, slots=True)
class Trials:
    size: int
    seed: int
    counts: Counter[int]  # how many trials had each outcome

    def within(self, band: Band) -> int:
        return sum(count for outcome, count in self.counts.items() if band.holds(outcome))

    def __str__(self) -> str:
        return f"{how_many(self.size, 'trial')} with seed {self.seed}"


def run_trials(model: Model, trials: object, seed: object) -> Trials:
    """With no seed a fresh one is drawn, and kept, so that any run can be repeated."""
    if model.effort() > MAX_EFFORT:
        raise OptionError("Even one trial would take too long. Ask about something less rare.")
    size = whole_number("The number of trials", trials, 1, MAX_EFFORT // max(model.effort(), 1))
    start = int.from_bytes(os.urandom(4)) if seed is None else whole_number("seed", seed, 0, 2**128)

    import numpy as np

    rng = np.random.default_rng(start)
    counts: Counter[int] = Counter()
    for done in range(0, size, BATCH):
        outcomes, times = np.unique(model.play(rng, min(BATCH, size - done)), return_counts=True)
        counts.update(dict(zip(outcomes.tolist(), times.tolist(), strict=True)))
    return Trials(size, start, counts)


def binomial_interval(successes: int, trials: int, confidence: float) -> tuple[float, float]:
    """Clopper and Pearson's interval, which keeps its promise even for rare events."""
    from scipy.special import betaincinv

    tail = (1 - confidence) / 2
    failures = trials - successes
    low = betaincinv(successes, failures + 1, tail) if successes else 0
    high = betaincinv(successes + 1, failures, 1 - tail) if failures else 1
    return float(low), float(high)


def wilson_interval(share: Shares, bend: float) -> tuple[Shares, Shares]:
    """Wilson's interval, for a share or an array of them. `bend` is z² over the count of trials."""
    centre, half = share + bend / 2, (bend * share * (1 - share) + bend**2 / 4) ** 0.5
    return (centre - half) / (1 + bend), (centre + half) / (1 + bend)


class Estimate(Result):
    """The share of trials in which something happened: `float(e)`, `e.interval`, `e.agrees`."""

    def __init__(
        self,
        successes: int,
        trials: Trials,
        exact: Value,
        model: Model,
        confidence: float = CONFIDENCE,
    ) -> None:
        self.successes = successes
        self.trials = trials.size
        self.seed = trials.seed
        self.interval = binomial_interval(successes, trials.size, confidence)
        self._run = trials
        self.expected = exact
        self.model = model

    @property
    def agrees(self) -> bool:
        """Whether the exact value lies inside the interval."""
        return self.interval[0] <= float(self.expected) <= self.interval[1]

    def __float__(self) -> float:
        return self.successes / self.trials

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __str__(self) -> str:
        return f"{_share(self)} ({CONFIDENCE:.0%} interval {_span(self)})"

    def __repr__(self) -> str:
        return f"Estimate({self}, {how_many(self.trials, 'trial')}, exact value {_side(self)})"

    def to_polars(self) -> pl.DataFrame:
        """One row: `question`, `successes`, `trials`, `estimate`, `low`, `high`, `exact`, ..."""
        return _frame("question", {self.model.question(): self})

    def _findings(self) -> Iterable[Part]:
        verdict = f"The exact value, {percentage(self.expected)}, lies {_side(self)} the interval."
        return [
            Headline(_share(self), f"simulated; {CONFIDENCE:.0%} interval {_span(self)}"),
            Text(f"It happened in {self.successes:,} of {self._run}."),
            Text(f"✓ {verdict}" if self.agrees else f"✗ {verdict} {_BAD_LUCK}"),
        ]

    def _draw(self, ax: Axes) -> None:
        charts.one_check(ax, _check(self, how_many(self.trials, "trial")))


class Simulation(Result):
    """A simulated distribution or curve. `run[k]` is an `Estimate`, with its own 95% interval.

    The table's intervals are wider (Bonferroni), so that all hold at once 95% of the time.
    """

    def __init__(
        self,
        trials: Trials,
        model: Model,
        heading: str,
        rows: Mapping[str, Band],
        exact: Callable[[Band], Value],
        lookup: Callable[[int], tuple[Band, Model]],
    ) -> None:
        self.trials = trials.size
        self.seed = trials.seed
        self._run = trials
        self.model = model
        self._heading = heading
        self._exact = exact
        self._lookup = lookup
        confidence = 1 - (1 - CONFIDENCE) / len(rows)
        self._rows = {
            label: Estimate(trials.within(band), trials, exact(band), model, confidence)
            for label, band in rows.items()
        }

    @property
    def agrees(self) -> bool:
        """Whether every exact value lies inside its interval."""
        return all(row.agrees for row in self._rows.values())

    def __getitem__(self, key: int) -> Estimate:
        band, model = self._lookup(key)
        return Estimate(self._run.within(band), self._run, self._exact(band), model)

    __iter__ = None  # or Python would count up through __getitem__ for ever

    def __repr__(self) -> str:
        inside = sum(row.agrees for row in self._rows.values())
        size = how_many(self.trials, "trial")
        return f"Simulation({size}, {inside} of {len(self._rows)} exact values inside)"

    def __str__(self) -> str:
        return str(self.summary())

    def to_polars(self) -> pl.DataFrame:
        """The table that is shown, with the columns of `Estimate.to_polars`."""
        return _frame(self._heading.lower(), self._rows)

    def _findings(self) -> Iterable[Part]:
        rows = [
            [label, f"{e.successes:,}", _share(e), _span(e), percentage(e.expected), _side(e)]
            for label, e in self._rows.items()
        ]
        head = [self._heading.capitalize(), "Times", "Simulated", "Interval", "Exact", "It lies"]
        return [
            Text(f"Simulated in {self._run}. The intervals hold together at {CONFIDENCE:.0%}."),
            PageTable(head, rows, align=">>>>><"),
            Text(
                "✓ Every exact value lies inside its interval."
                if self.agrees
                else f"✗ An exact value lies outside its interval. {_BAD_LUCK}"
            ),
        ]

    def _draw(self, ax: Axes) -> None:
        checks = [_check(row, label) for label, row in self._rows.items()]
        charts.checks(ax, checks, self._heading.capitalize(), how_many(self.trials, "trial"))


def _share(estimate: Estimate) -> str:
    return percent(Fraction(estimate.successes, estimate.trials))


def _span(estimate: Estimate) -> str:
    return " to ".join(map(percent, estimate.interval))


def _side(estimate: Estimate) -> str:
    return "inside" if estimate.agrees else "outside"


def _check(estimate: Estimate, label: str) -> charts.Check:
    return charts.Check(label, float(estimate.expected), float(estimate), *estimate.interval)


def _frame(name: str, rows: Mapping[str, Estimate]) -> pl.DataFrame:
    import polars as pl

    return pl.DataFrame(
        {
            name: label,
            "successes": estimate.successes,
            "trials": estimate.trials,
            "estimate": float(estimate),
            "low": estimate.interval[0],
            "high": estimate.interval[1],
            "exact": float(estimate.expected),
            "agrees": estimate.agrees,
        }
        for label, estimate in rows.items()
    )
