"""Win rates, against a fair share and head to head, and what may honestly be said of them."""

import itertools
import math
import numbers
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.studies.estimates import (
    COUNTS,
    INTERVAL,
    SHARE,
    Interval,
    Key,
    Mean,
    frame,
    means,
)

MARGIN = 0.02
_MOST_PLACES = _MOST_NAMED = 6
LONE_PLAYER = "the player"

FAVOURED, DISFAVOURED, UNDECIDED = "favoured", "disfavoured", "cannot tell yet"
INSEPARABLE = "cannot be told apart"
CANNOT_TELL = UNDECIDED.capitalize()
EVEN = 0.5

Pair = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Rate:
    """One seat, character or bot."""

    key: Key
    label: str
    wins: Mean
    # The win rate less an equal share of the games that somebody won.
    edge: Mean
    interval: Interval
    edge_interval: Interval
    # None where there is nobody to be compared with.
    verdict: str | None
    # The share of the games that had a winner.
    decided: float
    # Where the win rate is adjusted for other factors: the plain share of the wins, and any
    # factors that the games cannot tell this one from.
    observed: float | None = None
    tangle: tuple[str, ...] = ()

    @property
    def fair(self) -> float:
        return self.wins.value - self.edge.value


def rates(
    games: pl.DataFrame, by: Sequence[str], risk: float, comparisons: int, margin: float
) -> list[Rate]:
    """Each win rate's own interval runs `risk`. The edges' intervals run it together."""
    seats = games["seat"].n_unique()
    wins, gaps = means(games, pl.col("share"), by, SHARE), edges(games, by)
    found, decided = [], share_decided(games)
    for key, mean in wins.items():
        gap = gaps[key].interval(risk / comparisons)
        verdict = judge(gap, margin, decided) if seats > 1 and len(wins) > 1 else None
        figures = mean, gaps[key], mean.interval(risk), gap
        who = LONE_PLAYER if seats == 1 and list(by) == ["seat"] else label(by, key)
        found.append(Rate(key, who, *figures, verdict, decided))
    return found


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
    if found[0].observed is not None:
        unknown = pl.col("verdict") == INSEPARABLE
        judged = judged.with_columns(
            pl.when(~unknown).then(pl.exclude("verdict", "fair")),
            observed=pl.Series([rate.observed for rate in found]),
        )
        first.append("observed")
    return counts.hstack(judged).select(*first, pl.exclude(first))


def share_decided(games: pl.DataFrame) -> float:
    return games.filter("won")["game"].n_unique() / games["game"].n_unique()


def edges(games: pl.DataFrame, by: Sequence[str]) -> dict[Key, Mean]:
    """A game that nobody wins favours nobody, so it counts as no edge and not as a loss for all."""
    seats = games["seat"].n_unique()
    edge = pl.col("share") - pl.col("share").sum().over("game") / seats
    return means(games, edge, by, (-1 / seats, 1 - 1 / seats))


def count_comparisons(games: pl.DataFrame, by: Sequence[str]) -> int:
    return comparisons_among(games.n_unique(list(by)))


def comparisons_among(groups: int) -> int:
    """Two groups are one comparison, since the gain of one is the loss of the other."""
    return groups if groups > 2 else max(0, groups - 1)


def judge(edge: Interval, margin: float, decided: float = 1) -> str:
    """Games that nobody wins shrink every edge, so the margin shrinks with them."""
    if edge.within(margin * decided):
        return fair_within(margin)
    return {1: FAVOURED, -1: DISFAVOURED, 0: UNDECIDED}[edge.sign]


def fair_within(margin: float) -> str:
    return f"fair within ±{100 * margin:g}"


def is_settled(found: Sequence[Rate]) -> bool:
    """Whether somebody is shown to be off a fair share, or everybody to be near it."""
    verdicts = {rate.verdict for rate in found}
    return bool(verdicts & {FAVOURED, DISFAVOURED}) or UNDECIDED not in verdicts


def sentence(found: Sequence[Rate], noun: str, margin: float) -> str:
    if found[0].verdict is None:
        return " ".join(f"{opening(r.label)} wins {share_text(r.interval)}." for r in found)
    if tangled := [rate for rate in found if rate.tangle]:
        rest = [rate for rate in found if not rate.tangle]
        others = f" {sentence(rest, f'other {noun}', margin)}" if rest else ""
        return _inseparable(tangled, noun) + others
    unfair = [rate for rate in found if rate.verdict in (FAVOURED, DISFAVOURED)]
    unfair.sort(key=lambda rate: -rate.edge.value)
    if unfair:
        said = (
            f"{rate.label} is {rate.verdict}: {points_text(rate.edge_interval)}"
            for rate in (unfair[:1] if len(found) == 2 else unfair)
        )
        return f"Against a fair share, {'; '.join(said)}."
    if is_settled(found):
        small = [rate.label for rate in found if rate.edge_interval.sign > 0]
        aside = f" A smaller edge is real, for {' and '.join(small)}." if small else ""
        return f"Every {noun} is {fair_within(margin)} points.{aside}"
    if not (decided := found[0].decided):
        return f"{CANNOT_TELL}: no game had a winner."
    widest = max(max(-rate.edge_interval.low, rate.edge_interval.high) for rate in found)
    widest, among = min(1, widest / decided), " in the games that had a winner" * (decided < 1)
    return (
        f"{CANNOT_TELL}: no {noun} is clearly favoured, but an edge of "
        f"{math.ceil(1000 * widest) / 10:g} points is not ruled out{among}."
    )


