"""A quick guess at who will win, for where a search stops looking."""

import math

from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase

# A softmax regression on 600 games between greedy bots, 200 of each bundled scenario.
PER_LOG_TURNS_NEEDED = -1.86
PER_METER_FILLED_CUBED = -0.93


def prospects(scenario: GridScenario, state: PaperState) -> list[float] | None:
    if state.phase is Phase.HIDE:  # the guess looks at charts alone, and they are blank
        return [0.5, 0.5]
    if state.phase is not Phase.MOVE:
        return None
    return shares(
        [
            PER_LOG_TURNS_NEEDED * math.log(turns_needed(scenario, hunter, seat != state.mover))
            + PER_METER_FILLED_CUBED * (hunter.wounds / scenario.wound_limit) ** 3
            for seat, hunter in enumerate(state.hunters)
        ]
    )


def turns_needed(scenario: GridScenario, hunter: Hunter, waiting: bool) -> float:
    """Roughly: a turn for each thing that is likely to be met before the last of the goal."""
    unfound, needed = hunter.unfound(scenario), max(0, scenario.goal - scenario.points(hunter))
    search = needed * (sum(unfound.values()) + 1) / (unfound[scenario.prize] + 1)
    return search + 1 + hunter.turns_to_lose + waiting / 2
