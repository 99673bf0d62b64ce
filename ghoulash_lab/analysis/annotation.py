"""`annotate`: each step of a replay in turn, by the game's solver or else by playouts."""

import math
import os
from collections.abc import Callable, Generator, Sequence
from contextlib import ExitStack, closing
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from ghoulash_lab.analysis.playouts import Estimate, Worlds
from ghoulash_lab.analysis.verdicts import Decision, graded
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer
from ghoulash_lab.errors import (
    OptionError,
    known_keywords,
    shown,
    unboxed,
    whole_number,
)
from ghoulash_lab.files import FilePath
from ghoulash_lab.language import speaking
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.estimates import estimate_of
from ghoulash_lab.replay.nodes import PLACES, Appraisal, Judgement, Node, Outlook
from ghoulash_lab.replay.steps import dealt_afresh, outcome, walk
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

    Args:
        replay: A replay, a match or a board; or the path of a .json file, which is then saved.
        playouts: The budget for a step, from 20. Left out, it is 400, or fewer in a long game.
            Four times as many halve the error bars. The same budget gives the same analysis.
        workers: How many processes share the steps, or None for one a core.
        progress: Turns the bar on or off, or is a function to call with the steps done and in all.
    """
    if playouts is not None:
        playouts = whole_number("playouts", playouts, FEWEST_PLAYOUTS)
    progress = unboxed(progress)
    if not (progress is None or isinstance(progress, bool) or callable(progress)):
        raise OptionError(f"progress must be True, False or a function, not {shown(progress)}.")
    if isinstance(replay, str | os.PathLike):
        opened = annotate(
            Replay.load(replay), playouts=playouts, workers=workers, progress=progress
        )
        if home := opened.tree.files.home:
            opened.save(home)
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
            from tqdm.auto import tqdm  # slow to load, and a board needs none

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
    line, budget = list(replay.line), playouts or replay.game.bots.playouts
    found = yield from appraisals(replay.game, line, budget, pool or Pool.of(1))
    with replay.tree.lock:
        for node, appraisal in zip(line, found, strict=True):
            node.analysed.appraisal = appraisal
    replay.tree.announce()


# Each view's point on the graph takes one part in so many of the budget. A game for one has
# half as many views to share it.
GRAPH_PART, SOLO_GRAPH_PART = 6, 3
STRETCHES_EACH = 6  # for each worker, so that all finish at about the same time


def appraisals(
    game: AnyGame, line: Sequence[Node], playouts: int, pool: Pool
) -> Generator[int, None, list[Appraisal]]:
    """No step depends on another, so any worker may take any. Counts them as they are done."""
    following = [*line[1:], None]
    steps = ((state.copy(), n, following[n]) for n, (state, _) in enumerate(walk(game, line)))
    # Neighbouring steps share a solver's work, so a worker takes a stretch of them.
    size = 1 if pool.is_local else math.ceil(len(line) / (STRETCHES_EACH * pool.size))
    stretches = iter(lambda: list(islice(steps, size)), [])
    tasks = ((index * size, (game, playouts, each)) for index, each in enumerate(stretches))
    found: dict[int, tuple[Appraisal, Judgement | None]] = {}
    with closing(pool.results(_appraise_all, tasks)) as results:
        for first, stretch in results:
            for step, result in enumerate(stretch, first):
                yield len(found)
                found[step] = result
    return [
        replace(found[step][0], judgement=found[step - 1][1] if step else None)
        for step in range(len(line))
    ]


def _appraise_all(
    game: AnyGame, playouts: int, stretch: Sequence[tuple[Any, int, Node | None]]
) -> list[tuple[Appraisal, Judgement | None]]:
    return [_appraise(game, playouts, *step) for step in stretch]


def _appraise(
    game: AnyGame, playouts: int, state: Any, step: int, following: Node | None
) -> tuple[Appraisal, Judgement | None]:
    """A position's chances, and the judgement of the action that was played from it."""
    # An analysis is stored, so it must not depend on the language of the board that asked.
    with speaking("en"):
        position = Position.of(game, state, step, playouts)
        budget = 0 if position.settled else playouts
        worlds = playouts // (GRAPH_PART if game.players > 1 else SOLO_GRAPH_PART)
        bots = "expert" if game.bots.estimate else "greedy"
        appraisal = Appraisal(budget, position.outlooks(worlds), None, bots)
        # What a player did without being asked was not weighed against anything.
        if following is None or following.seat != game.actor(state):
            return appraisal, None
        if following.fresh:
            position = Position.of(game, dealt_afresh(game, state, following.fresh), step, playouts)
        return appraisal, position.judge(following.action)


