"""The experiments of the trials explorer, and a run of trials of one.

Acting out a trial never looks at the exact answer. It leaves a record with a column for each trial,
from which any one can be told again. The nth trial is the same however many are run.
"""

import functools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import comb
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.games.last_game.box import default_facts
from ghoulash_lab.games.last_game.odds.typed import cards_of
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Chance, Distribution, Weights
from ghoulash_lab.probability.estimates import wilson_interval
from ghoulash_lab.probability.model import Stated
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.provenance import Assumption
from ghoulash_lab.widgets.explorers.parts import FAIR_PLAY, ZONES, Z

Array = NDArray[Any]
Generator = np.random.Generator

CARD_FACTS = default_facts()
HAND = CARD_FACTS.number("hand_size")
# Each card's Value, or 0 for a card of any other type.
DECK = [value for value, count in cards_of(CARD_FACTS).default_deck.counts for _ in range(count)]
DECK_ASSUMED = CARD_FACTS.assumptions("deck.*", "hand_size")
ENCOUNTERS = ("ghoul", "kit", "hole", "debris")
MOST_TRIALS = 10_000_000
_BLOCK = 20_000


@dataclass(frozen=True, slots=True)
class Trial:
    """One trial that was run. Only the fields of its own experiment are filled."""

    number: int
    outcome: int
    # The shots of each battle. The last of each found the weak spot.
    battles: tuple[tuple[int, ...], ...] = ()
    # Each card dealt: its number in the deck, and its Value or 0.
    cards: tuple[tuple[int, int], ...] = ()
    # For each player, up to the end of the race: the turn, what was met, and the wounds after it.
    hunts: tuple[tuple[tuple[int, str, int], ...], ...] = ()

    def __repr__(self) -> str:
        told = [f"{name}={v}" for name in ("battles", "cards") if (v := getattr(self, name))]
        return f"Trial({', '.join([str(self.number), f'outcome={self.outcome}', *told])})"


class Experiment(Stated):
    unit = marked("Wounds")
    # The last bar, which also takes any outcome above it.
    top: int
    endless = False

    def act(self, rng: Generator, trials: int) -> tuple[Array, Array]:
        """The outcomes, and the record."""
        raise NotImplementedError

    def tell(self, number: int, outcome: int, column: list[Any]) -> Trial:
        raise NotImplementedError

    @property
    def exact(self) -> Any:
        raise NotImplementedError

    @cached_property
    def chances(self) -> Sequence[Fraction | float]:
        exact = self.exact
        return [*(exact[n].exact for n in range(self.top)), exact.at_least(self.top).exact]

    @cached_property
    def moments(self) -> tuple[Fraction | float, Fraction | float]:
        return self.exact.mean(), self.exact.variance()

    def play(self, rng: Generator, trials: int) -> Array:
        return self.act(rng, trials)[0].astype(np.int64)


def _roll(rng: Generator, sides: int, shape: int | tuple[int, ...]) -> Array:
    return rng.integers(0, sides, shape, dtype=np.int8)


@dataclass(frozen=True)
class Careful(Experiment):
    """Battles in a row. The shooter starts at any zone, and goes round the Ghoul in order."""

    battles: int = 1

    def __post_init__(self) -> None:
        object.__setattr__(self, "top", self.battles * (ZONES - 1))

    def act(self, rng: Generator, trials: int) -> tuple[Array, Array]:
        spots, firsts = record = _roll(rng, ZONES, (2, self.battles, trials))
        misses, standing = np.zeros_like(spots), np.ones(spots.shape, dtype=bool)
        aim = firsts.copy()
        for _ in range(ZONES):
            standing &= aim != spots
            misses += standing
            aim += 1
            aim *= aim < ZONES
        return misses.sum(axis=0), record

    def tell(self, number: int, outcome: int, column: list[Any]) -> Trial:
        battles = []
        for spot, first in zip(*column, strict=True):
            order = [(first + shot) % ZONES + 1 for shot in range(ZONES)]
            battles.append(tuple(order[: order.index(spot + 1) + 1]))
        return Trial(number, outcome, tuple(battles))

    @property
    def exact(self) -> Distribution:
        battle = odds.weak_spot()
        return sum([battle] * (self.battles - 1), battle)

    def assumptions(self) -> Iterable[Assumption]:
        return FAIR_PLAY


