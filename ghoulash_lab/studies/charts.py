"""The two kinds of chart that studies draw: rows of intervals, and lines with theirs."""

import math
import textwrap
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.transforms import blended_transform_factory

from ghoulash_lab.probability import style
from ghoulash_lab.probability.charts import legend
from ghoulash_lab.probability.page import ACCENT, GRID, INK, SECOND
from ghoulash_lab.studies.estimates import Interval
from ghoulash_lab.studies.targets import FAILS, HOLDS, Reading
from ghoulash_lab.studies.verdicts import Rate, signed

ROW_INCHES = 0.3
FRAME_INCHES = 1.55
PANEL_GAP = 0.7
LABEL_WIDTH = 44

# A verdict is told by shape and by a word as well as by colour.
UP: Mapping[str, Any] = {"marker": ">", "color": SECOND, "ms": 9}
DOWN: Mapping[str, Any] = {"marker": "<", "color": SECOND, "ms": 9}
ALARM: Mapping[str, Any] = {"marker": "X", "color": SECOND, "ms": 9}
CALM: Mapping[str, Any] = {"marker": "o", "color": ACCENT, "ms": 7}
OPEN: Mapping[str, Any] = {"marker": "s", "color": INK, "ms": 6}

_LINES = list(
    zip(
        (ACCENT, SECOND, "#4d82cf", "#b55fb0", INK, "#1f9aa5", "#cf5454", "#8f8f1e"),
        "osD^vPX*",
        strict=True,
    )
)


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    interval: Interval
    note: str
    look: Mapping[str, Any]
    # A wider interval, drawn thinly behind the first.
    whisker: Interval | None = None
    group: str | None = None


@dataclass(frozen=True, slots=True)
class Panel:
    rows: Sequence[Row]
    axis: str
    ticks: Callable[[float], str]
    line: float | None = None
    band: tuple[float, float] | None = None
    from_zero: bool = False


class _Forest(style.ChartFigure):
    """Its title is the figure's, where other charts have that of their axes."""

    def __repr__(self) -> str:
        return f"Chart({self.get_label()!r})"

    __str__ = __repr__


def percents(share: float) -> str:
    return f"{100 * share:.6g}%"


def shares(share: float) -> str:
    """An axis may run a little past what a share can be, and has no labels there."""
    return percents(share) if 0 <= share < 1.001 else ""


def points(gap: float) -> str:
    return changes(100 * gap)


def changes(gap: float) -> str:
    return signed(gap, 2).rstrip("0").rstrip(".") if round(gap, 9) else "0"


def plain(number: float) -> str:
    return f"{number:,.6g}"


def look_for(gap: Interval, is_small: bool) -> Mapping[str, Any]:
    return CALM if is_small else {1: UP, -1: DOWN, 0: OPEN}[gap.sign]


def win_rates(
    ax: Axes | None, title: str, subtitle: str, rates: Sequence[tuple[str, Rate]], margin: float
) -> Figure | Axes:
    """Each rate comes with the name of its group."""
    rows = []
    for group, rate in rates:
        judged = Interval(*(rate.fair + end for end in rate.edge_interval))
        whisker = Interval(judged.estimate, max(judged.low, 0), min(judged.high, 1))
        look = look_for(rate.edge_interval, rate.edge_interval.within(margin * rate.decided))
        note = f"{rate.interval.estimate:.1%}  {rate.verdict or ''}"
        if rate.verdict is None:
            rows.append(Row(rate.label, rate.interval, note, CALM, group=group))
        else:
            rows.append(Row(rate.label, rate.interval, note, look, whisker, group))
    if rates[0][1].verdict is None:
        panel, key = Panel(rows, "Win rate", percents), "The line is a 95% interval."
    else:
        fair = sum(rate.fair for _, rate in rates) / len(rates)
        panel = Panel(rows, "Win rate", percents, fair, (fair - margin, fair + margin))
        key = (
            f"Shaded: within {100 * margin:g} points of a fair share. Thick lines are 95% "
            "intervals. Thin ones allow for every comparison, and decide the verdict."
        )
    return forest(ax, title, f"{subtitle} {key}", [panel])


def against_bands(readings: Sequence[tuple[str, Reading]]) -> list[Panel]:
    """Labelled readings, with a panel for each band that they are held against."""
    groups: dict[tuple[Any, ...], list[Row]] = {}
    for label, reading in readings:
        band, is_share = reading.band, reading.figure.is_share
        scale: tuple[str, Callable[[float], str], float | None]
        if band.of_edge:
            scale = "Edge over a fair share, in points", points, 0
        elif reading.paired:
            scale = ("Change in points", points, 0) if is_share else ("Change in turns", changes, 0)
        else:
            scale = ("Share", percents, None) if is_share else ("Turns a game", plain, None)
        look = {HOLDS: CALM, FAILS: ALARM}.get(reading.verdict, OPEN)
        row = Row(label, reading.interval, reading.verdict, look)
        groups.setdefault((*scale, (band.low, band.high)), []).append(row)
    return [Panel(rows, *scale) for scale, rows in groups.items()]


