"""Where the things that are still to be placed can go, within the Briefing's limits.

A square takes one item or obstacle, and one Ghoul beside it. So Ghouls need only their own limits,
while the rest compete for squares, and a careless choice could leave one with nowhere to go.
"""

from collections.abc import Collection, Iterator, Mapping
from random import Random

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.games.paper.grid.kinds import option_of
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.state import HIDDEN_AS, Hunter, Layout
from ghoulash_lab.games.paper.town import Exit, Town

# Squares drawn blindly before the free ones are listed.
_TRIES = 12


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
            rules = " and ".join(f"{name} = {facts[name].value!r}" for name in limits)
            raise facts[option].error(
                f"The Briefing cannot fit: {option} is {count}, and the map has "
                f"places for {most}{f' with {rules}' if rules else ''} (buildings: "
                f"{town.buildings}, shaded squares: {len(town.shaded)}). Hide fewer, or make room."
            )
    if not plot.rest_fit():
        others = [option_of(facts, t) for t, n in plot.left.items() if n and t is not Mark.GHOUL]
        listed = ", ".join(f"{name} is {facts[name].value}" for name in others)
        raise facts.error(
            f"The Briefing cannot fit: {listed}. Each needs a square of its own, and too few of "
            f"the map's {sum(plot.free)} are where they may hide. Hide fewer, or make room.",
            *others,
        )