@dataclass(frozen=True, slots=True)
class Position:
    game: AnyGame
    state: Any
    # The outcome, or the solver's chances.
    settled: Sequence[float] | None
    decision: Decision | None

    @classmethod
    def of(cls, game: AnyGame, state: Any, step: int, playouts: int) -> "Position":
        actor, solver = game.actor(state), game.bots.solver
        if actor is None:
            return cls(game, state, outcome(game, state), None)
        if solver and (chances := solver.chances(game.view(state, PUBLIC))):
            return cls(game, state, chances, None)
        view = game.view(state, PUBLIC if _plays_in_the_open(game, state) else actor)
        judged = game.bots.is_on_record(state, actor) and game.bots.is_worth_playouts(view)
        return cls(game, state, None, Decision(view, step, playouts) if judged else None)

    def judge(self, text: str) -> Judgement | None:
        game = self.game
        played = game.parse(self.state, text)
        if self.decision:
            return self.decision.judge(played)
        solver = game.bots.solver if self.settled else None
        if solver and (found := solver.weigh(game.view(self.state, PUBLIC), played)):
            return graded(PUBLIC, Estimate(found.cost, 0.0), game.text(found.best), found.aim)
        return None

    def outlooks(self, worlds: int) -> tuple[Outlook, ...]:
        game = self.game
        if self.settled:
            return (_outlook(PUBLIC, self.settled, [0.0] * game.players),)
        known = [seat for seat in range(game.players) if game.bots.is_on_record(self.state, seat)]
        viewers: list[Viewer] = [PUBLIC, *([] if _plays_in_the_open(game, self.state) else known)]
        if len(known) == game.players:
            viewers.append(ALL)
        return tuple(self._played_out(game.view(self.state, each), worlds) for each in viewers)

    def _played_out(self, view: View, worlds: int) -> Outlook:
        if view.game.bots.estimate:
            return estimate_of(view)
        # The same seeds at every step, so that the graph moves with the game and not with them.
        results = Worlds(view, "graph", worlds, short=True).results()
        estimates = [Estimate.of(column) for column in zip(*results, strict=True)]
        chances = [estimate.mean for estimate in estimates]
        # The gain is an average over the actor's worlds, and says little of the one true world.
        if self.decision and view.actor is not None and view.viewer == self.decision.viewer:
            chances = _lifted(chances, view.actor, self.decision.lift)
        return _outlook(view.viewer, chances, [estimate.margin for estimate in estimates])


def _plays_in_the_open(game: AnyGame, state: Any) -> bool:
    """Whether a lone player knows only what onlookers do, who may then be shown the verdicts."""
    if game.players > 1:
        return False
    return bool(replace(game.view(state, 0), viewer=PUBLIC) == game.view(state, PUBLIC))


def _lifted(chances: list[float], seat: int, lift: float) -> list[float]:
    """A position is worth its best action, so that to miss that action shows as a fall."""
    rest = (math.fsum(chances) if len(chances) > 1 else 1) - chances[seat]
    if not rest or not lift:
        return chances
    lift = min(lift, rest)
    return [c + lift if s == seat else c * (1 - lift / rest) for s, c in enumerate(chances)]


def _outlook(view: Viewer, chances: Sequence[float], margins: Sequence[float]) -> Outlook:
    def stored(shares: Sequence[float]) -> tuple[float, ...]:
        return tuple(round(min(1.0, max(0.0, float(share))), PLACES) for share in shares)

    return Outlook(view, stored(chances), stored(margins))
