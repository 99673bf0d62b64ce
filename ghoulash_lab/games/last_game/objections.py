"""The rule that a typed action breaks, in words. An empty answer means that it is legal."""

from collections.abc import Container

from ghoulash_lab.games.last_game import legal, movement
from ghoulash_lab.games.last_game.actions import Action
from ghoulash_lab.games.last_game.box import ACTIONS, EXTRAS, STOLEN_FROM, Box, Cards
from ghoulash_lab.games.last_game.holdings import lacking
from ghoulash_lab.games.last_game.state import LastGameState, Table
from ghoulash_lab.language import counted, marked, say

_ONE_HOLE = marked("a square takes only one Hole")
_NO_ACTION = marked("this turn's Action is spent")
_SQUARE_RULES = {
    "tokens": marked("tokens lie on shaded squares, one to a square"),
    "start": marked("a Start token goes on an empty square of the board's rim"),
    "pad": marked("a pad leads to another pad that nothing covers"),
    "reveal": marked("the token must be face down, uncovered and on your own tile"),
}


def objection(box: Box, state: LastGameState, action: Action) -> str:
    """For an action whose verb suits the phase."""
    table = state.table
    assert table.actor is not None
    if card := lacking(box, state, table.actor, action.cards):
        some = card in state.hands[table.actor]
        return say(
            "the hand holds no more {card!r}" if some else "the hand holds no {card!r}", card=card
        )
    if table.phase == "turn":
        return _in_turn(box, table, action)
    if action.verb == "play":
        if len(action.cards) > 1 or action.squares or action.victim is not None:
            return say("a Rescue card is played alone here")
        return _wrong_card(box, action.cards, (table.phase,))
    if action.squares:
        return _to_squares(box, table, action.squares)
    if action.verb == "lay":
        assert table.battle
        wrong = _wrong_card(box, action.cards, legal.BATTLE_CARDS[table.phase])
        return wrong or legal.objection_to_lay(box, table.battle, action.cards)
    if action.verb == "challenge":
        if len(action.cards) > box.challenge_size:
            return say("a challenge has at most {cards}", cards=counted(box.challenge_size, "card"))
        return _wrong_card(box, action.cards, ("value",))
    if any((STOLEN_FROM in card) != (action.verb == "return") for card in action.cards):
        return say("'discard' is for your own cards; 'return' each stolen one first")
    return ""


def _wrong_card(box: Box, cards: Cards, effects: Container[str]) -> str:
    for card in cards:
        if box.cards[card].effect == "hidden":
            return say("a card is played face up, so name it")
        if box.cards[card].effect not in effects:
            return say("{card!r} cannot be played at this point", card=card)
    return ""


def _to_squares(box: Box, table: Table, squares: tuple[str, ...]) -> str:
    if table.phase == "tokens":
        if len(squares) > (left := len(box.token_tiles()) - table.tokens_made):
            return say("only {tokens} are left to place", tokens=counted(left, "token"))
    elif len(squares) > 1:
        return say("name one square")
    _, allowed = legal.squares_on_offer(box, table)
    if len(set(squares).intersection(allowed)) == len(squares):
        return ""
    if table.attempt and table.attempt.origin:
        return _out_of_range(box, table.attempt.origin, squares[0])
    if table.phase == "aim" and not movement.card_reaches(box, table, squares[0]):
        return _beyond_the_card(box)
    return _SQUARE_RULES.get(table.phase, _ONE_HOLE)


def _beyond_the_card(box: Box) -> str:
    return say(
        "that card reaches only {squares} from you", squares=counted(box.card_reach or 0, "square")
    )


def _in_turn(box: Box, table: Table, action: Action) -> str:
    if action.verb in ("go", "resolve") and not table.steps:
        return (
            say("the dead have no piece")
            if table.players[table.mover].dead
            else say("the move is spent")
        )
    match action.verb:
        case "go":
            return _to_walk(box, table, action.squares)
        case "resolve" if table.next_layer(table.mover) is None:
            return say("nothing on this square is left to resolve")
        case "shift":
            return _to_shift(box, table, *action.squares)
        case "play":
            return _to_play(box, table, action)
    return ""


def _to_walk(box: Box, table: Table, path: tuple[str, ...]) -> str:
    here, steps = table.squares[table.mover] or "", counted(table.steps, "step")
    if path[0] == here:
        return say("you are on {square} already; name the squares after it", square=here)
    if len(path) == 1:
        if path[0] in movement.destinations(box, table):
            return ""
        return say(
            "no clear way of {steps} leads from {origin} to {square}",
            steps=steps,
            origin=here,
            square=path[0],
        )
    if len(path) > table.steps:
        return say("the move is at most {steps}", steps=steps)
    for one, other in zip((here, *path), path, strict=False):
        if other not in box.board.neighbours[one]:
            return say(
                "{one} and {other} are not side by side, or a wall parts them", one=one, other=other
            )
    for square in path[:-1]:
        shared = len(table.occupants(square)) > (square == here)
        if shared or (square in table.stacks and not table.hopping):
            return say("what is on {square} ends the move there", square=square)
    return ""


def _to_shift(box: Box, table: Table, origin: str, square: str | None = None) -> str:
    if not table.can_act:
        return _NO_ACTION
    if origin not in movement.face_down(table):
        return say("no face-down token lies on top at {square}", square=origin)
    if not movement.can_shift(box, table, origin):
        return say("the token on {square} is on your own tile, or has nowhere to go", square=origin)
    if square and square not in movement.token_destinations(box, table, origin):
        return _out_of_range(box, origin, square)
    return ""


def _out_of_range(box: Box, origin: str, square: str) -> str:
    return say(
        "the token cannot get from {origin} to {square}: it goes up to "
        "{steps}, round walls, not past a player or onto your tile",
        origin=origin,
        square=square,
        steps=counted(box.token_steps, "step"),
    )


def _to_play(box: Box, table: Table, action: Action) -> str:
    if wrong := _wrong_card(box, action.cards[:1], ACTIONS | EXTRAS):
        return wrong
    name, effect = action.cards[0], box.cards[action.cards[0]].effect
    square = action.squares[0] if action.squares else None
    if effect in ACTIONS and not legal.may_play_action_card(table):
        return _NO_ACTION
    if wrong := _wrong_card(box, action.cards[1:], ("value",) if effect == "debris" else ()):
        return wrong
    if square and effect not in ("hole", "debris", "peek"):
        return say("{card!r} is not played on a square", card=name)
    if effect == "steal":
        robbed = action.victim in legal.may_be_robbed(table)
        return "" if robbed else say("name an opponent who holds a card of their own deck")
    if action.victim is not None:
        return say("{card!r} is not played on a player", card=name)
    if square and effect != "peek" and not movement.card_reaches(box, table, square):
        return _beyond_the_card(box)
    if effect == "hole":
        full = movement.has_hole(table, square) if square else not legal.room_for_a_hole(box, table)
        return _ONE_HOLE if full else ""
    if effect == "peek" and square not in legal.not_yet_peeked(table):
        return say("name a face-down token that you have not looked under")
    return legal.objection_to_card(table, effect)
