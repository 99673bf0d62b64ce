"""A quick guess at who will win, for where a search stops looking.

The weights are a softmax regression on 800 games of House Hunter between greedy bots.
"""

import math

from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.paper.options import Mark, Scenario
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase

PER_ROOT_GHOULS_NEEDED = -1.19
PER_METER_FILLED = -0.51
PER_METER_FILLED_CUBED = -1.46
PER_GHOUL_A_METER = -0.32
PER_TURN_TO_WAIT = -0.04


def prospects(scenario: Scenario, state: PaperState) -> list[float] | None:
    if state.phase is not Phase.MOVE:
        return None
    hunters = enumerate(state.hunters)
    return shares([_rating(scenario, hunter, seat != state.mover) for seat, hunter in hunters])


def _rating(scenario: Scenario, hunter: Hunter, waiting: bool) -> float:
    needed, filled = scenario.goal - hunter.kills, hunter.wounds / scenario.wound_limit
    meters = 1 + scenario.briefing[Mark.KIT] - len(hunter.old_meters)
    return (
        PER_ROOT_GHOULS_NEEDED * math.sqrt(needed)
        + PER_METER_FILLED * filled
        + PER_METER_FILLED_CUBED * filled**3
        + PER_GHOUL_A_METER * needed / meters
        + PER_TURN_TO_WAIT * (waiting + hunter.turns_to_lose)
    )
