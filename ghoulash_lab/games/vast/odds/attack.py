"""Reaching a piece or a Crystal with enough attack points, and the Defense that is then left."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, one_of, whole_number
from ghoulash_lab.games.vast.odds.roll import Cards, GameOrId, Ghoul, OneRoll, Roll, read_ghoul
from ghoulash_lab.games.vast.table.roles import number
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Chance, Distribution, Weights
from ghoulash_lab.probability.chance import readings
from ghoulash_lab.probability.numerals import how_many, whole
from ghoulash_lab.probability.page import Bar, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

NO_NEW_CARD = Assumption(marked("no help from a card not yet drawn"), Provenance.STAND_IN)


@known_keywords
def attack(
    defense: int,
    movement: int = 0,
    dice: int | None = None,
    *,
    cards: Cards = (),
    spend: Cards = (),
    walls: int = 0,
    occupied: int = 0,
    wait: int = 0,
    game: GameOrId = None,
) -> Chance:
    """The chance that a roll lets the Ghoul reach a piece and attack it, with the best play.

    Args:
        defense: The target's Strength, Armor or Stealth, not the discs that it takes.
        movement: All that the way there costs, with its walls and occupied spaces.
        dice: 3, or 2 on Hard and Expert.
        cards: The Terror cards held, such as `"chase chase cheat"`.
        spend: Those of them whose once per game effect may be used.
        walls: How many walls that cost includes, for Sneak to waive.
        occupied: Likewise, how many occupied spaces.
        wait: How many turns the Vile Ghoul may first spend laying Boost dice.
        game: `"vast-vile-ghoul"`, or a game with your own numbers.

    >>> attack(defense=2, movement=4, dice=3)
    Chance(17/24, 70.83%)
    """
    ghoul = read_ghoul(game, dice, cards, spend)
    target = whole_number("defense", defense, 0, MAX_COUNT)
    return read_strike(ghoul, target, movement, walls, occupied, wait).chance()


@known_keywords
def smash(
    movement: int = 0,
    dice: int | None = None,
    *,
    cards: Cards = (),
    spend: Cards = (),
    walls: int = 0,
    occupied: int = 0,
    wait: int = 0,
    game: GameOrId = None,
) -> Chance:
    """The chance of reaching a Crystal and smashing it. The options are those of `attack`.

    >>> smash(dice=2)
    Chance(4/9, 44.44%)
    """
    ghoul = read_ghoul(game, dice, cards, spend)
    return read_strike(ghoul, None, movement, walls, occupied, wait).chance()


def read_strike(
    ghoul: Ghoul,
    defense: int | None,
    movement: object,
    walls: object = 0,
    occupied: object = 0,
    wait: object = 0,
) -> "Strike":
    cost, costs = whole_number("movement", movement, 0, MAX_COUNT), ghoul.rules.costs
    crossed = whole_number("walls", walls, 0, MAX_COUNT)
    crowded = whole_number("occupied", occupied, 0, MAX_COUNT)
    extras = [costs.wall] * crossed + [costs.occupied] * crowded
    # Each is paid on top of a step, and one step can meet one of each.
    if (least := sum(extras) + max(crossed, crowded) * costs.move) > cost:
        raise OptionError(
            f"The walls and occupied spaces cost at least {least} with their steps, and movement "
            f"is {cost}. Give movement as the whole cost, with them in it."
        )
    turns = whole_number("wait", wait, 0, ghoul.rules.dice - 1)
    if turns and not ghoul.vile:
        raise OptionError(
            f"wait={turns} is for the Vile Ghoul's Boost dice. Add game='vast-vile-ghoul'."
        )
    return Strike(ghoul, defense, cost, ghoul.waived(extras), turns)


@dataclass(frozen=True)
class Strike(OneRoll):
    # None for a Crystal.
    defense: int | None
    movement: int
    waived: int = 0
    wait: int = 0

    @property
    def points(self) -> int:
        """The attack points that it takes."""
        rules = self.ghoul.rules
        return rules.smash if self.defense is None else self.defense + rules.margin

    @property
    def target(self) -> str:
        return "a Crystal" if self.defense is None else f"a piece with a defence of {self.defense}"

    def from_dice(self) -> tuple[int, int]:
        """The movement and attack that are left for the dice to find."""
        return (
            max(self.movement - self.waived - self.ghoul.more_movement, 0),
            max(self.points - self.ghoul.more_attack, 0),
        )

    def sufficient(self, roll: Roll) -> list[tuple[int, int]]:
        """The offers of a roll that will do."""
        movement, points = self.from_dice()
        chart, offers = self.ghoul.rules.chart, self.ghoul.offers(roll)
        if chart is None:
            return [(m, a) for m, a in offers if m >= movement and a >= points]
        enough = []
        for face, (m, a) in zip(roll, offers, strict=True):
            # Each other die of the same face can be laid in the row on an earlier turn.
            boosts = min(roll.count(face) - 1, self.wait)
            if any(
                m + moving * chart.boost_movement >= movement
                and a + (boosts - moving) * chart.boost_attack >= points
                for moving in range(boosts + 1)
            ):
                enough.append((m, a))
        return enough

    def outcome(self, roll: Roll) -> int:
        return bool(self.sufficient(roll))

    def question(self) -> str:
        return f"Chance of {'smashing' if self.defense is None else 'attacking'} {self.target}"

    def given(self) -> str:
        waiting = f" It may wait {how_many(self.wait, 'turn')}." if self.wait else ""
        return f"{self.ghoul.given()} The way there costs {self.movement} movement.{waiting}"

    def assumptions(self) -> Iterator[Assumption]:
        price = "attack.crystal" if self.defense is None else "attack.margin"
        boost = ["boost.*"] if self.wait else []
        yield from self.ghoul.assumptions("die.sides", "chart.*", price, *boost)
        if not self.ghoul.vile:
            yield NO_NEW_CARD

    def needs(self) -> Iterator[Part]:
        ghoul, (movement, points) = self.ghoul, self.from_dice()
        yield Step("What the dice must give")
        if self.defense is not None and (margin := ghoul.rules.margin):
            yield Text(f"The attack must exceed the defence of {self.defense} by {margin}.")
        savings = {"Sneak": self.waived, "Chase": ghoul.more_movement}
        yield Sum(_less("Movement", self.movement, savings, movement))
        yield Sum(_less("Attack", self.points, {"Hunt": ghoul.more_attack}, points))
        if ghoul.rules.chart is None:
            yield Text("The highest die gives the movement, and the next highest the attack.")
            return
        yield Text("One die must show a row of the chart that gives both.")
        if self.wait:
            yield Text("Dice of the same face, laid on earlier turns, each add a Boost.")
        rows = [[str(face), str(m), str(a)] for face, (m, a) in ghoul.rules.chart.rows.items()]
        yield PageTable(["Face", "Movement", "Attack"], rows)


def _less(name: str, whole: int, savings: dict[str, int], left: int) -> str:
    terms = "".join(f", less {saved} for {card}" for card, saved in savings.items() if saved)
    return f"{name}: {whole}{terms}" + (f", leaves {left}" if terms else "")


# Defense


class Defense(Distribution):
    """A distribution of the Defense, which also says whom it keeps out."""

    def lets_in(self, statistic: int) -> Chance:
        """The chance that a piece of this Strength, Armor or Stealth can enter and attack."""
        return self.at_most(
            whole_number("The Strength, Armor or Stealth", statistic, 1, MAX_COUNT) - 1
        )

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
    price = None if target is None else whole_number("after", target, 0, MAX_COUNT)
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
