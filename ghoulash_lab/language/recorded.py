"""Words that files and errors hold in English, and that a board shows in its own language."""

import functools
import re

from ghoulash_lab.language import marked

_LONGEST = 300

# The first that fits is taken.
_TEMPLATES = (
    # What chance was asked, and what it answered.
    marked("room {number}"),
    marked("shot"),
    marked("token on {square}"),
    marked("player {number} draws"),
    marked("player {number} loses"),
    marked("stolen from player {number}"),
    marked("whose card player {number} loses"),
    *(marked("Kit"), marked("Hole"), marked("Debris"), marked("First aid")),
    *(marked("first find"), marked("square {square}"), marked("Exit {squares}")),
    *(marked("Nothing"), marked("Isotope"), marked("Food"), marked("Victim"), marked("Fire")),
    *(marked("Hit"), marked("Miss")),
    # What a better move was for, in a stored analysis.
    *(marked("hunting on"), marked("going back for a kit"), marked("waiting")),
    *(marked("using the kit"), marked("leaving the kit"), marked("Holes")),
    marked("{aim} by a clear way"),
    marked("{aim} across {things}"),
    # The mend in an error.
    marked("Did you mean {word}?"),
    marked("Choose from {words}"),
    # Things that are listed and counted in any of these.
    marked("{most} and {last}"),
    marked("a Ghoul"),
    marked("{number} {things}"),
)


def recognised(text: str) -> str:
    """Our own English as a phrase that can be said again. Other text comes back as it is."""
    for template, pattern in _patterns() if len(text) <= _LONGEST else ():
        if found := pattern.fullmatch(text):
            return marked(template, **{k: recognised(v) for k, v in found.groupdict().items()})
    return text


@functools.cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    return [
        (template, re.compile(re.sub(r"\\\{(\w+)\\\}", r"(?P<\1>.+?)", re.escape(template))))
        for template in _TEMPLATES
    ]
