"""What each viewer knows, and whole positions that fit it.

The order of the tiles and of the cards is secret even from the player. Whatever the player looks
at, onlookers see too: there is nobody to hide it from.
"""

from dataclasses import dataclass
from random import Random

from ghoulash_lab.engine.protocol import View
from ghoulash_lab.engine.viewers import ALL
from ghoulash_lab.games.vast.options import Card, Face, Rules
from ghoulash_lab.games.vast.stack import Stack, Unseen
from ghoulash_lab.games.vast.state import VastState, VastTable


@dataclass(slots=True, repr=False)
class VastView(View):
    rules: Rules
    stack: Stack
    table: VastTable
    # None but for the view "all", and even then if they were never shown.
    tiles: tuple[Face, ...] | None
    deck: tuple[Card, ...] | None


def sample_world(view: VastView, rng: Random) -> VastState:
    table = view.table.copy()
    if view.viewer == ALL:
        return VastState(table, view.tiles, view.deck)
    deck = tuple(rng.sample(table.shuffled, len(table.shuffled)))
    return VastState(table, Unseen(view.stack, table).sample(rng), deck)
