"""What the paper games and the City draw alike: a panel for each player, and the Ghoul's zones."""

import functools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ghoulash_lab.language import marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import (
    Circle,
    Group,
    Layer,
    Offer,
    Paint,
    Pane,
    Path,
    Point,
    Rect,
    Regions,
    Shape,
    Sprite,
    Tab,
    Text,
)
from ghoulash_lab.scene.theme import seat_colour, text_width

WIDTH = 960
PANEL_WIDTH, PANEL_TOP = 464, 4
# Measured from a panel's left edge and the scene's top.
MARGIN, INNER = 12, 440
CHART_TOP, CHART_HEIGHT = 60, 352
NAME_WIDTH, CARD_WIDTH = 190, 216

# A word for the badge beside a name, and its colour.
Status = tuple[str, str]


def panel_left(seat: int) -> float:
    return 10 + seat * (PANEL_WIDTH + 12)


def frame(height: float, busy_seat: int | None) -> Rect:
    """The panel that a seat is acting on is edged in that seat's colour."""
    if busy_seat is None:
        return Rect(0, PANEL_TOP, PANEL_WIDTH, height, Paint("panel", "line"), 12)
    return Rect(0, PANEL_TOP, PANEL_WIDTH, height, Paint("panel", seat_colour(busy_seat), 3), 12)


def nameplate(seat: int, name: str) -> list[Shape]:
    return [parts.piece(seat, 16, 31, 30), Text(40, 30, name, 20, bold=True, fit=NAME_WIDTH)]


def chart_title(seat: int, title: str, width: float) -> Sprite:
    """Under the nameplate."""
    words = Text(40, 49, title, 14, "muted", fit=width)
    return Sprite(f"title {seat}", (words,), Layer.PANELS, panel_left(seat) + MARGIN, 0, title)


def status_of(seat: int, *, won: bool, dead: bool, to_move: bool, delay: str) -> Status:
    """`delay` says why the seat is losing turns, if it is."""
    if won:
        return say("Winner"), "gold"
    if dead:
        return say("Dead"), "danger"
    return (say("To move"), seat_colour(seat)) if to_move else (delay, "muted")


def badge_after(name: str, status: str, colour: str) -> Shape:
    return parts.badge(48 + min(text_width(name, 20, bold=True), NAME_WIDTH), 23, status, colour)


def hide_at_random(begun: bool) -> Offer:
    label = say("Hide the rest at random" if begun else "Hide at random")
    return Offer(label, delegate="random", shortcut="r", primary=True)


def regions(panel_height: float, hem: float) -> Regions:
    """A panel that is cut down to its chart is closed by its lowest `hem`."""
    under, foot = CHART_TOP + CHART_HEIGHT + 4, PANEL_TOP + panel_height + 4
    return Regions(
        board=_panes((0, under), (foot - hem, foot)),
        meters=_panes((0, CHART_TOP - 5), (under, foot)),
        upright=_panes((0, foot)),
        of_the_board=("title 0", "title 1", "compass 0", "compass 1"),
    )


def tabs(
    names: Sequence[str], panel_height: float, busy: int, sprites: Iterable[Sprite]
) -> tuple[Tab, ...]:
    """One for each panel. A battle's card stands beside its chart."""
    under = CHART_TOP + CHART_HEIGHT
    card = next((s for s in sprites if s.key in ("battle card", "fight card")), None)

    def tab(seat: int) -> Tab:
        left = panel_left(seat) + MARGIN
        right = left + INNER
        over = None
        if card and left <= card.x < right:
            over = card.x, CHART_TOP, card.x + CARD_WIDTH, under
        return Tab(
            names[seat],
            (left - 3, CHART_TOP - 2, right + 3, under + 2),
            above=((left - 3, PANEL_TOP + 3, right + 3, CHART_TOP - 4),),
            below=((left - 3, under + 5, right + 3, PANEL_TOP + panel_height - 8),),
            over=over,
            follow=(f"piece {seat}",),
            leads=seat == busy,
        )

    return tab(0), tab(1)


def _panes(*bands: tuple[float, float]) -> tuple[Pane, ...]:
    """The same bands across each panel, each from one height to another."""
    return tuple(
        tuple((left - 4, top, left + PANEL_WIDTH + 4, end) for top, end in bands)
        for left in map(panel_left, (0, 1))
    )