def forest(ax: Axes | None, title: str, subtitle: str, panels: Sequence[Panel]) -> Figure | Axes:
    """Panels one above the other. The caller's own axes take only the last."""
    if ax is not None:
        return style.chart(ax, title, subtitle, lambda given: _draw_rows(given, panels[-1]))
    heights = [_places(panel.rows)[-1] + 1.4 for panel in panels]
    inches = FRAME_INCHES + ROW_INCHES * sum(heights) + 0.8 * (len(panels) - 1)
    figure = style.new_chart((style.SIZE[0], inches), _Forest)
    figure.set_label(title)
    grid = figure.add_gridspec(len(panels), height_ratios=heights)
    for place, panel in enumerate(panels):
        own = style.dress(figure.add_subplot(grid[place]))
        own.grid(visible=False)
        own.grid(axis="x", color=GRID, linewidth=0.8)
        _draw_rows(own, panel)
    _headings(figure, title, subtitle)
    return figure


def _headings(figure: Figure, title: str, subtitle: str) -> None:
    """From the figure's left edge, since long labels leave the axes narrow."""
    heading = textwrap.fill(title, style.TITLE_WIDTH, max_lines=3, placeholder=" …")
    below = textwrap.fill(subtitle, style.SUBTITLE_WIDTH, max_lines=5, placeholder=" …")
    drop, room = 0.1 + 0.22 * (heading.count("\n") + 1), 0.17 * (below.count("\n") + 1)
    figure.set_figheight(height := figure.get_figheight() + drop + room - 0.7)
    words: dict[str, Any] = {"color": style.ink(), "parse_math": False, "va": "top"}
    figure.text(0.012, 1 - 0.06 / height, heading, size=12.5, weight="bold", **words)
    figure.text(0.012, 1 - drop / height, below, size=9.5, **words)
    # The gap keeps each axis's name with its own panel.
    pads = {"w_pad": style.MARGIN, "h_pad": style.MARGIN, "hspace": PANEL_GAP / height}
    figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - (drop + room) / height), **pads)


def _places(rows: Sequence[Row]) -> list[float]:
    places = [0.0]
    for above, row in pairwise(rows):
        places.append(places[-1] + (1 if row.group == above.group else 1.6))
    return places


def _draw_rows(ax: Axes, panel: Panel) -> None:
    places, ink = _places(panel.rows), ax.xaxis.label.get_color()
    ends = [end for row in panel.rows for end in (*row.interval, *(row.whisker or ()))]
    ends += [*(panel.band or ()), *([] if panel.line is None else [panel.line])]
    ends += [0] * panel.from_zero
    ends = [end for end in ends if math.isfinite(end)]
    pad = (max(ends) - min(ends)) * 0.06 or 0.05
    left, right = min(ends) - pad, max(ends) + pad

    def clipped(low: float, high: float) -> tuple[float, float]:
        return max(low, left), min(high, right)

    if panel.band:
        ax.axvspan(*clipped(*panel.band), color=ACCENT, alpha=0.2, lw=0)
    if panel.line is not None:
        ax.axvline(panel.line, color=ink, lw=1, ls=(0, (4, 3)))
    beside = blended_transform_factory(ax.transAxes, ax.transData)
    for place, row in zip(places, panel.rows, strict=True):
        for interval, width in ((row.whisker, 1.0), (row.interval, 2.8)):
            if interval:
                ax.hlines(place, *clipped(*interval[1:]), color=row.look["color"], lw=width)
        ax.plot(row.interval.estimate, place, ls="", **row.look)
        ax.text(1.02, place, row.note, transform=beside, va="center", color=ink, size=9.5)
    ax.set_yticks(places, [_short(row.label) for row in panel.rows], parse_math=False)
    ax.set_xlim(left, right)
    ax.set_ylim(places[-1] + 0.7, -0.7)
    ax.set_xlabel(panel.axis, parse_math=False)
    ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    ax.xaxis.set_major_formatter(lambda value, _: panel.ticks(value))


def _short(label: str, width: int = LABEL_WIDTH) -> str:
    return label if len(label) <= width else f"…{label[1 - width :]}"


def lines(
    ax: Axes,
    steps: Sequence[str],
    series: Mapping[str, Mapping[int, Interval]],
    axes: tuple[str, str],
    ticks: Callable[[float], str],
) -> None:
    """Each series maps a step's place to its interval. They stand side by side, not overlaid."""
    handles = []
    for index, (found, (colour, marker)) in enumerate(zip(series.values(), cycle(_LINES))):
        shift = (index - (len(series) - 1) / 2) * min(0.06, 0.4 / len(series))
        places, values = [place + shift for place in found], list(found.values())
        handles += ax.plot(
            places, [v.estimate for v in values], color=colour, marker=marker, lw=1.4
        )
        ax.vlines(places, [v.low for v in values], [v.high for v in values], color=colour, lw=2.2)
    stride = -(-len(steps) * (min(max(map(len, steps)), 20) + 2) // 72)
    shown = range(0, len(steps), stride)
    ax.set_xticks(shown, [_short(steps[place], 20) for place in shown], parse_math=False)
    ax.set_xlim(-0.4, len(steps) - 0.6)
    ax.set_xlabel(axes[0], parse_math=False)
    ax.set_ylabel(axes[1], parse_math=False)
    ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(lambda value, _: ticks(value))
    if len(series) > 1:
        labels = [_short(label).replace("$", r"\$") for label in series]
        across = max(1, min(4, 72 // (max(map(len, labels)) + 8)))
        legend(ax, across, handles=handles, labels=labels)
