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
from ghoulash_lab.games.last_game.box import HIDDEN, STOLEN_FROM, Box, Card, Cards
from ghoulash_lab.games.last_game.effects import (
    EFFECTS,
    PLAYED_IN,
    Play,
    choices,
    is_allowed,
    is_free,
    may_play,
    takes_a_value,
    target_of,
)
from ghoulash_lab.games.last_game.piles import own, unaccounted, unshown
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
    if table.phase == "turn":
        return [*_moves(box, table), *_card_plays(box, state, seat), *_shifts(box, table), END]
    answers = _answers(box, state, seat)
    if box.specialties_any_time:
        answers += _card_plays(box, state, seat)
    return answers


def specialty_plays(box: Box, state: LastGameState, seat: int) -> list[Action]:
    """Those that a seat could make now without being asked."""
    plays = () if state.table.result else _card_plays(box, state, seat)
    return [action for action in plays if is_at_any_time(box, action)]


def _answers(box: Box, state: LastGameState, seat: int) -> list[Action]:
    table = state.table
    match table.phase:
        case "discard":
            count = table.tasks[0].deed.amount
            return [Action("discard", cards) for cards in _sets_of(own(state.hands[seat]), count)]
        case "target":
            aims = choices(box, table, seat, table.tasks[0].deed)
            return [*(Action("aim", (), (sq,) if sq else (), victim) for sq, victim in aims), PASS]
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
    seat = table.actor if action.by is None else action.by
    assert seat is not None
    if card := _lacking(box, state, seat, action.cards):
        some = card in state.hands[seat]
        return say(
            "the hand holds no more {card!r}" if some else "the hand holds no {card!r}", card=card
        )
    if is_at_any_time(box, action):
        return _to_play(box, table, seat, action)
    if table.phase == "turn":
        return _in_turn(box, table, action)
    if table.phase == "target" and action.verb == "aim":
        return _to_choose(box, table, seat, action)
    if action.verb == "play":
        if len(action.cards) > 1 or action.squares or action.victim is not None:
            return say("a Rescue card is played alone here")
        return _wrong_card(box, action.cards, PLAYED_IN[table.phase])
    if action.squares or action.verb == "aim":
        return _to_squares(box, table, action.squares)
    if action.verb == "lay":
        assert table.battle
        wrong = _wrong_card(box, action.cards, PLAYED_IN[table.phase])
        return wrong or objection_to_lay(box, table.battle, action.cards)
    if action.verb == "challenge":
        if len(action.cards) > box.challenge_size:
            return say("a challenge has at most {cards}", cards=counted(box.challenge_size, "card"))
        return _wrong_card(box, action.cards, PLAYED_IN["challenge"])
    if table.phase == "discard":
        count = table.tasks[0].deed.amount
        if len(own(action.cards)) == len(action.cards) == count:
            return ""
        return say("discard {cards} of your own deck", cards=counted(count, "card"))
    if any((STOLEN_FROM in card) != (action.verb == "return") for card in action.cards):
        return say("'discard' is for your own cards; 'return' each stolen one first")
    return ""


def is_at_any_time(box: Box, action: Action) -> bool:
    """Whether it is a Specialty card that needs no particular phase, and no turn."""
    return (
        box.specialties_any_time and action.verb == "play" and is_free(box.cards[action.cards[0]])
    )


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
            wrong = _wrong_card(box, action.cards[:1], PLAYED_IN["turn"])
            return wrong or _to_play(box, table, table.mover, action)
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
    return "aim", list(landings(box, table, table.mover, table.attempt.cards[0], board.squares))


def _to_squares(box: Box, table: Table, squares: tuple[str, ...]) -> str:
    if table.phase == "tokens":
        if len(squares) > (left := len(box.token_tiles()) - table.tokens_made):
            return say("only {tokens} are left to place", tokens=counted(left, "token"))
    elif len(squares) != 1:
        return say("name one square")
    _, allowed = _squares_on_offer(box, table)
    if len(set(squares).intersection(allowed)) == len(squares):
        return ""
    if table.attempt and table.attempt.origin:
        return _out_of_range(box, table.attempt.origin, squares[0])
    if table.attempt:
        return _to_target(box, table, table.mover, table.attempt.cards[0], squares[0], None)
    return _SQUARE_RULES[table.phase]


# Replenishment


