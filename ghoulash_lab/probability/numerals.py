"""Numbers as people read them, short and never falsely certain; and `Deferred`, a slow fraction."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable
from decimal import Context
from fractions import Fraction

from ghoulash_lab.language import figure, say

LONGEST_SHOWN = 20  # digits; a longer number is shown by its two ends
LONGEST_WRITTEN = 4000  # digits; Python refuses to print much longer integers
LONGEST_LIST = 16

# A deferred float is trusted to this relative error; closer calls go to the fraction.
FLOAT_TOLERANCE = 1e-9


def digit_count(number: int) -> int:
    count = int(number.bit_length() * math.log10(2))
    return max(1, count + (abs(number) >= 10**count))


def whole(number: int, separator: str = ",") -> str:
    """A count of any size: `99,884,400`, or `5310…4483[38 digits]`."""
    if number < 0:
        return f"-{whole(-number, separator)}"
    digits = digit_count(number)
    if digits <= LONGEST_SHOWN:
        return figure(f"{number:,}".replace(",", separator))
    ends = f"{number // 10 ** (digits - 4)}…{number % 10_000:04}"
    return str(say("{ends}[{digits:,} digits]", ends=ends, digits=digits))


def fraction(value: Fraction) -> str:
    top = whole(value.numerator, "")
    return top if value.denominator == 1 else f"{top}/{whole(value.denominator, '')}"


def written_out(value: Fraction) -> str | None:
    """The fraction in full, for a table of data; None if it is too long to print."""
    return str(value) if digit_count(value.denominator) <= LONGEST_WRITTEN else None


def percent(chance: Fraction | float, places: int = 2) -> str:
    """A percentage that is 0% or 100% only if the chance is exactly that."""
    return figure(_percent(Fraction(chance) * 100, places))


def _percent(hundredths: Fraction, places: int) -> str:
    if hundredths in (0, 100):
        return f"{hundredths}%"
    gap = min(hundredths, 100 - hundredths)
    if gap < Fraction(1, 10_000):
        return ">99.9999%" if hundredths > 50 else f"{_scientific(hundredths)}%"
    # Close to either end, keep two figures of the distance from it.
    places = max(places, 1 - math.floor(math.log10(gap)))
    return f"{_rounded(hundredths, places)}%"


def decimal(value: Fraction) -> str:
    """A mean or the like, to three places at most."""
    if value < 0:
        return f"-{decimal(-value)}"
    plain = value == 0 or value >= Fraction(1, 100)
    return figure(_rounded(value, 3) if plain else _scientific(value))


def with_decimal(value: Fraction) -> str:
    return fraction(value) if value.denominator == 1 else f"{fraction(value)} ({decimal(value)})"


def ratio(top: int, bottom: int) -> str:
    """A count over a count, and then its lowest terms if those differ."""
    plain = f"{whole(top)}/{whole(bottom)}"
    if math.gcd(top, bottom) == 1 and bottom > 1:
        return plain
    return f"{plain} = {fraction(Fraction(top, bottom))}"


def how_many(number: int, noun: str, plural: str = "") -> str:
    """Plain text, as "12,000 games". A log or a drawing wants `language.counted`, a phrase."""
    word = noun if number == 1 else plural or noun + "s"
    return f"{whole(number)} {say(word)}"


def listed(items: Iterable[object], joint: str = ", ") -> str:
    """Items in a row. A long row keeps its start and its end."""
    words = [str(item) for item in items]
    if len(words) > LONGEST_LIST:
        words = [*words[: LONGEST_LIST // 2], "…", words[-1]]
    return joint.join(words)


def round_stride(items: int, most: int) -> int:
    """The least of 1, 2, 5, 10, 20, ... that cuts `items` into no more than `most` groups."""
    strides = (digit * 10**power for power in itertools.count() for digit in (1, 2, 5))
    return next(int(stride) for stride in strides if stride * most >= items)


def _rounded(value: Fraction, places: int) -> str:
    # Halves go up, as at school; round() would send them to the even neighbour.
    units, rest = divmod(math.floor(value * 10**places + Fraction(1, 2)), 10**places)
    text = f"{units}.{rest:0{places}}"
    # Zeros are dropped only from an exact figure: 99% is not 99.00%.
    return text.rstrip("0").rstrip(".") if (value * 10**places).denominator == 1 else text


def _scientific(value: Fraction) -> str:
    # Scaled first, since the value may be too small for a float.
    shift = digit_count(value.denominator) - digit_count(value.numerator)
    scaled = Context(prec=2).create_decimal_from_float(float(value * 10**shift))
    return f"{scaled.scaleb(-shift):.1e}"


class Deferred:
    """A value known as a float, whose fraction is slow and is computed once, when asked for.

    Give a value that is known to be 0 or 1 as a `Fraction`: no float can be shown as either.
    One that is known to be neither is `inside`, and is shown without its fraction however close.
    """

    __slots__ = ("_compute", "_exact", "approximate", "inside")

    def __init__(
        self, approximate: float, compute: Callable[[], Fraction], inside: bool = False
    ) -> None:
        self.approximate = float(approximate)
        self.inside = inside
        self._compute = compute
        self._exact: Fraction | None = None

    def __float__(self) -> float:
        return self.approximate

    def exact(self) -> Fraction:
        if self._exact is None:
            self._exact = self._compute()
        return self._exact


Value = Fraction | Deferred


def exactly(value: Value) -> Fraction:
    return value.exact() if isinstance(value, Deferred) else value


def percentage(value: Value, places: int = 2) -> str:
    """A deferred float is enough, unless it is too near 0 or 1 to tell it from them."""
    if isinstance(value, Deferred) and 0 < float(value) < 1 - FLOAT_TOLERANCE:
        return percent(float(value), places)
    if isinstance(value, Deferred) and value.inside and float(value):
        return percent(1 - FLOAT_TOLERANCE, places)
    return percent(exactly(value), places)
