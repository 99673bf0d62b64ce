"""`ghoulash-lab simulate`: a study, from a terminal."""

from __future__ import annotations

import argparse
import sys
import warnings
from typing import Any

from ghoulash_lab.engine.files import as_path, parse_toml
from ghoulash_lab.errors import FileError, OptionError, one_of, shown

TABLES = ("games", "turns", "battles", "cards", "deaths", "visits")


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "let bots play many games, and say what they show"
    parser = subparsers.add_parser("simulate", help=summary, description=summary)
    add = parser.add_argument
    add("game", metavar="GAME", help="an id such as last-game, or a .toml file")
    add("--bots", nargs="+", metavar="BOT", help="one for all seats (greedy), or one a seat")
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
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ghoulash_lab import catalog
    from ghoulash_lab.studies import stopping, storage
    from ghoulash_lab.studies.simulation import simulate

    if args.table and not args.csv:
        raise OptionError("--table says what --csv writes. Add --csv FILE.")
    table = one_of("table", args.table or TABLES[0], TABLES)
    _check_outputs([path for path in (args.save, args.csv) if path is not None])
    if args.save is not None:
        storage.check_name(args.save)
    game = catalog.game(args.game).overridden(_options(args.set or []))
    bots = " ".join(args.bots or ["greedy"]).replace(",", " ").split()
    names = ("games", "seed", "precision", "until", "margin", "workers", "checkpoint")
    given = {name: getattr(args, name) for name in names if getattr(args, name) is not None}
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
        study = simulate(
            game, bots[0] if len(bots) == 1 else bots, rotate=not args.no_rotate, **given
        )
    try:
        if args.save:
            study.save(args.save)
        if args.csv:
            study.to_csv(args.csv, table)
    finally:
        print(study.summary())
    return {stopping.INTERRUPTED: 130, stopping.WORKER_DIED: 1}.get(study.stopped, 0)


def _check_outputs(paths: list[str]) -> None:
    """Now, and not after an hour's play."""
    files = [as_path(path).resolve() for path in paths]
    if len(set(files)) < len(files):
        raise OptionError("--save and --csv name the same file. Give each its own.")
    for path, file in zip(paths, files, strict=True):
        if file.is_dir() or not file.parent.is_dir():
            fault = "it is a folder" if file.is_dir() else f"there is no folder {file.parent}"
            raise FileError(f"Cannot write {path}: {fault}.")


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
