"""The language that people read. English is written in the code, and the rest is looked up.

Each TOML file in a language's folder maps English templates to that language's. A widget or a
worksheet does its work inside `speaking(lang)`, so that no drawing has to pass a language along.
"""

import contextlib
import functools
import string
import tomllib
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextvars import ContextVar
from pathlib import Path
from typing import Any, ParamSpec, TypeVar, cast

from ghoulash_lab.errors import GhoulashError, Phrase, one_of, phrase

LANGUAGES = ("en", "es")
# What each language writes for the marks in an English number. The spaces do not break.
NUMBER_MARKS = {"es": {".": ",", ",": "\u00a0", "%": "\u00a0%"}}

_spoken: ContextVar[str] = ContextVar("spoken", default="en")
# Whether the words are for a program that called us, and not for a screen.
_to_caller: ContextVar[bool] = ContextVar("to_caller", default=False)
_EITHER = "{to a caller}"


def language() -> str:
    return _spoken.get()


@contextlib.contextmanager
def speaking(lang: str) -> Iterator[None]:
    token = _spoken.set(one_of("lang", lang, LANGUAGES))
    try:
        yield
    finally:
        _spoken.reset(token)


def say(template: str, /, **values: object) -> str:
    """A template in the language being spoken, filled in. Never pass a user's text as the template.

    A phrase made earlier, whether it is the template or a value, is said afresh.
    """
    if isinstance(template, Phrase):
        values = {**template.values, **values}
        template = template.template
        if template == _EITHER and not _to_caller.get():
            return cast(str, again(values["on a screen"]))
    lang = _spoken.get()
    text = template if lang == "en" else translations(lang).get(template, template)
    if values:
        said = {name: again(value) for name, value in values.items()}
        text = text.format_map(said) if lang == "en" else _Filler().vformat(text, (), said)
    return phrase(text, template, values)


class _Filler(string.Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        text = format(value, format_spec)
        return figure(text) if isinstance(value, int | float) else text


def figure(text: str) -> str:
    """A number written the English way, such as "16.7%", as the language being spoken writes it.

    `say` does this by itself for a number that it is given, as in `{share:.1%}`.
    """
    marks = NUMBER_MARKS.get(_spoken.get())
    return "".join(marks.get(letter, letter) for letter in text) if marks else text


def marked(template: str, /, **values: object) -> str:
    """English for a constant, a table or an error, in any language. `say` it where it is shown."""
    if not values:
        return phrase(template, template, values)
    spoken, to_caller = _spoken.set("en"), _to_caller.set(True)
    try:
        return say(template, **values)
    finally:
        _spoken.reset(spoken)
        _to_caller.reset(to_caller)


def either(to_caller: str, on_screen: str) -> str:
    """Words for an error in Python, such as a parser's own, and what `again` gives instead."""
    return phrase(to_caller, _EITHER, {"to a caller": to_caller, "on a screen": on_screen})


def advised(fault: str, advice: str) -> str:
    """An error's words, and then advice on what to pass in Python, which a screen leaves out."""
    return either(f"{fault} {advice}", fault)


def joined(items: Iterable[object], joint: str = ", ") -> str:
    """Like `str.join`, but the phrases among the items can still be said again."""
    values = {f"item{place}": item for place, item in enumerate(items)}
    return say(joint.join(f"{{{name}}}" for name in values), **values)


def together(items: Iterable[str]) -> str:
    """As a sentence lists them: "3, 2 and Parry"."""
    *most, last = items
    if not most:
        return say(last) if isinstance(last, Phrase) else last
    return say("{most} and {last}", most=joined(most), last=last)


def again(value: Any) -> Any:
    """A phrase or an error in the language being spoken. A user's text stays as it is."""
    if isinstance(value, GhoulashError):
        value = str(value)
    return say(value) if isinstance(value, Phrase) else value


def counted(number: int, noun: str, plural: str = "") -> str:
    """`counted(1, "wound")` is "1 wound", and `counted(2, "wound")` is "2 wounds"."""
    return _counted(_spoken.get(), number, noun if number == 1 else plural or noun + "s")


@functools.lru_cache(1024, typed=True)
def _counted(lang: str, number: int, word: str) -> str:
    return say("{number} {things}", number=number, things=marked(word))


@functools.cache
def translations(lang: str) -> dict[str, str]:
    files = sorted((Path(__file__).parent / lang).glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {english: other for table in tables for english, other in table.items()}


_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


def cached_by_language(
    size: int | None = 256,
) -> Callable[[Callable[_Arguments, _Value]], Callable[_Arguments, _Value]]:
    """`lru_cache` for a function whose result holds words."""

    def decorate(function: Callable[_Arguments, _Value]) -> Callable[_Arguments, _Value]:
        @functools.lru_cache(size)
        def kept(lang: str, /, *args: Hashable, **options: Hashable) -> _Value:
            return cast(Callable[..., _Value], function)(*args, **options)

        @functools.wraps(function)
        def call(*args: Any, **options: Any) -> _Value:
            return kept(_spoken.get(), *args, **options)

        return call

    return decorate
