"""What changes on a chart: light and darkness, what was found or hidden, and the piece."""

import functools
from collections.abc import Iterator

from ghoulash_lab.games.city.chart import Chart, Squares, members
from ghoulash_lab.games.city.drawing import streets
from ghoulash_lab.games.city.drawing.art import picture, token
from ghoulash_lab.games.city.drawing.layout import CELL, Sheet, districts
from ghoulash_lab.games.city.options import Kind, Scenario, Thing
from ghoulash_lab.games.city.state import Layout, Player
from ghoulash_lab.games.city.words import NOUNS, described
from ghoulash_lab.language import cached_by_language, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Layer, Paint, Path, Shape, Sprite
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import seat_colour

TOKEN = 27
# What the player has not found yet is paler.
UNFOUND = 0.75


def draw_field(
    sheet: Sheet, scenario: Scenario, player: Player, layout: Layout | None, name: str
) -> Iterator[Sprite]:
    chart, seat, origin = sheet.chart, sheet.seat, sheet.origin
    yield Sprite(f"ground {seat}", streets.ground(chart), Layer.GROUND, *origin)
    yield Sprite(f"walls {seat}", streets.walls(chart), Layer.WALLS, *origin)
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
    return (Path(streets.filled(chart, room), Paint("brass", opacity=0.8)),)


@functools.lru_cache(maxsize=256)
def _searched(chart: Chart, squares: Squares) -> tuple[Shape, ...]:
    return (Path(streets.filled(chart, squares), Paint("night-ink", opacity=0.33)),)


@functools.lru_cache(maxsize=256)
def _trodden(chart: Chart, squares: Squares) -> tuple[Shape, ...]:
    """A dot on each square that is known to hold no surprise."""
    places = map(chart.grid.column_row, members(squares))
    dots = "".join(f"M{(x + 0.5) * CELL:g} {(y + 0.5) * CELL:g}h.1" for x, y in places)
    return (Path(dots, Paint("", "earth", 5)),)


def _found(sheet: Sheet, scenario: Scenario, player: Player) -> Iterator[Sprite]:
    for square, thing in player.found.items():
        if thing.kind is Kind.FOOD:
            there = square not in player.taken
        elif thing.kind is Kind.HOLE:
            there = bool(player.holes >> square & 1)
        else:
            there = player.left_in(scenario, square) > 0
        if there:
            yield _thing(sheet, square, thing, True)
    for square in members(player.ghouls_met):
        fighting = player.battle and player.battle.square == square and not player.battle.won
        yield _ghoul(sheet, square, True, bool(fighting or scenario.ghouls_stay))
    for building in sorted(player.lurking(scenario)):
        yield from _scavengers(sheet, building, True)


def _hidden(sheet: Sheet, player: Player, layout: Layout) -> Iterator[Sprite]:
    for square, thing in sorted(layout.things.items()):
        if square not in player.found:
            yield _thing(sheet, square, thing, False)
    for square in sorted(layout.ghouls):
        if not player.ghouls_met >> square & 1:
            yield _ghoul(sheet, square, False, True)
    for building in sorted(layout.scavengers - player.scavengers_met):
        yield from _scavengers(sheet, building, False)


def _label(what: str, where: str, found: bool) -> str:
    if found:
        return say("Found at {square}: {thing}", square=where, thing=what)
    return say("Hidden at {square}: {thing}", square=where, thing=what)


@cached_by_language(1024)
def _thing(sheet: Sheet, square: int, thing: Thing, found: bool) -> Sprite:
    shapes = token(thing, TOKEN) if found else token(thing, TOKEN - 3, UNFOUND)
    label = _label(described(thing), sheet.chart.names[square], found)
    key = f"thing {sheet.seat} {square}"
    return Sprite(key, shapes, Layer.TOKENS, *sheet.centre(square), label, "pop")


@cached_by_language(1024)
def _ghoul(sheet: Sheet, square: int, found: bool, alive: bool) -> Sprite:
    """In a corner of its square, which it may share."""
    shape = icon("ghoul" if alive else "splat", -6, 6, 19, 1 if found else UNFOUND)
    what = NOUNS[Kind.GHOUL] if alive else say("a dead Ghoul")
    label, key = _label(what, sheet.chart.names[square], found), f"ghoul {sheet.seat} {square}"
    return Sprite(key, (shape,), Layer.PIECES, *sheet.centre(square), label, "pop")


@cached_by_language(64)
def _scavengers(sheet: Sheet, building: int, found: bool) -> tuple[Sprite, ...]:
    """They have no square of their own, so they stand at every door."""
    chart = sheet.chart
    (left, top), size = sheet.origin, 20
    doors = map(sheet.centre, chart.doorways(building))
    faces = (picture(Kind.SCAVENGERS, x - left + 7, y - top - 7, size) for x, y in doors)
    tint = Paint("blood", opacity=0.22 if found else 0.14)
    floor = Path(streets.filled(chart, chart.areas[building].squares), tint)
    shapes: tuple[Shape, ...] = (floor, *faces)
    label = say("Scavengers are in building {number}", number=building)
    key = f"scavengers {sheet.seat} {building}"
    return (Sprite(key, shapes, Layer.TRAILS, left, top, label, "fade"),)


def _piece(sheet: Sheet, player: Player, name: str) -> Iterator[Sprite]:
    seat, square = sheet.seat, player.square
    route = tuple(map(sheet.centre, player.walk))
    x, y = route[-1]
    if len(route) > 1:
        trail = parts.trail([(px - x, py - y) for px, py in route], seat_colour(seat), 0.9)
        yield Sprite(f"trail {seat}", (trail,), Layer.TRAILS, x, y, entrance="fade")
    shapes: list[Shape] = [parts.piece(seat, 0, 0, 22)]
    if square in player.found or player.ghouls_met >> square & 1:
        shapes = [parts.piece(seat, 9, -10, 17)]  # aside, so that what is underfoot still shows
    elif player.lit:
        shapes.append(picture(Kind.FLARES, 13, -9, 18))
    label = say("{who} is at {square}", who=name, square=sheet.chart.names[square])
    yield Sprite(f"piece {seat}", tuple(shapes), Layer.PIECES, x, y, label, route=route)
