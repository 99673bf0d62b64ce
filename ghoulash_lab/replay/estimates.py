"""Win chances that need no analysis, in a game that has a learned estimate."""

from typing import Any

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer
from ghoulash_lab.replay.nodes import PLACES, Node, Outlook

_LEAST = 10**-PLACES


def estimate_of(view: View) -> Outlook:
    """Rounding makes nothing certain, and nobody is sure to win before the end."""
    assert view.game.bots.estimate
    most = 1.0 if view.result else 1 - _LEAST
    chances = [
        round(min(max(chance, _LEAST), most), PLACES) if chance else 0.0
        for chance in view.game.bots.estimate(view)
    ]
    return Outlook(view.viewer, tuple(chances), (0.0,) * len(chances))


def estimate_at(game: AnyGame, node: Node, state: Any, viewer: Viewer) -> Outlook:
    """For the position after a node. A view that the record lacks shares the public's."""
    known = node.analysed.estimates
    if viewer not in known:
        seats = range(game.players) if viewer == ALL else [viewer] if viewer != PUBLIC else []
        on_record = all(game.bots.is_on_record(state, int(seat)) for seat in seats)
        known[viewer] = estimate_of(game.view(state, viewer if on_record else PUBLIC))
    return known[viewer]
