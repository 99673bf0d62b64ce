"""`sweep`: every setting of a grid of options, on the same deals."""

from __future__ import annotations

import itertools
import math
import textwrap
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.engine.facts import Entry, Value, as_value
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import (
    MAX_COUNT,
    OptionError,
    known_keywords,
    known_keywords_or,
    one_of,
    shown,
)
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import FACTORS, Bots, read_games
from ghoulash_lab.studies.estimates import COUNTS, INTERVAL, Interval, frame
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.measures import WINS, label_of, name_of
from ghoulash_lab.studies.report import Axes, Chart, Report, assumptions_of, with_caveat
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import FAVOURED, MARGIN, UNDECIDED
from ghoulash_lab.workers import Pool

# One value for each option of a grid.
Setting = tuple[Value, ...]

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
    bots: Bots = "expert",
    games: int = 1000,
    *,
    seed: int | None = None,
    margin: float = MARGIN,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> StudySweep:
    """Play `games` at each mix of `options`, such as `{"goal": [6, 8], "hand_size": [5, 7]}`.

    A list of names in place of the mapping takes each option's plausible range. The other
    arguments are as for `simulate`.
    """
    rules = catalog.game(game)
    if options is None:
        raise OptionError(_USAGE)
    games, margin = read_games(games), verdicts.fraction("margin", margin)
    grid = Grid.of(rules, options)
    if len(grid) > MAX_COUNT:
        raise OptionError(
            f"The grid has {len(grid):,} settings, and the limit is {MAX_COUNT:,}. "
            "List fewer values, or let gl.tune search them."
        )
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    runs = [lab.run(grid.game_at(setting), bots, rotate) for setting in grid.settings()]
    return StudySweep(grid, lab.studies(runs, games, margin=margin, looks=len(runs)))


