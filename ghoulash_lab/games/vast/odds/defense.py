"""The Defense that the Ghoul ends its turn with, and who can then come in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ghoulash_lab.errors import OptionError, known_keywords, one_of, whole_number
from ghoulash_lab.games.vast.odds.attack import MOST, NO_NEW_CARD, Strike, read_strike
from ghoulash_lab.games.vast.odds.events import OneRoll
from ghoulash_lab.games.vast.odds.ghoul import Cards, GameOrId, read_ghoul
from ghoulash_lab.games.vast.odds.rolling import Roll
from ghoulash_lab.games.vast.table.printed import number
from ghoulash_lab.probability import Chance, Distribution, Weights
from ghoulash_lab.probability.chance import readings
from ghoulash_lab.probability.numerals import whole
from ghoulash_lab.probability.page import Bar, PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption


class Defense(Distribution):
    """A distribution of the Defense, which also says whom it keeps out."""

    def lets_in(self, statistic: int) -> Chance:
        """The chance that a piece of this Strength, Armor or Stealth can enter and attack."""
        return self.at_most(whole_number("The Strength, Armor or Stealth", statistic, 1, MOST) - 1)

    def _findings(self) -> Iterable[Part]:
        chances = {n: self.lets_in(n).exact for n in range(1, max(self) + 2)}
        return [
            *super()._findings(),
            Step("Who can then enter and attack"),
            PageTable(
                ["Strength, Armor or Stealth", "Fraction", "Chance", ""],
                [[str(n), *readings(p), Bar(float(p))] for n, p in chances.items()],
                align=">>><",
            ),
            Text(
                "That holds for the Knight, a Goblin Tribe, the Thief and the Dragon on the "
                "surface. No Defense stops the Unicorn, the Dragon underground, the Cave's Spores, "
                f"or the Bow of a Knight with Strength {number('effects.bow_strength')} or more."
            ),
        ]


@known_keywords
def defense(
    after: int | str | None = None,
    movement: int = 0,
    dice: int | None = None,
    *,
    cards: Cards = (),
    spend: Cards = (),
    walls: int = 0,
    occupied: int = 0,
    game: GameOrId = None,
) -> Defense:
    """The Defense at the end of the turn. The other options are those of `attack`.

    Args:
        after: The defence of a piece that the Ghoul attacks if it can, or `"crystal"`. By
            default it attacks nothing.

    >>> defense(after=2, movement=4).lets_in(2)
    Chance(113/216, 52.31%)
    """
    ghoul = read_ghoul(game, dice, cards, spend)
    if isinstance(after, str):
        one_of("target for after=", after, ["crystal"])
    target = None if after is None or isinstance(after, str) else after
    price = None if target is None else whole_number("after", target, 0, MOST)
    strike = read_strike(ghoul, price, movement, walls, occupied)
    if after is None and strike.movement:
        raise OptionError(
            f"movement={strike.movement} is the way to a target, and there is none. Add after=."
        )
    model = Leftover(ghoul, None if after is None else strike)
    return Defense(Weights(model.plan().count(model.outcome)), model, "disc")


@dataclass(frozen=True)
class Leftover(OneRoll):
    strike: Strike | None

    def aim(self, roll: Roll) -> tuple[int, ...]:
        """The attack first, and then the Defense."""
        enough = self.strike.sufficient(roll) if self.strike else []
        points = max(attack for _, attack in enough or self.ghoul.offers(roll))
        # The Vile Ghoul spends no Attack, and keeps no bonus.
        if not self.ghoul.vile:
            points += self.ghoul.more_attack - (self.strike.points if self.strike and enough else 0)
        return bool(enough), points

    def outcome(self, roll: Roll) -> int:
        return self.aim(roll)[1]

    def question(self) -> str:
        return "Defense at the end of the turn"

    def given(self) -> str:
        if self.strike is None:
            return f"{self.ghoul.given()} It attacks nothing."
        return f"{self.strike.given()} If it can, it attacks {self.strike.target}."

    def assumptions(self) -> Iterator[Assumption]:
        if self.strike:
            yield from self.strike.assumptions()
            return
        yield from super().assumptions()
        if not self.ghoul.vile:
            yield NO_NEW_CARD

    def working(self) -> Iterator[Part]:
        plan = self.plan()
        if self.strike:
            yield from self.strike.needs()
        yield from plan.working()
        yield Step("Sort the rolls by the discs that are left")
        yield Text(
            "The Defense is the Attack of the chosen row: the highest that serves."
            if self.ghoul.vile
            else "Take the two highest dice. The lower, with Hunt and less any attack, is left."
        )
        counts = sorted(plan.count(self.outcome).items())
        yield PageTable(["Defense", "Ways"], [[str(left), whole(ways)] for left, ways in counts])
