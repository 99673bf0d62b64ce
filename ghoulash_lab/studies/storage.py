"""The study file: Parquet, with a JSON header in its metadata. See docs/formats/study.md."""

import io
import json
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import polars as pl

from ghoulash_lab.errors import FileError, GhoulashError, one_of, shown, whole_number
from ghoulash_lab.files import (
    AsRecord,
    FilePath,
    as_path,
    check_known,
    parse_json,
    read_bytes,
    release,
    saved_by,
    write,
)
from ghoulash_lab.match import MAX_SEED
from ghoulash_lab.replay.format import checked_fields, fact_json, read_game
from ghoulash_lab.replay.nodes import MAX_NAME, checked_text
from ghoulash_lab.studies.design import MAX_GAMES, Design
from ghoulash_lab.studies.parquet import DAMAGED, MAGIC, Parquet
from ghoulash_lab.studies.schemas import RECORDS
from ghoulash_lab.studies.stopping import CUT_SHORT, STOPS
from ghoulash_lab.studies.verdicts import fraction

FORMAT = "ghoulash-study"
VERSION = 1
MAX_BYTES = 16_000_000_000
# Unpacked, a file may take so many bytes, or so many times its size if that is more.
MAX_UNPACKED, MAX_GROWTH = 100_000_000, 100

_FIELDS = (
    *("version", "release", "game", "revision", "options", "assumptions"),
    *("bots", "seed", "rotate", "games", "margin", "looks", "stopped"),
)
_CHECKSUM, _BLANK = "ghoulash-crc32", b"00000000"
# The key as the footer holds it, up to its value. JSON never holds those two bytes.
_BEFORE_CHECKSUM = _CHECKSUM.encode() + b"\x18\x08"


@dataclass(frozen=True, slots=True)
class Stored:
    design: Design
    records: pl.DataFrame
    margin: float
    looks: int
    stopped: str


def describe(design: Design) -> dict[str, Any]:
    """All that decides the games, but for what a user's bots do. The release stands for ours."""
    game = design.game
    return {
        "version": VERSION,
        "release": release(),
        "game": game.id,
        "revision": game.revision,
        "options": {name: fact_json(fact) for name, fact in game.facts.items()},
        "assumptions": [str(assumption) for assumption in game.assumptions],
        "bots": design.names,
        "seed": design.seed,
        "rotate": design.rotate,
    }


def check_name(path: FilePath) -> None:
    """A name that promises a spreadsheet would get Parquet, which no spreadsheet opens."""
    if as_path(path).suffix.lower() in (".csv", ".tsv", ".txt", ".xlsx", ".xls", ".ods", ".json"):
        raise FileError(
            f"Cannot save a study as {path}: a study is a Parquet file. End its name in .parquet, "
            "or write a table for a spreadsheet with to_csv (--csv in a terminal)."
        )


def save(path: FilePath, stored: Stored, overwrite: bool) -> Path:
    check_name(path)
    kind = AsRecord(keeps_all=lambda file: _keeps_all(stored, read(file)))
    return write(path, content_of(stored), kind, overwrite=overwrite)


def are_alike(one: Design, other: Design) -> bool:
    """As far as a file tells. Only the games can show that two bots of one name are the same."""
    first, second = (
        (each.game.id, each.game.options, each.game.revision, each.names, each.seed, each.rotate)
        for each in (one, other)
    )
    return first == second


def _keeps_all(new: Stored, old: Stored) -> bool:
    """It has all the old games, and is no unfinished study in place of a finished one."""
    return (
        are_alike(new.design, old.design)
        and new.records.head(old.records.height).equals(old.records)
        and (new.stopped not in CUT_SHORT or old.stopped in CUT_SHORT)
    )


def content_of(stored: Stored) -> bytes:
    header = describe(stored.design) | {
        "games": stored.records.height // stored.design.game.players,
        "margin": stored.margin,
        "looks": stored.looks,
        "stopped": stored.stopped,
    }
    content = packed(stored.records, json.dumps(header))
    if not _fits(content):  # games that are nearly all alike
        content = packed(stored.records, json.dumps(header), "uncompressed")
    return content


def packed(
    records: pl.DataFrame, header: str, compression: Literal["zstd", "uncompressed"] = "zstd"
) -> bytes:
    stream, metadata = io.BytesIO(), {FORMAT: header, _CHECKSUM: _BLANK.decode()}
    records.write_parquet(stream, compression=compression, statistics=False, metadata=metadata)
    place, checksum = _checksum(stream.getvalue())
    stream.seek(place)
    stream.write(checksum)
    return stream.getvalue()


