"""The grid edition's view as a scene. The panels and the battle card are the Basic game's."""

import functools
from collections.abc import Sequence

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.paper.drawing import panels
from ghoulash_lab.games.paper.drawing.offers import hunting_offers, prompt
from ghoulash_lab.games.paper.drawing.panels import HEIGHT, PANEL_HEIGHT, REGIONS, Sheet
from ghoulash_lab.games.paper.grid.drawing import offers, streets
from ghoulash_lab.games.paper.grid.drawing.streets import EXIT, compass, picture
from ghoulash_lab.games.paper.grid.options import scenario_of
from ghoulash_lab.games.paper.grid.town import Town
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Action, Block, Hide, Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene.model import Circle, Group, Layer, Paint, Point, Scene, Shape, Sprite, Text
from ghoulash_lab.scene.panels import INNER, MARGIN, WIDTH, tabs
from ghoulash_lab.scene.theme import text_width

UNFOUND_WIDTH = 262
COMPASS_FROM_RIGHT = 100


def draw(view: PaperView, stage: Stage[Action]) -> Scene:
    names, scenario = stage.names, scenario_of(view)
    sheets = streets.sheet_for(0, scenario.town), streets.sheet_for(1, scenario.town)
    held = offers.in_hand(view, stage.picked) if stage.actions and view.phase == Phase.HIDE else ""
    busy = sheets[1 - view.mover if view.phase == Phase.HIDE else view.mover]

    sprites: list[Sprite] = []
    for seat, sheet in enumerate(sheets):
        hunter, name = view.hunters[seat], names[seat]
        sprites += panels.draw_panel(sheet, view, name, names[1 - seat], _tally(sheet, view, name))
        sprites += streets.draw_town(seat, scenario.town)
        rose = compass(sheet.left + MARGIN + INNER - COMPASS_FROM_RIGHT, 39, say("N"))
        sprites.append(Sprite(f"compass {seat}", (rose,), Layer.GROUND))
        sprites += streets.draw_search(sheet, scenario, hunter, name)
        if (layout := view.layouts[seat]) is not None:
            sprites += streets.draw_hidden(sheet, scenario, hunter, name, layout, view.extras[seat])
        if held and sheet is busy:
            sprites.append(offers.draw_tray(sheet, view, held))
            squares = [a.room for a in stage.actions if isinstance(a, Hide) and a.thing == held]
            doors = [a.exit for a in stage.actions if isinstance(a, Block) and held == EXIT]
            sprites.append(streets.draw_places(sheet, squares, doors))
        else:
            sprites.append(panels.draw_odds(sheet, view, name, _still_to_find(view, seat)))
    if view.phase == Phase.START:
        ring = Paint("", "accent", 3)
        rings = tuple(Circle(*busy.centre(s), busy.cell * 0.7, ring) for s in scenario.starts)
        sprites.append(Sprite("starts", rings, Layer.MARKS, entrance="fade"))
    sprites += panels.battle_card(sheets, view)
    if view.result and (winner := view.result.winner) is not None:
        sprites.append(panels.draw_victory(sheets[winner], names[winner]))

    if held:
        choices = tuple(offers.hiding_offers(busy, view, stage.actions, held))
    elif not stage.actions:
        choices = ()
    elif view.phase == Phase.START:
        choices = tuple(offers.start_offers(busy, scenario))
    elif view.phase == Phase.MOVE:
        choices = tuple(offers.walking_offers(busy, view))
    else:
        choices = tuple(hunting_offers(busy, view, stage.actions))
    return Scene(
        WIDTH,
        HEIGHT,
        tuple(sprites),
        _prompt(view, names, bool(stage.actions), held),
        choices,
        focus=busy.centre(view.hunters[busy.seat].room or scenario.starts[0]),
        places=_places(scenario.town),
        needs_no_secret=view.phase not in (Phase.HIDE, Phase.SPOT),
        regions=REGIONS,
        tabs=tabs(names, PANEL_HEIGHT, busy.seat, sprites),
    )


