"""One searcher alone in a house, refereed by the game's own rules."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random

from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.protocol import Bot
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.actions import Action, Fire
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.rules import BasicReferee
from ghoulash_lab.games.paper.state import Hunter, Layout, PaperState, Phase, unhidden


@dataclass(slots=True)
class Search:
    """How one search went."""

    finished: bool = False
    died_in: int | None = None
    # The rooms in the order first entered, each with the wounds that were carried into it.
    carried: dict[int, int] = field(default_factory=dict)
    wounds: Counter[int] = field(default_factory=Counter)


class _SoloReferee(BasicReferee):
    """The opponent's turns pass at once."""

    __slots__ = ()

    def end_turn(self) -> None:
        hunter = self.hunter
        hunter.turns += 1 + hunter.turns_to_lose
        hunter.turns_to_lose = 0
        if not self.stop_at_cap():
            self.state.phase = Phase.MOVE


def search(game: HouseHunter, layout: Layout, bot: Bot, rng: Random) -> Search:
    """Search to the goal, to death, or to the last room. Weak spots are picked at random."""
    scenario = game.scenario
    hunter, idle = (Hunter(hidden=scenario.things) for _ in range(2))
    state = PaperState((hunter, idle), [layout, None], Phase.START)
    referee = _SoloReferee(scenario, state, SeededChance(0), None)
    record = Search()

    def decision() -> Action:
        if state.phase is Phase.SPOT:
            return Spot(rng.randint(1, scenario.zones))
        if state.phase is Phase.FIRE:
            # Against a random weak spot, one order is as good as any other.
            return Fire(len(hunter.battles[-1].shots) + 1)
        action: Action | str = bot(game.view(state, 0), lambda: game.actions(state), rng)
        return game.parse(state, action) if isinstance(action, str) else action

    rooms = len(scenario.grid.squares)
    while state.result is None and (len(hunter.chart) < rooms or state.phase is not Phase.MOVE):
        before = hunter.wounds
        referee.carry_out(decision())
        for room in hunter.walk:
            record.carried.setdefault(room, before)
        if hunter.wounds > before and hunter.room is not None:
            record.wounds[hunter.room] += hunter.wounds - before
    record.finished = hunter.kills == scenario.goal
    record.died_in = hunter.room if hunter.wounds >= scenario.wound_limit else None
    return record


def filled(scenario: Scenario, layout: Layout, rng: Random) -> Layout:
    """A layout with whatever the Briefing still wants hidden at random."""
    things = [thing for thing, left in unhidden(scenario, layout).items() for _ in range(left)]
    free = [room for room in scenario.grid.squares if room not in layout]
    return layout | dict(zip(rng.sample(free, len(things)), things, strict=True))


def swapped(layout: Layout, one: int, other: int) -> Layout:
    """A layout in which two rooms have traded what they hold, which may be nothing."""
    trade = {one: other, other: one}
    return {trade.get(room, room): thing for room, thing in layout.items()}
