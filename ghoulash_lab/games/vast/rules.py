"""The solo game from set-up to its end: what each action does, and what follows by itself."""

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.log import Topic
from ghoulash_lab.engine.protocol import TRUNCATED
from ghoulash_lab.games.vast import acting, collapse, points, revealing, rolling, terror
from ghoulash_lab.games.vast.actions import MOVEMENT, UNAIDED, Action, Verb
from ghoulash_lab.games.vast.cave import ENTRANCE, STEPS, space_name
from ghoulash_lab.games.vast.options import Card, Rules
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import Phase, VastState, VastTable
from ghoulash_lab.games.vast.words import space_words
from ghoulash_lab.language import counted


def shuffle_everything(rules: Rules, stack: Stack, chance: ChanceSource) -> VastState:
    cards = tuple(sorted(card for card, n in rules.terror.copies.items() for _ in range(n)))
    return VastState(VastTable(shuffled=cards), stack.deal(chance), terror.shuffle(cards, chance))


def carry_out(ref: Referee, action: Action) -> None:
    if _resolve(ref, action) and ref.table.result is None:
        _carry_on(ref)


def _resolve(ref: Referee, action: Action) -> bool:
    """False if it has left the player a choice, and set the phase for it."""
    table, (verb, space, dice, card, walls, word) = ref.table, action
    match verb:
        case Verb.GO:
            acting.move(ref, space, word != UNAIDED)
        case Verb.PLACE:
            table.tiles_due -= 1
            revealing.lay_dark(ref, space)
            return _alone_in_the_dark(ref)
        case Verb.REMOVE if space == table.ghoul:
            table.phase = Phase.PUSH
            return False
        case Verb.REMOVE:
            collapse.remove(ref, space)
            return _alone_in_the_dark(ref)
        case Verb.PUSH:
            return _push(ref, space)
        case Verb.FLARE:
            points.pay_movement(ref, ref.rules.costs.flare)
            ref.tell("{who} uses Flare.")
            return rolling.roll_dragon_die(ref, word)
        case Verb.WALLS:
            revealing.turn(ref, walls)
        case Verb.CHOOSE:
            rolling.choose(ref, dice)
        case Verb.END:
            return _end_turn(ref)
        case Verb.SMASH:
            acting.smash(ref)
        case Verb.SKITTER:
            acting.skitter(ref, space)
        case Verb.COLLECT:
            acting.collect(ref)
        case Verb.BLINK | Verb.VANISH:
            acting.blink(ref, space, once=verb is Verb.VANISH)
        case Verb.SCOUR:
            terror.use(ref, Card.SCOUR)
            acting.look_underfoot(ref)
        case Verb.REVEAL:
            table.marked = (table.here,)
        case Verb.BOOST:
            (points.boost_movement if word == MOVEMENT else points.boost_attack)(ref)
        case Verb.ROLL | Verb.SET:
            return rolling.roll(ref, dice)
        case Verb.REROLL:
            rolling.reroll(ref, dice)
        case Verb.ACCEPT:
            ref.tell("{who} lets the roll stand.")
            rolling.let_stand(ref)
        case Verb.DRAW:
            return terror.draw(ref)
        case Verb.SPEND | Verb.PICK | Verb.KEEP:
            assert card is not None
            _WITH_A_CARD[verb](ref, card)
        case Verb.BEGIN:
            return _lay_out(ref)
        case Verb.START:
            ref.tell("{who} starts on {space}.", Topic.BEGIN, space=space_name(space))
            acting.enter(ref, space)
            return _begin_turn(ref)
    return True


_WITH_A_CARD = {Verb.SPEND: acting.spend, Verb.PICK: terror.pick, Verb.KEEP: terror.keep}


def _carry_on(ref: Referee) -> None:
    """Whatever is still due, in order, until the player has a choice."""
    table = ref.table
    if (
        terror.draw_what_is_due(ref)
        and revealing.reveal_what_is_marked(ref)
        and (not table.skittering or acting.call_a_symbol(ref))
    ):
        table.phase = Phase.ACT if table.chosen else Phase.CHOOSE


def _lay_out(ref: Referee) -> bool:
    spaces = [ENTRANCE + step for step in STEPS]
    first, *later = (f"back of {space_name(space)}" for space in spaces)
    ref.uncover(first)
    for space, next_up in zip(spaces, (*later, revealing.TOP), strict=True):
        revealing.lay_dark(ref, space, next_up)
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
    return rolling.prepare(ref)


def _end_turn(ref: Referee) -> bool:
    table = ref.table
    table.movement = table.boosts = table.bonus = 0
    table.seizing, table.scoured, table.dragon, table.walk = False, False, None, ()
    table.tiles_due = points.tiles_due(ref.rules, table, table.chosen)
    if not table.collapsing:
        table.tiles_due = min(table.tiles_due, ref.stack.size - table.laid)
    if ref.log and table.collapsing:
        ref.tell(
            "{who} ends the turn, with {tiles} to remove.", tiles=counted(table.tiles_due, "tile")
        )
    elif ref.log:
        ref.tell(
            "{who} ends the turn, with {tiles} to place.", tiles=counted(table.tiles_due, "tile")
        )
    return _alone_in_the_dark(ref)


def _alone_in_the_dark(ref: Referee) -> bool:
    """Place tiles, or in the Collapse remove them, and then go on to the next turn."""
    table = ref.table
    if table.result:
        return False
    # With two tiles beside the Entrance, at least one can fall.
    none_can_fall = table.collapsing and len(table.cave) < 3 and not collapse.next_to_fall(table)
    if not table.tiles_due or none_can_fall:
        return _begin_turn(ref)
    table.phase = Phase.REMOVE if table.collapsing else Phase.PLACE
    return False


def _push(ref: Referee, space: int) -> bool:
    falling = ref.table.here
    ref.tell("{who} is pushed to {space}.", space=space_words(space))
    acting.enter(ref, space, (falling, space))
    if ref.table.result is None:
        collapse.remove(ref, falling)
    return _alone_in_the_dark(ref)
