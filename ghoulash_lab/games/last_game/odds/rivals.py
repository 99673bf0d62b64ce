"""The belief about hidden hands, as the odds use it: what rivals hold, and what they would play."""

import functools
import math
from collections import defaultdict
from collections.abc import Hashable, Iterable, Sequence
from itertools import accumulate, pairwise
from random import Random
from typing import TypeVar

from ghoulash_lab.bots import BotLike
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.belief import (
    choice_of,
    guesses,
    has_chosen,
    known_cards,
    style_of,
)
from ghoulash_lab.games.last_game.box import HIDDEN, Cards, Face
from ghoulash_lab.games.last_game.odds.cards import kind_of, power_of
from ghoulash_lab.games.last_game.odds.fight import TABLE, Challenge, Opponent, Play, Powers
from ghoulash_lab.games.last_game.state import Battle, Table, Token
from ghoulash_lab.games.last_game.view import LastGameView

K = TypeVar("K", bound=Hashable)

# The belief is shared out in so many equal parts.
PARTS = 10_000
# A few hundred guesses can miss a rare hand, and a person can do what no style would. So this much
# of the belief is kept for hands that are dealt at random, to a player who would challenge.
DOUBT, DOUBTED_HANDS, DOUBTED_STYLE = 0.02, 30, "spoiler"
# What a fighter is taken to have laid, where the hand is still to be drawn or cannot win.
USUAL_LAY = 3
# How many guesses are made at a stolen card.
LOOT = 100


def is_believed(view: LastGameView, seat: int) -> bool:
    """Whether the hand is hidden, and its player has made a choice that tells something of it."""
    return view.table.own_cards(seat) > 0 and not known_cards(view, seat) and has_chosen(view, seat)


def holding(view: LastGameView, seat: int) -> Opponent:
    """By the best challenge in each hand."""
    size = view.box.challenge_size
    plays = (
        (_values(view, hand)[:size], weight) for (_, hand), weight in _hands(view, seat).items()
    )
    return Opponent((), view.box.characters[seat].name, tuple(_in_parts(plays).items()))


def powers(view: LastGameView, seat: int) -> Powers:
    cards, bonus = view.box.cards, view.box.bonus_for(seat)
    hands = _hands(view, seat).items()
    return _in_parts(
        (power_of(kind_of(cards[n], bonus) for n in hand), weight) for (_, hand), weight in hands
    )


def forecast(
    view: LastGameView,
    fighter: int,
    ghoul: Face,
    combat: int,
    asked: Sequence[int],
    hand: Cards,
    is_laid: bool,
) -> Challenge:
    """What each of those `asked` would play, by the bots of their styles."""
    memory, key = _memory(_Same(view)), (fighter, ghoul, combat, tuple(asked), hand, is_laid)
    if key not in memory.forecasts:
        table = view.table.copy() if is_laid else _once_laid(view, fighter, ghoul, combat, hand)
        opponents = []
        for place, seat in enumerate(asked):
            table.actor, table.waiting = seat, tuple(asked[place + 1 :])
            alike = defaultdict[tuple[BotLike, Cards], float](float)
            for (style, cards), weight in _hands(view, seat).items():
                alike[style, tuple([c for c in cards if view.box.cards[c].type == "Value"])] += (
                    weight
                )
            plays = (
                (_values(view, choice_of(view.game, view.box, table, style, cards).cards), weight)
                for (style, cards), weight in alike.items()
            )
            opponents.append(
                Opponent((), view.box.characters[seat].name, tuple(_in_parts(plays).items()))
            )
        memory.forecasts[key] = Challenge(TABLE, tuple(opponents), view.box.challenge_size)
    return memory.forecasts[key]


def _once_laid(view: LastGameView, fighter: int, ghoul: Face, combat: int, hand: Cards) -> Table:
    """The table as the first challenger would see it."""
    box, table = view.box, view.table.copy()
    token, needed = Token(-1, ghoul.name), box.to_beat(ghoul.amount)
    battle = table.battle = Battle(
        fighter, "", token, ghoul.amount, ghoul.points, combat, combat, needed
    )
    table.phase, table.actor = "lay", fighter
    lay = choice_of(view.game, box, table, style_of(view, fighter) or "expert", hand)
    if lay.verb == "lay":
        battle.laid, (battle.combat, battle.total) = lay.cards, with_cards(box, battle, lay.cards)
        table.hand_sizes[fighter] = len(hand) - len(lay.cards)
    else:
        battle.total = needed
        table.hand_sizes[fighter] = max(0, box.characters[fighter].hand_size - USUAL_LAY)
    table.phase = "challenge"
    return table


def _values(view: LastGameView, hand: Cards) -> Play:
    cards = (view.box.cards[name] for name in hand)
    return tuple(sorted([card.amount for card in cards if card.type == "Value"], reverse=True))


def _in_parts(weights: Iterable[tuple[K, float]]) -> dict[K, int]:
    merged: dict[K, float] = {}
    for key, weight in weights:
        merged[key] = merged.get(key, 0) + weight
    total = math.fsum(merged.values())
    ends = [0, *(round(PARTS * end / total) for end in accumulate(merged.values()))]
    return {
        key: high - low
        for key, (low, high) in zip(merged, pairwise(ends), strict=True)
        if high > low
    }


def _hands(view: LastGameView, seat: int) -> dict[tuple[BotLike, Cards], float]:
    """Each style and whole hand, stolen cards included, with its weight."""
    known = _memory(_Same(view)).hands
    if seat in known:
        return known[seat]
    table, rng, crowd = view.table, Random(seat), guesses(view, seat)
    total = math.fsum(guess.weight for guess in crowd)
    cases = [(guess.style, guess.hand, (1 - DOUBT) * guess.weight / total) for guess in crowd]
    unseen, doubted = (
        sorted(view.unseen_cards(seat).elements()),
        style_of(view, seat) or DOUBTED_STYLE,
    )
    shown = known_cards(view, seat)
    for _ in range(DOUBTED_HANDS):
        hand = (*shown, *rng.sample(unseen, table.own_cards(seat) - len(shown)))
        cases.append((doubted, hand, DOUBT / DOUBTED_HANDS))
    stolen = []
    for theft in table.stolen_by(seat):
        card = view.loot.get(theft.number, HIDDEN)
        names = [card] if card != HIDDEN else _likely_loot(view, theft.owner, rng)
        stolen.append([view.box.stolen_name(name, theft.owner) for name in names])
    hands: dict[tuple[BotLike, Cards], float] = {}
    for style, hand, weight in cases:
        key = style, tuple(sorted([*hand, *map(rng.choice, stolen)]))
        hands[key] = hands.get(key, 0) + weight
    known[seat] = hands
    return hands


def _likely_loot(view: LastGameView, owner: int, rng: Random) -> list[str]:
    """It came from a hand, which is richer than a deck."""
    unseen = view.unseen_cards(owner)
    cards = [(c, each.weight) for each in guesses(view, owner) for c in each.away if unseen[c]]
    if not cards:
        return sorted(unseen.elements())
    return rng.choices([card for card, _ in cards], [weight for _, weight in cards], k=LOOT)


class _Same:
    """A board asks many questions of one view."""

    def __init__(self, view: LastGameView) -> None:
        self.view = view

    def __hash__(self) -> int:
        return id(self.view)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.view is self.view


class _Memory:
    def __init__(self) -> None:
        self.hands: dict[int, dict[tuple[BotLike, Cards], float]] = {}
        self.forecasts: dict[object, Challenge] = {}


@functools.lru_cache(4)
def _memory(view: _Same) -> _Memory:
    return _Memory()
