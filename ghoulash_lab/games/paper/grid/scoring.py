"""What a study reads off the grid edition."""

from collections.abc import Sequence

from ghoulash_lab.engine.scoring import Hazards, Score
from ghoulash_lab.games.paper.actions import Action, Fire
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.scoring import PaperScorer
from ghoulash_lab.games.paper.state import PaperState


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
