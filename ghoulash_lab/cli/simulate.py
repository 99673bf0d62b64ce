"""`ghoulash-lab simulate`: a study, from a terminal."""

from __future__ import annotations

import argparse
import contextlib
import itertools
import os
import sys
import tempfile
import warnings
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import FileError, OptionError, one_of, shown
from ghoulash_lab.files import (
    AsProduct,
    AsRecord,
    ConflictError,
    FilePath,
    as_path,
    check_place,
    parse_toml,
    real_path,
)

if TYPE_CHECKING:
    from ghoulash_lab.engine.protocol import AnyGame
    from ghoulash_lab.studies.design import Bots

TABLES = ("games", "turns", "battles", "cards", "deaths", "visits", "actions")


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "let bots play many games, and say what they show"
    parser = subparsers.add_parser("simulate", help=summary, description=summary)
    add = parser.add_argument
    add("game", metavar="GAME", help="an id such as last-game, or a .toml file")
    add("--bots", nargs="+", metavar="BOT", help="one for all seats (expert), or one a seat")
    add("--set", nargs="+", action="extend", metavar="OPTION=VALUE", help="as in goal=8")
    add("--seed", type=int, metavar="N", help="make the study repeatable")
    add("--no-rotate", action="store_true", help="keep each bot and character in its seat")

    add = parser.add_argument_group("how long to play").add_argument
    add(
        "--games",
        type=int,
        metavar="N",
        help="how many games (1000), or the limit for the next two",
    )
    add(
        "--precision", type=float, metavar="SHARE", help="until win rates are this near, as in 0.01"
    )
    add("--until", metavar="WHO", help="until the verdict on seat, character or bot is in")
    add("--margin", type=float, metavar="SHARE", help="how near equal counts as fair (0.02)")
    add("--workers", type=int, metavar="N", help="how many processes (one a core)")
    add("--checkpoint", metavar="FOLDER", help="keep finished games here, and resume from them")

    add = parser.add_argument_group("what to write").add_argument
    add("--save", metavar="FILE", help="the whole study, as Parquet")
    add("--csv", metavar="FILE", help="one table, as CSV")
    add("--table", metavar="NAME", help=f"which: {', '.join(TABLES)} (the first)")
    add("--overwrite", action="store_true", help="replace files even if something would be lost")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ghoulash_lab import catalog
    from ghoulash_lab.studies.design import CUT_SHORT, INTERRUPTED
    from ghoulash_lab.studies.study import simulate

    if args.table and not args.csv:
        raise OptionError("--table says what --csv writes. Add --csv FILE.")
    table = one_of("table", args.table or TABLES[0], TABLES)
    game = catalog.game(args.game).overridden(_options(args.set or []))
    words = " ".join(args.bots or ["expert"]).replace(",", " ").split()
    bots = words[0] if len(words) == 1 else words
    _check_outputs(args, game, bots)
    names = ("games", "seed", "precision", "until", "margin", "workers", "checkpoint")
    given = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
        study = simulate(game, bots, rotate=not args.no_rotate, **given)
    # --overwrite was said of the study that was asked for, and not of a part of it.
    is_whole = study.stopped not in CUT_SHORT
    overwrite, as_asked = args.overwrite and is_whole, True

    def to_csv(path: FilePath) -> None:
        if not is_whole and as_path(path).exists():
            raise ConflictError(f"{path} exists, and this study is unfinished.")
        study.to_csv(path, table, overwrite=overwrite)

    try:
        if args.save:
            as_asked &= keep(args.save, lambda path: study.save(path, overwrite=overwrite))
        if args.csv:
            as_asked &= keep(args.csv, to_csv)
    finally:
        print(study.summary())
    return 130 if study.stopped == INTERRUPTED else int(not (is_whole and as_asked))


def _check_outputs(args: argparse.Namespace, game: AnyGame, bots: Bots) -> None:
    """Now, and not after an hour's play."""
    from ghoulash_lab.studies import storage

    inputs = tuple({fact.source.file for fact in game.facts.values() if fact.source})
    if args.save and args.csv and real_path(args.save) == real_path(args.csv):
        raise OptionError("--save and --csv name the same file. Give each its own.")
    if args.csv is not None:
        storage.check_csv_name(args.csv)
        check_place(args.csv, AsProduct(storage.CSV_ENDINGS, inputs), overwrite=args.overwrite)
    if args.save is not None:
        storage.check_name(args.save)
        check_place(args.save, AsRecord(inputs=inputs), overwrite=args.overwrite)
        file = as_path(args.save)
        taken = not args.overwrite and file.exists() and file.stat().st_size
        if taken and not _will_play_again(file, args, game, bots):
            raise FileError(
                f"{file} exists, and is not this study or a shorter run of it. "
                "Choose another name, or pass --overwrite to replace it."
            )


def _will_play_again(file: Path, args: argparse.Namespace, game: AnyGame, bots: Bots) -> bool:
    """Whether the study in a file is the start of the one that is asked for."""
    from ghoulash_lab.studies import checkpoint, storage
    from ghoulash_lab.studies.design import design_for
    from ghoulash_lab.studies.study import most_games

    seed = args.seed
    if seed is None and args.checkpoint is not None:
        seed = checkpoint.last_seed(args.checkpoint)
    try:
        old = storage.read(file)
    except FileError:
        return False
    games = most_games(args.games, args.precision, args.until)
    return (
        seed is not None
        and storage.are_alike(old.design, design_for(game, bots, seed, not args.no_rotate))
        and len(old) <= games
    )


def keep(path: str, write: Callable[[FilePath], object]) -> bool:
    """Games that were played are written somewhere. False if that is not where was asked."""
    try:
        write(path)
    except FileError as error:
        file = as_path(path)
        for folder in (file.parent, Path(), Path(tempfile.gettempdir())):
            names = (folder / f"{file.stem}-{n}{file.suffix}" for n in itertools.count(2))
            spare = next(name for name in names if not os.path.lexists(name))
            with contextlib.suppress(FileError):
                write(spare)
                cause = f"{file} is left as it was." if isinstance(error, ConflictError) else error
                print(f"{cause} These games are in {spare}.", file=sys.stderr)
                return False
        raise
    return True


def _options(entries: list[str]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for entry in entries:
        name, sign, text = entry.partition("=")
        if not sign or not text.strip():
            raise OptionError(f"Cannot read {shown(entry)} in --set. Write it as in goal=8.")
        if name in options:
            raise OptionError(f"The option {shown(name)} stands twice in --set. Keep one.")
        try:
            options[name] = parse_toml(f"value = {text}", "--set")["value"]
        except FileError:
            options[name] = text  # a bare word, such as map=open
    return options
