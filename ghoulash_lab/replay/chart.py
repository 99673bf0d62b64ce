"""The win chances as a matplotlib chart."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.ticker import PercentFormatter

from ghoulash_lab.probability.page import MUTED
from ghoulash_lab.replay.moments import Swing, best_moments

# The seats' hues, at a depth that reads on white and on black, each with a stroke of its own.
_SEATS = (("#3b7de9", "-"), ("#d96a16", "--"), ("#9d62dd", "-."), ("#12999a", ":"))


def draw_chances(ax: Axes, swings: Sequence[Swing]) -> None:
    steps = [swing.step for swing in swings]
    chances = np.array([swing.after.chances for swing in swings]).T
    margins = np.array([swing.after.margins for swing in swings]).T
    lines = []
    for seat, (chance, margin) in enumerate(zip(chances, margins, strict=True)):
        colour, stroke = _SEATS[seat % len(_SEATS)]
        ax.fill_between(steps, chance - margin, chance + margin, color=colour, alpha=0.18, lw=0)
        lines += ax.plot(steps, chance, color=colour, linestyle=stroke, linewidth=1.6)
        for swing in swings:
            if swing.actor == seat and swing.judgement and swing.judgement.verdict:
                place = (swing.step, swing.after.chances[seat])
                ax.plot(*place, "o", color=colour, markersize=5)
                above: dict[str, Any] = {
                    "xytext": (0, 6),
                    "textcoords": "offset points",
                    "ha": "center",
                }
                ax.annotate(swing.judgement.verdict, place, color=colour, weight="bold", **above)
    for number, moment in enumerate(best_moments(swings), 1):
        ax.axvline(moment.step, color=MUTED, linewidth=0.8, zorder=0)
        ax.text(
            moment.step, 1.02, str(number), color=ax.xaxis.label.get_color(), size=9, ha="center"
        )
    ax.set(xlim=(0, max(1, steps[-1]) * 1.01), ylim=(0, 1.08), xlabel="Step")
    ax.yaxis.set_major_formatter(PercentFormatter(1))
    below: dict[str, Any] = {
        "loc": "upper center",
        "bbox_to_anchor": (0.5, -0.16),
        "ncols": len(lines),
    }
    legend = ax.legend(
        lines, ["seat"] * len(lines), frameon=False, labelcolor=ax.xaxis.label.get_color(), **below
    )
    # Set afterwards, since a legend drops a name with a leading "_" and reads "$" as a formula.
    for label, name in zip(legend.get_texts(), swings[0].names, strict=True):
        label.set(text=name, parse_math=False)
