"""Answers with a chance for each whole number: the `Distribution` of a count, and a `Curve`."""

from __future__ import annotations

import numbers
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial
from itertools import pairwise
from typing import TYPE_CHECKING, Any, NoReturn

from ghoulash_lab.errors import OptionError, known_keywords, shown, unboxed, whole_number
from ghoulash_lab.probability import algebra, charts
from ghoulash_lab.probability.algebra import MAX_OUTCOME
from ghoulash_lab.probability.chance import Chance, chance_frame, chance_table
from ghoulash_lab.probability.composed import Conditioned, Mapped, Total
from ghoulash_lab.probability.estimates import DEFAULT_TRIALS, Simulation, run_trials
from ghoulash_lab.probability.laws import Band, Geometric, Law, Weights
from ghoulash_lab.probability.model import Answer, CurveModel, Derived, Model
from ghoulash_lab.probability.numerals import (
    Value,
    decimal,
    fraction,
    how_many,
    percentage,
    round_stride,
)
from ghoulash_lab.probability.page import MOST_ROWS, Bar, Headline, Part, Step, Sum, Text

if TYPE_CHECKING:
    import numpy as np
    import polars as pl
    from matplotlib.axes import Axes

    from ghoulash_lab.probability.model import Outcomes

# With no bound, a last row or bar gathers all the rest once that is this unlikely.
REST_SHOWN = 0.05
REST_IN_DATA = 0.001
LONGEST_UNIT = 40


