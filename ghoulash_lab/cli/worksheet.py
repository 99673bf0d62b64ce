"""`ghoulash-lab worksheet`, `charts` and `handout`: what a teacher gives to a class."""

from __future__ import annotations

import argparse
import re
from typing import Any

from ghoulash_lab.cli.notebooks import copy_lessons, report
from ghoulash_lab.files import AsProduct, as_path, bundled, check_place


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "write a lesson's worksheets for a class, and their keys"
    parser = subparsers.add_parser("worksheet", help=summary, description=summary)
    add = parser.add_argument
    add("lesson", type=int, metavar="LESSON", help="from 1 to 8")
    add("file", metavar="FILE", help="as in sheets.html; the keys go to sheets-key.html")
    add("--codes", nargs="+", metavar="CODE", help="a sheet for each, as in Ana,Ben,Cy")
    add("--students", type=int, metavar="N", help="a sheet for each of the codes 1 to N")
    add("--lang", default="en", help="en (the default) or es")
    parser.set_defaults(run=_worksheet)

    summary = "write House Hunter charts, to play on paper"
    parser = subparsers.add_parser("charts", help=summary, description=summary)
    add = parser.add_argument
    add("file", metavar="FILE", help="as in charts.html")
    add("--game", default="house-hunter", metavar="FILE", help="a .toml file of your own options")
    add("--lang", default="en", help="en (the default) or es")
    parser.set_defaults(run=_charts)

    summary = "copy the students' lessons, without the teacher's notes"
    parser = subparsers.add_parser("handout", help=summary, description=summary)
    parser.add_argument("folder", metavar="FOLDER", help="as in for-students")
    parser.add_argument("--lang", default="en", help="en (the default) or es")
    parser.set_defaults(run=_handout)


def _handout(args: argparse.Namespace) -> None:
    folder = as_path(args.folder).absolute()
    report(copy_lessons(bundled("notebooks") / "lessons", folder, args.lang), folder)


def _worksheet(args: argparse.Namespace) -> None:
    from ghoulash_lab.classroom import worksheet
    from ghoulash_lab.classroom.pages import ENDINGS

    codes = None if args.codes is None else _codes(args.codes)
    sheets = worksheet(args.lesson, codes, students=args.students, lang=args.lang)
    file = as_path(args.file)
    keys = file.parent / f"{file.stem}-key{file.suffix}"
    # New sheets must never lie beside the keys of the old ones.
    for place in (file, keys):
        check_place(place, AsProduct(ENDINGS))
    print(f"Wrote {sheets.save(file)}")
    print(f"Wrote {sheets.key.save(keys)}")


def _codes(words: list[str]) -> list[str]:
    """Commas part codes as spaces do, but for quoted names such as "Lee, Ana" "Ruiz, Ben"."""
    if len(words) > 1 and any(", " in word.strip() for word in words):
        return words
    return [code for word in words for code in re.split("[,;]", word) if code.strip()]


def _charts(args: argparse.Namespace) -> None:
    from ghoulash_lab.classroom import charts

    print(f"Wrote {charts(args.game, lang=args.lang).save(args.file)}")
