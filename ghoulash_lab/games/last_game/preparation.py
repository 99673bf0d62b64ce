"""Set-up: the tokens, the Start tokens and the opening hands."""

from collections import Counter
from collections.abc import Collection

from ghoulash_lab.engine.chance import UNKNOWN, ChanceSource
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.errors import IllegalActionError
from ghoulash_lab.games.last_game import piles
from ghoulash_lab.games.last_game.box import HIDDEN, Box
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.state import Action, LastGameState, Player, Table, Token
from ghoulash_lab.games.last_game.tasks import set_off
from ghoulash_lab.language import counted, marked

_CORE = ("ghoul", "hole", "first-aid", "debris")


def set_up(box: Box, chance: ChanceSource, log: Log | None) -> LastGameState:
    seats = len(box.characters)
    table = Table(
        players=tuple([Player(points=character.points) for character in box.characters]),
        squares=[None] * seats,
        passed=[()] * seats,
        hand_sizes=[0] * seats,
        deck_sizes=[sum(character.deck.values()) for character in box.characters],
        played=[()] * seats,
        stacks={},
    )
    state = LastGameState(
        table, [()] * seats, [], [()] * seats, [()] * seats, {}, [{} for _ in range(seats)]
    )
    referee = Referee(box, state, chance, log)
    _scatter_tokens(referee)
    for seat, character in enumerate(box.characters):
        state.decks.append(piles.shuffled(referee, seat, dict(character.deck)))
        if log:
            log.tell("{who} is {name}.", seat, name=character.name)
    return state


def _scatter_tokens(referee: Referee) -> None:
    board, mix = referee.box.board, referee.box.mix
    order = referee.chance.shuffle("shaded squares", [1] * len(board.shaded), board.shaded)
    if UNKNOWN in order:
        referee.ask(0, "tokens")
    else:
        free: list[list[str]] = [[] for _ in board.tiles]
        for square in map(board.shaded.__getitem__, reversed(order)):
            free[board.tile_of[square]].append(square)
        _put_down(referee, [free[tile].pop() for tile in referee.box.token_tiles()])
    names = list(mix)
    for number, kind in enumerate(referee.chance.shuffle("tokens", list(mix.values()), names)):
        referee.state.faces[number] = HIDDEN if kind == UNKNOWN else names[kind]


def _put_down(referee: Referee, squares: list[str]) -> None:
    """The face-down tokens come first, and the pads last."""
    table, face_down = referee.table, sum(referee.box.mix.values())
    faces = (HIDDEN,) * face_down + referee.box.pads
    for number, square in enumerate(squares, table.tokens_made):
        table.stacks[square] = (Token(number, faces[number]),)
    table.tokens_made += len(squares)


def room_for_a_token(box: Box, taken: Collection[str]) -> list[str]:
    """Where the next token may lie. The tiles share the core tokens evenly; extras go anywhere."""
    board = box.board
    on_tile = Counter(board.tile_of[square] for square in taken)
    short = [max(0, _tokens_a_tile(box) - on_tile[tile]) for tile in range(len(board.tiles))]
    anywhere = not any(short) or sum(box.mix.values()) - len(taken) > sum(short)
    free = (square for square in board.shaded if square not in taken)
    return [square for square in free if anywhere or short[board.tile_of[square]]]


def _tokens_a_tile(box: Box) -> int:
    core = (count for name, count in box.mix.items() if box.faces[name].effect in _CORE)
    return sum(core) // len(box.board.tiles)


def check_spread(box: Box, table: Table, action: Action) -> None:
    taken = list(table.stacks)
    for square in action.squares:
        if square not in room_for_a_token(box, taken):
            fault = marked(
                "Each tile takes {tokens}, so one on {square} would leave another tile short.",
                tokens=counted(_tokens_a_tile(box), "token"),
                square=square,
            )
            raise IllegalActionError(fault)
        taken.append(square)


def place_tokens(referee: Referee, seat: int, action: Action) -> None:
    """At a real table the tokens are already down, and we are told where."""
    _put_down(referee, list(action.squares))
    done = referee.table.tokens_made == len(referee.box.token_tiles())
    referee.ask(seat, "start" if done else "tokens")


def place_start(referee: Referee, seat: int, action: Action) -> bool:
    """Each player places the Start token of the next. After the last, hands are dealt."""
    table, log = referee.table, referee.log
    (square,), neighbour = action.squares, table.after(seat)[0]
    table.squares[neighbour] = square
    table.set_player(neighbour, table.players[neighbour]._replace(start=square))
    if log:
        log.tell("{who} starts {whom} on {square}.", seat, whom=neighbour, square=square)
    if neighbour:
        referee.ask(neighbour, "start")
        return False
    for player in range(len(table.players)):
        piles.draw(referee, player, referee.box.characters[player].hand_size)
    if log:
        log.tell("The hunt begins. {who} moves first.", 0, Topic.BEGIN)
    for player in range(len(table.players)):
        set_off(referee, "setup", player)
    return True
