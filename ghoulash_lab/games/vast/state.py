"""A position, and what the player can do in it.

A position is the table, which anyone can see, and the order of the tiles and the cards.
"""

from dataclasses import dataclass, field, fields
from enum import StrEnum
from operator import attrgetter
from typing import NamedTuple, TypeVar

from ghoulash_lab.engine.protocol import Result
from ghoulash_lab.games.vast.cave import ENTRANCE, Tile
from ghoulash_lab.games.vast.options import Card, Face, Room, Rules, Symbol

T = TypeVar("T")

ESCAPE, COLLAPSE = "escape", "collapse"


class Phase(StrEnum):
    SET_UP = "set-up"
    START = "start"  # the piece goes on a Dark tile
    ROLL = "roll"  # only with Cheat, which may set a die
    REROLL = "reroll"  # only with Cheat
    DRAW = "draw"  # only with Adapt, which may pick a card
    KEEP = "keep"  # only with Adapt
    CHOOSE = "choose"
    ACT = "act"
    TURN = "turn"  # a revealed tile can lie more than one way
    SKITTER = "skitter"
    PLACE = "place"
    REMOVE = "remove"
    PUSH = "push"
    OVER = "over"


@dataclass(slots=True)
class VastTable:
    """Everything that the player knows. Only `cave` is changed in place."""

    cave: dict[int, Tile] = field(default_factory=lambda: {ENTRANCE: Tile(-1, None, lit=True)})
    phase: Phase = Phase.SET_UP
    turns: int = 0
    result: Result | None = None

    # The stack: how many tiles have left it, and the back of the next.
    laid: int = 0
    top: Symbol | None = None
    collapsing: bool = False
    collapsed: tuple[Tile, ...] = ()

    # The Ghoul, and the spaces that it has just come through, for the board to show.
    ghoul: int | None = None
    walk: tuple[int, ...] = ()
    smashed: int = 0
    fury: int = 0
    # Collected in the whole game. Each full set has gone back to the supply.
    treasures: int = 0

    # The Ghoul's roll, or the Vile Ghoul's supply.
    dice: tuple[int, ...] = ()
    # The Ghoul's two dice, or the Vile Ghoul's one. Empty until they are chosen.
    chosen: tuple[int, ...] = ()
    # The right side of the Vile Ghoul's chart, and how many of them are still to spend this turn.
    slid: tuple[int, ...] = ()
    boosts: int = 0
    movement: int = 0
    attack: int = 0
    # The Vile Ghoul's temporary bonus to its Attack.
    bonus: int = 0
    # The face of the Dragon die, from a Flare until the Ghoul next moves.
    dragon: int | None = None

    hand: tuple[Card, ...] = ()
    # This turn: the cards whose lasting effect has been used, and those spent once for all.
    used: tuple[Card, ...] = ()
    spent: tuple[Card, ...] = ()
    # Spent on earlier turns.
    gone: tuple[Card, ...] = ()
    # The deck: the shuffled cards, in order of name, and below them those that Adapt put there.
    shuffled: tuple[Card, ...] = ()
    under: tuple[Card, ...] = ()
    seizing: bool = False
    # Whether Scour has looked at the tile underfoot, which may then be revealed.
    scoured: bool = False

    # What is still to be done before play goes on.
    draws: int = 0
    drawn: tuple[Card, ...] = ()
    marked: tuple[int, ...] = ()
    skittering: bool = False
    # The symbol to skitter to, where a tile shows it.
    called: Symbol | None = None
    tiles_due: int = 0

    def copy(self) -> "VastTable":
        twin = VastTable(*_values(self))
        twin.cave = self.cave.copy()
        return twin

    @property
    def here(self) -> int:
        """For the rules, once the Ghoul has started. Until then `ghoul` is None."""
        assert self.ghoul is not None, "The Ghoul is not in the Cave yet."
        return self.ghoul

    @property
    def underfoot(self) -> Tile:
        return self.cave[self.here]

    @property
    def crystal_tiles_lost(self) -> int:
        return sum(t.face is not None and t.face.room is Room.CRYSTAL for t in self.collapsed)

    @property
    def crystal_tiles_revealed(self) -> int:
        """So far, so the collapsed ones count too."""
        return sum(tile.is_crystal for tile in self.cave.values()) + self.crystal_tiles_lost

    def spaces_holding(self, room: Room) -> list[int]:
        return sorted(s for s, tile in self.cave.items() if tile.token and tile.holds(room))

    def may_escape(self, rules: Rules) -> bool:
        enraged = rules.fury is not None and self.fury >= rules.fury.solo_goal
        return enraged or self.smashed >= rules.crystal_goal

    def crystals_lacking(self, rules: Rules) -> int:
        """How many more to smash, by the shorter of the two ways to the goal."""
        lacking = rules.crystal_goal - self.smashed
        if rules.fury and rules.fury.for_crystal:
            lacking = min(lacking, -((self.fury - rules.fury.solo_goal) // rules.fury.for_crystal))
        return 0 if self.may_escape(rules) else lacking

    def unused(self, card: Card) -> int:
        """The copies in hand whose lasting effect has not been used this turn."""
        return self.hand.count(card) - self.used.count(card)

    def can_spend(self, card: Card) -> bool:
        """Not both effects of a card in one turn, nor the once per game effects of two alike."""
        return self.unused(card) > 0 and card not in self.spent


_values = attrgetter(*(each.name for each in fields(VastTable)))


@dataclass(slots=True)
class VastState:
    table: VastTable
    # Every tile in the order of laying, and the shuffled cards from the top. None at a real table.
    tiles: tuple[Face, ...] | None
    deck: tuple[Card, ...] | None

    def copy(self) -> "VastState":
        return VastState(self.table.copy(), self.tiles, self.deck)


def without(items: tuple[T, ...], item: T) -> tuple[T, ...]:
    place = items.index(item)
    return items[:place] + items[place + 1 :]


# Actions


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
