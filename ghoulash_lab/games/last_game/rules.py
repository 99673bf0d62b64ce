"""The turn: replenish, then a move and an Action in either order. And how the game ends."""

from collections.abc import Callable
from typing import Final

from ghoulash_lab.engine.protocol import TRUNCATED
from ghoulash_lab.games.last_game import battle, encounters, movement, piles, preparation
from ghoulash_lab.games.last_game.box import HIDDEN, Cards
from ghoulash_lab.games.last_game.effects import (
    EFFECTS,
    Play,
    choices,
    is_allowed,
    is_free,
    target_of,
    touched,
)
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import KEEP, Action, Attempt, Phase, Sequel, Task, Walk
from ghoulash_lab.games.last_game.tasks import set_off, tasks_of
from ghoulash_lab.language import marked

# Not a rule: cards that draw one another again could keep one turn going for ever.
MAX_EXTRAS = 1000

# The phases whose choices tell most about a hand.
_TELLING: Final = frozenset(["replenish", "turn", "lay", "challenge", "answer"])

_CAPPED = marked("The turn cap stops the game. Nobody wins.")
_ENDLESS = marked("This turn does not end, so the game is stopped. Nobody wins.")
_EXHAUSTED = marked("No token is face down and no Ghoul lives.")


def carry_out(referee: Referee, action: Action) -> None:
    """One action, and all that follows until somebody has a choice to make."""
    table = referee.table
    assert table.actor is not None
    if table.battle and table.battle.won is not None:
        table.battle = None
    seat, phase, table.phase, referee.chain = table.actor, table.phase, "turn", ()
    if action.verb == "play" and is_free(referee.box.cards[action.cards[0]]):
        _interrupt(referee, seat, phase)
        _play_extra(referee, seat if action.by is None else action.by, action)
    else:
        if referee.is_watched and phase in _TELLING:
            table.note_choice(seat, phase, action)
        _RULES[phase](referee, seat, action)
    if table.phase == "turn":
        _carry_on(referee)


def _carry_on(referee: Referee) -> None:
    table = referee.table
    while table.phase == "turn":
        if table.tasks:
            _take_up_task(referee)
            continue
        referee.chain = table.set_off = ()
        if table.sequel:
            sequel, table.sequel = table.sequel, ""
            _SEQUELS[sequel](referee)
        elif table.reveals:
            seat, table.reveals = table.reveals[0], table.reveals[1:]
            if movement.revealable(referee.box, table, seat):
                referee.ask(seat, "reveal")
        elif not referee.state.faces and not _ghoul_lives(referee):
            _most_points_win(referee)
        elif (table.steps or table.can_act) and not table.players[table.mover].in_hole:
            table.actor = table.mover
            return
        elif referee.box.house_rules:
            table.steps, table.can_act, table.sequel = 0, False, "next turn"
            set_off(referee, "turn-end", table.mover)
        else:
            _begin_turn(referee)


def _start(referee: Referee, seat: int, action: Action) -> None:
    if preparation.place_start(referee, seat, action):
        referee.table.sequel = "next turn"


def _begin_turn(referee: Referee) -> None:
    box, table = referee.box, referee.table
    if table.turns == box.turn_cap:
        referee.end_game((), TRUNCATED, _CAPPED)
        return
    seat = (table.mover + 1) % len(table.players) if table.turns else 0
    while table.players[seat].dead and not box.dead_play_on:
        seat = (seat + 1) % len(table.players)
    player, steps = table.players[seat], box.characters[seat].movement
    boosts = player.boosts
    if boosts.movement or boosts.next_move:
        steps = max(1, steps + boosts.movement + boosts.next_move)
        player = player._replace(boosts=boosts._replace(next_move=0))
        table.set_player(seat, player)
    table.turns += 1
    table.mover = table.actor = seat
    table.steps = 0 if player.dead else steps
    table.can_act, table.hopping, table.second_card, table.extras = True, False, False, 0
    if player.in_hole:
        table.set_player(seat, player._replace(in_hole=False))
        if referee.log:
            referee.log.tell("{who} climbs out of the Hole.", seat)
    _ask_to_replenish(referee)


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
    else:
        _play_action_card(referee, seat, action)


