"""The Last Game's expert: against each style, on rules that it never met, and under attack.

Every match is one bot against a table of another, with seats and characters rotated over deals that
training never saw.
"""

import itertools
import statistics
import time

from scipy import stats

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot, play_game
from ghoulash_lab.games.last_game.habits import STYLES
from ghoulash_lab.workers import Pool
from tests.benchmarks.report import report, size

CAST = ["lake", "gray", "zone", "cornealius"]
FIRST_SEED = 10**9  # training's own are 64 random bits
# Training varies profiles, counts, boards and a few house rules, but has none of these.
UNMET = {
    "new cards": {
        "cards": {
            "pickpocket": {"effect": "steal", "amount": 2},
            "flare": {"effect": "combat", "amount": 2},
            "mine": {"effect": "wound", "amount": 2},
            "rest": {"effects": [{"effect": "heal", "amount": 2}, {"effect": "draw", "amount": 1}]},
        },
        "deck": {"pickpocket": 2, "flare": 3, "mine": 2, "rest": 2},
    },
    "other dials": {"ties_win": True, "challenge_size": 3, "loss_wounds": 1, "card_reach": 6},
    "other Ghouls": {"ghouls": {"4": {"tokens": 4}, "7": {"tokens": 4, "points": 4}}, "goal": 15},
    "catch-up rules": {
        "house_rules": [
            {"when": "turn-start", "if": "last", "do": "draw", "amount": 2},
            {"when": "battle-start", "if": "leader", "do": "combat", "amount": -1},
            {"when": "wounded", "do": "movement", "amount": 2},
        ]
    },
}


def shares(bot, rival, players, options, deals):
    """The bot's share of the wins on each deal, which is played once from each seat."""
    seatings, found = list(itertools.permutations(CAST, players)), []
    games = {}
    for deal in deals:
        seats = seatings[deal % len(seatings)]
        game = games.get(seats) or games.setdefault(
            seats, gl.game("last-game", seats=seats, **options)
        )
        ours, theirs, won = as_bot(game, bot), as_bot(game, rival), 0
        for seat in range(players):
            bots = [ours if each == seat else theirs for each in range(players)]
            winners = play_game(game, bots, FIRST_SEED + deal)[0].winners
            won += (seat in winners) / max(1, len(winners))
        found.append(won / players)
    return found


def match(what, bot, rival, players, deals, options=None, **aim):
    tasks = [(n, (bot, rival, players, options or {}, range(n, deals, 2))) for n in range(2)]
    by_deal = [share for _, part in Pool.of(None).results(shares, tasks) for share in part]
    rate = statistics.fmean(by_deal)
    low, high = stats.t.interval(0.95, deals - 1, rate, stats.sem(by_deal) + 1e-12)
    what = f"{what}, {deals * players:,} games of {players}"
    report(what, 100 * rate, "%", span=(100 * low, 100 * high), **aim)


def speed():
    game, rates = gl.game("last-game"), {"expert": [], "greedy": []}
    for round_ in range(size(11, 3)):
        for name, games in (("expert", 20), ("greedy", 100)):
            bots, start = [as_bot(game, name)] * 4, time.process_time()
            for seed in range(games):
                play_game(game, bots, 1000 * round_ + seed)
            rates[name].append(games / (time.process_time() - start))
    ours, theirs = map(statistics.median, rates.values())
    report("Four experts", ours, "games/s", peer=("greedy", theirs), times=0.1)


def strength():
    deals = size(600, 60)
    match("expert against greedy", "expert", "greedy", 2, 2 * deals, at_least=70)
    match("expert against greedy", "expert", "greedy", 4, deals, at_least=38)
    for style in list(STYLES)[1:]:
        match(f"expert against {style}", "expert", style, 2, deals // 2, at_least=50)
        match(f"expert against {style}", "expert", style, 4, deals // 5, at_least=25)
    for name, options in UNMET.items():
        match(
            f"expert against greedy, {name}",
            "expert",
            "greedy",
            2,
            deals // 2,
            options,
            at_least=60,
        )


def attacks():
    match("search against expert", "search", "expert", 2, size(60, 2))
    duel = gl.game("last-game", players=2)
    exploiter = gl.train(duel, size(10_000, 500), against="expert", seed=0)
    match("A bot trained to beat expert", exploiter, "expert", 2, size(1200, 60))


def main():
    speed()
    strength()
    attacks()
