"""A study's games, played again from their logs: as a replay, or for a table of details."""

from __future__ import annotations

from collections.abc import Iterator, Sequence

import polars as pl

from ghoulash_lab.errors import FileError, GhoulashError
from ghoulash_lab.match import Match
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.nodes import MAX_NAME
from ghoulash_lab.studies import details, logs
from ghoulash_lab.studies.design import Design, deal_seed, seatings
from ghoulash_lab.studies.schemas import DETAILS
from ghoulash_lab.workers import Pool

GAMES_A_TASK = 50


def reopen(design: Design, record: details.Recorded, names: Sequence[str]) -> Match:
    game = seatings(design.game)[record.characters]
    if len({name.casefold() for name in names}) < len(names):
        names = [f"{name[: MAX_NAME - 3]} {seat + 1}" for seat, name in enumerate(names)]
    match = Match(game, seed=record.seed, names=list(names))
    for action in logs.unpack(record.log):
        match.play(action)
    return match


def derive(table: str, design: Design, records: pl.DataFrame, pool: Pool) -> pl.DataFrame:
    """One of the `DETAILS`, for all the games."""
    schema = DETAILS[table]
    if table == "deaths":
        records = records.filter(pl.col("dead").any().over("game"))
    slices = list(records.iter_slices(GAMES_A_TASK * design.game.players))
    tasks = (
        (index, (table, design.game, list(_recorded(design, rows))))
        for index, rows in enumerate(slices)
    )
    own = pl.Schema({c: k for c, k in schema.items() if c not in ("deal", "bot", "character")})
    pool = pool.reopened() if len(slices) > 2 else Pool(1, progress=False)
    parts = {-1: own.to_frame()}
    with pool.bar(records.height // design.game.players, label=table) as advance:
        for index, found in pool.results(details.rows_of, tasks):
            parts[index] = pl.DataFrame(found, own, orient="row")
            advance(slices[index].height // design.game.players)
    sitters = records.select("game", "seat", "deal", "bot", "character")
    return (
        pl.concat([parts[index] for index in sorted(parts)])
        .join(sitters, on=["game", "seat"], how="left", maintain_order="left")
        .select(schema.names())
    )


def replay_of(design: Design, records: pl.DataFrame, number: int) -> Replay:
    rows = records.slice(number * design.game.players, design.game.players)
    try:
        match = reopen(design, next(_recorded(design, rows)), rows["bot"].to_list())
        winners = tuple(rows.filter("won")["seat"])
        result = match.result
        if not result or (result.winners, result.turns) != (winners, rows["turns"][0]):
            raise FileError("its log does not lead to its result.")
    except GhoulashError as error:
        raise FileError(f"Cannot open game {number}: {error}") from None
    return match.replay


def _recorded(design: Design, rows: pl.DataFrame) -> Iterator[details.Recorded]:
    seats, characters = design.game.players, rows["character"].to_list()
    firsts = rows.gather_every(seats).select("game", "deal", "log")
    for place, (number, deal, log) in enumerate(firsts.iter_rows()):
        order = tuple(filter(None, characters[place * seats : (place + 1) * seats]))
        yield details.Recorded(number, deal_seed(design.seed, deal), order, log)