# 1. Replenishment


def _ask_to_replenish(referee: Referee) -> None:
    table = referee.table
    if not table.can_act or table.players[table.mover].in_hole:
        return
    if table.hand_sizes[table.mover]:
        referee.ask(table.mover, "replenish")
    else:
        _replenish(referee, table.mover, KEEP)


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
    missing = referee.box.characters[seat].hand_size - table.own_cards(seat)
    if missing > 0:
        piles.draw(referee, seat, missing)
    elif log and not action.cards:
        log.tell("{who} keeps a full hand.", seat)
    if referee.box.house_rules:
        set_off(referee, "turn-start", seat)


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
    if square is None and referee.box.cards[action.cards[0]].target == "square":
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


def _ask_to_aim(referee: Referee) -> None:
    box, table = referee.box, referee.table
    attempt, seat = table.attempt, table.mover
    assert attempt
    if attempt.origin:
        possible = _may_lift(referee, attempt.origin) and movement.can_shift(
            box, table, attempt.origin
        )
    else:
        possible = bool(choices(box, table, seat, box.cards[attempt.cards[0]].deed))
    player = table.players[seat]
    if possible and not player.in_hole and (box.dead_play_on or not player.dead):
        referee.ask(seat, "aim")
    else:
        table.attempt = None
        _comes_to_nothing(referee)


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
    # Those whom it touches are asked first, as they are the likeliest to answer.
    asked = touched(referee.box, table, attempt)
    for seat in table.after(mover) if referee.box.cancel_any_action else ():
        if seat not in asked:
            asked.append(seat)
    table.waiting = tuple(asked)
    _ask_for_inaction(referee)


def _ask_for_inaction(referee: Referee) -> None:
    if not referee.ask_who_can(referee.table.waiting, "inaction"):
        _complete(referee)


def _decide_on_inaction(referee: Referee, seat: int, action: Action) -> None:
    table = referee.table
    if action.verb == "pass":
        _ask_for_inaction(referee)
        return
    piles.spend(referee, seat, action.cards)
    table.attempt, table.waiting = None, ()
    if referee.log:
        card = referee.titles(action.cards)
        referee.log.tell("{who} cancels it with {card}.", seat, card=card)


def _complete(referee: Referee) -> None:
    table = referee.table
    attempt, table.attempt = table.attempt, None
    assert attempt
    if not attempt.origin or not attempt.square:
        _use_card(referee, table.mover, attempt.cards, attempt.square, attempt.victim)
    elif _may_lift(referee, attempt.origin):
        token = table.stacks[attempt.origin][-1]
        table.take_token(attempt.origin, token)
        table.put_token(attempt.square, token)
        encounters.land_token(referee, attempt.square, token)
    else:
        _comes_to_nothing(referee)


def _may_lift(referee: Referee, origin: str) -> bool:
    return referee.table.stacks[origin][-1].face == HIDDEN


def _comes_to_nothing(referee: Referee) -> None:
    """A Specialty card came in between."""
    if referee.log:
        referee.log.tell("The Action can no longer be carried out.")


# What cards and house rules do


def _use_card(
    referee: Referee, seat: int, cards: Cards, square: str | None, victim: int | None
) -> None:
    table, card = referee.table, referee.box.cards[cards[0]]
    deed = card.deed
    if card.deeds or deed.who != "player" or (card.target == "square" and not square):
        tasks = []
        for task in tasks_of(table, card.deeds or (deed,), seat):
            # Effects that take the same kind of target share it.
            if card.target and target_of(task.deed) == card.target:
                task = task._replace(square=square, victim=victim)
            if task.deed is deed:
                task = task._replace(cards=cards)
            tasks.append(task)
        table.tasks = (*tasks, *table.tasks)
    elif is_allowed(play := Play(referee.box, table, seat, deed, square, victim, cards)):
        EFFECTS[deed.effect].carry_out(referee, play)
    else:
        _comes_to_nothing(referee)


