"""The kinds of thing that a grid scenario hides, the usual and its own, and where each may go."""

import re
from dataclasses import dataclass

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.errors import shown, suggest, whole_number
from ghoulash_lab.games.paper.options import (
    ENCOUNTERS,
    MAX_LOST_TURNS,
    MAX_WOUNDS,
    Mark,
    Thing,
)
from ghoulash_lab.games.paper.town import Town, coordinates
from ghoulash_lab.games.paper.words import NOUNS
from ghoulash_lab.language import marked

MOST_ADDED = 4
MOST_OF_A_KIND = 200
MAX_NAME = 30
PLACES = ("anywhere", "buildings", "streets")
# What each table of added things may say of one.
FIELDS = {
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


def read_kinds(
    facts: Facts, town: Town, debris_wounds: int, hole_turns: int
) -> tuple[dict[Thing, int], dict[Thing, Kind]]:
    """How many of each thing are hidden, and what each is."""
    added = _added(facts)
    for table in ("where", "per_building"):
        _check_names(facts, table, [*ENCOUNTERS.values(), *added])

    briefing: dict[Thing, int] = {}
    kinds: dict[Thing, Kind] = {}
    for thing, option in ENCOUNTERS.items():
        briefing[thing] = count = facts.number(option, 0, MOST_OF_A_KIND)
        kinds[thing] = Kind(
            NOUNS[thing],
            _limits(facts, town, option, count),
            wounds=debris_wounds * (thing is Mark.DEBRIS),
            lost_turns=hole_turns * (thing is Mark.HOLE),
        )
    for thing, table in added.items():
        if count := facts.number(f"{table}.{thing}.count", 0, MOST_OF_A_KIND):
            briefing[thing] = count
            kinds[thing] = _read_kind(facts, table, thing, _limits(facts, town, thing, count))
        if len(kinds) > len(ENCOUNTERS) + MOST_ADDED:
            raise facts[option_of(facts, thing)].error(
                f"{option_of(facts, thing)}: a scenario may add {MOST_ADDED} kinds "
                "of item and obstacle. Give some a count of 0."
            )
    return briefing, kinds


def option_of(facts: Facts, thing: Thing) -> str:
    """The option that says how many of a thing are hidden."""
    return ENCOUNTERS.get(thing) or f"{_added(facts)[thing]}.{thing}.count"


def _added(facts: Facts) -> dict[Thing, str]:
    """Each item and obstacle of the scenario's own, with its table."""
    added: dict[Thing, str] = {}
    for name, fact in facts.items():
        table, _, rest = name.partition(".")
        if table not in FIELDS:
            continue
        thing, _, field = rest.partition(".")
        if not _WORD.fullmatch(thing) or len(thing) > MAX_NAME or coordinates(thing):
            raise fact.error(f"{fact.name}: call it by one word of letters, not {shown(thing)}.")
        if thing in _TAKEN or added.setdefault(thing, table) != table:
            raise fact.error(f"{fact.name}: the word {thing!r} is taken. Choose another.")
        if not field:
            raise fact.error(f"{fact.name} must be a table: [{name}], then count = 1 below it.")
        if field not in FIELDS[table]:
            mend = suggest(field, FIELDS[table])
            if field in ("where", "per_building"):
                mend = f"Write it under [{field}], as {thing} = {shown(fact.value)}."
            raise fact.error(f"{fact.name} is not an option. {_misplaced(facts, field) or mend}")
    # Sorted, so that a stored game does not rest on the order of its file's options.
    return dict(sorted(added.items(), key=lambda entry: (entry[1], entry[0])))


def _check_names(facts: Facts, table: str, known: list[str]) -> None:
    for name, fact in facts.items():
        if name.startswith(f"{table}.") and (thing := name.partition(".")[2]) not in known:
            mend = _misplaced(facts, thing) or suggest(thing, known)
            raise fact.error(f"{fact.name} names nothing that is hidden. {mend}")


def _misplaced(facts: Facts, key: str) -> str:
    return f"Move {key} above the first [table]." if key in facts else ""


def _limits(facts: Facts, town: Town, option: str, count: int) -> tuple[int, ...]:
    where, most = f"where.{option}", f"per_building.{option}"
    place = facts.choice(where, PLACES) if where in facts else "anywhere"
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
            whole_number(f"The length of {name}", len(noun), 1, MAX_NAME)
    return Kind(
        noun,
        limits,
        is_item=table == "items",
        wounds=number("wounds", MAX_WOUNDS) or 0,
        lost_turns=number("lost_turns", MAX_LOST_TURNS) or 0,
        wounds_per_miss=number("wounds_per_miss", MAX_WOUNDS),
    )
