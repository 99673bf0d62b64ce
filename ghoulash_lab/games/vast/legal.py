"""What the player may do now. It depends on the table alone."""

from collections.abc import Iterator

from ghoulash_lab.games.vast import movement, points
from ghoulash_lab.games.vast.actions import ATTACK, MOVEMENT, UNAIDED, Action, Verb
from ghoulash_lab.games.vast.cave import border, open_neighbours
from ghoulash_lab.games.vast.collapse import next_to_fall
from ghoulash_lab.games.vast.dice import pairs
from ghoulash_lab.games.vast.options import Card, Room, Rules
from ghoulash_lab.games.vast.revealing import turnings
from ghoulash_lab.games.vast.state import Phase, VastTable


def legal_actions(rules: Rules, table: VastTable) -> list[Action]:
    match table.phase:
        case Phase.ACT:
            return [*_deeds(rules, table), *_moves(rules, table), Action(Verb.END)]
        case Phase.PLACE:
            return _at(Verb.PLACE, border(table.cave))
        case Phase.REMOVE:
            return _at(Verb.REMOVE, next_to_fall(table))
        case Phase.CHOOSE if rules.chart:
            return [Action(Verb.CHOOSE, dice=(die,)) for die in sorted(set(table.dice))]
        case Phase.CHOOSE:
            return [Action(Verb.CHOOSE, dice=pair) for pair in pairs(table.dice)]
        case Phase.TURN:
            return [Action(Verb.WALLS, walls=walls) for walls in turnings(table)]
        case Phase.SKITTER:
            return _at(Verb.SKITTER, movement.hideouts(table))
        case Phase.PUSH:
            return _at(Verb.PUSH, open_neighbours(table.cave, table.here))
        case Phase.ROLL:
            faces = range(1, rules.sides + 1)
            return [Action(Verb.ROLL), *(Action(Verb.SET, dice=(face,)) for face in faces)]
        case Phase.REROLL:
            dice = [()] if table.chosen else [(die,) for die in sorted(set(table.dice))]
            return [Action(Verb.ACCEPT), *(Action(Verb.REROLL, dice=die) for die in dice)]
        case Phase.DRAW:
            deck = sorted({*table.shuffled, *table.under})
            return [Action(Verb.DRAW), *(Action(Verb.PICK, card=card) for card in deck)]
        case Phase.KEEP:
            return [Action(Verb.KEEP, card=card) for card in sorted(set(table.drawn))]
        case Phase.START:
            return _at(Verb.START, movement.unoccupied_dark(table))
        case Phase.SET_UP:
            return [Action(Verb.BEGIN)]
        case Phase.OVER:
            return []


def unlisted_actions(rules: Rules, table: VastTable) -> Iterator[Action]:
    """Legal, but seldom wanted: paying for a wall that Sneak would have waived."""
    if table.phase is Phase.ACT:
        budget = points.movement_at_hand(rules, table)
        for space in movement.routes(rules, table, budget, aided=False).keys() - {table.here}:
            yield Action(Verb.GO, space, word=UNAIDED)


def _at(verb: Verb, spaces: list[int]) -> list[Action]:
    return [Action(verb, space) for space in spaces]


def _deeds(rules: Rules, table: VastTable) -> Iterator[Action]:
    budget, tile = points.movement_at_hand(rules, table), table.underfoot
    on_crystal = tile.holds(Room.CRYSTAL)
    if on_crystal and points.attack_at_hand(rules, table) >= rules.smash:
        yield Action(Verb.SMASH)
    if tile.holds(Room.TREASURE) and budget >= points.collecting_cost(rules, table):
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
    budget = points.movement_at_hand(rules, table)
    yield from _at(Verb.GO, sorted(movement.routes(rules, table, budget).keys() - {table.here}))
    if table.unused(Card.BLINK) and table.underfoot.is_crystal:
        if budget >= rules.terror.blink_cost:
            yield from _at(Verb.BLINK, movement.other_crystal_tiles(table))
        if table.can_spend(Card.BLINK):
            yield from _at(Verb.VANISH, movement.unoccupied(table))
