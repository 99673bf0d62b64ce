"""The parts of a replay: a node for each action, and the notes on it."""

from dataclasses import dataclass, field

from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer
from ghoulash_lab.errors import OptionError, shown, unboxed
from ghoulash_lab.replay.analysis.stored import Analysed
from ghoulash_lab.replay.times import Time

MAX_NAME = 40
MAX_LABEL = 100
MAX_COMMENT = 10_000
VERDICTS = ("!!", "!", "!?", "?!", "?", "??")


@dataclass(frozen=True, slots=True)
class Comment:
    text: str
    view: Viewer


@dataclass(frozen=True, slots=True)
class Mark:
    """A verdict on the action, as in chess: from "!!" to "??"."""

    verdict: str
    view: Viewer


@dataclass(frozen=True, slots=True)
class Arrow:
    """From one named place on the board to another. From a place to itself, it is a ring."""

    start: str
    end: str
    view: Viewer


@dataclass(frozen=True, slots=True)
class Bookmark:
    """A step to come back to, under a short title."""

    label: str
    view: Viewer


Note = Comment | Mark | Arrow | Bookmark


def fit_for(note: Note, viewer: Viewer) -> bool:
    """A note's `view` is the least that a reader must know for the note to spoil nothing."""
    return note.view in (PUBLIC, viewer) or viewer == ALL


@dataclass(frozen=True, slots=True)
class Fresh:
    """Before an action, all that `view` does not know is dealt again, as `seed` decides."""

    view: Viewer
    seed: int


@dataclass(frozen=True, slots=True)
class Node:
    """An action and the chance that followed it. The first node is the deal, and has no action."""

    parent: int | None
    seat: int | None
    action: str
    chance: tuple[str, ...]
    notes: list[Note] = field(default_factory=list)
    time: Time = field(default_factory=Time)
    fresh: Fresh | None = None
    # Whether it begins a variation even with no sibling before it, as at the end of the main line.
    aside: bool = field(default=False, kw_only=True)
    analysed: Analysed = field(default_factory=Analysed, compare=False, kw_only=True)


def checked_text(what: str, text: object, limit: int) -> str:
    if not isinstance(text, str) or not text.strip() or len(text) > limit:
        raise OptionError(f"{what} must be text of 1 to {limit:,} characters, not {shown(text)}.")
    try:
        text.encode()
    except UnicodeEncodeError:
        raise OptionError(f"{what} holds half of a character: {shown(text)}.") from None
    return text


def checked_names(names: object, players: int) -> tuple[str, ...]:
    names = unboxed(names)
    if not isinstance(names, list | tuple) or len(names) != players:
        raise OptionError(f"names must be a list of {players}, one a seat, not {shown(names)}.")
    checked = tuple(checked_text("A name", name, MAX_NAME) for name in names)
    if len(set(checked)) < players:
        raise OptionError(f"Each seat needs a name of its own, not {shown(names)}.")
    return checked
