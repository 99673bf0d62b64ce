"""Bars and lines on fixed axes."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from ghoulash_lab.language import figure
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.charts.card import (
    LABEL_SIZE,
    LEADING,
    PADDING,
    Box,
    DataTable,
    SvgChart,
    card,
    key_of,
    probe,
    under,
    unsigned,
)
from ghoulash_lab.scene.charts.form import narrow
from ghoulash_lab.scene.charts.heat import Categories
from ghoulash_lab.scene.lettering import text_width, wrapped
from ghoulash_lab.scene.model import Circle, Layer, Paint, Path, Point, Rect, Shape, Sprite, Text

MOST_DOTS = 25
SWATCH = 24
TICK_LEADING = 14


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
