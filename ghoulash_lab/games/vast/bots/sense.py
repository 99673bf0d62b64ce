"""What the greedy bot makes of the Cave. Worths are in Crystals, roughly."""

import math

from ghoulash_lab.games.vast.actions import Action
from ghoulash_lab.games.vast.cave import SURROUNDING
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.view import VastView

# An action, and the reason for it as a template.
Advice = tuple[Action, str]

BLOCK = (0, *SURROUNDING)


def hunches(view: VastView) -> dict[int, float]:
    """Each Dark tile's rough chance of a Crystal: its pile's share, less if its symbol is spent."""
    stack, table = view.stack, view.table
    due = stack.crystals.copy()
    unseen = [crystals + others for crystals, others in zip(due, stack.others, strict=True)]
    by_symbol = stack.crystals_by_symbol.copy()
    for tile in (*table.cave.values(), *table.collapsed):
        if tile.face:
            pile = stack.pile_of[tile.serial]
            unseen[pile] -= 1
            if tile.face.room is Room.CRYSTAL:
                due[pile] -= 1
                by_symbol[tile.face.symbol] -= 1
    usual = sum(due) / len(by_symbol) or 1
    chances = {}
    for space, tile in table.cave.items():
        if tile.face and not tile.lit:
            chances[space] = float(tile.face.room is Room.CRYSTAL)
        elif tile.symbol and not tile.lit:
            pile = stack.pile_of[tile.serial]
            chances[space] = min(1, due[pile] / unseen[pile] * by_symbol[tile.symbol] / usual)
    return chances


def around(worths: dict[int, float], space: int) -> float:
    """The sum over the block that a Flare from a space can reach."""
    return math.fsum([worths.get(space + step, 0) for step in BLOCK])
