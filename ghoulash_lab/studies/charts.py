"""The charts of studies: rows of intervals, lines, and those of single questions."""

import math
import re
import textwrap
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import cycle, pairwise
from typing import Any, NamedTuple, cast

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_rgba
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle
from matplotlib.transforms import blended_transform_factory

from ghoulash_lab.probability import style
from ghoulash_lab.probability.charts import legend
from ghoulash_lab.probability.page import ACCENT, GRID, INK, SECOND
from ghoulash_lab.studies.estimates import Interval
from ghoulash_lab.studies.measures import FAILS, HOLDS, Reading
from ghoulash_lab.studies.verdicts import DISFAVOURED, FAVOURED, HeadToHead, Pair, Rate, signed

_ROW_INCHES = 0.3
_FRAME_INCHES = 1.55
_PANEL_GAP = 0.7
_LABEL_WIDTH = 44

# A verdict is told by shape and by a word as well as by colour.
_UP: Mapping[str, Any] = {"marker": ">", "color": SECOND, "ms": 9}
_DOWN: Mapping[str, Any] = {"marker": "<", "color": SECOND, "ms": 9}
_ALARM: Mapping[str, Any] = {"marker": "X", "color": SECOND, "ms": 9}
CALM: Mapping[str, Any] = {"marker": "o", "color": ACCENT, "ms": 7}
_OPEN: Mapping[str, Any] = {"marker": "s", "color": INK, "ms": 6}
HOLLOW: Mapping[str, Any] = {"marker": "o", "color": "#8c8c8c", "mfc": "none", "ms": 9, "mew": 1.4}

_COLOURS = (ACCENT, SECOND, "#4d82cf", "#b55fb0", INK, "#1f9aa5", "#cf5454", "#8f8f1e")
_MARKERS = "osD^vPX*"
_DASHED = (0, (4, 3))
_DASHES = ("-", (0, (5, 1.5)), (0, (1.2, 1.2)), (0, (5, 1.5, 1.2, 1.5)))
_HATCHES = ("", "///", "...", "xxx")


@dataclass(frozen=True, slots=True)
class Row:
    label: str
    interval: Interval
    note: str
    look: Mapping[str, Any]
    # A wider interval, drawn thinly behind the first.
    whisker: Interval | None = None
    group: str | None = None
    # Another figure to set beside it, drawn as a ring.
    ring: float | None = None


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

    # Its subtitle and panels, from which a report draws it again to fit the page.
    source: tuple[str, Sequence[Panel]]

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
    return CALM if is_small else {1: _UP, -1: _DOWN, 0: _OPEN}[gap.sign]


def win_rates(
    ax: Axes | None, title: str, subtitle: str, rates: Sequence[tuple[str, Rate]], margin: float
) -> Figure | Axes:
    """Each rate comes with the name of its group."""
    if rates[0][1].observed is not None:
        return _adjusted(ax, title, subtitle, rates, margin)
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


