"""The Ghoul of Vast: The Crystal Caverns at a table: its odds, line-ups and look-ups.

>>> from ghoulash_lab import odds
>>> odds.vast.attack(defense=2, movement=4, dice=3)
Chance(17/24, 70.83%)
"""

from ghoulash_lab.games.vast.odds import attack as _attack
from ghoulash_lab.games.vast.odds import defense as _defense
from ghoulash_lab.games.vast.odds import fury as _fury
from ghoulash_lab.games.vast.odds import gem as _gem
from ghoulash_lab.games.vast.odds import pairs as _pairs
from ghoulash_lab.games.vast.odds import terror as _terror
from ghoulash_lab.games.vast.table.line_up import line_up
from ghoulash_lab.games.vast.table.look_ups import look_up
from ghoulash_lab.odds import _with_any_game

__all__ = [
    "attack",
    "defense",
    "gem_trap",
    "line_up",
    "look_up",
    "pairs",
    "smash",
    "terror",
    "turns_to_goal",
]

terror = _with_any_game(_terror.terror, __name__)
pairs = _with_any_game(_pairs.pairs, __name__)
attack = _with_any_game(_attack.attack, __name__)
smash = _with_any_game(_attack.smash, __name__)
defense = _with_any_game(_defense.defense, __name__)
gem_trap = _with_any_game(_gem.gem_trap, __name__)
turns_to_goal = _with_any_game(_fury.turns_to_goal, __name__)
