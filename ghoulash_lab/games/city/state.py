"""A position of the City, and what a player can do in it."""

import functools
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, StrEnum

from ghoulash_lab.engine.protocol import Result
from ghoulash_lab.engine.weak_spot import PencilState, Spot
from ghoulash_lab.games.city.chart import Squares, as_set
from ghoulash_lab.games.city.options import Kind, Scenario, Thing


class Phase(StrEnum):
    HIDE = "hide"
    MOVE = "move"
    SPOT = "spot"  # the opponent picks the weak spot
    FIGHT = "fight"
    BOX = "box"  # stopped on a box of supplies
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Layout:
    """An Obstacle Chart. Positions share it, so hiding something makes a new one."""

    # The caches and holes. The boxes are apart, since one may share a cache's square.
    things: dict[int, Thing] = field(default_factory=dict)
    boxes: dict[int, Kind] = field(default_factory=dict)
    ghouls: frozenset[int] = frozenset()
    # By the number of their building.
    scavengers: frozenset[int] = frozenset()

    def copy(self) -> "Layout":
        return Layout(self.things.copy(), self.boxes.copy(), self.ghouls, self.scavengers)

    def __len__(self) -> int:
        return len(self.things) + len(self.boxes) + len(self.ghouls) + len(self.scavengers)


def lying(things: dict[int, Thing], boxes: dict[int, Kind]) -> Iterator[tuple[int, Thing]]:
    """Each cache, hole and box, with its square."""
    yield from things.items()
    yield from ((square, Thing(supply)) for square, supply in boxes.items())


@dataclass(frozen=True, slots=True)
class Battle:
    """What both players know of a fight. If it is won, the last try found the weak spot."""

    square: int
    tries: tuple[int, ...] = ()
    wounds: int = 0
    won: bool = False


@dataclass(slots=True)
class Player:
    """One player's Movement Chart and Tally Chart. All of it is said aloud, so all is public."""

    square: int
    # The latest walk, from the square where it began.
    walk: tuple[int, ...]
    entered: Squares
    # Entered or lit: any food or supplies there are known.
    searched: Squares
    # The caches and holes, and the boxes, as in a layout.
    found: dict[int, Thing]
    boxes: dict[int, Kind]
    pockets: dict[Kind, int]
    bullets: int
    # How many items have left each box.
    taken: dict[int, int] = field(default_factory=dict)
    # Where a cache was picked up.
    picked_up: Squares = 0
    ghouls_met: Squares = 0
    # The known holes that are still open.
    holes: Squares = 0
    visited: frozenset[int] = frozenset()
    scavengers_met: frozenset[int] = frozenset()
    lit: bool = False
    # Bandages gone from the kit that is open.
    kit_used: int = 0
    wounds: int = 0
    bandaged: int = 0
    carried: tuple[int, ...] = ()
    secured: tuple[int, ...] = ()
    stolen: tuple[int, ...] = ()
    battle: Battle | None = None
    kills: int = 0
    # Turns begun, lost ones included, and turns still to lose in a hole.
    turns: int = 0
    turns_to_lose: int = 0
    # How many things this player has hidden for the other.
    hidden: int = 0
    # Whether the player has said that this turn picks up no food.
    leaving_food: bool = False

    @classmethod
    def setting_out(cls, scenario: Scenario, seat: int) -> "Player":
        start, home, outfit = scenario.chart.start, scenario.chart.home, scenario.outfit.copy()
        late = scenario.late_starts[seat]
        return cls(
            start, (start,), home, home, {}, {}, outfit, scenario.clip_size, turns_to_lose=late
        )

    def copy(self) -> "Player":
        return Player(
            self.square,
            self.walk,
            self.entered,
            self.searched,
            self.found.copy(),
            self.boxes.copy(),
            self.pockets.copy(),
            self.bullets,
            self.taken.copy(),
            self.picked_up,
            self.ghouls_met,
            self.holes,
            self.visited,
            self.scavengers_met,
            self.lit,
            self.kit_used,
            self.wounds,
            self.bandaged,
            self.carried,
            self.secured,
            self.stolen,
            self.battle,
            self.kills,
            self.turns,
            self.turns_to_lose,
            self.hidden,
            self.leaving_food,
        )

    @property
    def food(self) -> int:
        return sum(self.carried) + sum(self.secured)

    def bandages(self, scenario: Scenario) -> int:
        return self.pockets[Kind.KITS] * scenario.kit_size - self.kit_used

    def free_pockets(self, scenario: Scenario) -> int:
        return scenario.pockets - sum(self.pockets.values())

    def cache_here(self) -> Thing | None:
        """The cache that stopping would pick up."""
        thing = None if self.leaving_food else self.found.get(self.square)
        waiting = thing and thing.kind is Kind.FOOD and not self.picked_up >> self.square & 1
        return thing if waiting else None

    def box_here(self, scenario: Scenario) -> Kind | None:
        """The kind of the box underfoot, unless it is empty."""
        supply = self.boxes.get(self.square)
        return supply if supply and self.left_in(scenario, self.square) else None

    def left_in(self, scenario: Scenario, box: int) -> int:
        return scenario.box_size - self.taken.get(box, 0)

    def hazards(self, scenario: Scenario) -> Squares:
        """The squares that are known to strike again."""
        return self.holes | self.ghouls_met if scenario.ghouls_stay else self.holes

    def lurking(self, scenario: Scenario) -> frozenset[int]:
        """The buildings that are known to hold scavengers now."""
        return self.scavengers_met if scenario.scavengers_stay else frozenset()

    def unfound(self, scenario: Scenario) -> dict[Kind, int]:
        counts = scenario.counts.copy()
        for thing in self.found.values():
            counts[thing.kind] -= 1
        for supply in self.boxes.values():
            counts[supply] -= 1
        counts[Kind.SCAVENGERS] -= len(self.scavengers_met)
        counts[Kind.GHOUL] -= self.ghouls_met.bit_count()
        return counts

    def open_ground(self, scenario: Scenario) -> int:
        """How many squares may still hold something that is unfound."""
        known = self.entered | as_set([*self.found, *self.boxes])
        return (scenario.chart.city.squares & ~known).bit_count()

    def unweighed(self, scenario: Scenario) -> list[int]:
        known = {thing.pounds for thing in self.found.values()}
        return [pounds for pounds in scenario.weights if pounds not in known]

    def ghouls_left(self, scenario: Scenario, area: int) -> int:
        met = self.ghouls_met & scenario.chart.areas[area].squares
        return scenario.haunts[area] - met.bit_count()


