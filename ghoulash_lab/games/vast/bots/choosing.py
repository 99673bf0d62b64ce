"""Choosing dice and cards."""

import math

from ghoulash_lab.games.vast import points
from ghoulash_lab.games.vast.actions import Action, Verb
from ghoulash_lab.games.vast.bots.sense import Advice, hunches
from ghoulash_lab.games.vast.cave import shifted
from ghoulash_lab.games.vast.legal import legal_actions
from ghoulash_lab.games.vast.movement import routes
from ghoulash_lab.games.vast.options import Card, Room
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import marked

# From the most useful down.
_CARDS = (
    *(Card.HUNT, Card.CHASE, Card.CHEAT, Card.SCOUR),
    *(Card.BLINK, Card.SNEAK, Card.SEIZE, Card.ADAPT),
)
_BEST_CARD = marked("It is the most useful card on offer.")
FAR = 12
# Against 1 for a sure smash: a movement point, a tile placed or removed, the attack for a Crystal
# yet to be found, and for the Vile Ghoul a strong die that might have been kept for later.
A_MOVE, A_TILE, ARMED, DIE_USED_UP = 0.1, 0.12, 0.4, 0.2


def choose(view: VastView) -> Advice:
    rules, table, lacking = view.rules, view.table, view.table.crystals_lacking(view.rules)
    ways = routes(rules, table, FAR)
    costs = sorted(ways[s].cost for s in table.spaces_holding(Room.CRYSTAL) if s in ways)
    hunts = table.unused(Card.HUNT) * rules.terror.hunt
    chases = table.unused(Card.CHASE) * rules.terror.chase

    def weigh(action: Action) -> tuple[float, bool]:
        dice, boosts = action.dice, table.slid.count(action.dice[0])
        movement, attack = rules.chart.rows[dice[0]] if rules.chart else dice
        worth = A_MOVE * (movement + boosts) - A_TILE * points.tiles_due(rules, table, dice)
        if not lacking:
            return movement + boosts + worth, False
        short = max(0, rules.smash - attack - hunts)
        if short > boosts:
            return worth, False
        reach = movement + chases + boosts - short
        if not costs or costs[0] > reach:
            return worth + ARMED * (table.turns > 1) - DIE_USED_UP * bool(rules.chart), False
        twice = len(costs) > 1 and (rules.chart or attack + hunts >= 2 * rules.smash)
        return worth + 1 + 0.5 * bool(twice and reach > costs[0]), True

    weighed = {action: weigh(action) for action in legal_actions(rules, table)}
    best = max(weighed, key=weighed.__getitem__)
    if weighed[best][1]:
        return best, marked("That is enough to reach a Crystal and smash it this turn.")
    if not lacking:
        return best, marked("Only movement matters now, to reach the Entrance.")
    return best, marked("It best weighs movement and attack against the tiles that they cost.")


def roll(view: VastView) -> Advice:
    return Action(Verb.ROLL), marked("Cheat is worth more for its reroll, turn after turn.")


def reroll(view: VastView) -> Advice:
    rules, table = view.rules, view.table
    stand = Action(Verb.ACCEPT), marked("A reroll is unlikely to do better.")
    if table.dragon is not None:
        chances = hunches(view)
        finds = [
            math.fsum(chances.get(shifted(table.here, *cell), 0) for cell in face.cells)
            for face in rules.dragon_die
        ]
        if finds[table.dragon] * len(finds) >= math.fsum(finds):
            return stand
        return Action(Verb.REROLL), marked("Another face is likely to reveal more Crystals.")
    if rules.chart:
        attacks = {die: rules.chart.rows[die][1] for die in table.dice}
        worst = min(attacks, key=attacks.__getitem__)
        weak = attacks[worst] < rules.smash
    else:
        assert rules.fury
        worst = min(table.dice)
        enough = sorted(table.dice)[-2] >= rules.smash and rules.dice < 3
        weak = sum(table.dice) > rules.fury.terror_roll and not enough
    if not weak:
        return stand
    return Action(Verb.REROLL, dice=(worst,)), marked("That die is the least use as it is.")


def draw(view: VastView) -> Advice:
    deck = view.table.shuffled + view.table.under
    if view.table.crystals_lacking(view.rules) > 2:
        return Action(Verb.DRAW), marked("Adapt will give a choice at later draws too.")
    return Action(Verb.PICK, card=_best(view, deck)), _BEST_CARD


def keep(view: VastView) -> Advice:
    return Action(Verb.KEEP, card=_best(view, view.table.drawn)), _BEST_CARD


def _best(view: VastView, cards: tuple[Card, ...]) -> Card:
    if Card.CHASE in cards and not view.table.crystals_lacking(view.rules):
        return Card.CHASE
    return min(cards, key=_CARDS.index)
