"""The City's view as a scene, with its prompt."""

import functools
from collections.abc import Sequence

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.city.drawing.chart import draw_field
from ghoulash_lab.games.city.drawing.layout import HEIGHT, PANEL_HEIGHT, REGIONS, Sheet, districts
from ghoulash_lab.games.city.drawing.offers import (
    KNIFE,
    Tray,
    draw_choices,
    draw_tray,
    fight_offers,
    hiding_offers,
    middle_of,
    open_squares,
    selection,
    turn_offers,
)
from ghoulash_lab.games.city.drawing.panels import (
    battle_on_show,
    draw_fight,
    draw_panel,
    draw_tally,
)
from ghoulash_lab.games.city.options import described, pounds
from ghoulash_lab.games.city.state import Action, Go, Hide, Phase, Strike
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import counted, say
from ghoulash_lab.scene.model import Offer, Point, Scene, Sprite, Viewport
from ghoulash_lab.scene.panels import CARD_WIDTH, WIDTH, tabs


def draw(view: CityView, stage: Stage[Action]) -> Scene:
    names, scenario, actions = stage.names, view.scenario, stage.actions
    sheets = Sheet(0, scenario.chart), Sheet(1, scenario.chart)
    tray = Tray.of(view, stage.picked) if actions and view.phase == Phase.HIDE else None
    busy = sheets[1 - view.mover if view.phase == Phase.HIDE else view.mover]

    sprites: list[Sprite] = []
    for sheet, player, layout, name in zip(sheets, view.players, view.layouts, names, strict=True):
        sprites += draw_panel(sheet, view, name, hider=names[1 - sheet.seat])
        sprites += draw_field(sheet, scenario, player, layout, name)
        if tray and sheet is busy:
            sprites.append(draw_tray(sheet, tray))
        else:
            sprites += draw_tally(sheet, scenario, player, name)
    if view.fighter is not None and (battle := battle_on_show(view)):
        sprites += draw_fight(sheets[view.fighter], view, battle)

    words = _prompt(view, names, bool(actions), KNIFE in stage.picked)
    offers: tuple[Offer, ...] = ()
    squares = [action.squares[0] for action in actions if isinstance(action, Go)]
    if tray:
        offers = tuple(hiding_offers(busy, view, tray))
        words = _hiding_prompt(names[view.mover], tray)
        if tray.district is not None:
            squares = open_squares(view, tray, districts(busy.chart)[tray.district])
    elif actions and view.phase in (Phase.SPOT, Phase.FIGHT):
        offers = tuple(fight_offers(busy, view, actions, stage.picked))
    elif actions:
        offers = tuple(turn_offers(busy, view, actions))
    if squares:
        sprites.append(draw_choices(busy, squares))

    viewports = tuple(_viewport(s, view, tray if s is busy else None) for s in sheets)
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
        tabs=tabs(names, PANEL_HEIGHT, busy.seat, sprites),
        viewports=viewports,
    )


def picks(view: CityView, action: Action) -> tuple[str, ...]:
    match action:
        case Strike(_, True):
            return (KNIFE,)
        case Hide(thing, square):
            parts = enumerate(districts(view.scenario.chart))
            return selection(thing.kind, next(n for n, d in parts if d.squares >> square & 1))
    return ()


def _viewport(sheet: Sheet, view: CityView, tray: Tray | None) -> Viewport:
    left, top, right, bottom = sheet.window
    if view.fighter == sheet.seat and battle_on_show(view):
        right -= CARD_WIDTH
    follow, scale = sheet.centre(view.players[sheet.seat].square), view.phase != Phase.HIDE
    if tray and tray.district is not None:
        follow, scale = middle_of(sheet, districts(sheet.chart)[tray.district]), True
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


def _prompt(view: CityView, names: Sequence[str], acting: bool, knife: bool) -> str:
    if view.actor is None:
        return _outcome(view, names)
    who = names[view.actor]
    if view.phase == Phase.HIDE:
        return say("{who} is hiding food and hazards.", who=who)
    if view.phase == Phase.SPOT:
        if acting:
            return say("{who}: a Ghoul attacks your opponent. Pick its weak spot.", who=who)
        return say("{who} is picking the weak spot.", who=who)
    if view.phase == Phase.FIGHT:
        if not acting:
            return say("{who} is fighting a Ghoul.", who=who)
        if knife or not view.player.bullets:
            cost = counted(view.scenario.wounds_per_stab, "wound")
            return say("{who}: stab at a zone. A miss costs {wounds}.", who=who, wounds=cost)
        cost = counted(view.scenario.wounds_per_miss, "wound")
        return say("{who}: fire at a zone. A miss costs {wounds}.", who=who, wounds=cost)
    if view.phase == Phase.BOX:
        if acting:
            return say("{who}: fill your pockets. Pick a full one to empty it.", who=who)
        return say("{who} is at a box of supplies.", who=who)
    if not view.steps:
        return say("{who} has no step left this turn.", who=who)
    squares = counted(view.steps, "square")
    if acting:
        return say("{who}: move up to {squares}.", who=who, squares=squares)
    return say("{who} may move {squares}.", who=who, squares=squares)


def _hiding_prompt(name: str, tray: Tray) -> str:
    thing = described(tray.thing)
    if tray.district is None:
        return say("{who}: pick a part of the City, to hide {thing}.", who=name, thing=thing)
    return say("{who}: pick a square, to hide {thing}.", who=name, thing=thing)


def _outcome(view: CityView, names: Sequence[str]) -> str:
    assert view.result
    if (winner := view.result.winner) is None:
        return say("The turn cap stops the game. Nobody wins.")
    who, whom = names[winner], names[1 - winner]
    if view.result.reason == "goal":
        food = pounds(view.players[winner].food)
        return say("{who} is home with {weight} of food, and wins.", who=who, weight=food)
    if view.result.reason == "death":
        return say("{who} dies of the wounds. {whom} wins.", who=whom, whom=who)
    return say("Too little food is left for {who}. {whom} wins.", who=whom, whom=who)
