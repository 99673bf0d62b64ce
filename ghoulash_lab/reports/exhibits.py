"""The parts that only a report has: charts of intervals, pictures, code and example games.

Like those of `probability/page.py`, each reads as text or as HTML, and escapes what it is given.
"""

import base64
import functools
import io
import math
import re
import tempfile
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from ghoulash_lab.files import read_bytes
from ghoulash_lab.probability.page import ACCENT, SECOND, PageTable
from ghoulash_lab.publish import export
from ghoulash_lab.replay import Replay
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import Interval

# A verdict is told by a shape and a word as well as by a colour.
CALM, ALARM, OPEN = "calm", "alarm", "open"
BAR = "bar"  # for a share that is judged against nothing
PICTURE_DPI = 200
# In characters: the widest table that fits a phone, and the longest cell that is kept on one line.
FITS_A_PHONE, LONGEST_CELL = 40, 30


class Scale(Enum):
    """How one kind of figure is written: with its interval, and on an axis."""

    SHARES, POINTS, TURNS = auto(), auto(), auto()

    def text(self, interval: Interval) -> str:
        if self is POINTS:
            return verdicts.points_text(interval).replace(" points", "")
        return (verdicts.share_text if self is SHARES else verdicts.amount_text)(interval)

    def tick(self, value: float) -> str:
        from ghoulash_lab.studies import charts

        return {SHARES: charts.shares, POINTS: charts.points, TURNS: charts.plain}[self](value)


SHARES, POINTS, TURNS = Scale


class Row(NamedTuple):
    label: str
    interval: Interval
    look: str
    word: str = ""
    note: str = ""
    # A wider interval, which decides the word, and another figure to set beside it.
    whisker: Interval | None = None
    ring: float | None = None


@dataclass(frozen=True, slots=True)
class Intervals:
    """A chart that is also its own table. It is laid out by CSS, so it fits a phone or a page."""

    title: str
    key: str
    scale: Scale
    rows: Sequence[Row]
    line: float | None = None
    band: tuple[float, float] | None = None

    def text(self) -> str:
        rows = [[row.label, self.scale.text(row.interval), row.word] for row in self.rows]
        return PageTable([self.title, "", ""], rows, "<><").text()

    def html(self) -> str:
        from matplotlib.ticker import MaxNLocator

        ends = [end for row in self.rows for end in (*row.interval, *(row.whisker or ()))]
        ends += [row.ring for row in self.rows if row.ring is not None]
        ends += [*(self.band or ()), *([] if self.line is None else [self.line])]
        ends = list(filter(math.isfinite, ends))
        pad = 0.08 * (max(ends) - min(ends)) or 0.05
        left, right = min(ends) - pad, max(ends) + pad

        def span(kind: str, low: float, high: float, words: str = "") -> str:
            start, stop = (min(1, max(0, (end - left) / (right - left))) for end in (low, high))
            place = f"left:{start:.1%};width:{stop - start:.1%}"
            return f'<span class="glr-{kind}" style="{place}">{escape(words)}</span>'

        def mark(look: str, value: float) -> str:
            return span("fill", 0, value) if look == BAR else span("dot", value, value)

        def extras(whisker: Interval | None, ring: float | None) -> str:
            thin = span("whisker", *whisker[1:]) if whisker else ""
            return thin + ("" if ring is None else span("ring", ring, ring))

        ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(left, right)
        ticks = [tick for tick in ticks if left + pad / 2 <= tick <= right - pad / 2]
        backdrop = "".join(span("grid", tick, tick) for tick in ticks)
        backdrop += span("band", *self.band) if self.band else ""
        backdrop += "" if self.line is None else span("line", self.line, self.line)
        rows = [
            f'<div class="glr-row glr-{look}"><div class="glr-name">{escape(label)}'
            f' <small>{escape(note)}</small></div><div class="glr-track" aria-hidden="true">'
            f"{backdrop}{extras(whisker, ring)}"
            f"{mark(look, interval[0])}{span('reach', *interval[1:])}</div>"
            f'<div class="glr-value">{escape(self.scale.text(whisker or interval))}'
            f" <small>{escape(word)}</small></div></div>"
            for label, interval, look, word, note, whisker, ring in self.rows
        ]
        axis = "".join(span("tick", tick, tick, self.scale.tick(tick)) for tick in ticks)
        return (
            f'<figure class="glr-chart"><figcaption><b>{escape(self.title)}</b> {escape(self.key)}'
            f'</figcaption>{"".join(rows)}<div class="glr-row glr-axis" aria-hidden="true">'
            f'<div class="glr-track">{axis}</div></div></figure>'
        )


