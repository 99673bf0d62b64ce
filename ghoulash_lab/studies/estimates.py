"""Means and their intervals. Games on one deal are alike, so a deal is the unit of evidence.

A mean is a ratio of two sums over deals, and its variance comes from each deal's pull on that
ratio. That holds for deals of any size, and for any subset of their rows.
"""

import itertools
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import polars as pl
from numpy.typing import NDArray
from scipy.special import ndtri, stdtrit

from ghoulash_lab.errors import OptionError, one_of, shown, unboxed
from ghoulash_lab.probability.estimates import CONFIDENCE, wilson_interval

RISK = round(1 - CONFIDENCE, 10)
# A spread this small is left over from adding floats.
ROUNDING = 1e-10

Key = tuple[Any, ...]
# The least and the most that a quantity can be.
Bounds = tuple[float, float]

SHARE: Bounds = (0.0, 1.0)
UNBOUNDED: Bounds = (-math.inf, math.inf)

By = str | Sequence[str]

# The columns of an `Interval`, and of `Mean.counts`.
INTERVAL: dict[str, Any] = {"estimate": float, "low": float, "high": float}
COUNTS: dict[str, Any] = {"count": int, "deals": int}


class Interval(NamedTuple):
    estimate: float
    low: float
    high: float

    @property
    def half_width(self) -> float:
        return (self.high - self.low) / 2

    @property
    def sign(self) -> int:
        """1 or -1 if it lies wholly on that side of zero, and otherwise 0."""
        return (self.low > 0) - (self.high < 0)

    def within(self, margin: float) -> bool:
        return -margin <= self.low and self.high <= margin


@dataclass(frozen=True, slots=True)
class Mean:
    value: float
    count: int
    deals: NDArray[np.int64]
    # How far each deal moves the mean. They add up to nothing.
    pulls: NDArray[np.float64]
    bounds: Bounds = UNBOUNDED
    # The two means of a difference.
    sides: tuple["Mean", ...] = ()

    @property
    def counts(self) -> tuple[int, int]:
        return self.count, len(self.deals)

    @property
    def evidence(self) -> int:
        """How many deals bear it out. A difference has no more than its thinner side."""
        return min((side.evidence for side in self.sides), default=len(self.deals))

    @property
    def size(self) -> float:
        """How far off an unseen deal is supposed to lie, when nothing else says."""
        return max((side.size for side in self.sides), default=max(abs(self.value), 1))

    @property
    def error(self) -> float:
        """The standard error."""
        deals = len(self.deals)
        if self.evidence < 2:
            return math.inf
        return math.sqrt(float(np.square(self.pulls).sum()) * deals / (deals - 1))

    def interval(self, risk: float = RISK) -> Interval:
        """It misses the truth with a chance of `risk`."""
        value, (least, most), deals = self.value, self.bounds, self.evidence
        if deals < 2:
            return Interval(value, least, most)
        reach = float(stdtrit(deals - 1, 1 - risk / 2)) * self.error
        low, high = value - reach, value + reach
        if self.bounds == SHARE and 0 < value < 1:
            # For the number of independent trials that would give this reach.
            low, high = wilson_interval(value, reach**2 / (value * (1 - value)))
        # Deals that all agree show no spread, yet this share of deals could have gone unseen.
        unseen = 1 - (risk / 2) ** (1 / deals)
        if self.bounds != UNBOUNDED:
            low = min(low, value - unseen * (value - least))
            high = max(high, value + unseen * (most - value))
        elif self.error <= ROUNDING * self.size:
            low, high = value - unseen * self.size, value + unseen * self.size
        return Interval(value, max(low, least), min(high, most))

    def minus(self, other: "Mean") -> "Mean":
        """The difference, paired on the deals that the two have in common."""
        deals = np.union1d(self.deals, other.deals)
        pulls = np.zeros(len(deals))
        pulls[np.searchsorted(deals, self.deals)] += self.pulls
        pulls[np.searchsorted(deals, other.deals)] -= other.pulls
        bounds = self.bounds[0] - other.bounds[1], self.bounds[1] - other.bounds[0]
        count = min(self.count, other.count)
        return Mean(self.value - other.value, count, deals, pulls, bounds, (self, other))

    def growth_for(self, reach: float, risk: float, power: float = 0.5) -> float:
        """How many times these deals it takes to tell a gap of `reach` with a chance of `power`."""
        spread = float(ndtri(1 - risk / 2) + ndtri(power))
        growth = (spread * self.error / reach) ** 2
        if self.bounds == UNBOUNDED:
            return growth
        room = max(self.value - self.bounds[0], self.bounds[1] - self.value)
        return max(growth, -math.log(risk / 2) * room / reach / len(self.deals))


