"""A study of recorded games, in which each game has its own players, table and rules."""

import functools
import warnings
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, ClassVar

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import FileError, GhoulashError, OptionError, one_of, shown, unboxed
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.provenance import Assumption
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.reader import folded
from ghoulash_lab.studies import recorded
from ghoulash_lab.studies.data import StudyData, Tables
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.estimates import SHARE, means
from ghoulash_lab.studies.measures import Measure, measures_of
from ghoulash_lab.studies.recorded import (
    COUNTED,
    IGNORED,
    STATUSES,
    UNREADABLE,
    Reading,
    RecordedGame,
    Sources,
)
from ghoulash_lab.studies.strengths import Strengths
from ghoulash_lab.studies.tables import PLAYER, column_types
from ghoulash_lab.studies.verdicts import Rate, in_words
from ghoulash_lab.workers import Pool

FACTORS = ("player", "character", "seat")
# Every table of recorded games opens with these columns.
WHO = PLAYER | {"player": str, "file": str, "players": int, "rules": str}
RECORDS = WHO | column_types("games") | {"log": bytes}
FILES = {"file": str, "status": str, "game": int, "note": str}

USUAL_RULES = "usual"
FILES_A_TASK = 10
# Fewer are read before other processes could start.
_FEW_FILES = 100
_MOST_NAMED, _LONGEST_RULES = 5, 80


@dataclass(eq=False)
class RecordedTables(Tables):
    who: ClassVar[Mapping[str, type]] = WHO

    def __len__(self) -> int:
        return self.records["log"].count()

    def replay(self, number: int) -> Replay:
        return next(self.logs(self.records.filter(game=number))).replay()

    def logs(self, rows: pl.DataFrame) -> Iterator[RecordedGame]:
        return (RecordedGame(*row) for row in rows.filter(seat=0).select("game", "log").rows())


@dataclass(frozen=True)
class Attendance(Design):
    """Nobody designed these games. This stands for a design, and says who turned up."""

    # The different players, characters and seats.
    present: Mapping[str, list[Any]] = field(default_factory=dict)
    # One game for each set of rules and of characters.
    samples: tuple[RecordedGame, ...] = ()

    @functools.cached_property
    def tables(self) -> list[AnyGame]:
        return list(map(_game_of, self.samples))

    @functools.cached_property
    def assumptions(self) -> tuple[Assumption, ...]:
        """Who sat down is a matter of record, and no assumption."""
        seating = (game.facts.get(name) for game in self.tables for name in ("players", "seats"))
        seated = {fact.assumption() for fact in seating if fact}
        everything = (each for game in self.tables for each in game.assumptions)
        return tuple(dict.fromkeys(each for each in everything if each not in seated))

    @functools.cached_property
    def characters(self) -> tuple[str, ...]:
        return tuple(filter(None, self.present["character"]))

    @functools.cached_property
    def block(self) -> int:
        return 1

    def caveat(self, factors: Collection[str] = ()) -> str:
        others = [name for name in FACTORS if name not in factors and len(self.present[name]) > 1]
        if not others:
            return ""
        return f" Nothing was rotated, so any gap may come from the {' or the '.join(others)}."

    def factors(self, by: object, place: str = "by") -> list[str]:
        names = by if isinstance(by := unboxed(by), list | tuple) else [by]
        factors = list(dict.fromkeys(one_of(place, name, FACTORS) for name in names))
        if not factors:
            raise OptionError(f"{place} must name one or more of {', '.join(FACTORS)}.")
        if "character" in factors and not self.characters:
            raise OptionError(f"{self.game.title} has no characters. Use 'seat' or 'player'.")
        if "player" in factors and not any(self.present["player"]):
            raise OptionError(
                "No game names its players. Give each transcript a line such as "
                "'names: Blue, Orange', or set replay.names."
            )
        return factors


