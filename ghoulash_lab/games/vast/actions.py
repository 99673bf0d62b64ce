"""What the player can do."""

from enum import StrEnum
from typing import NamedTuple

from ghoulash_lab.games.vast.options import Card


class Verb(StrEnum):
    BEGIN = "begin"
    START = "start"
    ROLL = "roll"
    SET = "set"
    REROLL = "reroll"
    ACCEPT = "accept"
    DRAW = "draw"
    PICK = "pick"
    KEEP = "keep"
    CHOOSE = "choose"
    GO = "go"
    BLINK = "blink"
    VANISH = "vanish"  # Blink's once per game jump
    FLARE = "flare"
    SCOUR = "scour"
    REVEAL = "reveal"
    WALLS = "walls"
    COLLECT = "collect"
    SMASH = "smash"
    SKITTER = "skitter"
    SPEND = "spend"
    BOOST = "boost"
    END = "end"
    PLACE = "place"
    REMOVE = "remove"
    PUSH = "push"


class Action(NamedTuple):
    verb: Verb
    space: int = 0
    dice: tuple[int, ...] = ()
    card: Card | None = None
    walls: int = 0
    # The face that Cheat sets the Dragon die to, what a Boost die is for, or `UNAIDED`.
    word: str = ""


MOVEMENT, ATTACK = "movement", "attack"
# After `go`: pay in full, so that Sneak can still be spent this turn.
UNAIDED = "unaided"
