"""Users' bots: sending them to workers, and making their `random` the same wherever they play."""

import contextlib
import io
import pickle
import random
import sys
import threading
import types
from collections.abc import Iterator
from typing import Any

from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError
from ghoulash_lab.studies.design import Design

# What `random.choice` and the like draw from.
_SHARED: random.Random = random.seed.__self__  # type: ignore[attr-defined]
# The threads of a Dask worker have one `random` between them.
_IN_USE = threading.RLock()


def shared_generators() -> dict[int, str]:
    """A name for each source of chance that is seeded for every game, by its id."""
    shared = {id(random): "random", id(_SHARED): "generator"}
    if numpy_random := _numpy_random():
        shared[id(numpy_random.mtrand._rand)] = "numpy"
    return shared


def pack(design: Design) -> bytes:
    """cloudpickle carries a function from a cell by value, with the names that it uses."""
    import cloudpickle

    # Named and not copied, or `from random import choice` would take along a generator of its own.
    shared = shared_generators()

    class Pickler(cloudpickle.Pickler):  # type: ignore[misc]
        def persistent_id(self, thing: object) -> str | None:
            return shared.get(id(thing))

    parcel = io.BytesIO()
    try:
        Pickler(parcel).dump(design)
    except Exception as error:
        raise OptionError(
            f"The bots ({', '.join(dict.fromkeys(design.names))}) cannot be sent to other "
            f"processes: {error}. Pass workers=1 to play in this one."
        ) from error
    return parcel.getvalue()


def unpack(parcel: bytes, private: random.Random | None = None) -> Design:
    """Dask itself draws from `random` at any moment, so there the bots get a `private` one."""

    class Unpickler(pickle.Unpickler):
        def persistent_load(self, name: str) -> Any:
            if name == "numpy":
                import numpy

                return numpy.random.mtrand._rand
            if name == "generator":
                return private or _SHARED
            return _random_module_over(private) if private else random

    design: Design = Unpickler(io.BytesIO(parcel)).load()
    return design


def seed_generators(seed: int, private: random.Random | None) -> None:
    for generator in filter(None, (_SHARED, private)):
        generator.seed(stream_seed(seed, "shared generators"))
    if numpy_random := _numpy_random():
        numpy_random.seed(stream_seed(seed, "NumPy's generator") % 2**32)


@contextlib.contextmanager
def generators_borrowed() -> Iterator[None]:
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
