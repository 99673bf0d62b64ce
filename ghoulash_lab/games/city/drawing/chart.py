"""A player's City Chart: the printed streets, light and darkness, the finds and the piece."""

import functools
from collections.abc import Iterable, Iterator
from itertools import groupby

from ghoulash_lab.games.city.chart import Chart, Squares, members
from ghoulash_lab.games.city.drawing.art import picture, token
from ghoulash_lab.games.city.drawing.layout import BORDER, CELL, Sheet, districts
from ghoulash_lab.games.city.options import NOUNS, SUPPLIES, Kind, Scenario, Thing, described
from ghoulash_lab.games.city.state import Layout, Player, lying
from ghoulash_lab.language import cached_by_language, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import seat_colour

Segment = tuple[int, int, int, int]

TOKEN = 27
# What the player has not found yet is paler.
UNFOUND = 0.75


def draw_field(
    sheet: Sheet, scenario: Scenario, player: Player, layout: Layout | None, name: str
) -> Iterator[Sprite]:
    chart, seat, origin = sheet.chart, sheet.seat, sheet.origin
    yield Sprite(f"ground {seat}", _ground(chart), Layer.GROUND, *origin)
    yield Sprite(f"walls {seat}", _walls(chart), Layer.WALLS, *origin)
    lit = chart.rooms[chart.room_of[player.square]].squares if player.lit else 0
    if lit:
        yield Sprite(f"light {seat}", _light(chart, lit), Layer.CELLS, *origin, "", "fade")
    known = player.searched & chart.indoors.squares & ~lit
    trodden = player.entered & ~chart.home
    # A district at a time, so that a step sends only the part that it changed.
    for number, district in enumerate(districts(chart)):
        if part := known & district.squares:
            yield Sprite(f"searched {seat} {number}", _searched(chart, part), Layer.CELLS, *origin)
        if part := trodden & district.squares:
            yield Sprite(f"trodden {seat} {number}", _trodden(chart, part), Layer.TRAILS, *origin)
    yield from _found(sheet, scenario, player)
    if layout:
        yield from _hidden(sheet, player, layout)
    yield from _piece(sheet, player, name)


@functools.lru_cache(maxsize=128)
def _light(chart: Chart, room: Squares) -> tuple[Shape, ...]:
    return (Path(_filled(chart, room), Paint("brass", opacity=0.8)),)


@functools.lru_cache(maxsize=256)
def _searched(chart: Chart, squares: Squares) -> tuple[Shape, ...]:
    return (Path(_filled(chart, squares), Paint("night-ink", opacity=0.33)),)


@functools.lru_cache(maxsize=256)
def _trodden(chart: Chart, squares: Squares) -> tuple[Shape, ...]:
    """A dot on each square that is known to hold no surprise."""
    places = map(chart.grid.column_row, members(squares))
    dots = "".join(f"M{(x + 0.5) * CELL:g} {(y + 0.5) * CELL:g}h.1" for x, y in places)
    return (Path(dots, Paint("", "earth", 5)),)


def _found(sheet: Sheet, scenario: Scenario, player: Player) -> Iterator[Sprite]:
    things = {
        square: thing
        for square, thing in player.found.items()
        if (player.holes if thing.kind is Kind.HOLE else ~player.picked_up) >> square & 1
    }
    boxes = {s: supply for s, supply in player.boxes.items() if player.left_in(scenario, s) > 0}
    for square, thing in lying(things, boxes):
        yield _thing(sheet, square, thing, True, square in things and square in boxes)
    for square in members(player.ghouls_met):
        fighting = player.battle and player.battle.square == square and not player.battle.won
        yield _ghoul(sheet, square, True, bool(fighting or scenario.ghouls_stay))
    for building in sorted(player.lurking(scenario)):
        yield _scavengers(sheet, building, True)


