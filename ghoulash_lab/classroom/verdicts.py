"""Marking an answer, with a hint that does not tell."""

import math
import numbers
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from html import escape
from itertools import chain

from ghoulash_lab.classroom.readings import FLOAT_SLACK, Reading, readings
from ghoulash_lab.classroom.slips import Hint, Slip, slips_of
from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.language import again, language, say, speaking
from ghoulash_lab.probability import Chance, Deferred, Distribution
from ghoulash_lab.probability.numerals import FLOAT_TOLERANCE
from ghoulash_lab.probability.page import ACCENT, SECOND

_CLOSE = Fraction(1, 25)


@dataclass(frozen=True, slots=True, repr=False)
class Verdict:
    """True when right. It keeps neither the truth nor the answer, which may be the truth."""

    right: bool
    heading: str
    hint: str = ""

    def __bool__(self) -> bool:
        return self.right

    def __repr__(self) -> str:
        return f"{self._mark()} {self.heading} {self.hint}".strip()

    def _mark(self) -> str:
        return "✓" if self.right else "✗"

    def _repr_html_(self) -> str:
        colour = ACCENT if self.right else SECOND
        return (
            f'<div role="status" style="padding:.4em .9em;border-left:3px solid {colour};'
            f'font-size:1.1em"><b><span style="color:{colour}">{self._mark()}</span> '
            f"{escape(self.heading)}</b> {escape(self.hint)}</div>"
        )


@known_keywords
def check(answer: object, truth: object, *, lang: str | None = None) -> Verdict:
    """Whether an answer is exact, or right to the two or more significant digits typed.

    Text is never run. It may have a name, a working, a second form or a unit, as in
    "P(hit) = 5/6 × 1/5 = 1/6 (17%)" or "73 battles". The first number is marked, or the finer of
    two forms, and the rest must agree with it. A working may use + − × ÷, powers, √ and C(n, k).
    "1,750" passes for both 7/4 and 1750, and a truth halfway between two roundings accepts both.

    Args:
        answer: A number, or text such as "1/6", "0,167", "16.7%" or "1 in 6".
        truth: A chance from `odds`, a mean or a variance, or any number. For a distribution, the
            answer is its mean, or else a list or a dict with the chance of each outcome.
        lang: "en" (the default) or "es".

    >>> check("17%", Fraction(1, 6))
    ✓ Right.
    """
    with speaking(language() if lang is None else lang):
        if isinstance(truth, Distribution):
            if isinstance(answer, Mapping | list | tuple) or getattr(answer, "ndim", 0) == 1:
                return _each_outcome(answer, truth)
            truth = truth.mean()
        return mark(answer, truth, slips_of(truth), isinstance(truth, Chance))


def mark(
    answer: object,
    truth: object,
    slips: Iterable[Slip],
    is_chance: bool,
    as_taught: Fraction | None = None,
) -> Verdict:
    """`as_taught` is right too: what the truth becomes when a step is rounded as a lesson does."""
    read = readings(answer)
    target, slack = _target(truth, read)
    for reading in read:
        if reading.matches(target, slack) or (as_taught is not None and reading.matches(as_taught)):
            return _verdict(True, reading.note)
    if not read:
        advice = say("Give one number, as a fraction, a decimal or a percentage. Work sums out.")
        return Verdict(False, str(say("I cannot read that.")), str(advice))
    if is_chance:
        slips = chain(slips, [Slip(Hint.OPPOSITE, 1 - target)])
    return _verdict(False, _hint(read, target, slips, is_chance))


def _verdict(right: bool, hint: str) -> Verdict:
    return Verdict(right, str(say("Right.") if right else say("Not yet.")), str(again(hint)))


