"""The `greedy` bot: rules of thumb, with no look ahead. It reads nothing but its view.

When it plays each card is in that effect's record, in effects.py.
"""

import math
from collections.abc import Callable, Sequence
from random import Random
from typing import Final

from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.last_game import movement, piles
from ghoulash_lab.games.last_game.battle import initial_combat, with_cards
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Card, Cards, Face
from ghoulash_lab.games.last_game.effects import (
    EFFECTS,
    PLAYED_IN,
    Moment,
    Play,
    choices,
    helps,
    is_allowed,
    is_free,
    may_play,
    takes_a_value,
    touched,
)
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
    Table,
    of_cards,
    on_square,
)
from ghoulash_lab.games.last_game.tasks import reached
from ghoulash_lab.games.last_game.view import LastGameView

# With this much Value in hand, there is room to keep an Inaction card.
STRONG_HAND = 7
# An opponent with no more cards than this will probably lose a battle.
THIN_HAND = 2
# The cards to play in a turn: for each moment, the name of one card for each of its effects.
Held = dict[Moment, dict[str, str]]
_EFFECTS: Final = tuple(EFFECTS)
_AFTER_MOVING: Final[tuple[Moment, ...]] = ("before moving", "last")
# The total to have before turning up a token. Waiting for more loses more games than it saves.
BOLD_ENOUGH = 5
# From this many wounds on, a First-Aid Kit is worth a walk.
BADLY_HURT = 5
# After so many free cards in one turn, more are only going round in a circle.
ENOUGH_EXTRAS = 50
_QUARRY = ("hidden", "ghoul")


