"""What cards and house rules do. Each effect is one record, which rules, bots and board all read.

docs/developers/adding-a-card-effect.md shows how to add one.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Final, Literal, NamedTuple, get_args

from ghoulash_lab.games.last_game import battle, encounters, movement, piles, wounds
from ghoulash_lab.games.last_game.box import (
    HIDDEN,
    MAX_NUMBER,
    Box,
    Card,
    Cards,
    CardType,
    Deed,
    Target,
)
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Attempt, Phase, Player, Table, Task
from ghoulash_lab.games.last_game.tasks import reached
from ghoulash_lab.language import counted, marked

# When `greedy` thinks of a card, in the order of its turn.
Moment = Literal[
    "never",
    "first",
    "before moving",  # only while it has its Action
    "token chosen",  # it knows which token it is heading for
    "token out of reach",  # a plain move would not get there
    "last",  # it has moved, and still has its Action
    "short in battle",  # it would otherwise concede
]


class Play:
    """One use of an effect: for which seat, how much of it, and at what."""

    __slots__ = ("amount", "box", "by", "cards", "deed", "seat", "square", "table", "victim")

    def __init__(
        self,
        box: Box,
        table: Table,
        by: int,
        deed: Deed,
        square: str | None = None,
        victim: int | None = None,
        cards: Cards = (),
    ) -> None:
        self.box = box
        self.table = table
        self.deed = deed
        self.amount = deed.amount
        # The card, and any Value card that goes with it. A house rule has none.
        self.cards = cards
        self.square = square or ""
        # Who chose the target, and the player chosen, who is the same if nobody was named.
        self.by = by
        self.victim = by if victim is None else victim
        # Whose effect it is: who draws, heals or steals.
        self.seat = self.victim if deed.who == "rival" else by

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
    # The same after a player's name, as in "draws 2 cards". Without it, no house rule can do it.
    does: Callable[[Deed], str] | None = None

    # When it is legal. An "Action" takes the turn's Action, and is open to Inaction.
    type: CardType = ""
    phases: tuple[Phase, ...] = ("turn",)
    # The least `amount` that it may have, or None if it takes none. With 0 it may be left out.
    least_amount: int | None = None
    # Whether an amount of 1 or more may be left out too.
    amount_is_optional: bool = False
    # Whether it can be `lasting`; and whom it cannot be for, so that such a house rule is refused.
    can_last: bool = False
    is_for_the_living: bool = False
    is_the_movers: bool = False
    # A face-down token, an opponent, or any square within reach.
    target: Target = ""
    takes_a_value: bool = False
    is_legal: Callable[[Play], bool] = lambda play: True
    # The rule that a play breaks if it is not legal, or lacks its target.
    refusal: str = ""

    # What it does, and whether a positive amount of it is bad for the player whose effect it is.
    harms: bool = False
    carry_out: Callable[[Referee, Play], None] = lambda referee, play: None

    # What it is worth to `greedy`: when it is played, and whether it is kept for a later turn.
    moment: Moment = "never"
    # The second argument is how many squares the chosen token lies beyond the move.
    is_wanted: Callable[[Play, int], bool] = lambda play, short: True
    is_kept: Callable[[Player], bool] = lambda player: False
    # What one of its amount is worth, in cards, where a card has several effects to weigh.
    worth: float = 1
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


def target_of(deed: Deed) -> Target:
    return "player" if deed.who == "rival" else EFFECTS[deed.effect].target


def is_allowed(play: Play) -> bool:
    """Whether the play has the target that it takes, and is legal."""
    effect, square = EFFECTS[play.deed.effect], play.square
    target = effect.target
    if target == "square":
        if not movement.card_reaches(play.box, play.table, play.by, square):
            return False
    elif target == "token":
        stack = play.table.stacks.get(square)
        if not stack or stack[-1].face != HIDDEN:
            return False
    elif play.victim == play.by and (target == "player" or play.deed.who == "rival"):
        return False
    if play.player.dead and (effect.is_for_the_living or not play.box.dead_play_on):
        return False
    return effect.is_legal(play)


def may_play(
    box: Box, table: Table, seat: int, card: Card, square: str | None, victim: int | None
) -> bool:
    """A card with a target must suit that target. Any other must do something."""
    if card.target or (not card.deeds and card.deed.who == "player"):
        return is_allowed(Play(box, table, seat, card.deed, square, victim))
    return any(
        is_allowed(Play(box, table, each, deed))
        for deed in card.deeds or (card.deed,)
        for each in reached(table, deed.who, seat)
    )


def choices(box: Box, table: Table, seat: int, deed: Deed) -> list[tuple[str | None, int | None]]:
    """Each square or opponent that an effect could be aimed at."""
    target = target_of(deed)
    aims: list[tuple[str | None, int | None]]
    if target == "player":
        aims = [(None, rival) for rival in table.after(seat)]
    else:
        squares = sorted(movement.face_down(table)) if target == "token" else box.board.squares
        aims = [(square, None) for square in squares]
    return [aim for aim in aims if is_allowed(Play(box, table, seat, deed, aim[0], aim[1]))]


def helps(deed: Deed) -> bool:
    """Whether it is good for the player whose effect it is."""
    return (deed.amount < 0) == EFFECTS[deed.effect].harms


_NOT_DEAD: Final = marked("that card does nothing for the dead")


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


def _raise_combat(referee: Referee, seat: int, change: int) -> None:
    fight = referee.table.battle
    assert fight
    fight.combat += change
    fight.total += change
    if referee.log:
        sentence = marked("{who} now has Initial Combat {combat}: {total} against {strength}.")
        referee.log.tell(
            sentence, seat, combat=fight.combat, total=fight.total, strength=fight.strength
        )


def _short_of_the_ghoul(play: Play) -> int:
    fight = play.table.fighting(play.seat)
    return fight.strength - fight.combat if fight else 0


MATCH: Final = Effect(
    "match",
    does=lambda deed: marked("raises Initial Combat to the Ghoul’s strength"),
    text=lambda box, amount: marked("Combat rises to the Ghoul’s"),
    picture=(
        Icon("burst", -26, 26, 56),
        Ink("M-8 -20L-40 -10L-22 4ZM20 8L10 40L-4 22Z", "white"),
        Ink("M-26 4Q4 -50 47 -47Q50 -4 -4 26Z", "lilac"),
        Ink((18, -18, 9), "goo"),
    ),
    phases=("lay", "answer"),
    is_legal=lambda play: _short_of_the_ghoul(play) > 0,
    refusal=marked("that card is for your own battle with a stronger Ghoul"),
    carry_out=lambda referee, play: _raise_combat(referee, play.seat, _short_of_the_ghoul(play)),
    is_kept=lambda player: not player.dead,
    combat_worth=4,
)


# Action cards


def _heals(deed: Deed) -> str:
    if not deed.amount:
        return marked("heals every wound")
    return marked("heals {wounds}", wounds=counted(deed.amount, "wound"))


def _heal_text(box: Box, amount: int) -> str:
    if not amount:
        return marked("Heal all your wounds")
    return marked("Heal {wounds}", wounds=counted(amount, "wound"))


FIRST_AID: Final = Effect(
    "first-aid",
    text=_heal_text,
    does=_heals,
    picture=(Icon("kit", size=96),),
    type="Action",
    least_amount=1,
    amount_is_optional=True,
    is_for_the_living=True,
    is_legal=lambda play: play.player.wounds > 0,
    refusal=marked("First-Aid is only for the living who have wounds"),
    carry_out=lambda referee, play: wounds.heal(referee, play.seat, play.amount),
    moment="before moving",
    is_wanted=lambda play, short: play.player.wounds >= min(3, play.amount or 3),
    is_kept=lambda player: player.wounds > 0 and not player.dead,
    advice=marked("play {card} before your wounds mount up"),
)


def _steal(referee: Referee, play: Play) -> None:
    for _ in range(min(play.amount or 1, play.table.own_cards(play.victim))):
        piles.steal(referee, play.seat, play.victim)


STEAL: Final = Effect(
    "steal",
    text=lambda box, amount: (
        marked("Take {count} random rival cards", count=amount)
        if amount > 1
        else marked("Take a random rival card")
    ),
    does=lambda deed: marked(
        "steals {cards} from a rival", cards=counted(deed.amount or 1, "card")
    ),
    picture=(
        Ink(
            "M-48 -22Q-24 -34 0 -18Q24 -34 48 -22Q46 26 18 22L0 10L-18 22Q-46 26 -48 -22Z", "ember"
        ),
        Ink("M-35 -10Q-18 -14 -10 2Q-30 12 -35 -10ZM35 -10Q18 -14 10 2Q30 12 35 -10Z", "void"),
    ),
    type="Action",
    least_amount=1,
    amount_is_optional=True,
    target="player",
    is_legal=lambda play: play.table.own_cards(play.victim) > 0,
    refusal=marked("name an opponent who holds a card of their own deck"),
    carry_out=_steal,
    moment="before moving",  # the card may help in the battle to come
    advice=marked("play {card} on a rival, for a card more against a card less"),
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
    does=lambda deed: (
        marked("drops Debris with {wounds}", wounds=counted(deed.amount, "more wound"))
        if deed.amount
        else marked("drops Debris on a square")
    ),
    picture=(Icon("debris"),),
    type="Action",
    least_amount=0,
    target="square",
    takes_a_value=True,
    carry_out=_drop_debris,
    moment="last",
    advice=marked("play {card} on a rival, as each wound costs a card"),
    prompt=marked("pick a square for the Debris."),
    label=marked("Play {card} on {square}"),
    token="debris",
)


def _open_a_hole(referee: Referee, play: Play) -> None:
    hole = play.table.make_token(play.square, "hole")
    encounters.land_token(referee, play.square, hole)


HOLE: Final = Effect(
    "hole",
    text=lambda box, amount: marked("Open a Hole on any square"),
    does=lambda deed: marked("opens a Hole on a square"),
    picture=(Icon("hole"),),
    type="Action",
    target="square",
    is_legal=lambda play: not movement.has_hole(play.table, play.square),
    refusal=marked("a square takes only one Hole"),
    carry_out=_open_a_hole,
    moment="last",
    is_wanted=lambda play, short: not play.table.players[play.victim].in_hole,
    advice=marked("play {card} on a rival, who then cannot challenge or defend"),
    prompt=marked("pick a square for the Hole."),
    label=marked("Play {card} on {square}"),
    token="hole",
)


WOUND: Final = Effect(
    "wound",
    text=lambda box, amount: marked("Take {wounds}", wounds=counted(amount, "wound")),
    does=lambda deed: marked("takes {wounds}", wounds=counted(deed.amount, "wound")),
    picture=(
        Ink("M0 -48Q38 0 34 18A35 33 0 0 1 -34 18Q-38 0 0 -48Z", "ember"),
        Ink("M-18 14Q-17 28 -4 32", line="white", width=6),
    ),
    least_amount=1,
    is_for_the_living=True,
    refusal=marked("only the living can be wounded"),
    harms=True,
    carry_out=lambda referee, play: wounds.take_wounds(referee, play.seat, play.amount, "card"),
    moment="last",
    advice=marked("play {card} on a rival, as each wound costs a card"),
)


def _discard(referee: Referee, play: Play) -> None:
    table = play.table
    if table.own_cards(play.seat) > play.amount:
        table.tasks = (Task(play.seat, Deed("discard", play.amount), referee.chain), *table.tasks)
        referee.ask(play.seat, "discard")
    else:
        piles.discard(referee, play.seat, piles.own(referee.state.hands[play.seat]))


DISCARD: Final = Effect(
    "discard",
    text=lambda box, amount: marked("Discard {cards}", cards=counted(amount, "card")),
    does=lambda deed: marked("discards {cards}", cards=counted(deed.amount, "card")),
    picture=(
        Ink((-30, -42, 60, 84, 8), "night", "ember", 7),
        Ink("M-14 -14L14 14M14 -14L-14 14", line="ember", width=9),
    ),
    least_amount=1,
    is_legal=lambda play: play.table.own_cards(play.seat) > 0,
    refusal=marked("it needs a player who holds a card of their own deck"),
    harms=True,
    carry_out=_discard,
    moment="before moving",  # fewer cards can then challenge
    advice=marked("play {card} to thin a rival’s hand"),
)


# Rescue cards. Each has a phase of its own, whose rule carries it out.

INACTION: Final = Effect(
    "inaction",
    text=lambda box, amount: marked(
        "Stop a rival’s Action" if box.cancel_any_action else "Stop an Action aimed at you"
    ),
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
    text=lambda box, amount: (
        marked("Cancel {count} of a rival’s Values", count=amount)
        if amount > 1
        else marked("Cancel one of a rival’s Values")
    ),
    picture=(
        Ink("M0 -47Q18 -34 39 -34Q42 28 0 48Q-42 28 -39 -34Q-18 -34 0 -47Z", "sky"),
        Ink("M0 -34Q14 -25 28 -24Q28 18 0 35Z", "white", line="", width=1),
    ),
    type="Rescue",
    phases=("answer", "parry"),
    least_amount=1,
    amount_is_optional=True,
    is_kept=lambda player: not player.dead,
    advice=marked("play {card} to take fewer wounds"),
)


# Specialty cards that take neither the move nor the Action

_NO_MOVE: Final = marked("that card is played before moving, and there is no move left")


def _can_move(play: Play) -> bool:
    return play.seat == play.table.mover and play.table.steps > 0


def _hop(referee: Referee, play: Play) -> None:
    play.table.hopping = True


HOP: Final = Effect(
    "hop",
    text=lambda box, amount: marked("Hop tokens as you move"),
    does=lambda deed: marked("may hop tokens in this move"),
    picture=(
        Ink("M-42 32Q-8 -84 36 20M14 10L39 28L46 -2", line="lilac", width=11),
        Ink((-3, 26, 16), "moss", "goo", 5),
    ),
    is_the_movers=True,
    is_legal=_can_move,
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
    does=lambda deed: marked("may move {squares}", squares=counted(deed.amount, "more square")),
    picture=(Ink("M-38 -32L-8 0L-38 32M6 -32L36 0L6 32", line="lilac", width=15),),
    least_amount=1,
    is_the_movers=True,
    is_legal=_can_move,
    refusal=_NO_MOVE,
    carry_out=_sprint,
    moment="token out of reach",
    is_wanted=lambda play, short: 0 < short <= play.amount,
    advice=marked("play {card} to reach a token this turn"),
)


def _peek(referee: Referee, play: Play) -> None:
    encounters.peek(referee, play.seat, play.square)
    if play.amount > 1:
        again = Task(play.seat, Deed("peek", play.amount - 1), referee.chain)
        play.table.tasks = (again, *play.table.tasks)


PEEK: Final = Effect(
    "peek",
    text=lambda box, amount: (
        marked("Look under {tokens}", tokens=counted(amount, "token"))
        if amount > 1
        else marked("Look under one token")
    ),
    does=lambda deed: marked("looks under {tokens}", tokens=counted(deed.amount or 1, "token")),
    picture=(
        Ink("M-50 0Q0 -62 50 0Q0 62 -50 0Z", "white"),
        Ink((0, 0, 17), "void", "lilac", 10),
    ),
    least_amount=1,
    amount_is_optional=True,
    target="token",
    is_legal=lambda play: play.table.stacks[play.square][-1].number not in play.player.peeked,
    refusal=marked("name a face-down token that you have not looked under"),
    carry_out=_peek,
    moment="token chosen",
    advice=marked("play {card} to see the token before you walk to it"),
    prompt=marked("pick a token to look under it."),
    label=marked("Look under the token on {square}"),
)

DRAW: Final = Effect(
    "draw",
    text=lambda box, amount: marked("Draw {cards}", cards=counted(amount, "card")),
    does=lambda deed: marked("draws {cards}", cards=counted(deed.amount, "card")),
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

HEAL: Final = Effect(
    "heal",
    text=_heal_text,
    does=_heals,
    picture=(Ink("M-14 -42H14V-14H42V14H14V42H-14V14H-42V-14H-14Z", "goo"),),
    least_amount=1,
    is_for_the_living=True,
    is_legal=lambda play: play.player.wounds > 0,
    refusal=marked("only the living who have wounds can heal"),
    carry_out=lambda referee, play: wounds.heal(referee, play.seat, play.amount),
    moment="first",
    advice=marked("play {card} at once, as it does not use your Action"),
)


# Changes to a player's numbers, which may be negative

POINTS: Final = Effect(
    "points",
    text=lambda box, amount: marked(
        "Gain {points}" if amount > 0 else "Lose {points}",
        points=counted(abs(amount), "Victory Point"),
    ),
    does=lambda deed: marked(
        "gains {points}" if deed.amount > 0 else "loses {points}",
        points=counted(abs(deed.amount), "Victory Point"),
    ),
    picture=(Ink("M0 -46L14 -16L46 -12L22 11L29 43L0 27L-29 43L-22 11L-46 -12L-14 -16Z", "goo"),),
    least_amount=-MAX_NUMBER,
    is_for_the_living=True,
    is_legal=lambda play: play.amount > 0 or play.player.points > 0,
    refusal=marked("only the living gain points, and only those who have some lose them"),
    carry_out=lambda referee, play: battle.award(referee, play.seat, play.amount),
    moment="first",
    worth=4,
    advice=marked("play {card} at once, for the points"),
)


def _change_combat(referee: Referee, play: Play) -> None:
    boosts, in_battle = play.player.boosts, play.table.fighting(play.seat)
    if play.deed.lasting:
        boosts = boosts._replace(combat=boosts.combat + play.amount)
    elif not in_battle:
        boosts = boosts._replace(next_combat=boosts.next_combat + play.amount)
    play.table.set_player(play.seat, play.player._replace(boosts=boosts))
    if in_battle:
        _raise_combat(referee, play.seat, play.amount)
    elif referee.log:
        referee.log.tell("{who} {does}.", play.seat, does=_combat_changes(play.deed))


def _combat_changes(deed: Deed) -> str:
    return marked(
        "gets {change:+} Initial Combat for good"
        if deed.lasting
        else "gets {change:+} Initial Combat for one battle",
        change=deed.amount,
    )


COMBAT: Final = Effect(
    "combat",
    text=lambda box, amount: marked("{change:+} Initial Combat", change=amount),
    does=_combat_changes,
    picture=(Icon("burst"), Ink("M0 -20V20M-20 0H20", width=9)),
    least_amount=-MAX_NUMBER,
    can_last=True,
    is_for_the_living=True,
    refusal=_NOT_DEAD,
    carry_out=_change_combat,
    moment="short in battle",
    is_kept=lambda player: not player.dead,
    advice=marked("play {card} to sway a battle"),
)


def _change_movement(referee: Referee, play: Play) -> None:
    boosts, moving = play.player.boosts, _can_move(play)
    if play.deed.lasting:
        boosts = boosts._replace(movement=boosts.movement + play.amount)
    elif not moving:
        boosts = boosts._replace(next_move=boosts.next_move + play.amount)
    play.table.set_player(play.seat, play.player._replace(boosts=boosts))
    if moving:
        play.table.steps = max(1, play.table.steps + play.amount)
    if referee.log:
        referee.log.tell("{who} {does}.", play.seat, does=_movement_changes(play.deed))


def _movement_changes(deed: Deed) -> str:
    return marked(
        "gets {change:+} Movement for good"
        if deed.lasting
        else "gets {change:+} Movement for one move",
        change=deed.amount,
    )


MOVEMENT: Final = Effect(
    "movement",
    text=lambda box, amount: marked("{change:+} Movement", change=amount),
    does=_movement_changes,
    picture=(Ink("M-42 0H36M6 -32L38 0L6 32", line="lilac", width=15),),
    least_amount=-MAX_NUMBER,
    can_last=True,
    is_for_the_living=True,
    refusal=_NOT_DEAD,
    carry_out=_change_movement,
    moment="first",  # it is discarded otherwise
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
        *(VALUE, MATCH, FIRST_AID, STEAL, DEBRIS, HOLE, WOUND, DISCARD, INACTION, PARRY),
        *(HOP, SPRINT, PEEK, DRAW, HEAL, POINTS, COMBAT, MOVEMENT, UNSHOWN),
    )
}
# The names of the effects that can be played in each phase.
PLAYED_IN: Final = {
    phase: frozenset([name for name, effect in EFFECTS.items() if phase in effect.phases])
    for phase in get_args(Phase)
}


def effect_of(box: Box, card: str) -> Effect:
    return EFFECTS[box.cards[card].effect]


def is_free(card: Card) -> bool:
    """Whether it is a Specialty with no second label, which takes neither a move nor an Action."""
    return not card.type and card.effect != UNSHOWN.name


def takes_a_value(card: Card) -> bool:
    return card.type == "Action" and EFFECTS[card.effect].takes_a_value


def touched(box: Box, table: Table, attempt: Attempt) -> list[int]:
    """The mover's opponents whom an Action would affect, in play order."""
    squares, seats = (attempt.origin, attempt.square), [attempt.victim]
    if attempt.cards:
        card = box.cards[attempt.cards[0]]
        if card.deeds or card.deed.who != "player":
            for deed in card.deeds or (card.deed,):
                seats += reached(table, deed.who, table.mover)
    found = []
    for seat in table.after(table.mover):
        square = table.squares[seat]
        if seat in seats or (square and square in squares):
            found.append(seat)
    return found
