"""What became of a finding under other stand-ins and other bots."""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any

import polars as pl

from ghoulash_lab.engine.facts import Value
from ghoulash_lab.errors import known_keywords
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable, Part, Quiet, Text, Title
from ghoulash_lab.studies import pages, verdicts
from ghoulash_lab.studies.caveats import with_caveat
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.estimates import Interval
from ghoulash_lab.studies.figures import label_of
from ghoulash_lab.studies.grids import options_text, value_text
from ghoulash_lab.studies.report import Report
from ghoulash_lab.studies.stopping import STOPS
from ghoulash_lab.studies.targets import FAILS, HOLDS, Reading, Target
from ghoulash_lab.studies.verdicts import UNDECIDED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

BASE, OPTION, MIX, BOTS = "as it stands", "option", "mix", "bots"
REFUSED = "refused by the rules"

MOST_SHOWN = 14
MOST_NAMED = 5


@dataclass(eq=False, slots=True)
class Trial:
    """One variation, and the figure that comes nearest to breaking the finding there."""

    kind: str
    option: str | None = None
    value: Value | None = None
    usual: Value | None = None
    options: dict[str, Value] = field(default_factory=dict)
    games: int = 0
    reading: Reading | None = None
    refusal: str = ""

    @property
    def verdict(self) -> str:
        return self.reading.verdict if self.reading else REFUSED if self.refusal else UNDECIDED

    def label(self, opening: bool = False) -> str:
        if self.kind == OPTION:
            return options_text(self.options)
        words = {
            BASE: "the game as it stands",
            MIX: f"mix {self.value}",
            BOTS: f"{self.value} bots",
        }
        return verdicts.opening(words[self.kind]) if opening else words[self.kind]


