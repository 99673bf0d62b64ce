"""One exact probability."""

from __future__ import annotations

from collections.abc import Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.probability import charts, numerals
from ghoulash_lab.probability.answer import Answer
from ghoulash_lab.probability.estimates import DEFAULT_TRIALS, Estimate, run_trials
from ghoulash_lab.probability.model import Model, Stated
from ghoulash_lab.probability.number import Deferred, ExactNumber, Value, percentage
from ghoulash_lab.probability.page import Bar, Headline, PageTable, Part, Step

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes


class Chance(ExactNumber, Answer):
    """A probability that works as a number. `.exact` is its `Fraction`.

    Like a `Fraction`, it is not equal to a rounded float: compare `float(p)` with `1 / 6`.
    """

    def __init__(self, value: Value, model: Model | None = None) -> None:
        if not isinstance(value, Deferred) and not (
            isinstance(value, Fraction) and 0 <= value.numerator <= value.denominator
        ):
            raise OptionError(f"A chance must be a Fraction from 0 to 1, not {shown(value)}.")
        self._value = value
        self._model = model or Stated()

    def __repr__(self) -> str:
        return f"Chance({', '.join(filter(None, readings(self._value)))})"

    def __str__(self) -> str:
        fraction, percent = readings(self._value)
        return f"{fraction} ({percent})" if fraction else percent

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Estimate:
        """Act the process out `trials` times, and see if the result agrees with this chance."""
        run = run_trials(self._model, trials, seed)
        return Estimate(run.counts[1], run, self._value, self._model)

    def to_polars(self) -> pl.DataFrame:
        """One row: `question`, `chance` and `fraction`."""
        return chance_frame("question", [self._model.question()], [self._value])

    def to_scipy(self) -> Any:
        """A frozen Bernoulli distribution."""
        from scipy import stats

        return stats.bernoulli(float(self))

    def _headline(self) -> Headline:
        fraction, percent = readings(self._value)
        if fraction in ("0", "1"):
            fraction += ", so certain" if fraction == "1" else ", so impossible"
        return Headline(percent, f"exactly {fraction}" if fraction else "the fraction is in .exact")

    def _findings(self) -> Iterable[Part]:
        return [self._headline(), Bar(float(self), ems=22)]

    def _conclusion(self) -> Iterable[Part]:
        return [Step("The answer"), self._headline()]

    def _title(self) -> str:
        return f"{self._model.question()}: {readings(self._value)[1]}"

    def _draw(self, ax: Axes) -> None:
        charts.gauge(ax, float(self))


def readings(value: Value) -> tuple[str, str]:
    """A chance as a fraction and a percentage. Showing one never sets off a slow computation."""
    return "" if isinstance(value, Deferred) else numerals.fraction(value), percentage(value)


def chance_table(name: str, rows: Iterable[tuple[object, Value, Bar]]) -> PageTable:
    """A row for each label. Fractions are shown only if every one can be read in full."""
    cells = [(str(label), *readings(value), bar) for label, value, bar in rows]
    if all(fraction and "…" not in fraction for _, fraction, _, _ in cells):
        return PageTable([name, "Fraction", "Chance", ""], cells, ">>><")
    return PageTable([name, "Chance", ""], [(row[0], *row[2:]) for row in cells], ">><")


def chance_frame(name: str, labels: Iterable[object], values: list[Value]) -> pl.DataFrame:
    import polars as pl

    fractions = [None if isinstance(v, Deferred) else numerals.written_out(v) for v in values]
    return pl.DataFrame(
        {
            name: list(labels),
            "chance": [float(value) for value in values],
            "fraction": pl.Series(fractions, dtype=pl.String),
        }
    )
