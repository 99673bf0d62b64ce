"""What the labels in people's data mean: a zone, a heading, or the index of a tally."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any

from ghoulash_lab.errors import OptionError

# These match folded text.
ZONE_WORDS = "zones?|weak ?spots?|choices?|zonas?|puntos? debil(?:es)?|eleccion(?:es)?"
_PEOPLE = "students|pupils|people|hands|responses|alumn[oa]s|estudiantes|personas|respuestas"
ZONES = re.compile(rf"\b(?:{ZONE_WORDS})\b")
COUNTS = re.compile(
    r"^(?!.*\b(?:cumulative|expected|acumulad[oa]))"
    r".*?\b(?:count|tally|freq|frequency|votes|recuento|cuenta|conteo|frecuencia|votos|cantidad)\b"
    rf"|^(?:len|times chosen|veces|(?:how many|number of|no of|numero de) (?:{_PEOPLE}).*)$"
)
PERHAPS_COUNTS = re.compile(rf"^(?:n|f|size|totals?|how many.*|{_PEOPLE})$")
SHARES = re.compile(r"\b(?:per ?cent\w*|pct|share|relativ[ea]|propor[tc]ion|porcentaje)\b")
# Numbers that tell of a student, or are worked out from the counts.
NO_COUNTS = re.compile(
    r"\b(?:id|entry|student|response|code|age|year|class|group|period|round|points|score|grade"
    r"|date|day|time|timestamp|cumulative|expected"
    r"|alumn[oa]|codigo|edad|curso|clase|grupo|ronda|puntos|nota|fecha|hora|acumulad[oa])\b"
)

_WORD, _ACCENT = re.compile(r"[^\W_]+"), re.compile("[\u0300-\u036f]")
_NUMBER = r"(?:zon[ea] ?|#|\+)?([0-9]{1,9})"
_ZONE = re.compile(
    rf"'?{_NUMBER}(?:[.,]0*)?(?:e\+0+)?"
    rf"|{_NUMBER} ?[-–—:.)(=] ?[^\W\d][^?]*"  # 3 - chest
    rf"|[^\W\d][^?(]*\({_NUMBER}\)"  # Chest (3)
)


def plain(cell: object, limit: int = 5000) -> str:
    """A cell less its invisible marks. Past 15 digits, a spreadsheet has rounded a number."""
    if isinstance(cell, float) and cell.is_integer() and cell < 10**15:
        cell = int(cell)
    text = unicodedata.normalize("NFKC", str(cell)[:limit])
    if not text.isprintable():
        text = text.translate({ord(c): None for c in set(text) if unicodedata.category(c) == "Cf"})
    return text.strip()


def folded(cell: object) -> str:
    """Its words alone, in small letters with no accents."""
    letters = unicodedata.normalize("NFD", plain(cell).casefold().replace("%", " percent "))
    return " ".join(_WORD.findall(_ACCENT.sub("", letters)))


def zone_in(text: str) -> int | None:
    """The number in `3`, `3.0`, `Zone 3`, `3 - chest` or `Chest (3)`, be it a zone or too high."""
    if len(text) > 200 or not (found := _ZONE.fullmatch(text.casefold())):
        return None
    if found[1]:
        return int(found[1])
    # "1 : Zone 3" contradicts itself, and "1. Pick a zone" is a question.
    number = found[2] or found[3]
    words = re.sub(rf"\b(?:zon[ea] ?)?{number}\b", "", folded(text))
    return None if re.search(r"\d", words) or ZONES.search(words) else int(number)


def is_table(given: object) -> bool:
    """Frames and series are known by their shape, so that no library is imported."""
    return hasattr(given, "columns")


def is_series(given: object) -> bool:
    """Whether it is a pandas series with labels, and not just the positions from 0."""
    series: Any = given
    if is_table(given) or not (hasattr(given, "items") and hasattr(given, "index")):
        return False
    return any(label != place for place, label in enumerate(series.index.tolist()))


def is_tally(given: Any) -> bool:
    """Whether its type or its headings show that it counts choices, and does not list them."""
    if is_series(given):
        return _says_counts(given.name) or bool(ZONES.search(folded(given.index.name)))
    if is_table(given):
        return len(given.columns) <= 2 and any(map(_says_counts, given.columns))
    return isinstance(given, Mapping)


def may_be_tally(given: Any, zones: int) -> bool:
    """A series whose labels could be zones as well as students."""
    if not is_series(given) or ZONES.search(folded(given.name)):
        return False
    return all(1 <= (zone_in(plain(label)) or 0) <= zones for label in given.index)


def labelled(name: str, given: Any, shares: bool = True) -> list[tuple[Any, Any]] | None:
    """Each label with its number, from a mapping, a series or a table. None if it has no labels."""
    if isinstance(given, Mapping):
        return list(given.items())
    if is_table(given):
        heading = _column_of_numbers(name, list(given.columns))
        others = [each for each in given.columns if each != heading]
        keys = [each for each in others if ZONES.search(folded(each))] or others
        if is_series(given[heading]) and not keys:
            return labelled(name, given[heading], shares)
        if not keys:
            raise OptionError(f"As a table, {name} needs a column 'zone' beside its numbers.")
        labels = zip(*(given[key].to_list() for key in keys), strict=True)
        pairs: Iterable[tuple[Any, Any]] = zip(labels, given[heading].to_list(), strict=True)
    elif is_series(given):
        heading, pairs = given.name, given.items()
    else:
        return None
    if not shares and SHARES.search(folded(heading)):
        raise OptionError(f"{name} holds shares. Counts are needed: how many chose each zone.")
    single = ((key[0] if isinstance(key, tuple) and len(key) == 1 else key, n) for key, n in pairs)
    # `value_counts` may count those who gave no answer.
    return [(key, n) for key, n in single if str(key) not in ("None", "nan", "<NA>")]


def _says_counts(heading: object) -> bool:
    words = folded(heading)
    return bool(COUNTS.search(words) or (SHARES.search(words) and not NO_COUNTS.search(words)))


def _column_of_numbers(name: str, headings: list[Any]) -> Any:
    every = {each: folded(each) for each in headings}
    free = {h: words for h, words in every.items() if not NO_COUNTS.search(words)}
    counts = [h for h, words in every.items() if COUNTS.search(words) and not SHARES.search(words)]
    loose = [h for h, words in free.items() if PERHAPS_COUNTS.search(words) or SHARES.search(words)]
    found = counts or loose or [h for h, words in free.items() if not ZONES.search(words)]
    if len(found) != 1:
        raise OptionError(f"As a table, {name} needs a column 'zone' and one column 'count'.")
    return found[0]
