"""The counts from many searches, by searcher and by room, and their 95% intervals."""

import math
from collections import Counter, defaultdict
from dataclasses import dataclass, field, replace
from fractions import Fraction

from ghoulash_lab.games.paper.solo import Search
from ghoulash_lab.language import figure, marked, say
from ghoulash_lab.probability.estimates import CONFIDENCE, binomial_interval
from ghoulash_lab.probability.numerals import percent

MEASURES = {
    "carried": marked("Mean wounds on first entering"),
    "wounds": marked("Mean wounds taken here in a search"),
    "deaths": marked("Searches that end in death here"),
    "entered": marked("Searches that enter the room"),
}
SHARES = ("deaths", "entered")


@dataclass(frozen=True, slots=True)
class Share:
    """A simulated share: `float(share)`, and its 95% `interval`."""

    successes: int
    trials: int

    @property
    def interval(self) -> tuple[float, float]:
        return binomial_interval(self.successes, self.trials, CONFIDENCE)

    def __float__(self) -> float:
        return self.successes / self.trials

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __str__(self) -> str:
        return f"{self._figure()} ({self._span()})"

    def __repr__(self) -> str:
        return f"Share({self})"

    def _figure(self) -> str:
        return percent(Fraction(self.successes, self.trials), 1)

    def _span(self) -> str:
        low, high = (percent(end, 1) for end in self.interval)
        return say("{low} to {high}", low=low, high=high)


@dataclass(slots=True)
class Mean:
    """A simulated mean of wounds, which cannot be below 0 or above `ceiling`."""

    trials: int = 0
    total: int = 0
    squares: int = 0
    ceiling: float = math.inf
    # How far from the rest a search that was never seen might lie.
    spread: int = 0

    def add(self, wounds: int) -> None:
        self.trials += 1
        self.total += wounds
        self.squares += wounds * wounds

    @property
    def interval(self) -> tuple[float, float]:
        from scipy.special import stdtrit

        if self.trials < 2:
            return 0.0, self.ceiling
        mean, freedom = float(self), self.trials - 1
        error = math.sqrt(max(0, self.squares / self.trials - mean**2) / freedom)
        margin = float(stdtrit(freedom, (1 + CONFIDENCE) / 2)) * error
        if not margin:
            # Searches that all agree do not show that every search would.
            margin = self.spread * binomial_interval(0, self.trials, CONFIDENCE)[1]
        return max(0.0, mean - margin), min(self.ceiling, mean + margin)

    def __float__(self) -> float:
        return self.total / self.trials

    def __str__(self) -> str:
        mean, low, high = (figure(f"{each:.2f}") for each in (float(self), *self.interval))
        return f"{mean} ({say('{low} to {high}', low=low, high=high)})"


@dataclass(slots=True)
class Tally:
    wound_limit: int
    # By searcher.
    searches: Counter[str] = field(default_factory=Counter)
    finishes: Counter[str] = field(default_factory=Counter)
    # By room.
    deaths: Counter[int] = field(default_factory=Counter)
    carried: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))
    wounds: defaultdict[int, Mean] = field(default_factory=lambda: defaultdict(Mean))

    def add(self, searcher: str, search: Search) -> None:
        self.searches[searcher] += 1
        self.finishes[searcher] += search.finished
        for room, wounds in search.carried.items():
            self.carried[room].add(wounds)
        for room, wounds in search.wounds.items():
            self.wounds[room].add(wounds)
        if search.died_in is not None:
            self.deaths[search.died_in] += 1

    def at(self, measure: str, room: int) -> Share | Mean | None:
        """None for the wounds carried into a room that nobody entered."""
        size, carried = self.searches.total(), self.carried.get(room, Mean())
        if measure == "carried":
            most = self.wound_limit - 1
            return replace(carried, ceiling=most, spread=most) if carried.trials else None
        if measure == "wounds":
            return replace(self.wounds.get(room, Mean()), trials=size, spread=self.wound_limit)
        return Share(self.deaths[room] if measure == "deaths" else carried.trials, size)

    def by_room(self, measure: str) -> dict[int, Share | Mean]:
        """The rooms that were entered, in order."""
        found = ((room, self.at(measure, room)) for room in sorted(self.carried))
        return {room: value for room, value in found if value is not None}

    def margin(self, measure: str) -> str:
        """The farthest that any room's interval reaches from its figure."""
        figures = self.by_room(measure).values()
        widest = max(abs(end - float(each)) for each in figures for end in each.interval)
        return f"±{widest * 100:.1f} points" if measure in SHARES else figure(f"±{widest:.1f}")

    def heat(self, measure: str) -> dict[int, tuple[float, str]]:
        """Each room's shade beside the worst room's, and its figure."""
        means = {room: float(value) for room, value in self.by_room(measure).items()}
        most = max(means.values())
        return {
            room: (mean / most, figure(_short(measure, mean)))
            for room, mean in means.items()
            if mean
        }


def _short(measure: str, mean: float) -> str:
    if measure not in SHARES:
        return f"{mean:.1f}" if mean >= 0.05 else "<0.1"
    return "<1%" if mean <= 0.005 else ">99%" if 0.995 <= mean < 1 else f"{mean:.0%}"
