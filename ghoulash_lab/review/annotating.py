"""`annotate`, the public call."""

import os
from collections.abc import Callable, Generator
from contextlib import ExitStack, closing
from typing import Any

from tqdm.auto import tqdm

from ghoulash_lab.errors import (
    OptionError,
    known_keywords,
    shown,
    unboxed,
    whole_number,
)
from ghoulash_lab.files import FilePath
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.analysis.fields import MAX_PLAYOUTS
from ghoulash_lab.review.appraising import appraisals
from ghoulash_lab.workers import Pool, is_watched

FEWEST_PLAYOUTS = 20
# Seconds of work after which a progress bar appears unasked.
PATIENCE = 1.0


@known_keywords
def annotate(
    replay: Replay | FilePath,
    *,
    playouts: int | None = None,
    workers: Any = 1,
    progress: bool | Callable[[int, int], object] | None = None,
) -> Replay:
    """Work out the win chances, luck, mistakes and highlights of a game, for every view.

    The work is stored on the replay, which is returned: see `replay.analysis(view)`, or watch it.
    Given the path of a .json file, it also saves to that file.

    `playouts` is the budget for a step: 400, or fewer in a long game. Four times as many halve the
    error bars. `progress` turns the bar on or off, or is a function to call with the steps done and
    the steps in all. `workers` is a number of processes, or None for one a core.
    """
    if playouts is not None:
        playouts = whole_number("playouts", playouts, FEWEST_PLAYOUTS, MAX_PLAYOUTS)
    progress = unboxed(progress)
    progress = unboxed(progress)
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise OptionError(f"progress must be True, False or a function, not {shown(progress)}.")
    if isinstance(replay, str | os.PathLike):
        opened = annotate(
            Replay.load(replay), playouts=playouts, workers=workers, progress=progress
        )
        if opened._tree.home:
            opened.save(opened._tree.home)
        return opened
    game_so_far = getattr(replay, "replay", replay)  # a match or a board
    if not isinstance(game_so_far, Replay):
        raise OptionError(f"annotate takes a replay, or the path of one, not {shown(replay)}.")
    _analyse(game_so_far, playouts, Pool.of(workers), progress)
    return game_so_far


def _analyse(
    replay: Replay,
    playouts: int | None,
    pool: Pool,
    progress: bool | Callable[[int, int], object] | None,
) -> None:
    steps = len(replay)
    with ExitStack() as stack:
        bar = None
        if progress is True or (progress is None and is_watched()):
            delay = 0 if progress else PATIENCE
            bar = stack.enter_context(
                tqdm(None, "Analysing", steps + 1, False, unit="step", delay=delay)
            )
        for done in stack.enter_context(closing(analysing(replay, playouts, pool))):
            if bar is not None:
                bar.update()
            elif callable(progress):
                progress(done, steps)


def analysing(
    replay: Replay, playouts: int | None = None, pool: Pool | None = None
) -> Generator[int, None, None]:
    """Counts the steps as they are done. Left unfinished, it changes nothing."""
    line, budget = list(replay._line), playouts or replay.game.bots.playouts
    found = yield from appraisals(replay.game, line, budget, pool or Pool.of(1))
    with replay._tree.lock:
        for node, appraisal in zip(line, found, strict=True):
            node.analysed.appraisal = appraisal
    replay._tree.announce()
