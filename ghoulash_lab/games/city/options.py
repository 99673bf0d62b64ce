"""The City's options, checked, and the things that they count. The rules and the odds read them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import NamedTuple

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import lines_of
from ghoulash_lab.errors import MAX_COUNT, shown
from ghoulash_lab.games.city.chart import STREET, Chart, read_chart
from ghoulash_lab.language import counted, marked, say

MAX_ZONES = 12
MAX_SPEED = 7  # every walk of a turn is weighed, and each step more takes four times as long
NO_LIMIT = 10**9


# Things, and their names


class Kind(StrEnum):
    FOOD = "food"
    FLARES = "flares"
    AMMO = "ammo"
    KITS = "kits"
    HOLE = "hole"
    SCAVENGERS = "scavengers"
    GHOUL = "ghoul"


SUPPLIES = (Kind.FLARES, Kind.AMMO, Kind.KITS)
# What a flare shows, and what only a building can hold.
GOODS = (Kind.FOOD, *SUPPLIES)


class Thing(NamedTuple):
    kind: Kind
    # A cache's weight, or 0 while that is not known.
    pounds: int = 0


NOUNS = {
    Kind.FOOD: marked("a cache of food"),
    Kind.FLARES: marked("a box of flares"),
    Kind.AMMO: marked("a box of ammunition"),
    Kind.KITS: marked("a box of first-aid kits"),
    Kind.HOLE: marked("a hole"),
    Kind.SCAVENGERS: marked("a pack of scavengers"),
    Kind.GHOUL: marked("a Ghoul Attack Spot"),
}


def pounds(number: int) -> str:
    return counted(number, "pound")


def items(number: int, supply: Kind) -> str:
    if supply is Kind.FLARES:
        return counted(number, "flare")
    return counted(number, "clip") if supply is Kind.AMMO else counted(number, "kit")


def described(thing: Thing) -> str:
    if thing.pounds:
        return say("a cache of {weight}", weight=pounds(thing.pounds))
    return say(NOUNS[thing.kind])


# The scenario


@dataclass(frozen=True, slots=True)
class Scenario:
    chart: Chart = field(compare=False)
    # Everything to hide, in the order that is listed.
    briefing: tuple[Thing, ...]
    # How many Ghoul Attack Spots each area of the chart has.
    haunts: tuple[int, ...]
    counts: dict[Kind, int]
    outfit: dict[Kind, int]
    goal: int
    pockets: int
    clip_size: int
    kit_size: int
    speed: int
    wounded_speed: int
    zones: int
    fight_ends_turn: bool
    cache_with_box: bool
    wounds_per_miss: int
    wounds_per_stab: int
    wound_limit: int
    ghouls_stay: bool
    bandages_a_turn: int
    hole_turns: int
    holes_stop: bool
    holes_stay: bool
    scavengers_take: str
    scavengers_stay: bool
    starving_loses: bool
    box_size: int
    carried_counts: bool
    turn_cap: int
    # The turns that each seat sits out at the start.
    late_starts: tuple[int, ...]

    @property
    def weights(self) -> range:
        return range(1, self.counts[Kind.FOOD] + 1)

    @property
    def all_food(self) -> int:
        return sum(self.weights)


def read_scenario(facts: Facts) -> Scenario:
    facts.number("players", 2, 2)
    facts.text("map")
    drawing = facts.need("drawing")
    chart = read_chart(lines_of(drawing), drawing.name, facts.flag("cut_corners"))
    haunts = _haunts(facts, chart)
    counts = _counts(facts, chart, sum(haunts))
    pockets = facts.number("pockets", 1, MAX_COUNT)
    outfit = _outfit(facts, pockets)
    weights = range(counts[Kind.FOOD], 0, -1)
    others = (Thing(kind) for kind in Kind if kind is not Kind.FOOD for _ in range(counts[kind]))
    return Scenario(
        chart=chart,
        briefing=(*(Thing(Kind.FOOD, pounds) for pounds in weights), *others),
        haunts=haunts,
        counts=counts,
        outfit=outfit,
        goal=facts.number("goal", 1, sum(weights)),
        pockets=pockets,
        clip_size=facts.number("clip_size", 1, MAX_COUNT),
        kit_size=facts.number("kit_size", 1, MAX_COUNT),
        speed=facts.number("speed", 1, MAX_SPEED),
        wounded_speed=facts.number("wounded_speed", 1, MAX_SPEED),
        zones=facts.number("zones", 1, MAX_ZONES),
        fight_ends_turn=facts.flag("fight_ends_turn"),
        cache_with_box=facts.flag("cache_with_box"),
        wounds_per_miss=facts.number("wounds_per_miss", 0, MAX_COUNT),
        wounds_per_stab=facts.number("wounds_per_stab", 0, MAX_COUNT),
        wound_limit=facts.number("wound_limit", 1, MAX_COUNT),
        ghouls_stay=facts.flag("ghouls_stay"),
        bandages_a_turn=_limit(facts, "bandages_a_turn", "all"),
        hole_turns=facts.number("hole_turns", 0, MAX_COUNT),
        holes_stop=facts.flag("holes_stop"),
        holes_stay=facts.flag("holes_stay"),
        scavengers_take=facts.choice("scavengers_take", ("heaviest", "lightest", "all")),
        scavengers_stay=facts.flag("scavengers_stay"),
        starving_loses=facts.flag("starving_loses"),
        box_size=_limit(facts, "box_size", "endless"),
        carried_counts=facts.flag("carried_counts"),
        turn_cap=facts.number("turn_cap", 1, 100_000),
        late_starts=tuple(facts.number(f"player{n}.lost_turns", 0, MAX_COUNT) for n in (1, 2)),
    )


def _haunts(facts: Facts, chart: Chart) -> tuple[int, ...]:
    smallest = min(len(chart.areas[building].listed) for building in chart.buildings)
    return (
        facts.number("street_ghouls", 0, len(chart.areas[STREET].listed)),
        *[facts.number("building_ghouls", 0, smallest)] * len(chart.buildings),
        0,
    )


def _counts(facts: Facts, chart: Chart, ghouls: int) -> dict[Kind, int]:
    counts = {
        Kind.FOOD: facts.number("caches", 1, MAX_COUNT),
        **dict.fromkeys(SUPPLIES, facts.number("boxes")),
        Kind.HOLE: facts.number("holes"),
        Kind.SCAVENGERS: facts.number("scavengers", 0, len(chart.buildings)),
        Kind.GHOUL: ghouls,
    }
    # Wherever the holes go, there must be room left for the rest.
    if (wanted := sum(counts[kind] for kind in (*GOODS, Kind.HOLE))) > len(chart.indoors.listed):
        raise facts.error(
            marked(
                "The caches, boxes and holes need {wanted} squares, and the buildings have "
                "{count}. Lower caches, boxes or holes.",
                wanted=shown(wanted),
                count=len(chart.indoors.listed),
            ),
            "caches",
            "boxes",
            "holes",
        )
    return counts


def _outfit(facts: Facts, pockets: int) -> dict[Kind, int]:
    outfit = dict(zip(SUPPLIES, map(facts.number, ("flares", "clips", "kits")), strict=True))
    if sum(outfit.values()) > pockets:
        raise facts.error(
            marked(
                "A player starts with {items} items and has {pockets} pockets. Lower "
                "flares, clips or kits, or raise pockets.",
                items=shown(sum(outfit.values())),
                pockets=pockets,
            ),
            "flares",
            "clips",
            "kits",
            "pockets",
        )
    return outfit


def _limit(facts: Facts, name: str, unlimited: str) -> int:
    """A number, or the word that lifts the limit."""
    if isinstance(facts.need(name).value, str):
        facts.choice(name, [unlimited])
        return NO_LIMIT
    return facts.number(name, 1, MAX_COUNT)
