"""The `greedy` bot, whose reasons are the hints, and a cheap guess at the chance to win.

The bot weighs its choices in Crystals, roughly.
"""

import math
from collections.abc import Callable, Sequence
from fractions import Fraction
from random import Random

from ghoulash_lab.engine.protocol import Hint
from ghoulash_lab.engine.scoring import shares
from ghoulash_lab.games.vast.cave import (
    ENTRANCE,
    SIDES,
    STEPS,
    SURROUNDING,
    border,
    distance,
    marked_by,
    open_neighbours,
    touching,
)
from ghoulash_lab.games.vast.move_and_act import (
    Route,
    attack_at_hand,
    collecting_cost,
    hideouts,
    movement_at_hand,
    routes,
    unoccupied_dark,
)
from ghoulash_lab.games.vast.notation import action_text
from ghoulash_lab.games.vast.options import MOST_DICE, Card, Room, Rules
from ghoulash_lab.games.vast.rules import legal_actions
from ghoulash_lab.games.vast.stack import Stack, Unseen
from ghoulash_lab.games.vast.state import Action, Phase, VastTable, Verb
from ghoulash_lab.games.vast.tiles import next_to_fall, tiles_due, turnings
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import joined, marked, say

# An action, and the reason for it as a template.
Advice = tuple[Action, str]

BLOCK = (0, *SURROUNDING)


def greedy(view: VastView, legal: Callable[[], Sequence[Action]], rng: Random) -> Action:
    return _ADVISERS[view.phase](view)[0]


def advise(view: VastView) -> Advice:
    return _ADVISERS[view.phase](view)


def hint(view: VastView, rng: Random) -> Hint:
    action, reason = advise(view)
    sentences = [say(reason)]
    if action.verb is Verb.FLARE and (finds := flare_finds(view)):
        sentences.append(say("On average it reveals {count:.2f} Crystals.", count=float(finds)))
    return Hint(action_text(action), joined(sentences, " "))


def flare_finds(view: VastView) -> Fraction:
    """The mean number of Crystal tiles that one Flare from here reveals, with no reroll."""
    table, faces = view.table, view.rules.dragon_die
    chances, total = Unseen(view.stack, table).crystal_chances(), Fraction(0)
    for space in (space for face in faces for space in marked_by(face, table.here)):
        if (tile := table.cave.get(space)) and not tile.lit:
            total += tile.face.room is Room.CRYSTAL if tile.face else chances[tile.serial]
    return total / len(faces)


def _hunches(view: VastView) -> dict[int, float]:
    """Each Dark tile's rough chance of a Crystal: its pile's share, less if its symbol is spent."""
    stack, table = view.stack, view.table
    due = stack.crystals.copy()
    unseen = [crystals + others for crystals, others in zip(due, stack.others, strict=True)]
    by_symbol = stack.crystals_by_symbol.copy()
    for tile in (*table.cave.values(), *table.collapsed):
        if tile.face:
            pile = stack.pile_of[tile.serial]
            unseen[pile] -= 1
            if tile.face.room is Room.CRYSTAL:
                due[pile] -= 1
                by_symbol[tile.face.symbol] -= 1
    usual = sum(due) / len(by_symbol) or 1
    chances = {}
    for space, tile in table.cave.items():
        if tile.face and not tile.lit:
            chances[space] = float(tile.face.room is Room.CRYSTAL)
        elif tile.symbol and not tile.lit:
            pile = stack.pile_of[tile.serial]
            chances[space] = min(1, due[pile] / unseen[pile] * by_symbol[tile.symbol] / usual)
    return chances


def around(worths: dict[int, float], space: int) -> float:
    """The sum over the block that a Flare from a space can reach."""
    return math.fsum([worths.get(space + step, 0) for step in BLOCK])


# Choosing dice and cards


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


