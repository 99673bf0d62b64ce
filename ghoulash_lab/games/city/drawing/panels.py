"""Around a player's City Chart: the frame, the Tally Chart, and the Ghoul of a fight."""

from collections.abc import Iterator
from fractions import Fraction

from ghoulash_lab.games.city.chart import STREET
from ghoulash_lab.games.city.drawing.art import BULLET, COMPASS, HOUSE, picture
from ghoulash_lab.games.city.drawing.layout import PANEL_HEIGHT, TALLY_TOP, Sheet
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Scenario, items, pounds
from ghoulash_lab.games.city.state import Battle, Phase, Player
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import counted, joined, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Circle, Group, Layer, Paint, Path, Rect, Shape, Sprite, Text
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
    status_of,
    zone_marks,
)
from ghoulash_lab.scene.theme import fitted, seat_colour, text_width

POCKET_HEIGHT = 36
# Where each row's meter starts and ends, between its title and its figure.
START, END = 66, INNER - 56

Row = tuple[list[Shape], str]

FIGURE_TOP = 46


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
    yield _chart_title(view, seat, hider)
    if view.result and view.result.winner == seat:
        yield _victory(sheet, name)


def _chart_title(view: CityView, seat: int, hider: str) -> Sprite:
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
    late = player.turns < view.scenario.late_starts[seat]
    return status_of(
        seat,
        won=view.result is not None and seat in view.result.winners,
        dead=player.wounds >= view.scenario.wound_limit,
        to_move=seat == view.actor,
        delay=say("Held up" if late else "In a Hole") if player.turns_to_lose else "",
    )


def _victory(sheet: Sheet, name: str) -> Sprite:
    words = say("{who} wins!", who=fitted(name, 240, 30, bold=True))
    shapes = (
        Rect(-INNER / 2 + 10, -25, INNER - 20, 50, Paint(seat_colour(sheet.seat)), 8),
        Text(0, 11, words, 30, "on-seat", bold=True, anchor="middle"),
    )
    middle, low = sheet.left + MARGIN + INNER / 2, CHART_TOP + CHART_HEIGHT - 35
    return Sprite("victory", shapes, Layer.OVERLAYS, middle, low, words, "pop")


# The Tally Chart


def pocket_contents(scenario: Scenario, player: Player) -> list[Kind | None]:
    held = [supply for supply in SUPPLIES for _ in range(player.pockets[supply])]
    return [*held, *[None] * player.free_pockets(scenario)]


def pocket_pitch(scenario: Scenario) -> float:
    return round(min(48, (INNER + 3) / scenario.pockets), 2)


def pocket_width(pitch: float) -> float:
    return max(pitch - 3, pitch * 0.8)


def draw_tally(sheet: Sheet, scenario: Scenario, player: Player, name: str) -> Iterator[Sprite]:
    rows = {
        "pockets": (_pockets, 0),
        "arms": (_arms, 45),
        "wounds": (_wounds, 76),
        "food": (_food, 105),
    }
    for key, (row, down) in rows.items():
        shapes, words = row(scenario, player)
        at, label = (sheet.left + MARGIN, TALLY_TOP + down), f"{name}: {words}"
        yield Sprite(f"{key} {sheet.seat}", tuple(shapes), Layer.PANELS, *at, label)


def _pockets(scenario: Scenario, player: Player) -> Row:
    pitch, shapes = pocket_pitch(scenario), list[Shape]()
    width = pocket_width(pitch)
    for index, supply in enumerate(pocket_contents(scenario, player)):
        paint = Paint("paper", "line") if supply else Paint("", "muted", 1.2, 0.6, dashed=True)
        shapes.append(Rect(index * pitch, 0, width, POCKET_HEIGHT, paint, 6))
        if supply:
            middle = index * pitch + width / 2
            shapes.append(
                picture(supply, middle, POCKET_HEIGHT / 2, min(27, max(width - 3, width * 0.8)))
            )
    return shapes, joined(items(player.pockets[supply], supply) for supply in SUPPLIES)


def _arms(scenario: Scenario, player: Player) -> Row:
    shapes: list[Shape] = [_row_title(say("Bullets"), 17)]
    pitch = min(17, 125 / scenario.clip_size)
    for index in range(scenario.clip_size):
        loaded = index < player.bullets
        paint = Paint("brass", "outline", 1.3) if loaded else Paint("", "muted", 1.2, 0.5)
        shapes.append(Group((Path(BULLET, paint),), START + 6 + index * pitch, 13, pitch / 17))
    bandages = player.bandages(scenario)
    spare = say("{left} left, {used} used", left=bandages, used=player.bandaged)
    shapes += [
        Text(START + 136, 17, say("Bandages"), 14, "muted"),
        Text(INNER, 17, spare, 15, bold=True, anchor="end", fit=INNER - START - 205),
    ]
    return shapes, joined([counted(player.bullets, "bullet"), counted(bandages, "bandage")])


