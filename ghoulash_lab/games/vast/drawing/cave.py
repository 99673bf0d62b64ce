"""The Cave: its tiles, the Ghoul, and what is about to happen to them."""

import functools
from collections.abc import Iterator
from fractions import Fraction

from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.cave import ENTRANCE, Tile, marked_by, shifted, space_name
from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import CAVE, Lens
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.stack import Unseen
from ghoulash_lab.games.vast.state import Phase
from ghoulash_lab.games.vast.tiles import next_to_fall
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene.model import Layer, Paint, Path, Rect, Shape, Sprite, Text

# A smaller tile has no room for figures.
LEGIBLE = 40
_TOKENS = {Room.CRYSTAL: art.CRYSTAL, Room.TREASURE: art.TREASURE}


def draw_cave(view: VastView, lens: Lens, name: str) -> Iterator[Sprite]:
    table = view.table
    floor = Rect(CAVE.x, CAVE.y, CAVE.width, CAVE.height, Paint("cavern"), 12)
    yield Sprite("cave", (floor,), Layer.BACKDROP)
    yield Sprite("rulers", _rulers(lens), Layer.GROUND)
    chances = Unseen(view.stack, table).crystal_chances()
    for space, tile in sorted(table.cave.items()):
        chance = chances.get(tile.serial)
        face = view.tiles[tile.serial] if view.tiles and not tile.lit else tile.face
        shapes = _tile(
            tile._replace(serial=0, face=None),
            face.room if face else None,
            "" if face or chance is None else _percent(chance),
            lens.size,
            space == table.ghoul,
        )
        x, y = lens.centre(space)
        label = _tile_label(space, tile._replace(face=face), chance)
        yield Sprite(f"tile {tile.serial}", shapes, Layer.CELLS, x, y, label, "fade", ((x, y),))
    yield from _marks(view, lens)
    if table.ghoul:
        x, y = lens.centre(table.ghoul)
        piece = art.place(art.ghoul(bool(view.rules.chart)), 0, 0, lens.size * 0.66)
        label = say("{who} is on {space}.", who=name, space=words.space_words(table.ghoul))
        route = tuple(map(lens.centre, table.walk[1:])) or ((x, y),)
        yield Sprite("ghoul", (piece,), Layer.PIECES, x, y, label, route=route)


def _tile_label(space: int, tile: Tile, chance: Fraction | None = None) -> str:
    name = space_name(space)
    if tile.symbol is None:
        return say("The Entrance")
    symbol = words.SYMBOLS[tile.symbol]
    if tile.face is None:
        template = marked("{space}: Dark, {symbol}, {percent} for a Crystal")
        return say(template, space=name, symbol=symbol, percent=_percent(chance or Fraction(0)))
    room = words.ROOMS[tile.face.room]
    if not tile.lit:
        return say("{space}: Dark, {symbol}, hiding {room}", space=name, symbol=symbol, room=room)
    if tile.face.room in _TOKENS and not tile.token:
        room = say("{room}, now empty", room=room)
    sides = words.side_words(tile.walls) or "–"
    return say("{space}: {room}, walls {sides}", space=name, room=room, sides=sides)


def _percent(chance: Fraction) -> str:
    return f"{round(100 * chance) if chance in (0, 1) else min(99, max(1, round(100 * chance)))}%"


@functools.lru_cache(maxsize=1024)
def _tile(tile: Tile, room: Room | None, odds: str, size: float, crowded: bool) -> art.Art:
    """With the Ghoul on it, what the tile holds moves to a corner."""
    inside: list[Shape]
    token = _TOKENS.get(room) if room else None
    x, y, scale = (30, -27, 0.66) if crowded else (0, 0, 1)
    if tile.lit:
        inside = list(art.lit_tile(tile.walls))
        if tile.symbol is None:
            inside.append(art.place(art.ARCH, x, y, 78 * scale))
        elif token and tile.token:
            inside.append(art.place(token, x, y, 66 * scale))
        elif room is Room.CRYSTAL:
            inside.append(art.place(art.SHARDS, x, y, 46 * scale))
    else:
        assert tile.symbol
        inside, symbol = [art.DARK_TILE], art.SYMBOLS[tile.symbol]
        if token:
            inside += [art.place(symbol, -28, 30, 26), art.place(token, x, y, 52 * scale, 0.8)]
        elif odds and size >= LEGIBLE and not crowded:
            colour = "rock-ink" if odds == "0%" else "crystal"
            figure = Text(0, 38, odds, round(min(26, 1400 / size)), colour, anchor="middle")
            inside += [art.place(symbol, 0, -12, 42, 0.8), figure]
        else:
            inside.append(art.place(symbol, x, y, 46 * scale * scale, 0.8))
    return (art.place(tuple(inside), 0, 0, size),)


@functools.lru_cache(maxsize=64)
def _rulers(lens: Lens) -> art.Art:
    def name(east: int, south: int) -> str:
        return space_name(shifted(ENTRANCE, east, south)) if east or south else "0"

    every = 1 if lens.size >= 28 else 3
    top, left = lens.y(lens.rows[0]) - lens.size / 2, lens.x(lens.columns[0]) - lens.size / 2
    return (
        *(
            Text(lens.x(east), top - 6, name(east, 0), 12, "rock-ink", anchor="middle")
            for east in lens.columns
            if east % every == 0
        ),
        *(
            Text(left - 5, lens.y(south) + 4, name(0, south), 12, "rock-ink", anchor="end")
            for south in lens.rows
            if south % every == 0
        ),
    )


def _marks(view: VastView, lens: Lens) -> Iterator[Sprite]:
    table = view.table
    if table.dragon is not None:
        reach = marked_by(view.rules.dragon_die[table.dragon], table.here)
        if spaces := [space for space in reach if space in table.cave]:
            glow = Path("".join(lens.outline(s, 3) for s in spaces), Paint("", "ember", 2.5))
            yield Sprite("flare", (glow,), Layer.TRAILS, entrance="fade")
    if table.phase is Phase.TURN:
        ring = Path(lens.outline(table.marked[0], 0), Paint("", "white", 4))
        yield Sprite("turning", (ring,), Layer.TOKENS)
    if table.collapsing and not table.result and (falling := next_to_fall(table)):
        shift = lens.size * 0.3
        crack = (Rect(-44, -54, 88, 108, Paint("cavern"), 30), *art.CRACK)
        cracks = (
            art.place(crack, x - shift, y - shift, shift) for x, y in map(lens.centre, falling)
        )
        edges = Path("".join(map(lens.outline, falling)), Paint("", "ember", 2, dashed=True))
        label = say("Next to fall: {spaces}", spaces=", ".join(map(space_name, falling)))
        yield Sprite("falling", (edges, *cracks), Layer.TOKENS, label=label)
    if table.may_escape(view.rules) and not table.result:
        ring = Path(lens.outline(ENTRANCE, 0), Paint("", "crystal", 4))
        yield Sprite(
            "way out", (ring,), Layer.TOKENS, label=say("The way out is open."), entrance="pop"
        )


def draw_ending(view: VastView) -> Iterator[Sprite]:
    if view.result and not view.result.truncated:
        won = bool(view.result.winners)
        text = say("Escaped!") if won else say("The Cave collapses")
        shapes = (
            Rect(-190, -25, 380, 50, Paint("crystal" if won else "ember", "void", 2), 25),
            Text(0, 9, text, 26, "void", bold=True, anchor="middle", fit=360),
        )
        yield Sprite(
            "ending", shapes, Layer.OVERLAYS, CAVE.centre[0], CAVE.y + CAVE.height - 36, text, "pop"
        )
