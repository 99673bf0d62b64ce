"""Is the class random? Two tests, their verdict and chart, and what a shooter would gain."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from math import comb, factorial
from typing import TYPE_CHECKING, Any

from ghoulash_lab import odds
from ghoulash_lab.classroom.choices import TELLING_LENGTH, Rows, counts_beside, rows_of_tally
from ghoulash_lab.classroom.pastes import pool
from ghoulash_lab.classroom.sheets import names_a_sheet, read_choices
from ghoulash_lab.errors import OptionError, known_keywords, known_keywords_or, shown, whole_number
from ghoulash_lab.games.paper.odds import defaults, labels, records
from ghoulash_lab.games.paper.options import MAX_ZONES
from ghoulash_lab.language import figure, language, marked, say, speaking
from ghoulash_lab.probability import charts
from ghoulash_lab.probability.model import Result, Stated
from ghoulash_lab.probability.numerals import how_many, listed
from ghoulash_lab.probability.page import (
    ACCENT,
    SECOND,
    Bar,
    Cell,
    Headline,
    Page,
    PageTable,
    Part,
    Quiet,
    Step,
    Text,
)

if TYPE_CHECKING:
    import polars as pl
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

_LEVEL = 0.05
_MOST_COUNTED = 1000  # choices
_MOST_STEPS = 300_000  # a count of work and not a time, so that every machine takes the same way
_TRIALS = 99_999


@known_keywords_or("To pick a column or a sheet, call bias(read_choices(path, column=...)).")
def bias(
    choices: Any = None,
    *,
    counts: Any = None,
    zones: int | None = None,
    seed: int = 0,
    lang: str = "en",
) -> Bias:
    """Test a class for favourite zones, and for too few or too many repeats.

    Args:
        choices: A table from `read_choices` or `pool`, or the file, codes or tally that they take.
        counts: In place of choices, how often each zone was chosen, as from a show of hands.
        zones: How many zones the Ghoul has. By default, House Hunter's.
        seed: For the random classes that this one is compared with.
        lang: "en" or "es".

    >>> bias(counts=[2, 5, 9, 7, 4, 3])
    Bias(30 choices, could be luck)
    """
    if (choices is None) == (counts is None):
        raise OptionError("Give either choices, as from read_choices or pool, or counts=[...].")
    if counts is None:
        zones = defaults.number("zones", zones, MAX_ZONES)
        entries, students = _entries(_table(choices, zones), zones)
    else:
        record = records.from_counts(counts, zones)
        entries, students, zones = record.battles, None, record.zones
    whole_number("zones", zones, 2, MAX_ZONES)
    with speaking(lang):
        return Bias(entries, students, zones, whole_number("seed", seed, 0, 2**128))


def bias_of_rows(rows: Rows) -> Bias:
    """As `bias`, for the usual Ghoul, in the language being spoken."""
    whole_number(marked("The number of choices"), len(rows), 1, records.MAX_ROWS)
    return Bias(*_by_student(rows), defaults.number("zones", None, MAX_ZONES), 0)


def _table(choices: Any, zones: int) -> Any:
    if names_a_sheet(choices):
        return read_choices(choices, zones=zones)
    if labels.is_table(choices) and not labels.is_tally(choices):
        return choices
    if _are_counts(choices, zones):
        raise OptionError(f"These are no zones. For a tally, give counts={shown(choices)}.")
    return pool(choices, zones=zones)


def _are_counts(given: Any, zones: int) -> bool:
    """A number for each zone, of which one cannot be a zone. Longer ones may be runs, as 314 is."""
    if not (isinstance(given, list | tuple) and len(given) == zones):
        return False
    numbers = [each for each in given if isinstance(each, int)]
    return len(numbers) == zones and any(each == 0 or zones < each < 100 for each in numbers)


def _entries(table: Any, zones: int) -> tuple[Sequence[Sequence[int]], int | None]:
    """Each student's choices, and how many students there are, unless it is a tally."""
    if "zone" not in table.columns:
        raise OptionError("The table needs a column 'zone', as read_choices and pool give.")
    rows = whole_number("The number of choices", len(table), 1, records.MAX_ROWS)
    chosen = [
        whole_number(f"The zone in row {row}", zone, 1, zones)
        for row, zone in enumerate(table["zone"], 1)
    ]
    others = ((each, table[each].to_list()) for each in table.columns if each != "zone")
    if counts := counts_beside(chosen, others, zones):
        return _by_student(rows_of_tally(counts))
    owners = table["entry"].to_list() if "entry" in table.columns else range(rows)
    return _by_student(list(zip(owners, chosen, strict=True)))


