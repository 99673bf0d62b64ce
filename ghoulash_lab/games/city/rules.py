"""The rules, in the rulebook's order: preparation, movement, food, Ghouls. See also supplies.py."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.engine.weak_spot import Spot, confide_spot, hits
from ghoulash_lab.games.city import supplies
from ghoulash_lab.games.city.actions import Action, Deed, Discard, Go, Hide, Strike, Take
from ghoulash_lab.games.city.hiding import with_hidden
from ghoulash_lab.games.city.options import Kind, Thing
from ghoulash_lab.games.city.referee import Referee
from ghoulash_lab.games.city.routes import way_to
from ghoulash_lab.games.city.state import Battle, Phase
from ghoulash_lab.games.city.words import described, pounds
from ghoulash_lab.language import counted, marked

# With the pistol, and with the knife.
_MISSED = (
    marked("{who} fires at zone {zone} and misses: {wounds}."),
    marked("{who} stabs at zone {zone} and misses: {wounds}."),
)
_KILLED = (
    marked("{who} shoots the Ghoul in zone {zone} and kills it."),
    marked("{who} stabs the Ghoul in zone {zone} and kills it."),
)


def carry_out(ref: Referee, action: Action) -> None:
    """One action, and all that follows until somebody has a choice to make."""
    ref.state.fighter = ref.state.mover if ref.state.phase is Phase.FIGHT else None
    match action:
        case Go(squares):
            go(ref, squares)
        case Hide(thing, square):
            hide(ref, thing, square)
        case Strike(zone, knife):
            strike(ref, zone, knife)
        case Spot(zone):
            pick_weak_spot(ref, zone)
        case Take(items):
            supplies.take(ref, items)
        case Discard(supply):
            supplies.discard(ref, supply)
        case Deed.STOP:
            ref.tell("{who} stops at {square}.", square=ref.chart.names[ref.player.square])
            stop(ref)
        case Deed.FLARE:
            supplies.light_flare(ref)
        case Deed.RELOAD:
            supplies.reload(ref)
        case Deed.BANDAGE:
            supplies.bandage(ref)
            stop(ref)
        case Deed.SECURE:
            secure_food(ref)
        case Deed.LEAVE:
            ref.player.leaving_food = True
            ref.tell("{who} will pick up no food this turn.")
        case Deed.HIDE_UNKNOWN:
            ref.state.layouts[1 - ref.state.mover] = None
            finish_hiding(ref)


# Preparation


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
        ref.tell("The search for food begins. {who} moves first.", Topic.BEGIN)


# Movement


def go(ref: Referee, squares: tuple[int, ...]) -> None:
    """A path is walked as announced. On the way to a destination, any find makes a pause."""
    state, player = ref.state, ref.player
    announced = len(squares) > 1
    path = squares if announced else way_to(ref.scenario, player, squares[0], state.steps)
    ref.tell("{who} heads for {square}.", square=ref.chart.names[path[-1]])
    player.walk, state.moved = (player.square,), True
    for square in path:
        finds = len(player.found) + len(player.scavengers_met)
        if not enter(ref, square):
            return
        if not announced and len(player.found) + len(player.scavengers_met) > finds:
            break
    if state.steps:
        return
    if ref.chart.area_of[player.square] == ref.chart.shelter and player.food >= ref.scenario.goal:
        # Only secured food counts here, and securing takes no step: the win must not wait a turn.
        secure_food(ref)
    else:
        stop(ref)


def enter(ref: Referee, square: int) -> bool:
    """Take one step, and say whether the move may go on."""
    chart, player, state = ref.chart, ref.player, ref.state
    area, left = chart.area_of[square], chart.area_of[player.square]
    player.square = square
    player.walk += (square,)
    state.steps -= 1
    if area != left:
        supplies.leave_flare_behind(ref)
        if area == chart.shelter:
            come_home(ref)
        elif area in chart.buildings:
            enter_building(ref, area)
        if state.result:
            return False
    if player.lit:
        supplies.look_around(ref)
    if player.entered >> square & 1:
        attacked = ref.scenario.ghouls_stay and bool(player.ghouls_met >> square & 1)
    else:
        attacked = discover(ref, square)
    if attacked:
        meet_ghoul(ref)
        return False
    if fall(ref) and ref.scenario.holes_stop:
        ref.end_turn()
        return False
    return True


def discover(ref: Referee, square: int) -> bool:
    """Learn what a square holds, and say whether that includes a Ghoul."""
    player, bit = ref.player, 1 << square
    thing, ghoul = ref.opponent.on(square)
    player.entered |= bit
    player.searched |= bit
    if thing and player.found.get(square) != thing:
        player.found[square] = thing
        if thing.kind is Kind.HOLE:
            player.holes |= bit
        if ref.log:
            what, where = described(thing), ref.chart.names[square]
            ref.tell("{who} finds {thing} at {square}.", thing=what, square=where)
    if ghoul:
        player.ghouls_met |= bit
    return ghoul


def stop(ref: Referee) -> None:
    """The move is over. Only now can anything be picked up."""
    player = ref.player
    if cache := player.cache_here():
        player.taken[player.square] = 1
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


def fall(ref: Referee) -> bool:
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


def enter_building(ref: Referee, building: int) -> None:
    player, scenario = ref.player, ref.scenario
    lurking = building in player.lurking(scenario)
    if building not in player.visited:
        lurking = ref.opponent.scavengers_in(building)
        player.visited |= {building}
    if lurking:
        player.scavengers_met |= {building}
        meet_scavengers(ref)


def meet_scavengers(ref: Referee) -> None:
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


def secure_food(ref: Referee) -> None:
    player = ref.player
    ref.tell("{who} secures {weight} of food.", Topic.GAIN, weight=pounds(sum(player.carried)))
    player.secured, player.carried = player.secured + player.carried, ()
    come_home(ref)


def come_home(ref: Referee) -> None:
    player, scenario = ref.player, ref.scenario
    food = player.food if scenario.carried_counts else sum(player.secured)
    if food >= scenario.goal:
        ref.tell("{who} is home with {weight} of food, and wins.", Topic.END, weight=pounds(food))
        ref.end_game((ref.state.mover,), "goal")


# Ghouls


def meet_ghoul(ref: Referee) -> None:
    state, square = ref.state, ref.player.square
    ref.tell("A Ghoul attacks {who} at {square}!", Topic.BATTLE, square=ref.chart.names[square])
    ref.player.battle = Battle(square)
    state.phase, state.fighter, state.steps = Phase.SPOT, state.mover, 0


def pick_weak_spot(ref: Referee, zone: int | None) -> None:
    state = ref.state
    state.spot, state.fighter, state.phase = zone, state.mover, Phase.FIGHT
    if ref.log:
        confide_spot(ref.log, 1 - state.mover, zone)


def strike(ref: Referee, zone: int, knife: bool) -> None:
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
        kill_ghoul(ref, zone, knife)
        return
    if ref.log:
        ref.tell(_MISSED[knife], Topic.WOUND, zone=zone, wounds=counted(cost, "wound"))
    if player.wounds == scenario.wound_limit:
        ref.tell("{who} dies of the wounds. {whom} wins.", Topic.END)
        ref.end_game((1 - state.mover,), "death")


def kill_ghoul(ref: Referee, zone: int, knife: bool) -> None:
    ref.player.kills += 1
    ref.state.spot = None
    ref.tell(_KILLED[knife], Topic.GAIN, zone=zone)
    if ref.scenario.ghouls_stay:
        ref.tell("Another Ghoul takes its place.")
    fall(ref)
    stop(ref)
