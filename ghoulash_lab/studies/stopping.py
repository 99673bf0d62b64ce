"""When a run looks at its figures, and why it stopped."""

import math

COMPLETE, PRECISE, SETTLED, LIMIT = "complete", "precise", "settled", "limit"
INTERRUPTED, WORKER_DIED, BOT_FAILED = "interrupted", "worker died", "bot failed"
CUT_SHORT = (INTERRUPTED, WORKER_DIED, BOT_FAILED)

# Each reason, as a summary words it.
STOPS = {
    COMPLETE: "",
    PRECISE: "It ran until every win rate was as precise as was asked.",
    SETTLED: "It stopped as soon as the question was settled.",
    LIMIT: "It reached its limit of games before it had what was asked. Raise games.",
    INTERRUPTED: "It was interrupted, and holds the games that were finished.",
    WORKER_DIED: "A worker kept dying, so it holds only the games that were finished.",
    BOT_FAILED: "A bot failed, so it holds only the games before that one.",
}

# Fewer would say too little of the spread between deals to stop on.
LEAST_GAMES, LEAST_DEALS = 100, 25


def first_look(block: int) -> int:
    return whole_blocks(max(LEAST_GAMES, LEAST_DEALS * block), block)


def looks_up_to(games: int, block: int, most: int = 12) -> list[int]:
    """After how many games a sequential test looks. It is fixed beforehand, and doubles."""
    halves = (whole_blocks(games / 2**halvings, block) for halvings in range(most - 1, 0, -1))
    return [*(size for size in halves if first_look(block) <= size < games), games]


def whole_blocks(games: float, block: int) -> int:
    return max(1, math.ceil(games / block)) * block
