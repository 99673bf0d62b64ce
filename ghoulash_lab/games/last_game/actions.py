"""What a player can do."""

import functools
from typing import Final, Literal, NamedTuple

from ghoulash_lab.games.last_game.box import Cards

Verb = Literal[
    "tokens",
    "start",
    "keep",
    "discard",
    "return",
    "go",
    "resolve",
    "shift",
    "play",
    "aim",
    "end",
    "lay",
    "concede",
    "challenge",
    "pass",
    "use kit",
    "leave kit",
    "stay",
    "reveal",
]


class Action(NamedTuple):
    verb: Verb
    # In alphabetical order, except that `play` names its card before any Value card.
    cards: Cards = ()
    squares: tuple[str, ...] = ()
    # The seat to steal from.
    victim: int | None = None


KEEP: Final = Action("keep")
RESOLVE: Final = Action("resolve")
END: Final = Action("end")
CONCEDE: Final = Action("concede")
PASS: Final = Action("pass")
USE_KIT: Final = Action("use kit")
LEAVE_KIT: Final = Action("leave kit")
STAY: Final = Action("stay")


@functools.cache
def on_square(verb: Verb, square: str) -> Action:
    """Listing makes the same few hundred actions again and again."""
    return Action(verb, (), (square,))
