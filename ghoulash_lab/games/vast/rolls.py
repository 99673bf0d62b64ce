"""The Ghoul dice and the Dragon die, and Cheat's say in them.

A turn starts with Roll and Set Statistics, or for the Vile Ghoul Prepare Board and Select
Statistics.
"""

from collections.abc import Sequence
from itertools import combinations

from ghoulash_lab.games.vast import terror
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.state import Phase, without
from ghoulash_lab.games.vast.tiles import mark_tiles
from ghoulash_lab.games.vast.words import DRAGON_FACES, numbers

_DICE = ("first die", "second die", "third die")


def prepare(ref: Referee) -> bool:
    """Like each step that Cheat can interrupt, it returns False if the player must answer first."""
    table = ref.table
    chosen, table.chosen = table.chosen, ()
    if ref.rules.chart and table.dice:
        table.slid += chosen
        return True
    table.dice = table.slid = ()
    if table.can_spend(Card.CHEAT):
        table.phase = Phase.ROLL
        return False
    return roll(ref)


def roll(ref: Referee, already_set: tuple[int, ...] = ()) -> bool:
    table, count = ref.table, ref.rules.dice
    if already_set:
        terror.spend(ref, Card.CHEAT)
    rolled = (_die(ref, purpose) for purpose in _DICE[len(already_set) : count])
    table.dice = (*already_set, *rolled)
    ref.tell("Turn {turn}: {who} rolls {dice}.", turn=table.turns, dice=numbers(table.dice))
    return _offer_a_reroll(ref)


def roll_dragon_die(ref: Referee, already_set: str = "") -> bool:
    if already_set:
        terror.spend(ref, Card.CHEAT)
    _throw_dragon_die(ref, already_set)
    return _offer_a_reroll(ref)


def reroll(ref: Referee, dice: tuple[int, ...]) -> None:
    """Cheat: one Ghoul die, or with none named the Dragon die. The new roll stands."""
    table = ref.table
    terror.trigger(ref, Card.CHEAT)
    if dice:
        place, new = table.dice.index(dice[0]), _die(ref, "reroll")
        table.dice = (*table.dice[:place], new, *table.dice[place + 1 :])
        ref.tell("{who} cheats, and rerolls the {old}: {new}.", old=dice[0], new=new)
    else:
        ref.tell("{who} cheats, and rerolls the Dragon die.")
        _throw_dragon_die(ref)
    let_stand(ref)


def let_stand(ref: Referee) -> None:
    table, fury = ref.table, ref.rules.fury
    if table.chosen:
        mark_tiles(ref)
    elif fury and sum(table.dice) <= fury.terror_roll:
        ref.tell("A total of {total} earns a Terror card.", total=sum(table.dice))
        table.draws += 1


def pairs(roll: Sequence[int]) -> list[tuple[int, int]]:
    """The (movement, attack) on offer: of any two dice, the higher moves and the lower attacks.

    >>> pairs([2, 6, 4])
    [(6, 4), (6, 2), (4, 2)]
    """
    return list(dict.fromkeys(combinations(sorted(roll, reverse=True), 2)))


def choose(ref: Referee, dice: tuple[int, ...]) -> None:
    table = ref.table
    movement, attack = ref.rules.points_from(dice)
    table.chosen, table.movement, table.attack = dice, movement, attack
    if not ref.rules.chart:
        ref.tell(
            "{who} takes {movement} movement and {attack} attack.", movement=movement, attack=attack
        )
        return
    table.dice, table.boosts = without(table.dice, dice[0]), table.slid.count(dice[0])
    ref.tell(
        "Turn {turn}: {who} selects the {die}, for {movement} movement and {attack} attack.",
        turn=table.turns,
        die=dice[0],
        movement=movement,
        attack=attack,
    )


def _offer_a_reroll(ref: Referee) -> bool:
    if Card.CHEAT in ref.table.hand:
        ref.table.phase = Phase.REROLL
        return False
    let_stand(ref)
    return True


def _die(ref: Referee, purpose: str) -> int:
    sides = ref.rules.sides
    return 1 + ref.chance.draw(purpose, [1] * sides, [str(face + 1) for face in range(sides)])


def _throw_dragon_die(ref: Referee, already_set: str = "") -> None:
    names = [face.name for face in ref.rules.dragon_die]
    if already_set:
        ref.table.dragon = names.index(already_set)
    else:
        ref.table.dragon = ref.chance.draw("dragon die", [1] * len(names), names)
    ref.tell("The Dragon die shows {face}.", face=DRAGON_FACES[names[ref.table.dragon]])
