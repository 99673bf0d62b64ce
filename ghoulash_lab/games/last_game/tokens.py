"""Tokens on the board: placed, turned up, looked under and taken off."""

from collections import Counter

from ghoulash_lab.engine.chance import UNKNOWN, OutcomeNeededError
from ghoulash_lab.games.last_game.box import HIDDEN
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Table, Token
from ghoulash_lab.language import marked


def place(table: Table, square: str, token: Token) -> None:
    table.stacks[square] = (*table.stacks.get(square, ()), token)


def place_new(table: Table, square: str, face: str) -> None:
    place(table, square, Token(table.tokens_made, face))
    table.tokens_made += 1


def remove(table: Table, square: str, token: Token) -> None:
    stack = table.stacks[square]
    if len(stack) == 1:
        del table.stacks[square]
    else:
        table.stacks[square] = tuple([other for other in stack if other != token])


def turn_up(referee: Referee, square: str, token: Token) -> Token:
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
    if face != "hole":
        return shown
    lowest, *above = (other for other in table.stacks[square] if other.face == "hole")
    for spare in above:
        remove(table, square, spare)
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