def _take_up_task(referee: Referee) -> None:
    """Carry out the first task, or ask what it is aimed at. One that can do nothing is dropped."""
    box, table = referee.box, referee.table
    task = table.tasks[0]
    aims = [(task.square, task.victim)]
    target = target_of(task.deed)
    if target and aims[0] == (None, None):
        is_out = table.players[task.seat].dead and not box.dead_play_on
        aims = [] if is_out else choices(box, table, task.seat, task.deed)
        if len(aims) > (target == "player"):
            _name_the_rule(referee, task)
            referee.ask(task.seat, "target")
            return
    table.tasks = table.tasks[1:]
    for square, victim in aims:
        _do(referee, task, square, victim)


def _do(referee: Referee, task: Task, square: str | None, victim: int | None) -> None:
    play = Play(referee.box, referee.table, task.seat, task.deed, square, victim, task.cards)
    if is_allowed(play):
        _name_the_rule(referee, task)
        EFFECTS[task.deed.effect].carry_out(referee, play)


def _name_the_rule(referee: Referee, task: Task) -> None:
    if referee.log and task.chain and task.chain != referee.chain:
        rule = referee.box.house_rules[task.chain[-1]]
        referee.log.tell("House rule: {rule}.", rule=rule.text)
    referee.chain = task.chain


def _finish_task(referee: Referee, seat: int, action: Action) -> None:
    """The player has chosen its target, or the cards to discard."""
    table = referee.table
    task, table.tasks = table.tasks[0], table.tasks[1:]
    referee.chain = task.chain
    if action.verb == "discard":
        piles.discard(referee, seat, action.cards)
    elif action.verb == "aim":
        square = action.squares[0] if action.squares else None
        if referee.log and target_of(task.deed) == "square":
            referee.log.tell("{who} aims at {square}.", seat, square=square)
        _do(referee, task, square, action.victim)
    elif referee.log:
        referee.log.tell("{who} lets the chance go by.", seat)


# Specialties


def _interrupt(referee: Referee, actor: int, phase: Phase) -> None:
    """After a Specialty card, the question that was open is put again, if it still stands."""
    table = referee.table
    if phase == "reveal":
        table.reveals = (actor, *table.reveals)
    elif phase in _SEQUELS:
        table.sequel = phase
        if phase in ("inaction", "parry", "challenge", "kit", "pad"):
            table.waiting = (actor, *table.waiting)


def _play_extra(referee: Referee, seat: int, action: Action) -> None:
    """A Specialty card that takes neither the move nor the Action."""
    table, square = referee.table, action.squares[0] if action.squares else None
    card = referee.box.cards[action.cards[0]]
    piles.spend(referee, seat, action.cards)
    if referee.log:
        sentence = marked("{who} plays {card}.")
        if action.victim is not None:
            sentence = marked("{who} plays {cards} against {whom}.")
        elif card.target == "square" and square:
            sentence = marked("{who} plays {cards} on {square}.")
        title = card.title
        referee.log.tell(sentence, seat, whom=action.victim, card=title, cards=title, square=square)
    _use_card(referee, seat, action.cards, square, action.victim)
    table.extras += 1
    if table.extras == MAX_EXTRAS and not table.result:
        referee.end_game((), TRUNCATED, _ENDLESS)


def _reveal(referee: Referee, seat: int, action: Action) -> None:
    if action.verb == "reveal":
        (square,) = action.squares
        if referee.log:
            referee.log.tell("{who} reveals a token on the same tile.", seat)
        encounters.turn_up(referee, seat, square, referee.table.stacks[square][-1])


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
    "discard": _finish_task,
    "target": _finish_task,
}
_SEQUELS: dict[Sequel, Callable[[Referee], None]] = {
    "next turn": _begin_turn,
    "replenish": _ask_to_replenish,
    "aim": _ask_to_aim,
    "inaction": _ask_for_inaction,
    "parry": encounters.ask_to_parry,
    "lay": battle.ask_to_lay,
    "challenge": battle.ask_for_a_challenge,
    "answer": battle.ask_for_an_answer,
    "kit": encounters.ask_about_kit,
    "pad": encounters.ask_about_pad,
}
