"""A low roll draws a Terror card."""

from collections.abc import Iterator
from dataclasses import dataclass

from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.games.vast.odds.events import OneRoll
from ghoulash_lab.games.vast.odds.ghoul import Cards, GameOrId, read_ghoul
from ghoulash_lab.games.vast.odds.rolling import Roll
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.page import Part, Step, Text
from ghoulash_lab.provenance import Assumption


@known_keywords
def terror(
    dice: int | None = None,
    *,
    cards: Cards = (),
    spend: Cards = (),
    game: GameOrId = None,
) -> Chance:
    """The chance that this turn's roll draws a Terror card. Cheat, if held, is played for that.

    >>> terror(dice=3), terror(dice=2)
    (Chance(35/216, 16.20%), Chance(1/6, 16.67%))
    """
    ghoul = read_ghoul(game, dice, cards, spend)
    if ghoul.rules.fury is None:
        raise OptionError(
            "The Vile Ghoul draws Terror cards by attacking and collecting, not by rolling. "
            "Ask attack() instead."
        )
    return LowRoll(ghoul, ghoul.rules.fury.terror_roll).chance()


@dataclass(frozen=True)
class LowRoll(OneRoll):
    most: int

    def outcome(self, roll: Roll) -> int:
        return sum(roll) <= self.most

    def question(self) -> str:
        return "Chance that the roll draws a Terror card"

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.ghoul.assumptions("die.sides", f"terror_roll.{self.ghoul.rules.dice}")

    def needs(self) -> Iterator[Part]:
        yield Step("What the dice must show")
        yield Text(f"All of them together must come to {self.most} or less.")
