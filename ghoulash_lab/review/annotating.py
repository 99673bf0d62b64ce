"""`annotate`, the public call."""

import os
import sys
from collections.abc import Callable, Iterator
from typing import Any

from tqdm.auto import tqdm

from ghoulash_lab.engine.files import FilePath
from ghoulash_lab.errors import OptionError, no_other_options, shown, whole_number
from ghoulash_lab.language import speaking
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.analysis.fields import MAX_PLAYOUTS
from ghoulash_lab.replay.analysis.stored import Appraisal
from ghoulash_lab.review.appraising import appraisals

FEWEST_PLAYOUTS = 20
# Seconds of work after which a progress bar appears unasked.
PATIENCE = 1.0


def annotate(
    replay: Replay | FilePath,
    *,
    playouts: int | None = None,
    progress: bool | Callable[[int, int], object] | None = None,
    **unknown: Any,
) -> Replay:
    """Work out the win chances, luck, mistakes and highlights of a game, for every view.

    The work is stored on the replay, which is returned: see `replay.analysis(view)`, or watch it.
    Given the path of a .json file, it also saves to that file.

    `playouts` is the budget for a step: 400, or fewer in a long game. Four times as many halve the
    error bars. `progress` turns the bar on or off, or is a function to call with the steps done and
    the steps in all.
    """
    no_other_options("annotate", unknown, ("playouts", "progress"))
    if playouts is not None:
        playouts = whole_number("playouts", playouts, FEWEST_PLAYOUTS, MAX_PLAYOUTS)
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise OptionError(f"progress must be True, False or a function, not {shown(progress)}.")
    if isinstance(replay, str | os.PathLike):
        opened = annotate(Replay.load(replay), playouts=playouts, progress=progress)
        if opened._tree.source:
            opened.save(opened._tree.source.path)
        return opened
    game_so_far = getattr(replay, "replay", replay)  # a match or a board
    if not isinstance(game_so_far, Replay):
        raise OptionError(f"annotate takes a replay, or the path of one, not {shown(replay)}.")
    _analyse(game_so_far, playouts or game_so_far.game.usual_playouts, progress)
    return game_so_far


def _in_english(steps: Iterator[Appraisal]) -> Iterator[Appraisal]:
    """An analysis is stored, so it must not depend on the language of the board that asked."""
    while True:
        with speaking("en"):
            appraisal = next(steps, None)
        if appraisal is None:
            return
        yield appraisal


def _analyse(
    replay: Replay, playouts: int, progress: bool | Callable[[int, int], object] | None
) -> None:
    line, found = list(replay._line), []
    watched = "ipykernel" in sys.modules or bool(sys.stderr and sys.stderr.isatty())
    steps = _in_english(appraisals(replay.game, line, playouts))
    if progress is True or (progress is None and watched):
        delay = 0 if progress else PATIENCE
        steps = iter(tqdm(steps, "Analysing", len(line), False, unit="step", delay=delay))
    for step, appraisal in enumerate(steps):
        found.append(appraisal)
        if callable(progress):
            progress(step, len(line) - 1)
    # All at once, so that an interrupted run leaves the old analysis whole.
    with replay._tree.lock:
        for node, appraisal in zip(line, found, strict=True):
            node.analysed.appraisal = appraisal
    replay._tree.announce()