def _wounds(scenario: Scenario, player: Player) -> Row:
    wounds, limit = player.wounds, scenario.wound_limit
    shapes = [
        _row_title(say("Wounds"), 15),
        parts.meter(wounds, limit, START, 0, END - START + 3),
        _figure(wounds, limit, 16),
    ]
    return shapes, counted(wounds, "wound")


def _food(scenario: Scenario, player: Player) -> Row:
    """A bar that runs to the goal. What is secured comes first, under a roof."""
    unit = (END - START) / max(scenario.goal, player.food)
    shapes: list[Shape] = [
        _row_title(say("Food"), 19),
        Rect(START, 0, END - START, 28, Paint("paper", "line"), 5),
        _figure(player.food, scenario.goal, 20),
    ]
    x, secured = float(START), sum(player.secured)
    for index, weight in enumerate(filter(None, (secured, *player.carried))):
        width, safe = round(weight * unit, 1), bool(secured) and index == 0
        roofed = safe and width > 38
        shapes.append(Rect(x, 0, width, 28, Paint("goo" if safe else "brass", "outline", 1.2), 5))
        middle = x + width / 2 + 8 * roofed
        shapes.append(Text(middle, 19, str(weight), 15, "outline", True, "middle"))
        if roofed:
            shapes.append(Group((Path(HOUSE, Paint("outline")),), middle - 18, 14))
        x += width
    words = say(
        "{carried} carried, {secured} secured, {stolen} stolen",
        carried=pounds(sum(player.carried)),
        secured=secured,
        stolen=sum(player.stolen),
    )
    return shapes, words


def _row_title(words: str, baseline: float) -> Shape:
    return Text(0, baseline, words, 14, "muted")


def _figure(count: int, most: int, baseline: float) -> Shape:
    return Text(INNER, baseline, f"{count}/{most}", 16, bold=True, anchor="end")


# The Ghoul, which takes half of the fighter's window while a fight lasts


def battle_on_show(view: CityView) -> Battle | None:
    """A won fight stays up for one step, unless the winner needs the chart again."""
    battle = None if view.fighter is None else view.players[view.fighter].battle
    return None if battle and battle.won and view.actor == view.fighter else battle


def draw_fight(sheet: Sheet, view: CityView, battle: Battle) -> Iterator[Sprite]:
    left, middle, count = sheet.window[2] - CARD_WIDTH, CARD_WIDTH / 2, view.scenario.zones
    title, caption = _fight_words(view, battle)
    card = (
        Rect(0, 0, CARD_WIDTH, CHART_HEIGHT, Paint("night", "night-line", 3), 3),
        Circle(middle, 176, 100, Paint("night-line")),
        Text(middle, 29, title, 20, "goo-light", True, "middle", CARD_WIDTH - 4),
        Text(middle, 336, caption, 15, "night-ink", anchor="middle", fit=CARD_WIDTH - 4),
    )
    yield Sprite("fight card", card, Layer.PANELS, left, CHART_TOP, f"{title} {caption}")
    missed = battle.tries[:-1] if battle.won else battle.tries
    ghoul = ghoul_figure(frozenset(missed if count == len(BODY) else ()), battle.won)
    yield Sprite("fight ghoul", ghoul, Layer.OVERLAYS, left + middle, CHART_TOP + FIGURE_TOP)
    yield from zone_marks(fight_zones(sheet, count), battle.tries, battle.won, view.spot)


def fight_zones(sheet: Sheet, count: int) -> tuple[Zone, ...]:
    head = sheet.window[2] - CARD_WIDTH / 2, CHART_TOP + FIGURE_TOP
    return lay_out_zones(head, count, columns=3)


def _fight_words(view: CityView, battle: Battle) -> tuple[str, str]:
    if battle.won:
        return say("Killed!"), say("Hit at try {number}", number=len(battle.tries))
    if view.phase == Phase.SPOT:
        return say("Ghoul attack!"), say("Where is its weak spot?")
    if view.phase == Phase.FIGHT:
        chance = parts.odds_text(Fraction(1, len(view.zones_left)))
        return say("Ghoul attack!"), say("To hit: {chance}", chance=chance)
    return say("A fatal miss"), say("One wound too many")