class Distribution(Answer):
    """`d[k]`, `d.at_least(k)` and `d.at_most(k)` are chances. Iterating gives the outcomes.

    `d + d` is the total of two independent goes, which is not one go doubled. Distributions add
    and subtract with each other and with whole numbers, so `sum([d] * 3)` works too.
    """

    __array_ufunc__ = None  # so that a NumPy integer leaves the adding to this

    def __init__(self, law: Law, model: Model, unit: str) -> None:
        """`unit` is what is counted, in the singular: "wound"."""
        self.law = law
        self.model = model
        self.unit = unit

    def __repr__(self) -> str:
        outcomes = self.law.outcomes(REST_SHOWN)
        span = Band(outcomes[0], outcomes[-1] if self.law.bounded else None)
        return f"Distribution({span} {self.unit}s, mean {fraction(self.mean())})"

    def __str__(self) -> str:
        return str(self.summary())

    def __getitem__(self, outcome: int) -> Chance:
        return self._event(self._exactly(outcome), "exactly {}")

    def __iter__(self) -> Iterator[int]:
        if not self.law.bounded:
            raise OptionError(
                "This distribution has no last outcome, so it cannot be listed. "
                "Use d[k], d.at_least(k) or d.to_polars()."
            )
        return iter(self.law.outcomes(0))

    def __contains__(self, outcome: int) -> bool:
        return bool(self[outcome])

    def items(self) -> list[tuple[int, Chance]]:
        """Each possible outcome with its chance."""
        return [(outcome, self[outcome]) for outcome in self]

    def at_least(self, outcome: int) -> Chance:
        return self._event(Band(self._outcome(outcome), None), "at least {}")

    def at_most(self, outcome: int) -> Chance:
        return self._event(
            Band(min(0, algebra.least(self.law)), self._outcome(outcome)), "at most {}"
        )

    def mean(self) -> Fraction:
        return Moment.of(self, "mean", self.law.mean())

    def variance(self) -> Fraction:
        return Moment.of(self, "variance", self.law.variance())

    def __add__(self, other: Distribution | int) -> Distribution:
        return _total((self, 1), (other, 1))

    def __radd__(self, other: int) -> Distribution:
        return _total((self, 1), (other, 1))

    def __sub__(self, other: Distribution | int) -> Distribution:
        return _total((self, 1), (other, -1))

    def __rsub__(self, other: int) -> Distribution:
        return _total((self, -1), (other, 1))

    def __mul__(self, other: object) -> NoReturn:
        raise OptionError(
            "Multiplying a distribution could mean two things. For three independent goes, write "
            "sum([d] * 3). For one go, tripled, write d.map(lambda n: 3 * n)."
        )

    __rmul__ = __mul__

    @known_keywords
    def map(self, function: Callable[[int], int], unit: str | None = None) -> Distribution:
        """The distribution of `function(outcome)`, which is a whole number, or True or False.

        `unit` names what the result counts, in the singular. By default it is the same thing.
        """
        _check_function("map", function, "2 * n")
        if unit is not None and not (
            isinstance(unit, str) and 0 < len(unit.strip()) <= LONGEST_UNIT and unit.isprintable()
        ):
            raise OptionError(f"unit must be a word or two, such as 'point', not {shown(unit)}.")
        truths = []

        def result(outcome: int) -> Any:
            value = unboxed(function(outcome))
            truths.append(isinstance(value, bool))
            return value if isinstance(value, algebra.Beyond) else _whole_result(outcome, value)

        rule = algebra.rule_of(self.law, result)
        law, kept = algebra.ruled(self.law, rule)
        usual = "time" if all(truths) else self.unit
        return Distribution(law, Mapped(self.model, self.law, rule, kept), unit or usual)

    @known_keywords
    def given(self, condition: Callable[[int], object]) -> Distribution:
        """The distribution once it is known that `condition(outcome)` is true."""
        _check_function("given", condition, "n > 0")
        rule = algebra.rule_of(self.law, lambda outcome: outcome if condition(outcome) else None)
        law, kept = algebra.ruled(self.law, rule)
        return Distribution(law, Conditioned(self.model, self.law, rule, kept), self.unit)

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Simulation:
        """Act the process out `trials` times, and compare each outcome's share with its chance."""
        run = run_trials(self.model, trials, seed)
        rows = {str(band): band for band in _bands(self.law, MOST_ROWS)}
        return Simulation(run, self.model, f"{self.unit}s", rows, self.law.chance, self._row)

    def to_polars(self) -> pl.DataFrame:
        """A row for each outcome, with its `chance` and `fraction`.

        With no last outcome there is a column `or_more`, true in a last row that holds the rest.
        """
        import polars as pl

        bands = _bands(self.law, sys.maxsize, REST_IN_DATA)
        chances = [self.law.chance(band) for band in bands]
        frame = chance_frame(f"{self.unit}s".lower(), (band.low for band in bands), chances)
        if self.law.bounded:
            return frame
        return frame.with_columns(or_more=pl.Series([band.high is None for band in bands]))

    def to_scipy(self) -> Any:
        """The same distribution, frozen, in floats."""
        return self.law.to_scipy()

    def to_icepool(self) -> Any:
        """The same chances, exactly, as an `icepool.Die`. It keeps no working or assumptions."""
        if not self.law.bounded:
            raise OptionError(
                f"This distribution has no last outcome, and a die needs one. {algebra.CAP_IT}"
            )
        try:
            import icepool
        except ImportError:
            raise OptionError(
                "to_icepool() needs one more package. To add it, run “%pip install icepool” in a "
                "notebook cell, or “pip install icepool” in a terminal."
            ) from None
        return icepool.Die(algebra.weights_of(self.law).ways)

    def _outcome(self, outcome: object) -> int:
        low = -MAX_OUTCOME if algebra.least(self.law) < 0 else 0
        return whole_number(f"The number of {self.unit}s", outcome, low)

    def _exactly(self, outcome: object) -> Band:
        number = self._outcome(outcome)
        return Band(number, number)

    def _row(self, outcome: int) -> tuple[Band, Model]:
        return self._exactly(outcome), self[outcome].model

    def _event(self, band: Band, wording: str) -> Chance:
        model = InBand(self.model, self.law, self.unit, band, wording)
        return _Part(self.law.chance(band), model, partial(self._draw, chosen=band))

    def _headline(self) -> Headline:
        mean = self.mean()
        unit = self.unit if mean == 1 else f"{self.unit}s"
        exact = "" if mean.denominator == 1 else f", exactly {fraction(mean)}"
        return Headline(f"{decimal(mean)} {unit}", f"on average{exact}")

    def _findings(self) -> Iterable[Part]:
        chances = {band: self.law.chance(band) for band in _bands(self.law, MOST_ROWS)}
        tallest = max(map(float, chances.values()))
        return [
            self._headline(),
            chance_table(
                f"{self.unit}s".capitalize(),
                (
                    (band, chance, Bar(float(chance) / tallest, track=False))
                    for band, chance in chances.items()
                ),
            ),
        ]

    def _conclusion(self) -> Iterable[Part]:
        if self.law.bounded:
            how = "Multiply each outcome by its share of the ways, and add up."
        elif isinstance(self.law, Geometric):
            how = (
                "A run of k failures counts once in each of “at least one”, “at least two”, up to "
                "“at least k”. So add the chances of those, for ever."
            )
        else:
            how = (
                "Multiply each outcome by its chance, and add up. The endless part is made of "
                "geometric series, whose sums are exact."
            )
        return [Step("The mean"), Text(how), Sum(self.law.mean_sum())]

    def _draw(self, ax: Axes, chosen: Band | None = None) -> None:
        charts.columns(ax, columns_of(self.law, chosen), f"{self.unit}s".capitalize())


