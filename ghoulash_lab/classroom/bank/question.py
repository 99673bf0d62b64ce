"""What a lesson is made of, and how a student's code turns its problems into questions."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ghoulash_lab.classroom.slips import Slip
from ghoulash_lab.classroom.verdicts import Verdict, mark
from ghoulash_lab.errors import MAX_COUNT, OptionError, shown
from ghoulash_lab.games.paper.odds.defaults import house_hunter
from ghoulash_lab.language import figure, language, marked, say, speaking

# Before a code, it keeps the rest as it stands. Sheets that were printed as 07 or #7 need it.
VERBATIM = "="

ZONES = house_hunter().number("zones")
LIMIT = house_hunter().number("wound_limit")
BATTLE_RULES = marked(
    "Unless a question says otherwise, a Ghoul has {zones} zones, and any is as likely to be its "
    "weak spot. You name zones, never one twice, until you hit it. Each miss costs one wound, and "
    "the hit costs none."
)


@dataclass(frozen=True)
class Question:
    """Its repr is its text. `answer` and `solution` are for the teacher."""

    text: str
    answer: Fraction | float
    solution: str
    slips: Iterable[Slip]
    is_chance: bool = True
    # Right too: what comes of rounding a step, where the lesson or the solution does so.
    as_taught: Fraction | None = None
    _lang: str = field(default_factory=language)

    def __post_init__(self) -> None:
        # Of slips that give one number, a student hears only the first, so the key lists no other.
        wrong: dict[Fraction | float, Slip] = {}
        for slip in self.slips:
            if slip.value != self.answer:
                wrong.setdefault(slip.value, slip)
        object.__setattr__(self, "slips", tuple(wrong.values()))
        object.__setattr__(self, "solution", re.sub(r"\^(\d+)", _raised, self.solution))

    def check(self, answer: object) -> Verdict:
        with speaking(self._lang):
            return mark(answer, self.answer, self.slips, self.is_chance, self.as_taught)

    def __repr__(self) -> str:
        return str(self.text)

    def written(self, value: Fraction | float, longest: int = 10**7) -> str:
        """An answer as a key prints it: exactly if that is short, and to four digits."""
        scale, sign = (100, "%") if self.is_chance else (1, "")
        digits = f"{float(value * scale):.4g}"
        with speaking(self._lang):
            rough = figure(digits + sign)
        if not isinstance(value, Fraction) or value.denominator > longest:
            return f"≈ {rough}"
        if value.denominator == 1:
            return str(value)
        return f"{value} {'=' if Fraction(digits) == value * scale else '≈'} {rough}"


@dataclass(frozen=True, slots=True)
class Problem:
    ask: Callable[..., Question]
    options: Mapping[str, Sequence[Any]]

    def numbers(self, place: str, code: str) -> dict[str, Any]:
        """By hash, which unlike `random` is the same in every Python. Old sheets rest on this."""
        code = code.removeprefix(VERBATIM)
        return {
            name: values[_hashed(f"{place}/{name}/{code}") % len(values)]
            for name, values in self.options.items()
        }


def problem(**options: Sequence[Any]) -> Callable[[Callable[..., Question]], Problem]:
    return lambda ask: Problem(ask, options)


@dataclass(frozen=True, slots=True)
class Guess:
    text: str
    options: Sequence[str]
    # The place of the right option, and the reason.
    settle: Callable[[], tuple[int, str]]


def nearest(
    text: str,
    marks: Sequence[float],
    truth: Callable[[], float | Fraction],
    reason: Callable[[float], str],
) -> Guess:
    """A prediction whose options are round numbers, of which the nearest is right."""

    def settle() -> tuple[int, str]:
        value = float(truth())
        return marks.index(min(marks, key=lambda mark: abs(mark - value))), reason(value)

    if max(marks) < 1:
        return Guess(text, [say("About {share:.0%}", share=mark) for mark in marks], settle)
    return Guess(text, [say("About {number}", number=mark) for mark in marks], settle)


@dataclass(frozen=True, slots=True)
class Lesson:
    """A prediction to open with, the steps of a derivation, and problems to practise on."""

    number: int
    title: str
    _rules: str
    guess: Callable[[], Guess]
    # No step's question gives away another's answer.
    steps: Callable[[], tuple[Question, ...]]
    problems: Sequence[Problem]

    def rules(self) -> str:
        return say(self._rules, zones=ZONES, limit=LIMIT, battle=say(BATTLE_RULES, zones=ZONES))

    def numbers(self, code: str) -> list[dict[str, object]]:
        """What a code, as `read_code` spells it, puts into each problem."""
        return [
            problem.numbers(f"{self.number}.{place}", code)
            for place, problem in enumerate(self.problems, 1)
        ]

    def questions(self, code: str) -> tuple[Question, ...]:
        pairs = zip(self.problems, self.numbers(code), strict=True)
        return tuple(problem.ask(**numbers) for problem, numbers in pairs)


def _raised(power: re.Match[str]) -> str:
    return power[1].translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest())


def read_code(code: object) -> str:
    """A student's code in its one spelling: upper case, no spaces, and 7 for 07, 7. or #7."""
    if isinstance(code, bool) or not (isinstance(code, str) or hasattr(code, "__index__")):
        raise OptionError(f"A student's code must be text or a whole number, not {shown(code)}.")
    typed = code if isinstance(code, str) else shown(int(code))
    if len(typed) > MAX_COUNT:
        raise OptionError(
            marked("That code is over the limit of {most} characters.", most=MAX_COUNT)
        )
    letters = unicodedata.normalize("NFKC", typed).upper()
    text = "".join(c for c in letters if unicodedata.category(c)[0] not in "CZ")
    number = re.fullmatch(r"[#(]?0*([0-9]+)[.)]?", text)
    return number[1] if number else text


def added(terms: Iterable[object]) -> str:
    return " + ".join(map(str, terms))


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def share(percent: int) -> Fraction:
    return Fraction(percent, 100)
