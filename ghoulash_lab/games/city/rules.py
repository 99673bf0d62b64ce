"""What a player may do, why an action is refused, and what it does.

The chapters follow in the rulebook's order: movement, food and Ghouls. Preparation and supplies
have files of their own.
"""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.engine.weak_spot import Spot, confide_spot, hits
from ghoulash_lab.games.city import supplies
from ghoulash_lab.games.city.chart import Squares, members
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Scenario, Thing, described, pounds
from ghoulash_lab.games.city.preparation import (
    finish_hiding,
    hide,
    hiding_places,
    objection_to_hiding,
)
from ghoulash_lab.games.city.referee import Referee
from ghoulash_lab.games.city.state import (
    Action,
    Battle,
    CityState,
    Deed,
    Discard,
    Go,
    Hide,
    Layout,
    Phase,
    Player,
    Strike,
    Take,
    go_to,
)
from ghoulash_lab.language import counted, marked


def legal_actions(scenario: Scenario, state: CityState) -> list[Action]:
    """The book allows more, such as wasting a clip. `objection` lets that be typed."""
    player, chart = state.players[state.mover], scenario.chart
    zones = range(1, scenario.zones + 1)
    match state.phase:
        case Phase.HIDE:
            return hiding_places(scenario, state.layouts[1 - state.mover] or Layout())
        case Phase.MOVE:
            reach = chart.within(player.square, state.steps) ^ 1 << player.square
            deeds = free_deeds(scenario, player, not state.moved)
            if not state.moved and supplies.can_bandage(scenario, player):
                deeds.append(Deed.BANDAGE)
            return [*map(go_to, members(reach)), Deed.STOP, *deeds]
        case Phase.SPOT:
            return [Spot(zone) for zone in zones]
        case Phase.FIGHT:
            assert player.battle
            weapons = (False, True) if player.bullets else (True,)
            tried = player.battle.tries
            return [Strike(zone, knife) for knife in weapons for zone in zones if zone not in tried]
        case Phase.BOX:
            discards = [Discard(supply) for supply in SUPPLIES if player.pockets[supply]]
            takes = map(Take, range(supplies.most_to_take(scenario, player), -1, -1))
            return [*takes, *discards, *free_deeds(scenario, player, True)]
        case Phase.OVER:
            return []


def free_deeds(scenario: Scenario, player: Player, standing: bool) -> list[Deed]:
    """What costs no step. A box serves only one who is `standing`, not one who is on the run."""
    chart, box = scenario.chart, player.box_here(scenario) if standing else None
    area, deeds = chart.area_of[player.square], []
    has_flare = player.pockets[Kind.FLARES] or box is Kind.FLARES
    if area in chart.buildings and not player.lit and has_flare:
        deeds.append(Deed.FLARE)
    if player.bullets < scenario.clip_size and (player.pockets[Kind.AMMO] or box is Kind.AMMO):
        deeds.append(Deed.RELOAD)
    if area == chart.shelter and player.carried:
        deeds.append(Deed.SECURE)
    return deeds


def objection(scenario: Scenario, state: CityState, action: Action, stepwise: bool) -> str:
    """The rule that an action of the right kind breaks, or nothing."""
    player, layout = state.players[state.mover], state.layouts[1 - state.mover] or Layout()
    match action:
        case Hide(thing, square):
            return objection_to_hiding(scenario, layout, thing, square)
        case Go(squares):
            return _objection_to_going(scenario, state, squares, stepwise or len(squares) > 1)
        case Spot(int(zone)) | Strike(zone) if not 1 <= zone <= scenario.zones:
            return marked("the zones are numbered 1 to {zones}", zones=scenario.zones)
        case Strike(zone) if player.battle and zone in player.battle.tries:
            return marked("zone {zone} has already been missed in this fight", zone=zone)
        case Strike(zone, False) if not player.bullets:
            return marked(
                "the pistol is empty, and cannot be reloaded in a fight; try 'stab {zone}'",
                zone=zone,
            )
        case Take(number):
            return supplies.objection_to_take(scenario, player, number)
        case Discard(supply) if not player.pockets[supply]:
            return marked("there is none in your pockets")
        case Discard(_, True) if player.bandages(scenario) < scenario.kit_size:
            return marked("your only kit is open")
        case Deed.HIDE_UNKNOWN if len(layout):
            return marked("a layout is unknown as a whole, and part of this one is already hidden")
        case Deed.BANDAGE:
            return supplies.objection_to_bandage(scenario, state)
        case Deed.LEAVE if player.leaving_food:
            return marked("you have said so already this turn")
        case Deed.SECURE if not player.carried:
            return marked("you carry no food")
        case Deed.SECURE if scenario.chart.area_of[player.square] != scenario.chart.shelter:
            return marked("food is secured only in the Shelter")
        case Deed.FLARE:
            return supplies.objection_to_flare(scenario, state)
        case Deed.RELOAD:
            return supplies.objection_to_reload(scenario, state)
    return ""


