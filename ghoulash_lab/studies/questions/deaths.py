"""What kills the players?"""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import polars as pl

from ghoulash_lab.errors import known_keywords
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import SHARE, Key, Mean, means, tabulated
from ghoulash_lab.studies.questions.finding import Finding, allowing_for, clear_gaps, one_factor
from ghoulash_lab.studies.verdicts import UNDECIDED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study

ANY = "any"


@known_keywords
def causes_of_death(study: Study, by: str | None = None) -> Finding:
    """The share of players whom each cause kills: of all, or by "seat", "character" or "bot"."""
    return _Deaths(study, one_factor(study, by))


class _Deaths(Finding):
    def __init__(self, study: Study, by: list[str]) -> None:
        super().__init__("What kills the players?", study)
        deaths = study.deaths.select("game", "seat", "cause")
        rows = study.games.join(deaths, on=["game", "seat"], how="left")
        counts = deaths.group_by("cause").len().sort(-pl.col("len").cast(int), "cause")
        flags = {cause: pl.col("cause").eq_missing(cause) for cause in counts["cause"]}
        self._causes = {cause: means(rows, flag, (), SHARE)[()] for cause, flag in flags.items()}
        self._dead = means(rows, pl.col("dead"), (), SHARE)[()]
        self._by, self._keys = by, {name: rows.schema[name] for name in by} | {"cause": pl.String}
        found = {
            cause: means(rows, flag, by, SHARE)
            for cause, flag in ({ANY: pl.col("dead")} | flags).items()
        }
        self._groups = {verdicts.label(by, key): mean for key, mean in found[ANY].items()}
        self._found: dict[Key, Mean] = {
            (*key, cause): found[cause][key] for key in found[ANY] for cause in found
        }
        self._caveat = study._design.caveat(by)
        self._cause_pairs = math.comb(len(self._causes), 2)
        self._group_pairs = math.comb(len(self._groups), 2)

    def verdict(self) -> str:
        dead = self._dead.interval(self._risk)
        if not self._causes:
            most = verdicts.percent_text(dead.high, verdicts.places_for(dead, scale=100))
            return f"Nobody died, so at most {most} of players do."
        said = [f"{verdicts.share_text(dead)} of players die.", self._chief_cause()]
        return " ".join([*said, self._who_dies() + self._caveat] if self._group_pairs else said)

    def to_polars(self) -> pl.DataFrame:
        deaths = (pl.col("estimate") * pl.col("count")).round().cast(pl.Int64)
        return tabulated(self._found, self._keys, self._risk).with_columns(deaths=deaths)

    def _clear(self, found: dict[str, Mean], pairs: int) -> dict[tuple[str, str], Any]:
        return clear_gaps(found, self._risk * pairs / (self._cause_pairs + self._group_pairs))

    def _chief_cause(self) -> str:
        chief, *others = self._causes
        if not others:
            return f"The only cause seen is {chief!r}."
        gaps = self._clear(self._causes, self._cause_pairs)
        if not all((chief, other) in gaps for other in others):
            return f"We {UNDECIDED} which cause is chief."
        lead = verdicts.points_text(gaps[chief, others[0]])
        return f"The chief cause is {chief!r}, ahead of {others[0]!r} by {lead}."

    def _who_dies(self) -> str:
        gaps = self._clear(self._groups, self._group_pairs)
        if not gaps:
            return f"No {self._by[0]} clearly dies more than another."
        (most, least), gap = max(gaps.items(), key=lambda item: item[1].estimate)
        return f"{verdicts.opening(most)} dies more than {least}, by {verdicts.points_text(gap)}."

    def _details(self) -> Iterator[Part]:
        rows = [
            [
                *([verdicts.label(self._by, key[:-1])] if self._by else []),
                key[-1],
                f"{round(mean.value * mean.count):,} of {mean.count:,}",
                verdicts.share_text(mean.interval(self._risk)),
            ]
            for key, mean in self._found.items()
        ]
        head = [*map(str.capitalize, self._by), "Cause", "Deaths", "Share of players"]
        yield PageTable(head, rows, "<" * len(self._keys))

    def _method(self) -> str:
        comparisons = allowing_for(self._cause_pairs + self._group_pairs)
        return f"The cause is what dealt the last wound. {comparisons}"

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies import charts
        from ghoulash_lab.studies.questions import pictures

        rows = []
        for (*key, cause), mean in self._found.items():
            who, share = verdicts.label(self._by, tuple(key)), mean.interval(self._risk)
            what = "any cause" if cause == ANY else cause
            look = charts.CALM if cause == ANY else pictures.HOLLOW
            label = f"{who}: {what}" if who else what
            rows.append(charts.Row(label, share, f"{share.estimate:.1%}", look, group=who))
        panel = charts.Panel(rows, "Share of players who die", charts.percents, from_zero=True)
        return charts.forest(ax, self._title, f"{self._setup} Lines are 95% intervals.", [panel])