@dataclass(frozen=True)
class Forgetful(Experiment):
    top = 2 * ZONES
    endless = True

    def act(self, rng: Generator, trials: int) -> tuple[Array, Array]:
        spots, misses = _roll(rng, ZONES, trials), np.zeros(trials, dtype=np.int16)
        standing, volleys = np.arange(trials), []
        while len(standing):
            shots = _roll(rng, ZONES, len(standing))
            volleys.append(np.zeros(trials, dtype=np.int8))
            volleys[-1][standing] = shots + 1
            standing = standing[shots != spots[standing]]
            misses[standing] += 1
        return misses, np.array(volleys)

    def tell(self, number: int, outcome: int, column: list[Any]) -> Trial:
        return Trial(number, outcome, (tuple(filter(None, column)),))

    @property
    def exact(self) -> Distribution:
        return odds.weak_spot(forgetful=True)

    def assumptions(self) -> Iterable[Assumption]:
        return (defaults.FAIR_HIDER,)


@dataclass(frozen=True)
class Hand(Experiment):
    put_back: bool
    unit = marked("Value cards in the hand")
    top = HAND

    def act(self, rng: Generator, trials: int) -> tuple[Array, Array]:
        places = _roll(rng, len(DECK), (HAND, trials))
        for dealt in () if self.put_back else range(1, HAND):
            # A card that has been dealt is not in the deck, so reach for another.
            again = np.flatnonzero((places[:dealt] == places[dealt]).any(axis=0))
            while len(again):
                places[dealt, again] = _roll(rng, len(DECK), len(again))
                again = again[(places[:dealt, again] == places[dealt, again]).any(axis=0)]
        return (np.array(DECK) > 0)[places].sum(axis=0), places

    def tell(self, number: int, outcome: int, column: list[Any]) -> Trial:
        return Trial(number, outcome, cards=tuple((place + 1, DECK[place]) for place in column))

    @property
    def exact(self) -> Distribution:
        others = DECK.count(0)
        values = len(DECK) - others
        ways = {
            n: comb(HAND, n) * values**n * others ** (HAND - n)
            if self.put_back
            else comb(values, n) * comb(others, HAND - n)
            for n in range(HAND + 1)
        }
        return Distribution(Weights(ways), self, "Value card")

    def question(self) -> str:
        return f"Value cards in a hand of {HAND}" + ", each put back" * self.put_back

    def assumptions(self) -> Iterable[Assumption]:
        return DECK_ASSUMED


@dataclass(frozen=True)
class Race(Experiment):
    """Two sweeps, with kits used on sight. The outcome is 1 if Player 1 wins."""

    goal: int
    # Whether a coin says who starts, so that neither player has an edge.
    toss: bool = False
    unit = marked("Winner")
    top = 1

    @cached_property
    def _race(self) -> Any:
        return odds.race(goal=self.goal)

    def act(self, rng: Generator, trials: int) -> tuple[Array, Array]:
        hunt, both = self._race.model.own.hunt, (2, trials)
        piles = (hunt.ghouls, hunt.kits, hunt.holes, hunt.debris)
        # The unfound encounters lie in a row by kind. These are where the first three kinds end.
        ends = [np.full(both, end, dtype=np.int8) for end in np.cumsum(piles[:-1])]
        wounds, kills, turn, last = np.zeros((4, *both), dtype=np.int8)
        hunting = np.ones(both, dtype=bool)
        record = np.zeros((sum(piles), 3, *both), dtype=np.int8)
        for step, unfound in enumerate(range(sum(piles), 0, -1)):
            found = _roll(rng, unfound, both)
            before = [found < end for end in ends]
            for end, taken in zip(ends, before, strict=True):
                end -= taken
            ghoul, kit, hole = before[0], before[1] ^ before[0], before[2] ^ before[1]
            # Firing in order misses every zone before the weak spot.
            harm = _roll(rng, hunt.zones, both) * ghoul * np.int8(hunt.wounds_per_miss)
            wounds += (harm + ~before[2] * np.int8(hunt.debris_wounds)) * hunting
            wounds *= ~(kit & hunting)
            turn += 1
            last += (turn - last) * hunting
            record[step, 0], record[step, 2] = turn * hunting, wounds
            record[step, 1] = sum(~taken * np.int8(1) for taken in before)
            turn += hole * np.int8(hunt.hole_turns)
            hunting &= wounds < hunt.wound_limit
            kills += ghoul & hunting
            hunting &= kills < self.goal
        finished = kills == self.goal
        starts = _roll(rng, 2, trials) == 0 if self.toss else np.ones(trials, dtype=bool)
        decides = (last[0] < last[1]) | ((last[0] == last[1]) & starts)
        # Only the steps taken before the race was decided belong to it.
        record[:, 0, 0] *= record[:, 0, 0] < np.where(decides, last[0] + 1, last[1] + starts)
        record[:, 0, 1] *= record[:, 0, 1] < np.where(decides, last[0] + ~starts, last[1] + 1)
        return np.where(decides, finished[0], ~finished[1]), record

    def tell(self, number: int, outcome: int, column: list[Any]) -> Trial:
        hunts = tuple(
            tuple((at[seat], ENCOUNTERS[met[seat]], n[seat]) for at, met, n in column if at[seat])
            for seat in (0, 1)
        )
        return Trial(number, outcome, hunts=hunts)

    @property
    def exact(self) -> Any:
        return Chance(Fraction(1, 2)) if self.toss else self._race

    @cached_property
    def chances(self) -> Sequence[float]:
        return [1 - float(self.exact), float(self.exact)]

    @cached_property
    def moments(self) -> tuple[float, float]:
        return self.chances[1], self.chances[0] * self.chances[1]

    def assumptions(self) -> Iterable[Assumption]:
        return tuple(self._race.assumptions)


