"""The one chart style: no backdrop, and inks that read on white and on near-black alike.

A dark matplotlib style lends the chart its backdrop, which allows a brighter ink.
"""

import io
import sys
import textwrap
from collections.abc import Callable
from typing import Any

from matplotlib import colors, rcParams
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.probability.page import BRIGHT_INK, GRID, INK

SIZE = (7.0, 3.8)  # inches
SCREEN_DPI = 96
SHARPNESS = 2  # pixels drawn for each pixel shown
TITLE_WIDTH = 58
SUBTITLE_WIDTH = 82
MARGIN = 0.08  # inches
FOOTNOTE_INCHES = 0.2
DARK = 0.35  # a backdrop is dark if none of its channels reaches this


class ChartFigure(Figure):
    """A figure that pyplot does not hold, so that a notebook shows it once, and frees it."""

    def __repr__(self) -> str:
        titles = "; ".join(ax.get_title("left").replace("\n", " ") for ax in self.axes)
        return f"Chart({titles!r})"

    __str__ = __repr__

    def show(self, warn: bool = True) -> None:
        """matplotlib's own `show` works only for the figures that pyplot holds."""
        shell = "IPython" in sys.modules and sys.modules["IPython"].get_ipython()
        if not shell:
            raise OptionError("A chart shows itself in a notebook. Here, use savefig('chart.png').")
        sys.modules["IPython.display"].display(self)

    def _repr_mimebundle_(self, **_: object) -> tuple[dict[str, Any], dict[str, Any]]:
        picture = io.BytesIO()
        self.savefig(picture, format="png", dpi=SCREEN_DPI * SHARPNESS, facecolor="auto")
        width = round(self.get_figwidth() * SCREEN_DPI)
        return {"image/png": picture.getvalue()}, {"image/png": {"width": width}}


def _is_dark() -> bool:
    *light, opacity = colors.to_rgba(rcParams["figure.facecolor"])
    return opacity == 1 and max(light) < DARK


def ink() -> str:
    return BRIGHT_INK if _is_dark() else INK


def new_chart(
    size: tuple[float, float] = SIZE, kind: type[ChartFigure] = ChartFigure
) -> ChartFigure:
    backdrop = rcParams["figure.facecolor"] if _is_dark() else "none"
    figure = kind(figsize=size, dpi=SCREEN_DPI * SHARPNESS, facecolor=backdrop)
    figure.set_layout_engine("constrained", w_pad=MARGIN, h_pad=MARGIN)
    return figure


def dress(ax: Axes) -> Axes:
    """Put axes into the house style."""
    ax.set_facecolor("none")
    ax.spines[["top", "right", "left"]].set_visible(False)
    ax.spines["bottom"].set_color(ink())
    ax.tick_params(colors=ink(), labelsize=10, length=0, pad=5)
    ax.xaxis.label.set(color=ink(), fontsize=10.5)
    ax.yaxis.label.set(color=ink(), fontsize=10.5)
    ax.grid(visible=False)
    ax.grid(axis="y", color=GRID, linewidth=0.8)
    ax.set_axisbelow(True)
    return ax


def headings(ax: Axes, title: str, subtitle: str = "") -> None:
    lines = textwrap.wrap(subtitle, SUBTITLE_WIDTH, max_lines=3, placeholder=" …")
    plain: dict[str, Any] = {"color": ink(), "parse_math": False}
    heading = textwrap.fill(title, TITLE_WIDTH)
    ax.set_title(heading, loc="left", size=12.5, weight="bold", pad=12 + 12 * len(lines), **plain)
    above: dict[str, Any] = {"xycoords": "axes fraction", "textcoords": "offset points"}
    ax.annotate("\n".join(lines), (0, 1), (0, 6), va="bottom", size=9.5, **above, **plain)


def footnote(figure: Figure, words: str) -> None:
    figure.set_figheight(figure.get_figheight() + FOOTNOTE_INCHES)
    figure.supxlabel(words, x=0.988, ha="right", size=8, color=ink())


def chart(
    ax: Axes | None, title: str, subtitle: str, draw: Callable[[Axes], None]
) -> Figure | Axes:
    """Draw on a new chart and return it, or on the caller's axes, which keep their own style."""
    if ax is None:
        figure = new_chart()
        own = dress(figure.add_subplot())
        draw(own)
        headings(own, title, subtitle)
        return figure
    if not isinstance(ax, Axes):
        raise OptionError(f"ax must be one matplotlib Axes, not {shown(ax)}.")
    draw(ax)
    # To wrap a text, matplotlib measures it as a formula whatever `parse_math` says.
    ax.set_title(title.replace("$", r"\$"), parse_math=True, wrap=True)
    return ax
