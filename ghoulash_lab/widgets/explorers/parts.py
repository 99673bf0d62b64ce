"""What the lessons' explorers share: the Ghoul, areas to click, and words that wrap."""

from collections.abc import Iterator, Sequence
from statistics import NormalDist
from typing import Any

from ghoulash_lab.errors import whole_number
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.language import marked, say
from ghoulash_lab.probability.estimates import CONFIDENCE
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.charts import Box, DataTable, SvgChart
from ghoulash_lab.scene.model import Circle, Group, Layer, Offer, Paint, Point, Shape, Sprite, Text
from ghoulash_lab.scene.panels import (
    CARD_WIDTH,
    Zone,
    ghoul_figure,
    hit_zone,
    lay_out_zones,
    missed_zone,
    untried_zone,
)
from ghoulash_lab.scene.theme import wrapped
from ghoulash_lab.widgets.explorers.controls import Held, Switch, Values

PRINTED = defaults.house_hunter()
ZONES = PRINTED.number("zones")
LIMIT = PRINTED.number("wound_limit")
FAIR_PLAY = (defaults.FAIR_HIDER, defaults.CAREFUL_SHOOTER)
PORTRAIT = CARD_WIDTH + 16
_HEAD_ROOM = 34
_MOST_SHOTS_LISTED = 24
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)
# Stands for a figure that is kept back until the class has made its prediction.
HIDDEN = "?"
EXACT = Switch("exact", marked("Show the exact answer"), True, group=marked("Predict first"))


def seed_control(default: int | None) -> Held:
    return Held(
        "seed", "", default, lambda n: n if n is None else whole_number("seed", n, 0, 2**128)
    )


def seed_of(values: Values) -> Any:
    """The seed that was given, or else the secret one, which is None until it is drawn."""
    return values["secret"] if values["seed"] is None else values["seed"]


def ways_to_total(battles: int) -> list[int]:
    """The equally likely ways for fair battles to add up to 0, 1, 2, ... misses."""
    ways = [1]
    for _ in range(battles):
        ways = [sum(ways[max(0, n - ZONES + 1) : n + 1]) for n in range(len(ways) + ZONES - 1)]
    return ways


def area_offer(label: str, action: str, area: Box) -> Offer:
    corners = [(area.x, area.y), (area.right, area.y), (area.right, area.bottom)]
    outline = curves.line([*corners, (area.x, area.bottom)]) + "Z"
    centre = round(area.x + area.width / 2), round(area.y + area.height / 2)
    return Offer(label, action, outline=outline, centre=centre)


def battle_buttons(battles: int, fewest: int, most: int) -> Iterator[Offer]:
    more, fewer = min(battles + 1, most), max(battles - 1, fewest)
    yield Offer(say("Add a battle"), f"battles {more}", shortcut="+", primary=True)
    yield Offer(say("Take one away"), f"battles {fewer}", shortcut="-")


def strips(chart: SvgChart) -> list[Box]:
    """The whole height over each bar, so that a short bar is as easy to click as a tall one."""
    area, count = chart.area, len(chart.table.rows)
    pitch = area.width / count
    return [Box(area.x + pitch * index, area.y, pitch, area.height) for index in range(count)]


def chosen(strip: Box) -> Sprite:
    return Sprite("chosen bar", (strip.rect(Paint("", "gold", 2.5), 4),), Layer.MARKS)


def paragraph(box: Box, top: float, words: str, size: float = 14, ink: str = "") -> list[Shape]:
    """Centred lines, in the ink of a portrait unless another is given."""
    middle = box.x + box.width / 2
    lines = [line for part in words.splitlines() for line in wrapped(part, box.width, size)]
    return [
        Text(middle, top + index * (size + 4), line, size, ink or "night-ink", anchor="middle")
        for index, line in enumerate(lines)
    ]


def portrait(box: Box, title: str, caption: str, *shapes: Shape) -> Sprite:
    """The dark card on which one battle, hand or game is shown."""
    middle = box.x + box.width / 2
    heading = Text(middle, box.y + 19, title, 15, "goo-light", True, "middle", box.width - 8)
    backdrop = box.rect(Paint("night", "night-line"), 10)
    drawn = (backdrop, heading, *shapes, *paragraph(box, box.bottom - 80, caption))
    return Sprite("portrait", drawn, Layer.PANELS, label=f"{title}. {caption}")


def draw_battle(box: Box, title: str, shots: Sequence[int], spot: int, then: str = "") -> SvgChart:
    listed = ", ".join(map(str, shots[-_MOST_SHOTS_LISTED:]))
    caption = say("Shots: {shots}", shots="… " * (len(shots) > _MOST_SHOTS_LISTED) + listed)
    if spot in shots:
        caption += "\n" + say("Wounds taken: {wounds}", wounds=len(shots) - 1)
    rows = [
        (str(number), str(zone), say("It hit") if zone == spot else say("It missed"))
        for number, zone in enumerate(shots, 1)
    ]
    table = DataTable(title, (say("Shot"), say("Zone"), say("What happened")), rows)
    words = f"{caption if shots else ''}\n{then}".strip()
    return SvgChart((portrait(box, title, words), *_ghoul(box, shots, spot)), table)


def zones_in(box: Box) -> list[Zone]:
    return list(lay_out_zones(_head(box), ZONES, columns=3))


def _head(box: Box) -> Point:
    return box.x + box.width / 2, box.y + _HEAD_ROOM


def _ghoul(box: Box, shots: Sequence[int] = (), spot: int = 0) -> Iterator[Sprite]:
    """The Ghoul of the board after these shots. `spot` is 0 while the weak spot is a secret."""
    body = ghoul_figure(frozenset(shots) - {spot}, False)
    yield Sprite("ghoul", body, Layer.OVERLAYS, *_head(box))
    for zone in sorted(zones_in(box), key=lambda zone: zone.number):
        mark = _mark(zone.number, shots.count(zone.number), zone.number == spot)
        yield Sprite(f"zone {zone.number}", mark, Layer.MARKS, *zone.centre, entrance="pop")


def _mark(number: int, shots: int, weak: bool) -> tuple[Shape, ...]:
    if not shots:
        return untried_zone(number, weak)
    shapes = list[Shape]([Group(hit_zone(number), scale=0.8)] if weak else missed_zone(number))
    if shots > 1:
        shapes.append(Circle(15, -17, 12, Paint("brass", "outline", 2)))
        shapes.append(Text(15, -12.5, f"×{shots}", 13, "outline", True, "middle"))
    return tuple(shapes)
