"""What `greedy` does in its turn: prepare, move, and spend the Action on the leader."""

from ghoulash_lab.games.last_game import movement
from ghoulash_lab.games.last_game.actions import END, LEAVE_KIT, RESOLVE, USE_KIT, Action, on_square
from ghoulash_lab.games.last_game.battle import initial_combat
from ghoulash_lab.games.last_game.bots import hunting
from ghoulash_lab.games.last_game.bots.fighting import HURT, STRONG_HAND, leader
from ghoulash_lab.games.last_game.box import HIDDEN, RESCUES
from ghoulash_lab.games.last_game.view import LastGameView

# What a card that matches the Ghoul's strength adds to the total, near enough.
MATCH_WORTH = 4
# An opponent with no more cards than this will probably lose a battle.
THIN_HAND = 2
# After so many extra cards in a turn, drawing is only going round in a circle.
ENOUGH_EXTRAS = 50

# The name of one card in the hand for each effect, Values and Rescues aside.
Held = dict[str, str]


def take_turn(view: LastGameView, seat: int) -> Action:
    box, table = view.box, view.table
    held: Held = {}
    value = 0
    for name in view.hand:
        card = box.cards[name]
        if card.effect == "value":
            value += card.amount
            if card.marked and box.characters[seat].specialty == "marked-cards":
                value += box.marked_bonus
        elif card.effect not in RESCUES:
            held[card.effect] = name

    if "draw" in held and table.extras < ENOUGH_EXTRAS:
        return Action("play", (held["draw"],))
    here = table.squares[seat]
    if here and table.steps:
        if held and table.can_act and (first := _before_moving(view, seat, held)):
            return first
        total = initial_combat(box, table, seat) + value + MATCH_WORTH * ("match" in held)
        if move := _move(view, seat, here, total, held):
            return move
    if table.can_act or (table.second_card and table.steps):
        if held and (play := _before_moving(view, seat, held) or _hinder(view, seat, held, value)):
            return play
        if table.can_act:
            return _ambush(view, seat) or END
    return END


def _before_moving(view: LastGameView, seat: int, held: Held) -> Action | None:
    """Heal, or steal a card that may help in the battle to come."""
    table = view.table
    if "first-aid" in held and table.players[seat].wounds >= HURT and table.squares[seat]:
        return Action("play", (held["first-aid"],))
    if "steal" in held and (rival := leader(table, seat)) is not None and table.own_cards(rival):
        return Action("play", (held["steal"],), (), rival)
    return None


def _move(view: LastGameView, seat: int, here: str, total: int, held: Held) -> Action | None:
    table = view.table
    if here in table.stacks and (layer := table.next_layer(seat)):
        face = view.face(layer)
        if hunting.wanted(view, seat, face, total):
            return RESOLVE
        if face.effect not in ("hidden", "ghoul") and hunting.worth_digging(view, here):
            return RESOLVE
    goal, ready = hunting.find_quarry(view, seat, here, total)
    if goal is None or (not ready and here in table.stacks and hunting.worth_digging(view, here)):
        return None
    top = table.stacks[goal][-1]
    if "peek" in held and top.face == HIDDEN and top.number not in table.players[seat].peeked:
        return Action("play", (held["peek"],), (goal,))

    way = view.box.board.way(here, goal, movement.stops(table))
    if not way or len(way) > table.steps:
        if ready and (shortcut := _shortcut(view, seat, here, goal, held)):
            return shortcut
        way = way or hunting.forced_way(view, here, goal)
    elif not ready:
        return None  # within reach already, so wait for a better hand
    return on_square("go", way[min(len(way), table.steps) - 1])


def _shortcut(view: LastGameView, seat: int, here: str, goal: str, held: Held) -> Action | None:
    """A card or a specialty that brings the goal within this turn's reach."""
    box, table = view.box, view.table
    short = box.board.distances(here)[goal] - table.steps
    if short <= 0:
        return Action("play", (held["hop"],)) if "hop" in held and not table.hopping else None
    if "sprint" in held and short <= box.cards[held["sprint"]].amount:
        return Action("play", (held["sprint"],))
    if (
        box.characters[seat].specialty == "near-tokens"
        and table.can_act
        and short <= box.token_steps
        and table.stacks[goal][-1].face == HIDDEN
        and movement.can_shift(box, table, goal)
    ):
        return on_square("shift", goal)
    return None


def _hinder(view: LastGameView, seat: int, held: Held, value: int) -> Action | None:
    """Drop Debris or a Hole on the leader."""
    if "debris" not in held and "hole" not in held:
        return None
    table, cards = view.table, view.box.cards
    rival = leader(table, seat)
    square = None if rival is None else table.squares[rival]
    if rival is None or square is None or square == table.squares[seat]:
        return None
    if not movement.card_reaches(view.box, table, square):
        return None
    if "debris" in held:
        values = [(cards[n].amount, n) for n in view.hand if cards[n].effect == "value"]
        if values and table.players[seat].dead:
            return Action("play", (held["debris"], max(values)[1]), (square,))
        if values and value > STRONG_HAND:
            return Action("play", (held["debris"], min(values)[1]), (square,))
        return Action("play", (held["debris"],), (square,))
    if table.players[rival].in_hole or movement.has_hole(table, square):
        return None
    return Action("play", (held["hole"],), (square,))


def _ambush(view: LastGameView, seat: int) -> Action | None:
    """Move a token onto the leader, if the leader is in a Hole or short of cards."""
    box, table = view.box, view.table
    rival = leader(table, seat)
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


def decide_on_kit(view: LastGameView, seat: int) -> Action:
    return USE_KIT if view.table.players[seat].wounds > 1 else LEAVE_KIT