def _checksum(content: bytes) -> tuple[int, bytes]:
    """Where it stands, and what it should be. Parquet would not notice a changed bit."""
    place, whole = content.rfind(_BEFORE_CHECKSUM) + len(_BEFORE_CHECKSUM), memoryview(content)
    crc = zlib.crc32(_BLANK, zlib.crc32(whole[:place]))
    return place, b"%08x" % zlib.crc32(whole[place + len(_BLANK) :], crc)


def _fits(content: bytes) -> bool:
    return Parquet(content).unpacks_within(max(MAX_UNPACKED, MAX_GROWTH * len(content)))


def read(path: FilePath, first: int = 0) -> Stored:
    """`first` is the number that the first game must have."""
    file = as_path(path)
    try:
        if not file.is_file():
            raise FileError("it is not a file." if file.exists() else "there is no such file.")
        # As bytes, since polars would take a name for a pattern or an address.
        return _parse(read_bytes(file, MAX_BYTES), first)
    except OSError as error:
        raise FileError(f"Cannot open {file}: {(error.strerror or str(error)).lower()}.") from None
    except GhoulashError as error:
        raise FileError(f"Cannot open {file}: {error}") from None
    except (pl.exceptions.PolarsError, pl.exceptions.PanicException):
        raise FileError(f"Cannot open {file}: {DAMAGED}") from None


def _parse(content: bytes, first: int) -> Stored:
    """polars sees only a file that is whole and fits, since damage can make it panic aloud."""
    if not content.startswith(MAGIC):
        raise FileError("it is not a Parquet file, as from study.save.")
    header = _header(Parquet(content).metadata.get(FORMAT))
    place, checksum = _checksum(content)
    if not content.startswith(checksum, place):
        raise FileError("it is not as it was saved: it is damaged, or another program changed it.")
    if not _fits(content):
        raise FileError(
            f"it would unpack to more than the limit of {MAX_UNPACKED:,} bytes, "
            f"or {MAX_GROWTH} times its size."
        )
    with saved_by(header.get("release", "0")):
        return _stored(checked_fields("the header", header, _FIELDS), content, first)


def _stored(header: dict[str, Any], content: bytes, first: int) -> Stored:
    game = read_game(header)
    if not isinstance(header["rotate"], bool):
        raise FileError(f"rotate must be true or false, not {shown(header['rotate'])}.")
    if not isinstance(header["bots"], list) or len(header["bots"]) != game.players:
        raise FileError(f"bots must be a list of {game.players}, not {shown(header['bots'])}.")
    names = tuple(checked_text("A bot's name", name, MAX_NAME) for name in header["bots"])
    seed = whole_number("seed", header["seed"], 0, MAX_SEED)
    design = Design(game, names, seed, header["rotate"])

    table = pl.scan_parquet(io.BytesIO(content))
    schema = table.collect_schema()
    for column, kind in RECORDS.items():
        if schema.get(column) != kind:
            raise FileError(f"it needs a column {column!r} of type {kind}.")
    checked_fields("the table", dict(schema), RECORDS.names())
    games = whole_number("games", header["games"], 1, MAX_GAMES)
    if (rows := table.select(pl.len()).collect().item()) != games * game.players:
        raise FileError(f"it has {rows:,} rows, and {games:,} games need {games * game.players:,}.")
    records = table.select(RECORDS.names()).collect()
    _check_rows(records, design, first)
    return Stored(
        design,
        records,
        fraction("margin", header["margin"]),
        whole_number("looks", header["looks"], 1, MAX_GAMES),
        one_of("stopped", header["stopped"], STOPS),
    )


def _header(text: str | None) -> dict[str, Any]:
    if text is None:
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
    cast = [(character == name).sum().over("game") == characters.count(name) for name in characters]
    rules = {column: pl.col(column).is_not_null() for column in RECORDS} | {
        "game": pl.col("game") == first + row // seats,
        "seat": pl.col("seat") == row % seats,
        "deal": pl.col("deal") == pl.col("game") // design.block,
        "bot": pl.col("bot").is_in(design.names),
        "character": pl.all_horizontal(cast) if cast else character.is_null(),
        "share": ((pl.col("won") / pl.col("won").sum().over("game")).fill_nan(0) - pl.col("share"))
        .abs()
        .lt(1e-9),
        "outcome": pl.col("outcome").is_in(["win", "tie", "loss", "truncated"]),
        "reason": pl.col("reason").str.len_bytes() <= MAX_NAME,
        "log": pl.col("log").is_not_null() == (pl.col("seat") == 0),
    }
    for column, rule in rules.items():
        if (
            wrong := records.select((~rule.fill_null(False)).arg_true())
            .to_series()
            .head(1)
            .to_list()
        ):
            value = shown(records[column][wrong[0]])
            raise FileError(f"row {wrong[0]:,} has the {column} {value}, which does not fit.")
