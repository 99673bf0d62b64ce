"""A study on disk: the Parquet file of docs/formats/study.md, and CSV in which text stays text."""

import io
import json
import zlib
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from types import NoneType
from typing import Any, BinaryIO

import polars as pl

from ghoulash_lab.errors import (
    MAX_TEXT,
    FileError,
    GhoulashError,
    OptionError,
    one_of,
    shown,
    switch,
    whole_number,
)
from ghoulash_lab.files import (
    MAX_FILE_BYTES,
    AsProduct,
    AsRecord,
    FilePath,
    as_path,
    check_known,
    parse_json,
    reason_of,
    release,
    saved_by,
    write,
)
from ghoulash_lab.match import MAX_SEED
from ghoulash_lab.replay.format import checked_fields, fact_json, read_game
from ghoulash_lab.replay.nodes import MAX_NAME, checked_text
from ghoulash_lab.studies import league, verdicts
from ghoulash_lab.studies.data import StudyData, Tables
from ghoulash_lab.studies.design import CUT_SHORT, MAX_GAMES, STOPS, Design, read_games
from ghoulash_lab.studies.league import League
from ghoulash_lab.studies.recorded import STATUSES
from ghoulash_lab.studies.tables import RECORDS, TABLES
from ghoulash_lab.workers import Pool

FORMAT = "ghoulash-study"
VERSION = 1

_FIELDS = (
    *("version", "release", "game", "revision", "options", "assumptions"),
    *("bots", "seed", "rotate", "games", "margin", "looks", "stopped"),
)
_OPTIONAL = ("habits", "cast", "starring")
_RECORDED_FIELDS = ("version", "release", "game", "files")
_MAGIC, _DAMAGED = b"PAR1", "it is damaged or cut short."
_CHANGED = "it is not as it was saved: it is damaged, or another program changed it."
_CHECKSUM, _BLANK = "ghoulash-crc32", b"00000000"
# The key as the footer holds it, up to its value. JSON never holds those two bytes.
_BEFORE_CHECKSUM = _CHECKSUM.encode() + b"\x18\x08"

CSV_ENDINGS = (".csv",)

# A formula's first sign, at the start of a cell. Where cells are split on semicolons or tabs, or
# quotes are ignored, a cell can also start in the middle of our text.
_FORMULA = r"""(^|[;,\t\r\n])([\s"]*[=+\-@＝＋－＠])"""
_OTHER_FORMATS = (".xlsx", ".xls", ".ods", ".parquet", ".json")


def describe(design: Design) -> dict[str, Any]:
    """All that decides the games, but for what a user's bots do. The release stands for ours."""
    game = design.game
    optional = {"habits": dict(design.habits), "cast": design.cast, "starring": design.starring}
    return {
        "version": VERSION,
        "release": release(),
        "game": game.id,
        "revision": game.revision,
        "options": {name: fact_json(fact) for name, fact in game.facts.items()},
        "assumptions": [str(assumption) for assumption in design.assumptions],
        "bots": design.names,
        "seed": design.seed,
        "rotate": design.rotate,
    } | {name: value for name, value in optional.items() if value}


def check_name(path: FilePath) -> None:
    """A name that promises a spreadsheet would get Parquet, which no spreadsheet opens."""
    if as_path(path).suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json"):
        raise FileError(
            f"Cannot save a study as {path}: a study is a Parquet file. End its name in .parquet, "
            "or write a table for a spreadsheet with to_csv (--csv in a terminal)."
        )


def save(path: FilePath, study: StudyData, overwrite: bool) -> Path:
    check_name(path)
    kind = AsRecord(keeps_all=lambda file: _keeps_all(study, read(file)))
    return write(path, content_of(study), kind, overwrite=overwrite)


def are_alike(one: Design, other: Design) -> bool:
    """As far as a file tells. Only the games can show that two bots of one name are the same."""
    first, second = (
        (each.game.id, each.game.options, each.game.revision, each.names, each.seed, each.rotate)
        for each in (one, other)
    )
    return first == second and one.cast == other.cast


def _keeps_all(new: StudyData, old: StudyData) -> bool:
    """It has all the old games, and is no unfinished study in place of a finished one."""
    if isinstance(new, League) or isinstance(old, League):
        if new.is_real != old.is_real:
            return False
        then, now = (each.tables.records.filter(seat=0)["log"] for each in (old, new))
        return bool(then.is_in(now.implode()).all())
    return (
        are_alike(new.design, old.design)
        and new.tables.records.head(old.games.height).equals(old.tables.records)
        and (new.stopped not in CUT_SHORT or old.stopped in CUT_SHORT)
    )


def content_of(study: StudyData) -> bytes:
    if isinstance(study, League):
        fields = VERSION, release(), study.game.id, study.files.to_dicts()
        header = json.dumps(dict(zip(_RECORDED_FIELDS, fields, strict=True)))
        if len(header) > MAX_FILE_BYTES // 2:  # only so much of a file's end is searched for it
            raise FileError("A study can list only so many files. Read and save them in parts.")
        return packed(study.tables.records, header)
    how = {"margin": study.margin, "looks": study.looks, "stopped": study.stopped}
    described = describe(study.design) | {"games": len(study)} | how
    return packed(study.tables.records, json.dumps(described))


