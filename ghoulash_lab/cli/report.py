"""`ghoulash-lab report`: the balance audit of a game, as one HTML file."""

from __future__ import annotations

import argparse
import sys
import tempfile
import warnings
from pathlib import Path
from typing import Any

from ghoulash_lab.errors import FileError
from ghoulash_lab.files import ConflictError, FilePath, as_path, real_path, reason_of


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "audit a game's balance, and write the report as one web page"
    parser = subparsers.add_parser("report", help=summary, description=summary)
    add = parser.add_argument
    add("game", metavar="GAME", help="an id such as last-game, or a .toml file")
    add("file", metavar="FILE", help="the page to write, such as report.html")
    add("--games", type=int, metavar="N", help="about how many in all (five minutes on two cores)")
    add("--bots", metavar="BOT", help="the main bot (expert)")
    add("--character", metavar="ID", help="whom to explain and to mend (an unfair one of yours)")
    add("--styles", nargs="+", metavar="BOT", help="the other bots to try each finding under")
    add("--margin", type=float, metavar="SHARE", help="how near equal counts as fair (0.03)")
    add("--title", metavar="TEXT", help="the heading (the game's title)")
    add("--seed", type=int, metavar="N", help="make the report repeatable")
    add("--workers", type=int, metavar="N", help="how many processes (one a core)")
    add("--checkpoint", metavar="FOLDER", help="keep finished games here, and resume from them")
    add("--overwrite", action="store_true", help="replace a file even if something would be lost")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> int:
    from ghoulash_lab import catalog
    from ghoulash_lab.cli.simulate import keep
    from ghoulash_lab.reports import report, rules
    from ghoulash_lab.reports.document import check_file
    from ghoulash_lab.studies.design import COMPLETE, INTERRUPTED

    game = catalog.game(args.game)
    # Now, and not after five minutes' play.
    check_file(args.file, rules.files_of(game), args.overwrite)
    _check_folder(real_path(args.file))
    names = ["bots", "games", "character", "styles", "margin", "title"]
    names += ["seed", "workers", "checkpoint"]
    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: print(message, file=sys.stderr)
        document = report(game, **{name: getattr(args, name) for name in names})
    is_whole = document.stopped == COMPLETE

    def save(path: FilePath) -> None:
        if not is_whole and as_path(path).exists():
            raise ConflictError(f"{path} exists, and this report is unfinished.")
        document.save(path, overwrite=args.overwrite)

    try:
        as_asked = keep(args.file, save)
    finally:
        print(document.summary())
    return 130 if document.stopped == INTERRUPTED else int(not (is_whole and as_asked))


def _check_folder(file: Path) -> None:
    try:
        tempfile.TemporaryFile(dir=file.parent).close()
    except OSError as error:
        raise FileError(f"Cannot write {file}: {reason_of(error)}.") from None
