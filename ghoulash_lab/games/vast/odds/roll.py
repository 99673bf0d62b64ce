"""One roll: which Ghoul makes it, with what cards, and how Cheat is best played on it."""

from __future__ import annotations

import functools
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from fractions import Fraction
from itertools import product
from typing import TYPE_CHECKING

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, one_of, shown, whole_number
from ghoulash_lab.games.vast.options import (
    FEWEST_DICE,
    GHOUL,
    MOST_DICE,
    VILE_GHOUL,
    Card,
    Rules,
    default_facts,
    read_rules,
)
from ghoulash_lab.games.vast.rolls import pairs
from ghoulash_lab.games.vast.table.roles import words_of
from ghoulash_lab.probability import Chance
from ghoulash_lab.probability.numerals import ratio, whole
from ghoulash_lab.probability.page import Maths, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes


# The faces, highest first.
Roll = tuple[int, ...]
# What the player wants of a roll, most important first. More is better.
Aim = Callable[[Roll], tuple[int, ...]]

Cards = str | Iterable[str]
GameOrId = AnyGame | str | None


class Cheat(Enum):
    REROLL = "reroll"  # the lasting effect
    SET = "set"  # the once per game effect


# Who is rolling


@dataclass(frozen=True, slots=True)
class Ghoul:
    facts: Facts
    rules: Rules
    cards: tuple[Card, ...] = ()
    # The kinds of which one card may be given up for its once per game effect.
    spend: tuple[Card, ...] = ()

    @property
    def vile(self) -> bool:
        return self.rules.chart is not None

    @property
    def more_movement(self) -> int:
        return self._bonus(Card.CHASE, self.rules.terror.chase, self.rules.terror.chase_once)

    @property
    def more_attack(self) -> int:
        return self._bonus(Card.HUNT, self.rules.terror.hunt, self.rules.terror.hunt_once)

    @property
    def cheats(self) -> tuple[Cheat, ...]:
        if Card.CHEAT in self.spend:
            return Cheat.REROLL, Cheat.SET
        return (Cheat.REROLL,) if Card.CHEAT in self.cards else ()

    def waived(self, extras: Sequence[int]) -> int:
        """The movement that Sneak saves, of the extra costs on a route."""
        dearest = sorted(extras, reverse=True)
        return sum(dearest if Card.SNEAK in self.spend else dearest[: self.cards.count(Card.SNEAK)])

    def offers(self, roll: Roll) -> list[tuple[int, int]]:
        """The (movement, attack) to choose from, before any card or Boost die."""
        if self.rules.chart is None:
            return pairs(roll)
        return [self.rules.chart.rows[face] for face in roll]

    def plan(self, aim: Aim) -> Plan:
        return best_plan(self.rules.dice, self.rules.sides, aim, self.cheats)

    def given(self) -> str:
        who = "The Vile Ghoul" if self.vile else "The Ghoul"
        when = ", just rolled" if self.vile else ""
        return f"{who} has {self.rules.dice} dice{when}. {self.holding()}".strip()

    def holding(self) -> str:
        if not self.cards:
            return ""
        spent = f", and may spend {_named(self.spend)}" if self.spend else ""
        return f"It holds {_named(self.cards)}{spent}."

    def assumptions(self, *patterns: str) -> Iterator[Assumption]:
        used = (f"terror.{card}.*" for card in self.cards)
        yield from self.facts.assumptions(*patterns, *used)

    def _bonus(self, card: Card, lasting: int, once: int) -> int:
        """A spent card gives no lasting effect that turn, and only one of a kind can be spent."""
        instead = max(once - lasting, 0) if card in self.spend else 0
        return self.cards.count(card) * lasting + instead


def read_ghoul(
    game: GameOrId, dice: object = None, cards: object = (), spend: object = ()
) -> Ghoul:
    facts = _facts(game)
    if dice is not None:
        number = whole_number("dice", dice, FEWEST_DICE, MOST_DICE)
        facts = facts.override({"dice": number}, owner="Vast")
    rules = read_rules(facts)
    held, spent = _cards("cards", cards), _cards("spend", spend)
    for card in held:
        if held.count(card) > (copies := rules.terror.copies[card]):
            raise OptionError(
                f"cards has {held.count(card)} of {card.value!r}, and the Terror deck has only "
                f"{copies}. Take some out."
            )
    for card in spent:
        if card not in held:
            raise OptionError(f"spend has {card.value!r}, which is not held. Add it to cards.")
        if spent.count(card) > 1:
            raise OptionError(
                f"spend has {card.value!r} twice, but identical cards cannot be spent in the same "
                "turn. Name it once."
            )
    return Ghoul(facts, rules, held, spent)


def _facts(game: GameOrId) -> Facts:
    ids = (GHOUL, VILE_GHOUL)
    if game is None or isinstance(game, str):
        return default_facts(one_of("game", game or GHOUL, ids))
    if game.id not in ids:
        raise OptionError(f"game must be {ids[0]!r} or {ids[1]!r}, not {shown(game.id)}.")
    return game.facts


def _cards(name: str, given: object) -> tuple[Card, ...]:
    words = words_of(name, given, "chase hunt")
    return tuple(sorted(Card(one_of("Terror card", w, [c.value for c in Card])) for w in words))


def _named(cards: Iterable[Card]) -> str:
    return ", ".join(card.capitalize() for card in cards)


# A question that one roll decides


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
                ["Dice", "Ways"], good, lambda r: [_in_figures(r), whole(plan.ways[r])]
            )
        yield Sum(ratio(sum(plan.ways[roll] for roll in good), plan.total))

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return self.plan().play(rng, trials, self.outcome)

    def effort(self) -> int:
        return self.ghoul.rules.dice + 1


# The dice, and the best use of Cheat


def _ordered(*faces: int) -> Roll:
    return tuple(sorted(faces, reverse=True))


@functools.cache
def _rolls(dice: int, sides: int) -> Mapping[Roll, int]:
    """Each roll, with the number of ways in which it falls."""
    return Counter(_ordered(*faces) for faces in product(range(1, sides + 1), repeat=dice))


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
            result[faces] = outcome(_ordered(*faces))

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
            rows = [[_in_figures(roll), str(roll[place])] for roll, place in changes]
            yield PageTable(["First roll", "Roll again the"], rows)


def _in_figures(roll: Roll) -> str:
    return " ".join(map(str, roll))


def best_plan(dice: int, sides: int, aim: Aim, cheats: tuple[Cheat, ...] = ()) -> Plan:
    """One card's two effects exclude each other, so the choice is made before the roll."""
    plans = [Plan(dice, sides, _rolls(dice, sides))]
    if not cheats:
        return plans[0]
    worth = {roll: aim(roll) for roll in _rolls(dice, sides)}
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
    ways = {_ordered(face, *rest): count for rest, count in _rolls(dice - 1, sides).items()}
    return Plan(dice, sides, ways, set_to=face)


@functools.cache
def _sequels(roll: Roll, sides: int) -> dict[int | None, list[Roll]]:
    """Where a roll can end if it is kept, and if each die is rolled again, lowest first."""
    ends: dict[int | None, list[Roll]] = {None: [roll] * sides}
    for place in reversed(range(len(roll))):
        rest = roll[:place] + roll[place + 1 :]
        ends[place] = [_ordered(face, *rest) for face in range(1, sides + 1)]
    return ends


def _rerolling(dice: int, sides: int, worth: Mapping[Roll, tuple[int, ...]]) -> Plan:
    ways: Counter[Roll] = Counter()
    rerolls = {}
    for roll, count in _rolls(dice, sides).items():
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
