"""How long `annotate` takes on two-player games, and whether its verdicts hold in whole games."""

import time
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.analysis.playouts import Estimate
from ghoulash_lab.bots import play_on
from ghoulash_lab.engine.chance import SeededChance
from tests.benchmarks.report import report, size

SEEDS = size((1, 2, 3), (1,))
WHOLE_GAMES = 1000


def timed(replay, workers):
    start = time.perf_counter()
    gl.annotate(replay, workers=workers, progress=False)
    return time.perf_counter() - start


def gain_in_whole_games(replay, verdict):
    """The better move against the one played, with no horizon and no guess at the end."""
    game, seat = replay.game, verdict["seat"]
    view, bots = replay.view(verdict["step"] - 1, seat), [game.bots.greedy] * game.players

    def wins(world, text, seed):
        state, chance = world.copy(), SeededChance(seed)
        game.apply(state, game.parse(state, text), chance)
        winners = play_on(game, state, bots, [Random(seed)] * game.players, chance).winners
        return 1 / len(winners) if seat in winners else 0

    worlds = ((game.sample(view, Random(seed)), seed) for seed in range(WHOLE_GAMES))
    return Estimate.of(
        [wins(w, verdict["better"], seed) - wins(w, verdict["played"], seed) for w, seed in worlds]
    )


def check_verdicts(replay):
    for verdict in replay.analysis("all").verdicts.drop_nulls().iter_rows(named=True):
        gain = gain_in_whole_games(replay, verdict)
        print(
            f"  step {verdict['step']}, {verdict['played']!r}: costs {verdict['cost']:.1%} ± "
            f"{verdict['margin']:.1%}; in whole games {gain.mean:.1%} ± {gain.margin:.1%}"
        )


def main():
    for game in (gl.game("house-hunter"), gl.game("last-game", players=2)):
        for seed in SEEDS:
            match = gl.Match(game, seed=seed)
            match.play_out(["greedy"] * 2)
            two, one = timed(match.replay, workers=2), timed(match.replay, workers=1)
            what = f"Annotate: {game.id}, {match.step} steps"
            report(what, one, "s")
            report(f"{what}, two workers", two, "s", peer=("one worker", one))
    if size(True, False):
        print("The verdicts of the sample last-game-duel:")
        check_verdicts(gl.Replay.load("last-game-duel"))
