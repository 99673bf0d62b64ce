"""The turn: replenish, then a move and an Action in either order. And how the game ends."""

from collections.abc import Callable

from ghoulash_lab.engine.protocol import TRUNCATED
from ghoulash_lab.games.last_game import battle, encounters, piles, preparation
from ghoulash_lab.games.last_game.effects import EFFECTS, Play, effect_of
from ghoulash_lab.games.last_game.movement import revealable
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Action, Attempt, Phase, Walk
from ghoulash_lab.language import marked

# Not a rule: cards that draw one another again could keep one turn going for ever.
MAX_EXTRAS = 1000

_CAPPED = marked("The turn cap stops the game. Nobody wins.")
_ENDLESS = marked("This turn does not end, so the game is stopped. Nobody wins.")
_EXHAUSTED = marked("No token is face down and no Ghoul lives.")


def carry_out(referee: Referee, action: Action) -> None:
    """One action, and all that follows until somebody has a choice to make."""
    table = referee.table
    assert table.actor is not None
    if table.battle and table.battle.won is not None:
        table.battle = None
    rule = _RULES[table.phase]
    table.phase = "turn"
    rule(referee, table.actor, action)
    if table.phase == "turn":
        _carry_on(referee)


def _carry_on(referee: Referee) -> None:
    table = referee.table
    while table.reveals:
        seat, table.reveals = table.reveals[0], table.reveals[1:]
        if revealable(referee.box, table, seat):
            referee.ask(seat, "reveal")
            return
    if not referee.state.faces and not _ghoul_lives(referee):
        _most_points_win(referee)
    elif (table.steps or table.can_act) and not table.players[table.mover].in_hole:
        table.actor = table.mover
    else:
        _begin_turn(referee, (table.mover + 1) % len(table.players))


def _start(referee: Referee, seat: int, action: Action) -> None:
    if preparation.place_start(referee, seat, action):
        _begin_turn(referee, 0)


def _begin_turn(referee: Referee, seat: int) -> None:
    table, player = referee.table, referee.table.players[seat]
    if table.turns == referee.box.turn_cap:
        referee.end_game((), TRUNCATED, _CAPPED)
        return
    table.turns += 1
    table.mover = table.actor = seat
    table.steps = 0 if player.dead else referee.box.characters[seat].movement
    table.can_act, table.hopping, table.second_card, table.extras = True, False, False, 0
    if player.in_hole:
        table.set_player(seat, player._replace(in_hole=False))
        if referee.log:
            referee.log.tell("{who} climbs out of the Hole.", seat)
    if table.hand_sizes[seat]:
        table.phase = "replenish"
    else:
        piles.draw(referee, seat, referee.box.hand_size)


def _take_turn(referee: Referee, seat: int, action: Action) -> None:
    verb = action.verb
    if verb == "go":
        _walk(referee, seat, action.squares)
    elif verb == "end":
        referee.table.steps, referee.table.can_act = 0, False
        if referee.log:
            referee.log.tell("{who} ends the turn.", seat)
    elif verb == "resolve":
        _resolve_next_layer(referee, seat)
    elif verb == "shift":
        _shift_token(referee, seat, action)
    elif referee.box.cards[action.cards[0]].type == "Action":
        _play_action_card(referee, seat, action)
    else:
        _play_extra(referee, seat, action)


# 1. Replenishment


def _replenish(referee: Referee, seat: int, action: Action) -> None:
    table, log = referee.table, referee.log
    if action.verb == "return":
        (card,) = action.cards
        piles.hand_back(referee, seat, card)
        if log:
            owner = referee.box.cards[card].owner
            log.tell("{who} gives a stolen card back to {whom}.", seat, whom=owner)
        table.phase = "replenish"
        return
    if action.cards:
        piles.discard(referee, seat, action.cards)
        if log:
            piles.confide(referee, seat, marked("{who} discards {cards}."), action.cards)
    missing = referee.box.hand_size - table.own_cards(seat)
    if missing > 0:
        piles.draw(referee, seat, missing)
    elif log and not action.cards:
        log.tell("{who} keeps a full hand.", seat)


# 2. Movement


def _walk(referee: Referee, seat: int, path: tuple[str, ...]) -> None:
    table, square = referee.table, path[-1]
    table.walk = Walk(seat, (table.squares[seat] or square, *path), table.hopping)
    table.squares[seat], table.passed[seat], table.steps = square, (), 0
    if referee.log:
        referee.log.tell("{who} moves to {square}.", seat, square=square)
    if square in table.stacks:
        encounters.encounter(referee, square, table.stacks[square][-1], (seat,))


