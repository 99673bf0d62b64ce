"""What the parts that several boards draw alike mean."""

from collections.abc import Iterator

from ghoulash_lab.language import marked, say
from ghoulash_lab.scene.guide import Entry, Line

_WORDS = {
    "heading": marked(
        "This panel shows that player’s search. Its edge lights up while it is in use."
    ),
    "title": marked(
        "A player sees all that they hid for their opponent. Of their own search, they see only "
        "what they have found."
    ),
    "piece": marked("A player’s piece, with their number."),
    "trail": marked("The dotted line is the way that this player last walked."),
    "compass": marked("North is at the top."),
    "tray": marked(
        "What you have still to hide from your opponent. Choose a thing here, and then its place."
    ),
    "zone": marked("A number that is struck through has been tried, and missed."),
}
_RULE_OF_THUMB = marked(
    "A hint is what a bot would play in your place, by its rules of thumb. It knows only what "
    "you know."
)


def explain_common(kind: str) -> Iterator[Entry]:
    """By the first word of a sprite's key."""
    if words := _WORDS.get("heading" if kind == "panel" else kind):
        yield Line(say(words))
    if kind in ("zone", "battle", "fight"):
        yield "battle"
    elif kind in ("victory", "ending"):
        yield "ending"
    elif kind == "hint":
        yield Line(say(_RULE_OF_THUMB))


def stand_ins(lost: str) -> tuple[str, str]:
    """A topic and its words, so that what a coach says does not all pass for printed."""
    words = say(
        "The rulebook’s text does not give {lost}, so we made up our own, called stand-ins. A "
        "printed copy of the game will differ there.",
        lost=lost,
    )
    return say("Stand-ins"), words


def how_to_ask() -> tuple[str, str]:
    """A topic and its words, for a coach."""
    words = say(
        "Press “What’s this?” (on a phone, “?”) and then any card, icon or figure, and it "
        "explains itself. Asking never plays anything."
    )
    return say("Ask the board"), words
