"""What each viewer knows.

The order of the tiles and of the cards is secret even from the player. Whatever the player looks
at, onlookers see too: there is nobody to hide it from.
"""

from dataclasses import dataclass

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import ALL, Viewer
from ghoulash_lab.games.vast.options import Card, Face, Rules
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import VastState, VastTable


@dataclass(slots=True, repr=False)
class VastView(View):
    rules: Rules
    stack: Stack
    table: VastTable
    # None but for the view "all", and even then if they were never shown.
    tiles: tuple[Face, ...] | None
    deck: tuple[Card, ...] | None


def build_view(
    game: AnyGame, rules: Rules, stack: Stack, state: VastState, table: VastTable, viewer: Viewer
) -> VastView:
    secrets = (state.tiles, state.deck) if viewer == ALL else (None, None)
    actor = None if table.result else 0
    return VastView(game, viewer, actor, table.phase, table.result, rules, stack, table, *secrets)