def _resolve_next_layer(referee: Referee, seat: int) -> None:
    table = referee.table
    square, token = table.squares[seat], table.next_layer(seat)
    assert square and token
    table.steps = 0
    encounters.encounter(referee, square, token, (seat,))


# 3. Action: announced, open to Inaction, and then carried out


def _play_action_card(referee: Referee, seat: int, action: Action) -> None:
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
    if square is None and effect_of(referee.box, action.cards[0]).target == "square":
        table.attempt = attempt
        referee.ask(seat, "aim")
    else:
        _announce(referee, attempt)


def _shift_token(referee: Referee, seat: int, action: Action) -> None:
    referee.table.can_act = False
    if len(action.squares) == 1:
        referee.table.attempt = Attempt(origin=action.squares[0])
        referee.ask(seat, "aim")
    else:
        _announce(referee, Attempt((), action.squares[0], action.squares[1]))


def _aim(referee: Referee, seat: int, action: Action) -> None:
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
        cards, origin, square, victim = attempt
        titles = referee.titles(cards)
        referee.log.tell(sentence, mover, whom=victim, cards=titles, origin=origin, square=square)
    touched, victim = (attempt.origin, attempt.square), attempt.victim
    affected = []
    for seat in table.after(mover):
        square = table.squares[seat]
        if (seat == victim or (square and square in touched)) and table.can_react(seat):
            affected.append(seat)
    if not referee.ask_in_order(tuple(affected), "inaction"):
        _complete(referee, attempt)


def _decide_on_inaction(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    assert table.attempt
    if action.verb == "pass":
        if not referee.ask_in_order(table.waiting, "inaction"):
            _complete(referee, table.attempt)
        return
    piles.spend(referee, seat, action.cards)
    table.attempt, table.waiting = None, ()
    if referee.log:
        card = referee.titles(action.cards)
        referee.log.tell("{who} cancels it with {card}.", seat, card=card)


def _complete(referee: Referee, attempt: Attempt) -> None:
    box, table = referee.box, referee.table
    table.attempt = None
    if attempt.origin and attempt.square:
        token = table.stacks[attempt.origin][-1]
        table.take_token(attempt.origin, token)
        table.put_token(attempt.square, token)
        encounters.land_token(referee, attempt.square, token)
    else:
        play = Play(box, table, attempt.cards, attempt.square, attempt.victim)
        effect_of(box, attempt.cards[0]).carry_out(referee, play)


# Specialties


def _play_extra(referee: Referee, seat: int, action: Action) -> None:
    """A Specialty card that takes neither the move nor the Action."""
    card = referee.box.cards[action.cards[0]]
    piles.spend(referee, seat, action.cards)
    if referee.log:
        referee.log.tell("{who} plays {card}.", seat, card=card.title)
    square = action.squares[0] if action.squares else None
    play = Play(referee.box, referee.table, action.cards, square, action.victim)
    EFFECTS[card.effect].carry_out(referee, play)
    referee.table.extras += 1
    if referee.table.extras == MAX_EXTRAS:
        referee.end_game((), TRUNCATED, _ENDLESS)


def _reveal(referee: Referee, seat: int, action: Action) -> None:
    if action.verb == "reveal":
        (square,) = action.squares
        if referee.log:
            referee.log.tell("{who} reveals a token on the same tile.", seat)
        encounters.turn_up(referee, square, referee.table.stacks[square][-1])


# Winning the game


def _ghoul_lives(referee: Referee) -> bool:
    faces = referee.box.faces
    for stack in referee.table.stacks.values():
        for token in stack:
            if faces[token.face].effect == "ghoul":
                return True
    return False


def _most_points_win(referee: Referee) -> None:
    living = {seat: p.points for seat, p in enumerate(referee.table.players) if not p.dead}
    winners = tuple(seat for seat, points in living.items() if points == max(living.values()))
    referee.end_game(winners, "exhausted", _EXHAUSTED)


_RULES: dict[Phase, Callable[[Referee, int, Action], None]] = {
    "tokens": preparation.place_tokens,
    "start": _start,
    "replenish": _replenish,
    "turn": _take_turn,
    "aim": _aim,
    "inaction": _decide_on_inaction,
    "parry": encounters.decide_on_parry,
    "lay": battle.lay,
    "challenge": battle.challenge,
    "answer": battle.answer,
    "kit": encounters.decide_on_kit,
    "pad": encounters.decide_on_pad,
    "reveal": _reveal,
}
