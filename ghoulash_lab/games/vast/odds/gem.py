"""A Dragon Gem is a trap if the Dragon die marks the centre."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ghoulash_lab.errors import known_keywords
from ghoulash_lab.games.vast.odds.ghoul import Cards, GameOrId, Ghoul, read_ghoul
from ghoulash_lab.games.vast.odds.rolling import Plan, Roll, best_plan
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import ratio
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


@known_keywords
def gem_trap(*, cards: Cards = (), spend: Cards = (), game: GameOrId = None) -> Chance:
    """The chance that collecting a Dragon Gem makes the Ghoul skitter. Cheat and Seize help.

    >>> gem_trap(), gem_trap(cards="cheat")
    (Chance(1/2, 50%), Chance(1/4, 25%))
    """
    gem = Gem(read_ghoul(game, None, cards, spend))
    return Chance(gem.plan().chance(gem.springs), gem)


@dataclass(frozen=True, slots=True)
class Gem:
    ghoul: Ghoul

    def springs(self, roll: Roll) -> bool:
        seized = Card.SEIZE in self.ghoul.cards
        return not seized and self.ghoul.rules.dragon_die[roll[0] - 1].marks_centre

    def plan(self) -> Plan:
        sides = len(self.ghoul.rules.dragon_die)
        return best_plan(1, sides, lambda roll: (not self.springs(roll),), self.ghoul.cheats)

    def question(self) -> str:
        return "Chance that a Dragon Gem is a trap"

    def given(self) -> str:
        return f"The Ghoul collects one Gem. {self.ghoul.holding()}".strip()

    def assumptions(self) -> Iterator[Assumption]:
        return self.ghoul.assumptions("dragon_die.*")

    def working(self) -> Iterator[Part]:
        rules, plan = self.ghoul.rules, self.plan()
        if Card.SEIZE in self.ghoul.cards:
            yield Step("Use Seize")
            yield Text(f"For {rules.terror.seize_gem_cost} movement it takes a Gem with no roll.")
            return
        yield Step("Look at the Dragon die")
        faces = [
            [str(number), face.name, "trap" if face.marks_centre else "Treasure"]
            for number, face in enumerate(rules.dragon_die, 1)
        ]
        yield PageTable(["Face", "Marks", "Result"], faces, "><<")
        yield from plan.working()
        yield Step("Add up the traps")
        yield Sum(ratio(plan.count(self.springs)[1], plan.total))

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return self.plan().play(rng, trials, self.springs)

    def effort(self) -> int:
        return 2
