"""How often greedy finishes a grid scenario, and how often it beats random."""

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.probability.estimates import binomial_interval
from tests.benchmarks.report import report, size

GAMES = size(500, 60)
# Clear of the seeds that the bot and the stand-in counts were tried on.
FIRST_SEED = 10_000


def report_share(what, hits, least):
    low, high = binomial_interval(sum(hits), len(hits), 0.95)
    share, span = 100 * sum(hits) / len(hits), (100 * low, 100 * high)
    report(f"{what}, {len(hits)} games", share, "%", span=span, at_least=least)


def main(games=GAMES):
    seeds = range(FIRST_SEED, FIRST_SEED + games)
    for name in ("ghoul-and-plenty", "food-run", "rescue"):
        game = gl.game(name)
        bots = [as_bot(game, "greedy"), as_bot(game, "random")]
        ends = [not play_game(game, bots[:1] * 2, seed)[0].truncated for seed in seeds]
        wins = [play_game(game, bots[:: -1 if s % 2 else 1], s)[0].winner == s % 2 for s in seeds]
        report_share(f"Grid: greedy finishes {name}", ends, 95)
        report_share(f"Grid: greedy beats random in {name}", wins, 90)
