"""Every setting of a grid of options, on the same deals."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError, known_keywords, known_keywords_or, one_of, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable, Part, Quiet, Text, Title
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.studies import pages, verdicts
from ghoulash_lab.studies.caveats import with_caveat
from ghoulash_lab.studies.design import MAX_GAMES, Bots
from ghoulash_lab.studies.estimates import Interval
from ghoulash_lab.studies.figures import WINS, label_of, name_of
from ghoulash_lab.studies.grids import Grid, Setting, options_text, value_text
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.report import Report, assumptions_of
from ghoulash_lab.studies.stopping import STOPS
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import FAVOURED, MARGIN, UNDECIDED

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure as Chart

MOST_SETTINGS = 1000

_AXES = {
    "turns": "Turns a game",
    "deaths": "Players who die",
    "ties": "Games tied",
    "truncated": "Games truncated",
}
_USAGE = (
    "gl.sweep plays a grid of options, as in gl.sweep(game, {'goal': [6, 8]}). "
    "For the exact odds of a policy, call odds.sweep."
)


@known_keywords_or(_USAGE)
def sweep(
    game: catalog.GameLike,
    options: object = None,
    bots: Bots = "greedy",
    games: int = 1000,
    *,
    seed: int | None = None,
    margin: float = MARGIN,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> StudySweep:
    """Play `games` at each mix of `options`, such as `{"goal": [6, 8], "hand_size": [5, 7]}`."""
    rules = catalog.game(game)
    if options is None:
        raise OptionError(_USAGE)
    games, margin = whole_number("games", games, 1, MAX_GAMES), verdicts.fraction("margin", margin)
    grid = Grid.of(rules, options)
    if len(grid) > MOST_SETTINGS:
        raise OptionError(
            f"The grid has {len(grid):,} settings, and the limit is {MOST_SETTINGS:,}. "
            "List fewer values, or let gl.tune search them."
        )
    lab = Lab(seed, workers, progress, checkpoint)
    runs = [lab.run(grid.game_at(setting), bots, rotate) for setting in grid.settings()]
    return StudySweep(grid, lab.studies(runs, games, margin=margin, looks=len(runs)))


class StudySweep(Report):
    """`studies` maps each setting, a tuple of the options' values, to its study."""

    def __init__(self, grid: Grid, studies: list[Study]) -> None:
        self.studies = dict(zip(grid.settings(), studies, strict=True))
        # The values that are swept are not assumed.
        self.assumptions = tuple(
            assumption
            for assumption in assumptions_of(study.assumptions for study in studies)
            if all(assumption in study.assumptions for study in studies)
            or assumption.provenance is not Provenance.YOURS
        )
        self._grid, self._first = grid, studies[0]
        self._alone = all(study.game.players == 1 for study in studies)
        self._factors = [f for f in verdicts.FACTORS if any(f in s._varied for s in studies)]

    def to_polars(self) -> pl.DataFrame:
        """A row for each setting and measure. One measure's intervals hold together at 95%."""
        settings, rows = [], []
        for setting, study in self.studies.items():
            judged = {
                name_of(factor, rate.key[0], study.game.players): rate.verdict
                for factor in study._varied
                for rate in study._rates([factor])
            }
            for name, figure in study._figures.items():
                counts = figure.mean.count, len(figure.mean.deals)
                rows.append((name, *figure.mean.interval(study._risk), judged.get(name), *counts))
                settings.append(setting)
        schema = {"measure": pl.String, **dict.fromkeys(Interval._fields, pl.Float64)}
        schema |= {"verdict": pl.String, "count": pl.Int64, "deals": pl.Int64}
        return self._grid.frame(settings).hstack(pl.DataFrame(rows, schema, orient="row"))

    def verdict(self) -> str:
        if self._alone:
            return self._easiest_and_hardest()
        said = self._shortest_and_longest()
        for factor in self._factors:
            cells = [self._balance(study, factor) for study in self.studies.values()]
            fair = cells.count(verdicts.fair_within(self._first.margin))
            doubted = cells.count(UNDECIDED)
            unfair = sum(map(bool, cells)) - fair - doubted
            said.append(
                f"By {factor}: uneven in {unfair} of {how_many(len(cells), 'setting')}, "
                f"{verdicts.fair_within(self._first.margin)} in {fair}, {UNDECIDED} in {doubted}."
            )
        return " ".join(said) + self._first._design.caveat()

    def summary(self) -> Page:
        head = [*self._grid.values, "Turns", "Deaths", "Truncated"]
        head += ["Wins"] if self._alone else [f"By {factor}" for factor in self._factors]
        align = ">" * (len(self._grid.values) + 3 + self._alone)
        align = align.ljust(len(head), "<")
        allowance = ", and the verdicts allow for every comparison in the table" * (not self._alone)
        method = f"The intervals of a column hold together at 95%{allowance}."
        parts: list[Part] = [
            Title(f"{self._grid.game.title}: {how_many(len(self.studies), 'setting')}"),
            Quiet(f"{self._setup()} {STOPS[self._first.stopped]}".strip()),
            Text(self.verdict()),
            PageTable.of(head, list(self.studies), self._row, align),
        ]
        return pages.page(parts, method, self.assumptions)

    @with_caveat
    @known_keywords
    def plot(self, measure: str | None = None, *, ax: Axes | None = None) -> Chart | Axes:
        """One measure along the first option. "seat", "character" or "bot" draws each win rate.

        Unless named, it is "turns", or in a game for one the win rate.
        """
        from ghoulash_lab.probability.style import chart
        from ghoulash_lab.studies import charts

        names = dict.fromkeys(name for study in self.studies.values() for name in study._figures)
        known = {name.casefold(): name for name in (*names, *self._factors)}
        usual = WINS if self._alone else "turns"
        measure = known[one_of("measure", usual if measure is None else measure, known)]
        (along, steps), *_ = self._grid.values.items()
        series: dict[str, dict[int, Interval]] = {}
        for setting, study in self.studies.items():
            others = options_text(dict(list(self._grid.options(setting).items())[1:]))
            for found in study._figures.values():
                if measure in (found.name, found.factor):
                    label = ", ".join(filter(None, (found.label * (measure != found.name), others)))
                    place = steps.index(setting[0])
                    series.setdefault(label, {})[place] = found.mean.interval(study._risk)
        axis = _AXES.get(measure, "Win rate")
        ticks = charts.plain if measure == "turns" else charts.percents
        title = (
            axis
            if measure in _AXES or self._alone
            else f"{axis} {'by' if measure in self._factors else 'of'} {label_of(measure)}"
        )
        labels = [value_text(step) for step in steps]
        return chart(
            ax,
            f"{title}, as {along} changes",
            f"{self._grid.game.title}, {self._setup()} Each line's intervals hold together at 95%.",
            lambda own: charts.lines(own, labels, series, (along, axis), ticks),
        )

    def __repr__(self) -> str:
        return (
            f"StudySweep({self._grid.game.id!r}, options={list(self._grid.values)}, "
            f"settings={len(self.studies)}, games={len(self._first)})"
        )

    def _setup(self) -> str:
        first = self._first
        bots = " and ".join(dict.fromkeys(first.bots))
        return f"{how_many(len(first), 'game')} at each setting; bots: {bots}; seed {first.seed}."

    def _row(self, setting: Setting) -> list[str]:
        study = self.studies[setting]
        figures = (study._figures[name] for name in ("turns", "deaths"))
        return [
            *(value_text(value)[:40] for value in setting),
            *(figure.text(figure.mean.interval(study._risk)) for figure in figures),
            f"{round(study._figures['truncated'].mean.value * len(study)):,}",
            *(self._balance(study, factor) or self._win_rate(study) for factor in self._factors),
        ]

    def _balance(self, study: Study, factor: str) -> str:
        """Empty where there is nobody to compare."""
        rates = study._rates([factor]) if factor in study._varied else []
        if not rates or rates[0].verdict is None:
            return ""
        for verdict in (FAVOURED, verdicts.DISFAVOURED):
            if labels := [rate.label for rate in rates if rate.verdict == verdict]:
                return f"{' and '.join(labels)} {verdict}"
        return verdicts.fair_within(study.margin) if verdicts.is_settled(rates) else UNDECIDED

    def _win_rate(self, study: Study) -> str:
        if study.game.players > 1:
            return ""
        return "wins " * (not self._alone) + verdicts.share_text(_wins(study))

    def _shortest_and_longest(self) -> list[str]:
        """A sentence, if the lengths clearly differ."""
        figure = self._first._figures["turns"]
        lengths = {
            setting: study._figures["turns"].mean.interval(study._risk)
            for setting, study in self.studies.items()
        }
        ranked = sorted(lengths, key=lambda setting: lengths[setting].estimate)
        if lengths[ranked[0]].high >= lengths[ranked[-1]].low:
            return []
        least, most = (
            f"{figure.text(lengths[end])} with {options_text(self._grid.options(end))}"
            for end in (ranked[0], ranked[-1])
        )
        return [f"Turns a game run from {least}, to {most}."]

    def _easiest_and_hardest(self) -> str:
        rates = {setting: _wins(study) for setting, study in self.studies.items()}
        ranked = sorted(rates, key=lambda setting: -rates[setting].estimate)
        easiest, hardest = ranked[0], ranked[-1]
        most, least = (
            f"{verdicts.share_text(rates[end])} with {options_text(self._grid.options(end))}"
            for end in (easiest, hardest)
        )
        if len(ranked) == 1:
            return f"The player wins {most}."
        doubt = " These intervals overlap." * (rates[easiest].low <= rates[hardest].high)
        return f"The player wins from {least}, to {most}.{doubt}"


def _wins(study: Study) -> Interval:
    return study._figures[WINS].mean.interval(study._risk)
