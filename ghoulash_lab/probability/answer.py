"""What every exact answer can do, whatever its shape."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING

from ghoulash_lab.errors import known_keywords
from ghoulash_lab.probability.model import Model
from ghoulash_lab.probability.page import Footnote, Page, Part, Quiet, Step, Title
from ghoulash_lab.provenance import Assumption, Provenance, quiet_line

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CAVEAT = "Rests on stand-ins that the summary lists."


class Result:
    """Something that shows itself as a page and as a chart."""

    _model: Model

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What this rests on that no rulebook prints."""
        return tuple(self._model.assumptions())

    def summary(self) -> Page:
        """The question, the answer and its assumptions: what a notebook shows, for `print`."""
        return self._page(self._findings())

    @known_keywords
    def plot(self, ax: Axes | None = None) -> Figure | Axes:
        """A new figure, to end a cell with or to `savefig`. Given `ax`, draw there instead."""
        from ghoulash_lab.probability.style import ChartFigure, chart, footnote

        drawn = chart(ax, self._title(), self._model.given(), self._draw)
        # A chart travels without its summary.
        guessed = any(each.provenance is Provenance.STAND_IN for each in self.assumptions)
        if guessed and isinstance(drawn, ChartFigure):
            footnote(drawn, CAVEAT)
        return drawn

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _page(self, body: Iterable[Part]) -> Page:
        parts: list[Part] = [Title(self._model.question())]
        if given := self._model.given():
            parts.append(Quiet(given))
        parts += body
        if line := quiet_line(self.assumptions):
            parts.append(Footnote(line))
        return Page(parts)

    def _title(self) -> str:
        return self._model.question()

    def _findings(self) -> Iterable[Part]:
        raise NotImplementedError

    def _draw(self, ax: Axes) -> None:
        raise NotImplementedError


class Answer(Result):
    """An exact result, which can show its working."""

    def explain(self) -> Page:
        """The working, step by step: the cases, the counts and the sum."""
        return self._page(_numbered([*self._model.working(), *self._conclusion()]))

    def _conclusion(self) -> Iterable[Part]:
        return ()


def _numbered(parts: Iterable[Part]) -> Iterator[Part]:
    numbers = count(1)
    for part in parts:
        yield Step(f"{next(numbers)}. {part.words}") if isinstance(part, Step) else part
