"""Whether the chances that The Last Game's board and hints show come true, at tables of bots.

Chances of 0 and 1 are left out, as they hide the error. To draw the reliability plot too, run
`python -m tests.benchmarks.bench_calibration FILE`.
"""

import itertools
import math
import statistics
import sys
from collections import defaultdict
from dataclasses import replace
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.games.last_game.habits import STYLES
from ghoulash_lab.games.last_game.odds import live
from ghoulash_lab.games.last_game.odds.viewed import Viewed
from ghoulash_lab.workers import Pool
from tests.benchmarks.report import report, size

CAST = ["lake", "gray", "zone", "cornealius"]
TABLES = ("expert", "greedy", "mixed")
GAMES = size(120, 6)  # at each kind of table, in turn of two, three and four players
# A fifth with fewer cases is too noisy to judge by five points.
FEWEST = 150
FORECAST, STRONGEST, STOP = "Battle won", "Strongest challenge beaten", "Fighter stopped"
TOKEN, DISCARD, GAME = "Token beaten", "Battle won after drawing", "Game won"
CHANCES = (FORECAST, STRONGEST, STOP, TOKEN, DISCARD, GAME)


def cases(table, numbers):
    """Each is a chance's name, its game, its three statements and whether it came true.

    The statements are with the styles known, with them unknown, and from fresh hands as if the
    strongest challenge were sure to come.
    """
    found, games = [], {}
    for number in numbers:
        rng, players = Random(f"{table} {number}"), 2 + number % 3
        seats = tuple(rng.sample(CAST, players))
        game = games.get(seats) or games.setdefault(seats, gl.game("last-game", seats=seats))
        styles = [rng.choice(["expert", *STYLES]) if table == "mixed" else table for _ in seats]
        key = players, table, number
        found += [(name, key, *rest) for name, *rest in one_game(game, tuple(styles), rng)]
    return found


def one_game(game, styles, rng):
    chance, bots = SeededChance(rng.getrandbits(64)), [as_bot(game, style) for style in styles]
    state = game.start(chance)
    awaiting, graph = [], []  # the next battle of this turn, and the end of the game
    while (seat := game.actor(state)) is not None:
        table, view, whole = state.table, game.view(state, seat), game.view(state, "all")
        views = (
            replace(view, styles=styles),
            view,
            replace(view, table=replace(view.table, history=())),
        )
        action = bots[seat](view, lambda: game.actions(state), rng)
        if view.phase == "replenish":
            awaiting = []
            graph.append(game.bots.estimate(game.view(state, "public")))
            discarding = [live.best_discard(each, action.cards) for each in views[:2]]
        elif view.phase == "turn" and action.verb in ("go", "resolve"):
            square = action.squares[-1] if action.squares else table.squares[seat]
            models = ("table", "table", "strongest")
            if all(
                worths := [
                    live.token_worth(v, square, m) for v, m in zip(views, models, strict=True)
                ]
            ):
                awaiting.append((TOKEN, seat, *(worth.win for worth in worths)))
        elif view.phase == "lay" and all(odds := [live.battle_chance(each) for each in views]):
            awaiting.append((FORECAST, seat, odds[0].chance, odds[1].chance, odds[2].challenged))
            yield (
                STRONGEST,
                *(each.challenged for each in odds),
                live.battle_chance(whole).challenged,
            )
        elif view.phase == "challenge":
            values = [card for card in view.hand if game.box.cards[card].type == "Value"]
            best = tuple(sorted(values, key=lambda card: -game.box.cards[card].amount)[:2])
            if best and rng.randrange(len(styles) - 1) == 0:  # one rival a battle, on average
                yield STOP, *(live.challenge_chance(each, best) for each in (*views, whole))
        game.apply(state, action, chance)
        if view.phase == "replenish" and all(discarding) and table.actor == seat:
            # Bots fight only with a good hand, so the truth is what the drawn hand would do.
            drawn = Viewed(replace(game.view(state, "all"), styles=styles), "table")
            true = drawn.fight(drawn.ghoul(None)).chance(drawn.hand.power)
            yield DISCARD, *(each.chance for each in discarding), None, true
        if (battle := table.battle) and battle.won is not None:
            yield from (
                (name, *said, battle.won) for name, who, *said in awaiting if who == battle.fighter
            )
            awaiting = []
        elif action.verb in ("go", "resolve") and not table.battle:  # it was no Ghoul
            yield from ((name, *said, False) for name, _, *said in awaiting if name == TOKEN)
            awaiting = []
    winners = game.result(state).winners
    for chances in graph[rng.randrange(3) :: 3]:
        for seat, said in enumerate(chances):
            yield GAME, said, said, None, (seat in winners) / max(1, len(winners))