def _choose(view: VastView) -> Advice:
    rules, table, lacking = view.rules, view.table, view.table.crystals_lacking(view.rules)
    ways = routes(rules, table, FAR)
    costs = sorted(ways[s].cost for s in table.spaces_holding(Room.CRYSTAL) if s in ways)
    hunts = table.unused(Card.HUNT) * rules.terror.hunt
    chases = table.unused(Card.CHASE) * rules.terror.chase

    def weigh(action: Action) -> tuple[float, bool]:
        dice, boosts = action.dice, table.slid.count(action.dice[0])
        movement, attack = rules.points_from(dice)
        worth = A_MOVE * (movement + boosts) - A_TILE * tiles_due(rules, table, dice)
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


def _roll(view: VastView) -> Advice:
    return Action(Verb.ROLL), marked("Cheat is worth more for its reroll, turn after turn.")


def _reroll(view: VastView) -> Advice:
    rules, table = view.rules, view.table
    stand = Action(Verb.ACCEPT), marked("A reroll is unlikely to do better.")
    if table.dragon is not None:
        chances = _hunches(view)
        finds = [
            math.fsum(chances.get(space, 0) for space in marked_by(face, table.here))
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


def _draw(view: VastView) -> Advice:
    deck = view.table.shuffled + view.table.under
    if view.table.crystals_lacking(view.rules) > 2:
        return Action(Verb.DRAW), marked("Adapt will give a choice at later draws too.")
    return Action(Verb.PICK, card=_best_card(view, deck)), _BEST_CARD


def _keep(view: VastView) -> Advice:
    return Action(Verb.KEEP, card=_best_card(view, view.table.drawn)), _BEST_CARD


def _best_card(view: VastView, cards: tuple[Card, ...]) -> Card:
    if Card.CHASE in cards and not view.table.crystals_lacking(view.rules):
        return Card.CHASE
    return min(cards, key=_CARDS.index)


# Move and Act: escape if it can, smash if it can, and else look for Crystals


_END = Action(Verb.END), marked("Nothing more is worth doing this turn.")
_WINS = marked("Entering the Entrance now wins.")
_HOMEWARDS = marked("It is the nearest that you can get to the Entrance.")
_TO_VANISH = marked("From that Crystal tile, Blink can take you to the Entrance.")
_TO_SMASH = marked("There is a Crystal there, and you have the attack to smash it.")
_TO_OPEN_UP = marked("No Dark tile hides a Crystal yet, and a Flare brings in new tiles.")

# More Crystals in sight than this would only hasten the Collapse.
STOCK = 2
# Against 1 for finding a Crystal: a tile drawn from the stack, a Treasure, ending the turn on a
# Crystal or a step nearer to one, and any point spent.
HASTE, A_TREASURE, ON_A_CRYSTAL, A_STEP_NEARER, EFFORT = 0.035, 0.15, 0.25, 0.12, 0.005


def _act(view: VastView) -> Advice:
    if view.table.may_escape(view.rules):
        return _escape(view)
    return _underfoot(view) or _run_at_a_crystal(view) or _explore(view)


def _escape(view: VastView) -> Advice:
    rules, table = view.rules, view.table
    budget = movement_at_hand(rules, table)
    ways = routes(rules, table, budget)
    if ENTRANCE in ways and table.here != ENTRANCE:
        return Action(Verb.GO, ENTRANCE), _WINS
    if table.can_spend(Card.BLINK) and table.underfoot.is_crystal:
        return Action(Verb.VANISH, ENTRANCE), _WINS
    if table.can_spend(Card.BLINK):
        for space in ways:
            if table.cave[space].is_crystal:
                return Action(Verb.GO, space), _TO_VANISH
    for card in (Card.CHASE, Card.SNEAK):
        if table.can_spend(card) and (budget or card is Card.CHASE):
            return Action(Verb.SPEND, card=card), marked("Nothing matters now but the Entrance.")
    nearest = min(ways, key=lambda space: (distance(space, ENTRANCE), ways[space].cost))
    return _END if nearest == table.here else (Action(Verb.GO, nearest), _HOMEWARDS)


def _underfoot(view: VastView) -> Advice | None:
    rules, table = view.rules, view.table
    tile = table.underfoot
    if tile.holds(Room.CRYSTAL):
        if attack_at_hand(rules, table) >= rules.smash:
            reason = marked("Each Crystal is a step to the goal, and a free move.")
            return Action(Verb.SMASH), reason
        if _can_smash(view):
            reason = marked("It gives the attack to smash this Crystal.")
            return Action(Verb.SPEND, card=Card.HUNT), reason
    elif tile.holds(Room.TREASURE) and table.seizing:
        return Action(Verb.COLLECT), marked("Seize makes it free.")
    elif tile.holds(Room.TREASURE) and table.can_spend(Card.SEIZE):
        reason = marked("It takes this Treasure for nothing, and draws more cards.")
        return Action(Verb.SPEND, card=Card.SEIZE), reason
    elif not tile.lit:
        worth_a_look = tile.face is None or tile.face.room in (Room.CRYSTAL, Room.TREASURE)
        if table.scoured and worth_a_look:
            return Action(Verb.REVEAL), marked("There is something on it to take.")
        if table.unused(Card.SCOUR) and worth_a_look:
            return Action(Verb.SCOUR), marked("A look costs nothing.")
    return None


def _can_smash(view: VastView) -> bool:
    rules, table = view.rules, view.table
    more = rules.terror.hunt_once - rules.terror.hunt if table.can_spend(Card.HUNT) else 0
    return attack_at_hand(rules, table) + max(0, more) >= rules.smash


def _run_at_a_crystal(view: VastView) -> Advice | None:
    rules, table = view.rules, view.table
    crystals = table.spaces_holding(Room.CRYSTAL)
    if not crystals or not _can_smash(view):
        return None
    budget = movement_at_hand(rules, table)
    more = rules.terror.chase_once - rules.terror.chase if table.can_spend(Card.CHASE) else 0
    ways = routes(rules, table, budget + max(0, more))

    def effort(space: int) -> tuple[bool, float]:
        # In the Collapse, a Crystal at the edge will not wait.
        cost = ways[space].cost
        return cost > budget, cost + table.collapsing * touching(table.cave, space)

    target = min((space for space in crystals if space in ways), key=effort, default=None)
    cost = ways[target].cost if target else budget + 1
    blinks = table.unused(Card.BLINK) and table.underfoot.is_crystal
    if blinks and rules.terror.blink_cost <= min(budget, cost - 1) and table.here not in crystals:
        return Action(Verb.BLINK, crystals[0]), _TO_SMASH
    if target is None:
        return None
    if cost > budget:
        return Action(Verb.SPEND, card=Card.CHASE), marked("It brings a Crystal within reach.")
    return Action(Verb.GO, target), _TO_SMASH


class _Outlook:
    """What it is worth to be on a space, with some movement left."""

    def __init__(self, view: VastView) -> None:
        self._view, table = view, view.table
        self._crystals = table.spaces_holding(Room.CRYSTAL)
        wanted = len(self._crystals) < min(STOCK, table.crystals_lacking(view.rules))
        chances = _hunches(view)
        self.is_barren = not any(chances.values())
        # Revealing a tile at the edge draws on the stack, which brings the Collapse nearer.
        # But while no Dark tile can hide a Crystal, new tiles are just what is needed.
        haste = 0 if not table.top else -HASTE if self.is_barren else HASTE
        self._finds = {
            space: wanted * chance - haste * (4 - touching(table.cave, space))
            for space, chance in chances.items()
        }

    def flaring(self, space: int, left: int) -> float:
        flares = min(3, left // self._view.rules.costs.flare)
        if not flares:
            return 0
        return around(self._finds, space) * (1 - 0.5**flares) - EFFORT

    def collecting(self, space: int, left: int) -> float:
        rules, table = self._view.rules, self._view.table
        if not table.cave[space].holds(Room.TREASURE):
            return 0
        if table.can_spend(Card.SEIZE):
            return 0.5
        completes = (table.treasures + 1) % rules.treasure_set == 0
        return A_TREASURE * (1 + completes) * (left >= collecting_cost(rules, table))

    def waiting(self, space: int) -> float:
        """Ending the turn near a Crystal saves movement on the next."""
        if not self._crystals:
            return A_STEP_NEARER * around(self._finds, space)
        gap = min([distance(space, crystal) for crystal in self._crystals])
        return ON_A_CRYSTAL * (gap == 0) - A_STEP_NEARER * gap

    def worth(self, space: int, left: int) -> float:
        return max(self.flaring(space, left), self.collecting(space, left)) + self.waiting(space)


def _explore(view: VastView) -> Advice:
    rules, table = view.rules, view.table
    budget, here = movement_at_hand(rules, table), table.here
    if not budget:
        return _END
    outlook, ways = _Outlook(view), routes(rules, table, budget)

    def worth(way: tuple[int, Route]) -> float:
        return outlook.worth(way[0], budget - way[1].cost) - EFFORT * way[1].cost

    best, route = max(ways.items(), key=worth)
    left = budget - route.cost
    flaring, collecting = outlook.flaring(best, left), outlook.collecting(best, left)
    if flaring > collecting and outlook.is_barren:
        return Action(Verb.FLARE) if best == here else Action(Verb.GO, best), _TO_OPEN_UP
    if best == here and flaring > collecting:
        return Action(Verb.FLARE), marked("Revealing tiles here is the best way to find a Crystal.")
    if best == here and collecting:
        reason = marked("Treasures lead to Terror cards, and no Crystal is lost by it.")
        return Action(Verb.COLLECT), reason
    if best == here:
        return _END
    if flaring > collecting:
        return Action(Verb.GO, best), marked("A Flare from there has the best hope of a Crystal.")
    if collecting:
        return Action(Verb.GO, best), marked("There is a Treasure there, and time to collect it.")
    return Action(Verb.GO, best), marked("It is a better place to begin the next turn.")


def _skitter(view: VastView) -> Advice:
    return _land(view, Verb.SKITTER, hideouts(view.table))


def _push(view: VastView) -> Advice:
    return _land(view, Verb.PUSH, open_neighbours(view.table.cave, view.table.here))


def _land(view: VastView, verb: Verb, spaces: list[int]) -> Advice:
    rules, table = view.rules, view.table
    if table.may_escape(rules):
        return Action(verb, min(spaces, key=lambda space: distance(space, ENTRANCE))), _HOMEWARDS
    outlook, left = _Outlook(view), movement_at_hand(rules, table)
    crystals = table.spaces_holding(Room.CRYSTAL) if _can_smash(view) else []

    def worth(space: int) -> float:
        again = any(distance(space, crystal) <= left for crystal in crystals)
        return again + outlook.worth(space, left)

    reason = marked("It is the best place from which to find or reach the next Crystal.")
    return Action(verb, max(spaces, key=worth)), reason


# Shaping the Cave: turning, placing and removing tiles


# For a new tile, against 1 for each tile that it touches: a Dark tile around it, and a step away.
AMONG_DARK, FROM_THE_ENTRANCE, FROM_THE_GHOUL = 0.5, 0.15, 0.3
# For a removal, against 1 for a Crystal tile: loosening one beside it, and a step from the Ghoul.
EXPOSING, FAR_AWAY = 0.15, 0.02


def _begin(view: VastView) -> Advice:
    return Action(Verb.BEGIN), marked("The game starts with four Dark tiles beside the Entrance.")


def _start(view: VastView) -> Advice:
    space = unoccupied_dark(view.table)[0]
    return Action(Verb.START, space), marked("None of the first four tiles hides a Crystal.")


def _turn(view: VastView) -> Advice:
    cave, space = view.table.cave, view.table.marked[0]

    def worth(walls: int) -> float:
        total = 0.0
        for side, step, facing in SIDES:
            if walls & side:
                beyond = cave.get(space + step)
                if beyond is None:
                    total += 1
                elif not beyond.walls & facing:
                    total -= 0.5 * (2 if space + step in (ENTRANCE, view.table.ghoul) else 1)
        return total

    reason = marked("Walls that face outwards block no way, and save tiles from the stack.")
    return Action(Verb.WALLS, walls=max(turnings(view.table), key=worth)), reason


def _place(view: VastView) -> Advice:
    table, cave = view.table, view.table.cave
    dark = {space: 1.0 for space, tile in cave.items() if not tile.lit}
    crystals = {space for space, tile in cave.items() if tile.is_crystal}

    def worth(space: int) -> float:
        return (
            touching(cave, space)
            + AMONG_DARK * around(dark, space)
            + sum([space + step in crystals for step in STEPS])
            - FROM_THE_ENTRANCE * distance(space, ENTRANCE)
            - FROM_THE_GHOUL * distance(space, table.here)
        )

    reason = marked(
        "A tight Cave shortens walks, gives each Flare more to reveal, and shields Crystals."
    )
    return Action(Verb.PLACE, max(border(cave), key=worth)), reason


def _remove(view: VastView) -> Advice:
    table, cave = view.table, view.table.cave
    falling = next_to_fall(table)
    chances = _hunches(view) if len(falling) > 1 else {}

    def harm(space: int) -> float:
        total = chances.get(space, 0) + cave[space].holds(Room.CRYSTAL)
        for step in STEPS:
            if (tile := cave.get(space + step)) and (left := touching(cave, space + step) - 1) < 3:
                stake = tile.is_crystal + tile.holds(Room.CRYSTAL) + chances.get(space + step, 0)
                total += EXPOSING * stake * (3 - left)
        return total - FAR_AWAY * distance(space, table.here)

    reason = marked("Of the tiles that may go, this one puts the Crystals at least risk.")
    return Action(Verb.REMOVE, min(falling, key=harm)), reason


_ADVISERS: dict[str, Callable[[VastView], Advice]] = {
    Phase.SET_UP: _begin,
    Phase.START: _start,
    Phase.ROLL: _roll,
    Phase.REROLL: _reroll,
    Phase.DRAW: _draw,
    Phase.KEEP: _keep,
    Phase.CHOOSE: _choose,
    Phase.ACT: _act,
    Phase.SKITTER: _skitter,
    Phase.PUSH: _push,
    Phase.TURN: _turn,
    Phase.PLACE: _place,
    Phase.REMOVE: _remove,
}


# Prospects


# A logistic regression on games that `greedy` played at every level, with both Ghouls and both
# numbers of dice. `python -m tests.games.vast.fit_prospects` fits them again.
WEIGHTS = {
    "base": 1.266,
    "lacking": -1.113,
    "may escape": 2.175,
    "in sight": 0.791,
    "one in sight": 0.272,
    "stack": 0.056,
    "root of stack": 0.411,
    "tiles fallen": 0.012,
    "crystal tiles to spare": 0.458,
    "revealed": -0.347,
    "cards": 0.332,
    "lacking, with two dice": -0.227,
    "lacking, if vile": 0.045,
    "lacking, in the collapse": -0.174,
}


def signs(rules: Rules, stack: Stack, table: VastTable) -> dict[str, float]:
    lacking, lost = table.crystals_lacking(rules), table.crystal_tiles_lost
    in_sight, fewer_dice = len(table.spaces_holding(Room.CRYSTAL)), MOST_DICE - rules.dice
    left = stack.size - table.laid
    return {
        "base": 1,
        "lacking": lacking,
        "may escape": not lacking,
        "in sight": min(in_sight, lacking),
        "one in sight": min(in_sight, lacking, 1),
        "stack": left,
        "root of stack": left**0.5,
        "tiles fallen": len(table.collapsed),
        "crystal tiles to spare": rules.collapse_at - lost,
        "revealed": table.crystal_tiles_revealed,
        "cards": len(table.hand),
        "lacking, with two dice": lacking * fewer_dice * (not rules.chart),
        "lacking, if vile": lacking * bool(rules.chart),
        "lacking, in the collapse": lacking * table.collapsing,
    }


def prospects(rules: Rules, stack: Stack, table: VastTable) -> list[float] | None:
    """The guess is made only as a turn begins."""
    if table.phase not in (Phase.START, Phase.CHOOSE):
        return None
    rating = math.fsum(WEIGHTS[name] * size for name, size in signs(rules, stack, table).items())
    return shares([rating, 0])[:1]
