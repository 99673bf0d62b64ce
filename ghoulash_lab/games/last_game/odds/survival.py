"""Battle after battle in the carried-hand model: when do the wounds kill?

Each turn the player discards what is idle in a battle, draws up to a full hand from the rest of
the whole deck, and meets a Ghoul. Wounds take random cards from the hand, so one lost battle makes
the next one harder.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import comb, lcm, perm
from typing import TYPE_CHECKING, NamedTuple

from ghoulash_lab.errors import MAX_COUNT, OptionError, whole_number
from ghoulash_lab.games.last_game.odds.battle import TypedCards, cards_dealt
from ghoulash_lab.games.last_game.odds.cards import MATCH, OTHER, PARRY, Deck, Kind, power_of
from ghoulash_lab.games.last_game.odds.fight import MAX_CASES, Fight
from ghoulash_lab.games.last_game.odds.position import Position, Target
from ghoulash_lab.games.last_game.odds.typed import read_position
from ghoulash_lab.probability import Curve
from ghoulash_lab.probability.numerals import how_many, listed, percent
from ghoulash_lab.probability.page import PageTable, Part, Step, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.engine.protocol import View
    from ghoulash_lab.probability.model import Outcomes

MAX_WORK = 100_000_000  # hands × Health × Ghouls², since the fractions grow with each Ghoul
COLUMNS_SHOWN = 4

Kinds = tuple[Kind, ...]  # a hand, the lowest kind first
# For each hand, the ways to hold it with 0, 1, 2, ... wounds, as the digits of one long number.
# So a wound is a shift, and one addition serves every count of wounds.
Ways = dict[Kinds, int]


def battles_to_death(
    hand: TypedCards | View = "",
    strength: int | str | None = None,
    *,
    ghouls: int = 10,
    **options: object,
) -> Curve:
    """The chance of being dead by each Ghoul of The Last Game on Earth, where wounds cost cards.

    Args:
        hand: The cards to start with, or a view. By default, none.
        strength: Every Ghoul's. By default each is any that is unseen, or left in the view.
        ghouls: How many battles to follow, one a turn.
        **options: As for `beat_ghoul`; and `wounds`, how many you have already.

    >>> round(battles_to_death(ghouls=4, opponents=0)[4], 6)
    0.000151
    """
    own = ["hand", "strength", "ghouls", "wounds"]
    position = read_position("battles_to_death", hand, options, own)
    target = (
        position.as_ghoul(position.any_left()) if strength is None else position.ghoul(strength)
    )
    run = CarriedHand(position, target, whole_number("ghouls", ghouls, 1, MAX_COUNT))
    return Curve([1 - sum(alive, Fraction()) for alive in run.alive], run, "Ghoul")


class Run(NamedTuple):
    """All that the count depends on."""

    fight: Fight
    deck: Deck
    start: Kinds
    hand_size: int
    health: int
    wounds: int
    ghouls: int

    @property
    def hands(self) -> int:
        """At most this many different ones can be held."""
        return comb(len(self.deck.counts) + self.hand_size, self.hand_size)

    def survivors(self) -> list[list[Fraction]]:
        """At the start and after each Ghoul: the chance to be alive with each count of wounds."""
        return list(_Count(self).survivors())


class CarriedHand:
    def __init__(self, position: Position, target: Target, ghouls: int) -> None:
        self.position = position
        self.target = target
        self.ghouls = ghouls
        self.fight = position.fight(target, "run")
        position.refuse_unpriced(target)
        position.supply()  # refuses a hand that this deck cannot have dealt
        self.deck = Deck.of(
            (self._in_effect(kind), count)
            for kind, count in position.deck_of(position.character.deck).counts
        )
        kinds = (self._in_effect(card.kind) for card in position.hand.own)
        self.start = tuple(sorted(kind for kind in kinds if kind != OTHER))
        self.hand_size = position.hand_size
        self.health = position.character.health
        wounds = position.wounds
        run = Run(self.fight, self.deck, self.start, self.hand_size, self.health, wounds, ghouls)
        self._check_size(run.hands)
        self.alive = run.survivors()

    def _in_effect(self, kind: Kind) -> Kind:
        return OTHER if kind == PARRY and not self.fight.challenge.possible else kind

    def _check_size(self, hands: int) -> None:
        if self.deck.size < self.hand_size:
            raise OptionError(f"A hand of {self.hand_size} is more than the deck. Lower hand_size.")
        if hands > MAX_CASES:
            raise OptionError(
                f"This deck allows up to {hands:,} different hands, and the limit is "
                f"{MAX_CASES:,}. Use fewer different Values or a smaller hand_size."
            )
        if hands * self.health * self.ghouls**2 > MAX_WORK:
            most = int((MAX_WORK / hands / self.health) ** 0.5)
            raise OptionError(f"With this deck and Health, ghouls can be {most} at most.")

    def question(self) -> str:
        return "Chance of being dead by each Ghoul"

    def question_at(self, step: int) -> str:
        return f"Chance of being dead by Ghoul {step}"

    def given(self) -> str:
        position = self.position
        holding = position.holding() if position.hand else ""
        return (
            f"{position.given(holding, position.wounded())} Each turn brings {self.target.title}."
        )

    def assumptions(self) -> Iterator[Assumption]:
        model = (
            "the carried-hand model: a Ghoul every turn, each draw from the whole deck less the "
            "hand, and no First-Aid, Debris, stolen card or charm"
        )
        yield Assumption(model, Provenance.STAND_IN)
        yield from self.position.deck_assumed(self.target)
        yield from self.position.wounds_assumed(self.target)

    def working(self) -> Iterator[Part]:
        return self.working_at(self.ghouls)

    def working_at(self, step: int) -> Iterator[Part]:
        ghouls = (
            f"{count} of strength {ghoul.amount} ({how_many(self.fight.cost(ghoul), 'wound')})"
            for ghoul, count in self.fight.ghouls
        )
        yield Step("Follow one turn")
        yield Text(
            f"Discard the cards that are idle in a battle, and draw up to {self.hand_size} from "
            f"the deck ({self.deck}) less the hand. Meet any one of these Ghouls: {listed(ghouls)}."
        )
        yield Text(
            "Concede if the hand cannot beat it. Otherwise lay a matching card if one helps, then "
            "the lowest Values until they are enough, and answer a challenge in the same way if "
            "that can win. A win uses up your Parries. A loss costs wounds, and each wound takes "
            "a random card from what is left of the hand."
        )
        yield Step("Carry every hand forward")
        yield Text(
            "The next turn depends only on the cards kept and the wounds. So keep a chance for "
            f"each such pair, and drop those that reach {self.health} wounds. Added up over the "
            "hands, the chances of being alive are:"
        )
        steps = range(max(min(1, step), step - COLUMNS_SHOWN + 1), step + 1)

        def row(wounds: int) -> list[str]:
            return [str(wounds), *(percent(self.alive[fought][wounds]) for fought in steps)]

        head = ["Wounds", *(f"After Ghoul {fought}" for fought in steps)]
        every = range(self.position.wounds, self.health)
        reached = [n for n in every if any(self.alive[fought][n] for fought in steps)]
        table = PageTable.of(head, reached, row)
        dead = (percent(1 - sum(self.alive[fought], Fraction())) for fought in steps)
        yield PageTable(head, [*table.rows, ["the rest: dead", *dead]])

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        from ghoulash_lab.games.last_game.odds.trials import fatal_ghouls

        left = self.health - self.position.wounds
        run = self.deck, self.start, self.hand_size, left, self.ghouls
        return fatal_ghouls(rng, self.fight, *run, trials)

    def effort(self) -> int:
        return self.ghouls * (self.hand_size + cards_dealt(self.fight.challenge))


def _after_laying(fight: Fight, hand: Kinds, strength: int, challenge: int = 0) -> Kinds:
    """What is left once the lowest cards that beat the Ghoul and the challenge are laid."""
    left, total = list(hand), fight.combat
    if MATCH in left and total < strength:
        left.remove(MATCH)
        total = strength
    for kind in hand:
        if kind > 0 and total - challenge < fight.needed(strength):
            left.remove(kind)
            total += kind
    return tuple(left)


class _Count:
    """Every step multiplies all the ways alike, so that they stay whole numbers."""

    def __init__(self, run: Run) -> None:
        self.run = run
        self.largest = max(run.hand_size, len(run.start))
        self.most_lost = min(self.largest, max(run.fight.cost(g) for g, _ in run.fight.ghouls))
        self.per_card_lost = lcm(*range(1, self.largest + 1))
        self.per_turn: int = (
            perm(run.deck.size, run.hand_size)
            * run.fight.cases
            * self.per_card_lost**self.most_lost
        )
        self.digit = (self.per_turn**run.ghouls).bit_length()
        self._endings: dict[Kinds, Counter[tuple[Kinds, int]]] = {}

    def survivors(self) -> Iterator[list[Fraction]]:
        run, digit = self.run, self.digit
        ways = {run.start: 1 << digit * run.wounds}
        for fought in range(run.ghouls + 1):
            if fought:
                ways = self._take_wounds(self._fight(self._draw(ways)))
            total, cases = sum(ways.values()), self.per_turn**fought
            digits = (total >> digit * wounds & (1 << digit) - 1 for wounds in range(run.health))
            yield [Fraction(count, cases) for count in digits]

    def _draw(self, kept: Ways) -> Ways:
        deck, full = self.run.deck, self.run.hand_size
        by_size: list[Ways] = [{} for _ in range(full + 1)]
        for hand, ways in kept.items():
            size = min(len(hand), full)
            by_size[size][hand] = ways * perm(deck.size, size)
        for size in range(full):
            for hand, ways in by_size[size].items():
                for kind, copies in deck.counts:
                    if left := copies - hand.count(kind):
                        _add(by_size[size + 1], tuple(sorted((*hand, kind))), ways * left)
        return by_size[full]

    def _fight(self, hands: Ways) -> list[Ways]:
        """The living, by how many cards they have still to lose."""
        living = (1 << self.digit * self.run.health) - 1
        by_loss: list[Ways] = [{} for _ in range(self.most_lost + 1)]
        for hand, ways in hands.items():
            for (left, wounds), cases in self._endings_of(hand).items():
                if alive := ways << self.digit * wounds & living:
                    lost = min(wounds, len(left))
                    scale = cases * self.per_card_lost ** (self.most_lost - lost)
                    _add(by_loss[lost], left, alive * scale)
        return by_loss

    def _endings_of(self, hand: Kinds) -> Counter[tuple[Kinds, int]]:
        """The cards left and the wounds due, over the cases of a battle."""
        if hand in self._endings:
            return self._endings[hand]
        fight, power = self.run.fight, power_of(hand)
        endings = self._endings[hand] = Counter()
        for ghoul, count in fight.ghouls:
            spare = fight.spare(power, ghoul.amount)
            for points, deals in fight.challenge.law(power[1]).ways.items():
                if points <= spare:
                    left = _after_laying(fight, hand, ghoul.amount, points)
                    endings[_lacking(left, PARRY, OTHER), 0] += count * deals
            if losses := fight.deals - fight.wins(power, ghoul.amount):
                left = hand if spare < 0 else _after_laying(fight, hand, ghoul.amount)
                endings[left, fight.cost(ghoul)] += count * losses
        return endings

    def _take_wounds(self, by_loss: list[Ways]) -> Ways:
        for lost in range(self.most_lost, 0, -1):
            for hand, ways in by_loss[lost].items():
                for kind in set(hand):
                    place = hand.index(kind)
                    share = hand.count(kind) * self.per_card_lost // len(hand)
                    _add(by_loss[lost - 1], hand[:place] + hand[place + 1 :], ways * share)
        kept: Ways = {}
        for hand, ways in by_loss[0].items():
            _add(kept, _lacking(hand, OTHER), ways)
        return kept


def _lacking(hand: Kinds, *kinds: Kind) -> Kinds:
    return tuple([kind for kind in hand if kind not in kinds])


def _add(table: Ways, hand: Kinds, ways: int) -> None:
    table[hand] = table[hand] + ways if hand in table else ways
