"""Charts as sprites, each with the table behind it.

An axis is always given, never fitted to the data, so a chart keeps still while its numbers change.
"""

import contextlib
import math
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate

from ghoulash_lab.language import figure, say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.model import Circle, Layer, Paint, Path, Point, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import text_width, wrapped

_NARROW = ContextVar("narrow", default=False)

GAP = 8
PADDING = 14
TITLE_SIZE, LABEL_SIZE = 15, 13
LEADING = 17
# The height of each headline figure in the narrow form.
READING_ROW = 32

KEY_STEPS = 10

MOST_DOTS = 25
SWATCH = 24
TICK_LEADING = 14

# A place along the chart, and the lowest and highest value there.
Span = tuple[float, float, float]


def narrow() -> bool:
    """Whether charts are drawn in their narrow form, which wraps words to suit a phone."""
    return _NARROW.get()


@contextlib.contextmanager
def narrowed(wanted: bool = True) -> Iterator[None]:
    token = _NARROW.set(wanted)
    try:
        yield
    finally:
        _NARROW.reset(token)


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
    for place, reading in zip(places, figures, strict=True):
        shapes = [place.rect(Paint("panel", "line"), 10), *draw(place, reading)]
        label = f"{reading.title}: {reading.value}" + (f" ({reading.note})" if reading.note else "")
        sprites.append(Sprite(key_of(place, "reading"), tuple(shapes), Layer.PANELS, label=label))
    rows = [(reading.title, reading.value, reading.note) for reading in figures]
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


@dataclass(frozen=True, slots=True)
class Categories:
    title: str
    labels: Sequence[str]


@dataclass(frozen=True, slots=True)
class Axis:
    """From 0 to `high`, with a tick at every `step`. `pattern` formats a tick."""

    title: str = ""
    high: float = 1
    step: float = 0.25
    pattern: str = "{:.0%}"

    @property
    def ticks(self) -> list[float]:
        return [self.step * n for n in range(math.floor(self.high / self.step + 1e-9) + 1)]

    def label(self, value: float) -> str:
        return figure(self.pattern.format(value))

    def share(self, value: float) -> float:
        """How far along the axis a value lies. One that is off the scale stops at its end."""
        return min(max(value / self.high, 0), 1)


@dataclass(frozen=True, slots=True)
class Series:
    name: str
    values: Sequence[float]
    # Each value in full, for the table and the pointer, and in short, to stand over its bar.
    texts: Sequence[str]
    labels: Sequence[str] = ()
    colour: str = "accent"
    # Drawn as dashes or an outline, so that colour is never all that parts two series.
    dashed: bool = False
    # The two ends of each bar's interval.
    spans: Sequence[tuple[float, float]] = ()


def bars(box: Box, title: str, across: Categories, up: Axis, series: Sequence[Series]) -> SvgChart:
    """A bar for each category. Solid series stack, and a dashed one is an outline over them."""
    area, fixed = _frame(under(box, title), across.title, up, series, swatch_lines=False)
    names = [[label] for label in across.labels]
    if narrow() and any(" " in label for label in across.labels):
        # Unlike a number, a name that is left out cannot be guessed from its neighbours.
        names = [wrapped(label, area.width / len(names), LABEL_SIZE) for label in across.labels]
        deeper = TICK_LEADING * (max(map(len, names)) - 1)
        area, fixed = _frame(under(box, title), across.title, up, series, False, deeper)
    pitch = area.width / len(across.labels)
    width = round(min(pitch * 0.74, 64), 1)
    middles = [area.x + pitch * (index + 0.5) for index in range(len(across.labels))]
    stride = math.ceil(max(text_width(label, LABEL_SIZE) + 8 for label in across.labels) / pitch)
    if max(map(len, names)) > 1:
        stride = 1
    fixed += [
        _tick(x, area, line, TICK_LEADING * n)
        for x, name in list(zip(middles, names, strict=True))[::stride]
        for n, line in enumerate(name)
    ]
    crowded, written_to = narrow() and pitch < text_width("00%", LABEL_SIZE, bold=True), -math.inf

    solids: list[Shape] = []
    outlines: list[Shape] = []
    for index, x in enumerate(middles):
        stacked, tallest, words = 0.0, 0.0, ""
        for one in (one for one in series if index < len(one.values)):
            base = 0 if one.dashed else stacked
            value = base + one.values[index]
            top, foot = _height(area, up, value), _height(area, up, base)
            if top < foot:
                bar = Rect(round(x - width / 2, 1), top, width, round(foot - top, 1), _fill(one), 2)
                (outlines if one.dashed else solids).append(bar)
            if value > up.high and top < foot and not one.dashed:
                solids.append(_break(x, top, width))
            if one.spans:
                low, high = (_height(area, up, end) for end in one.spans[index])
                outlines.append(_whisker(x, low, high, width))
            stacked, tallest = stacked if one.dashed else value, max(tallest, value)
            words = (one.labels[index] if one.labels else "") or words
        if crowded and words and len(series) == 1:
            words = unsigned(words)
            half = text_width(words, LABEL_SIZE) / 2
            words, written_to = (words, x + half) if x - half >= written_to else ("", written_to)
        if words:
            y = _height(area, up, tallest) - 5
            outlines.append(Text(round(x, 1), y, words, LABEL_SIZE, bold=True, anchor="middle"))

    table = _table(title, across.title, across.labels, series)
    marks = Sprite(key_of(box, "bars"), (*solids, *outlines), Layer.TOKENS)
    return SvgChart(
        (card(box, title, *fixed), marks, *_probes(box, area, middles, table)), table, area
    )


