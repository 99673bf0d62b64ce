"""The way that a player takes to a square, by what that player knows."""

from ghoulash_lab.games.city.chart import Squares
from ghoulash_lab.games.city.options import Scenario
from ghoulash_lab.games.city.state import Player


def way_to(scenario: Scenario, player: Player, end: int, steps: int) -> tuple[int, ...]:
    """Clear of known trouble if it can be, then short, then over squares that have been trodden."""
    ways = scenario.chart.ways(player.square, end, steps)
    if len(ways) == 1 or len(ways[0]) == 1:
        return ways[0]
    trouble, entered = player.hazards(scenario) | ambush(scenario, player), player.entered
    best, least = ways[0], (steps + 1, 0, 0)
    for way in ways:
        if not least[0] and len(way) > least[1]:
            break
        troubles = trodden = 0
        for square in way[:-1]:
            troubles += trouble >> square & 1
            trodden += entered >> square & 1
        if (cost := (troubles, len(way), -trodden)) < least:
            best, least = way, cost
    return best


def ambush(scenario: Scenario, player: Player) -> Squares:
    """The buildings where the player is sure to be robbed on going in."""
    if not (player.scavengers_met and player.carried):
        return 0
    chart = scenario.chart
    lairs = player.lurking(scenario) - {chart.area_of[player.square]}
    return sum(chart.areas[building].squares for building in lairs)
