"""A short document that reads the same in a terminal and in a notebook.

The HTML takes its ink from the notebook and paints no backdrop, so it suits any theme.
"""

import re
import textwrap
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from html import escape
from typing import Protocol, Self, TypeVar

# The colours of pages and charts. The solid ones keep a contrast of 3 on white and on black.
INK = "#797979"
BRIGHT_INK = "#d0d0d0"  # only on a backdrop that is known to be dark
GRID = "#80808033"
ACCENT = "#2f9461"
SECOND = "#c9700f"  # set against the accent, and always with a shape of its own
MUTED = "#80808059"
DEEPEST = 0.6  # the opacity of a heat map's tint at 100%, under which any theme's ink still reads


Item = TypeVar("Item")

TEXT_WIDTH = 88
MOST_ROWS = 24

_RULE = "1px solid rgba(128,128,128,.35)"
_SOFT = "opacity:.75"
_POWER = re.compile(r"\^(?:(\w+)|\(([^()]+)\))")


class Part(Protocol):
    def text(self) -> str: ...
    def html(self) -> str: ...


class Page(str):
    """Plain text, which a notebook shows typeset. Print it, search it, or end a cell with it."""

    _parts: tuple[Part, ...]

    def __new__(cls, parts: Iterable[Part]) -> Self:
        parts = tuple(parts)
        text = "\n".join(part.text() for part in parts)
        page = super().__new__(cls, text.replace("\n\n\n", "\n\n").rstrip())
        page._parts = parts
        return page

    @property
    def parts(self) -> tuple[Part, ...]:
        return self._parts

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Part, ...]]]:
        return type(self), (self._parts,)

    def __repr__(self) -> str:
        return str(self)

    def _repr_html_(self) -> str:
        # The classes stop MathJax from reading dollar signs as formulas.
        return (
            '<div class="tex2jax_ignore mathjax_ignore" style="max-width:52em;line-height:1.45;'
            f"padding:.3em 0 .3em .9em;border-left:3px solid {ACCENT};overflow-wrap:anywhere;"
            f'font-variant-numeric:tabular-nums">{"".join(p.html() for p in self._parts)}</div>'
        )


def _div(style: str, text: str) -> str:
    return f'<div style="{style}">{escape(text)}</div>'


def _wrapped(text: str, indent: str = "") -> str:
    return textwrap.fill(
        text, TEXT_WIDTH, initial_indent=indent, subsequent_indent=indent, break_on_hyphens=False
    )


class Text:
    """A paragraph."""

    style = "margin:.35em 0"

    def __init__(self, words: str) -> None:
        self.words = words

    def text(self) -> str:
        return _wrapped(self.words)

    def html(self) -> str:
        return _div(self.style, self.words)


class Title(Text):
    style = "font-weight:600;font-size:1.1em"


class Quiet(Text):
    """Small print."""

    style = f"margin:.2em 0;font-size:.9em;{_SOFT}"


class Footnote(Quiet):
    style = f"margin-top:.6em;font-size:.85em;{_SOFT}"

    def text(self) -> str:
        return "\n" + super().text()


class Step(Text):
    """The heading of one step of the working."""

    style = "margin:1em 0 .2em;font-weight:600"

    def text(self) -> str:
        return "\n" + super().text()


class Maths(Text):
    """A paragraph whose powers, such as 6^3 and p^(9 − k), are typeset. Not for a user's words."""

    def html(self) -> str:
        return _POWER.sub(lambda power: f"<sup>{power[1] or power[2]}</sup>", super().html())


class Sum(Maths):
    """A line of arithmetic, set apart."""

    style = (
        "margin:.4em 0;padding:.35em .7em;border-radius:4px;background:rgba(128,128,128,.13);"
        "width:fit-content"
    )

    def text(self) -> str:
        return _wrapped(self.words, "    ")


