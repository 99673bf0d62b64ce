"""What a study reads off the City. A point is a pound of food, carried or secured."""

from collections.abc import Iterator

from ghoulash_lab.engine.scoring import Fight, Floor, Score, Scorer
from ghoulash_lab.games.city.options import Scenario
from ghoulash_lab.games.city.state import Action, CityState, Go, Strike


class CityScorer(Scorer[CityState, Action]):
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._names = scenario.chart.names

    def score(self, state: CityState, seat: int) -> Score:
        player = state.players[seat]
        dead = player.wounds >= self.scenario.wound_limit
        return Score(player.food, player.wounds, dead, self._names[player.square])

    def turn(self, state: CityState) -> tuple[int, int]:
        return state.turns, state.mover

    def phase(self, state: CityState) -> str:
        return str(state.phase)

    def squares(self) -> dict[str, tuple[int, int]]:
        grid = self.scenario.chart.grid
        return {self._names[square]: grid.column_row(square) for square in grid.squares}

    def cause_of_death(self, before: CityState, action: Action, after: CityState, seat: int) -> str:
        return "ghoul"

    def visits(self, before: CityState, action: Action, after: CityState, seat: int) -> list[str]:
        if not isinstance(action, Go) or seat != before.mover:
            return []
        return [self._names[square] for square in after.players[seat].walk[1:]]

    def fights(self, before: CityState, action: Action, after: CityState) -> Iterator[Fight]:
        seat = before.mover
        battle = after.players[seat].battle
        if isinstance(action, Strike) and battle and (battle.won or self.score(after, seat).dead):
            yield Fight(seat, self._names[battle.square], battle.won, battle.wounds)

    def floor(self) -> Floor:
        return Floor(tuple(self.scenario.chart.grid.walls()), keeps_paths=True)
