"""Encounter Tokens: how they are turned up, and what they do to the players on their square."""

from collections import Counter

from ghoulash_lab.engine.chance import UNKNOWN, OutcomeNeededError
from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.last_game import piles
from ghoulash_lab.games.last_game.battle import face_the_ghoul
from ghoulash_lab.games.last_game.box import HIDDEN
from ghoulash_lab.games.last_game.movement import other_pads
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Action, Attempt, Token
from ghoulash_lab.games.last_game.tasks import set_off
from ghoulash_lab.games.last_game.wounds import heal, take_wounds
from ghoulash_lab.language import marked


def encounter(referee: Referee, square: str, token: Token, seats: tuple[int, ...]) -> None:
    """Resolve one layer. Obstacles strike all of `seats`; the rest fall to the first who can."""
    table = referee.table
    if token.face == HIDDEN:
        token = turn_up(referee, seats[0], square, token)
    effect = referee.box.faces[token.face].effect
    if effect == "ghoul":
        face_the_ghoul(referee, seats[0], square, token)
    elif effect == "debris":
        for seat in seats:
            _meet_debris(referee, seat)
    elif effect == "hole":
        for seat in seats:
            _fall(referee, seat, token)
    else:
        able = tuple([seat for seat in seats if not table.players[seat].in_hole])
        if effect == "first-aid":
            _offer_kit(referee, token, able)
        elif effect == "pad":
            table.passed[seats[0]] += (token.number,)
            if other_pads(referee.box, table, square):
                referee.ask(seats[0], "pad")
        elif able:
            _pick_up(referee, able[0], square, token)


def land_token(referee: Referee, square: str, token: Token) -> None:
    """Whoever stands where a token is put down meets it at once."""
    if occupants := referee.table.occupants(square):
        encounter(referee, square, token, occupants)


def turn_up(referee: Referee, seat: int, square: str, token: Token) -> Token:
    """Reveal a token. Of two Holes on a square the upper goes, and the other is returned."""
    table = referee.table
    face = _face(referee, square, token, secret=False)
    del referee.state.faces[token.number]
    table.revealed += (face,)
    shown = Token(token.number, face)
    stack = list(table.stacks[square])
    stack[stack.index(token)] = shown
    table.stacks[square] = tuple(stack)
    if referee.log:
        title = referee.box.faces[face].title
        referee.log.tell("The token on {square} is {face}.", square=square, face=title)
    if referee.box.house_rules:
        set_off(referee, "token-revealed", seat)
    if face != "hole":
        return shown
    lowest, *above = (other for other in table.stacks[square] if other.face == "hole")
    for spare in above:
        table.take_token(square, spare)
    return lowest


def peek(referee: Referee, seat: int, square: str) -> None:
    table = referee.table
    token, player = table.stacks[square][-1], table.players[seat]
    face = referee.state.faces[token.number] = _face(referee, square, token, secret=True)
    table.set_player(seat, player._replace(peeked=(*player.peeked, token.number)))
    if referee.log:
        referee.log.confide(
            [] if face == HIDDEN else [seat],
            "{who} looks under the token on {square}: it is {face}.",
            seat,
            otherwise="{who} looks under the token on {square}.",
            square=square,
            face=referee.box.faces[face].title,
        )


def _face(referee: Referee, square: str, token: Token, secret: bool) -> str:
    """What a face-down token is. At a real table, the one who enters the game has to say."""
    faces = referee.state.faces
    if faces[token.number] != HIDDEN:
        return faces[token.number]
    possible = Counter(referee.box.mix) - Counter([*referee.table.revealed, *faces.values()])
    names = list(possible)
    try:
        kind = referee.chance.draw(f"token on {square}", list(possible.values()), names, secret)
    except OutcomeNeededError as needed:
        needed.about = marked("token on {square}", square=square)
        raise
    return HIDDEN if kind == UNKNOWN else names[kind]


# Holes


def _fall(referee: Referee, seat: int, hole: Token) -> None:
    table = referee.table
    table.passed[seat] += (hole.number,)
    table.set_player(seat, table.players[seat]._replace(in_hole=True))
    if referee.log:
        referee.log.tell("{who} falls into the Hole.", seat)


# Debris


