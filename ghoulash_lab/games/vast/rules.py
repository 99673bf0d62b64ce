"""The solo game from set-up to its end: what may be done, what it does, and what follows."""

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Topic
from ghoulash_lab.engine.protocol import TRUNCATED
from ghoulash_lab.games.vast import rolls, terror
from ghoulash_lab.games.vast.cave import ENTRANCE, STEPS, border, open_neighbours, space_name
from ghoulash_lab.games.vast.move_and_act import (
    at_each,
    blink,
    boost_attack,
    boost_movement,
    call_a_symbol,
    collect,
    enter,
    hideouts,
    look_underfoot,
    moves_and_deeds,
    pay_movement,
    skitter,
    smash,
    spend_in_a_turn,
    unoccupied_dark,
    walk,
)
from ghoulash_lab.games.vast.options import Card, Rules
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.rolls import pairs
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import (
    MOVEMENT,
    UNAIDED,
    Action,
    Phase,
    VastState,
    VastTable,
    Verb,
)
from ghoulash_lab.games.vast.tiles import (
    TOP,
    lay_dark,
    next_to_fall,
    remove_tile,
    reveal_what_is_marked,
    tiles_due,
    turn_tile,
    turnings,
)
from ghoulash_lab.games.vast.words import space_words
from ghoulash_lab.language import counted


def shuffle_everything(rules: Rules, stack: Stack, chance: ChanceSource) -> VastState:
    cards = tuple(sorted(card for card, n in rules.terror.copies.items() for _ in range(n)))
    return VastState(VastTable(shuffled=cards), stack.deal(chance), terror.shuffle(cards, chance))


def legal_actions(rules: Rules, table: VastTable) -> list[Action]:
    """They depend on the table alone."""
    match table.phase:
        case Phase.ACT:
            return moves_and_deeds(rules, table)
        case Phase.PLACE:
            return at_each(Verb.PLACE, border(table.cave))
        case Phase.REMOVE:
            return at_each(Verb.REMOVE, next_to_fall(table))
        case Phase.CHOOSE if rules.chart:
            return [Action(Verb.CHOOSE, dice=(die,)) for die in sorted(set(table.dice))]
        case Phase.CHOOSE:
            return [Action(Verb.CHOOSE, dice=pair) for pair in pairs(table.dice)]
        case Phase.TURN:
            return [Action(Verb.WALLS, walls=walls) for walls in turnings(table)]
        case Phase.SKITTER:
            return at_each(Verb.SKITTER, hideouts(table))
        case Phase.PUSH:
            return at_each(Verb.PUSH, open_neighbours(table.cave, table.here))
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
            return at_each(Verb.START, unoccupied_dark(table))
        case Phase.SET_UP:
            return [Action(Verb.BEGIN)]
        case Phase.OVER:
            return []


def carry_out(ref: Referee, action: Action) -> None:
    if _resolve(ref, action) and ref.table.result is None:
        _carry_on(ref)


def _resolve(ref: Referee, action: Action) -> bool:
    """False if it has left the player a choice, and set the phase for it."""
    table, (verb, space, dice, card, walls, word) = ref.table, action
    match verb:
        case Verb.GO:
            walk(ref, space, word != UNAIDED)
        case Verb.PLACE:
            table.tiles_due -= 1
            lay_dark(ref, space)
            return _alone_in_the_dark(ref)
        case Verb.REMOVE if space == table.ghoul:
            table.phase = Phase.PUSH
            return False
        case Verb.REMOVE:
            remove_tile(ref, space)
            return _alone_in_the_dark(ref)
        case Verb.PUSH:
            return _push(ref, space)
        case Verb.FLARE:
            pay_movement(ref, ref.rules.costs.flare)
            ref.tell("{who} uses Flare.")
            return rolls.roll_dragon_die(ref, word)
        case Verb.WALLS:
            turn_tile(ref, walls)
        case Verb.CHOOSE:
            rolls.choose(ref, dice)
        case Verb.END:
            return _end_turn(ref)
        case Verb.SMASH:
            smash(ref)
        case Verb.SKITTER:
            skitter(ref, space)
        case Verb.COLLECT:
            collect(ref)
        case Verb.BLINK | Verb.VANISH:
            blink(ref, space, once=verb is Verb.VANISH)
        case Verb.SCOUR:
            terror.use(ref, Card.SCOUR)
            look_underfoot(ref)
        case Verb.REVEAL:
            table.marked = (table.here,)
        case Verb.BOOST:
            (boost_movement if word == MOVEMENT else boost_attack)(ref)
        case Verb.ROLL | Verb.SET:
            return rolls.roll(ref, dice)
        case Verb.REROLL:
            rolls.reroll(ref, dice)
        case Verb.ACCEPT:
            ref.tell("{who} lets the roll stand.")
            rolls.let_stand(ref)
        case Verb.DRAW:
            return terror.draw(ref)
        case Verb.SPEND | Verb.PICK | Verb.KEEP:
            assert card is not None
            _WITH_A_CARD[verb](ref, card)
        case Verb.BEGIN:
            return _lay_out(ref)
        case Verb.START:
            ref.tell("{who} starts on {space}.", Topic.BEGIN, space=space_name(space))
            enter(ref, space)
            return _begin_turn(ref)
    return True


