"""The `greedy` bot: rules of thumb, bent by habits. It reads nothing but its view.

When it plays each card is in that effect's record, in effects.py.
"""

from collections.abc import Callable, Sequence
from random import Random
from typing import Final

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
from ghoulash_lab.games.last_game.habits import BOLD_ENOUGH, Habits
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
# From this many wounds on, a First-Aid Kit is worth a walk.
BADLY_HURT = 5
# After so many free cards in one turn, more are only going round in a circle.
ENOUGH_EXTRAS = 50
_QUARRY = ("hidden", "ghoul")


def greedy(
    habits: Habits, view: LastGameView, legal: Callable[[], Sequence[Action]], rng: Random
) -> Action:
    """Builds a hand, walks to the nearest fight that it can win, and hinders the leader."""
    seat, phase = view.actor, view.phase
    assert seat is not None
    if phase == "turn":
        return _take_turn(view, seat, habits)
    if phase == "challenge":
        return _challenge(view, seat, habits)
    if phase == "inaction" or phase == "parry":
        return _rescue(view, seat, habits)
    if phase == "replenish":
        return _build_hand(view, seat, habits)
    if phase == "lay" or phase == "answer":
        return lay(view, seat, habits.lay == "all")
    if phase == "start":
        return _choose_start(view, rng)
    if phase == "aim":
        return _choose_aim(view, seat, legal)
    if phase == "target":
        return _choose_target(view, seat, habits)
    return _CHOICES[phase](view, seat) if phase in _CHOICES else rng.choice(legal())


def victim(view: LastGameView, seat: int, hinder: str) -> int | None:
    """The living opponent whom a habit picks on."""
    table = view.table
    if hinder == "leader":
        return table.leading_rival(seat)
    living = [rival for rival in table.after(seat) if not table.players[rival].dead]
    if hinder == "nobody" or not living:
        return None
    if hinder == "next":
        return living[0]
    return min(living, key=lambda r: view.box.characters[r].health - table.players[r].wounds)


# Replenishment


def _build_hand(view: LastGameView, seat: int, habits: Habits) -> Action:
    """Keep what wins battles. An Action card is played in the turn that it is drawn, or never."""
    cards, player, keep = view.box.cards, view.table.players[seat], habits.keep
    if keep == "all":
        return KEEP
    spare, value = [], 0
    for name in view.hand:
        card = cards[name]
        if card.effect == "value" and (card.amount > 1 or keep != "high"):
            value += card.amount
        elif card.owner is not None or (
            keep == "attacks" and card.type == "Action" and card.target
        ):
            continue
        elif card.effect == "value" or not EFFECTS[card.effect].is_kept(player):
            spare.append(name)
    if value >= STRONG_HAND and "inaction" in spare:
        spare.remove("inaction")
    elif view.hand.count("parry") > view.box.challenge_size and not player.dead:
        spare.append("parry")
        spare.sort()
    return of_cards("discard", tuple(spare)) if spare else KEEP


# The turn


def _take_turn(view: LastGameView, seat: int, habits: Habits) -> Action:
    """Prepare, move, and spend the Action on the leader."""
    box, table = view.box, view.table
    total, known = 0, box.cards
    held: Held = {}
    for name in view.hand:
        card = known[name]
        if card.effect == "value":
            total += card.amount + box.bonus_for(seat) if card.marked else card.amount
        elif card.type != "Rescue":
            effect = EFFECTS[card.effect]
            moment = effect.moment
            if moment == "short in battle":
                if card.type or card.deed.who != "player" or card.deed.lasting:
                    moment = "first"  # it cannot wait for a battle, or need not
                else:
                    total += card.amount
            cards = held.setdefault(moment, {})
            if card.effect not in cards:
                total += effect.combat_worth
            cards[card.effect] = name
    if "first" in held and (play := _card_for("first", view, seat, habits, held)):
        return play
    here = table.squares[seat]
    if here and table.steps:
        if (
            "before moving" in held
            and table.can_act
            and (play := _card_for("before moving", view, seat, habits, held))
        ):
            return play
        total += initial_combat(box, table, seat)
        if move := _move(view, seat, habits, here, total, held):
            return move
    if held and table.may_play_action_card():
        for moment in _AFTER_MOVING:
            if moment in held and (play := _card_for(moment, view, seat, habits, held)):
                return play
    return (_ambush(view, seat, habits) or END) if table.can_act else END


