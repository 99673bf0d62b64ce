"""What the dice show: a Terror card, a trap under a Dragon Gem, and the pairs on offer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import product
from typing import TYPE_CHECKING

from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, shown, whole_number
from ghoulash_lab.games.vast.odds.roll import (
    Cards,
    GameOrId,
    Ghoul,
    OneRoll,
    Plan,
    Roll,
    best_plan,
    read_ghoul,
)
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.probability import Chance, Model, Simulation, Weights
from ghoulash_lab.probability.estimates import DEFAULT_TRIALS, run_trials
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.model import Answer
from ghoulash_lab.probability.numerals import percent, ratio, whole
from ghoulash_lab.probability.page import ACCENT, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np
    import polars as pl
    from matplotlib.axes import Axes

    from ghoulash_lab.probability.model import Outcomes


Pair = tuple[int, int]


# A low roll draws a Terror card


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


# A Dragon Gem is a trap if the Dragon die marks the centre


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


# The pairs of movement and attack that a roll puts on offer


@known_keywords
def pairs(dice: int | None = None, *, game: GameOrId = None) -> Pairs:
    """The chance of each (movement, attack) being on offer, before any card.

    In the answer `p`, `p[6, 4]` is the chance of that very pair, `p.at_least(4, 3)` of so much or
    more, and `p.best(6, 4)` that it is the pair with most attack, which `simulate()` counts.

    >>> pairs(dice=3)[6, 4], pairs(dice=3).at_least(4, 3)
    (Chance(5/36, 13.89%), Chance(17/24, 70.83%))
    """
    return Pairs(BestPair(read_ghoul(game, dice)))


class Pairs(Answer):
    """`p[movement, attack]` is a chance. A roll offers several, so they add up to more than 1."""

    model: BestPair

    def __init__(self, model: BestPair) -> None:
        self.model = model
        self._pairs = model.possible()

    def __repr__(self) -> str:
        return f"Pairs({len(self._pairs)} from {self.model.ghoul.rules.dice} dice)"

    def __str__(self) -> str:
        return str(self.summary())

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._pairs)

    def __getitem__(self, pair: Pair) -> Chance:
        return OnOffer(self.model.ghoul, _read_pair(pair), "exactly").chance()

    def at_least(self, movement: int, attack: int) -> Chance:
        """Some pair on offer has this much of both, or more."""
        return OnOffer(self.model.ghoul, _read_pair((movement, attack)), "at least").chance()

    def best(self, movement: int, attack: int) -> Chance:
        """This is the pair with the most attack, and of those the most movement."""
        return OnOffer(self.model.ghoul, _read_pair((movement, attack)), "at best").chance()

    def to_polars(self) -> pl.DataFrame:
        """A row for each pair: `movement`, `attack`, `on_offer`, `at_least` and `best`."""
        import polars as pl

        rows = [(*p, float(self[p]), float(self.at_least(*p)), float(self.best(*p))) for p in self]
        names = ["movement", "attack", "on_offer", "at_least", "best"]
        return pl.DataFrame(rows, names, orient="row")

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Simulation:
        """Roll `trials` times, and compare how often each pair is the best with its chance."""
        run = run_trials(self.model, trials, seed)
        law = Weights(self.model.plan().count(self.model.outcome))
        rows = {_label(pair): Band(_code(pair), _code(pair)) for pair in self}
        return Simulation(run, self.model, "best pair", rows, law.chance, self._row)

    def _row(self, pair: object) -> tuple[Band, Model]:
        read = _read_pair(pair)
        return Band(_code(read), _code(read)), OnOffer(self.model.ghoul, read, "at best")

    def _findings(self) -> Iterable[Part]:
        movements = sorted({movement for movement, _ in self})
        attacks = sorted({attack for _, attack in self})
        head = ["", *(f"Attack {attack}" for attack in attacks)]

        def cell(chance: Chance) -> str:
            return percent(chance.exact, 1) if chance else ""

        exactly = [[f"Movement {m}", *(cell(self[m, a]) for a in attacks)] for m in movements]
        more = [[f"Movement {m}", *(cell(self.at_least(m, a)) for a in attacks)] for m in movements]
        return [
            Step("This very pair"),
            PageTable(head, exactly, "<"),
            Step("This much or more"),
            PageTable(head, more, "<"),
        ]

    def _draw(self, ax: Axes) -> None:
        movements, attacks = (range(1, max(side) + 1) for side in zip(*self, strict=True))
        ink = ax.xaxis.label.get_color()
        for movement, attack in product(movements, attacks):
            chance = self.at_least(movement, attack).exact
            ax.bar(
                movement, 0.92, 0.96, attack - 0.46, color=ACCENT, alpha=0.03 + float(chance) / 3
            )
            ax.text(movement, attack, percent(chance, 1), ha="center", va="center", color=ink)
        ax.set(xticks=movements, yticks=attacks)
        ax.set(xlabel="Movement, at least", ylabel="Attack, at least")
        ax.grid(visible=False)


def _read_pair(pair: object) -> Pair:
    if not isinstance(pair, tuple) or len(pair) != 2:
        raise OptionError(f"A pair is movement and attack, as in [6, 4], not {shown(pair)}.")
    return whole_number("movement", pair[0], 0, MAX_COUNT), whole_number(
        "attack", pair[1], 0, MAX_COUNT
    )


def _label(pair: Pair) -> str:
    return f"{pair[0]}/{pair[1]}"


def _code(pair: Pair) -> int:
    """One number for a pair, which is higher for a better one."""
    return pair[1] * (MAX_COUNT + 1) + pair[0]


@dataclass(frozen=True)
class BestPair(OneRoll):
    def possible(self) -> list[Pair]:
        return sorted({pair for roll in self.plan().ways for pair in self.ghoul.offers(roll)})

    def outcome(self, roll: Roll) -> int:
        return max(map(_code, self.ghoul.offers(roll)))

    def question(self) -> str:
        return "Movement and attack on offer"

    def working(self) -> Iterator[Part]:
        plan = self.plan()
        yield from plan.working()
        yield Step("Count the rolls that offer each pair")
        yield Text(
            "Each die offers its row of the chart."
            if self.ghoul.vile
            else "Any two dice make a pair: the higher is the movement, and the lower the attack."
        )

        def row(pair: Pair) -> list[str]:
            ways = plan.count(lambda roll: pair in self.ghoul.offers(roll))[1]
            return [*map(str, pair), whole(ways)]

        yield PageTable.of(["Movement", "Attack", f"Ways in {plan.total}"], self.possible(), row)


@dataclass(frozen=True)
class OnOffer(OneRoll):
    pair: Pair
    how: str

    def outcome(self, roll: Roll) -> int:
        offers = self.ghoul.offers(roll)
        if self.how == "at least":
            return any(m >= self.pair[0] and a >= self.pair[1] for m, a in offers)
        return self.pair == max(offers, key=_code) if self.how == "at best" else self.pair in offers

    def question(self) -> str:
        movement, attack = self.pair
        return f"Chance that a roll offers {self.how} {movement} movement and {attack} attack"