def packed(records: pl.DataFrame, header: str) -> bytes:
    stream, metadata = io.BytesIO(), {FORMAT: header, _CHECKSUM: _BLANK.decode()}
    records.write_parquet(stream, statistics=False, metadata=metadata)
    return _signed(stream.getvalue())


def _signed(content: bytes) -> bytes:
    """With its true checksum. A changed byte can make polars misread, or abort the process."""
    before, key, after = content.rpartition(_BEFORE_CHECKSUM)
    after = after[len(_BLANK) :]
    checksum = zlib.crc32(key + _BLANK + after, zlib.crc32(before))
    return b"%b%b%08x%b" % (before, key, checksum, after)


def read(path: FilePath, first: int = 0) -> StudyData:
    """`first` is the number that the first game must have."""
    file = as_path(path)
    try:
        if not file.is_file():
            raise FileError("it is not a file." if file.exists() else "there is no such file.")
        with file.open("rb") as stream:
            return _parse(stream, first)
    except OSError as error:
        raise FileError(f"Cannot open {file}: {reason_of(error)}.") from None
    except GhoulashError as error:
        raise FileError(f"Cannot open {file}: {error}") from None
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise FileError(f"Cannot open {file}: {_DAMAGED}") from None


def _parse(stream: BinaryIO, first: int) -> StudyData:
    """A file of any size is known by its two ends, and only a study is read whole."""
    if stream.read(len(_MAGIC)) != _MAGIC:
        raise FileError("it is not a Parquet file, as from study.save.")
    stream.seek(max(0, stream.seek(0, io.SEEK_END) - MAX_FILE_BYTES))
    if not (end := stream.read()).endswith(_MAGIC):
        raise FileError(_DAMAGED)
    if _BEFORE_CHECKSUM not in end:
        _header(end)  # it says what other table this is
        raise FileError(_CHANGED)
    stream.seek(0)
    if (content := stream.read()) != _signed(content):
        raise FileError(_CHANGED)
    header = _header(end)
    with saved_by(header.get("release", "0")):
        if "files" in header:
            return _stored_league(checked_fields("the header", header, _RECORDED_FIELDS), content)
        return _stored(checked_fields("the header", header, _FIELDS, _OPTIONAL), content, first)


def _stored(header: dict[str, Any], content: bytes, first: int) -> StudyData:
    game = read_game(header)
    if not isinstance(header["rotate"], bool):
        raise FileError(f"rotate must be true or false, not {shown(header['rotate'])}.")
    if not isinstance(header["bots"], list) or len(header["bots"]) != game.players:
        raise FileError(f"bots must be a list of {game.players}, not {shown(header['bots'])}.")
    names = tuple(checked_text("A bot's name", name, MAX_NAME) for name in header["bots"])
    seed = whole_number("seed", header["seed"], 0, MAX_SEED)
    given = checked_fields("habits", header.get("habits", {}), (), names)
    habits = tuple((name, checked_text("A bot", full, MAX_TEXT)) for name, full in given.items())
    design = Design(game, names, seed, header["rotate"], habits=habits)
    if "cast" in header or "starring" in header:
        design = _with_cast(design, header.get("cast"), header.get("starring", False))

    records, newer = _table(content, RECORDS)
    games, rows = read_games(header["games"]), records.height
    if rows != games * game.players:
        raise FileError(f"it has {rows:,} rows, and {games:,} games need {games * game.players:,}.")
    _check_rows(records, design, first)
    if newer:
        records = records.hstack(Tables(game, records, seed).from_logs("games").select(newer))
    return StudyData(
        Tables(game, records.select(*RECORDS), seed),
        design,
        verdicts.fraction("margin", header["margin"]),
        whole_number("looks", header["looks"], 1, MAX_GAMES),
        one_of("stopped", header["stopped"], STOPS),
    )


def _with_cast(design: Design, cast: object, starring: object) -> Design:
    whole = sorted(design.game.scorer().whole_cast())
    takes_turns = design.rotate and len(whole) > design.game.players
    if not takes_turns or not isinstance(cast, list) or sorted(cast, key=str) != whole:
        raise FileError(f"its cast is {shown(cast)}, which does not fit its rules.")
    return replace(design, cast=tuple(cast), starring=switch("starring", starring))


def _table(content: bytes, columns: Mapping[str, type]) -> tuple[pl.DataFrame, list[str]]:
    """With the columns of `games` that are newer than the file, to be worked out from the logs."""
    records = pl.read_parquet(io.BytesIO(content))
    newer = [column for column in TABLES["games"] if column not in records.columns]
    for column, kind in pl.Schema(columns).items():
        if column not in newer and records.schema.get(column) != kind:
            raise FileError(f"it needs a column {column!r} of type {kind}.")
    checked_fields("the table", dict.fromkeys([*records.columns, *newer]), list(columns))
    return records, newer


