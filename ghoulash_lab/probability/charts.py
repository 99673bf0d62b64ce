"""The kinds of chart that answers draw. Each paints on the axes that it is given."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ghoulash_lab.probability.numerals import Value, percentage
from ghoulash_lab.probability.page import ACCENT, GRID, MUTED, SECOND

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.axis import Axis

MOST_BARS = 48
MOST_LABELS = 13
TICK_CHARACTERS = 64  # how many fit along an axis
STRIP_HEIGHT = 1.9  # inches
ROW_HEIGHT = 0.42
HEAT = ("#f1f3ee", "#45b07a")  # from never to always
HEAT_INK = "#14201a"

# The name of an axis, and of each place along it.
Labels = tuple[str, Sequence[str]]


@dataclass(frozen=True, slots=True)
class Column:
    label: str
    chance: Value
    counted: Value | None = None  # the part that belongs to the event asked about, if there is one


@dataclass(frozen=True, slots=True)
class Check:
    """An exact chance beside its simulated estimate and interval."""

    label: str
    exact: float
    estimate: float
    low: float
    high: float


def columns(
    ax: Axes, bars: Sequence[Column], axis: str, key: tuple[str, str] = ("Asked about", "The rest")
) -> None:
    """A bar for each outcome. The counted parts are solid, and the rest is hatched."""
    places = range(len(bars))
    heights = [float(bar.chance) for bar in bars]
    solid = [float(bar.chance if bar.counted is None else bar.counted) for bar in bars]
    ax.bar(places, solid, color=ACCENT, label=key[0])
    if split := any(bar.counted is not None for bar in bars):
        rest = [height - part for height, part in zip(heights, solid, strict=True)]
        hatched: dict[str, Any] = {"color": GRID, "edgecolor": MUTED, "hatch": "///", "lw": 0}
        ax.bar(places, rest, bottom=solid, label=key[1], **hatched)
    if len(bars) <= MOST_LABELS:
        for place, bar in enumerate(bars):
            _note(ax, percentage(bar.chance, 1), place, heights[place])
    _categories(ax, [bar.label for bar in bars], axis)
    chance_axis(ax, max(heights) * 1.14)
    if split:
        legend(ax)


def rows(ax: Axes, bars: Sequence[Column], axis: str) -> None:
    """Bars that lie down, each under its label. One that is counted as 0 is hatched."""
    hatched: dict[str, Any] = {"color": GRID, "edgecolor": MUTED, "hatch": "///", "lw": 0}
    words: dict[str, Any] = {"textcoords": "offset points", "color": _ink(ax), "parse_math": False}
    for place, bar in enumerate(bars):
        share = float(bar.chance)
        ax.barh(place, share, 0.4, **hatched if bar.counted == 0 else {"color": ACCENT})
        ax.annotate(bar.label, (0, place - 0.2), (0, 3), size=10, **words)
        ax.annotate(percentage(bar.chance, 1), (share, place), (4, 0), va="center", size=9, **words)
    ax.set_ylim(len(bars) - 0.5, -0.8)
    ax.set_xlim(0, (max(float(bar.chance) for bar in bars) or 1) * 1.14)
    ax.locator_params(axis="x", nbins=6, steps=[1, 2, 5, 10])
    ax.set_xlabel(axis, parse_math=False)
    _strip(ax, 1.6 + ROW_HEIGHT * len(bars))


def rising(ax: Axes, values: Sequence[Value], axis: str, chosen: int | None = None) -> None:
    """A chance that grows step by step, with one step ringed if it is chosen."""
    steps = range(len(values))
    heights = [float(value) for value in values]
    few = len(values) <= MOST_BARS
    ax.plot(steps, heights, color=ACCENT, lw=2.2, marker="o" if few else "", ms=5, clip_on=False)
    ax.fill_between(steps, heights, color=ACCENT, alpha=0.14, lw=0)
    if chosen is not None:
        ax.plot(chosen, heights[chosen], "o", ms=12, mfc="none", mec=SECOND, mew=2, clip_on=False)
        _note(ax, percentage(values[chosen]), chosen, heights[chosen], (-7, 7))
    else:
        for step in steps[1:]:
            # Labels on a level stretch would run into each other.
            clear = len(values) <= MOST_LABELS and heights[step] - heights[step - 1] > 0.04
            if clear or step == steps[-1]:
                _note(ax, percentage(values[step], 1), step, heights[step], (-3, 5))
    ax.set_xlabel(axis, parse_math=False)
    ax.locator_params(axis="x", integer=True, nbins=MOST_LABELS)
    chance_axis(ax, 1.1)


def heat(ax: Axes, values: Sequence[Sequence[Value]], down: Labels, across: Labels) -> None:
    """A tile for each chance, with its figure. The tiles are opaque, so they suit any backdrop."""
    from matplotlib.colors import LinearSegmentedColormap

    shades = LinearSegmentedColormap.from_list("chance", HEAT)
    for row, line in enumerate(values):
        tints = [shades(float(value)) for value in line]
        ax.bar(range(len(line)), 0.92, 0.98, row - 0.46, color=tints)
        for place, value in enumerate(line):
            words: dict[str, Any] = {"ha": "center", "va": "center", "color": HEAT_INK}
            ax.text(place, row, percentage(value, 1), size=min(13, 64 / len(line)), **words)
    for axis, (name, labels), width in (
        (ax.yaxis, down, 24),
        (ax.xaxis, across, 60 // len(across[1])),
    ):
        wrapped = [textwrap.fill(label, width, max_lines=2, placeholder=" …") for label in labels]
        axis.set_ticks(range(len(labels)), wrapped, parse_math=False)
        axis.set_label_text(name)
    ax.set(xlim=(-0.5, len(values[0]) - 0.5), ylim=(len(values) - 0.5, -0.5))
    ax.grid(visible=False)
    ax.spines["bottom"].set_visible(False)
    _resize(ax, 1.6 + 0.36 * len(values))


def gauge(ax: Axes, chance: float) -> None:
    """One chance, on a scale from never to always."""
    ax.barh(0, chance, color=ACCENT)
    ax.barh(0, 1 - chance, left=chance, color=GRID)
    ax.set_xlim(0, 1)
    _strip(ax)


def checks(ax: Axes, rows: Sequence[Check], axis: str, trials: str) -> None:
    """Exact bars, each with the simulated share and its interval."""
    places = range(len(rows))
    ax.bar(places, [row.exact for row in rows], color=ACCENT, alpha=0.45, label="Exact")
    ax.errorbar(places, [row.estimate for row in rows], yerr=_errors(rows), **_dots(trials))
    _categories(ax, [row.label for row in rows], axis)
    legend(ax)
    chance_axis(ax, max(max(row.high, row.exact) for row in rows) * 1.06)


def one_check(ax: Axes, row: Check) -> None:
    """A close view of one interval, with the exact value as a line."""
    ax.axvline(row.exact, color=ACCENT, lw=2.2, label="Exact")
    ax.errorbar([row.estimate], [0], xerr=_errors([row]), **_dots(row.label))
    legend(ax)
    _strip(ax)


def _errors(rows: Sequence[Check]) -> list[list[float]]:
    return [[r.estimate - r.low for r in rows], [r.high - r.estimate for r in rows]]


def _dots(trials: str) -> dict[str, Any]:
    label = f"{trials}, with interval"
    return {"fmt": "o", "ms": 4, "color": SECOND, "capsize": 4, "label": label, "clip_on": False}


def _ink(ax: Axes) -> Any:
    return ax.xaxis.label.get_color()


def _note(ax: Axes, text: str, x: float, y: float, offset: tuple[int, int] = (0, 3)) -> None:
    side = "right" if offset[0] else "center"
    ax.annotate(text, (x, y), offset, textcoords="offset points", ha=side, color=_ink(ax), size=9)


def legend(ax: Axes, columns: int = 2, **entries: Any) -> None:
    from matplotlib.transforms import ScaledTranslation

    drop = ScaledTranslation(0, -0.47 if ax.get_xlabel() else -0.25, ax.figure.dpi_scale_trans)
    ax.legend(
        loc="upper center",
        bbox_to_anchor=(0.5, 0),
        bbox_transform=ax.transAxes + drop,
        ncols=columns,
        frameon=False,
        labelcolor=_ink(ax),
        **entries,
    )


def _categories(ax: Axes, labels: Sequence[str], axis: str) -> None:
    stride = -(-len(labels) * (max(map(len, labels)) + 1) // TICK_CHARACTERS)
    last = len(labels) - 1
    places = [*range(0, last - stride + 1, stride), last]
    ax.set_xticks(places, [labels[place] for place in places], parse_math=False)
    ax.set_xlabel(axis, parse_math=False)
    margin = max(0.7, (5 - last) / 2)  # a lone bar should not fill the chart
    ax.set_xlim(-margin, last + margin)


def chance_axis(ax: Axes, top: float) -> None:
    ax.set_ylim(0, top)
    ax.locator_params(axis="y", nbins=6, steps=[1, 2, 5, 10])
    ax.set_ylabel("Chance")
    _percentages(ax.yaxis)


def _percentages(axis: Axis) -> None:
    axis.set_major_formatter(lambda share, _: f"{share * 100:.6g}%" if 0 <= share < 1.001 else "")


def _strip(ax: Axes, height: float = STRIP_HEIGHT) -> None:
    ax.set_yticks([])
    _percentages(ax.xaxis)
    _resize(ax, height)


def _resize(ax: Axes, height: float) -> None:
    from ghoulash_lab.probability.style import ChartFigure

    if isinstance(figure := ax.get_figure(), ChartFigure) and len(figure.axes) == 1:
        figure.set_figheight(height)
