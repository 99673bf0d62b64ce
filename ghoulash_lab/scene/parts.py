"""The furniture that the games share: pieces, meters, trails, arrows and read-outs."""

import functools
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from ghoulash_lab.language import figure
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.lettering import text_width
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Point, Rect, Shape, Text
from ghoulash_lab.scene.theme import seat_colour

# Each seat has an outline and a numeral as well as a colour.
_PIECE_OUTLINES = (
    curves.disc(0, 0, 13),
    "M0 -15.5L15.5 0L0 15.5L-15.5 0Z",
    curves.box(-12, -12, 24, 24, 3),
    "M-7.5 -13H7.5L15 0L7.5 13H-7.5L-15 0Z",
)
MOST_BOXES = 30


@functools.lru_cache(maxsize=256)
def piece(seat: int, x: float = 0, y: float = 0, size: float = 26) -> Group:
    outline = _PIECE_OUTLINES[seat]
    shapes = (
        Path(outline, Paint("", "on-seat", 5)),
        Path(outline, Paint(seat_colour(seat))),
        Text(0, 5.6, str(seat + 1), 16, "on-seat", bold=True, anchor="middle"),
    )
    return Group(shapes, x, y, size / 26)


@functools.lru_cache(maxsize=256)
def meter(filled: int, boxes: int, x: float, y: float, width: float, height: float = 20) -> Group:
    """Boxes crossed off from the left, or a plain bar when there are too many to count."""
    empty, full = Paint("paper", "line"), Paint("blood")
    if boxes > MOST_BOXES:
        bar = Rect(0, 0, width * filled / boxes, height, full, 4)
        return Group((Rect(0, 0, width, height, empty, 4), bar), x, y)
    pitch = width / boxes
    shapes: list[Shape] = [
        Rect(index * pitch, 0, pitch - 3, height, full if index < filled else empty, 4)
        for index in range(boxes)
    ]
    arm = min(pitch - 3, height) * 0.2
    if filled:
        crosses = "".join(
            f"M{index * pitch + (pitch - 3) / 2 - arm:.1f} {height / 2 - arm:.1f}"
            f"l{2 * arm:.1f} {2 * arm:.1f}m0 {-2 * arm:.1f}l{-2 * arm:.1f} {2 * arm:.1f}"
            for index in range(min(filled, boxes))
        )
        shapes.append(Path(crosses, Paint("", "white", 2)))
    return Group(tuple(shapes), x, y)


def walls(segments: Iterable[tuple[int, int, int, int]], cell: float) -> Path:
    data = "".join(
        curves.line([(x1 * cell, y1 * cell), (x2 * cell, y2 * cell)]) for x1, y1, x2, y2 in segments
    )
    return Path(data, Paint("", "wall", max(cell / 12, 1.5)))


def trail(points: Sequence[Point], colour: str, opacity: float = 1) -> Path:
    return Path(curves.line(points), Paint("", colour, 3.5, opacity, dashed=True))


def arrow(start: Point, end: Point, colour: str = "gold") -> tuple[Shape, ...]:
    """An arrow, or a ring if it goes nowhere."""
    if start == end:
        return (Circle(*start, 21, Paint("", colour, 4.5, 0.9)),)
    length = math.dist(start, end)
    along, aside = (end[0] - start[0]) / length, (end[1] - start[1]) / length

    def at(back: float, off: float) -> Point:
        x, y = end[0] - along * back - aside * off, end[1] - aside * back + along * off
        return round(x, 1), round(y, 1)

    side = [(length - 8, 3.5), (22, 3.5), (22, 11)]
    corners = [*(at(b, o) for b, o in side), at(3, 0), *(at(b, -o) for b, o in reversed(side))]
    return (Path(curves.line(corners) + "Z", Paint(colour, "panel", 1.5, 0.92)),)


def badge(x: float, y: float, text: str, colour: str) -> Group:
    """A short word on a pill, whose left end is at `x`."""
    width = text_width(text, 14, bold=True) + 18
    label = Text(width / 2, 5, text, 14, "on-seat", bold=True, anchor="middle")
    return Group((Rect(0, -11, width, 22, Paint(colour), 11), label), x, y)


def readout(x: float, y: float, width: float, title: str, value: str, colour: str = "ink") -> Group:
    shapes = (
        Rect(0, 0, width, 50, Paint("paper"), 8),
        Text(12, 19, title, 14, "muted", fit=width - 16),
        Text(12, 41, value, 19, colour, bold=True, fit=width - 16),
    )
    return Group(shapes, x, y)


def odds_text(chance: Fraction) -> str:
    """A small fraction and its percentage, which is 0 or 100 only when it is exactly so."""
    if chance in (0, 1):
        return figure(f"{int(chance) * 100}%")
    rounded = round(chance * 100)
    percent = figure("<1%" if rounded == 0 else ">99%" if rounded == 100 else f"{rounded}%")
    return f"{chance} · {percent}" if chance.denominator < 100 else percent