def _hidden(sheet: Sheet, player: Player, layout: Layout) -> Iterator[Sprite]:
    for square, thing in sorted(lying(layout.things, layout.boxes)):
        if square not in player.found and square not in player.boxes:
            shared = square in layout.things and square in layout.boxes
            yield _thing(sheet, square, thing, False, shared)
    for square in sorted(layout.ghouls):
        if not player.ghouls_met >> square & 1:
            yield _ghoul(sheet, square, False, True)
    for building in sorted(layout.scavengers - player.scavengers_met):
        yield _scavengers(sheet, building, False)


def _label(what: str, where: str, found: bool) -> str:
    if found:
        return say("Found at {square}: {thing}", square=where, thing=what)
    return say("Hidden at {square}: {thing}", square=where, thing=what)


@cached_by_language(1024)
def _thing(sheet: Sheet, square: int, thing: Thing, found: bool, shared: bool) -> Sprite:
    """A box and a cache on one square are smaller, and stand corner to corner."""
    is_box = thing.kind in SUPPLIES
    shapes = token(thing, TOKEN) if found else token(thing, TOKEN - 3, UNFOUND)
    if shared:
        aside = -7 if is_box else 7
        shapes = (Group(shapes, aside, aside, 0.72),)
    label = _label(described(thing), sheet.chart.names[square], found)
    key = f"{'box' if is_box else 'thing'} {sheet.seat} {square}"
    return Sprite(key, shapes, Layer.TOKENS, *sheet.centre(square), label, "pop")


@cached_by_language(1024)
def _ghoul(sheet: Sheet, square: int, found: bool, alive: bool) -> Sprite:
    """In a corner of its square, which it may share."""
    shape = icon("ghoul" if alive else "splat", -6, 6, 19, 1 if found else UNFOUND)
    what = NOUNS[Kind.GHOUL] if alive else say("a dead Ghoul")
    label, key = _label(what, sheet.chart.names[square], found), f"ghoul {sheet.seat} {square}"
    return Sprite(key, (shape,), Layer.PIECES, *sheet.centre(square), label, "pop")


@cached_by_language(64)
def _scavengers(sheet: Sheet, building: int, found: bool) -> Sprite:
    """They have no square of their own, so they stand at every door."""
    chart = sheet.chart
    (left, top), size = sheet.origin, 20
    doors = map(sheet.centre, chart.doorways(building))
    faces = (picture(Kind.SCAVENGERS, x - left + 7, y - top - 7, size) for x, y in doors)
    tint = Paint("blood", opacity=0.22 if found else 0.14)
    floor = Path(_filled(chart, chart.areas[building].squares), tint)
    shapes: tuple[Shape, ...] = (floor, *faces)
    label = say("Scavengers are in building {number}", number=building)
    key = f"scavengers {sheet.seat} {building}"
    return Sprite(key, shapes, Layer.TRAILS, left, top, label, "fade")


def _piece(sheet: Sheet, player: Player, name: str) -> Iterator[Sprite]:
    seat, square = sheet.seat, player.square
    route = tuple(map(sheet.centre, player.walk))
    x, y = route[-1]
    if len(route) > 1:
        trail = parts.trail([(px - x, py - y) for px, py in route], seat_colour(seat), 0.9)
        yield Sprite(f"trail {seat}", (trail,), Layer.TRAILS, x, y, entrance="fade")
    shapes: list[Shape] = [parts.piece(seat, 0, 0, 22)]
    if square in player.found or square in player.boxes or player.ghouls_met >> square & 1:
        shapes = [parts.piece(seat, 9, -10, 17)]  # aside, so that what is underfoot still shows
    elif player.lit:
        shapes.append(picture(Kind.FLARES, 13, -9, 18))
    label = say("{who} is at {square}", who=name, square=sheet.chart.names[square])
    yield Sprite(f"piece {seat}", tuple(shapes), Layer.PIECES, x, y, label, route=route)


# The printed chart, which never changes


def _filled(chart: Chart, squares: Squares) -> str:
    """Path data for some squares, a run of each row at a time."""
    places = (chart.grid.column_row(square) for square in members(squares))
    return "".join(
        f"M{first * CELL} {row * CELL}h{length * CELL}v{CELL}h-{length * CELL}z"
        for row, first, length in _runs((row, column) for column, row in places)
    )


