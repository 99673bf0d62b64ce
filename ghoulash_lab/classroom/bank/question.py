"""A problem with numbers left open, and the question that a student's code makes of it."""

import hashlib
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from ghoulash_lab.classroom.checking import Verdict, mark
from ghoulash_lab.classroom.slips import Slip
from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.games.paper.odds.defaults import house_hunter
from ghoulash_lab.language import figure, language, marked, speaking

MAX_CODE = 40
# Before a code, it keeps the rest as it stands. Sheets that were printed as 07 or #7 need it.
VERBATIM = "="

ZONES = house_hunter().number("zones")
LIMIT = house_hunter().number("wound_limit")


@dataclass(frozen=True)
class Question:
    """Its repr is its text. `answer` and `solution` are for the teacher."""

    text: str
    answer: Fraction | float
    solution: str
    _slips: Iterable[Slip]
    _is_chance: bool = True
    # Right too: what comes of rounding a step, where the lesson or the solution does so.
    _as_taught: Fraction | None = None
    _lang: str = field(default_factory=language)

    def __post_init__(self) -> None:
        # Of slips that give one number, a student hears only the first, so the key lists no other.
        wrong: dict[Fraction | float, Slip] = {}
        for slip in self._slips:
            if slip.value != self.answer:
                wrong.setdefault(slip.value, slip)
        object.__setattr__(self, "_slips", tuple(wrong.values()))
        object.__setattr__(self, "solution", re.sub(r"\^(\d+)", _raised, self.solution))

    def check(self, answer: object) -> Verdict:
        with speaking(self._lang):
            return mark(answer, self.answer, self._slips, self._is_chance, self._as_taught)

    def __repr__(self) -> str:
        return str(self.text)

    def _written(self, value: Fraction | float, longest: int = 10**7) -> str:
        """An answer as a key prints it: exactly if that is short, and to four digits."""
        scale, sign = (100, "%") if self._is_chance else (1, "")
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


def _raised(power: re.Match[str]) -> str:
    return power[1].translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))


def _hashed(text: str) -> int:
    return int.from_bytes(hashlib.sha256(text.encode()).digest())


def read_code(code: object) -> str:
    """A student's code in its one spelling: upper case, no spaces, and 7 for 07, 7. or #7."""
    if isinstance(code, bool) or not (isinstance(code, str) or hasattr(code, "__index__")):
        raise OptionError(f"A student's code must be text or a whole number, not {shown(code)}.")
    typed = code if isinstance(code, str) else shown(int(code))
    letters = unicodedata.normalize("NFKC", typed[: 10 * MAX_CODE]).upper()
    text = "".join(c for c in letters if unicodedata.category(c)[0] not in "CZ")
    if len(text) > MAX_CODE or len(typed) > 10 * MAX_CODE:
        raise OptionError(
            marked("That code is over the limit of {most} characters.", most=MAX_CODE)
        )
    number = re.fullmatch(r"[#(]?0*([0-9]+)[.)]?", text)
    return number[1] if number else text


def added(terms: Iterable[object]) -> str:
    return " + ".join(map(str, terms))


def listed(items: Iterable[object]) -> str:
    return ", ".join(map(str, items))


def share(percent: int) -> Fraction:
    return Fraction(percent, 100)
