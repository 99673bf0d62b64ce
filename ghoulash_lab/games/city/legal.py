"""The actor's legal actions."""

import functools

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.actions import Action, Deed, Discard, Hide, Strike, Take, go_to
from ghoulash_lab.games.city.chart import members
from ghoulash_lab.games.city.hiding import free_squares, next_to_hide
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Scenario, Thing
from ghoulash_lab.games.city.state import CityState, Layout, Phase, Player


@functools.lru_cache(maxsize=64)
def _placements(thing: Thing, size: int) -> tuple[Hide, ...]:
    return tuple(Hide(thing, square) for square in range(size))


def legal_actions(scenario: Scenario, state: CityState) -> list[Action]:
    """The book allows more, such as wasting a clip. objections.py lets that be typed."""
    player, chart = state.players[state.mover], scenario.chart
    zones = range(1, scenario.zones + 1)
    match state.phase:
        case Phase.HIDE:
            layout = state.layouts[1 - state.mover] or Layout()
            thing, area = next_to_hide(scenario, layout)
            hides = _placements(thing, len(chart.names))
            return [hides[square] for square in free_squares(scenario, layout, thing.kind, area)]
        case Phase.MOVE:
            reach = chart.within(player.square, state.steps) ^ 1 << player.square
            deeds = free_deeds(scenario, player, not state.moved)
            if not state.moved and can_bandage(scenario, player):
                deeds.append(Deed.BANDAGE)
            return [*map(go_to, members(reach)), Deed.STOP, *deeds]
        case Phase.SPOT:
            return [Spot(zone) for zone in zones]
        case Phase.FIGHT:
            assert player.battle
            weapons = (False, True) if player.bullets else (True,)
            tried = player.battle.tries
            return [Strike(zone, knife) for knife in weapons for zone in zones if zone not in tried]
        case Phase.BOX:
            discards = [Discard(supply) for supply in SUPPLIES if player.pockets[supply]]
            takes = map(Take, range(most_to_take(scenario, player), -1, -1))
            return [*takes, *discards, *free_deeds(scenario, player, True)]
        case Phase.OVER:
            return []


def free_deeds(scenario: Scenario, player: Player, standing: bool) -> list[Deed]:
    """What costs no step. A box serves only one who is `standing`, not one who is on the run."""
    chart, box = scenario.chart, player.box_here(scenario) if standing else None
    area, deeds = chart.area_of[player.square], []
    has_flare = player.pockets[Kind.FLARES] or box is Kind.FLARES
    if area in chart.buildings and not player.lit and has_flare:
        deeds.append(Deed.FLARE)
    if player.bullets < scenario.clip_size and (player.pockets[Kind.AMMO] or box is Kind.AMMO):
        deeds.append(Deed.RELOAD)
    if area == chart.shelter and player.carried:
        deeds.append(Deed.SECURE)
    return deeds


def can_bandage(scenario: Scenario, player: Player) -> bool:
    if not player.wounds:
        return False
    return bool(player.pockets[Kind.KITS]) or player.box_here(scenario) is Kind.KITS


def most_to_take(scenario: Scenario, player: Player) -> int:
    return min(player.free_pockets(scenario), player.left_in(scenario, player.square))
