"""A hunt and its policy, solved when asked: in floats at once, and in fractions on demand."""

from __future__ import annotations

import functools
import math
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import accumulate
from typing import TYPE_CHECKING

from ghoulash_lab.games.paper.odds.sweeps.counting import count_endings
from ghoulash_lab.games.paper.odds.sweeps.endings import (
    Endings,
    Number,
    Timeline,
    check_floats,
    check_fractions,
    check_turns,
    timeline,
)
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt
from ghoulash_lab.games.paper.odds.sweeps.policies import Policy
from ghoulash_lab.probability.numerals import Deferred, Value

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.games.paper.odds.sweeps.acting import Crowd

SMALLEST_FLOAT = 1e-300


@dataclass(frozen=True, slots=True)
class Outlook:
    hunt: Hunt
    policy: Policy

    def endings(self, exact: bool, timed: bool = False) -> Endings:
        return _endings(self, exact, timed and self.policy.returns)

    def timeline(self, exact: bool) -> Timeline:
        return _timeline(self, exact)

    @property
    def rarest(self) -> float:
        """A floor under the chance of any one way for the hunt to go."""
        hunt = self.hunt
        counts = (hunt.ghouls, hunt.kits, hunt.holes, hunt.debris)
        orders = math.lgamma(sum(counts) + 1) - sum(math.lgamma(count + 1) for count in counts)
        return math.exp(-orders - (hunt.needed + 1) * math.log(hunt.zones))

    def act_out(self, rng: np.random.Generator, trials: int) -> Crowd:
        from ghoulash_lab.games.paper.odds.sweeps.acting import Follower, act_out

        return act_out(self.hunt, Follower(self.policy), rng, trials)

    def effort(self) -> int:
        hunt = self.hunt
        return (1 + hunt.ghouls + hunt.kits + hunt.holes + hunt.debris) * hunt.zones


@functools.lru_cache(maxsize=16)
def _endings(outlook: Outlook, exact: bool, timed: bool) -> Endings:
    hunt, policy = outlook.hunt, outlook.policy
    if exact:
        check_fractions(hunt, policy.returns, timed)
        return count_endings(hunt, policy, timed)
    check_floats(hunt, policy.returns, timed)
    from ghoulash_lab.games.paper.odds.sweeps.flow import flow_endings

    return flow_endings(hunt, policy, timed)


@functools.lru_cache(maxsize=16)
def _timeline(outlook: Outlook, exact: bool) -> Timeline:
    check_turns(outlook.hunt, outlook.policy.returns)
    endings = outlook.endings(exact, timed=True)
    return timeline(outlook.hunt, endings, Fraction if exact else operator.truediv)


class Shares:
    """Chances that add up to a whole. `parts(exact)` gives them as floats or as fractions."""

    def __init__(self, parts: Callable[[bool], Sequence[Number]], rarest: float) -> None:
        self.floats = [float(part) for part in parts(False)]
        self._parts = parts
        self.total = math.fsum(self.floats)
        # Floats here are only added and multiplied, so a 0 is a true 0 unless it underflowed.
        self._zero_is_true = rarest > SMALLEST_FLOAT
        self._possible = list(accumulate(map(bool, self.floats), initial=0))

    @functools.cached_property
    def fractions(self) -> list[Fraction]:
        return [Fraction(part) for part in self._parts(True)]

    def between(self, start: int, stop: int | None = None) -> Value:
        """The share of the whole that a slice of the parts holds."""
        low, high, _ = slice(start, stop).indices(len(self.floats))
        within = self._possible[max(low, high)] - self._possible[low]
        inside = 0 < within < self._possible[-1]
        if self._zero_is_true and not inside:
            return Fraction(bool(within))

        def exact() -> Fraction:
            return sum(self.fractions[start:stop], Fraction(0)) / sum(self.fractions)

        return Deferred(min(1.0, math.fsum(self.floats[start:stop]) / self.total), exact, inside)

    def running(self, steps: int) -> list[Value]:
        """The share of the first part, the first two, and so on."""
        return [self.between(0, step + 1) for step in range(steps)]