def _card_for(
    moment: Moment,
    view: LastGameView,
    seat: int,
    habits: Habits,
    held: Held,
    goal: str = "",
    short: int = 0,
) -> Action | None:
    """The first card for this moment that is wanted, and legal."""
    cards = held[moment]
    for name in _EFFECTS if len(cards) > 1 else tuple(cards):
        if name in cards and (
            action := play_card(view, seat, habits.hinder, cards[name], goal, short)
        ):
            return action
    return None


def play_card(
    view: LastGameView, seat: int, hinder: str, name: str, goal: str = "", short: int = 0
) -> Action | None:
    """Aim a card at the token that it is heading for, or else at its usual victim."""
    box, table = view.box, view.table
    card = box.cards[name]
    target = card.target
    square, rival = goal if target == "token" else None, None
    if target == "player" or target == "square":
        rival = victim(view, seat, hinder)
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
        if table.extras >= ENOUGH_EXTRAS or gain_from(box, table, seat, card, rival) <= 0:
            return None
    elif not is_allowed(play) or not EFFECTS[card.effect].is_wanted(play, short):
        return None
    cards = (name, *_spare_value(view, seat)) if takes_a_value(card) else (name,)
    return Action("play", cards, (square,) if square else (), rival if target == "player" else None)


def gain_from(box: Box, table: Table, seat: int, card: Card, rival: int | None) -> float:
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


def _ambush(view: LastGameView, seat: int, habits: Habits) -> Action | None:
    """Move a token onto the leader, if the leader is in a Hole or short of cards."""
    box, table = view.box, view.table
    rival = victim(view, seat, habits.hinder)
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


def _choose_target(view: LastGameView, seat: int, habits: Habits) -> Action:
    """Hinder its usual victim, help the last, and look at the nearest token."""
    box, table = view.box, view.table
    deed = table.tasks[0].deed
    aims, rival = choices(box, table, seat, deed), victim(view, seat, habits.hinder)
    if aims[0][1] is not None:
        rivals = [each for _, each in aims if each is not None]
        if deed.who == "rival" and helps(deed):
            return Action("aim", victim=min(rivals, key=lambda r: table.players[r].points))
        return (
            PASS if rival is None else Action("aim", victim=rival if rival in rivals else rivals[0])
        )
    squares, here = {square for square, _ in aims}, table.squares[seat]
    if EFFECTS[deed.effect].target == "token":
        nearest_first = box.board.distances(here or box.board.squares[0])
        return on_square("aim", next(filter(squares.__contains__, nearest_first)))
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


def _move(
    view: LastGameView, seat: int, habits: Habits, here: str, total: int, held: Held
) -> Action | None:
    table, bold = view.table, total >= BOLD_ENOUGH[habits.boldness]
    if here in table.stacks and (layer := table.next_layer(seat)):
        face = view.face(layer)
        if _wanted(view, seat, face, total, bold):
            return RESOLVE
        if face.effect not in _QUARRY and _worth_digging(view, here):
            return RESOLVE
    goal, ready = _find_quarry(view, seat, here, total, bold)
    if goal is None or (not ready and here in table.stacks and _worth_digging(view, here)):
        return None
    if "token chosen" in held and (
        play := _card_for("token chosen", view, seat, habits, held, goal)
    ):
        return play

    way = view.box.board.way(here, goal, movement.stops(table))
    if not way or len(way) > table.steps:
        if ready and "token out of reach" in held:
            short = view.box.board.distances(here)[goal] - table.steps
            if play := _card_for("token out of reach", view, seat, habits, held, goal, short):
                return play
        if bold and table.can_act and (shift := _fetch(view, here)):
            return shift
        way = way or _forced_way(view, here, goal)
    elif not ready:
        return None  # within reach already, so wait for a better hand
    return on_square("go", way[: table.steps][-1])


