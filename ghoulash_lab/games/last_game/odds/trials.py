"""Battles acted out card by card, many at once, to check the exact odds against.

A hand is a row of kinds. Nothing here uses the counting that it checks.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING

import numpy as np

from ghoulash_lab.games.last_game.odds.cards import MATCH, OTHER, PARRY, Deck, Draw, Hand, Kind
from ghoulash_lab.games.last_game.odds.fight import Challenge, Fight, Tokens

if TYPE_CHECKING:
    from ghoulash_lab.probability.model import Outcomes


def deal(rng: np.random.Generator, draws: Iterable[Draw], hands: int) -> Outcomes:
    """A row for each hand, from decks of its own, highest first."""
    parts = []
    for deck, size in draws:
        cards = np.array([kind for kind, n in deck.counts for _ in range(n)], dtype=np.int64)
        # Floyd's sampling: different places in the deck, with no copy of the deck for each hand.
        places = np.empty((size, hands), dtype=np.int32)
        for dealt, last in enumerate(range(deck.size - size, deck.size)):
            place = rng.integers(last + 1, size=hands, dtype=np.int32)
            places[dealt] = np.where((places[:dealt] == place).any(axis=0), last, place)
        parts.append(cards[places.T])
    return np.sort(np.hstack(parts), axis=1)[:, ::-1]


def copies(hand: Hand, hands: int) -> Outcomes:
    return np.tile(np.array([card.kind for card in hand], dtype=np.int64), (hands, 1))


def turn_up(rng: np.random.Generator, tokens: Tokens, times: int) -> Outcomes:
    """The place in `tokens` of each one turned up."""
    pool = np.repeat(np.arange(len(tokens)), [count for _, count in tokens])
    return rng.choice(pool, times)


def _points_taken_off(
    rng: np.random.Generator, challenge: Challenge, parries: Outcomes
) -> Outcomes:
    battles = len(parries)
    taken = np.zeros(battles, dtype=np.int64)
    challenged = np.zeros(battles, dtype=bool)
    for opponent in challenge.opponents if challenge.possible else ():
        if opponent.believed:
            plays = [(*play, *[0] * (challenge.size - len(play))) for play, _ in opponent.believed]
            played = rng.choice(
                plays, battles, p=[n / opponent.hands for _, n in opponent.believed]
            )
        else:
            played = deal(rng, opponent.draws, battles)[:, : challenge.size]
        stands = np.arange(played.shape[1]) >= parries[:, None]
        points = (played * stands).sum(axis=1)
        if challenge.model == "strongest":
            taken = np.maximum(taken, points)
        else:
            taken = np.where(challenged, taken, points)
            challenged |= played.any(axis=1)
    return taken


def wins(rng: np.random.Generator, fight: Fight, hands: Outcomes, strengths: Outcomes) -> Outcomes:
    """1 for each hand that beats its Ghoul."""
    matched = (hands == MATCH).any(axis=1) & (strengths > fight.combat)
    totals = np.where(matched, strengths, fight.combat) + hands.clip(min=0).sum(axis=1)
    parries = (hands == PARRY).sum(axis=1)
    for strength, challenge in fight.forecasts:
        totals -= _points_taken_off(rng, challenge, parries) * (strengths == strength)
    if not fight.forecasts:
        totals -= _points_taken_off(rng, fight.challenge, parries)
    won: Outcomes = (totals >= strengths + (not fight.ties_win)).astype("int64")
    return won


def battles(rng: np.random.Generator, fight: Fight, hands: Outcomes) -> Outcomes:
    """Each hand meets one of the fight's Ghouls."""
    strengths = np.array([ghoul.amount for ghoul, _ in fight.ghouls])
    return wins(rng, fight, hands, strengths[turn_up(rng, fight.ghouls, len(hands))])


def fatal_ghouls(
    rng: np.random.Generator,
    fight: Fight,
    deck: Deck,
    start: tuple[Kind, ...],
    hand_size: int,
    health: int,
    ghouls: int,
    players: int,
) -> Outcomes:
    """The Ghoul that kills each player of the carried-hand model, or one past the last."""
    # Here a hand is how many it holds of each kind, the lowest first.
    whole = dict.fromkeys((MATCH, PARRY, OTHER), 0) | dict(reversed(deck.counts))
    match, parry, other = range(3)
    kinds, in_deck = np.array(list(whole)), np.array(list(whole.values()))
    hands = np.tile([start.count(kind) for kind in whole], (players, 1))
    faces = np.array([(ghoul.amount, fight.cost(ghoul)) for ghoul, _ in fight.ghouls])
    wounds, fatal = np.zeros(players, dtype=np.int64), np.ones(players, dtype=np.int64)
    for _ in range(ghouls):
        hands[:, other] = 0
        for _ in range(hand_size):
            hands += _one_of(rng, in_deck - hands) * (hands.sum(axis=1) < hand_size)[:, None]
        strengths, cost = faces[turn_up(rng, fight.ghouls, players)].T
        matched = (hands[:, match] > 0) & (strengths > fight.combat)
        short = strengths + (not fight.ties_win) - np.where(matched, strengths, fight.combat)
        value = hands @ kinds.clip(min=0)
        taken_off = _points_taken_off(rng, fight.challenge, hands[:, parry])
        fights, won = value >= short, value >= short + taken_off
        hands[:, match] -= fights & matched
        hands[won, parry] = 0
        short = (short + taken_off * won) * fights
        for place in range(other + 1, len(kinds)):
            laid = np.minimum(hands[:, place], -(-short.clip(min=0) // kinds[place]))
            hands[:, place] -= laid
            short -= laid * kinds[place]
        due = cost * ~won
        for wound in range(min(due.max(), max(hand_size, len(start)))):
            hands -= _one_of(rng, hands) * (due > wound)[:, None]
        wounds += due
        fatal += wounds < health
    return fatal


def _one_of(rng: np.random.Generator, piles: Outcomes) -> Outcomes:
    """A random card of each pile, as a row with a 1 for its kind. An empty pile gives none."""
    ends = piles.cumsum(axis=1)
    place = rng.integers(ends[:, -1].clip(min=1))[:, None]
    picked: Outcomes = ((ends - piles <= place) & (place < ends)).astype("int64")
    return picked
