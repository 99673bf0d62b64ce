"""The box that shapes stay within. It errs on the large side."""

import functools
from collections.abc import Iterable

from fontTools.pens.boundsPen import ControlBoundsPen
from fontTools.svgLib.path.parser import parse_path

from ghoulash_lab.scene.model import Bounds, Circle, Crop, Group, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.theme import text_width

_LEFT_OF_ANCHOR = {"start": 0, "middle": 0.5, "end": 1}


@functools.lru_cache(maxsize=4096)
def bounds(shapes: tuple[Shape, ...]) -> Bounds:
    return union(map(_of_one, shapes)) if shapes else (0, 0, 0, 0)


def union(boxes: Iterable[Bounds]) -> Bounds:
    lefts, tops, rights, bottoms = zip(*boxes, strict=True)
    return min(lefts), min(tops), max(rights), max(bottoms)


def overlap(one: Bounds, other: Bounds) -> Bounds | None:
    left, top = max(one[0], other[0]), max(one[1], other[1])
    right, bottom = min(one[2], other[2]), min(one[3], other[3])
    return (left, top, right, bottom) if left < right and top < bottom else None


def apart(boxes: Iterable[Bounds]) -> list[Bounds]:
    """Boxes that cover these, and do not overlap one another."""
    found: list[Bounds] = []
    for box in boxes:
        while touched := [other for other in found if overlap(other, box)]:
            found = [other for other in found if other not in touched]
            box = union([box, *touched])
        found.append(box)
    return found


def moved(box: Bounds, x: float, y: float, scale: float = 1) -> Bounds:
    return x + box[0] * scale, y + box[1] * scale, x + box[2] * scale, y + box[3] * scale


def _of_one(shape: Shape) -> Bounds:
    match shape:
        case Rect(x, y, width, height, paint):
            return _stroked((x, y, x + width, y + height), paint)
        case Circle(x, y, radius, paint):
            return _stroked((x - radius, y - radius, x + radius, y + radius), paint)
        case Path(data, paint):
            return _stroked(_of_path(data), paint)
        case Text(x, y, text, size, _, bold, anchor, fit):
            width = min(text_width(text, size, bold), fit or float("inf")) * 1.3 + size
            left = x - _LEFT_OF_ANCHOR[anchor] * width
            return left - size / 4, y - size * 1.15, left + width + size / 4, y + size * 0.4
        case Group(shapes, x, y, scale):
            return moved(bounds(shapes), x, y, scale)
        case Crop(shapes, box):
            return overlap(bounds(shapes), box) or box


@functools.lru_cache(maxsize=4096)
def _of_path(data: str) -> Bounds:
    pen = ControlBoundsPen(None)
    parse_path(data, pen)
    return pen.bounds or (0, 0, 0, 0)


def _stroked(box: Bounds, paint: Paint) -> Bounds:
    half = paint.width / 2 if paint.stroke else 0
    return box[0] - half, box[1] - half, box[2] + half, box[3] + half