def _fetch(view: LastGameView, here: str) -> Action | None:
    """Bring a face-down token within this turn's reach: across a tile's edge, or as Lake may."""
    box, table = view.box, view.table
    distances, limit = box.board.distances(here), table.steps + box.token_steps
    for origin in sorted(table.stacks, key=distances.__getitem__):
        if distances[origin] > limit:
            break
        top = table.stacks[origin][-1]
        if (
            distances[origin] > table.steps
            and top.face == HIDDEN
            and view.face(top).effect in _QUARRY
        ):
            square = movement.drawn_near(box, table, origin, here)
            if (
                square
                and 0 < len(box.board.way(here, square, movement.stops(table))) <= table.steps
            ):
                return Action("shift", (), (origin, square))
    return None


def _find_quarry(
    view: LastGameView, seat: int, here: str, total: int, bold: bool
) -> tuple[str | None, bool]:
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
        if _wanted(view, seat, face, total, bold):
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


def _wanted(view: LastGameView, seat: int, face: Face, total: int, bold: bool) -> bool:
    """Whether to meet such a token with a hand that can make `total`."""
    if face.effect == "hidden":
        return bold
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


def lay(view: LastGameView, seat: int, everything: bool = False) -> Action:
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
    for amount, name in reversed(values if everything else values[:used]):
        if short + amount <= 0 and not everything:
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
    if chosen and gain_from(box, table, seat, box.cards[chosen], None) > 0:
        return Action("play", (chosen,))
    return CONCEDE


def _challenge(view: LastGameView, seat: int, habits: Habits) -> Action:
    """Challenge with the highest cards, if the Ghoul would put the fighter well on in the lead."""
    table, battle, goal, habit = view.table, view.table.battle, view.box.goal, habits.challenge
    assert battle
    points = table.players[battle.fighter].points + battle.points
    if habit == "leader":
        if 2 * points < goal:
            return PASS
        for player in table.players:
            if player.points >= points:
                return PASS
    elif habit == "never" or (habit == "last-chance" and points < goal):
        return PASS
    cards = view.box.cards
    values = sorted([(cards[n].amount, n) for n in view.hand if cards[n].effect == "value"])
    if not (best := values[-view.box.challenge_size :]):
        return PASS
    # Unless the game is at stake, it must also get past what the fighter may have left.
    reserve = 0 if points >= goal else table.hand_sizes[battle.fighter] + 1
    amount = sum([amount for amount, _ in best])
    if amount <= battle.total - battle.needed + reserve and habit != "always":
        return PASS
    return of_cards("challenge", tuple(sorted([name for _, name in best])))


def _rescue(view: LastGameView, seat: int, habits: Habits) -> Action:
    """Parry a Value of 2 or more. Cancel what is aimed this way, or what much helps its victim."""
    cards, attempt, rescues = view.box.cards, view.table.attempt, PLAYED_IN[view.phase]
    assert attempt
    for name in view.hand:
        if cards[name].effect in rescues:
            break
    else:
        return PASS
    card = cards[attempt.cards[0]] if attempt.cards else None
    if view.phase == "parry":
        stops = cards[attempt.cards[1]].amount >= 2
    elif seat not in touched(view.box, view.table, attempt):
        stops = _is_a_boon(view, card) and view.mover == victim(view, seat, habits.hinder)
    elif card:
        stops = card.deed.who == "player" or not helps(card.deed)
    else:  # a token is most likely a Ghoul, and welcome to a strong hand
        stops = _value_in_hand(view) < STRONG_HAND
    return of_cards("play", (name,)) if stops else PASS


def _is_a_boon(view: LastGameView, card: Card | None) -> bool:
    """Whether the Action scores, heals much, or brings the mover a token to fight."""
    table = view.table
    if card and card.effect in ("first-aid", "heal"):
        return min(table.players[table.mover].wounds, card.amount or BADLY_HURT) >= BADLY_HURT
    if card:
        return card.effect == "points" and card.deed.who == "player" and card.amount > 0
    here, square = table.squares[table.mover], table.attempt and table.attempt.square
    return bool(here and square and view.box.board.distances(here)[square] <= table.steps)


def _value_in_hand(view: LastGameView) -> int:
    cards = view.box.cards
    return sum([cards[name].amount for name in view.hand if cards[name].effect == "value"])


_CHOICES: dict[str, Callable[[LastGameView, int], Action]] = {
    "kit": _decide_on_kit,
    "pad": _choose_pad,
    "reveal": _choose_reveal,
    "discard": _choose_discards,
}
