"""A reference sheet: short rules under headings, for a notebook, a terminal or the companion."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from html import escape

from ghoulash_lab.errors import one_of
from ghoulash_lab.language import again
from ghoulash_lab.probability.page import TEXT_WIDTH, Footnote, Page, Part, Quiet, Step, Title
from ghoulash_lab.provenance import Assumption, quiet_line

TERM_WIDTH = 24


@dataclass(frozen=True, slots=True)
class Entry:
    term: str
    rule: str

    def text(self) -> str:
        term = f"  {again(self.term)}  ".ljust(TERM_WIDTH)
        return textwrap.fill(
            again(self.rule),
            TEXT_WIDTH,
            initial_indent=term,
            subsequent_indent=" " * TERM_WIDTH,
            break_on_hyphens=False,
        )

    def html(self) -> str:
        return (
            '<div style="display:flex;flex-wrap:wrap;column-gap:1em;padding:.25em 0;'
            'border-top:1px solid rgba(128,128,128,.25)">'
            f'<div style="flex:0 0 10em;opacity:.75">{escape(again(self.term))}</div>'
            f'<div style="flex:1 1 18em">{escape(again(self.rule))}</div></div>'
        )


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Sheet:
    """`sheet["knight"]` is what it says under that term, wherever the term stands."""

    title: str
    subtitle: str
    sections: tuple[Section, ...]
    assumptions: tuple[Assumption, ...]

    def __repr__(self) -> str:
        return f"Sheet({self.title!r})"

    def __str__(self) -> str:
        return str(self.summary())

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(_key(entry.term) for entry in self._entries()))

    def __getitem__(self, term: str) -> str:
        key = one_of("entry", _key(term) if isinstance(term, str) else term, self)
        return " ".join(again(e.rule) for e in self._entries() if _key(e.term) == key)

    def summary(self) -> Page:
        """What a notebook shows, for `print`."""
        parts: list[Part] = [Title(again(self.title))]
        if self.subtitle:
            parts.append(Quiet(again(self.subtitle)))
        for section in self.sections:
            parts += [Step(again(section.heading)), *section.entries]
        if line := quiet_line(self.assumptions):
            parts.append(Footnote(line))
        return Page(parts)

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _entries(self) -> Iterator[Entry]:
        return (entry for section in self.sections for entry in section.entries)


def _key(term: str) -> str:
    """The English term, whatever language the sheet was made in."""
    return "-".join(getattr(term, "template", term).casefold().split())
