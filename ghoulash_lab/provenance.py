"""Where a number or a rule comes from."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from ghoulash_lab.language import again, marked, say


class Provenance(StrEnum):
    PRINTED = "printed"  # the rulebook says so
    INFERRED = "inferred"  # follows from other evidence, or is our reading of the rulebook
    STAND_IN = "stand-in"  # our invention, in place of something lost
    YOURS = "yours"  # given by the user


LABELS = {
    Provenance.PRINTED: marked("printed"),
    Provenance.INFERRED: marked("inferred"),
    Provenance.STAND_IN: marked("stand-in"),
    Provenance.YOURS: marked("yours"),
}


@dataclass(frozen=True, slots=True)
class Assumption:
    """Something that a result rests on and that no rulebook prints."""

    text: str
    provenance: Provenance

    def __str__(self) -> str:
        return f"{again(self.text)} ({say(LABELS[self.provenance])})"

    def __repr__(self) -> str:
        return repr(str(self))


class Guesswork(Assumption):
    """A sample stands in for what cannot be counted, so the result is not exact."""

    __slots__ = ()


def quiet_line(assumptions: Iterable[Assumption]) -> str:
    """The one line under a result, or nothing if all that it rests on is printed."""
    parts = [str(assumption) for assumption in assumptions]
    return say("Rests on: {assumptions}.", assumptions="; ".join(parts)) if parts else ""
