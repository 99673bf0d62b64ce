"""A `Model` states a problem, and a `Result` shows, explains and plots its answer by that model."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import count
from typing import TYPE_CHECKING, Protocol

from ghoulash_lab.errors import GhoulashError, known_keywords
from ghoulash_lab.probability.page import Footnote, Page, Part, Quiet, Step, Title
from ghoulash_lab.provenance import Assumption, Provenance, quiet_line

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    Outcomes = NDArray[np.int64]
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

CAVEAT = "Rests on stand-ins that the summary lists."


class Model(Protocol):
    """Nothing here is called until a reader asks, so an answer pays for no text."""

    def question(self) -> str:
        """A title, such as "Wounds taken in one battle"."""

    def given(self) -> str:
        """The particulars, in a sentence or two."""

    def assumptions(self) -> Iterable[Assumption]: ...

    def working(self) -> Iterable[Part]:
        """The cases and their counts, under `Step` headings."""

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        """Act the process out, without looking at the answer, and give each trial's outcome.

        For a `Chance` that is 1 or 0. For a `Curve` it is the step at which the thing happened,
        or one more than the last step if it never did.
        """

    def effort(self) -> int:
        """Roughly how many cards, shots or rolls one trial takes."""


class CurveModel(Model, Protocol):
    def question_at(self, step: int) -> str: ...

    def working_at(self, step: int) -> Iterable[Part]: ...


class Stated:
    """The model of a bare number, which has no process behind it."""

    def question(self) -> str:
        return "Chance"

    def given(self) -> str:
        return ""

    def assumptions(self) -> Iterable[Assumption]:
        return ()

    def working(self) -> Iterable[Part]:
        return ()

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        raise GhoulashError("A bare number has no process to simulate. Ask `odds` a question.")

    def effort(self) -> int:
        return 1


class Derived:
    """A narrower question about another model's process, with the same particulars."""

    def __init__(self, whole: Model) -> None:
        self.whole = whole

    def given(self) -> str:
        return self.whole.given()

    def assumptions(self) -> Iterable[Assumption]:
        return self.whole.assumptions()

    def effort(self) -> int:
        return self.whole.effort()


class Result:
    """Something that shows itself as a page and as a chart."""

    model: Model

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What this rests on that no rulebook prints."""
        return tuple(self.model.assumptions())

    def summary(self) -> Page:
        """The question, the answer and its assumptions: what a notebook shows, for `print`."""
        return self._page(self._findings())

    @known_keywords
    def plot(self, ax: Axes | None = None) -> Figure | Axes:
        """A new figure, to end a cell with or to `savefig`. Given `ax`, draw there instead."""
        from ghoulash_lab.probability.style import ChartFigure, chart, footnote

        drawn = chart(ax, self._title(), self.model.given(), self._draw)
        # A chart travels without its summary.
        guessed = any(each.provenance is Provenance.STAND_IN for each in self.assumptions)
        if guessed and isinstance(drawn, ChartFigure):
            footnote(drawn, CAVEAT)
        return drawn

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _page(self, body: Iterable[Part]) -> Page:
        parts: list[Part] = [Title(self.model.question())]
        if given := self.model.given():
            parts.append(Quiet(given))
        parts += body
        if line := quiet_line(self.assumptions):
            parts.append(Footnote(line))
        return Page(parts)

    def _title(self) -> str:
        return self.model.question()

    def _findings(self) -> Iterable[Part]:
        raise NotImplementedError

    def _draw(self, ax: Axes) -> None:
        raise NotImplementedError


class Answer(Result):
    """An exact result, which can show its working."""

    def explain(self) -> Page:
        """The working, step by step: the cases, the counts and the sum."""
        return self._page(_numbered([*self.model.working(), *self._conclusion()]))

    def _conclusion(self) -> Iterable[Part]:
        return ()


def _numbered(parts: Iterable[Part]) -> Iterator[Part]:
    numbers = count(1)
    for part in parts:
        yield Step(f"{next(numbers)}. {part.words}") if isinstance(part, Step) else part
