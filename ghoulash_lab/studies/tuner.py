"""A search of options for a target, and a test of the winner on deals that the search never saw."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError, known_keywords, shown, unboxed, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import MAX_GAMES, Bots, Design, looks_up_to, read_games
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.measures import FAILS, HOLDS, Reading, target_for, weakest
from ghoulash_lab.studies.report import Axes, Chart, Report, bots_text, in_words, with_caveat
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.sweep import Grid, Setting
from ghoulash_lab.studies.verdicts import CANNOT_TELL, UNDECIDED
from ghoulash_lab.workers import Pool

MOST_RACED_AT_ONCE = 32
MOST_ROUNDS = 4
MOST_MOVES = 50
CONFIRMING_FACTOR = 8
# Of the way from the middle of a target to its end. An estimate within that is seldom overturned.
WELL_INSIDE = 0.5


@known_keywords
def tune(
    game: catalog.GameLike,
    options: object,
    target: object,
    bots: Bots = "expert",
    games: int = 4000,
    *,
    styles: Sequence[Bots] | None = None,
    confirm: int | None = None,
    seed: int | None = None,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Tuning:
    """Search `options` for a `target` such as `{"character": 0.02}`, and confirm the winner.

    Up to 32 settings all race, and half drop out at each round. In a larger grid the search
    climbs from the game's own values, one step of one option at a time. Of the settings that are
    well inside the target, the smallest change wins. The other arguments are as for `simulate`.

    Args:
        options: The values to try, as for `sweep`.
        target: Maps each measure to where it must lie.
        games: How many the best settings play, under each style. Poor ones get fewer.
        styles: Several tables to use in place of `bots`, as in `["expert", "casual"]`. Each is
            written as `bots` is. A setting must meet the target at every one.
        confirm: The most that the winner plays on fresh deals (eight times `games`).
    """
    rules = catalog.game(game)
    games = read_games(games)
    limit = games * CONFIRMING_FACTOR if confirm is None else confirm
    limit = whole_number("confirm", limit, 1, CONFIRMING_FACTOR * MAX_GAMES)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    search = _Search(lab, Grid.of(rules, options), target, _styles(bots, styles), rotate, games)
    best = search.best()
    if lab.stopped:
        return Tuning(search, best, {})
    return Tuning(search, best, _confirmation(search, best, limit))


def _styles(bots: Bots, styles: object) -> Sequence[Bots]:
    if styles is None:
        return [bots]
    if not (isinstance(bots, str) and bots == "expert"):
        raise OptionError("styles takes the place of bots. Leave bots out, and list it in styles.")
    if not isinstance(styles := unboxed(styles), list | tuple) or not styles:
        raise OptionError(
            f"styles must be a list such as ['expert', 'casual'], not {shown(styles)}."
        )
    return styles


def _confirmation(search: _Search, best: Setting, limit: int) -> dict[str, StudyData]:
    """A style stops as soon as it meets the target, and all stop when one misses it."""
    lab, studies = search.lab, dict[str, StudyData]()
    runs = search.runs_at(best, stream_seed(lab.seed, "confirmation") % 2**32)
    looks = search.looks(limit)
    shares = len(looks) * len(runs)
    with lab.interruptible():
        for size in looks:
            played = lab.studies(list(runs.values()), size, looks=shares, label="confirming")
            studies.update(zip(runs, played, strict=True))
            found = {name: weakest(search.read(name, studies[name])).verdict for name in runs}
            runs = {name: run for name, run in runs.items() if found[name] == UNDECIDED}
            if lab.stopped or not runs or FAILS in found.values():
                break
    return studies


class _Trial(NamedTuple):
    """How many games one style had at one setting, and what they showed."""

    style: str
    games: int
    readings: list[Reading]


class _Search:
    """Races a small grid whole. In a large one it climbs, changing one option by a step a time."""

    def __init__(
        self, lab: Lab, grid: Grid, target: object, styles: Sequence[Bots], rotate: bool, games: int
    ) -> None:
        self.lab, self.grid = lab, grid
        self._wanted, self._rotate, self._games = target, rotate, games
        self._own = usual = grid.game.options
        self._start = tuple(
            usual[name] if usual.get(name) in values else values[len(values) // 2]
            for name, values in grid.values.items()
        )
        firsts = [lab.run(grid.game_at(self._start), bots, rotate) for bots in styles]
        designs = [run.design for run in firsts]
        self.styles = dict(zip(_style_names(designs), designs, strict=True))
        self._bots = dict(zip(self.styles, styles, strict=True))
        self.targets = {
            name: target_for("target", target, design) for name, design in self.styles.items()
        }
        # For each setting, a run and a trial of each style.
        self.runs: dict[Setting, list[Run]] = {self._start: firsts}
        self.tried: dict[Setting, list[_Trial]] = {}

    def runs_at(self, setting: Setting, seed: int | None = None) -> dict[str, Run]:
        game = self.grid.game_at(setting)
        return {n: self.lab.run(game, bots, self._rotate, seed) for n, bots in self._bots.items()}

    def looks(self, games: int, most: int = 12) -> list[int]:
        designs = self.styles.values()
        games = max(games, *(design.least_games for design in designs))
        return looks_up_to(games, math.lcm(*(design.block for design in designs)), most)

    def read(self, style: str, study: StudyData) -> list[Reading]:
        return self.targets[style].read(study.figures, study.risk)

    def games_at(self, setting: Setting) -> int:
        return self.tried[setting][0].games if setting in self.tried else 0

    def best(self) -> Setting:
        if len(self.grid) <= MOST_RACED_AT_ONCE:
            return self._race([self._entered(setting) for setting in self.grid.settings()])
        for place, values in enumerate(self.grid.values.values()):
            for value in values:
                self.grid.game_at(_with(self._start, place, value))
        holder = self._start
        for _ in range(MOST_MOVES):
            winner = self._race([holder, *self._neighbours(holder)], holder)
            if winner == holder or self.lab.stopped:
                return holder
            holder = winner
        return holder

    def rank(self, setting: Setting) -> tuple[bool, float, float, float]:
        """Inside the target comes first, and of those that are well inside, the smallest change.

        Squares reward a gain on any figure.
        """
        readings = [reading for trial in self.tried[setting] for reading in trial.readings]
        strains, size = [max(0, reading.strain) for reading in readings], self.change(setting)
        is_safe = all(r.verdict == HOLDS or r.strain <= WELL_INSIDE for r in readings)
        return max(strains) > 1, size if is_safe else math.inf, sum(s**2 for s in strains), size

    def change(self, setting: Setting) -> float:
        """One for each option that differs from the game's own, and a little more the farther."""
        size = 0.0
        for name, value in self.grid.options(setting).items():
            if value != (own := self._own.get(name)):
                steps = abs(value - own) if isinstance(value, int) and isinstance(own, int) else 1
                size += 1 + steps / (steps + 1) / len(setting)
        return size

    def _race(self, field: list[Setting], holder: Setting | None = None) -> Setting:
        """Half drop out at each round, and the rest play twice as much. A holder stays in."""
        rounds = min(MOST_ROUNDS, max(1, math.ceil(math.log2(len(field)))))
        sizes = self.looks(self._games, rounds)
        with self.lab.interruptible():
            for size in sizes:
                self._play([s for s in field if self.games_at(s) < size], size)
                # Settings that tie keep their order, so the holder gives way only to a better one.
                field.sort(key=self.rank)
                if self.lab.stopped:
                    break
                half = max(2, math.ceil(len(field) / 2))
                field = [s for place, s in enumerate(field) if place < half or s == holder]
        return field[0]

    def _play(self, settings: Sequence[Setting], games: int) -> None:
        if settings:
            runs = [run for setting in settings for run in self.runs[setting]]
            studies = iter(self.lab.studies(runs, games, label="searching"))
            for setting in settings:
                self.tried[setting] = [
                    _Trial(style, len(study), self.read(style, study))
                    for style, study in zip(self.styles, studies, strict=False)
                ]

    def _neighbours(self, setting: Setting) -> Iterator[Setting]:
        for place, values in enumerate(self.grid.values.values()):
            at = values.index(setting[place])
            for value in values[max(0, at - 1) : at] + values[at + 1 : at + 2]:
                # Each value was legal by itself, but the rules may refuse this mix.
                with contextlib.suppress(OptionError):
                    yield self._entered(_with(setting, place, value))

    def _entered(self, setting: Setting) -> Setting:
        if setting not in self.runs:
            runs = self.runs_at(setting)
            targets = {n: target_for("target", self._wanted, r.design) for n, r in runs.items()}
            if targets != self.targets:
                raise OptionError(
                    f"With {self.grid.text(setting)} the target speaks of other players. "
                    "Tune each line-up by itself."
                )
            self.runs[setting] = list(runs.values())
        return setting


