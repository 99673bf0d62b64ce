"""The paper game's view as a scene."""

import functools
from collections.abc import Iterator

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.paper.actions import Action
from ghoulash_lab.games.paper.drawing.battle import draw_battle
from ghoulash_lab.games.paper.drawing.hiding import draw_tray, hiding_offers, in_hand
from ghoulash_lab.games.paper.drawing.layout import HEIGHT, REGIONS, Sheet
from ghoulash_lab.games.paper.drawing.panels import (
    draw_odds,
    draw_panel,
    draw_tally,
    draw_victory,
    still_to_find,
)
from ghoulash_lab.games.paper.drawing.prompts import hunting_offers, prompt
from ghoulash_lab.games.paper.drawing.rooms import draw_rooms
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.games.paper.words import NOUNS
from ghoulash_lab.language import counted, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Layer, Point, Scene, Sprite
from ghoulash_lab.scene.panels import WIDTH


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
    )


def battle_card(sheets: tuple[Sheet, Sheet], view: PaperView) -> Iterator[Sprite]:
    """A won battle stays up for one step, unless the winner needs the grid to move again."""
    if view.fighter is None:
        return
    battle = view.hunters[view.fighter].battles[-1]
    if battle.won and view.actor == view.fighter:
        return
    if view.phase == Phase.SPOT:
        title, caption = say("Ghoul attack!"), say("Where is its weak spot?")
    elif view.phase == Phase.FIRE:
        title = say("Ghoul attack!")
        caption = say("{zones} left", zones=counted(len(view.zones_left), "zone"))
    elif battle.won:
        title, caption = say("Destroyed!"), say("Hit with shot {shot}", shot=len(battle.shots))
    else:
        title, caption = say("A fatal miss"), say("The Wound Meter is full")
    sheet, zones = sheets[view.fighter], view.scenario.zones
    yield from draw_battle(sheet, battle, zones, view.spot, title, caption)


@functools.lru_cache(maxsize=8)
def _places(sheets: tuple[Sheet, Sheet]) -> dict[str, Point]:
    """Room 23 on the grid of seat 0 is "0:23"."""
    return {f"{s.seat}:{room}": s.centre(room) for s in sheets for room in s.grid.squares}
