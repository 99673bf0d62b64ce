"""Hiding a layout by hand: a tray of things, a district to zoom in on, and its squares."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from ghoulash_lab.games.city.actions import Hide
from ghoulash_lab.games.city.chart import Area, members
from ghoulash_lab.games.city.drawing.art import token
from ghoulash_lab.games.city.drawing.layout import CELL, TALLY_TOP, District, Sheet, districts
from ghoulash_lab.games.city.hiding import free_squares, ground_for, next_of, unhidden
from ghoulash_lab.games.city.options import Kind, Thing
from ghoulash_lab.games.city.state import Layout
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.games.city.words import described
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.model import Group, Layer, Offer, Paint, Point, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import INNER, MARGIN, hide_at_random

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


@dataclass(frozen=True, slots=True)
class Hand:
    """What the hider holds, and which district is in the window, if not the whole chart."""

    layout: Layout
    left: dict[Kind, int]
    thing: Thing
    district: int | None

    @classmethod
    def of(cls, view: CityView, picked: tuple[str, ...]) -> "Hand":
        layout = view.layouts[1 - view.mover] or Layout()
        left = unhidden(view.scenario, layout)
        wanted = [kind for kind, count in left.items() if count]
        kind = next((kind for kind in wanted if kind in picked), wanted[0])
        district = next((int(word) for word in picked if word.isdecimal()), None)
        hand = cls(layout, left, next_of(view.scenario, layout, kind), district)
        if district is None or open_squares(view, hand, districts(view.scenario.chart)[district]):
            return hand
        # There would be nothing to click, so show the whole chart.
        return replace(hand, district=None)


def picks(kind: Kind, district: int | None) -> tuple[str, ...]:
    return (kind,) if district is None else (kind, str(district))


def middle_of(sheet: Sheet, district: District) -> Point:
    (left, top), (right, bottom) = sheet.centre(district.first), sheet.centre(district.last)
    return (left + right) / 2, (top + bottom) / 2


def _tile(index: int) -> Point:
    row, column = divmod(index, _COLUMNS)
    return round(column * _PITCH, 1), row * _DEPTH


def draw_tray(sheet: Sheet, hand: Hand) -> Sprite:
    shapes: list[Shape] = []
    for index, (kind, left) in enumerate(hand.left.items()):
        (x, y), held = _tile(index), kind is hand.thing.kind
        paint = Paint("panel", "accent", 3) if held else Paint("paper")
        sample = token(hand.thing if held else Thing(kind), 28, 1 if left else 0.35)
        shapes += [
            Rect(x, y, _PITCH - 5, _DEPTH - 5, paint, 8),
            Group(sample, x + 22, y + 20),
            Text(x + 43, y + 18, say(_TRAY[kind]), 14, "ink" if left else "muted", True),
            Text(x + 43, y + 34, say("{left} left", left=left), 13, "muted"),
        ]
    return Sprite("tray", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, TALLY_TOP)


def open_squares(view: CityView, hand: Hand, district: District) -> list[int]:
    ground = ground_for(view.scenario, hand.thing.kind).squares & district.squares
    area = Area(tuple(members(ground)), ground)
    return list(free_squares(view.scenario, hand.layout, hand.thing.kind, area))


def hiding_offers(sheet: Sheet, view: CityView, hand: Hand) -> Iterator[Offer]:
    yield hide_at_random(len(hand.layout) > 0)
    held = hand.thing.kind
    if hand.district is not None:
        yield Offer(say("Whole chart"), pick=picks(held, None), shortcut="escape")
    for index, (kind, left) in enumerate(hand.left.items()):
        x, y = _tile(index)
        x, y = x + sheet.left + MARGIN, y + TALLY_TOP
        if left:
            yield Offer(
                say("{things}: {left} left", things=_TRAY[kind], left=left),
                pick=picks(kind, hand.district),
                outline=curves.box(x, y, _PITCH - 5, _DEPTH - 5, 8),
                centre=(x + _PITCH / 2, y + _DEPTH / 2),
                shortcut=str(index + 1),
            )
    for number, district in enumerate(districts(sheet.chart)):
        if number == hand.district:
            yield from _square_offers(sheet, view, hand, district)
        elif open_squares(view, hand, district):
            yield _district_offer(sheet, district, picks(held, number))


def _square_offers(sheet: Sheet, view: CityView, hand: Hand, district: District) -> Iterator[Offer]:
    what, ghost = described(hand.thing), token(hand.thing, 26, 0.7)
    for square in open_squares(view, hand, district):
        yield Offer(
            say("Hide {thing} at {square}", thing=what, square=sheet.chart.names[square]),
            view.game.text(Hide(hand.thing, square)),
            picks(hand.thing.kind, hand.district),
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