def _total(*operands: tuple[object, int]) -> Distribution:
    """Two distributions, or one and a number, each with its sign."""
    terms: list[tuple[Model, int]] = []
    laws: list[Law] = []
    units, number, work = set(), 0, 0
    for operand, sign in operands:
        if not isinstance(operand, Distribution):
            number += (more := sign * _whole_operand(operand))
            laws.append(Weights({more: 1}))
            continue
        law, model = operand.law, operand.model
        if sign < 0:
            law, _ = algebra.ruled(law, algebra.rule_of(law, lambda outcome: -outcome))
        laws.append(algebra.weights_of(law) if law.bounded else law)
        units.add(operand.unit)
        if isinstance(model, Total):
            terms += [(part, sign * count) for part, count in model.terms]
            number, work = number + sign * model.number, max(work, model.work)
        else:
            terms.append((model, sign))
    first, second = laws
    law, work = algebra.added(first, second, work)
    model = Total(terms, number, (first, second), work)
    return Distribution(law, model, units.pop() if len(units) == 1 else "unit")


def _whole_operand(operand: object) -> int:
    if isinstance(operand, numbers.Integral):
        return whole_number("A number added to a distribution", operand, -MAX_OUTCOME, MAX_OUTCOME)
    hint = {
        Simulation: " A simulation is not exact: add the distributions, and simulate their sum.",
        Curve: " A curve holds the chance by each step, not of each outcome.",
    }
    raise OptionError(
        f"Only a distribution or a whole number adds to a distribution, not {shown(operand)}."
        + "".join(words for kind, words in hint.items() if isinstance(operand, kind))
    )


def _check_function(place: str, function: object, example: str) -> None:
    if not callable(function):
        raise OptionError(
            f"{place} takes a function of the outcome, as in d.{place}(lambda n: {example}), "
            f"not {shown(function)}."
        )


def _whole_result(outcome: int, value: Any) -> int:
    is_number: bool = isinstance(value, numbers.Real)
    if is_number and abs(value) <= MAX_OUTCOME and value == int(value):
        return int(value)
    raise OptionError(
        f"map turned {outcome} into {shown(value)}, and an outcome must be a whole number within "
        f"{MAX_OUTCOME:,} of 0. For outcomes of other kinds, use d.to_icepool().map(...)."
    )


class Curve(Answer):
    """`curve[n]` is the chance by step `n`, counted from the start at 0. Iterating gives steps."""

    model: CurveModel

    def __init__(self, values: Sequence[Value], model: CurveModel, unit: str) -> None:
        """`values` begin at step 0. `unit` names a step, in the singular: "turn"."""
        self._values = list(values)
        self._last = len(values) - 1
        self.model = model
        self._unit = unit

    def __repr__(self) -> str:
        return f"Curve({percentage(self._values[-1])} by {self._unit} {self._last})"

    def __str__(self) -> str:
        return str(self.summary())

    def __getitem__(self, step: int) -> Chance:
        step = whole_number(f"The number of {self._unit}s", step, 0, self._last)
        draw = partial(self._draw, chosen=step)
        return _Part(self._values[step], ByStep(self.model, step), draw)

    def __iter__(self) -> Iterator[int]:
        return iter(range(self._last + 1))

    def items(self) -> list[tuple[int, Chance]]:
        """Each step with its chance."""
        return [(step, self[step]) for step in self]

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Simulation:
        """Act the process out `trials` times, and compare each step's share with its chance."""
        run = run_trials(self.model, trials, seed)
        rows = {str(step): Band(0, step) for step in self._shown_steps()}
        return Simulation(run, self.model, f"{self._unit}s", rows, self._by_end_of, self._row)

    def to_polars(self) -> pl.DataFrame:
        """A row for each step from 0, with its `chance` and `fraction`."""
        return chance_frame(f"{self._unit}s".lower(), self, self._values)

    def to_scipy(self) -> Any:
        """The step at which it happens, frozen, so that `.cdf(n)` is `curve[n]`.

        One step past the last stands for "not within the curve", so its mean is not the true one.
        """
        from scipy import stats

        heights = [0.0, *map(float, self._values), 1.0]
        rises = [max(0.0, after - before) for before, after in pairwise(heights)]
        return stats.rv_discrete(values=(list(range(len(rises))), rises)).freeze()

    def _by_end_of(self, band: Band) -> Value:
        return self._values[self._last if band.high is None else band.high]

    def _row(self, step: int) -> tuple[Band, Model]:
        model = self[step].model  # first, since it checks the step
        return Band(0, int(step)), model

    def _shown_steps(self) -> list[int]:
        stride = round_stride(self._last, MOST_ROWS)
        return [*range(stride, self._last, stride), self._last]

    def _findings(self) -> Iterable[Part]:
        rows = ((step, self._values[step]) for step in self._shown_steps())
        return [
            Headline(percentage(self._values[-1]), f"within {how_many(self._last, self._unit)}"),
            chance_table(
                f"{self._unit}s".capitalize(),
                ((step, value, Bar(float(value))) for step, value in rows),
            ),
        ]

    def _draw(self, ax: Axes, chosen: int | None = None) -> None:
        charts.rising(ax, self._values, f"{self._unit}s".capitalize(), chosen)