def _style_names(designs: Sequence[Design]) -> list[str]:
    """By their bots, and by the size of the table where that differs."""
    sized = len({design.game.players for design in designs}) > 1
    names = [
        " and ".join(dict.fromkeys(design.names)) + f", {design.game.players} players" * sized
        for design in designs
    ]
    for name in (name for name in names if names.count(name) > 1):
        raise OptionError(f"Two of the styles are called {name!r}. Give each bot its own name.")
    return names


def _with(setting: Setting, place: int, value: Any) -> Setting:
    return (*setting[:place], value, *setting[place + 1 :])


class Tuning(Report):
    """The winning `options`, their `game`, and the `study` on fresh deals that tested them.

    `confirmed` is True or False, or None if those games cannot tell. `studies` maps each style to
    its fresh games, and `game` and `study` are those of the first.
    """

    def __init__(self, search: _Search, best: Setting, studies: dict[str, StudyData]) -> None:
        designs = [run.design for run in search.runs[best]]
        self.options, self.game = search.grid.options(best), designs[0].game
        self.studies = {style: Study(study) for style, study in studies.items()}
        self.study = next(iter(self.studies.values()), None)
        self.assumptions = tuple(dict.fromkeys(a for each in designs for a in each.assumptions))
        self._grid, self._best, self._styles = search.grid, best, list(search.styles)
        self._is_unchanged = not search.change(best)
        self._words = search.targets[self._styles[0]].words
        played = how_many(sum(t.games for each in search.tried.values() for t in each), "game")
        tried = f"{len(search.tried):,} of {how_many(len(search.grid), 'setting')} in {played}"
        self._title = f"Tuning {self.game.title} so that {self._words}"
        bots = f"Styles: {'; '.join(self._styles)}" if designs[1:] else bots_text(designs[0])
        self._setup = f"Tried {tried}. {bots}; seed {search.lab.seed}."
        self._caveat = max((design.caveat() for design in designs), key=len)
        self._bots = [name for design in designs for name in design.names]
        order = sorted(search.tried, key=lambda s: (s != best, -search.games_at(s), search.rank(s)))
        self._tried = {setting: search.tried[setting] for setting in order}
        self._fresh = [_Trial(n, len(each), search.read(n, each)) for n, each in studies.items()]
        self._readings = [reading for trial in self._fresh for reading in trial.readings]
        outcome = weakest(self._readings).verdict if studies else UNDECIDED
        self.confirmed = {HOLDS: True, FAILS: False}.get(outcome)

    def to_polars(self) -> pl.DataFrame:
        """A row for each setting, style and measure, by `stage`. A search flatters its winner."""
        stages = [("confirmation", self._best, trial) for trial in self._fresh]
        stages += [("search", at, trial) for at, trials in self._tried.items() for trial in trials]
        settings = [setting for _, setting, trial in stages for _ in trial.readings]
        rows = pl.DataFrame(
            {"stage": stage, "measure": reading.band.figure, **reading.interval._asdict()}
            | {"verdict": reading.verdict, "games": games, "deals": len(reading.figure.mean.deals)}
            | {"style": style}
            for stage, _, (style, games, readings) in stages
            for reading in readings
        )
        return self._grid.frame(settings).hstack(rows)

    def _verdict(self) -> str:
        of_players = any(reading.figure.factor for reading in self._readings)
        return self._outcome() + self._caveat * of_players

    def _outcome(self) -> str:
        setting, several = self._grid.text(self._best), len(self._styles) > 1
        if not self._fresh:
            return f"The search was cut short. Its best so far, {setting}, is not confirmed."
        if self.confirmed:
            fresh = how_many(sum(trial.games for trial in self._fresh), "fresh game")
            each = f", under each of {len(self._styles)} styles" * several
            same = " These are the present rules, so no change is needed." * self._is_unchanged
            return f"Confirmed on {fresh}{each}: with {setting}, {self._words}.{same}"
        worst = weakest(self._readings)
        style, games, _ = next(t for t in self._fresh if any(r is worst for r in t.readings))
        met = [trial.style for trial in self._fresh if weakest(trial.readings).verdict == HOLDS]
        opening = CANNOT_TELL if self.confirmed is None else "The target is missed"
        return (
            f"{opening}: the best setting found is {setting}, and {how_many(games, 'fresh game')}"
            f"{f' under {style}' * several} put {worst.label} at {worst.text()}."
            + (f" It is met under {in_words(met)}." if met else "")
        )

    def _labelled(self) -> list[tuple[str, Reading]]:
        return [
            (f"{trial.style}: " * (len(self._styles) > 1) + reading.label, reading)
            for trial in self._fresh
            for reading in trial.readings
        ]

    def summary(self) -> Page:
        rows = [[label, r.text(), r.verdict] for label, r in self._labelled()]
        table = [PageTable(["", "On fresh deals", "The target"], rows, "<><")] if rows else []
        method = (
            "Only fresh deals judge the winner, since a search favours whatever was lucky. The "
            "intervals hold together at 95%, and allow for stopping early."
        )
        return self._page(table, method)

    @with_caveat
    @known_keywords
    def plot(self, ax: Axes | None = None) -> Chart:
        """The winner's figures on fresh deals, against the target."""
        if self.study is None:
            raise OptionError("The search was cut short, so there are no fresh games to draw.")
        from ghoulash_lab.studies import charts

        subtitle = f"{self._verdict()} The target is shaded."
        return charts.forest(ax, self._title, subtitle, charts.against_bands(self._labelled()))

    def __repr__(self) -> str:
        return f"Tuning({self.game.id!r}, options={self.options}, confirmed={self.confirmed})"
