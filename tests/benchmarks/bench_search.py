"""The search bot against greedy in The Last Game on Earth, each deal played from both seats."""

import statistics
import time

from scipy import stats

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from tests.benchmarks.report import report, size

DEALS = size(25, 1)
FEWEST_FOR_A_RATE = 20


def main(deals=DEALS, first_seed=1000):
    game = gl.game("last-game", players=2)
    search, greedy = as_bot(game, "search"), as_bot(game, "greedy")
    seconds, by_deal = [], []

    def timed(view, legal, rng):
        start = time.process_time()
        action = search(view, legal, rng)
        if len(legal()) > 1:
            seconds.append(time.process_time() - start)
        return action

    for seed in range(first_seed, first_seed + deals):
        seatings = ([timed, greedy], [greedy, timed])
        results = [play_game(game, bots, seed)[0] for bots in seatings]
        by_deal.append(statistics.fmean(r.winner == seat for seat, r in enumerate(results)))
    report("Search: a real choice", statistics.fmean(seconds), "CPU-s")
    if deals >= FEWEST_FOR_A_RATE:
        rate = statistics.fmean(by_deal)
        low, high = stats.t.interval(0.95, deals - 1, rate, stats.sem(by_deal))
        report(
            f"Search: beats greedy, {deals} deals", 100 * rate, "%", span=(100 * low, 100 * high)
        )
