"""Every table of a study: what it has a row for, and how each of its columns is read off a game.

To add a column, add a line to that table in `TABLES`. Workers load this, so it needs no polars.
"""

import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, NamedTuple, Protocol, cast

from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.protocol import AnyGame, Result
from ghoulash_lab.engine.scoring import Forecast, Score, Scorer
from ghoulash_lab.errors import FileError, GhoulashError
from ghoulash_lab.files import MAX_FILE_BYTES
from ghoulash_lab.replay.steps import outcome
from ghoulash_lab.studies.design import seatings


class Step(NamedTuple):
    """One action, with the positions before and after it."""

    game: AnyGame
    number: int
    turn: int
    mover: int
    before: Any
    action: Any
    after: Any
    # Who acted, which may be out of turn, and the action as people type it.
    seat: int
    text: str


class End(NamedTuple):
    """A row of `games`: how a game ended for one seat. `state` is the last position."""

    seat: int
    result: Result
    steps: int
    score: Score
    state: Any


class Event(NamedTuple):
    """A row of any other table. The function in `_EVENTS` says `what` it holds."""

    seat: int
    step: Step
    scorer: Scorer[Any, Any]
    what: Any
    # The seat's battles so far, in the tables of battles and deaths.
    battles: int = 0

    @property
    def score(self) -> Score:
        """How the seat stands after the step."""
        return self.scorer.score(self.step.after, self.seat)


def _outcome(end: End) -> str:
    if end.seat in end.result.winners:
        return "win" if len(end.result.winners) == 1 else "tie"
    return "truncated" if end.result.truncated else "loss"


def _share(end: End) -> float:
    return 1 / len(end.result.winners) if end.seat in end.result.winners else 0.0


# Every table opens with these columns, which say whose row it is.
PLAYER: dict[str, type] = {"game": int, "deal": int, "seat": int, "bot": str, "character": str}

# A column's type, and its value (or None) for an `End` or an `Event`.
Column = tuple[type, Callable[[Any], Any]]

_WHEN: dict[str, Column] = {
    "turn": (int, lambda event: event.step.turn),
    "step": (int, lambda event: event.step.number),
}
TABLES: dict[str, dict[str, Column]] = {
    "games": {
        "won": (bool, lambda end: end.seat in end.result.winners),
        "share": (float, _share),
        "outcome": (str, _outcome),
        "reason": (str, lambda end: end.result.reason),
        "turns": (int, lambda end: end.result.turns),
        "steps": (int, lambda end: end.steps),
        "points": (int, lambda end: end.score.points),
        "wounds": (int, lambda end: end.score.wounds),
        "dead": (bool, lambda end: end.score.dead),
    },
    "turns": {
        **_WHEN,
        "mover": (int, lambda event: event.step.mover),
        "points": (int, lambda event: event.what.points),
        "wounds": (int, lambda event: event.what.wounds),
        "dead": (bool, lambda event: event.what.dead),
        "square": (str, lambda event: event.what.square),
    },
    "battles": {
        **_WHEN,
        "battle": (int, lambda event: event.battles),
        "square": (str, lambda event: event.what.square),
        "won": (bool, lambda event: event.what.won),
        "wounds": (int, lambda event: event.what.wounds),
        "strength": (int, lambda event: event.what.strength),
        "challenger": (int, lambda event: event.what.challenger),
    },
    "cards": {
        **_WHEN,
        "card": (str, lambda event: event.what.card),
        "event": (str, lambda event: event.what.event),
    },
    "deaths": {
        **_WHEN,
        "cause": (str, lambda event: event.what[0]),
        "battles": (int, lambda event: event.battles),
        "square": (str, lambda event: event.what[1]),
    },
    "visits": {
        **_WHEN,
        "square": (str, lambda event: event.what[0]),
        "column": (int, lambda event: event.what[1]),
        "row": (int, lambda event: event.what[2]),
    },
    "actions": {
        **_WHEN,
        "mover": (int, lambda event: event.step.mover),
        "phase": (str, lambda event: event.scorer.phase(event.step.before)),
        "kind": (str, lambda event: event.step.text.partition(" ")[0]),
        "action": (str, lambda event: event.step.text),
    },
}
# With those that only a question reads.
_EVERY_TABLE = TABLES | {
    "forecasts": {
        "chance": (str, lambda event: event.what[0].name),
        "stated": (float, lambda event: event.what[0].chance),
        "happened": (float, lambda event: event.what[1]),
    }
}


def column_types(table: str) -> dict[str, type]:
    return {name: kind for name, (kind, _) in _EVERY_TABLE[table].items()}


def cells(table: str, row: End | Event) -> list[Any]:
    return [read(row) for _, read in _EVERY_TABLE[table].values()]


# What a study holds and a file stores. Each game's log is on the row of seat 0.
RECORDS = PLAYER | column_types("games") | {"log": bytes}


class Logged(Protocol):
    """All that it takes to play a game again."""

    @property
    def number(self) -> int: ...

    def opened(self, rules: AnyGame) -> tuple[AnyGame, Iterator[Step]]: ...


