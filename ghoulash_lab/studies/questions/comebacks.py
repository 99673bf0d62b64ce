"""Can a player who falls behind still win, and how often does the lead change hands?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part, Text
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import SHARE, Interval, Key, Mean, means, tabulated
from ghoulash_lab.studies.questions.finding import Finding
from ghoulash_lab.studies.verdicts import amount_text

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study

MEAN_CHANGES, CHANGES = "mean lead changes", "games with lead changes"
HALFWAY, FROM_BEHIND = "winners behind at halfway", "wins from behind"
ONE_POINT = "Nobody held more than one point, so there are no changes of lead to count."


@known_keywords
def comebacks(study: Study) -> Finding:
    """How often the lead changes hands, and the win rate of those who fell so far behind."""
    if study.game.players < 2:
        raise OptionError(f"{study.game.title} has one seat, so nobody can be behind.")
    return _Comebacks(study)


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


class _Comebacks(Finding):
    def __init__(self, study: Study) -> None:
        super().__init__("Comebacks and lead changes", study)
        rows = standings(study.games, study.turns)
        games, winners = rows.filter(pl.col("seat") == 0), rows.filter("won")
        changes, share = pl.col("changes"), pl.col("share")
        # With one point to play for, a lead cannot change hands, and a 0 would pass for a finding.
        self._one_point = max(study.turns["points"], default=0) <= 1 and not any(games["changes"])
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

    def verdict(self) -> str:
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

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies.questions import pictures

        def intervals(found: list[Mean]) -> list[Interval]:
            return [mean.interval(self._risk) for mean in found]

        def draw(on: Axes) -> None:
            pictures.comebacks(on, intervals(self._from_behind), intervals(self._changes))

        note = f"{self._setup} Whiskers are 95% intervals." + f" {ONE_POINT}" * self._one_point
        return pictures.chart(ax, self._title, note, draw)
