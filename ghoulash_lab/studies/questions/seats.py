"""Does it matter where you sit?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.probability.page import Part, Text
from ghoulash_lab.studies import pages, verdicts
from ghoulash_lab.studies.questions.finding import Finding, allowing_for, need_rotation

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study


@known_keywords
def seat_advantage(study: Study) -> Finding:
    """Each seat's win rate against a fair share. Seat 0, who is Player 1, moves first."""
    if study.game.players < 2:
        raise OptionError(f"{study.game.title} has one seat, so there is none to compare it with.")
    need_rotation(study, "seat_advantage")
    return _Seats(study)


class _Seats(Finding):
    def __init__(self, study: Study) -> None:
        super().__init__("Does the seat matter?", study)
        self._rates, self._comparisons = study._rates(["seat"]), study._comparisons()
        self._table, self._shown = study.win_rates("seat"), pages._rates_table(study, "seat")

    def verdict(self) -> str:
        return verdicts.sentence(self._rates, "seat", self._margin)

    def to_polars(self) -> pl.DataFrame:
        return self._table.clone()

    def _details(self) -> Iterator[Part]:
        yield self._shown
        first, *_, last = self._rates
        gap = first.wins.minus(last.wins).interval(self._risk)
        yield Text(f"Moving first, less moving last: {verdicts.points_text(gap)}.")

    def _method(self) -> str:
        return f"An edge is a win rate less a fair share. {allowing_for(self._comparisons)}"

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies import charts

        rates = [("seat", rate) for rate in self._rates]
        return charts.win_rates(ax, self._title, self._setup, rates, self._margin)
