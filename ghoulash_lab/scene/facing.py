"""Two panels side by side, one for each player of a pencil game, each with a chart on it."""

from ghoulash_lab.language import say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.lettering import text_width
from ghoulash_lab.scene.model import Layer, Offer, Paint, Pane, Rect, Regions, Shape, Sprite, Text
from ghoulash_lab.scene.theme import seat_colour

WIDTH = 960
PANEL_WIDTH, PANEL_TOP = 464, 4
# Measured from a panel's left edge and the scene's top.
MARGIN, INNER = 12, 440
CHART_TOP, CHART_HEIGHT = 60, 352
NAME_WIDTH = 190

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


def _panes(*bands: tuple[float, float]) -> tuple[Pane, ...]:
    """The same bands across each panel, each from one height to another."""
    return tuple(
        tuple((left - 4, top, left + PANEL_WIDTH + 4, end) for top, end in bands)
        for left in map(panel_left, (0, 1))
    )
