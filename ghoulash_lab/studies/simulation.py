"""`simulate`: so many games, or as many as a question needs."""

from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError, known_keywords, whole_number
from ghoulash_lab.files import FilePath
from ghoulash_lab.studies import stopping, verdicts
from ghoulash_lab.studies.design import MAX_GAMES, Bots
from ghoulash_lab.studies.grouping import factors_of
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.running import Run
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import MARGIN

USUAL_GAMES = 1000
USUAL_LIMIT = 100_000


@known_keywords
def simulate(
    game: catalog.GameLike,
    bots: Bots = "greedy",
    games: int | None = None,
    *,
    seed: int | None = None,
    precision: float | None = None,
    until: str | None = None,
    margin: float = MARGIN,
    rotate: bool = True,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Study:
    """Let bots play many games, with seats and characters rotated over shared deals.

    It plays `games` (1,000). With `precision=0.01` it goes on until every win rate is known to
    ±1 point, and with `until="seat"` until that verdict is in; `games` is then the limit (100,000).
    `margin` is how near an equal share counts as fair. `workers` is a number of processes, None
    for every core, or a Dask client. A run resumes from its `checkpoint` folder.
    """
    if precision is not None and until is not None:
        raise OptionError("precision and until are two ways to stop. Keep one.")
    games, margin = most_games(games, precision, until), verdicts.fraction("margin", margin)
    lab = Lab(seed, workers, progress, checkpoint)
    run = lab.run(game, bots, rotate)
    if precision is not None:
        return _until_precise(lab, run, games, verdicts.fraction("precision", precision), margin)
    if until is not None:
        return _until_settled(lab, run, games, until, margin)
    return lab.studies([run], games, margin=margin)[0]


def most_games(games: int | None, precision: float | None, until: str | None) -> int:
    if games is None:
        return USUAL_GAMES if precision is None and until is None else USUAL_LIMIT
    return whole_number("games", games, 1, MAX_GAMES)


def _until_precise(lab: Lab, run: Run, limit: int, precision: float, margin: float) -> Study:
    """Stopping on a width, and not on a result, needs no wider intervals."""
    block = run.design.block
    games, widest = min(limit, stopping.first_look(block)), 1.0
    with lab.keeping_what_is_done():
        while True:
            (study,) = lab.studies([run], games, margin=margin)
            rates = [rate for factor in study._varied for rate in study._rates([factor])]
            widest = max(rate.interval.half_width for rate in rates)
            if lab.stopped or widest <= precision or games == limit:
                break
            # A width falls with the root of the games. Early guesses are rough, so go by steps.
            growth = min(4, 1.02 * (widest / precision) ** 2)
            games = min(limit, stopping.whole_blocks(games * growth, block))
    study.stopped = lab.stopped or (stopping.PRECISE if widest <= precision else stopping.LIMIT)
    return study


def _until_settled(lab: Lab, run: Run, limit: int, until: str, margin: float) -> Study:
    """The looks are fixed beforehand and share the risk, so stopping at any of them is sound."""
    factors = factors_of(run.design, until, "until")
    if any(len(run.design.sitters[factor]) < 2 for factor in factors):
        raise OptionError(f"until={until!r} has only one to compare. Use precision= instead.")
    looks, is_settled = stopping.looks_up_to(limit, run.design.block), False
    with lab.keeping_what_is_done():
        for games in looks:
            (study,) = lab.studies([run], games, margin=margin, looks=len(looks))
            is_settled = verdicts.is_settled(study._rates(factors))
            if lab.stopped or is_settled:
                break
    study.stopped = lab.stopped or (stopping.SETTLED if is_settled else stopping.LIMIT)
    return study
