"""Two rule sets on the same deals."""

from __future__ import annotations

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
from ghoulash_lab.studies.estimates import COUNTS, RISK, By, Interval, frame, means_of, tabulated
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.measures import GENERAL, WINS, Measure, differences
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
    first: catalog.GameLike,
    second: catalog.GameLike | Mapping[str, Any] | None = None,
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
    """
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

    def __init__(self, first: StudyData, second: StudyData) -> None:
        self.first, self.second = Study(first), Study(second)
        self._sides = {"first": first, "second": second}
        self.assumptions = assumptions_of([first, second])
        one, other = setup_line(first), setup_line(second)
        both = one if one == other else f"{one} Then {other[0].lower()}{other[1:]}"
        self._setup = f"{how_many(len(first), 'game')} of each. {both}"
        self._bots = first.design.names + second.design.names
        self._title = _title(first.game, second.game)
        self._changes = differences(first.figures, second.figures)
        self._gaps = {
            name: change.mean.interval(RISK / len(self._changes))
            for name, change in self._changes.items()
        }

    def to_polars(self) -> pl.DataFrame:
        """A row for each measure. The differences' intervals hold together at 95%."""
        rows = [
            (
                *(name, *self._gaps[name], self._judge(change)),
                *(end for side in self._sides for end in self._interval(side, name)),
                *change.mean.counts,
            )
            for name, change in self._changes.items()
        ]
        gap = {"measure": str, "difference": float, "low": float, "high": float, "verdict": str}
        sides = {side + end: float for side in self._sides for end in ("", "_low", "_high")}
        return frame(rows, {**gap, **sides, **COUNTS})

    @known_keywords
    def estimate(self, value: str | pl.Expr, by: By = (), *, table: str = "games") -> pl.DataFrame:
        """The paired difference in any mean that `Study.estimate` gives, with a 95% interval."""
        name = one_of("table", table, TABLES)
        (schema, first), (_, second) = (
            means_of(value, by, study.tables[name]) for study in self._sides.values()
        )
        gaps = {key: second[key].minus(mean) for key, mean in first.items() if key in second}
        return tabulated(gaps, schema, RISK).rename({"estimate": "difference"})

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
            "Each difference is the second less the first, paired by deal. Their intervals hold "
            f"together at 95%, which allows for {how_many(len(rows), 'comparison')}."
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
        band = -self.first.margin, self.first.margin
        panels = [
            charts.Panel(rows[:1], "Change in turns a game", charts.changes, 0),
            charts.Panel(rows[1:], "Change in percentage points", charts.points, 0, band),
        ]
        subtitle = f"{self._setup} The intervals hold together at 95%."
        return charts.forest(ax, self._title, subtitle, panels)

    def __repr__(self) -> str:
        return f"Comparison({self.first.game!r}, {self.second.game!r}, games={len(self.first)})"

    def _judge(self, change: Measure) -> str:
        gap, margin = self._gaps[change.name], self.first.margin
        if change.is_share and gap.within(margin):
            return self._same()
        if not change.is_share and gap.within(
            margin * self.first.data.figures[change.name].mean.value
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

    def _same(self) -> str:
        return f"same within ±{100 * self.first.margin:g}"

    def _interval(self, side: str, name: str) -> Interval:
        return self._sides[side].figures[name].mean.interval()


def _subject(figure: Measure) -> str:
    return figure.name if figure.name in (*GENERAL, WINS) else f"{figure.label} wins"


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
