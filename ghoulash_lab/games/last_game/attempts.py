"""The turn's Action: announced, open to Inaction, and then carried out."""

from ghoulash_lab.games.last_game import piles, tokens
from ghoulash_lab.games.last_game.actions import Action
from ghoulash_lab.games.last_game.encounters import encounter
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Attempt
from ghoulash_lab.games.last_game.wounds import heal, take_wounds
from ghoulash_lab.language import marked


def play_action_card(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    if table.can_act:
        table.can_act = False
        table.second_card = referee.box.characters[seat].specialty == "two-actions"
    else:
        table.second_card, table.steps = False, 0
        if referee.log:
            referee.log.tell("{who} gives up moving for a second Action card.", seat)
    piles.spend(referee, seat, action.cards)
    square = action.squares[0] if action.squares else None
    attempt = Attempt(action.cards, None, square, action.victim)
    if square is None and referee.box.cards[action.cards[0]].effect in ("hole", "debris"):
        table.attempt = attempt
        referee.ask(seat, "aim")
    else:
        _announce(referee, attempt)


def shift_token(referee: Referee, seat: int, action: Action) -> None:
    referee.table.can_act = False
    if len(action.squares) == 1:
        referee.table.attempt = Attempt(origin=action.squares[0])
        referee.ask(seat, "aim")
    else:
        _announce(referee, Attempt((), action.squares[0], action.squares[1]))


def aim(referee: Referee, seat: int, action: Action) -> None:
    attempt = referee.table.attempt
    assert attempt
    _announce(referee, attempt._replace(square=action.squares[0]))


def _announce(referee: Referee, attempt: Attempt) -> None:
    table, mover = referee.table, referee.table.mover
    table.attempt = attempt
    if referee.log:
        if attempt.origin:
            sentence = marked("{who} moves the token on {origin} to {square}.")
        elif attempt.victim is not None:
            sentence = marked("{who} plays {cards} against {whom}.")
        else:
            sentence = marked(
                "{who} plays {cards} on {square}." if attempt.square else "{who} plays {cards}."
            )
        referee.log.tell(
            sentence,
            mover,
            whom=attempt.victim,
            cards=referee.titles(attempt.cards),
            origin=attempt.origin,
            square=attempt.square,
        )
    touched = (attempt.origin, attempt.square)
    affected = []
    for seat in table.after(mover):
        square = table.squares[seat]
        if (seat == attempt.victim or (square and square in touched)) and table.can_react(seat):
            affected.append(seat)
    if not referee.ask_in_order(tuple(affected), "inaction"):
        _carry_out(referee, attempt)


def decide_on_inaction(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    assert table.attempt
    if action.verb == "pass":
        if not referee.ask_in_order(table.waiting, "inaction"):
            _carry_out(referee, table.attempt)
        return
    piles.spend(referee, seat, action.cards)
    table.attempt, table.waiting = None, ()
    if referee.log:
        card = referee.titles(action.cards)
        referee.log.tell("{who} cancels it with {card}.", seat, card=card)


def _carry_out(referee: Referee, attempt: Attempt) -> None:
    table, square = referee.table, attempt.square
    table.attempt = None
    if attempt.victim is not None:
        piles.steal(referee, table.mover, attempt.victim)
        return
    if square is None:
        heal(referee, table.mover)
        return
    occupants = table.occupants(square)
    if attempt.origin:
        token = table.stacks[attempt.origin][-1]
        tokens.remove(table, attempt.origin, token)
        tokens.place(table, square, token)
    else:
        tokens.place_new(table, square, referee.box.cards[attempt.cards[0]].effect)
        token = table.stacks[square][-1]
    if token.face == "debris":
        _drop_debris(referee, attempt, occupants)
    elif occupants:
        encounter(referee, square, token, occupants)


def _drop_debris(referee: Referee, attempt: Attempt, seats: tuple[int, ...]) -> None:
    """Each player on the square is hit in turn, and may first parry a Value card."""
    table, boosted = referee.table, len(attempt.cards) > 1
    for index, seat in enumerate(seats):
        if boosted and seat != table.mover and table.can_react(seat):
            table.attempt = attempt
            referee.ask_in_order(seats[index:], "parry")
            return
        _hit(referee, seat, attempt.cards)


def decide_on_parry(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    attempt, rest = table.attempt, table.waiting
    assert attempt
    table.attempt, table.waiting = None, ()
    if action.verb == "pass":
        _hit(referee, seat, attempt.cards)
    else:
        piles.spend(referee, seat, action.cards)
        if referee.log:
            card = referee.titles(action.cards)
            referee.log.tell("{who} ignores the Value card with {card}.", seat, card=card)
        _hit(referee, seat, attempt.cards[:1])
    _drop_debris(referee, attempt, rest)


def _hit(referee: Referee, seat: int, cards: tuple[str, ...]) -> None:
    box, table = referee.box, referee.table
    table.passed[seat] += (table.tokens_made - 1,)
    take_wounds(referee, seat, box.debris_wounds + sum([box.cards[card].amount for card in cards]))
