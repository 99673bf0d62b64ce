"""The charts that only the questions draw. Each paints on the axes that it is given."""

from collections.abc import Callable, Mapping, Sequence
from itertools import cycle
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from ghoulash_lab.probability import style
from ghoulash_lab.probability.charts import legend
from ghoulash_lab.probability.page import ACCENT, GRID, INK, SECOND
from ghoulash_lab.studies.charts import percents
from ghoulash_lab.studies.estimates import Interval
from ghoulash_lab.studies.questions.pairs import Pair, Record
from ghoulash_lab.studies.verdicts import DISFAVOURED, FAVOURED

HOLLOW: Mapping[str, Any] = {"marker": "o", "color": "#8c8c8c", "mfc": "none", "ms": 9, "mew": 1.4}

_COLOURS = (ACCENT, SECOND, "#4d82cf", "#b55fb0")
_DASHES = ("-", (0, (5, 1.5)), (0, (1.2, 1.2)), (0, (5, 1.5, 1.2, 1.5)))
_HATCHES = ("", "///", "...", "xxx")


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


def ink_of(ax: Axes) -> Any:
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
    for (name, shares), colour, hatch in zip(stacks.items(), cycle(_COLOURS), cycle(_HATCHES)):
        look: dict[str, Any] = {"fc": (colour, 0.6), "ec": colour, "lw": 0, "hatch": hatch}
        ax.bar(middles, shares, 0.9 * width, bottom=floor, label=f"ending: {name}", **look)
        floor += shares
    filled = {place: total for place, total in zip(middles, totals, strict=True) if total.estimate}
    _whiskers(ax, list(filled), list(filled.values()), color=ink_of(ax), lw=1.4)
    _share_axis(ax, "Share of games", 0, 1.16 * max(total.high for total in totals))
    ax.locator_params(axis="x", integer=True, steps=[1, 2, 5, 10])
    if len(middles) < 5:
        ax.set_xlim(middles[0] - 3 * width, middles[-1] + 3 * width)
    if len(stacks) > 1:
        legend(ax, len(stacks))


def mark(ax: Axes, place: float, words: str) -> None:
    """A dashed upright, labelled on the side with more room."""
    ax.axvline(place, color=ink_of(ax), lw=1, ls=(0, (4, 3)))
    offset, side = (5, "left") if place < sum(ax.get_xlim()) / 2 else (-5, "right")
    where: dict[str, Any] = {"xycoords": ("data", "axes fraction"), "textcoords": "offset points"}
    ax.annotate(
        words, (place, 1), (offset, -2), ha=side, va="top", color=ink_of(ax), size=9.5, **where
    )


def survival(ax: Axes, curves: Mapping[str, Sequence[Interval]], exact: Sequence[float]) -> None:
    lines, shade = [], 0.24 / len(curves) ** 0.7
    for curve, colour, dashes in zip(curves.values(), cycle(_COLOURS), cycle(_DASHES)):
        # The last turn has a tread too.
        alive, low, high = zip(*curve, curve[-1], strict=True)
        turns = range(len(alive))
        ax.fill_between(turns, low, high, step="post", color=colour, alpha=shade, lw=0)
        lines += ax.step(turns, alive, where="post", color=colour, ls=dashes, lw=2)
    names = [name.replace("$", r"\$") for name in curves]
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
        across = max(1, min(4, 72 // (max(map(len, names)) + 8)))
        legend(ax, across, handles=lines, labels=names)


def comebacks(ax: Axes, from_behind: Sequence[Interval], changes: Sequence[Interval]) -> None:
    """Two panels inside the one axes."""
    ax.set_axis_off()
    left, right = (style.dress(ax.inset_axes((x, 0, 0.43, 1))) for x in (0, 0.57))
    everyone, *trailers = from_behind
    deficits = range(1, len(from_behind))
    left.axhline(everyone.estimate, color=ink_of(left), lw=1, ls=(0, (4, 3)), label="All players")
    key: dict[str, Any] = {"frameon": False, "borderaxespad": 0, "fontsize": 9.5}
    left.legend(loc="upper right", labelcolor=ink_of(left), **key)
    left.plot(deficits, [each.estimate for each in trailers], "o-", color=ACCENT, clip_on=False)
    _whiskers(left, deficits, trailers, color=ACCENT, lw=1.4)
    # With room for the key above the whiskers.
    _share_axis(left, "Went on to win", 0, 1.2 * max(each.high for each in from_behind))
    left.set_xlabel("Once behind by at least, in points")
    left.set_xlim(0.5, max(1, len(deficits)) + 0.5)

    right.bar(range(len(changes)), [each.estimate for each in changes], fc=(ACCENT, 0.6))
    _whiskers(right, range(len(changes)), changes, color=ink_of(right), lw=1.4)
    _share_axis(right, "Share of games", 0, 1.08 * max(each.high for each in changes))
    right.set_xlabel("Lead changes in a game")
    for panel in (left, right):
        panel.locator_params(axis="x", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10])


def crosstable(ax: Axes, names: Sequence[str], records: Mapping[Pair, Record]) -> None:
    """A cell is coloured only where its interval leaves out an even match."""
    looks = {FAVOURED: (ACCENT, "▲ "), DISFAVOURED: (SECOND, "▼ ")}
    for (one, other), record in records.items():
        x, y = names.index(other), names.index(one)
        colour, arrow = looks.get(record.verdict, (None, ""))
        share, low, high = record.interval
        fill = (colour, min(0.18, 0.05 + abs(record.edge.estimate) / 2)) if colour else (GRID, 0.1)
        ax.add_patch(Rectangle((x - 0.48, y - 0.46), 0.96, 0.92, fc=fill, ec=colour or "none"))
        words: dict[str, Any] = {"ha": "center", "va": "center", "color": ink_of(ax)}
        ax.text(x, y - 0.13, f"{arrow}{share:.0%}", size=13, weight="bold", **words)
        ax.text(x, y + 0.22, f"{low:.0%} to {high:.0%}", size=9, **words)
    ax.set_xticks(range(len(names)), names, parse_math=False)
    ax.set_yticks(range(len(names)), names, parse_math=False)
    ax.set_xlim(-0.5, len(names) - 0.5)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.grid(visible=False)
    ax.spines[:].set_visible(False)
