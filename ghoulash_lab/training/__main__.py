"""`python -m ghoulash_lab.training FILE` trains the shipped expert, from its rules of thumb."""

import sys

from ghoulash_lab import catalog
from ghoulash_lab.roster import TrainedBot
from ghoulash_lab.training.games import Setting
from ghoulash_lab.training.rounds import rounds
from ghoulash_lab.workers import Pool

GAME, GAMES, SEED = "last-game", 16_000, 0


def main(path: str) -> None:
    pool, setting = Pool.of(None), Setting(catalog.game(GAME), varied=True)
    with pool.bar(GAMES, label="Training") as advance:
        *_, (_, weights) = rounds(setting, None, GAMES, SEED, pool, advance)
    report = f"Trained on {GAMES:,} games, seed {SEED}, from the rules of thumb."
    TrainedBot(GAME, weights, report, "expert").save(path, overwrite=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
