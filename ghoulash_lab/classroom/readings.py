"""What a student's answer says, and how finely. Text is matched against patterns, never run."""

import numbers
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from ghoulash_lab.language import language, marked

MAX_LENGTH = 1000
# Arithmetic in floats loses a few of their sixteen digits.
FLOAT_SLACK = Fraction(1, 10**12)

_AS_DECIMAL = marked("The mark in your number was read as a decimal point.")
_AS_THOUSANDS = marked("The mark in your number was read as a thousands separator.")

_LEAD = re.compile(r"^(?:p ?(?=[=≈]))?(?:[=≈~] ?|about |approx\.? |aprox\.? )?")
_UNIT = re.compile(
    r" ?(?:wounds?|shots?|miss(?:es)?|games?|battles?|turns?|cards?|times|chance|"
    r"heridas?|disparos?|fallos?|partidas?|combates?|turnos?|cartas?|veces)$"
)
_PERCENT = re.compile(r" ?(?:%|per ?cent|por ciento)$")
_DECIMAL = re.compile(r"(\d*)(?:[.,](\d+))?(?:e([+-]?\d{1,3}))?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_MIXED = re.compile(r"(\d+) (\d{1,2}) ?/ ?(\d+)")
_RATIO = re.compile(r"(.+?) ?(/|÷|in|out of|of|en|de cada|de|entre|sobre) ?(.+)")


@dataclass(frozen=True, slots=True)
class Reading:
    value: Fraction
    # The significant digits typed, and the worth of the last. A fraction has neither.
    digits: int = 0
    step: Fraction = Fraction(0)
    percent: bool = False
    cut_short: bool = False  # as in 0.166…
    inverted: bool = False  # as in 1 in 3.9, whose digits are those of 1 ÷ value
    slack: Fraction = Fraction(0)
    note: str = ""  # how a mark with two meanings was taken

    def equals(self, target: Fraction, slack: Fraction = Fraction(0)) -> bool:
        return abs(self.value - target) <= max(slack, self.slack) * (abs(target) or 1)

    def rounds_from(self, target: Fraction) -> bool:
        """Whether the target, rounded to as many significant digits, is what was typed."""
        if not self.digits or target * self.value <= 0:
            return False
        typed, target = abs(self.value), abs(target)
        if self.inverted:
            typed, target = 1 / typed, 1 / target
        if self.cut_short and 0 <= target - typed < self.step:
            return True
        # Just under a power of ten the digits are finer: 0.97 does not round to 1.0.
        finer = target < typed == self.step * 10 ** (self.digits - 1)
        return abs(typed - target) <= self.step / (20 if finer else 2)

    def matches(self, target: Fraction, slack: Fraction = Fraction(0)) -> bool:
        return self.equals(target, slack) or (self.digits >= 2 and self.rounds_from(target))

    def times(self, factor: Fraction | int) -> "Reading":
        return replace(self, value=self.value * factor, step=self.step * abs(Fraction(factor)))


def readings(answer: object) -> list[Reading]:
    """None, one, or two for text such as `1,750`, whose meanings lie a thousandfold apart."""
    if getattr(answer, "shape", None) == () and getattr(answer, "dtype", None) is not None:
        answer = answer[()]  # type: ignore[index]  # a NumPy array with no dimensions
    if isinstance(answer, bool):
        return []
    if isinstance(answer, numbers.Integral):
        whole = int(answer)
        return _typed(str(whole)) if abs(whole) < 10**15 else [Reading(Fraction(whole))]
    if isinstance(answer, numbers.Rational):
        return [Reading(Fraction(int(answer.numerator), int(answer.denominator)))]
    if isinstance(answer, numbers.Real | Decimal):
        single = getattr(answer, "itemsize", 8) < 8
        slack = Fraction(1, 10**6) if single else FLOAT_SLACK
        # A float's shortest form is what was typed. Its point is never a separator.
        return [replace(each, slack=slack, note="") for each in _typed(str(answer))[:1]]
    return _typed(answer) if isinstance(answer, str) else []


def _typed(text: str) -> list[Reading]:
    if len(text) > MAX_LENGTH:
        return []
    # As in 1/6 ≈ 0.17: the first form is the answer, if the others agree with it.
    first, *others = map(_number, re.split(" ?[=≈] ?", _LEAD.sub("", _tidied(text), count=1)))
    return [
        one for one in first if all(any(_agree(one, each) for each in other) for other in others)
    ]


def _agree(one: Reading, other: Reading) -> bool:
    return one.equals(other.value) or one.rounds_from(other.value) or other.rounds_from(one.value)


def _number(text: str) -> list[Reading]:
    text = _UNIT.sub("", text)
    text, dots = re.subn(r"\.\.\.(?= ?%|$)", "", text)
    text, percent = _PERCENT.subn("", text.removesuffix("."))
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[+-] ?", "", text)
    if percent and re.search("[a-z] ?[0-9]", text.replace("e", "")):
        return []  # as in 1 in 6%
    found = list(_decimals(text)) or list(_fractions(text))
    return [
        replace(each, percent=bool(percent), cut_short=bool(dots)).times(
            Fraction(sign, 100 if percent else 1)
        )
        for each in found
        if not (percent and each.inverted)
    ]


def _tidied(text: str) -> str:
    """Plain forms of fancy characters, but 2½ must not become 21/2, nor 10² become 102."""
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub("[⁰¹²³⁴-⁹]+(?=[⁰¹²³⁴-⁹]*[⁄/][₀-₉])", _lowered, text)
    text = re.sub("[⁰¹²³⁴-⁹]", "^", text)
    text = unicodedata.normalize("NFKC", text).casefold()
    text = "".join(letter for letter in text if unicodedata.category(letter) != "Cf")
    return " ".join(text.translate(str.maketrans("⁄∕−–", "//--")).split())


def _lowered(raised: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKC", raised[0])


def _decimals(text: str) -> Iterator[Reading]:
    plain, grouped = _DECIMAL.fullmatch(text), _GROUPED.fullmatch(text)
    # English never writes a thousand as 1.000.
    if plain and grouped and grouped[1] == "." and language() == "en":
        grouped = None
    if plain and (plain[1] or plain[2]):
        note = _AS_DECIMAL if grouped else ""
        yield _decimal(plain[1], plain[2] or "", int(plain[3] or 0), note)
    if grouped:
        places = grouped[2] or ""
        whole = re.sub(r"\D", "", text.removesuffix(places))
        yield _decimal(whole, places, 0, _AS_THOUSANDS if plain else "")


def _decimal(whole: str, places: str, exponent: int, note: str) -> Reading:
    units, step = int(whole + places), Fraction(10) ** (exponent - len(places))
    digits = len(str(units)) if units else 0
    slack = FLOAT_SLACK if digits >= 15 else Fraction(0)  # pasted from a calculator or Python
    return Reading(units * step, digits, step, slack=slack, note=note)


def _fractions(text: str) -> Iterator[Reading]:
    if (mixed := _MIXED.fullmatch(text)) and int(mixed[2]) < int(mixed[3]):
        yield Reading(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    elif ratio := _RATIO.fullmatch(text):
        tops, bottoms = list(_decimals(ratio[1])), list(_decimals(ratio[3]))
        # Within a fraction, 1,296 is a count.
        if tops and bottoms and bottoms[-1].value:
            top, bottom = tops[-1], bottoms[-1]
            if top.value == 1 and bottom.step < 1:
                yield Reading(1 / bottom.value, bottom.digits, bottom.step, inverted=True)
            else:
                yield Reading(top.value / bottom.value)
