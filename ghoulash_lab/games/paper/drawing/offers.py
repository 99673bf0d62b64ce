"""What a player is asked, and what can be clicked: while hiding, and once the hunt is on."""

from collections.abc import Sequence
from itertools import takewhile

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.drawing.panels import (
    ICONS,
    STRIP_TOP,
    Sheet,
    card_left,
    sized,
    zones_at,
)
from ghoulash_lab.games.paper.drawing.rooms import thing_icon
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.options import ENCOUNTERS, NOUNS, Mark, Thing
from ghoulash_lab.games.paper.routes import all_ways
from ghoulash_lab.games.paper.state import (
    Action,
    Fire,
    Go,
    Hide,
    Hunter,
    LeaveItem,
    LeaveKit,
    Phase,
    Start,
    TakeItem,
    UseKit,
    unhidden,
)
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import Layer, Offer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import INNER, MARGIN, hide_at_random
from ghoulash_lab.scene.parts import icon

_TRAY: dict[Thing, str] = {
    Mark.GHOUL: marked("Ghoul"),
    Mark.KIT: marked("Kit"),
    Mark.HOLE: marked("Hole"),
    Mark.DEBRIS: marked("Debris"),
}
_PITCH = (INNER + 6) / len(_TRAY)
_WORDS = _PITCH - 50


# For each phase: what the actor is told, and what everyone else is.
_PROMPTS = {
    Phase.HIDE: (
        marked("{actor}, pick a room on {other}’s grid to hide {held} there."),
        marked("{actor} is hiding things: {hidden} of {things}."),
    ),
    Phase.START: (
        marked("{actor}, pick one of the ringed rooms to start."),
        marked("{actor} is choosing where to start."),
    ),
    Phase.MOVE: (marked("{actor}, pick a room to walk there."), marked("{actor} is on the move.")),
    Phase.SPOT: (
        marked("{actor}, {other} has met your Ghoul. Pick its weak spot."),
        marked("{actor} is picking the weak spot."),
    ),
    Phase.FIRE: (
        marked("{actor}, pick a zone on the Ghoul to fire."),
        marked("{actor} is taking aim."),
    ),
    Phase.KIT: (
        marked("{actor}, use the kit now, or leave it and come back?"),
        marked("{actor} may use the kit or leave it."),
    ),
}


def prompt(view: PaperView, names: Sequence[str], acting: bool, held: str) -> str:
    if view.actor is not None:
        return say(
            _PROMPTS[Phase(view.phase)][0 if acting else 1],
            actor=names[view.actor],
            other=names[1 - view.actor],
            held=held,
            hidden=view.hunters[view.actor].hidden,
            things=view.scenario.things,
        )
    assert view.result is not None
    if (winner := view.result.winner) is None:
        return say("The turn cap stopped the game. Nobody wins.")
    who, other = names[winner], names[1 - winner]
    if view.result.reason == "goal":
        ghouls = counted(view.scenario.goal, "Ghoul")
        return say("{who} wins, with {ghouls} destroyed.", who=who, ghouls=ghouls)
    wounds = counted(view.scenario.wound_limit, "wound")
    return say("{who} wins: {other} has died of {wounds}.", who=who, other=other, wounds=wounds)


def _left_to_hide(view: PaperView) -> dict[Thing, int]:
    return unhidden(view.scenario, view.layouts[1 - view.mover] or {})


def in_hand(view: PaperView, picked: tuple[str, ...]) -> Thing:
    """The thing that was picked from the tray, or the first of which any are left."""
    wanted = [thing for thing, left in _left_to_hide(view).items() if left]
    return next((thing for thing in wanted if thing in picked), wanted[0])


def draw_tray(sheet: Sheet, view: PaperView, held: Thing) -> Sprite:
    shapes: list[Shape] = []
    for index, (thing, left) in enumerate(_left_to_hide(view).items()):
        x, name, count = index * _PITCH, say(_TRAY[thing]), say("{count} left", count=left)
        paint = Paint("panel", "accent", 3) if thing is held else Paint("paper")
        shapes += [
            Rect(x, 0, _PITCH - 6, 50, paint, 8),
            icon(ICONS[thing], x + 19, 25, 28, 1 if left else 0.35),
            Text(x + 37, 22, name, sized(name, 15, _WORDS), "ink" if left else "muted", bold=True),
            Text(x + 37, 40, count, sized(count, 14, _WORDS), "muted"),
        ]
    return Sprite("tray", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, STRIP_TOP)


