"""Relative weights, as people give them, turned into whole numbers in the same proportions."""

import math
import numbers
import re
from collections.abc import Sequence
from decimal import Decimal
from fractions import Fraction

from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.probability.numerals import digit_count

MAX_DIGITS = 700  # enough for any two floats side by side

_NUMBER = r"(\d{1,40}(\.\d{0,40})?|\.\d{1,40})([eE][-+]?\d{1,3})?|\d{1,40}/0*[1-9]\d{0,40}"


def whole_weights(name: str, weights: Sequence[object]) -> list[int]:
    """A float means what it prints as: 0.1 is one tenth, not the binary number nearest to that."""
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
    if number.bit_length() > MAX_DIGITS and digit_count(number) > MAX_DIGITS:
        raise OptionError(
            f"As whole numbers the weights of {name} take {digit_count(number):,} digits or more, "
            f"and the limit is {MAX_DIGITS}. Round them."
        )
