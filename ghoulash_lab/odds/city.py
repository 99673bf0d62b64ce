"""Exact odds for the City of 1982. Each question takes `game=`, to change the options."""

from collections.abc import Iterable

from ghoulash_lab import catalog
from ghoulash_lab.errors import OptionError, known_keywords
from ghoulash_lab.games.city import odds as _odds
from ghoulash_lab.games.city.game import CityGame
from ghoulash_lab.probability import Chance, Distribution

__all__ = ["caches", "crossing", "fight"]


@known_keywords
def fight(
    bullets: int | None = None,
    *,
    wounds: int = 0,
    game: catalog.GameLike = "city",
) -> Distribution:
    """The wounds taken in one fight, firing until the pistol is empty and then stabbing.

    Args:
        bullets: How many are in the pistol. By default, a full clip.
        wounds: The unbandaged wounds so far. The count stops at the wound that kills.

    >>> fight(bullets=2)
    Distribution(0–8 wounds, mean 7/2)
    """
    return _odds.fight(_city(game), bullets, wounds)


@known_keywords
def caches(
    held: Iterable[int] = (),
    *,
    stolen: Iterable[int] = (),
    goal: int | None = None,
    game: catalog.GameLike = "city",
) -> Distribution:
    """How many more caches it takes to reach the goal.

    Args:
        held: The weights of the caches that are carried or secured.
        stolen: The weights of those that scavengers took.
        goal: The pounds to reach. By default, the game's 30.

    >>> caches().at_most(5)
    Chance(29/84, 34.52%)
    """
    return _odds.caches(_city(game), held, stolen, goal)


@known_keywords
def crossing(
    building: int = 1,
    *,
    squares: int | None = None,
    entered: int = 0,
    met: int = 0,
    game: catalog.GameLike = "city",
) -> Chance:
    """The chance of crossing a building without a Ghoul's attack.

    Args:
        building: Its number, as on the board.
        squares: How many new squares the way enters. By default, those on the shortest way
            between the two doorways that are furthest apart.
        entered: How many of its squares were entered before.
        met: How many of those were Ghoul Attack Spots.

    >>> crossing(4, squares=8)
    Chance(1235/2162, 57.12%)
    """
    return _odds.crossing(_city(game), building, squares, entered, met)


def _city(game: catalog.GameLike) -> CityGame:
    rules = catalog.game(game)
    if not isinstance(rules, CityGame):
        raise OptionError(f"These odds are for the City, not {rules.id!r}. Pass gl.game('city').")
    return rules