@dataclass(eq=False)
class League(StudyData):
    is_real: ClassVar[bool] = True

    # A row for each file that was looked at, counted or not.
    files: pl.DataFrame = field(default_factory=pl.DataFrame)
    # A summary asks for each several times.
    _rates: dict[object, list[Rate]] = field(default_factory=dict)

    @classmethod
    def of(cls, records: pl.DataFrame, files: pl.DataFrame, pool: Pool) -> "League":
        """Its `game` is that of the largest table, under the commonest rules there."""
        cast = pl.col("character").sort().str.join(" ").over("game")
        firsts = records.with_columns(cast=cast).filter(seat=0)
        kinds = firsts.unique(["rules", "players", "cast"], keep="first", maintain_order=True)
        samples = tuple(RecordedGame(*row) for row in kinds.select("game", "log").rows())
        usual = firsts.sort(-pl.col("players"), -pl.len().over("rules").cast(int), "game")
        game = _game_of(RecordedGame(*usual.select("game", "log").row(0)))
        present = {name: records[name].unique().sort().to_list() for name in FACTORS}
        design = Attendance(game, (), 0, rotate=False, present=present, samples=samples)
        return cls(RecordedTables(game, records, 0, pool), design, files=files)

    @functools.cached_property
    def varied(self) -> list[str]:
        return [name for name in FACTORS if self.games[name].n_unique() > 1] or ["seat"]

    @functools.cached_property
    def figures(self) -> dict[str, Measure]:
        """With no win rates, as the plain ones would mislead."""
        deaths = Measure("deaths", means(self.games, pl.col("dead"), (), SHARE)[()])
        return measures_of(self.games, []) | {"deaths": deaths}  # of players, as tables differ

    @functools.cached_property
    def strengths(self) -> Strengths | None:
        """None if nobody beat anybody, as in a game for one."""
        if not self.games.filter("won", pl.col("players") > 1).height:
            return None
        return Strengths(self.games, self.varied)

    def rates(self, factors: Sequence[str], margin: float | None = None) -> list[Rate]:
        if not self.strengths or self.games.n_unique(list(factors)) < 2:
            return super().rates(factors, margin)
        asked = tuple(factors), self.risk, self.comparisons(factors), margin or self.margin
        if asked not in self._rates:
            self._rates[asked] = self.strengths.rates(*asked)
        return self._rates[asked]

    def rates_caveat(self, factors: Sequence[str]) -> str:
        if not self.strengths or any(rate.tangle for rate in self.rates(factors)):
            return ""
        others = [name for name in self.varied if name not in factors]
        said = f" That allows for the {' and the '.join(others)}." * bool(others)
        if self.games["player"].has_nulls() and "player" not in factors:
            said += " Players with no name are taken to be equally good."
        return said

    @property
    def mix(self) -> str:
        sizes, rules = self.sizes, self.games["rules"].n_unique()
        mixed = [f"tables of {in_words(map(str, sizes))}"] * (len(sizes) > 1)
        return ", and ".join(mixed + [f"{rules} sets of rules"] * (rules > 1))

    @property
    def setup(self) -> str:
        named = self.games["player"].drop_nulls().n_unique()
        who = f" of {how_many(named, 'named player')}" * bool(named)
        table = f"tables of {self.sizes[0]}" * (len(self.sizes) == 1)
        said = f"Recorded games{who}; {'; '.join(filter(None, (table, self.mix)))}."
        rules = self.games["rules"].unique().to_list()
        return said + f" Changed: {rules[0]}." * (len(rules) == 1 and rules != [USUAL_RULES])

    def where(self, wanted: Mapping[str, object]) -> "League":
        records = self.tables.records
        for column, given in wanted.items():
            values = given if isinstance(given := unboxed(given), list | tuple) else [given]
            known = records[column].drop_nulls().unique().sort().to_list()
            spellings = {folded(str(value)): value for value in known}
            for value in values:
                if value not in known and folded(str(value)) not in spellings:
                    raise OptionError(
                        f"No game here has {column}={shown(value)}. {_some(map(repr, known))}"
                    )
            chosen = [
                value if value in known else spellings[folded(str(value))] for value in values
            ]
            records = records.filter(pl.col(column).is_in(chosen).any().over("game"))
        if records.is_empty():
            raise OptionError("No game is left. Name at least one value for each column.")
        numbers = {old: new for new, old in enumerate(records["game"].unique().sort())}
        number = pl.col("game").replace_strict(numbers, default=None, return_dtype=pl.Int64)
        left_out = pl.col("game").is_not_null() & number.is_null()
        files = self.files.with_columns(
            status=pl.when(left_out).then(pl.lit(IGNORED)).otherwise("status"),
            game=number,
            note=pl.when(left_out).then(pl.lit("where() left it out.")).otherwise("note"),
        )
        return League.of(records.with_columns(game=number, deal=number), files, self.tables.pool)


def _game_of(logged: RecordedGame) -> AnyGame:
    try:
        return logged.record().game
    except GhoulashError as error:
        raise FileError(f"Cannot open game {logged.number}: {error}") from None


def _some(things: Iterable[str], joint: str = ", ") -> str:
    listed = list(things)
    more = f"{joint}and {len(listed) - _MOST_NAMED:,} more" * (len(listed) > _MOST_NAMED)
    return f"There is {joint.join(listed[:_MOST_NAMED]) or 'none'}{more}."


