"""The errors that bad input raises, and the checks that word them alike everywhere."""

import difflib
import functools
import operator
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

# The bounds on a count and on a typed text, wherever nothing calls for a bound of its own.
MAX_COUNT = 1000
MAX_TEXT = 10_000

_MOST_LISTED = 16
_OF_THE_GAME = "Give an option of the game as gl.game(..., {name}=...)."

_Arguments = ParamSpec("_Arguments")
_Value = TypeVar("_Value")


class Phrase(str):
    """Text that remembers its template, so that it can be said again in another language."""

    template: str
    values: Mapping[str, object]


def phrase(text: str, template: str, values: Mapping[str, object]) -> Phrase:
    made = Phrase(text)
    made.template, made.values = template, values
    return made


@dataclass(frozen=True, slots=True)
class Place:
    """Where a fault stands in a user's file. The line is 0 if it is not known."""

    file: str
    line: int = 0

    def __str__(self) -> str:
        if not self.line:
            return self.file
        return _english("{file}, line {line}", file=self.file, line=self.line)


class GhoulashError(ValueError):
    """Bad input of any kind. The message names the value, the place and the mend."""

    place: Place | None = None  # it leads the message
    option = ""  # the one at fault, if any

    def __str__(self) -> str:
        """English, as a phrase that `language.again` can say in the reader's language."""
        is_phrase = len(self.args) == 1 and isinstance(self.args[0], Phrase)
        fault = self.args[0] if is_phrase else super().__str__()
        if not self.place:
            return fault
        return _english("{place}: {error}", place=str(self.place), error=fault)


_Error = TypeVar("_Error", bound=GhoulashError)


def placed(error: _Error, place: Place | None, option: str = "") -> _Error:
    error.place, error.option = place, option
    return error


class OptionError(GhoulashError):
    """An argument or option that is unknown, of the wrong type or out of range."""


class NotationError(GhoulashError):
    """Text that is no action, hand or map at all. A readable but forbidden move is not this."""


class IllegalActionError(GhoulashError):
    """A readable action that the rules forbid in this position."""


class FileError(GhoulashError):
    """A file that is missing, damaged, too large or cannot be written."""


def shown(value: object, limit: int = 60) -> str:
    """A value as a message quotes it, cut short so that huge input gives a small error."""
    try:
        text = repr(value)
    except (ValueError, RecursionError):
        return f"a huge {type(value).__name__}"
    return text if len(text) <= limit else text[: limit - 1] + "…"


def suggest(word: object, known: Iterable[str]) -> str:
    """The sentence that follows "unknown ...": the nearest known word, or else the choices."""
    choices = list(known)
    typed = word[:100].casefold() if isinstance(word, str) else ""
    few = len(choices) <= _MOST_LISTED
    for near in difflib.get_close_matches(typed, choices, n=1):
        # A loose guess, such as "steal" for "heal", helps less than a short list does.
        if not few or typed in near or difflib.get_close_matches(typed, [near], cutoff=0.75):
            return _english("Did you mean {word}?", word=repr(near))
    words = ", ".join(map(repr, choices[:_MOST_LISTED])) + ("." if few else ", …")
    return _english("Choose from {words}", words=words)


def _english(template: str, **values: object) -> str:
    return phrase(template.format_map(values), template, values)


def whole_number(name: str, value: Any, low: int = 0, high: int | None = None) -> int:
    """`value` as a plain int within bounds. NumPy integers pass; booleans and floats do not."""
    try:
        number = None if isinstance(value, bool) else operator.index(value)
    except TypeError:
        number = None
    if number is None or number < low or (high is not None and number > high):
        if low == high:
            raise OptionError(
                _english(
                    "{name} must be {low}, not {value}.", name=name, low=low, value=shown(value)
                )
            )
        span = (
            _english("of {low:,} or more", low=low)
            if high is None
            else _english("from {low:,} to {high:,}", low=low, high=high)
        )
        raise OptionError(
            _english(
                "{name} must be a whole number {span}, not {value}.",
                name=name,
                span=span,
                value=shown(value),
            )
        )
    return number


def switch(name: str, value: Any) -> bool:
    """`value` as a plain bool. NumPy's pass; 0, 1 and "no" do not."""
    if not isinstance(value, bool) and str(getattr(value, "dtype", None)) != "bool":
        raise OptionError(
            _english("{name} must be True or False, not {value}.", name=name, value=shown(value))
        )
    if getattr(value, "ndim", 0):
        raise OptionError(f"{name} must be one True or False, not {shown(value)}.")
    return bool(value)


def unboxed(value: Any) -> Any:
    """An array or a series as a list, and a NumPy scalar as Python's own. Else `value` itself."""
    for method in ("tolist", "to_list"):
        if callable(convert := getattr(value, method, None)) and not isinstance(value, type):
            return convert()
    return value


def one_of(name: str, value: object, known: Iterable[str]) -> str:
    """`value` as one of the known words, whatever its letter case."""
    choices = list(known)
    if isinstance(value, str):
        typed = value.strip().casefold()
        if typed in choices:
            return typed
        for choice in choices:
            if choice.casefold() == typed:
                return choice
    raise OptionError(
        _english(
            "Unknown {name} {value}. {mend}",
            name=name,
            value=shown(value),
            mend=suggest(value, choices),
        )
    )


def no_other_options(
    place: str, given: Iterable[str], known: Sequence[str], advice: str = ""
) -> None:
    """For a call that takes `**options`. `advice` follows, where no known name is near."""
    for name in given:
        if name not in known:
            mend = suggest(name, known) if known else "It takes none."
            if not mend.endswith("?"):
                of_the_game = _OF_THE_GAME.format(name=name[:40]) if "game" in known else ""
                mend += f" {advice or of_the_game}"
            raise OptionError(f"{place} has no option {shown(name)}. {mend}".strip())


def known_keywords(
    call: Callable[_Arguments, _Value], advice: str = ""
) -> Callable[_Arguments, _Value]:
    """Answer a misspelt keyword with the nearest one, as Python itself does only from 3.13."""
    code, place = call.__code__, call.__qualname__.removesuffix(".__init__").rpartition(".")[2]
    listed = code.co_varnames[code.co_posonlyargcount : code.co_argcount + code.co_kwonlyargcount]
    known = [name for name in listed if name != "self"]

    @functools.wraps(call)
    def checked(*args: _Arguments.args, **keywords: _Arguments.kwargs) -> _Value:
        no_other_options(place, keywords, known, advice)
        return call(*args, **keywords)

    return checked


def known_keywords_or(
    advice: str,
) -> Callable[[Callable[_Arguments, _Value]], Callable[_Arguments, _Value]]:
    """For a call that is often given the keywords of another."""
    return lambda call: known_keywords(call, advice)
