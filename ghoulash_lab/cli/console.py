"""What the commands share: a parser with our own errors, and printing that suits any console."""

import argparse
import codecs
import io
import os
import shlex
import subprocess
import sys
import unicodedata
from collections.abc import Iterable, Mapping
from typing import Any, NoReturn

from ghoulash_lab.errors import OptionError, shown, suggest

_HANDLER = "ghoulash-plain"
_PLAIN = str.maketrans(
    dict.fromkeys("–—−─", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("·•", "*")
    | {"×": "x", "÷": "/", "⁄": "/", "≈": "~", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-"}
    | {"→": "->", "█": "#", "│": "|", "Σ": "sum"}
)


class Parser(argparse.ArgumentParser):
    """Raises `OptionError`, with a suggestion for a misspelt word. Subparsers inherit the class."""

    def __init__(self, **settings: Any) -> None:
        # An abbreviation that works today would break when a similar option is added.
        super().__init__(**{"allow_abbrev": False, **settings})
        self.commands: Mapping[str, Parser] = {}

    def add_subparsers(self, **settings: Any) -> Any:
        subparsers = super().add_subparsers(**settings)
        self.commands = subparsers.choices
        return subparsers

    def error(self, message: str) -> NoReturn:
        raise OptionError(f"{message[:1].upper()}{message[1:300]}. See `{self.prog} --help`.")

    def parse_known_args(self, args: Iterable[str] | None = None, namespace: Any = None) -> Any:
        words = list(args or ())
        if not self.commands:
            self._refuse_unknown_options(words)
        return super().parse_known_args(words, namespace)

    def _refuse_unknown_options(self, words: list[str]) -> None:
        # Done first, or a misspelt --strength would be reported as a missing one.
        known = [option for option in self._option_string_actions if option.startswith("--")]
        for word in words:
            if word == "--":
                return
            option = word.partition("=")[0]
            if option.startswith("--") and option not in known:
                near = suggest(option, known)
                mend = near if near.endswith("?") else f"See `{self.prog} --help`."
                raise OptionError(f"Unknown option {shown(option)}. {mend}")

    def _check_value(self, action: argparse.Action, value: Any) -> None:
        if action.choices is not None and value not in action.choices:
            raise OptionError(
                f"Unknown choice {shown(value)} for `{self.prog}`. "
                + suggest(value, map(str, action.choices))
            )


def tolerate_any_encoding() -> None:
    """Spell in ASCII what the console cannot show, as on Windows' older code pages."""
    codecs.register_error(_HANDLER, _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    kind = unicodedata.decomposition(character)
    before = error.object[error.start - 1] if error.start else " "
    plain = unicodedata.normalize("NFKD", character).translate(_PLAIN)
    # 2½ must not become 21/2, nor 6² become 62.
    if kind.startswith("<fraction>") and before.isdecimal():
        plain = " " + plain
    elif kind.startswith("<super>") and not unicodedata.decomposition(before).startswith("<super>"):
        plain = "^" + plain
    return plain.encode("ascii", "ignore").decode() or "?", error.start + 1


def command(*words: str) -> str:
    """A command as this platform's shell would have it typed."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def pip_command(*arguments: str, python: str = sys.executable) -> str:
    return command(python, "-m", "pip", "install", *arguments)