def hiding_offers(
    sheet: Sheet, view: PaperView, actions: Sequence[Action], held: Thing
) -> list[Offer]:
    offers = [hide_at_random(view.hunters[view.mover].hidden > 0)]
    for index, (thing, left) in enumerate(_left_to_hide(view).items()):
        x = sheet.left + MARGIN + index * _PITCH
        if left:
            tile = Offer(
                say("Take {thing}, {count} left", thing=NOUNS[thing], count=left),
                pick=(thing,),
                outline=curves.box(x, STRIP_TOP, _PITCH - 6, 50, 8),
                centre=(x + _PITCH / 2, STRIP_TOP + 25),
                shortcut=str(index + 1),
            )
            offers.append(tile)
    return offers + [
        Offer(
            say("Hide {thing} in room {room}", thing=NOUNS[held], room=action.room),
            action_text(action),
            pick=(held,),
            outline=sheet.outline(action.room),
            centre=sheet.centre(action.room),
            preview=(thing_icon(held, sheet.cell, 0.5, *sheet.centre(action.room)),),
        )
        for action in actions
        if isinstance(action, Hide) and action.thing is held
    ]


def hunting_offers(sheet: Sheet, view: PaperView, actions: Sequence[Action]) -> list[Offer]:
    hunter = view.hunters[view.mover]
    ways = all_ways(sheet.grid, hunter) if view.phase == Phase.MOVE else {}
    offers = []
    for action in actions:
        text = action_text(action)
        match action:
            case Start(room):
                outline, centre = sheet.outline(room), sheet.centre(room)
                label = say("Start in room {room}", room=room)
                offers.append(Offer(label, text, outline=outline, centre=centre))
            case Go((room,)):
                offers.append(_walk(sheet, hunter, ways[room], text))
            case Spot(int(zone)):
                offers.append(_zone(sheet, view, marked("Put the weak spot in {zone}"), zone, text))
            case Fire(zone):
                offers.append(_zone(sheet, view, marked("Fire at {zone}"), zone, text))
            case UseKit():
                healed = counted(view.scenario.healed(hunter.wounds), "wound")
                label = say("Use it: heal {wounds}", wounds=healed)
                offers.append(Offer(label, text, primary=True))
            case TakeItem():
                offers.append(Offer(say("Pick it up"), text, primary=True))
            case LeaveKit() | LeaveItem():
                offers.append(Offer(say("Leave it for later"), text))
    if view.phase == Phase.SPOT:
        offers.append(Offer(say("Pick at random"), delegate="random", shortcut="r"))
    return offers


def _walk(sheet: Sheet, hunter: Hunter, way: tuple[int, ...], text: str) -> Offer:
    assert hunter.room is not None
    room, chart = way[-1], hunter.chart
    clear = len(list(takewhile(lambda step: chart.get(step) not in ENCOUNTERS, way)))
    there = NOUNS[chart[room]] if room in chart else marked("unexplored")
    steps = counted(len(way), "step")
    label = say("Walk to room {room}: {thing}, {steps}", room=room, thing=there, steps=steps)
    stopped = clear < len(way) - 1
    if stopped:
        template, stop = marked("{walk}, stopped by {thing} in room {room}"), way[clear]
        label = say(template, walk=label, thing=NOUNS[chart[stop]], room=stop)
    points = [sheet.centre(step) for step in (hunter.room, *way[: clear + 1])]
    warning = parts.arrow(points[-1], points[-1], "danger") if stopped else ()
    preview = (parts.trail(points, "accent"), *warning)
    return Offer(
        label, text, outline=sheet.outline(room), centre=sheet.centre(room), preview=preview
    )


def _zone(sheet: Sheet, view: PaperView, template: str, number: int, text: str) -> Offer:
    left = card_left(sheet, view.hunters[view.mover].battles[-1].room)
    zone = next(z for z in zones_at(left, view.scenario.zones) if z.number == number)
    named = marked("zone {number}, the {limb}") if zone.name else marked("zone {number}")
    label = say(template, zone=say(named, number=number, limb=zone.name))
    shortcut = str(number) if number < 10 else ""
    return Offer(label, text, outline=zone.outline, centre=zone.centre, shortcut=shortcut)
