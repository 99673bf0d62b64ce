"""What is legal: the list of the actor's actions, and the rule that a typed one breaks.

Where an Action has hundreds of targets, the list holds those that hit a player, and one without
a target that leads on to `aim`. So each list is short, and every choice can still be reached.
An objection is a rule in words, and an empty one means that the action is legal.
"""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import accumulate

from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.battle import with_cards
from ghoulash_lab.games.last_game.box import HIDDEN, STOLEN_FROM, Box, Cards
from ghoulash_lab.games.last_game.effects import PLAYED_IN, Play, effect_of, is_allowed
from ghoulash_lab.games.last_game.piles import unaccounted, unshown
from ghoulash_lab.games.last_game.preparation import room_for_a_token
from ghoulash_lab.games.last_game.state import (
    CONCEDE,
    END,
    KEEP,
    LEAVE_KIT,
    PASS,
    RESOLVE,
    STAY,
    USE_KIT,
    Action,
    Battle,
    LastGameState,
    Table,
    Verb,
    on_square,
)
from ghoulash_lab.language import counted, marked, say

_NO_ACTION = marked("this turn's Action is spent")
_SQUARE_RULES = {
    "tokens": marked("tokens lie on shaded squares, one to a square"),
    "start": marked("a Start token goes on an empty square of the board's rim"),
    "pad": marked("a pad leads to another pad that nothing covers"),
    "reveal": marked("the token must be face down, uncovered and on your own tile"),
}
# Lists stop at this many cards from an unknown hand. More can be typed.
MOST_UNKNOWN_LISTED = 4
# Cards that draw can swell a hand until its sets run to billions. Larger sets can be typed.
MOST_SETS_LISTED = 2**14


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
            some = _selections(box, state, seat, PLAYED_IN["challenge"], box.challenge_size)[1:]
            return [PASS, *(Action("challenge", cards) for cards in some)]
        case "lay" | "answer":
            return [*_winning_lays(box, state), CONCEDE]
        case "inaction" | "parry":
            rescues = _playable(box, state, seat, PLAYED_IN[table.phase])
            return [PASS, *(Action("play", (card,)) for card in rescues)]
        case "tokens":
            return [on_square("tokens", square) for square in room_for_a_token(box, table.stacks)]
        case "kit":
            return [USE_KIT, LEAVE_KIT]
        case _:
            verb, squares = _squares_on_offer(box, table)
            declining = {"pad": [STAY], "reveal": [PASS]}.get(table.phase, [])
            return [*declining, *(on_square(verb, square) for square in squares)]


def objection(box: Box, state: LastGameState, action: Action) -> str:
    """For an action whose verb suits the phase."""
    table = state.table
    assert table.actor is not None
    if card := _lacking(box, state, table.actor, action.cards):
        some = card in state.hands[table.actor]
        return say(
            "the hand holds no more {card!r}" if some else "the hand holds no {card!r}", card=card
        )
    if table.phase == "turn":
        return _in_turn(box, table, action)
    if action.verb == "play":
        if len(action.cards) > 1 or action.squares or action.victim is not None:
            return say("a Rescue card is played alone here")
        return _wrong_card(box, action.cards, PLAYED_IN[table.phase])
    if action.squares:
        return _to_squares(box, table, action.squares)
    if action.verb == "lay":
        assert table.battle
        wrong = _wrong_card(box, action.cards, PLAYED_IN[table.phase])
        return wrong or objection_to_lay(box, table.battle, action.cards)
    if action.verb == "challenge":
        if len(action.cards) > box.challenge_size:
            return say("a challenge has at most {cards}", cards=counted(box.challenge_size, "card"))
        return _wrong_card(box, action.cards, PLAYED_IN["challenge"])
    if any((STOLEN_FROM in card) != (action.verb == "return") for card in action.cards):
        return say("'discard' is for your own cards; 'return' each stolen one first")
    return ""


def _in_turn(box: Box, table: Table, action: Action) -> str:
    if action.verb in ("go", "resolve") and not table.steps:
        dead = table.players[table.mover].dead
        return say("the dead have no piece" if dead else "the move is spent")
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


def _wrong_card(box: Box, cards: Cards, effects: Container[str]) -> str:
    for card in cards:
        if box.cards[card].effect == "hidden":
            return say("a card is played face up, so name it")
        if box.cards[card].effect not in effects:
            return say("{card!r} cannot be played at this point", card=card)
    return ""


# Set-up, and the other phases that name a square


def _squares_on_offer(box: Box, table: Table) -> tuple[Verb, list[str]]:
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
    return "aim", list(landings(box, table, table.attempt.cards, board.squares))


