"""A grid game in numbers: for a study, for the search, and for a learning agent."""

import math
from collections.abc import Iterable, Sequence

from ghoulash_lab.engine.encoding import Feature, planes
from ghoulash_lab.engine.prospects import shares
from ghoulash_lab.engine.scoring import Hazards, Score
from ghoulash_lab.games.paper.actions import Action, Block, Fire
from ghoulash_lab.games.paper.encoding import PaperEncoder
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.scoring import PaperScorer
from ghoulash_lab.games.paper.state import Extras, Hunter, PaperState, Phase
from ghoulash_lab.games.paper.town import Exit
from ghoulash_lab.games.paper.view import PaperView

# A softmax regression on 600 games between greedy bots, 200 of each bundled scenario.
PER_LOG_TURNS_NEEDED = -1.86
PER_METER_FILLED_CUBED = -0.93


def grid_prospects(scenario: GridScenario, state: PaperState) -> list[float] | None:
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


class GridScorer(PaperScorer):
    """A point is one of whatever the goal asks for."""

    scenario: GridScenario

    def score(self, state: PaperState, seat: int) -> Score:
        return super().score(state, seat)._replace(points=self.scenario.points(state.hunters[seat]))

    def cause_of_death(
        self, before: PaperState, action: Action, after: PaperState, seat: int
    ) -> str:
        hunter = after.hunters[seat]
        missed = isinstance(action, Fire) and not hunter.battles[-1].won
        return "ghoul" if missed else str(hunter.chart[hunter.room or 0])

    def hazards(self, bots: Sequence[object]) -> Hazards:
        return Hazards()


class GridEncoder(PaperEncoder):
    scenario: GridScenario

    def keys(self) -> list[str]:
        exits = self.scenario.town.exits if self.scenario.blocked_exits else ()
        return [*super().keys(), *(self.spell(Block(door))[0] for door in exits)]

    def features(self, view: PaperView, seat: int) -> dict[str, Feature]:
        town, own, other = self.scenario.town, view.hunters[seat], view.hunters[1 - seat]
        ends = [filter(None, [self.scenario.way_out(hunter)]) for hunter in (own, other)]
        return super().features(view, seat) | {
            "town": self._planes([town.shaded, town.starts, *ends]),
            "extras": self._planes([*self._extras(own.extras), *self._doors(own.passed)]),
            "their_extras": self._planes([*self._extras(other.extras), *self._doors(other.passed)]),
            "layout_extras": self._planes(self._extras(view.extras[1 - seat])),
        }

    def _extras(self, extras: Extras) -> list[Iterable[int]]:
        return [extras.shared, *self._doors(extras.blocked)]

    def _doors(self, doors: frozenset[Exit]) -> list[Iterable[int]]:
        """Those that lead east from a square, and those that lead south."""
        steps = (1, self.scenario.grid.width)
        return [[one for one, other in doors if other - one == step] for step in steps]

    def _planes(self, layers: Sequence[Iterable[int]]) -> Feature:
        grid = self.scenario.grid
        return planes([{s - 1: 1 for s in layer} for layer in layers], grid.height, grid.width)

    def _standing(self, hunter: Hunter) -> list[float]:
        scenario = self.scenario
        slowest = max(1, *(kind.lost_turns for kind in scenario.kinds.values()))
        points = min(1, scenario.points(hunter) / scenario.goal)
        _, wounds, _, *rest = super()._standing(hunter)
        return [points, wounds, hunter.turns_to_lose / slowest, *rest]

    def _battles(self) -> int:
        return max(1, self.scenario.briefing[Mark.GHOUL])
