"""A grid scenario's options, checked: its town, the things hidden, its goal and its way out."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import cast

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import lines_of
from ghoulash_lab.errors import MAX_COUNT, shown, suggest, whole_number
from ghoulash_lab.games.paper.grid.town import Town, coordinates, read_town
from ghoulash_lab.games.paper.options import ENCOUNTERS, NOUNS, Mark, Scenario, Thing, basic_options
from ghoulash_lab.games.paper.routes import LOST_TURN, STOP, UNEXPLORED, WOUND, Tolls
from ghoulash_lab.games.paper.state import Hunter
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import marked

MAX_NAME = 30
_PLACES = ("anywhere", "buildings", "streets")
# What each table of added things may say of one.
_FIELDS = {
    "items": ("count", "name", "wounds_per_miss"),
    "obstacles": ("count", "name", "wounds", "lost_turns"),
}
_WORD = re.compile(r"[^\W\d_]+(?:[-_][^\W\d_]+)*")
_TAKEN = {*Mark, *ENCOUNTERS.values(), "all", "exit", "unknown", "nothing"}
_OUR_NOUNS = {
    "isotope": marked("the isotope"),
    "food": marked("the food"),
    "victim": marked("the victim"),
    "fire": marked("a fire"),
}


class Finish(StrEnum):
    """Where a player who has the goal must stand to win."""

    ANYWHERE = "anywhere"
    START = "start"
    OPPOSITE = "opposite"


@dataclass(frozen=True, slots=True)
class Kind:
    noun: str
    # The most that each block may hold, the street first.
    limits: tuple[int, ...]
    is_item: bool = False
    wounds: int = 0
    lost_turns: int = 0
    # With this item in hand, if it changes that.
    wounds_per_miss: int | None = None


@dataclass(frozen=True, slots=True)
class GridScenario(Scenario):
    """`goal` is how many of the `prize` a player needs."""

    town: Town
    kinds: Mapping[Thing, Kind]
    blocked_exits: int
    prize: Thing
    finish: Finish
    tolls: Tolls
    may_leave_items: bool

    def __hash__(self) -> int:
        return hash(self.town)

    @property
    def things(self) -> int:
        return sum(self.briefing.values()) + self.blocked_exits

    def miss_costs(self, items: Collection[Thing]) -> int:
        costs = (self.kinds[item].wounds_per_miss for item in items)
        return max((cost for cost in costs if cost is not None), default=self.wounds_per_miss)

    def name(self, room: int) -> str:
        return self.town.names[room]

    def noun(self, mark: Thing) -> str:
        return NOUNS.get(mark) or self.kinds[mark].noun

    def points(self, hunter: Hunter) -> int:
        return hunter.kills if self.prize is Mark.GHOUL else hunter.items.count(self.prize)

    def is_a_burden(self, hunter: Hunter, item: Thing) -> bool:
        """Whether there is a reason to leave an item: it makes a battle still to come dearer."""
        last = item == self.prize and self.points(hunter) + 1 == self.goal
        if (last and self.finish is Finish.ANYWHERE) or hunter.kills == self.briefing[Mark.GHOUL]:
            return False
        return self.miss_costs((*hunter.items, item)) > self.miss_costs(hunter.items)

    def way_out(self, hunter: Hunter) -> int | None:
        """The square to end on, if the scenario has one and the hunter has started."""
        if self.finish is Finish.ANYWHERE or not hunter.chart:
            return None
        start = next(iter(hunter.chart))
        return start if self.finish is Finish.START else sum(self.starts) - start

    def heading_for(self, hunter: Hunter) -> int | None:
        """`way_out`, once to reach it would win."""
        return self.way_out(hunter) if self.points(hunter) >= self.goal else None


def scenario_of(view: PaperView) -> GridScenario:
    return cast(GridScenario, view.scenario)


def read_grid_scenario(facts: Facts) -> GridScenario:
    facts.number("players", 2, 2)
    facts.text("map")
    drawing = facts.need("drawing")
    town, basics = read_town(lines_of(drawing), drawing.name), basic_options(facts)
    briefing, kinds = _read_kinds(facts, town, basics["debris_wounds"], basics["hole_turns"])
    prize, goal = _read_goal(facts, briefing, kinds)
    return GridScenario(
        grid=town.grid,
        starts=town.starts,
        briefing=briefing,
        goal=goal,
        town=town,
        kinds=kinds,
        blocked_exits=_read_exits(facts, town),
        prize=prize,
        finish=_read_finish(facts, town),
        tolls=_tolls(kinds, town),
        may_leave_items=facts.flag("may_leave_items"),
        **basics,
    )


def _read_goal(
    facts: Facts, briefing: Mapping[Thing, int], kinds: Mapping[Thing, Kind]
) -> tuple[Thing, int]:
    """From "isotope", "2 food", 6, "6 ghouls" or "all"."""
    fact = facts.need("goal")
    words = str(fact.value).casefold().split()
    numbered = bool(words and re.fullmatch("-?[0-9]{1,9}", words[0]))
    name = " ".join(words[numbered:])
    items = [thing for thing, kind in kinds.items() if kind.is_item]
    if words and name in ("", "all", "ghoul", "ghouls"):
        prize: Thing = Mark.GHOUL
    elif name in items:
        prize = name
    else:
        raise fact.error(
            marked(
                "{name} is {value}, and no such item is hidden. {mend} A goal is an item, "
                "or 'all' or a number of Ghouls.",
                name=fact.name,
                value=shown(fact.value),
                mend=suggest(name, [*items, "all"]),
            )
        )
    goal = int(words[0]) if numbered else max(briefing[prize], 1)
    if not 1 <= goal <= briefing[prize]:
        raise fact.error(
            marked(
                "{name} asks for {goal}, and {option} is {count}. A goal needs at least 1, "
                "and no more than are hidden.",
                name=fact.name,
                goal=goal,
                option=option_of(facts, prize),
                count=briefing[prize],
            )
        )
    return prize, goal


def _read_exits(facts: Facts, town: Town) -> int:
    wanted, most = facts.number("blocked_exits"), town.blockable(())
    if wanted > most:
        raise facts["blocked_exits"].error(
            marked(
                "blocked_exits is {wanted}, but only {most} of the map's {count} exits can "
                "be blocked with every square still in reach. Lower it, or draw more "
                "doorways.",
                wanted=wanted,
                most=most,
                count=len(town.exits),
            )
        )
    return wanted


def _read_finish(facts: Facts, town: Town) -> Finish:
    finish = Finish(facts.choice("finish", map(str, Finish)))
    if finish is Finish.OPPOSITE and len(town.starts) != 2:
        raise facts["finish"].error(
            marked(
                "finish is 'opposite', which needs two squares marked S, and the map has "
                "{count}. Mark two, or set finish to 'start' or 'anywhere'.",
                count=len(town.starts),
            )
        )
    return finish


def _tolls(kinds: Mapping[Thing, Kind], town: Town) -> Tolls:
    """An item is carried off, and a Ghoul destroyed. The rest stay, and stop each walk."""
    marks: dict[Thing | None, int] = {
        thing: kind.wounds * WOUND + kind.lost_turns * LOST_TURN + STOP
        for thing, kind in kinds.items()
        if not kind.is_item and thing is not Mark.GHOUL
    }
    return Tolls(marks | {None: UNEXPLORED}, town.shaded)


def _read_kinds(
    facts: Facts, town: Town, debris_wounds: int, hole_turns: int
) -> tuple[dict[Thing, int], dict[Thing, Kind]]:
    """How many of each thing are hidden, and what each is."""
    added = _added(facts)
    for table in ("where", "per_building"):
        _check_names(facts, table, [*ENCOUNTERS.values(), *added])

    briefing: dict[Thing, int] = {}
    kinds: dict[Thing, Kind] = {}
    for thing, option in ENCOUNTERS.items():
        briefing[thing] = count = facts.number(option, 0, MAX_COUNT)
        kinds[thing] = Kind(
            NOUNS[thing],
            _limits(facts, town, option, count),
            wounds=debris_wounds * (thing is Mark.DEBRIS),
            lost_turns=hole_turns * (thing is Mark.HOLE),
        )
    for thing, table in added.items():
        if count := facts.number(f"{table}.{thing}.count", 0, MAX_COUNT):
            briefing[thing] = count
            kinds[thing] = _read_kind(facts, table, thing, _limits(facts, town, thing, count))
    return briefing, kinds


def option_of(facts: Facts, thing: Thing) -> str:
    """The option that says how many of a thing are hidden."""
    return ENCOUNTERS.get(thing) or f"{_added(facts)[thing]}.{thing}.count"


def _added(facts: Facts) -> dict[Thing, str]:
    """Each item and obstacle of the scenario's own, with its table."""
    added: dict[Thing, str] = {}
    for name, fact in facts.items():
        table, _, rest = name.partition(".")
        if table not in _FIELDS:
            continue
        thing, _, field = rest.partition(".")
        if not _WORD.fullmatch(thing) or len(thing) > MAX_NAME or coordinates(thing):
            raise fact.error(
                marked(
                    "{name}: call it by one word of letters, not {thing}.",
                    name=fact.name,
                    thing=shown(thing),
                )
            )
        if thing in _TAKEN or added.setdefault(thing, table) != table:
            raise fact.error(
                marked(
                    "{name}: the word {thing} is taken. Choose another.",
                    name=fact.name,
                    thing=repr(thing),
                )
            )
        if not field:
            raise fact.error(
                marked(
                    "{name} must be a table: [{table}], then count = 1 below it.",
                    name=fact.name,
                    table=name,
                )
            )
        if field not in _FIELDS[table]:
            mend = suggest(field, _FIELDS[table])
            if field in ("where", "per_building"):
                mend = marked(
                    "Write it under [{field}], as {thing} = {value}.",
                    field=field,
                    thing=thing,
                    value=shown(fact.value),
                )
            raise fact.error(
                marked(
                    "{name} is not an option. {mend}",
                    name=fact.name,
                    mend=_misplaced(facts, field) or mend,
                )
            )
    # Sorted, so that a stored game does not rest on the order of its file's options.
    return dict(sorted(added.items(), key=lambda entry: (entry[1], entry[0])))


