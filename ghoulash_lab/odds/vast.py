"""The Ghoul of Vast: The Crystal Caverns at a table: its odds, line-ups and look-ups.

>>> from ghoulash_lab import odds
>>> odds.vast.attack(defense=2, movement=4, dice=3)
Chance(17/24, 70.83%)
"""

import functools
from collections.abc import Callable
from typing import Any, TypeVar, cast

from ghoulash_lab import catalog
from ghoulash_lab.games.vast.odds import attack as _attack
from ghoulash_lab.games.vast.odds import dice as _dice
from ghoulash_lab.games.vast.odds import fury as _fury
from ghoulash_lab.games.vast.options import GHOUL, VILE_GHOUL
from ghoulash_lab.games.vast.table.line_up import line_up
from ghoulash_lab.games.vast.table.sheets import look_up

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

_Question = TypeVar("_Question", bound=Callable[..., Any])


def _with_any_box(question: _Question) -> _Question:
    """Let `game=` be a file too. The two ids need only their data, and load no game."""

    @functools.wraps(question)
    def ask(*args: Any, game: catalog.GameLike | None = None, **options: Any) -> Any:
        if game is not None and not (isinstance(game, str) and game in (GHOUL, VILE_GHOUL)):
            game = catalog.game(game)
        return question(*args, game=game, **options)

    ask.__module__ = __name__  # where pickle must look for it
    return cast(_Question, ask)


terror = _with_any_box(_dice.terror)
pairs = _with_any_box(_dice.pairs)
attack = _with_any_box(_attack.attack)
smash = _with_any_box(_attack.smash)
defense = _with_any_box(_attack.defense)
gem_trap = _with_any_box(_dice.gem_trap)
turns_to_goal = _with_any_box(_fury.turns_to_goal)
