"""What a player can do."""

import functools
from dataclasses import dataclass

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.options import Thing
from ghoulash_lab.games.paper.town import Exit


@dataclass(frozen=True, slots=True)
class Hide:
    thing: Thing
    room: int


@dataclass(frozen=True, slots=True)
class Block:
    """In the grid edition, a part of the hiding."""

    exit: Exit


@dataclass(frozen=True, slots=True)
class HideUnknown:
    """A whole layout that was hidden at a real table and never shown."""


@dataclass(frozen=True, slots=True)
class Start:
    room: int


@dataclass(frozen=True, slots=True)
class Go:
    """One room is a destination, reached by the safest known way. More are the path itself."""

    rooms: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Fire:
    zone: int


@dataclass(frozen=True, slots=True)
class UseKit:
    pass


@dataclass(frozen=True, slots=True)
class LeaveKit:
    pass


Action = Hide | Block | HideUnknown | Start | Go | Spot | Fire | UseKit | LeaveKit

# Listing makes the same few hundred actions again and again.
hide_in = functools.cache(Hide)


@functools.cache
def go_to(room: int) -> Go:
    return Go((room,))
