"""The counting behind every answer: what a challenge takes off, the battle, and the draw before it.

The player may answer a challenge with more cards, so holding some back changes nothing: all that
matters is whether the whole hand, less the challenge, beats the Ghoul's strength.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from itertools import groupby, product
from math import comb, prod
from typing import NamedTuple

from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.box import Face
from ghoulash_lab.games.last_game.odds.cards import (
    MATCH,
    PARRY,
    Deck,
    Draw,
    Hand,
    Held,
    Power,
    power_of,
)
from ghoulash_lab.probability import Weights

MODELS = ("none", "first", "strongest")
NAMED = "named"  # the model of a challenge whose cards are known
TABLE = "table"  # each opponent in turn challenges or not, as its style would
MAX_CASES = 20_000  # different challenges, or different hands

Play = tuple[int, ...]  # the Value cards of a challenge, highest first


class Opponent(NamedTuple):
    """A hand that may challenge. One with stolen or known cards is made of several draws."""

    draws: tuple[Draw, ...]
    name: str = ""
    # In place of draws, for a hand that is judged by its player's choices: each play's share.
    believed: tuple[tuple[Play, int], ...] = ()

    @property
    def hands(self) -> int:
        return sum([parts for _, parts in self.believed]) or prod(
            [comb(draw.deck.size, draw.size) for draw in self.draws]
        )

    def plays(self, size: int) -> dict[Play, int]:
        """Each best challenge of up to `size` cards, with the number of hands that give it."""
        if self.believed:
            return dict(self.believed)
        first, *others = self.draws
        plays = dict(_plays(first, size))
        for draw in others:
            merged: dict[Play, int] = {}
            for more, picks in _plays(draw, size):
                for play, ways in plays.items():
                    best = tuple(sorted(play + more, reverse=True)[:size])
                    merged[best] = merged.get(best, 0) + ways * picks
            plays = merged
        return plays


def _plays(draw: Draw, size: int) -> Iterator[tuple[Play, int]]:
    lower, most = draw.deck.size, min(size, draw.size)
    unfinished: list[tuple[Play, int]] = [((), 1)]
    for value, copies in draw.deck.values.items():
        lower -= copies
        grown = []
        for play, ways in unfinished:
            room, to_deal = most - len(play), draw.size - len(play)
            filled = comb(copies + lower, to_deal)
            for held in range(min(room, copies + 1)):
                picks = comb(copies, held)
                filled -= picks * comb(lower, to_deal - held)
                grown.append((play + (value,) * held, ways * picks))
            if filled:
                yield play + (value,) * room, ways * filled
        unfinished = grown
    for play, ways in unfinished:
        if rest := comb(lower, draw.size - len(play)):
            yield play, ways * rest


@dataclass(frozen=True, slots=True)
class Challenge:
    """The opponents, in the order that they are asked. Each would play its highest cards."""

    model: str
    opponents: tuple[Opponent, ...]
    size: int  # the most cards in a challenge
    _laws: dict[int, Weights] = field(default_factory=dict, init=False, compare=False)

    @classmethod
    def named(cls, values: Play) -> "Challenge":
        return cls(NAMED, (Opponent((Draw.known(values),)),), len(values))

    def __post_init__(self) -> None:
        for opponent in set(self.opponents) if self.possible else ():
            for deck, size in opponent.draws:
                if deck.size < size:
                    raise OptionError(
                        f"A hand of {size} cannot be dealt from a deck of {deck.size}. "
                        "Count the cards that are not Value cards too, as 'other'."
                    )
                most = min(self.size, size)
                if size < deck.size and (plays := comb(len(deck.values) + most, most)) > MAX_CASES:
                    raise OptionError(
                        f"This deck allows up to {plays:,} different challenges, and the limit is "
                        f"{MAX_CASES:,}. Use fewer different Values or a smaller challenge_size."
                    )

    @property
    def possible(self) -> bool:
        return bool(self.opponents and self.size) and self.model != "none"

    @property
    def most_parries(self) -> int:
        """More than this many are of no use."""
        return self.size if self.possible else 0

    def waived(self) -> "Challenge":
        return Challenge("none", self.opponents, self.size)

    def law(self, parries: int) -> Weights:
        """The points taken off after Parries, over every deal to all the opponents."""
        parries = min(parries, self.most_parries)
        if parries not in self._laws:
            deals = self._first if self.model in ("first", TABLE) else self._strongest
            self._laws[parries] = Weights(deals(parries) if self.possible else {0: 1})
        return self._laws[parries]

    def _first(self, parries: int) -> dict[int, int]:
        deals = {0: 1}
        # From the last opponent back to the first, who has the first say.
        for opponent in reversed(self.opponents):
            plays, later = opponent.plays(self.size), sum(deals.values())
            blank = plays.pop((), 0)
            deals = {points: blank * ways for points, ways in deals.items()}
            for points, ways in _taken_off(plays, parries).items():
                deals[points] = deals.get(points, 0) + ways * later
        return deals

    def _strongest(self, parries: int) -> dict[int, int]:
        """The strongest takes off no more than some number just when none of them does."""
        laws = [
            (_taken_off(opponent.plays(self.size), parries), self.opponents.count(opponent))
            for opponent in set(self.opponents)
        ]
        deals, weaker, at_most = {}, 0, [0] * len(laws)
        for points in sorted({points for law, _ in laws for points in law}):
            all_at_most = 1
            for place, (law, seats) in enumerate(laws):
                at_most[place] += law.get(points, 0)
                all_at_most *= at_most[place] ** seats
            deals[points], weaker = all_at_most - weaker, all_at_most
        return deals


def _taken_off(plays: dict[Play, int], parries: int) -> dict[int, int]:
    law: dict[int, int] = {}
    for play, ways in plays.items():
        points = sum(play[parries:])
        law[points] = law.get(points, 0) + ways
    return law


# A battle, and stepping on a token


# What a token may be, each with its number of equally likely tokens.
Tokens = tuple[tuple[Face, int], ...]


def ghouls_among(tokens: Tokens) -> Tokens:
    return tuple([(face, count) for face, count in tokens if face.effect == "ghoul"])


def count_of(tokens: Tokens) -> int:
    return sum([count for _, count in tokens])


@dataclass(frozen=True, slots=True)
class Fight:
    """All of a battle but the fighter's cards."""

    combat: int
    ghouls: Tokens
    challenge: Challenge
    ties_win: bool = False
    loss_wounds: int | None = None  # None for the Ghoul's points
    # By strength, where players challenge one Ghoul and not another.
    forecasts: tuple[tuple[int, Challenge], ...] = ()
    _ways: dict[Power, int] = field(default_factory=dict, init=False, compare=False)

    def total(self, power: Power, strength: int) -> int:
        value, _, matches = power
        return value + (max(self.combat, strength) if matches else self.combat)

    def challenge_at(self, strength: int) -> Challenge:
        return dict(self.forecasts)[strength] if self.forecasts else self.challenge

    def needed(self, strength: int) -> int:
        return strength if self.ties_win else strength + 1

    def cost(self, ghoul: Face) -> int:
        """The wounds for losing."""
        return ghoul.points if self.loss_wounds is None else self.loss_wounds

    def spare(self, power: Power, strength: int) -> int:
        """The most that a challenge can take off and still fail. Below 0, the hand is short."""
        return self.total(power, strength) - self.needed(strength)

    @property
    def deals(self) -> int:
        """The equally likely ways to deal the opponents' hands."""
        return self.challenge.law(0).total

    def wins(self, power: Power, strength: int) -> int:
        """In how many of the deals these cards beat one Ghoul."""
        spare, taken_off = (
            self.spare(power, strength),
            self.challenge_at(strength).law(power[1]).ways,
        )
        return sum([ways for points, ways in taken_off.items() if points <= spare])

    @property
    def cases(self) -> int:
        """The equally likely ways to pick the Ghoul and to deal."""
        return count_of(self.ghouls) * self.deals

    def ways(self, power: Power) -> int:
        """In how many of the cases these cards win."""
        if power not in self._ways:
            wins = [count * self.wins(power, ghoul.amount) for ghoul, count in self.ghouls]
            self._ways[power] = sum(wins)
        return self._ways[power]

    def chance(self, power: Power) -> Fraction:
        return Fraction(self.ways(power), self.cases)

    def unchallenged(self) -> "Fight":
        return replace(self, challenge=self.challenge.waived(), forecasts=())


