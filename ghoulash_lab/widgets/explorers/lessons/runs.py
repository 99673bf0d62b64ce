"""Trials in a fixed order. The nth is the same however many are run, and in whatever steps."""

import functools
import math
from dataclasses import dataclass
from functools import cached_property
from statistics import NormalDist
from typing import Any

import numpy as np

from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.probability.estimates import CONFIDENCE, wilson_interval
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.widgets.explorers.lessons.experiments import Array, Experiment, Trial

MOST_TRIALS = 10_000_000
BLOCK = 20_000
Z = NormalDist().inv_cdf((1 + CONFIDENCE) / 2)


def wilson(successes: Any, trials: int) -> tuple[Any, Any]:
    """Wilson's 95% interval. It leaves out a chance exactly when the z test rejects it."""
    low, high = wilson_interval(successes / trials, Z**2 / trials)
    return low * (successes > 0), np.where(successes < trials, high, 1)


def _act(experiment: Experiment, seed: int, block: int) -> tuple[Array, Array]:
    return experiment.act(np.random.default_rng([seed, block]), BLOCK)


@functools.lru_cache(MOST_TRIALS // BLOCK + 1)
def _block(experiment: Experiment, seed: int, block: int) -> Array:
    return _act(experiment, seed, block)[0].astype(np.int16)


def outcomes_of(experiment: Experiment, seed: int, trials: int) -> Array:
    blocks = [_block(experiment, seed, n) for n in range(math.ceil(trials / BLOCK) or 1)]
    return np.concatenate(blocks)[:trials]


@functools.lru_cache(8)
def _told(experiment: Experiment, seed: int, number: int) -> Trial:
    block, place = divmod(number - 1, BLOCK)
    outcomes, record = _act(experiment, seed, block)
    return experiment.tell(number, int(outcomes[place]), record[..., place].tolist())


@dataclass(frozen=True, repr=False)
class Run:
    """The trials so far: `outcomes`, `counts`, `trial(n)`, `opened` and the `exact` answer."""

    _experiment: Experiment
    seed: int
    trials: int
    _opened: int = 0

    @property
    def exact(self) -> Any:
        return self._experiment.exact

    @cached_property
    def outcomes(self) -> Array:
        return outcomes_of(self._experiment, self.seed, self.trials)

    @cached_property
    def counts(self) -> dict[int, int]:
        """How many trials had each outcome."""
        return {n: times for n, times in enumerate(np.bincount(self.outcomes).tolist()) if times}

    @property
    def opened(self) -> Any:
        """The trial on show: the one that was clicked, or else the latest. None before any."""
        return self.trial(self._opened or self.trials) if self.trials else None

    def trial(self, number: int) -> Any:
        """One of the trials, counting from 1."""
        return _told(self._experiment, self.seed, self._checked(number))

    def _checked(self, number: int) -> int:
        if not self.trials:
            raise OptionError("No trial has been run yet. Press a button, or use set(trials=10).")
        return whole_number("The trial's number", number, 1, self.trials)

    @property
    def _bars(self) -> Array:
        return np.minimum(self.outcomes, self._experiment.top)

    def _next_in(self, bar: int) -> int:
        """The first trial in a bar after the one that is open, going round."""
        numbers = np.flatnonzero(self._bars == bar) + 1
        return int(numbers[np.searchsorted(numbers, self._opened, "right") % len(numbers)])

    def __repr__(self) -> str:
        return f"Run({how_many(self.trials, 'trial')}, seed {self.seed})"


@dataclass(frozen=True, slots=True)
class Study:
    number: int
    games: int
    wins: int
    interval: tuple[float, float]

    def __repr__(self) -> str:
        return f"Study({self.number}, {self.wins:,} wins in {self.games:,} games)"


@dataclass(frozen=True, repr=False)
class Studies(Run):
    """A trial is a study of `games` races, and its outcome is how many Player 1 won."""

    games: int = 1

    @cached_property
    def outcomes(self) -> Array:
        races = outcomes_of(self._experiment, self.seed, self.trials * self.games)
        wins: Array = races.reshape(self.trials, self.games).sum(axis=1)
        return wins

    def trial(self, number: int) -> Study:
        wins = int(self.outcomes[self._checked(number) - 1])
        low, high = wilson(wins, self.games)
        return Study(number, self.games, wins, (float(low), float(high)))

    @property
    def coverage(self) -> float:
        """The exact chance that a study's interval holds the truth."""
        return float(self._law[self._covers(np.arange(self.games + 1))].sum())

    @property
    def power(self) -> float:
        """The exact chance that a study's interval lies wholly above a half."""
        return self._verdict_chances[-1]

    @property
    def _verdict_chances(self) -> list[float]:
        verdicts = self._verdicts(np.arange(self.games + 1))
        return [float(self._law[verdicts == verdict].sum()) for verdict in range(3)]

    @cached_property
    def _law(self) -> Array:
        """The binomial chance of each number of wins."""
        wins, truth = np.arange(self.games + 1), float(self.exact)
        factorials = np.concatenate([[0], np.cumsum(np.log(wins[1:]))])
        ways = factorials[-1] - factorials - factorials[::-1]
        law: Array = np.exp(ways + wins * math.log(truth) + wins[::-1] * math.log(1 - truth))
        return law

    def _covers(self, wins: Array) -> Array:
        low, high = wilson(wins, self.games)
        return np.asarray((low <= float(self.exact)) & (float(self.exact) <= high))

    def _verdicts(self, wins: Array) -> Array:
        """0 if the interval is below a half, 2 if it is above, and otherwise 1."""
        low, high = wilson(wins, self.games)
        return np.asarray(1 + (low > 0.5) - (high < 0.5))

    @property
    def _bars(self) -> Array:
        return self._verdicts(self.outcomes)

    def __repr__(self) -> str:
        size = how_many(self.trials, "study", "studies")
        return f"Studies({size} of {self.games:,} games, seed {self.seed})"
