"""What every call that plays games shares: the workers, the seed, and what to do when it fails."""

from __future__ import annotations

import contextlib
import functools
import warnings
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import GhoulashError, OptionError
from ghoulash_lab.files import FilePath
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.replay import Replay
from ghoulash_lab.studies.checkpoint import PROBED_GAMES, Checkpoint, Makeup
from ghoulash_lab.studies.data import StudyData, match_of
from ghoulash_lab.studies.design import (
    BOT_FAILED,
    COMPLETE,
    INTERRUPTED,
    Bots,
    Design,
    deal_seed,
    design_for,
)
from ghoulash_lab.studies.runs import Run, play_runs
from ghoulash_lab.studies.tables import LoggedGame
from ghoulash_lab.studies.verdicts import MARGIN
from ghoulash_lab.studies.worker import Failure
from ghoulash_lab.workers import Pool

GAMES_CHECKED = 4


class BotError(GhoulashError):
    """A bot raised, or played illegally. `replay` ends where it had to choose."""

    replay: Replay
    game: int
    seat: int
    # The `Study` of the games before that one, if there were any.
    study: Any = None


class Lab:
    """Plays runs side by side on the same deals. Asked again for more games, it adds only those."""

    def __init__(
        self,
        as_study: Callable[[StudyData], object],
        seed: int | None,
        pool: Pool,
        checkpoint: FilePath | None = None,
    ) -> None:
        """`as_study` is `Study`, for a `BotError`. Studies use labs, so it cannot be imported."""
        self._as_study, self.pool = as_study, pool
        self._checkpoint = None if checkpoint is None else Checkpoint(checkpoint)
        self.seed = self._checkpoint.seed(seed) if self._checkpoint else chosen_seed(seed)
        self._has_results = False
        # Once this is set, a call that plays in stages must not begin another.
        self.stopped: str | None = None

    def run(
        self, game: catalog.GameLike, bots: Bots, rotate: bool = True, seed: int | None = None
    ) -> Run:
        """A run with no games yet. Its arguments are checked now, before anything is played."""
        return Run(design_for(game, bots, self.seed if seed is None else seed, rotate))

    def run_like(self, design: Design, game: AnyGame, bots: Bots) -> Run:
        """With the same characters in the same seats as in a design, which may be from a file."""
        new = design_for(game, bots, self.seed, design.rotate)
        return Run(replace(new, cast=design.cast, starring=design.starring))

    def studies(
        self,
        runs: Sequence[Run],
        games: int,
        *,
        margin: float = MARGIN,
        looks: int = 1,
        label: str = "",
    ) -> list[StudyData]:
        """A study of `games` for each run, or of as many as all had finished at an interrupt."""
        self.stopped = self._play(runs, games, label)
        for run in runs:
            if run.failure:
                raise self._bot_error(run, run.failure)
        done = min(run.unbroken(games) for run in runs)
        if self.stopped:
            _explain_stop(self.stopped, done, games)
        self._has_results, stopped = True, self.stopped or COMPLETE
        return [
            StudyData(r.tables(done, self.pool), r.design, margin, looks, stopped) for r in runs
        ]

    def bots_of(self, study: StudyData, question: str) -> tuple[BotLike, ...]:
        """A saved study has only its bots' names, so we check that they still play its games."""
        design = study.design
        if study.is_real:
            raise OptionError(
                f"{question} plays new games, which the players of recorded games cannot be asked "
                "for. Ask a study from gl.simulate(study.game)."
            )
        if design.bots:
            return design.bots
        refusal = OptionError(
            f"{question} plays new games, and a saved study does not keep its bots "
            f"({', '.join(dict.fromkeys(design.names))}). No built-in bots play as they did. "
            "Simulate again, and ask the new study."
        )
        try:
            bots = tuple(dict(design.habits).get(name, name) for name in design.names)
            run = self.run_like(design, design.game, bots)
        except OptionError:
            raise refusal from None
        (again,) = self.studies([run], min(len(study), GAMES_CHECKED))
        if not again.games.equals(study.games.head(again.games.height)):
            raise refusal
        return bots

    @contextlib.contextmanager
    def interruptible(self) -> Iterator[None]:
        """An interrupt in a later stage ends the block, and leaves the earlier results standing."""
        try:
            yield
        except KeyboardInterrupt:
            if not self._has_results:
                raise
            self.stopped = INTERRUPTED
            warnings.warn("Interrupted. What was finished is kept.", stacklevel=4)

    def _play(self, runs: Sequence[Run], games: int, label: str) -> str | None:
        if not self.pool.is_local:
            used = {id(each): each for r in runs for each in (type(r.design.game), *r.design.bots)}
            makeup = Makeup(used.values())
            edition = makeup.digest if makeup.modules else ""
            self.pool = replace(self.pool, edition=edition, modules=tuple(makeup.modules))
        if not self._checkpoint:
            return play_runs(runs, games, self.pool, lambda: None, label)
        if stopped := self._resume(self._checkpoint, runs):
            return stopped
        keep = functools.partial(self._checkpoint.keep, runs)
        try:
            return play_runs(runs, games, self.pool, keep, label)
        finally:
            keep(at_once=True)

    def _resume(self, checkpoint: Checkpoint, runs: Sequence[Run]) -> str | None:
        new = [run for run in runs if run.fingerprint is None]
        probes = [checkpoint.probe(run.design) for run in new]
        stopped = None
        if asked := [probe for probe in probes if probe.numbers]:
            stopped = play_runs(asked, PROBED_GAMES, self.pool, lambda: None, "checkpoint")
        for run, probe in zip(new, probes, strict=True):
            if stopped:
                run.failure = probe.failure
            else:
                checkpoint.restore(run, probe)
        return stopped

    def _bot_error(self, run: Run, failure: Failure) -> BotError:
        design, number = run.design, failure.number
        deal, names, characters = design.line_up(number)
        record = LoggedGame(number, deal_seed(design.seed, deal), characters, failure.log)
        try:
            match = match_of(design.game, record, names)
            assert match.actor is not None
        except Exception as error:
            raise RuntimeError(
                f"Game {number} of seed {design.seed} broke the rules' own code, or a built-in "
                f"bot's.\n{failure.traceback}"
            ) from error
        blame = BotError(
            f"In game {number}, after step {match.step}, the bot {names[match.actor]!r} in seat "
            f"{match.actor} {failure.complaint.rstrip('.')}. The error's .replay ends at that "
            "position, and its .study holds the games before."
        )
        blame.replay, blame.game, blame.seat = match.replay, number, match.actor
        if done := run.unbroken(number):
            before = StudyData(run.tables(done, Pool(1)), design, stopped=BOT_FAILED)
            blame.study = self._as_study(before)
        blame.add_note(failure.traceback)
        return blame


def _explain_stop(stopped: str, done: int, games: int) -> None:
    died = f"A worker died again and again near game {done:,}, perhaps for want of memory"
    if not done and stopped == INTERRUPTED:
        raise KeyboardInterrupt
    if not done:
        raise GhoulashError(f"{died}. Pass workers=1 to see why.")
    cause = "Interrupted" if stopped == INTERRUPTED else died
    warnings.warn(f"{cause}. The first {done:,} of {games:,} games are kept.", stacklevel=4)
