"""Move and Act: move, collect, smash, skitter, and the Terror cards that help."""

from ghoulash_lab.engine.log import Topic
from ghoulash_lab.games.vast import points, terror, words
from ghoulash_lab.games.vast.cave import ENTRANCE, space_name
from ghoulash_lab.games.vast.movement import hideouts, routes, unoccupied_dark
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.stack import SYMBOLS
from ghoulash_lab.games.vast.state import ESCAPE, Phase
from ghoulash_lab.games.vast.words import space_words


def move(ref: Referee, space: int, aided: bool) -> None:
    rules, table = ref.rules, ref.table
    route = routes(rules, table, points.movement_at_hand(rules, table), aided)[space]
    for _ in range(route.sneaks):
        terror.use(ref, Card.SNEAK)
    points.pay_movement(ref, route.cost)
    if ref.log:
        ref.tell(
            "{who} moves to {space} for {cost} movement.", space=space_words(space), cost=route.cost
        )
    enter(ref, space, route.path)


def blink(ref: Referee, space: int, once: bool) -> None:
    if once:
        terror.spend(ref, Card.BLINK)
    else:
        terror.use(ref, Card.BLINK)
        points.pay_movement(ref, ref.rules.terror.blink_cost)
    ref.tell("{who} jumps to {space}.", space=space_words(space))
    enter(ref, space)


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
    face, ref.table.scoured = ref.look_at(ref.table.here), True
    ref.tell(
        "{who} looks under {space}: {face}.",
        space=space_name(ref.table.here),
        face=words.face_words(face),
    )


def collect(ref: Referee) -> None:
    rules, table = ref.rules, ref.table
    points.pay_movement(ref, points.collecting_cost(rules, table))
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
    points.pay_attack(ref, rules.smash)
    table.cave[table.here] = table.underfoot._replace(token=False)
    table.smashed += 1
    ref.tell(
        "{who} smashes a Crystal: {count} of {goal}.",
        Topic.SMASH,
        count=table.smashed,
        goal=rules.crystal_goal,
    )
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


def skitter(ref: Referee, space: int) -> None:
    ref.table.called = None
    ref.tell("{who} skitters to {space}.", space=space_name(space))
    enter(ref, space)


def spend(ref: Referee, card: Card) -> None:
    """Sneak and Scour need nothing more: the rules of movement see that they were spent."""
    terror.spend(ref, card)
    if card is Card.CHASE:
        ref.table.movement += ref.rules.terror.chase_once
    elif card is Card.HUNT:
        points.add_attack(ref, ref.rules.terror.hunt_once)
    elif card is Card.SEIZE:
        ref.table.seizing = True
