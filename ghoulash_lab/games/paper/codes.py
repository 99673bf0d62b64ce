"""One student's choices as a short code to paste, such as `GH-62DQ-0Z81-Z`. It holds no name.

After GH come Crockford's base-32 digits: one for the number of zones, then the choices as one
number, then two check digits, which catch any one wrong digit and any two swapped.
"""

import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

from ghoulash_lab.errors import MAX_COUNT, NotationError, whole_number
from ghoulash_lab.games.paper.odds import defaults
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.language import marked

PREFIX = "GH"

_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")
_PRIME = 1021  # the largest that two digits can hold


def encode(choices: Iterable[int], zones: int | None = None) -> str:
    """The code for the zones that a student chose, in order. Zones count from 1."""
    zones = defaults.number("zones", zones, MAX_ZONES)
    chosen = list(islice(choices, MAX_COUNT + 1))
    whole_number("The number of choices", len(chosen), 1, MAX_COUNT)
    number = 1  # so that a run of first zones keeps its length
    for zone in chosen:
        number = number * max(zones, 2) + whole_number("A zone", zone, 1, zones) - 1
    body = [zones, *_digits(number, len(_DIGITS))]
    text = "".join(_DIGITS[digit] for digit in (*body, *_check(body)))
    return "-".join([PREFIX, *re.findall(".{1,4}", text)])


def decode(code: str, zones: int | None = None) -> list[int]:
    """The choices in a code, or in plain digits such as `314152` or `3 1 4 1 5 2`."""
    zones = defaults.number("zones", zones, MAX_ZONES)
    if len(code) > 4 * MAX_COUNT:
        raise NotationError(
            marked(
                "{text} is over the limit of {most:,} choices.", text=quoted(code), most=MAX_COUNT
            )
        )
    text = unicodedata.normalize("NFKC", code).upper().strip()
    choices = _unpacked(text, zones) if text.startswith(PREFIX) else _plain(text, zones)
    if not choices:
        raise NotationError(
            marked(
                "{text} is neither a code, which starts with {prefix}, nor a row of zones.",
                text=quoted(code),
                prefix=PREFIX,
            )
        )
    if wrong := [zone for zone in choices if not 1 <= zone <= zones]:
        raise NotationError(
            marked(
                "{text} names zone {zone}. Zones go from 1 to {zones}.",
                text=quoted(code),
                zone=wrong[0],
                zones=zones,
            )
        )
    return choices


def quoted(text: str) -> str:
    """What was pasted, cut short, and without the escapes that `repr` would show."""
    words = " ".join("".join(c if c.isprintable() else " " for c in text[:200]).split())
    return f"'{words}'" if len(words) <= 40 else f"'{words[:39]}…'"


def _plain(text: str, zones: int) -> list[int]:
    if not re.fullmatch(r"[0-9\s,;-]*", text):
        return []
    # From ten zones on, 12 could be one choice or two, so each must stand apart.
    return [int(word) for word in re.findall("[0-9]" if zones < 10 else "[0-9]{1,9}", text)]


def _unpacked(text: str, zones: int) -> list[int]:
    letters = re.sub(r"[\W_]", "", text.removeprefix(PREFIX)).translate(_LOOK_ALIKES)
    digits = [_DIGITS.find(letter) for letter in letters]
    body = digits[:-2]
    if len(body) < 2 or -1 in digits or _check(body) != digits[-2:]:
        raise NotationError(
            marked("The code {text} is mistyped or cut short. Copy it again.", text=quoted(text))
        )
    if body[0] != zones:
        raise NotationError(
            marked(
                "The code {text} is for {its} zones, not {zones}.",
                text=quoted(text),
                its=body[0],
                zones=zones,
            )
        )
    return [digit + 1 for digit in _digits(_number(body[1:]), max(zones, 2))[1:]]


def _check(body: list[int]) -> list[int]:
    """The two digits that bring the whole code to a multiple of the prime."""
    return list(divmod(-_number([*body, 0, 0]) % _PRIME, len(_DIGITS)))


def _number(digits: list[int]) -> int:
    number = 0
    for digit in digits:
        number = number * len(_DIGITS) + digit
    return number


def _digits(number: int, base: int) -> list[int]:
    digits = []
    while number:
        number, digit = divmod(number, base)
        digits.append(digit)
    return digits[::-1]