@dataclass(slots=True)
class CityState(PencilState):
    players: tuple[Player, Player]
    # layouts[seat] is what `seat` searches and the opponent hid. None if it was never shown.
    layouts: list[Layout | None]
    phase: Phase = Phase.HIDE
    # Whose turn it is, or who is hiding.
    mover: int = 0
    # The squares that the mover may still go, and whether any have been gone.
    steps: int = 0
    moved: bool = False
    # The weak spot of the fight under way. None if there is none, or it was never shown.
    spot: int | None = None
    # Whose fight the latest action was part of.
    fighter: int | None = None
    result: Result | None = None

    def copy(self) -> "CityState":
        return CityState(
            (self.players[0].copy(), self.players[1].copy()),
            self.layouts.copy(),
            self.phase,
            self.mover,
            self.steps,
            self.moved,
            self.spot,
            self.fighter,
            self.result,
        )

    @property
    def on_the_run(self) -> bool:
        """In the middle of a move, when no box can be used."""
        return self.moved and self.phase is Phase.MOVE

    @property
    def turns(self) -> int:
        return self.players[0].turns + self.players[1].turns


# Actions


@dataclass(frozen=True, slots=True)
class Hide:
    """Scavengers take a whole building, which any of its squares names."""

    thing: Thing
    square: int


@dataclass(frozen=True, slots=True)
class Go:
    """One square is a destination, reached by the safest known way. More are the path itself."""

    squares: tuple[int, ...]
    # Whether the turn stays open after the last step, as for a flare.
    pause: bool = False


@dataclass(frozen=True, slots=True)
class Strike:
    zone: int
    knife: bool


@dataclass(frozen=True, slots=True)
class Take:
    """From the box underfoot, which ends the turn."""

    items: int


@dataclass(frozen=True, slots=True)
class Discard:
    supply: Kind
    # Of the kits, a full one in place of the one that is open.
    full: bool = False


class Deed(Enum):
    STOP = "stop"
    FLARE = "light flare"
    RELOAD = "reload"
    BANDAGE = "bandage"
    SECURE = "secure food"
    # Said before the move ends: a cache that it ends on stays where it is.
    LEAVE = "leave food"
    # A whole layout that was hidden at a real table and never shown.
    HIDE_UNKNOWN = "hide unknown"


Action = Hide | Go | Spot | Strike | Take | Discard | Deed


@functools.cache
def go_to(square: int) -> Go:
    return Go((square,))
