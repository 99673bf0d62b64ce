"""A cheap guess at the chance to win, made as a turn begins.

It is a logistic regression on games that `greedy` played at every level, with both Ghouls and both
numbers of dice. `python -m tests.games.vast.fit_prospects` fits the weights again.
"""

import math

from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.vast.options import MOST_DICE, Room, Rules
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import Phase, VastTable

WEIGHTS = {
    "base": 2.868,
    "lacking": -1.267,
    "may escape": 2.888,
    "in sight": 0.882,
    "one in sight": 0.302,
    "stack": 0.067,
    "root of stack": 0.315,
    "tiles fallen": -0.018,
    "crystal tiles to spare": 0.384,
    "revealed": -0.494,
    "cards": 0.301,
    "lacking, with two dice": -0.274,
    "lacking, if vile": 0.059,
    "lacking, in the collapse": -0.216,
}


def signs(rules: Rules, stack: Stack, table: VastTable) -> dict[str, float]:
    lacking, lost = table.crystals_lacking(rules), table.crystal_tiles_lost
    in_sight, fewer_dice = len(table.spaces_holding(Room.CRYSTAL)), MOST_DICE - rules.dice
    left = stack.size - table.laid
    return {
        "base": 1,
        "lacking": lacking,
        "may escape": not lacking,
        "in sight": min(in_sight, lacking),
        "one in sight": min(in_sight, lacking, 1),
        "stack": left,
        "root of stack": left**0.5,
        "tiles fallen": len(table.collapsed),
        "crystal tiles to spare": rules.collapse_at - lost,
        "revealed": table.crystal_tiles_revealed,
        "cards": len(table.hand),
        "lacking, with two dice": lacking * fewer_dice * (not rules.chart),
        "lacking, if vile": lacking * bool(rules.chart),
        "lacking, in the collapse": lacking * table.collapsing,
    }


def prospects(rules: Rules, stack: Stack, table: VastTable) -> list[float] | None:
    if table.phase not in (Phase.START, Phase.CHOOSE):
        return None
    rating = math.fsum(WEIGHTS[name] * size for name, size in signs(rules, stack, table).items())
    return shares([rating, 0])[:1]