def lines(
    box: Box,
    title: str,
    across: Axis,
    up: Axis,
    series: Sequence[Series],
    ringed: int | None = None,
) -> SvgChart:
    """A line through each series' values at 0, 1, 2, ... One point of the first may be ringed."""
    area, fixed = _frame(under(box, title), across.title, up, series, swatch_lines=True)
    fixed += [
        _tick(area.x + area.width * across.share(tick), area, across.label(tick))
        for tick in across.ticks
    ]
    steps = range(min(max(len(one.values) for one in series), math.floor(across.high) + 1))
    places = [round(area.x + area.width * across.share(step), 1) for step in steps]

    shapes: list[Shape] = []
    for one in reversed(series):
        points = [(x, _height(area, up, y)) for x, y in zip(places, one.values, strict=False)]
        if one is series[0]:
            floor = [(points[-1][0], area.bottom), (points[0][0], area.bottom)]
            shapes.append(Path(curves.line(points + floor) + "Z", Paint(one.colour, opacity=0.12)))
        shapes.append(Path(curves.line(points), _stroke(one)))
        if not one.dashed and across.high < MOST_DOTS:
            shapes += [Circle(*point, 3.2, Paint(one.colour)) for point in points]
        if one is series[0] and ringed is not None:
            shapes += _ring(points[ringed], area, one.colour)

    table = _table(title, across.title, [across.label(step) for step in steps], series)
    marks = Sprite(key_of(box, "lines"), tuple(shapes), Layer.TOKENS)
    return SvgChart((card(box, title, *fixed), marks, *_probes(box, area, places, table)), table)


def _frame(
    box: Box, across: str, up: Axis, series: Sequence[Series], swatch_lines: bool, deeper: float = 0
) -> tuple[Box, list[Shape]]:
    """The area left for the data, and the grid, legend and axis titles round it."""
    words = [up.label(tick) for tick in up.ticks]
    margin = PADDING + max(text_width(word, LABEL_SIZE) for word in words) + 2
    keyed = len(series) > 1 or bool(up.title)
    legend, further = _legend(box, up, series, swatch_lines)
    area = box.inset(margin, further + (68 if keyed else 50), PADDING + 4, 44 + deeper)
    middle = area.x + area.width / 2
    shapes: list[Shape] = [
        Text(middle, box.bottom - 9, across, LABEL_SIZE, "muted", anchor="middle")
    ]
    for tick, word in zip(up.ticks, words, strict=True):
        y = _height(area, up, tick)
        rule = Paint("", "line" if tick else "muted")
        shapes.append(Path(curves.line([(area.x, y), (area.right, y)]), rule))
        shapes.append(Text(area.x - 6, y + 4.5, word, LABEL_SIZE, "muted", anchor="end"))
    return area, shapes + legend


def _legend(
    box: Box, up: Axis, series: Sequence[Series], swatch_lines: bool
) -> tuple[list[Shape], float]:
    """Its shapes, and the height of any rows after the first."""
    shapes: list[Shape] = []
    x, y, further = box.x + PADDING, box.y + 44, 0
    if up.title:
        shapes.append(Text(x, y, up.title, LABEL_SIZE, "muted"))
        x += text_width(up.title, LABEL_SIZE) + PADDING
    for one in series if len(series) > 1 else ():
        end = x + SWATCH + text_width(one.name, LABEL_SIZE)
        if narrow() and end > box.right and x > box.x + PADDING:
            x, y, further = box.x + PADDING, y + LEADING, further + LEADING
        if swatch_lines:
            shapes.append(Path(curves.line([(x + 1, y - 4.5), (x + 18, y - 4.5)]), _stroke(one)))
        else:
            shapes.append(Rect(x + 1, y - 10, 17, 11, _fill(one), 2))
        shapes.append(Text(x + SWATCH, y, one.name, LABEL_SIZE, "muted"))
        x += SWATCH + text_width(one.name, LABEL_SIZE) + PADDING
    return shapes, further


