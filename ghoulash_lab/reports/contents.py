"""What a report holds: its findings, the evidence for them, and the method."""

from collections.abc import Sequence
from dataclasses import dataclass

from ghoulash_lab.probability.page import Part
from ghoulash_lab.reports.exhibits import Example

HOLDS, DEPENDS, UNKNOWN = "holds throughout", "depends", "not yet known"


@dataclass(frozen=True, slots=True)
class Section:
    title: str
    parts: Sequence[Part]


@dataclass(frozen=True, slots=True)
class Conclusion:
    """A finding as the first page gives it."""

    topic: str
    headline: str
    statement: str
    evidence: Section
    # One of the three labels, or none for a user's result. `support` says how it was earned.
    label: str = ""
    depends_on: Sequence[str] = ()
    support: str = ""
    example: Example | None = None


@dataclass(frozen=True, slots=True)
class Contents:
    kind: str
    title: str
    byline: str
    # What a reader must know first.
    preface: Sequence[Part]
    findings: Sequence[Conclusion]
    evidence: Sequence[Section]
    method: Sequence[Section]
    # What an interrupt or a small budget left out.
    missing: str = ""
