"""Around a player's chart: the frame, the name, the whereabouts and the compass."""

from collections.abc import Iterator

from ghoulash_lab.games.city.chart import STREET
from ghoulash_lab.games.city.drawing.art import COMPASS
from ghoulash_lab.games.city.drawing.sheet import (
    INNER,
    MARGIN,
    PANEL_HEIGHT,
    PANEL_TOP,
    PANEL_WIDTH,
    WINDOW_HEIGHT,
    WINDOW_TOP,
    Sheet,
)
from ghoulash_lab.games.city.state import Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.lettering import fitted, text_width
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.theme import seat_colour

NAME_WIDTH = 190


def draw_panel(sheet: Sheet, view: CityView, name: str, hider: str) -> Iterator[Sprite]:
    seat, left = sheet.seat, sheet.left + MARGIN
    # While hiding, the action is on the other player's chart.
    busy = view.result is None and (seat == view.mover) != (view.phase == Phase.HIDE)
    edge = Paint("panel", seat_colour(view.mover), 3) if busy else Paint("panel", "line")
    frame = (
        Rect(0, PANEL_TOP, PANEL_WIDTH, PANEL_HEIGHT, edge, 12),
        Rect(MARGIN - 1, WINDOW_TOP - 1, INNER + 2, WINDOW_HEIGHT + 2, Paint("paper", "line"), 2),
    )
    yield Sprite(f"panel {seat}", frame, Layer.BACKDROP, sheet.left)
    yield Sprite(f"compass {seat}", COMPASS, Layer.PANELS, left + 20, WINDOW_TOP + 20)
    yield _heading(sheet, view, name, hider)
    if view.result and view.result.winner == seat:
        yield _victory(sheet, name)


def _heading(sheet: Sheet, view: CityView, name: str, hider: str) -> Sprite:
    seat, player = sheet.seat, view.players[sheet.seat]
    subtitle = say("Movement Chart")
    if view.layouts[seat] is not None:
        subtitle = say("Obstacle Chart, hidden by {who}", who=hider)
    square, where = sheet.chart.names[player.square], _whereabouts(view, seat)
    shapes: list[Shape] = [
        parts.piece(seat, 16, 31, 30),
        Text(40, 30, name, 20, bold=True, fit=NAME_WIDTH),
        Text(40, 49, subtitle, 14, "muted", fit=INNER - 50 - text_width(where, 14)),
        Text(INNER, 30, square, 20, bold=True, anchor="end"),
        Text(INNER, 49, where, 14, "muted", anchor="end"),
    ]
    status, colour = _status(view, seat)
    if status:
        after_name = 48 + min(text_width(name, 20, bold=True), NAME_WIDTH)
        shapes.append(parts.badge(after_name, 23, status, colour))
    label = ", ".join(filter(None, (name, status, subtitle, square, where)))
    return Sprite(f"heading {seat}", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, 0, label)


def _whereabouts(view: CityView, seat: int) -> str:
    chart, player = view.scenario.chart, view.players[seat]
    area = chart.area_of[player.square]
    if area in (STREET, chart.shelter):
        return say("in the street") if area == STREET else say("in the Shelter")
    return say("by flare light") if player.lit else say("in the dark")


def _status(view: CityView, seat: int) -> tuple[str, str]:
    if view.result and seat in view.result.winners:
        return say("Winner"), "gold"
    if view.players[seat].wounds >= view.scenario.wound_limit:
        return say("Dead"), "danger"
    if seat == view.actor:
        return say("To move"), seat_colour(seat)
    return (say("In a Hole"), "muted") if view.players[seat].turns_to_lose else ("", "")


def _victory(sheet: Sheet, name: str) -> Sprite:
    words = say("{who} wins!", who=fitted(name, 240, 30, bold=True))
    shapes = (
        Rect(-INNER / 2 + 10, -25, INNER - 20, 50, Paint(seat_colour(sheet.seat)), 8),
        Text(0, 11, words, 30, "on-seat", bold=True, anchor="middle"),
    )
    middle, low = sheet.left + MARGIN + INNER / 2, WINDOW_TOP + WINDOW_HEIGHT - 35
    return Sprite("victory", shapes, Layer.OVERLAYS, middle, low, words, "pop")
