"""What every rule has at hand: the position, the log, the turns and the opponent's answers.

The opponent reads each answer off the Obstacle Chart. If that was never shown, the answer is drawn
from what is still unaccounted for, with the chances that hiding at random would give.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import comb, gcd

from ghoulash_lab.engine.chance import ChanceSource, OutcomeNeededError, outcome_label
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import TRUNCATED, Result
from ghoulash_lab.engine.weak_spot import PencilReferee
from ghoulash_lab.games.city.chart import Squares, members
from ghoulash_lab.games.city.options import GOODS, SUPPLIES, Kind, Scenario, Thing
from ghoulash_lab.games.city.state import CityState, Layout, Phase, Player
from ghoulash_lab.language import marked, together

# What lies on a square: a hole or a cache, and a box.
Lying = tuple[Kind | None, Kind | None]

_LYING: tuple[Lying, ...] = (
    *((kind, None) for kind in (None, Kind.HOLE, Kind.FOOD)),
    *((kind, supply) for kind in (None, Kind.FOOD) for supply in SUPPLIES),
)
_CONTENTS = [(*lying, ghoul) for ghoul in (None, Kind.GHOUL) for lying in _LYING]
_CONTENT_NAMES = ["-and-".join(filter(None, kinds)) or "nothing" for kinds in _CONTENTS]


@dataclass(slots=True)
class Shown:
    """An opponent whose layout is known."""

    layout: Layout

    def on(self, square: int) -> tuple[Thing | None, Kind | None, bool]:
        """A newly entered square's cache or hole, its box, and whether a Ghoul attacks."""
        layout = self.layout
        return layout.things.get(square), layout.boxes.get(square), square in layout.ghouls

    def lit(self, squares: Squares) -> Iterator[tuple[int, Kind]]:
        things, boxes = self.layout.things, self.layout.boxes
        for square in sorted(s for s in {*things, *boxes} if squares >> s & 1):
            if square in things and things[square].kind is Kind.FOOD:
                yield square, Kind.FOOD
            if square in boxes:
                yield square, boxes[square]

    def scavengers_in(self, building: int) -> bool:
        return building in self.layout.scavengers


