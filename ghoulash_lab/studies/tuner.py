"""A search of options for a target, and a test of the winner on deals that the search never saw."""

from __future__ import annotations

import contextlib
import math
from collections.abc import Iterator, Sequence
from typing import Any

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError, known_keywords, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Page, PageTable
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import MAX_GAMES, Bots, looks_up_to, read_games
from ghoulash_lab.studies.estimates import RISK
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.measures import FAILS, HOLDS, Reading, Target, target_for, weakest
from ghoulash_lab.studies.report import Axes, Chart, Report, bots_text, with_caveat
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.sweep import Grid, Setting
from ghoulash_lab.studies.verdicts import CANNOT_TELL, UNDECIDED
from ghoulash_lab.workers import Pool

MOST_RACED_AT_ONCE = 32
MOST_ROUNDS = 4
MOST_MOVES = 50
CONFIRMING_FACTOR = 8


@known_keywords
def tune(
    game: catalog.GameLike,
    options: object,
    target: object,
    bots: Bots = "expert",
    games: int = 4000,
    *,
    confirm: int | None = None,
    seed: int | None = None,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Tuning:
    """Search `options` for a `target` such as `{"character": 0.02}`, and confirm the winner.

    Up to 32 settings all race, and half drop out at each round. In a larger grid the search
    climbs from the game's own values, one step of one option at a time. The other arguments are as
    for `simulate`.

    Args:
        options: The values to try, as for `sweep`.
        target: Maps each measure to where it must lie.
        games: How many the best settings play. Poor ones get fewer.
        confirm: The most that the winner plays on fresh deals (eight times `games`).
    """
    rules = catalog.game(game)
    games = read_games(games)
    limit = games * CONFIRMING_FACTOR if confirm is None else confirm
    limit = whole_number("confirm", limit, 1, CONFIRMING_FACTOR * MAX_GAMES)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    search = _Search(lab, Grid.of(rules, options), target, bots, rotate, games)
    best = search.best()
    if lab.stopped:
        return Tuning(search, best, None)

    fresh = stream_seed(lab.seed, "confirmation") % 2**32
    run = lab.run(search.grid.game_at(best), bots, rotate, fresh)
    looks, study = looks_up_to(limit, run.design.block), None
    with lab.interruptible():
        for size in looks:
            (study,) = lab.studies([run], size, looks=len(looks), label="confirming")
            decider = weakest(search.target.read(study.figures, study.risk))
            if lab.stopped or decider.verdict != UNDECIDED:
                break
    return Tuning(search, best, study)


class _Search:
    """Races a small grid whole. In a large one it climbs, changing one option by a step a time."""

    def __init__(
        self, lab: Lab, grid: Grid, target: object, bots: Bots, rotate: bool, games: int
    ) -> None:
        self.lab, self.grid = lab, grid
        self._wanted, self._bots, self._rotate, self._games = target, bots, rotate, games
        usual = grid.game.options
        self._start = tuple(
            usual[name] if usual.get(name) in values else values[len(values) // 2]
            for name, values in grid.values.items()
        )
        first = lab.run(grid.game_at(self._start), bots, rotate)
        self.design = first.design
        self.target: Target = target_for("target", target, first.design)
        self.runs: dict[Setting, Run] = {self._start: first}
        # How many games each setting had, and what they showed.
        self.tried: dict[Setting, tuple[int, list[Reading]]] = {}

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

    def rank(self, setting: Setting) -> tuple[bool, float]:
        """Inside the target comes first. Squares reward a gain on any figure."""
        strains = [max(0, reading.strain) for reading in self.tried[setting][1]]
        return max(strains) > 1, sum(strain**2 for strain in strains)

    def _race(self, field: list[Setting], holder: Setting | None = None) -> Setting:
        """Half drop out at each round, and the rest play twice as much. A holder stays in."""
        rounds = min(MOST_ROUNDS, max(1, math.ceil(math.log2(len(field)))))
        sizes = looks_up_to(self._games, self.design.block, rounds)
        with self.lab.interruptible():
            for size in sizes:
                self._play([s for s in field if self.tried.get(s, (0,))[0] < size], size)
                # Settings that tie keep their order, so the holder gives way only to a better one.
                field.sort(key=self.rank)
                if self.lab.stopped:
                    break
                half = max(2, math.ceil(len(field) / 2))
                field = [s for place, s in enumerate(field) if place < half or s == holder]
        return field[0]

    def _play(self, settings: Sequence[Setting], games: int) -> None:
        if settings:
            studies = self.lab.studies([self.runs[s] for s in settings], games, label="searching")
            for setting, study in zip(settings, studies, strict=True):
                self.tried[setting] = len(study), self.target.read(study.figures, RISK)

    def _neighbours(self, setting: Setting) -> Iterator[Setting]:
        for place, values in enumerate(self.grid.values.values()):
            at = values.index(setting[place])
            for value in values[max(0, at - 1) : at] + values[at + 1 : at + 2]:
                # Each value was legal by itself, but the rules may refuse this mix.
                with contextlib.suppress(OptionError):
                    yield self._entered(_with(setting, place, value))

    def _entered(self, setting: Setting) -> Setting:
        if setting not in self.runs:
            run = self.lab.run(self.grid.game_at(setting), self._bots, self._rotate)
            if target_for("target", self._wanted, run.design) != self.target:
                raise OptionError(
                    f"With {self.grid.text(setting)} the target speaks of other players. "
                    "Tune each line-up by itself."
                )
            self.runs[setting] = run
        return setting


def _with(setting: Setting, place: int, value: Any) -> Setting:
    return (*setting[:place], value, *setting[place + 1 :])


class Tuning(Report):
    """The winning `options`, their `game`, and the `study` on fresh deals that tested them.

    `confirmed` is True or False, or None if those games cannot tell.
    """

    def __init__(self, search: _Search, best: Setting, study: StudyData | None) -> None:
        self.options = search.grid.options(best)
        self.game = search.runs[best].design.game
        self.study = None if study is None else Study(study)
        self.assumptions = self.game.assumptions
        self._grid, self._best, self._target = search.grid, best, search.target
        played = how_many(sum(games for games, _ in search.tried.values()), "game")
        tried = f"{len(search.tried):,} of {how_many(len(search.grid), 'setting')} in {played}"
        self._title = f"Tuning {self.game.title} so that {search.target.words}"
        self._setup = f"Tried {tried}. {bots_text(search.design)}; seed {search.lab.seed}."
        self._caveat, self._bots = search.design.caveat(), search.design.names
        order = sorted(search.tried, key=lambda s: (s != best, -search.tried[s][0], search.rank(s)))
        self._tried = {setting: search.tried[setting] for setting in order}
        self._readings = search.target.read(study.figures, study.risk) if study else []
        outcome = weakest(self._readings).verdict if study else UNDECIDED
        self.confirmed = {HOLDS: True, FAILS: False}.get(outcome)

    def to_polars(self) -> pl.DataFrame:
        """A row for each setting and measure, by `stage`. A search flatters its winner."""
        stages = [("confirmation", self._best, len(self.study or ()), self._readings)]
        stages += [("search", setting, *found) for setting, found in self._tried.items()]
        settings = [setting for _, setting, _, readings in stages for _ in readings]
        rows = pl.DataFrame(
            {"stage": stage, "measure": reading.band.figure, **reading.interval._asdict()}
            | {"verdict": reading.verdict, "games": games, "deals": len(reading.figure.mean.deals)}
            for stage, _, games, readings in stages
            for reading in readings
        )
        return self._grid.frame(settings).hstack(rows)

    def _verdict(self) -> str:
        of_players = any(reading.figure.factor for reading in self._readings)
        return self._outcome() + self._caveat * of_players

    def _outcome(self) -> str:
        setting, words = self._grid.text(self._best), self._target.words
        if self.study is None:
            return f"The search was cut short. Its best so far, {setting}, is not confirmed."
        fresh = f"{len(self.study):,} fresh {'game' if len(self.study) == 1 else 'games'}"
        if self.confirmed:
            return f"Confirmed on {fresh}: with {setting}, {words}."
        worst = weakest(self._readings)
        opening = CANNOT_TELL if self.confirmed is None else "The target is missed"
        return (
            f"{opening}: the best setting found is {setting}, and {fresh} put "
            f"{worst.label} at {worst.text()}."
        )

    def summary(self) -> Page:
        rows = [[r.label, r.text(), r.verdict] for r in self._readings]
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

        labelled = [(reading.label, reading) for reading in self._readings]
        subtitle = f"{self._verdict()} The target is shaded."
        return charts.forest(ax, self._title, subtitle, charts.against_bands(labelled))

    def __repr__(self) -> str:
        return f"Tuning({self.game.id!r}, options={self.options}, confirmed={self.confirmed})"
