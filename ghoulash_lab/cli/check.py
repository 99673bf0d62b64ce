"""`ghoulash-lab check`: what is wrong with a file of yours, or what it holds."""

from __future__ import annotations

import argparse
import re
from collections import Counter
from pathlib import Path
from typing import Any

from ghoulash_lab.engine.geometry import drawing_lines
from ghoulash_lab.errors import FileError, OptionError
from ghoulash_lab.files import MAX_TOML_BYTES, as_path, read_text
from ghoulash_lab.provenance import Provenance

_KINDS = (
    'a scenario or box file (.toml, beginning game = "…"), a map (.txt, beginning +---+), '
    "a replay (.ghoul.json) or a transcript (.txt, beginning game: …)"
)
_OTHER_READERS = {".parquet": "gl.Study.load for a study"} | dict.fromkeys(
    (".csv", ".tsv", ".xlsx", ".xls", ".ods"), "classroom.read_choices for a class sheet"
)


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "say what is wrong with a scenario, map, box file, replay or transcript"
    parser = subparsers.add_parser("check", help=summary, description=summary)
    parser.add_argument("file", metavar="FILE", help=_KINDS.replace("…", "..."))
    parser.add_argument("--map", metavar="FILE", help="the map to play a scenario on")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    for line in check(as_path(args.file), args.map):
        # A file's own words must not reach the terminal as control codes.
        print("".join(letter if letter.isprintable() else " " for letter in line))


def check(file: Path, map_file: str | None) -> list[str]:
    suffix = file.suffix.casefold()
    if suffix in _OTHER_READERS:
        raise FileError(f"This command does not read {file}. Use {_OTHER_READERS[suffix]}.")
    text = read_text(file)
    first = next((row for _, row in drawing_lines(text[:MAX_TOML_BYTES].splitlines())), "")
    if suffix == ".toml" or re.match(r"game\s*=\s*[\"'“‘]", first, re.IGNORECASE):
        return _scenario(file, map_file)
    if map_file is not None:
        raise OptionError(f"--map goes with a scenario, and {file} is not one.")
    if _is_a_sketch(text):
        raise FileError(
            f"{file} looks like a map without its walls. Put + at every corner, --- or | for a "
            "wall, and a gap for a passage. Copy a map in data/maps to begin with."
        )
    if not first:
        raise FileError(f"{file} is empty. It should be {_KINDS}.")
    if first[0] in "+|" or (first[0] != "{" and re.search(r"^[ \t]*\+-", text, re.MULTILINE)):
        return _map(file)
    if first[0] == "{" or suffix in (".json", ".txt"):
        return _replay(file)
    raise FileError(f"Cannot tell what {file} is. It should be {_KINDS}.")


def _is_a_sketch(text: str) -> bool:
    """A letter to a square, as maps are drawn for many other games."""
    rows = text[:MAX_TOML_BYTES].strip().splitlines()
    return len(rows) > 1 and all(re.fullmatch(r"[#.S@X_ ]*", row) for row in rows)


def _map(file: Path) -> list[str]:
    from ghoulash_lab import catalog

    return catalog.describe_map(read_text(file, MAX_TOML_BYTES).splitlines(), str(file))


def _scenario(file: Path, map_file: str | None) -> list[str]:
    from ghoulash_lab import catalog

    game = catalog.game(file, **{} if map_file is None else {"map": map_file})
    own = [name for name, fact in game.facts.items() if fact.provenance is Provenance.YOURS]
    tables = Counter(name.partition(".")[0] for name in own)
    listed = [f"{name} ({count})" if count > 1 else name for name, count in tables.items()]
    return [
        f"{file} is good: {game.title}, on the rules of {game.id}.",
        *game.describe(),
        f"Your own values: {', '.join(listed) or 'none'}.",
    ]


def _replay(file: Path) -> list[str]:
    from ghoulash_lab.replay import Replay

    replay = Replay.load(file)
    if (result := replay.result) is None:
        ending = "It is not over."
    else:
        winners = ", ".join(replay.names[seat] for seat in result.winners) or "none"
        ending = f"Winner: {winners} ({result.reason})."
    return [
        f"{file} is a good game of {replay.game.title}, and the rules allow every action.",
        f"Players: {', '.join(replay.names)}. Steps: {len(replay)}. {ending}",
    ]
