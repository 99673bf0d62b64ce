"""Prints the weights of the prospects in games/vast/bots.py, fitted to games that greedy plays."""

from itertools import product

import numpy as np

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.games.vast.bots import advise, signs

SETUPS = list(product(("vast-ghoul", "vast-vile-ghoul"), ("easy", "medium", "hard"), (3, 2)))


def turns_and_outcomes(seeds):
    """Each turn's signs and guess, and whether its game was won."""
    for number, (name, level, dice) in enumerate(SETUPS):
        game = gl.game(name, level=level, dice=dice)
        for seed in seeds:
            chance, turns = SeededChance(seed * len(SETUPS) + number), []
            state = game.start(chance)
            while not game.result(state):
                if state.table.phase == "choose":
                    turns.append((signs(game.rules, game.stack, state.table), state.copy()))
                game.apply(state, advise(game.glance(state, 0))[0], chance)
            for seen, position in turns:
                yield seen, game, position, bool(game.result(state).winners)


def main():
    rows = list(turns_and_outcomes(range(10_000, 10_120)))
    seen = np.array([list(row[0].values()) for row in rows], float)
    won, weights = np.array([row[-1] for row in rows]), np.zeros(seen.shape[1])
    for _ in range(20):  # Newton's method, with a slight pull towards 0
        guess = 1 / (1 + np.exp(-seen @ weights))
        curve = seen.T * (guess * (1 - guess)) @ seen + np.eye(len(weights))
        weights += np.linalg.solve(curve, seen.T @ (won - guess) - weights)
    print({name: round(float(w), 3) for name, w in zip(rows[0][0], weights, strict=True)})


if __name__ == "__main__":
    main()
