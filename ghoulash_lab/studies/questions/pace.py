"""How does a game unfold? Its length and its endings, and its comebacks and lead changes."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from ghoulash_lab.engine.protocol import TRUNCATED
from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part, Text
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import (
    COUNTS,
    INTERVAL,
    SHARE,
    Deals,
    Interval,
    Key,
    Mean,
    frame,
    means,
    tabulated,
)
from ghoulash_lab.studies.report import Axes, Chart, Finding
from ghoulash_lab.studies.verdicts import amount_text

ANY = "any"
QUANTILES = {"10%": 0.1, "median": 0.5, "90%": 0.9}
MOST_BARS = 24
MEAN_CHANGES, CHANGES = "mean lead changes", "games with lead changes"
HALFWAY, FROM_BEHIND = "winners behind at halfway", "wins from behind"
ONE_POINT = "Nobody held more than one point, so there are no changes of lead to count."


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


class GameLength(Finding):
    def __init__(self, study: StudyData) -> None:
        super().__init__("How long is a game?", study)
        self._seats, self._sizes = study.sizes[0] if len(study.sizes) == 1 else 1, study.sizes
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

    def _verdict(self) -> str:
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
        return frame(rows, {"ending": str, "measure": str, **INTERVAL, **COUNTS})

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
        if len(self._sizes) > 1:
            return "Every player's turns count. For one size of table, use study.where(players=…)."
        if self._seats == 1:
            return ""
        return f"Every player's turns count, so a round is {how_many(self._seats, 'turn')}."

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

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
        mean = self._endings[ANY].figures["mean"]

        def draw(on: Axes) -> None:
            on.set_xlabel(f"Turns, {width} to a bar")
            charts.histogram(on, middles, width, stacks, totals)
            charts.mark(on, mean.estimate, f"mean {amount_text(mean)}")

        key = "Each whisker is a 95% interval for the whole bar."
        return charts.chart(ax, self._title, f"{self._setup} {key}", draw)


def standings(games: pl.DataFrame, turns: pl.DataFrame) -> pl.DataFrame:
    """`games`, with each player's `worst` deficit and that at `halfway`, and the game's `changes`.

    Only the living lead or trail. The lead changes when another player comes to hold it alone.
    """
    moment, points = ["game", "turn"], pl.col("points")
    living = (
        turns.filter(~pl.col("dead"))
        .select("game", "turn", "seat", behind=points.max().over(moment) - points)
        .join(games.select("game", "seat", "turns"), on=["game", "seat"])
        .sort(moment)
    )
    behind = pl.col("behind")
    deficits = living.group_by("game", "seat").agg(
        worst=behind.max(), halfway=behind.filter(2 * pl.col("turn") <= pl.col("turns")).last()
    )
    leaders = living.filter(behind == 0).filter(pl.len().over(moment) == 1)
    changes = leaders.group_by("game").agg(changes=(pl.col("seat").diff() != 0).sum())
    return (
        games.join(deficits, on=["game", "seat"], how="left", maintain_order="left")
        .join(changes, on="game", how="left", maintain_order="left")
        .with_columns(pl.col("worst", "halfway", "changes").fill_null(0).cast(pl.Int64))
    )


class Comebacks(Finding):
    def __init__(self, study: StudyData) -> None:
        if study.game.players < 2:
            raise OptionError(f"{study.game.title} has one seat, so nobody can be behind.")
        super().__init__("Comebacks and lead changes", study)
        rows = standings(study.games, study.tables["turns"])
        games, winners = rows.filter(pl.col("seat") == 0), rows.filter("won")
        changes, share = pl.col("changes"), pl.col("share")
        # With one point to play for, a lead cannot change hands, and a 0 would pass for a finding.
        self._one_point = max(study.tables["turns"]["points"], default=0) <= 1 and not any(
            games["changes"]
        )
        self._mean_changes = means(games, changes)[()]
        self._changes = [
            means(games, changes == number, (), SHARE)[()]
            for number in range(max(games["changes"]) + 1)
        ]
        self._halfway = means(winners, pl.col("halfway") > 0, (), SHARE).get(())
        self._has_winners = self._halfway is not None
        if self._one_point and not any(rows["halfway"]):
            self._halfway = None
        # Up to one point more than anybody came back from.
        deepest = min(max(rows["worst"]), max(winners["worst"], default=0) + 1)
        self._from_behind = [
            means(rows.filter(pl.col("worst") >= deficit), share, (), SHARE)[()]
            for deficit in range(deepest + 1)
        ]
        greatest = winners.filter(pl.col("worst") > 0).sort(-pl.col("worst"), "game", "seat")
        self._greatest = greatest.select("worst", "seat", "game").head(1).rows()

    def _verdict(self) -> str:
        changes = self._mean_changes.interval(self._risk)
        said = f"The lead changes hands {amount_text(changes, 'times')} a game."
        if self._one_point:
            said = ONE_POINT
        if self._halfway is None:
            return said if self._has_winners else f"{said} No game had a winner."
        behind = verdicts.share_text(self._halfway.interval(self._risk))
        return f"{said} At halfway, {behind} of the winners were behind."

    def to_polars(self) -> pl.DataFrame:
        found: dict[Key, Mean] = {}
        if not self._one_point:
            found[MEAN_CHANGES, None] = self._mean_changes
            found |= {(CHANGES, number): mean for number, mean in enumerate(self._changes)}
        found |= {(HALFWAY, None): self._halfway} if self._halfway else {}
        found |= {(FROM_BEHIND, deficit): mean for deficit, mean in enumerate(self._from_behind)}
        table = tabulated(found, {"measure": pl.String, "level": pl.Int64}, self._risk)
        return table.with_columns(pl.col("low").clip(lower_bound=0))

    def _details(self) -> Iterator[Part]:
        def row(deficit: int) -> list[str]:
            mean = self._from_behind[deficit]
            gap = f"{how_many(deficit, 'point')} or more"
            return [gap, f"{mean.count:,}", verdicts.share_text(mean.interval(self._risk))]

        head = ["Once behind by", "Players", "Went on to win"]
        yield PageTable.of(head, range(1, len(self._from_behind)), row, "<")
        for deficit, seat, game in self._greatest:
            yield Text(
                f"The greatest comeback was {verdicts.player(seat)}'s, from "
                f"{how_many(deficit, 'point')} behind. To see it: study.replay({game})."
            )

    def _method(self) -> str:
        return (
            "Points are read at the end of each turn, among the living. The lead changes when "
            "another player comes to hold it alone."
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        def intervals(found: list[Mean]) -> list[Interval]:
            return [mean.interval(self._risk) for mean in found]

        def draw(on: Axes) -> None:
            charts.comebacks(on, intervals(self._from_behind), intervals(self._changes))

        note = f"{self._setup} Whiskers are 95% intervals." + f" {ONE_POINT}" * self._one_point
        return charts.chart(ax, self._title, note, draw)
