"""What every answer from studies can do, and the wording that their summaries share."""

from __future__ import annotations

import functools
import re
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import polars as pl

from ghoulash_lab.errors import known_keywords
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Footnote, Page, PageTable, Part, Quiet, Text, Title
from ghoulash_lab.provenance import Assumption, Provenance, quiet_line
from ghoulash_lab.studies import storage, verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import COMPLETE, STOPS, Design
from ghoulash_lab.studies.league import League
from ghoulash_lab.studies.verdicts import in_words as in_words

if TYPE_CHECKING:
    import matplotlib.axes
    import matplotlib.figure

# For annotations. matplotlib is loaded only when something is drawn.
Axes: TypeAlias = "matplotlib.axes.Axes"
Chart: TypeAlias = "matplotlib.figure.Figure | Axes"
_Plot = TypeVar("_Plot", bound=Callable[..., Any])

FEW_DEALS = 25
OF_BOTS = "The figures are of these bots, not of people."
CAVEAT = "Played by bots, on rules with stand-ins that the summary lists."
OF_RECORDS = "Figures from recorded games are of those who played them."
RECORDS_CAVEAT = "Recorded games, on rules with stand-ins that the summary lists."
ADJUSTED = (
    "Win rates are estimated for player, character and seat together (a conditional logit). Each "
    "is what it would win if the others were even."
)


def with_caveat(plot: _Plot) -> _Plot:
    """A chart travels without its summary, so it says for itself that it rests on guesses."""

    # A caller's own axes have no `supxlabel`, and are left alone.
    @functools.wraps(plot)
    def plotted(self: Any, *args: Any, **options: Any) -> Any:
        chart = plot(self, *args, **options)
        guessed = any(each.provenance is Provenance.STAND_IN for each in self.assumptions)
        if guessed and hasattr(chart, "supxlabel"):
            from ghoulash_lab.probability.style import footnote

            footnote(chart, RECORDS_CAVEAT if getattr(self, "is_real", False) else CAVEAT)
        return chart

    return cast(_Plot, plotted)


class Report(ABC):
    """Any answer that is drawn from studies."""

    # What the games rest on that no rulebook prints.
    assumptions: tuple[Assumption, ...]
    _title: str
    # What was played, and how.
    _setup: str
    _bots: Sequence[str] = ()
    # Whether any of the games were recorded ones.
    is_real = False

    def verdict(self) -> str:
        """The answer in a sentence or two, and the bots that it is about."""
        return self._verdict() + played_by(self._bots)

    @abstractmethod
    def _verdict(self) -> str: ...

    @abstractmethod
    def summary(self) -> Page:
        """The verdict, the figures and what they rest on: what a notebook shows, for `print`."""

    @abstractmethod
    def to_polars(self) -> pl.DataFrame:
        """The figures, each with its interval and count."""

    def to_csv(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write `to_polars()`. No text in it can become a formula."""
        return storage.write_csv(path, self.to_polars(), overwrite)

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _page(self, details: Iterable[Part], method: str, stopped: str = COMPLETE) -> Page:
        setup = Quiet(f"{self._setup} {STOPS[stopped]}".strip())
        parts = [Title(self._title), setup, Text(self.verdict()), *details]
        return page(parts, method, self.assumptions, self.is_real)


class Finding(Report):
    """The answer to one question: `verdict()`, `summary()`, `to_polars()` and `plot()`."""

    def __init__(self, title: str, study: StudyData) -> None:
        self.assumptions = study.design.assumptions
        self._title, self._game_id, self._bots = title, study.game.id, study.design.names
        self._games, self._deals, self._stopped = len(study), study.deals, study.stopped
        self._risk, self._looks, self._margin = study.risk, study.looks, study.margin
        self._setup = f"{study.game.title}, {how_many(len(study), 'game')}. {setup_line(study)}"
        self.is_real, self._mix = study.is_real, study.mix
        self._game = study.game  # for the names of its characters and cards

    def verdict(self) -> str:
        """The answer in a sentence or two, and the bots that it is about."""
        return super().verdict() + pooled(self._mix)

    def summary(self) -> Page:
        unit = "game" if self.is_real else "deal"
        method = f"Intervals are at 95%, and take a {unit} as one trial. {self._method()}".strip()
        if self._looks > 1:
            method += f" All are widened for {self._looks} looks at the figures."
        if self._deals < FEW_DEALS:
            method += f" With so few {unit}s, the intervals are rough."
        return self._page(self._details(), method, self._stopped)

    @with_caveat
    @known_keywords
    def plot(self, ax: Axes | None = None) -> Chart:
        """A new figure, to end a cell with or to `savefig`. Given `ax`, draw there instead."""
        return self._chart(ax)

    def __repr__(self) -> str:
        return f"Finding({self._title!r}, {self._game_id!r}, games={self._games})"

    @abstractmethod
    def _details(self) -> Iterable[Part]: ...

    @abstractmethod
    def _method(self) -> str: ...

    @abstractmethod
    def _chart(self, ax: Axes | None) -> Chart: ...


def assumptions_of(studies: Iterable[StudyData]) -> tuple[Assumption, ...]:
    return tuple(dict.fromkeys(each for study in studies for each in study.design.assumptions))


def allowing_for(comparisons: int) -> str:
    return f"Verdicts allow for {how_many(comparisons, 'comparison')}." if comparisons > 1 else ""


def setup_line(study: StudyData) -> str:
    if isinstance(study, League):
        return study.setup
    design = study.design
    ways = f", each played {design.block} ways" if design.block > 1 else ""
    return f"{bots_text(design)}; {how_many(study.deals, 'deal')}{ways}; seed {study.design.seed}."


def played_by(bots: Iterable[str]) -> str:
    """A verdict is quoted on its own, and is about these players as much as about the game."""
    names = ", ".join(dict.fromkeys(bots))
    return f" (Bots: {names}.)" if names else ""


def pooled(mix: str) -> str:
    return f" (This pools {mix}.)" if mix else ""


def bots_text(design: Design) -> str:
    counts = Counter(design.names)
    listed = ", ".join(
        name if count == 1 else f"{name} × {count}" for name, count in counts.items()
    )
    cast = f", with {len(set(design.cast))} characters in turn" * bool(design.cast)
    return f"Bots: {listed}{cast if design.rotate else ', not rotated'}"


def page(
    parts: Sequence[Part], method: str, assumptions: Iterable[Assumption], is_real: bool = False
) -> Page:
    """With its small print."""
    if re.search(r"Player\s+\d", Page(parts)):
        method += " Player 1 is seat 0 in data and code."
    lines = (f"{method} {OF_RECORDS if is_real else OF_BOTS}", quiet_line(assumptions))
    return Page([*parts, *(Footnote(line) for line in lines if line)])


def rates_page_table(study: StudyData, factor: str) -> PageTable:
    rates = study.rates([factor])
    rows = [[rate.label, verdicts.share_text(rate.interval)] for rate in rates]
    for row, rate in zip(rows, rates, strict=True):
        row += [verdicts.points_text(rate.edge_interval).replace(" points", ""), str(rate.verdict)]
    if rates[0].observed is not None:
        for row, rate in zip(rows, rates, strict=True):
            figures = ["", ""] if rate.tangle else row[1:3]
            row[1:3] = f"{rate.wins.count:,}", verdicts.percent_text(rate.observed or 0), *figures
        head = [factor.capitalize(), "Games", "Won", "If all else were even", "Edge", "Verdict"]
        return PageTable(head, rows, "<>>>><")
    return PageTable([factor.capitalize(), "Wins", "Edge, in points", "Verdict"], rows, "<>><")
