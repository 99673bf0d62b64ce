"""A hunt and its policy, solved when asked: in floats at once, and in fractions on demand."""

from __future__ import annotations

import functools
import math
import operator
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING

from ghoulash_lab.games.paper.odds.sweeps.endings import (
    Endings,
    Timeline,
    check_floats,
    check_fractions,
    check_turns,
    count_endings,
    timeline,
)
from ghoulash_lab.games.paper.odds.sweeps.hunt import Hunt, Policy

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.games.paper.odds.sweeps.simulation import Crowd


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
        from ghoulash_lab.games.paper.odds.sweeps.simulation import Follower, act_out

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
    from ghoulash_lab.games.paper.odds.sweeps.arrays import flow_endings

    return flow_endings(hunt, policy, timed)


@functools.lru_cache(maxsize=16)
def _timeline(outlook: Outlook, exact: bool) -> Timeline:
    check_turns(outlook.hunt, outlook.policy.returns)
    endings = outlook.endings(exact, timed=True)
    return timeline(outlook.hunt, endings, Fraction if exact else operator.truediv)