class Outcome(NamedTuple):
    face: Face
    won: bool | None  # None for a token that is no Ghoul
    points: int
    wounds: int
    dies: bool
    ways: int


class Encounter(NamedTuple):
    """Stepping on a token."""

    tokens: Tokens
    fight: Fight
    power: Power
    debris_wounds: int  # if the token is Debris, with any Debris right under it
    charm: int  # the wounds that a charm would stop
    health_left: int

    @property
    def cases(self) -> int:
        return count_of(self.tokens) * self.fight.deals

    def wounds_from(self, face: Face) -> int:
        """What a token costs one who does not beat it."""
        dealt = {"debris": self.debris_wounds, "ghoul": self.fight.cost(face)}.get(face.effect, 0)
        return max(0, dealt - self.charm)

    def outcomes(self) -> Iterator[Outcome]:
        """Every way that it can end, even those with no chance."""
        deals = self.fight.deals
        for face, count in self.tokens:
            wounds = self.wounds_from(face)
            dies = wounds >= self.health_left
            if face.effect == "ghoul":
                wins = self.fight.wins(self.power, face.amount)
                yield Outcome(face, True, face.points, 0, False, count * wins)
                yield Outcome(face, False, 0, wounds, dies, count * (deals - wins))
            else:
                yield Outcome(face, None, 0, wounds, dies, count * deals)