_WITH_A_CARD = {Verb.SPEND: spend_in_a_turn, Verb.PICK: terror.pick, Verb.KEEP: terror.keep}


def _carry_on(ref: Referee) -> None:
    """Whatever is still due, in order, until the player has a choice."""
    table = ref.table
    if (
        terror.draw_what_is_due(ref)
        and reveal_what_is_marked(ref)
        and (not table.skittering or call_a_symbol(ref))
    ):
        table.phase = Phase.ACT if table.chosen else Phase.CHOOSE


def _lay_out(ref: Referee) -> bool:
    spaces = [ENTRANCE + step for step in STEPS]
    first, *later = (f"back of {space_name(space)}" for space in spaces)
    ref.uncover(first)
    for space, next_up in zip(spaces, (*later, TOP), strict=True):
        lay_dark(ref, space, next_up)
    ref.table.phase = Phase.START
    return False


def _begin_turn(ref: Referee) -> bool:
    table = ref.table
    if table.turns == ref.rules.turn_cap:
        ref.tell("The turn cap stopped the game. Nobody wins.", Topic.END)
        ref.finish(TRUNCATED)
        return False
    table.turns += 1
    table.gone, table.spent, table.used = tuple(sorted(table.gone + table.spent)), (), ()
    table.attack = table.tiles_due = 0
    if table.top is None and not table.collapsing:
        table.collapsing = True
        ref.tell("The Collapse begins.")
    return rolls.prepare(ref)


def _end_turn(ref: Referee) -> bool:
    table = ref.table
    table.movement = table.boosts = table.bonus = 0
    table.seizing, table.scoured, table.dragon, table.walk = False, False, None, ()
    table.tiles_due = tiles_due(ref.rules, table, table.chosen)
    if not table.collapsing:
        table.tiles_due = min(table.tiles_due, ref.stack.size - table.laid)
    if ref.log:
        tiles = counted(table.tiles_due, "tile")
        if table.collapsing:
            ref.tell("{who} ends the turn, with {tiles} to remove.", tiles=tiles)
        else:
            ref.tell("{who} ends the turn, with {tiles} to place.", tiles=tiles)
    return _alone_in_the_dark(ref)


def _alone_in_the_dark(ref: Referee) -> bool:
    """Place tiles, or in the Collapse remove them, and then go on to the next turn."""
    table = ref.table
    if table.result:
        return False
    # With two tiles beside the Entrance, at least one can fall.
    none_can_fall = table.collapsing and len(table.cave) < 3 and not next_to_fall(table)
    if not table.tiles_due or none_can_fall:
        return _begin_turn(ref)
    table.phase = Phase.REMOVE if table.collapsing else Phase.PLACE
    return False


def _push(ref: Referee, space: int) -> bool:
    falling = ref.table.here
    ref.tell("{who} is pushed to {space}.", space=space_words(space))
    enter(ref, space, (falling, space))
    if ref.table.result is None:
        remove_tile(ref, falling)
    return _alone_in_the_dark(ref)
