"""The City's own pictures, each drawn in a box from -50 to 50."""

import functools

from ghoulash_lab.games.city.options import SUPPLIES, Kind, Thing
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.parts import icon


def _inked(fill: str, width: float = 5) -> Paint:
    return Paint(fill, "outline", width)


_PICTURES: dict[Kind, tuple[Shape, ...]] = {
    Kind.FOOD: (
        Path("M-39 -34V36Q0 54 39 36V-34Z", _inked("stone")),
        Path("M-39 -24Q0 -12 39 -24V29Q0 45 -39 29Z", _inked("white", 3)),
        Path("M-39 -34Q0 -56 39 -34Q0 -16 -39 -34Z", _inked("night-ink")),
    ),
    Kind.FLARES: (
        Path("M18 -50L23 -33L42 -40L35 -22L50 -12L32 -8L30 8L-6 -22L10 -28Z", _inked("brass", 4)),
        Path("M-44 30L8 -22L24 -6L-28 46Z", _inked("blood")),
        Path("M-12 -2L-2 -12L14 4L4 14Z", Paint("white")),
    ),
    Kind.AMMO: (
        Path("M-17 -24V-42H10Q26 -40 30 -33Q26 -26 10 -24Z", _inked("brass", 4)),
        Path("M-22 -24H22L16 40H-28Z", _inked("stone-shade")),
        Path("M-33 42H21", Paint("", "outline", 10)),
        Path("M-8 -8H6M-10 7H4M-11 22H3", Paint("", "brass", 7)),
    ),
    Kind.KITS: (icon("kit", 0, 0, 100),),
    Kind.HOLE: (icon("hole", 0, 0, 100),),
    Kind.GHOUL: (icon("ghoul", 0, 0, 100),),
    Kind.SCAVENGERS: (
        Path("M-44 44Q-50 -34 0 -48Q50 -34 44 44Z", _inked("earth")),
        Circle(0, 4, 29, _inked("skin", 4)),
        Path("M-31 -12H31V8H-31Z", Paint("outline")),
        Path("M-18 -3L-8 -1M18 -3L8 -1", Paint("", "white", 7)),
        Path("M-10 21Q2 16 12 19", Paint("", "outline", 4)),
    ),
}
_CRATE = Rect(-47, -47, 94, 94, _inked("skin", 6), 10)
BULLET = "M-5 10V-3Q-5 -9 0 -12Q5 -9 5 -3V10Z"
HOUSE = "M-7 6V-1L0 -7L7 -1V6Z"
COMPASS: tuple[Shape, ...] = (
    Circle(0, 0, 15, Paint("panel", "line", 1, 0.92)),
    Path("M0 -12L4 -5H-4Z", Paint("blood")),
    Text(0, 8, "N", 13, bold=True, anchor="middle"),
)


def picture(kind: Kind, x: float, y: float, size: float, opacity: float = 1) -> Group:
    return Group(_PICTURES[kind], x, y, size / 100, opacity)


@functools.lru_cache(maxsize=256)
def token(thing: Thing, size: float, opacity: float = 1) -> tuple[Shape, ...]:
    """A thing as it lies on the chart: supplies in a crate, and food with its weight."""
    shapes = _PICTURES[thing.kind]
    if thing.kind in SUPPLIES:
        shapes = (_CRATE, picture(thing.kind, 0, 0, 76))
    elif thing.kind is Kind.FOOD:
        weight = str(thing.pounds or "?")
        shapes = (*shapes, Text(0, 29, weight, 52, "outline", bold=True, anchor="middle"))
    return (Group(shapes, scale=size / 100, opacity=opacity),)
