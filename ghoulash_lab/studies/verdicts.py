"""Win rates against a fair share, and what may honestly be said of them."""

import math
import numbers
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.studies.estimates import SHARE, Interval, Key, Mean, means

FACTORS = ("seat", "character", "bot")
MARGIN = 0.02
MOST_PLACES = 6
LONE_PLAYER = "the player"

FAVOURED, DISFAVOURED, UNDECIDED = "favoured", "disfavoured", "cannot tell yet"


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


def share_decided(games: pl.DataFrame) -> float:
    return games.filter("won")["game"].n_unique() / games["game"].n_unique()


def edges(games: pl.DataFrame, by: Sequence[str]) -> dict[Key, Mean]:
    """A game that nobody wins favours nobody, so it counts as no edge and not as a loss for all."""
    seats = games["seat"].n_unique()
    edge = pl.col("share") - pl.col("share").sum().over("game") / seats
    return means(games, edge, by, (-1 / seats, 1 - 1 / seats))


def count_comparisons(games: pl.DataFrame, by: Sequence[str]) -> int:
    """Two groups are one comparison, since the gain of one is the loss of the other."""
    groups = games.n_unique(list(by))
    return groups if groups > 2 else groups - 1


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
        return f"{opening(UNDECIDED)}: no game had a winner."
    widest = max(max(-rate.edge_interval.low, rate.edge_interval.high) for rate in found)
    widest, among = min(1, widest / decided), " in the games that had a winner" * (decided < 1)
    return (
        f"{opening(UNDECIDED)}: no {noun} is clearly favoured, but an edge of "
        f"{math.ceil(1000 * widest) / 10:g} points is not ruled out{among}."
    )


def player(seat: int) -> str:
    return f"Player {seat + 1}"


def label(by: Sequence[str], key: Key) -> str:
    words = (player(v) if name == "seat" else str(v) for name, v in zip(by, key, strict=True))
    return ", ".join(words)


def opening(text: str) -> str:
    return text[:1].upper() + text[1:]


def places_for(interval: Interval, places: int = 1, scale: float = 1) -> int:
    """More decimals than usual, where rounding would make an interval look like a certainty."""
    _, low, high = (scale * end for end in interval)
    while low < high and round(low, places) == round(high, places) and places < MOST_PLACES:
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
