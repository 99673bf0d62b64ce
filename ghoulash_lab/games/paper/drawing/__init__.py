"""The paper game's view as a scene."""

import functools

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.paper.drawing.offers import (
    draw_tray,
    hiding_offers,
    hunting_offers,
    in_hand,
    prompt,
)
from ghoulash_lab.games.paper.drawing.panels import (
    HEIGHT,
    PANEL_HEIGHT,
    REGIONS,
    Sheet,
    battle_card,
    draw_odds,
    draw_panel,
    draw_tally,
    draw_victory,
    still_to_find,
)
from ghoulash_lab.games.paper.drawing.rooms import draw_rooms
from ghoulash_lab.games.paper.options import NOUNS
from ghoulash_lab.games.paper.state import Action, Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Layer, Point, Scene, Sprite
from ghoulash_lab.scene.panels import WIDTH, tabs


def draw(view: PaperView, stage: Stage[Action]) -> Scene:
    names, grid = stage.names, view.scenario.grid
    sheets = Sheet.of(0, grid), Sheet.of(1, grid)
    held = in_hand(view, stage.picked) if stage.actions and view.phase == Phase.HIDE else None
    busy = sheets[1 - view.mover if view.phase == Phase.HIDE else view.mover]

    sprites: list[Sprite] = []
    for seat, sheet in enumerate(sheets):
        tally = draw_tally(sheet, view, names[seat])
        sprites += draw_panel(sheet, view, names[seat], names[1 - seat], tally)
        sprites += draw_rooms(sheet, view.hunters[seat], view.layouts[seat], names[seat])
        if held and sheet is busy:
            sprites.append(draw_tray(sheet, view, held))
        else:
            sprites.append(draw_odds(sheet, view, names[seat], still_to_find(view, seat)))
    if view.phase == Phase.START:
        rings = [
            parts.arrow(busy.centre(r), busy.centre(r), "accent") for r in view.scenario.starts
        ]
        sprites.append(Sprite("starts", sum(rings, ()), Layer.MARKS, entrance="fade"))
    sprites += battle_card(sheets, view)
    if view.result and (winner := view.result.winner) is not None:
        sprites.append(draw_victory(sheets[winner], names[winner]))

    if held:
        offers = hiding_offers(busy, view, stage.actions, held)
    else:
        offers = hunting_offers(busy, view, stage.actions) if stage.actions else []
    return Scene(
        WIDTH,
        HEIGHT,
        tuple(sprites),
        prompt(view, names, bool(stage.actions), NOUNS[held] if held else ""),
        tuple(offers),
        focus=busy.centre(view.hunters[busy.seat].room or 1),
        places=_places(sheets),
        needs_no_secret=view.phase not in (Phase.HIDE, Phase.SPOT),
        regions=REGIONS,
        tabs=tabs(names, PANEL_HEIGHT, busy.seat, sprites),
    )


@functools.lru_cache(maxsize=8)
def _places(sheets: tuple[Sheet, Sheet]) -> dict[str, Point]:
    """Room 23 on the grid of seat 0 is "0:23"."""
    return {f"{s.seat}:{room}": s.centre(room) for s in sheets for room in s.grid.squares}