def _by_student(rows: Rows) -> tuple[Sequence[Sequence[int]], int | None]:
    if any(owner is None or owner != owner for owner, _ in rows):  # pandas has NaN for None
        return [[zone] for _, zone in rows], None
    entries: dict[object, list[int]] = {}
    for owner, zone in rows:
        entries.setdefault(owner, []).append(zone)
    return list(entries.values()), len(entries)


@dataclass(frozen=True)
class _Class(Stated):
    students: int | None
    choices: int
    zones: int

    def question(self) -> str:
        return say("Are we random?")

    def given(self) -> str:
        sizes = say("Choices: {choices}. Zones: {zones}.", choices=self.choices, zones=self.zones)
        if self.students is None:
            return say("A tally. {sizes}", sizes=sizes)
        return say("Students: {students}. {sizes}", students=self.students, sizes=sizes)


class Bias(Result):
    """What `bias` found. `students` is how many were read, or None for a tally.

    `favourites` is the exact multinomial test of Pearson's statistic, with a `p_value`. Past 1,000
    choices or 300,000 steps of counting it uses 99,999 seeded classes, and has an `interval`.
    `repetition` is the exact two-sided binomial test of how often a choice equals the one before,
    or None if each student made one choice. `gain` is the misses a battle that the best firing
    order saves, with its `interval`, as `odds.habit` finds it.
    """

    def __init__(
        self, entries: Sequence[Sequence[int]], students: int | None, zones: int, seed: int
    ) -> None:
        chosen = [zone for entry in entries for zone in entry]
        pairs = [first == second for entry in entries for first, second in pairwise(entry)]
        long = [tuple(entry) for entry in entries if len(entry) >= TELLING_LENGTH]
        self._lang, self.model = language(), _Class(students, len(chosen), zones)
        self.students = students
        self._pairs, self._repeats, self._copies = (
            len(pairs),
            sum(pairs),
            len(long) - len(set(long)),
        )
        self.counts = tuple(chosen.count(zone) for zone in range(1, zones + 1))
        self.favourites = evenness(self.counts, seed)
        self.repetition = repetition(sum(pairs), len(pairs), zones) if pairs else None
        self._habit = odds.habit(counts=self.counts, seed=seed)
        self.gain = self._habit.bias
        # Two tests are two chances to be fooled, so they share the 5%.
        self._level = _LEVEL / 2 if pairs else _LEVEL

    @property
    def p_value(self) -> float:
        """Of the two tests together: the smaller p-value, doubled if there are two."""
        if self.repetition is None:
            return self.favourites.p_value
        return min(1.0, 2 * min(self.favourites.p_value, self.repetition.p_value))

    @property
    def biased(self) -> bool:
        """Whether luck is an unlikely cause. False does not show that the class is random."""
        return self.p_value <= _LEVEL

    def to_polars(self) -> pl.DataFrame:
        """A row for each `zone`, with its `count`, the count `expected`, and its `share`."""
        import polars as pl

        total, zones = sum(self.counts), len(self.counts)
        rows = [(zone, n, total / zones, n / total) for zone, n in enumerate(self.counts, 1)]
        return pl.DataFrame(rows, ["zone", "count", "expected", "share"], orient="row")

    def summary(self) -> Page:
        with speaking(self._lang):
            return super().summary()

    @known_keywords
    def plot(self, ax: Axes | None = None) -> Figure | Axes:
        with speaking(self._lang):
            return super().plot(ax)

    def __repr__(self) -> str:
        verdict = "not random" if self.biased else "could be luck"
        return f"Bias({how_many(sum(self.counts), 'choice')}, {verdict})"

    def __str__(self) -> str:
        return str(self.summary())

    def _title(self) -> str:
        return say("How often each zone was chosen")

    def _findings(self) -> Iterable[Part]:
        if self.biased:
            yield Headline(say("Not random"), say("Random choices seldom look like these."))
        else:
            note = say("That does not show that the class is random. A small habit can hide.")
            yield Headline(say("Could be luck"), note)
        if self._copies:
            yield Text(
                say(
                    "Sequences that copy an earlier one: {copies}. If they were pasted twice, take "
                    "them out, since they make any habit look surer than it is.",
                    copies=self._copies,
                )
            )
        yield from self._favourites()
        if self.repetition:
            yield from self._repetition(self.repetition)
        yield from self._shooter()
        yield Quiet(
            say(
                "A p-value is the chance that truly random choices look at least this odd. Here, "
                "{level:g} or less counts as a habit. It is not the chance that the class is "
                "random.",
                level=self._level,
            )
        )

    def _favourites(self) -> Iterator[Part]:
        total, expected = sum(self.counts), sum(self.counts) / len(self.counts)
        rows: list[list[Cell]] = [
            [
                str(zone),
                str(n),
                figure(f"{expected:.1f}"),
                figure(f"{n / total:.1%}"),
                Bar(n / max(self.counts), track=False),
            ]
            for zone, n in enumerate(self.counts, 1)
        ]
        yield Step(say("Are there favourite zones?"))
        yield PageTable(
            [say("Zone"), say("Chosen"), say("Expected"), say("Share"), ""], rows, ">>>><"
        )
        uneven = self.favourites.p_value <= self._level
        yield Text(
            say(
                "{finding} The chi-square statistic is {statistic:.2f}. {test}",
                finding=say("The counts are more uneven than luck explains.")
                if uneven
                else say("Luck could make the counts this uneven."),
                statistic=float(chi_square(self.counts)),
                test=_reported(self.favourites),
            )
        )

    def _repetition(self, test: Test) -> Iterator[Part]:
        expected = self._pairs / len(self.counts)
        if test.p_value > self._level:
            finding = say("Luck could give that.")
        elif self._repeats < expected:
            finding = say("That is too few for luck.")
        else:
            finding = say("That is too many for luck.")
        yield Step(say("Do we repeat a zone as often as a die does?"))
        yield Text(
            say(
                "A choice was the same as the one before in {repeats} of {pairs} cases, where a "
                "die averages {expected:.1f}. {finding} {test}",
                repeats=self._repeats,
                pairs=self._pairs,
                expected=expected,
                finding=finding,
                test=_reported(test),
            )
        )

    def _shooter(self) -> Iterator[Part]:
        zones, order = len(self.counts), self._habit.reply
        assert not isinstance(order, int)
        yield Step(say("What would a shooter gain?"))
        yield Text(
            say(
                "Firing in the order {order} would have saved {gain:.2f} of the usual {usual:g} "
                "misses a battle (95% interval for the true gain: {low:.2f} to {high:.2f}). An "
                "order chosen afterwards always looks good: against as many random choices it "
                "seems to save {luck:.2f}.",
                order=listed(order),
                gain=self.gain.gain,
                usual=(zones - 1) / 2,
                low=self.gain.interval[0],
                high=self.gain.interval[1],
                luck=self._habit.by_luck,
            )
        )
        saved = (1 - zones * self._repeats / max(self._pairs, 1)) / 2
        if self.repetition and self.repetition.p_value <= self._level and saved > 0:
            yield Text(
                say(
                    "A shooter who only left the previous weak spot until last would have saved "
                    "{saved:.2f} on these choices.",
                    saved=saved,
                )
            )

    def _draw(self, ax: Axes) -> None:
        total, zones = sum(self.counts), range(1, len(self.counts) + 1)
        low, high = usual_counts(total, len(zones))
        band = say("19 in 20 random classes keep every bar in here")
        ax.axhspan(low, high, color=SECOND, alpha=0.16, lw=0, label=band)
        bars = ax.bar(zones, self.counts, 0.6, color=ACCENT)
        labels = [str(count or "") for count in self.counts]
        ax.bar_label(bars, labels, label_type="center", color="white", weight="bold")
        ax.axhline(total / len(zones), color=SECOND, ls="--", label=say("Expected"))
        top = 1.12 * max(float(high), *self.counts)
        ax.set(xticks=zones, xlabel=say("Zone"), ylabel=say("Chosen"), ylim=(0, top))
        ax.locator_params(axis="y", integer=True)
        charts.legend(ax)


