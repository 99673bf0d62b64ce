"""How much the learner gains on players with habits, and how hard the hardest layouts are."""

import time

from ghoulash_lab import layouts
from tests.benchmarks.report import report, size
from tests.games.paper.duellists import HIDERS, SHOOTERS, mean_misses, with_interval

# Battles in a sitting, and how many sittings. Twelve is the most that one game holds.
SITTINGS = size([(12, 300), (100, 30)], [(12, 30)])


def main():
    for side, players in (("hider", HIDERS), ("shooter", SHOOTERS)):
        for name, player in players.items():
            for battles, sittings in SITTINGS:
                means = [mean_misses(side, player, battles, seed) for seed in range(sittings)]
                mean, margin = with_interval(means)
                what = f"Duel: {side}, {name}, {battles} battles"
                report(what, mean, "misses", span=(mean - margin, mean + margin))
    for seed in size((1, 2, 3), ()):
        start = time.process_time()
        print(f"seed {seed}: {layouts.hardest(seed=seed)!r}")
        report(f"Layouts: the hardest, seed {seed}", time.process_time() - start, "CPU-s")
