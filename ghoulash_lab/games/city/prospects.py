"""A quick guess at who will win, for where a search stops looking.

Each player is rated by the work that is left, in turns. The weights of whole turns are 1, and the
others are a logistic regression on 1,200 games between greedy bots.
"""

import math

from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.city.options import Kind, Scenario
from ghoulash_lab.games.city.state import CityState, Phase, Player

# In the order of `burdens`.
WEIGHTS = (1.0, 1.0, 0.126, 0.087, 1.68, 21.9, 1.0, 1.15, 0.73)
# A lead counts for less, the more there is still to do.
SHARPNESS = 0.71


def prospects(scenario: Scenario, state: CityState) -> list[float] | None:
    if state.phase is Phase.HIDE:
        return [0.5, 0.5]
    if state.phase is not Phase.MOVE or state.moved:
        return None
    work = [
        math.fsum(map(float.__mul__, WEIGHTS, burdens(scenario, player, seat != state.mover)))
        for seat, player in enumerate(state.players)
    ]
    return shares([-SHARPNESS * turns / math.sqrt(1 + math.fsum(work)) for turns in work])


def burdens(scenario: Scenario, player: Player, waiting: bool) -> tuple[float, ...]:
    """The way home and to the next stop, the search with and without flares, and the dangers."""
    chart, speed = scenario.chart, scenario.speed
    caches = [(s, thing.pounds) for s, thing in player.found.items() if thing.kind is Kind.FOOD]
    unweighed = scenario.counts[Kind.FOOD] - sum(1 for _, pounds in caches if pounds)
    typical = (scenario.all_food - sum(pounds for _, pounds in caches)) / max(1, unweighed)
    in_sight = {s: pounds or typical for s, pounds in caches if s not in player.taken}
    needed = max(0, scenario.goal - player.food)
    to_find = max(0.0, needed - math.fsum(in_sight.values()))
    # The share of what is still dark that must be searched, and how many squares that is.
    unfound = scenario.counts[Kind.FOOD] - len(caches)
    share = min(1.0, (to_find / max(1.0, typical) + 0.5) / (unfound + 1)) if to_find else 0.0
    dark = chart.indoors.squares & ~player.searched
    to_search = share * dark.bit_count()
    a_building = len(chart.indoors.listed) / len(chart.buildings)
    flares = player.pockets[Kind.FLARES] + player.lit / 2
    no_box = all(thing.kind is not Kind.FLARES for thing in player.found.values())
    unlit = max(0.0, to_search - flares * a_building)
    goal = (sum(1 << square for square in in_sight) or dark) if needed else 0
    hurt = player.wounds / scenario.wound_limit
    return (
        chart.distance(player.square, chart.home) / speed * (not to_find),
        chart.distance(player.square, goal) / speed if goal else 0.0,
        to_search,
        unlit * no_box,
        float(len(in_sight) if needed else 0),
        float(bool(to_find)),
        waiting / 2 + player.turns_to_lose + bool(player.wounds),
        max(0, player.wounds - player.bandages(scenario)) * math.sqrt(share + 0.05) * (1 + hurt),
        share * 10 / (1 + player.bandages(scenario) / scenario.kit_size),
    )
