"""The Tally Chart's Ghoul, which takes half of the fighter's window while a fight lasts."""

import math
from collections.abc import Iterator, Sequence
from fractions import Fraction

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.actions import Action, Strike
from ghoulash_lab.games.city.drawing.sheet import WINDOW_HEIGHT, WINDOW_TOP, Sheet
from ghoulash_lab.games.city.state import Battle, Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.figure import BODY, ghoul_figure, hit_zone, missed_zone, untried_zone
from ghoulash_lab.scene.model import Circle, Layer, Offer, Paint, Point, Rect, Sprite, Text

CARD_WIDTH, FIGURE_TOP = 216, 46
KNIFE = "knife"


def battle_on_show(view: CityView) -> Battle | None:
    """A won fight stays up for one step, unless the winner needs the chart again."""
    battle = None if view.fighter is None else view.players[view.fighter].battle
    return None if battle and battle.won and view.actor == view.fighter else battle


def _zones(sheet: Sheet, count: int) -> dict[int, tuple[Point, str]]:
    """Each zone's middle and outline. Six are the limbs; any other number are pinned on."""
    x, y = sheet.window[2] - CARD_WIDTH / 2, WINDOW_TOP + FIGURE_TOP
    if count == len(BODY):
        return {
            number: ((x + at[0], y + at[1]), curves.blob(curves.points(outline), x, y))
            for number, _, at, outline in BODY
        }
    columns = min(count, 3)
    rows, zones = math.ceil(count / columns), {}
    for index in range(count):
        row, column = divmod(index, columns)
        centre = x + (column - (columns - 1) / 2) * 58, y + 160 + (row - (rows - 1) / 2) * 46
        zones[index + 1] = centre, curves.disc(*centre, 22)
    return zones


def draw_fight(sheet: Sheet, view: CityView, battle: Battle) -> Iterator[Sprite]:
    left, middle, count = sheet.window[2] - CARD_WIDTH, CARD_WIDTH / 2, view.scenario.zones
    title, caption = _words(view, battle)
    card = (
        Rect(0, 0, CARD_WIDTH, WINDOW_HEIGHT, Paint("night", "night-line", 3), 3),
        Circle(middle, 176, 100, Paint("night-line")),
        Text(middle, 29, title, 20, "goo-light", True, "middle", CARD_WIDTH - 4),
        Text(middle, 336, caption, 15, "night-ink", anchor="middle", fit=CARD_WIDTH - 4),
    )
    yield Sprite("fight card", card, Layer.PANELS, left, WINDOW_TOP, f"{title} {caption}")
    missed = battle.tries[:-1] if battle.won else battle.tries
    ghoul = ghoul_figure(frozenset(missed if count == len(BODY) else ()), battle.won)
    yield Sprite("fight ghoul", ghoul, Layer.OVERLAYS, left + middle, WINDOW_TOP + FIGURE_TOP)
    for zone, (centre, _) in _zones(sheet, count).items():
        if zone in missed:
            shapes, label = missed_zone(zone), say("Zone {zone}: missed", zone=zone)
        elif zone in battle.tries:
            shapes, label = hit_zone(zone), say("Zone {zone}: hit", zone=zone)
        elif battle.won:
            continue
        elif zone == view.spot:
            shapes, label = untried_zone(zone, True), say("Zone {zone}: the weak spot", zone=zone)
        else:
            shapes, label = untried_zone(zone, False), say("Zone {zone}: untried", zone=zone)
        yield Sprite(f"zone {zone}", shapes, Layer.MARKS, *centre, label, "pop")


def _words(view: CityView, battle: Battle) -> tuple[str, str]:
    if battle.won:
        return say("Killed!"), say("Hit at try {number}", number=len(battle.tries))
    if view.phase == Phase.SPOT:
        return say("Ghoul attack!"), say("Where is its weak spot?")
    if view.phase == Phase.FIGHT:
        chance = parts.odds_text(Fraction(1, len(view.zones_left)))
        return say("Ghoul attack!"), say("To hit: {chance}", chance=chance)
    return say("A fatal miss"), say("One wound too many")


def fight_offers(
    sheet: Sheet, view: CityView, actions: Sequence[Action], picked: tuple[str, ...]
) -> Iterator[Offer]:
    knife = KNIFE in picked or not view.player.bullets
    if view.phase == Phase.SPOT:
        yield Offer(say("Pick at random"), delegate="random", shortcut="r", primary=True)
    elif view.player.bullets:
        label = say("Use the pistol") if knife else say("Use the knife")
        yield Offer(label, pick=() if knife else (KNIFE,), shortcut="k")
    for zone, (centre, outline) in _zones(sheet, view.scenario.zones).items():
        action: Action = Strike(zone, knife)
        label = say("Stab zone {zone}" if knife else "Fire at zone {zone}", zone=zone)
        if view.phase == Phase.SPOT:
            action, label = Spot(zone), say("Make zone {zone} the weak spot", zone=zone)
        if action in actions:
            key = str(zone) if zone < 10 else ""
            yield Offer(label, view.game.text(action), picked, "", outline, centre, key)
