"""The `ghoulash-lab` command. Each subcommand's module adds its parser and sets `run` on it."""

import argparse
import difflib
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from ghoulash_lab.cli import (
    app,
    check,
    console,
    doctor,
    export,
    notebooks,
    odds,
    report,
    simulate,
    worksheet,
)
from ghoulash_lab.cli.console import Parser
from ghoulash_lab.errors import GhoulashError, OptionError, shown

PROGRAM = "ghoulash-lab"


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command and return its exit code: 2 for bad input."""
    console.tolerate_any_encoding()
    try:
        options = _parse(list(sys.argv[1:] if arguments is None else arguments))
        code: int | None = options.run(options)
        if sys.stdout:
            sys.stdout.flush()
    except GhoulashError as error:
        print(f"{PROGRAM}: {' '.join(str(error).splitlines())}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader has gone, as `head` does. Python would complain again as it exits.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    return code or 0


def command_line() -> Parser:
    parser = Parser(
        prog=PROGRAM,
        description="Exact odds, a playable board and replays for the GHOULASH tabletop games.",
        epilog=f"With no command, `{PROGRAM} [FOLDER]` does what `open` does.",
    )
    version = doctor.version_of(PROGRAM) or "(not installed)"
    parser.add_argument("--version", action="version", version=f"{PROGRAM} {version}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    notebooks.add_parser(commands)
    app.add_parser(commands)
    odds.add_parser(commands)
    simulate.add_parser(commands)
    report.add_parser(commands)
    export.add_parser(commands)
    check.add_parser(commands)
    worksheet.add_parser(commands)
    doctor.add_parser(commands)
    return parser


def _parse(words: list[str]) -> argparse.Namespace:
    parser = command_line()
    if not words or words[0] not in (*parser.commands, "-h", "--help", "--version"):
        if words:
            _refuse_misspelt_command(words[0], parser)
        words = ["open", *words]
    if words[0] == "open" and "--" in words:
        cut = words.index("--")
        options = parser.parse_args(words[:cut])
        options.jupyter = words[cut + 1 :]
        return options
    return parser.parse_args(words)


def _refuse_misspelt_command(word: str, parser: Parser) -> None:
    """Without this, `ghoulash-lab ods` would fill a new folder named ods with notebooks."""
    meant = {name: name for name in (*parser.commands, "--help", "--version")}
    for name, command in parser.commands.items():
        meant |= {inner: f"{name} {inner}" for inner in command.commands}
    near = difflib.get_close_matches(word[:100].lower(), meant, n=1, cutoff=0.75)
    if near and Path(word).name == word and not os.path.isdir(word):  # noqa: PTH112 - never raises
        folder = "" if word.startswith("-") else f" For a folder, write `{PROGRAM} open {word}`."
        mend = f"Did you mean {meant[near[0]]!r}?{folder}"
        raise OptionError(f"Unknown command {shown(word)}. {mend}")