def carry_out(ref: Referee, action: Action) -> None:
    """One action, and all that follows until somebody has a choice to make."""
    ref.state.fighter = ref.state.mover if ref.state.phase is Phase.FIGHT else None
    match action:
        case Go(squares, pause):
            _go(ref, squares, pause)
        case Hide(thing, square):
            hide(ref, thing, square)
        case Strike(zone, knife):
            _strike(ref, zone, knife)
        case Spot(zone):
            _pick_weak_spot(ref, zone)
        case Take(items):
            supplies.take(ref, items)
        case Discard(supply, full):
            supplies.discard(ref, supply, full)
        case Deed.STOP:
            ref.tell("{who} stops at {square}.", square=ref.chart.names[ref.player.square])
            _stop(ref)
        case Deed.FLARE:
            supplies.light_flare(ref)
        case Deed.RELOAD:
            supplies.reload(ref)
        case Deed.BANDAGE:
            supplies.bandage(ref)
            _stop(ref)
        case Deed.SECURE:
            _secure_food(ref)
        case Deed.LEAVE:
            ref.player.leaving_food = True
            ref.tell("{who} will pick up no food this turn.")
        case Deed.HIDE_UNKNOWN:
            ref.state.layouts[1 - ref.state.mover] = None
            finish_hiding(ref)


# Movement


def _objection_to_going(
    scenario: Scenario, state: CityState, squares: tuple[int, ...], path: bool
) -> str:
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


def _go(ref: Referee, squares: tuple[int, ...], pause: bool) -> None:
    """A path is walked as announced. On the way to a destination, any find makes a pause."""
    state, player = ref.state, ref.player
    announced = len(squares) > 1
    path = squares if announced else way_to(ref.scenario, player, squares[0], state.steps)
    ref.tell("{who} heads for {square}.", square=ref.chart.names[path[-1]])
    player.walk, state.moved = (player.square,), True
    for square in path:
        finds = _finds(player)
        if not _enter(ref, square):
            return
        if not announced and _finds(player) > finds:
            break
    if state.steps or pause:
        return
    if ref.chart.area_of[player.square] == ref.chart.shelter and player.food >= ref.scenario.goal:
        # Only secured food counts here, and securing takes no step: the win must not wait a turn.
        _secure_food(ref)
    else:
        _stop(ref)


def _finds(player: Player) -> int:
    return len(player.found) + len(player.boxes) + len(player.scavengers_met)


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


def _enter(ref: Referee, square: int) -> bool:
    """Take one step, and say whether the move may go on."""
    chart, player, state = ref.chart, ref.player, ref.state
    area, left = chart.area_of[square], chart.area_of[player.square]
    player.square = square
    player.walk += (square,)
    state.steps -= 1
    if area != left:
        supplies.leave_flare_behind(ref)
        if area == chart.shelter:
            _come_home(ref)
        elif area in chart.buildings:
            _enter_building(ref, area)
        if state.result:
            return False
    if player.lit:
        supplies.look_around(ref)
    if player.entered >> square & 1:
        attacked = ref.scenario.ghouls_stay and bool(player.ghouls_met >> square & 1)
    else:
        attacked = _discover(ref, square)
    if attacked:
        _meet_ghoul(ref)
        return False
    if _fall(ref) and ref.scenario.holes_stop:
        ref.end_turn()
        return False
    return True


def _discover(ref: Referee, square: int) -> bool:
    """Learn what a square holds, and say whether that includes a Ghoul."""
    player, bit = ref.player, 1 << square
    thing, box, ghoul = ref.opponent.on(square)
    player.entered |= bit
    player.searched |= bit
    if thing and player.found.get(square) != thing:
        player.found[square] = thing
        if thing.kind is Kind.HOLE:
            player.holes |= bit
        _tell_of(ref, thing, square)
    if box and square not in player.boxes:
        player.boxes[square] = box
        _tell_of(ref, Thing(box), square)
    if ghoul:
        player.ghouls_met |= bit
    return ghoul


def _tell_of(ref: Referee, find: Thing, square: int) -> None:
    if ref.log:
        what, where = described(find), ref.chart.names[square]
        ref.tell("{who} finds {thing} at {square}.", thing=what, square=where)


def _stop(ref: Referee) -> None:
    """The move is over. Only now can anything be picked up."""
    player = ref.player
    if cache := player.cache_here():
        player.picked_up |= 1 << player.square
        player.carried += (cache.pounds,)
        ref.tell(
            "{who} picks up {weight} of food, and has {food} of {goal}.",
            Topic.GAIN,
            weight=pounds(cache.pounds),
            food=player.food,
            goal=ref.scenario.goal,
        )
    if player.box_here(ref.scenario):
        ref.state.phase, ref.state.steps = Phase.BOX, 0
    else:
        ref.end_turn()


