"""A grid scenario's options, checked: its town, its goal and its way out."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from enum import StrEnum

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import lines_of
from ghoulash_lab.errors import shown, suggest
from ghoulash_lab.games.paper.grid.kinds import Kind, option_of, read_kinds
from ghoulash_lab.games.paper.options import (
    Mark,
    Scenario,
    Thing,
    basic_numbers,
)
from ghoulash_lab.games.paper.routes import LOST_TURN, STOP, UNEXPLORED, WOUND, Tolls
from ghoulash_lab.games.paper.state import Hunter
from ghoulash_lab.games.paper.town import Town, read_town
from ghoulash_lab.games.paper.words import NOUNS


class Finish(StrEnum):
    """Where a player who has the goal must stand to win."""

    ANYWHERE = "anywhere"
    START = "start"
    OPPOSITE = "opposite"


@dataclass(frozen=True, slots=True)
class GridScenario(Scenario):
    """`goal` is how many of the `prize` a player needs."""

    town: Town
    kinds: Mapping[Thing, Kind]
    blocked_exits: int
    prize: Thing
    finish: Finish
    tolls: Tolls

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

    def way_out(self, hunter: Hunter) -> int | None:
        """The square to end on, if the scenario has one and the hunter has started."""
        if self.finish is Finish.ANYWHERE or not hunter.chart:
            return None
        start = next(iter(hunter.chart))
        return start if self.finish is Finish.START else sum(self.starts) - start

    def heading_for(self, hunter: Hunter) -> int | None:
        """`way_out`, once to reach it would win."""
        return self.way_out(hunter) if self.points(hunter) >= self.goal else None


def read_grid_scenario(facts: Facts) -> GridScenario:
    facts.number("players", 2, 2)
    facts.text("map")
    drawing = facts.need("drawing")
    town, numbers = read_town(lines_of(drawing), drawing.name), basic_numbers(facts)
    briefing, kinds = read_kinds(facts, town, numbers["debris_wounds"], numbers["hole_turns"])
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
        **numbers,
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
            f"{fact.name} is {shown(fact.value)}, and no such item is hidden. "
            f"{suggest(name, [*items, 'all'])} A goal is an item, or 'all' or a number of Ghouls."
        )
    goal = int(words[0]) if numbered else max(briefing[prize], 1)
    if not 1 <= goal <= briefing[prize]:
        raise fact.error(
            f"{fact.name} asks for {goal}, and {option_of(facts, prize)} is {briefing[prize]}. "
            "A goal needs at least 1, and no more than are hidden."
        )
    return prize, goal


def _read_exits(facts: Facts, town: Town) -> int:
    wanted, most = facts.number("blocked_exits"), town.blockable(())
    if wanted > most:
        raise facts["blocked_exits"].error(
            f"blocked_exits is {wanted}, but only {most} of the map's "
            f"{len(town.exits)} exits can be blocked with every square still in reach. "
            "Lower it, or draw more doorways."
        )
    return wanted


def _read_finish(facts: Facts, town: Town) -> Finish:
    finish = Finish(facts.choice("finish", map(str, Finish)))
    if finish is Finish.OPPOSITE and len(town.starts) != 2:
        raise facts["finish"].error(
            f"finish is 'opposite', which needs two squares marked S, and the map "
            f"has {len(town.starts)}. Mark two, or set finish to 'start' or 'anywhere'."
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
