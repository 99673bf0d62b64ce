"""How a game wants the general `search` bot to spend its time."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class SearchPlan:
    playouts: int = 700
    # It searches only in these phases, if any are named, and plays as `greedy` in the rest.
    phases: tuple[str, ...] = ()
    # A playout runs at least this many actions, and then until the game has judged it so often.
    actions: int = 14
    judgings: int = 1
    # The best of many noisy trials flatters itself, so this share of the budget tests it afresh
    # against greedy's choice. It must lead by this many standard errors.
    final_share: float = 0.25
    lead: float = 0.5

    def covers(self, phase: str) -> bool:
        return not self.phases or phase in self.phases
