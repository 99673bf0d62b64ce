"""What cards do. Each effect is one record, which the rules, the bots and the board all read.

docs/developers/adding-a-card-effect.md shows how to add one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, get_args

from ghoulash_lab.games.last_game import encounters, movement, piles, wounds
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards, CardType
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Attempt, Phase, Player, Table
from ghoulash_lab.language import counted, marked

# When `greedy` thinks of a card, in the order of its turn.
Moment = Literal[
    "never",
    "first",
    "before moving",  # only while it has its Action
    "token chosen",  # it knows which token it is heading for
    "token out of reach",  # a plain move would not get there
    "last",  # it has moved, and still has its Action
]


class Play:
    """One use of an effect: by which seat, how much of it, and at what."""

    __slots__ = ("amount", "box", "cards", "seat", "square", "table", "victim")

    def __init__(
        self, box: Box, table: Table, cards: Cards, square: str | None, victim: int | None
    ) -> None:
        self.box = box
        self.table = table
        self.seat = table.mover
        # The card, and any Value card that goes with it.
        self.cards = cards
        self.amount = box.cards[cards[0]].amount
        self.square = square or ""
        # The seat that it is played on, which is the player's own unless another is named.
        self.victim = self.seat if victim is None else victim

    @property
    def player(self) -> Player:
        return self.table.players[self.seat]


class Ink(NamedTuple):
    """One shape of a picture, in a box from -50 to 50. Colours are those of scene/theme.py."""

    # An SVG path, a circle as (x, y, radius), or a box as (x, y, width, height, corner radius).
    shape: str | tuple[int, ...]
    fill: str = ""
    line: str = "outline"
    width: int = 4


class Icon(NamedTuple):
    """One of the pictures that the games share."""

    name: str
    x: int = 0
    y: int = 0
    size: int = 100


@dataclass(frozen=True, slots=True)
class Effect:
    """Only `name`, `text` and `picture` have no default."""

    # As a box file spells it.
    name: str

    # How it reads: the words on the card, for its amount, and its picture.
    text: Callable[[Box, int], str]
    picture: tuple[Ink | Icon, ...]

    # When it is legal. An "Action" takes the turn's Action, and is open to Inaction.
    type: CardType = ""
    phases: tuple[Phase, ...] = ("turn",)
    # The least `amount` that a card may have, or None if it takes none. With 0 it may be left out.
    least_amount: int | None = None
    # A face-down token; or, for an Action, an opponent or any square within reach.
    target: Literal["", "token", "player", "square"] = ""
    takes_a_value: bool = False
    is_legal: Callable[[Play], bool] = lambda play: True
    # The rule that a play breaks if it is not legal, or lacks its target.
    refusal: str = ""

    # What it does in a turn.
    carry_out: Callable[[Referee, Play], None] = lambda referee, play: None

    # What it is worth to `greedy`: when it is played, and whether it is kept for a later turn.
    moment: Moment = "never"
    # The second argument is how many squares the chosen token lies beyond the move.
    is_wanted: Callable[[Play, int], bool] = lambda play, short: True
    is_kept: Callable[[Player], bool] = lambda player: False
    # What it adds to a total in battle, near enough.
    combat_worth: int = 0
    # The reason that a hint gives.
    advice: str = marked("play {card} now")

    # On the board: the instruction once the card is picked, and the label of each target.
    prompt: str = marked("play {card} now?")
    label: str = marked("Play {card}")
    # For a player as the target, the button. For a square, the token to show there.
    button: str = marked("Against {whom}")
    token: str = ""


def is_allowed(effect: Effect, play: Play) -> bool:
    """Whether the play has the target that the effect takes, and is legal."""
    target, square = effect.target, play.square
    if target == "square" and not movement.card_reaches(play.box, play.table, square):
        return False
    if target == "token":
        stack = play.table.stacks.get(square)
        if not stack or stack[-1].face != HIDDEN:
            return False
    return (target != "player" or play.victim != play.seat) and effect.is_legal(play)


# Value cards, and the Specialty that is laid with them. battle.py and the odds add these up.

VALUE: Final = Effect(
    "value",
    text=lambda box, amount: marked("Use in a battle or challenge"),
    picture=(),  # its number
    type="Value",
    phases=("lay", "challenge", "answer"),
    least_amount=1,
    is_kept=lambda player: True,
)

MATCH: Final = Effect(
    "match",
    text=lambda box, amount: marked("Combat rises to the Ghoul’s"),
    picture=(
        Icon("burst", -26, 26, 56),
        Ink("M-8 -20L-40 -10L-22 4ZM20 8L10 40L-4 22Z", "white"),
        Ink("M-26 4Q4 -50 47 -47Q50 -4 -4 26Z", "lilac"),
        Ink((18, -18, 9), "goo"),
    ),
    phases=("lay", "answer"),
    is_kept=lambda player: not player.dead,
    combat_worth=4,
)


# Action cards

FIRST_AID: Final = Effect(
    "first-aid",
    text=lambda box, amount: marked("Heal all your wounds"),
    picture=(Icon("kit", size=96),),
    type="Action",
    is_legal=lambda play: play.player.wounds > 0 and not play.player.dead,
    refusal=marked("First-Aid is only for the living who have wounds"),
    carry_out=lambda referee, play: wounds.heal(referee, play.seat),
    moment="before moving",
    is_wanted=lambda play, short: play.player.wounds >= 3,
    is_kept=lambda player: player.wounds > 0 and not player.dead,
    advice=marked("play {card} before your wounds mount up"),
)

STEAL: Final = Effect(
    "steal",
    text=lambda box, amount: marked("Take a random rival card"),
    picture=(
        Ink(
            "M-48 -22Q-24 -34 0 -18Q24 -34 48 -22Q46 26 18 22L0 10L-18 22Q-46 26 -48 -22Z", "ember"
        ),
        Ink("M-35 -10Q-18 -14 -10 2Q-30 12 -35 -10ZM35 -10Q18 -14 10 2Q30 12 35 -10Z", "void"),
    ),
    type="Action",
    target="player",
    is_legal=lambda play: play.table.own_cards(play.victim) > 0,
    refusal=marked("name an opponent who holds a card of their own deck"),
    carry_out=lambda referee, play: piles.steal(referee, play.seat, play.victim),
    moment="before moving",  # the card may help in the battle to come
    advice=marked("play {card} on your leading rival, for a card more against a card less"),
    prompt=marked("steal from whom?"),
    label=marked("Steal from {whom}"),
    button=marked("From {whom}"),
)


def _drop_debris(referee: Referee, play: Play) -> None:
    play.table.make_token(play.square, "debris")
    attempt = Attempt(play.cards, None, play.square)
    encounters.strike_with_debris(referee, attempt, play.amount, play.table.occupants(play.square))


DEBRIS: Final = Effect(
    "debris",
    text=lambda box, amount: marked(
        "Deal {wounds}, plus a Value", wounds=counted(box.debris_wounds + amount, "wound")
    ),
    picture=(Icon("debris"),),
    type="Action",
    least_amount=0,
    target="square",
    takes_a_value=True,
    carry_out=_drop_debris,
    moment="last",
    advice=marked("play {card} on your leading rival, as each wound costs a card"),
    prompt=marked("click a square for the Debris."),
    label=marked("Play {card} on {square}"),
    token="debris",
)


def _open_a_hole(referee: Referee, play: Play) -> None:
    hole = play.table.make_token(play.square, "hole")
    encounters.land_token(referee, play.square, hole)


HOLE: Final = Effect(
    "hole",
    text=lambda box, amount: marked("Open a Hole on any square"),
    picture=(Icon("hole"),),
    type="Action",
    target="square",
    is_legal=lambda play: not movement.has_hole(play.table, play.square),
    refusal=marked("a square takes only one Hole"),
    carry_out=_open_a_hole,
    moment="last",
    is_wanted=lambda play, short: not play.table.players[play.victim].in_hole,
    advice=marked("play {card} on your leading rival, who then cannot challenge or defend"),
    prompt=marked("click a square for the Hole."),
    label=marked("Play {card} on {square}"),
    token="hole",
)


# Rescue cards. Each has a phase of its own, whose rule carries it out.

INACTION: Final = Effect(
    "inaction",
    text=lambda box, amount: marked("Stop an Action aimed at you"),
    picture=(
        Ink(
            "M0 -37h0a37 37 0 0 1 37 37v0a37 37 0 0 1 -37 37h0a37 37 0 0 1 -37 -37v0"
            "a37 37 0 0 1 37 -37zM-26 -26L26 26",
            line="sky",
            width=15,
        ),
    ),
    type="Rescue",
    phases=("inaction",),
    advice=marked("play {card} to stop what is aimed at you"),
)

PARRY: Final = Effect(
    "parry",
    text=lambda box, amount: marked("Ignore a Value aimed at you"),
    picture=(
        Ink("M0 -47Q18 -34 39 -34Q42 28 0 48Q-42 28 -39 -34Q-18 -34 0 -47Z", "sky"),
        Ink("M0 -34Q14 -25 28 -24Q28 18 0 35Z", "white", line="", width=1),
    ),
    type="Rescue",
    phases=("answer", "parry"),
    is_kept=lambda player: not player.dead,
    advice=marked("play {card} to take fewer wounds"),
)


# Specialty cards that take neither the move nor the Action

_NO_MOVE: Final = marked("that card is played before moving, and there is no move left")


def _hop(referee: Referee, play: Play) -> None:
    play.table.hopping = True


HOP: Final = Effect(
    "hop",
    text=lambda box, amount: marked("Hop tokens as you move"),
    picture=(
        Ink("M-42 32Q-8 -84 36 20M14 10L39 28L46 -2", line="lilac", width=11),
        Ink((-3, 26, 16), "moss", "goo", 5),
    ),
    is_legal=lambda play: play.table.steps > 0,
    refusal=_NO_MOVE,
    carry_out=_hop,
    moment="token out of reach",
    is_wanted=lambda play, short: short <= 0 and not play.table.hopping,
    advice=marked("play {card} to pass over any token in your way"),
)


def _sprint(referee: Referee, play: Play) -> None:
    play.table.steps += play.amount


SPRINT: Final = Effect(
    "sprint",
    text=lambda box, amount: marked("Move {squares}", squares=counted(amount, "more square")),
    picture=(Ink("M-38 -32L-8 0L-38 32M6 -32L36 0L6 32", line="lilac", width=15),),
    least_amount=1,
    is_legal=lambda play: play.table.steps > 0,
    refusal=_NO_MOVE,
    carry_out=_sprint,
    moment="token out of reach",
    is_wanted=lambda play, short: 0 < short <= play.amount,
    advice=marked("play {card} to reach a token this turn"),
)

PEEK: Final = Effect(
    "peek",
    text=lambda box, amount: marked("Look under one token"),
    picture=(
        Ink("M-50 0Q0 -62 50 0Q0 62 -50 0Z", "white"),
        Ink((0, 0, 17), "void", "lilac", 10),
    ),
    target="token",
    is_legal=lambda play: play.table.stacks[play.square][-1].number not in play.player.peeked,
    refusal=marked("name a face-down token that you have not looked under"),
    carry_out=lambda referee, play: encounters.peek(referee, play.seat, play.square),
    moment="token chosen",
    advice=marked("play {card} to see the token before you walk to it"),
    prompt=marked("click a token to look under it."),
    label=marked("Look under the token on {square}"),
)

DRAW: Final = Effect(
    "draw",
    text=lambda box, amount: marked("Draw {cards}", cards=counted(amount, "card")),
    picture=(
        Ink((-40, -44, 54, 72, 8), "night", "lilac", 7),
        Ink((-14, -28, 54, 72, 8), "lilac"),
        Ink("M13 -8V24M-3 8H29", width=9),
    ),
    least_amount=1,
    carry_out=lambda referee, play: piles.draw(referee, play.seat, play.amount),
    moment="first",
    # After so many cards in one turn, drawing is only going round in a circle.
    is_wanted=lambda play, short: play.table.extras < 50,
    advice=marked("play {card} at once, as it does not use your Action"),
)


# A card that has not been shown. It is played in no phase, and no box can name it.
UNSHOWN: Final = Effect(
    "hidden", text=lambda box, amount: marked("Not yet shown"), picture=(), phases=()
)

# Of two effects with the same moment, `greedy` tries the earlier.
EFFECTS: Final = {
    effect.name: effect
    for effect in (
        *(VALUE, MATCH, FIRST_AID, STEAL, DEBRIS, HOLE, INACTION, PARRY),
        *(HOP, SPRINT, PEEK, DRAW, UNSHOWN),
    )
}
# The names of the effects that can be played in each phase.
PLAYED_IN: Final = {
    phase: frozenset([name for name, effect in EFFECTS.items() if phase in effect.phases])
    for phase in get_args(Phase)
}


def effect_of(box: Box, card: str) -> Effect:
    return EFFECTS[box.cards[card].effect]
