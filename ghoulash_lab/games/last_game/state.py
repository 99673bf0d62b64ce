"""A position: the table, which everyone sees, and the secrets. And the actions that change it."""

import functools
from dataclasses import dataclass
from typing import Any, Final, Literal, NamedTuple

from ghoulash_lab.engine.protocol import Result
from ghoulash_lab.games.last_game.box import Cards, Deed

Phase = Literal[
    "tokens",  # at a real table: say where the tokens lie
    "start",  # place the next player's Start token
    "replenish",
    "turn",  # move and take an Action, in either order
    "aim",  # name the square for a card or a token already chosen
    "inaction",
    "parry",  # against a Value card played with Debris
    "lay",
    "challenge",
    "answer",
    "kit",
    "pad",
    "reveal",  # Cornealius's specialty
    "over",
    "discard",  # as a card or a house rule demands
    "target",  # say what an effect is aimed at, where no card that was played says so
]
MAY_PASS: Final = frozenset(["inaction", "parry", "challenge", "reveal", "target"])
# Where the rules go on once the tasks are done: at a question, or at one of these points.
Sequel = Phase | Literal["", "next turn"]


class Token(NamedTuple):
    # Stays the same wherever it is moved, and tells nothing of its face.
    number: int
    # A key of `Box.faces`: "?" while it is face down.
    face: str


class Reshuffle(NamedTuple):
    """What everyone saw as a discard pile became the deck."""

    played: Cards
    size: int
    # How many of the player's own wound cards stayed out of it, and are still wounds.
    wounds: int


class Boosts(NamedTuple):
    """What cards and house rules have added to a player's numbers, or taken off."""

    points: int = 0
    combat: int = 0
    movement: int = 0
    # These are used up by the next battle and the next turn.
    next_combat: int = 0
    next_move: int = 0


NO_BOOSTS: Final = Boosts()


class Player(NamedTuple):
    start: str | None = None
    points: int = 0
    # The Ghouls destroyed, and the Briefings' items carried, as keys of `Box.faces`.
    trophies: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    # The size of the wound pile. Death sends its stolen cards home, so it can then shrink.
    wounds: int = 0
    in_hole: bool = False
    dead: bool = False
    # The numbers of the tokens that this player has looked under.
    peeked: tuple[int, ...] = ()
    # The latest, and earlier ones that still tell something of the wound cards.
    reshuffles: tuple[Reshuffle, ...] = ()
    boosts: Boosts = NO_BOOSTS
    # "ghoul", "debris", "card" or "house rule".
    killed_by: str = ""

    def with_trophy(self, ghoul: str, points: int) -> "Player":
        """Spelt out, as `_replace` is slow and this happens in most turns."""
        return Player(self.start, self.points + points, (*self.trophies, ghoul), *self[3:])

    def with_wounds(self, wounds: int) -> "Player":
        return Player(self.start, self.points, self.trophies, self.items, wounds, *self[5:])


class Theft(NamedTuple):
    """Where a stolen card went. Only the two players know which card it is."""

    number: int
    owner: int
    thief: int
    # The thief's hand or wounds; then the owner's discards, and the deck made from them.
    place: Literal["hand", "wounds", "discards", "deck"]


class Attempt(NamedTuple):
    """The mover's Action, announced and not yet carried out."""

    # The card and any Value card with it. Empty when a token is moved from `origin`.
    cards: Cards = ()
    origin: str | None = None
    square: str | None = None
    victim: int | None = None


class Task(NamedTuple):
    """An effect that is still to be carried out, by or for one seat."""

    seat: int
    deed: Deed
    # The house rules that led to it, by their places. The last is its own.
    chain: tuple[int, ...] = ()
    # The cards played for it, and their target.
    cards: Cards = ()
    square: str | None = None
    victim: int | None = None


@dataclass(slots=True)
class Battle:
    fighter: int
    square: str
    # The Ghoul's token, and what it shows.
    token: Token
    strength: int
    points: int
    # Initial Combat, the fighter's total after every card so far, and the least total that wins.
    combat: int
    total: int
    needed: int
    laid: Cards = ()
    challengers: tuple[int, ...] = ()
    challenge: Cards = ()
    answer: Cards = ()
    # None until it is decided. A decided battle stays on the table until the next action.
    won: bool | None = None
    # What losing it cost.
    wounds: int = 0

    @property
    def challenger(self) -> int | None:
        """The first, if the options allow several."""
        return self.challengers[0] if self.challengers else None

    def copy(self) -> "Battle":
        return Battle(
            self.fighter,
            self.square,
            self.token,
            self.strength,
            self.points,
            self.combat,
            self.total,
            self.needed,
            self.laid,
            self.challengers,
            self.challenge,
            self.answer,
            self.won,
            self.wounds,
        )


