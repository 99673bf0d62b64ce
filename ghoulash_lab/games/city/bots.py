"""The `greedy` bot, whose reasons are the hints, and a quick guess at who will win."""

import functools
import math
from collections.abc import Callable, Sequence
from random import Random

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.city.chart import Chart, Squares, first_ring, members
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Scenario
from ghoulash_lab.games.city.preparation import free_squares, next_to_hide
from ghoulash_lab.games.city.rules import ambush, free_deeds, way_to
from ghoulash_lab.games.city.state import (
    Action,
    CityState,
    Deed,
    Discard,
    Hide,
    Layout,
    Phase,
    Player,
    Strike,
    Take,
    go_to,
)
from ghoulash_lab.games.city.supplies import can_bandage, most_to_take
from ghoulash_lab.games.city.view import CityView
from ghoulash_lab.language import marked, say

Choice = tuple[Action, str]

# How it would fill twelve pockets.
_TWELFTHS = {Kind.FLARES: 7, Kind.AMMO: 2, Kind.KITS: 3}
# Fewer dark squares than this are not worth a flare.
WORTH_A_FLARE = 4
# How many more steps it will take, to reach a building that it prefers.
DETOUR = 6

_AT_RANDOM = marked("A choice at random gives the opponent nothing to guess.")
_ANY_ZONE = marked("Every zone that is left is as likely, and a missed shot costs least.")
_KNIFE_IS_CHEAP = marked("The knife costs no more here, and it saves a bullet.")
_EMPTY = marked("The pistol is empty, and every zone that is left is as likely.")
_SECURE = marked("Food in the Shelter is safe from scavengers.")
_RELOAD = marked("There is no reloading in a fight, so go in with a full clip.")
_FLARE = marked("A flare shows the food in each room without a step into the dark.")
_BANDAGE = marked("One turn of rest takes off the wounds, which slow you down.")
_PICK_UP = marked("Food is picked up only by stopping on it.")
_STOCK_UP = marked("You are short of what this box holds.")
_MAKE_ROOM = marked("You have more of these than you need, and too few of what the box holds.")
_FILL_UP = marked("An empty pocket is of no use.")
_HOME = marked("You have enough food, so take the shortest way home.")
_HOME_FIRST = marked("All that is left lies with the scavengers, so secure your food first.")
_TO_FOOD = marked("It is on the way to the nearest cache or box that you need.")
_TO_DARK = marked("It is on the way to a place close by that you have not searched.")
_SET_OUT = marked("Leave by any door, so that the hider cannot know where you will begin.")
_NO_STEPS = marked("You have no step left.")
_NOTHING_LEFT = marked("There is nothing left to find.")


