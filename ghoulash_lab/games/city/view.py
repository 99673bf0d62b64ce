"""What each viewer knows.

There are only two secrets: a layout and a weak spot. Each belongs to the player who chose it.
"""

from dataclasses import dataclass

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import Viewer, sees
from ghoulash_lab.engine.weak_spot import untried
from ghoulash_lab.games.city.options import Scenario
from ghoulash_lab.games.city.state import CityState, Layout, Phase, Player


@dataclass(slots=True, repr=False)
class CityView(View):
    scenario: Scenario
    players: tuple[Player, Player]
    # layouts[seat] is what `seat` searches. None unless the viewer hid it.
    layouts: tuple[Layout | None, Layout | None]
    mover: int
    steps: int
    moved: bool
    # None unless the viewer picked it.
    spot: int | None
    fighter: int | None

    @property
    def player(self) -> Player:
        """The one whose turn it is."""
        return self.players[self.mover]

    @property
    def zones_left(self) -> list[int]:
        """The zones not yet missed in the fight under way. Between fights, all of them."""
        battle = self.player.battle
        tried = battle.tries if battle and self.phase == Phase.FIGHT else ()
        return untried(self.scenario.zones, tried)


def build_view(
    game: AnyGame, scenario: Scenario, state: CityState, viewer: Viewer, shared: bool = False
) -> CityView:
    players, (first, second) = state.players, state.layouts
    layouts = first if sees(viewer, 1) else None, second if sees(viewer, 0) else None
    if not shared:
        players, layouts = (players[0].copy(), players[1].copy()), copies(layouts)
    spot = state.spot if state.spot and sees(viewer, 1 - state.mover) else None
    return CityView(
        game,
        viewer,
        state.actor,
        state.phase,
        state.result,
        scenario,
        players,
        layouts,
        state.mover,
        state.steps,
        state.moved,
        spot,
        state.fighter,
    )


def copies(layouts: tuple[Layout | None, Layout | None]) -> tuple[Layout | None, Layout | None]:
    first, second = (None if layout is None else layout.copy() for layout in layouts)
    return first, second
