"""How many turns it takes to reach the Fury goal by attacking."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, shown, whole_number
from ghoulash_lab.games.vast.odds.attack import Strike, read_strike
from ghoulash_lab.games.vast.odds.roll import Cards, GameOrId, read_ghoul
from ghoulash_lab.games.vast.options import MOST_POINTS
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Curve
from ghoulash_lab.probability.laws import whole_weights
from ghoulash_lab.probability.numerals import decimal, fraction, how_many, percent
from ghoulash_lab.probability.page import Maths, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


FINEST_RATE = 10**20

ONLY_ATTACKS = Assumption(
    marked("Fury from one attack a turn at most, and none from Treasures"), Provenance.STAND_IN
)


class Turns(Curve):
    """`curve[n]` is the chance of having the Fury by the end of turn `n`."""

    model: Hunt

    def mean(self) -> Fraction:
        """The turns that it takes on average, however far past the curve's end."""
        if not (each := self.model.each_turn()):
            raise OptionError(
                "The Ghoul never gets to attack, so there is no average. Give it a rate above 0 "
                "and a target within its reach."
            )
        return self.model.attacks / each

    def _findings(self) -> Iterable[Part]:
        headline, *rest = super()._findings()
        if not self.model.each_turn():
            return [headline, *rest]
        return [headline, Text(f"It takes {decimal(self.mean())} turns on average."), *rest]


@known_keywords
def turns_to_goal(
    goal: int,
    defense: int,
    movement: int = 0,
    dice: int | None = None,
    *,
    rate: float | Fraction | str = 1,
    fury: int = 0,
    turns: int = 30,
    cards: Cards = (),
    walls: int = 0,
    occupied: int = 0,
    game: GameOrId = None,
) -> Turns:
    """The chance of having the Fury goal by each turn. The other options are those of `attack`.

    Args:
        goal: The Fury goal, as from `line_up(...).fury_goal`.
        rate: The share of turns on which such a target is that near: `0.5`, `"2/3"` or `"75%"`.
        fury: The Fury gained already.
        turns: How many turns to follow, up to 1,000.
        cards: The Terror cards whose lasting effects help on every turn.

    >>> turns_to_goal(9, defense=2, movement=4, rate=0.75).mean()
    Fraction(288, 17)
    """
    ghoul = read_ghoul(game, dice, cards)
    if ghoul.rules.fury is None:
        raise OptionError("The Vile Ghoul has no Fury goal. Ask line_up() how it wins.")
    if not (gain := ghoul.rules.fury.for_attack):
        raise OptionError("With fury.attack = 0 an attack gains no Fury. Make it 1 or more.")
    goal = whole_number("goal", goal, 1, MOST_POINTS)
    fury = whole_number(f"With a goal of {goal}, fury", fury, 0, goal - 1)
    target = whole_number("defense", defense, 0, MAX_COUNT)
    hunt = Hunt(
        read_strike(ghoul, target, movement, walls, occupied),
        _share(rate),
        goal,
        fury,
        math.ceil((goal - fury) / gain),
        whole_number("turns", turns, 1, MAX_COUNT),
    )
    each = hunt.each_turn()
    short = (sum(hunt.short(n, each), Fraction(0)) for n in range(hunt.turns + 1))
    return Turns([1 - chance for chance in short], hunt, "turn")


def _share(rate: object) -> Fraction:
    try:
        share = Fraction(*whole_weights("rate", [getattr(rate, "exact", rate), 1]))
    except OptionError:
        share = None
    if share is None or share > 1 or share.denominator > FINEST_RATE:
        raise OptionError(
            "rate must be a share of turns from 0 to 1, to 20 places at most, such as 0.5 or "
            f"'50%', not {shown(rate)}."
        )
    return share


@dataclass(frozen=True, slots=True)
class Hunt:
    strike: Strike
    rate: Fraction
    goal: int
    fury: int
    # How many it takes to get from `fury` to `goal`.
    attacks: int
    turns: int

    def each_turn(self) -> Fraction:
        return self.rate * self.strike.chance().exact

    def short(self, turns: int, each: Fraction) -> list[Fraction]:
        """The chances of 0, 1, 2, ... attacks in so many turns, while that is too few."""
        return [
            math.comb(turns, made) * each**made * (1 - each) ** (turns - made)
            for made in range(min(self.attacks, turns + 1))
        ]

    def question(self) -> str:
        return f"Chance of having {self.goal} Fury by each turn"

    def question_at(self, step: int) -> str:
        return f"Chance of having {self.goal} Fury by turn {step}"

    def given(self) -> str:
        return (
            f"From {self.fury} Fury, with {self.strike.target} to go for on {percent(self.rate)} "
            f"of turns. {self.strike.given()}"
        )

    def assumptions(self) -> Iterator[Assumption]:
        yield from self.strike.assumptions()
        yield from self.strike.ghoul.facts.assumptions("fury.attack")
        yield ONLY_ATTACKS

    def working(self) -> Iterator[Part]:
        # The last turn is all but certain, and would make a poor example.
        each = self.each_turn()
        step = min(self.turns, math.ceil(self.attacks / each)) if each else self.turns
        yield from self.working_at(step)
        yield Text(f"That is the chance by turn {step}. The rest are worked out alike.")

    def working_at(self, step: int) -> Iterator[Part]:
        each = self.each_turn()
        short = self.short(step, each)
        yield Step("Look at one turn")
        yield Text("There must be a target, and the dice must allow the attack.")
        allowed = fraction(self.strike.chance().exact)
        yield Sum(f"p = {fraction(self.rate)} × {allowed} = {fraction(each)}")
        yield Step(f"Count the ways to fall short in {how_many(step, 'turn')}")
        yield Maths(
            f"The goal takes {how_many(self.attacks, 'attack')}. The chance of exactly k is "
            f"C({step}, k) × p^k × (1 − p)^({step} − k)."
        )
        yield PageTable(["Attacks", "Chance"], [[str(k), percent(p)] for k, p in enumerate(short)])
        missed = sum(short, Fraction(0))
        yield Sum(f"Not short: 100% − {percent(missed)} = {percent(1 - missed)}")

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        plan = self.strike.plan()
        made = np.zeros(trials, dtype=np.int64)
        turn = np.ones(trials, dtype=np.int64)
        for _ in range(self.turns):
            in_reach = rng.random(trials) < float(self.rate)
            made += in_reach * plan.play(rng, trials, self.strike.outcome)
            turn += made < self.attacks
        return turn

    def effort(self) -> int:
        return self.turns * (self.strike.effort() + 1)
