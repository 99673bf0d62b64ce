"""What can be clicked: in a turn, in a fight, and while hiding a layout."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.chart import Area, members
from ghoulash_lab.games.city.drawing.art import token
from ghoulash_lab.games.city.drawing.layout import CELL, TALLY_TOP, District, Sheet, districts
from ghoulash_lab.games.city.drawing.panels import (
    POCKET_HEIGHT,
    fight_zones,
    pocket_contents,
    pocket_pitch,
    pocket_width,
)
from ghoulash_lab.games.city.options import Kind, Thing, described, items, pounds
from ghoulash_lab.games.city.preparation import free_squares, ground_for, next_of, unhidden
from ghoulash_lab.games.city.rules import way_to
from ghoulash_lab.games.city.state import (
    Action,
    Deed,
    Discard,
    Go,
    Hide,
    Layout,
    Phase,
    Strike,
    Take,
)
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import (
    Group,
    Layer,
    Offer,
    Paint,
    Path,
    Point,
    Rect,
    Shape,
    Sprite,
    Text,
)
from ghoulash_lab.scene.panels import INNER, MARGIN, hide_at_random
from ghoulash_lab.scene.theme import seat_colour, text_width

KNIFE = "knife"

_KEYS = {Deed.STOP: "s", Deed.FLARE: "f", Deed.RELOAD: "r", Deed.BANDAGE: "b", Deed.SECURE: "g"}

_TRAY = {
    Kind.FOOD: marked("Food"),
    Kind.FLARES: marked("Flares"),
    Kind.AMMO: marked("Ammunition"),
    Kind.KITS: marked("Kits"),
    Kind.HOLE: marked("Holes"),
    Kind.SCAVENGERS: marked("Scavengers"),
    Kind.GHOUL: marked("Ghouls"),
}
_COLUMNS, _PITCH, _DEPTH = 3, (INNER + 5) / 3, 46


# A turn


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
                yield _go_offer(sheet, view, square, view.game.text(action))
            case Deed():
                label, primary = _deed_button(view, action)
                yield Offer(label, action.value, shortcut=_KEYS[action], primary=primary)
            case Take(number) if number in (0, takes[0]):
                text, most = view.game.text(action), number == takes[0]
                yield Offer(
                    _take_label(view, number), text, shortcut="t" if most else "s", primary=most
                )
    if view.phase == Phase.BOX:
        yield from _pocket_offers(sheet, view, takes[0])


def _go_offer(sheet: Sheet, view: CityView, end: int, text: str) -> Offer:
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


def _deed_button(view: CityView, deed: Deed) -> tuple[str, bool]:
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
        label = marked("Stop and pick up {weight}" if view.moved else "Stay and pick up {weight}")
        return say(label, weight=pounds(cache.pounds)), True
    if player.box_here(view.scenario):
        return say("Stop at the box"), False
    return say("Stop here") if view.moved else say("Stay put"), False


def _take_label(view: CityView, number: int) -> str:
    supply = view.player.boxes[view.player.square]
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
            say("Discard {items}", items=items(1, supply)) if supply else _take_label(view, number),
            view.game.text(action),
            outline=curves.box(x, TALLY_TOP, pocket_width(pitch), POCKET_HEIGHT, 6),
            centre=(x + pitch / 2, TALLY_TOP + POCKET_HEIGHT / 2),
        )


# A fight


def fight_offers(
    sheet: Sheet, view: CityView, actions: Sequence[Action], picked: tuple[str, ...]
) -> Iterator[Offer]:
    knife = KNIFE in picked or not view.player.bullets
    if view.phase == Phase.SPOT:
        yield Offer(say("Pick at random"), delegate="random", shortcut="r", primary=True)
    elif view.player.bullets:
        label = say("Use the pistol") if knife else say("Use the knife")
        yield Offer(label, pick=() if knife else (KNIFE,), shortcut="k")
    for zone, _, centre, outline in fight_zones(sheet, view.scenario.zones):
        action: Action = Strike(zone, knife)
        label = say("Stab zone {zone}" if knife else "Fire at zone {zone}", zone=zone)
        if view.phase == Phase.SPOT:
            action, label = Spot(zone), say("Make zone {zone} the weak spot", zone=zone)
        if action in actions:
            key = str(zone) if zone < 10 else ""
            yield Offer(label, view.game.text(action), picked, "", outline, centre, key)


# Hiding by hand: a tray of things, a district to zoom in on, and its squares


@dataclass(frozen=True, slots=True)
class Tray:
    """What the hider holds, and which district is in the window, if not the whole chart."""

    layout: Layout
    left: dict[Kind, int]
    thing: Thing
    district: int | None

    @classmethod
    def of(cls, view: CityView, picked: tuple[str, ...]) -> "Tray":
        layout = view.layouts[1 - view.mover] or Layout()
        left = unhidden(view.scenario, layout)
        wanted = [kind for kind, count in left.items() if count]
        kind = next((kind for kind in wanted if kind in picked), wanted[0])
        district = next((int(word) for word in picked if word.isdecimal()), None)
        tray = cls(layout, left, next_of(view.scenario, layout, kind), district)
        if district is None or open_squares(view, tray, districts(view.scenario.chart)[district]):
            return tray
        # There would be nothing to click, so show the whole chart.
        return replace(tray, district=None)


def selection(kind: Kind, district: int | None) -> tuple[str, ...]:
    return (kind,) if district is None else (kind, str(district))


def middle_of(sheet: Sheet, district: District) -> Point:
    (left, top), (right, bottom) = sheet.centre(district.first), sheet.centre(district.last)
    return (left + right) / 2, (top + bottom) / 2


def _tile(index: int) -> Point:
    row, column = divmod(index, _COLUMNS)
    return round(column * _PITCH, 1), row * _DEPTH


def draw_tray(sheet: Sheet, tray: Tray) -> Sprite:
    shapes: list[Shape] = []
    for index, (kind, left) in enumerate(tray.left.items()):
        (x, y), held = _tile(index), kind is tray.thing.kind
        paint = Paint("panel", "accent", 3) if held else Paint("paper")
        sample = token(tray.thing if held else Thing(kind), 28, 1 if left else 0.35)
        shapes += [
            Rect(x, y, _PITCH - 5, _DEPTH - 5, paint, 8),
            Group(sample, x + 22, y + 20),
            Text(x + 43, y + 18, say(_TRAY[kind]), 14, "ink" if left else "muted", True),
            Text(x + 43, y + 34, say("{left} left", left=left), 13, "muted"),
        ]
    return Sprite("tray", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, TALLY_TOP)


def open_squares(view: CityView, tray: Tray, district: District) -> list[int]:
    ground = ground_for(view.scenario, tray.thing.kind).squares & district.squares
    area = Area(tuple(members(ground)), ground)
    return list(free_squares(view.scenario, tray.layout, tray.thing.kind, area))


def hiding_offers(sheet: Sheet, view: CityView, tray: Tray) -> Iterator[Offer]:
    yield hide_at_random(len(tray.layout) > 0)
    held = tray.thing.kind
    if tray.district is not None:
        yield Offer(say("Whole chart"), pick=selection(held, None), shortcut="escape")
    for index, (kind, left) in enumerate(tray.left.items()):
        x, y = _tile(index)
        x, y = x + sheet.left + MARGIN, y + TALLY_TOP
        if left:
            yield Offer(
                say("{things}: {left} left", things=_TRAY[kind], left=left),
                pick=selection(kind, tray.district),
                outline=curves.box(x, y, _PITCH - 5, _DEPTH - 5, 8),
                centre=(x + _PITCH / 2, y + _DEPTH / 2),
                shortcut=str(index + 1),
            )
    for number, district in enumerate(districts(sheet.chart)):
        if number == tray.district:
            yield from _square_offers(sheet, view, tray, district)
        elif open_squares(view, tray, district):
            yield _district_offer(sheet, district, selection(held, number))


def _square_offers(sheet: Sheet, view: CityView, tray: Tray, district: District) -> Iterator[Offer]:
    what, ghost = described(tray.thing), token(tray.thing, 26, 0.7)
    for square in open_squares(view, tray, district):
        yield Offer(
            say("Hide {thing} at {square}", thing=what, square=sheet.chart.names[square]),
            view.game.text(Hide(tray.thing, square)),
            selection(tray.thing.kind, tray.district),
            outline=sheet.outline(square),
            centre=sheet.centre(square),
            preview=(Group(ghost, *sheet.centre(square)),),
        )


def _district_offer(sheet: Sheet, district: District, pick: tuple[str, ...]) -> Offer:
    (left, top), (right, bottom) = sheet.centre(district.first), sheet.centre(district.last)
    first, last = (sheet.chart.names[square] for square in (district.first, district.last))
    return Offer(
        say("Look at the squares from {first} to {last}", first=first, last=last),
        pick=pick,
        outline=curves.box(
            left - CELL / 2, top - CELL / 2, right - left + CELL, bottom - top + CELL
        ),
        centre=middle_of(sheet, district),
    )
