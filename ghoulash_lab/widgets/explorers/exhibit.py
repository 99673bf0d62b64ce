"""How an explorer is declared: its controls, and a function from their values to a picture."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.errors import OptionError, no_other_options
from ghoulash_lab.provenance import Assumption
from ghoulash_lab.scene.charts import (
    GAP,
    READING_ROW,
    Box,
    DataTable,
    SvgChart,
    narrow,
)
from ghoulash_lab.scene.model import Offer, Scene, Sprite
from ghoulash_lab.widgets.explorers.controls import Control, Secret, Values

# Lettering of size 13 is still readable when a scene this wide shrinks into a narrow notebook.
WIDTH = 720
# And when one this wide fills a phone.
NARROW_WIDTH = 360
EDGE = 2
FIGURES = 62  # the height of a row of headline figures


def stage(height: float) -> Box:
    """The room for charts in a scene of the usual width, or the narrow one."""
    return Box(EDGE, EDGE, (NARROW_WIDTH if narrow() else WIDTH) - 2 * EDGE, height - 2 * EDGE)


def column(figures: int, *heights: float) -> list[Box]:
    """The narrow layout: the whole stage, the room for headline figures, and a box a height."""
    return _rows(figures * (READING_ROW + GAP) - GAP, *heights)


def stacked(figures: int, *, wide: Sequence[float], phone: Sequence[float]) -> list[Box]:
    """As `column`, for charts that stand one under another at either width, at these heights."""
    return column(figures, *phone) if narrow() else _rows(FIGURES, *wide)


def _rows(*heights: float) -> list[Box]:
    box = stage(sum(heights) + GAP * (len(heights) - 1) + 2 * EDGE)
    return [box, *box.rows(*heights)]


@dataclass(frozen=True, slots=True)
class Display:
    """All that an explorer shows for one set of values. The scene's prompt is the finding."""

    scene: Scene
    tables: Sequence[DataTable]
    answer: Any
    assumptions: Sequence[Assumption] = ()
    # Text to copy, after its label.
    code: tuple[str, str] = ("", "")

    @classmethod
    def of(
        cls,
        box: Box,
        finding: str,
        charts: Sequence[SvgChart],
        answer: Any,
        assumptions: Iterable[Assumption] = (),
        sprites: Iterable[Sprite] = (),
        offers: Iterable[Offer] = (),
    ) -> "Display":
        """Charts and any other sprites, laid out in a `box` from `stage`."""
        drawn = (*(sprite for chart in charts for sprite in chart.sprites), *sprites)
        scene = Scene(box.right + EDGE, box.bottom + EDGE, drawn, finding, tuple(offers))
        return cls(scene, [chart.table for chart in charts], answer, tuple(assumptions))


@dataclass(frozen=True, slots=True)
class Exhibit:
    name: str
    title: str
    controls: Sequence[Control]
    # A pure function. If it raises a GhoulashError, the widget shows that and keeps its values.
    show: Callable[[Values], Display]
    # The values that change when an offer of the scene is taken, given its `action`.
    act: Callable[[Values, str], Values] = lambda values, action: {}
    # A line for the footer, such as the keys.
    help: str = ""
    resettable: bool = True
    # For a class: larger type and targets, a row of buttons over the picture, and a full screen.
    lesson: bool = False
    # Whether a phone keeps the controls on the screen. Not if the buttons matter more.
    docked: bool = True
    # The pictures between the values before and after an offer, each with its milliseconds.
    film: Callable[[Values, Values], Iterable[tuple[Scene, int]]] = lambda before, after: ()
    # The work that a change of values would wipe, in a few words, or "". It is put aside instead.
    lost: Callable[[Values, Values], str] = lambda before, after: ""
    # Options that shape the controls, and so are given only as it opens; and the exhibit for them.
    fixed: Sequence[str] = ()
    refit: Callable[..., "Exhibit"] | None = None

    @property
    def defaults(self) -> dict[str, Any]:
        return {control.name: control.default for control in self.controls}

    def public(self, values: Values) -> dict[str, Any]:
        return {c.name: values[c.name] for c in self.controls if not isinstance(c, Secret)}

    def settled(self, values: Values, changes: Values, gently: bool = False) -> dict[str, Any]:
        """The values after some changes, each checked.

        A value that was not changed gives way to one that was. So does any, if `gently`: a slider
        stops at its top, where a call from Python is refused.
        """
        known = self.public(values)
        for name in changes.keys() & set(self.fixed):
            raise OptionError(f"{name} is set as an explorer opens. Pass it to gl.explore.")
        no_other_options(f"The {self.name} explorer", changes, [*known, *self.fixed])
        settled: dict[str, Any] = {}
        for control in self.controls:
            if control.name not in changes:
                value = control.carried(values, settled)
            elif gently:
                value = control.eased(changes[control.name], settled)
            else:
                value = changes[control.name]
            settled[control.name] = control.checked(value, settled)
        return settled
