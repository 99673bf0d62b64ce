"""Move and Act: what the Ghoul may do with its points, why it may not, and what follows."""

from collections.abc import Iterator
from heapq import heappop, heappush
from typing import NamedTuple

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.vast import terror, words
from ghoulash_lab.games.vast.cave import ENTRANCE, SIDES, SURROUNDING, space_name
from ghoulash_lab.games.vast.options import Card, Room, Rules
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.stack import SYMBOLS
from ghoulash_lab.games.vast.state import (
    ATTACK,
    ESCAPE,
    MOVEMENT,
    UNAIDED,
    Action,
    Phase,
    VastTable,
    Verb,
)
from ghoulash_lab.language import marked


def moves_and_deeds(rules: Rules, table: VastTable) -> list[Action]:
    return [*_deeds(rules, table), *_moves(rules, table), Action(Verb.END)]


def _deeds(rules: Rules, table: VastTable) -> Iterator[Action]:
    budget, tile = movement_at_hand(rules, table), table.underfoot
    on_crystal = tile.holds(Room.CRYSTAL)
    if on_crystal and attack_at_hand(rules, table) >= rules.smash:
        yield Action(Verb.SMASH)
    if tile.holds(Room.TREASURE) and budget >= collecting_cost(rules, table):
        yield Action(Verb.COLLECT)
    if not tile.lit and table.scoured:
        yield Action(Verb.REVEAL)
    elif not tile.lit and table.unused(Card.SCOUR):
        yield Action(Verb.SCOUR)
    if budget >= rules.costs.flare:
        yield Action(Verb.FLARE)
        if table.can_spend(Card.CHEAT):
            yield from (Action(Verb.FLARE, word=face.name) for face in rules.dragon_die)
    for card in (Card.CHASE, Card.HUNT, Card.SNEAK, Card.SEIZE, Card.SCOUR):
        # The Vile Ghoul's bonus lasts for one attack, so it is taken where there is one to make.
        if table.can_spend(card) and (card is not Card.HUNT or on_crystal or not rules.chart):
            yield Action(Verb.SPEND, card=card)
    # A Boost die is called on by itself. Only to put it before a card need it be asked for.
    if table.boosts and table.unused(Card.CHASE):
        yield Action(Verb.BOOST, word=MOVEMENT)
    if table.boosts and table.unused(Card.HUNT) and on_crystal:
        yield Action(Verb.BOOST, word=ATTACK)


def _moves(rules: Rules, table: VastTable) -> Iterator[Action]:
    budget = movement_at_hand(rules, table)
    yield from at_each(Verb.GO, sorted(routes(rules, table, budget).keys() - {table.here}))
    if table.unused(Card.BLINK) and table.underfoot.is_crystal:
        if budget >= rules.terror.blink_cost:
            yield from at_each(Verb.BLINK, _other_crystal_tiles(table))
        if table.can_spend(Card.BLINK):
            yield from at_each(Verb.VANISH, _unoccupied(table))


def unlisted_actions(rules: Rules, table: VastTable) -> Iterator[Action]:
    """Legal, but seldom wanted: paying for a wall that Sneak would have waived."""
    if table.phase is Phase.ACT:
        budget = movement_at_hand(rules, table)
        for space in routes(rules, table, budget, aided=False).keys() - {table.here}:
            yield Action(Verb.GO, space, word=UNAIDED)


def at_each(verb: Verb, spaces: list[int]) -> list[Action]:
    return [Action(verb, space) for space in spaces]


def objection(rules: Rules, table: VastTable, action: Action) -> str:
    """The rule that an action breaks, or nothing."""

    def costs(cost: int) -> str:
        have = movement_at_hand(rules, table)
        return marked("it costs {cost} movement, and you have {have}", cost=cost, have=have)

    match action.verb:
        case Verb.GO if action.space not in table.cave:
            return marked("there is no tile there")
        case Verb.GO if action.space == table.ghoul:
            return marked("you are there already")
        case Verb.GO:
            route = routes(rules, table, 10_000, action.word != UNAIDED).get(action.space)
            return costs(route.cost) if route else marked("you would stop on the way")
        case Verb.FLARE if not action.word:
            return costs(rules.costs.flare)
        case Verb.COLLECT if table.underfoot.holds(Room.TREASURE):
            return costs(collecting_cost(rules, table))
        case Verb.SMASH if table.underfoot.holds(Room.CRYSTAL):
            attack = attack_at_hand(rules, table)
            return marked(
                "it takes {cost} attack, and you have {have}", cost=rules.smash, have=attack
            )
        case Verb.COLLECT | Verb.SMASH:
            return marked("there is none on your tile")
        case Verb.SPEND if action.card not in table.hand:
            return marked("you do not hold that card")
        case Verb.SPEND if action.card in table.spent:
            return marked("you have spent one like it this turn")
        case Verb.SPEND if action.card and not table.unused(action.card):
            return marked("you have used its other effect this turn")
    return ""


# Moving