def _reported(test: Test) -> str:
    if test.interval is not None:
        return say(
            "Among {trials:,} simulated classes, p = {p} (95% interval {low} to {high}).",
            trials=_TRIALS,
            p=_small(test.p_value),
            low=_small(test.interval[0]),
            high=_small(test.interval[1]),
        )
    if test.p_value < 0.0001:
        return say("Counted exactly, p < {p}.", p=_small(0.0001))
    return say("Counted exactly, p = {p}.", p=_small(test.p_value))


def _small(chance: float) -> str:
    return figure(f"{chance:.3f}" if chance >= 0.01 else f"{chance:.5f}".rstrip("0").rstrip("."))


# The two tests, which stay valid however small the counts are


@dataclass(frozen=True, slots=True)
class Test:
    """An exact p-value, or a simulated one with its 95% interval."""

    p_value: float
    exact: Fraction | None = None
    interval: tuple[float, float] | None = None


class _TooLongError(Exception):
    pass


def chi_square(counts: Sequence[int]) -> Fraction:
    total = sum(counts)
    return Fraction(len(counts) * sum(count**2 for count in counts), total) - total


def evenness(counts: Sequence[int], seed: int) -> Test:
    """The chance that random choices have a chi-square statistic as large as these."""
    total, zones, squares = sum(counts), len(counts), sum(count**2 for count in counts)
    try:
        exact = 1 - Fraction(_more_even(total, zones, squares), zones**total)
    except _TooLongError:
        return _simulated(total, zones, squares, seed)
    return Test(float(exact), exact)