def _height(area: Box, up: Axis, value: float) -> float:
    return round(area.bottom - area.height * up.share(value), 1)


def _tick(x: float, area: Box, word: str, lower: float = 0) -> Text:
    return Text(round(x, 1), area.bottom + 17 + lower, word, LABEL_SIZE, "muted", anchor="middle")


def _break(x: float, top: float, width: float) -> Path:
    """A cut across a bar that runs off the scale."""
    ends = [(round(x - width / 2, 1), top + 12), (round(x + width / 2, 1), top + 7)]
    return Path(curves.line(ends), Paint("", "panel", 3))


def _whisker(x: float, low: float, high: float, width: float) -> Path:
    x, cap = round(x, 1), min(width / 4, 5)
    strokes = [[(x - cap, y), (x + cap, y)] for y in (low, high)] + [[(x, low), (x, high)]]
    return Path("".join(map(curves.line, strokes)), Paint("", "ink", 1.3, 0.7))


def _fill(series: Series) -> Paint:
    return Paint("", series.colour, 1.6, dashed=True) if series.dashed else Paint(series.colour)


def _stroke(series: Series) -> Paint:
    return Paint("", series.colour, 2.2 if series.dashed else 2.8, dashed=series.dashed)


def _ring(point: Point, area: Box, colour: str) -> list[Shape]:
    drop = Path(curves.line([point, (point[0], area.bottom)]), Paint("", colour, 1.5, 0.6))
    return [drop, Circle(*point, 6.5, Paint("panel", colour, 3))]


def _table(title: str, across: str, labels: Sequence[str], series: Sequence[Series]) -> DataTable:
    rows = [
        (label, *(one.texts[index] if index < len(one.texts) else "" for one in series))
        for index, label in enumerate(labels)
    ]
    return DataTable(title, (across, *(one.name for one in series)), rows)


def _probes(box: Box, area: Box, places: Sequence[float], table: DataTable) -> Iterator[Sprite]:
    pitch = places[1] - places[0] if len(places) > 1 else area.width
    for x, (label, *texts) in zip(places, table.rows, strict=True):
        said = [f"{name}: {text}" for name, text in zip(table.head[1:], texts, strict=True) if text]
        strip = Box(x - pitch / 2, area.y, pitch, area.height)
        yield probe(box, label, strip, "\n".join([f"{table.head[0]}: {label}", *said]))


def heat_paint(share: float, colour: str = "heat-good") -> Paint:
    """The shade of a value from 0 to 1. Ink can be read on all of them."""
    return Paint(colour, opacity=round(0.05 + 0.95 * min(max(share, 0), 1), 2))


def heat_key(x: float, y: float, low: str, high: str, colour: str = "heat-good") -> list[Shape]:
    """The range of shades between two words, on the baseline `y`."""
    left = x + text_width(low, LABEL_SIZE) + 5
    shades = [
        Rect(left + 10 * step, y - 10, 10, 11, heat_paint(step / (KEY_STEPS - 1), colour))
        for step in range(KEY_STEPS)
    ]
    after = Text(left + 10 * KEY_STEPS + 5, y, high, LABEL_SIZE, "muted")
    return [Text(x, y, low, LABEL_SIZE, "muted"), *shades, after]


def heat_map(
    box: Box,
    title: str,
    across: Categories,
    down: Categories,
    shares: Sequence[Sequence[float]],
    texts: Sequence[Sequence[str]],
    *,
    ringed: tuple[int, int] | None = None,
    colour: str = "heat-good",
) -> SvgChart:
    """`shares`, from 0 to 1, and `texts` go row by row. `ringed` is a row and a column."""
    margin = PADDING + max(text_width(label, LABEL_SIZE) for label in down.labels) + 8
    width = (box.width - margin - PADDING) / len(across.labels)
    crowded = narrow() and width < text_width("100%", LABEL_SIZE)
    heading = f"{title} (%)" if crowded else title
    inner = under(box, heading)
    area = inner.inset(margin, 52, PADDING, 44)
    height = area.height / len(down.labels)

    def cell(row: int, column: int) -> Box:
        return Box(area.x + column * width, area.y + row * height, width, height)

    def words(x: float, y: float, text: str, ink: str = "muted") -> Text:
        return Text(round(x, 1), round(y, 1), text, LABEL_SIZE, ink, anchor="middle")

    fixed: list[Shape] = [
        Text(box.x + PADDING, inner.y + 44, down.title, LABEL_SIZE, "muted"),
        words(area.x + area.width / 2, box.bottom - 9, across.title),
    ]
    for column, label in enumerate(across.labels):
        fixed.append(words(cell(0, column).x + width / 2, area.bottom + 16, label))

    shapes: list[Shape] = []
    probes = []
    for row, name in enumerate(down.labels):
        baseline = cell(row, 0).y + height / 2 + 4.5
        fixed.append(Text(area.x - 7, baseline, name, LABEL_SIZE, "muted", anchor="end"))
        for column, label in enumerate(across.labels):
            place, text = cell(row, column), texts[row][column]
            shapes.append(place.inset(1, 1, 1, 1).rect(heat_paint(shares[row][column], colour), 3))
            written = unsigned(text) if crowded else text
            if text_width(written, LABEL_SIZE) <= width and height >= LABEL_SIZE:
                shapes.append(words(place.x + width / 2, baseline, written, "ink"))
            said = f"{down.title}: {name}\n{across.title}: {label}\n{text}"
            probes.append(probe(box, f"{row} {column}", place, said))
    if ringed is not None:
        shapes.append(cell(*ringed).rect(Paint("", "ink", 2.5), 4))

    head = (down.title, *(f"{across.title} {label}" for label in across.labels))
    table = DataTable(
        title, head, [(name, *row) for name, row in zip(down.labels, texts, strict=True)]
    )
    cells = Sprite(key_of(box, "cells"), tuple(shapes), Layer.CELLS)
    return SvgChart((card(box, heading, *fixed), cells, *probes), table)