# Discard, draw up to a full hand, and fight


MAX_CHOICES = 5000
MAX_WORK = 5_000_000

# How many equally likely draws give each power.
Powers = dict[Power, int]


class Supply(NamedTuple):
    """Where a player's new cards come from."""

    deck: Deck
    pile: Deck  # the discards, which become the deck when it runs out
    hand_size: int

    def draws(self, hand: Hand, discard: Hand) -> tuple[Draw, ...]:
        """Stolen cards do not count towards a full hand."""
        wanted = max(0, self.hand_size - len(hand.own) + len(discard))
        if wanted <= self.deck.size:
            return (Draw(self.deck, wanted),)
        pile = self.pile.plus([card.kind for card in discard])
        return Draw(self.deck, self.deck.size), Draw(pile, min(wanted - self.deck.size, pile.size))


def powers_by_size(deck: Deck, most: int, most_parries: int) -> list[Powers]:
    """For a draw of 0 cards, of 1, and so on up to `most`."""
    if len(deck.counts) * max(deck.values, default=1) * most**3 > MAX_WORK:
        raise OptionError(
            f"Drawing {most} cards from {len(deck.counts)} kinds is too much to count. "
            "Use fewer or lower Values, or a smaller hand_size."
        )
    by_size: list[Powers] = [{(0, 0, False): 1}, *({} for _ in range(most))]
    for kind, copies in deck.counts:
        # Larger draws are done first, so that each grows from draws that lack this kind.
        for size in range(most, 0, -1):
            grown = by_size[size]
            for taken in range(1, min(copies, size) + 1):
                picks = comb(copies, taken)
                more_value, more_parries = taken * max(kind, 0), taken * (kind == PARRY)
                more_parries = min(more_parries, most_parries)
                for (value, parries, matches), ways in by_size[size - taken].items():
                    power = value + more_value, parries + more_parries, matches or kind == MATCH
                    grown[power] = grown.get(power, 0) + ways * picks
    return by_size