@dataclass(frozen=True, slots=True)
class Headline:
    """The figure that was asked for, with a note beside it."""

    figure: str
    note: str = ""

    def text(self) -> str:
        return f"\n    {self.figure}   {self.note}".rstrip() + "\n"

    def html(self) -> str:
        figure = _div("font-size:1.9em;font-weight:650;line-height:1.25", self.figure)
        return (
            '<div style="display:flex;flex-wrap:wrap;align-items:baseline;column-gap:.8em;'
            f'margin:.25em 0">{figure}{_div("font-size:1.1em", self.note)}</div>'
        )


@dataclass(frozen=True, slots=True)
class Bar:
    """A bar filled from 0 to 1. It only ever repeats a number that stands beside it."""

    share: float
    ems: int = 10
    track: bool = True  # only where a full bar means 100%

    def text(self) -> str:
        fill = "█" * round(self.share * 2 * self.ems)
        return fill.ljust(2 * self.ems, "·" if self.track else " ")

    def html(self) -> str:
        track = f"width:{self.ems}em;max-width:100%;background:{GRID if self.track else 'none'}"
        fill = f"width:{self.share:.1%};height:.6em;background:{ACCENT}"
        return (
            f'<div aria-hidden="true" style="{track};border-radius:3px;overflow:hidden">'
            f'<div style="{fill}"></div></div>'
        )


@dataclass(frozen=True, slots=True)
class Shade:
    """A cell of a heat map: a figure, on a tint that deepens with its share from 0 to 1."""

    figure: str
    share: float

    def text(self) -> str:
        return self.figure

    def html(self) -> str:
        tint = f"background:{ACCENT}{round(DEEPEST * 255 * self.share):02x}"
        room = "margin:-.1em -.55em;padding:.15em .55em;overflow-wrap:normal"
        return _div(f"{tint};{room}", self.figure)


Cell = str | Bar | Shade


@dataclass(frozen=True, slots=True)
class PageTable:
    head: Sequence[str]
    rows: Sequence[Sequence[Cell]]
    align: str = ""  # "<" or ">" for each column; numbers, to the right, where it says nothing

    @classmethod
    def of(
        cls,
        head: Sequence[str],
        items: Sequence[Item],
        row: Callable[[Item], Sequence[Cell]],
        align: str = "",
    ) -> Self:
        """A row for each item. A long table says how many rows it leaves out of its middle."""
        if len(items) <= MOST_ROWS:
            return cls(head, [row(item) for item in items], align)
        first, last = items[: MOST_ROWS // 2], items[-3:]
        gap = [f"… {len(items) - len(first) - len(last):,} more", *[""] * (len(head) - 1)]
        return cls(head, [*map(row, first), gap, *map(row, last)], align)

    def text(self) -> str:
        lines = [
            [cell if isinstance(cell, str) else cell.text() for cell in row]
            for row in (self.head, *self.rows)
        ]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        formats = [f"{side}{width}" for side, width in zip(self._sides(), widths, strict=True)]
        return "\n".join(f"    {'  '.join(map(format, line, formats))}".rstrip() for line in lines)

    def html(self) -> str:
        # On a narrow screen the headings wrap before the table scrolls.
        wrap = "white-space:normal;overflow-wrap:normal;vertical-align:bottom"
        head = self._row(self.head, "th", f"font-weight:600;border-bottom:{_RULE};{wrap};")
        body = "".join(self._row(row, "td", "") for row in self.rows)
        return (
            '<div style="overflow-x:auto"><table style="border-collapse:collapse;margin:.4em 0;'
            'table-layout:auto;font-size:.95em;color:inherit;border:0;white-space:nowrap">'
            f'<thead style="border:0">{head}</thead><tbody>{body}</tbody></table></div>'
        )

    def _sides(self) -> str:
        return self.align.ljust(len(self.head), ">")

    def _row(self, cells: Sequence[Cell], tag: str, style: str) -> str:
        boxes = (
            f'<{tag} style="{style}padding:.15em .6em;'
            f'text-align:{"left" if side == "<" else "right"}">'
            f"{escape(cell) if isinstance(cell, str) else cell.html()}</{tag}>"
            for cell, side in zip(cells, self._sides(), strict=True)
        )
        return f'<tr style="background:none">{"".join(boxes)}</tr>'
