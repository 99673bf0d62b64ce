"""The solver's and the expert's win rates, and the engine's lone hunts beside the sweep model.

In full it takes some minutes. For other sizes, call `main(deals=(..., ...), hunts=...)`.
"""

import math
import statistics
import time
from random import Random

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.bots import play_game, play_on
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.probability.estimates import binomial_interval
from tests.benchmarks.report import report, size

DEALS, HUNTS = size((600, 400), (10, 10)), size(5000, 100)
Z = statistics.NormalDist().inv_cdf(0.975)


def mean_and_margin(values):
    return statistics.fmean(values), Z * statistics.stdev(values) / math.sqrt(len(values))


def win_rate(game, bot, rival, deals):
    """Each deal is played from both seats and counts once. A truncated game is no win."""
    pair = [game.bots.named[bot], game.bots.named[rival]]
    shares = [
        statistics.fmean(
            play_game(game, pair[::-1] if seat else pair, deal)[0].winner == seat for seat in (0, 1)
        )
        for deal in range(deals)
    ]
    return mean_and_margin(shares)


def lone_hunt(game, bot, seed):
    """Whether seat 0 finishes, and its last turn, when the opponent never gets to move."""
    chance, rng = SeededChance(seed), Random(seed)
    state = game.start(chance)
    state.hunters[1].turns_to_lose = game.scenario.turn_cap
    result = play_on(game, state, [game.bots.named[bot]] * 2, [rng, rng], chance)
    assert not result.truncated
    return result.winner == 0, state.hunters[0].turns


def lone_hunts(game, bot, hunts):
    """The interval of the share that finish, and the mean finishing turn with its margin."""
    ends = [lone_hunt(game, bot, seed) for seed in range(hunts)]
    turns = [turn for finished, turn in ends if finished]
    return len(turns) / hunts, binomial_interval(len(turns), hunts, 0.95), mean_and_margin(turns)


def main(deals=DEALS, hunts=HUNTS):
    maps = {name: gl.game("house-hunter", map=name) for name in ("open", "house")}
    print(f"Alone; {hunts:,} hunts each, with 95% intervals")
    for bot, policy, names in (("sweeper", "on-sight", maps), ("greedy", (1, 10), ["house"])):
        exact = odds.sweep(policy=policy)
        print(f"  the model, {policy}: {exact:.1%} finish, on turn {float(exact.turns.mean()):.2f}")
        for name in names:
            share, (low, high), (turn, margin) = lone_hunts(maps[name], bot, hunts)
            print(
                f"  {bot} on {name}: {share:.1%} ({low:.1%} to {high:.1%}) finish, "
                f"on turn {turn:.2f} ± {margin:.2f}",
                flush=True,
            )
    print("The solver over both seats, with 95% intervals")
    for name, rival, count in zip(maps, ("sweeper", "greedy"), deals, strict=True):
        start = time.process_time()
        share, margin = win_rate(maps[name], "solver", rival, count)
        pace = (time.process_time() - start) / (2 * count)
        what, span = f"Solver against {rival} on {name}", (share - margin, share + margin)
        report(f"{what}, {count} deals", 100 * share, "%", span=[100 * end for end in span])
        report(f"{what}, a game", pace * 1000, "ms")
    measure_the_expert(maps["house"], deals[1])


def measure_the_expert(game, deals):
    share, margin = win_rate(game, "expert", "greedy", deals)
    span = [100 * (share - margin), 100 * (share + margin)]
    report(f"Expert against greedy on house, {deals} deals", 100 * share, "%", span=span)
