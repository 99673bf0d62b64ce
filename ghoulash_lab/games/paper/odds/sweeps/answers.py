"""What the answers about whole games share: their model, their chances, and their turns."""

from __future__ import annotations

import functools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING, Any

from ghoulash_lab.games.paper.odds.sweeps.endings import (
    Number,
)
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Curve, Distribution, Model
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.model import Derived
from ghoulash_lab.probability.numerals import Deferred, Value, listed, percent, percentage
from ghoulash_lab.probability.page import Headline, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes

    Play = Callable[[np.random.Generator, int], Outcomes]

SMALLEST_FLOAT = 1e-300
SWEEP_MODEL = Assumption(
    marked(
        "the sweep model, in which the next encounter is any of those not yet found and no "
        "known hazard is crossed again"
    ),
    Provenance.STAND_IN,
)


class Shares:
    """Chances that add up to a whole. `parts(exact)` gives them as floats or as fractions."""

    def __init__(self, parts: Callable[[bool], Sequence[Number]], rarest: float) -> None:
        self.floats = [float(part) for part in parts(False)]
        self._parts = parts
        self.total = math.fsum(self.floats)
        # Floats here are only added and multiplied, so a 0 is a true 0 unless it underflowed.
        self._zero_is_true = rarest > SMALLEST_FLOAT
        self._possible = list(accumulate(map(bool, self.floats), initial=0))

    @functools.cached_property
    def fractions(self) -> list[Fraction]:
        return [Fraction(part) for part in self._parts(True)]

    def between(self, start: int, stop: int | None = None) -> Value:
        """The share of the whole that a slice of the parts holds."""
        low, high, _ = slice(start, stop).indices(len(self.floats))
        within = self._possible[max(low, high)] - self._possible[low]
        inside = 0 < within < self._possible[-1]
        if self._zero_is_true and not inside:
            return Fraction(bool(within))

        def exact() -> Fraction:
            return sum(self.fractions[start:stop], Fraction(0)) / sum(self.fractions)

        return Deferred(min(1.0, math.fsum(self.floats[start:stop]) / self.total), exact, inside)

    def running(self, steps: int) -> list[Value]:
        """The share of the first part, the first two, and so on."""
        return [self.between(0, step + 1) for step in range(steps)]


class Question(Derived):
    """Another question about the same game, with its own last steps of working."""

    def __init__(
        self,
        whole: Model,
        title: str,
        play: Play,
        last_steps: Callable[[], Iterable[Part]] = tuple,
        tries: int = 1,
    ) -> None:
        """`tries` is about how many games it takes to get one trial."""
        super().__init__(whole)
        self._title, self._play, self._last_steps, self._tries = title, play, last_steps, tries

    def question(self) -> str:
        return self._title

    def working(self) -> Iterator[Part]:
        yield from self.whole.working()
        yield from self._last_steps()

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return self._play(rng, trials)

    def effort(self) -> int:
        return self.whole.effort() * self._tries


class Heading(Question):
    """The title and particulars of a table about the same game."""

    def __init__(self, whole: Model, title: str, given: str) -> None:
        super().__init__(whole, title, whole.play)
        self._given = given

    def given(self) -> str:
        return self._given


def rising_curve(whole: Model, event: str, unit: str, shares: Shares, play: Play) -> Curve:
    """`shares` has a part for each step, and a last one for never, which `play` gives as -1."""
    steps = len(shares.floats) - 1
    values = shares.running(steps)

    def play_steps(rng: np.random.Generator, trials: int) -> Outcomes:
        outcomes = play(rng, trials)
        outcomes[outcomes < 0] = steps
        return outcomes

    def sums(last: int) -> Iterator[Part]:
        yield Step(f"Add up the chances, {unit} by {unit}")
        yield PageTable.of(
            [unit.capitalize(), "Just then", "By then"],
            range(min(1, last), last + 1),
            lambda step: [str(step), percent(shares.floats[step]), percentage(values[step])],
        )

    class ByStep(Question):
        def question_at(self, step: int) -> str:
            return f"Chance of {event} by {unit} {step}"

        def working_at(self, step: int) -> Iterator[Part]:
            yield from self.whole.working()
            yield from sums(step)

    title = f"Chance of {event} by each {unit}"
    return Curve(values, ByStep(whole, title, play_steps, lambda: sums(steps - 1)), unit)


@dataclass(frozen=True, slots=True)
class TurnLaw:
    """A part of `shares` for each turn from 0."""

    shares: Shares

    @property
    def bounded(self) -> bool:
        return True

    def outcomes(self, rest: float) -> Sequence[int]:
        return [turn for turn, chance in enumerate(self.shares.floats) if chance]

    def chance(self, band: Band) -> Value:
        return self.shares.between(band.low, None if band.high is None else band.high + 1)

    def mean(self) -> Fraction:
        return self._moment(1)

    def variance(self) -> Fraction:
        return self._moment(2) - self.mean() ** 2

    def rough_mean(self) -> float:
        return sum(turn * chance for turn, chance in self._rough().items())

    def chance_sum(self, band: Band) -> str:
        terms = [percent(chance) for turn, chance in self._rough().items() if band.holds(turn)]
        total = percentage(self.chance(band))
        return f"{listed(terms, ' + ')} = {total}" if len(terms) > 1 else total

    def mean_sum(self) -> str:
        terms = (f"{turn}×{percent(chance)}" for turn, chance in self._rough().items())
        return f"{listed(terms, ' + ')} = {self.rough_mean():.3f}"

    def to_scipy(self) -> Any:
        from scipy import stats

        rough = self._rough()
        return stats.rv_discrete(values=(list(rough), list(rough.values()))).freeze()

    def _rough(self) -> dict[int, float]:
        return {turn: self.shares.floats[turn] / self.shares.total for turn in self.outcomes(0)}

    def _moment(self, power: int) -> Fraction:
        chances = self.shares.fractions
        weighted = sum((turn**power * chance for turn, chance in enumerate(chances)), Fraction(0))
        return Fraction(weighted / sum(chances))


class Turns(Distribution):
    """A distribution of turns. It shows itself from floats, and `mean()` is still exact."""

    law: TurnLaw

    def __init__(
        self, whole: Model, title: str, shares: Shares, play: Play, tries: int = 1
    ) -> None:
        def last_steps() -> Iterator[Part]:
            yield Step("Gather the endings that count by their turn")
            yield Text("Divide each turn's chance by the chance of them all:")
            yield Sum(percent(min(1.0, shares.total)))

        super().__init__(TurnLaw(shares), Question(whole, title, play, last_steps, tries), "turn")

    def __repr__(self) -> str:
        turns = self.law.outcomes(0)
        return f"Distribution({Band(turns[0], turns[-1])} turns, mean {self.law.rough_mean():.3f})"

    def _headline(self) -> Headline:
        return Headline(f"Turn {self.law.rough_mean():.2f}", "on average")