class Sensitivity(Report):
    """`holds` is True if the finding holds throughout, False if a trial refutes it, or else None.

    `flips` maps each option that can refute it to the nearest values that do.
    """

    def __init__(
        self,
        design: Design,
        target: Target,
        change: dict[str, Any],
        trials: list[Trial],
        stopped: str | None,
    ) -> None:
        self.assumptions = design.game.assumptions
        self._game, self._seed, self._bots = design.game, design.seed, pages.bots_text(design)
        self._target, self._change, self._stopped = target, change, stopped
        self._caveat = design.caveat()
        self._trials, self._base = trials, trials[0]
        self._failed = [trial for trial in trials[1:] if trial.verdict == FAILS]
        self._doubted = [trial for trial in trials if trial.verdict == UNDECIDED]
        self._varied = {trial.kind for trial in trials[1:] if not trial.refusal}
        self.holds: bool | None = None if self._doubted or stopped or not self._varied else True
        if self._failed or self._base.verdict == FAILS:
            self.holds = False
        self.flips: dict[str, list[Value]] = {}
        for trial in self._nearest_flips() if self._base.verdict != FAILS else ():
            if trial.option and trial.value is not None:
                self.flips.setdefault(trial.option, []).append(trial.value)

    def to_polars(self) -> pl.DataFrame:
        """A row for each trial. The intervals hold together at 95%."""
        texts = dict.fromkeys(("kind", "option", "value", "verdict", "measure"), pl.String)
        schema: dict[str, Any] = texts | dict.fromkeys(Interval._fields, pl.Float64)
        schema |= {"games": pl.Int64, "deals": pl.Int64, "note": pl.String}
        rows = []
        for trial in self._trials:
            value, reading = None if trial.value is None else value_text(trial.value), trial.reading
            found = (reading.band.figure, *reading.interval) if reading else (None,) * 4
            deals = len(reading.figure.mean.deals) if reading else 0
            note = options_text(trial.options) if trial.kind == MIX else trial.refusal or None
            rows.append(
                (trial.kind, trial.option, value, trial.verdict, *found, trial.games, deals, note)
            )
        return pl.DataFrame(rows, schema, orient="row")

    def verdict(self) -> str:
        reading = self._base.reading
        return self._outcome() + (self._caveat if reading and reading.figure.factor else "")

    def _outcome(self) -> str:
        base, made = self._base, [trial for trial in self._trials if not trial.refusal]
        if base.reading and base.verdict == FAILS:
            figure = base.reading.label
            return f"It fails even as the game stands, with {figure} at {base.reading.text()}."
        if not self._varied:
            return (
                f"{verdicts.opening(UNDECIDED)}: nothing was varied. Give values that the rules "
                "allow in options=, or bots in other_bots=."
            )
        if self.holds:
            only = " Only the bots were varied, and no stand-in." * (self._varied == {BOTS})
            return f"It holds throughout: in all {how_many(len(made), 'trial')}.{only}"
        doubts = f"in {len(self._doubted):,} of {how_many(len(made), 'trial')}"
        if base.verdict == UNDECIDED:
            doubts += ", among them the game as it stands"
        if not self._failed:
            return (
                f"{verdicts.opening(UNDECIDED)}: nothing clearly flips it, but it is in doubt "
                f"{doubts}. More games would tell."
            )
        flips = [
            trial.label() + (f" (not {value_text(trial.usual)})" if trial.usual is not None else "")
            for trial in self._nearest_flips()
        ]
        more = f"; and {len(flips) - MOST_NAMED} more" if len(flips) > MOST_NAMED else ""
        advice = f" Look up {_some(list(self.flips))}." if self.flips else ""
        if any(trial.kind == MIX for trial in self._failed):
            advice += " The values of each mix are in to_polars()."
        rest = f" It is in doubt {doubts}." if self._doubted else ""
        return f"It flips with {'; '.join(flips[:MOST_NAMED])}{more}.{advice}{rest}"

    def summary(self) -> Page:
        parts: list[Part] = [Title(self._title()), Quiet(self._setup()), Text(self.verdict())]
        shown, several = self._shown(), len(self._target.bands) > 1
        rows = [
            [t.label(), f"{r.label} " * several + r.text(), f"{t.games:,}", t.verdict]
            for t, r in shown
        ]
        heading = (
            "The measure nearest to failing" if several else label_of(self._target.bands[0].figure)
        )
        parts.append(
            PageTable(["Trial", verdicts.opening(heading), "Games", "Verdict"], rows, "<>><")
        )
        refused = sum(bool(trial.refusal) for trial in self._trials)
        if hidden := len(self._trials) - len(shown) - refused:
            parts.append(Quiet(f"to_polars() has {how_many(hidden, 'more trial')}, none closer."))
        if refused:
            parts.append(Quiet(f"The rules refused {how_many(refused, 'value')}."))
        method = (
            "The intervals hold together at 95%, and allow for stopping early. A stand-in is "
            "tried at the ends of its range, and between them where an end does not hold. Only a "
            "mix changes more than one. Stand-ins with no range, such as maps, stay as they are."
        )
        return pages.page(parts, method, self.assumptions)

    @with_caveat
    @known_keywords
    def plot(self, ax: Axes | None = None) -> Chart | Axes:
        """The trials that come nearest to flipping the finding."""
        from ghoulash_lab.studies import charts

        shown, several = self._shown(), len(self._target.bands) > 1
        labelled = [(t.label() + f": {r.label}" * several, r) for t, r in shown]
        some = f"The closest {len(shown)} of {len(self._trials)} trials are shown. "
        subtitle = (
            f"{self._setup()} {some * (len(shown) < len(self._trials))}The finding holds in the "
            "shaded part, and the intervals hold together at 95%."
        )
        return charts.forest(ax, self._title(), subtitle, charts.against_bands(labelled))

    def __repr__(self) -> str:
        return (
            f"Sensitivity({self._game.id!r}, {self._target.words!r}, trials={len(self._trials)}, "
            f"holds={self.holds})"
        )

    def _nearest_flips(self) -> list[Trial]:
        """Trials run outwards, so the first failure on each side of the usual value is nearest."""
        nearest: dict[object, Trial] = {}
        for trial in self._failed:
            value, usual = trial.value, trial.usual
            ordered = isinstance(value, int) and isinstance(usual, int)
            nearest.setdefault((trial.option, value > usual) if ordered else trial, trial)  # type: ignore[operator]
        return sorted(nearest.values(), key=lambda trial: trial.kind != OPTION)

    def _shown(self) -> list[tuple[Trial, Reading]]:
        read = [(trial, trial.reading) for trial in self._trials if trial.reading]
        order = {FAILS: 0, UNDECIDED: 1, HOLDS: 2}
        read.sort(key=lambda p: (p[0].kind != BASE, order[p[1].verdict], -p[1].strain))
        return read[:MOST_SHOWN]

    def _title(self) -> str:
        change = f"with {options_text(self._change)}, " if self._change else ""
        return f"Does “{change}{self._target.words}” depend on what we guessed?"

    def _setup(self) -> str:
        played = sum(trial.games for trial in self._trials) * (2 if self._change else 1)
        stop = f" {STOPS[self._stopped]}" if self._stopped else ""
        games = how_many(played, "game")
        return f"{self._game.title}. {self._bots}; {games}; seed {self._seed}.{stop}"


def _some(names: list[str]) -> str:
    return ", ".join(names[:MOST_NAMED]) + (" and the rest" if len(names) > MOST_NAMED else "")
