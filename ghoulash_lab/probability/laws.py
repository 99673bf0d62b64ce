"""The mathematics of a distribution over whole numbers, apart from how it is shown."""

import math
import numbers
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from decimal import Decimal
from fractions import Fraction
from typing import Any, Protocol

from ghoulash_lab.errors import MAX_COUNT, OptionError, shown
from ghoulash_lab.probability.numerals import (
    Value,
    digit_count,
    fraction,
    how_many,
    listed,
    ratio,
    whole,
    with_decimal,
)

MAX_FAILURES = 100_000

_NUMBER = r"(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,3})?|\d{1,40}/0*[1-9]\d{0,40}"


@dataclass(frozen=True, slots=True)
class Band:
    """The outcomes from `low` to `high`, both included. With no `high` it has no end."""

    low: int
    high: int | None

    def holds(self, outcome: Any) -> Any:
        """For one outcome, or for each in an array."""
        return (outcome >= self.low) & (outcome <= (math.inf if self.high is None else self.high))

    def __str__(self) -> str:
        if self.high is None:
            return f"{self.low}+"
        to = " to " if self.low < 0 else "–"
        return str(self.low) if self.low == self.high else f"{self.low}{to}{self.high}"


class Law(Protocol):
    """Outcomes are whole numbers. Only a sum or a map has any below 0."""

    @property
    def bounded(self) -> bool: ...

    def outcomes(self, rest: float) -> Sequence[int]:
        """In order. With no bound, they stop where the last and all beyond it hold under `rest`."""

    def chance(self, band: Band) -> Value: ...

    def mean(self) -> Fraction: ...

    def variance(self) -> Fraction: ...

    def chance_sum(self, band: Band) -> str:
        """The arithmetic behind `chance`, for the working."""

    def mean_sum(self) -> str: ...

    def to_scipy(self) -> Any: ...


class Weights:
    """Finitely many outcomes, each with a whole number of equally likely ways."""

    __slots__ = ("total", "ways")

    bounded = True

    def __init__(self, ways: Mapping[int, int]) -> None:
        self.ways = {outcome: count for outcome, count in sorted(ways.items()) if count}
        self.total = sum(self.ways.values())

    def outcomes(self, rest: float) -> Sequence[int]:
        return list(self.ways)

    def chance(self, band: Band) -> Fraction:
        return Fraction(sum(self._ways_in(band)), self.total)

    def mean(self) -> Fraction:
        return Fraction(self._moment(1), self.total)

    def variance(self) -> Fraction:
        return Fraction(self._moment(2), self.total) - self.mean() ** 2

    def chance_sum(self, band: Band) -> str:
        counts = self._ways_in(band)
        result = ratio(sum(counts), self.total)
        if len(counts) < 2:
            return result
        return f"({listed(map(whole, counts), ' + ')})/{whole(self.total)} = {result}"

    def mean_sum(self) -> str:
        terms = (f"{outcome}×{whole(count)}" for outcome, count in self.ways.items())
        return f"({listed(terms, ' + ')})/{whole(self.total)} = {with_decimal(self.mean())}"

    def to_scipy(self) -> Any:
        from scipy import stats

        chances = [count / self.total for count in self.ways.values()]
        return stats.rv_discrete(values=(list(self.ways), chances)).freeze()

    def _ways_in(self, band: Band) -> list[int]:
        if band.low == band.high:
            return [self.ways.get(band.low, 0)]
        return [count for outcome, count in self.ways.items() if band.holds(outcome)]

    def _moment(self, power: int) -> int:
        return sum(int(outcome**power) * count for outcome, count in self.ways.items())


