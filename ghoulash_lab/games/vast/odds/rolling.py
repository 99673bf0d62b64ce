"""One roll of some dice, with the Cheat card played as well as it can be."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

from ghoulash_lab.probability.numerals import whole
from ghoulash_lab.probability.page import Maths, PageTable, Part, Step, Text

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes

# The faces, highest first.
Roll = tuple[int, ...]
# What the player wants of a roll, most important first. More is better.
Aim = Callable[[Roll], tuple[int, ...]]


class Cheat(Enum):
    REROLL = "reroll"  # the lasting effect
    SET = "set"  # the once per game effect


def ordered(*faces: int) -> Roll:
    return tuple(sorted(faces, reverse=True))


@functools.cache
def rolls(dice: int, sides: int) -> Mapping[Roll, int]:
    """Each roll, with the number of ways in which it falls."""
    return Counter(ordered(*faces) for faces in product(range(1, sides + 1), repeat=dice))


@dataclass(frozen=True, slots=True)
class Plan:
    """How the dice are thrown, and how they then lie."""

    dice: int
    sides: int
    # Each final roll, with its number of equally likely ways.
    ways: Mapping[Roll, int]
    # The face that one die is set to beforehand, or 0.
    set_to: int = 0
    # For each first roll that is worth changing, the place of the die to roll again.
    rerolls: Mapping[Roll, int] = field(default_factory=dict)

    @property
    def total(self) -> int:
        return sum(self.ways.values())

    def count(self, outcome: Callable[[Roll], int]) -> Counter[int]:
        counts: Counter[int] = Counter()
        for roll, ways in self.ways.items():
            counts[int(outcome(roll))] += ways
        return counts

    def chance(self, event: Callable[[Roll], int]) -> Fraction:
        return Fraction(self.count(event)[1], self.total)

    def play(
        self, rng: np.random.Generator, trials: int, outcome: Callable[[Roll], int]
    ) -> Outcomes:
        import numpy as np

        place = np.full((self.sides + 1,) * self.dice, -1)
        result = np.zeros_like(place, dtype=np.int64)
        for faces in product(range(1, self.sides + 1), repeat=self.dice):
            place[faces] = self.rerolls.get(faces, -1)
            result[faces] = outcome(ordered(*faces))

        dice = rng.integers(1, self.sides + 1, (trials, self.dice))
        if self.set_to:
            dice[:, 0] = self.set_to
        dice = -np.sort(-dice)
        chosen = place[tuple(dice.T)]
        again = np.flatnonzero(chosen >= 0)
        dice[again, chosen[again]] = rng.integers(1, self.sides + 1, len(again))
        outcomes: Outcomes = result[tuple(dice.T)]
        return outcomes

    def working(self) -> Iterator[Part]:
        yield Step("Count the rolls")
        free = self.dice - bool(self.set_to)
        if self.set_to:
            yield Text(f"Cheat does best if it is spent to set one die to {self.set_to}.")
        yield Maths(
            f"The dice can fall in {self.sides}^{free} = {whole(self.sides**free)} equally likely "
            f"way{'s' if free else ''}."
        )
        if self.rerolls:
            yield Text(
                f"Cheat rolls one die again where that helps. Count {self.sides} ways for each "
                f"first roll, whether it is changed or not: {whole(self.total)} in all."
            )
            changes = sorted(self.rerolls.items(), reverse=True)
            rows = [[in_figures(roll), str(roll[place])] for roll, place in changes]
            yield PageTable(["First roll", "Roll again the"], rows)


def in_figures(roll: Roll) -> str:
    return " ".join(map(str, roll))


def best_plan(dice: int, sides: int, aim: Aim, cheats: tuple[Cheat, ...] = ()) -> Plan:
    """One card's two effects exclude each other, so the choice is made before the roll."""
    plans = [Plan(dice, sides, rolls(dice, sides))]
    if not cheats:
        return plans[0]
    worth = {roll: aim(roll) for roll in rolls(dice, sides)}
    if Cheat.REROLL in cheats:
        plans.append(_rerolling(dice, sides, worth))
    if Cheat.SET in cheats:
        plans += [_setting(dice, sides, face) for face in range(1, sides + 1)]

    def average(plan: Plan) -> list[Fraction]:
        weighted = ([ways * part for part in worth[roll]] for roll, ways in plan.ways.items())
        return [Fraction(sum(parts), plan.total) for parts in zip(*weighted, strict=True)]

    # The first of equals, so that the card is not spent for nothing.
    return max(plans, key=average)


def _setting(dice: int, sides: int, face: int) -> Plan:
    ways = {ordered(face, *rest): count for rest, count in rolls(dice - 1, sides).items()}
    return Plan(dice, sides, ways, set_to=face)


@functools.cache
def _sequels(roll: Roll, sides: int) -> dict[int | None, list[Roll]]:
    """Where a roll can end if it is kept, and if each die is rolled again, lowest first."""
    ends: dict[int | None, list[Roll]] = {None: [roll] * sides}
    for place in reversed(range(len(roll))):
        rest = roll[:place] + roll[place + 1 :]
        ends[place] = [ordered(face, *rest) for face in range(1, sides + 1)]
    return ends


def _rerolling(dice: int, sides: int, worth: Mapping[Roll, tuple[int, ...]]) -> Plan:
    ways: Counter[Roll] = Counter()
    rerolls = {}
    for roll, count in rolls(dice, sides).items():
        sequels = _sequels(roll, sides)
        sums = {
            place: [sum(parts) for parts in zip(*(worth[end] for end in ends), strict=True)]
            for place, ends in sequels.items()
        }
        best = max(sums, key=sums.__getitem__)
        if best is not None:
            rerolls[roll] = best
        for end in sequels[best]:
            ways[end] += count
    return Plan(dice, sides, ways, rerolls=rerolls)
