"""The rule that an action of the right kind breaks, or nothing."""

from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.actions import Action, Deed, Discard, Go, Hide, Strike, Take
from ghoulash_lab.games.city.chart import STREET
from ghoulash_lab.games.city.hiding import ground_for, unhaunted, unhidden
from ghoulash_lab.games.city.legal import can_bandage, most_to_take
from ghoulash_lab.games.city.options import Kind, Scenario, Thing
from ghoulash_lab.games.city.state import CityState, Layout
from ghoulash_lab.games.city.words import NOUNS
from ghoulash_lab.language import marked


def objection(scenario: Scenario, state: CityState, action: Action, stepwise: bool) -> str:
    player, layout = state.players[state.mover], state.layouts[1 - state.mover] or Layout()
    match action:
        case Hide(thing, square):
            return _to_hiding(scenario, layout, thing, square)
        case Go(squares):
            return _to_moving(scenario, state, squares, stepwise or len(squares) > 1)
        case Spot(int(zone)) | Strike(zone) if not 1 <= zone <= scenario.zones:
            return marked("the zones are numbered 1 to {zones}", zones=scenario.zones)
        case Strike(zone) if player.battle and zone in player.battle.tries:
            return marked("zone {zone} has already been missed in this fight", zone=zone)
        case Strike(zone, False) if not player.bullets:
            return marked(
                "the pistol is empty, and cannot be reloaded in a fight; try 'stab {zone}'",
                zone=zone,
            )
        case Take(number) if number > (most := most_to_take(scenario, player)):
            if most < player.free_pockets(scenario):
                return marked("the box holds only {most} more", most=most)
            return marked(
                "there are free pockets for {most}; discard something to make room", most=most
            )
        case Discard(supply) if not player.pockets[supply]:
            return marked("there is none in your pockets")
        case Deed.HIDE_UNKNOWN if len(layout):
            return marked("a layout is unknown as a whole, and part of this one is already hidden")
        case Deed.BANDAGE if state.moved:
            return marked("a Recuperation Turn is a whole turn at rest, and you have moved")
        case Deed.BANDAGE if not can_bandage(scenario, player):
            return (
                marked("you have no first-aid kit")
                if player.wounds
                else marked("you have no wounds")
            )
        case Deed.LEAVE if player.leaving_food:
            return marked("you have said so already this turn")
        case Deed.SECURE if not player.carried:
            return marked("you carry no food")
        case Deed.SECURE if scenario.chart.area_of[player.square] != scenario.chart.shelter:
            return marked("food is secured only in the Shelter")
        case Deed.FLARE if scenario.chart.area_of[player.square] == STREET:
            return marked("a flare is lit only inside a building")
        case Deed.FLARE | Deed.RELOAD:
            return _to_using(scenario, state, action)
    return ""


def _to_hiding(scenario: Scenario, layout: Layout, thing: Thing, square: int) -> str:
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
        if not unhaunted(scenario, layout)[area]:
            if area == STREET:
                return marked(
                    "the streets have their {count} Ghoul Attack Spots", count=scenario.haunts[area]
                )
            return marked(
                "that building has its {count} Ghoul Attack Spots", count=scenario.haunts[area]
            )
        return (
            marked("that square is a Ghoul Attack Spot already") if square in layout.ghouls else ""
        )
    if kind is Kind.FOOD and thing.pounds not in scenario.weights:
        return marked("the caches weigh 1 to {most} pounds", most=scenario.weights[-1])
    if kind is Kind.FOOD and thing in layout.things.values():
        return marked("the {pounds}-pound cache is already hidden", pounds=thing.pounds)
    if square in layout.things:
        return marked("that square already holds {thing}", thing=NOUNS[layout.things[square].kind])
    return ""


def _to_moving(scenario: Scenario, state: CityState, squares: tuple[int, ...], path: bool) -> str:
    chart, start = scenario.chart, state.players[state.mover].square
    if squares[0] == start:
        return marked(
            "you are at {square} already; name the next square, or 'stop'",
            square=chart.names[start],
        )
    steps = len(squares) if path else chart.distance(start, 1 << squares[0])
    if steps > state.steps:
        return marked(
            "that takes {steps} steps, and you have {left} left this turn",
            steps=steps,
            left=state.steps,
        )
    for here, there in zip((start, *squares), squares if path else (), strict=False):
        if there not in chart.neighbours[here]:
            return marked(
                "no single step leads from {one} to {other}; a wall is passed only by a doorway",
                one=chart.names[here],
                other=chart.names[there],
            )
    return ""


def _to_using(scenario: Scenario, state: CityState, deed: Deed) -> str:
    """One's own items may be wasted. A freebie needs a use, or a turn could last for ever."""
    player = state.players[state.mover]
    box = None if state.on_the_run else player.box_here(scenario)
    if deed is Deed.RELOAD:
        if box is Kind.AMMO:
            return marked("the pistol is full") if player.bullets == scenario.clip_size else ""
        return "" if player.pockets[Kind.AMMO] else marked("you have no clip")
    if box is Kind.FLARES:
        return marked("your flare is still burning") if player.lit else ""
    return "" if player.pockets[Kind.FLARES] else marked("you have no flare")