def _replenishments(hand: Cards) -> list[Action]:
    cards = list(own(hand))
    stolen = sorted(set(hand).difference(cards))
    return [
        KEEP,
        *(Action("discard", some) for some in _subsets(cards, len(cards))[1:]),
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
    targets = _opponents_squares(table, table.mover)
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


def _opponents_squares(table: Table, seat: int) -> list[str]:
    squares = (table.squares[rival] for rival in table.after(seat))
    return [square for square in dict.fromkeys(squares) if square]


# Playing a card


def _card_plays(box: Box, state: LastGameState, seat: int) -> Iterator[Action]:
    table = state.table
    if table.players[seat].in_hole:
        return
    may_act = table.phase == "turn" and table.may_play_action_card()
    for name in _playable(box, state, seat, PLAYED_IN["turn"]):
        card = box.cards[name]
        if card.type == "Action" and not may_act:
            continue
        values = _playable(box, state, seat, ("value",)) if takes_a_value(card) else []
        boosted = [(name, v) for v in values if _lacking(box, state, seat, (name, v)) is None]
        targets = _targets(box, table, seat, card)
        for cards in [(name,), *boosted]:
            yield from (Action("play", cards, squares, victim) for squares, victim in targets)
        if card.target == "square" and any(landings(box, table, seat, name, box.board.squares)):
            yield Action("play", (name,))


def _targets(
    box: Box, table: Table, seat: int, card: Card
) -> list[tuple[tuple[str, ...], int | None]]:
    """The squares and the victim of each play of a card that is listed in full."""
    if card.target in ("square", "token"):
        on_token = card.target == "token"
        squares = sorted(movement.face_down(table)) if on_token else _opponents_squares(table, seat)
        return [((square,), None) for square in landings(box, table, seat, card.name, squares)]
    victims = table.after(seat) if card.target else (None,)
    return [((), victim) for victim in victims if may_play(box, table, seat, card, None, victim)]


def landings(box: Box, table: Table, seat: int, card: str, squares: Iterable[str]) -> Iterator[str]:
    """Those of the squares on which a player may play a card."""
    play = Play(box, table, seat, box.cards[card].deed)
    for square in squares:
        play.square = square
        if is_allowed(play):
            yield square


def _to_play(box: Box, table: Table, seat: int, action: Action) -> str:
    name, square = action.cards[0], action.squares[0] if action.squares else None
    card = box.cards[name]
    if card.type == "Action" and not table.may_play_action_card():
        return _NO_ACTION
    if table.players[seat].in_hole:
        return say("no card is played from a Hole")
    if wrong := _wrong_card(box, action.cards[1:], ("value",) if takes_a_value(card) else ()):
        return wrong
    if square and card.target not in ("square", "token"):
        return say("{card!r} is not played on a square", card=name)
    if action.victim is not None and card.target != "player":
        return say("{card!r} is not played on a player", card=name)
    if card.target == "square" and not square:  # it is aimed next
        anywhere = any(landings(box, table, seat, name, box.board.squares))
        return "" if anywhere else EFFECTS[card.effect].refusal
    return _to_target(box, table, seat, name, square, action.victim)


def _to_target(
    box: Box, table: Table, seat: int, name: str, square: str | None, victim: int | None
) -> str:
    card = box.cards[name]
    if square and card.target == "square" and not movement.card_reaches(box, table, seat, square):
        reach = counted(box.card_reach or 0, "square")
        return say("that card reaches only {squares} from you", squares=reach)
    if may_play(box, table, seat, card, square, victim):
        return ""
    if card.deed.who == "rival" and victim in (None, seat):
        return say("name an opponent")
    return EFFECTS[card.effect].refusal or say("it would do nothing now")


def _to_choose(box: Box, table: Table, seat: int, action: Action) -> str:
    deed = table.tasks[0].deed
    if (action.squares[0] if action.squares else None, action.victim) in choices(
        box, table, seat, deed
    ):
        return ""
    if target_of(deed) == "player" and action.victim in (None, seat):
        return say("name an opponent")
    return EFFECTS[deed.effect].refusal or say("name a square within reach")


# Battles


def _winning_lays(box: Box, state: LastGameState) -> list[Action]:
    battle = state.table.battle
    assert battle
    return [
        Action("lay", cards)
        for cards in _selections(box, state, battle.fighter, PLAYED_IN[state.table.phase])
        if not _spare_parry(box, battle, cards)
        and with_cards(box, battle, cards)[1] >= battle.needed
    ]


def objection_to_lay(box: Box, battle: Battle, cards: Cards) -> str:
    if _spare_parry(box, battle, cards):
        return marked("each Parry needs a Value card of the challenge to cancel")
    _, total = with_cards(box, battle, cards)
    if total < battle.needed:
        rule = marked("that makes {total}, and it takes {needed} to win. Lay more or concede")
        return marked(rule, total=total, needed=battle.needed)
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


def _sets_of(cards: Cards, size: int) -> list[Cards]:
    """The distinct sets of exactly `size` cards, or as many of them as are ever listed."""
    found: list[Cards] = [()]
    left = len(cards)
    for name, copies in sorted(Counter(cards).items()):
        left -= copies
        grown = (some + (name,) * n for some in found for n in range(copies + 1))
        found = [some for some in grown if size - left <= len(some) <= size][:MOST_SETS_LISTED]
    return sorted(found)


def _largest_listed(cards: list[str]) -> int:
    """The size up to which all sets of these cards can be listed."""
    by_size = [1] + [0] * len(cards)
    for copies in Counter(cards).values():
        by_size = [sum(by_size[max(0, n - copies) : n + 1]) for n in range(len(by_size))]
    return sum(total <= MOST_SETS_LISTED for total in accumulate(by_size)) - 1
