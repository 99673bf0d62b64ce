"""The risks of a route in the grid edition."""

from collections.abc import Sequence
from itertools import pairwise

from ghoulash_lab import catalog
from ghoulash_lab.engine.geometry import Grid
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.errors import (
    IllegalActionError,
    NotationError,
    OptionError,
    known_keywords,
    one_of,
    shown,
    unboxed,
    whole_number,
)
from ghoulash_lab.games.paper.grid.game import GridGame
from ghoulash_lab.games.paper.grid.notation import MAX_PATH, read_squares
from ghoulash_lab.games.paper.grid.odds import Isotope, Route, Stretch, Trip
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.town import coordinates
from ghoulash_lab.games.paper.notation import words_of
from ghoulash_lab.games.paper.odds.defaults import CAREFUL_SHOOTER, FAIR_HIDER
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import safest_ways
from ghoulash_lab.games.paper.state import Hunter, Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.provenance import Assumption, Provenance

ISOTOPE = "isotope"
ROUTE_MODEL = Assumption(
    "the route model: all layouts that fit are as likely, the route is open and is walked to its "
    "end, and nothing is used or picked up on it",
    Provenance.STAND_IN,
)
NOTHING_BETWEEN = Assumption("no kit or obstacle between the battles", Provenance.STAND_IN)
_BATTLE_RULES = (
    "zones",
    "wound_limit",
    "wounds_per_miss",
    "items.*.wounds_per_miss",
    "player?.wounds",
)
_NOT_ON_A_ROUTE = ("title", "turn_cap", "goal", "finish", "may_leave_items")


@known_keywords
def route(
    squares: str | Sequence[str],
    *,
    game: catalog.GameLike | View = "ghoul-and-plenty",
    wounds: int | None = None,
    carrying: str | None = None,
    seat: int | None = None,
) -> Route:
    """The chance to die along a route in the grid edition, with its `wounds` and `lost_turns`.

    Args:
        squares: Where it begins, turns and ends. Two are joined by a straight line if no wall is
            in the way, and otherwise by the safest known way.
        game: A grid scenario, or a view of one in mid-game. The route then begins at the player.
        wounds: The wounds already on the meter.
        carrying: An item in hand, such as `"isotope"`.
        seat: Whose route, in a view. By default the viewer's, or else the mover's.

    >>> route("14-A 14-M", wounds=10)
    Route(17.51% death, 1.97 wounds, 0.34 lost turns)
    """
    rules, hunter = _read_hunter(catalog.game_or_view(game), wounds, seat)
    items = hunter.items if carrying is None else (_read_item(rules.scenario, carrying),)
    each = rules.scenario.miss_costs(items)
    return Route(_trip(rules, hunter, squares, f"A miss costs {how_many(each, 'wound')}."), each)


@known_keywords
def isotope(
    squares: str | Sequence[str] | None = None,
    *,
    game: catalog.GameLike | View = "ghoul-and-plenty",
    ghouls: int | None = None,
    wounds: int | None = None,
    seat: int | None = None,
) -> Isotope:
    """The chance of death that the isotope adds, along a route or over so many `ghouls`.

    The other arguments are as for `route`. The answer has `carrying`, `without` and `extra_wounds`.

    >>> isotope(ghouls=2)
    Isotope(adds 16.67% death: 16.67% against 0%)
    """
    rules, hunter = _read_hunter(catalog.game_or_view(game), wounds, seat)
    scenario = rules.scenario
    if ISOTOPE not in scenario.kinds:
        raise OptionError(f"{rules.title} hides no isotope. Ask about 'ghoul-and-plenty'.")
    others = [item for item in hunter.items if item != ISOTOPE]
    usual, laden = scenario.miss_costs(others), scenario.miss_costs([*others, ISOTOPE])
    if laden < usual:
        raise OptionError("This isotope makes a miss cheaper. Compare two calls of odds.route.")
    if (squares is None) == (ghouls is None):
        raise OptionError(
            "Give the way out, as in isotope('13-B 13-F'), or the battles ahead, as in "
            "isotope(ghouls=3): one of the two."
        )
    if squares is not None:
        return Isotope(_trip(rules, hunter, squares, ""), usual, laden)
    battles = whole_number("ghouls", ghouls, 0, scenario.briefing[Mark.GHOUL])
    given = f"{how_many(battles, 'battle')} ahead. {_meter(scenario, hunter)}"
    rests_on = (
        *rules.facts.assumptions(*_BATTLE_RULES),
        NOTHING_BETWEEN,
        FAIR_HIDER,
        CAREFUL_SHOOTER,
    )
    fatal = scenario.wound_limit - hunter.wounds
    return Isotope(Trip(None, battles, scenario.zones, fatal, given, rests_on), usual, laden)