# What everyone saw of one seat's cards: the seat, what happened, and its details.
#   "draws", "discards", "loses", "is robbed", "loses from the deck", "heals": how many
#   "plays": the cards      "gets back": the stolen card, or "?"      "reshuffles": None
#   "chooses": the action, with only a count of any discards, and the `Backdrop` to it
#   "moves": an action in the turn, the `Backdrop`, and the tokens and what was left of the turn
Sight = tuple[int, str, Any]
# The phase, players, squares, hand sizes, mover, waiting seats, and the battle's fields.
Backdrop = tuple[Any, ...]


class Walk(NamedTuple):
    """The latest move of a playing piece: its two ends, or its whole path if that was typed."""

    seat: int
    squares: tuple[str, ...]
    hopped: bool = False


@dataclass(slots=True)
class Table:
    """All that is public. Lists have an item for each seat."""

    players: tuple[Player, ...]
    # Where each piece stands. None before the start and after death.
    squares: list[str | None]
    # The numbers of the tokens on that square which the player has already dealt with.
    passed: list[tuple[int, ...]]
    # A hand's size includes its stolen cards.
    hand_sizes: list[int]
    deck_sizes: list[int]
    # The cards that went face up to each discard pile since it was last shuffled.
    played: list[Cards]
    # The tokens on each square that has any, the top one last.
    stacks: dict[str, tuple[Token, ...]]
    # How many tokens have been numbered, and the faces of those that were turned up.
    tokens_made: int = 0
    revealed: tuple[str, ...] = ()
    thefts: tuple[Theft, ...] = ()

    phase: Phase = "start"
    actor: int | None = 0
    result: Result | None = None
    # Whose turn it is, and how many turns have begun.
    mover: int = 0
    turns: int = 0
    # The squares that the mover may still go (0 once the move is spent), and whether over tokens.
    steps: int = 0
    hopping: bool = False
    can_act: bool = False
    # Zone has played one Action card, and may give up his move for another.
    second_card: bool = False
    # How many cards were played in this turn that take neither a move nor an Action.
    extras: int = 0

    attempt: Attempt | None = None
    battle: Battle | None = None
    walk: Walk | None = None
    # The seats to ask after the actor, and those owed a token to reveal.
    waiting: tuple[int, ...] = ()
    reveals: tuple[int, ...] = ()
    # What cards and house rules have still to do, and what they interrupted.
    tasks: tuple[Task, ...] = ()
    sequel: Sequel = ""
    # Each house rule that another has set off since there were no tasks, and for which seat.
    set_off: tuple[tuple[int, int], ...] = ()
    # Plain tuples, as each action adds one or two. belief.py reads them.
    history: tuple[Sight, ...] = ()

    def copy(self) -> "Table":
        return Table(
            self.players,
            self.squares.copy(),
            self.passed.copy(),
            self.hand_sizes.copy(),
            self.deck_sizes.copy(),
            self.played.copy(),
            self.stacks.copy(),
            self.tokens_made,
            self.revealed,
            self.thefts,
            self.phase,
            self.actor,
            self.result,
            self.mover,
            self.turns,
            self.steps,
            self.hopping,
            self.can_act,
            self.second_card,
            self.extras,
            self.attempt,
            self.battle and self.battle.copy(),
            self.walk,
            self.waiting,
            self.reveals,
            self.tasks,
            self.sequel,
            self.set_off,
            self.history,
        )

    def note_choice(self, seat: int, phase: Phase, action: "Action") -> None:
        """Before it is carried out, with all that a bot's choice there rests on."""
        fight = self.battle
        numbers = fight and (
            fight.fighter,
            fight.square,
            fight.token,
            fight.strength,
            fight.points,
            fight.combat,
            fight.total,
            fight.needed,
            fight.laid,
            fight.challengers,
            fight.challenge,
        )
        backdrop = (
            phase,
            self.players,
            tuple(self.squares),
            tuple(self.hand_sizes),
            self.mover,
            self.waiting,
            numbers,
        )
        if phase == "turn":
            field = (tuple(self.stacks.items()), tuple(self.passed), self.revealed, self.turns)
            left = (self.steps, self.hopping, self.can_act, self.second_card)
            self.history += ((seat, "moves", (action, backdrop, field + left)),)
        else:
            cards = len(action.cards) if phase == "replenish" else action.cards
            self.history += ((seat, "chooses", (action.verb, cards, backdrop)),)

    def set_player(self, seat: int, player: Player) -> None:
        players = list(self.players)
        players[seat] = player
        self.players = tuple(players)

    def put_token(self, square: str, token: Token) -> None:
        self.stacks[square] = (*self.stacks.get(square, ()), token)

    def make_token(self, square: str, face: str) -> Token:
        """Put down the Hole or the Debris of a card."""
        token = Token(self.tokens_made, face)
        self.tokens_made += 1
        self.put_token(square, token)
        return token

    def take_token(self, square: str, token: Token) -> None:
        stack = self.stacks[square]
        if len(stack) == 1:
            del self.stacks[square]
        else:
            self.stacks[square] = tuple([other for other in stack if other != token])

    def after(self, seat: int) -> tuple[int, ...]:
        """The other seats in play order, from the left of `seat`."""
        return _AFTER[len(self.players)][seat]

    def occupants(self, square: str | None) -> tuple[int, ...]:
        """Who stands on a square, in play order from the mover's left."""
        if square is None or square not in self.squares:
            return ()
        if self.squares.count(square) == 1:
            return (self.squares.index(square),)
        order = (*self.after(self.mover), self.mover)
        return tuple([seat for seat in order if self.squares[seat] == square])

    def can_react(self, seat: int) -> bool:
        """Whether a seat is asked. It rests on nothing secret, so asking betrays no card."""
        return self.hand_sizes[seat] > 0 and not self.players[seat].in_hole

    def fighting(self, seat: int) -> Battle | None:
        """The seat's battle, if it is not yet decided."""
        battle = self.battle
        return battle if battle and battle.won is None and battle.fighter == seat else None

    def may_play_action_card(self) -> bool:
        return self.can_act or (self.second_card and self.steps > 0)

    def leading_rival(self, seat: int) -> int | None:
        """The living opponent with the most points."""
        best, most = None, -1
        for other in self.after(seat):
            player = self.players[other]
            if player.points > most and not player.dead:
                best, most = other, player.points
        return best

    def stolen_by(self, seat: int, place: str = "hand") -> list[Theft]:
        return [theft for theft in self.thefts if theft.thief == seat and theft.place == place]

    def own_cards(self, seat: int) -> int:
        """The size of a hand without its stolen cards."""
        size = self.hand_sizes[seat]
        for theft in self.thefts:
            if theft.thief == seat and theft.place == "hand":
                size -= 1
        return size

    def own_wounds(self, seat: int) -> int:
        """The size of a wound pile without its stolen cards."""
        return self.players[seat].wounds - len(self.stolen_by(seat, "wounds"))

    def next_layer(self, seat: int) -> Token | None:
        """The uppermost token under a player that is still to be resolved."""
        for token in reversed(self.stacks.get(self.squares[seat] or "", ())):
            if token.number not in self.passed[seat]:
                return token
        return None


_AFTER = {
    players: [tuple((seat + n) % players for n in range(1, players)) for seat in range(players)]
    for players in (2, 3, 4)
}


@dataclass(slots=True)
class LastGameState:
    """At a real table, any secret may be "?"."""

    table: Table
    hands: list[Cards]
    # Each deck has its top card last.
    decks: list[Cards]
    # What went face down to each discard pile.
    discards: list[Cards]
    wounds: list[Cards]
    # The faces of the face-down tokens, by number.
    faces: dict[int, str]
    # For each seat, the cards of the thefts that it was party to, by number.
    loot: list[dict[int, str]]

    def copy(self) -> "LastGameState":
        return LastGameState(
            self.table.copy(),
            self.hands.copy(),
            self.decks.copy(),
            self.discards.copy(),
            self.wounds.copy(),
            self.faces.copy(),
            [known.copy() for known in self.loot],
        )


# Actions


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
    # The seat that it is played on.
    victim: int | None = None
    # Who plays a Specialty card unasked, in the record of a real game.
    by: int | None = None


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


@functools.lru_cache(4096)
def of_cards(verb: Verb, cards: Cards) -> Action:
    """A bot lays and discards the same few sets again and again."""
    return Action(verb, cards)
