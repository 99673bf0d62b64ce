"""What every rule has at hand: the position, the log, the turns and the opponent's answers.

The opponent reads each answer off the Obstacle Chart. If that was never shown, the answer is drawn
from what is still unaccounted for, with the chances that hiding at random would give.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb

from ghoulash_lab.engine.chance import ChanceSource, OutcomeNeededError, outcome_label
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import TRUNCATED, Result
from ghoulash_lab.engine.weak_spot import PencilReferee
from ghoulash_lab.games.city.chart import Squares, members
from ghoulash_lab.games.city.options import GOODS, Kind, Scenario, Thing
from ghoulash_lab.games.city.state import CityState, Layout, Phase, Player
from ghoulash_lab.language import marked, together

_LYING = (None, *map(Thing, (Kind.HOLE, *GOODS)))
_CONTENTS = [(thing, ghoul) for ghoul in (False, True) for thing in _LYING]
_CONTENT_NAMES = [
    "-and-".join([*([thing.kind] if thing else []), *["ghoul"] * ghoul]) or "nothing"
    for thing, ghoul in _CONTENTS
]


@dataclass(slots=True)
class Shown:
    """An opponent whose layout is known."""

    layout: Layout

    def on(self, square: int) -> tuple[Thing | None, bool]:
        """What lies on a square that is entered for the first time, and if a Ghoul attacks."""
        return self.layout.things.get(square), square in self.layout.ghouls

    def lit(self, squares: Squares) -> Iterator[tuple[int, Kind]]:
        things = self.layout.things
        for square in sorted(things):
            if squares >> square & 1 and things[square].kind is not Kind.HOLE:
                yield square, things[square].kind

    def scavengers_in(self, building: int) -> bool:
        return building in self.layout.scavengers


@dataclass(slots=True)
class Unshown:
    """An opponent at a real table, whose layout comes to light as it is searched."""

    scenario: Scenario
    player: Player
    chance: ChanceSource

    def on(self, square: int) -> tuple[Thing | None, bool]:
        chart, player = self.scenario.chart, self.player
        area = chart.area_of[square]
        ghouls = player.ghouls_left(self.scenario, area)
        calm = (chart.areas[area].squares & ~player.entered).bit_count() - ghouls
        counts = [ways * each for each in (calm, ghouls) for ways in self._lying_on(square)]
        try:
            thing, ghoul = _CONTENTS[
                self._ask(f"square {chart.names[square]}", counts, _CONTENT_NAMES)
            ]
        except OutcomeNeededError as needed:
            needed.about = marked("square {square}", square=chart.names[square])
            needed.labels = {
                name: together([outcome_label(thing.kind), "ghoul"])
                for name, (thing, ghoul) in zip(_CONTENT_NAMES, _CONTENTS, strict=True)
                if thing and ghoul
            }
            raise
        if thing and thing.kind is Kind.FOOD:
            weights = player.unweighed(self.scenario)
            chosen = self._ask("pounds", [1] * len(weights), list(map(str, weights)))
            thing = Thing(Kind.FOOD, weights[chosen])
        return thing, ghoul

    def _lying_on(self, square: int) -> list[int]:
        chart, player = self.scenario.chart, self.player
        if seen := player.found.get(square):
            return [int(thing == seen) for thing in _LYING]
        left, dark = player.unfound(self.scenario), self._dark()
        goods = [left[kind] if dark >> square & 1 else 0 for kind in GOODS]
        bare = dark.bit_count() - sum(goods) if any(goods) else 1
        waiting = sum(not player.entered >> place & 1 for place in player.found)
        ground = (chart.city.squares & ~player.entered).bit_count() - waiting
        ground -= sum(left[kind] for kind in GOODS)
        holes = left[Kind.HOLE]
        return [bare * (ground - holes), bare * holes, *(n * max(ground, 1) for n in goods)]

    def lit(self, squares: Squares) -> Iterator[tuple[int, Kind]]:
        left, names = self.player.unfound(self.scenario), self.scenario.chart.names
        goods, room = [left[kind] for kind in GOODS], list(members(squares))
        elsewhere, hidden = self._dark().bit_count() - len(room), sum(goods)
        numbers = range(min(len(room), hidden) + 1)
        ways = [comb(len(room), n) * comb(elsewhere, hidden - n) for n in numbers]
        for _ in range(self._ask("things that the flare shows", ways, list(map(str, numbers)))):
            kind = self._ask("the flare shows", goods, GOODS)
            place = self._ask("where it lies", [1] * len(room), [names[square] for square in room])
            goods[kind] -= 1
            yield room.pop(place), GOODS[kind]

    def scavengers_in(self, building: int) -> bool:
        packs = self.player.unfound(self.scenario)[Kind.SCAVENGERS]
        unvisited = len(self.scenario.chart.buildings) - len(self.player.visited)
        return bool(self._ask("scavengers here", [unvisited - packs, packs], ("no", "yes")))

    def _dark(self) -> Squares:
        return self.scenario.chart.indoors.squares & ~self.player.searched

    def _ask(self, purpose: str, counts: Sequence[int], names: Sequence[str]) -> int:
        """Nobody is asked a question that has one answer."""
        possible = [index for index, count in enumerate(counts) if count]
        return possible[0] if len(possible) == 1 else self.chance.draw(purpose, counts, names)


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
