"""Where things can be hidden within the Briefing's limits, and what an unseen layout may hold.

A square takes one item or obstacle, and one Ghoul beside it. So Ghouls need only their own limits,
while the rest compete for squares, and a careless choice could leave one with nowhere to go.
"""

import functools
import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import pairwise
from random import Random

from ghoulash_lab.engine.chance import ChanceSource, OutcomeNeededError, outcome_label
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.games.paper.grid.options import GridScenario, option_of, scenario_of
from ghoulash_lab.games.paper.grid.town import Town, exit_between
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import (
    HIDDEN_AS,
    NO_EXTRAS,
    Exit,
    Extras,
    Hunter,
    Layout,
    PaperState,
)
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import joined, marked, together

# Squares drawn blindly before the free ones are listed.
_TRIES = 12

_SCALE = 10**9
# What a square holds, and whether a Ghoul shares it.
Contents = tuple[Thing, bool]
_NOTHING: Contents = (Mark.NOTHING, False)


class Plot:
    """A layout in the making. Nothing more goes on a `closed` square."""

    def __init__(
        self,
        scenario: GridScenario,
        things: Mapping[int, Thing],
        shared: Collection[int],
        closed: Collection[int] = (),
    ) -> None:
        self.scenario, self.town = scenario, scenario.town
        self.layout: Layout = {}
        self.shared: set[int] = set()
        self.closed = set(closed)
        self.left = dict(scenario.briefing)
        # How many more of each thing each block may take.
        self.quota = {thing: list(kind.limits) for thing, kind in scenario.kinds.items()}
        # How many squares of each block are free: for the other things, and for a Ghoul.
        self.free = [len(squares) for squares in self.town.plots]
        for square in self.closed.difference(self.town.starts):
            self.free[self.town.block[square]] -= 1
        self.lairs = self.free.copy()
        for square, mark in things.items():
            if mark is not Mark.NOTHING:
                self.put(HIDDEN_AS.get(mark, mark), square)
        for square in shared:
            self.put(Mark.GHOUL, square)

    @classmethod
    def as_found(cls, scenario: GridScenario, hunter: Hunter) -> "Plot":
        return cls(scenario, hunter.chart, hunter.extras.shared, hunter.chart)

    def put(self, thing: Thing, square: int) -> None:
        block = self.town.block[square]
        self.left[thing] -= 1
        self.quota[thing][block] -= 1
        if square not in self.closed:
            self.space_for(thing)[block] -= 1
        if square in self.layout:
            self.shared.add(square)
        if square not in self.layout or thing is not Mark.GHOUL:
            self.layout[square] = thing

    def close(self, square: int) -> None:
        """An untouched square has been found empty."""
        self.closed.add(square)
        self.free[self.town.block[square]] -= 1
        self.lairs[self.town.block[square]] -= 1

    def space_for(self, thing: Thing) -> list[int]:
        return self.lairs if thing is Mark.GHOUL else self.free

    def capacity(self, thing: Thing) -> int:
        """How many more could go in, if nothing else had to."""
        return sum(map(min, self.quota[thing], self.space_for(thing)))

    def is_vacant(self, thing: Thing, square: int) -> bool:
        if square in self.closed or square in self.shared or square in self.town.starts:
            return False
        there = self.layout.get(square)
        return there is None or (there is Mark.GHOUL) != (thing is Mark.GHOUL)

    def takes(self, thing: Thing, block: int) -> bool:
        """Whether one may go in a block, and leave a place for all the rest."""
        quota, space = self.quota[thing], self.space_for(thing)
        if not (self.left[thing] and quota[block] and space[block]):
            return False
        if thing is Mark.GHOUL:
            return True
        self.left[thing] -= 1
        quota[block] -= 1
        space[block] -= 1
        fits = self.rest_fit()
        self.left[thing] += 1
        quota[block] += 1
        space[block] += 1
        return fits

    def can_spare(self, block: int, ghoul: bool) -> bool:
        """Whether everything still fits if a square of a block has no Ghoul, or no other thing."""
        space = self.lairs if ghoul else self.free
        space[block] -= 1
        fits = self.capacity(Mark.GHOUL) >= self.left[Mark.GHOUL] if ghoul else self.rest_fit()
        space[block] += 1
        return fits

    def rest_fit(self) -> bool:
        """Whether all that is not a Ghoul can be placed."""
        wanted = {t: count for t, count in self.left.items() if count and t is not Mark.GHOUL}
        total = sum(wanted.values())
        # A thing that has a place even if all the others get there first need not be matched.
        awkward = {t: count for t, count in wanted.items() if self.capacity(t) < total}
        return total <= sum(self.free) and (not awkward or self._match(awkward))

    def _match(self, wanted: Mapping[Thing, int]) -> bool:
        """Seat them one by one, moving earlier ones aside where that helps."""
        blocks, free = range(len(self.free)), self.free.copy()
        seated = {thing: [0] * len(free) for thing in wanted}

        def seat(thing: Thing, tried: set[Thing]) -> bool:
            tried.add(thing)
            allowed = [b for b in blocks if seated[thing][b] < self.quota[thing][b]]
            for block in allowed:
                if free[block]:
                    free[block] -= 1
                    seated[thing][block] += 1
                    return True
            for block in allowed:
                for other in wanted:
                    if other not in tried and seated[other][block] and seat(other, tried):
                        seated[other][block] -= 1
                        seated[thing][block] += 1
                        return True
            return False

        return all(seat(thing, set()) for thing, count in wanted.items() for _ in range(count))

    def squares_for(self, thing: Thing) -> Iterator[int]:
        for block, squares in enumerate(self.town.plots):
            if self.takes(thing, block):
                yield from (square for square in squares if self.is_vacant(thing, square))

    def any_square_for(self, thing: Thing, rng: Random) -> int:
        """Each of `squares_for` is as likely."""
        for _ in range(_TRIES):
            square = 1 + int(rng.random() * (len(self.town.names) - 1))
            if self.is_vacant(thing, square) and self.takes(thing, self.town.block[square]):
                return square
        return rng.choice(list(self.squares_for(thing)))


