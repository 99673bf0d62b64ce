"""What `search` adds to `greedy` in Vast, and what it costs.

    python -m tests.benchmarks.bench_vast_search vast-ghoul 40

Wins alone need thousands of games to show a few points. But the difference of the two win rates
is the mean, over the games that `search` plays, of what its departures from `greedy` gain. So each
departure is played to the end both ways in fresh worlds, which gives a much narrower interval.
"""

import sys
import time
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.analysis.playouts import Estimate, Worlds
from ghoulash_lab.bots import as_bot, play_game

WORLDS = 12


def trial(game, seed):
    """Whether `search` won, what its departures gained, and its CPU-seconds on each decision."""
    search, greedy, gains, times = as_bot(game, "search"), as_bot(game, "greedy"), [], []

    def watched(view, legal, rng):
        start = time.process_time()
        action = search(view, legal, rng)
        times.append(time.process_time() - start)
        if action != (usual := greedy(view, legal, Random(0))):
            worlds = Worlds(view, f"decision {len(times)} of {seed}", WORLDS, short=False)
            gains.append(worlds.gain(action, usual).mean)
        return action

    return bool(play_game(game, [watched], seed)[0].winners), sum(gains), times


def main(name="vast-ghoul", games="40"):
    game = gl.game(name, level="hard")
    wins, gains, times = zip(*(trial(game, seed) for seed in range(int(games))), strict=True)
    gain = Estimate.of(gains)
    print(f"{name}, hard: search won {sum(wins)} of {games}")
    print(f"gain on greedy: {100 * gain.mean:+.1f} ± {100 * gain.margin:.1f} points")
    print(f"CPU-seconds: {sum(map(sum, times)) / len(times):.1f} a game", end=", ")
    print(f"{max(map(max, times)):.2f} for the slowest decision")


if __name__ == "__main__":
    main(*sys.argv[1:])