@dataclass(frozen=True, slots=True)
class Geometric:
    """`step` for each failure before the first success. It has no last outcome."""

    success: Fraction  # above 0 and below 1
    step: int = 1

    @property
    def bounded(self) -> bool:
        return False

    @property
    def failure(self) -> Fraction:
        return 1 - self.success

    def outcomes(self, rest: float) -> Sequence[int]:
        last = math.ceil(math.log(rest) / math.log(self.failure))
        return range(0, last * self.step + 1, self.step)

    def chance(self, band: Band) -> Fraction:
        fewest, too_many = self._failures(band)
        if too_many == fewest:
            return Fraction(0)
        reached = self.failure**fewest
        if too_many is None:
            return reached
        return reached * (1 - self.failure ** (too_many - fewest))

    def mean(self) -> Fraction:
        return self.step * self.failure / self.success

    def variance(self) -> Fraction:
        return self.step**2 * self.failure / self.success**2

    def chance_sum(self, band: Band) -> str:
        fewest, too_many = self._failures(band)
        if too_many == fewest:
            return "0"
        terms = f"({self.failure})^{fewest}"
        if too_many == fewest + 1:
            terms += f" × {self.success}"
        elif too_many is not None:
            terms += f" − ({self.failure})^{too_many}"
        return f"{terms} = {fraction(self.chance(band))}"

    def mean_sum(self) -> str:
        scale = f"{self.step} × " if self.step > 1 else ""
        terms = (f"({self.failure})^{power}" for power in (1, 2, 3))
        return (
            f"{scale}[{' + '.join(terms)} + …] = {scale}({self.failure}) ÷ ({self.success}) "
            f"= {with_decimal(self.mean())}"
        )

    def to_scipy(self) -> Any:
        from ghoulash_lab.probability.stepped_geometric import stepped_geometric

        return stepped_geometric(float(self.success), self.step)

    def _failures(self, band: Band) -> tuple[int, int | None]:
        """The fewest failures that reach the band, and the fewest that pass it."""
        fewest = max(0, -(-band.low // self.step))
        too_many = None if band.high is None else max(fewest, band.high // self.step + 1)
        if (size := fewest if too_many is None else too_many - 1) > MAX_FAILURES:
            raise OptionError(
                f"That outcome takes {how_many(size, 'failure')} in a row, and the limit for an "
                f"exact fraction is {MAX_FAILURES:,}. Use to_scipy() for a float."
            )
        return fewest, too_many


def whole_weights(name: str, weights: Sequence[object]) -> list[int]:
    """Relative weights, as people give them, as whole numbers in the same proportions.

    A float means what it prints as: 0.1 is one tenth, not the binary number nearest to that.
    """
    whole = [weight for weight in weights if type(weight) is int and weight >= 0]
    if len(whole) < len(weights):
        whole = _scaled_up(name, weights)
    if not any(whole):
        raise OptionError(f"{name} needs at least one weight above 0, not {shown(weights)}.")
    _check_size(name, max(whole))
    return whole


def _scaled_up(name: str, weights: Sequence[object]) -> list[int]:
    exact = [_weight(name, place, weight) for place, weight in enumerate(weights, 1)]
    scale = 1
    for weight in exact:
        scale = math.lcm(scale, weight.denominator)
        _check_size(name, scale)
    return [weight.numerator * (scale // weight.denominator) for weight in exact]


def _weight(name: str, place: int, weight: object) -> Fraction:
    if isinstance(weight, numbers.Rational) and not isinstance(weight, bool):
        if int(weight.numerator) >= 0:
            return Fraction(int(weight.numerator), int(weight.denominator))
    elif isinstance(weight, numbers.Real | Decimal | str):
        text = str(weight).strip()
        if re.fullmatch(_NUMBER, text.removesuffix("%")):
            return Fraction(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    raise OptionError(
        f"Weight {place} of {name} must be a number of 0 or more, not {shown(weight)}."
    )


def _check_size(name: str, number: int) -> None:
    if number.bit_length() > MAX_COUNT and digit_count(number) > MAX_COUNT:
        raise OptionError(
            f"As whole numbers the weights of {name} take {digit_count(number):,} digits or more, "
            f"and the limit is {MAX_COUNT:,}. Round them."
        )