def fifths(pairs):
    """The mean stated and observed rates, and the count, in each fifth that has cases."""
    bins = defaultdict(list)
    for said, true in pairs:
        bins[int(said * 5)].append((said, true))
    return [
        (*map(statistics.fmean, zip(*bins[n], strict=True)), len(bins[n])) for n in sorted(bins)
    ]


def brier(pairs):
    return statistics.fmean((said - true) ** 2 for said, true in pairs)


def margin(rows, column):
    """The 95% margin of a fifth's gap. Cases from one game are alike, so games are counted."""
    errors = [float(row[column] - row[-1]) for row in rows]
    mean, by_game = statistics.fmean(errors), defaultdict(float)
    for row, error in zip(rows, errors, strict=True):
        by_game[row[1]] += error - mean
    return 1.96 * math.hypot(*by_game.values()) / len(rows)


def judge(what, rows, column, tolerance):
    rows = [row for row in rows if 0 < row[column] < 1]
    pairs = [(float(row[column]), float(row[-1])) for row in rows]
    if gaps := [(abs(said - true), said) for said, true, count in fifths(pairs) if count >= FEWEST]:
        gap, said = max(gaps)
        noise = margin([row for row in rows if int(row[column] * 5) == int(said * 5)], column)
        base = statistics.fmean(true for _, true in pairs)
        scores = (
            f"Brier {brier(pairs):.3f}, base rate {brier((base, true) for _, true in pairs):.3f}"
        )
        if rows[0][4] is not None:
            scores += f", fresh hands {brier((float(row[4]), float(row[-1])) for row in rows):.3f}"
        what = f"{what}: worst of {len(gaps)} fifths, {len(pairs):,} cases; {scores}"
        span = 100 * max(0, gap - noise), 100 * (gap + noise)
        report(what, 100 * gap, "points", span=span, at_most=tolerance)


def measure():
    tasks = [((table, n), (table, range(n, GAMES, 4))) for table in TABLES for n in range(4)]
    found = {table: [] for table in TABLES}
    for (table, _), rows in sorted(Pool.of(None).results(cases, tasks), key=lambda pair: pair[0]):
        found[table] += rows
    return found


def main(found=None):
    found = found or measure()
    for name in CHANCES:
        groups = {table: [row for row in found[table] if row[0] == name] for table in TABLES}
        everywhere = list(itertools.chain(*groups.values()))
        groups |= {f"{n} players": [row for row in everywhere if row[1][0] == n] for n in (2, 3, 4)}
        for group, rows in groups.items():
            if name == GAME:  # it takes no styles, and is learned from experts
                judge(f"{name}, {group}", rows, 3, 5 if group == "expert" else 10)
            else:
                judge(f"{name}, {group}, styles known", rows, 2, 5)
                judge(f"{name}, {group}, styles unknown", rows, 3, 10)


def plot(found, path):
    import matplotlib.pyplot as plt
    from matplotlib.ticker import PercentFormatter

    figure, axes = plt.subplots(
        2, 3, figsize=(9, 6.4), sharex=True, sharey=True, layout="constrained"
    )
    lines = {
        2: ("Styles known", "#1b6ca8", "o"),
        3: ("Styles unknown", "#d97a00", "s"),
        4: ("Fresh hands", "#888888", "^"),
    }
    for name, ax in zip(CHANCES, axes.flat, strict=True):
        rows = [row for row in itertools.chain(*found.values()) if row[0] == name]
        ax.plot([0, 1], [0, 1], color="#cccccc", lw=1)
        for column, (label, colour, marker) in lines.items():
            pairs = [(float(r[column]), float(r[-1])) for r in rows if r[column] and r[column] < 1]
            if pairs and (name, column) != (GAME, 2):
                said, true, _ = zip(*(each for each in fifths(pairs) if each[2] >= 30), strict=True)
                ax.plot(said, true, marker=marker, color=colour, label=label, ms=5)
        ax.set(title=name, xlim=(0, 1), ylim=(0, 1))
        ax.spines[["top", "right"]].set_visible(False)
        for axis in (ax.xaxis, ax.yaxis):
            axis.set_major_formatter(PercentFormatter(1))
    axes[0, 2].legend(frameon=False, loc="upper left")
    figure.suptitle(f"Stated and observed chances in {len(TABLES) * GAMES:,} games between bots")
    figure.supxlabel("Stated")
    figure.supylabel("Observed")
    figure.savefig(path, dpi=100)


if __name__ == "__main__":
    main(everything := measure())
    plot(everything, sys.argv[1])
