"""How an audit's games are shared among its stages. More games never leave a stage with fewer."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

# In deals for a weight of 1. A stage waits until it can have its least, and all before it have
# plenty. They stop at plenty meanwhile, so its games are never taken from theirs.
PLENTY, LEAST_FOR_MIXES, FOR_EXPERIMENTS = 32, 8, 16
FEWEST_MIXES, MOST_MIXES, DEALS_A_MIX = 4, 24, 20


@dataclass(frozen=True, slots=True)
class Stage:
    # As the report names it if it is missing.
    name: str
    play: Callable[[], None]
    weight: float
    least: int = 0
    plenty: int = PLENTY


def units(stages: Sequence[Stage], budget: int, block: int) -> list[float]:
    """The games that a weight of 1 stands for, in each of the first stages that the budget buys."""
    kept = list(stages)
    while needed(kept, block) > budget:
        kept.pop()
    floors = [block * floor for floor in _floors(kept)]
    pairs = [(stage.weight, floor) for stage, floor in zip(kept, floors, strict=True)]
    # The stages with the fewest rise together, and the others join in as they are reached.
    level = min(
        (budget - sum(weight * floor for weight, floor in pairs if floor > reached))
        / sum(weight for weight, floor in pairs if floor <= reached)
        for reached in floors
    )
    caps = [block * stage.plenty if len(kept) < len(stages) else math.inf for stage in kept]
    return [max(floor, min(level, cap)) for floor, cap in zip(floors, caps, strict=True)]


def needed(stages: Sequence[Stage], block: int) -> int:
    """The least budget that buys them all, in round hundreds."""
    deals = sum(stage.weight * floor for stage, floor in zip(stages, _floors(stages), strict=True))
    return 100 * math.ceil(deals * block / 100)


def _floors(stages: Sequence[Stage]) -> list[int]:
    *earlier, last = stages
    return [*(stage.plenty if last.least else 0 for stage in earlier), last.least]


def mixes_for(deals: float) -> tuple[int, float]:
    """How many mixes share so many deals, and the deals of each."""
    count = min(MOST_MIXES, max(FEWEST_MIXES, int(deals / DEALS_A_MIX)))
    return count, max(min(deals / FEWEST_MIXES, DEALS_A_MIX), deals / MOST_MIXES)