def _more_even(total: int, zones: int, squares: int) -> int:
    """How many runs of choices have a smaller sum of squared counts. Tallies go largest first."""
    if total > _MOST_COUNTED:
        raise _TooLongError
    steps = 0

    def ways(left: int, slots: int, room: int, last: int, ties: int, orders: int) -> int:
        nonlocal steps
        if slots == 1:
            return orders // (ties + 1) if left == last else orders
        found, count = 0, -(-left // slots)
        picks = comb(left, count)
        # The rest have the least sum of squares if they are level.
        while count <= min(last, left) and count**2 + _level(left - count, slots - 1) < room:
            if (steps := steps + 1) > _MOST_STEPS:
                raise _TooLongError
            tied = ties + 1 if count == last else 1
            found += picks * ways(
                left - count, slots - 1, room - count**2, count, tied, orders // tied
            )
            picks, count = picks * (left - count) // (count + 1), count + 1
        return found

    return ways(total, zones, squares, total + 1, 0, factorial(zones)) if zones > 1 else 0


def _level(total: int, slots: int) -> int:
    each, over = divmod(total, slots)
    return slots * each**2 + over * (2 * each + 1)


def _simulated(total: int, zones: int, squares: int, seed: int) -> Test:
    import numpy as np

    tallies = np.random.default_rng(seed).multinomial(total, [1 / zones] * zones, _TRIALS)
    # In a browser, NumPy counts in 32 bits.
    hits = int(((tallies.astype(np.int64) ** 2).sum(axis=1) >= squares).sum())
    # The class counts as one more trial, so that the p-value is valid and is never 0.
    return Test((hits + 1) / (_TRIALS + 1), None, _interval(hits))


# These do without SciPy, which a browser lacks.


def usual_counts(total: int, zones: int) -> tuple[int, int]:
    """The range that holds every zone's count at once in 19 random classes of 20."""
    tail = _LEVEL / zones / 2
    low, high = _at_most(total, 1 / zones).searchsorted([tail, 1 - tail])
    return int(low), int(high)


def _interval(hits: int) -> tuple[float, float]:
    """Clopper and Pearson's 95% interval, by halving."""

    def top(count: int) -> float:
        low, high = count / _TRIALS, 1.0
        while high - low > 1e-10:
            middle = (low + high) / 2
            is_likely = _at_most(_TRIALS, middle)[count] > _LEVEL / 2
            low, high = (middle, high) if is_likely else (low, middle)
        return high

    return 1 - top(_TRIALS - hits), top(hits)


def _at_most(trials: int, chance: float) -> Any:
    """The binomial chances of at most 0, 1, 2, ... successes."""
    import numpy as np

    counts = np.arange(trials)
    steps = np.log((trials - counts) / (counts + 1) * (chance / (1 - chance)))
    logs = np.append(0, steps.cumsum())
    sums = np.exp(logs - logs.max()).cumsum()
    return sums / sums[-1]


def repetition(repeats: int, pairs: int, zones: int) -> Test:
    """Each random choice repeats the last with chance 1/zones, whatever came before.

    So the repeats are binomial. The p-value is twice the smaller tail.
    """
    ways, fewer, total = (zones - 1) ** pairs, 0, zones**pairs
    for count in range(repeats):
        fewer += ways
        ways = ways * (pairs - count) // ((count + 1) * (zones - 1))
    exact = min(Fraction(1), Fraction(2 * min(fewer + ways, total - fewer), total))
    return Test(float(exact), exact)