def _adjusted(
    ax: Axes | None, title: str, subtitle: str, rates: Sequence[tuple[str, Rate]], margin: float
) -> Figure | Axes:
    """As edges, since a fair share differs with the size of the table."""
    rows = []
    for group, rate in rates:
        edge = Interval(*(end - rate.fair for end in rate.interval))
        look = look_for(rate.edge_interval, rate.edge_interval.within(margin * rate.decided))
        plain = (rate.observed or 0) - rate.fair
        if rate.tangle:
            edge = Interval(plain, plain, plain)
            rows.append(Row(rate.label, edge, str(rate.verdict), HOLLOW, group=group))
        else:
            note = f"{rate.interval.estimate:.1%}  {rate.verdict}"
            rows.append(Row(rate.label, edge, note, look, rate.edge_interval, group, plain))
    panel = Panel(rows, "Edge over a fair share, in points", points, 0, (-margin, margin))
    key = (
        "Solid marks allow for player, character and seat; rings show what was really won. Thick "
        "lines are 95% intervals. Thin ones allow for every comparison, and decide the verdict."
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
        look = {HOLDS: CALM, FAILS: _ALARM}.get(reading.verdict, _OPEN)
        row = Row(label, reading.interval, reading.verdict, look)
        groups.setdefault((*scale, (band.low, band.high)), []).append(row)
    return [Panel(rows, *scale) for scale, rows in groups.items()]


def forest(ax: Axes | None, title: str, subtitle: str, panels: Sequence[Panel]) -> Figure | Axes:
    """Panels one above the other. The caller's own axes take only the last."""
    if ax is not None:
        return style.chart(ax, title, subtitle, lambda given: _draw_rows(given, panels[-1]))
    heights = [_places(panel.rows)[-1] + 1.4 for panel in panels]
    inches = _FRAME_INCHES + _ROW_INCHES * sum(heights) + 0.8 * (len(panels) - 1)
    figure = cast(_Forest, style.new_chart((style.SIZE[0], inches), _Forest))
    figure.set_label(title)
    figure.source = subtitle, panels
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
    pads = {"w_pad": style.MARGIN, "h_pad": style.MARGIN, "hspace": _PANEL_GAP / height}
    figure.set_layout_engine("constrained", rect=(0, 0, 1, 1 - (drop + room) / height), **pads)


def _places(rows: Sequence[Row]) -> list[float]:
    places = [0.0]
    for above, row in pairwise(rows):
        places.append(places[-1] + (1 if row.group == above.group else 1.6))
    return places


def _draw_rows(ax: Axes, panel: Panel) -> None:
    places, ink = _places(panel.rows), _ink(ax)
    ends = [end for row in panel.rows for end in (*row.interval, *(row.whisker or ()))]
    ends += [*(panel.band or ()), *([] if panel.line is None else [panel.line])]
    ends += [row.ring for row in panel.rows if row.ring is not None]
    ends += [0] * panel.from_zero
    ends = [end for end in ends if math.isfinite(end)]
    pad = (max(ends) - min(ends)) * 0.06 or 0.05
    left, right = min(ends) - pad, max(ends) + pad

    def clipped(low: float, high: float) -> tuple[float, float]:
        return max(low, left), min(high, right)

    if panel.band:
        ax.axvspan(*clipped(*panel.band), color=ACCENT, alpha=0.2, lw=0)
    if panel.line is not None:
        ax.axvline(panel.line, color=ink, lw=1, ls=_DASHED)
    beside = blended_transform_factory(ax.transAxes, ax.transData)
    for place, row in zip(places, panel.rows, strict=True):
        for interval, width in ((row.whisker, 1.0), (row.interval, 2.8)):
            if interval:
                ax.hlines(place, *clipped(*interval[1:]), color=row.look["color"], lw=width)
        ax.plot(row.interval.estimate, place, ls="", **row.look)
        if row.ring is not None:
            ax.plot(row.ring, place, ls="", **HOLLOW)
        ax.text(1.02, place, row.note, transform=beside, va="center", color=ink, size=9.5)
    ax.set_yticks(places, [_short(row.label) for row in panel.rows], parse_math=False)
    ax.set_xlim(left, right)
    ax.set_ylim(places[-1] + 0.7, -0.7)
    ax.set_xlabel(panel.axis, parse_math=False)
    ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    ax.xaxis.set_major_formatter(lambda value, _: panel.ticks(value))


def _short(label: str, width: int = _LABEL_WIDTH) -> str:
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
    looks = zip(series.values(), cycle(_COLOURS), cycle(_MARKERS))
    for index, (found, colour, marker) in enumerate(looks):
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
        _key(ax, handles, [_short(label) for label in series])


def chart(
    ax: Axes | None,
    title: str,
    subtitle: str,
    draw: Callable[[Axes], None],
    inches: float = style.SIZE[1],
) -> Figure | Axes:
    """`inches` is the height of a new chart."""
    drawn = style.chart(ax, title, subtitle, draw)
    if isinstance(drawn, Figure):
        drawn.set_figheight(inches)
    return drawn


def _key(ax: Axes, handles: Sequence[Any], names: Sequence[str]) -> None:
    labels = [name.replace("$", r"\$") for name in names]
    across = max(1, min(4, 72 // (max(map(len, labels)) + 8)))
    legend(ax, across, handles=handles, labels=labels)


def _ink(ax: Axes) -> Any:
    return ax.xaxis.label.get_color()


def _share_axis(ax: Axes, label: str, low: float, high: float) -> None:
    ax.set_ylim(low, high)
    ax.set_ylabel(label)
    ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    ax.yaxis.set_major_formatter(lambda share, _: percents(share) if share < 1.00001 else "")


def _whiskers(ax: Axes, places: Sequence[float], found: Sequence[Interval], **look: Any) -> None:
    ax.vlines(places, [each.low for each in found], [each.high for each in found], **look)


def histogram(
    ax: Axes,
    middles: Sequence[float],
    width: float,
    stacks: Mapping[str, Sequence[float]],
    totals: Sequence[Interval],
) -> None:
    """Shares of games, stacked by name, with an interval on each total."""
    floor = np.zeros(len(middles))
    for (name, shares), colour, hatch in zip(stacks.items(), cycle(_COLOURS[:4]), cycle(_HATCHES)):
        look: dict[str, Any] = {"fc": (colour, 0.6), "ec": colour, "lw": 0, "hatch": hatch}
        ax.bar(middles, shares, 0.9 * width, bottom=floor, label=f"ending: {name}", **look)
        floor += shares
    filled = {place: total for place, total in zip(middles, totals, strict=True) if total.estimate}
    _whiskers(ax, list(filled), list(filled.values()), color=_ink(ax), lw=1.4)
    _share_axis(ax, "Share of games", 0, 1.16 * max(total.high for total in totals))
    ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    if len(middles) < 5:
        ax.set_xlim(middles[0] - 3 * width, middles[-1] + 3 * width)
    if len(stacks) > 1:
        legend(ax, len(stacks))


def reliability(ax: Axes, series: Mapping[str, Sequence[tuple[float, Interval]]]) -> None:
    """Each series has chances that were stated, with how often they came true."""
    ax.plot([0, 1], [0, 1], color=_ink(ax), lw=1, ls=_DASHED)
    handles = []
    for found, colour, marker in zip(series.values(), cycle(_COLOURS), cycle(_MARKERS)):
        stated, observed = zip(*found, strict=True)
        handles += ax.plot(stated, [each.estimate for each in observed], c=colour, marker=marker)
        _whiskers(ax, stated, observed, color=colour, lw=1.4)
    _share_axis(ax, "Observed", -0.02, 1.02)
    ax.set(xlim=(0, 1), xlabel="Stated")
    ax.xaxis.set_major_formatter(lambda share, _: percents(share))
    _key(ax, handles, list(series))


def mark(ax: Axes, place: float, words: str) -> None:
    """A dashed upright, labelled on the side with more room."""
    ax.axvline(place, color=_ink(ax), lw=1, ls=_DASHED)
    offset, side = (5, "left") if place < sum(ax.get_xlim()) / 2 else (-5, "right")
    where: dict[str, Any] = {"xycoords": ("data", "axes fraction"), "textcoords": "offset points"}
    ax.annotate(
        words, (place, 1), (offset, -2), ha=side, va="top", color=_ink(ax), size=9.5, **where
    )


def survival(ax: Axes, curves: Mapping[str, Sequence[Interval]], exact: Sequence[float]) -> None:
    lines, shade = [], 0.24 / len(curves) ** 0.7
    for curve, colour, dashes in zip(curves.values(), cycle(_COLOURS[:4]), cycle(_DASHES)):
        # The last turn has a tread too.
        alive, low, high = zip(*curve, curve[-1], strict=True)
        turns = range(len(alive))
        ax.fill_between(turns, low, high, step="post", color=colour, alpha=shade, lw=0)
        lines += ax.step(turns, alive, where="post", color=colour, ls=dashes, lw=2)
    names = list(curves)
    if exact:
        colour = SECOND if len(curves) == 1 else INK
        lines += ax.plot(np.arange(len(exact)) + 0.5, exact, "D", color=colour, ms=3.2)
        names.append("exact, from the sweep model")
    lowest = min(point.low for curve in curves.values() for point in curve)
    span = (1 - min(lowest, *exact, 1)) or 0.1
    _share_axis(ax, "Still alive", 0 if span > 0.5 else 1 - 1.1 * span, 1 + 0.04 * span)
    ax.set_xlim(0, max(map(len, curves.values())))
    ax.set_xlabel("The player's own turns")
    ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    if len(names) > 1:
        _key(ax, lines, names)


def comebacks(ax: Axes, from_behind: Sequence[Interval], changes: Sequence[Interval]) -> None:
    """Two panels inside the one axes."""
    ax.set_axis_off()
    left, right = (style.dress(ax.inset_axes((x, 0, 0.43, 1))) for x in (0, 0.57))
    everyone, *trailers = from_behind
    deficits = range(1, len(from_behind))
    left.axhline(everyone.estimate, color=_ink(left), lw=1, ls=_DASHED, label="All players")
    key: dict[str, Any] = {"frameon": False, "borderaxespad": 0, "fontsize": 9.5}
    left.legend(loc="upper right", labelcolor=_ink(left), **key)
    left.plot(deficits, [each.estimate for each in trailers], "o-", color=ACCENT, clip_on=False)
    _whiskers(left, deficits, trailers, color=ACCENT, lw=1.4)
    # With room for the key above the whiskers.
    _share_axis(left, "Went on to win", 0, 1.2 * max(each.high for each in from_behind))
    left.set_xlabel("Once behind by at least, in points")
    left.set_xlim(0.5, max(1, len(deficits)) + 0.5)

    right.bar(range(len(changes)), [each.estimate for each in changes], fc=(ACCENT, 0.6))
    _whiskers(right, range(len(changes)), changes, color=_ink(right), lw=1.4)
    _share_axis(right, "Share of games", 0, 1.08 * max(each.high for each in changes))
    right.set_xlabel("Lead changes in a game")
    for panel in (left, right):
        panel.locator_params(axis="x", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def crosstable(ax: Axes, names: Sequence[str], records: Mapping[Pair, HeadToHead]) -> None:
    """A cell is coloured only where its interval leaves out an even match."""
    looks = {FAVOURED: (ACCENT, "▲ "), DISFAVOURED: (SECOND, "▼ ")}
    for (one, other), record in records.items():
        x, y = names.index(other), names.index(one)
        colour, arrow = looks.get(record.verdict, (None, ""))
        share, low, high = record.interval
        fill = (colour, min(0.18, 0.05 + abs(record.edge.estimate) / 2)) if colour else (GRID, 0.1)
        ax.add_patch(Rectangle((x - 0.48, y - 0.46), 0.96, 0.92, fc=fill, ec=colour or "none"))
        words: dict[str, Any] = {"ha": "center", "va": "center", "color": _ink(ax)}
        ax.text(x, y - 0.13, f"{arrow}{share:.0%}", size=13, weight="bold", **words)
        ax.text(x, y + 0.22, f"{low:.0%} to {high:.0%}", size=9, **words)
    ax.set_xticks(range(len(names)), names, parse_math=False)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_xlim(-0.5, len(names) - 0.5)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(visible=False)
    ax.spines[:].set_visible(False)


# The board is its own sheet of paper, so that walls and shades read alike in any theme.
_HEAT = LinearSegmentedColormap.from_list("heat", ["#fbf7ee", "#f7d9a0", "#eea04c", "#d4552a"])
_WALL = "#2e2a26"
_MOST_NAMED = 130
_BOARD_INCHES = 5.6
_PLAN_FRAME_INCHES = 1.5

_Wall = tuple[int, int, int, int]

# As in chess, or as 10-J.
_COORDINATES = re.compile(r"(?=.*?([A-Za-z]+))(?=.*?([0-9]+))[A-Za-z0-9-]+")
# Or by the way from a middle square, as 2N1E.
_BEARING = re.compile(r"([0-9]+[NS])?([0-9]+[EW])?")


class Cell(NamedTuple):
    name: str
    column: int
    row: int
    share: float
    hot: bool


def _size(cells: Sequence[Cell]) -> tuple[int, int]:
    return 1 + max(cell.column for cell in cells), 1 + max(cell.row for cell in cells)


def floor_plan_inches(cells: Sequence[Cell]) -> float:
    """How tall a chart of this board should be."""
    width, height = _size(cells)
    return _PLAN_FRAME_INCHES + _BOARD_INCHES * min(1, max(0.35, height / width))


def floor_plan(ax: Axes, cells: Sequence[Cell], walls: Iterable[_Wall], scale: str) -> None:
    width, height = _size(cells)
    shares = np.full((height, width), np.nan)
    for cell in cells:
        shares[cell.row, cell.column] = cell.share
    least, most = float(np.nanmin(shares)), float(np.nanmax(shares))
    scale_ends = (least, most) if least < most else (0, 1)
    mesh = ax.pcolormesh(shares, cmap=_HEAT, norm=Normalize(*scale_ends), lw=0)
    for cell in cells:
        edge = to_rgba(_WALL, 0.1)
        ax.add_patch(Rectangle((cell.column, cell.row), 1, 1, fill=False, ec=edge, lw=0.4))
    lines = [(wall[:2], wall[2:]) for wall in (*walls, *_outline(cells))]
    ax.add_collection(
        LineCollection(lines, colors=_WALL, lw=2, capstyle="projecting", clip_on=False)
    )
    hot = [(cell.column + 0.5, cell.row + 0.5) for cell in cells if cell.hot]
    ax.plot([x for x, _ in hot], [y for _, y in hot], "o", color=_WALL, ms=3.2)
    _name_squares(ax, cells)
    ax.set_xlim(0, width)
    ax.set_ylim(height, 0)
    ax.set_aspect("equal", anchor="NW")
    ax.grid(visible=False)
    ax.spines[:].set_visible(False)

    strip = ax.inset_axes((1.03, 0, 0.03, 1))
    ax.figure.colorbar(mesh, cax=strip, format=lambda share, _: percents(share))
    strip.spines[:].set_visible(False)
    strip.tick_params(colors=_ink(ax), labelsize=10, length=0)
    strip.set_ylabel(scale, color=_ink(ax), size=10.5)


def _outline(cells: Sequence[Cell]) -> Iterator[_Wall]:
    taken = {(cell.column, cell.row) for cell in cells}
    for x, y in sorted(taken):
        sides = {
            (x, y - 1): (x, y, x + 1, y),
            (x, y + 1): (x, y + 1, x + 1, y + 1),
            (x - 1, y): (x, y, x, y + 1),
            (x + 1, y): (x + 1, y, x + 1, y + 1),
        }
        yield from (wall for beside, wall in sides.items() if beside not in taken)


def _edge_names(cells: Sequence[Cell]) -> list[tuple[Cell, str, str]]:
    """Each square whose name gives them, with the names of its column and its row."""
    bearings = [(cell, found) for cell in cells if (found := _BEARING.fullmatch(cell.name))]
    if any(all(found.groups()) for _, found in bearings):
        return [(cell, found[2] or "0", found[1] or "0") for cell, found in bearings]
    named = ((cell, _COORDINATES.fullmatch(cell.name)) for cell in cells)
    return [(cell, found[1], found[2]) for cell, found in named if found]


def _name_squares(ax: Axes, cells: Sequence[Cell]) -> None:
    """Along the edges if squares have coordinates, and otherwise in each that has room."""
    parts = _edge_names(cells)
    columns = {cell.column + 0.5: column for cell, column, _ in parts}
    rows = {cell.row + 0.5: row for cell, _, row in parts}
    ax.set_xticks(list(columns), list(columns.values()))
    ax.set_yticks(list(rows), list(rows.values()))
    if not parts and len(cells) <= _MOST_NAMED:
        words: dict[str, Any] = {"size": 7.5, "color": _WALL, "va": "top", "parse_math": False}
        for cell in cells:
            ax.text(cell.column + 0.09, cell.row + 0.1, cell.name, **words)
