"""What a study reads off a game. A scorer sees whole positions, so no bot or drawing gets one."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from ghoulash_lab.engine.facts import Facts, Value

S = TypeVar("S")
A = TypeVar("A")


class Score(NamedTuple):
    # Progress towards the goal, in the game's own unit. The leader has the most.
    points: int
    wounds: int
    dead: bool
    square: str | None


class Fight(NamedTuple):
    """A battle that has just been decided."""

    seat: int
    square: str
    won: bool
    wounds: int
    strength: int | None = None
    challenger: int | None = None


class CardMove(NamedTuple):
    """A card that entered a hand ("drawn", "stolen") or left it. None was never shown."""

    seat: int
    card: str | None
    event: Literal["drawn", "stolen", "played", "discarded", "lost"]


class Forecast(NamedTuple):
    """A chance that a board shows: that a seat's next battle, or its game, ends a certain way."""

    name: str
    chance: float
    seat: int
    event: Literal["wins battle", "loses battle", "wins game"]


class Habit(NamedTuple):
    """How often a player who is asked in a phase answers with one kind of action."""

    phase: str
    kind: str
    # What it is a share of, as in "of the chances to challenge".
    among: str


class Floor(NamedTuple):
    """What a heat map draws beside the squares."""

    # Each inner wall as x1, y1, x2, y2, measured in squares.
    walls: tuple[tuple[int, int, int, int], ...] = ()
    # Whether `visits` gives every square of a walk, or only where it ends.
    keeps_paths: bool = False


class Hazards(NamedTuple):
    """The exact chance of dying on each of a player's own turns, from 0, given that it is begun."""

    chances: tuple[float, ...] = ()
    # Where there are none, but other options or bots would have them: which.
    advice: str = ""


class Trait(NamedTuple):
    """One part of a character, and the options that take it away or make it like the others'."""

    kind: Literal["specialty", "profile", "card"]
    name: str
    # Empty if it is like the others' already.
    options: Mapping[str, Value]


class Scorer(ABC, Generic[S, A]):
    """A plain run asks only for `characters`, `whole_cast`, `seating` and the final `score`.

    The rest is asked while a log is played again, of the positions before and after each action.
    """

    def characters(self) -> tuple[str, ...]:
        """Who plays in each seat, in a game that has characters."""
        return ()

    def whole_cast(self) -> tuple[str, ...]:
        """Those who are seated, and then any others who take their turn in a study."""
        return self.characters()

    def seating(self, facts: Facts, characters: tuple[str, ...]) -> Facts:
        """The game's facts with these of the cast in the seats."""
        return facts

    def in_play(self, facts: Facts) -> Facts:
        """The game's facts, without those of whatever stays in the box."""
        return facts

    @abstractmethod
    def score(self, state: S, seat: int) -> Score:
        """How a seat stands."""

    @abstractmethod
    def turn(self, state: S) -> tuple[int, int]:
        """How many turns have begun (none during set-up), and whose this one is."""

    @abstractmethod
    def squares(self) -> Mapping[str, tuple[int, int]]:
        """Each square's column and row, counted from 0 at the top left."""

    @abstractmethod
    def cause_of_death(self, before: S, action: A, after: S, seat: int) -> str:
        """What killed a seat during this action, in a word."""

    def phase(self, state: S) -> str | None:
        """What the actor is being asked, as a view names it."""
        return None

    def visits(self, before: S, action: A, after: S, seat: int) -> Iterable[str]:
        """The squares that a seat's piece entered. If no path is kept, that is where it stopped."""
        square = self.score(after, seat).square
        return [square] if square and square != self.score(before, seat).square else []

    def fights(self, before: S, action: A, after: S) -> Iterable[Fight]:
        return ()

    def card_moves(self, before: S, action: A, after: S) -> Iterable[CardMove]:
        return ()

    def habits(self) -> Mapping[str, Habit]:
        """By name, the public choices in which players differ."""
        return {}

    def forecasts(self, game: Any, state: S, action: A) -> Iterable[Forecast]:
        """What the live odds said just before an action, to whoever was shown them."""
        return ()

    def floor(self) -> Floor:
        return Floor()

    def hazards(self, bots: Sequence[object]) -> Hazards:
        """From an exact model, if one holds for these bots."""
        return Hazards()

    def decks(self) -> Mapping[str, Sequence[str]]:
        """The kinds of card that each character has."""
        return {}

    def kind_of(self, card: str) -> str:
        """The kind of a card that `card_moves` names."""
        return card

    def without(self, facts: Facts, character: str, card: str) -> Mapping[str, Value]:
        """The options that take one of `decks` out of one character's deck."""
        return {}

    def traits(self, character: str, rivals: Sequence[str]) -> Iterable[Trait]:
        """The parts of a seated character."""
        return ()


def shares(ratings: Sequence[float]) -> list[float]:
    """A lead of one in rating multiplies the odds by e."""
    top = max(ratings)
    weights = [math.exp(rating - top) for rating in ratings]
    total = math.fsum(weights)
    return [weight / total for weight in weights]
