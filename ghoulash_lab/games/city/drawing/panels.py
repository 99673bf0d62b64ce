"""Around a player's chart: the frame, the name, the whereabouts and the compass."""

from collections.abc import Iterator

from ghoulash_lab.games.city.chart import STREET
from ghoulash_lab.games.city.drawing.art import COMPASS
from ghoulash_lab.games.city.drawing.layout import PANEL_HEIGHT, Sheet
from ghoulash_lab.games.city.state import Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import say
from ghoulash_lab.scene.model import Layer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import (
    CHART_HEIGHT,
    CHART_TOP,
    INNER,
    MARGIN,
    Status,
    badge_after,
    chart_title,
    frame,
    nameplate,
    status_of,
)
from ghoulash_lab.scene.theme import fitted, seat_colour, text_width


def draw_panel(sheet: Sheet, view: CityView, name: str, hider: str) -> Iterator[Sprite]:
    seat, left = sheet.seat, sheet.left + MARGIN
    # While hiding, the action is on the other player's chart.
    busy = view.result is None and (seat == view.mover) != (view.phase == Phase.HIDE)
    backdrop = (
        frame(PANEL_HEIGHT, view.mover if busy else None),
        Rect(MARGIN - 1, CHART_TOP - 1, INNER + 2, CHART_HEIGHT + 2, Paint("paper", "line"), 2),
    )
    yield Sprite(f"panel {seat}", backdrop, Layer.BACKDROP, sheet.left)
    yield Sprite(f"compass {seat}", COMPASS, Layer.PANELS, left + 20, CHART_TOP + 20)
    yield _heading(sheet, view, name)
    yield _title(view, seat, hider)
    if view.result and view.result.winner == seat:
        yield _victory(sheet, name)


def _title(view: CityView, seat: int, hider: str) -> Sprite:
    title = say("Movement Chart")
    if view.layouts[seat] is not None:
        title = say("Obstacle Chart, hidden by {who}", who=hider)
    return chart_title(seat, title, INNER - 50 - text_width(_whereabouts(view, seat), 14))


def _heading(sheet: Sheet, view: CityView, name: str) -> Sprite:
    seat, player = sheet.seat, view.players[sheet.seat]
    square, where = sheet.chart.names[player.square], _whereabouts(view, seat)
    shapes: list[Shape] = [
        *nameplate(seat, name),
        Text(INNER, 30, square, 20, bold=True, anchor="end"),
        Text(INNER, 49, where, 14, "muted", anchor="end"),
    ]
    status, colour = _status(view, seat)
    if status:
        shapes.append(badge_after(name, status, colour))
    label = ", ".join(filter(None, (name, status, square, where)))
    return Sprite(f"heading {seat}", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, 0, label)


def _whereabouts(view: CityView, seat: int) -> str:
    chart, player = view.scenario.chart, view.players[seat]
    area = chart.area_of[player.square]
    if area in (STREET, chart.shelter):
        return say("in the street") if area == STREET else say("in the Shelter")
    return say("by flare light") if player.lit else say("in the dark")


def _status(view: CityView, seat: int) -> Status:
    player = view.players[seat]
    delay = say("In a Hole") if player.turns_to_lose else ""
    return status_of(
        seat,
        won=view.result is not None and seat in view.result.winners,
        dead=player.wounds >= view.scenario.wound_limit,
        to_move=seat == view.actor,
        delay=delay,
    )


def _victory(sheet: Sheet, name: str) -> Sprite:
    words = say("{who} wins!", who=fitted(name, 240, 30, bold=True))
    shapes = (
        Rect(-INNER / 2 + 10, -25, INNER - 20, 50, Paint(seat_colour(sheet.seat)), 8),
        Text(0, 11, words, 30, "on-seat", bold=True, anchor="middle"),
    )
    middle, low = sheet.left + MARGIN + INNER / 2, CHART_TOP + CHART_HEIGHT - 35
    return Sprite("victory", shapes, Layer.OVERLAYS, middle, low, words, "pop")