def _to_squares(box: Box, table: Table, squares: tuple[str, ...]) -> str:
    if table.phase == "tokens":
        if len(squares) > (left := len(box.token_tiles()) - table.tokens_made):
            return say("only {tokens} are left to place", tokens=counted(left, "token"))
    elif len(squares) > 1:
        return say("name one square")
    _, allowed = _squares_on_offer(box, table)
    if len(set(squares).intersection(allowed)) == len(squares):
        return ""
    if table.attempt and table.attempt.origin:
        return _out_of_range(box, table.attempt.origin, squares[0])
    if table.attempt:
        return _to_target(box, table, table.attempt.cards, squares[0], None)
    return _SQUARE_RULES[table.phase]


# Replenishment


def _replenishments(hand: Cards) -> list[Action]:
    own = [card for card in hand if STOLEN_FROM not in card]
    stolen = sorted(set(hand).difference(own))
    return [
        KEEP,
        *(Action("discard", cards) for cards in _subsets(own, len(own))[1:]),
        *(Action("return", (card,)) for card in stolen),
    ]


# Movement


def _moves(box: Box, table: Table) -> list[Action]:
    if not table.steps:
        return []
    walks = [on_square("go", square) for square in movement.destinations(box, table)]
    return [RESOLVE, *walks] if table.next_layer(table.mover) else walks


def _to_walk(box: Box, table: Table, path: tuple[str, ...]) -> str:
    here, steps = table.squares[table.mover] or "", counted(table.steps, "step")
    if path[0] == here:
        return say("you are on {square} already; name the squares after it", square=here)
    if len(path) == 1:
        if path[0] in movement.destinations(box, table):
            return ""
        rule = marked("no clear way of {steps} leads from {origin} to {square}")
        return say(rule, steps=steps, origin=here, square=path[0])
    if len(path) > table.steps:
        return say("the move is at most {steps}", steps=steps)
    for one, other in zip((here, *path), path, strict=False):
        if other not in box.board.neighbours[one]:
            rule = marked("{one} and {other} are not side by side, or a wall parts them")
            return say(rule, one=one, other=other)
    for square in path[:-1]:
        shared = len(table.occupants(square)) > (square == here)
        if shared or (square in table.stacks and not table.hopping):
            return say("what is on {square} ends the move there", square=square)
    return ""


# Moving a token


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


def _opponents_squares(table: Table) -> list[str]:
    squares = (table.squares[seat] for seat in table.after(table.mover))
    return [square for square in dict.fromkeys(squares) if square]


# Playing a card


def _card_plays(box: Box, state: LastGameState) -> Iterator[Action]:
    table, seat = state.table, state.table.mover
    for name in _playable(box, state, seat, PLAYED_IN["turn"]):
        effect = effect_of(box, name)
        if effect.type == "Action" and not table.may_play_action_card():
            continue
        values = _playable(box, state, seat, ("value",)) if effect.takes_a_value else []
        boosted = [(name, v) for v in values if _lacking(box, state, seat, (name, v)) is None]
        targets = _targets(box, table, name)
        for cards in [(name,), *boosted]:
            yield from (Action("play", cards, squares, victim) for squares, victim in targets)
        if effect.target == "square" and any(landings(box, table, (name,), box.board.squares)):
            yield Action("play", (name,))


def _targets(box: Box, table: Table, card: str) -> list[tuple[tuple[str, ...], int | None]]:
    """The squares and the victim of each play of a card that is listed in full."""
    effect = effect_of(box, card)
    if effect.target in ("square", "token"):
        on_token = effect.target == "token"
        squares = sorted(movement.face_down(table)) if on_token else _opponents_squares(table)
        return [((square,), None) for square in landings(box, table, (card,), squares)]
    victims = table.after(table.mover) if effect.target else (None,)
    return [((), v) for v in victims if is_allowed(effect, Play(box, table, (card,), None, v))]


def landings(box: Box, table: Table, cards: Cards, squares: Iterable[str]) -> Iterator[str]:
    """Those of the squares on which the mover may play a card."""
    effect, play = effect_of(box, cards[0]), Play(box, table, cards, None, None)
    for square in squares:
        play.square = square
        if is_allowed(effect, play):
            yield square


def _to_play(box: Box, table: Table, action: Action) -> str:
    if wrong := _wrong_card(box, action.cards[:1], PLAYED_IN["turn"]):
        return wrong
    name, square = action.cards[0], action.squares[0] if action.squares else None
    effect = effect_of(box, name)
    if effect.type == "Action" and not table.may_play_action_card():
        return _NO_ACTION
    if wrong := _wrong_card(box, action.cards[1:], ("value",) if effect.takes_a_value else ()):
        return wrong
    if square and effect.target not in ("square", "token"):
        return say("{card!r} is not played on a square", card=name)
    if action.victim is not None and effect.target != "player":
        return say("{card!r} is not played on a player", card=name)
    if effect.target == "square" and not square:  # it is aimed next
        return "" if any(landings(box, table, action.cards, box.board.squares)) else effect.refusal
    return _to_target(box, table, action.cards, square, action.victim)


