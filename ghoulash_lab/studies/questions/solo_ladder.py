"""How much does skill matter in a game for one? Every bot plays the same deals."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import TYPE_CHECKING

import polars as pl

from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import SHARE, means
from ghoulash_lab.studies.questions.finding import Finding, allowing_for, clear_gaps, in_words
from ghoulash_lab.studies.study import Study

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart


class SoloLadder(Finding):
    def __init__(self, studies: list[Study], names: list[str]) -> None:
        first = studies[0]
        super().__init__("How much does skill matter?", first)
        self._games *= len(studies)
        self._setup = (
            f"{first.game.title}, {how_many(len(first), 'game')} a bot; seed {first.seed}."
        )
        wins = [means(study.games, pl.col("share"), (), SHARE)[()] for study in studies]
        self._wins = dict(sorted(zip(names, wins, strict=True), key=lambda pair: -pair[1].value))
        self._rates = {name: mean.interval(self._risk) for name, mean in self._wins.items()}
        self._clear = clear_gaps(self._wins, self._risk)

    def verdict(self) -> str:
        if not self._clear:
            return f"{verdicts.opening(verdicts.UNDECIDED)}: no bot clearly wins more than another."
        (one, other), gap = max(self._clear.items(), key=lambda pair: pair[1].low)
        said = f"Skill matters: {one} wins more often than {other}, by {verdicts.points_text(gap)}."
        if len(self._wins) == 2:
            return said
        steps = [pair in self._clear for pair in itertools.pairwise(self._wins)]
        return (
            f"{said} From the top, the ladder is {in_words(self._wins)}. "
            f"Clear steps: {sum(steps)} of {len(steps)}."
        )

    def to_polars(self) -> pl.DataFrame:
        rows = [(name, *rate, len(self._wins[name].deals)) for name, rate in self._rates.items()]
        return pl.DataFrame(rows, ["bot", "win_rate", "low", "high", "deals"], orient="row")

    def _details(self) -> Iterator[Part]:
        rows = [[name, verdicts.share_text(rate)] for name, rate in self._rates.items()]
        yield PageTable(["Bot", "Wins"], rows, "<>")

    def _method(self) -> str:
        return f"Bots are compared deal by deal. {allowing_for(math.comb(len(self._wins), 2))}"

    def _chart(self, ax: Axes | None) -> Chart | Axes:
        from ghoulash_lab.studies import charts

        rows = [
            charts.Row(name, rate, f"{rate.estimate:.1%}", charts.CALM)
            for name, rate in self._rates.items()
        ]
        panel = charts.Panel(rows, "Win rate", charts.percents)
        return charts.forest(ax, self._title, f"{self._setup} Lines are 95% intervals.", [panel])
