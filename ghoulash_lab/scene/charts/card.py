"""What every chart is made of: a box to stand in, a titled card, and a table of its numbers."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate

from ghoulash_lab.language import say
from ghoulash_lab.scene.lettering import text_width
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text

GAP = 8
PADDING = 14
TITLE_SIZE, LABEL_SIZE = 15, 13


@dataclass(frozen=True, slots=True)
class Box:
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def columns(self, *shares: float) -> list["Box"]:
        """Boxes side by side, as wide as their shares, with a gap between."""
        return [Box(x, self.y, w, self.height) for x, w in _cut(self.x, self.width, shares)]

    def rows(self, *shares: float) -> list["Box"]:
        return [Box(self.x, y, self.width, h) for y, h in _cut(self.y, self.height, shares)]

    def inset(self, left: float, top: float, right: float, bottom: float) -> "Box":
        width, height = self.width - left - right, self.height - top - bottom
        return Box(self.x + left, self.y + top, width, height)

    def rect(self, paint: Paint, radius: float = 0) -> Rect:
        x, y, width, height = (round(n, 1) for n in (self.x, self.y, self.width, self.height))
        return Rect(x, y, width, height, paint, radius)


NOWHERE = Box(0, 0, 0, 0)


def _cut(start: float, length: float, shares: Sequence[float]) -> list[tuple[float, float]]:
    sizes = [(length - GAP * (len(shares) - 1)) * share / sum(shares) for share in shares]
    starts = accumulate((size + GAP for size in sizes), initial=start)
    return list(zip(starts, sizes, strict=False))


@dataclass(frozen=True, slots=True)
class Table:
    """The first cell of each row is its heading."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class Chart:
    sprites: tuple[Sprite, ...]
    table: Table
    # Where its data stands, for whatever is laid over it.
    area: Box = NOWHERE


@dataclass(frozen=True, slots=True)
class Reading:
    """A headline figure, with a note such as its fraction."""

    title: str
    value: str
    note: str = ""
    colour: str = "ink"


def key_of(box: Box, part: str) -> str:
    """A chart is known by where it stands, so its parts keep their keys as its words change."""
    return f"{part} at {box.x:.0f} {box.y:.0f}"


def card(box: Box, title: str, *shapes: Shape) -> Sprite:
    """A chart's backdrop and title, with whatever else of it never moves."""
    room = box.width - 2 * PADDING
    heading = Text(box.x + PADDING, box.y + 24, title, TITLE_SIZE, bold=True, fit=room)
    backdrop = box.rect(Paint("panel", "line"), 10)
    return Sprite(key_of(box, "card"), (backdrop, heading, *shapes), Layer.GROUND)


def probe(box: Box, name: str, area: Box, label: str) -> Sprite:
    """An unseen area that says its numbers to a pointer, a finger or a screen reader."""
    shapes = (area.rect(Paint("ink", opacity=0), 3),)
    return Sprite(key_of(box, f"probe {name}"), shapes, Layer.NOTES, label=label)


def readings(box: Box, figures: Sequence[Reading], caption: str = "") -> Chart:
    """Headline figures in a row. They need a height of about 62."""
    sprites = []
    for place, figure in zip(box.columns(*[1] * len(figures)), figures, strict=True):
        left, room = place.x + PADDING, place.width - PADDING - 6
        indent = text_width(figure.value, 24, bold=True) + 8
        shapes: list[Shape] = [
            place.rect(Paint("panel", "line"), 10),
            Text(left, place.y + 21, figure.title, LABEL_SIZE, "muted", fit=room),
            Text(left, place.y + 49, figure.value, 24, figure.colour, bold=True, fit=room),
        ]
        # Half a fraction would mislead, so a note that does not fit is left to the table.
        if figure.note and text_width(figure.note, LABEL_SIZE) <= room - indent:
            shapes.append(Text(left + indent, place.y + 49, figure.note, LABEL_SIZE, "muted"))
        label = f"{figure.title}: {figure.value}" + (f" ({figure.note})" if figure.note else "")
        sprites.append(Sprite(key_of(place, "reading"), tuple(shapes), Layer.PANELS, label=label))
    rows = [(figure.title, figure.value, figure.note) for figure in figures]
    return Chart(
        tuple(sprites),
        Table(caption or say("The answer"), (say("Figure"), say("Value"), say("Note")), rows),
    )
