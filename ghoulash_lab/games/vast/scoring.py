"""What a study reads off the solo game. A point is a smashed Crystal."""

from collections import Counter
from collections.abc import Iterator

from ghoulash_lab.engine.scoring import CardMove, Floor, Score, Scorer
from ghoulash_lab.games.vast.cave import ENTRANCE, shifted, space_name
from ghoulash_lab.games.vast.state import COLLAPSE, Action, VastState, Verb

# The Cave has no fixed edge. A heat map shows the spaces this far from the Entrance.
REACH = 6
_MAPPED = {
    space_name(shifted(ENTRANCE, column - REACH, row - REACH)): (column, row)
    for row in range(2 * REACH + 1)
    for column in range(2 * REACH + 1)
}


class VastScorer(Scorer[VastState, Action]):
    def score(self, state: VastState, seat: int) -> Score:
        """The Ghoul takes no wounds. It is dead if the Cave has collapsed on it."""
        table = state.table
        buried = table.result is not None and table.result.reason == COLLAPSE
        return Score(table.smashed, 0, buried, space_name(table.ghoul) if table.ghoul else None)

    def turn(self, state: VastState) -> tuple[int, int]:
        return state.table.turns, 0

    def phase(self, state: VastState) -> str:
        return str(state.table.phase)

    def squares(self) -> dict[str, tuple[int, int]]:
        return _MAPPED.copy()

    def cause_of_death(self, before: VastState, action: Action, after: VastState, seat: int) -> str:
        return COLLAPSE

    def visits(self, before: VastState, action: Action, after: VastState, seat: int) -> list[str]:
        """A tile that slides carries the Ghoul, which enters nothing."""
        if action.verb is Verb.GO:
            spaces = after.table.walk[1:]
        elif action.verb in (Verb.START, Verb.BLINK, Verb.VANISH, Verb.SKITTER, Verb.PUSH):
            spaces = (action.space,)
        else:
            return []
        return [name for name in map(space_name, spaces) if name in _MAPPED]

    def card_moves(self, before: VastState, action: Action, after: VastState) -> Iterator[CardMove]:
        old, new = before.table, after.table
        spent = Counter(new.spent + new.gone) - Counter(old.spent + old.gone)
        for card in spent.elements():
            yield CardMove(0, str(card), "played")
        for card in (Counter(new.hand) + spent - Counter(old.hand)).elements():
            yield CardMove(0, str(card), "drawn")

    def floor(self) -> Floor:
        return Floor(keeps_paths=True)
