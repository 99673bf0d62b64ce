"""The playing field: tiles, walls, tokens and pieces."""

import functools
import string
from collections.abc import Iterator, Sequence

from ghoulash_lab.games.last_game.board import SIDE
from ghoulash_lab.games.last_game.box import HIDDEN
from ghoulash_lab.games.last_game.drawing import art
from ghoulash_lab.games.last_game.drawing.layout import RULER, Layout
from ghoulash_lab.games.last_game.state import Token
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import again, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import Circle, Layer, Paint, Path, Shape, Sprite, Text
from ghoulash_lab.scene.theme import seat_colour

# Where pieces stand, in squares from the middle, when they share it with a token or each other.
_CORNERS = ((0.32, -0.32), (-0.32, 0.32), (-0.32, -0.32), (0.32, 0.32))


def draw_field(layout: Layout, view: LastGameView, names: Sequence[str]) -> Iterator[Sprite]:
    yield from _tiles(layout)
    for square, stack in view.stacks.items():
        yield _stack(layout, view, square, stack)
    for seat, player in enumerate(view.table.players):
        if player.start:
            ring = Circle(0, 0, layout.cell * 0.3, Paint("", seat_colour(seat), 2, 0.55))
            yield Sprite(f"start {seat}", (ring,), Layer.CELLS, *layout.centre(player.start))
        if square := view.table.squares[seat] or "":
            yield from _piece(layout, view, seat, square, names[seat])
    yield from _trouble(layout, view)


@functools.lru_cache(maxsize=16)
def _tiles(layout: Layout) -> tuple[Sprite, Sprite]:
    board = layout.board

    def line(*corners: tuple[float, float]) -> str:
        return curves.line([layout.point(*corner) for corner in corners])

    ground: list[Shape] = []
    seams, frames = "", ""
    for index, tile in enumerate(board.tiles):
        x, y = tile.column * SIDE, tile.row * SIDE
        frame = line((x, y), (x + SIDE, y), (x + SIDE, y + SIDE), (x, y + SIDE)) + "Z"
        ground.append(Path(frame, Paint(f"tile-{index}")))
        frames += frame
        for step in range(1, SIDE):
            seams += line((x + step, y), (x + step, y + SIDE))
            seams += line((x, y + step), (x + SIDE, y + step))
    ground += [
        Path("".join(map(layout.outline, board.shaded)), Paint("ink", opacity=0.11)),
        Path(seams, Paint("", "ink", 1, 0.1)),
        Path(frames, Paint("", "muted", 1.2, 0.7)),
        *_rulers(layout),
    ]
    walls = "".join(line((x1, y1), (x2, y2)) for x1, y1, x2, y2 in board.walls())
    return (
        Sprite("tiles", tuple(ground), Layer.GROUND),
        Sprite("walls", (Path(walls, Paint("", "wall", layout.cell / 8)),), Layer.WALLS),
    )


def _rulers(layout: Layout) -> Iterator[Text]:
    across: dict[float, str] = {}
    down: dict[float, str] = {}
    for square in layout.board.squares:
        (x, y), letters = layout.centre(square), square.rstrip(string.digits)
        halves = letters, square.removeprefix(letters)
        across[x], down[y] = halves[::-1] if layout.turned else halves
    for x, word in across.items():
        yield Text(x, RULER - 4, word, 13, "muted", anchor="middle")
    for y, word in down.items():
        yield Text(RULER + 3, y + 4.5, word, 13, "muted", anchor="end")


def stack_words(view: LastGameView, square: str) -> str:
    """As in "a Hole on a face-down token"."""
    words = ""
    for token in view.stacks[square]:
        title: str = again(view.face(token).title)
        if _peeked(view, token):
            title = say("{token} (face down)", token=title)
        words = say("{upper} on {lower}", upper=title, lower=words) if words else title
    return words


def _peeked(view: LastGameView, token: Token) -> bool:
    return token.face == HIDDEN and view.face(token).effect != "hidden"


def _stack(layout: Layout, view: LastGameView, square: str, stack: tuple[Token, ...]) -> Sprite:
    """The top token, and the one beneath peeping out. A taller stack shows its height."""
    cell, top = layout.cell, stack[-1]
    if len(stack) == 1:
        shapes = _token(view, top, 0, cell * 0.88)
    else:
        shapes = _token(view, stack[-2], -cell * 0.17, cell * 0.66)
        shapes += _token(view, top, cell * 0.14, cell * 0.7)
    if len(stack) > 2:
        x = cell * 0.32
        shapes += (
            Circle(-x, x, 7, Paint("white", "outline")),
            Text(-x, x + 4, str(len(stack)), 11, "outline", bold=True, anchor="middle"),
        )
    at = layout.centre(square)
    label = say("On {square}: {tokens}", square=square, tokens=stack_words(view, square))
    return Sprite(f"token {top.number}", shapes, Layer.TOKENS, *at, label, "pop", (at,))


def _token(view: LastGameView, token: Token, offset: float, size: float) -> tuple[Shape, ...]:
    if _peeked(view, token):  # still on its back, with what the viewer knows showing through
        back = Circle(offset, offset, size * 0.5, Paint("moss", "goo", size * 0.06))
        return back, art.token(view.face(token), offset, offset, size * 0.7)
    return (art.token(view.face(token), offset, offset, size),)


def _piece(
    layout: Layout, view: LastGameView, seat: int, square: str, name: str
) -> Iterator[Sprite]:
    table, cell, at = view.table, layout.cell, layout.centre(square)
    route: tuple[tuple[float, float], ...] = (at,)
    if table.walk and table.walk.seat == seat and table.walk.squares[-1] == square:
        route = tuple(map(layout.centre, view.route()))
        trail = parts.trail(route, seat_colour(seat), 0.8)
        yield Sprite("trail", (trail,), Layer.TRAILS, entrance="fade")
    sharing = [other for other, there in enumerate(table.squares) if there == square]
    x, y, size = 0.0, 0.0, cell * 0.8
    if square in table.stacks or len(sharing) > 1:
        across, down = _CORNERS[sharing.index(seat)]
        x, y, size = across * cell, down * cell, cell * 0.56
    shapes: tuple[Shape, ...] = (parts.piece(seat, x, y, size),)
    if seat == table.mover and table.turns and not view.result:
        shapes = (Circle(x, y, size * 0.88, Paint(seat_colour(seat), opacity=0.3)), *shapes)
    label = say(
        "{who} is in a Hole on {square}" if table.players[seat].in_hole else "{who} is on {square}",
        who=name,
        square=square,
    )
    yield Sprite(f"piece {seat}", shapes, Layer.PIECES, *at, label, route=route)


def _trouble(layout: Layout, view: LastGameView) -> Iterator[Sprite]:
    """Where the battle is, and where an announced Action is aimed."""
    battle, attempt = view.battle, view.attempt
    square = battle.square if battle else attempt.square or attempt.origin if attempt else None
    if square:
        colour = "accent" if battle and battle.won else "danger"
        ring = Circle(0, 0, layout.cell * 0.78, Paint("", colour, 3))
        yield Sprite("trouble", (ring,), Layer.MARKS, *layout.centre(square), entrance="pop")
    if attempt and attempt.origin and attempt.square:
        arrow = parts.arrow(layout.centre(attempt.origin), layout.centre(attempt.square), "danger")
        yield Sprite("aim", arrow, Layer.MARKS, entrance="fade")
