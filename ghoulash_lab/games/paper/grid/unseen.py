"""A walk through a layout that nobody has shown, as in a game entered from a real table.

The table says where the walk stopped, and then what was there. Only what the Briefing still allows
can be said. The weights are rough: they serve a playout, and no exact answer rests on them.
"""

import functools
import math
from collections.abc import Sequence
from itertools import pairwise

from ghoulash_lab.engine.chance import ChanceSource, OutcomeNeededError, outcome_label
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import NO_EXTRAS, Extras, Hunter, Layout
from ghoulash_lab.games.paper.town import Exit, exit_between
from ghoulash_lab.language import marked, together

_SCALE = 10**9

# What a square holds, and whether a Ghoul shares it.
Contents = tuple[Thing, bool]
_NOTHING: Contents = (Mark.NOTHING, False)


def told_of(
    scenario: GridScenario, hunter: Hunter, path: Sequence[int], chance: ChanceSource
) -> tuple[Layout, Extras]:
    """As much of the layout as this walk meets."""
    chart = tuple(hunter.chart.items())
    knowledge = chart, hunter.extras, hunter.passed, scenario.heading_for(hunter)
    stops = _stops(scenario, *knowledge, (*hunter.walk[-1:], *path))
    if list(stops) == [None]:
        return {}, NO_EXTRAS
    names = [_stop_name(scenario, stop) for stop in stops]
    try:
        stop = list(stops)[chance.draw("first find", [_whole(w) for w, _ in stops.values()], names)]
    except OutcomeNeededError as needed:
        needed.about = marked("first find")
        needed.labels = {
            name: marked("Exit {squares}", squares=" ".join(map(scenario.name, stop)))
            for name, stop in zip(names, stops, strict=True)
            if isinstance(stop, tuple)
        }
        raise
    if not isinstance(stop, int):
        return {}, Extras(blocked=frozenset([exit_between(*stop)] if stop else []))
    contents = stops[stop][1]
    names = [f"{thing}+ghoul" if shared else str(thing) for thing, shared in contents]
    weights = list(map(_whole, contents.values()))
    try:
        thing, shared = list(contents)[chance.draw(f"square {scenario.name(stop)}", weights, names)]
    except OutcomeNeededError as needed:
        needed.about = marked("square {square}", square=scenario.name(stop))
        needed.labels = {
            name: together([outcome_label(str(thing)), marked("a Ghoul")])
            for name, (thing, shared) in zip(names, contents, strict=True)
            if shared
        }
        raise
    return {stop: thing}, Extras(shared=frozenset([stop] if shared else []))


def _stop_name(scenario: GridScenario, stop: int | Exit | None) -> str:
    if isinstance(stop, tuple):
        return f"exit {scenario.name(stop[0])} {scenario.name(stop[1])}"
    return "nothing" if stop is None else scenario.name(stop)


def _whole(weight: float) -> int:
    return max(1, round(weight * _SCALE))


@functools.lru_cache(maxsize=4)  # writing a transcript tries every answer for the same walk
def _stops(
    scenario: GridScenario,
    chart: tuple[tuple[int, Thing], ...],
    extras: Extras,
    found_open: frozenset[Exit],
    way_out: int | None,
    walk: tuple[int, ...],
) -> dict[int | Exit | None, tuple[float, dict[Contents, float]]]:
    """Each square, or step through an exit, where a first find may be. None stands for no find."""
    marks, blocked, passed = dict(chart), extras.blocked, set(found_open)
    town, plot = scenario.town, Plot(scenario, marks, extras.shared, marks)
    to_block = scenario.blocked_exits - len(blocked)
    stops: dict[int | Exit | None, tuple[float, dict[Contents, float]]] = {}
    reach = 1.0
    for here, square in pairwise(walk):
        door = exit_between(here, square)
        if to_block and door in town.doorways and door not in passed:
            share = to_block / (len(town.exits) - len(blocked) - len(passed))
            if town.blockable({*blocked, door}, passed) >= 0:
                stops[here, square] = reach * share, {}
                reach *= 1 - share
            passed.add(door)
            if town.blockable(blocked, passed) < to_block:
                return stops
        if square == way_out or marks.get(square, Mark.NOTHING) in scenario.tolls.marks:
            break
        if square not in plot.closed and square not in town.starts:
            contents = _contents(plot, town.block[square])
            clear = contents.pop(_NOTHING, None)
            if contents:
                stops[square] = reach * sum(contents.values()), contents
            if clear is None:
                return stops
            reach *= clear
            plot.close(square)
    return stops | {None: (reach, {})}


def _contents(plot: Plot, block: int) -> dict[Contents, float]:
    def share(thing: Thing) -> float:
        spaces = zip(plot.space_for(thing), plot.quota[thing], strict=True)
        return plot.left[thing] / (1 + sum(space for space, quota in spaces if quota))

    things = {thing: share(thing) for thing in plot.left if plot.takes(thing, block)}
    ghouls = {True: things.pop(Mark.GHOUL)} if Mark.GHOUL in things else {}
    if plot.can_spare(block, ghoul=True):
        ghouls[False] = 1 - ghouls.get(True, 0)
    if plot.can_spare(block, ghoul=False):
        things[Mark.NOTHING] = max(0.01, 1 - math.fsum(things.values()))
    return {
        (Mark.GHOUL, False) if ghoul and thing is Mark.NOTHING else (thing, ghoul): one * other
        for ghoul, one in ghouls.items()
        for thing, other in things.items()
    }
