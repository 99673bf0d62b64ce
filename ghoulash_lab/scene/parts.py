"""The furniture that the games share: pieces, meters, trails, arrows, read-outs and icons."""

import functools
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

from ghoulash_lab.language import figure
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Point, Rect, Shape, Text
from ghoulash_lab.scene.theme import seat_colour, text_width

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


def _inked(fill: str, width: float = 5) -> Paint:
    return Paint(fill, "outline", width)


def _blob(numbers: str, paint: Paint) -> Path:
    return Path(curves.blob(curves.points(numbers)), paint)


GHOUL_FACE: tuple[Shape, ...] = (
    Circle(-15, -10, 13, _inked("eye", 4)),
    Circle(17, -8, 9, _inked("eye", 4)),
    Circle(-12, -8, 4.5, Paint("outline")),
    Circle(15, -7, 3.5, Paint("outline")),
    Path("M-30 -26L-3 -16M7 -14L29 -21", Paint("", "outline", 6)),
    Path("M-22 11Q0 5 23 11Q19 28 0 28Q-18 28 -22 11Z", _inked("outline", 3)),
    Path("M-16 10L-11 20L-6 9ZM6 9L11 20L16 10ZM-5 28L0 19L5 28Z", Paint("white")),
)

_CASE = Path("M-14 -26V-37H14V-26", Paint("", "stone-shade", 8))
_CROSS = "M-7 -15H7V-2H20V12H7V25H-7V12H-20V-2H-7Z"

# Each is drawn in a box from -50 to 50.
_ICONS: dict[str, tuple[Shape, ...]] = {
    "ghoul": (
        _blob(
            "-41,-14 -30,-44 0,-48 32,-43 42,-12 39,14 47,40 31,44 26,30 20,52 6,50 2,34 "
            "-8,48 -20,44 -24,30 -33,46 -47,38 -38,14",
            _inked("goo"),
        ),
        Path("M-20 -35Q-8 -41 6 -39", Paint("", "goo-light", 5)),
        *GHOUL_FACE,
    ),
    "splat": (
        _blob(
            "-54,14 -36,2 -30,-22 0,-28 26,-20 32,2 56,8 48,28 28,26 22,42 -4,38 -16,30 -44,38",
            Paint("goo-light", "goo-shade", 5),
        ),
        Circle(41, -22, 5, Paint("goo-shade")),
        Circle(-43, -20, 4, Paint("goo-shade")),
        Path("M-21 -6L-7 8M-7 -6L-21 8M6 -6L20 8M20 -6L6 8", Paint("", "outline", 5.5)),
    ),
    "burst": (
        Path(
            "M-9 -20L-6 -48L9 -21L33 -38L23 -10L50 -4L24 9L38 36L9 23L0 50L-11 23L-38 35L-24 8"
            "L-50 -6L-23 -11L-33 -36Z",
            Paint("goo-light", "goo", 4),
        ),
    ),
    "kit": (_CASE, Rect(-42, -26, 84, 62, _inked("blood"), 11), Path(_CROSS, Paint("white"))),
    "used-kit": (
        Rect(-42, -26, 84, 62, Paint("", "floor-ink", 5), 11),
        Path("M-14 -26V-37H14V-26" + _CROSS + "M-46 44L46 -36", Paint("", "floor-ink", 5)),
    ),
    "hole": (
        Path(
            "M-48 2L-38 -20L-20 -23L-6 -33L14 -27L32 -27L38 -13L49 2L39 20L22 25L8 34L-12 28"
            "L-32 28L-37 14Z",
            _inked("earth"),
        ),
        _blob("-36,-12 -14,-19 16,-19 37,-10 36,16 14,24 -16,24 -37,16", Paint("void")),
    ),
    "debris": (
        Path("M-20 2L-12 -26L12 -32L28 -12L22 12Z", _inked("stone")),
        Path("M-46 34L-42 6L-18 -4L2 12L-2 34Z", _inked("stone-shade")),
        Path("M-2 34L4 10L28 0L46 16L42 34Z", _inked("stone")),
        Path("M-38 -22L-30 -32L-24 -21ZM34 -30L43 -36L45 -24Z", _inked("stone", 4)),
    ),
    "wound": (Path("M0 -46Q34 0 34 16A34 32 0 0 1 -34 16Q-34 0 0 -46Z", Paint("blood")),),
    "skull": (
        Path("M-22 42V24Q-40 16 -40 -6A40 38 0 0 1 40 -6Q40 16 22 24V42Z", _inked("white")),
        Circle(-16, -3, 11, Paint("outline")),
        Circle(16, -3, 11, Paint("outline")),
        Path("M0 10L-4 19H4ZM-8 31V41M8 31V41", _inked("outline", 4)),
    ),
    "crown": (Path("M-38 32L-46 -26L-20 -2L0 -38L20 -2L46 -26L38 32Z", Paint("gold", "gold", 6)),),
    "target": (
        Circle(0, 0, 32, Paint("", "ink", 8)),
        Path("M0 -48V-18M0 18V48M-48 0H-18M18 0H48", Paint("", "ink", 8)),
    ),
}


def icon(name: str, x: float, y: float, size: float, opacity: float = 1) -> Group:
    """A picture centred on a point."""
    return Group(_ICONS[name], x, y, size / 100, opacity)
