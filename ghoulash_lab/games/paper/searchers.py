"""One searcher alone in a house, and different ways to search. None of them sees the layout."""

import functools
import math
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from random import Random

from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.engine.protocol import Bot
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.bots import greedy
from ghoulash_lab.games.paper.game import HouseHunter
from ghoulash_lab.games.paper.options import Mark, Scenario
from ghoulash_lab.games.paper.routes import reachable, snake
from ghoulash_lab.games.paper.rules import BasicReferee
from ghoulash_lab.games.paper.state import (
    Action,
    Fire,
    Go,
    Hunter,
    Layout,
    LeaveKit,
    PaperState,
    Phase,
    Start,
    UseKit,
    go_to,
    unhidden,
)
from ghoulash_lab.games.paper.view import PaperView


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


def starting_wounds(scenario: Scenario) -> int:
    return scenario.starting_wounds("Give both players the same wounds.")


def search(game: HouseHunter, layout: Layout, bot: Bot, rng: Random) -> Search:
    """Search to the goal, to death, or to the last room. Weak spots are picked at random."""
    scenario = game.scenario
    hunter, idle = (Hunter(hidden=scenario.things) for _ in range(2))
    hunter.wounds = starting_wounds(scenario)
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


# Every room, in the order that a searcher would like to see them from a starting room.
Plan = Callable[[Grid, int, Random], list[int]]


def _rows(grid: Grid, start: int, rng: Random) -> list[int]:
    return snake(grid, start, by_rows=True)


def _columns(grid: Grid, start: int, rng: Random) -> list[int]:
    return snake(grid, start, by_rows=False)


def _spiral(grid: Grid, start: int, rng: Random) -> list[int]:
    """Round the outer wall, and then inwards."""
    turn = rng.choice((1, -1))

    def bearing(room: int) -> float:
        x, y = grid.column_row(room)
        return turn * math.atan2(y - (grid.height - 1) / 2, x - (grid.width - 1) / 2)

    def place(room: int) -> tuple[int, float]:
        x, y = grid.column_row(room)
        ring = min(x, y, grid.width - 1 - x, grid.height - 1 - y)
        return ring, (bearing(room) - bearing(start)) % math.tau

    return sorted(grid.squares, key=place)


def _middle(grid: Grid, start: int, rng: Random) -> list[int]:
    """To the middle of the house, and then outwards."""
    steps = _distances(grid, grid.height // 2 * grid.width + grid.width // 2 + 1)
    return sorted(_anywhere(grid, start, rng), key=steps.__getitem__)


def _dead_ends(grid: Grid, start: int, rng: Random) -> list[int]:
    """The rooms with fewest doors first, since that is where a hider would put the kits."""
    return sorted(_anywhere(grid, start, rng), key=lambda room: len(grid.neighbours[room]))


def _depth_first(grid: Grid, start: int, rng: Random) -> list[int]:
    seen: dict[int, None] = {}
    stack = [start]
    while stack:
        if (room := stack.pop()) not in seen:
            seen[room] = None
            stack += rng.sample(grid.neighbours[room], len(grid.neighbours[room]))
    return list(seen)


def _ripple(grid: Grid, start: int, rng: Random) -> list[int]:
    """Everything near the start before anything farther."""
    return sorted(_anywhere(grid, start, rng), key=_distances(grid, start).__getitem__)


def _anywhere(grid: Grid, start: int, rng: Random) -> list[int]:
    return rng.sample(grid.squares, len(grid.squares))


_distances = functools.lru_cache(maxsize=32)(Grid.distances)


@dataclass(frozen=True, slots=True)
class Style:
    plan: Plan
    # A thrifty searcher leaves each kit until the next battle could kill, and then goes back.
    thrifty: bool


STYLES = {
    "rows": Style(_rows, thrifty=True),
    "middle": Style(_middle, thrifty=False),
    "dead-ends": Style(_dead_ends, thrifty=True),
    "depth-first": Style(_depth_first, thrifty=True),
    "columns": Style(_columns, thrifty=False),
    "spiral": Style(_spiral, thrifty=True),
    "ripple": Style(_ripple, thrifty=True),
    "wanderer": Style(_anywhere, thrifty=False),
}


class Searcher:
    """A bot for one search. It follows its plan, and crosses known Debris only when it must."""

    def __init__(self, style: Style) -> None:
        self._style = style
        self._wanted: list[int] = []

    def __call__(
        self, view: PaperView, legal: Callable[[], Sequence[Action]], rng: Random
    ) -> Action:
        scenario, hunter = view.scenario, view.hunters[view.mover]
        peril = hunter.wounds >= scenario.peril()
        match view.phase:
            case Phase.START:
                start = rng.choice(scenario.starts)
                self._wanted = self._style.plan(scenario.grid, start, rng)
                return Start(start)
            case Phase.KIT:
                return UseKit() if peril or not self._style.thrifty else LeaveKit()
            case Phase.MOVE:
                if peril and Mark.KIT in hunter.chart.values():
                    # If it can live to reach a kit, that is where the greedy bot would go.
                    move = greedy(view, legal, rng)
                    if isinstance(move, Go) and move.rooms[-1] in hunter.chart:
                        return move
                return self._onwards(scenario.grid, hunter)
        return rng.choice(legal())

    def _onwards(self, grid: Grid, hunter: Hunter) -> Go:
        self._wanted = [room for room in self._wanted if room not in hunter.chart]
        assert hunter.room is not None
        debris = {room for room, mark in hunter.chart.items() if mark is Mark.DEBRIS}
        clear = reachable(grid, hunter.room, debris)
        return go_to(next((room for room in self._wanted if room in clear), self._wanted[0]))
