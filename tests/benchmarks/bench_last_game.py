"""Four `greedy` players, views included, beside OpenSpiel's C++ gin rummy under random play."""

import itertools
import statistics
import sys
import time
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from tests.benchmarks.report import report, size
from tests.compiled import run_compiled

ROUNDS = size(21, 5)
GAMES_A_ROUND, GAMES_A_STUDY = 100, 500
TARGETS, LONG_TERM = {"pure Python": 1.8, "compiled": 3.5}, 10


def last_game():
    game = gl.game("last-game", players=4)
    bots, seeds = [as_bot(game, "greedy")] * 4, itertools.count()
    return lambda: play_game(game, bots, next(seeds))


def gin_rummy(weigh_chance):
    try:
        import pyspiel
    except ImportError:
        sys.exit("OpenSpiel is missing. Install the dependency group 'bench'.")
    game, rng = pyspiel.load_game("gin_rummy"), Random(0)

    def play():
        state = game.new_initial_state()
        while not state.is_terminal():
            if weigh_chance and state.is_chance_node():
                outcomes, weights = zip(*state.chance_outcomes(), strict=True)
                state.apply_action(rng.choices(outcomes, weights)[0])
            else:
                state.apply_action(rng.choice(state.legal_actions()))

    return play


def games_a_second(play):
    start = time.process_time()
    for _ in range(GAMES_A_ROUND):
        play()
    return GAMES_A_ROUND / (time.process_time() - start)


def simulated(seed):
    start = time.process_time()
    gl.simulate("last-game", ["greedy"] * 4, GAMES_A_STUDY, seed=seed, workers=1, progress=False)
    return GAMES_A_STUDY / (time.process_time() - start)


def beside(what, ours, peer, theirs, times=None):
    """The median of the rounds' ratios."""
    low, middle, high = statistics.quantiles(ours, n=4)
    ratio = statistics.median(our / their for our, their in zip(ours, theirs, strict=True))
    peer = (peer, statistics.median(theirs))
    report(what, middle, "games/s", span=(low, high), peer=peer, ratio=ratio, times=times)


def compare(build):
    # The aims are against the loop that suits any OpenSpiel game. Gin rummy's chance happens to
    # be uniform, which allows a quicker loop, and that is shown too.
    players = last_game(), gin_rummy(weigh_chance=True), gin_rummy(weigh_chance=False)
    # They take turns, so that a busy moment on the machine slows all alike.
    rounds = [[*map(games_a_second, players), simulated(seed)] for seed in range(ROUNDS)]
    ours, usual, shortcut, studies = zip(*rounds, strict=True)
    what = f"Last Game, {build}"
    beside(what, ours, "gin_rummy", usual, TARGETS[build])
    beside(f"{what}: the long-term aim", ours, "gin_rummy", usual, LONG_TERM)
    beside(f"{what}: the peer's chance uniform", ours, "gin_rummy", shortcut)
    beside(f"{what}: through gl.simulate", studies, "gin_rummy", usual, TARGETS[build])


def main():
    compare("pure Python")
    run_compiled("from tests.benchmarks.bench_last_game import compare; compare('compiled')")
