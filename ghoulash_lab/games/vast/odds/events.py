"""A question that one roll of the Ghoul dice decides."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ghoulash_lab.games.vast.odds.ghoul import Ghoul
from ghoulash_lab.games.vast.odds.rolling import Plan, Roll, in_figures
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import ratio, whole
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


@dataclass(frozen=True)
class OneRoll:
    ghoul: Ghoul

    def outcome(self, roll: Roll) -> int:
        raise NotImplementedError

    def question(self) -> str:
        raise NotImplementedError

    def aim(self, roll: Roll) -> tuple[int, ...]:
        return (self.outcome(roll),)

    def plan(self) -> Plan:
        return self.ghoul.plan(self.aim)

    def chance(self) -> Chance:
        return Chance(self.plan().chance(self.outcome), self)

    def given(self) -> str:
        return self.ghoul.given()

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.ghoul.assumptions("die.sides", "chart.*")

    def needs(self) -> Iterator[Part]:
        """The step of the working that says what a roll must show."""
        yield from ()

    def working(self) -> Iterator[Part]:
        plan = self.plan()
        good = sorted(filter(self.outcome, plan.ways), reverse=True)
        yield from self.needs()
        yield from plan.working()
        yield Step("Add up the rolls that will do")
        if good:
            yield Text("Each roll is written from its highest die down, and counts every order.")
            yield PageTable.of(
                ["Dice", "Ways"], good, lambda r: [in_figures(r), whole(plan.ways[r])]
            )
        yield Sum(ratio(sum(plan.ways[roll] for roll in good), plan.total))

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return self.plan().play(rng, trials, self.outcome)

    def effort(self) -> int:
        return self.ghoul.rules.dice + 1
