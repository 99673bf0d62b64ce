"""Charts of a figure that luck moves: a track inside its band, and a row of intervals."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ghoulash_lab.scene import curves
from ghoulash_lab.scene.charts.card import (
    LABEL_SIZE,
    LEADING,
    PADDING,
    Box,
    DataTable,
    SvgChart,
    card,
    folded,
    key_of,
    note,
    under,
)
from ghoulash_lab.scene.lettering import text_width
from ghoulash_lab.scene.model import Circle, Layer, Paint, Path, Point, Shape, Sprite, Text

# A place along the chart, and the lowest and highest value there.
Span = tuple[float, float, float]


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