def _stored_league(header: dict[str, Any], content: bytes) -> League:
    records, newer = _table(content, league.RECORDS)
    if not records.height or not isinstance(header["files"], list):
        raise FileError("it needs a game, and a list of files.")
    entries = [checked_fields("a file", entry, list(league.FILES)) for entry in header["files"]]
    for entry in entries:
        one_of("status", entry["status"], STATUSES)
        if not all(type(entry[key]) in (kind, NoneType) for key, kind in league.FILES.items()):
            raise FileError(f"the file {shown(entry)} is not listed as it should be.")
        whole_number("A file's game", entry["game"] or 0, 0, MAX_GAMES)
    game = pl.col("game")
    rules = {
        "game": game == game.rle_id(),
        "seat": pl.col("seat") == pl.int_range(pl.len()).over("game"),
        "deal": pl.col("deal") == game,
        "players": pl.col("players") == pl.len().over("game"),
        "rules": pl.col("rules").is_not_null(),
    }
    _hold_to(records, rules)
    files = pl.DataFrame(entries, league.FILES)
    found = League.of(records, files, Pool(1))
    if found.game.id != header["game"]:
        raise FileError(f"its games are not of {shown(header['game'])}.")
    if newer:
        records = records.hstack(found.tables.from_logs("games").select(newer))
        return League.of(records.select(*league.RECORDS), files, Pool(1))
    return found


def _header(end: bytes) -> dict[str, Any]:
    if (text := pl.read_parquet_metadata(io.BytesIO(end)).get(FORMAT)) is None:
        raise FileError("it is a table with no study's header. Save one with study.save.")
    try:
        header = parse_json(text)
    except FileError:
        raise FileError("its header is damaged.") from None
    if not isinstance(header, dict):
        raise FileError("its header is damaged.")
    check_known("version", header.get("version"), VERSION)
    return header


def _check_rows(records: pl.DataFrame, design: Design, first: int) -> None:
    row, seats, characters = pl.int_range(pl.len()), design.game.players, design.characters
    character = pl.col("character")
    cast = [(character == name).sum().over("game") <= characters.count(name) for name in characters]
    rules = {
        "game": pl.col("game") == first + row // seats,
        "seat": pl.col("seat") == row % seats,
        "deal": pl.col("deal") == pl.col("game") // design.block,
        "bot": pl.col("bot").is_in(design.names),
        "character": pl.all_horizontal(character.is_in(characters), *cast)
        if cast
        else character.is_null(),
    }
    _hold_to(records, rules)


def _hold_to(records: pl.DataFrame, own: dict[str, pl.Expr]) -> None:
    """Every study's rows keep some rules, beside those of their `own` kind."""
    filled = {"won", "turns", "steps", "points", "wounds", "dead"}.intersection(records.columns)
    share = (pl.col("won") / pl.col("won").sum().over("game")).fill_nan(0)
    rules = {column: pl.col(column).is_not_null() for column in sorted(filled)} | own
    rules |= {
        "share": (share - pl.col("share")).abs() < 1e-9,
        "outcome": pl.col("outcome").is_in(["win", "tie", "loss", "truncated"]),
        "reason": pl.col("reason").str.len_bytes() <= MAX_NAME,
        "log": pl.col("log").is_not_null() == (pl.col("seat") == 0),
    }
    for column, rule in rules.items():
        wrong = records.select((~rule.fill_null(False)).arg_true()).to_series()
        if len(wrong):
            value = shown(records[column][wrong[0]])
            raise FileError(f"row {wrong[0]:,} has the {column} {value}, which does not fit.")


def check_csv_name(path: FilePath) -> None:
    if (ending := as_path(path).suffix.lower()) in _OTHER_FORMATS:
        raise FileError(f"Cannot write CSV as {ending}. End the name in .csv, which Excel opens.")


def write_csv(path: FilePath, table: pl.DataFrame, overwrite: bool) -> Path:
    """Text that a spreadsheet would run gets an apostrophe before it. Numbers are left alone."""
    check_csv_name(path)
    for column, kind in table.schema.items():
        if kind.is_nested() or kind in (pl.Binary, pl.Object):
            raise OptionError(f"CSV cannot hold the column {column!r} ({kind}). Drop it first.")
    texts = [c for c, kind in table.schema.items() if kind in (pl.String, pl.Categorical, pl.Enum)]
    safe = table.with_columns(_defused(table[column]) for column in texts)
    safe.columns = _defused(pl.Series(table.columns, dtype=pl.String)).to_list()
    content = io.BytesIO()
    # Without the byte order mark, Excel garbles every accent.
    safe.write_csv(content, include_bom=True, quote_style="non_numeric")
    return write(path, content.getvalue(), AsProduct(CSV_ENDINGS), overwrite=overwrite)


def _defused(texts: pl.Series) -> pl.Series:
    return texts.cast(pl.String).str.replace_all(_FORMULA, "${1}'${2}")
