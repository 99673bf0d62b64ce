"""What every rule needs: the position, the log, and the passing of turns."""

from dataclasses import dataclass

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import TRUNCATED, Result
from ghoulash_lab.engine.weak_spot import PencilReferee
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase


@dataclass(slots=True)
class Referee(PencilReferee):
    """Lasts for one action. `hunter` is the one whose turn it is."""

    scenario: Scenario
    state: PaperState
    chance: ChanceSource
    log: Log | None

    @property
    def hunter(self) -> Hunter:
        return self.state.hunters[self.state.mover]

    def end_turn(self) -> None:
        while not self.stop_at_cap():
            self.state.mover = 1 - self.state.mover
            hunter = self.hunter
            hunter.turns += 1
            if not hunter.turns_to_lose:
                self.state.phase = Phase.START if hunter.room is None else Phase.MOVE
                return
            hunter.turns_to_lose -= 1
            self.lose_turn()

    def lose_turn(self) -> None:
        self.tell("{who} loses a turn in the Hole.")

    def stop_at_cap(self) -> bool:
        if self.state.turns + self.state.idle_walks < self.scenario.turn_cap:
            return False
        self.tell_of_the_cap()
        self.end_game((), TRUNCATED)
        return True

    def end_game(self, winners: tuple[int, ...], reason: str) -> None:
        self.state.result = Result(winners, reason, self.state.turns)
        self.state.phase = Phase.OVER
        self.state.spot = None
