"""One exact probability, which adds, compares and hashes as its `Fraction` does."""

from __future__ import annotations

import math
import numbers
import operator
from collections.abc import Callable, Iterable
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import OptionError, known_keywords, shown
from ghoulash_lab.probability import charts, numerals
from ghoulash_lab.probability.estimates import DEFAULT_TRIALS, Estimate, run_trials
from ghoulash_lab.probability.model import Answer, Model, Stated
from ghoulash_lab.probability.numerals import FLOAT_TOLERANCE, Deferred, Value, exactly, percentage
from ghoulash_lab.probability.page import Bar, Headline, PageTable, Part, Step
from ghoulash_lab.provenance import Guesswork

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes


Operator = Callable[["Chance", Any], Any]


def _arithmetic(operation: Callable[[Any, Any], Any]) -> tuple[Operator, Operator]:
    """An operator and its mirror: exact with an exact number, a float with a float or array."""

    def operands(number: Chance, other: Any) -> tuple[Any, Any]:
        if isinstance(other, Chance):
            return number.exact, other.exact
        if isinstance(other, numbers.Integral):
            return number.exact, int(other)
        return number.exact if isinstance(other, Fraction) else float(number), other

    def forward(number: Chance, other: Any) -> Any:
        return operation(*operands(number, other))

    def mirrored(number: Chance, other: Any) -> Any:
        return operation(*reversed(operands(number, other)))

    return forward, mirrored


def _comparison(operation: Callable[[Any, Any], Any]) -> Operator:
    def compare(number: Chance, other: Any) -> Any:
        if not isinstance(other, numbers.Real):
            return NotImplemented
        mine = float(number)
        try:
            theirs = float(other)
        except OverflowError:
            return operation(mine, other)
        if not math.isclose(mine, theirs, rel_tol=FLOAT_TOLERANCE, abs_tol=1e-300):
            return operation(mine, theirs)
        return operation(number.exact, other.exact if isinstance(other, Chance) else other)

    return compare


class Chance(Answer):
    """A probability that works as a number. `.exact` is its `Fraction`.

    Like a `Fraction`, it is not equal to a rounded float: compare `float(p)` with `1 / 6`.
    """

    def __init__(self, value: Value, model: Model | None = None) -> None:
        if not isinstance(value, Deferred) and not (
            isinstance(value, Fraction) and 0 <= value.numerator <= value.denominator
        ):
            raise OptionError(f"A chance must be a Fraction from 0 to 1, not {shown(value)}.")
        self.value = value
        self.model = model or Stated()

    @property
    def exact(self) -> Fraction:
        return exactly(self.value)

    def __repr__(self) -> str:
        return f"Chance({', '.join(filter(None, readings(self.value)))})"

    def __str__(self) -> str:
        fraction, percent = readings(self.value)
        return f"{fraction} ({percent})" if fraction else percent

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Estimate:
        """Act the process out `trials` times, and see if the result agrees with this chance."""
        run = run_trials(self.model, trials, seed)
        return Estimate(run.counts[1], run, self.value, self.model)

    def to_polars(self) -> pl.DataFrame:
        """One row: `question`, `chance` and `fraction`."""
        return chance_frame("question", [self.model.question()], [self.value])

    def to_scipy(self) -> Any:
        """A frozen Bernoulli distribution."""
        from scipy import stats

        return stats.bernoulli(float(self))

    @property
    def numerator(self) -> int:
        return self.exact.numerator

    @property
    def denominator(self) -> int:
        return self.exact.denominator

    def __float__(self) -> float:
        return float(self.value)

    def __int__(self) -> int:
        return math.floor(self)

    __trunc__ = __int__

    def __floor__(self) -> int:
        return int(self == 1)

    def __ceil__(self) -> int:
        return int(self != 0)

    def __bool__(self) -> bool:
        return bool(self != 0)

    def __round__(self, places: int | None = None) -> float:
        """A float, since `round(p, 3)` is asked for its decimals."""
        return round(float(self), places)

    def __hash__(self) -> int:
        return hash(self.exact)

    def __format__(self, spec: str) -> str:
        return format(float(self), spec) if spec else str(self)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        return np.array(float(self), dtype=dtype)

    def __neg__(self) -> Fraction:
        return -self.exact

    def __pos__(self) -> Fraction:
        return self.exact

    __abs__ = __pos__

    __add__, __radd__ = _arithmetic(operator.add)
    __sub__, __rsub__ = _arithmetic(operator.sub)
    __mul__, __rmul__ = _arithmetic(operator.mul)
    __truediv__, __rtruediv__ = _arithmetic(operator.truediv)
    __floordiv__, __rfloordiv__ = _arithmetic(operator.floordiv)
    __mod__, __rmod__ = _arithmetic(operator.mod)
    __pow__, __rpow__ = _arithmetic(operator.pow)

    __eq__ = _comparison(operator.eq)
    __lt__ = _comparison(operator.lt)
    __le__ = _comparison(operator.le)
    __gt__ = _comparison(operator.gt)
    __ge__ = _comparison(operator.ge)

    def _headline(self) -> Headline:
        fraction, percent = readings(self.value)
        if any(isinstance(each, Guesswork) for each in self.assumptions):
            return Headline(percent, "an estimate, since it rests on guesses at hidden hands")
        if fraction in ("0", "1"):
            fraction += ", so certain" if fraction == "1" else ", so impossible"
        return Headline(percent, f"exactly {fraction}" if fraction else "the fraction is in .exact")

    def _findings(self) -> Iterable[Part]:
        return [self._headline(), Bar(float(self), ems=22)]

    def _conclusion(self) -> Iterable[Part]:
        return [Step("The answer"), self._headline()]

    def _title(self) -> str:
        return f"{self.model.question()}: {readings(self.value)[1]}"

    def _draw(self, ax: Axes) -> None:
        charts.gauge(ax, float(self))


numbers.Rational.register(Chance)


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
