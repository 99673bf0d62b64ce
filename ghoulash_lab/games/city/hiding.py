"""Preparation: what is still to be hidden, and where it may go."""

from collections.abc import Sequence

from ghoulash_lab.games.city.chart import Area
from ghoulash_lab.games.city.options import Kind, Scenario, Thing
from ghoulash_lab.games.city.state import Layout


def unhidden(scenario: Scenario, layout: Layout) -> dict[Kind, int]:
    counts = scenario.counts.copy()
    for thing in layout.things.values():
        counts[thing.kind] -= 1
    counts[Kind.SCAVENGERS] -= len(layout.scavengers)
    counts[Kind.GHOUL] -= len(layout.ghouls)
    return counts


def next_of(scenario: Scenario, layout: Layout, kind: Kind) -> Thing:
    """Of the caches, the heaviest that is left."""
    if kind is not Kind.FOOD:
        return Thing(kind)
    hidden = {thing.pounds for thing in layout.things.values()}
    return Thing(kind, max(pounds for pounds in scenario.weights if pounds not in hidden))


def unhaunted(scenario: Scenario, layout: Layout) -> list[int]:
    """How many more Ghoul Attack Spots each area needs."""
    wanted, area_of = list(scenario.haunts), scenario.chart.area_of
    for square in layout.ghouls:
        wanted[area_of[square]] -= 1
    return wanted


def next_to_hide(scenario: Scenario, layout: Layout) -> tuple[Thing, Area]:
    """The order makes no difference, so only the first thing that is wanted is listed."""
    kind = next(kind for kind, left in unhidden(scenario, layout).items() if left)
    area = ground_for(scenario, kind)
    if kind is Kind.GHOUL:
        wanted = zip(scenario.chart.areas, unhaunted(scenario, layout), strict=True)
        area = next(area for area, left in wanted if left)
    return next_of(scenario, layout, kind), area


def ground_for(scenario: Scenario, kind: Kind) -> Area:
    return scenario.chart.city if kind in (Kind.HOLE, Kind.GHOUL) else scenario.chart.indoors


def free_squares(scenario: Scenario, layout: Layout, kind: Kind, area: Area) -> Sequence[int]:
    """Where in an area one more of a kind may go."""
    area_of = scenario.chart.area_of
    if kind is Kind.SCAVENGERS:
        return [square for square in area.listed if area_of[square] not in layout.scavengers]
    if kind is Kind.GHOUL:
        wanted = unhaunted(scenario, layout)
        return [s for s in area.listed if wanted[area_of[s]] and s not in layout.ghouls]
    return [square for square in area.listed if square not in layout.things]


def with_hidden(scenario: Scenario, layout: Layout, thing: Thing, square: int) -> Layout:
    things, ghouls, scavengers = layout.things, layout.ghouls, layout.scavengers
    if thing.kind is Kind.GHOUL:
        return Layout(things, ghouls | {square}, scavengers)
    if thing.kind is Kind.SCAVENGERS:
        return Layout(things, ghouls, scavengers | {scenario.chart.area_of[square]})
    return Layout(things | {square: thing}, ghouls, scavengers)
