"""What a player can do."""

import functools
from dataclasses import dataclass
from enum import Enum

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.options import Kind, Thing


@dataclass(frozen=True, slots=True)
class Hide:
    """Scavengers take a whole building, which any of its squares names."""

    thing: Thing
    square: int


@dataclass(frozen=True, slots=True)
class Go:
    """One square is a destination, reached by the safest known way. More are the path itself."""

    squares: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Strike:
    zone: int
    knife: bool


@dataclass(frozen=True, slots=True)
class Take:
    """From the box underfoot, which ends the turn."""

    items: int


@dataclass(frozen=True, slots=True)
class Discard:
    supply: Kind


class Deed(Enum):
    STOP = "stop"
    FLARE = "light flare"
    RELOAD = "reload"
    BANDAGE = "bandage"
    SECURE = "secure food"
    # Said before the move ends: a cache that it ends on stays where it is.
    LEAVE = "leave food"
    # A whole layout that was hidden at a real table and never shown.
    HIDE_UNKNOWN = "hide unknown"


Action = Hide | Go | Spot | Strike | Take | Discard | Deed


@functools.cache
def go_to(square: int) -> Go:
    return Go((square,))
