"""A hunter's grid: streets and buildings, what is known to be in them, and the piece."""

import functools
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from ghoulash_lab.games.paper.drawing.panels import ICONS, Sheet
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.town import Town
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Exit, Extras, Hunter, Layout
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import (
    Circle,
    Group,
    Layer,
    Paint,
    Path,
    Point,
    Rect,
    Shape,
    Sprite,
    Text,
)
from ghoulash_lab.scene.panels import CHART_HEIGHT, CHART_TOP, INNER, MARGIN
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import seat_colour

# The room for the coordinates, to the left and below.
ROW_NUMBERS, COLUMN_LETTERS = 18, 12
LARGEST_CELL = 56
SMALLEST_LABELLED = 13

_FOUND = marked("{who} found {thing} on {square}")
_HIDDEN = marked("{square} hides {thing} from {who}")

# In the tray and the read-out, a blocked exit stands beside the things.
EXIT = "exit"


def sheet_for(seat: int, town: Town) -> Sheet:
    grid, left = town.grid, Sheet.of(seat, town.grid).left
    across, down = INNER - ROW_NUMBERS, CHART_HEIGHT - COLUMN_LETTERS
    cell = min(across // grid.width, down // grid.height, LARGEST_CELL)
    x = left + MARGIN + ROW_NUMBERS + (across - cell * grid.width) // 2
    return Sheet(seat, grid, left, cell, (x, CHART_TOP + (down - cell * grid.height) // 2))


@functools.lru_cache(maxsize=16)
def draw_town(seat: int, town: Town) -> tuple[Sprite, ...]:
    sheet, grid = sheet_for(seat, town), town.grid
    cell = sheet.cell
    width, height = grid.width * cell, grid.height * cell
    ground: tuple[Shape, ...] = (
        Rect(0, 0, width, height, Paint("street")),
        Path(_covering(sheet, sorted(town.shaded)), Paint("building")),
        *_coordinates(town, cell),
    )
    seams = [f"M{x * cell} 0v{height}" for x in range(1, grid.width)]
    seams += [f"M0 {y * cell}h{width}" for y in range(1, grid.height)]
    # A dot as well as a shade tells a building's square from the street.
    spots = (grid.column_row(square) for square in sorted(town.shaded))
    dots = "".join(f"M{(x + 0.5) * cell:g} {(y + 0.5) * cell:g}h.1" for x, y in spots)
    walls = parts.walls(grid.walls(), cell)
    built = (
        Path("".join(seams), Paint("", "wall", 0.6, 0.2)),
        Path(dots, Paint("", "wall", cell / 9, 0.35)),
        Path("".join(_sill(sheet, door, (0, 0)) for door in town.exits), Paint("", "panel", 2.5)),
        Path(walls.data, Paint("", "wall", max(1.2, cell / 10))),
        Rect(0, 0, width, height, Paint("", "wall", 2), 2),
    )
    doors = (Rect(*_inset(sheet, start), Paint("", "accent", 2), 3) for start in town.starts)
    return (
        Sprite(f"town {seat}", ground, Layer.GROUND, *sheet.origin),
        Sprite(f"walls {seat}", built, Layer.WALLS, *sheet.origin),
        Sprite(f"starts {seat}", tuple(doors), Layer.TRAILS),
    )


def _inset(sheet: Sheet, square: int) -> tuple[float, float, float, float]:
    (x, y), gap = sheet.corner(square), sheet.cell * 0.16
    return x + gap, y + gap, sheet.cell - 2 * gap, sheet.cell - 2 * gap


def _coordinates(town: Town, cell: float) -> Iterator[Text]:
    grid, every = town.grid, -int(-SMALLEST_LABELLED // cell)
    for row in range(0, grid.height, every):
        y = (grid.height - row - 0.5) * cell + 4
        yield Text(-4, y, str(row + 1), 11, "muted", anchor="end")
    for column in range(0, grid.width, every):
        x, y = (column + 0.5) * cell, grid.height * cell + 12
        yield Text(x, y, town.columns[column], 11, "muted", anchor="middle")


def _covering(sheet: Sheet, squares: Sequence[int]) -> str:
    """Sorted squares as a box for each run along a row."""
    cell, width, boxes = sheet.cell, sheet.grid.width, []
    for _, run in groupby(enumerate(squares), lambda at: (at[1] - at[0], (at[1] - 1) // width)):
        (_, first), *rest = run
        column, row = sheet.grid.column_row(first)
        length = (1 + len(rest)) * cell
        boxes.append(f"M{column * cell} {row * cell}h{length}v{cell}h-{length}z")
    return "".join(boxes)


def draw_places(sheet: Sheet, squares: Sequence[int], doors: Sequence[Exit]) -> Sprite:
    """Where the thing in hand may be hidden."""
    sills = "".join(_sill(sheet, door, (0, 0)) for door in doors)
    shapes = (
        Path(_covering(sheet, sorted(squares)), Paint("goo", opacity=0.25)),
        Path(sills, Paint("", "accent", 4)),
    )
    return Sprite("places", tuple(s for s in shapes if s.data), Layer.TRAILS, *sheet.origin)


def doorway(sheet: Sheet, door: Exit) -> Point:
    (x1, y1), (x2, y2) = map(sheet.centre, door)
    return (x1 + x2) / 2, (y1 + y2) / 2


def _sill(sheet: Sheet, door: Exit, origin: Point) -> str:
    x, y = doorway(sheet, door)
    x, y, half = x - sheet.origin[0] + origin[0], y - sheet.origin[1] + origin[1], sheet.cell * 0.4
    across = door[1] - door[0] == sheet.grid.width
    return curves.line([(x - half, y), (x + half, y)] if across else [(x, y - half), (x, y + half)])


def barrier(sheet: Sheet, door: Exit, opacity: float = 1) -> tuple[Shape, ...]:
    """The thick line that the rulebook draws in a doorframe."""
    sill, thick = _sill(sheet, door, sheet.origin), sheet.cell / 4
    return (
        Path(sill, Paint("", "outline", thick + 2.5, opacity)),
        Path(sill, Paint("", "blood", thick, opacity)),
    )


def draw_search(
    sheet: Sheet, scenario: GridScenario, hunter: Hunter, name: str
) -> Iterator[Sprite]:
    seat, town = sheet.seat, scenario.town
    # A sprite to a row, so that a walk sends only the rows that it crosses.
    for row, run in groupby(sorted(hunter.chart), lambda square: (square - 1) // sheet.grid.width):
        yield Sprite(f"lit {seat} {row}", _lit(seat, town, tuple(run)), Layer.CELLS, *sheet.origin)
    slain = {battle.room for battle in hunter.battles if battle.won}
    for square, mark in hunter.chart.items():
        if mark is not Mark.NOTHING:
            ghoul = Mark.DESTROYED if square in slain else Mark.GHOUL
            marks = (mark, ghoul) if square in hunter.extras.shared else (mark,)
            taken = mark in hunter.items and square != hunter.room and square not in hunter.left
            yield _token(sheet, scenario, square, marks, _FOUND, name, 0.45 if taken else 1)
    yield from _barriers(sheet, scenario, hunter.extras.blocked, 1)
    if (way_out := scenario.way_out(hunter)) is not None:
        yield _finish(sheet, scenario, way_out, scenario.heading_for(hunter) is not None)
    if hunter.room is not None:
        yield from _piece(sheet, scenario, hunter, name)


def draw_hidden(
    sheet: Sheet, scenario: GridScenario, hunter: Hunter, name: str, layout: Layout, extras: Extras
) -> Iterator[Sprite]:
    """What only the hider knows."""
    for square, thing in sorted(layout.items()):
        if square not in hunter.chart:
            marks = (thing, Mark.GHOUL) if square in extras.shared else (thing,)
            yield _token(sheet, scenario, square, marks, _HIDDEN, name, 0.8)
    yield from _barriers(sheet, scenario, extras.blocked - hunter.extras.blocked, 0.6)


@functools.lru_cache(maxsize=1024)
def _lit(seat: int, town: Town, squares: tuple[int, ...]) -> tuple[Shape, ...]:
    sheet = sheet_for(seat, town)
    return tuple(
        Path(_covering(sheet, some), Paint(colour))
        for colour, indoors in (("street-lit", False), ("building-lit", True))
        if (some := [square for square in squares if (square in town.shaded) == indoors])
    )


def _token(
    sheet: Sheet,
    scenario: GridScenario,
    square: int,
    marks: tuple[Thing, ...],
    template: str,
    name: str,
    opacity: float,
) -> Sprite:
    cell, thing = sheet.cell, scenario.noun(marks[0])
    shapes = [picture(scenario, marks[0], 0, 0, cell * 0.88, opacity)]
    if len(marks) > 1:
        thing = say("{most} and {last}", most=thing, last=scenario.noun(marks[1]))
        shapes = [
            picture(scenario, mark, side * cell, side * cell, cell * 0.68, opacity)
            for mark, side in zip(marks[::-1], (-0.17, 0.15), strict=True)
        ]
    label = say(template, who=name, thing=thing, square=scenario.name(square))
    key = f"token {sheet.seat} {square}"
    return Sprite(key, tuple(shapes), Layer.TOKENS, *sheet.centre(square), label, "pop")


def _barriers(
    sheet: Sheet, scenario: GridScenario, doors: Iterable[Exit], opacity: float
) -> Iterator[Sprite]:
    for door in sorted(doors):
        one, other = map(scenario.name, door)
        label = say("The exit between {one} and {other} is blocked", one=one, other=other)
        key, shapes = f"{EXIT} {sheet.seat} {one} {other}", barrier(sheet, door, opacity)
        yield Sprite(key, shapes, Layer.TOKENS, label=label, entrance="fade")


def _finish(sheet: Sheet, scenario: GridScenario, square: int, due: bool) -> Sprite:
    unit = sheet.cell / 20
    # It keeps to its square, or it would stick out from behind the battle card.
    glow = Rect(-9 * unit, -9 * unit, 18 * unit, 18 * unit, Paint("gold", "outline"), 3 * unit)
    colour = "on-seat" if due else "accent"
    flag: tuple[Shape, ...] = (
        *([glow] if due else []),
        Path(f"M{-3 * unit:g} {5 * unit:g}v{-10 * unit:g}l{8 * unit:g} {3 * unit:g}"
             f"l{-8 * unit:g} {3 * unit:g}", Paint(colour, colour, 1.5 * unit)),
    )  # fmt: skip
    label = say("The finish is on {square}", square=scenario.name(square))
    return Sprite(f"finish {sheet.seat}", flag, Layer.TOKENS, *sheet.centre(square), label, "pop")


class Squares:
    """Each square's place on a sheet, worked out once: a move offers hundreds of them."""

    def __init__(self, seat: int, town: Town) -> None:
        sheet = sheet_for(seat, town)
        side, every = sheet.cell, range(len(town.names))
        self.centres = [sheet.centre(square) for square in every]
        self.outlines = [
            f"M{x:g} {y:g}h{side}v{side}h-{side}z" for x, y in map(sheet.corner, every)
        ]
        self._points = [f"{x:g} {y:g}" for x, y in self.centres]
        self._width = min(3.5, side / 8)

    def trail(self, way: Sequence[int], colour: str) -> Path:
        """Drawn through its bends alone."""
        points, steps = self._points, zip(way, way[1:], way[2:], strict=False)
        bends = [points[square] for before, square, after in steps if before + after != 2 * square]
        data = "M" + "L".join([points[way[0]], *bends, points[way[-1]]])
        return Path(data, _dashes(colour, self._width))


squares_of = functools.lru_cache(maxsize=16)(Squares)


@functools.lru_cache(maxsize=64)
def _dashes(colour: str, width: float) -> Paint:
    return Paint("", colour, width, dashed=True)


def _piece(sheet: Sheet, scenario: GridScenario, hunter: Hunter, name: str) -> Iterator[Sprite]:
    seat, cell, here = sheet.seat, sheet.cell, hunter.walk[-1]
    if len(hunter.walk) > 1:
        line = squares_of(seat, scenario.town).trail(hunter.walk, seat_colour(seat))
        yield Sprite(f"trail {seat}", (line,), Layer.TRAILS, entrance="fade")
    if hunter.chart[here] is Mark.NOTHING:
        figure = parts.piece(seat, 0, 0, min(cell * 0.85, 30))
    else:  # stand aside, so that what is underfoot still shows
        figure = parts.piece(seat, cell * 0.45, cell * -0.45, min(cell * 0.75, 26))
    label = say("{who} is on {square}", who=name, square=scenario.name(here))
    route = tuple(map(sheet.centre, hunter.walk))
    yield Sprite(f"piece {seat}", (figure,), Layer.PIECES, *route[-1], label, route=route)


# Pictures of what a scenario adds, each in a box from -50 to 50.


def _inked(fill: str) -> Paint:
    return Paint(fill, "outline", 6)


_PICTURES: dict[Thing, tuple[Shape, ...]] = {
    "isotope": (
        Circle(0, 0, 46, _inked("brass")),
        Path(
            "M0 0L-18 -31A36 36 0 0 0 -36 0ZM0 0H36A36 36 0 0 0 18 -31Z"
            "M0 0L-18 31A36 36 0 0 0 18 31Z",
            Paint("outline"),
        ),
        Circle(0, 0, 9, Paint("outline", "brass", 5)),
    ),
    "food": (
        Path("M-34 -30V32A34 13 0 0 0 34 32V-30Z", _inked("white")),
        Path("M-34 -10A34 13 0 0 0 34 -10V18A34 13 0 0 1 -34 18Z", _inked("ember")),
        Path("M-34 -30A34 13 0 0 0 34 -30A34 13 0 0 0 -34 -30Z", _inked("stone")),
    ),
    "victim": (
        Path("M-22 10L-40 -26M22 10L40 -26", Paint("", "outline", 20)),
        Path("M-22 10L-40 -26M22 10L40 -26", Paint("", "skin", 10)),
        Path("M-26 46V18Q-26 0 0 0Q26 0 26 18V46Z", _inked("lilac")),
        Circle(0, -22, 20, _inked("skin")),
    ),
    "fire": (
        Path(
            "M2 -48Q40 -12 38 14A37 33 0 0 1 -37 14Q-37 -6 -24 -22L-15 -6Q-2 -22 2 -48Z",
            _inked("ember"),
        ),
        Path("M0 2Q18 18 16 28A16 14 0 0 1 -16 28Q-16 18 0 2Z", Paint("blood")),
    ),
    EXIT: (
        Rect(-46, -20, 92, 40, _inked("blood"), 6),
        Path("M-24 11L-12 -11M12 11L24 -11", Paint("", "white", 11)),
    ),
}


def picture(
    scenario: GridScenario, thing: Thing, x: float, y: float, size: float, opacity: float = 1
) -> Group:
    if thing in ICONS:
        return icon(ICONS[thing], x, y, size, opacity)
    shapes = _PICTURES.get(thing) or _lettered(thing[0].upper(), scenario.kinds[thing].is_item)
    return Group(shapes, x, y, size / 100, opacity)


@functools.lru_cache(maxsize=64)
def _lettered(letter: str, is_item: bool) -> tuple[Shape, ...]:
    """A crate for an item, and a warning sign for an obstacle."""
    crate, sign = Rect(-40, -40, 80, 80, _inked("sky"), 10), "M0 -52L52 0L0 52L-52 0Z"
    initial = Text(0, 21, letter, 58, "outline", bold=True, anchor="middle")
    return (crate if is_item else Path(sign, _inked("ember"))), initial


def compass(x: float, y: float, north: str) -> Group:
    rose = (
        Circle(0, 0, 9.5, Paint("", "muted", 1)),
        Path("M-14 0L-3 -3H3L14 0L3 3L0 14L-3 3Z", Paint("muted")),
        Path("M0 -15L4 0H-4Z", Paint("danger")),
        Text(0, -17, north, 11, "muted", bold=True, anchor="middle"),
    )
    return Group(rose, x, y)