def read_league(sources: Sources, game: str | None, pool: Pool) -> League:
    wanted = None if game is None else one_of("game", game, catalog.list_games())
    readings = recorded.without_copies(_of_one_game(_read(sources, pool), wanted))
    counted = [reading for reading in readings if reading.status == COUNTED]
    numbers = iter(range(len(counted)))
    rows = [
        (r.file, r.status, next(numbers) if r.status == COUNTED else None, r.note or None)
        for r in readings
    ]
    files = pl.DataFrame(rows, FILES, orient="row")
    if not counted:
        causes = files.sort(pl.col("status") != UNREADABLE, maintain_order=True)
        raise FileError(f"No finished game was found. {tally(files)}{_notes(causes)}")
    if (wrong := troubles(files)).height:
        warnings.warn(f"{tally(files)} See study.files.{_notes(wrong)}", stacklevel=4)
    return League.of(pl.DataFrame(_records(counted), RECORDS, orient="row"), files, pool)


def troubles(files: pl.DataFrame) -> pl.DataFrame:
    """The files that somebody should look at."""
    return files.filter(pl.col("status").is_in([UNREADABLE, COUNTED])).drop_nulls("note")


def tally(files: pl.DataFrame) -> str:
    counts = Counter(files["status"])
    parts = ", ".join(f"{status} {counts[status]:,}" for status in STATUSES if counts[status])
    return f"Files: {parts or 'none'}."


def _notes(files: pl.DataFrame) -> str:
    noted = files.drop_nulls("note")
    lines = [f"\n{file}: {note}" for file, note in noted["file", "note"].head(_MOST_NAMED).rows()]
    return "".join(lines) + f"\nAnd {noted.height - len(lines):,} more." * (
        noted.height > len(lines)
    )


def _read(sources: Sources, pool: Pool) -> list[Reading]:
    found = recorded.listed(sources)
    if len(found) < _FEW_FILES or any(isinstance(source, Replay) for _, source in found):
        pool = Pool(1, progress=pool.progress)
    else:  # a worker may stand in another folder
        found = [(n, s if isinstance(s, Replay) else s.absolute()) for n, s in found]
    starts = range(0, len(found), FILES_A_TASK)
    tasks = ((start, (found[start : start + FILES_A_TASK],)) for start in starts)
    parts = {}
    with pool.bar(len(found), label="reading") as advance:
        for start, part in pool.results(recorded.read_all, tasks):
            parts[start] = part
            advance(len(part))
    return [reading for start in starts for reading in parts[start]]


def _of_one_game(readings: list[Reading], wanted: str | None) -> list[Reading]:
    games = Counter(reading.game_id for reading in readings if reading.status == COUNTED)
    if wanted is None and len(games) > 1:
        raise OptionError(
            f"These are different games: {', '.join(f'{n:,} of {g}' for g, n in games.items())}. "
            f"Choose one, as in game={games.most_common()[0][0]!r}."
        )
    others = {reading.game_id for reading in readings} - {"", wanted or next(iter(games), "")}
    return [
        replace(reading, status=IGNORED, note=f"It is a game of {reading.game_id}.")
        if reading.game_id in others and (wanted or games)
        else reading
        for reading in readings
    ]


def _records(games: Sequence[Reading]) -> list[tuple[Any, ...]]:
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for typed in filter(None, (name for game in games for name in game.names)):
        spellings[folded(typed)][typed.strip()] += 1
    rules, rows = _rules_named(games), []
    for number, game in enumerate(games):
        for seat, (name, bot, end) in enumerate(zip(game.names, game.bots, game.ends, strict=True)):
            player = name and spellings[folded(name)].most_common(1)[0][0]
            who = number, number, seat, bot, game.characters[seat] if game.characters else None
            table = game.file, len(game.names), rules[game.changes]
            rows.append((*who, player, *table, *end, None if seat else game.log))
    return rows


def _rules_named(games: Sequence[Reading]) -> dict[object, str]:
    """Each set of rules has a name of its own, however long its list of changes."""
    names, taken = dict[object, str](), Counter[str]()
    for changes in dict.fromkeys(game.changes for game in games):
        name = ", ".join(words.replace(" = ", "=", 1) for _, words in changes if words)
        if len(name) > _LONGEST_RULES:
            name = name[: _LONGEST_RULES - 1] + "…"
        elif not name:
            name = how_many(len(changes), "change") if changes else USUAL_RULES
        taken[name] += 1
        names[changes] = name if taken[name] == 1 else f"{name} ({taken[name]})"
    return names
