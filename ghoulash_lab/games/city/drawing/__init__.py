"""The City's view as a scene."""

import functools

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.city.actions import Action, Go, Hide, Strike
from ghoulash_lab.games.city.drawing import hiding
from ghoulash_lab.games.city.drawing.battle import (
    CARD_WIDTH,
    KNIFE,
    battle_on_show,
    draw_fight,
    fight_offers,
)
from ghoulash_lab.games.city.drawing.field import draw_field
from ghoulash_lab.games.city.drawing.layout import HEIGHT, REGIONS, Sheet, districts
from ghoulash_lab.games.city.drawing.panels import draw_panel
from ghoulash_lab.games.city.drawing.tally import draw_tally
from ghoulash_lab.games.city.drawing.turn import draw_choices, prompt, turn_offers
from ghoulash_lab.games.city.state import Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.games.city.words import described
from ghoulash_lab.language import say
from ghoulash_lab.scene.model import Offer, Point, Scene, Sprite, Viewport
from ghoulash_lab.scene.panels import WIDTH


def draw(view: CityView, stage: Stage[Action]) -> Scene:
    names, scenario, actions = stage.names, view.scenario, stage.actions
    sheets = Sheet(0, scenario.chart), Sheet(1, scenario.chart)
    hand = hiding.Hand.of(view, stage.picked) if actions and view.phase == Phase.HIDE else None
    busy = sheets[1 - view.mover if view.phase == Phase.HIDE else view.mover]

    sprites: list[Sprite] = []
    for sheet, player, layout, name in zip(sheets, view.players, view.layouts, names, strict=True):
        sprites += draw_panel(sheet, view, name, hider=names[1 - sheet.seat])
        sprites += draw_field(sheet, scenario, player, layout, name)
        if hand and sheet is busy:
            sprites.append(hiding.draw_tray(sheet, hand))
        else:
            sprites += draw_tally(sheet, scenario, player, name)
    if view.fighter is not None and (battle := battle_on_show(view)):
        sprites += draw_fight(sheets[view.fighter], view, battle)

    words = prompt(view, names, bool(actions), KNIFE in stage.picked)
    offers: tuple[Offer, ...] = ()
    squares = [action.squares[0] for action in actions if isinstance(action, Go)]
    if hand:
        offers = tuple(hiding.hiding_offers(busy, view, hand))
        words = _hiding_prompt(names[view.mover], hand)
        if hand.district is not None:
            squares = hiding.open_squares(view, hand, districts(busy.chart)[hand.district])
    elif actions and view.phase in (Phase.SPOT, Phase.FIGHT):
        offers = tuple(fight_offers(busy, view, actions, stage.picked))
    elif actions:
        offers = tuple(turn_offers(busy, view, actions))
    if squares:
        sprites.append(draw_choices(busy, squares))

    viewports = tuple(_viewport(s, view, hand if s is busy else None) for s in sheets)
    return Scene(
        WIDTH,
        HEIGHT,
        tuple(sprites),
        words,
        offers,
        focus=viewports[busy.seat].follow,
        places=_places(sheets),
        needs_no_secret=view.phase not in (Phase.HIDE, Phase.SPOT),
        regions=REGIONS,
        viewports=viewports,
    )


def picks(view: CityView, action: Action) -> tuple[str, ...]:
    match action:
        case Strike(_, True):
            return (KNIFE,)
        case Hide(thing, square):
            parts = enumerate(districts(view.scenario.chart))
            return hiding.picks(thing.kind, next(n for n, d in parts if d.squares >> square & 1))
    return ()


def _hiding_prompt(name: str, hand: hiding.Hand) -> str:
    thing = described(hand.thing)
    if hand.district is None:
        return say("{who}: click a part of the City, to hide {thing}.", who=name, thing=thing)
    return say("{who}: click a square, to hide {thing}.", who=name, thing=thing)


def _viewport(sheet: Sheet, view: CityView, hand: hiding.Hand | None) -> Viewport:
    left, top, right, bottom = sheet.window
    if view.fighter == sheet.seat and battle_on_show(view):
        right -= CARD_WIDTH
    follow, scale = sheet.centre(view.players[sheet.seat].square), view.phase != Phase.HIDE
    if hand and hand.district is not None:
        follow, scale = hiding.middle_of(sheet, districts(sheet.chart)[hand.district]), True
    box = left, top, right, bottom
    return Viewport(f"chart {sheet.seat}", box, sheet.extent, follow, int(scale))


@functools.lru_cache(maxsize=8)
def _places(sheets: tuple[Sheet, Sheet]) -> dict[str, Point]:
    """Square 13-7 on the chart of seat 0 is "0:13-7"."""
    return {
        f"{sheet.seat}:{name}": sheet.centre(square)
        for sheet in sheets
        for name, square in sheet.chart.named.items()
    }