def redrawn(figure: Any, named: Callable[[str], str]) -> list[Intervals]:
    """One of our charts of intervals, with words that stay readable on a phone. Or nothing."""
    from ghoulash_lab.studies import charts

    source: tuple[str, list[Any]] = getattr(figure, "source", ("", []))
    subtitle, panels = source
    scales = {charts.percents: SHARES, charts.shares: SHARES, charts.points: POINTS}
    # The rest of a subtitle is in the words above the chart.
    said = re.split(r"(?<=\.) ", subtitle)
    key = " ".join(s for s in said if re.search(r"(?i)shaded|\b(thin|rings?|intervals?)\b", s))
    key = key.replace("Solid marks", "Marks")
    if any(row.whisker for panel in panels for row in panel.rows):
        key += " Brackets give the thin lines."
    found: list[Intervals] = []
    for panel in panels:
        rows = []
        for row in panel.rows:
            if row.interval.low == row.interval.high:  # a bare figure must not pass as exact
                return []
            look = {ACCENT: CALM, SECOND: ALARM}.get(row.look["color"], OPEN)
            label = row.label if row.group in ("['player']", "['bot']") else named(row.label)
            word = re.sub(r"^(.*  |[\d.]+%$)", "", row.note)  # the figure is given already
            rows.append(Row(label, row.interval, look, word, "", row.whisker, row.ring))
        scale, line = scales.get(panel.ticks, TURNS), 0 if panel.from_zero else panel.line
        title, words = f"{named(panel.axis)}.", key if panel is panels[-1] else ""
        found += [Intervals(title, words, scale, rows, line, panel.band)] if rows else []
    return found


def table_html(table: PageTable) -> str:
    """Long cells wrap. On a phone, each row of a wide table becomes a block with its own labels."""
    lines = [[cell for cell in row if isinstance(cell, str)] for row in table.rows]
    if not lines or any(len(line) < len(table.head) for line in lines):  # bars, or a heat map
        return table.html()
    widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
    kinds = [
        "glr-right" * (side == ">") + " glr-long" * (width > LONGEST_CELL)
        for side, width in zip(table.align.ljust(len(widths), ">"), widths, strict=False)
    ]

    def row(tag: str, cells: Sequence[str]) -> str:
        boxes = (
            f'<{tag} class="{kind}" data-head="{escape(head)}">{escape(cell)}</{tag}>'
            for kind, head, cell in zip(kinds, table.head, cells, strict=True)
        )
        return f"<tr>{''.join(boxes)}</tr>"

    words = (max(map(len, head.split()), default=0) for head in table.head)
    across = sum(2 + max(pair) for pair in zip(widths, words, strict=True))
    return (
        f'<div class="glr-table{" glr-wide" * (across > FITS_A_PHONE)}"><table>'
        f"<thead>{row('th', table.head)}</thead>"
        f"<tbody>{''.join(row('td', line) for line in lines)}</tbody></table></div>"
    )


@dataclass(frozen=True, slots=True)
class Picture:
    """A matplotlib figure as it was when it was taken. Its words are pixels, and cannot run."""

    png: bytes
    inches: float
    description: str

    @classmethod
    def of(cls, figure: Any, description: str) -> "Picture":
        picture = io.BytesIO()
        figure.savefig(picture, format="png", dpi=PICTURE_DPI, facecolor="auto")
        return cls(picture.getvalue(), figure.get_figwidth(), description)

    def text(self) -> str:
        return f"[Chart: {self.description}]"

    def html(self) -> str:
        return (
            f'<figure class="glr-picture"><img alt="{escape(self.description)}" '
            f'style="width:{self.inches:.2f}in" '
            f'src="data:image/png;base64,{base64.b64encode(self.png).decode()}"></figure>'
        )


@dataclass(frozen=True, slots=True)
class Code:
    source: str

    def text(self) -> str:
        return self.source

    def html(self) -> str:
        return f'<pre class="glr-code">{escape(self.source)}</pre>'


@dataclass(frozen=True)
class Example:
    """A game that opens in place, as the page that `export` writes."""

    caption: str
    replay: Replay
    view: str = "public"

    @functools.cached_property
    def player(self) -> str:
        with tempfile.TemporaryDirectory() as folder:
            return read_bytes(export(self.replay, Path(folder) / "game.html", self.view)).decode()

    def text(self) -> str:
        return f"[{self.caption}]"

    def html(self) -> str:
        # Single quotes need no escape here, and the page is full of double ones.
        page = self.player.replace("&", "&amp;").replace("'", "&#39;").replace("<", "&lt;")
        return (
            f'<details class="glr-example"><summary>{escape(self.caption)}</summary>'
            f'<iframe title="{escape(self.caption)}" sandbox="allow-scripts" srcdoc=\'{page}\'>'
            "</iframe></details>"
        )
