"""What the answer to every question can do, and the checks and sums that the questions share."""

from __future__ import annotations

import itertools
from abc import abstractmethod
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING

import numpy as np
import polars as pl
from numpy.typing import NDArray

from ghoulash_lab.errors import OptionError, known_keywords, one_of
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, Part, Quiet, Text, Title
from ghoulash_lab.studies import pages
from ghoulash_lab.studies.caveats import with_caveat
from ghoulash_lab.studies.estimates import SHARE, Interval, Mean
from ghoulash_lab.studies.report import Report
from ghoulash_lab.studies.stopping import STOPS
from ghoulash_lab.studies.verdicts import FACTORS

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

    from ghoulash_lab.studies.study import Study


class Finding(Report):
    """The answer to one question: `verdict()`, `summary()`, `to_polars()` and `plot()`."""

    def __init__(self, title: str, study: Study) -> None:
        self.assumptions = study.assumptions
        self._title, self._game_id = title, study.game.id
        self._games, self._deals, self._stopped = len(study), study._deals, study.stopped
        self._risk, self._looks, self._margin = study._risk, study._looks, study.margin
        self._setup = (
            f"{study.game.title}, {how_many(len(study), 'game')}. {pages.setup_line(study)}"
        )

    def summary(self) -> Page:
        method = f"Intervals are at 95%, and take a deal as one trial. {self._method()}".strip()
        if self._looks > 1:
            method += f" All are widened for {self._looks} looks at the figures."
        if self._deals < pages.FEW_DEALS:
            method += " With so few deals, the intervals are rough."
        parts = [
            Title(self._title),
            Quiet(f"{self._setup} {STOPS[self._stopped]}".strip()),
            Text(self.verdict()),
            *self._details(),
        ]
        return pages.page(parts, method, self.assumptions)

    @with_caveat
    @known_keywords
    def plot(self, ax: Axes | None = None) -> Chart | Axes:
        """A new figure, to end a cell with or to `savefig`. Given `ax`, draw there instead."""
        return self._chart(ax)

    def __repr__(self) -> str:
        return f"Finding({self._title!r}, {self._game_id!r}, games={self._games})"

    @abstractmethod
    def _details(self) -> Iterable[Part]: ...

    @abstractmethod
    def _method(self) -> str: ...

    @abstractmethod
    def _chart(self, ax: Axes | None) -> Chart | Axes: ...


class Deals:
    """The rows of a table by deal, for taking many shares of them in little memory."""

    def __init__(self, rows: pl.DataFrame) -> None:
        self.numbers, self.sizes = np.unique(rows["deal"].to_numpy(), return_counts=True)

    def count(self, deals: pl.Series) -> NDArray[np.int64]:
        """How many of some rows each deal has, given their column `deal`."""
        places = np.searchsorted(self.numbers, deals.to_numpy())
        return np.bincount(places, minlength=len(self.numbers))

    def share(self, deals: pl.Series, chances_a_row: int = 1) -> Mean:
        totals, count = self.count(deals) / chances_a_row, int(self.sizes.sum())
        value = len(deals) / chances_a_row / count
        return Mean(value, count, self.numbers, (totals - value * self.sizes) / count, SHARE)


def one_factor(study: Study, by: object) -> list[str]:
    """`by` as columns to group on: none, or one."""
    return [] if by is None else study._factors(one_of("by", by, FACTORS))


def need_rotation(study: Study, question: str) -> None:
    design = study._design
    if not design.rotate and max(len(set(design.names)), len(set(design.characters))) > 1:
        raise OptionError(
            f"{question} cannot tell a seat from who sat in it, since nobody changed seats. "
            "Simulate again without rotate=False."
        )


def clear_gaps(found: Mapping[str, Mean], risk: float) -> dict[tuple[str, str], Interval]:
    """The pairs in which the first is clearly above the second, allowing for every pair."""
    ranked = sorted(found, key=lambda name: -found[name].value)
    pairs = list(itertools.combinations(ranked, 2))
    gaps = {(a, b): found[a].minus(found[b]).interval(risk / len(pairs)) for a, b in pairs}
    return {pair: gap for pair, gap in gaps.items() if gap.sign > 0}


def allowing_for(comparisons: int) -> str:
    return f"Verdicts allow for {how_many(comparisons, 'comparison')}." if comparisons > 1 else ""


def in_words(names: Iterable[str]) -> str:
    *most, last = names
    return f"{', '.join(most)} and {last}" if most else last
