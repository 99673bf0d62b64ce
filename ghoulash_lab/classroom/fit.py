"""Two tests of whether choices are random, which stay valid however small the counts are."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb, factorial

from ghoulash_lab.probability.estimates import binomial_interval

MOST_COUNTED = 1000  # choices
MOST_STEPS = 300_000  # a count of work and not a time, so that every machine takes the same way
TRIALS = 99_999


@dataclass(frozen=True, slots=True)
class Test:
    """An exact p-value, or a simulated one with its 95% interval."""

    p_value: float
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None


class _TooLongError(Exception):
    pass


def chi_square(counts: Sequence[int]) -> Fraction:
    total = sum(counts)
    return Fraction(len(counts) * sum(count**2 for count in counts), total) - total


def evenness(counts: Sequence[int], seed: int) -> Test:
    """The chance that random choices have a chi-square statistic as large as these."""
    total, zones, squares = sum(counts), len(counts), sum(count**2 for count in counts)
    try:
        exact = 1 - Fraction(_more_even(total, zones, squares), zones**total)
    except _TooLongError:
        return _simulated(total, zones, squares, seed)
    return Test(float(exact), exact)


def _more_even(total: int, zones: int, squares: int) -> int:
    """How many runs of choices have a smaller sum of squared counts. Tallies go largest first."""
    if total > MOST_COUNTED:
        raise _TooLongError
    steps = 0

    def ways(left: int, slots: int, room: int, last: int, ties: int, orders: int) -> int:
        nonlocal steps
        if slots == 1:
            return orders // (ties + 1) if left == last else orders
        found, count = 0, -(-left // slots)
        picks = comb(left, count)
        # The rest have the least sum of squares if they are level.
        while count <= min(last, left) and count**2 + _level(left - count, slots - 1) < room:
            if (steps := steps + 1) > MOST_STEPS:
                raise _TooLongError
            tied = ties + 1 if count == last else 1
            found += picks * ways(
                left - count, slots - 1, room - count**2, count, tied, orders // tied
            )
            picks, count = picks * (left - count) // (count + 1), count + 1
        return found

    return ways(total, zones, squares, total + 1, 0, factorial(zones)) if zones > 1 else 0


def _level(total: int, slots: int) -> int:
    each, over = divmod(total, slots)
    return slots * each**2 + over * (2 * each + 1)


def _simulated(total: int, zones: int, squares: int, seed: int) -> Test:
    import numpy as np

    tallies = np.random.default_rng(seed).multinomial(total, [1 / zones] * zones, TRIALS)
    hits = int(((tallies**2).sum(axis=1) >= squares).sum())
    # The class counts as one more trial, so that the p-value is valid and is never 0.
    return Test((hits + 1) / (TRIALS + 1), None, binomial_interval(hits, TRIALS, 0.95))


def repetition(repeats: int, pairs: int, zones: int) -> Test:
    """Each random choice repeats the last with chance 1/zones, whatever came before.

    So the repeats are binomial. The p-value is twice the smaller tail.
    """
    ways, fewer, total = (zones - 1) ** pairs, 0, zones**pairs
    for count in range(repeats):
        fewer += ways
        ways = ways * (pairs - count) // ((count + 1) * (zones - 1))
    exact = min(Fraction(1), Fraction(2 * min(fewer + ways, total - fewer), total))
    return Test(float(exact), exact)
