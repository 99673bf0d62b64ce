"""Around a hunter's grid: the name, the tally of Ghouls, the Wound Meter and the live odds."""

from collections.abc import Iterator
from typing import NamedTuple

from ghoulash_lab.games.paper.drawing.layout import ICONS, METER_TOP, PANEL_HEIGHT, STRIP_TOP, Sheet
from ghoulash_lab.games.paper.odds.duel import death_chance, hit_chance
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, joined, marked, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import (
    INNER,
    MARGIN,
    Status,
    badge_after,
    chart_title,
    frame,
    nameplate,
    status_of,
)
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import fitted, seat_colour, text_width

HALF = (INNER - 8) / 2

_PLURALS: dict[Thing, str] = {
    Mark.GHOUL: marked("ghouls"),
    Mark.KIT: marked("kits"),
    Mark.HOLE: marked("holes"),
    Mark.DEBRIS: marked("debris"),
}


class Unfound(NamedTuple):
    """The read-out of what is left to find: as drawn, as read aloud, and how wide."""

    shapes: list[Shape]
    counts: list[tuple[str, int]]
    width: float


def draw_panel(
    sheet: Sheet, view: PaperView, name: str, hider: str, tally: Sprite
) -> Iterator[Sprite]:
    seat = sheet.seat
    # While hiding, the action is on the other hunter's grid.
    busy = view.result is None and (seat == view.mover) != (view.phase == Phase.HIDE)
    edge = frame(PANEL_HEIGHT, view.mover if busy else None)
    yield Sprite(f"panel {seat}", (edge,), Layer.BACKDROP, sheet.left)
    yield _heading(sheet, view, name)
    yield chart_title(seat, _title(view, seat, hider), 290)
    yield tally
    yield _wound_meter(sheet, view, name)


def _title(view: PaperView, seat: int, hider: str) -> str:
    if view.layouts[seat] is None:
        return say("Movement Grid")
    return say("Obstacle Grid, hidden by {who}", who=hider)


def _heading(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    seat = sheet.seat
    shapes = nameplate(seat, name)
    status, colour = _status(view, seat)
    if status:
        shapes.append(badge_after(name, status, colour))
    label = joined(filter(None, (name, status)))
    return Sprite(f"heading {seat}", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, 0, label)


def _status(view: PaperView, seat: int) -> Status:
    hunter, delay = view.hunters[seat], ""
    if hunter.turns_to_lose:
        delay = say("In a Hole" if hunter.chart[hunter.room or 0] is Mark.HOLE else "Held up")
    return status_of(
        seat,
        won=view.result is not None and seat in view.result.winners,
        dead=hunter.wounds >= view.scenario.wound_limit,
        to_move=seat == view.actor,
        delay=delay,
    )


def draw_tally(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    kills, goal = view.hunters[sheet.seat].kills, view.scenario.goal
    score = f"{kills}/{goal}"
    shapes = (
        icon("ghoul", -text_width(score, 22, bold=True) - 16, -8, 28),
        Text(0, 0, score, 22, bold=True, anchor="end"),
        Text(0, 19, say("destroyed"), 14, "muted", anchor="end"),
    )
    label = say(
        "{who} has destroyed {kills} of {goal}", who=name, kills=kills, goal=counted(goal, "Ghoul")
    )
    right = sheet.left + MARGIN + INNER
    return Sprite(f"tally {sheet.seat}", shapes, Layer.PANELS, right, 30, label)


def _wound_meter(sheet: Sheet, view: PaperView, name: str) -> Sprite:
    wounds, limit = view.hunters[sheet.seat].wounds, view.scenario.wound_limit
    count = text_width(f"{limit}/{limit}", 16, bold=True) + 4
    shapes = (
        Text(0, 15, say("Wounds"), 14, "muted"),
        parts.meter(wounds, limit, 62, 0, INNER - 62 - count),
        Text(INNER, 16, f"{wounds}/{limit}", 16, bold=True, anchor="end"),
    )
    label = say(
        "{who} has {wounds} of {limit}", who=name, wounds=wounds, limit=counted(limit, "wound")
    )
    left = sheet.left + MARGIN
    return Sprite(f"meter {sheet.seat}", shapes, Layer.PANELS, left, METER_TOP, label)


def draw_victory(sheet: Sheet, name: str) -> Sprite:
    """A banner over the winner's read-outs, which have nothing more to say."""
    words = say("{who} wins!", who=fitted(name, 270, 30, bold=True))
    width = text_width(words, 30, bold=True)
    shapes: tuple[Shape, ...] = (
        Rect(-INNER / 2, -25, INNER, 50, Paint(seat_colour(sheet.seat)), 8),
        Text(0, 11, words, 30, "on-seat", bold=True, anchor="middle"),
        *(icon("splat", side * min(width / 2 + 30, 200), -2, 36) for side in (-1, 1)),
    )
    middle = sheet.left + MARGIN + INNER / 2
    return Sprite("victory", shapes, Layer.OVERLAYS, middle, STRIP_TOP + 25, words, "pop")


def still_to_find(view: PaperView, seat: int) -> Unfound:
    unfound = view.hunters[seat].unfound(view.scenario)
    shapes: list[Shape] = []
    for index, (thing, count) in enumerate(unfound.items()):
        x = 22 + index * 51
        shapes += [icon(ICONS[thing], x, 35, 20), Text(x + 13, 41, str(count), 17, bold=True)]
    return Unfound(shapes, [(_PLURALS[thing], count) for thing, count in unfound.items()], HALF)


def draw_odds(sheet: Sheet, view: PaperView, name: str, unfound: Unfound) -> Sprite:
    """In a battle, this shot and this battle. Between battles, what is left and the next one."""
    scenario, hunter = view.scenario, view.hunters[sheet.seat]
    fighting = view.mover == sheet.seat and view.phase in (Phase.SPOT, Phase.FIRE)
    zones, width = (len(view.zones_left), HALF) if fighting else (scenario.zones, unfound.width)
    shapes: list[Shape]
    if fighting:
        shot = parts.odds_text(hit_chance(zones))
        shapes = [parts.readout(0, 0, width, say("This shot hits"), shot)]
        label = say("Shot hits: {chance}", chance=shot)
    else:
        shapes = [parts.readout(0, 0, width, say("Still to find"), ""), *unfound.shapes]
        counts = (say("{things} {count}", things=things, count=n) for things, n in unfound.counts)
        label = say("Still to find: {things}", things=joined(counts))

    if view.result:
        title, value, colour = say("Turns taken"), str(hunter.turns), "ink"
    else:
        each = scenario.miss_costs(hunter.items)
        risk = death_chance(zones, hunter.wounds, scenario.wound_limit, each)
        title = say("Dies in this battle" if fighting else "Dies in a battle now")
        value, colour = parts.odds_text(risk), "danger" if risk else "ink"
    shapes.append(parts.readout(width + 8, 0, INNER - 8 - width, title, value, colour))
    label = f"{name}. {label}. {title}: {value}"
    left = sheet.left + MARGIN
    return Sprite(f"odds {sheet.seat}", tuple(shapes), Layer.PANELS, left, STRIP_TOP, label)
