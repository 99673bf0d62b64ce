"""Move and Act: escape if it can, smash if it can, and else look for Crystals."""

from ghoulash_lab.games.vast import points
from ghoulash_lab.games.vast.actions import Action, Verb
from ghoulash_lab.games.vast.bots.sense import Advice, around, hunches
from ghoulash_lab.games.vast.cave import ENTRANCE, distance, open_neighbours, touching
from ghoulash_lab.games.vast.movement import Route, hideouts, routes
from ghoulash_lab.games.vast.options import Card, Room
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import marked

_END = Action(Verb.END), marked("Nothing more is worth doing this turn.")
_WINS = marked("Entering the Entrance now wins.")
_HOMEWARDS = marked("It is the nearest that you can get to the Entrance.")
_TO_SMASH = marked("There is a Crystal there, and you have the attack to smash it.")
_TO_OPEN_UP = marked("No Dark tile hides a Crystal yet, and a Flare brings in new tiles.")

# More Crystals in sight than this would only hasten the Collapse.
STOCK = 2
# Against 1 for finding a Crystal: a tile drawn from the stack, a Treasure, ending the turn on a
# Crystal or a step nearer to one, and any point spent.
HASTE, A_TREASURE, ON_A_CRYSTAL, A_STEP_NEARER, EFFORT = 0.035, 0.15, 0.25, 0.12, 0.005


def act(view: VastView) -> Advice:
    if view.table.may_escape(view.rules):
        return _escape(view)
    return _underfoot(view) or _run_at_a_crystal(view) or _explore(view)


def _escape(view: VastView) -> Advice:
    rules, table = view.rules, view.table
    budget = points.movement_at_hand(rules, table)
    ways = routes(rules, table, budget)
    if ENTRANCE in ways and table.here != ENTRANCE:
        return Action(Verb.GO, ENTRANCE), _WINS
    if table.can_spend(Card.BLINK) and table.underfoot.is_crystal:
        return Action(Verb.VANISH, ENTRANCE), _WINS
    for card in (Card.CHASE, Card.SNEAK):
        if table.can_spend(card) and (budget or card is Card.CHASE):
            return Action(Verb.SPEND, card=card), marked("Nothing matters now but the Entrance.")
    nearest = min(ways, key=lambda space: (distance(space, ENTRANCE), ways[space].cost))
    return _END if nearest == table.here else (Action(Verb.GO, nearest), _HOMEWARDS)


def _underfoot(view: VastView) -> Advice | None:
    rules, table = view.rules, view.table
    tile = table.underfoot
    if tile.holds(Room.CRYSTAL):
        if points.attack_at_hand(rules, table) >= rules.smash:
            return Action(Verb.SMASH), marked(
                "Each Crystal is a step to the goal, and a free move."
            )
        if _can_smash(view):
            return Action(Verb.SPEND, card=Card.HUNT), marked(
                "It gives the attack to smash this Crystal."
            )
    elif tile.holds(Room.TREASURE) and table.seizing:
        return Action(Verb.COLLECT), marked("Seize makes it free.")
    elif tile.holds(Room.TREASURE) and table.can_spend(Card.SEIZE):
        return Action(Verb.SPEND, card=Card.SEIZE), marked(
            "It takes this Treasure for nothing, and draws more cards."
        )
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
    return points.attack_at_hand(rules, table) + max(0, more) >= rules.smash


def _run_at_a_crystal(view: VastView) -> Advice | None:
    rules, table = view.rules, view.table
    crystals = table.spaces_holding(Room.CRYSTAL)
    if not crystals or not _can_smash(view):
        return None
    budget = points.movement_at_hand(rules, table)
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
        chances = hunches(view)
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
        return A_TREASURE * (1 + completes) * (left >= points.collecting_cost(rules, table))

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
    budget, here = points.movement_at_hand(rules, table), table.here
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
        return Action(Verb.COLLECT), marked(
            "Treasures lead to Terror cards, and no Crystal is lost by it."
        )
    if best == here:
        return _END
    if flaring > collecting:
        return Action(Verb.GO, best), marked("A Flare from there has the best hope of a Crystal.")
    if collecting:
        return Action(Verb.GO, best), marked("There is a Treasure there, and time to collect it.")
    return Action(Verb.GO, best), marked("It is a better place to begin the next turn.")


def skitter(view: VastView) -> Advice:
    return _land(view, Verb.SKITTER, hideouts(view.table))


def push(view: VastView) -> Advice:
    return _land(view, Verb.PUSH, open_neighbours(view.table.cave, view.table.here))


def _land(view: VastView, verb: Verb, spaces: list[int]) -> Advice:
    rules, table = view.rules, view.table
    if table.may_escape(rules):
        return Action(verb, min(spaces, key=lambda space: distance(space, ENTRANCE))), _HOMEWARDS
    outlook, left = _Outlook(view), points.movement_at_hand(rules, table)
    crystals = table.spaces_holding(Room.CRYSTAL) if _can_smash(view) else []

    def worth(space: int) -> float:
        again = any(distance(space, crystal) <= left for crystal in crystals)
        return again + outlook.worth(space, left)

    return Action(verb, max(spaces, key=worth)), marked(
        "It is the best place from which to find or reach the next Crystal."
    )