@functools.lru_cache(maxsize=8)
def _ground(chart: Chart) -> tuple[Shape, ...]:
    grid = chart.grid
    width, height = grid.width * CELL, grid.height * CELL
    lines = [(x, y, x, y + 1) for x in range(grid.width + 1) for y in range(grid.height)]
    lines += [(x, y, x + 1, y) for x in range(grid.width) for y in range(grid.height + 1)]
    buildings, shelter = _filled(chart, chart.indoors.squares), _filled(chart, chart.home)
    x, y = (CELL * along for along in grid.column_row(chart.start))
    roof, home = CELL // 2 - 2, Paint("white", "outline", 1.2)
    shapes: list[Shape] = [
        Rect(-BORDER, -BORDER, width + 2 * BORDER, height + 2 * BORDER, Paint("paper")),
        Rect(0, 0, width, height, Paint("tile-0")),
        Path(buildings + shelter, Paint("", "stone", 20, 0.28)),
        Path(buildings, Paint("night")),
        # Not green, which marks the squares to go to.
        Path(shelter, Paint("tile-2")),
        Path(shelter, Paint("sky", opacity=0.4)),
        Path(_stroked(lines), Paint("", "stone", 1, 0.3)),
        Path(
            f"M{x + CELL / 2:g} {y + 2}l{roof} {roof}h-3v{roof}h-{2 * roof - 6}v-{roof}h-3z", home
        ),
        Rect(0, 0, width, height, Paint("", "wall", 3)),
    ]
    for row in range(grid.height):
        number = str(grid.height - row)
        shapes.append(
            Text(-BORDER / 2, (row + 0.5) * CELL + 5, number, 13, "muted", False, "middle")
        )
    for column in range(grid.width):
        at = (column + 0.5) * CELL, height + BORDER / 2 + 5
        shapes.append(Text(*at, str(column + 1), 13, "muted", anchor="middle"))
    for building in chart.buildings:
        column, row = grid.column_row(chart.areas[building].listed[0])
        shapes.append(Text(column * CELL + 6, row * CELL + 18, str(building), 13, "stone", True))
    return tuple(shapes)


@functools.lru_cache(maxsize=8)
def _walls(chart: Chart) -> tuple[Shape, ...]:
    lines = _stroked(chart.grid.walls())
    sills = "".join(
        f"M{x * CELL - 5} {y * CELL + 6}h10v{CELL - 12}h-10z"
        if x == end
        else f"M{x * CELL + 6} {y * CELL - 5}v10h{CELL - 12}v-10z"
        for x, y, end, _ in _doorways(chart)
    )
    return (
        Path(sills, Paint("ember", "earth", 1, 0.9)),
        Path(lines, Paint("", "outline", 6)),
        Path(lines, Paint("", "stone", 3.5)),
    )


def _doorways(chart: Chart) -> Iterator[Segment]:
    grid = chart.grid
    for square in grid.squares:
        x, y = grid.column_row(square)
        for other in grid.neighbours[square]:
            if other > square and chart.room_of[other] != chart.room_of[square]:
                beside = grid.column_row(other)[1] == y
                yield (x + 1, y, x + 1, y + 1) if beside else (x, y + 1, x + 1, y + 1)


def _stroked(segments: Iterable[Segment]) -> str:
    """Path data for sides of squares, joined where they run on."""
    sides = list(segments)
    down = _runs((x, y) for x, y, end, _ in sides if x == end)
    across = _runs((y, x) for x, y, end, _ in sides if x != end)
    return "".join(
        [f"M{x * CELL} {y * CELL}v{length * CELL}" for x, y, length in down]
        + [f"M{x * CELL} {y * CELL}h{length * CELL}" for y, x, length in across]
    )


def _runs(places: Iterable[tuple[int, int]]) -> Iterator[tuple[int, int, int]]:
    """Each line, with the start and length of each unbroken run along it."""
    numbered = enumerate(sorted(places))
    for (line, _), run in groupby(numbered, lambda each: (each[1][0], each[1][1] - each[0])):
        along = [place[1] for _, place in run]
        yield line, along[0], len(along)