def columns_of(law: Law, chosen: Band | None = None) -> list[charts.Column]:
    """The bars of a chart, each with the part of it that lies in the chosen band."""
    return [
        charts.Column(
            str(band),
            law.chance(band),
            None if chosen is None else law.chance(_overlap(band, chosen)),
        )
        for band in _bands(law, charts.MOST_BARS)
    ]


def _bands(law: Law, most: int, rest: float = REST_SHOWN) -> list[Band]:
    """Every outcome, in no more than `most` bands."""
    outcomes = law.outcomes(rest)
    tail = [] if law.bounded else [Band(outcomes[-1], None)]
    listed = outcomes[: len(outcomes) - len(tail)]
    size = round_stride(len(listed), most - len(tail))
    groups = (listed[start : start + size] for start in range(0, len(listed), size))
    return [*(Band(group[0], group[-1]) for group in groups), *tail]


def _overlap(one: Band, other: Band) -> Band:
    highs = [band.high for band in (one, other) if band.high is not None]
    return Band(max(one.low, other.low), min(highs, default=None))


class _Part(Chance):
    """One chance of a distribution or a curve. Its chart is the whole's, with this part marked."""

    def __init__(self, value: Value, model: Model, draw: Callable[[Axes], None]) -> None:
        super().__init__(value, model)
        self._draw_whole = draw

    def _draw(self, ax: Axes) -> None:
        self._draw_whole(ax)


class InBand(Derived):
    def __init__(self, whole: Model, law: Law, unit: str, band: Band, wording: str) -> None:
        super().__init__(whole)
        self.law = law
        self.unit = unit
        self.band = band
        self.wording = wording

    def event(self) -> str:
        edge = self.band.low if self.band.high is None else self.band.high
        return self.wording.format(how_many(edge, self.unit))

    def question(self) -> str:
        return f"Chance of {self.event()}"

    def given(self) -> str:
        return f"{self.whole.question()}. {self.whole.given()}"

    def working(self) -> Iterator[Part]:
        yield from self.whole.working()
        yield Step(f"Take the cases with {self.event()}")
        yield Sum(self.law.chance_sum(self.band))

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        inside: Outcomes = self.band.holds(self.whole.play(rng, trials)).astype("int64")
        return inside


class ByStep(Derived):
    whole: CurveModel

    def __init__(self, whole: CurveModel, step: int) -> None:
        super().__init__(whole)
        self.step = step

    def question(self) -> str:
        return self.whole.question_at(self.step)

    def working(self) -> Iterable[Part]:
        return self.whole.working_at(self.step)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        return (self.whole.play(rng, trials) <= self.step).astype("int64")


class Moment(Fraction):
    """A `Fraction` that remembers its distribution, so that a wrong answer to it can get a hint."""

    distribution: Distribution | None = None
    name = ""

    @classmethod
    def of(cls, distribution: Distribution, name: str, value: Fraction) -> Moment:
        moment = cls(value)
        moment.distribution, moment.name = distribution, name
        return moment

    def __repr__(self) -> str:
        return repr(Fraction(self))

    def __reduce__(self) -> tuple[type[Fraction], tuple[int, int]]:
        return Fraction, (self.numerator, self.denominator)

    def __deepcopy__(self, memo: object) -> Moment:
        return self

    def __copy__(self) -> Moment:
        return self
