"""A worker's job: play a range of games, and hand back their rows. It loads no heavy library."""

import contextlib
import functools
import time
import traceback
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.engine.protocol import AnyGame, Result
from ghoulash_lab.errors import IllegalActionError, NotationError
from ghoulash_lab.studies import guests, logs
from ghoulash_lab.studies.design import Design, deal_seed, seatings


@dataclass(frozen=True, slots=True)
class Failure:
    """A game that stopped short. It is plain text, since a user's exception may not pickle."""

    number: int
    log: bytes
    complaint: str
    traceback: str


@dataclass(slots=True)
class Batch:
    # In the order of `schemas.RECORDS`.
    rows: list[tuple[Any, ...]] = field(default_factory=list)
    games: int = 0
    seconds: float = 0
    failure: Failure | None = None
    interrupted: bool = False


class Dealer:
    """Plays any game of one design."""

    def __init__(self, design: Design, private: Random | None = None) -> None:
        self.design, self._private = design, private
        self._games = seatings(design.game)
        self._tables: dict[tuple[str, ...], tuple[Any, ...]] = {}
        self._has_guests = not all(isinstance(bot, str) for bot in design.bots)

    def play(self, numbers: range) -> Batch:
        batch, start = Batch(), time.perf_counter()
        with guests.generators_borrowed() if self._has_guests else contextlib.nullcontext():
            try:
                for number in numbers:
                    if failure := self._play_one(number, batch.rows):
                        batch.failure = failure
                        break
                    batch.games += 1
            except KeyboardInterrupt:
                batch.interrupted = True
                del batch.rows[batch.games * self.design.game.players :]
        batch.seconds = time.perf_counter() - start
        return batch

    def _play_one(self, number: int, rows: list[tuple[Any, ...]]) -> Failure | None:
        deal, names, characters = self.design.line_up(number)
        if characters not in self._tables:
            self._tables[characters] = self._lay_table(self._games[characters])
        game, bots, score, text = self._tables[characters]
        seed = deal_seed(self.design.seed, deal)
        if self._has_guests:
            guests.seed_generators(seed, self._private)
        played: list[Any] = []
        try:
            result, state = play_game(game, [bots[name] for name in names], seed, played)
        except (Exception, SystemExit) as error:
            log = logs.pack(map(text, played))
            return Failure(number, log, _complaint(error), traceback.format_exc())
        log, ending = logs.pack(map(text, played)), (result.reason, result.turns, len(played))
        for seat, name in enumerate(names):
            sitter = number, deal, seat, name, characters[seat] if characters else None
            last = score(state, seat)[:3]
            rows.append((*sitter, *_outcome(result, seat), *ending, *last, None if seat else log))
        return None

    def _lay_table(self, game: AnyGame) -> tuple[Any, ...]:
        pairs = zip(self.design.names, self.design.bots, strict=True)
        bots = {name: as_bot(game, bot) for name, bot in pairs}
        return game, bots, game.scorer().score, functools.lru_cache(maxsize=2048)(game.text)


@functools.lru_cache(maxsize=32)
def _dealer(parcel: bytes, run: bytes, on_dask: bool) -> Dealer:
    private = Random() if on_dask else None
    return Dealer(guests.unpack(parcel, private), private)


def play_parcel(parcel: bytes, run: bytes, on_dask: bool, numbers: range) -> Batch:
    """In a worker. The parcel is a pickled design, which is opened once for each run."""
    return _dealer(parcel, run, on_dask).play(numbers)


def _outcome(result: Result, seat: int) -> tuple[bool, float, str]:
    if seat in result.winners:
        return True, 1 / len(result.winners), "win" if len(result.winners) == 1 else "tie"
    return False, 0.0, "truncated" if result.truncated else "loss"


def _complaint(error: BaseException) -> str:
    if isinstance(error, IllegalActionError | NotationError):
        return f"played illegally. {error}"
    return f"raised {traceback.format_exception_only(error)[-1].strip()[:300]}"
