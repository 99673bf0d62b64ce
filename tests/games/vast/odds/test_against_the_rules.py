"""The odds against the solo game itself: every roll, and the best of its legal actions."""

from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.games.vast.cave import EAST, ENTRANCE, Tile
from ghoulash_lab.games.vast.options import Card, Face, Room, Symbol
from ghoulash_lab.games.vast.state import Action, Phase, Verb
from tests.engine.enumerating import enumerate_chance

CRYSTAL, PLAIN = (Face(Symbol.EYE, room, "O", 1) for room in (Room.CRYSTAL, Room.EVENT))
START = ENTRANCE + 1
ROLLING = (Phase.ROLL, Phase.REROLL)


def corridor(game, steps, walls=0, cards="", deck=()):
    """A turn about to begin, so many steps from a Crystal."""
    state = game.start(SeededChance(0))
    table, state.deck = state.table, deck
    for step in range(steps + 1):
        face, wall = CRYSTAL if step == steps else PLAIN, EAST if step < walls else 0
        table.cave[START + step] = Tile(step, Symbol.EYE, face, True, wall, step == steps)
    table.phase, table.top, table.shuffled = Phase.START, Symbol.EYE, deck
    table.hand = tuple(sorted(map(Card, cards.split())))
    return state


def best(game, state, worth, options):
    """What the turn is worth with the best of the `options` at each choice."""
    known = {}

    def after(state, action):
        def once(chance):
            twin = state.copy()
            game.apply(twin, action, chance)
            twin.table.dice = tuple(sorted(twin.table.dice))
            if (key := repr(twin.table)) not in known:
                known[key] = max([worth(twin), *(after(twin, a) for a in options(twin))])
            return known[key]

        return sum(value * chance for value, chance in enumerate_chance(once).items())

    return after(state, Action(Verb.START, START))


@pytest.mark.parametrize("dice", [3, 2])
@pytest.mark.parametrize("cheat", ["", "cheat"])
def test_a_terror_card(dice, cheat):
    game = gl.game("vast-ghoul", dice=dice)

    def options(state):
        actions = game.actions(state) if state.table.phase in ROLLING else []
        return [action for action in actions if action.verb is not Verb.SET]

    state = corridor(game, 1, cards=cheat, deck=(Card.SCOUR,))
    drawn = best(game, state, lambda state: Fraction(Card.SCOUR in state.table.hand), options)
    assert odds.vast.terror(dice, cards=cheat) == drawn


@pytest.mark.parametrize(
    ("name", "dice", "steps", "walls", "cards", "spend"),
    [
        ("vast-ghoul", 3, 4, 0, "", ""),
        ("vast-ghoul", 3, 4, 1, "cheat", ""),
        ("vast-ghoul", 2, 5, 1, "cheat hunt", "cheat"),
        ("vast-ghoul", 2, 10, 0, "chase chase hunt", "chase hunt"),
        ("vast-ghoul", 2, 4, 3, "sneak sneak", ""),
        ("vast-ghoul", 2, 4, 3, "sneak", "sneak"),
        ("vast-vile-ghoul", 3, 4, 0, "", ""),
        ("vast-vile-ghoul", 2, 5, 1, "chase cheat hunt", ""),
    ],
)
def test_smashing_a_crystal(name, dice, steps, walls, cards, spend):
    game = gl.game(name, dice=dice)

    def wanted(action):
        if action.verb in (Verb.SET, Verb.SPEND):
            return (action.card or Card.CHEAT) in spend.split()
        if action.verb is Verb.GO:
            return action.space == START + steps
        return action.verb in (Verb.ROLL, Verb.REROLL, Verb.ACCEPT, Verb.CHOOSE, Verb.SMASH)

    smashed = best(
        game,
        corridor(game, steps, walls, cards),
        lambda state: Fraction(state.table.smashed),
        lambda state: filter(wanted, game.actions(state)),
    )
    exact = odds.vast.smash(steps + walls, walls=walls, cards=cards, spend=spend, game=game)
    assert 0 < exact == smashed < 1


def test_your_own_chart_replaces_the_stand_in():
    game = gl.game("vast-vile-ghoul", chart={"1": {"movement": 9, "attack": 6}})
    chance = odds.vast.attack(5, 9, game=game)
    assert chance == Fraction(91, 216)
    assert "yours" in {assumption.provenance for assumption in chance.assumptions}