def exits_to_block(town: Town, blocked: frozenset[Exit]) -> list[Exit]:
    return [e for e in town.exits if e not in blocked and town.blockable({*blocked, e}) >= 0]


def any_exit(town: Town, blocked: frozenset[Exit], passed: frozenset[Exit], rng: Random) -> Exit:
    untried = [door for door in town.exits if door not in blocked and door not in passed]
    while town.blockable({*blocked, untried[index := rng.randrange(len(untried))]}) < 0:
        del untried[index]
    return untried[index]


def check_fit(scenario: GridScenario, facts: Facts) -> None:
    plot, town = Plot(scenario, {}, ()), scenario.town
    for thing, count in scenario.briefing.items():
        if (most := plot.capacity(thing)) < count:
            option = option_of(facts, thing)
            word = option.split(".")[1] if "." in option else option
            limits = [name for name in (f"where.{word}", f"per_building.{word}") if name in facts]
            rules = [f"{name} = {facts[name].value!r}" for name in limits]
            raise facts[option].error(
                marked(
                    "The Briefing cannot fit: {option} is {count}, and the map has places for "
                    "{most}{limits} (buildings: {buildings}, shaded squares: {shaded}). Hide "
                    "fewer, or make room.",
                    option=option,
                    count=count,
                    most=most,
                    limits=marked(" with {rules}", rules=together(rules)) if rules else "",
                    buildings=town.buildings,
                    shaded=len(town.shaded),
                )
            )
    if not plot.rest_fit():
        others = [option_of(facts, t) for t, n in plot.left.items() if n and t is not Mark.GHOUL]
        listed = joined(
            marked("{name} is {value}", name=name, value=facts[name].value) for name in others
        )
        raise facts.error(
            marked(
                "The Briefing cannot fit: {listed}. Each needs a square of its own, and too "
                "few of the map's {squares} are where they may hide. Hide fewer, or make "
                "room.",
                listed=listed,
                squares=sum(plot.free),
            ),
            *others,
        )


def audit(scenario: GridScenario, state: PaperState) -> None:
    """Nothing appears or vanishes, and each chart agrees with the layout."""
    for seat, hunter in enumerate(state.hunters):
        found, marks = Plot.as_found(scenario, hunter), list(hunter.chart.values())
        assert min(found.left.values()) >= 0
        assert hunter.kills == sum(battle.won for battle in hunter.battles)
        assert len(hunter.old_meters) == marks.count(Mark.USED)
        items = [*hunter.items, *(hunter.chart[square] for square in hunter.left)]
        assert all(
            items.count(thing) == marks.count(thing) * kind.is_item
            for thing, kind in scenario.kinds.items()
        )
        if (layout := state.layouts[seat]) is None:
            continue
        shared, blocked = state.extras[seat]
        plot = Plot(scenario, layout, shared)
        assert len(layout) + len(shared) + len(blocked) == state.hunters[1 - seat].hidden
        assert min(*plot.left.values(), *map(min, plot.quota.values())) >= 0
        assert found.layout == {s: thing for s, thing in layout.items() if s in hunter.chart}
        assert found.shared == shared & hunter.chart.keys()
        assert hunter.extras.blocked <= blocked
        assert blocked.isdisjoint(hunter.passed)
        assert scenario.town.blockable(blocked) >= scenario.blocked_exits - len(blocked) >= 0


def guess_layout(view: PaperView, seat: int, rng: Random) -> tuple[Layout, Extras]:
    """All that is hidden so far: the things that the hunter has found, the rest at random."""
    scenario = scenario_of(view)
    hunter, placed = view.hunters[seat], view.hunters[1 - seat].hidden
    plot, blocked = Plot.as_found(scenario, hunter), hunter.extras.blocked
    wanted: list[Thing | None] = [thing for thing, left in plot.left.items() for _ in range(left)]
    wanted += [None] * (scenario.blocked_exits - len(blocked))
    for thing in rng.sample(wanted, placed - (scenario.things - len(wanted))):
        if thing is None:
            blocked |= {any_exit(scenario.town, blocked, hunter.passed, rng)}
        else:
            plot.put(thing, plot.any_square_for(thing, rng))
    return plot.layout, Extras(frozenset(plot.shared), blocked)


def told_of(
    scenario: GridScenario, hunter: Hunter, path: Sequence[int], chance: ChanceSource
) -> tuple[Layout, Extras]:
    """As much as this walk meets of a layout that nobody has shown, as at a real table.

    The table says where the walk stopped, and then what was there. Only what the Briefing still
    allows can be said. The weights are rough: they serve a playout, and no exact answer.
    """
    chart = tuple(hunter.chart.items())
    knowledge = chart, hunter.extras, hunter.passed, hunter.left | {scenario.heading_for(hunter)}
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
    ends: frozenset[int | None],
    walk: tuple[int, ...],
) -> dict[int | Exit | None, tuple[float, dict[Contents, float]]]:
    """Each square, or step through an exit, where a first find may be. None stands for no find.

    The walk `ends` at an item that was left, and at the way out.
    """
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
        if square in ends or marks.get(square, Mark.NOTHING) in scenario.tolls.marks:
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
