"""Laws added, mapped and conditioned, exactly: even those with no last outcome."""

from __future__ import annotations

import math
import numbers
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NoReturn, TypeVar

from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability.laws import Band, Geometric, Law, Weights
from ghoulash_lab.probability.numerals import exactly, fraction, with_decimal

MAX_OUTCOME = 10**12  # either side of 0, so that a simulation can hold any in 64 bits
MAX_WORK = 3_000_000  # products of small whole numbers: about a second
FRACTION_WORK = 15  # how many of those a product of small fractions costs
MAX_PROBES = 200
SCIPY_REST = 1e-12

CAP_IT = "Give it a last outcome first, as in d.map(lambda n: min(n, 50))."

Number = TypeVar("Number", int, Fraction)
# A polynomial: the factor of each power.
Terms = dict[int, Fraction]


def convolved(one: Mapping[int, Number], other: Mapping[int, Number]) -> dict[int, Number]:
    """The ways to each total of two independent outcomes."""
    totals: dict[int, Number] = {}
    for first, ways in one.items():
        for second, more in other.items():
            totals[first + second] = totals.get(first + second, 0) + ways * more
    return totals


def _gathered(pairs: Iterable[tuple[int, Fraction]]) -> Terms:
    terms: Terms = {}
    for power, factor in pairs:
        terms[power] = terms.get(power, 0) + factor
    return {power: factor for power, factor in terms.items() if factor}


