"""What a viewport shows where nobody can pan it: in a still, a GIF or a video."""

from collections.abc import Iterable
from dataclasses import dataclass

from ghoulash_lab.scene.model import Point, Viewport

# The view moves by this share of its box at a time, so most steps leave the sheet where it was.
STRIDE = 1 / 4


@dataclass(frozen=True, slots=True)
class Framing:
    """Where the origin of the sheet's coordinates falls in the scene, and at what scale."""

    x: float
    y: float
    scale: float

    def shown_at(self, point: Point) -> Point:
        return round(self.x + point[0] * self.scale, 2), round(self.y + point[1] * self.scale, 2)


def viewport_at(viewports: Iterable[Viewport], x: float, y: float) -> Viewport | None:
    return next((viewport for viewport in viewports if viewport.holds(x, y)), None)


def framing(viewport: Viewport) -> Framing:
    box, sheet = viewport.box, viewport.sheet
    whole = min((box[axis + 2] - box[axis]) / (sheet[axis + 2] - sheet[axis]) for axis in (0, 1))
    scale = viewport.scale or round(whole, 3)

    def offset(axis: int) -> float:
        low, high, span = sheet[axis], sheet[axis + 2], (box[axis + 2] - box[axis]) / scale
        middle = (low + high) / 2
        slack, stride = max(0, (high - low - span) / 2), span * STRIDE
        aside = round((viewport.follow[axis] - middle) / stride) * stride
        centre = middle + max(-slack, min(aside, slack))
        return round((box[axis] + box[axis + 2]) / 2 - centre * scale)

    return Framing(offset(0), offset(1), scale)