def _target(truth: object, read: list[Reading]) -> tuple[Fraction, Fraction]:
    """The truth as a fraction, and how far from it still counts as exact."""
    if isinstance(truth, Chance):
        # A slow fraction is worked out only if its float cannot settle the matter.
        rough, slack = Fraction(float(truth)), Fraction(FLOAT_TOLERANCE)
        if isinstance(truth.value, Deferred) and not any(r.equals(rough, slack) for r in read):
            return rough, Fraction(0)
        return truth.exact, Fraction(0)
    if isinstance(truth, numbers.Real) and not isinstance(truth, bool):
        if isinstance(truth, numbers.Rational):
            return Fraction(int(truth.numerator), int(truth.denominator)), Fraction(0)
        if math.isfinite(truth):
            return readings(truth)[0].value, readings(truth)[0].slack
    elif len(typed := readings(truth)) == 1:
        return typed[0].value, typed[0].slack
    # Only the type is named, since a curve's repr would show answers.
    given = shown(truth) if isinstance(truth, str | float | bool) else f"a {type(truth).__name__}"
    raise OptionError(
        f"truth must be one number, not {given}. Give a chance such as d[0] or curve[6], "
        "a mean such as d.mean(), or a Fraction."
    )


def _hint(read: list[Reading], target: Fraction, slips: Iterable[Slip], is_chance: bool) -> str:
    if any(not each.percent and each.times(Fraction(1, 100)).matches(target) for each in read):
        if is_chance or 0 < target < 1:
            return say("Is that a percentage? Then it needs its % sign.")
    elif any(each.percent and each.times(100).matches(target) for each in read):
        return say("Look at the % sign: it divides your number by a hundred.")
    if is_chance and not any(0 <= each.value <= 1 for each in read):
        return say("A chance lies between never and always. Yours is outside that range.")
    # 1% may be 1/101 rounded as well as a slip that gives 1/100, so it shows no slip.
    if any(each.digits == 1 and each.step < 1 and each.rounds_from(target) for each in read):
        slips = ()
    fitting = [
        slip.hint
        for slip in slips
        if slip.value != target
        and any(each.matches(Fraction(slip.value), FLOAT_SLACK) for each in read)
    ]
    # Two slips can give one number, and then either may be the student's.
    if fitting := list(dict.fromkeys(fitting)):
        if len(fitting) == 1 or fitting[1] is Hint.OPPOSITE:
            return fitting[0]
        return say("{hint} Or else: {other}", hint=fitting[0], other=fitting[1])
    # Said of any one-digit decimal, near or not, so that guessing learns nothing.
    if any(each.digits == 1 and each.step < 1 for each in read):
        return say("Give a fraction, or at least two significant digits.")
    if any(abs(each.value - target) <= _CLOSE * abs(target) for each in read):
        return say(
            "Close. Round only at the end. A fraction must be exact, and every digit that you "
            "type counts, even a last zero."
        )
    if is_chance:
        return say("List the cases, make sure that they are equally likely, and count again.")
    return say("Write out each step, and try a smaller case that you can count by hand.")


def _each_outcome(answer: object, truth: Distribution) -> Verdict:
    if not truth.law.bounded:
        raise OptionError("This distribution has no last outcome. Check d[k] or d.mean().")
    outcomes = list(truth)
    if isinstance(answer, Mapping):
        given = dict(answer)
    else:
        assert isinstance(answer, Iterable)
        chances = list(answer)
        given = dict(zip(outcomes, chances, strict=True)) if len(chances) == len(outcomes) else {}
    others = [given[outcome] for outcome in given.keys() - set(outcomes)]
    if not given.keys() >= set(outcomes) or not all(check(other, 0) for other in others):
        if isinstance(answer, Mapping) and given.keys() == {outcome + 1 for outcome in outcomes}:
            return _verdict(False, say("Look again at the smallest outcome that can happen."))
        return _verdict(False, say("Give one chance for each outcome that can happen."))
    for outcome in outcomes:
        if not (verdict := check(given[outcome], truth[outcome])):
            hint = say("Look at the outcome {outcome}. {hint}", outcome=outcome, hint=verdict.hint)
            return _verdict(False, hint)
    return _verdict(True, "")
