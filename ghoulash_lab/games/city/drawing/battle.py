"""The Tally Chart's Ghoul, which takes half of the fighter's window while a fight lasts."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.actions import Action, Strike
from ghoulash_lab.games.city.drawing.layout import Sheet
from ghoulash_lab.games.city.state import Battle, Phase
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Circle, Layer, Offer, Paint, Rect, Sprite, Text
from ghoulash_lab.scene.panels import (
    BODY,
    CHART_HEIGHT,
    CHART_TOP,
    Zone,
    ghoul_figure,
    lay_out_zones,
    zone_marks,
)

CARD_WIDTH, FIGURE_TOP = 216, 46
KNIFE = "knife"


def battle_on_show(view: CityView) -> Battle | None:
    """A won fight stays up for one step, unless the winner needs the chart again."""
    battle = None if view.fighter is None else view.players[view.fighter].battle
    return None if battle and battle.won and view.actor == view.fighter else battle


def _zones(sheet: Sheet, count: int) -> tuple[Zone, ...]:
    head = sheet.window[2] - CARD_WIDTH / 2, CHART_TOP + FIGURE_TOP
    return lay_out_zones(head, count, columns=3)


def draw_fight(sheet: Sheet, view: CityView, battle: Battle) -> Iterator[Sprite]:
    left, middle, count = sheet.window[2] - CARD_WIDTH, CARD_WIDTH / 2, view.scenario.zones
    title, caption = _words(view, battle)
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
    yield from zone_marks(_zones(sheet, count), battle.tries, battle.won, view.spot)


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
    for zone, _, centre, outline in _zones(sheet, view.scenario.zones):
        action: Action = Strike(zone, knife)
        label = say("Stab zone {zone}" if knife else "Fire at zone {zone}", zone=zone)
        if view.phase == Phase.SPOT:
            action, label = Spot(zone), say("Make zone {zone} the weak spot", zone=zone)
        if action in actions:
            key = str(zone) if zone < 10 else ""
            yield Offer(label, view.game.text(action), picked, "", outline, centre, key)