def _to_target(box: Box, table: Table, cards: Cards, square: str | None, victim: int | None) -> str:
    effect = effect_of(box, cards[0])
    if square and effect.target == "square" and not movement.card_reaches(box, table, square):
        reach = counted(box.card_reach or 0, "square")
        return say("that card reaches only {squares} from you", squares=reach)
    return "" if is_allowed(effect, Play(box, table, cards, square, victim)) else effect.refusal


# Battles


def _winning_lays(box: Box, state: LastGameState) -> list[Action]:
    battle = state.table.battle
    assert battle
    return [
        Action("lay", cards)
        for cards in _selections(box, state, battle.fighter, PLAYED_IN[state.table.phase])
        if not _spare_parry(box, battle, cards)
        and with_cards(box, battle, cards)[1] > battle.strength
    ]


def objection_to_lay(box: Box, battle: Battle, cards: Cards) -> str:
    if _spare_parry(box, battle, cards):
        return marked("each Parry needs a Value card of the challenge to cancel")
    _, total = with_cards(box, battle, cards)
    if total <= battle.strength:
        rule = marked("that makes {total}, and it takes {needed} to win. Lay more or concede")
        return marked(rule, total=total, needed=battle.strength + 1)
    return ""


def _spare_parry(box: Box, battle: Battle, cards: Cards) -> bool:
    return sum(box.cards[card].effect == "parry" for card in cards) > len(battle.challenge)


# Which cards a hand can put down. A "?" in it can be any card not accounted for.


def _lacking(box: Box, state: LastGameState, seat: int, cards: Cards) -> str | None:
    """The first of `cards` that the hand cannot supply."""
    hand, claimed = list(state.hands[seat]), Counter[str]()
    for name in cards:
        if name in hand:
            hand.remove(name)
            continue
        if unshown(name) not in hand:
            return name
        hand.remove(unshown(name))
        claimed[name] += 1
        card = box.cards[name]
        owner = seat if card.owner is None else card.owner
        if claimed[name] > unaccounted(box, state, owner)[card.plain]:
            return name
    return None


def has_enough(hand: Cards, cards: Cards) -> bool:
    """Whether the hand has each of the cards, or a "?" from the same deck to stand for it."""
    left = list(hand)
    for name in cards:
        held = name if name in left else unshown(name)
        if held not in left:
            return False
        left.remove(held)
    return True


def _playable(box: Box, state: LastGameState, seat: int, effects: Container[str]) -> list[str]:
    """Each card with one of these effects that the player could play, once."""
    cards, _ = _candidates(box, state, seat, effects)
    return sorted(set(cards))


def _selections(
    box: Box, state: LastGameState, seat: int, effects: Container[str], most: int | None = None
) -> list[Cards]:
    """Every set of such cards that the player could put down together, the empty one first."""
    cards, guessing = _candidates(box, state, seat, effects)
    if not guessing:
        return _subsets(cards, len(cards) if most is None else most)
    known = sum(box.cards[name].effect in effects for name in state.hands[seat])
    limit = max(known, MOST_UNKNOWN_LISTED)
    chosen = _subsets(cards, limit if most is None else min(most, limit))
    return [some for some in chosen if has_enough(state.hands[seat], some)]


def _candidates(
    box: Box, state: LastGameState, seat: int, effects: Container[str]
) -> tuple[list[str], bool]:
    """The cards to choose among, and whether any of them is a guess at a "?"."""
    hand = state.hands[seat]
    cards = [name for name in hand if box.cards[name].effect in effects]
    unknown = {name for name in hand if name[0] == HIDDEN}
    for name in unknown:
        owner = box.cards[name].owner
        for card, count in unaccounted(box, state, seat if owner is None else owner).items():
            if box.cards[card].effect in effects:
                cards += [name.replace(HIDDEN, card)] * min(count, hand.count(name))
    return cards, bool(unknown)


def _subsets(cards: list[str], most: int) -> list[Cards]:
    """The distinct sets of up to `most` cards, the smallest first."""
    if 2 ** len(cards) > MOST_SETS_LISTED:
        most = min(most, _largest_listed(cards))
    found: list[Cards] = [()]
    for name in sorted(set(cards)):
        copies = range(cards.count(name) + 1)
        found = [some + (name,) * n for some in found for n in copies if len(some) + n <= most]
    return sorted(found, key=lambda some: (len(some), some))


def _largest_listed(cards: list[str]) -> int:
    """The size up to which all sets of these cards can be listed."""
    by_size = [1] + [0] * len(cards)
    for copies in Counter(cards).values():
        by_size = [sum(by_size[max(0, n - copies) : n + 1]) for n in range(len(by_size))]
    return sum(total <= MOST_SETS_LISTED for total in accumulate(by_size)) - 1