class Route(NamedTuple):
    cost: int
    # The walls that Sneak's once per turn effect waives.
    sneaks: int
    # Every space, from where the Ghoul stands.
    path: tuple[int, ...]


def routes(rules: Rules, table: VastTable, budget: int, aided: bool = True) -> dict[int, Route]:
    """The cheapest walk to each tile within a budget, with as little Sneak as that allows.

    A walk goes no further than where something happens: the Entrance, once the Ghoul may escape,
    and each Dark tile on the turn that Scour is spent.
    """
    cave, move, start = table.cave, rules.costs.move, table.here
    wall = 0 if Card.SNEAK in table.spent else rules.costs.wall
    sneaks = table.unused(Card.SNEAK) if aided and wall else 0
    scouring, way_out = Card.SCOUR in table.spent, ENTRANCE if table.may_escape(rules) else 0
    found: dict[int, Route] = {}
    # A dearer way to a tile is still worth following if it has kept more Sneak for later.
    thriftiest: dict[int, int] = {}
    queue: list[tuple[int, int, tuple[int, ...]]] = [(0, 0, (start,))]
    while queue:
        cost, used, path = heappop(queue)
        space = path[-1]
        if space not in found:
            found[space] = Route(cost, used, path)
        elif used >= thriftiest[space]:
            continue
        thriftiest[space], tile = used, cave[space]
        if space != start and (space == way_out or (scouring and not tile.lit)):
            continue
        for side, step, facing in SIDES:
            beyond = cave.get(space + step)
            if beyond is None or thriftiest.get(space + step, 99) <= used:
                continue
            if not (tile.walls & side or beyond.walls & facing):
                entry = cost + move, used, (*path, space + step)
            elif used < sneaks:
                entry = cost + move, used + 1, (*path, space + step)
            else:
                entry = cost + move + wall, used, (*path, space + step)
            if entry[0] <= budget:
                heappush(queue, entry)
    return found


def walk(ref: Referee, space: int, aided: bool) -> None:
    rules, table = ref.rules, ref.table
    route = routes(rules, table, movement_at_hand(rules, table), aided)[space]
    for _ in range(route.sneaks):
        terror.use(ref, Card.SNEAK)
    pay_movement(ref, route.cost)
    if ref.log:
        name, cost = words.space_words(space), route.cost
        ref.tell("{who} moves to {space} for {cost} movement.", space=name, cost=cost)
    enter(ref, space, route.path)


def blink(ref: Referee, space: int, once: bool) -> None:
    if once:
        terror.spend(ref, Card.BLINK)
    else:
        terror.use(ref, Card.BLINK)
        pay_movement(ref, ref.rules.terror.blink_cost)
    ref.tell("{who} jumps to {space}.", space=words.space_words(space))
    enter(ref, space)


def _other_crystal_tiles(table: VastTable) -> list[int]:
    return sorted(s for s, tile in table.cave.items() if tile.is_crystal and s != table.ghoul)


def _unoccupied(table: VastTable) -> list[int]:
    """The tiles with no piece and no token."""
    return sorted(s for s, tile in table.cave.items() if not tile.token and s != table.ghoul)


def unoccupied_dark(table: VastTable) -> list[int]:
    return sorted(s for s, tile in table.cave.items() if not tile.lit and s != table.ghoul)


def enter(ref: Referee, space: int, path: tuple[int, ...] = ()) -> None:
    """However the Ghoul came. Entering a Dark tile does not reveal it."""
    table = ref.table
    table.ghoul, table.walk = space, path
    table.bonus, table.scoured, table.dragon = 0, False, None
    if space == ENTRANCE and table.may_escape(ref.rules):
        ref.tell("{who} escapes the Cave and wins.", Topic.END)
        ref.finish(ESCAPE, won=True)
    elif Card.SCOUR in table.spent and not table.underfoot.lit and not table.tiles_due:
        look_underfoot(ref)


def look_underfoot(ref: Referee) -> None:
    here, ref.table.scoured = ref.table.here, True
    face = words.face_words(ref.look_at(here))
    ref.tell("{who} looks under {space}: {face}.", space=space_name(here), face=face)


# Acting


def collecting_cost(rules: Rules, table: VastTable) -> int:
    if table.seizing:
        return 0
    return rules.terror.seize_cost if Card.SEIZE in table.hand else rules.costs.collect


def collect(ref: Referee) -> None:
    rules, table = ref.rules, ref.table
    pay_movement(ref, collecting_cost(rules, table))
    if table.seizing:
        table.seizing = False
        table.draws += rules.terror.seize_draws
    elif Card.SEIZE in table.hand:
        terror.trigger(ref, Card.SEIZE)
    table.cave[table.here] = table.underfoot._replace(token=False)
    table.treasures += 1
    ref.tell("{who} collects a Treasure.", Topic.GAIN)
    if table.treasures % rules.treasure_set == 0:
        _grow(ref, rules.fury.for_treasures if rules.fury else 1, table.may_escape(rules))


