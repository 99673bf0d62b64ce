"""A player's habits in the duel, learnt from the choices seen so far.

Each theory says what a choice might turn on: the zone itself, the step from the last one, and so
on. It counts how often each case was chosen against how often luck would have chosen it. Theories
are then trusted as far as they foretold each choice before seeing it.
"""

import math
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

# A theory starts from this many imagined sightings: few make it bold, and many make it cautious.
CAUTIONS = (0.15, 1.5)
# The trust, at the start, in the player being truly random.
PRIOR_RANDOM = 0.15
# After each choice this much trust goes back to the start, so a change of habit is noticed.
RETURN = 0.01
MEMORY = 0.995
IMAGINED_BATTLES = 48


@dataclass(frozen=True, slots=True)
class Moment:
    """What a player has behind them as they choose."""

    zones: int
    # Their own opening choices in the latest battles, newest first: weak spots, or first shots.
    own: tuple[int, ...] = ()
    # What the other side showed in the last battle: its first shot, or its weak spot.
    other: int = 0
    # The shots so far in this battle.
    shots: tuple[int, ...] = ()

    @property
    def open(self) -> list[int]:
        return [zone for zone in range(1, self.zones + 1) if zone not in self.shots]

    def after(self, shot: int) -> "Moment":
        return Moment(self.zones, self.own, self.other, (*self.shots, shot))


def _favourite(moment: Moment, zone: int) -> Hashable:
    return zone


def _place(moment: Moment, zone: int) -> Hashable:
    return len(moment.shots), zone


def _last(moment: Moment) -> int:
    return moment.shots[-1] if moment.shots else moment.own[0] if moment.own else 0


def _step(moment: Moment, zone: int) -> Hashable:
    last = _last(moment)
    return bool(moment.shots), (zone - last) % moment.zones if last else None


def _favourite_then_step(moment: Moment, zone: int) -> Hashable:
    return _step(moment, zone) if moment.shots else zone


def _successor(moment: Moment, zone: int) -> Hashable:
    return bool(moment.shots), _last(moment), zone


def _age(moment: Moment, zone: int) -> Hashable:
    """How long ago the zone was last chosen: people shun repeats, and go round in cycles."""
    return bool(moment.shots), moment.own.index(zone) if zone in moment.own else None


def _echo(moment: Moment, zone: int) -> Hashable:
    return bool(moment.shots), (zone - moment.other) % moment.zones if moment.other else None


_CASES = (_favourite, _place, _step, _favourite_then_step, _successor, _age, _echo)


@dataclass(slots=True)
class _Theory:
    case: Callable[[Moment, int], Hashable]
    caution: float
    # For each case: how often it was chosen, and how often luck would have chosen it.
    tally: dict[Hashable, tuple[float, float]] = field(default_factory=dict)

    def chances(self, moment: Moment, zones: Sequence[int]) -> list[float]:
        tallies = (self.tally.get(self.case(moment, zone), (0, 0)) for zone in zones)
        pulls = [(chosen + self.caution) / (by_luck + self.caution) for chosen, by_luck in tallies]
        total = math.fsum(pulls)
        return [pull / total for pull in pulls]

    def count(self, moment: Moment, zones: Sequence[int], choice: int) -> None:
        for zone in zones:
            case = self.case(moment, zone)
            chosen, by_luck = self.tally.get(case, (0, 0))
            self.tally[case] = chosen * MEMORY + (zone == choice), by_luck * MEMORY + 1 / len(zones)


class Habits:
    """One side of one player. A hider's battle is a single choice, and a shooter's is several."""

    def __init__(self, zones: int) -> None:
        self._moment = Moment(zones)
        self._theories = [_Theory(case, caution) for case in _CASES for caution in CAUTIONS]
        self._prior = (1 - PRIOR_RANDOM) / len(self._theories)
        self._trust = [self._prior] * len(self._theories)
        # The chance that there is no habit to find.
        self.randomness = PRIOR_RANDOM

    def watch(self, choices: Iterable[int], other: int = 0) -> None:
        """Learn from one battle, in which the other side showed `other`."""
        moment = before = self._moment
        for choice in choices:
            self._learn(moment, choice)
            moment = moment.after(choice)
        own = (*moment.shots[:1], *before.own)[: before.zones]
        self._moment = Moment(before.zones, own, other)

    def next_choice(self) -> list[float]:
        """The chance of each zone being the next weak spot, or the next first shot."""
        zones = self._moment.open
        chances = [self.randomness / len(zones)] * len(zones)
        for theory, trust in zip(self._theories, self._trust, strict=True):
            for index, chance in enumerate(theory.chances(self._moment, zones)):
                chances[index] += trust * chance
        return chances

    def likeliest(self) -> str:
        """The name of the most trusted theory, such as "step"."""
        theory = self._theories[self._trust.index(max(self._trust))]
        return theory.case.__name__.replace("_", " ").strip()

    def misses_before(self, rng: Random) -> list[float]:
        """How many shots a shooter is expected to fire before each zone, by imagining battles."""
        totals = [0.0] * self._moment.zones
        for theory in rng.choices(self._theories, self._trust, k=IMAGINED_BATTLES):
            moment = self._moment
            while len(zones := moment.open) > 1:
                chances = theory.chances(moment, zones)
                # Adding the chance of being passed over is steadier than adding what was drawn.
                for zone, chance in zip(zones, chances, strict=True):
                    totals[zone - 1] += 1 - chance
                moment = moment.after(rng.choices(zones, chances)[0])
        return [total / IMAGINED_BATTLES for total in totals]

    def _learn(self, moment: Moment, choice: int) -> None:
        zones = moment.open
        index = zones.index(choice)
        fits = [
            trust * theory.chances(moment, zones)[index]
            for theory, trust in zip(self._theories, self._trust, strict=True)
        ]
        total = math.fsum(fits) + self.randomness / len(zones)
        self._trust = [(1 - RETURN) * fit / total + RETURN * self._prior for fit in fits]
        self.randomness = 1 - math.fsum(self._trust)
        for theory in self._theories:
            theory.count(moment, zones, choice)


def firing_order(hider: Habits, rng: Random) -> list[int]:
    """The order to fire in against a hider. It is random as often as the hider seems to be."""
    chances = hider.next_choice()
    return _ranked(chances, rng.random() < hider.randomness, rng)


def hiding_place(shooter: Habits, rng: Random) -> int:
    return _ranked(shooter.misses_before(rng), rng.random() < shooter.randomness, rng)[0]


def _ranked(scores: Sequence[float], at_random: bool, rng: Random) -> list[int]:
    zones = rng.sample(range(1, len(scores) + 1), len(scores))
    return zones if at_random else sorted(zones, key=lambda zone: -round(scores[zone - 1], 9))
