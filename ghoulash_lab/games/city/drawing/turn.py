"""What a player can click in a turn, and the prompt that goes with it."""

from collections.abc import Iterable, Iterator, Sequence

from ghoulash_lab.games.city.actions import Action, Deed, Discard, Go, Take
from ghoulash_lab.games.city.drawing.layout import CELL, TALLY_TOP, Sheet
from ghoulash_lab.games.city.drawing.tally import POCKET_HEIGHT, pocket_contents, pocket_pitch
from ghoulash_lab.games.city.routes import way_to
from ghoulash_lab.games.city.state import Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.games.city.words import items, pounds
from ghoulash_lab.language import counted, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import Layer, Offer, Paint, Path, Sprite
from ghoulash_lab.scene.panels import MARGIN
from ghoulash_lab.scene.theme import seat_colour, text_width

_KEYS = {Deed.STOP: "s", Deed.FLARE: "f", Deed.RELOAD: "r", Deed.BANDAGE: "b", Deed.SECURE: "g"}


def draw_choices(sheet: Sheet, squares: Iterable[int]) -> Sprite:
    """A ring in each square that can be clicked."""
    places, side = map(sheet.chart.grid.column_row, squares), CELL - 7
    rings = "".join(f"M{x * CELL + 3.5} {y * CELL + 3.5}h{side}v{side}h-{side}z" for x, y in places)
    shapes = Path(rings, Paint("goo", opacity=0.16)), Path(rings, Paint("", "goo-shade", 2))
    return Sprite("choices", shapes, Layer.TRAILS, *sheet.origin)


def turn_offers(sheet: Sheet, view: CityView, actions: Sequence[Action]) -> Iterator[Offer]:
    takes = [action.items for action in actions if isinstance(action, Take)]
    for action in actions:
        match action:
            case Go((square,)):
                yield _go(sheet, view, square, view.game.text(action))
            case Deed():
                label, primary = _deed(view, action)
                yield Offer(label, action.value, shortcut=_KEYS[action], primary=primary)
            case Take(number) if number in (0, takes[0]):
                text, most = view.game.text(action), number == takes[0]
                yield Offer(_take(view, number), text, shortcut="t" if most else "s", primary=most)
    if view.phase == Phase.BOX:
        yield from _pocket_offers(sheet, view, takes[0])


def _go(sheet: Sheet, view: CityView, end: int, text: str) -> Offer:
    player, name = view.player, sheet.chart.names[end]
    way, hazards = way_to(view.scenario, player, end, view.steps), player.hazards(view.scenario)
    risky = any(hazards >> square & 1 for square in way)
    (x, y), colour = sheet.centre(end), "danger" if risky else seat_colour(sheet.seat)
    start, *points = map(sheet.centre, (player.square, *way))
    clear_of_piece = (start[0] + points[0][0]) / 2, (start[1] + points[0][1]) / 2
    trail = parts.trail([clear_of_piece, *points], colour)
    tag = f"{name} !" if risky else name
    preview = trail, parts.badge(x - text_width(tag, 14, True) / 2 - 9, y - 27, tag, colour)
    label = say("Go to {square}, into known danger" if risky else "Go to {square}", square=name)
    return Offer(label, text, outline=sheet.outline(end), centre=(x, y), preview=preview)


def _deed(view: CityView, deed: Deed) -> tuple[str, bool]:
    """Its button, and whether it is what one usually does."""
    player, chart = view.player, view.scenario.chart
    match deed:
        case Deed.FLARE:
            dark = chart.areas[chart.area_of[player.square]].squares & ~player.searched
            return say("Light a flare"), bool(dark) and view.phase == Phase.MOVE
        case Deed.RELOAD:
            return say("Reload"), False
        case Deed.BANDAGE:
            return say("Rest and bandage"), True
        case Deed.SECURE:
            return say("Secure the food"), True
    if cache := player.cache_here():
        return say("Stop and pick up {weight}", weight=pounds(cache.pounds)), True
    if player.box_here(view.scenario):
        return say("Stop at the box"), False
    return say("Stop here") if view.moved else say("Stay put"), False


def _take(view: CityView, number: int) -> str:
    supply = view.player.found[view.player.square].kind
    return say("Take {items}", items=items(number, supply)) if number else say("Take nothing")


def _pocket_offers(sheet: Sheet, view: CityView, most: int) -> Iterator[Offer]:
    """A full pocket is emptied. An empty one is filled, with those before it."""
    pitch, number = pocket_pitch(view.scenario), 0
    for index, supply in enumerate(pocket_contents(view.scenario, view.player)):
        number += supply is None
        if number > most:
            return
        action = Discard(supply) if supply else Take(number)
        x = sheet.left + MARGIN + index * pitch
        yield Offer(
            say("Discard {items}", items=items(1, supply)) if supply else _take(view, number),
            view.game.text(action),
            outline=curves.box(x, TALLY_TOP, pitch - 3, POCKET_HEIGHT, 6),
            centre=(x + pitch / 2, TALLY_TOP + POCKET_HEIGHT / 2),
        )


def prompt(view: CityView, names: Sequence[str], acting: bool, knife: bool) -> str:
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
            return say("{who}: fill your pockets. Click a full one to empty it.", who=who)
        return say("{who} is at a box of supplies.", who=who)
    squares = counted(view.steps, "square")
    if acting:
        return say("{who}: move up to {squares}.", who=who, squares=squares)
    return say("{who} may move {squares}.", who=who, squares=squares)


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
