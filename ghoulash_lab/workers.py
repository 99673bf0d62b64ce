"""Where the work is done: in this process, in others beside it, or on a Dask cluster."""

import contextlib
import sys
from collections.abc import Callable, Generator, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, TypeVar

from ghoulash_lab.errors import OptionError, switch, whole_number

MAX_WORKERS = 1024
BAR_DELAY = 1.0  # seconds; a quick run shows no bar

T = TypeVar("T")
K = TypeVar("K")

# A key to know the result by, and the arguments of one call.
Task = tuple[K, tuple[Any, ...]]


@dataclass(frozen=True, slots=True)
class Pool:
    size: int
    client: Any = None
    progress: bool | None = None
    # Workers outlive a call and keep the user's modules as they were, so another edition of those
    # needs new workers.
    edition: str = ""
    modules: tuple[str, ...] = ()

    @classmethod
    def of(cls, workers: Any, progress: bool | None = None) -> "Pool":
        """`workers` is a number of processes, None for one a core, or a Dask `Client`."""
        progress = None if progress is None else switch("progress", progress)
        if _is_from_dask(workers, "Client"):
            if workers.status != "running":
                raise OptionError("workers is a Dask client that is closed. Make a new one.")
            return cls(max(1, sum(workers.nthreads().values())), workers, progress)
        if workers is None or (isinstance(workers, int) and workers == -1):
            from joblib import cpu_count

            return cls(cpu_count(), None, progress)
        try:
            return cls(whole_number("workers", workers, 1, MAX_WORKERS), None, progress)
        except OptionError as error:
            raise OptionError(f"{error} None uses every core; a Dask Client works too.") from None

    @property
    def is_local(self) -> bool:
        return self.size == 1 and self.client is None

    def reopened(self) -> "Pool":
        """For later work, by when a cluster may have gone."""
        return (
            Pool(1, None, self.progress)
            if self.client and self.client.status != "running"
            else self
        )

    def results(
        self, job: Callable[..., T], tasks: Iterable[Task[K]]
    ) -> Generator[tuple[K, T], None, None]:
        """Each task's key and result, as it is finished. Tasks are taken as workers free up."""
        if self.is_local:
            yield from ((key, job(*arguments)) for key, arguments in tasks)
            return
        from joblib import Parallel, delayed, parallel_config

        # Never fork, which deadlocks polars, and never threads, which share `random`.
        # joblib keeps its workers only while their initializer's arguments stay the same.
        loky = {"backend": "loky", "initializer": len, "initargs": (self.edition,)}
        where = {"backend": "dask", "client": self.client} if self.client else loky
        with parallel_config(**where):
            parallel = Parallel(max(2, self.size), batch_size=1, return_as="generator_unordered")
        yield from parallel(delayed(_keyed)(key, job, arguments) for key, arguments in tasks)

    @contextlib.contextmanager
    def bar(self, total: int, done: int = 0, label: str = "") -> Iterator[Callable[[int], object]]:
        """A function to call with each number of games finished."""
        if not (is_watched() if self.progress is None else self.progress):
            yield lambda games: None
            return
        from tqdm.auto import tqdm

        delay = 0 if self.progress else BAR_DELAY
        with tqdm(
            desc=label, total=total, initial=done, unit=" games", leave=False, delay=delay
        ) as bar:
            yield bar.update


def is_death_of_worker(error: BaseException) -> bool:
    from joblib.externals.loky.process_executor import TerminatedWorkerError

    return isinstance(error, TerminatedWorkerError) or _is_from_dask(error, "KilledWorker")


def _is_from_dask(thing: object, kind: str) -> bool:
    """Dask is an extra. If it was never imported, nothing can be one of its objects."""
    return isinstance(thing, getattr(sys.modules.get("distributed"), kind, ()))


def _keyed(key: K, job: Callable[..., T], arguments: tuple[Any, ...]) -> tuple[K, T]:
    return key, job(*arguments)


def is_watched() -> bool:
    """In a notebook or a terminal, and not in a log."""
    return "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
