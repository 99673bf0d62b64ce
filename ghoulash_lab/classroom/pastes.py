"""A class's choices from pasted text: codes, digits, a chat, columns of a sheet, or a tally.

The pooling widget shows these errors, so they are `marked` and give no advice about Python.
"""

from __future__ import annotations

import csv
import os
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from ghoulash_lab.classroom.choices import (
    CODE_WORDS,
    LEAST_TALLY,
    MARKS,
    MAX_BYTES,
    MOST_REPORTED,
    NO_SHARES,
    SUMMARY,
    TOTAL,
    Entry,
    Rows,
    counts_beside,
    is_numbering,
    rows_of,
    rows_of_tally,
    summed,
    table_of,
    within_limit,
)
from ghoulash_lab.errors import NotationError, OptionError, shown
from ghoulash_lab.files import as_path, read_text
from ghoulash_lab.games.paper import codes
from ghoulash_lab.games.paper.odds import defaults, labels, records
from ghoulash_lab.games.paper.odds.labels import folded, plain, zone_in
from ghoulash_lab.games.paper.odds.records import MAX_ROWS
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.language import joined, marked

if TYPE_CHECKING:
    import polars as pl

_CODE = re.compile(rf"\b{codes.PREFIX}(?:[-–‐‑][0-9A-Z]+)+", re.IGNORECASE)
_DIGITS = r"[0-9][0-9\s,;-]*"
# The time that opens a message, perhaps after a date, and then who sent it.
_STAMP = re.compile(
    r"\[?(?:[0-9]{1,4}[-/.][0-9]{1,2}[-/.][0-9]{1,4},? )?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?"
    r"(?: ?[ap]\.? ?m\b\.?)?(?:\]|(?=\s|$))[\s-]*",
    re.IGNORECASE,
)
_QUOTE = re.compile(
    r"\b(?:react|repl[iy]|liked|loved|reacci|respondi|respuesta a)[^\"“«:]{0,30}[\"“«][^\"”»]*.?",
    re.IGNORECASE,
)
_NAMED = re.compile(r"((?=[0-9 ]*[^\W\d_])[^:\t,;]+(?:, ?[^\W\d][^:\t,;]*)?)[:\t,;]\s*(.+)")
_NAMED_RUN = re.compile(r"([^\W\d][^0-9]*)\s([0-9]{4,})")
_ROW = re.compile(r"([0-9]{1,9})(?:[.)]\s+|\)|[\s:;,]+)(.+)")
_PAIR = re.compile(r"(zon[ea] ?)?([0-9]{1,2})[\s:;,=–-]+([0-9]{1,3})", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class _Line:
    number: int
    text: str
    name: str = ""


def pool(
    pasted: str | os.PathLike[str] | Iterable[Any], *, zones: int | None = None
) -> pl.DataFrame:
    """Read a class's choices from pasted text, as the table that `read_choices` gives.

    Each line is one student's code, or plain digits such as 314152. Names and the numbers of rows
    are dropped. So are a chat's talk, reactions and quoted replies, and, if it has codes, its
    messages of under four digits.

    A code that is sent twice, or during a duel and again at its end, counts once. Equal codes
    under different names are two students. With no names, a repeat needs four choices to be seen.

    Args:
        pasted: Text, a list of lines, a tally, or a file's `Path`. Text is never taken for the
            name of a file.
        zones: How many zones the Ghoul has. By default, House Hunter's.

    >>> pool("GH-62DQ-0Z81-Z\\nAna: 3 1 4")["zone"].len()
    13
    """
    return table_of(pasted_rows(pasted, zones))


def pasted_rows(pasted: str | os.PathLike[str] | Iterable[Any], zones: int | None = None) -> Rows:
    zones = defaults.number("zones", zones, MAX_ZONES)
    if labels.is_tally(pasted):
        return rows_of_tally(records.read_counts(pasted, zones))
    if labels.may_be_tally(pasted, zones):
        raise OptionError(records.TALLY_OR_NOT)
    if isinstance(pasted, os.PathLike):
        pasted = read_text(as_path(pasted), MAX_BYTES)
    items = _items(pasted)
    texts = (" ".join(map(str, i)) if isinstance(i, list | tuple) else i for i in items)
    lines = [_Line(n, text) for n, i in enumerate(texts, 1) if (text := plain(i, MAX_BYTES))]
    coded = any(_CODE.search(line.text) for line in lines)
    heading = lines.pop(0).text if lines and _is_heading(lines[0].text) else ""
    counts = None
    if not coded and (cells := _cells(heading, lines)):
        lines, counts = _column(cells, lines, zones)
    # Alone on a line, 10:31 may be part of a tally, but among codes it is a time.
    elif any(_STAMP.match(ln.text) and (coded or not _PAIR.fullmatch(ln.text)) for ln in lines):
        lines = list(_messages(lines, coded))
    else:
        counts = None if coded else _tally(lines, zones)
        # A list of lists holds choices alone.
        if counts is None and all(isinstance(item, str) for item in items):
            lines = _unnumbered(lines, zones)
    return rows_of_tally(counts) if counts else rows_of(_entries(lines, zones))


def is_chat(text: str) -> bool:
    """Whether it opens with a message's time, or with a sender's name over a time."""
    first, second, *_ = *map(plain, text.strip().split("\n", 2)[:2]), ""
    return bool(_STAMP.match(first) or _STAMP.fullmatch(second))


def _items(pasted: object) -> list[Any]:
    if not isinstance(pasted, Iterable) or isinstance(pasted, bytes) or labels.is_table(pasted):
        raise OptionError(f"Paste codes as text or as a list, not {shown(pasted)}.")
    if isinstance(pasted, str) and len(pasted) > MAX_BYTES:
        raise OptionError(
            marked("The paste is longer than the limit of {most:,} characters.", most=MAX_BYTES)
        )
    items = pasted.splitlines() if isinstance(pasted, str) else list(islice(pasted, MAX_ROWS + 1))
    if len(items) > MAX_ROWS:
        raise OptionError(marked("There are more lines than the limit of {most:,}.", most=MAX_ROWS))
    return items


def _is_heading(text: str) -> bool:
    """What is copied from a sheet brings its heading. "Zone 3" is a choice."""
    words = re.sub(r"\(.{,20}\)|\b[Qq][0-9]+|^[0-9]+\.(?=\s*[^\W\d])", "", plain(text))
    named = re.search(rf"\b(?:{labels.ZONE_WORDS}|{CODE_WORDS})\b", folded(text))
    return bool(named) and not (_CODE.search(text) or re.search(r"\d", words) or zone_in(text))


def _messages(lines: Sequence[_Line], coded: bool) -> Iterator[_Line]:
    """What in a chat may hold choices, under its sender's name."""
    name, awaited = "", False
    for line in lines:
        text, is_message = _QUOTE.sub("", line.text), awaited
        if stamp := _STAMP.match(text):
            text = text[stamp.end() :]
            name, colon, said = text.partition(":")
            if colon and not _CODE.search(name):
                text = said.strip()
            else:
                name = ""
            awaited, is_message = not text, True
        # Among codes, a small number answers some other question.
        small = re.fullmatch(_DIGITS, text) and not is_message if coded else re.search(r"\d", text)
        if small or re.search(
            rf"(?i)\b{codes.PREFIX}\W?[0-9]|[0-9](?:[ ,;]{{0,2}}[0-9]){{3}}", text
        ):
            yield _Line(line.number, text, name)


def _cells(heading: str, lines: Sequence[_Line]) -> list[list[str]]:
    """The heading and the lines cut into cells, if they are several columns of a sheet."""
    texts = [heading, *(line.text[:5000] for line in lines)]
    for mark in "\t;,":
        if mark in heading and any(mark in text for text in texts[1:]):
            try:
                return [next(csv.reader([text], delimiter=mark)) for text in texts]
            except csv.Error:
                break
    return []


def _column(
    cells: Sequence[Sequence[str]], lines: Sequence[_Line], zones: int
) -> tuple[list[_Line], list[int] | None]:
    """The column of choices, and the counts if it is that of a tally."""
    header, *rows = cells
    words = list(map(folded, header))
    places = [p for p, w in enumerate(words) if re.fullmatch(labels.ZONE_WORDS, w)]
    places = places or [p for p, w in enumerate(words) if _is_heading(w) and not MARKS.search(w)]
    if len(places) != 1 or any(len(row) > len(header) for row in rows):
        raise NotationError(marked("It is not clear which column has the choices. Paste it alone."))
    if total := bool(TOTAL.fullmatch(folded(rows[-1][0]))):
        rows = rows[:-1]

    def column(place: int) -> list[str]:
        return [row[place].strip() if place < len(row) else "" for row in rows]

    texts = column(places[0])
    chosen = [zone for text in texts if 1 <= (zone := zone_in(text) or 0) <= zones]
    others = ((each, column(p)) for p, each in enumerate(header[:100]) if p != places[0])
    counts = counts_beside(chosen, others, zones) if len(chosen) == len(texts) else None
    found = [replace(line, text=text) for line, text in zip(lines, texts, strict=False) if text]
    # Only a tally has a total, so among students it is reported.
    return [*found, lines[-1]] if total else found, counts


def _tally(lines: Sequence[_Line], zones: int) -> list[int] | None:
    """The counts, if each line pairs a zone with one. What may be a tally or not is refused."""
    texts = [line.text[:5000] for line in lines]
    if any(re.search(r"[0-9] ?%", text) for text in texts):
        raise NotationError(NO_SHARES)
    if texts and TOTAL.match(texts[-1].casefold()):
        texts.pop()
    pairs = [pair for text in texts if (pair := _PAIR.fullmatch(text))]
    chosen, numbers = [int(pair[2]) for pair in pairs], [pair[3] for pair in pairs]
    if pairs and len(pairs) == len(texts) and set(chosen) <= set(range(1, zones + 1)):
        many = len(set(chosen)) == len(chosen) >= LEAST_TALLY
        no_choices = zones < 10 and re.search(f"[^1-{zones}]", "".join(numbers))
        if all(pair[1] for pair in pairs) or (many and no_choices):
            return summed(chosen, numbers, zones)
        if many:
            raise _tally_or_not()
    if _is_bare_tally(texts, zones):
        raise _tally_or_not()
    return None


def _is_bare_tally(texts: Sequence[str], zones: int) -> bool:
    """A small number for each zone, across or down. Longer ones are runs of choices, as 314 is."""
    across = len(texts) == 2 and re.findall("[0-9]+", texts[0]) == [
        str(zone) for zone in range(1, zones + 1)
    ]
    if len(texts) == 1 or across:
        numbers = re.findall("[0-9]+", texts[-1])
        listed = across or bool(re.search("[,;\t]", texts[0]))
    else:
        numbers, listed = [re.split(r"[:\t]", text)[-1].strip() for text in texts], False
    if len(numbers) != zones or not all(re.fullmatch("[0-9]{1,3}", each) for each in numbers):
        return False
    no_zones = any(not 1 <= int(each) <= zones for each in numbers)
    return zones >= LEAST_TALLY and min(map(len, numbers)) < 3 and (listed or no_zones)


def _tally_or_not() -> NotationError:
    return NotationError(
        marked(
            "This could be a tally, or the choices themselves. For a tally, write a line for each "
            "zone, such as 'Zone 1: 4'. For choices, write each student's as 'Ana: 314152'."
        )
    )


def _unnumbered(lines: list[_Line], zones: int) -> list[_Line]:
    """The lines less their first numbers, if those count the rows."""
    rows = [row for line in lines if (row := _ROW.fullmatch(line.text))]
    firsts = [row[1] for row in rows]
    if len(rows) < len(lines) or not is_numbering(firsts) or int(firsts[0]) > 1:
        return lines
    bare = all(re.fullmatch(r"(?:[0-9]{1,2}[\s,;]+)+[0-9]{1,2}", row[0]) for row in rows)
    if bare and 1 <= int(firsts[0]) <= int(firsts[-1]) <= zones:
        raise NotationError(
            marked(
                "The first number of each line could be the row's number, or a choice. Write each "
                "student's choices as 'Ana: 314152', or a tally as 'Zone 1: 4'."
            )
        )
    return [replace(line, text=row[2]) for line, row in zip(lines, rows, strict=True)]


def _entries(lines: Iterable[_Line], zones: int) -> list[Entry]:
    entries: list[Entry] = []
    faults, total = [], 0
    for line in lines:
        try:
            for entry in _read(line, zones):
                entries.append(entry)
                total = within_limit(total + len(entry.zones))
        except NotationError as error:
            faults.append(marked("Line {line}: {fault}", line=line.number, fault=error.args[0]))
            if len(faults) == MOST_REPORTED:
                break
    if faults:
        raise NotationError(joined(faults, " "))
    if not entries:
        raise NotationError(marked("There are no codes here. Paste one to a line."))
    return entries


def _read(line: _Line, zones: int) -> Iterator[Entry]:
    text, name = _unlabelled(line.text, line.name)
    found = _CODE.findall(line.text)
    if not found and 1 <= (zone := zone_in(text) or 0) <= zones:
        yield Entry([zone])
        return
    for code in found or [text]:
        sizes = [len(group) for group in re.findall("[0-9]+", code)]
        # Choices come singly or in even groups, as in 314 152 6.
        uneven = len(set(sizes[:-1])) > 1 or sizes[-1:] > sizes[:1]
        if uneven and zones < 10 and re.fullmatch(_DIGITS, code):
            raise NotationError(
                marked(
                    "{text} may hold counts, or the number of a row. Write only the choices, "
                    "with no gaps.",
                    text=codes.quoted(code),
                )
            )
        yield Entry(codes.decode(code, zones), code.upper().startswith(codes.PREFIX), folded(name))


def _unlabelled(text: str, name: str) -> tuple[str, str]:
    """What follows a row's number and a student's name, and that name."""
    if zone_in(text):
        return text, name
    numbered = re.fullmatch(r"[0-9]{1,9}(?:[.:]\s|\)|[\s,;](?=\s*[^\W\d]))\s*(.+)", text)
    tabbed = re.fullmatch(r"([0-9]+)\t\s*([0-9]{3,})", text)
    if numbered:
        text = numbered[1]
    elif tabbed and len(tabbed[1]) < len(tabbed[2]):
        text = tabbed[2]
    named = _NAMED.fullmatch(text) or _NAMED_RUN.fullmatch(text)
    if not named or zone_in(named[1].strip()) or SUMMARY.fullmatch(folded(named[1])):
        return text, name
    return named[2], name or ("" if _CODE.search(named[1]) else named[1])
