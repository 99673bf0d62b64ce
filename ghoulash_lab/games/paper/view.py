"""What each viewer knows.

There are only two secrets: a layout and a weak spot. Each belongs to the player who chose it.
"""

from dataclasses import dataclass

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import Viewer, sees
from ghoulash_lab.engine.weak_spot import untried
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.state import NO_EXTRAS, Extras, Hunter, Layout, PaperState, Phase


@dataclass(slots=True, repr=False)
class PaperView(View):
    scenario: Scenario
    hunters: tuple[Hunter, Hunter]
    # layouts[seat] is what `seat` searches. None unless the viewer hid it.
    layouts: tuple[Layout | None, Layout | None]
    mover: int
    # None unless the viewer picked it.
    spot: int | None
    idle_walks: int
    fighter: int | None
    # The rest of each layout. Empty unless the viewer hid it.
    extras: tuple[Extras, Extras] = (NO_EXTRAS, NO_EXTRAS)

    @property
    def zones_left(self) -> list[int]:
        """The zones not yet missed in the battle under way. Between battles, all of them."""
        tried = self.hunters[self.mover].battles[-1].shots if self.phase == Phase.FIRE else ()
        return untried(self.scenario.zones, tried)


def glance_at(game: AnyGame, scenario: Scenario, state: PaperState, viewer: Viewer) -> PaperView:
    """It shares the hunters and the viewer's own layout with the position."""
    first, second = sees(viewer, 1), sees(viewer, 0)
    return PaperView(
        game=game,
        viewer=viewer,
        actor=state.actor,
        phase=state.phase,
        result=state.result,
        scenario=scenario,
        hunters=state.hunters,
        layouts=(state.layouts[0] if first else None, state.layouts[1] if second else None),
        mover=state.mover,
        spot=state.spot if sees(viewer, 1 - state.mover) else None,
        idle_walks=state.idle_walks,
        fighter=state.fighter,
        extras=(state.extras[0] if first else NO_EXTRAS, state.extras[1] if second else NO_EXTRAS),
    )


def build_view(game: AnyGame, scenario: Scenario, state: PaperState, viewer: Viewer) -> PaperView:
    view = glance_at(game, scenario, state, viewer)
    first, second = (None if layout is None else layout.copy() for layout in view.layouts)
    view.hunters, view.layouts = (state.hunters[0].copy(), state.hunters[1].copy()), (first, second)
    return view