def greedy(view: LastGameView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Builds a hand, walks to the nearest fight that it can win, and hinders the leader."""
    seat = view.actor
    assert seat is not None
    if habit := _HABITS.get(view.phase):
        return habit(view, seat)
    if view.phase == "start":
        return _choose_start(view, rng)
    if view.phase == "aim":
        return _choose_aim(view, seat, legal)
    return rng.choice(legal())


# Replenishment


def _build_hand(view: LastGameView, seat: int) -> Action:
    """Keep what wins battles. An Action card is played in the turn that it is drawn, or never."""
    cards, player = view.box.cards, view.table.players[seat]
    spare, value = [], 0
    for name in view.hand:
        card = cards[name]
        if card.effect == "value":
            value += card.amount
        elif card.owner is None and not EFFECTS[card.effect].is_kept(player):
            spare.append(name)
    if value >= STRONG_HAND and "inaction" in spare:
        spare.remove("inaction")
    elif view.hand.count("parry") > view.box.challenge_size and not player.dead:
        spare.append("parry")
        spare.sort()
    return of_cards("discard", tuple(spare)) if spare else KEEP


# The turn


def _take_turn(view: LastGameView, seat: int) -> Action:
    """Prepare, move, and spend the Action on the leader."""
    box, table = view.box, view.table
    total, known = 0, box.cards
    held: Held = {}
    for name in view.hand:
        card = known[name]
        if card.effect == "value":
            total += card.amount + box.bonus_for(seat) if card.marked else card.amount
        elif card.type != "Rescue":
            effect, moment = EFFECTS[card.effect], EFFECTS[card.effect].moment
            if moment == "short in battle":
                if card.type or card.deed.who != "player" or card.deed.lasting:
                    moment = "first"  # it cannot wait for a battle, or need not
                else:
                    total += card.amount
            cards = held.setdefault(moment, {})
            if card.effect not in cards:
                total += effect.combat_worth
            cards[card.effect] = name
    if "first" in held and (play := _card_for("first", view, seat, held)):
        return play
    here = table.squares[seat]
    if here and table.steps:
        if (
            "before moving" in held
            and table.can_act
            and (play := _card_for("before moving", view, seat, held))
        ):
            return play
        total += initial_combat(box, table, seat)
        if move := _move(view, seat, here, total, held):
            return move
    if held and table.may_play_action_card():
        for moment in _AFTER_MOVING:
            if moment in held and (play := _card_for(moment, view, seat, held)):
                return play
    return (_ambush(view, seat) or END) if table.can_act else END


def _card_for(
    moment: Moment, view: LastGameView, seat: int, held: Held, goal: str = "", short: int = 0
) -> Action | None:
    """The first card for this moment that is wanted, and legal."""
    cards = held[moment]
    for name in _EFFECTS if len(cards) > 1 else tuple(cards):
        if name in cards and (action := _play(view, seat, cards[name], goal, short)):
            return action
    return None


def _play(view: LastGameView, seat: int, name: str, goal: str, short: int) -> Action | None:
    """Aim a card at the token that it is heading for, or else at the leader."""
    box, table = view.box, view.table
    card = box.cards[name]
    target = card.target
    square, rival = goal if target == "token" else None, None
    if target == "player" or target == "square":
        rival = table.leading_rival(seat)
        if rival is None:
            return None
        if target == "square":
            square = table.squares[rival]
            if square is None or square == table.squares[seat]:
                return None
    if card.type == "Action" and not table.may_play_action_card():
        return None
    play = Play(box, table, seat, card.deed, square, rival)
    if card.deeds or card.deed.who != "player" or not helps(card.deed):
        if not may_play(box, table, seat, card, square, rival):
            return None
        if table.extras >= ENOUGH_EXTRAS or _gain(box, table, seat, card, rival) <= 0:
            return None
    elif not is_allowed(play) or not EFFECTS[card.effect].is_wanted(play, short):
        return None
    cards = (name, *_spare_value(view, seat)) if takes_a_value(card) else (name,)
    return Action("play", cards, (square,) if square else (), rival if target == "player" else None)


def _gain(box: Box, table: Table, seat: int, card: Card, rival: int | None) -> float:
    """What a card does for its player, less what it does for the average opponent, in cards."""
    gain = 0.0
    for deed in card.deeds or (card.deed,):
        effect = EFFECTS[deed.effect]
        for each in reached(table, deed.who, seat):
            play = Play(box, table, each, deed, None, rival)
            if not effect.target and not is_allowed(play):
                continue
            left = box.characters[play.seat].health - play.player.wounds
            if play.seat == seat and deed.effect == "wound" and deed.amount >= left:
                return -1.0
            worth = effect.worth * max(1, abs(deed.amount)) * (1 if helps(deed) else -1)
            gain += worth if play.seat == seat else -worth / (len(table.players) - 1)
    return gain


def _spare_value(view: LastGameView, seat: int) -> Cards:
    """To add to a card: the highest Value of the dead, or the lowest of a strong hand."""
    values, total = [], 0
    for name in view.hand:
        card = view.box.cards[name]
        if card.effect == "value":
            values.append((card.amount, name))
            total += card.amount + view.box.bonus_for(seat) if card.marked else card.amount
    if values and view.table.players[seat].dead:
        return (max(values)[1],)
    return (min(values)[1],) if total > STRONG_HAND else ()


def _ambush(view: LastGameView, seat: int) -> Action | None:
    """Move a token onto the leader, if the leader is in a Hole or short of cards."""
    box, table = view.box, view.table
    rival = table.leading_rival(seat)
    if rival is None or (table.hand_sizes[rival] > THIN_HAND and not table.players[rival].in_hole):
        return None
    square = table.squares[rival] or ""
    distances = box.board.distances(square)
    for origin, stack in table.stacks.items():
        if (
            distances[origin] <= box.token_steps
            and stack[-1].face == HIDDEN
            and movement.token_reaches(box, table, origin, square)
        ):
            return Action("shift", (), (origin, square))
    return None


def _choose_aim(view: LastGameView, seat: int, legal: Callable[[], Sequence[Action]]) -> Action:
    """Bring a token to the nearest empty square. Drop anything else as far away as can be."""
    box, table = view.box, view.table
    assert table.attempt
    nearest_first = box.board.distances(table.squares[seat] or box.board.squares[0])
    if table.attempt.origin is None:
        aims = [action for action in legal() if action.verb == "aim"]
        return max(aims, key=lambda aim: nearest_first[aim.squares[0]])
    reached = set(movement.token_destinations(box, table, table.attempt.origin))
    empty = reached.difference(table.stacks, table.squares) or reached
    return on_square("aim", next(filter(empty.__contains__, nearest_first)))


def _choose_target(view: LastGameView, seat: int) -> Action:
    """Hinder the leading rival, help the last, and look at the nearest token."""
    box, table = view.box, view.table
    deed = table.tasks[0].deed
    aims = choices(box, table, seat, deed)
    if aims[0][1] is not None:
        rivals = [rival for _, rival in aims if rival is not None]
        sign = 1 if deed.who == "rival" and helps(deed) else -1
        return Action("aim", victim=min(rivals, key=lambda r: sign * table.players[r].points))
    squares, here = {square for square, _ in aims}, table.squares[seat]
    if EFFECTS[deed.effect].target == "token":
        nearest_first = box.board.distances(here or box.board.squares[0])
        return on_square("aim", next(filter(squares.__contains__, nearest_first)))
    rival = table.leading_rival(seat)
    square = None if rival is None else table.squares[rival]
    return on_square("aim", square) if square and square != here and square in squares else PASS


def _choose_discards(view: LastGameView, seat: int) -> Action:
    """What it would not keep goes first, and then the smallest cards."""
    cards, player = view.box.cards, view.table.players[seat]

    def use(name: str) -> tuple[bool, int]:
        card = cards[name]
        return EFFECTS[card.effect].is_kept(player), card.amount if card.type == "Value" else 2

    spare = sorted(piles.own(view.hand), key=use)[: view.table.tasks[0].deed.amount]
    return Action("discard", tuple(sorted(spare)))


# Where to go


def _move(view: LastGameView, seat: int, here: str, total: int, held: Held) -> Action | None:
    table = view.table
    if here in table.stacks and (layer := table.next_layer(seat)):
        face = view.face(layer)
        if _wanted(view, seat, face, total):
            return RESOLVE
        if face.effect not in _QUARRY and _worth_digging(view, here):
            return RESOLVE
    goal, ready = _find_quarry(view, seat, here, total)
    if goal is None or (not ready and here in table.stacks and _worth_digging(view, here)):
        return None
    if "token chosen" in held and (play := _card_for("token chosen", view, seat, held, goal)):
        return play

    way = view.box.board.way(here, goal, movement.stops(table))
    if not way or len(way) > table.steps:
        if ready and (shortcut := _shortcut(view, seat, here, goal, held)):
            return shortcut
        way = way or _forced_way(view, here, goal)
    elif not ready:
        return None  # within reach already, so wait for a better hand
    return on_square("go", way[: table.steps][-1])


def _shortcut(view: LastGameView, seat: int, here: str, goal: str, held: Held) -> Action | None:
    """A card or a specialty that brings the goal within this turn's reach."""
    box, table = view.box, view.table
    short = box.board.distances(here)[goal] - table.steps
    if "token out of reach" in held and (
        play := _card_for("token out of reach", view, seat, held, goal, short)
    ):
        return play
    if (
        box.characters[seat].specialty == "near-tokens"
        and table.can_act
        and 0 < short <= box.token_steps
        and table.stacks[goal][-1].face == HIDDEN
        and movement.can_shift(box, table, goal)
    ):
        return on_square("shift", goal)
    return None


def _find_quarry(view: LastGameView, seat: int, here: str, total: int) -> tuple[str | None, bool]:
    """The nearest square to meet a token on now. Or else, with False, one to wait beside."""
    stacks, faces, peeked = view.table.stacks, view.box.faces, view.peeked
    distances, steps = view.box.board.distances(here), view.table.steps
    later = None
    for square in filter(stacks.__contains__, distances):
        if square == here:
            continue
        if later and distances[square] > steps:
            break
        stack = stacks[square]
        top = stack[-1]
        face = faces[peeked.get(top.number, top.face)]
        if _wanted(view, seat, face, total):
            return square, True
        if not later and face.effect in _QUARRY:
            later = square
    if later:
        return later, False
    # What is left lies under obstacles, or is known to be no Ghoul. It still has to be turned up.
    for square in filter(stacks.__contains__, distances):
        if square != here and _worth_digging(view, square):
            return square, True
    return None, False


def _wanted(view: LastGameView, seat: int, face: Face, total: int) -> bool:
    """Whether to meet such a token with a hand that can make `total`."""
    if face.effect == "hidden":
        return total >= BOLD_ENOUGH
    if face.effect == "ghoul":
        return total >= view.box.to_beat(face.amount)
    if face.effect == "first-aid":
        return view.table.players[seat].wounds >= BADLY_HURT
    return face.effect in ("firepower", "charm")


def _worth_digging(view: LastGameView, square: str) -> bool:
    return any(view.box.faces[token.face].effect in _QUARRY for token in view.stacks[square])


def _forced_way(view: LastGameView, here: str, goal: str) -> list[str]:
    """The shortest way, as far as the first thing that stands in it."""
    way, stops = view.box.board.way(here, goal), movement.stops(view.table)
    return way[: 1 + next(n for n, square in enumerate(way) if square in stops or square == goal)]


def _choose_start(view: LastGameView, rng: Random) -> Action:
    """Of a few squares on the rim, give the neighbour the one farthest from any token."""
    table, rim = view.table, view.box.board.rim
    squares: list[str] = []
    while len(squares) < 3:
        square = rim[int(rng.random() * len(rim))]
        if square not in table.stacks and square not in table.squares:
            squares.append(square)
    return on_square("start", max(squares, key=lambda square: _steps_to_a_token(view, square)))


def _choose_pad(view: LastGameView, seat: int) -> Action:
    here = view.table.squares[seat] or ""
    pads = [here, *movement.other_pads(view.box, view.table, here)]
    best = min(pads, key=lambda square: _steps_to_a_token(view, square))
    return STAY if best == here else on_square("go", best)


def _choose_reveal(view: LastGameView, seat: int) -> Action:
    squares = movement.revealable(view.box, view.table, seat)
    distances = view.box.board.distances(view.table.squares[seat] or "")
    return on_square("reveal", min(squares, key=distances.__getitem__))


def _steps_to_a_token(view: LastGameView, square: str) -> int:
    distances, stacks = view.box.board.distances(square), view.table.stacks
    for other in filter(stacks.__contains__, distances):
        if view.face(stacks[other][-1]).effect in _QUARRY:
            return distances[other]
    return 0


def _decide_on_kit(view: LastGameView, seat: int) -> Action:
    return USE_KIT if view.table.players[seat].wounds > 1 else LEAVE_KIT


# Battles and Rescues


def _lay(view: LastGameView, seat: int) -> Action:
    """Win with as little as will do. Cards held back can still answer a challenge."""
    box, battle = view.box, view.table.battle
    assert battle
    short = battle.needed - battle.total
    values, parries, match = [], [], None
    for name in view.hand:
        card = box.cards[name]
        if card.effect == "value":
            values.append((card.amount + box.bonus_for(seat) if card.marked else card.amount, name))
        elif card.effect == "parry":
            parries.append(name)
        elif card.effect == "match":
            match = name

    chosen: list[str] = []
    for parry in parries:
        if short > 0 and len(chosen) < len(battle.challenge):
            chosen.append(parry)
            short = battle.needed - with_cards(box, battle, tuple(chosen))[1]
    if match and short > 0 and battle.combat < battle.strength:
        chosen.append(match)
        short -= battle.strength - battle.combat
    # Small cards go first, since each one spent is replaced next turn.
    values.sort()
    used = 0
    while short > 0:
        if used == len(values):
            return _last_resort(view, seat, short)
        short -= values[used][0]
        used += 1
    for amount, name in reversed(values[:used]):
        if short + amount <= 0:
            short += amount
        else:
            chosen.append(name)
    chosen.sort()
    return of_cards("lay", tuple(chosen))


def _last_resort(view: LastGameView, seat: int, short: int) -> Action:
    """Before conceding, play Specialty cards that make up the difference, or that may draw it."""
    box, table = view.box, view.table
    if not box.specialties_any_time or table.extras >= ENOUGH_EXTRAS:
        return CONCEDE
    boosts, drawing = [], None
    for name in view.hand:
        card = box.cards[name]
        if is_free(card) and card.deed.who == "player" and card.amount > 0 and not card.target:
            if card.effect == "combat":
                boosts.append(name)
                short -= card.amount
            elif card.effect == "draw":
                drawing = name
    chosen = boosts[0] if short <= 0 else drawing
    if chosen and _gain(box, table, seat, box.cards[chosen], None) > 0:
        return Action("play", (chosen,))
    return CONCEDE


def _challenge(view: LastGameView, seat: int) -> Action:
    """Challenge with the highest cards, if the Ghoul would put the fighter well on in the lead."""
    table, battle, goal = view.table, view.table.battle, view.box.goal
    assert battle
    points = table.players[battle.fighter].points + battle.points
    if 2 * points < goal:
        return PASS
    for player in table.players:
        if player.points >= points:
            return PASS
    cards = view.box.cards
    values = sorted([(cards[n].amount, n) for n in view.hand if cards[n].effect == "value"])
    if not (best := values[-view.box.challenge_size :]):
        return PASS
    # Unless the game is at stake, it must also get past what the fighter may have left.
    reserve = 0 if points >= goal else table.hand_sizes[battle.fighter] + 1
    if sum([amount for amount, _ in best]) <= battle.total - battle.needed + reserve:
        return PASS
    return of_cards("challenge", tuple(sorted([name for _, name in best])))


def _rescue(view: LastGameView, seat: int) -> Action:
    """Cancel any card aimed this way or that scores, and parry a Value of 2 or more."""
    cards, attempt, rescues = view.box.cards, view.table.attempt, PLAYED_IN[view.phase]
    assert attempt
    for name in view.hand:
        if cards[name].effect in rescues:
            break
    else:
        return PASS
    if view.phase == "parry":
        return PASS if cards[attempt.cards[1]].amount < 2 else Action("play", (name,))
    if attempt.origin and _value_in_hand(view) >= STRONG_HAND:
        return PASS  # a token is most likely a Ghoul, and welcome
    card = cards[attempt.cards[0]] if attempt.cards else None
    if card and card.effect == "points" and card.amount > 0 and card.deed.who == "player":
        return Action("play", (name,))
    is_a_gift = card is not None and card.deed.who != "player" and helps(card.deed)
    if is_a_gift or seat not in touched(view.box, view.table, attempt):
        return PASS
    return Action("play", (name,))


def _value_in_hand(view: LastGameView) -> int:
    cards = view.box.cards
    return sum([cards[name].amount for name in view.hand if cards[name].effect == "value"])


_HABITS: dict[str, Callable[[LastGameView, int], Action]] = {
    "replenish": _build_hand,
    "lay": _lay,
    "answer": _lay,
    "challenge": _challenge,
    "inaction": _rescue,
    "parry": _rescue,
    "turn": _take_turn,
    "kit": _decide_on_kit,
    "pad": _choose_pad,
    "reveal": _choose_reveal,
    "discard": _choose_discards,
    "target": _choose_target,
}


# A quick guess at who will win, for where a search stops looking. The weights are a softmax
# regression on 4,500 games between greedy bots, for 2, 3 and 4 players.
DEAD = -8.5
PER_POINT_NEEDED = -0.39
PER_LOG_POINTS_NEEDED = -0.57
PER_ROUND_TO_WAIT = -0.67
PER_SQUARE_OUT_OF_REACH = -0.22


def prospects(box: Box, table: Table) -> list[float] | None:
    if table.phase != "replenish":
        return None
    return shares([_rating(box, table, seat) for seat in range(len(table.players))])


def _rating(box: Box, table: Table, seat: int) -> float:
    square, seats = table.squares[seat], len(table.players)
    needed = max(1, box.goal - table.players[seat].points)
    rating = PER_POINT_NEEDED * needed + PER_LOG_POINTS_NEEDED * math.log(needed)
    rating += PER_ROUND_TO_WAIT * ((seat - table.mover) % seats) / seats
    if square is None:
        return rating + DEAD
    distances = box.board.distances(square)
    for other in filter(table.stacks.__contains__, distances):
        if box.faces[table.stacks[other][-1].face].effect in _QUARRY:
            short = distances[other] - box.characters[seat].movement
            return rating + PER_SQUARE_OUT_OF_REACH * max(0, short)
    return rating