def _meet_debris(referee: Referee, seat: int) -> None:
    """Debris tokens that lie on one another are one layer, and their wounds add up."""
    table, wounds = referee.table, 0
    for token in reversed(table.stacks[table.squares[seat] or ""]):
        if token.number in table.passed[seat]:
            if wounds:
                break
        elif token.face == "debris":
            table.passed[seat] += (token.number,)
            wounds += referee.box.debris_wounds
        else:
            break
    if referee.log:
        referee.log.tell("{who} is hit by Debris.", seat)
    take_wounds(referee, seat, wounds, "debris")


def strike_with_debris(
    referee: Referee, attempt: Attempt, more: int, seats: tuple[int, ...]
) -> None:
    """Debris with `more` wounds hits each player in turn, who may first parry its Value card."""
    table, value = referee.table, _value_with(referee, attempt)
    for index, seat in enumerate(seats):
        if table.squares[seat] != attempt.square:
            continue
        if value and seat != table.mover and table.can_react(seat):
            table.attempt = attempt
            referee.ask_in_order(seats[index:], "parry")
            return
        _hit(referee, seat, more + value)


def ask_to_parry(referee: Referee) -> None:
    table = referee.table
    attempt, rest = table.attempt, table.waiting
    assert attempt
    table.attempt, table.waiting = None, ()
    strike_with_debris(referee, attempt, referee.box.cards[attempt.cards[0]].amount, rest)


def decide_on_parry(referee: Referee, seat: int, action: Action) -> None:
    attempt = referee.table.attempt
    assert attempt
    more = referee.box.cards[attempt.cards[0]].amount
    if action.verb == "pass":
        _hit(referee, seat, more + _value_with(referee, attempt))
    else:
        piles.spend(referee, seat, action.cards)
        if referee.log:
            card = referee.titles(action.cards)
            referee.log.tell("{who} ignores the Value card with {card}.", seat, card=card)
        _hit(referee, seat, more)
    ask_to_parry(referee)


def _value_with(referee: Referee, attempt: Attempt) -> int:
    return referee.box.cards[attempt.cards[1]].amount if len(attempt.cards) > 1 else 0


def _hit(referee: Referee, seat: int, more: int) -> None:
    table = referee.table
    for token in reversed(table.stacks[table.squares[seat] or ""]):
        if token.face == "debris" and token.number not in table.passed[seat]:
            table.passed[seat] += (token.number,)
            break
    take_wounds(referee, seat, referee.box.debris_wounds + more, "debris")


# First-Aid


def _offer_kit(referee: Referee, kit: Token, seats: tuple[int, ...]) -> None:
    table = referee.table
    for seat in seats:
        table.passed[seat] += (kit.number,)
    wounded = tuple([seat for seat in seats if table.players[seat].wounds])
    if not referee.ask_in_order(wounded, "kit") and referee.log:
        referee.log.tell("Nobody there can use the First-Aid Kit, so it stays.")


def ask_about_kit(referee: Referee) -> None:
    table = referee.table
    able = [seat for seat in table.waiting if table.squares[seat] and table.players[seat].wounds]
    referee.ask_in_order(tuple([seat for seat in able if not table.players[seat].in_hole]), "kit")


def decide_on_kit(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    if action.verb == "leave kit":
        if referee.log:
            referee.log.tell("{who} leaves the First-Aid Kit.", seat)
        ask_about_kit(referee)
        return
    square = table.squares[seat]
    assert square
    met = [Token(number, "first-aid") for number in reversed(table.passed[seat])]
    table.take_token(square, next(kit for kit in met if kit in table.stacks[square]))
    table.waiting = ()
    heal(referee, seat)


# The Briefings' tokens


def ask_about_pad(referee: Referee) -> None:
    table = referee.table
    (seat,), table.waiting = table.waiting, ()
    here = table.squares[seat]
    if here and not table.players[seat].in_hole and other_pads(referee.box, table, here):
        referee.ask(seat, "pad")


def decide_on_pad(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    if action.verb == "go":
        (square,) = action.squares
        table.squares[seat], table.passed[seat] = square, (table.stacks[square][-1].number,)
        table.walk = None
    if referee.log:
        moved = action.verb == "go"
        sentence = marked(
            "{who} is transported to {square}." if moved else "{who} stays on {square}."
        )
        referee.log.tell(sentence, seat, square=table.squares[seat])


def _pick_up(referee: Referee, seat: int, square: str, item: Token) -> None:
    table, player = referee.table, referee.table.players[seat]
    table.take_token(square, item)
    table.set_player(seat, player._replace(items=(*player.items, item.face)))
    if referee.log:
        title = referee.box.faces[item.face].title
        referee.log.tell("{who} picks up {item}.", seat, Topic.GAIN, item=title)
