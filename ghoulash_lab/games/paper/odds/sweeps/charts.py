"""The charts of sweeps, races and policies."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.lines import Line2D

from ghoulash_lab.games.paper.odds.sweeps.arrays import Array
from ghoulash_lab.probability import charts
from ghoulash_lab.probability.numerals import percent
from ghoulash_lab.probability.page import ACCENT, GRID, INK, SECOND

# Each choice has a sign as well as a colour, while the tiles are large enough to hold one.
Tile = tuple[str, str]
BLANK, HEAL, FETCH, PAUSE = (GRID, ""), (ACCENT, "+"), (SECOND, "<"), (INK, "_")
MOST_MARKED = 900
SQUARE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])


def two_fates(ax: Axes, good: Sequence[float], bad: Sequence[float], key: Sequence[str]) -> None:
    """By each turn: the good endings from below, the bad from above, and the undecided between."""
    turns = np.arange(len(good))
    floor, ceiling = np.cumsum(good), 1 - np.cumsum(bad)
    hatched: dict[str, Any] = {"facecolor": SECOND + "40", "edgecolor": SECOND, "hatch": "///"}
    labels = [
        f"{name}: {percent(min(1, sum(ends)), 1)}"
        for name, ends in zip(key, (good, bad), strict=False)
    ]
    ax.fill_between(turns, floor, facecolor=ACCENT, lw=0, label=labels[0])
    ax.fill_between(turns, ceiling, 1, lw=0, label=labels[1], **hatched)
    ax.fill_between(turns, floor, ceiling, facecolor=GRID, lw=0, label=key[2])
    ax.plot(turns, ceiling, color=SECOND, lw=1.8)
    ax.set_xlim(0, max(1, turns[-1]))
    ax.set_xlabel("Turn")
    ax.locator_params(axis="x", integer=True)
    charts.chance_axis(ax, 1)
    charts.legend(ax, columns=3)


def choice_map(
    ax: Axes, columns: Array, choices: Array, key: Mapping[str, Tile], axis: str
) -> None:
    """A tile for each column and number of wounds. `choices` are places in `key`."""
    few = choices.size <= MOST_MARKED
    tile = SQUARE * (0.9 if few else 1)
    swatches = {}
    for choice, (label, (colour, marker)) in enumerate(key.items()):
        places, wounds = np.nonzero(choices == choice)
        if not len(places):
            continue
        corners = np.stack([columns[places], wounds], axis=1)[:, None] + tile
        ax.add_collection(PolyCollection(list(corners), facecolor=colour, lw=0, antialiased=few))
        sign = Line2D([], [], ls="", marker=marker, color="white", ms=4.5, mew=1.4)
        swatches[label] = (Line2D([], [], ls="", marker="s", ms=12, mew=0, color=colour), sign)
        if few:
            ax.plot(columns[places], wounds, ls="", marker=marker, color="white", ms=4.5, mew=1.4)
    first, last = (columns[0], columns[-1]) if len(columns) else (1, 1)
    margin = 0.5 if first <= last else -0.5
    ax.set(xlim=(first - margin, last + margin), ylim=(-0.5, choices.shape[1] - 0.5))
    ax.set(xlabel=axis, ylabel="Wounds")
    ax.locator_params(integer=True, nbins=charts.MOST_LABELS, min_n_ticks=1)
    ax.grid(visible=False)
    charts.legend(ax, len(key), handles=list(swatches.values()), labels=list(swatches))
