"""The rule that an action in Move and Act breaks, or nothing."""

from ghoulash_lab.games.vast import points
from ghoulash_lab.games.vast.actions import UNAIDED, Action, Verb
from ghoulash_lab.games.vast.movement import routes
from ghoulash_lab.games.vast.options import Room, Rules
from ghoulash_lab.games.vast.state import Table


def objection(rules: Rules, table: Table, action: Action) -> str:
    short = f"movement, and you have {points.movement_at_hand(rules, table)}"
    match action.verb:
        case Verb.GO if action.space not in table.cave:
            return "there is no tile there"
        case Verb.GO if action.space == table.ghoul:
            return "you are there already"
        case Verb.GO:
            route = routes(rules, table, 10_000, action.word != UNAIDED).get(action.space)
            return f"it costs {route.cost} {short}" if route else "you would stop on the way"
        case Verb.FLARE if not action.word:
            return f"it costs {rules.costs.flare} {short}"
        case Verb.COLLECT if table.underfoot.holds(Room.TREASURE):
            return f"it costs {points.collecting_cost(rules, table)} {short}"
        case Verb.SMASH if table.underfoot.holds(Room.CRYSTAL):
            attack = points.attack_at_hand(rules, table)
            return f"it takes {rules.smash} attack, and you have {attack}"
        case Verb.COLLECT | Verb.SMASH:
            return "there is none on your tile"
        case Verb.SPEND if action.card not in table.hand:
            return "you do not hold that card"
        case Verb.SPEND if action.card in table.spent:
            return "you have spent one like it this turn"
        case Verb.SPEND if action.card and not table.unused(action.card):
            return "you have used its other effect this turn"
    return ""
