"""Preparation: what is still to be hidden, where it may go, and hiding it."""

import functools
from collections.abc import Sequence

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.city.chart import STREET, Area
from ghoulash_lab.games.city.options import NOUNS, SUPPLIES, Kind, Scenario, Thing, described
from ghoulash_lab.games.city.referee import Referee
from ghoulash_lab.games.city.state import Action, Hide, Layout
from ghoulash_lab.language import marked


def hiding_places(scenario: Scenario, layout: Layout) -> list[Action]:
    thing, area = next_to_hide(scenario, layout)
    hides = _placements(thing, len(scenario.chart.names))
    return [hides[square] for square in free_squares(scenario, layout, thing.kind, area)]


@functools.lru_cache(maxsize=64)
def _placements(thing: Thing, size: int) -> tuple[Hide, ...]:
    return tuple(Hide(thing, square) for square in range(size))


def objection_to_hiding(scenario: Scenario, layout: Layout, thing: Thing, square: int) -> str:
    kind, area = thing.kind, scenario.chart.area_of[square]
    if area == scenario.chart.shelter:
        return marked("nothing may be hidden in the Shelter")
    if not ground_for(scenario, kind).squares >> square & 1:
        return marked(
            "{thing} goes in a building, and that square is in the street", thing=NOUNS[kind]
        )
    if not unhidden(scenario, layout)[kind]:
        return marked(
            "there are {count} of those, and none is left to hide", count=scenario.counts[kind]
        )
    if kind is Kind.SCAVENGERS:
        return marked("that building has its scavengers") if area in layout.scavengers else ""
    if kind is Kind.GHOUL:
        count = scenario.haunts[area]
        if unhaunted(scenario, layout)[area]:
            haunted = square in layout.ghouls
            return marked("that square is a Ghoul Attack Spot already") if haunted else ""
        if area == STREET:
            return marked("the streets have their {count} Ghoul Attack Spots", count=count)
        return marked("that building has its {count} Ghoul Attack Spots", count=count)
    if kind is Kind.FOOD and thing.pounds not in scenario.weights:
        return marked("the caches weigh 1 to {most} pounds", most=scenario.weights[-1])
    if kind is Kind.FOOD and thing in layout.things.values():
        return marked("the {pounds}-pound cache is already hidden", pounds=thing.pounds)
    if other := _in_the_way(scenario, layout, kind).get(square):
        return marked("that square already holds {thing}", thing=NOUNS[other])
    return ""


def _in_the_way(scenario: Scenario, layout: Layout, kind: Kind) -> dict[int, Kind]:
    """What keeps a cache, a box or a hole off each square."""
    things = {square: thing.kind for square, thing in layout.things.items()}
    if not scenario.cache_with_box or kind is Kind.HOLE:
        return layout.boxes | things
    if kind is Kind.FOOD:
        return things
    return {square: it for square, it in things.items() if it is Kind.HOLE} | layout.boxes


def hide(ref: Referee, thing: Thing, square: int) -> None:
    seat = ref.state.mover
    layout = ref.state.layouts[1 - seat]
    assert layout is not None
    ref.state.layouts[1 - seat] = with_hidden(ref.scenario, layout, thing, square)
    ref.player.hidden += 1
    if ref.log:
        what, where = described(thing), ref.chart.names[square]
        ref.log.confide([seat], "{who} hides {thing} at {square}.", seat, thing=what, square=where)
    if ref.player.hidden == len(ref.scenario.briefing):
        finish_hiding(ref)


def finish_hiding(ref: Referee) -> None:
    ref.player.hidden = len(ref.scenario.briefing)
    ref.tell("{who} has hidden everything.")
    if ref.state.mover == 0:
        ref.state.mover = 1
    else:
        ref.end_turn()
        if not ref.state.result:
            ref.tell("The search for food begins. {who} moves first.", Topic.BEGIN)


def with_hidden(scenario: Scenario, layout: Layout, thing: Thing, square: int) -> Layout:
    things, boxes, ghouls, packs = layout.things, layout.boxes, layout.ghouls, layout.scavengers
    if thing.kind is Kind.GHOUL:
        return Layout(things, boxes, ghouls | {square}, packs)
    if thing.kind is Kind.SCAVENGERS:
        return Layout(things, boxes, ghouls, packs | {scenario.chart.area_of[square]})
    if thing.kind in SUPPLIES:
        return Layout(things, boxes | {square: thing.kind}, ghouls, packs)
    return Layout(things | {square: thing}, boxes, ghouls, packs)


# What is left to hide


def unhidden(scenario: Scenario, layout: Layout) -> dict[Kind, int]:
    counts = scenario.counts.copy()
    for thing in layout.things.values():
        counts[thing.kind] -= 1
    for supply in layout.boxes.values():
        counts[supply] -= 1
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
    full = _in_the_way(scenario, layout, kind)
    return [square for square in area.listed if square not in full]