def _whole(chances: Terms) -> Weights:
    scale = math.lcm(*(chance.denominator for chance in chances.values()))
    return Weights({n: p.numerator * (scale // p.denominator) for n, p in chances.items()})


def weights_of(law: Law) -> Weights:
    """A law with a last outcome, in whole numbers."""
    if isinstance(law, Weights):
        return law
    # Not only `outcomes`, which may leave out those that are too rare for a float.
    last = law.outcomes(0)[-1]
    while exactly(law.chance(Band(last + 1, None))):
        last += 1
    return _whole({n: exactly(law.chance(Band(n, n))) for n in range(last + 1)})


def _too_large() -> OptionError:
    return OptionError(
        "That takes too long to count exactly. Add fewer distributions, or cut down their "
        "outcomes, as in d.map(lambda n: min(n, 50))."
    )


def _bottom(runs: Iterable[Geometric]) -> Terms:
    bottom = {0: Fraction(1)}
    for run in runs:
        bottom = convolved(bottom, {0: Fraction(1), run.step: -run.failure})
    return bottom


class Endless:
    """A law with no last outcome, held as its generating function.

    The chance of n is the factor of x^n in `top`, divided by 1 - failure × x^step for each run.
    """

    bounded = False

    def __init__(self, top: Terms, runs: Sequence[Geometric]) -> None:
        """`top` may be on any scale."""
        scale = Fraction(math.prod(run.success for run in runs)) / sum(top.values())
        self.top = {power: factor * scale for power, factor in top.items() if factor}
        self.runs = tuple(runs)
        self.least = min(self.top)
        # Every outcome is a whole number of strides above the least.
        self._stride = math.gcd(*(run.step for run in runs), *(n - self.least for n in self.top))
        # The series after each division, and then its running total, as far as they were needed.
        self._series: list[list[Fraction]] = [[] for _ in runs]
        self._below = [Fraction(0)]

    @classmethod
    def of(cls, law: Law) -> Endless:
        if isinstance(law, Endless):
            return law
        assert isinstance(law, Geometric)
        return cls({0: Fraction(1)}, [law])

    def outcomes(self, rest: float) -> Sequence[int]:
        found, outcome = [], self.least
        while True:
            below = self._under(outcome)
            if self._under(outcome + 1) != below:
                found.append(outcome)
                if 1 - below <= rest:
                    return found
            outcome += self._stride

    def chance(self, band: Band) -> Fraction:
        up_to = 1 if band.high is None else self._under(band.high + 1)
        return max(Fraction(0), up_to - self._under(band.low))

    def mean(self) -> Fraction:
        return self._moment(1) + sum(run.mean() for run in self.runs)

    def variance(self) -> Fraction:
        return self._moment(2) - self._moment(1) ** 2 + sum(run.variance() for run in self.runs)

    def chance_sum(self, band: Band) -> str:
        chance = fraction(self.chance(band))
        if band.high is None:
            return f"1 − {fraction(self._under(band.low))} (for under {band.low}) = {chance}"
        return chance

    def mean_sum(self) -> str:
        return with_decimal(self.mean())

    def to_scipy(self) -> Any:
        """Cut where the rest is too rare to matter to a float."""
        last = self.outcomes(SCIPY_REST)[-1]
        return _whole(self.head(last) | {last: self.chance(Band(last, None))}).to_scipy()

    def head(self, start: int) -> Terms:
        """The chance of each outcome below `start`."""
        self._under(start)
        return _gathered(
            zip(range(self.least, start, self._stride), self._series[-1], strict=False)
        )

    def showable(self) -> Endless:
        """Itself, if its table can be worked out."""
        reach = self.mean() - self.least + 10 * math.isqrt(math.ceil(self.variance()))
        self._afford(math.ceil(reach / self._stride))
        return self

    def _moment(self, power: int) -> Fraction:
        weighted = sum(n**power * factor for n, factor in self.top.items())
        return Fraction(weighted) / sum(self.top.values())

    def _afford(self, strides: int) -> None:
        bits = max(
            strides * self._stride // run.step * run.failure.denominator.bit_length()
            for run in self.runs
        )
        if strides * (len(self.runs) + 1) * FRACTION_WORK * (1 + (bits // 2500) ** 2) > MAX_WORK:
            raise _too_large()

    def _under(self, outcome: int) -> Fraction:
        strides = max(0, -((self.least - outcome) // self._stride))
        if strides >= len(self._below):
            self._afford(strides)
        for place in range(len(self._below) - 1, strides):
            factor = self.top.get(self.least + place * self._stride, Fraction(0))
            for run, series in zip(self.runs, self._series, strict=True):
                if (earlier := place - run.step // self._stride) >= 0:
                    factor += run.failure * series[earlier]
                # A slice, so that an interrupt here leaves nothing out of step.
                series[place:] = [factor]
            self._below.append(self._below[-1] + factor)
        return self._below[strides]


def least(law: Law) -> int:
    if isinstance(law, Weights):
        return next(iter(law.ways))
    return law.least if isinstance(law, Endless) else 0


def _parts(law: Law) -> tuple[Terms, tuple[Geometric, ...]]:
    if law.bounded:
        return {n: Fraction(ways) for n, ways in weights_of(law).ways.items()}, ()
    endless = Endless.of(law)
    return endless.top, endless.runs


def _checked(law: Weights | Endless) -> Law:
    if max(map(abs, law.ways if isinstance(law, Weights) else law.top)) > MAX_OUTCOME:
        raise OptionError(f"An outcome would be past the limit of {MAX_OUTCOME:,}.")
    return law if isinstance(law, Weights) else law.showable()


def added(one: Law, other: Law, work: int = 0) -> tuple[Law, int]:
    """The total of independent outcomes, and all the `work` so far, so that a long sum stops."""
    if one.bounded and other.bounded:
        first, second = weights_of(one), weights_of(other)
        length = first.total.bit_length() * second.total.bit_length() // 50_000
        work += 200 + len(first.ways) * len(second.ways) * (1 + length)
        if work > MAX_WORK:
            raise _too_large()
        return _checked(Weights(convolved(first.ways, second.ways))), work
    (top, runs), (more, more_runs) = _parts(one), _parts(other)
    work += FRACTION_WORK * (200 + 5 * len(top) * len(more))
    if work > MAX_WORK:
        raise _too_large()
    return _checked(Endless(convolved(top, more), runs + more_runs)), work


# A function of the outcome


@dataclass(frozen=True, slots=True)
class Rule:
    """What a function makes of each outcome. None means that the outcome is ruled out.

    From `start` on, if there is one, that is `slope` times the outcome, plus `offset`.
    """

    table: Mapping[int, int | None]
    start: int | None = None
    slope: int = 0
    offset: int | None = None

    def __call__(self, outcome: int) -> int | None:
        if self.start is None or outcome < self.start:
            return self.table[outcome]
        return None if self.offset is None else self.slope * outcome + self.offset


class _Undecided(BaseException):
    """A comparison that is settled only from `args[0]` on. No `except Exception` stops it."""


class Beyond:
    """Stands for every outcome from `start` on at once, to learn what a function does to them all.

    It is `slope` times the outcome, plus `offset`. Whatever it cannot do exactly is a TypeError.
    """

    def __init__(self, start: int, slope: int = 1, offset: int = 0) -> None:
        self.start, self.slope, self.offset = start, slope, offset

    def _line(self, slope: int, offset: int) -> Beyond | int:
        return Beyond(self.start, slope, offset) if slope else offset

    def __add__(self, other: Any) -> Any:
        if isinstance(other, Beyond):
            return self._line(self.slope + other.slope, self.offset + other.offset)
        if isinstance(other, numbers.Integral):
            return self._line(self.slope, self.offset + int(other))
        return NotImplemented

    def __mul__(self, other: Any) -> Any:
        if isinstance(other, numbers.Integral):
            return self._line(self.slope * int(other), self.offset * int(other))
        return NotImplemented

    __radd__, __rmul__ = __add__, __mul__

    def __neg__(self) -> Any:
        return self * -1

    def __sub__(self, other: Any) -> Any:
        return self + -other

    def __rsub__(self, other: Any) -> Any:
        return -self + other

    def __abs__(self) -> Any:
        return self * self.against(0)

    def against(self, other: Any) -> int:
        """1 if it is always more than `other`, -1 if always less, and 0 if the same."""
        if isinstance(other, Beyond):
            gap = self - other
            return gap.against(0) if isinstance(gap, Beyond) else int((gap > 0) - (gap < 0))
        if (crossing := math.floor((Fraction(other) - self.offset) / self.slope)) >= self.start:
            raise _Undecided(crossing + 1)
        return 1 if self.slope > 0 else -1

    def __lt__(self, other: Any) -> bool:
        return self.against(other) < 0

    def __le__(self, other: Any) -> bool:
        return self.against(other) <= 0

    def __gt__(self, other: Any) -> bool:
        return self.against(other) > 0

    def __ge__(self, other: Any) -> bool:
        return self.against(other) >= 0

    def __eq__(self, other: object) -> bool:
        return self.against(other) == 0

    def __bool__(self) -> bool:
        return self != 0

    def __repr__(self) -> NoReturn:
        raise TypeError("endless outcomes have no one text")


def rule_of(law: Law, function: Callable[[Any], Any]) -> Rule:
    """`function` gives a whole number or None, and lets a `Beyond` through."""
    if law.bounded:
        return Rule({outcome: function(outcome) for outcome in weights_of(law).ways})
    endless = Endless.of(law)
    function(endless.least)  # a fault of its own should not pass for one of the endless outcomes
    start, result = _far_out(function, endless.least)
    slope, offset = (result.slope, result.offset) if isinstance(result, Beyond) else (0, result)
    if slope < 0:
        raise OptionError(f"The outcomes would fall without end, so none would be least. {CAP_IT}")
    rule = Rule({n: function(n) for n in endless.head(start)}, start, slope, offset)
    # A function that asks for its argument's type could treat a `Beyond` as it treats no number.
    if any(function(n) != rule(n) for n in range(start, start + 20) if endless.head(n + 1).get(n)):
        raise _cannot_follow()
    return rule


def _far_out(function: Callable[[Any], Any], start: int) -> tuple[int, Any]:
    for _ in range(MAX_PROBES):
        try:
            return start, function(Beyond(start))
        except _Undecided as undecided:
            start = undecided.args[0]
        except (TypeError, AttributeError, ValueError, OverflowError):
            break
    raise _cannot_follow()


def _cannot_follow() -> OptionError:
    return OptionError(
        "This distribution has no last outcome, so a function of it may only add, subtract, "
        f"multiply by a whole number and compare, which includes min and max. {CAP_IT}"
    )


def ruled(law: Law, rule: Rule) -> tuple[Law, Fraction]:
    """The law of what the rule gives, and the chance of the outcomes that it keeps."""
    if rule.start is None:
        before = weights_of(law)
        ways: dict[int, int] = {}
        for outcome, count in before.ways.items():
            if (result := rule(outcome)) is not None:
                ways[result] = ways.get(result, 0) + count
        if not ways:
            raise _impossible()
        return _checked(Weights(ways)), Fraction(sum(ways.values()), before.total)

    endless = Endless.of(law)
    head, rest = endless.head(rule.start), endless.chance(Band(rule.start, None))
    near = [(result, chance) for n, chance in head.items() if (result := rule(n)) is not None]
    kept = sum((chance for _, chance in near), Fraction(0) if rule.offset is None else rest)
    if not kept:
        raise _impossible()
    if rule.offset is None:
        return _checked(_whole(_gathered(near))), kept
    if not rule.slope:
        return _checked(_whole(_gathered([*near, (rule.offset, rest)]))), kept
    taken = convolved(head, _bottom(endless.runs))
    tail = _gathered([*endless.top.items(), *((n, -factor) for n, factor in taken.items())])
    runs = [Geometric(run.success, run.step * rule.slope) for run in endless.runs]
    far = [(rule.slope * n + rule.offset, factor) for n, factor in tail.items()]
    top = _gathered([*far, *convolved(_gathered(near), _bottom(runs)).items()])
    return _checked(Endless(top, runs)), kept


def _impossible() -> OptionError:
    return OptionError(
        "No outcome meets the condition, so there are no chances given it. "
        "Print the distribution to see its outcomes."
    )