def _prompt(view: PaperView, names: Sequence[str], acting: bool, held: Thing) -> str:
    scenario = scenario_of(view)
    if view.phase == Phase.ITEM:
        return _item_prompt(view, names[view.mover], acting)
    seat = view.result.winner if view.result else view.mover
    way_out = None if seat is None else scenario.heading_for(view.hunters[seat])
    prize = scenario.prize is not Mark.GHOUL
    if view.result and view.result.reason == "goal" and (prize or way_out):
        if not way_out:
            template = marked("{actor} wins by finding {thing}.")
        elif prize:
            template = marked("{actor} wins, on {square} with {thing}.")
        else:
            template = marked("{actor} wins by reaching {square}.")
    elif held == EXIT:
        template = marked("{actor}, pick a doorway on {other}’s grid to block it.")
    elif held:
        template = marked("{actor}, pick a square on {other}’s grid to hide {thing} there.")
    elif acting and view.phase == Phase.START:
        template = marked("{actor}, pick a ringed square to start.")
    elif acting and view.phase == Phase.MOVE:
        if way_out:
            template = marked("{actor}, reach {square} to win. Pick a square to walk there.")
        elif prize and not view.hunters[view.mover].unfound(scenario)[scenario.prize]:
            template = marked("{actor}, go back for {thing}. Pick a square to walk there.")
        elif prize:
            template = marked("{actor}, find {thing}. Pick a square to walk there.")
        else:
            template = marked("{actor}, hunt the Ghouls. Pick a square to walk there.")
    else:
        return prompt(view, names, acting, "")
    assert seat is not None
    thing, square = offers.noun(scenario, held or scenario.prize), scenario.name(way_out or 0)
    return say(template, actor=names[seat], other=names[1 - seat], thing=thing, square=square)


def _item_prompt(view: PaperView, name: str, acting: bool) -> str:
    scenario, hunter = scenario_of(view), view.hunters[view.mover]
    item = hunter.chart[hunter.room or 0]
    cost = counted(scenario.miss_costs((*hunter.items, item)), "wound")
    if not acting:
        template = marked("{actor} may pick up {thing} or leave it.")
    elif hunter.ghoul_waits():
        template = marked(
            "{actor}, pick up {thing} before this battle? A miss would cost {wounds}."
        )
    else:
        template = marked("{actor}, pick up {thing}? Each miss would then cost {wounds}.")
    return say(template, actor=name, thing=scenario.noun(item), wounds=cost)


def _tally(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    scenario = scenario_of(view)
    if scenario.prize is Mark.GHOUL:
        return panels.draw_tally(sheet, view, name)
    found = scenario.points(view.hunters[sheet.seat])
    score, thing = f"{found}/{scenario.goal}", scenario.noun(scenario.prize)
    shapes = (
        picture(scenario, scenario.prize, -text_width(score, 22, bold=True) - 16, -8, 26),
        Text(0, 0, score, 22, bold=True, anchor="end"),
        Text(0, 19, say("in hand"), 14, "muted", anchor="end"),
    )
    label = say("{who} holds {score} of the goal, {thing}", who=name, score=score, thing=thing)
    right = sheet.left + MARGIN + INNER
    return Sprite(f"tally {sheet.seat}", shapes, Layer.PANELS, right, 30, label)


def _still_to_find(view: PaperView, seat: int) -> panels.Unfound:
    scenario, hunter = scenario_of(view), view.hunters[seat]
    unfound = hunter.unfound(scenario)
    if scenario.blocked_exits:
        unfound[EXIT] = scenario.blocked_exits - len(hunter.extras.blocked)
    shapes: list[Shape] = []
    x = 0.0
    for thing, count in unfound.items():
        shapes += [
            picture(scenario, thing, x + 10, 0, 20),
            Text(x + 22, 6, str(count), 16, bold=True),
        ]
        x += 22 + 11 * len(str(count)) + 9
    row = Group(tuple(shapes), 12, 35, min(1, round((UNFOUND_WIDTH - 12) / x, 2)))
    counts = [(offers.noun(scenario, thing), count) for thing, count in unfound.items()]
    return panels.Unfound([row], counts, UNFOUND_WIDTH)


@functools.lru_cache(maxsize=8)
def _places(town: Town) -> dict[str, Point]:
    """10-J on the grid of seat 0 is "0:10-j"."""
    sheets = streets.sheet_for(0, town), streets.sheet_for(1, town)
    return {
        f"{sheet.seat}:{name.casefold()}": sheet.centre(square)
        for sheet in sheets
        for name, square in town.numbers.items()
    }


def picks(action: Action) -> tuple[str, ...]:
    if isinstance(action, Block):
        return (EXIT,)
    return (action.thing,) if isinstance(action, Hide) else ()
