"""Whether the chances that the other games' boards and hints show come true, at tables of bots.

`bench_calibration.py` does the same for The Last Game. Chances of 0 and 1 are left out.
"""

import statistics
from collections import defaultdict
from fractions import Fraction
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.bots import as_bot
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.games.paper.odds.weak_spot import death_chance, hit_chance
from ghoulash_lab.games.paper.solver import win_chance
from ghoulash_lab.games.vast.bots import flare_finds
from ghoulash_lab.games.vast.cave import marked_by
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.stack import Unseen
from tests.benchmarks.bench_calibration import judge
from tests.benchmarks.report import report, size

# At each table. The solver is slow, so House Hunter has half as many.
GAMES = size(600, 12)
SHOT, DEATH, CRYSTAL, FLARE = "Shot hits", "Dies in the battle", "Crystal on a Dark tile", "Flare"
# The win graph is the solver's in House Hunter. Elsewhere it is short playouts that end in a guess.
HINT, GRAPH, GUESS = "Game won, by the hint", "Game won, by the graph", "Game won, by the guess"
# The solver is asked at one move in so many, and only about the sound play that it supposes.
SOLVED_ONE_IN = 32


def positions(game, styles, rng):
    """The live position and the actor's view before each action, with that action."""
    chance, bots = SeededChance(rng.getrandbits(64)), [as_bot(game, style) for style in styles]
    state = game.start(chance)
    while (seat := game.actor(state)) is not None:
        view = game.glance(state, seat)
        action = bots[seat](view, lambda: game.actions(state), rng)
        yield state, view, action
        game.apply(state, action, chance)


def paper_cases(game, styles, rng):
    """Each is a chance's name, what was stated and whether it came true."""
    wins, risks, is_sound = [], [], set(styles) == {"expert"}
    for state, view, action in positions(game, styles, rng):
        hunter, scenario = view.hunters[view.mover], view.scenario
        if view.phase == "fire":
            zones, hit = len(view.zones_left), action.zone == state.spot
            each = scenario.miss_costs(hunter.items)
            yield SHOT, hit_chance(zones), hit
            # Before the first shot, this is also the figure for "a battle now".
            risks.append(death_chance(zones, hunter.wounds, scenario.wound_limit, each))
            if hit or hunter.wounds + each >= scenario.wound_limit:
                yield from ((DEATH, risk, not hit) for risk in risks)
                risks = []
        elif view.phase == "move" and not game.bots.solver:
            wins += guesses(game, state)
        elif view.phase == "move" and is_sound and not rng.randrange(SOLVED_ONE_IN):
            wins.append((HINT, view.mover, win_chance(view, view.mover)))
            wins += [(GRAPH, *each) for each in enumerate(game.bots.solver.chances(view))]
    yield from settled(wins, game.result(state))


def city_cases(game, styles, rng):
    wins = []
    for state, view, action in positions(game, styles, rng):
        if view.phase == "fight":
            yield SHOT, Fraction(1, len(view.zones_left)), action.zone == state.spot
        elif view.phase == "move":
            wins += guesses(game, state)
    yield from settled(wins, game.result(state))


def vast_cases(game, styles, rng):
    wins = []
    for state, view, action in positions(game, styles, rng):
        table = view.table
        dark = {space: tile for space, tile in table.cave.items() if not tile.lit}
        crystals = {s for s, tile in dark.items() if state.tiles[tile.serial].room is Room.CRYSTAL}
        if view.phase == "choose":
            wins += guesses(game, state)
            chances = Unseen(view.stack, table).crystal_chances()
            for space, tile in dark.items():
                if not tile.face:
                    yield CRYSTAL, chances[tile.serial], space in crystals
        elif action.verb == "flare":
            face = rng.choice(view.rules.dragon_die)  # the hint supposes no reroll
            yield FLARE, flare_finds(view), len(crystals.intersection(marked_by(face, table.here)))
    yield from settled(wins, game.result(state))


def guesses(game, state):
    return [(GUESS, *each) for each in enumerate(game.bots.prospects(state) or ())]


def settled(wins, result):
    return ((name, said, seat in result.winners) for name, seat, said in wins)


def tables():
    """Each has a title, its games, the bots that may sit there, and the reader of its cases."""
    house = [gl.game("house-hunter")]
    yield "House Hunter, expert", house, ["expert"], paper_cases
    yield "House Hunter, mixed", house, ["expert", "greedy", "sweeper", "learner"], paper_cases
    for name in ("ghoul-and-plenty", "food-run", "rescue"):
        yield name, [gl.game(name)], ["expert"], paper_cases
    yield "The City", [gl.game("city")], ["expert"], city_cases
    for name in ("vast-ghoul", "vast-vile-ghoul"):
        levels = ("easy", "medium", "hard")
        games = [gl.game(name, level=level, dice=dice) for level in levels for dice in (2, 3)]
        yield name, games, ["expert"], vast_cases


def measure(title, games, bots, cases):
    found = defaultdict(list)
    for number in range(GAMES // 2 if games[0].bots.solver else GAMES):
        game, rng = games[number % len(games)], Random(f"{title} {number}")
        for name, said, true in cases(game, rng.choices(bots, k=game.players), rng):
            found[name].append((name, number, said, None, None, true))
    return found


def main():
    for title, games, bots, cases in tables():
        found = measure(title, games, bots, cases)
        if flares := found.pop(FLARE, None):
            said, true = (statistics.fmean(row[column] for row in flares) for column in (2, -1))
            report(f"{title}: {len(flares):,} Flares, said to reveal {said:.3f}", true, "Crystals")
        for name, rows in found.items():
            # No chance here is told the styles, but it takes experts for granted.
            judge(f"{title}: {name}", rows, 2, 5 if bots == ["expert"] else 10)
