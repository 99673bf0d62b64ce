"""Positions that fit a view, with the secrets filled in at random."""

from collections.abc import Callable
from random import Random

from ghoulash_lab.engine.viewers import sees
from ghoulash_lab.games.paper.state import HIDDEN_AS, NO_EXTRAS, Extras, Layout, PaperState, Phase
from ghoulash_lab.games.paper.view import PaperView

# Given a view, the seat that searches and a generator: a layout that fits what has been found.
Guess = Callable[[PaperView, int, Random], tuple[Layout, Extras]]


def sample_world(view: PaperView, rng: Random, guess: Guess | None = None) -> PaperState:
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
