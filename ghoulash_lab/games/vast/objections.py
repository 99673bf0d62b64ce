"""The rule that an action in Move and Act breaks, or nothing."""

from ghoulash_lab.games.vast import points
from ghoulash_lab.games.vast.actions import UNAIDED, Action, Verb
from ghoulash_lab.games.vast.movement import routes
from ghoulash_lab.games.vast.options import Room, Rules
from ghoulash_lab.games.vast.state import VastTable
from ghoulash_lab.language import marked


def objection(rules: Rules, table: VastTable, action: Action) -> str:
    def costs(cost: int) -> str:
        have = points.movement_at_hand(rules, table)
        return marked("it costs {cost} movement, and you have {have}", cost=cost, have=have)

    match action.verb:
        case Verb.GO if action.space not in table.cave:
            return marked("there is no tile there")
        case Verb.GO if action.space == table.ghoul:
            return marked("you are there already")
        case Verb.GO:
            route = routes(rules, table, 10_000, action.word != UNAIDED).get(action.space)
            return costs(route.cost) if route else marked("you would stop on the way")
        case Verb.FLARE if not action.word:
            return costs(rules.costs.flare)
        case Verb.COLLECT if table.underfoot.holds(Room.TREASURE):
            return costs(points.collecting_cost(rules, table))
        case Verb.SMASH if table.underfoot.holds(Room.CRYSTAL):
            attack = points.attack_at_hand(rules, table)
            return marked(
                "it takes {cost} attack, and you have {have}", cost=rules.smash, have=attack
            )
        case Verb.COLLECT | Verb.SMASH:
            return marked("there is none on your tile")
        case Verb.SPEND if action.card not in table.hand:
            return marked("you do not hold that card")
        case Verb.SPEND if action.card in table.spent:
            return marked("you have spent one like it this turn")
        case Verb.SPEND if action.card and not table.unused(action.card):
            return marked("you have used its other effect this turn")
    return ""
