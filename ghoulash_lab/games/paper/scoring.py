"""What a study reads off the paper game. A point is a destroyed Ghoul."""

from collections.abc import Iterator, Sequence

from ghoulash_lab.engine.scoring import Fight, Floor, Hazards, Score, Scorer
from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.state import Action, Fire, Go, PaperState, Start


class PaperScorer(Scorer[PaperState, Action]):
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    def score(self, state: PaperState, seat: int) -> Score:
        hunter = state.hunters[seat]
        dead = hunter.wounds >= self.scenario.wound_limit
        return Score(
            hunter.kills,
            hunter.wounds,
            dead,
            self.scenario.name(hunter.room) if hunter.room else None,
        )

    def turn(self, state: PaperState) -> tuple[int, int]:
        return state.turns, state.mover

    def phase(self, state: PaperState) -> str:
        return str(state.phase)

    def squares(self) -> dict[str, tuple[int, int]]:
        grid = self.scenario.grid
        return {self.scenario.name(room): grid.column_row(room) for room in grid.squares}

    def cause_of_death(
        self, before: PaperState, action: Action, after: PaperState, seat: int
    ) -> str:
        return "ghoul" if isinstance(action, Fire) else "debris"

    def visits(self, before: PaperState, action: Action, after: PaperState, seat: int) -> list[str]:
        if seat != before.mover or not isinstance(action, Start | Go):
            return []
        walk = after.hunters[seat].walk
        return [
            self.scenario.name(room) for room in (walk if isinstance(action, Start) else walk[1:])
        ]

    def fights(self, before: PaperState, action: Action, after: PaperState) -> Iterator[Fight]:
        if isinstance(action, Fire):
            seat = before.mover
            battle = after.hunters[seat].battles[-1]
            if battle.won or self.score(after, seat).dead:
                each = self.scenario.miss_costs(after.hunters[seat].items)
                wounds = (len(battle.shots) - battle.won) * each
                yield Fight(seat, self.scenario.name(battle.room), battle.won, wounds)

    def floor(self) -> Floor:
        return Floor(tuple(self.scenario.grid.walls()), keeps_paths=True)

    def hazards(self, bots: Sequence[object]) -> Hazards:
        """The sweep model holds for sweepers who snake through a house with no walls."""
        from ghoulash_lab.games.paper.odds.sweeps.hunt import THRESHOLDS, opening_hunt, uncounted
        from ghoulash_lab.games.paper.odds.sweeps.outlook import Outlook

        grid = self.scenario.grid
        snakes = not any(grid.walls()) and set(self.scenario.starts) <= set(grid.corners)
        if not snakes or any(bot != "sweeper" for bot in bots):
            return Hazards(advice="There is an exact curve for 'sweeper' bots on the map 'open'.")
        option = uncounted(self.scenario)
        if len(set(self.scenario.handicaps)) > 1:
            option = "a handicap in player1 or player2"
        if option:
            return Hazards(advice=f"The exact curve cannot count {option}.")
        try:
            line = Outlook(opening_hunt(self.scenario), THRESHOLDS["on-sight"]).timeline(False)
        except OptionError:
            return Hazards(advice="This hunt is too large for an exact curve.")
        turns = zip(line.died, line.still_on(), strict=False)
        return Hazards(tuple(float(died / begun) if begun else 0.0 for died, begun in turns))
