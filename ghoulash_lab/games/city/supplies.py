"""Flares, first-aid kits and ammunition, and the boxes that they come from."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.city.chart import STREET
from ghoulash_lab.games.city.options import NOUNS, Kind, Scenario, Thing, items
from ghoulash_lab.games.city.referee import Referee
from ghoulash_lab.games.city.state import CityState, Player
from ghoulash_lab.language import counted, marked

# Flares


def objection_to_flare(scenario: Scenario, state: CityState) -> str:
    """One's own flares may be wasted. A freebie needs a use, or a turn could last for ever."""
    player = state.players[state.mover]
    if scenario.chart.area_of[player.square] == STREET:
        return marked("a flare is lit only inside a building")
    if _is_free(scenario, state, Kind.FLARES):
        return marked("your flare is still burning") if player.lit else ""
    return "" if player.pockets[Kind.FLARES] else marked("you have no flare")


def light_flare(ref: Referee) -> None:
    if _use(ref, Kind.FLARES):
        ref.tell("{who} lights a flare from the box.")
    else:
        ref.tell("{who} lights a flare.")
    ref.player.lit = True
    look_around(ref)


def look_around(ref: Referee) -> None:
    """The flare shows the food and supplies of one room, but no weight, hole or Ghoul."""
    player, chart = ref.player, ref.chart
    dark = chart.rooms[chart.room_of[player.square]].squares & ~player.searched
    if dark:
        for square, kind in ref.opponent.lit(dark):
            if kind is Kind.FOOD:
                player.found[square] = Thing(kind)
            else:
                player.boxes[square] = kind
            where = chart.names[square]
            ref.tell("The flare shows {thing} at {square}.", thing=NOUNS[kind], square=where)
        player.searched |= dark


def leave_flare_behind(ref: Referee) -> None:
    if ref.player.lit:
        ref.player.lit = False
        ref.tell("{who} leaves the building, and the flare goes out.")


# First-aid kits


def can_bandage(scenario: Scenario, player: Player) -> bool:
    if not player.wounds:
        return False
    return bool(player.pockets[Kind.KITS]) or player.box_here(scenario) is Kind.KITS


def objection_to_bandage(scenario: Scenario, state: CityState) -> str:
    player = state.players[state.mover]
    if state.moved:
        return marked("a Recuperation Turn is a whole turn at rest, and you have moved")
    if not player.wounds:
        return marked("you have no wounds")
    return "" if can_bandage(scenario, player) else marked("you have no first-aid kit")


def bandage(ref: Referee) -> None:
    """A Recuperation Turn. The bandages of a box go first, and are not marked off."""
    player, scenario = ref.player, ref.scenario
    wanted, free = min(player.wounds, scenario.bandages_a_turn), 0
    while free < wanted and _from_box(ref, Kind.KITS):
        free = min(wanted, free + scenario.kit_size)
    own = min(wanted - free, player.bandages(scenario))
    depleted, player.kit_used = divmod(player.kit_used + own, scenario.kit_size)
    player.pockets[Kind.KITS] -= depleted
    player.wounds -= free + own
    player.bandaged += free + own
    wounds = counted(free + own, "wound")
    if own:
        ref.tell("{who} rests and bandages {wounds}.", Topic.GAIN, wounds=wounds)
    else:
        ref.tell("{who} rests and bandages {wounds} from the box.", Topic.GAIN, wounds=wounds)


# Ammunition


def objection_to_reload(scenario: Scenario, state: CityState) -> str:
    player = state.players[state.mover]
    if _is_free(scenario, state, Kind.AMMO):
        return marked("the pistol is full") if player.bullets == scenario.clip_size else ""
    return "" if player.pockets[Kind.AMMO] else marked("you have no clip")


def reload(ref: Referee) -> None:
    """Bullets left in the old clip are lost."""
    if _use(ref, Kind.AMMO):
        ref.tell("{who} reloads from the box.")
    else:
        ref.tell("{who} reloads.")
    ref.player.bullets = ref.scenario.clip_size


# Boxes


def most_to_take(scenario: Scenario, player: Player) -> int:
    return min(player.free_pockets(scenario), player.left_in(scenario, player.square))


def objection_to_take(scenario: Scenario, player: Player, number: int) -> str:
    if number <= (most := most_to_take(scenario, player)):
        return ""
    if most < player.free_pockets(scenario):
        return marked("the box holds only {most} more", most=most)
    return marked("there are free pockets for {most}; discard something to make room", most=most)


def take(ref: Referee, number: int) -> None:
    player = ref.player
    if number:
        supply = player.boxes[player.square]
        player.pockets[supply] += number
        player.taken[player.square] = player.taken.get(player.square, 0) + number
        ref.tell("{who} takes {items} from the box.", Topic.GAIN, items=items(number, supply))
    else:
        ref.tell("{who} takes nothing from the box.")
    ref.end_turn()


def discard(ref: Referee, supply: Kind, full: bool) -> None:
    """Of the kits, the one that is open goes first, unless a `full` one is named."""
    ref.player.pockets[supply] -= 1
    if supply is Kind.KITS and not full:
        ref.player.kit_used = 0
    ref.tell("{who} discards {items}.", items=marked("a full kit") if full else items(1, supply))


def _use(ref: Referee, supply: Kind) -> bool:
    """Spend one item, and say whether it was a freebie."""
    free = _from_box(ref, supply)
    ref.player.pockets[supply] -= not free
    return free


def _from_box(ref: Referee, supply: Kind) -> bool:
    player = ref.player
    if not _is_free(ref.scenario, ref.state, supply):
        return False
    player.taken[player.square] = player.taken.get(player.square, 0) + 1
    return True


def _is_free(scenario: Scenario, state: CityState, supply: Kind) -> bool:
    return not state.on_the_run and state.players[state.mover].box_here(scenario) is supply
