"""What every chart is made of: a box to stand in, a titled card, and a table of its numbers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate

from ghoulash_lab.language import say
from ghoulash_lab.scene.charts.form import narrow
from ghoulash_lab.scene.lettering import text_width, wrapped
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text

GAP = 8
PADDING = 14
TITLE_SIZE, LABEL_SIZE = 15, 13
LEADING = 17
# The height of each headline figure in the narrow form.
READING_ROW = 32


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
class DataTable:
    """The first cell of each row is its heading."""

    caption: str
    head: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True, slots=True)
class SvgChart:
    sprites: tuple[Sprite, ...]
    table: DataTable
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


def folded(box: Box, words: str, size: float = LABEL_SIZE, bold: bool = False) -> list[str]:
    """The lines that words take across a card: one, except in the narrow form."""
    # A bold line of thin letters can run 9% past its estimate, and here it has no margin to use.
    room = (box.width - 2 * PADDING) / (1.09 if bold else 1)
    return (narrow() and wrapped(words, room, size, bold)) or [words]


def under(box: Box, title: str) -> Box:
    """The box without the further lines of a long title."""
    return box.inset(0, LEADING * (len(folded(box, title, TITLE_SIZE, True)) - 1), 0, 0)


def note(box: Box, words: str) -> list[Shape]:
    """Small print under a title of one line."""
    left, room = box.x + PADDING, box.width - 2 * PADDING
    return [
        Text(left, box.y + 44 + LEADING * n, line, LABEL_SIZE, "muted", fit=room)
        for n, line in enumerate(folded(box, words))
    ]


def aside(box: Box, words: str) -> list[Shape]:
    """Small print beside the title, or under it in the narrow form."""
    if narrow():
        return note(box, words)
    return [Text(box.right - PADDING, box.y + 24, words, LABEL_SIZE, "muted", anchor="end")]


def unsigned(share: str) -> str:
    """A percentage without its sign, for a crowded place."""
    return share.removesuffix("%").rstrip()


def card(box: Box, title: str, *shapes: Shape) -> Sprite:
    """A chart's backdrop and title, with whatever else of it never moves."""
    room = box.width - 2 * PADDING
    heading = [
        Text(box.x + PADDING, box.y + 24 + LEADING * n, line, TITLE_SIZE, bold=True, fit=room)
        for n, line in enumerate(folded(box, title, TITLE_SIZE, True))
    ]
    backdrop = box.rect(Paint("panel", "line"), 10)
    return Sprite(key_of(box, "card"), (backdrop, *heading, *shapes), Layer.GROUND)


def probe(box: Box, name: str, area: Box, label: str) -> Sprite:
    """An unseen area that says its numbers to a pointer, a finger or a screen reader."""
    shapes = (area.rect(Paint("ink", opacity=0), 3),)
    return Sprite(key_of(box, f"probe {name}"), shapes, Layer.NOTES, label=label)


def readings(box: Box, figures: Sequence[Reading], caption: str = "") -> SvgChart:
    """Headline figures in a row about 62 high, or in the narrow form one under another."""
    sprites, shares = [], [1] * len(figures)
    places, draw = (box.rows(*shares), _line) if narrow() else (box.columns(*shares), _tile)
    for place, figure in zip(places, figures, strict=True):
        shapes = [place.rect(Paint("panel", "line"), 10), *draw(place, figure)]
        label = f"{figure.title}: {figure.value}" + (f" ({figure.note})" if figure.note else "")
        sprites.append(Sprite(key_of(place, "reading"), tuple(shapes), Layer.PANELS, label=label))
    rows = [(figure.title, figure.value, figure.note) for figure in figures]
    return SvgChart(
        tuple(sprites),
        DataTable(caption or say("The answer"), (say("Figure"), say("Value"), say("Note")), rows),
    )


def _tile(place: Box, figure: Reading) -> Iterator[Shape]:
    left, room = place.x + PADDING, place.width - PADDING - 6
    indent = text_width(figure.value, 24, bold=True) + 8
    yield Text(left, place.y + 21, figure.title, LABEL_SIZE, "muted", fit=room)
    yield Text(left, place.y + 49, figure.value, 24, figure.colour, bold=True, fit=room)
    # Half a fraction would mislead, so a note that does not fit is left to the table.
    if figure.note and text_width(figure.note, LABEL_SIZE) <= room - indent:
        yield Text(left + indent, place.y + 49, figure.note, LABEL_SIZE, "muted")


def _line(place: Box, figure: Reading) -> Iterator[Shape]:
    left, right, middle = place.x + PADDING, place.right - PADDING, place.y + place.height / 2
    # A margin is read after its figure.
    if margin := figure.note.startswith("±"):
        yield Text(right, middle + 5.5, figure.note, LABEL_SIZE, "muted", anchor="end")
        right -= text_width(figure.note, LABEL_SIZE) + GAP
    yield Text(right, middle + 6.5, figure.value, 18, figure.colour, True, "end")
    right -= text_width(figure.value, 18, bold=True) + GAP
    width = text_width(figure.note, LABEL_SIZE) + GAP
    if figure.note and not margin and width <= (right - left) / 2:
        yield Text(right, middle + 5.5, figure.note, LABEL_SIZE, "muted", anchor="end")
        right -= width
    lines = wrapped(figure.title, right - left, LABEL_SIZE)
    for n, line in enumerate(lines):
        yield Text(left, middle + 11.5 + 14 * n - 7 * len(lines), line, LABEL_SIZE)
