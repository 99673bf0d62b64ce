"""What happened, in plain sentences, and who may read each one."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from ghoulash_lab.engine.viewers import Viewer, sees, shown_names
from ghoulash_lab.language import say


class Topic(StrEnum):
    """What a line is about: the board marks some, and a replay can jump between them."""

    PLAIN = "plain"
    BEGIN = "begin"  # set-up is over
    BATTLE = "battle"  # a battle opens
    SMASH = "smash"  # a Crystal is smashed
    WOUND = "wound"
    GAIN = "gain"
    END = "end"


@dataclass(frozen=True, slots=True)
class Line:
    text: str
    topic: Topic
    seat: int | None


@dataclass(frozen=True, slots=True)
class _Event:
    template: str
    topic: Topic
    who: int | None
    whom: int | None
    values: dict[str, object]
    knowers: Sequence[int] | None = None
    otherwise: str = ""
    openly: Mapping[str, object] | None = None


class Log:
    """Collects one step's events. In a template, `{who}` and `{whom}` become players' names.

    A value that is slow to word may be given as a function, which is called when it is read.
    """

    __slots__ = ("_events",)

    def __init__(self) -> None:
        self._events: list[_Event] = []

    def tell(
        self,
        template: str,
        who: int | None = None,
        topic: Topic = Topic.PLAIN,
        *,
        whom: int | None = None,
        **values: object,
    ) -> None:
        """Something that everyone at the table knows."""
        self._events.append(_Event(template, topic, who, whom, values))

    def confide(
        self,
        knowers: Sequence[int],
        template: str,
        who: int | None = None,
        topic: Topic = Topic.PLAIN,
        *,
        otherwise: str = "",
        openly: Mapping[str, object] | None = None,
        whom: int | None = None,
        **values: object,
    ) -> None:
        """Something that only `knowers` know. The rest read `otherwise`, or nothing.

        For them, the values in `openly` take the place of the secret ones.
        """
        self._events.append(_Event(template, topic, who, whom, values, knowers, otherwise, openly))

    def lines(self, viewer: Viewer, names: Sequence[str]) -> list[Line]:
        lines, names = [], shown_names(names)
        for event in self._events:
            knows = event.knowers is None or any(sees(viewer, seat) for seat in event.knowers)
            if template := event.template if knows else event.otherwise:
                seats = {"who": event.who, "whom": event.whom}
                people = {role: names[seat] for role, seat in seats.items() if seat is not None}
                values = event.values if knows else {**event.values, **(event.openly or {})}
                values = {name: each() if callable(each) else each for name, each in values.items()}
                text = str(say(template, **people, **values))
                lines.append(Line(text, event.topic, event.who))
        return lines
