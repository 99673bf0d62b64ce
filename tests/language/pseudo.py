"""A language with no Latin letters, in which English that was never translated stands out."""

import contextlib
import dataclasses
import html
import re
from unittest import mock

from ghoulash_lab import language
from ghoulash_lab.scene.model import Text

LANG = "zz"
# Each letter becomes one from among the Cyrillic, so that different words stay different.
_SHIFT = 0x3CF
# Typed actions and options' values are quoted, and stay as they are typed.
_QUOTED = re.compile(r"“[^”]*”|(?<!\w)'[^']*'")
_WORD = re.compile(r"(?<![\w-])[A-Za-z]{2,}(?![\w-]*\d)")
_WORDED_FIELDS = {"label", "brief", "prompt", "title", "caption"}
_WORDED_KEYS = {*_WORDED_FIELDS, "text", "help", "group", "parts", "tables", "assumptions"}
_WORDED_KEYS |= {"names", "curtain", "line", "ruling"}


def _blotted(template):
    return re.sub(r"(\{[^{}]*\})|[A-Za-z]", lambda x: x[1] or chr(ord(x[0]) + _SHIFT), template)


@contextlib.contextmanager
def installed():
    """It knows just the templates that Spanish does."""
    real = language.translations
    table = {english: _blotted(english) for english in real("es")}
    with (
        mock.patch.object(language, "LANGUAGES", (*language.LANGUAGES, LANG)),
        mock.patch.object(language, "translations", lambda x: table if x == LANG else real(x)),
    ):
        yield


def in_scene(thing):
    """Every text in a scene that is drawn or read aloud."""
    if isinstance(thing, Text):
        yield thing.text
    elif isinstance(thing, tuple | list):
        for item in thing:
            yield from in_scene(item)
    elif dataclasses.is_dataclass(thing):
        for field in dataclasses.fields(thing):
            value = getattr(thing, field.name)
            if isinstance(value, str):
                yield from [value] * (field.name in _WORDED_FIELDS)
            elif not isinstance(value, int | float):
                yield from in_scene(value)


def in_message(value, worded=False):
    """The same for what a widget sends, but for the labels of its sprites."""
    if isinstance(value, dict):
        for key, inner in value.items():
            if key == "options":
                yield from (label for _, label in inner)
            else:
                yield from in_message(inner, key in _WORDED_KEYS)
    elif isinstance(value, tuple | list):
        for inner in value:
            yield from in_message(inner, worded)
    elif isinstance(value, str) and worded:
        yield value
    elif isinstance(value, str):
        yield from map(html.unescape, re.findall(r"<text[^>]*>([^<]*)<", value))


def english_in(texts, names=()):
    """The first text in which each word is left. A name may have been cut short."""
    left = {}
    for text in texts:
        for word in _WORD.findall(_QUOTED.sub("", text)):
            if not any(name.startswith(word) or word in name.split() for name in names):
                left.setdefault(word, re.sub("[\u0400-\u04ff]+", "…", text))
    return sorted({*left.values()})
