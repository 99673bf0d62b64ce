"""A worker's job in training: play games while exploring, and sum up what they teach."""

import functools
import json
from dataclasses import dataclass
from functools import partial
from random import Random
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghoulash_lab import catalog
from ghoulash_lab.bots import as_bot
from ghoulash_lab.engine.chance import SeededChance, stream_seed
from ghoulash_lab.engine.learning import Trace, Weights
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.replay.steps import outcome
from ghoulash_lab.training.estimate import Estimator, Positions

Array = NDArray[Any]

# How much of each later change in the estimate is put down to a choice, for each choice between.
CREDIT = 0.93
# The same for the estimate's own targets, which must lean on it less.
MEMORY = 0.98
# In this share of games some seats play a named style, so that it learns to beat those too.
SPARRING = 0.6
# A win counts for this much less with each turn, and a game this long is lost by all. Without
# these, self-play drifts to tables at which nobody dares to score, and that any plain bot beats.
PATIENCE, TURNS_EACH = 0.994, 25
# Positions in a row are much alike, so the estimate learns from one in so many.
ONE_IN = 5
GAMES_A_TABLE = 10


@dataclass(frozen=True, slots=True)
class Setting:
    game: AnyGame
    # Whether it is the shipped expert, which trains on many boxes.
    varied: bool = False
    # A bot that holds every other seat, to find what beats it.
    against: Any = None


@dataclass(slots=True)
class Lessons:
    games: int
    # For each decision: the normal equations of advantage on surprise, and the number of choices.
    equations: dict[str, tuple[Array, Array, int]]
    positions: Positions


def play(setting: Setting, weights: Weights, seed: int, numbers: range) -> Lessons:
    learner = setting.game.bots.learner
    assert learner
    estimator = Estimator.of(weights.estimate, learner.features)
    rows: dict[str, list[Any]] = {}
    kept = []
    for first in numbers[::GAMES_A_TABLE]:
        rng = Random(stream_seed(seed, "training", first))
        game, trace = _table(setting, rng), Trace(rng)
        assert game.bots.learner
        pupil = game.bots.learner.bot(weights, {}, trace)
        for _ in range(first, min(first + GAMES_A_TABLE, numbers.stop)):
            positions, turns, shares = _play_one(game, _line_up(setting, game, rng), pupil, trace)
            values = np.vstack([estimator.chances(positions), shares])
            advantages = _returns(values, turns, CREDIT) - values[:-1]
            for choice in trace.choices:
                advantage = advantages[choice.step, choice.seat]
                rows.setdefault(choice.decision, []).append(
                    (choice.surprise, choice.context, advantage)
                )
            positions.targets = _returns(values, turns, MEMORY)
            kept.append(positions.some(slice(rng.randrange(ONE_IN), None, ONE_IN)))
    equations = {decision: _equations(each) for decision, each in rows.items()}
    return Lessons(len(numbers), equations, Positions.joined(kept))


def _table(setting: Setting, rng: Random) -> AnyGame:
    game, learner = setting.game, setting.game.bots.learner
    assert learner
    if setting.varied:
        return _variant(game, json.dumps(learner.variant(rng)))
    return _seated(game, tuple(rng.sample(game.scorer().whole_cast(), game.players)))


@functools.lru_cache(64)
def _variant(game: AnyGame, options: str) -> AnyGame:
    return catalog.game(game, **json.loads(options))


@functools.lru_cache(64)
def _seated(game: AnyGame, characters: tuple[str, ...]) -> AnyGame:
    return type(game)(game.id, game.scorer().seating(game.facts, characters), game.revision)


def _line_up(setting: Setting, game: AnyGame, rng: Random) -> list[Any]:
    """Each seat's bot, with None for the pupil."""
    assert game.bots.learner
    bots: list[Any] = [None] * game.players
    styles, most = game.bots.learner.sparring, game.players - 1
    if setting.against or rng.random() < SPARRING:
        others = most if setting.against or rng.random() < 0.5 else rng.randint(1, most)
        for seat in rng.sample(range(game.players), others):
            bots[seat] = setting.against or rng.choice(styles)
    return bots


def _play_one(
    game: AnyGame, line_up: list[Any], pupil: Any, trace: Trace
) -> tuple[Positions, Array, Array]:
    """The positions at which the pupil chose, with every secret; their turns; and the result."""
    learner, chance = game.bots.learner, SeededChance(trace.rng.getrandbits(64))
    assert learner
    bots = [pupil if bot is None else as_bot(game, bot) for bot in line_up]
    styles, turn_of = tuple(bot or "expert" for bot in line_up), game.scorer().turn
    state = game.start(chance)
    legal, seen, turns = partial(game.actions, state), [], []

    def note() -> None:
        view = game.glance(state, "all")
        view.styles = styles
        seen.append(learner.seats(view))
        turns.append(turn_of(state)[0])

    note()
    trace.choices.clear()
    while (seat := game.actor(state)) is not None and turns[-1] < TURNS_EACH * game.players:
        trace.step, before = len(seen), len(trace.choices)
        view = (game.glance if isinstance(styles[seat], str) else game.view)(state, seat)
        action = bots[seat](view, legal, trace.rng)
        if len(trace.choices) > before:
            note()
        game.apply(state, game.parse(state, action) if isinstance(action, str) else action, chance)
    shares = np.zeros(Positions.SEATS)
    shares[: game.players] = outcome(game, state) or 0
    return Positions.of(seen, len(learner.features)), np.array([*turns, turn_of(state)[0]]), shares


def _returns(values: Array, turns: Array, memory: float) -> Array:
    """For each position but the last: a mean of the later estimates, the nearer counting more."""
    returns, worth = values.copy(), PATIENCE ** np.diff(turns)
    for step in range(len(returns) - 2, -1, -1):
        later = values[step + 1] + memory * (returns[step + 1] - values[step + 1])
        returns[step] = worth[step] * later
    return returns[:-1]


def _equations(rows: list[Any]) -> tuple[Array, Array, int]:
    surprises, contexts, advantages = (
        np.array(each, np.float32) for each in zip(*rows, strict=True)
    )
    terms = (surprises[:, :, None] * contexts[:, None, :]).reshape(len(rows), -1)
    return terms.T @ terms, terms.T @ advantages, len(rows)
