"""A position of the paper game, and the actions that change it."""

import functools
from collections import Counter
from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ghoulash_lab.engine.protocol import Result
from ghoulash_lab.engine.weak_spot import PencilState, Spot
from ghoulash_lab.games.paper.options import ENCOUNTERS, Mark, Scenario, Thing

Layout = dict[int, Thing]
# The squares on either side of a doorway, the lower number first.
Exit = tuple[int, int]

# What a chart's mark was when it was hidden.
HIDDEN_AS: dict[Thing, Thing] = {thing: thing for thing in ENCOUNTERS} | {
    Mark.DESTROYED: Mark.GHOUL,
    Mark.USED: Mark.KIT,
}


class Phase(StrEnum):
    HIDE = "hide"
    START = "start"
    MOVE = "move"
    SPOT = "spot"  # the opponent picks the weak spot
    FIRE = "fire"
    KIT = "kit"
    ITEM = "item"  # in the grid edition
    OVER = "over"


@dataclass(frozen=True, slots=True)
class Battle:
    """What both players know of a battle. If it is won, the last shot found the weak spot."""

    room: int
    shots: tuple[int, ...] = ()
    won: bool = False


class Extras(NamedTuple):
    """What the grid edition adds to a layout, or to a chart."""

    # Where a Ghoul shares its square. The layout or the chart shows the other thing.
    shared: frozenset[int] = frozenset()
    blocked: frozenset[Exit] = frozenset()


NO_EXTRAS = Extras()


@dataclass(slots=True)
class Hunter:
    """One player's Movement Grid and Wound Meters. All of it is said aloud, so all is public."""

    room: int | None = None
    chart: dict[int, Thing] = field(default_factory=dict)
    # The latest walk, from the room where it began.
    walk: tuple[int, ...] = ()
    wounds: int = 0
    # The wounds on each meter that a kit crossed out.
    old_meters: tuple[int, ...] = ()
    kills: int = 0
    battles: tuple[Battle, ...] = ()
    # Turns begun, lost ones included, and turns still to lose in a Hole.
    turns: int = 0
    turns_to_lose: int = 0
    # How many things this player has hidden for the other.
    hidden: int = 0
    # In the grid edition: what else was found, the exits found open, and the items in hand.
    extras: Extras = NO_EXTRAS
    passed: frozenset[Exit] = frozenset()
    items: tuple[Thing, ...] = ()
    # Where an item was found and still lies.
    left: frozenset[int] = frozenset()

    @classmethod
    def setting_out(cls, scenario: Scenario, seat: int) -> "Hunter":
        wounds, lost_turns = scenario.handicaps[seat]
        return cls(wounds=wounds, turns_to_lose=lost_turns)

    def copy(self) -> "Hunter":
        return Hunter(
            self.room,
            self.chart.copy(),
            self.walk,
            self.wounds,
            self.old_meters,
            self.kills,
            self.battles,
            self.turns,
            self.turns_to_lose,
            self.hidden,
            self.extras,
            self.passed,
            self.items,
            self.left,
        )

    def ghoul_waits(self) -> bool:
        """Whether a Ghoul underfoot has still to be fought."""
        if self.room in self.extras.shared:
            return all(battle.room != self.room for battle in self.battles)
        return self.chart[self.room or 0] is Mark.GHOUL

    def unfound(self, scenario: Scenario) -> dict[Thing, int]:
        """How many of each thing still lie in rooms that this hunter has not entered."""
        counts = dict(scenario.briefing)
        for mark in self.chart.values():
            if mark is not Mark.NOTHING:
                counts[HIDDEN_AS.get(mark, mark)] -= 1
        counts[Mark.GHOUL] -= len(self.extras.shared)
        return counts


@dataclass(slots=True)
class PaperState(PencilState):
    hunters: tuple[Hunter, Hunter]
    # layouts[seat] is what `seat` searches and the opponent hid. None if it was never shown.
    layouts: list[Layout | None]
    phase: Phase = Phase.HIDE
    # Whose turn it is, or who is hiding.
    mover: int = 0
    # The weak spot of the battle under way. None if there is none, or it was never shown.
    spot: int | None = None
    # Walks that met nothing and entered no new room. They end no turn, yet count towards the cap.
    idle_walks: int = 0
    # Whose battle the latest action was part of.
    fighter: int | None = None
    result: Result | None = None
    # The rest of each layout.
    extras: tuple[Extras, Extras] = (NO_EXTRAS, NO_EXTRAS)

    def copy(self) -> "PaperState":
        return PaperState(
            (self.hunters[0].copy(), self.hunters[1].copy()),
            [None if layout is None else layout.copy() for layout in self.layouts],
            self.phase,
            self.mover,
            self.spot,
            self.idle_walks,
            self.fighter,
            self.result,
            self.extras,
        )

    @property
    def turns(self) -> int:
        return self.hunters[0].turns + self.hunters[1].turns


def unhidden(scenario: Scenario, layout: Layout) -> dict[Thing, int]:
    """How many of each thing the Briefing still wants in a layout."""
    counts = dict(scenario.briefing)
    for thing in layout.values():
        counts[thing] -= 1
    return counts


def audit(scenario: Scenario, state: PaperState) -> None:
    """Nothing appears or vanishes, and each chart agrees with the layout."""
    for seat, hunter in enumerate(state.hunters):
        marks = Counter(hunter.chart.values())
        assert min(hunter.unfound(scenario).values()) >= 0
        assert hunter.kills == marks[Mark.DESTROYED] == sum(b.won for b in hunter.battles)
        assert len(hunter.old_meters) == marks[Mark.USED]
        if (layout := state.layouts[seat]) is not None:
            assert len(layout) == state.hunters[1 - seat].hidden
            assert min(unhidden(scenario, layout).values()) >= 0
            assert all(HIDDEN_AS.get(m) == layout.get(r) for r, m in hunter.chart.items())


# Actions


@dataclass(frozen=True, slots=True)
class Hide:
    thing: Thing
    room: int


@dataclass(frozen=True, slots=True)
class Block:
    """In the grid edition, a part of the hiding."""

    exit: Exit


@dataclass(frozen=True, slots=True)
class HideUnknown:
    """A whole layout that was hidden at a real table and never shown."""


@dataclass(frozen=True, slots=True)
class Start:
    room: int


@dataclass(frozen=True, slots=True)
class Go:
    """One room is a destination, reached by the safest known way. More are the path itself."""

    rooms: tuple[int, ...]
    # In the grid edition: any item that this walk finds stays where it is.
    leaving: bool = False


@dataclass(frozen=True, slots=True)
class Fire:
    zone: int


@dataclass(frozen=True, slots=True)
class UseKit:
    pass


@dataclass(frozen=True, slots=True)
class LeaveKit:
    pass


@dataclass(frozen=True, slots=True)
class TakeItem:
    pass


@dataclass(frozen=True, slots=True)
class LeaveItem:
    pass


Action = (
    Hide | Block | HideUnknown | Start | Go | Spot | Fire | UseKit | LeaveKit | TakeItem | LeaveItem
)

# Listing makes the same few hundred actions again and again.
hide_in = functools.cache(Hide)


@functools.cache
def go_to(room: int) -> Go:
    return Go((room,))
