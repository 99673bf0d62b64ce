"""The actor's legal actions.

Where an Action has hundreds of targets, the list holds those that hit a player, and one without
a target that leads on to `aim`. So each list is short, and every choice can still be reached.
"""

from collections.abc import Iterable, Iterator

from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.actions import (
    CONCEDE,
    END,
    KEEP,
    LEAVE_KIT,
    PASS,
    RESOLVE,
    STAY,
    USE_KIT,
    Action,
    Verb,
    on_square,
)
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.box import ACTIONS, EXTRAS, STOLEN_FROM, Box, Cards
from ghoulash_lab.games.last_game.holdings import lacking, playable, selections, subsets
from ghoulash_lab.games.last_game.preparation import room_for_a_token
from ghoulash_lab.games.last_game.state import Battle, LastGameState, Table
from ghoulash_lab.language import marked

# The effects that can be laid before a challenge, and after one.
BATTLE_CARDS = {"lay": ("value", "match"), "answer": ("value", "match", "parry")}


def legal_actions(box: Box, state: LastGameState) -> list[Action]:
    table, seat = state.table, state.table.actor
    if seat is None:
        return []
    match table.phase:
        case "turn":
            return [*_moves(box, table), *_card_plays(box, state), *_shifts(box, table), END]
        case "replenish":
            return _replenishments(state.hands[seat])
        case "challenge":
            some = selections(box, state, seat, ("value",), box.challenge_size)[1:]
            return [PASS, *(Action("challenge", cards) for cards in some)]
        case "lay" | "answer":
            return [*_winning_lays(box, state), CONCEDE]
        case "inaction" | "parry":
            rescues = playable(box, state, seat, (table.phase,))
            return [PASS, *(Action("play", (card,)) for card in rescues)]
        case "tokens":
            return [on_square("tokens", square) for square in room_for_a_token(box, table.stacks)]
        case "kit":
            return [USE_KIT, LEAVE_KIT]
        case _:
            verb, squares = squares_on_offer(box, table)
            declining = {"pad": [STAY], "reveal": [PASS]}.get(table.phase, [])
            return [*declining, *(on_square(verb, square) for square in squares)]


def squares_on_offer(box: Box, table: Table) -> tuple[Verb, list[str]]:
    """For the phases in which the actor names one square: the verb, and the choice."""
    assert table.actor is not None
    board = box.board
    match table.phase:
        case "tokens":
            return "tokens", [square for square in board.shaded if square not in table.stacks]
        case "start":
            taken = {*table.stacks, *table.squares}
            return "start", [square for square in board.rim if square not in taken]
        case "pad":
            return "go", movement.other_pads(box, table, table.squares[table.actor])
        case "reveal":
            return "reveal", sorted(movement.revealable(box, table, table.actor))
    assert table.attempt
    if table.attempt.origin:
        return "aim", movement.token_destinations(box, table, table.attempt.origin)
    return "aim", list(
        _landings(box, table, box.cards[table.attempt.cards[0]].effect, board.squares)
    )


def _landings(box: Box, table: Table, effect: str, squares: Iterable[str]) -> Iterator[str]:
    """Those of the squares on which the mover's Hole or Debris card may be played."""
    for square in squares:
        full = effect == "hole" and movement.has_hole(table, square)
        if not full and movement.card_reaches(box, table, square):
            yield square


def _replenishments(hand: Cards) -> list[Action]:
    own = [card for card in hand if STOLEN_FROM not in card]
    stolen = sorted(set(hand).difference(own))
    return [
        KEEP,
        *(Action("discard", cards) for cards in subsets(own, len(own))[1:]),
        *(Action("return", (card,)) for card in stolen),
    ]


def _moves(box: Box, table: Table) -> list[Action]:
    if not table.steps:
        return []
    walks = [on_square("go", square) for square in movement.destinations(box, table)]
    return [RESOLVE, *walks] if table.next_layer(table.mover) else walks


