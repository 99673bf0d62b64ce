"""Did the live odds come true?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import MAX_GAMES
from ghoulash_lab.studies.estimates import COUNTS, INTERVAL, SHARE, Interval, Mean, frame, means
from ghoulash_lab.studies.report import Axes, Chart, Finding, allowing_for
from ghoulash_lab.studies.verdicts import UNDECIDED, percent_text

FIFTHS = 5
# A forecast that is this near to what happens is good enough for a board.
TOLERANCE = 0.05
CLOSE, HIGH, LOW = f"right within ±{100 * TOLERANCE:g}", "stated too high", "stated too low"


class _Fifth(NamedTuple):
    chance: str
    fifth: int
    stated: float
    observed: Mean
    # What happened less what was stated.
    gap: Mean

    @property
    def span(self) -> str:
        return f"{100 * self.fifth // FIFTHS} to {100 * (self.fifth + 1) // FIFTHS}%"


class Calibration(Finding):
    def __init__(self, study: StudyData, games: int) -> None:
        if study.game.bots.estimate is None:
            raise OptionError(
                f"The odds of {study.game.title} are worked out from its rules, and forecast "
                "nobody's play. There is nothing to calibrate."
            )
        games = whole_number("games", games, 1, MAX_GAMES)
        super().__init__("Did the live odds come true?", study)
        if games < len(study):
            self._setup += f" Only the first {how_many(games, 'game')}."
        stated, happened = pl.col("stated"), pl.col("happened")
        rows = (
            study.tables.from_logs("forecasts", games)
            .filter(stated.is_between(0, 1, closed="none"))
            .with_columns(fifth=(stated * FIFTHS).floor().cast(int))
        )
        if rows.is_empty():
            raise OptionError("The live odds had nothing in doubt to say in these games.")
        by = ["chance", "fifth"]
        said, gaps = means(rows, stated, by), means(rows, happened - stated, by, (-1, 1))
        self._fifths = [
            _Fifth(key[0], key[1], said[key].value, observed, gaps[key])
            for key, observed in means(rows, happened, by, SHARE).items()
        ]
        errors = (stated - happened) ** 2, (happened.mean().over("chance") - happened) ** 2
        brier, base = (means(rows, error, ["chance"]) for error in errors)
        self._scores = {key[0]: (brier[key], base[key].value) for key in brier}

    def _gap(self, fifth: _Fifth) -> Interval:
        return fifth.gap.interval(self._risk / len(self._fifths))

    def _judge(self, fifth: _Fifth) -> str:
        gap = self._gap(fifth)
        return CLOSE if gap.within(TOLERANCE) else {1: LOW, -1: HIGH, 0: UNDECIDED}[gap.sign]

    def _verdict(self) -> str:
        off = [fifth for fifth in self._fifths if self._judge(fifth) in (HIGH, LOW)]
        close = sum(self._judge(fifth) == CLOSE for fifth in self._fifths)
        ranges = how_many(len(self._fifths), "range") + " of stated chances"
        if not off and not close:
            return "No chance is clearly wrong, but the games are too few to confirm any."
        if not off:
            sure = f"{how_many(close, 'is', 'are')} {CLOSE} points" * bool(close)
            doubt = f"for {len(self._fifths) - close} we {UNDECIDED}" * (close < len(self._fifths))
            said = ", and ".join(filter(None, (sure, doubt)))
            return f"No chance is clearly wrong. Of {ranges}, {said}."
        worst = max(off, key=lambda fifth: abs(fifth.gap.value))
        return (
            f"The odds are clearly off in {len(off)} of {ranges}. At worst, “{worst.chance}” was "
            f"stated as {percent_text(worst.stated)}, and happened "
            f"{verdicts.share_text(worst.observed.interval(self._risk))} of the time."
        )

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (
                *(each.chance, each.fifth, each.stated, *each.observed.interval(self._risk)),
                *(self._judge(each), *each.observed.counts, brier.value, base),
            )
            for each in self._fifths
            for brier, base in [self._scores[each.chance]]
        ]
        which = {"chance": str, "fifth": int, "stated": float}
        scores = {"brier": float, "base_brier": float}
        table = frame(rows, {**which, **INTERVAL, "verdict": str, **COUNTS, **scores})
        return table.rename({"estimate": "observed"})

    def _details(self) -> Iterator[Part]:
        scores = [
            [name, f"{own.count:,}", verdicts.amount_text(own.interval(), places=3), f"{base:.3f}"]
            for name, (own, base) in self._scores.items()
        ]
        yield PageTable(["Chance", "Times", "Brier score", "Base rate's"], scores, "<")
        rows = [
            [
                *(f"{each.chance}, {each.span}", f"{each.observed.count:,}"),
                *(percent_text(each.stated), verdicts.share_text(each.observed.interval())),
                self._judge(each),
            ]
            for each in self._fifths
        ]
        yield PageTable(["Fifth", "Times", "Stated", "Observed", "Verdict"], rows, "<>>><")

    def _method(self) -> str:
        return (
            "A Brier score is the mean squared error, so lower is better. The base rate's is that "
            "of always stating the average. The odds are not told anybody's style. Chances of 0 "
            "and 1 are left out, and so is a battle whose fighter's hand is not on record. "
            f"{allowing_for(len(self._fifths))}"
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        series = {
            f"{name} (Brier {brier.value:.3f})": [
                (each.stated, each.observed.interval(self._risk))
                for each in self._fifths
                if each.chance == name
            ]
            for name, (brier, _) in self._scores.items()
        }
        key = "A true forecast lies on the dashed line. Whiskers are 95% intervals."
        return charts.chart(
            ax, self._title, f"{self._setup} {key}", lambda on: charts.reliability(on, series), 5.2
        )