# The Ghoul's origin is the top of its head.
# Back to front: zone, name, where its number stands, outline. Only zone 3's place is printed.
BODY = (
    (
        5,
        marked("right leg"),
        (-29, 212),
        "-46,146 0,160 -6,204 -16,230 -4,254 -74,254 -46,226 -55,190",
    ),
    (
        6,
        marked("left leg"),
        (29, 212),
        "46,146 0,160 6,204 16,230 4,254 74,254 46,226 55,190",
    ),
    (
        2,
        marked("right arm"),
        (-73, 124),
        "-28,82 -66,80 -92,112 -98,150 -104,192 -92,186 -89,168 -84,204 -77,168 -66,194 -60,176 "
        "-66,148 -56,124 -30,120",
    ),
    (
        3,
        marked("left arm"),
        (75, 88),
        "28,86 56,84 64,62 56,38 56,14 67,22 71,38 77,0 85,38 98,12 102,28 96,52 100,86 76,120 "
        "32,124",
    ),
    (
        4,
        marked("body"),
        (0, 128),
        "-44,78 0,72 44,78 50,120 46,164 32,168 28,190 17,188 14,174 0,178 -12,174 -18,198 "
        "-28,192 -29,170 -46,164 -50,120",
    ),
    (
        1,
        marked("head"),
        (0, 17),
        "-42,40 -36,4 -4,-6 34,0 44,36 40,74 22,90 0,94 -24,88 -40,72",
    ),
)  # fmt: skip


@functools.lru_cache(maxsize=128)
def ghoul_figure(missed: frozenset[int], destroyed: bool) -> tuple[Shape, ...]:
    shapes: list[Shape] = [
        Path(curves.blob(curves.points("-90,244 0,236 92,244 88,264 0,268 -86,264")), Paint("void"))
    ]
    for number, _, _, outline in BODY:
        skin = "stone-shade" if number in missed else "goo" if number in (1, 4) else "goo-shade"
        shapes.append(Path(curves.blob(curves.points(outline)), Paint(skin, "outline", 3.5)))
    ribs = (
        "M-34 106Q-26 113 -17 112M34 106Q26 113 17 112M-35 146Q-27 152 -17 151M35 146Q27 152 17 151"
    )
    shapes += [Path(ribs, Paint("", "outline", 3, 0.35)), Group(parts.GHOUL_FACE, 0, 56, 0.95)]
    return (Group(tuple(shapes), opacity=0.3 if destroyed else 1),)


def _numeral(number: int, colour: str) -> Text:
    return Text(0, 6.5, str(number), 18, colour, bold=True, anchor="middle")


def untried_zone(number: int, weak: bool) -> tuple[Shape, ...]:
    disc = (Circle(0, 0, 14, Paint("eye" if weak else "white", "outline", 2.5)),)
    sight = Path(
        curves.disc(0, 0, 20) + "M0 -27V-16M0 16V27M-27 0H-16M16 0H27", Paint("", "blood", 3.5)
    )
    return (*disc, *([sight] if weak else []), _numeral(number, "outline"))


def missed_zone(number: int) -> tuple[Shape, ...]:
    return (
        Circle(0, 0, 14, Paint("night", "outline", 2.5)),
        Path("M-13 13L13 -13", Paint("", "blood", 3)),
        _numeral(number, "white"),
    )


def hit_zone(number: int) -> tuple[Shape, ...]:
    disc = Circle(0, 0, 15, Paint("white", "outline", 2.5))
    return parts.icon("burst", 0, 0, 84), disc, _numeral(number, "outline")


class Zone(NamedTuple):
    number: int
    name: str
    centre: Point
    outline: str


@functools.lru_cache(maxsize=64)
def lay_out_zones(head: Point, count: int, columns: int) -> tuple[Zone, ...]:
    """Six zones are the Ghoul's limbs. Any other number are targets pinned on it, in `columns`."""
    x, y = head
    if count == len(BODY):
        return tuple(
            Zone(number, name, (x + at[0], y + at[1]), curves.blob(curves.points(outline), x, y))
            for number, name, at, outline in BODY
        )
    columns = min(count, columns)
    rows, zones = math.ceil(count / columns), []
    for index in range(count):
        row, column = divmod(index, columns)
        centre = x + (column - (columns - 1) / 2) * 58, y + 160 + (row - (rows - 1) / 2) * 46
        zones.append(Zone(index + 1, "", centre, curves.disc(*centre, 22)))
    return tuple(zones)


def zone_marks(
    zones: Iterable[Zone], tried: Sequence[int], won: bool, spot: int | None
) -> Iterator[Sprite]:
    """If the battle is `won`, the last zone that was tried is the hit."""
    for zone, _, centre, _ in zones:
        if won and zone == tried[-1]:
            shapes, label = hit_zone(zone), say("Zone {zone}: hit", zone=zone)
        elif zone in tried:
            shapes, label = missed_zone(zone), say("Zone {zone}: missed", zone=zone)
        elif won:
            continue
        elif zone == spot:
            shapes, label = untried_zone(zone, True), say("Zone {zone}: the weak spot", zone=zone)
        else:
            shapes, label = untried_zone(zone, False), say("Zone {zone}: untried", zone=zone)
        yield Sprite(f"zone {zone}", shapes, Layer.MARKS, *centre, label, "pop")
