"""A panel for each hunter: its measures, name, meters and live odds, and the battle card."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.games.paper.odds.weak_spot import death_chance, hit_chance
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import Battle, Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import counted, joined, marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.model import Circle, Layer, Paint, Point, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import (
    BODY,
    CARD_WIDTH,
    CHART_HEIGHT,
    CHART_TOP,
    INNER,
    MARGIN,
    Status,
    Zone,
    badge_after,
    chart_title,
    frame,
    ghoul_figure,
    lay_out_zones,
    nameplate,
    panel_left,
    regions,
    status_of,
    zone_marks,
)
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import fitted, seat_colour, text_width

HEIGHT, PANEL_HEIGHT = 522, 512
REGIONS = regions(PANEL_HEIGHT, hem=15)
# Measured from the scene's top.
METER_TOP, STRIP_TOP = 423, 454

ICONS: dict[Thing, str] = {
    Mark.GHOUL: "ghoul",
    Mark.KIT: "kit",
    Mark.HOLE: "hole",
    Mark.DEBRIS: "debris",
    Mark.DESTROYED: "splat",
    Mark.USED: "used-kit",
}

HALF = (INNER - 8) / 2
FIGURE_TOP = 46

_PLURALS: dict[Thing, str] = {
    Mark.GHOUL: marked("ghouls"),
    Mark.KIT: marked("kits"),
    Mark.HOLE: marked("holes"),
    Mark.DEBRIS: marked("debris"),
}


@dataclass(frozen=True, slots=True)
class Sheet:
    """One hunter's panel, with the grid scaled to fit it."""

    seat: int
    grid: Grid
    left: float
    cell: float
    origin: Point

    @classmethod
    def of(cls, seat: int, grid: Grid) -> "Sheet":
        left = panel_left(seat)
        cell = min(INNER // grid.width, CHART_HEIGHT // grid.height, 88)
        x = left + MARGIN + (INNER - cell * grid.width) / 2
        return cls(seat, grid, left, cell, (x, CHART_TOP + (CHART_HEIGHT - cell * grid.height) / 2))

    def corner(self, room: int) -> Point:
        column, row = self.grid.column_row(room)
        return self.origin[0] + column * self.cell, self.origin[1] + row * self.cell

    def centre(self, room: int) -> Point:
        x, y = self.corner(room)
        return x + self.cell / 2, y + self.cell / 2

    def outline(self, room: int) -> str:
        return curves.box(*self.corner(room), self.cell, self.cell, 2)


def sized(words: str, size: float, width: float) -> float:
    """`size`, or less where a translation would outgrow its place."""
    return min(size, round(width / max(text_width(words, 1), 1), 1))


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
        delay = say("In a Hole" if hunter.chart.get(hunter.room or 0) is Mark.HOLE else "Held up")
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


def battle_card(sheets: tuple[Sheet, Sheet], view: PaperView) -> Iterator[Sprite]:
    """A Ghoul with numbered zones, laid over the far half of the fighter's grid.

    A won battle stays up for one step, unless the winner needs the grid to move again.
    """
    if view.fighter is None:
        return
    battle = view.hunters[view.fighter].battles[-1]
    if battle.won and view.actor == view.fighter:
        return
    if view.phase == Phase.SPOT:
        title, caption = say("Ghoul attack!"), say("Where is its weak spot?")
    elif view.phase == Phase.FIRE:
        title = say("Ghoul attack!")
        caption = say("{zones} left", zones=counted(len(view.zones_left), "zone"))
    elif battle.won:
        title, caption = say("Destroyed!"), say("Hit with shot {shot}", shot=len(battle.shots))
    else:
        title, caption = say("A fatal miss"), say("The Wound Meter is full")
    sheet, zones = sheets[view.fighter], view.scenario.zones
    yield from _draw_battle(sheet, battle, zones, view.spot, title, caption)


def card_left(sheet: Sheet, room: int) -> float:
    middle = sheet.left + MARGIN + INNER / 2
    return middle + 4 if sheet.centre(room)[0] < middle else middle - 4 - CARD_WIDTH


def zones_at(left: float, count: int) -> tuple[Zone, ...]:
    head = left + CARD_WIDTH / 2, CHART_TOP + FIGURE_TOP
    return lay_out_zones(head, count, columns=3 if count > 4 else 2)


def _draw_battle(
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
