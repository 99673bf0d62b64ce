"""A scenario's options, checked: what the rules and the odds both read."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import Grid, lines_of, read_drawing, square_fault
from ghoulash_lab.errors import MAX_COUNT, shown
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
            f"The Briefing hides {sum(briefing.values())} things, one to a room, and the map has "
            f"{len(grid.squares)} rooms. Lower ghouls, kits, holes or debris.",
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
        **basic_numbers(facts),
    )


def basic_numbers(facts: Facts) -> dict[str, int]:
    """The options that every edition of the paper game has."""
    return {name: facts.number(name, *bounds) for name, bounds in _BOUNDS.items()}


def read_house(lines: list[str], place: str) -> Grid:
    grid = read_drawing(lines, place)
    reached = grid.distances(1)
    for room in grid.squares:
        if grid.marks[room].upper() not in ("", START_MARK):
            fault = (
                f"room {room} is marked {shown(grid.marks[room])}. "
                f"The only mark is {START_MARK}, for a room to start in."
            )
            raise square_fault(grid, room, lines, place, fault)
        if room not in reached:
            fault = f"no passage leads from room 1 to room {room}."
            raise square_fault(grid, room, lines, place, fault)
    return grid
