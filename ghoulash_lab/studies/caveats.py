"""A chart travels without its summary, so it must say for itself that it rests on guesses."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ghoulash_lab.provenance import Provenance

Plot = TypeVar("Plot", bound=Callable[..., Any])

CAVEAT = "Played by bots, on rules with stand-ins that the summary lists."


def with_caveat(plot: Plot) -> Plot:
    """For the `plot` method of an answer with `assumptions`. A caller's own axes are left alone."""

    @functools.wraps(plot)
    def plotted(self: Any, *args: Any, **options: Any) -> Any:
        chart = plot(self, *args, **options)
        guessed = any(each.provenance is Provenance.STAND_IN for each in self.assumptions)
        if guessed and hasattr(chart, "supxlabel"):
            from ghoulash_lab.probability.style import footnote

            footnote(chart, CAVEAT)
        return chart

    return cast(Plot, plotted)
