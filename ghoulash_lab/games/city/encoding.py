"""The City in numbers. docs/tools/rl.md lists the keys and the features."""

from ghoulash_lab.engine.encoding import Encoder, Feature, matrix, one_hot, planes, vector
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.chart import Squares, members
from ghoulash_lab.games.city.notation import action_text
from ghoulash_lab.games.city.options import GOODS, SUPPLIES, Kind, Scenario, Thing
from ghoulash_lab.games.city.state import (
    Action,
    Deed,
    Discard,
    Go,
    Hide,
    Layout,
    Phase,
    Player,
    Strike,
    Take,
    lying,
)
from ghoulash_lab.games.city.view import CityView

Plane = dict[int, float]


class CityEncoder(Encoder[Action, CityView]):
    """One thing is listed for hiding at a time, so a square's key both hides and moves."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.chart = scenario, scenario.chart
        self._zones, grid = range(1, scenario.zones + 1), scenario.chart.grid
        passages: list[Plane] = [
            {square - 1: 1 for square in grid.squares if square + step in grid.neighbours[square]}
            for step in (1, grid.width)
        ]
        ground = [_plane(self.chart.indoors.squares), _plane(self.chart.home)]
        self._city = self._planes([*passages, *ground])

    def keys(self) -> list[str]:
        actions: list[Action] = [
            *map(Spot, self._zones),
            *(Strike(zone, knife) for knife in (False, True) for zone in self._zones),
            *map(Take, range(self.scenario.pockets + 1)),
            *map(Discard, SUPPLIES),
            *(deed for deed in Deed if deed not in (Deed.LEAVE, Deed.HIDE_UNKNOWN)),
        ]
        return [*self.chart.names[1:], *(action_text(self.chart, action) for action in actions)]

    def spell(self, action: Action) -> tuple[str, ...]:
        match action:
            case Hide(_, square) | Go((square,)):
                return (self.chart.names[square],)
        return (action_text(self.chart, action),)

    def features(self, view: CityView, seat: int) -> dict[str, Feature]:
        scenario, own, other = self.scenario, view.players[seat], view.players[1 - seat]
        layout = view.layouts[1 - seat] or Layout()
        ghouls: Plane = {square - 1: 1 for square in layout.ghouls}
        hidden = [
            *self._things(layout.things, layout.boxes),
            ghouls,
            self._buildings(layout.scavengers),
        ]
        missed = set(self._zones) - set(view.zones_left) if view.phase == Phase.FIGHT else set()
        steps = view.steps / max(scenario.speed, scenario.wounded_speed)
        clock = (own.turns + other.turns) / scenario.turn_cap
        return {
            "city": self._city,
            "chart": self._chart(own),
            "their_chart": self._chart(other),
            "layout": self._planes(hidden),
            "players": matrix([self._tally(own), self._tally(other)]),
            "phase": one_hot(view.phase, Phase),
            "turn": vector(
                [seat, view.mover == seat, view.actor == seat, steps, view.moved, clock]
            ),
            "missed": vector(zone in missed for zone in self._zones),
            "spot": one_hot(view.spot, self._zones),
        }

    def _chart(self, player: Player) -> Feature:
        things = {s: thing for s, thing in player.found.items() if not player.picked_up >> s & 1}
        sets = (player.ghouls_met, player.entered, player.searched, 1 << player.square)
        lairs = self._buildings(player.scavengers_met)
        return self._planes([*self._things(things, player.boxes), lairs, *map(_plane, sets)])

    def _things(self, things: dict[int, Thing], boxes: dict[int, Kind]) -> list[Plane]:
        """A plane for each kind, and one for the weights that are known."""
        heaviest = self.scenario.weights[-1]
        kinds: list[Plane] = [
            {square - 1: 1 for square, thing in lying(things, boxes) if thing.kind is kind}
            for kind in (*GOODS, Kind.HOLE)
        ]
        return [*kinds, {square - 1: thing.pounds / heaviest for square, thing in things.items()}]

    def _buildings(self, buildings: frozenset[int]) -> Plane:
        return _plane(sum(self.chart.areas[building].squares for building in buildings))

    def _planes(self, layers: list[Plane]) -> Feature:
        return planes(layers, self.chart.grid.height, self.chart.grid.width)

    def _tally(self, player: Player) -> list[float]:
        scenario = self.scenario
        foods = (player.carried, player.secured, player.stolen)
        return [
            *(sum(caches) / scenario.all_food for caches in foods),
            *(player.pockets[supply] / scenario.pockets for supply in SUPPLIES),
            player.bullets / scenario.clip_size,
            player.kit_used / scenario.kit_size,
            player.wounds / scenario.wound_limit,
            player.lit,
            player.turns_to_lose / max(1, scenario.hole_turns, *scenario.late_starts),
            player.hidden / len(scenario.briefing),
        ]


def _plane(squares: Squares) -> Plane:
    return {square - 1: 1 for square in members(squares)}