def smash(ref: Referee) -> None:
    rules, table = ref.rules, ref.table
    could_escape = table.may_escape(rules)
    _pay_attack(ref, rules.smash)
    table.cave[table.here] = table.underfoot._replace(token=False)
    table.smashed += 1
    count, goal = table.smashed, rules.crystal_goal
    ref.tell("{who} smashes a Crystal: {count} of {goal}.", Topic.SMASH, count=count, goal=goal)
    if rules.fury:
        _grow(ref, rules.fury.for_crystal, could_escape)
    elif rules.chart:
        _grow(ref, rules.chart.draws_for_crystal, could_escape)
    table.skittering = True


def _grow(ref: Referee, gain: int, could_escape: bool) -> None:
    """The Ghoul gains Fury, with a Terror card on each even space. The Vile Ghoul just draws."""
    table, fury = ref.table, ref.rules.fury
    if fury is None:
        table.draws += gain
    elif gain:
        table.draws += (table.fury + gain) // fury.terror_every - table.fury // fury.terror_every
        table.fury += gain
        ref.tell("Fury rises to {fury}.", fury=table.fury)
    if table.may_escape(ref.rules) and not could_escape:
        ref.tell("{who} can now escape by the Entrance.")


def spend_in_a_turn(ref: Referee, card: Card) -> None:
    """Sneak and Scour need nothing more: the rules of movement see that they were spent."""
    terror.spend(ref, card)
    if card is Card.CHASE:
        ref.table.movement += ref.rules.terror.chase_once
    elif card is Card.HUNT:
        _add_attack(ref, ref.rules.terror.hunt_once)
    elif card is Card.SEIZE:
        ref.table.seizing = True


# Skittering


def call_a_symbol(ref: Referee) -> bool:
    """The stack says where to skitter, or else a collapsed tile does. False if there is a place."""
    table = ref.table
    table.skittering, table.called = False, table.top
    if not unoccupied_dark(table):
        table.called = None
    elif table.top is None:
        counts = [sum(tile.symbol is symbol for tile in table.collapsed) for symbol in SYMBOLS]
        counts = counts if any(counts) else [1] * len(SYMBOLS)
        table.called = SYMBOLS[ref.chance.draw("skitter symbol", counts, SYMBOLS)]
    if table.called:
        ref.tell("The symbol to skitter to is {symbol}.", symbol=words.SYMBOLS[table.called])
    if not hideouts(table):
        ref.tell("There is nowhere to skitter to.")
        return True
    table.phase = Phase.SKITTER
    return False


def hideouts(table: VastTable) -> list[int]:
    """Where the Ghoul may skitter to."""
    if dark := unoccupied_dark(table):
        return [space for space in dark if table.cave[space].symbol is table.called] or dark
    return [space for space in _unoccupied(table) if space - ENTRANCE in SURROUNDING]


def skitter(ref: Referee, space: int) -> None:
    ref.table.called = None
    ref.tell("{who} skitters to {space}.", space=space_name(space))
    enter(ref, space)


# Points. Chase, Hunt and Boost dice are called on only when the points run short. Until then a
# card can still be spent once for all, and a Boost die can still go either way.


def movement_at_hand(rules: Rules, table: VastTable) -> int:
    boosted = table.boosts * rules.chart.boost_movement if rules.chart else 0
    return table.movement + table.unused(Card.CHASE) * rules.terror.chase + boosted


def attack_at_hand(rules: Rules, table: VastTable) -> int:
    boosted = table.boosts * rules.chart.boost_attack if rules.chart else 0
    return table.attack + table.bonus + table.unused(Card.HUNT) * rules.terror.hunt + boosted


def pay_movement(ref: Referee, cost: int) -> None:
    table = ref.table
    while table.movement < cost:
        if table.unused(Card.CHASE):
            terror.use(ref, Card.CHASE)
            table.movement += ref.rules.terror.chase
        else:
            boost_movement(ref)
    table.movement -= cost


def _pay_attack(ref: Referee, cost: int) -> None:
    """The Ghoul spends discs. The Vile Ghoul's Attack stays, and only its bonus goes."""
    table = ref.table
    while table.attack + table.bonus < cost:
        if table.unused(Card.HUNT):
            terror.use(ref, Card.HUNT)
            _add_attack(ref, ref.rules.terror.hunt)
        else:
            boost_attack(ref)
    if ref.rules.chart:
        table.bonus = 0
    else:
        table.attack -= cost


def _add_attack(ref: Referee, points: int) -> None:
    if ref.rules.chart:
        ref.table.bonus += points
    else:
        ref.table.attack += points


def boost_movement(ref: Referee) -> None:
    assert ref.rules.chart
    ref.table.boosts -= 1
    ref.table.movement += ref.rules.chart.boost_movement
    ref.tell("{who} spends a Boost die on movement.")


def boost_attack(ref: Referee) -> None:
    assert ref.rules.chart
    ref.table.boosts -= 1
    ref.table.bonus += ref.rules.chart.boost_attack
    ref.tell("{who} spends a Boost die on the attack.")