def _check_names(facts: Facts, table: str, known: list[str]) -> None:
    for name, fact in facts.items():
        if name.startswith(f"{table}.") and (thing := name.partition(".")[2]) not in known:
            mend = _misplaced(facts, thing) or suggest(thing, known)
            raise fact.error(
                marked("{name} names nothing that is hidden. {mend}", name=fact.name, mend=mend)
            )


def _misplaced(facts: Facts, key: str) -> str:
    return marked("Move {key} above the first [table].", key=key) if key in facts else ""


def _limits(facts: Facts, town: Town, option: str, count: int) -> tuple[int, ...]:
    where, most = f"where.{option}", f"per_building.{option}"
    place = facts.choice(where, _PLACES) if where in facts else "anywhere"
    indoors = min(facts.number(most), count) if most in facts else count
    return (
        0 if place == "buildings" else count,
        *[0 if place == "streets" else indoors] * town.buildings,
    )


def _read_kind(facts: Facts, table: str, thing: Thing, limits: tuple[int, ...]) -> Kind:
    def number(field: str, high: int) -> int | None:
        name = f"{table}.{thing}.{field}"
        return facts.number(name, 0, high) if name in facts else None

    noun = _OUR_NOUNS.get(thing) or marked("the {thing}", thing=str(thing))
    if (name := f"{table}.{thing}.name") in facts:
        noun = " ".join(facts.text(name).split())
        with facts[name].reading():
            whole_number(marked("The length of {name}", name=name), len(noun), 1, MAX_NAME)
    return Kind(
        noun,
        limits,
        is_item=table == "items",
        wounds=number("wounds", MAX_COUNT) or 0,
        lost_turns=number("lost_turns", MAX_COUNT) or 0,
        wounds_per_miss=number("wounds_per_miss", MAX_COUNT),
    )
