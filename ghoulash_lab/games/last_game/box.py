"""What comes in the box: the facts that the rules and the odds both read, and the parts."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple

from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.games.last_game.board import Board
from ghoulash_lab.language import marked, together

# The name of a card or a token that has not been shown.
HIDDEN: Final = "?"
# A stolen card is named with its owner, as in "3@gray", and a marked one with a star, as in "2*".
STOLEN_FROM: Final = "@"
MARK: Final = "*"

MAX_HAND: Final = 12
MAX_NUMBER: Final = 99

# Cards by name. A hand, and the cards of an action, are in alphabetical order.
Cards = tuple[str, ...]

# The rulebook's types of card. A card that is only a Specialty has none.
CardType = Literal["Value", "Action", "Rescue", ""]
Encounter = Literal["ghoul", "hole", "debris", "first-aid", "firepower", "charm", "pad", "hidden"]
Specialty = Literal["near-tokens", "marked-cards", "two-actions", "reveal", "none"]
Target = Literal["", "token", "player", "square"]
When = Literal[
    "setup",
    "turn-start",
    "turn-end",
    "battle-start",
    "battle-won",
    "battle-lost",
    "challenge-made",
    "wounded",
    "token-revealed",
    "death",
]
# "player" is the one who plays the card or sets the rule off, and "rival" one whom they choose.
Who = Literal["player", "fighter", "challenger", "rival", "leader", "last", "others", "all"]


def default_facts() -> Facts:
    folders = ("scenarios", "characters", "decks", "tiles", "briefings")
    return bundled_facts(*(f"{folder}/last-game.toml" for folder in folders))


class Deed(NamedTuple):
    """One effect of a card or a house rule: what, how much, and to whom."""

    # A key of `effects.EFFECTS`.
    effect: str
    # 0 if none was given.
    amount: int = 0
    who: Who = "player"
    # Whether a change to Initial Combat or Movement stays for the rest of the game.
    lasting: bool = False


class HouseRule(NamedTuple):
    when: When
    deed: Deed
    # The seats that can set it off, and what their standing must be; and the seats it can affect.
    causes: tuple[int, ...]
    standing: Literal["", "leader", "last"]
    seats: tuple[int, ...]
    text: str
    is_specialty: bool


@dataclass(frozen=True, slots=True)
class Card:
    name: str
    title: str
    # Those of `deed`. For a Value card, the amount is its number.
    effect: str
    amount: int = 0
    specialty: bool = False
    marked: bool = False
    # For a stolen card: the seat whose deck it belongs to.
    owner: int | None = None
    type: CardType = ""
    # The effect that says when the card is played and at what; and, if it has several, all of them.
    deed: Deed = Deed("hidden")  # noqa: RUF009 (a named tuple never changes)
    deeds: tuple[Deed, ...] = ()
    target: Target = ""
    # What else a card does when it is laid as a Value or played as a Rescue.
    riders: tuple[Deed, ...] = ()

    @property
    def plain(self) -> str:
        """Its name in its owner's deck."""
        return self.name.partition(STOLEN_FROM)[0]

    @property
    def label(self) -> str:
        """Its type in the rulebook's words, such as "Rescue" or "Specialty Action"."""
        return f"Specialty {self.type}".strip() if self.specialty or not self.type else self.type


@dataclass(frozen=True, slots=True)
class Face:
    """What a token shows when it is turned up."""

    name: str
    title: str
    effect: Encounter
    # A Ghoul's strength, the combat that firepower adds, or the wounds that a charm stops.
    amount: int = 0
    # A Ghoul's Victory Points, which are also the wounds that it deals.
    points: int = 0


@dataclass(frozen=True, slots=True)
class Character:
    # As actions spell it. A second Lake in one game is "lake-2".
    id: str
    name: str
    combat: int
    movement: int
    health: int
    specialty: Specialty
    # How many of each card, the common ones first.
    deck: Mapping[str, int]
    hand_size: int
    # The Victory Points to start with.
    points: int


# The options that are one whole number, with the least and the most. Each is a field of `Box`.
NUMBERS: Final = {
    "goal": (1, 1000),
    "hand_size": (1, MAX_HAND),
    "challenge_size": (0, MAX_HAND),
    "challengers": (0, 3),
    "token_steps": (0, MAX_NUMBER),
    "debris_wounds": (0, MAX_NUMBER),
    "marked_bonus": (0, MAX_NUMBER),
    "turn_cap": (1, 100_000),
}
# Those that are true or false.
SWITCHES: Final = ("cancel_any_action", "specialties_any_time", "ties_win", "dead_play_on")


@dataclass(frozen=True, slots=True)
class Box:
    """A game's options, checked and ready for the rules."""

    board: Board
    # One for each seat.
    characters: tuple[Character, ...]
    # Every name that a card or a token can have in play, stolen and hidden ones included.
    cards: Mapping[str, Card]
    faces: Mapping[str, Face]
    # How many of each token start face down, and the tokens that start face up.
    mix: Mapping[str, int]
    pads: tuple[str, ...]
    # None if Hole and Debris cards reach any square.
    card_reach: int | None
    goal: int
    hand_size: int
    challenge_size: int
    challengers: int
    token_steps: int
    debris_wounds: int
    marked_bonus: int
    turn_cap: int
    cancel_any_action: bool
    specialties_any_time: bool
    ties_win: bool
    dead_play_on: bool
    # None if a lost battle costs the Ghoul's points in wounds.
    loss_wounds: int | None
    house_rules: tuple[HouseRule, ...]

    def to_beat(self, strength: int) -> int:
        """The least total that wins a battle."""
        return strength if self.ties_win else strength + 1

    def cost_of_losing(self, points: int) -> int:
        return points if self.loss_wounds is None else self.loss_wounds

    def bonus_for(self, seat: int) -> int:
        """What a mark adds to a Value card that this seat lays against a Ghoul."""
        return self.marked_bonus if self.characters[seat].specialty == "marked-cards" else 0

    def stolen_name(self, card: str, owner: int) -> str:
        return f"{card}{STOLEN_FROM}{self.characters[owner].id}"

    def titles(self, cards: Cards) -> str:
        """Cards as a sentence lists them: "3, 2 and Parry"."""
        return together([self.cards[card].title for card in cards] or [marked("no cards")])

    def token_tiles(self) -> list[int]:
        """The tile of each token at set-up: dealt round the tiles, the face-down ones first."""
        tiles = len(self.board.tiles)
        face_down = sum(self.mix.values())
        dealt = [n % tiles for n in range(face_down + len(self.pads))]
        return sorted(dealt[:face_down]) + dealt[face_down:]
