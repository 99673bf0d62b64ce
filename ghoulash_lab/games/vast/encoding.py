"""The solo game in numbers, for a learning agent.

The Cave has no fixed edge, so it is a table with a row for each tile, in the order of laying. A
space is pressed as two keys: how far south of the Entrance it is, and how far east.
"""

from collections.abc import Sequence

from ghoulash_lab.engine.encoding import Encoder, Feature, matrix, one_hot, vector
from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.cave import LETTERS, Tile, offset, wall_letters
from ghoulash_lab.games.vast.move_and_act import attack_at_hand, movement_at_hand
from ghoulash_lab.games.vast.options import MOST_DICE, MOST_POINTS, Card, Room, Rules, Symbol
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import ATTACK, MOVEMENT, Action, Phase, VastTable, Verb
from ghoulash_lab.games.vast.view import VastView


class VastEncoder(Encoder[Action, VastView]):
    def __init__(self, rules: Rules, stack: Stack) -> None:
        self._rules, self._size = rules, stack.size

    def keys(self) -> Sequence[str]:
        reach = range(-self._size, self._size + 1)
        return [
            *map(str, Verb),
            *(f"{way} {steps}" for way in ("south", "east") for steps in reach),
            *(f"die {face}" for face in range(1, self._rules.sides + 1)),
            *(f"card {card}" for card in Card),
            *(f"walls {wall_letters(walls)}" for walls in range(1, 15)),
            *words.DRAGON_FACES,
            MOVEMENT,
            ATTACK,
        ]

    def spell(self, action: Action) -> tuple[str, ...]:
        east, south = offset(action.space)
        return (
            str(action.verb),
            *([f"south {south}", f"east {east}"] if action.space else []),
            *(f"die {die}" for die in action.dice),
            *([f"card {action.card}"] if action.card else []),
            *([f"walls {wall_letters(action.walls)}"] if action.walls else []),
            *([action.word] if action.word else []),
        )

    def features(self, view: VastView, seat: int) -> dict[str, Feature]:
        rules, table = self._rules, view.table
        known = {tile.serial: self._tile(table, space, tile) for space, tile in table.cave.items()}
        known |= {tile.serial: self._tile(table, None, tile) for tile in table.collapsed}
        blank = [0.0] * len(known[-1])
        piles = (table.hand, table.used, table.spent, table.shuffled, table.under, table.drawn)
        faces = range(1, rules.sides + 1)
        counts = (
            *(table.movement, table.attack, table.bonus, table.boosts, table.fury, table.draws),
            *(movement_at_hand(rules, table), attack_at_hand(rules, table)),
            *(table.tiles_due, table.treasures),
        )
        return {
            "phase": one_hot(table.phase, Phase),
            "tiles": matrix([known.get(serial, blank) for serial in range(self._size)]),
            "top": one_hot(table.top, Symbol),
            "called": one_hot(table.called, Symbol),
            "dragon_die": one_hot(table.dragon, range(len(rules.dragon_die))),
            "dice": matrix(
                [
                    [dice.count(face) / MOST_DICE for face in faces]
                    for dice in (table.dice, table.chosen, table.slid)
                ]
            ),
            "cards": matrix(
                [[p.count(c) / max(1, rules.terror.copies[c]) for c in Card] for p in piles]
            ),
            "points": vector(min(1, count / MOST_POINTS) for count in counts),
            "progress": vector(
                [
                    min(1, table.smashed / rules.crystal_goal),
                    table.laid / self._size,
                    table.crystal_tiles_lost / rules.collapse_at,
                    *(table.may_escape(rules), table.collapsing, table.seizing, table.scoured),
                ]
            ),
        }

    def _tile(self, table: VastTable, space: int | None, tile: Tile) -> list[float]:
        place = (0.5 + steps / 2 / self._size for steps in offset(space)) if space else (0, 0)
        return [
            *(space is not None, space is None, *place),
            *(space is not None and space == table.ghoul, space in table.marked[:1]),
            *(tile.symbol is symbol for symbol in Symbol),
            *(tile.face is not None and tile.face.room is room for room in Room),
            *(bool(tile.walls & side) for side in LETTERS),
            *(tile.lit, tile.token),
        ]
