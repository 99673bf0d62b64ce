"""Where things go, for any arrangement of tiles."""

import functools
from dataclasses import dataclass

from ghoulash_lab.games.last_game.board import SIDE, Board
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.cards import GAP, Area, places_for
from ghoulash_lab.scene.model import Bounds, Point, Regions, Shape

EDGE = 8
# Room above and to the left of the squares, for their letters and numbers.
RULER = 20
COLUMN, PANEL_HEIGHT, STAGE_HEIGHT, HAND_HEIGHT = 440, 66, 160, 216


# A part of the stage: its name, its shapes, the point that it pops from, and its label.
Part = tuple[str, tuple[Shape, ...], float, float, str]


@dataclass(frozen=True, eq=False, slots=True)
class Layout:
    board: Board
    width: float
    height: float
    cell: float
    # A board that is taller than wide is shown a quarter turn round.
    turned: bool
    # One panel for each seat; the battle or the advice; and the cards.
    panels: tuple[Area, ...]
    stage: Area
    hand: Area

    def point(self, x: float, y: float) -> Point:
        """A point of the board, measured in squares from the corner of a1."""
        if self.turned:
            x, y = y, self.board.width - x
        return EDGE + RULER + x * self.cell, 2 + RULER + y * self.cell

    def centre(self, square: str) -> Point:
        x, y = self.board.xy[square]
        return self.point(x + 0.5, y + 0.5)

    def places(self, cards: int) -> list[Area]:
        """For a hand. The last place is always spare, for the profile."""
        return places_for(cards + 1, self.hand)

    def outline(self, square: str, inset: float = 0) -> str:
        (x, y), side = self.centre(square), self.cell - 2 * inset
        return f"M{x - side / 2:g} {y - side / 2:g}h{side:g}v{side:g}h-{side:g}z"


def outline(area: Area) -> str:
    return curves.box(area.x, area.y, area.width, area.height, 9)


@functools.lru_cache(maxsize=16)
def layout_of(board: Board, players: int) -> Layout:
    long, short = max(board.width, board.height), min(board.width, board.height)
    cell = {2: 31, 3: 23, 4: 29}[long // SIDE]
    right, bottom = EDGE + RULER + long * cell, 2 + RULER + short * cell
    left, two_rows = right + 10, 2 * PANEL_HEIGHT + GAP
    if short == SIDE:  # a row of tiles: everything else goes beneath it
        width, top = right + EDGE, bottom + 10
        panels = Area(EDGE, top, right - EDGE, PANEL_HEIGHT).split(players, 1)
        stage, hand = Area(EDGE, top + PANEL_HEIGHT + GAP, right - EDGE, HAND_HEIGHT).split(2, 1)
    elif long > short:  # three tiles by two: the panels go beneath them
        width = left + COLUMN + EDGE
        panels = _two_rows(Area(EDGE, bottom + 10, right - EDGE, two_rows), players)
        stage = Area(left, 4, COLUMN, STAGE_HEIGHT + 90)
        hand = Area(left, stage.y + stage.height + GAP + 2, COLUMN, HAND_HEIGHT + 60)
    else:
        width = left + COLUMN + EDGE
        panels = _two_rows(Area(left, 4, COLUMN, two_rows), players)
        stage = Area(left, 4 + two_rows + GAP, COLUMN, STAGE_HEIGHT)
        hand = Area(left, stage.y + stage.height + GAP + 2, COLUMN, HAND_HEIGHT)
    height, turned = hand.y + hand.height + 6, board.height > board.width
    return Layout(board, width, height, cell, turned, tuple(panels), stage, hand)


@functools.lru_cache(maxsize=16)
def regions(layout: Layout) -> Regions:
    corners = layout.point(0, 0), layout.point(layout.board.width, layout.board.height)
    right, bottom = (max(axis) + 6 for axis in zip(*corners, strict=True))
    field = (EDGE - 4, 0, right, bottom)
    rest = around(*layout.panels), around(layout.stage), around(layout.hand)
    return Regions(
        board=((field,),),
        meters=tuple((around(panel),) for panel in layout.panels),
        upright=tuple((box,) for box in (field, *rest)),
    )


def around(*areas: Area) -> Bounds:
    return (
        min(area.x for area in areas) - 3,
        min(area.y for area in areas) - 3,
        max(area.x + area.width for area in areas) + 3,
        max(area.y + area.height for area in areas) + 3,
    )


def _two_rows(area: Area, players: int) -> list[Area]:
    upper, lower = area.split(1, 2)
    return upper.split(players - players // 2, 1) + lower.split(players // 2, 1)
