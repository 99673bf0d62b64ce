"""Training in rounds: play, refit the win estimate, and move the policy by its natural gradient."""

from collections import deque
from collections.abc import Callable, Iterator, Mapping

import numpy as np

from ghoulash_lab.engine.learning import Numbers, Weights
from ghoulash_lab.training.estimate import DIGITS, Array, Estimator, Positions
from ghoulash_lab.training.games import Lessons, Setting, play
from ghoulash_lab.workers import Pool

GAMES_A_ROUND, GAMES_A_TASK = 500, 50
# How far an advantage of 1 moves an option's score in a round, at first and at last.
FIRST_STEP, LAST_STEP = 24.0, 8.0
# The most that one round may change a decision, as a Kullback-Leibler divergence.
MOST_CHANGE = 0.04
# Counts as so many choices that show no advantage, so that a rare feature is not moved by noise.
DOUBT = 25.0
# The chance of winning that is given up to keep exploring near the weights that it began with.
ANCHOR = 0.001
ROUNDS_REMEMBERED = 12


def rounds(
    setting: Setting,
    start: Weights | None,
    games: int,
    seed: int,
    pool: Pool,
    advance: Callable[[int], object],
) -> Iterator[tuple[int, Weights]]:
    """The games played and the weights, round by round. It begins at `start` or the prior."""
    learner, rng = setting.game.bots.learner, np.random.default_rng(seed)
    assert learner
    names = learner.features
    estimator = (
        Estimator.of(start.estimate, names) if start else Estimator.untaught(len(names), rng)
    )
    anchor = {
        name: (start.policy if start else {}).get(name, usual)
        for name, usual in learner.prior.items()
    }
    policy, memory = anchor, deque[Positions](maxlen=ROUNDS_REMEMBERED)
    for first in range(0, games, GAMES_A_ROUND):
        weights, last = Weights(policy, estimator.network(names)), min(games, first + GAMES_A_ROUND)
        stretches = [
            range(n, min(last, n + GAMES_A_TASK)) for n in range(first, last, GAMES_A_TASK)
        ]
        done: dict[int, Lessons] = {}
        for key, lessons in pool.results(
            play, ((each.start, (setting, weights, seed, each)) for each in stretches)
        ):
            done[key] = lessons
            advance(lessons.games)
        taught, left = [done[key] for key in sorted(done)], 1 - first / games
        memory.append(Positions.joined([each.positions for each in taught]))
        estimator.fit(Positions.joined(memory), learner.secret_features, 0.0005 + 0.003 * left, rng)
        # An untaught estimate would mislead the policy.
        if start or first >= 2 * GAMES_A_ROUND:
            policy = _improved(policy, anchor, taught, LAST_STEP + (FIRST_STEP - LAST_STEP) * left)
        yield last, Weights(policy, estimator.network(names))


def _improved(
    policy: Mapping[str, Numbers], anchor: Mapping[str, Numbers], taught: list[Lessons], step: float
) -> dict[str, Numbers]:
    improved = dict(policy)
    for decision in dict.fromkeys(name for each in taught for name in each.equations):
        parts = [each.equations[decision] for each in taught if decision in each.equations]
        fisher, gradient, count = (
            np.sum(each, axis=0, dtype=float) for each in zip(*parts, strict=True)
        )
        names = [name for name in policy if name.startswith(f"{decision}.")]
        now, usual = (np.array([weights[name] for name in names]) for weights in (policy, anchor))
        change: Array = step * np.linalg.solve(fisher + DOUBT * np.eye(len(gradient)), gradient)
        divergence = change @ fisher @ change / count / 2
        change *= min(1, np.sqrt(MOST_CHANGE / max(divergence, 1e-12)))
        after = now + change.reshape(now.shape) + step * ANCHOR * (usual - now)
        improved.update(zip(names, map(tuple, after.round(DIGITS).tolist()), strict=True))
    return improved
