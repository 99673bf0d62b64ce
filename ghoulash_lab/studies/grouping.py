"""A study's rows, grouped as a user asks with `by=`."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

import polars as pl

from ghoulash_lab.errors import OptionError, one_of, shown, unboxed
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.estimates import Interval, Key, Mean, bounds_of, means
from ghoulash_lab.studies.verdicts import FACTORS, Rate

By = str | Sequence[str]


def factors_of(design: Design, by: By, place: str = "by") -> list[str]:
    factors = list(dict.fromkeys(one_of(place, name, FACTORS) for name in _names(by)))
    if not factors:
        raise OptionError(f"{place} must name one or more of {', '.join(FACTORS)}.")
    if "character" in factors and not design.characters:
        raise OptionError(f"{design.game.title} has no characters. Use 'seat' or 'bot'.")
    return factors


def _names(by: object) -> Iterable[object]:
    by = unboxed(by)
    return by if isinstance(by, list | tuple) else [by]


def _column(name: object, rows: pl.DataFrame) -> str:
    known = isinstance(name, str) and name in rows.columns
    return str(name) if known else one_of("column", name, rows.columns)


def means_of(
    value: str | pl.Expr, by: By, rows: pl.DataFrame
) -> tuple[dict[str, Any], dict[Key, Mean]]:
    """The types of the columns `by`, and the mean in each group."""
    if "deal" not in rows.columns:
        raise OptionError("The table has no column 'deal', which the interval needs. Keep it.")
    columns = list(dict.fromkeys(_column(name, rows) for name in _names(by)))
    for name in set(columns) & {*Interval._fields, "count", "deals"}:
        raise OptionError(f"by names {name!r}, which is a column of the answer. Rename it.")
    expression = value if isinstance(value, pl.Expr) else pl.col(_column(value, rows))
    try:
        kinds = rows.head(0).select(expression).dtypes
        if len(kinds) != 1 or not (kinds[0].is_numeric() or kinds[0] == pl.Boolean):
            raise ValueError(f"it gives {', '.join(map(str, kinds))}")
        found = means(rows, expression, columns, bounds_of(rows, expression))
    except (pl.exceptions.PolarsError, ValueError) as error:
        raise OptionError(
            f"Cannot take the mean of {shown(str(value))}: {str(error).splitlines()[0]}. "
            "Give a number or a truth for each row, such as pl.col('reason') == 'goal'."
        ) from None
    return {column: rows.schema[column] for column in columns}, found


def rates_table(
    records: pl.DataFrame, factors: Sequence[str], found: Sequence[Rate]
) -> pl.DataFrame:
    outcome = pl.col("outcome")
    counts = records.group_by(factors).agg(
        games=pl.len(),
        deals=pl.col("deal").n_unique(),
        wins=(outcome == "win").sum(),
        ties=(outcome == "tie").sum(),
        deaths=pl.col("dead").sum(),
        truncated=(outcome == "truncated").sum(),
    )
    names = ("win_rate", "low", "high", "fair", "edge", "edge_low", "edge_high")
    judged = pl.DataFrame(
        [(*rate.interval, rate.fair, *rate.edge_interval, rate.verdict) for rate in found],
        {**dict.fromkeys(names, pl.Float64), "verdict": pl.String},
        orient="row",
    )
    counts = counts.sort(factors).cast({pl.UInt32: pl.Int64})
    first = [*factors, "win_rate", "low", "high", "verdict"]
    return counts.hstack(judged).select(*first, pl.exclude(first))