def joined(one: Powers, other: Powers) -> Powers:
    """What two independent draws bring together."""
    both: Powers = {}
    for (value, parries, matches), ways in one.items():
        for (more_value, more_parries, also_matches), picks in other.items():
            power = value + more_value, parries + more_parries, matches or also_matches
            both[power] = both.get(power, 0) + ways * picks
    return both


def without(hand: Hand, discard: Hand) -> Hand:
    kept = list(hand)
    for card in discard:
        kept.remove(card)
    return Hand(kept)


def chance_with(fight: Fight, powers: Powers) -> Fraction:
    wins = sum([ways * fight.ways(power) for power, ways in powers.items()])
    return Fraction(wins, sum(powers.values()) * fight.cases)


class Replenishment:
    """One hand's choices. It keeps the draws that it has counted, which most choices share."""

    def __init__(self, fight: Fight, hand: Hand, supply: Supply) -> None:
        self.fight = fight
        self.hand = hand
        self.supply = supply
        self._by_size: dict[Deck, list[Powers]] = {}
        self._chances: dict[tuple[Power, tuple[Draw, ...]], Fraction] = {}

    def powers(self, discard: Hand) -> Powers:
        """Of the hand after drawing."""
        return self._powers(
            without(self.hand, discard).power, self.supply.draws(self.hand, discard)
        )

    def chance(self, discard: Hand) -> Fraction:
        key = without(self.hand, discard).power, self.supply.draws(self.hand, discard)
        if key not in self._chances:
            self._chances[key] = chance_with(self.fight, self._powers(*key))
        return self._chances[key]

    def ranked(self) -> list[Hand]:
        """Every different discard of the player's own cards, the best first."""
        groups = [[card] * copies for card, copies in Counter(self.hand.own).items()]
        if (choices := prod([len(group) + 1 for group in groups])) > MAX_CHOICES:
            raise OptionError(
                f"This hand can be discarded from in {choices:,} ways, and the limit is "
                f"{MAX_CHOICES:,}. Write 'other' for the cards that do nothing in a battle."
            )
        return sorted(_discards(groups), key=self._rank)

    def best(self) -> Hand:
        """The first of `ranked`, found quickly: a lower Value always goes before a higher."""
        cards = self.hand.own
        groups = [list(group) for _, group in groupby(cards, key=lambda card: min(card.kind, 1))]
        groups = [sorted(group, key=lambda card: (card.kind, card.name)) for group in groups]
        return min(_discards(groups), key=self._rank)

    def _rank(self, discard: Hand) -> tuple[Fraction, int, list[tuple[int, str]]]:
        """Of choices that are as good, the one that gives up least comes first."""
        cards = sorted([(max(card.kind, 0), card.name) for card in discard], reverse=True)
        return -self.chance(discard), len(discard), cards

    def _powers(self, kept: Power, draws: tuple[Draw, ...]) -> Powers:
        powers = {kept: 1}
        for deck, size in draws:
            powers = joined(powers, self._drawn(deck, size))
        return powers

    def _drawn(self, deck: Deck, size: int) -> Powers:
        if size == deck.size:
            return {power_of(kind for kind, count in deck.counts for _ in range(count)): 1}
        if len(self._by_size.get(deck, ())) <= size:
            most = self.supply.hand_size if deck == self.supply.deck else size
            self._by_size[deck] = powers_by_size(deck, most, self.fight.challenge.most_parries)
        return self._by_size[deck][size]


def _discards(groups: list[list[Held]]) -> Iterator[Hand]:
    """Every way to take some cards from the front of each group."""
    for counts in product(*(range(len(group) + 1) for group in groups)):
        yield Hand.of(card for group, n in zip(groups, counts, strict=True) for card in group[:n])
