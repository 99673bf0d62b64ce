"""Playing the games of one or more designs: in batches, through interrupts and dead workers."""

import contextlib
import os
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from ghoulash_lab.studies.data import Tables
from ghoulash_lab.studies.design import BOT_FAILED, INTERRUPTED, WORKER_DIED, Design
from ghoulash_lab.studies.tables import RECORDS
from ghoulash_lab.studies.worker import Batch, Dealer, Failure, pack_design, play_parcel
from ghoulash_lab.workers import Pool, Task, is_death_of_worker

BATCH_SECONDS = 0.5
MOST_IN_BATCH = 1000
RESTARTS = 2  # at one place


@dataclass
class Run:
    """The games of one design that are finished so far."""

    design: Design
    # Stretches of games, by the number of the first. They never overlap.
    parts: dict[int, pl.DataFrame] = field(default_factory=dict)
    failure: Failure | None = None
    seconds_a_game: float = BATCH_SECONDS / 2
    # Its name in a checkpoint folder, once that has been looked in, and the parts that are there.
    fingerprint: str | None = None
    saved: set[int] = field(default_factory=set)

    def gaps(self, games: int) -> list[range]:
        found, start = [], 0
        for first in sorted(self.parts):
            found.append(range(start, min(first, games)))
            start = first + self.parts[first].height // self.design.game.players
        return [gap for gap in (*found, range(start, games)) if gap]

    def unbroken(self, games: int) -> int:
        """How many are finished from the first on. Quick games end first, so only these count."""
        return next((gap.start for gap in self.gaps(games)), games)

    def tables(self, games: int, pool: Pool) -> Tables:
        parts = [self.parts[first] for first in sorted(self.parts) if first < games]
        rows = games * self.design.game.players
        records = pl.concat([pl.Schema(RECORDS).to_frame(), *parts]).head(rows).rechunk()
        return Tables(self.design.game, records, self.design.seed, pool)

    def add(self, first: int, batch: Batch) -> None:
        if batch.games:
            self.parts[first] = pl.DataFrame(batch.rows, RECORDS, orient="row")
            self.seconds_a_game = batch.seconds / batch.games
        if batch.failure and (not self.failure or batch.failure.number < self.failure.number):
            self.failure = batch.failure


def play_runs(
    runs: Sequence[Run], games: int, pool: Pool, keep: Callable[[], None], label: str = ""
) -> str | None:
    """Bring every run up to `games`, and call `keep` after each batch. If it stops short, why."""
    restarts, total = 0, games * len(runs)
    try:
        with pool.bar(total, total - _left(runs, games), label) as advance:
            while _left(runs, games):
                reached = min(run.unbroken(games) for run in runs)
                try:
                    _play_gaps(runs, games, pool, keep, advance)
                except Exception as error:
                    if not is_death_of_worker(error):
                        raise
                    stuck = min(run.unbroken(games) for run in runs) == reached
                    restarts = restarts + 1 if stuck else 1
                    if restarts > RESTARTS:
                        return WORKER_DIED
                if any(run.failure for run in runs):
                    return BOT_FAILED
    except KeyboardInterrupt:
        return INTERRUPTED
    return None


def _left(runs: Sequence[Run], games: int) -> int:
    return sum(len(gap) for run in runs for gap in run.gaps(games))


def _play_gaps(
    runs: Sequence[Run],
    games: int,
    pool: Pool,
    keep: Callable[[], None],
    advance: Callable[[int], object],
) -> None:
    job: Callable[..., Batch] = Dealer.play if pool.is_local else play_parcel
    where = os.urandom(8), pool.client is not None
    given = [
        (Dealer(r.design),) if pool.is_local else (pack_design(r.design, pool.modules), *where)
        for r in runs
    ]
    gaps = {index: run.gaps(games) for index, run in enumerate(runs)}
    tasks: Iterator[Task[tuple[int, int]]] = (
        ((index, numbers.start), (*given[index], numbers))
        for index, numbers in _batches(runs, gaps, pool.size)
    )
    with warnings.catch_warnings(), contextlib.closing(pool.results(job, tasks)) as results:
        # joblib remarks on the tasks that an interrupt leaves unread.
        warnings.filterwarnings("ignore", r"\d+ tasks ", UserWarning)
        for (index, first), batch in results:
            runs[index].add(first, batch)
            keep()
            advance(batch.games)
            if batch.interrupted:
                raise KeyboardInterrupt


def _batches(
    runs: Sequence[Run], gaps: dict[int, list[range]], workers: int
) -> Iterator[tuple[int, range]]:
    """The runs advance side by side, so that wherever they stop they have the same deals."""
    left = sum(len(gap) for ranges in gaps.values() for gap in ranges)
    while left and not any(run.failure for run in runs):
        _, index = min((ranges[0].start, index) for index, ranges in gaps.items() if ranges)
        gap = gaps[index].pop(0)
        timely = int(BATCH_SECONDS / max(runs[index].seconds_a_game, 1e-9))
        # Smaller towards the end, so that the workers finish together.
        size = max(1, min(timely, MOST_IN_BATCH, max(8, left // (2 * workers))))
        if rest := gap[size:]:
            gaps[index].insert(0, rest)
        left -= len(gap[:size])
        yield index, gap[:size]
