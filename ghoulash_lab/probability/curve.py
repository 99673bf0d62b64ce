"""The exact chance that something has happened by each step."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import known_keywords, whole_number
from ghoulash_lab.probability import charts
from ghoulash_lab.probability.answer import Answer
from ghoulash_lab.probability.chance import Chance, chance_frame, chance_table
from ghoulash_lab.probability.estimates import DEFAULT_TRIALS, Simulation, run_trials
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.model import CurveModel, Derived, Model
from ghoulash_lab.probability.number import Value, percentage
from ghoulash_lab.probability.numerals import how_many, round_stride
from ghoulash_lab.probability.page import MOST_ROWS, Bar, Headline, Part

if TYPE_CHECKING:
    import numpy as np
    import polars as pl
    from matplotlib.axes import Axes

    from ghoulash_lab.probability.model import Outcomes


class Curve(Answer):
    """`curve[n]` is the chance by step `n`, counted from the start at 0. Iterating gives steps."""

    _model: CurveModel

    def __init__(self, values: Sequence[Value], model: CurveModel, unit: str) -> None:
        """`values` begin at step 0. `unit` names a step, in the singular: "turn"."""
        self._values = list(values)
        self._last = len(values) - 1
        self._model = model
        self._unit = unit

    def __repr__(self) -> str:
        return f"Curve({percentage(self._values[-1])} by {self._unit} {self._last})"

    def __str__(self) -> str:
        return str(self.summary())

    def __getitem__(self, step: int) -> Chance:
        return _Point(self, whole_number(f"The number of {self._unit}s", step, 0, self._last))

    def __iter__(self) -> Iterator[int]:
        return iter(range(self._last + 1))

    def items(self) -> list[tuple[int, Chance]]:
        """Each step with its chance."""
        return [(step, self[step]) for step in self]

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Simulation:
        """Act the process out `trials` times, and compare each step's share with its chance."""
        run = run_trials(self._model, trials, seed)
        rows = {str(step): Band(0, step) for step in self._shown_steps()}
        return Simulation(run, self._model, f"{self._unit}s", rows, self._by_end_of, self._row)

    def to_polars(self) -> pl.DataFrame:
        """A row for each step from 0, with its `chance` and `fraction`."""
        return chance_frame(f"{self._unit}s".lower(), self, self._values)

    def to_scipy(self) -> Any:
        """The step at which it happens, frozen, so that `.cdf(n)` is `curve[n]`.

        One step past the last stands for "not within the curve", so its mean is not the true one.
        """
        from scipy import stats

        heights = [0.0, *map(float, self._values), 1.0]
        rises = [max(0.0, after - before) for before, after in pairwise(heights)]
        return stats.rv_discrete(values=(list(range(len(rises))), rises)).freeze()

    def _by_end_of(self, band: Band) -> Value:
        return self._values[self._last if band.high is None else band.high]

    def _row(self, step: int) -> tuple[Band, Model]:
        point = self[step]
        return Band(0, int(step)), point._model

    def _shown_steps(self) -> list[int]:
        stride = round_stride(self._last, MOST_ROWS)
        return [*range(stride, self._last, stride), self._last]

    def _findings(self) -> Iterable[Part]:
        rows = ((step, self._values[step]) for step in self._shown_steps())
        return [
            Headline(percentage(self._values[-1]), f"within {how_many(self._last, self._unit)}"),
            chance_table(
                f"{self._unit}s".capitalize(),
                ((step, value, Bar(float(value))) for step, value in rows),
            ),
        ]

    def _draw(self, ax: Axes, chosen: int | None = None) -> None:
        charts.rising(ax, self._values, f"{self._unit}s".capitalize(), chosen)


class _Point(Chance):
    def __init__(self, curve: Curve, step: int) -> None:
        super().__init__(curve._values[step], ByStep(curve._model, step))
        self._curve = curve
        self._step = step

    def _draw(self, ax: Axes) -> None:
        self._curve._draw(ax, self._step)


class ByStep(Derived):
    whole: CurveModel

    def __init__(self, whole: CurveModel, step: int) -> None:
        super().__init__(whole)
        self.step = step

    def question(self) -> str:
        return self.whole.question_at(self.step)

    def working(self) -> Iterable[Part]:
        return self.whole.working_at(self.step)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return (self.whole.play(rng, trials) <= self.step).astype("int64")
