"""A scenario's options, checked: what the rules and the odds both read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, NamedTuple

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import Grid, lines_of, read_drawing, square_fault
from ghoulash_lab.errors import MAX_COUNT, OptionError, shown
from ghoulash_lab.language import marked

START_MARK = "S"

MAX_ZONES = 12

_BOUNDS = {
    "zones": (1, MAX_ZONES),
    "wound_limit": (1, MAX_COUNT),
    "wounds_per_miss": (0, MAX_COUNT),
    "debris_wounds": (0, MAX_COUNT),
    "hole_turns": (0, MAX_COUNT),
    "turn_cap": (1, 100_000),
}


class Mark(StrEnum):
    """What a chart shows in a room. A layout holds only the first four."""

    GHOUL = "ghoul"
    KIT = "kit"
    HOLE = "hole"
    DEBRIS = "debris"
    NOTHING = "nothing"
    DESTROYED = "destroyed"
    USED = "used"


# A `Mark`, or the name of an item or obstacle that a scenario adds.
Thing = str

# The marks that stop a walk, which are also the things to hide, each with its count's option.
ENCOUNTERS: dict[Thing, str] = {
    Mark.GHOUL: "ghouls",
    Mark.KIT: "kits",
    Mark.HOLE: "holes",
    Mark.DEBRIS: "debris",
}


NOUNS: dict[Thing, str] = {
    Mark.GHOUL: marked("a Ghoul"),
    Mark.KIT: marked("a First-Aid Kit"),
    Mark.HOLE: marked("a Hole"),
    Mark.DEBRIS: marked("Debris"),
    Mark.NOTHING: marked("nothing"),
    Mark.DESTROYED: marked("a destroyed Ghoul"),
    Mark.USED: marked("a used kit"),
}


class Handicap(NamedTuple):
    """What one player starts with."""

    wounds: int
    lost_turns: int


@dataclass(frozen=True, slots=True)
class Scenario:
    grid: Grid
    starts: tuple[int, ...]
    briefing: Mapping[Thing, int]
    goal: int
    zones: int
    wound_limit: int
    wounds_per_miss: int
    debris_wounds: int
    hole_turns: int
    turn_cap: int
    # None if a kit heals every wound.
    kit_heals: int | None
    kit_ends_turn: bool
    handicaps: tuple[Handicap, ...]

    @property
    def things(self) -> int:
        """How many things each player hides."""
        return sum(self.briefing.values())

    def miss_costs(self, items: Collection[Thing]) -> int:
        """The wounds for a miss, with these items in hand."""
        return self.wounds_per_miss

    def peril(self, items: Collection[Thing] = ()) -> int:
        """The fewest wounds, of one or more, at which the next battle could kill."""
        return max(1, self.wound_limit - (self.zones - 1) * self.miss_costs(items))

    def healed(self, wounds: int) -> int:
        """How many of them a kit takes off."""
        return min(wounds, self.kit_heals or wounds)

    def starting_wounds(self, advice: str) -> int:
        """For a question that is about a player in neither seat."""
        first, second = (handicap.wounds for handicap in self.handicaps)
        if first != second:
            raise OptionError(
                f"This question has no seats, so it cannot count player1.wounds = {first} "
                f"with player2.wounds = {second}. {advice}"
            )
        return first

    def name(self, room: int) -> str:
        return str(room)


def read_scenario(facts: Facts) -> Scenario:
    facts.number("players", 2, 2)
    facts.text("map")
    drawing = facts.need("drawing")
    grid = read_house(lines_of(drawing), drawing.name)
    briefing = {
        thing: facts.number(option, low=1 if thing is Mark.GHOUL else 0)
        for thing, option in ENCOUNTERS.items()
    }
    if sum(briefing.values()) > len(grid.squares):
        raise facts.error(
            marked(
                "The Briefing hides {things} things, one to a room, and the map has {count} "
                "rooms. Lower ghouls, kits, holes or debris.",
                things=sum(briefing.values()),
                count=len(grid.squares),
            ),
            "ghouls",
            "kits",
            "holes",
            "debris",
        )
    ghouls = briefing[Mark.GHOUL]
    whole_hunt = str(facts.need("goal").value).strip().casefold() == "all"
    return Scenario(
        grid=grid,
        starts=tuple(room for room in grid.squares if grid.marks[room]) or grid.corners,
        briefing=briefing,
        goal=ghouls if whole_hunt else facts.number("goal", 1, ghouls),
        **basic_options(facts),
    )


def basic_options(facts: Facts) -> dict[str, Any]:
    """The options that every edition of the paper game has."""
    numbers = {name: facts.number(name, *bounds) for name, bounds in _BOUNDS.items()}
    heals = facts.need("kit_heals").value
    whole = isinstance(heals, str) and not heals.isdecimal() and facts.choice("kit_heals", ["all"])
    handicaps = tuple(
        Handicap(
            facts.number(f"{player}.wounds", 0, numbers["wound_limit"] - 1),
            facts.number(f"{player}.lost_turns", 0, MAX_COUNT),
        )
        for player in ("player1", "player2")
    )
    return numbers | {
        "kit_heals": None if whole else facts.number("kit_heals", 1, MAX_COUNT),
        "kit_ends_turn": facts.flag("kit_ends_turn"),
        "handicaps": handicaps,
    }


def read_house(lines: list[str], place: str) -> Grid:
    grid = read_drawing(lines, place)
    reached = grid.distances(1)
    for room in grid.squares:
        if grid.marks[room].upper() not in ("", START_MARK):
            fault = marked(
                "room {room} is marked {mark}. The only mark is {start}, for a room to start in.",
                room=room,
                mark=shown(grid.marks[room]),
                start=START_MARK,
            )
            raise square_fault(grid, room, lines, place, fault)
        if room not in reached:
            fault = marked("no passage leads from room 1 to room {room}.", room=room)
            raise square_fault(grid, room, lines, place, fault)
    return grid
