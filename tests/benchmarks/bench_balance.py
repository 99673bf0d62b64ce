"""The balanced box of The Last Game: how far each character is from a fair share of the wins.

The search for the box never saw these deals. A study's intervals hold together at 95%.
"""

import ghoulash_lab as gl
from ghoulash_lab.games.last_game.habits import STYLES
from tests.benchmarks.report import report, size

SEED = 3000
AIM = 3  # points
EXPERT_GAMES = {2: 19_200, 3: 14_400, 4: 14_400}
OTHER_GAMES = 2400


def edges(box, bot, players, games):
    """Each character's name, edge and interval, in points."""
    game = gl.game(box, players=players)
    study = gl.simulate(game, bot, size(games, 48), seed=SEED + players, progress=False)
    rows = study.win_rates("character").select("character", "edge", "edge_low", "edge_high").rows()
    return [(name, *(100 * end for end in ends)) for name, *ends in rows]


def farthest(box, bot, players):
    found = edges(box, bot, players, OTHER_GAMES)
    name, edge, *span = max(found, key=lambda row: abs(row[1]))
    report(f"{box}, {players} × {bot}: farthest is {name}", edge, "points", span=span)


def main():
    for players, games in EXPERT_GAMES.items():
        found = edges("last-game-balanced", "expert", players, games)
        for name, edge, *span in found:
            report(f"last-game-balanced, {players} × expert: {name}", edge, "points", span=span)
        widest = max(abs(end) for _, *ends in found for end in ends)
        # A brief run's intervals are too wide to judge by.
        aim = size({"at_most": AIM}, {})
        report(f"The largest edge not ruled out, {players} × expert", widest, "points", **aim)
    for players in EXPERT_GAMES:
        farthest("last-game", "expert", players)
        for style in STYLES:
            farthest("last-game-balanced", style, players)