def _opponents_squares(table: Table) -> list[str]:
    squares = (table.squares[seat] for seat in table.after(table.mover))
    return [square for square in dict.fromkeys(squares) if square]


def _shifts(box: Box, table: Table) -> Iterator[Action]:
    if not table.can_act:
        return
    targets = _opponents_squares(table)
    for origin in sorted(movement.face_down(table)):
        if movement.can_shift(box, table, origin):
            distances = box.board.distances(origin)
            for to in targets:
                near = distances[to] <= box.token_steps
                if near and movement.token_reaches(box, table, origin, to):
                    yield Action("shift", (), (origin, to))
            yield on_square("shift", origin)


def may_play_action_card(table: Table) -> bool:
    return table.can_act or (table.second_card and table.steps > 0)


def may_be_robbed(table: Table) -> list[int]:
    return [seat for seat in table.after(table.mover) if table.own_cards(seat)]


def not_yet_peeked(table: Table) -> list[str]:
    peeked = table.players[table.mover].peeked
    squares = movement.face_down(table)
    return sorted(square for square in squares if table.stacks[square][-1].number not in peeked)


def room_for_a_hole(box: Box, table: Table) -> bool:
    return any(_landings(box, table, "hole", box.board.squares))


def _card_plays(box: Box, state: LastGameState) -> Iterator[Action]:
    table, seat = state.table, state.table.mover
    effects = EXTRAS | ACTIONS if may_play_action_card(table) else EXTRAS
    for name in playable(box, state, seat, effects):
        alone, effect = Action("play", (name,)), box.cards[name].effect
        if effect == "hole" and room_for_a_hole(box, table):
            for square in _landings(box, table, effect, _opponents_squares(table)):
                yield Action("play", (name,), (square,))
            yield alone
        elif effect == "debris":
            boosted = [(name, value) for value in playable(box, state, seat, ("value",))]
            targets = list(_landings(box, table, effect, _opponents_squares(table)))
            for cards in [(name,), *boosted]:
                if lacking(box, state, seat, cards) is None:
                    yield from (Action("play", cards, (to,)) for to in targets)
            yield alone
        elif effect == "steal":
            yield from (Action("play", (name,), (), victim) for victim in may_be_robbed(table))
        elif effect == "peek":
            yield from (Action("play", (name,), (square,)) for square in not_yet_peeked(table))
        elif effect != "hole" and not objection_to_card(table, effect):
            yield alone


_NO_WOUNDS = marked("First-Aid is only for the living who have wounds")
_NO_MOVE = marked("that card is played before moving, and there is no move left")


def objection_to_card(table: Table, effect: str) -> str:
    """Why the mover cannot play a card that takes no target, or nothing."""
    player = table.players[table.mover]
    if effect == "first-aid" and (player.dead or not player.wounds):
        return _NO_WOUNDS
    if effect in ("hop", "sprint") and not table.steps:
        return _NO_MOVE
    return ""


def _winning_lays(box: Box, state: LastGameState) -> list[Action]:
    battle = state.table.battle
    assert battle
    return [
        Action("lay", cards)
        for cards in selections(box, state, battle.fighter, BATTLE_CARDS[state.table.phase])
        if not _spare_parry(box, battle, cards)
        and with_cards(box, battle, cards)[1] > battle.strength
    ]


def _spare_parry(box: Box, battle: Battle, cards: Cards) -> bool:
    return sum(box.cards[card].effect == "parry" for card in cards) > len(battle.challenge)


def objection_to_lay(box: Box, battle: Battle, cards: Cards) -> str:
    if _spare_parry(box, battle, cards):
        return marked("each Parry needs a Value card of the challenge to cancel")
    _, total = with_cards(box, battle, cards)
    if total <= battle.strength:
        return marked(
            "that makes {total}, and it takes {needed} to win. Lay more or concede",
            total=total,
            needed=battle.strength + 1,
        )
    return ""