@dataclass(frozen=True, slots=True)
class Scale:
    """It runs from its first tick to its last."""

    ticks: Mapping[float, str]
    title: str = ""

    def share(self, value: float) -> float:
        low, high = min(self.ticks), max(self.ticks)
        return min(max((value - low) / (high - low), 0), 1)


@dataclass(frozen=True)
class Plot:
    """A card with two scales. The table gives it its title, and the note says how to read it."""

    box: Box
    table: DataTable
    across: Scale
    up: Scale
    note: str = ""

    @cached_property
    def area(self) -> Box:
        margin = max(text_width(word, LABEL_SIZE) for word in self.up.ticks.values())
        top = 58 + LEADING * (len(folded(self.box, self.note)) - 1)
        return under(self.box, self.table.caption).inset(
            PADDING + margin + 4, top, PADDING + 12, 44
        )

    def at(self, x: float, y: float) -> Point:
        area = self.area
        right, high = area.width * self.across.share(x), area.height * self.up.share(y)
        return round(area.x + right, 1), round(area.bottom - high, 1)

    def band(self, spans: Sequence[Span]) -> Path:
        edge = [self.at(x, high) for x, _, high in spans]
        edge += [self.at(x, low) for x, low, _ in reversed(spans)]
        return Path(curves.line(edge) + "Z", Paint("seat-0", opacity=0.2))

    def level(self, value: float, colour: str = "ink", dashed: bool = True) -> Path:
        ends = [self.at(x, value) for x in (min(self.across.ticks), max(self.across.ticks))]
        return Path(curves.line(ends), Paint("", colour, 1.8, dashed=dashed))

    def track(self, points: Sequence[Point], colour: str) -> list[Shape]:
        if not points:
            return []
        places = [self.at(*point) for point in points]
        end = Circle(*places[-1], 4.5, Paint(colour, "panel", 1.5))
        return [Path(curves.line(places), Paint("", colour, 2.6)), end]

    def interval(self, span: Span, middle: float, colour: str, hollow: bool) -> list[Shape]:
        x, low, high = span
        stem = Path(curves.line([self.at(x, low), self.at(x, high)]), Paint("", colour, 2.4))
        dot = Paint("panel", colour, 2) if hollow else Paint(colour)
        return [stem, Circle(*self.at(x, middle), 4 if hollow else 2.8, dot)]

    def chart(self, *marks: Shape) -> SvgChart:
        box, area = self.box, self.area
        middle = area.x + area.width / 2
        fixed: list[Shape] = [
            *note(under(box, self.table.caption), self.note),
            Text(middle, box.bottom - 9, self.across.title, LABEL_SIZE, "muted", anchor="middle"),
        ]
        for value, word in self.up.ticks.items():
            y = self.at(0, value)[1]
            fixed.append(Path(curves.line([(area.x, y), (area.right, y)]), Paint("", "line")))
            fixed.append(Text(area.x - 6, y + 4.5, word, LABEL_SIZE, "muted", anchor="end"))
        for value, word in self.across.ticks.items():
            x = self.at(value, 0)[0]
            fixed.append(Text(x, area.bottom + 17, word, LABEL_SIZE, "muted", anchor="middle"))
        drawn = Sprite(key_of(box, "track"), marks, Layer.TOKENS)
        return SvgChart((card(box, self.table.caption, *fixed), drawn), self.table, area)
