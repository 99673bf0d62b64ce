"""The Last Game's view as a scene."""

import functools
from dataclasses import replace

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.last_game.drawing.field import draw_field
from ghoulash_lab.games.last_game.drawing.layout import Layout, around, layout_of, regions
from ghoulash_lab.games.last_game.drawing.menu import Menu, Selection, prompt
from ghoulash_lab.games.last_game.drawing.offers import fill
from ghoulash_lab.games.last_game.drawing.panels import draw_hand, draw_panel, draw_rows
from ghoulash_lab.games.last_game.drawing.stage import draw_stage
from ghoulash_lab.games.last_game.effects import touched
from ghoulash_lab.games.last_game.state import Action
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import say
from ghoulash_lab.scene.model import Point, Scene, Tab

# The side of a square on a phone, in pixels: sixteen of them fill its width.
PHONE_SQUARE = 22


def draw(view: LastGameView, stage: Stage[Action]) -> Scene:
    names = stage.names
    layout = layout_of(view.box.board, len(names))
    menu = Menu(layout, view, names, stage.actions, Selection.of(view, stage))
    words = prompt(view, names)
    if stage.actions and view.actor is not None:
        fill(menu)
        words = f"{names[menu.seat]}, {menu.instruction}"

    sprites = [*draw_field(layout, view, names), *menu.lights(), *draw_stage(menu)]
    for seat, area in enumerate(layout.panels):
        sprites += draw_panel(area, view, seat, names[seat])
    me = view.me
    sprites += draw_hand(menu, me) if me else draw_rows(layout.hand, view, names)
    return Scene(
        layout.width,
        layout.height,
        tuple(sprites),
        words,
        tuple(menu.offers),
        focus=_focus(menu),
        places=_places(layout),
        regions=regions(layout),
        needs_no_secret=view.phase in ("tokens", "start"),
        is_face_up=view.phase not in ("replenish", "discard"),
        lingers=_has_news(view),
        tabs=_tabs(menu),
    )


def _tabs(menu: Menu) -> tuple[Tab, Tab]:
    """The stage covers part of the board while it has news, or advice on the cards."""
    layout, view = menu.layout, menu.view
    setting_up = view.phase in ("tokens", "start")
    if view.me:
        *places, profile = layout.places(held := len(menu.picked.hand))
        # With room for the badge at each card's corner.
        cards = (*places[:held], profile)
        hand = tuple((a.x - 6, a.y - 9, a.x + a.width + 2, a.y + a.height + 2) for a in cards)
    else:
        rows = layout.hand.split(1, len(layout.panels))
        each = 1 if len(rows) == 2 else 2
        hand = tuple(around(*rows[first : first + each]) for first in range(0, len(rows), each))
    stage, seat = around(layout.stage), view.mover if view.actor is None else view.actor
    news = view.result or view.battle or view.attempt or view.phase in ("discard", "target")
    shown = (news and not menu.lit) or (menu.actions and view.phase == "replenish")
    board = Tab(
        say("Board"),
        regions(layout).board[0][0],
        above=tuple(map(around, layout.panels)),
        below=() if setting_up else hand,
        over=stage if shown else None,
        follow=("trouble", f"piece {view.mover}", f"player {seat}", f"hand {seat}"),
        scale=round(PHONE_SQUARE / layout.cell, 3),
        leads=True,
    )
    in_a_row = len({area.y for area in layout.panels}) == 1
    everyone = board.above if in_a_row else (around(*layout.panels),)
    return board, replace(board, name=say("Scores"), above=everyone, over=stage, leads=False)


def _has_news(view: LastGameView) -> bool:
    """An Action is aimed at someone or a battle has moved on, which a pass does not do."""
    table, battle = view.table, view.battle
    if battle and view.phase == "challenge":
        latest = (battle.fighter, *battle.challengers)[-1]
        return view.actor == next(filter(table.can_react, table.after(latest)))
    if view.attempt and view.phase == "inaction":
        return bool(touched(view.box, table, view.attempt))
    return bool(battle or view.attempt)


def _focus(menu: Menu) -> Point:
    """The keyboard starts from the token in hand or the piece, or else from the cards."""
    layout, me = menu.layout, menu.view.me
    if not menu.lit:
        return layout.hand.x, layout.hand.y
    squares = (menu.picked.token, me and me.square, layout.board.squares[0])
    return layout.centre(next(square for square in squares if square and square in layout.board.xy))


@functools.lru_cache(maxsize=16)
def _places(layout: Layout) -> dict[str, Point]:
    """Each square by its name, each player's panel as "seat 0", and "battle"."""
    return {
        **{square: layout.centre(square) for square in layout.board.squares},
        **{f"seat {seat}": area.centre for seat, area in enumerate(layout.panels)},
        "battle": layout.stage.centre,
    }
