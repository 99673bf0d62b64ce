"""What each viewer knows, and whole positions that fit it.

There are only two secrets: a layout and a weak spot. Each belongs to the player who chose it.
"""

from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import Viewer, sees
from ghoulash_lab.engine.weak_spot import untried
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.state import (
    HIDDEN_AS,
    NO_EXTRAS,
    Extras,
    Hunter,
    Layout,
    PaperState,
    Phase,
)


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


# Given a view, the seat that searches and a generator: a layout that fits what has been found.
Guess = Callable[[PaperView, int, Random], tuple[Layout, Extras]]


def sample_world(view: PaperView, rng: Random, guess: Guess | None = None) -> PaperState:
    """A position that fits the view, with the secrets filled in at random."""

    def hidden_from(seat: int) -> tuple[Layout | None, Extras]:
        if not sees(view.viewer, 1 - seat):
            return (guess or _guess_layout)(view, seat, rng)
        known = view.layouts[seat]
        return None if known is None else known.copy(), view.extras[seat]

    spot = view.spot
    if view.phase == Phase.FIRE and not sees(view.viewer, 1 - view.mover):
        spot = rng.choice(view.zones_left)
    first, second = hidden_from(0), hidden_from(1)
    return PaperState(
        hunters=(view.hunters[0].copy(), view.hunters[1].copy()),
        layouts=[first[0], second[0]],
        phase=Phase(view.phase),
        mover=view.mover,
        spot=spot,
        idle_walks=view.idle_walks,
        fighter=view.fighter,
        result=view.result,
        extras=(first[1], second[1]),
    )


def _guess_layout(view: PaperView, seat: int, rng: Random) -> tuple[Layout, Extras]:
    hunter, scenario = view.hunters[seat], view.scenario
    layout = {room: HIDDEN_AS[mark] for room, mark in hunter.chart.items() if mark in HIDDEN_AS}
    things = [thing for thing, count in hunter.unfound(scenario).items() for _ in range(count)]
    rooms = [room for room in scenario.grid.squares if room not in hunter.chart]
    missing = view.hunters[1 - seat].hidden - len(layout)
    layout.update(zip(rng.sample(rooms, missing), rng.sample(things, missing), strict=True))
    return layout, NO_EXTRAS