def _fall(ref: Referee) -> bool:
    """Fall into the hole underfoot, if one is open."""
    player = ref.player
    if not player.holes >> player.square & 1:
        return False
    ref.tell("{who} falls into the hole.", Topic.WOUND)
    player.turns_to_lose += ref.scenario.hole_turns
    if not ref.scenario.holes_stay:
        player.holes ^= 1 << player.square
        ref.tell("The hole caves in, and is gone.")
    return True


# Food


def _enter_building(ref: Referee, building: int) -> None:
    player, scenario = ref.player, ref.scenario
    lurking = building in player.lurking(scenario)
    if building not in player.visited:
        lurking = ref.opponent.scavengers_in(building)
        player.visited |= {building}
    if lurking:
        player.scavengers_met |= {building}
        _meet_scavengers(ref)


def _meet_scavengers(ref: Referee) -> None:
    player, scenario = ref.player, ref.scenario
    ref.tell("{who} is now in a building with scavengers.", Topic.WOUND)
    ranked = sorted(player.carried)
    loot = {"heaviest": ranked[-1:], "lightest": ranked[:1]}.get(scenario.scavengers_take, ranked)
    if loot:
        player.carried = tuple(cache for cache in player.carried if cache not in loot)
        player.stolen += tuple(loot)
        ref.tell("They steal {weight} of food.", Topic.WOUND, weight=pounds(sum(loot)))
    if not scenario.scavengers_stay:
        ref.tell("The scavengers leave the City.")
    if scenario.starving_loses and scenario.all_food - sum(player.stolen) < scenario.goal:
        ref.tell("Too little food is left for {who}. {whom} wins.", Topic.END)
        ref.end_game((1 - ref.state.mover,), "starvation")


def _secure_food(ref: Referee) -> None:
    player = ref.player
    ref.tell("{who} secures {weight} of food.", Topic.GAIN, weight=pounds(sum(player.carried)))
    player.secured, player.carried = player.secured + player.carried, ()
    _come_home(ref)


def _come_home(ref: Referee) -> None:
    player, scenario = ref.player, ref.scenario
    food = player.food if scenario.carried_counts else sum(player.secured)
    if food >= scenario.goal:
        ref.tell("{who} is home with {weight} of food, and wins.", Topic.END, weight=pounds(food))
        ref.end_game((ref.state.mover,), "goal")


# Ghouls


# With the pistol, and with the knife.
_MISSED = (
    marked("{who} fires at zone {zone} and misses: {wounds}."),
    marked("{who} stabs at zone {zone} and misses: {wounds}."),
)
_KILLED = (
    marked("{who} shoots the Ghoul in zone {zone} and kills it."),
    marked("{who} stabs the Ghoul in zone {zone} and kills it."),
)


def _meet_ghoul(ref: Referee) -> None:
    state, square = ref.state, ref.player.square
    ref.tell("A Ghoul attacks {who} at {square}!", Topic.BATTLE, square=ref.chart.names[square])
    ref.player.battle = Battle(square)
    state.phase, state.fighter, state.steps = Phase.SPOT, state.mover, 0


def _pick_weak_spot(ref: Referee, zone: int | None) -> None:
    state = ref.state
    state.spot, state.fighter, state.phase = zone, state.mover, Phase.FIGHT
    if ref.log:
        confide_spot(ref.log, 1 - state.mover, zone)


def _strike(ref: Referee, zone: int, knife: bool) -> None:
    state, player, scenario = ref.state, ref.player, ref.scenario
    battle = player.battle
    assert battle
    left = scenario.zones - len(battle.tries)
    hit = hits(ref.chance, "stab" if knife else "shot", zone, state.spot, left)
    cost = 0 if hit else scenario.wounds_per_stab if knife else scenario.wounds_per_miss
    wounds = min(cost, scenario.wound_limit - player.wounds)
    player.battle = Battle(battle.square, (*battle.tries, zone), battle.wounds + wounds, hit)
    player.bullets -= not knife
    player.wounds += wounds
    if hit:
        _kill_ghoul(ref, zone, knife)
        return
    if ref.log:
        ref.tell(_MISSED[knife], Topic.WOUND, zone=zone, wounds=counted(cost, "wound"))
    if player.wounds == scenario.wound_limit:
        ref.tell("{who} dies of the wounds. {whom} wins.", Topic.END)
        ref.end_game((1 - state.mover,), "death")


def _kill_ghoul(ref: Referee, zone: int, knife: bool) -> None:
    ref.player.kills += 1
    ref.state.spot = None
    ref.tell(_KILLED[knife], Topic.GAIN, zone=zone)
    if ref.scenario.ghouls_stay:
        ref.tell("Another Ghoul takes its place.")
    _fall(ref)
    if not ref.scenario.fight_ends_turn:
        _stop(ref)
        return
    if ref.player.cache_here() or ref.player.box_here(ref.scenario):
        ref.tell("The fight has used up the turn, so {who} picks up nothing yet.")
    ref.end_turn()
