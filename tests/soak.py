"""Many games across the catalog, audited after every action. Too long for CI.

    python -m tests.soak --games 100000

A game's number fixes its set-up, players and deal, so `--first N --games 1` plays a fault again.
"""

import argparse
import sys
import traceback
from collections import Counter
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot
from ghoulash_lab.engine.chance import SeededChance
from tests.games.test_laws import VARIANTS

# Games in a hundred. Those that take longest get fewest.
SHARES = {
    "house-hunter": 36,
    "last-game": 22,
    "last-game-balanced": 3,
    "ghoul-and-plenty": 3,
    "food-run": 3,
    "rescue": 3,
    "city": 2,
    "vast-ghoul": 14,
    "vast-vile-ghoul": 14,
}
# How often a seat plays at random rather than as greedy would.
CARELESSNESS = (1, 0.5, 0.1, 0)
MOST_STEPS = 200_000


def setups():
    """One for each place in a round of games, whatever the catalog holds."""
    return [
        [gl.game(name, **options) for options in [{}, *VARIANTS.get(name, [])]]
        for name in gl.list_games()
        for _ in range(SHARES.get(name, 1))
    ]


def play(game, number):
    """The result and the steps that it took. Raises at a crash, a failed audit or a dead end."""
    rng, chance = Random(number), SeededChance(number)
    bots = {name: as_bot(game, name) for name in ("random", "greedy")}
    careless = [rng.choice(CARELESSNESS) for _ in range(game.players)]
    state = game.start(chance)
    for step in range(MOST_STEPS):
        game.audit(state)
        seat, result = game.actor(state), game.result(state)
        assert (seat is None) != (result is None), "there must be an actor or a result"
        if seat is None:
            return result, step
        bot = bots["random" if rng.random() < careless[seat] else "greedy"]
        action = bot(game.glance(state, seat), lambda: game.actions(state), rng)
        if isinstance(action, str):
            action = game.parse(state, action)
        game.apply(state, action, chance)
    raise AssertionError(f"no end after {MOST_STEPS} steps")


def soak(numbers):
    """Counts by game and by what is counted. Each fault is printed as it comes."""
    places, tally = setups(), Counter()
    for number in numbers:
        lap, place = divmod(number, len(places))
        game = places[place][lap % len(places[place])]
        tally[game.id, "games"] += 1
        try:
            result, steps = play(game, number)
        except Exception:
            tally[game.id, "faults"] += 1
            print(f"Game {number}, {game!r}:\n{traceback.format_exc()}", flush=True)
        else:
            tally[game.id, "steps"] += steps
            tally[game.id, "truncated"] += result.truncated
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--first", type=int, default=0, help="the first game's number")
    options = parser.parse_args()
    tally = soak(range(options.first, options.first + options.games))
    columns = ("games", "steps", "truncated", "faults")
    print(f"{'':18}", *(f"{column:>11}" for column in columns))
    for name in gl.list_games():
        print(f"{name:18}", *(f"{tally[name, column]:11,}" for column in columns))
    return any(tally[name, "faults"] for name in gl.list_games())


if __name__ == "__main__":
    sys.exit(main())