def greedy(view: CityView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    """Searches a nearby building by flare, picks up what it sees, and goes home with enough.

    It hides, sets out, picks weak spots and aims at random, so that none of these can be foreseen.
    """
    return _choose(view, rng)[0]


def hint(view: CityView, rng: Random) -> Hint:
    action, reason = _choose(view, rng)
    return Hint(view.game.text(action), say(reason))


def _choose(view: CityView, rng: Random) -> Choice:
    scenario, player = view.scenario, view.player
    if view.phase == Phase.MOVE:
        return _deed(view, not view.moved) or _move(view, rng)
    if view.phase == Phase.BOX:
        return _deed(view, True) or _at_the_box(scenario, player)
    if view.phase == Phase.FIGHT:
        zones = view.zones_left
        cheap = len(zones) == 1 or scenario.wounds_per_stab <= scenario.wounds_per_miss
        reason = _EMPTY if not player.bullets else _KNIFE_IS_CHEAP if cheap else _ANY_ZONE
        return Strike(rng.choice(zones), cheap or not player.bullets), reason
    if view.phase == Phase.SPOT:
        return Spot(rng.choice(view.zones_left)), _AT_RANDOM
    layout = view.layouts[1 - view.mover] or Layout()
    thing, area = next_to_hide(scenario, layout)
    return Hide(thing, rng.choice(free_squares(scenario, layout, thing.kind, area))), _AT_RANDOM


def _deed(view: CityView, standing: bool) -> Choice | None:
    scenario, player, chart = view.scenario, view.player, view.scenario.chart
    for deed in free_deeds(scenario, player, standing):
        if deed is Deed.SECURE:
            return deed, _SECURE
        if deed is Deed.RELOAD:
            free = standing and player.box_here(scenario) is Kind.AMMO
            if free or 2 * player.bullets < scenario.zones:
                return deed, _RELOAD
        elif player.food < scenario.goal:
            dark = chart.areas[chart.area_of[player.square]].squares & ~player.searched
            if dark.bit_count() >= WORTH_A_FLARE:
                return deed, _FLARE
    return None


def _move(view: CityView, rng: Random) -> Choice:
    scenario, player, chart = view.scenario, view.player, view.scenario.chart
    if not view.steps:
        return Deed.STOP, _NO_STEPS
    enough = player.food >= scenario.goal
    nearly_home = enough and chart.distance(player.square, chart.home) <= 3 * view.steps
    if not view.moved and not nearly_home and can_bandage(scenario, player):
        return Deed.BANDAGE, _BANDAGE
    barred = ambush(scenario, player)
    if enough:
        return _head_for(view, chart.home, barred, rng), _HOME
    if player.square == chart.start and not player.entered & ~chart.home:
        around, outside = chart.rings(chart.start), chart.city.squares & ~chart.home
        doors = list(members(around[first_ring(around, outside)] & outside))
        return _head_for(view, 1 << rng.choice(doors), barred, rng), _SET_OUT
    if player.cache_here():
        return Deed.STOP, _PICK_UP
    area = chart.area_of[player.square]
    building = chart.areas[area].squares if area in chart.buildings else 0
    wanted, dark = _wanted(scenario, player, building), chart.indoors.squares & ~player.searched
    if wanted >> player.square & 1:
        return Deed.STOP, _STOCK_UP
    if player.lit and (near := wanted & building or dark & building):
        # To leave would put the flare out.
        return _head_for(view, near, ~building, rng), _TO_FOOD if wanted & near else _TO_DARK
    if wanted & ~barred:
        return _head_for(view, wanted & ~barred, barred, rng), _TO_FOOD
    if unsearched := dark & ~barred:
        targets = unsearched if dark & building else _fancied(view, unsearched)
        return _head_for(view, targets, barred, rng), _TO_DARK
    if wanted | dark:
        return _head_for(view, chart.home, barred, rng), _HOME_FIRST
    return Deed.STOP, _NOTHING_LEFT


def _fancied(view: CityView, dark: Squares) -> Squares:
    """Always to take the very nearest building would leave the same ones till last in every game.

    A bot has no memory, so what it hid for the opponent settles which it prefers in this game.
    """
    chart, hidden = view.scenario.chart, view.layouts[1 - view.mover]
    fancied = dark & _favourites(chart, sum(hidden.things) + sum(hidden.boxes) if hidden else 0)
    around = chart.rings(view.player.square)
    nearest = first_ring(around, dark)
    near = any(ring & fancied for ring in around[nearest : nearest + DETOUR + 1])
    return fancied if near else dark


@functools.lru_cache(maxsize=256)
def _favourites(chart: Chart, seed: int) -> Squares:
    toss = Random(seed).random
    return sum(chart.areas[building].squares for building in chart.buildings if toss() < 0.5)


def _wanted(scenario: Scenario, player: Player, building: Squares) -> Squares:
    """Every known cache, and each box that is needed badly, or is close by and of some use."""
    wanted = 0
    for square, (kind, _) in player.found.items():
        if kind is Kind.FOOD:
            wanted |= 1 << square & ~player.picked_up
    for square, kind in player.boxes.items():
        if player.left_in(scenario, square):
            enough = _share(scenario, kind) * 2 // 3 if building >> square & 1 else 0
            if player.pockets[kind] <= enough and _can_gain(scenario, player, kind):
                wanted |= 1 << square
    return wanted


def _head_for(view: CityView, targets: Squares, barred: Squares, rng: Random) -> Action:
    """As far as it can towards the nearest target, and round any known hazard that it can."""
    scenario, player, chart = view.scenario, view.player, view.scenario.chart
    here = player.square
    around = chart.rings(here)
    nearest = around[first_ring(around, targets)] & targets
    target = (nearest if rng.random() < 0.5 else nearest & -nearest).bit_length() - 1
    rings = chart.rings(target, barred) if barred else chart.rings(target)
    if not rings[-1] >> here & 1:
        rings, barred = chart.rings(target), 0
    away, reach = first_ring(rings, 1 << here), chart.within(here, view.steps) & ~barred
    closer = rings[max(0, away - view.steps) : away]
    if hazards := player.hazards(scenario) & reach & ~targets:
        for ring in closer:
            for end in members(ring & reach & ~hazards):
                way = way_to(scenario, player, end, view.steps)
                if not any(hazards >> square & 1 for square in way):
                    return go_to(end)
    ends = closer[0] & reach
    ends = ends & player.entered or ends & chart.areas[0].squares or ends
    return go_to(ends.bit_length() - 1)


def _at_the_box(scenario: Scenario, player: Player) -> Choice:
    supply = player.box_here(scenario)
    if supply and player.pockets[supply] + player.free_pockets(scenario) < _share(scenario, supply):
        plenty = player.left_in(scenario, player.square) > player.free_pockets(scenario)
        if plenty and (spare := _spare(scenario, player)):
            return Discard(spare), _MAKE_ROOM
    return Take(most_to_take(scenario, player)), _FILL_UP


def _share(scenario: Scenario, supply: Kind) -> int:
    return scenario.pockets * _TWELFTHS[supply] // 12


def _spare(scenario: Scenario, player: Player) -> Kind | None:
    return next((s for s in SUPPLIES if player.pockets[s] > _share(scenario, s)), None)


def _can_gain(scenario: Scenario, player: Player, supply: Kind) -> bool:
    short = player.pockets[supply] < _share(scenario, supply)
    return short and bool(player.free_pockets(scenario) or _spare(scenario, player))


# Prospects


# In the order of `_burdens`. Those of whole turns are 1, and the others are a logistic regression
# on 1,200 games between greedy bots.
WEIGHTS = (1.0, 1.0, 0.126, 0.087, 1.68, 21.9, 1.0, 1.15, 0.73)
# A lead counts for less, the more there is still to do.
SHARPNESS = 0.71


def prospects(scenario: Scenario, state: CityState) -> list[float] | None:
    """For where a search stops looking. Each player is rated by the turns of work left."""
    if state.phase is Phase.HIDE:
        return [0.5, 0.5]
    if state.phase is not Phase.MOVE or state.moved:
        return None
    work = [
        math.fsum(map(float.__mul__, WEIGHTS, _burdens(scenario, player, seat != state.mover)))
        for seat, player in enumerate(state.players)
    ]
    return shares([-SHARPNESS * turns / math.sqrt(1 + math.fsum(work)) for turns in work])


def _burdens(scenario: Scenario, player: Player, waiting: bool) -> tuple[float, ...]:
    """The way home and to the next stop, the search with and without flares, and the dangers."""
    chart, speed = scenario.chart, scenario.speed
    caches = [(s, thing.pounds) for s, thing in player.found.items() if thing.kind is Kind.FOOD]
    unweighed = scenario.counts[Kind.FOOD] - sum(1 for _, pounds in caches if pounds)
    typical = (scenario.all_food - sum(pounds for _, pounds in caches)) / max(1, unweighed)
    in_sight = {s: pounds or typical for s, pounds in caches if not player.picked_up >> s & 1}
    needed = max(0, scenario.goal - player.food)
    to_find = max(0.0, needed - math.fsum(in_sight.values()))
    # The share of what is still dark that must be searched, and how many squares that is.
    unfound = scenario.counts[Kind.FOOD] - len(caches)
    share = min(1.0, (to_find / max(1.0, typical) + 0.5) / (unfound + 1)) if to_find else 0.0
    dark = chart.indoors.squares & ~player.searched
    to_search = share * dark.bit_count()
    a_building = len(chart.indoors.listed) / len(chart.buildings)
    flares = player.pockets[Kind.FLARES] + player.lit / 2
    no_box = Kind.FLARES not in player.boxes.values()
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