def _inseparable(tangled: Sequence[Rate], noun: str) -> str:
    names = [rate.label for rate in tangled]
    who = in_words(names) if len(names) <= _MOST_NAMED else f"{len(names)} {noun}s"
    if others := sorted({factor for rate in tangled for factor in rate.tangle} - {noun}):
        return (
            f"For {who}, these games cannot tell the {noun} from the {' or the '.join(others)}. "
            "Swap them round, and play more."
        )
    return f"These games cannot place {who} among the rest, as some groups never met."


@dataclass(frozen=True, slots=True)
class HeadToHead:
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


def head_to_head(
    tables: Iterable[pl.DataFrame], factor: str, standing: Sequence[pl.Expr]
) -> dict[Pair, Mean]:
    """Players in one game are compared on each of `standing` in turn, until they differ."""
    named = {f"standing {place}": value for place, value in enumerate(standing)}
    sides = [(pl.col(name), pl.col(f"{name}_right")) for name in named]
    ahead = pl.coalesce(pl.when(own != theirs).then(own > theirs) for own, theirs in sides)
    found, rival = dict[Key, Mean](), f"{factor}_right"
    for games in tables:
        finished = games.filter(pl.col("outcome") != "truncated")
        rows = finished.select("game", "deal", factor, **named)
        pairs = rows.join(rows, on=["game", "deal"]).filter(pl.col(factor) != pl.col(rival))
        found |= means(pairs, ahead, [factor, rival], SHARE)
    return found


def ranking(
    found: dict[Pair, Mean], names: Sequence[str], risk: float, margin: float
) -> tuple[list[str], dict[Pair, HeadToHead]]:
    """The names, with the greatest sum of edges first, and their records both ways round.

    Two who were always level, or never finished a game, have no record.
    """

    def sum_of_edges(name: str) -> float:
        return round(sum(mean.value - EVEN for (one, _), mean in found.items() if one == name), 9)

    ranked = sorted(names, key=sum_of_edges, reverse=True)
    each, made = risk / count_pairs(names), {}
    for pair in filter(found.__contains__, itertools.permutations(ranked, 2)):
        interval = found[pair].interval(each)
        verdict = judge(Interval(*(end - EVEN for end in interval)), margin)
        made[pair] = HeadToHead(*pair, found[pair], interval, verdict)
    return ranked, made


def count_pairs(names: Sequence[str]) -> int:
    return len(names) * (len(names) - 1) // 2


def allowing_for_pairs(names: Sequence[str]) -> str:
    """The small print on intervals that were widened for several pairs."""
    return f"They allow for {count_pairs(names)} pairs. " if len(names) > 2 else ""


def pairs_table(found: Iterable[HeadToHead], factor: str) -> pl.DataFrame:
    rows = [(r.one, r.other, *r.interval, r.verdict, *r.ahead.counts) for r in found]
    return frame(rows, {factor: str, "opponent": str, **INTERVAL, "verdict": str, **COUNTS})


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def label(by: Sequence[str], key: Key) -> str:
    pairs = zip(by, key, strict=True)
    return ", ".join(player(v) if name == "seat" else str(v or "unnamed") for name, v in pairs)


def in_words(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


def places_for(interval: Interval, places: int = 1, scale: float = 1) -> int:
    """More decimals than usual, where rounding would make an interval look like a certainty."""
    _, low, high = (scale * end for end in interval)
    while low < high and round(low, places) == round(high, places) and places < _MOST_PLACES:
        places += 1
    return places


def percent_text(share: float, places: int = 1) -> str:
    return f"{share:.{places}%}"


def share_text(share: Interval) -> str:
    places = places_for(share, scale=100)
    return "{} ({} to {})".format(*(percent_text(end, places) for end in share))


def signed(number: float, places: int = 1) -> str:
    return f"{number:+z,.{places}f}".replace("-", "−").replace("inf", "∞")


def points_text(gap: Interval) -> str:
    places = places_for(gap, scale=100)
    return "{} points ({} to {})".format(*(signed(100 * end, places) for end in gap))


def amount_text(amount: Interval, unit: str = "", places: int = 1) -> str:
    """For what cannot be negative, such as turns."""
    places = places_for(amount, places)
    value, low, high = (f"{max(0, end):,.{places}f}".replace("inf", "∞") for end in amount)
    return f"{value} {unit}".strip() + f" ({low} to {high})"


def fraction(name: str, value: Any, low: float = 0.0001, high: float = 0.5) -> float:
    is_number = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if is_number and low <= value <= high:
        return float(value)
    raise OptionError(
        f"{name} must be a share from {low:g} to {high:g}, not {shown(value)}. 2% is written 0.02."
    )