def means(
    rows: pl.DataFrame, value: pl.Expr, by: Sequence[str] = (), bounds: Bounds = UNBOUNDED
) -> dict[Key, Mean]:
    """The mean of `value` in each group, in order. `rows` needs `deal`. Nulls are left out."""
    names = [f"by {place}" for place in range(len(by))]
    groups = [pl.col(column).alias(name) for column, name in zip(by, names, strict=True)]
    sums = (
        rows.select("deal", *groups, value=value.cast(pl.Float64).fill_nan(None))
        .drop_nulls("value")
        .group_by(*names, "deal")
        # Rounded, since the order of adding may differ from run to run.
        .agg(total=pl.col("value").sum().round(10), count=pl.len())
        .sort(*names, "deal")
    )
    parts = sums.partition_by(names, as_dict=True) if names else {(): sums}
    return {key: _mean(part, bounds) for key, part in parts.items() if part.height}


def _mean(sums: pl.DataFrame, bounds: Bounds) -> Mean:
    totals, counts = sums["total"].to_numpy(), sums["count"].to_numpy()
    count = int(counts.sum())
    value = float(totals.sum()) / count
    return Mean(value, count, sums["deal"].to_numpy(), (totals - value * counts) / count, bounds)


def means_of(
    value: str | pl.Expr, by: By, rows: pl.DataFrame
) -> tuple[dict[str, Any], dict[Key, Mean]]:
    """As a user asks for them: the types of the columns `by`, and the mean in each group."""
    if "deal" not in rows.columns:
        raise OptionError("The table has no column 'deal', which the interval needs. Keep it.")
    names = by if isinstance(by := unboxed(by), list | tuple) else [by]
    columns = list(dict.fromkeys(_column(name, rows) for name in names))
    for name in set(columns) & {*INTERVAL, *COUNTS}:
        raise OptionError(f"by names {name!r}, which is a column of the answer. Rename it.")
    expression = value if isinstance(value, pl.Expr) else pl.col(_column(value, rows))
    try:
        kinds = rows.head(0).select(expression).dtypes
        if len(kinds) != 1 or not (kinds[0].is_numeric() or kinds[0] == pl.Boolean):
            raise ValueError(f"it gives {', '.join(map(str, kinds))}")
        is_share = kinds[0] == pl.Boolean or expression.meta.eq(pl.col("share"))
        found = means(rows, expression, columns, SHARE if is_share else UNBOUNDED)
    except (pl.exceptions.PolarsError, ValueError) as error:
        raise OptionError(
            f"Cannot take the mean of {shown(str(value))}: {str(error).splitlines()[0]}. "
            "Give a number or a truth for each row, such as pl.col('reason') == 'goal'."
        ) from None
    return {column: rows.schema[column] for column in columns}, found


def _column(name: object, rows: pl.DataFrame) -> str:
    known = isinstance(name, str) and name in rows.columns
    return str(name) if known else one_of("column", name, rows.columns)


class Deals:
    """The rows of a table by deal, for taking many shares of them in little memory."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self.numbers, self.sizes = np.unique(rows["deal"].to_numpy(), return_counts=True)

    def count(self, deals: pl.Series) -> NDArray[np.int64]:
        """How many of some rows each deal has, given their column `deal`."""
        places = np.searchsorted(self.numbers, deals.to_numpy())
        return np.bincount(places, minlength=len(self.numbers))

    def share(self, deals: pl.Series, chances_a_row: int = 1) -> Mean:
        totals, count = self.count(deals) / chances_a_row, int(self.sizes.sum())
        value = len(deals) / chances_a_row / count
        return Mean(value, count, self.numbers, (totals - value * self.sizes) / count, SHARE)


def clear_gaps(found: Mapping[str, Mean], risk: float) -> dict[tuple[str, str], Interval]:
    """The pairs in which the first is clearly above the second, allowing for every pair."""
    ranked = sorted(found, key=lambda name: -found[name].value)
    pairs = list(itertools.combinations(ranked, 2))
    gaps = {(a, b): found[a].minus(found[b]).interval(risk / len(pairs)) for a, b in pairs}
    return {pair: gap for pair, gap in gaps.items() if gap.sign > 0}


def tabulated(found: Mapping[Key, Mean], keys: Mapping[str, Any], risk: float) -> pl.DataFrame:
    rows = [(*key, *mean.interval(risk), *mean.counts) for key, mean in found.items()]
    return frame(rows, {**keys, **INTERVAL, **COUNTS})


def frame(rows: Sequence[Any], columns: Mapping[str, Any]) -> pl.DataFrame:
    return pl.DataFrame(rows, columns, orient="row")