# A run of trials


def wilson(successes: Any, trials: int) -> tuple[Any, Any]:
    """Wilson's 95% interval. It leaves out a chance exactly when the z test rejects it."""
    low, high = wilson_interval(successes / trials, Z**2 / trials)
    return low * (successes > 0), np.where(successes < trials, high, 1)


def _act(experiment: Experiment, seed: int, block: int) -> tuple[Array, Array]:
    return experiment.act(np.random.default_rng([seed, block]), _BLOCK)


@functools.lru_cache(MOST_TRIALS // _BLOCK + 1)
def _block(experiment: Experiment, seed: int, block: int) -> Array:
    return _act(experiment, seed, block)[0].astype(np.int16)


def _outcomes_of(experiment: Experiment, seed: int, trials: int) -> Array:
    blocks = [_block(experiment, seed, n) for n in range(math.ceil(trials / _BLOCK) or 1)]
    return np.concatenate(blocks)[:trials]


@functools.lru_cache(8)
def _told(experiment: Experiment, seed: int, number: int) -> Trial:
    block, place = divmod(number - 1, _BLOCK)
    outcomes, record = _act(experiment, seed, block)
    return experiment.tell(number, int(outcomes[place]), record[..., place].tolist())


@dataclass(frozen=True, repr=False)
class Run:
    """The trials so far: `outcomes`, `counts`, `trial(n)`, `opened` and the `exact` answer.

    `outcomes` is a NumPy array. `exact` is a distribution, or for races Player 1's chance to win.
    """

    experiment: Experiment
    seed: int
    trials: int
    _opened: int = 0

    @property
    def exact(self) -> Any:
        return self.experiment.exact

    @cached_property
    def outcomes(self) -> Array:
        return _outcomes_of(self.experiment, self.seed, self.trials)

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
        return _told(self.experiment, self.seed, self._checked(number))

    def _checked(self, number: int) -> int:
        if not self.trials:
            raise OptionError("No trial has been run yet. Press a button, or use set(trials=10).")
        return whole_number("The trial's number", number, 1, self.trials)

    @property
    def bars(self) -> Array:
        return np.minimum(self.outcomes, self.experiment.top)

    def next_in(self, bar: int) -> int:
        """The first trial in a bar after the one that is open, going round."""
        numbers = np.flatnonzero(self.bars == bar) + 1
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
        races = _outcomes_of(self.experiment, self.seed, self.trials * self.games)
        wins: Array = races.reshape(self.trials, self.games).sum(axis=1)
        return wins

    def trial(self, number: int) -> Study:
        wins = int(self.outcomes[self._checked(number) - 1])
        low, high = wilson(wins, self.games)
        return Study(number, self.games, wins, (float(low), float(high)))

    @property
    def coverage(self) -> float:
        """The exact chance that a study's interval holds the truth."""
        return float(self._law[self.covers(np.arange(self.games + 1))].sum())

    @property
    def power(self) -> float:
        """The exact chance that a study's interval lies wholly above a half."""
        return self.verdict_chances[-1]

    @property
    def verdict_chances(self) -> list[float]:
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

    def covers(self, wins: Array) -> Array:
        low, high = wilson(wins, self.games)
        return np.asarray((low <= float(self.exact)) & (float(self.exact) <= high))

    def _verdicts(self, wins: Array) -> Array:
        """0 if the interval is below a half, 2 if it is above, and otherwise 1."""
        low, high = wilson(wins, self.games)
        return np.asarray(1 + (low > 0.5) - (high < 0.5))

    @property
    def bars(self) -> Array:
        return self._verdicts(self.outcomes)

    def __repr__(self) -> str:
        size = how_many(self.trials, "study", "studies")
        return f"Studies({size} of {self.games:,} games, seed {self.seed})"