@dataclass(slots=True)
class Unshown:
    """An opponent at a real table, whose layout comes to light as it is searched."""

    scenario: Scenario
    player: Player
    chance: ChanceSource

    def on(self, square: int) -> tuple[Thing | None, Kind | None, bool]:
        chart, player = self.scenario.chart, self.player
        area = chart.area_of[square]
        ghouls = player.ghouls_left(self.scenario, area)
        calm = (chart.areas[area].squares & ~player.entered).bit_count() - ghouls
        lying = self._lying_on(square)
        counts = [ways * each for each in (calm, ghouls) for ways in lying]
        try:
            kind, box, ghoul = _CONTENTS[
                self._ask(f"square {chart.names[square]}", counts, _CONTENT_NAMES)
            ]
        except OutcomeNeededError as needed:
            needed.about = marked("square {square}", square=chart.names[square])
            needed.labels = {
                name: together([outcome_label(first), *rest])
                for name in _CONTENT_NAMES
                for first, *rest in [name.split("-and-")]
                if rest
            }
            raise
        pounds = 0
        if kind is Kind.FOOD:
            weights = player.unweighed(self.scenario)
            pounds = weights[self._ask("pounds", [1] * len(weights), list(map(str, weights)))]
        return Thing(kind, pounds) if kind else None, box, bool(ghoul)

    def _lying_on(self, square: int) -> list[int]:
        """For each of `_LYING`, in proportion to the layouts that have it there."""
        player = self.player
        if square in player.found or square in player.boxes:
            seen = Kind.FOOD if square in player.found else None, player.boxes.get(square)
            return [int(lying == seen) for lying in _LYING]
        left, dark = player.unfound(self.scenario), self._dark()
        caches, boxes = left[Kind.FOOD], sum(left[supply] for supply in SUPPLIES)
        ground, is_dark = player.open_ground(self.scenario), dark >> square & 1
        # A flare's answers are not checked against the holes, and may have left too little ground.
        holes = min(left[Kind.HOLE], ground - max(caches, boxes))

        def ways(kind: Kind | None, box: Kind | None) -> int:
            cache, hole = kind is Kind.FOOD, kind is Kind.HOLE
            if ((cache or box) and not is_dark) or (cache and box and not self._may_share):
                return 0
            food, supplies = caches - cache, boxes - bool(box)
            rest = self._spreads(dark.bit_count() - is_dark, food, supplies)
            total = sum(n * _choose(ground - 1 - filled, holes - hole) for filled, n in rest)
            return total * (left[box] if box else max(1, boxes))

        return [ways(*lying) for lying in _LYING]

    def lit(self, squares: Squares) -> Iterator[tuple[int, Kind]]:
        left, names = self.player.unfound(self.scenario), self.scenario.chart.names
        room, splits = list(members(squares)), self._splits(squares.bit_count())
        totals = [0] * (max(map(sum, splits)) + 1)
        for split, ways in splits.items():
            totals[sum(split)] += ways
        number = self._ask(
            "things that the flare shows", totals, list(map(str, range(len(totals))))
        )
        splits = {split: ways for split, ways in splits.items() if sum(split) == number}
        # The squares that can still take a cache, and a box.
        free = room, room.copy() if self._may_share else room
        for _ in range(number):
            food, box = (sum(ways * split[n] for split, ways in splits.items()) for n in (0, 1))
            boxes = [left[supply] for supply in SUPPLIES]
            counts = [food * max(1, sum(boxes)), *(box * count for count in boxes)]
            kind = GOODS[self._ask("the flare shows", counts, GOODS)]
            left[kind] -= 1
            is_box = kind is not Kind.FOOD
            splits = {
                (split[0] - (not is_box), split[1] - is_box): ways * split[is_box]
                for split, ways in splits.items()
                if split[is_box]
            }
            places = free[is_box]
            place = self._ask("where it lies", [1] * len(places), [names[s] for s in places])
            yield places.pop(place), kind

    def _splits(self, room: int) -> dict[tuple[int, int], int]:
        """The ways that a room of so many dark squares holds each number of caches and boxes."""
        left, elsewhere = self.player.unfound(self.scenario), self._dark().bit_count() - room
        caches, boxes = left[Kind.FOOD], sum(left[supply] for supply in SUPPLIES)

        def ways(squares: int, food: int, supplies: int) -> int:
            spare = squares if self._may_share else squares - food
            return _choose(squares, food) * _choose(spare, supplies)

        return {
            (food, supplies): count
            for food in range(min(room, caches) + 1)
            for supplies in range(min(room, boxes) + 1)
            if (
                count := ways(room, food, supplies)
                * ways(elsewhere, caches - food, boxes - supplies)
            )
        }

    def _spreads(self, squares: int, caches: int, boxes: int) -> Iterator[tuple[int, int]]:
        """How many squares some caches and boxes may fill, and in how many ways."""
        for shared in range(min(caches, boxes) + 1 if self._may_share else 1):
            alone = _choose(squares - caches, boxes - shared)
            yield (
                caches + boxes - shared,
                _choose(squares, caches) * _choose(caches, shared) * alone,
            )

    @property
    def _may_share(self) -> bool:
        return self.scenario.cache_with_box

    def scavengers_in(self, building: int) -> bool:
        packs = self.player.unfound(self.scenario)[Kind.SCAVENGERS]
        unvisited = len(self.scenario.chart.buildings) - len(self.player.visited)
        return bool(self._ask("scavengers here", [unvisited - packs, packs], ("no", "yes")))

    def _dark(self) -> Squares:
        return self.scenario.chart.indoors.squares & ~self.player.searched

    def _ask(self, purpose: str, counts: Sequence[int], names: Sequence[str]) -> int:
        """Nobody is asked a question that has one answer."""
        possible = [index for index, count in enumerate(counts) if count]
        if len(possible) == 1:
            return possible[0]
        # A draw has 64 bits, and layouts are far more. Rounding up keeps every answer possible.
        unit = max(gcd(*counts), sum(counts) >> 48)
        return self.chance.draw(purpose, [-(-count // unit) for count in counts], names)


def _choose(squares: int, things: int) -> int:
    return comb(squares, things) if 0 <= things <= squares else 0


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
            if player.turns <= scenario.late_starts[state.mover]:
                self.tell("{who} loses a turn.")
            else:
                self.tell("{who} loses a turn in the hole.")
        self.tell_of_the_cap()
        self.end_game((), TRUNCATED)

    def end_game(self, winners: tuple[int, ...], reason: str) -> None:
        state = self.state
        state.result = Result(winners, reason, state.turns)
        state.phase, state.spot, state.steps = Phase.OVER, None, 0
