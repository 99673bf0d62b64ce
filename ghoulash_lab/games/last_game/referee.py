"""What every rule needs to hand while it carries out one action."""

from collections.abc import Callable
from functools import partial

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.engine.protocol import Result
from ghoulash_lab.games.last_game.box import Box, Cards
from ghoulash_lab.games.last_game.state import LastGameState, Phase


class Referee:
    """A rule either asks somebody to choose, or leaves the phase as "turn" for play to go on."""

    __slots__ = ("box", "chain", "chance", "is_watched", "log", "state", "table")

    # One is made for each action, and mypyc cannot compile a dataclass's __init__.
    def __init__(
        self, box: Box, state: LastGameState, chance: ChanceSource, log: Log | None
    ) -> None:
        self.box = box
        self.state = state
        self.table = state.table
        self.chance = chance
        self.log = log
        # The house rules that led to what is being done now.
        self.chain: tuple[int, ...] = ()
        # False where nobody will read the table's history, so that none need be kept.
        self.is_watched = True

    def ask(self, seat: int, phase: Phase) -> None:
        self.table.actor = seat
        self.table.phase = phase

    def ask_in_order(self, seats: tuple[int, ...], phase: Phase) -> bool:
        """Ask the first of `seats`, if there is one, and keep the rest waiting."""
        self.table.waiting = seats[1:]
        if seats:
            self.table.actor = seats[0]
            self.table.phase = phase
        return bool(seats)

    def ask_who_can(self, seats: tuple[int, ...], phase: Phase) -> bool:
        """The same, from the first who can react."""
        table = self.table
        while seats:
            seat, seats = seats[0], seats[1:]
            if table.can_react(seat):
                table.actor, table.phase, table.waiting = seat, phase, seats
                return True
        table.waiting = ()
        return False

    def shows(self, seat: int, seen: str, detail: object) -> None:
        if self.is_watched:
            self.table.history += ((seat, seen, detail),)

    def titles(self, cards: Cards) -> Callable[[], str]:
        """For the log, which words them only if someone reads it."""
        return partial(self.box.titles, cards)

    def end_game(self, winners: tuple[int, ...], reason: str, sentence: str) -> None:
        table = self.table
        table.result = Result(winners, reason, table.turns)
        table.phase, table.actor, table.tasks, table.sequel = "over", None, (), ""
        if self.log:
            self.log.tell(sentence, None, Topic.END)
            for seat in winners:
                alone = len(winners) == 1
                self.log.tell("{who} wins." if alone else "{who} shares the win.", seat, Topic.END)
