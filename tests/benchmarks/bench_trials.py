"""A click on "Run 1,000,000": the trials, the pictures on the way, and the message to send."""

import itertools
import json
import time
from random import Random

import ghoulash_lab as gl
from tests.benchmarks.report import report

MILLION = 1_000_000
DESIGNS = (
    {"experiment": "battle"},
    {"experiment": "forgetful"},
    {"experiment": "hand"},
    {"experiment": "hand", "put_back": True},
    {"experiment": "sum"},
    {"experiment": "sum", "battles": 12},
    {"experiment": "race"},
    {"experiment": "studies", "games": 100},
)


def plain_loop():
    """The peer: a million battles as a student would write them."""
    rng, counts = Random(0), [0] * 6
    for _ in range(MILLION):
        spot, misses = rng.randrange(6), 0
        while misses != spot:
            misses += 1
        counts[misses] += 1


def click(design, seed):
    explorer = gl.explore("trials", seed=seed, **design)
    explorer.send = json.dumps
    trials = MILLION // design.get("games", 1)
    seconds = timed(lambda: explorer._answer({"type": "take", "action": f"run {trials}"}))
    assert explorer.answer.trials == trials
    return seconds


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def main():
    peer = timed(plain_loop)
    seeds = itertools.count()
    for design in DESIGNS:
        # A new seed each time, or the trials would come from the cache.
        seconds = sorted(click(design, next(seeds)) for _ in range(3))[1]
        name = " ".join(f"{option}={value}" for option, value in design.items())
        report(f"A million trials: {name}", seconds, "s", peer=("a plain loop", peer), at_most=2)
