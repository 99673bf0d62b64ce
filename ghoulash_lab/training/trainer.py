"""`train`: the expert fitted to other rules, and a test of whether that made it stronger."""

import contextlib
import warnings
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike, as_bot, bot_name
from ghoulash_lab.engine.chance import stream_seed
from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.match import chosen_seed
from ghoulash_lab.roster import TrainedBot
from ghoulash_lab.studies.design import read_games
from ghoulash_lab.studies.study import simulate
from ghoulash_lab.training.games import Setting
from ghoulash_lab.training.rounds import rounds
from ghoulash_lab.workers import Pool

# A fifth as many games again test it, on deals that training never saw.
TESTED_ONE_IN, LEAST_TESTED = 5, 64


@known_keywords
def train(
    game: catalog.GameLike,
    games: int = 20_000,
    *,
    against: BotLike | None = None,
    seed: int | None = None,
    workers: Any = None,
    progress: bool | None = None,
) -> TrainedBot:
    """Fit the expert to a game's rules by self-play. Its `report` says whether it became stronger.

    Args:
        games: How many to learn from. A fifth as many more then test it against the usual expert.
        against: A bot to hold every other seat, in place of self-play. This finds what beats it.
        seed: Fixes the games. The last digits of a weight can differ between machines.
        workers: As for `simulate`.
        progress: As for `simulate`.
    """
    rules, games, seed = catalog.game(game), read_games(games), chosen_seed(seed)
    if (learner := rules.bots.learner) is None:
        raise OptionError(f"{rules.title} has no bot that learns. Only 'last-game' has one.")
    if against is not None:
        as_bot(rules, against)
    pool, weights, played = Pool.of(workers, progress), learner.shipped(), 0
    try:
        with pool.bar(games, label="Training") as advance:
            steps = rounds(Setting(rules, against=against), weights, games, seed, pool, advance)
            for played, weights in steps:  # noqa: B007 (the last of each is wanted)
                continue
    except KeyboardInterrupt:
        warnings.warn("Interrupted. The bot keeps what it has learned.", stacklevel=3)
    trained = TrainedBot(rules.id, weights, f"Trained on {played:,} games, seed {seed}.")
    verdict = "It was not tested."
    if played == games:
        with contextlib.suppress(KeyboardInterrupt):
            verdict = _test(rules, trained, against or "expert", games, seed, workers, progress)
    trained.report += f" {verdict}"
    return trained


def _test(
    game: catalog.GameLike,
    trained: TrainedBot,
    rival: BotLike,
    games: int,
    seed: int,
    workers: Any,
    progress: bool | None,
) -> str:
    players, size = catalog.game(game).players, max(LEAST_TESTED, games // TESTED_ONE_IN)
    bots, fresh = [trained, *[rival] * (players - 1)], stream_seed(seed, "test") % 2**32
    study = simulate(game, bots, size, seed=fresh, workers=workers, progress=progress)
    rates = study.win_rates(by="bot")
    row = rates.filter(rates["bot"] == bot_name(trained)).row(0, named=True)
    fair = 1 / players
    verdict = "is stronger" if row["low"] > fair else "is weaker" if row["high"] < fair else ""
    return (
        f"Against {bot_name(rival)} it won {row['win_rate']:.1%} of {len(study):,} new games "
        f"(95% interval {row['low']:.1%} to {row['high']:.1%}), where {fair:.0%} is an even share. "
        + (f"So it {verdict}." if verdict else "So it is not shown to be stronger.")
    )
