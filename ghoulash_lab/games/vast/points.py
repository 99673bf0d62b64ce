"""Movement and attack points, and paying with them.

Chase, Hunt and Boost dice are called on only when the points run short. Until then a card can
still be spent once for all, and a Boost die can still go either way.
"""

from ghoulash_lab.games.vast.options import Card, Rules
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.state import VastTable
from ghoulash_lab.games.vast.terror import use


def movement_at_hand(rules: Rules, table: VastTable) -> int:
    boosted = table.boosts * rules.chart.boost_movement if rules.chart else 0
    return table.movement + table.unused(Card.CHASE) * rules.terror.chase + boosted


def attack_at_hand(rules: Rules, table: VastTable) -> int:
    boosted = table.boosts * rules.chart.boost_attack if rules.chart else 0
    return table.attack + table.bonus + table.unused(Card.HUNT) * rules.terror.hunt + boosted


def collecting_cost(rules: Rules, table: VastTable) -> int:
    if table.seizing:
        return 0
    return rules.terror.seize_cost if Card.SEIZE in table.hand else rules.costs.collect


def tiles_due(rules: Rules, table: VastTable, chosen: tuple[int, ...]) -> int:
    """Alone in the Dark II: the tiles to place or remove at the end of a turn with these dice."""
    die = rules.chart.rows[chosen[0]][0] if rules.chart else chosen[1]
    return max(die, table.crystal_tiles_revealed)


def pay_movement(ref: Referee, cost: int) -> None:
    table = ref.table
    while table.movement < cost:
        if table.unused(Card.CHASE):
            use(ref, Card.CHASE)
            table.movement += ref.rules.terror.chase
        else:
            boost_movement(ref)
    table.movement -= cost


def pay_attack(ref: Referee, cost: int) -> None:
    """The Ghoul spends discs. The Vile Ghoul's Attack stays, and only its bonus goes."""
    table = ref.table
    while table.attack + table.bonus < cost:
        if table.unused(Card.HUNT):
            use(ref, Card.HUNT)
            add_attack(ref, ref.rules.terror.hunt)
        else:
            boost_attack(ref)
    if ref.rules.chart:
        table.bonus = 0
    else:
        table.attack -= cost


def add_attack(ref: Referee, points: int) -> None:
    if ref.rules.chart:
        ref.table.bonus += points
    else:
        ref.table.attack += points


def boost_movement(ref: Referee) -> None:
    assert ref.rules.chart
    ref.table.boosts -= 1
    ref.table.movement += ref.rules.chart.boost_movement
    ref.tell("{who} spends a Boost die on movement.")


def boost_attack(ref: Referee) -> None:
    assert ref.rules.chart
    ref.table.boosts -= 1
    ref.table.bonus += ref.rules.chart.boost_attack
    ref.tell("{who} spends a Boost die on the attack.")
