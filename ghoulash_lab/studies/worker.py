"""A worker's job: play a range of games, and hand back their rows. It loads no heavy library.

Users' bots are sent to it pickled, and their `random` is seeded alike wherever they play.
"""

import contextlib
import functools
import io
import pickle
import random
import sys
import threading
import time
import traceback
import types
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import IllegalActionError, NotationError, OptionError
from ghoulash_lab.studies.design import Design, deal_seed, seatings
from ghoulash_lab.studies.tables import End, cells, pack_log

# What `random.choice` and the like draw from.
_SHARED: random.Random = random.seed.__self__  # type: ignore[attr-defined]
# The threads of a Dask worker have one `random` between them.
_IN_USE = threading.RLock()


@dataclass(frozen=True, slots=True)
class Failure:
    """A game that stopped short. It is plain text, since a user's exception may not pickle."""

    number: int
    log: bytes
    complaint: str
    traceback: str


@dataclass(slots=True)
class Batch:
    # In the order of `tables.RECORDS`.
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
        self._has_user_bots = not all(isinstance(bot, str) for bot in design.bots)

    def play(self, numbers: range) -> Batch:
        batch, start = Batch(), time.perf_counter()
        with _generators_borrowed() if self._has_user_bots else contextlib.nullcontext():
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
        if self._has_user_bots:
            _seed_generators(seed, self._private)
        played: list[Any] = []
        try:
            result, state = play_game(game, [bots[name] for name in names], seed, played)
        except (Exception, SystemExit) as error:
            log = pack_log(map(text, played))
            return Failure(number, log, _complaint(error), traceback.format_exc())
        log = pack_log(map(text, played))
        for seat, name in enumerate(names):
            player = number, deal, seat, name, characters[seat] if characters else None
            end = End(seat, result, len(played), score(state, seat), state)
            rows.append((*player, *cells("games", end), None if seat else log))
        return None

    def _lay_table(self, game: AnyGame) -> tuple[Any, ...]:
        pairs = zip(self.design.names, self.design.bots, strict=True)
        bots = {name: as_bot(game, bot) for name, bot in pairs}
        return game, bots, game.scorer().score, functools.lru_cache(maxsize=2048)(game.text)


@functools.lru_cache(maxsize=32)
def _dealer(parcel: bytes, run: bytes, on_dask: bool) -> Dealer:
    private = Random() if on_dask else None
    return Dealer(_unpack_design(parcel, private), private)


def play_parcel(parcel: bytes, run: bytes, on_dask: bool, numbers: range) -> Batch:
    """In a worker. The parcel is a pickled design, which is opened once for each run."""
    return _dealer(parcel, run, on_dask).play(numbers)


def _complaint(error: BaseException) -> str:
    if isinstance(error, IllegalActionError | NotationError):
        return f"played illegally. {error}"
    return f"raised {traceback.format_exception_only(error)[-1].strip()[:300]}"


def shared_generators() -> dict[int, str]:
    """A name for each source of chance that is seeded for every game, by its id."""
    shared = {id(random): "random", id(_SHARED): "generator"}
    if numpy_random := _numpy_random():
        shared[id(numpy_random.random.__self__)] = "numpy"
    return shared


def pack_design(design: Design, modules: Iterable[str]) -> bytes:
    """cloudpickle carries a function from a cell by value, with the names that it uses.

    So it does the user's `modules`, which may no longer be what a worker would read from disk.
    """
    import cloudpickle

    # Named and not copied, or `from random import choice` would take along a generator of its own.
    shared = shared_generators()

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, thing: object) -> str | None:
            return shared.get(id(thing))

    def packed(modules: Iterable[str]) -> bytes:
        parcel = io.BytesIO()
        with contextlib.ExitStack() as stack:
            for name in set(modules) - cloudpickle.list_registry_pickle_by_value():
                cloudpickle.register_pickle_by_value(module := sys.modules[name])
                stack.callback(cloudpickle.unregister_pickle_by_value, module)
            Pickler(parcel).dump(design)
        return parcel.getvalue()

    with contextlib.suppress(Exception):  # what cannot be copied may yet be imported there
        return packed(modules)
    try:
        return packed(())
    except Exception as error:
        raise OptionError(
            f"The bots ({', '.join(dict.fromkeys(design.names))}) cannot be sent to other "
            f"processes: {error}. Pass workers=1 to play in this one."
        ) from error


def _unpack_design(parcel: bytes, private: random.Random | None = None) -> Design:
    """Dask itself draws from `random` at any moment, so there the bots get a `private` one."""

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            if name == "numpy":
                import numpy

                return numpy.random.random.__self__  # type: ignore[attr-defined]
            if name == "generator":
                return private or _SHARED
            return _random_module_over(private) if private else random

    design: Design = Unpickler(io.BytesIO(parcel)).load()
    return design


def _seed_generators(seed: int, private: random.Random | None) -> None:
    for generator in filter(None, (_SHARED, private)):
        generator.seed(stream_seed(seed, "shared generators"))
    if numpy_random := _numpy_random():
        numpy_random.seed(stream_seed(seed, "NumPy's generator") % 2**32)


@contextlib.contextmanager
def _generators_borrowed() -> Iterator[None]:
    """Afterwards, the caller's own streams go on from where they were."""
    with _IN_USE:
        numpy_random = _numpy_random()
        ours, numpys = random.getstate(), numpy_random and numpy_random.get_state()
        try:
            yield
        finally:
            random.setstate(ours)
            if numpy_random:
                numpy_random.set_state(numpys)


def _numpy_random() -> Any:
    return getattr(sys.modules.get("numpy"), "random", None)


def _random_module_over(generator: random.Random) -> types.ModuleType:
    module = types.ModuleType("random")
    for name in random.__all__:
        setattr(module, name, getattr(generator, name, getattr(random, name)))
    return module
