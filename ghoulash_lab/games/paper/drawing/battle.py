"""The battle card: a Ghoul with numbered zones, laid over the far half of the fighter's grid."""

from collections.abc import Iterator

from ghoulash_lab.games.paper.drawing.layout import Sheet
from ghoulash_lab.games.paper.state import Battle
from ghoulash_lab.scene.model import Circle, Layer, Paint, Rect, Sprite, Text
from ghoulash_lab.scene.panels import (
    BODY,
    CHART_HEIGHT,
    CHART_TOP,
    INNER,
    MARGIN,
    Zone,
    ghoul_figure,
    lay_out_zones,
    zone_marks,
)

CARD_WIDTH = 216
FIGURE_TOP = 46


def card_left(sheet: Sheet, room: int) -> float:
    middle = sheet.left + MARGIN + INNER / 2
    return middle + 4 if sheet.centre(room)[0] < middle else middle - 4 - CARD_WIDTH


def zones_at(left: float, count: int) -> tuple[Zone, ...]:
    head = left + CARD_WIDTH / 2, CHART_TOP + FIGURE_TOP
    return lay_out_zones(head, count, columns=3 if count > 4 else 2)


def draw_battle(
    sheet: Sheet, battle: Battle, zones: int, spot: int | None, title: str, caption: str
) -> Iterator[Sprite]:
    left = card_left(sheet, battle.room)
    middle = CARD_WIDTH / 2
    card = (
        Rect(0, 0, CARD_WIDTH, CHART_HEIGHT, Paint("night", "night-line", 4), 6),
        Circle(middle, 176, 100, Paint("night-line")),
        Text(middle, 29, title, 21, "goo-light", bold=True, anchor="middle", fit=CARD_WIDTH - 4),
    )
    yield Sprite("battle card", card, Layer.PANELS, left, CHART_TOP, title)
    missed = battle.shots[:-1] if battle.won else battle.shots
    ghoul = ghoul_figure(frozenset(missed if zones == len(BODY) else ()), battle.won)
    yield Sprite("battle ghoul", ghoul, Layer.OVERLAYS, left + middle, CHART_TOP + FIGURE_TOP)
    yield from zone_marks(zones_at(left, zones), battle.shots, battle.won, spot)
    words = Text(0, 0, caption, 15, "night-ink", anchor="middle", fit=CARD_WIDTH - 8)
    yield Sprite("battle caption", (words,), Layer.MARKS, left + middle, CHART_TOP + 334)
