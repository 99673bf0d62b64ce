"""The parts that only a report has: charts of intervals, pictures, code and example games.

Like those of `probability/page.py`, each reads as text or as HTML, and escapes what it is given.
"""

import base64
import functools
import io
import math
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from html import escape
from pathlib import Path
from typing import Any, NamedTuple

from ghoulash_lab.files import read_bytes
from ghoulash_lab.probability.page import PageTable
from ghoulash_lab.publish import export
from ghoulash_lab.replay import Replay
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.estimates import Interval

# A verdict is told by a shape and a word as well as by a colour.
CALM, ALARM, OPEN = "calm", "alarm", "open"
BAR = "bar"  # for a share that is judged against nothing
PICTURE_DPI = 200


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

        ends = [end for row in self.rows for end in row.interval]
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

        ticks = MaxNLocator(5, steps=[1, 2, 5, 10]).tick_values(left, right)
        ticks = [tick for tick in ticks if left + pad / 2 <= tick <= right - pad / 2]
        backdrop = "".join(span("grid", tick, tick) for tick in ticks)
        backdrop += span("band", *self.band) if self.band else ""
        backdrop += "" if self.line is None else span("line", self.line, self.line)
        rows = [
            f'<div class="glr-row glr-{look}"><div class="glr-name">{escape(label)}'
            f' <small>{escape(note)}</small></div><div class="glr-track" aria-hidden="true">'
            f"{backdrop}{mark(look, interval[0])}{span('reach', *interval[1:])}</div>"
            f'<div class="glr-value">{escape(self.scale.text(interval))}'
            f" <small>{escape(word)}</small></div></div>"
            for label, interval, look, word, note in self.rows
        ]
        axis = "".join(span("tick", tick, tick, self.scale.tick(tick)) for tick in ticks)
        return (
            f'<figure class="glr-chart"><figcaption><b>{escape(self.title)}</b> {escape(self.key)}'
            f'</figcaption>{"".join(rows)}<div class="glr-row glr-axis" aria-hidden="true">'
            f'<div class="glr-track">{axis}</div></div></figure>'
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