def _read_hunter(source: AnyGame | View, wounds: object, seat: object) -> tuple[GridGame, Hunter]:
    game = source.game if isinstance(source, View) else source
    if not isinstance(game, GridGame):
        raise OptionError(f"Routes are for games like 'ghoul-and-plenty', not {game.id!r}.")
    hunter = Hunter()
    if isinstance(source, PaperView):
        own = source.viewer if isinstance(source.viewer, int) else source.mover
        own = own if seat is None else whole_number("seat", seat, 0, 1)
        if source.result or (
            source.mover == own and source.phase in (Phase.SPOT, Phase.FIRE, Phase.KIT, Phase.ITEM)
        ):
            raise OptionError(f"Seat {own} is not free to walk in this view. Use another step's.")
        hunter = source.hunters[own].copy()
    elif seat is not None:
        raise OptionError("seat picks a player in a view. Pass match.view(), or leave seat out.")
    elif wounds is None:
        hunter.wounds = game.scenario.starting_wounds("Give the route's own wounds=.")
    if wounds is not None:
        hunter.wounds = whole_number("wounds", wounds, 0, game.scenario.wound_limit - 1)
    return game, hunter


def _read_item(scenario: GridScenario, carrying: object) -> Thing:
    items = [thing for thing, kind in scenario.kinds.items() if kind.is_item]
    if not items:
        raise OptionError("This scenario hides no item. Leave carrying out.")
    return one_of("item", carrying, items)


def _meter(scenario: GridScenario, hunter: Hunter) -> str:
    return f"Starting with {how_many(hunter.wounds, 'wound')}, dead at {scenario.wound_limit}."


def _trip(game: GridGame, hunter: Hunter, route: object, misses: str) -> Trip:
    scenario, marks = game.scenario, _read_marks(game.scenario, route)
    if hunter.room is not None and marks[0] != hunter.room:
        marks = (hunter.room, *marks)
    grid, steps = scenario.town.without(hunter.extras.blocked), list[int]()
    for here, there in pairwise(marks):
        steps += _leg(scenario, grid, hunter, here, there)
    if not steps:
        raise OptionError("A route needs somewhere to go. Give two squares, as in '1-A 9-A'.")
    indoors = sum(square in scenario.town.shaded for square in steps)
    given = (
        f"{game.title}, from {scenario.name(marks[0])} to {scenario.name(marks[-1])}: "
        f"{how_many(len(steps), 'step')}, {indoors} indoors. "
        f"{_meter(scenario, hunter)} {misses}"
    )
    facts = [name for name in game.facts if name not in _NOT_ON_A_ROUTE]
    rests_on = (ROUTE_MODEL, *game.facts.assumptions(*facts), FAIR_HIDER, CAREFUL_SHOOTER)
    stretch = Stretch(scenario, hunter, marks[0], tuple(steps))
    fatal = scenario.wound_limit - hunter.wounds
    return Trip(stretch, 0, scenario.zones, fatal, given.strip(), rests_on)


def _read_marks(scenario: GridScenario, route: object) -> tuple[int, ...]:
    route = unboxed(route)
    parts = list(route) if isinstance(route, list | tuple) else [route]
    if not all(isinstance(part, str) for part in parts):
        raise OptionError(f"A route is squares, as in '1-A 9-A 9-F', not {shown(route)}.")
    words = words_of(" ".join(map(str, parts)))
    if stray := next((word for word in words[:MAX_PATH] if not coordinates(word)), ""):
        raise NotationError(f"{shown(stray)} is not a square. Write one as in 10-J.")
    try:
        squares = read_squares(scenario, words)
    except IllegalActionError as error:
        raise OptionError(str(error)) from None
    if not squares:
        raise OptionError("A route needs somewhere to go. Give two squares, as in '1-A 9-A'.")
    return squares


def _leg(scenario: GridScenario, grid: Grid, hunter: Hunter, here: int, there: int) -> list[int]:
    """Straight along a row or a column if no wall is in the way, or else the safest known way."""
    (x1, y1), (x2, y2) = grid.column_row(here), grid.column_row(there)
    if x1 == x2 or y1 == y2:
        stride = (1 if y1 == y2 else grid.width) * (1 if there > here else -1)
        line = range(here + stride, there + stride, stride)
        if all(square in grid.neighbours[square - stride] for square in line):
            return list(line)
    # As in play, the way between two explored squares keeps to explored squares.
    exploring = here not in hunter.chart or there not in hunter.chart
    ways = safest_ways(
        grid, Hunter(here, hunter.chart, left=hunter.left), exploring, scenario.tolls
    )
    return list(next(way for way in ways if way[-1] == there))