class StudySweep(Report):
    """`studies` maps each setting, a tuple of the options' values, to its study."""

    def __init__(self, grid: Grid, studies: list[StudyData]) -> None:
        self._data = dict(zip(grid.settings(), studies, strict=True))
        self.studies = {setting: Study(data) for setting, data in self._data.items()}
        # The values that are swept are not assumed.
        self.assumptions = tuple(
            each
            for each in assumptions_of(studies)
            if each.provenance is not Provenance.YOURS
            or all(each in study.design.assumptions for study in studies)
        )
        self._grid, self._first = grid, studies[0]
        bots, games = " and ".join(dict.fromkeys(studies[0].design.names)), len(studies[0])
        seed, self._bots = studies[0].design.seed, studies[0].design.names
        self._title = f"{grid.game.title}: {how_many(len(studies), 'setting')}"
        self._setup = f"{how_many(games, 'game')} at each setting; bots: {bots}; seed {seed}."
        self._alone = all(study.game.players == 1 for study in studies)
        self._factors = [f for f in FACTORS if any(f in s.varied for s in studies)]

    def to_polars(self) -> pl.DataFrame:
        """A row for each setting and measure. One measure's intervals hold together at 95%."""
        settings, rows = [], []
        for setting, study in self._data.items():
            judged = {
                name_of(factor, rate.key[0], study.game.players): rate.verdict
                for factor in study.varied
                for rate in study.rates([factor])
            }
            for name, figure in study.figures.items():
                interval = figure.mean.interval(study.risk)
                rows.append((name, *interval, judged.get(name), *figure.mean.counts))
                settings.append(setting)
        columns = {"measure": str, **INTERVAL, "verdict": str, **COUNTS}
        return self._grid.frame(settings).hstack(frame(rows, columns))

    def _verdict(self) -> str:
        if self._alone:
            return self._easiest_and_hardest()
        said = self._shortest_and_longest()
        for factor in self._factors:
            cells = [self._balance(study, factor) for study in self._data.values()]
            fair = cells.count(verdicts.fair_within(self._first.margin))
            doubted = cells.count(UNDECIDED)
            unfair = sum(map(bool, cells)) - fair - doubted
            said.append(
                f"By {factor}: uneven in {unfair} of {how_many(len(cells), 'setting')}, "
                f"{verdicts.fair_within(self._first.margin)} in {fair}, {UNDECIDED} in {doubted}."
            )
        return " ".join(said) + self._first.design.caveat()

    def summary(self) -> Page:
        head = [*self._grid.values, "Turns", "Deaths", "Truncated"]
        head += ["Wins"] if self._alone else [f"By {factor}" for factor in self._factors]
        align = ">" * (len(self._grid.values) + 3 + self._alone)
        align = align.ljust(len(head), "<")
        allowance = ", and the verdicts allow for every comparison in the table" * (not self._alone)
        method = f"The intervals of a column hold together at 95%{allowance}."
        table = PageTable.of(head, list(self.studies), self._row, align)
        return self._page([table], method, self._first.stopped)

    @with_caveat
    @known_keywords
    def plot(self, measure: str | None = None, *, ax: Axes | None = None) -> Chart:
        """One measure along the first option. "seat", "character" or "bot" draws each win rate.

        Unless named, it is "turns", or in a game for one the win rate.
        """
        from ghoulash_lab.probability.style import chart
        from ghoulash_lab.studies import charts

        names = dict.fromkeys(name for study in self._data.values() for name in study.figures)
        known = {name.casefold(): name for name in (*names, *self._factors)}
        usual = WINS if self._alone else "turns"
        measure = known[one_of("measure", usual if measure is None else measure, known)]
        (along, steps), *_ = self._grid.values.items()
        series: dict[str, dict[int, Interval]] = {}
        for setting, study in self._data.items():
            others = options_text(dict(list(self._grid.options(setting).items())[1:]))
            for found in study.figures.values():
                if measure in (found.name, found.factor):
                    label = ", ".join(filter(None, (found.label * (measure != found.name), others)))
                    place = steps.index(setting[0])
                    series.setdefault(label, {})[place] = found.mean.interval(study.risk)
        axis = _AXES.get(measure, "Win rate")
        ticks = charts.plain if measure == "turns" else charts.percents
        whose = f" {'by' if measure in self._factors else 'of'} {label_of(measure)}"
        title = axis if measure in _AXES or self._alone else axis + whose
        labels = [textwrap.fill(value_text(step), 24) for step in steps]
        return chart(
            ax,
            f"{title}, as {along} changes",
            f"{self._grid.game.title}, {self._setup} Each line's intervals hold together at 95%.",
            lambda own: charts.lines(own, labels, series, (along, axis), ticks),
        )

    def __repr__(self) -> str:
        return (
            f"StudySweep({self._grid.game.id!r}, options={list(self._grid.values)}, "
            f"settings={len(self.studies)}, games={len(self._first)})"
        )

    def _row(self, setting: Setting) -> list[str]:
        study = self._data[setting]
        figures = (study.figures[name] for name in ("turns", "deaths"))
        return [
            *map(_brief, setting),
            *(figure.text(figure.mean.interval(study.risk)) for figure in figures),
            f"{round(study.figures['truncated'].mean.value * len(study)):,}",
            *(self._balance(study, factor) or self._win_rate(study) for factor in self._factors),
        ]

    def _balance(self, study: StudyData, factor: str) -> str:
        """Empty where there is nobody to compare."""
        rates = study.rates([factor]) if factor in study.varied else []
        if not rates or rates[0].verdict is None:
            return ""
        for verdict in (FAVOURED, verdicts.DISFAVOURED):
            if labels := [rate.label for rate in rates if rate.verdict == verdict]:
                return f"{' and '.join(labels)} {verdict}"
        return verdicts.fair_within(study.margin) if verdicts.is_settled(rates) else UNDECIDED

    def _win_rate(self, study: StudyData) -> str:
        if study.game.players > 1:
            return ""
        return "wins " * (not self._alone) + verdicts.share_text(_wins(study))

    def _shortest_and_longest(self) -> list[str]:
        """A sentence, if the lengths clearly differ."""
        figure = self._first.figures["turns"]
        lengths = {
            setting: study.figures["turns"].mean.interval(study.risk)
            for setting, study in self._data.items()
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
        rates = {setting: _wins(study) for setting, study in self._data.items()}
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


def _wins(study: StudyData) -> Interval:
    return study.figures[WINS].mean.interval(study.risk)


@dataclass(frozen=True, slots=True)
class Grid:
    game: AnyGame
    values: dict[str, list[Value]]

    @classmethod
    def of(cls, game: AnyGame, options: object) -> Grid:
        """From a mapping of names to values, or from names, which take their plausible ranges."""
        if isinstance(options, str | list | tuple):
            names = [options] if isinstance(options, str) else options
            options = dict.fromkeys(map(str, names))
        if not isinstance(options, Mapping) or not options:
            raise OptionError(
                f"options must list values to try, as in {{'goal': [6, 8]}}, not {shown(options)}."
            )
        values: dict[str, list[Value]] = {}
        for typed, given in options.items():
            name = _spelling(game, typed)
            if name in values:
                raise OptionError(f"The option {name!r} is given twice. Keep one.")
            values[name] = _values(game, name, given)
        return cls(game, values)

    def __len__(self) -> int:
        return min(math.prod(map(len, self.values.values())), 10**18)

    def settings(self) -> list[Setting]:
        return list(itertools.product(*self.values.values()))

    def game_at(self, setting: Setting) -> AnyGame:
        try:
            return self.game.overridden(self.options(setting))
        except OptionError as error:
            raise OptionError(f"With {self.text(setting)}: {error}") from None

    def options(self, setting: Setting) -> dict[str, Value]:
        return dict(zip(self.values, setting, strict=True))

    def text(self, setting: Setting) -> str:
        return options_text(self.options(setting))

    def frame(self, settings: list[Setting]) -> pl.DataFrame:
        """A column for each option: numbers or truths if all its values are, and otherwise text."""
        columns = {}
        for place, (name, values) in enumerate(self.values.items()):
            plain = {type(value) for value in values} in ({int}, {bool})
            columns[name] = [s[place] if plain else value_text(s[place]) for s in settings]
        return pl.DataFrame(columns)


def value_text(value: Value) -> str:
    if isinstance(value, Entry):
        return " ".join(f"{key}={value_text(each)}" for key, each in value.items())
    if not isinstance(value, tuple):
        return str(value)
    joint = "; " if any(isinstance(each, Entry) for each in value) else " "
    return joint.join(map(value_text, value)) or "none"


def _brief(value: Value) -> str:
    """A drawing is cut short. A list is not, as two may differ only at the end."""
    text = value_text(value)
    return f"{text[:39]}…" if isinstance(value, str) and len(text) > 40 else text


def options_text(options: Mapping[str, Value]) -> str:
    return ", ".join(f"{name} = {_brief(value)}" for name, value in options.items())


def _spelling(game: AnyGame, typed: object) -> str:
    if game.facts.inside(name := str(typed).strip().casefold()):
        return name
    facts = game.facts.override({str(typed): 0}, owner=game.id, may_add=game.may_add)
    return next(name for name, fact in facts.items() if fact is not game.facts.get(name))


def _values(game: AnyGame, name: str, given: object) -> list[Value]:
    if given is None:
        if name not in game.facts or not (ends := game.facts[name].plausible):
            raise OptionError(
                f"{name} has no plausible range. List its values, as in {{{name!r}: [1, 2, 3]}}."
            )
        given = range(ends[0], ends[1] + 1)
    listed = isinstance(given, Iterable) and not isinstance(given, str | Mapping | set)
    values = list(itertools.islice(given, MAX_COUNT + 1)) if listed else []  # type: ignore[call-overload]
    if not 1 <= len(values) <= MAX_COUNT:
        raise OptionError(f"{name} needs a list of 1 to {MAX_COUNT:,} values, not {shown(given)}.")
    return list(dict.fromkeys(as_value(name, value) for value in values))
