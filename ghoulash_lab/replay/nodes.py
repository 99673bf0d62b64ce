"""The parts of a replay: a node for each action, and its notes, time and analysis."""

import numbers
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer
from ghoulash_lab.errors import OptionError, shown, unboxed
from ghoulash_lab.language import either, marked

# Notes

MAX_NAME = 40
MAX_LABEL = 100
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


# Video time

# Subtitles have two digits for the hour.
MAX_SECONDS = 99 * 3600

_CLOCK = re.compile(r"(?:(?:(\d{1,2}):(?=[0-5]\d:))?(\d{1,4}):(?=[0-5]\d\b))?(\d{1,6}(?:[.,]\d+)?)")


@dataclass(slots=True)
class Time:
    """One node's time, shared by every line through that node."""

    seconds: float | None = None


def checked_seconds(time: object) -> float:
    """A number of seconds, or a reading such as "1:02:03.5", to the millisecond."""
    seconds: Any = time
    if isinstance(time, str) and (clock := _CLOCK.fullmatch(time.strip())):
        hours, minutes, rest = (float(part.replace(",", ".")) for part in clock.groups("0"))
        seconds = 3600 * hours + 60 * minutes + rest
    is_number = isinstance(seconds, numbers.Real) and not isinstance(seconds, bool)
    if is_number and 0 <= seconds <= MAX_SECONDS:
        return round(abs(float(seconds)), 3)
    raise OptionError(
        marked(
            "A time must be seconds from 0 to {most:,}, or text such as '12:05', not {time}.",
            most=MAX_SECONDS,
            time=shown(time),
        )
    )


def in_order(times: Iterable[Time]) -> dict[int, float]:
    """A line's times by step, less any that a time set on another line has overtaken."""
    kept: dict[int, float] = {}
    latest = 0.0
    for step, time in enumerate(times):
        if time.seconds is not None and time.seconds >= latest:
            kept[step] = latest = time.seconds
    return kept


def check_order(times: Mapping[int, float]) -> None:
    for earlier, later in pairwise(sorted(times)):
        if times[later] < times[earlier]:
            raise OptionError(
                marked(
                    "Step {later} at {time} s would come before step {earlier} at {other} s. "
                    "Change one, or clear it{how}.",
                    how=either(" with set_time(step, None)", ""),
                    later=later,
                    time=times[later],
                    earlier=earlier,
                    other=times[earlier],
                )
            )


# The analysis. What a node keeps rests on that node and those before it, and no later.

PLACES = 4
# The bots behind an analysis. One that names none is from the first.
ANALYSTS = ("greedy", "expert")
# The marks that an analysis gives, in words.
VERDICT_NAMES = {
    "!": marked("strong move"),
    "?!": marked("inaccuracy"),
    "?": marked("mistake"),
    "??": marked("blunder"),
}


@dataclass(frozen=True, slots=True)
class Outlook:
    """Each seat's chance to win as one view sees it, and half of each 95% interval."""

    view: Viewer
    chances: tuple[float, ...]
    margins: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Judgement:
    """The chance to win that an action gave up, on what its player knew.

    `view` is the least that a reader must know: its seat, or "public" if no secret counted.
    """

    view: Viewer
    cost: float = 0.0
    margin: float = 0.0
    verdict: str = ""
    better: str = ""
    aim: str = ""


@dataclass(frozen=True, slots=True)
class Appraisal:
    # The budget for each step, or 0 where a solver gave the values.
    playouts: int
    outlooks: tuple[Outlook, ...]
    judgement: Judgement | None = None
    # Who played them out. The expert's chances are its learned estimate instead.
    bots: str = ANALYSTS[0]

    def outlook_for(self, viewer: Viewer) -> Outlook:
        """A view that has none of its own shares the public one."""
        by_view = {outlook.view: outlook for outlook in self.outlooks}
        return by_view.get(viewer, by_view[PUBLIC])

    def judgement_for(self, viewer: Viewer) -> Judgement | None:
        fit = self.judgement and (self.judgement.view in (PUBLIC, viewer) or viewer == ALL)
        return self.judgement if fit else None


@dataclass(slots=True)
class Analysed:
    """A node's place for its appraisal, which every line through the node shares."""

    appraisal: Appraisal | None = None
    # The learned estimates that have been asked for. No file holds them.
    estimates: dict[Viewer, Outlook] = field(default_factory=dict, init=False, compare=False)


# Nodes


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
        raise OptionError(
            marked(
                "{what} must be text of 1 to {limit:,} characters, not {text}.",
                what=what,
                limit=limit,
                text=shown(text),
            )
        )
    try:
        text.encode()
    except UnicodeEncodeError:
        raise OptionError(
            marked("{what} holds half of a character: {text}.", what=what, text=shown(text))
        ) from None
    return text


def checked_names(names: object, players: int) -> tuple[str, ...]:
    names = unboxed(names)
    if not isinstance(names, list | tuple) or len(names) != players:
        raise OptionError(
            marked(
                "names must be a list of {players}, one a seat, not {names}.",
                players=players,
                names=shown(names),
            )
        )
    checked = tuple(checked_text(marked("A name"), name, MAX_NAME) for name in names)
    if len(set(checked)) < players:
        raise OptionError(
            marked("Each seat needs a name of its own, not {names}.", names=shown(names))
        )
    return checked
