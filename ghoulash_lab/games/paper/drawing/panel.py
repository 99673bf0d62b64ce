"""Around a hunter's grid: the name, the tally of Ghouls, the Wound Meter and the live odds."""

from collections.abc import Iterator

from ghoulash_lab.games.paper.drawing.sheet import (
    ICONS,
    INNER,
    MARGIN,
    METER_TOP,
    PANEL_HEIGHT,
    PANEL_TOP,
    PANEL_WIDTH,
    STRIP_TOP,
    Sheet,
)
from ghoulash_lab.games.paper.odds.duel import death_chance, hit_chance
from ghoulash_lab.games.paper.options import ENCOUNTERS
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.icons import icon
from ghoulash_lab.scene.lettering import fitted, text_width
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import seat_colour

NAME_WIDTH = 190
HALF = (INNER - 8) / 2


def draw_panel(sheet: Sheet, view: PaperView, name: str, hider: str) -> Iterator[Sprite]:
    seat = sheet.seat
    # While hiding, the action is on the other hunter's grid.
    busy = view.result is None and (seat == view.mover) != (view.phase == Phase.HIDE)
    edge = Paint("panel", seat_colour(view.mover), 3) if busy else Paint("panel", "line")
    frame = Rect(0, PANEL_TOP, PANEL_WIDTH, PANEL_HEIGHT, edge, 12)
    yield Sprite(f"panel {seat}", (frame,), Layer.BACKDROP, sheet.left)
    yield _heading(sheet, view, name, hider)
    yield _tally(sheet, view, name)
    yield _wound_meter(sheet, view, name)


def _heading(sheet: Sheet, view: PaperView, name: str, hider: str) -> Sprite:
    seat = sheet.seat
    if view.layouts[seat] is None:
        subtitle = "Movement Grid"
    else:
        subtitle = f"Obstacle Grid, hidden by {hider}"
    shapes: list[Shape] = [
        parts.piece(seat, 16, 31, 30),
        Text(40, 30, name, 20, bold=True, fit=NAME_WIDTH),
        Text(40, 49, subtitle, 14, "muted", fit=290),
    ]
    status, colour = _status(view, seat)
    if status:
        after_name = 48 + min(text_width(name, 20, bold=True), NAME_WIDTH)
        shapes.append(parts.badge(after_name, 23, status, colour))
    label = ", ".join(filter(None, (name, status, subtitle)))
    return Sprite(f"heading {seat}", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, 0, label)


def _status(view: PaperView, seat: int) -> tuple[str, str]:
    if view.result and seat in view.result.winners:
        return "Winner", "gold"
    if view.hunters[seat].wounds >= view.scenario.wound_limit:
        return "Dead", "danger"
    if seat == view.actor:
        return "To move", seat_colour(seat)
    return ("In a Hole", "muted") if view.hunters[seat].turns_to_lose else ("", "")


def _tally(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    kills, goal = view.hunters[sheet.seat].kills, view.scenario.goal
    score = f"{kills}/{goal}"
    shapes = (
        icon("ghoul", -text_width(score, 22, bold=True) - 16, -8, 28),
        Text(0, 0, score, 22, bold=True, anchor="end"),
        Text(0, 19, "destroyed", 14, "muted", anchor="end"),
    )
    label = f"{name} has destroyed {kills} of {counted(goal, 'Ghoul')}"
    right = sheet.left + MARGIN + INNER
    return Sprite(f"tally {sheet.seat}", shapes, Layer.PANELS, right, 30, label)


def _wound_meter(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    wounds, limit = view.hunters[sheet.seat].wounds, view.scenario.wound_limit
    count = text_width(f"{limit}/{limit}", 16, bold=True) + 4
    shapes = (
        Text(0, 15, "Wounds", 14, "muted"),
        parts.meter(wounds, limit, 62, 0, INNER - 62 - count),
        Text(INNER, 16, f"{wounds}/{limit}", 16, bold=True, anchor="end"),
    )
    label = f"{name} has {wounds} of {counted(limit, 'wound')}"
    left = sheet.left + MARGIN
    return Sprite(f"meter {sheet.seat}", shapes, Layer.PANELS, left, METER_TOP, label)


def draw_victory(sheet: Sheet, name: str) -> Sprite:
    """A banner over the winner's read-outs, which have nothing more to say."""
    words = f"{fitted(name, 270, 30, bold=True)} wins!"
    width = text_width(words, 30, bold=True)
    shapes: tuple[Shape, ...] = (
        Rect(-INNER / 2, -25, INNER, 50, Paint(seat_colour(sheet.seat)), 8),
        Text(0, 11, words, 30, "on-seat", bold=True, anchor="middle"),
        *(icon("splat", side * min(width / 2 + 30, 200), -2, 36) for side in (-1, 1)),
    )
    middle = sheet.left + MARGIN + INNER / 2
    return Sprite("victory", shapes, Layer.OVERLAYS, middle, STRIP_TOP + 25, words, "pop")


def draw_odds(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    """In a battle, this shot and this battle. Between battles, what is left and the next one."""
    scenario, hunter = view.scenario, view.hunters[sheet.seat]
    fighting = view.mover == sheet.seat and view.phase in (Phase.SPOT, Phase.FIRE)
    zones = len(view.zones_left) if fighting else scenario.zones
    shapes: list[Shape]
    if fighting:
        shot = parts.odds_text(hit_chance(zones))
        shapes, label = [parts.readout(0, 0, HALF, "This shot hits", shot)], f"Shot hits: {shot}"
    else:
        unfound = hunter.unfound(scenario)
        shapes = [parts.readout(0, 0, HALF, "Still to find", "")]
        for index, (thing, count) in enumerate(unfound.items()):
            x = 22 + index * 51
            shapes += [icon(ICONS[thing], x, 35, 20), Text(x + 13, 41, str(count), 17, bold=True)]
        label = "Still to find: " + ", ".join(f"{ENCOUNTERS[t]} {n}" for t, n in unfound.items())

    if view.result:
        title, value, colour = "Turns taken", str(hunter.turns), "ink"
    else:
        risk = death_chance(zones, hunter.wounds, scenario.wound_limit, scenario.wounds_per_miss)
        title = "Dies in this battle" if fighting else "Dies in a battle now"
        value, colour = parts.odds_text(risk), "danger" if risk else "ink"
    shapes.append(parts.readout(HALF + 8, 0, HALF, title, value, colour))
    label = f"{name}. {label}. {title}: {value}"
    left = sheet.left + MARGIN
    return Sprite(f"odds {sheet.seat}", tuple(shapes), Layer.PANELS, left, STRIP_TOP, label)
