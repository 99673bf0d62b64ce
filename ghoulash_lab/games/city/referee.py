"""What every rule needs: the position, the log, and the passing of turns."""

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import TRUNCATED, Result
from ghoulash_lab.engine.weak_spot import PencilReferee
from ghoulash_lab.games.city.options import Scenario
from ghoulash_lab.games.city.secrets import Shown, Unshown
from ghoulash_lab.games.city.state import CityState, Phase


class Referee(PencilReferee):
    """Lasts for one action. `player` is the one whose turn it is."""

    __slots__ = ("chance", "chart", "log", "player", "scenario", "state")
    state: CityState

    def __init__(
        self, scenario: Scenario, state: CityState, chance: ChanceSource, log: Log | None
    ) -> None:
        self.scenario, self.chart, self.state = scenario, scenario.chart, state
        self.chance, self.log = chance, log
        self.player = state.players[state.mover]

    @property
    def opponent(self) -> Shown | Unshown:
        layout = self.state.layouts[self.state.mover]
        return Unshown(self.scenario, self.player, self.chance) if layout is None else Shown(layout)

    def end_turn(self) -> None:
        state, scenario = self.state, self.scenario
        self.player.leaving_food = False
        while state.turns < scenario.turn_cap:
            state.mover = 1 - state.mover
            player = self.player = state.players[state.mover]
            player.turns += 1
            if not player.turns_to_lose:
                state.phase, state.moved = Phase.MOVE, False
                state.steps = scenario.wounded_speed if player.wounds else scenario.speed
                return
            player.turns_to_lose -= 1
            self.tell("{who} loses a turn in the hole.")
        self.tell_of_the_cap()
        self.end_game((), TRUNCATED)

    def end_game(self, winners: tuple[int, ...], reason: str) -> None:
        state = self.state
        state.result = Result(winners, reason, state.turns)
        state.phase, state.spot, state.steps = Phase.OVER, None, 0
