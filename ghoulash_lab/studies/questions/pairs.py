"""Head-to-head records, for characters and for bots."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import polars as pl

from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import SHARE, Interval, Mean, means

EVEN = 0.5

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Record:
    """How often `one` comes out ahead of `other`, when either does."""

    one: str
    other: str
    ahead: Mean
    # It allows for every pair.
    interval: Interval
    verdict: str

    @property
    def edge(self) -> Interval:
        return Interval(*(end - EVEN for end in self.interval))


def head_to_head(games: pl.DataFrame, factor: str, standing: Sequence[pl.Expr]) -> dict[Pair, Mean]:
    """Players at one table are compared on each of `standing` in turn, until they differ."""
    names = [f"standing {place}" for place in range(len(standing))]
    sitters = games.filter(pl.col("outcome") != "truncated").select(
        "game", "deal", factor, **dict(zip(names, standing, strict=True))
    )
    rival = f"{factor}_right"
    pairs = sitters.join(sitters, on=["game", "deal"]).filter(pl.col(factor) != pl.col(rival))
    sides = [(pl.col(name), pl.col(f"{name}_right")) for name in names]
    ahead = pl.coalesce(pl.when(own != theirs).then(own > theirs) for own, theirs in sides)
    return {(a, b): mean for (a, b), mean in means(pairs, ahead, [factor, rival], SHARE).items()}


def ranked(found: dict[Pair, Mean], names: Iterable[str]) -> list[str]:
    """The strongest first, by the sum of its edges. Equals keep the order of `names`."""

    def edges(name: str) -> float:
        return round(sum(mean.value - EVEN for (one, _), mean in found.items() if one == name), 9)

    return sorted(names, key=edges, reverse=True)


def records(
    found: dict[Pair, Mean], names: Sequence[str], risk: float, margin: float
) -> dict[Pair, Record]:
    """Both ways round. Two who were always level, or never finished a game, have no record."""
    each, made = risk / count_pairs(names), {}
    for pair in filter(found.__contains__, itertools.permutations(names, 2)):
        interval = found[pair].interval(each)
        verdict = verdicts.judge(Interval(*(end - EVEN for end in interval)), margin)
        made[pair] = Record(*pair, found[pair], interval, verdict)
    return made


def count_pairs(names: Sequence[str]) -> int:
    return len(names) * (len(names) - 1) // 2


def allowance(names: Sequence[str]) -> str:
    """The small print on intervals that were widened for several pairs."""
    return f"They allow for {count_pairs(names)} pairs. " if len(names) > 2 else ""


def table_of(found: Iterable[Record], factor: str) -> pl.DataFrame:
    rows = [
        (r.one, r.other, *r.interval, r.verdict, r.ahead.count, len(r.ahead.deals)) for r in found
    ]
    schema = {
        factor: pl.String,
        "opponent": pl.String,
        **dict.fromkeys(Interval._fields, pl.Float64),
    }
    schema |= {"verdict": pl.String, "count": pl.Int64, "deals": pl.Int64}
    return pl.DataFrame(rows, schema, orient="row")
