"""Two rule sets on the same deals, or two studies side by side."""

from __future__ import annotations

import functools
import math
from collections.abc import Mapping
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, known_keywords, known_keywords_or, one_of
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import Bots, read_games
from ghoulash_lab.studies.estimates import (
    COUNTS,
    RISK,
    SHARE,
    By,
    Interval,
    Mean,
    frame,
    means,
    means_of,
)
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.league import League
from ghoulash_lab.studies.measures import WINS, Measure, differences
from ghoulash_lab.studies.questions.styles import Styles, habits_of, has_styles
from ghoulash_lab.studies.recorded import rules_of
from ghoulash_lab.studies.report import Axes, Chart, Report, assumptions_of, setup_line, with_caveat
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.sweep import options_text
from ghoulash_lab.studies.tables import TABLES
from ghoulash_lab.studies.verdicts import CANNOT_TELL, MARGIN, UNDECIDED
from ghoulash_lab.workers import Pool

LONGEST_TITLE = 80
MOST_CHANGES_NAMED = 4
_USAGE = (
    "compare needs a second game, or the options that change, as in compare(game, {'goal': 6})."
)


@known_keywords_or(_USAGE)
def compare(
    first: catalog.GameLike | Study,
    second: catalog.GameLike | Study | Mapping[str, Any] | None = None,
    bots: Bots = "expert",
    games: int = 1000,
    *,
    seed: int | None = None,
    margin: float = MARGIN,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Comparison:
    """Play `games` of each rule set on the same deals, and take the second less the first.

    `second` may be just the options that change, as in `{"goal": 6}`. The other arguments are as
    for `simulate`.

    Given two studies, it compares them as they are, habits of play included. If either is of
    recorded games, it leaves win rates out, and names the style that those are most like.
    """
    if isinstance(first, Study) or isinstance(second, Study):
        if not (isinstance(first, Study) and isinstance(second, Study)):
            raise OptionError(
                "compare takes two studies or two games. To set a study beside bots, write "
                "compare(study, simulate(study.game))."
            )
        if (bots, games, seed, rotate, checkpoint) != ("expert", 1000, None, True, None):
            raise OptionError("Two studies are compared as they are. Give only them and margin.")
        return SideBySide(first.data, second.data, verdicts.fraction("margin", margin))
    first = catalog.game(first)
    if second is None:
        raise OptionError(_USAGE)
    if isinstance(second, Mapping):
        second = catalog.game(first, **{str(name): value for name, value in second.items()})
    games, margin = read_games(games), verdicts.fraction("margin", margin)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    runs = [lab.run(game, bots, rotate) for game in (first, second)]
    return Comparison(*lab.studies(runs, games, margin=margin))


class Comparison(Report):
    """Paired differences. `first` and `second` are the two studies."""

    _pairing, _terms = ", paired by deal", ""

    def __init__(self, first: StudyData, second: StudyData) -> None:
        self.first, self.second = Study(first), Study(second)
        self._sides = {"first": first, "second": second}
        self.assumptions = assumptions_of([first, second])
        one, other = setup_line(first), setup_line(second)
        both = one if one == other else f"{one} Then {other[0].lower()}{other[1:]}"
        self._setup = f"{how_many(len(first), 'game')} of each. {both}"
        self._bots = first.design.names + second.design.names
        self._title = _title(first.game, second.game)
        self._margin = first.margin
        self._figures = {"first": first.figures, "second": second.figures}

    @functools.cached_property
    def _changes(self) -> dict[str, Measure]:
        return differences(*self._figures.values())

    @functools.cached_property
    def _gaps(self) -> dict[str, Interval]:
        risk = RISK / len(self._changes) / max(side.looks for side in self._sides.values())
        first, second = self._figures.values()
        return {
            name: self._gap(first[name].mean, second[name].mean, risk) for name in self._changes
        }

    def to_polars(self) -> pl.DataFrame:
        """A row for each measure. The differences' intervals hold together at 95%."""
        rows = [
            (
                *(name, *self._gaps[name], self._judge(change)),
                *(end for side in self._sides for end in self._interval(side, name)),
                *_counts(change.mean),
            )
            for name, change in self._changes.items()
        ]
        gap = {"measure": str, "difference": float, "low": float, "high": float, "verdict": str}
        sides = {side + end: float for side in self._sides for end in ("", "_low", "_high")}
        return frame(rows, {**gap, **sides, **COUNTS})

    @known_keywords
    def estimate(self, value: str | pl.Expr, by: By = (), *, table: str = "games") -> pl.DataFrame:
        """The difference in any mean that `Study.estimate` gives, with a 95% interval."""
        name = one_of("table", table, TABLES)
        (schema, first), (_, second) = (
            means_of(value, by, study.tables[name]) for study in self._sides.values()
        )
        rows = [
            (*key, *self._gap(mean, second[key], RISK), *_counts(second[key].minus(mean)))
            for key, mean in first.items()
            if key in second
        ]
        return frame(rows, {**schema, "difference": float, "low": float, "high": float, **COUNTS})

    def _verdict(self) -> str:
        moved = [c for c in self._changes.values() if self._judge(c) in ("higher", "lower")]
        doubted = sum(self._judge(change) == UNDECIDED for change in self._changes.values())
        if not moved:
            if doubted:
                return f"{CANNOT_TELL}: no measure has clearly changed."
            same = self._same()
            return f"Every share is the {same} points, and the length is the {same}%."
        if any(change.name == WINS for change in moved):
            # A lone player's deaths would only tell the same news again.
            moved = sorted((c for c in moved if c.name != "deaths"), key=lambda c: c.name != WINS)
        said = (f"{self._news(c)}: {c.gap_text(self._gaps[c.name])}." for c in moved)
        rest = f" For {how_many(doubted, 'other measure')}, we {UNDECIDED}." if doubted else ""
        if any(change.factor for change in moved):
            if (before := self.first.game.players) != (after := self.second.game.players):
                rest += f" A fair share itself goes from 1 in {before} to 1 in {after}."
            rest += self.first.data.design.caveat() or self.second.data.design.caveat()
        return " ".join(map(verdicts.opening, said)) + rest

    def summary(self) -> Page:
        rows = [
            [
                _subject(change),
                *(change.text(self._interval(side, name)) for side in ("first", "second")),
                change.gap_text(self._gaps[name]),
                self._judge(change),
            ]
            for name, change in self._changes.items()
        ]
        method = (
            f"Each difference is the second less the first{self._pairing}. Their intervals hold "
            f"together at 95%, which allows for {how_many(len(rows), 'comparison')}.{self._terms}"
        )
        table = PageTable(["", "First", "Second", "Difference", "Verdict"], rows, "<>>><")
        return self._page([table], method, self.first.stopped)

    @with_caveat
    @known_keywords
    def plot(self, ax: Axes | None = None) -> Chart:
        """Every difference with its interval. Given `ax`, only the shares are drawn there."""
        from ghoulash_lab.studies import charts

        rows = []
        for name, change in self._changes.items():
            verdict, gap = self._judge(change), self._gaps[name]
            look = charts.look_for(gap, verdict.startswith("same"))
            rows.append(charts.Row(_subject(change), gap, verdict, look, group=change.factor))
        band = -self._margin, self._margin
        panels = [
            charts.Panel(rows[:1], "Change in turns a game", charts.changes, 0),
            charts.Panel(rows[1:], "Change in percentage points", charts.points, 0, band),
        ]
        subtitle = f"{self._setup} The intervals hold together at 95%."
        return charts.forest(ax, self._title, subtitle, panels)

    def __repr__(self) -> str:
        return f"Comparison({self.first.game!r}, {self.second.game!r}, games={len(self.first)})"

    def _judge(self, change: Measure) -> str:
        gap, margin = self._gaps[change.name], self._margin
        if change.is_share and gap.within(margin):
            return self._same()
        if not change.is_share and gap.within(
            margin * self._figures["first"][change.name].mean.value
        ):
            return f"{self._same()}%"
        return {1: "higher", -1: "lower", 0: UNDECIDED}[gap.sign]

    def _news(self, change: Measure) -> str:
        rose = self._gaps[change.name].sign > 0
        if change.name == "turns":
            return f"games are {'longer' if rose else 'shorter'}"
        if change.factor:
            who = verdicts.LONE_PLAYER if change.name == WINS else change.label
            return f"{who} wins {'more' if rose else 'less'}"
        noun = "truncated games" if change.name == "truncated" else change.name
        return f"there are {'more' if rose else 'fewer'} {noun}"

    def _gap(self, first: Mean, second: Mean, risk: float) -> Interval:
        return second.minus(first).interval(risk)

    def _same(self) -> str:
        return f"same within ±{100 * self._margin:g}"

    def _interval(self, side: str, name: str) -> Interval:
        return self._figures[side][name].mean.interval()


class SideBySide(Comparison):
    """Two studies as they stand. They are paired only if they were dealt from one seed."""

    def __init__(self, first: StudyData, second: StudyData, margin: float) -> None:
        self.is_real = first.is_real or second.is_real
        self._is_paired = not self.is_real and first.design.seed == second.design.seed
        self._note = ""
        whole = first, second
        if self.is_real:
            first, second = self._at_like_tables(first, second)
        super().__init__(first, second)
        self._margin = margin
        self._setup = " ".join(
            f"{side.capitalize()}, {how_many(len(study), 'game')}: {_lower(setup_line(study))}"
            for side, study in self._sides.items()
        )
        self._way = "the first to the second"
        if first.is_real != second.is_real:
            self._way = " to ".join("recorded games" if each.is_real else "bots" for each in whole)
        if first.game.id == second.game.id and (self.is_real or first.game == second.game):
            self._title = f"{first.game.title}: from {self._way}"
        self._pairing = self._pairing if self._is_paired else ""
        habits = first.game.scorer().habits().items()
        self._terms = "".join(f" {name.capitalize()}: of {each.among}." for name, each in habits)
        self._figures = {side: self._measure(study) for side, study in self._sides.items()}
        recorded = {side: s for side, s in zip(self._sides, whole, strict=True) if s.is_real}
        for side, study in recorded.items():
            if has_styles(study.game):
                who = f"In the {side}, " if len(recorded) > 1 else "In the recorded games, "
                self._note += f" {who}{_lower(Styles(study, None).sentence())}"

    def _at_like_tables(self, *studies: StudyData) -> list[StudyData]:
        """A larger table makes a longer game, whoever sits at it."""
        shared = sorted(set(studies[0].sizes) & set(studies[1].sizes))
        kept = [
            study.where({"players": shared})
            if isinstance(study, League) and shared and study.sizes != shared
            else study
            for study in studies
        ]
        if left := sum(map(len, studies)) - sum(map(len, kept)):
            tables = verdicts.in_words(map(str, shared))
            self._note += (
                f" Only tables of {tables} are compared, leaving out {how_many(left, 'game')}."
            )
        elif not shared:
            self._note += " The two have no size of table in common, so any gap may come from that."
        if len(shared) > 1:
            self._note += " Tables of several sizes are pooled, which may make a gap of its own."
        rules = {rules_of(game) for study in kept for game in study.design.tables}
        if len(rules) > 1:
            self._note += " The games were not all played by the same rules."
        return kept

    def _measure(self, study: StudyData) -> dict[str, Measure]:
        found = dict(study.figures)
        if lost := means(study.tables["battles"], ~pl.col("won"), (), SHARE):
            found["lost battles"] = Measure("lost battles", lost[()])
        return found | {name: Measure(name, mean) for name, mean in habits_of(study).items()}

    def _gap(self, first: Mean, second: Mean, risk: float) -> Interval:
        """Unpaired, it is put together from the two sides' own intervals (Newcombe's method)."""
        if self._is_paired:
            return super()._gap(first, second, risk)
        one, other = first.interval(risk), second.interval(risk)
        gap = other.estimate - one.estimate
        below = math.hypot(other.estimate - other.low, one.high - one.estimate)
        above = math.hypot(other.high - other.estimate, one.estimate - one.low)
        return Interval(gap, gap - below, gap + above)

    def _verdict(self) -> str:
        said = super()._verdict()
        if any(self._judge(change) in ("higher", "lower") for change in self._changes.values()):
            said = f"From {self._way}: {_lower(said)}"
        return said + self._note

    def __repr__(self) -> str:
        return f"Comparison({self.first!r}, {self.second!r})"


def _counts(difference: Mean) -> tuple[int, int]:
    """Those of its thinner side."""
    return difference.count, difference.evidence


def _lower(text: str) -> str:
    return text if text.startswith("Player") else text[:1].lower() + text[1:]


def _subject(figure: Measure) -> str:
    return figure.name if figure.name == WINS or not figure.factor else f"{figure.label} wins"


def _title(first: AnyGame, second: AnyGame) -> str:
    if first.id != second.id:
        return f"From {first.title} to {second.title}"
    old, new = first.options, second.options
    changed = [name for name in old | new if old.get(name) != new.get(name)]
    if not changed:
        return f"{first.title}: the same rules twice"
    if len(changed) > MOST_CHANGES_NAMED:
        return f"{first.title}: {len(changed)} options changed"
    before, after = ({name: side.get(name, "none") for name in changed} for side in (old, new))
    told = f"from {options_text(before)} to {options_text(after)}"
    # House rules are too long for a title, and are named in words among the assumptions.
    brief = f"{', '.join(changed)} changed"
    return f"{first.title}: {told if len(told) <= LONGEST_TITLE else brief}"
