"""Where things go: the Cave, a column of panels beside it, and the Terror cards below."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ghoulash_lab.games.vast.cave import offset
from ghoulash_lab.language import say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.cards import Area
from ghoulash_lab.scene.model import Bounds, Point, Regions, Tab

WIDTH, HEIGHT = 960, 620
CAVE = Area(8, 4, 596, 500)
HEADING = Area(612, 4, 340, 152)
DICE = Area(612, 162, 340, 222)
STACK = Area(612, 390, 340, 114)
HAND = Area(8, 510, 944, 104)
PAD = 12
# Room above and to the left of the tiles, for the names of their columns and rows.
RULER_TOP, RULER_LEFT = 22, 32
LARGEST_TILE = 88
# On a phone: the least side of a tile, in pixels, and the scale at which the Cave fills the screen.
PHONE_TILE, PHONE_SCALE = 46, 0.82


def _box(area: Area) -> Bounds:
    return area.x - 3, area.y - 3, area.x + area.width + 3, area.y + area.height + 3


REGIONS = Regions(
    board=((_box(CAVE),),),
    meters=((_box(HEADING), _box(STACK)), (_box(DICE),)),
    upright=(
        (_box(CAVE),),
        (_box(HEADING), _box(STACK)),
        (_box(DICE),),
        tuple(map(_box, HAND.split(2, 1))),
    ),
)


@dataclass(frozen=True, slots=True)
class Lens:
    """The Cave, fitted to its box."""

    columns: range
    rows: range
    size: float

    @classmethod
    def on(cls, spaces: Collection[int], margin: int) -> "Lens":
        easts, souths = zip(*map(offset, spaces), strict=True)
        columns = range(min(easts) - margin, max(easts) + margin + 1)
        rows = range(min(souths) - margin, max(souths) + margin + 1)
        across = (CAVE.width - RULER_LEFT - 8) // len(columns)
        return cls(
            columns, rows, min(across, (CAVE.height - RULER_TOP - 8) // len(rows), LARGEST_TILE)
        )

    def x(self, east: int) -> float:
        middle = (self.columns[0] + self.columns[-1]) / 2
        return CAVE.centre[0] + RULER_LEFT / 2 - 4 + (east - middle) * self.size

    def y(self, south: int) -> float:
        middle = (self.rows[0] + self.rows[-1]) / 2
        return CAVE.centre[1] + RULER_TOP / 2 - 4 + (south - middle) * self.size

    def centre(self, space: int) -> Point:
        east, south = offset(space)
        return self.x(east), self.y(south)

    def outline(self, space: int, inset: float = 1) -> str:
        (x, y), half = self.centre(space), self.size / 2 - inset
        return curves.box(x - half, y - half, 2 * half, 2 * half, min(4, half))


def tabs(lens: Lens, cards: Iterable[Area], rolling: bool, acting: bool) -> tuple[Tab, Tab]:
    """The dice take room from the Cave only while they are in use."""
    cave, scale = _box(CAVE), round(max(PHONE_TILE / lens.size, PHONE_SCALE), 3)
    left, _, right, bottom = _box(DICE)
    crystals = left, HEADING.y + 58, right, HEADING.y + 96
    points = [(left, bottom - 64, right, bottom - 10)] if acting else []
    hand = *([_box(DICE)] if rolling else points), *map(_box, cards)
    return (
        Tab(say("Cave"), cave, (crystals,), hand, None, ("ghoul",), scale, leads=True),
        Tab(say("Scores"), cave, (_box(HEADING),), (_box(STACK),), None, ("ghoul",), scale),
    )


def outline(area: Area) -> str:
    return curves.box(area.x, area.y, area.width, area.height, 8)


def dice_row(index: int, rows: int) -> Area:
    """A row of the Vile Ghoul's chart."""
    pitch = 132 / rows
    return Area(DICE.x + 6, DICE.y + 26 + index * pitch, DICE.width - 12, pitch)


def pair_row(index: int) -> Area:
    """One of the Ghoul's choices of two dice."""
    return Area(DICE.x + PAD, DICE.y + 96 + index * 40, DICE.width - 2 * PAD, 36)