class LoggedGame(NamedTuple):
    """A game between bots, whose chance comes from its seed."""

    number: int
    seed: int
    characters: tuple[str, ...]
    log: bytes

    def opened(self, rules: AnyGame) -> tuple[AnyGame, Iterator[Step]]:
        game = seatings(rules)[self.characters]
        return game, _steps(game, self)


def pack_log(actions: Iterable[str]) -> bytes:
    packer = zlib.compressobj(1, wbits=11, memLevel=4)  # setting up the usual sizes takes longer
    return packer.compress("\n".join(actions).encode()) + packer.flush()


def unpack_log(log: bytes) -> list[str]:
    reader = zlib.decompressobj()
    try:
        text = reader.decompress(log, MAX_FILE_BYTES).decode()
    except (zlib.error, UnicodeDecodeError):
        raise FileError("its log is damaged.") from None
    if not reader.eof:
        raise FileError("its log is cut short, or is longer than any game's.")
    return text.split("\n") if text else []


def rows_of(table: str, rules: AnyGame, logs: Sequence[Logged]) -> list[tuple[Any, ...]]:
    """Plays games again. A row has the game's number, the seat, and the table's own columns."""
    rows: list[tuple[Any, ...]] = []
    for logged in logs:
        try:
            game, steps = logged.opened(rules)
            scorer, seats = game.scorer(), range(game.players)
            found = _ends(game, steps) if table == "games" else _EVENTS[table](scorer, seats, steps)
            rows += [(logged.number, row.seat, *cells(table, row)) for row in found]
        except GhoulashError as error:
            raise FileError(f"Cannot open game {logged.number}: {error}") from None
    return rows


def _steps(game: AnyGame, logged: LoggedGame) -> Iterator[Step]:
    scorer, chance = game.scorer(), SeededChance(logged.seed)
    state = game.start(chance)
    for number, text in enumerate(unpack_log(logged.log), 1):
        before, action, state = state, game.parse(state, text), state.copy()
        game.apply(state, action, chance)
        seat = cast(int, game.actor(before))
        yield Step(game, number, *scorer.turn(before), before, action, state, seat, text)
    if game.result(state) is None:
        raise FileError("its log stops before the end.")


def _ends(game: AnyGame, steps: Iterable[Step]) -> Iterator[End]:
    for step in steps:
        if result := game.result(step.after):
            for seat in range(game.players):
                score = game.scorer().score(step.after, seat)
                yield End(seat, result, step.number, score, step.after)


def _turns(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    """`what` is a `Score`."""
    for step in {step.turn: step for step in steps if step.turn}.values():
        for seat in seats:
            yield Event(seat, step, scorer, scorer.score(step.after, seat))


def _battles(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    """`what` is a `Fight`."""
    fought = [0 for _ in seats]
    for step in steps:
        for fight in scorer.fights(step.before, step.action, step.after):
            fought[fight.seat] += 1
            yield Event(fight.seat, step, scorer, fight, fought[fight.seat])


def _cards(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    """`what` is a `CardMove`."""
    for step in steps:
        for move in scorer.card_moves(step.before, step.action, step.after):
            yield Event(move.seat, step, scorer, move)


def _deaths(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    """`what` is the cause and the square."""
    fought, living = [0 for _ in seats], list(seats)
    for step in steps:
        change = step.before, step.action, step.after
        for fight in scorer.fights(*change):
            fought[fight.seat] += 1
        for seat in [seat for seat in living if scorer.score(step.after, seat).dead]:
            living.remove(seat)
            trail = [scorer.score(step.before, seat).square, *scorer.visits(*change, seat)]
            cause = scorer.cause_of_death(*change, seat)
            yield Event(seat, step, scorer, (cause, trail[-1]), fought[seat])


def _visits(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    """`what` is the square, its column and its row."""
    places = scorer.squares()
    for step in steps:
        for seat in seats:
            for square in scorer.visits(step.before, step.action, step.after, seat):
                yield Event(seat, step, scorer, (square, *places[square]))


def _actions(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    return (Event(step.seat, step, scorer, None) for step in steps)


def _forecasts(scorer: Scorer[Any, Any], seats: range, steps: Iterable[Step]) -> Iterator[Event]:
    """`what` is a `Forecast`, and how far it came true."""
    waiting: list[tuple[Step, Forecast]] = []
    for step in steps:
        waiting += [(step, each) for each in scorer.forecasts(step.game, step.before, step.action)]
        outcomes: dict[tuple[str, int], float] = {}
        for fight in scorer.fights(step.before, step.action, step.after):
            outcomes |= {("wins battle", fight.seat): fight.won}
            outcomes |= {("loses battle", fight.seat): not fight.won}
        for seat, share in enumerate(outcome(step.game, step.after) or ()):
            outcomes["wins game", seat] = share
        for made, each in waiting if outcomes else ():
            if (came := outcomes.get((each.event, each.seat))) is not None:
                yield Event(each.seat, made, scorer, (each, float(came)))
        waiting = [pair for pair in waiting if (pair[1].event, pair[1].seat) not in outcomes]


_EVENTS = {
    "turns": _turns,
    "battles": _battles,
    "cards": _cards,
    "deaths": _deaths,
    "visits": _visits,
    "actions": _actions,
    "forecasts": _forecasts,
}
