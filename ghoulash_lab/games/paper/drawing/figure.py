"""The battle card: a Ghoul with numbered zones, laid over the far half of the fighter's grid."""

import functools
import math
from collections.abc import Iterator
from dataclasses import dataclass

from ghoulash_lab.games.paper.drawing.sheet import GRID_HEIGHT, GRID_TOP, INNER, MARGIN, Sheet
from ghoulash_lab.games.paper.state import Battle
from ghoulash_lab.language import say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.figure import BODY, ghoul_figure, hit_zone, missed_zone, untried_zone
from ghoulash_lab.scene.model import (
    Circle,
    Layer,
    Paint,
    Point,
    Rect,
    Sprite,
    Text,
)

CARD_WIDTH = 216
FIGURE_TOP = 46


@dataclass(frozen=True, slots=True)
class Zone:
    number: int
    name: str
    centre: Point
    outline: str


def card_left(sheet: Sheet, room: int) -> float:
    middle = sheet.left + MARGIN + INNER / 2
    return middle + 4 if sheet.centre(room)[0] < middle else middle - 4 - CARD_WIDTH


@functools.lru_cache(maxsize=64)
def zones_at(left: float, count: int) -> tuple[Zone, ...]:
    """Six zones are the Ghoul's limbs. Any other number are targets pinned on it."""
    x, y = left + CARD_WIDTH / 2, GRID_TOP + FIGURE_TOP
    if count == len(BODY):
        return tuple(
            Zone(number, name, (x + at[0], y + at[1]), curves.blob(curves.points(outline), x, y))
            for number, name, at, outline in BODY
        )
    columns = min(count, 3 if count > 4 else 2)
    rows = math.ceil(count / columns)
    zones = []
    for index in range(count):
        row, column = divmod(index, columns)
        centre = x + (column - (columns - 1) / 2) * 58, y + 160 + (row - (rows - 1) / 2) * 46
        zones.append(Zone(index + 1, "", centre, curves.disc(*centre, 22)))
    return tuple(zones)


def draw_battle(
    sheet: Sheet, battle: Battle, zones: int, spot: int | None, title: str, caption: str
) -> Iterator[Sprite]:
    left = card_left(sheet, battle.room)
    middle = CARD_WIDTH / 2
    card = (
        Rect(0, 0, CARD_WIDTH, GRID_HEIGHT, Paint("night", "night-line", 4), 6),
        Circle(middle, 176, 100, Paint("night-line")),
        Text(middle, 29, title, 21, "goo-light", bold=True, anchor="middle", fit=CARD_WIDTH - 4),
    )
    yield Sprite("battle card", card, Layer.PANELS, left, GRID_TOP, title)
    missed = battle.shots[:-1] if battle.won else battle.shots
    ghoul = ghoul_figure(frozenset(missed if zones == len(BODY) else ()), battle.won)
    yield Sprite("battle ghoul", ghoul, Layer.OVERLAYS, left + middle, GRID_TOP + FIGURE_TOP)
    for zone in zones_at(left, zones):
        if battle.won and zone.number == battle.shots[-1]:
            shapes, label = hit_zone(zone.number), say("Zone {zone}: hit", zone=zone.number)
        elif zone.number in missed:
            shapes, label = missed_zone(zone.number), say("Zone {zone}: missed", zone=zone.number)
        elif battle.won:
            continue
        else:
            weak = zone.number == spot
            shapes = untried_zone(zone.number, weak)
            label = say(
                "Zone {zone}: the weak spot" if weak else "Zone {zone}: untried", zone=zone.number
            )
        yield Sprite(f"zone {zone.number}", shapes, Layer.MARKS, *zone.centre, label, "pop")
    words = Text(0, 0, caption, 15, "night-ink", anchor="middle", fit=CARD_WIDTH - 8)
    yield Sprite("battle caption", (words,), Layer.MARKS, left + middle, GRID_TOP + 334)
