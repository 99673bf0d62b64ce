"""Printing on a console that lacks some characters, as Windows' older code pages do."""

import codecs
import io
import os
import shlex
import subprocess
import sys
import unicodedata

_HANDLER = "ghoulash-plain"
_PLAIN = str.maketrans(
    dict.fromkeys("–—−─", "-")
    | dict.fromkeys("‘’", "'")
    | dict.fromkeys("“”", '"')
    | dict.fromkeys("·•", "*")
    | {"×": "x", "÷": "/", "⁄": "/", "≈": "~", "≤": "<=", "≥": ">=", "≠": "!=", "±": "+/-"}
    | {"→": "->", "█": "#", "│": "|", "Σ": "sum"}
)


def tolerate_any_encoding() -> None:
    """Spell what the console cannot show in ASCII, where Python would raise."""
    codecs.register_error(_HANDLER, _spell_plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors=_HANDLER)


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    kind = unicodedata.decomposition(character)
    after_digit = error.object[error.start - 1 : error.start].isdecimal()
    plain = unicodedata.normalize("NFKD", character).translate(_PLAIN)
    # 2½ must not become 21/2, nor 6² become 62.
    if kind.startswith("<fraction>") and after_digit:
        plain = " " + plain
    elif kind.startswith("<super>") and not _follows_superscript(error):
        plain = "^" + plain
    return plain.encode("ascii", "ignore").decode() or "?", error.start + 1


def _follows_superscript(error: UnicodeEncodeError) -> bool:
    before = error.object[error.start - 1] if error.start else " "
    return unicodedata.decomposition(before).startswith("<super>")


def command(*words: str) -> str:
    """A command as this platform's shell would have it typed."""
    return subprocess.list2cmdline(words) if os.name == "nt" else shlex.join(words)


def pip_command(*arguments: str, python: str = sys.executable) -> str:
    return command(python, "-m", "pip", "install", *arguments)
