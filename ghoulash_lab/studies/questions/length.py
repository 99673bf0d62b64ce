"""How long is a game, and how does it end?"""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

import polars as pl

from ghoulash_lab.engine.protocol import TRUNCATED
from ghoulash_lab.errors import known_keywords
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import Interval, means
from ghoulash_lab.studies.questions.finding import Deals, Finding
from ghoulash_lab.studies.verdicts import amount_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study

ANY = "any"
QUANTILES = {"10%": 0.1, "median": 0.5, "90%": 0.9}
MOST_BARS = 24


@known_keywords
def game_length(study: Study) -> Finding:
    """The turns that a game takes, counting every player's, for each way that it can end."""
    return _Length(study)


def quantiles(games: pl.DataFrame, risk: float) -> dict[str, Interval]:
    """Each interval holds the lengths that could have that share of games at or below them."""
    deals, turns = Deals(games), games["turns"]
    lengths = sorted({0, *turns})
    below = [deals.share(games["deal"].filter(turns <= n)).interval(risk) for n in lengths]

    def first_to_reach(share: float, end: str) -> float:
        reached = (n for n, part in zip(lengths, below, strict=True) if getattr(part, end) >= share)
        return next(reached, math.inf)

    return {
        name: Interval(*(first_to_reach(share, end) for end in ("estimate", "high", "low")))
        for name, share in QUANTILES.items()
    }


@dataclass(frozen=True, slots=True)
class _Ending:
    games: int
    deals: int
    figures: dict[str, Interval]


class _Length(Finding):
    def __init__(self, study: Study) -> None:
        super().__init__("How long is a game?", study)
        self._seats = study.game.players
        self._rows = study.games.filter(pl.col("seat") == 0).select("deal", "reason", "turns")
        # The ending with the fewest deaths comes first, and the turn cap last.
        reasons = study.games.group_by("reason").agg(pl.col("dead").mean())
        self._reasons = list(
            reasons.sort(pl.col("reason") == TRUNCATED, "dead", "reason")["reason"]
        )
        self._endings = {ANY: self._measure(self._rows)}
        for reason in self._reasons:
            self._endings[reason] = self._measure(self._rows.filter(pl.col("reason") == reason))

    def _measure(self, games: pl.DataFrame) -> _Ending:
        mean = means(games, pl.col("turns"))[()]
        value, low, high = mean.interval(self._risk)
        share = Deals(self._rows).share(games["deal"]).interval(self._risk)
        figures = {"share": share, "mean": Interval(value, max(low, 0), high)}
        return _Ending(mean.count, len(mean.deals), figures | quantiles(games, self._risk))

    def verdict(self) -> str:
        figures = self._endings[ANY].figures
        said = (
            f"A game takes {amount_text(figures['mean'], 'turns')} on average. The middle 80% run "
            f"from {amount_text(figures['10%'], places=0)} to "
            f"{amount_text(figures['90%'], 'turns', 0)}."
        )
        if stopped := self._endings.get(TRUNCATED):
            said += (
                f" The turn cap stopped {how_many(stopped.games, 'game')}, so with no cap the "
                "average would be higher."
            )
        return said

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (reason, measure, *interval, counts.games, counts.deals)
            for reason, ending in self._endings.items()
            for measure, interval in ending.figures.items()
            if (reason, measure) != (ANY, "share")
            # A share is of all the games.
            for counts in [self._endings[ANY] if measure == "share" else ending]
        ]
        schema = {"ending": pl.String, "measure": pl.String}
        numbers = dict.fromkeys(Interval._fields, pl.Float64)
        counts_of = {"count": pl.Int64, "deals": pl.Int64}
        return pl.DataFrame(rows, {**schema, **numbers, **counts_of}, orient="row")

    def _details(self) -> Iterator[Part]:
        shown = self._reasons if len(self._reasons) == 1 else [*self._reasons, ANY]
        rows = []
        for reason in shown:
            ending = self._endings[reason]
            share, mean, median = (ending.figures[name] for name in ("share", "mean", "median"))
            part = "" if reason == ANY else verdicts.share_text(share)
            lengths = amount_text(mean), amount_text(median, places=0)
            rows.append([reason, f"{ending.games:,}", part, *lengths])
        yield PageTable(["Ending", "Games", "Share", "Mean turns", "Median"], rows, "<")

    def _method(self) -> str:
        if self._seats == 1:
            return ""
        return f"Every player's turns count, so a round is {how_many(self._seats, 'turn')}."

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies.questions import pictures

        key = "Each whisker is a 95% interval for the whole bar."
        return pictures.chart(ax, self._title, f"{self._setup} {key}", self._draw)

    def _draw(self, ax: Axes) -> None:
        from ghoulash_lab.studies.questions import pictures

        # Whole rounds to a bar, or the seat that tends to win would comb the picture.
        turns, deals = self._rows["turns"].to_list(), Deals(self._rows)
        width = self._seats * (1 + (max(turns) - min(turns)) // (self._seats * MOST_BARS))
        rows = self._rows.with_columns(bar=(pl.col("turns") - 1) // width)
        bars = range((min(turns) - 1) // width, (max(turns) - 1) // width + 1)
        parts = [rows.filter(pl.col("bar") == bar) for bar in bars]
        stacks = {
            reason: [(part["reason"] == reason).sum() / rows.height for part in parts]
            for reason in self._reasons
        }
        totals = [deals.share(part["deal"]).interval(self._risk) for part in parts]
        middles = [width * bar + (width + 1) / 2 for bar in bars]
        ax.set_xlabel(f"Turns, {width} to a bar")
        pictures.histogram(ax, middles, width, stacks, totals)
        mean = self._endings[ANY].figures["mean"]
        pictures.mark(ax, mean.estimate, f"mean {amount_text(mean)}")
