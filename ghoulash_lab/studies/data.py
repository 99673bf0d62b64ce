"""What a study holds: its `Tables`, and beside them how the games were played.

Questions, reports and files work on `StudyData`. `Study` is its face for users.
"""

import functools
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import polars as pl

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import FileError, GhoulashError
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.nodes import MAX_NAME
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import COMPLETE, FACTORS, Design, deal_seed, seatings
from ghoulash_lab.studies.estimates import RISK
from ghoulash_lab.studies.measures import Measure, measures_of
from ghoulash_lab.studies.tables import (
    PLAYER,
    Logged,
    LoggedGame,
    column_types,
    rows_of,
    unpack_log,
)
from ghoulash_lab.studies.verdicts import MARGIN, Rate
from ghoulash_lab.workers import Pool

GAMES_A_TASK = 50
# The live odds take far longer than the rules.
FORECAST_GAMES_A_TASK = 3


@dataclass(eq=False)
class Tables:
    """Finished games as rows. It knows nothing of who played them, or of how they were seated."""

    # The columns that every table opens with.
    who: ClassVar[Mapping[str, type]] = PLAYER

    game: AnyGame
    # The table of games, with their logs. The other tables are made by playing those again.
    records: pl.DataFrame
    # What each deal's chance comes from.
    seed: int
    pool: Pool = field(default_factory=lambda: Pool(1))
    _made: dict[str, pl.DataFrame] = field(default_factory=dict)

    def __len__(self) -> int:
        return self.records.height // self.game.players

    def __getitem__(self, table: str) -> pl.DataFrame:
        if table == "games":
            return self.records.drop("log")
        if table not in self._made:
            self._made[table] = self.from_logs(table)
        return self._made[table].clone()

    def from_logs(self, table: str, games: int | None = None) -> pl.DataFrame:
        """Of all the games, or of the first so many."""
        records = self.records if games is None else self.records.filter(pl.col("game") < games)
        if table == "deaths":
            records = records.filter(pl.col("dead").any().over("game"))
        logs = list(self.logs(records))
        size = FORECAST_GAMES_A_TASK if table == "forecasts" else GAMES_A_TASK
        slices = [logs[n : n + size] for n in range(0, len(logs), size)]
        tasks = ((n, (table, self.game, some)) for n, some in enumerate(slices))
        own = pl.Schema({"game": int, "seat": int, **column_types(table)})
        pool = self.pool.reopened() if len(slices) > 2 else Pool(1, progress=False)
        parts = {-1: own.to_frame()}
        with pool.bar(len(logs), label=table) as advance:
            for index, found in pool.results(rows_of, tasks):
                parts[index] = pl.DataFrame(found, own, orient="row")
                advance(len(slices[index]))
        return (
            pl.concat([parts[index] for index in sorted(parts)])
            .join(records.select(*self.who), on=["game", "seat"], how="left", maintain_order="left")
            .select(*self.who, *column_types(table))
        )

    def replay(self, number: int) -> Replay:
        rows = self.records.slice(number * self.game.players, self.game.players)
        try:
            match = match_of(self.game, next(self._logs(rows)), rows["bot"].to_list())
            winners, result = tuple(rows.filter("won")["seat"]), match.result
            if not result or (result.winners, result.turns) != (winners, rows["turns"][0]):
                raise FileError("its log does not lead to its result.")
        except GhoulashError as error:
            raise FileError(f"Cannot open game {number}: {error}") from None
        return match.replay

    def sample(self, count: int) -> list[AnyGame]:
        """The rules and seatings of so many games, spread evenly through the study."""
        numbers = [place * len(self) // count for place in range(count)]
        # A stride of whole deals would always meet the same seating.
        numbers = [(number + place % 4) % len(self) for place, number in enumerate(numbers)]
        logs = self.logs(self.records.filter(pl.col("game").is_in(numbers)))
        games = {logged.number: logged.opened(self.game)[0] for logged in logs}
        return [games[number] for number in numbers]

    def logs(self, rows: pl.DataFrame) -> Iterator[Logged]:
        return self._logs(rows)

    def _logs(self, rows: pl.DataFrame) -> Iterator[LoggedGame]:
        seats, characters = self.game.players, rows["character"].to_list()
        firsts = rows.gather_every(seats).select("game", "deal", "log")
        for place, (number, deal, log) in enumerate(firsts.iter_rows()):
            order = tuple(filter(None, characters[place * seats : (place + 1) * seats]))
            yield LoggedGame(number, deal_seed(self.seed, deal), order, log)

    def __getstate__(self) -> dict[str, Any]:
        return self.__dict__ | {"pool": Pool(1)}  # a Dask client cannot be pickled


def match_of(game: AnyGame, logged: LoggedGame, names: Sequence[str]) -> Match:
    if len({name.casefold() for name in names}) < len(names):
        names = [f"{name[: MAX_NAME - 3]} {seat + 1}" for seat, name in enumerate(names)]
    match = Match(seatings(game)[logged.characters], seed=logged.seed, names=list(names))
    for action in unpack_log(logged.log):
        match.play(action)
    return match


@dataclass(eq=False)
class StudyData:
    # Whether the games were recorded, and not played for the study. Then this is a `League`.
    is_real: ClassVar[bool] = False

    tables: Tables
    design: Design
    margin: float = MARGIN
    # The looks of a sequential test, or the settings of a sweep. They share the risk.
    looks: int = 1
    stopped: str = COMPLETE

    def __len__(self) -> int:
        return len(self.tables)

    @property
    def game(self) -> AnyGame:
        return self.tables.game

    @property
    def games(self) -> pl.DataFrame:
        return self.tables["games"]

    @property
    def risk(self) -> float:
        return RISK / self.looks

    @property
    def deals(self) -> int:
        return self.tables.records["deal"].n_unique()

    @functools.cached_property
    def sizes(self) -> list[int]:
        """Each number of players that a game had."""
        return self.games.group_by("game").len()["len"].unique().sort().to_list()

    @property
    def mix(self) -> str:
        """What differs from game to game beside the players, in words."""
        return ""

    @functools.cached_property
    def varied(self) -> list[str]:
        """The factors that differ among the players. With none, the seat stands for the player."""
        return [name for name in FACTORS if self.games[name].n_unique() > 1] or ["seat"]

    @functools.cached_property
    def figures(self) -> dict[str, Measure]:
        return measures_of(self.games, self.varied)

    def comparisons(self, factors: Sequence[str] = ("seat",)) -> int:
        """All that the summary makes, so that no one table gives a bolder verdict than it does."""
        usual = sum(verdicts.count_comparisons(self.games, [name]) for name in self.varied)
        return max(1, usual, verdicts.count_comparisons(self.games, factors))

    def rates(self, factors: Sequence[str], margin: float | None = None) -> list[Rate]:
        comparisons = self.comparisons(factors)
        return verdicts.rates(self.games, factors, self.risk, comparisons, margin or self.margin)

    def rates_caveat(self, factors: Sequence[str]) -> str:
        """What follows a verdict on these win rates."""
        return self.design.caveat(factors)

    def __getstate__(self) -> dict[str, Any]:
        # A bot from a cell cannot be pickled, and is not needed.
        return self.__dict__ | {"design": replace(self.design, bots=())}
