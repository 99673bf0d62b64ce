"""What a game hands over to be drawn. Colours are names from `theme.py`."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from enum import IntEnum
from typing import Literal

Point = tuple[float, float]
# Left, top, right and bottom.
Bounds = tuple[float, float, float, float]

# Boxes of one width, which are cut from a scene and joined one below another.
Pane = tuple[Bounds, ...]

# The view moves by this share of its box at a time, so most steps leave the sheet where it was.
STRIDE = 1 / 4


@dataclass(frozen=True, slots=True)
class Paint:
    fill: str = ""
    stroke: str = ""
    width: float = 1
    opacity: float = 1
    dashed: bool = False


@dataclass(frozen=True, slots=True)
class Rect:
    x: float
    y: float
    width: float
    height: float
    paint: Paint
    radius: float = 0


@dataclass(frozen=True, slots=True)
class Circle:
    x: float
    y: float
    radius: float
    paint: Paint


@dataclass(frozen=True, slots=True)
class Path:
    data: str
    paint: Paint


@dataclass(frozen=True, slots=True)
class Text:
    """One line, with its baseline at `y`. Past `fit` units of width it is cut with an ellipsis."""

    x: float
    y: float
    text: str
    size: float = 15
    colour: str = "ink"
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"
    fit: float = 0


@dataclass(frozen=True, slots=True)
class Group:
    shapes: tuple["Shape", ...]
    x: float = 0
    y: float = 0
    scale: float = 1
    opacity: float = 1


@dataclass(frozen=True, slots=True)
class Crop:
    """Only what falls inside a box."""

    shapes: tuple["Shape", ...]
    box: Bounds


Shape = Rect | Circle | Path | Text | Group | Crop


class Layer(IntEnum):
    """Back to front. Sprites in one layer may be drawn in any order."""

    BACKDROP = 0
    GROUND = 1
    CELLS = 2
    WALLS = 3
    TRAILS = 4
    TOKENS = 5
    PIECES = 6
    PANELS = 7
    OVERLAYS = 8
    MARKS = 9
    NOTES = 10


@dataclass(frozen=True, slots=True)
class Sprite:
    """Shapes that appear, move and change together. The same key in the next scene is the same
    thing, so the board can animate it. Keys reach the browser: they must hold no secret."""

    key: str
    shapes: tuple[Shape, ...]
    layer: Layer
    x: float = 0
    y: float = 0
    # What a screen reader says. Without it, the sprite is decoration.
    label: str = ""
    # How it arrives when it is new or has changed.
    entrance: Literal["none", "fade", "pop"] = "none"
    # The points that it passed on its way here, from where it stood. With only its own point,
    # it glides straight there.
    route: tuple[Point, ...] = ()


@dataclass(frozen=True, slots=True)
class Offer:
    """Something to click. With no `outline` it is a button beside the prompt."""

    label: str
    # The action that it plays, as text.
    action: str = ""
    # What is selected afterwards; the game gets it back as `Stage.picked`.
    pick: tuple[str, ...] = ()
    # A bot that then acts for the person, for as long as the actor and the phase stay the same.
    delegate: str = ""
    # The area that takes the click, as path data, and its middle, for the arrow keys.
    outline: str = ""
    centre: Point = (0, 0)
    # A key that takes it at once.
    shortcut: str = ""
    # Drawn while the pointer or the focus is on it.
    preview: tuple[Shape, ...] = ()
    primary: bool = False
    # How a hint names it, where the label has figures that the hint would repeat.
    brief: str = ""


@dataclass(frozen=True, slots=True)
class Regions:
    """The parts of a scene that can go on air alone, side by side or stacked."""

    board: tuple[Pane, ...] = ()
    meters: tuple[Pane, ...] = ()
    # Everything, from the top of an upright picture down.
    upright: tuple[Pane, ...] = ()
    # The keys of sprites that lie among the meters, and mean nothing without the board.
    of_the_board: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Tab:
    """What a phone shows at once, as boxes of the scene. A sprite is in the box with its middle."""

    name: str
    # It takes the room that is left, and can be panned and zoomed. It may be a viewport's box.
    map: Bounds
    # A row that is too wide for the screen is swiped sideways.
    above: tuple[Bounds, ...] = ()
    below: tuple[Bounds, ...] = ()
    # It covers the map's foot, or its side if it is taller than wide.
    over: Bounds | None = None
    # The keys of sprites to keep in sight. In each part, the first that is there counts.
    follow: tuple[str, ...] = ()
    # The map starts at this scale, if it would be smaller when whole.
    scale: float = 0
    # Whether the phone turns to this tab by itself.
    leads: bool = False


@dataclass(frozen=True, slots=True)
class Viewport:
    """A box of the scene that looks onto a larger sheet, which the board can pan and zoom.

    The sheet lies off the scene's edge, clear of any other. A sprite, offer or place is on it if
    its own point is. Its sprites show over the scene's lower layers, and under `Layer.PANELS`.
    """

    name: str
    box: Bounds
    sheet: Bounds
    # The point of the sheet to keep in sight, such as a piece.
    follow: Point
    # Until the viewer zooms. At 0, the whole sheet shows.
    scale: float = 1

    def holds(self, x: float, y: float) -> bool:
        left, top, right, bottom = self.sheet
        return left <= x <= right and top <= y <= bottom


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
    """What a viewport shows where nobody can pan it: in a still, a GIF or a video."""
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


@dataclass(frozen=True, slots=True)
class Scene:
    width: float
    height: float
    sprites: tuple[Sprite, ...]
    # Whose move it is, and for the one who must act, what to do.
    prompt: str
    offers: tuple[Offer, ...] = ()
    # Where the keyboard starts from.
    focus: Point = (0, 0)
    # Points that annotations can name, such as the middle of each room.
    places: Mapping[str, Point] = field(default_factory=dict)
    # The actor can choose from the public view, so people who share a screen need no curtain.
    needs_no_secret: bool = False
    # The choice needs the actor's secrets, but is seen by all once it is made.
    is_face_up: bool = False
    regions: Regions = Regions()
    # Whether it holds something to read, and so stays up longer when the board runs by itself.
    lingers: bool = False
    viewports: tuple[Viewport, ...] = ()
    # Without any, a phone shows the whole picture.
    tabs: tuple[Tab, ...] = ()
