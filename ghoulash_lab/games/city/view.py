"""What each viewer knows, and whole positions that fit it.

There are only two secrets: a layout and a weak spot. Each belongs to the player who chose it.
"""

from collections.abc import Callable, Container, Sequence
from dataclasses import dataclass
from random import Random

from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import Viewer, sees
from ghoulash_lab.engine.weak_spot import untried
from ghoulash_lab.games.city.chart import Squares, members
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Scenario, Thing
from ghoulash_lab.games.city.preparation import with_hidden
from ghoulash_lab.games.city.state import CityState, Layout, Phase, Player, lying


@dataclass(slots=True, repr=False)
class CityView(View):
    scenario: Scenario
    players: tuple[Player, Player]
    # layouts[seat] is what `seat` searches. None unless the viewer hid it.
    layouts: tuple[Layout | None, Layout | None]
    mover: int
    steps: int
    moved: bool
    # None unless the viewer picked it.
    spot: int | None
    fighter: int | None

    @property
    def player(self) -> Player:
        """The one whose turn it is."""
        return self.players[self.mover]

    @property
    def zones_left(self) -> list[int]:
        """The zones not yet missed in the fight under way. Between fights, all of them."""
        battle = self.player.battle
        tried = battle.tries if battle and self.phase == Phase.FIGHT else ()
        return untried(self.scenario.zones, tried)


def build_view(
    game: AnyGame, scenario: Scenario, state: CityState, viewer: Viewer, shared: bool = False
) -> CityView:
    players, (first, second) = state.players, state.layouts
    layouts = first if sees(viewer, 1) else None, second if sees(viewer, 0) else None
    if not shared:
        players, layouts = (players[0].copy(), players[1].copy()), _copies(layouts)
    spot = state.spot if state.spot and sees(viewer, 1 - state.mover) else None
    return CityView(
        game,
        viewer,
        state.actor,
        state.phase,
        state.result,
        scenario,
        players,
        layouts,
        state.mover,
        state.steps,
        state.moved,
        spot,
        state.fighter,
    )


def _copies(layouts: tuple[Layout | None, Layout | None]) -> tuple[Layout | None, Layout | None]:
    first, second = (None if layout is None else layout.copy() for layout in layouts)
    return first, second


def sample_world(view: CityView, rng: Random) -> CityState:
    spot, known = view.spot, _copies(view.layouts)
    if view.phase == Phase.FIGHT and not sees(view.viewer, 1 - view.mover):
        spot = rng.choice(view.zones_left)
    return CityState(
        players=(view.players[0].copy(), view.players[1].copy()),
        layouts=[
            known[s] if sees(view.viewer, 1 - s) else _guess_layout(view, s, rng) for s in (0, 1)
        ],
        phase=Phase(view.phase),
        mover=view.mover,
        steps=view.steps,
        moved=view.moved,
        spot=spot,
        fighter=view.fighter,
        result=view.result,
    )


def _guess_layout(view: CityView, seat: int, rng: Random) -> Layout:
    scenario, player, hidden = view.scenario, view.players[seat], view.players[1 - seat].hidden
    chart, left, roll = scenario.chart, player.unfound(scenario), rng.random
    if not hidden:
        return Layout()
    weights = player.unweighed(scenario)
    rng.shuffle(weights)
    things = {
        square: Thing(Kind.FOOD, weights.pop()) if thing == (Kind.FOOD, 0) else thing
        for square, thing in player.found.items()
    }
    for pounds in weights:
        things[_any_of(chart.indoors.listed, player.searched, things, roll)] = Thing(
            Kind.FOOD, pounds
        )
    boxes = _guess_boxes(scenario, player, things, roll)
    full = {*things, *boxes}
    for _ in range(left[Kind.HOLE]):
        full.add(square := _any_of(chart.city.listed, player.entered, full, roll))
        things[square] = Thing(Kind.HOLE)
    ghouls = set(members(player.ghouls_met))
    for number, area in enumerate(chart.areas):
        for _ in range(player.ghouls_left(scenario, number)):
            ghouls.add(_any_of(area.listed, player.entered, ghouls, roll))
    unvisited = [building for building in chart.buildings if building not in player.visited]
    scavengers = player.scavengers_met.union(rng.sample(unvisited, left[Kind.SCAVENGERS]))
    if hidden == len(scenario.briefing):
        return Layout(things, boxes, frozenset(ghouls), scavengers)
    # Hiding is still under way, and nothing has been found: keep only so many, the holes last.
    kept = Layout()
    in_order = sorted(lying(things, boxes), key=lambda each: each[1].kind is Kind.HOLE)
    for square, thing in in_order[:hidden]:
        kept = with_hidden(scenario, kept, thing, square)
    packs = frozenset(sorted(scavengers)[: hidden - len(kept)])
    haunted = frozenset(rng.sample(sorted(ghouls), hidden - len(kept) - len(packs)))
    return Layout(kept.things, kept.boxes, haunted, packs)


def _guess_boxes(
    scenario: Scenario, player: Player, things: dict[int, Thing], roll: Callable[[], float]
) -> dict[int, Kind]:
    """Every box, once `things` has every cache."""
    left, boxes = player.unfound(scenario), player.boxes.copy()
    full = set(boxes) if scenario.cache_with_box else {*boxes, *things}
    # Once the holes need all the ground that is left, a box must go with a cache.
    spare = player.open_ground(scenario) - left[Kind.FOOD] - left[Kind.HOLE]
    for supply in SUPPLIES:
        for _ in range(left[supply]):
            squares = scenario.chart.indoors.listed if spare else list(things)
            full.add(square := _any_of(squares, player.searched, full, roll))
            boxes[square] = supply
            spare -= square not in things
    return boxes


def _any_of(
    squares: Sequence[int], known: Squares, full: Container[int], roll: Callable[[], float]
) -> int:
    while True:
        square = squares[int(roll() * len(squares))]
        if not known >> square & 1 and square not in full:
            return square
