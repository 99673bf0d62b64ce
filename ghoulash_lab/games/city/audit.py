"""Nothing appears or vanishes, and each Movement Chart agrees with the Obstacle Chart."""

from ghoulash_lab.games.city.chart import as_set
from ghoulash_lab.games.city.hiding import unhaunted, unhidden
from ghoulash_lab.games.city.options import GOODS, Kind, Scenario, Thing
from ghoulash_lab.games.city.state import CityState, Layout, Player


def audit(scenario: Scenario, state: CityState) -> None:
    for seat, player in enumerate(state.players):
        _audit_tally(scenario, player)
        if (layout := state.layouts[seat]) is not None:
            assert len(layout) == state.players[1 - seat].hidden
            _audit_layout(scenario, player, layout)


def _audit_tally(scenario: Scenario, player: Player) -> None:
    picked_up = sorted(filter(None, (player.found[square].pounds for square in player.taken)))
    assert picked_up == sorted(player.carried + player.secured + player.stolen)
    assert len(set(picked_up)) == len(picked_up)
    assert min(player.unfound(scenario).values()) >= 0
    assert min(player.pockets.values()) >= 0 <= player.free_pockets(scenario)
    for supply, count in player.pockets.items():
        taken = [n for square, n in player.taken.items() if player.found[square].kind is supply]
        assert count <= scenario.outfit[supply] + sum(taken)
        assert max(taken, default=0) <= scenario.box_size
    assert 0 <= player.bullets <= scenario.clip_size
    assert 0 <= player.kit_used < scenario.kit_size
    assert player.pockets[Kind.KITS] or not player.kit_used
    assert 0 <= player.wounds <= scenario.wound_limit


def _audit_layout(scenario: Scenario, player: Player, layout: Layout) -> None:
    assert min(*unhidden(scenario, layout).values(), *unhaunted(scenario, layout)) >= 0
    known = {
        square: thing if player.entered >> square & 1 else Thing(thing.kind)
        for square, thing in layout.things.items()
        if (player.searched if thing.kind in GOODS else player.entered) >> square & 1
    }
    assert known == player.found
    assert as_set(layout.ghouls) & player.entered == player.ghouls_met
    assert layout.scavengers & player.visited == player.scavengers_met
