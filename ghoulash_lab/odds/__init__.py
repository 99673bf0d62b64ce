"""Exact odds. A chance, distribution or curve can `explain()`, `plot()` and `simulate()` itself.

>>> from ghoulash_lab import odds
>>> odds.weak_spot().at_least(3)
Chance(1/2, 50%)
"""

import functools
import importlib
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ghoulash_lab.games.last_game.odds.battle import beat_ghoul
    from ghoulash_lab.games.last_game.odds.battle_map import battle_map
    from ghoulash_lab.games.last_game.odds.discards import best_discard, fresh_hand
    from ghoulash_lab.games.last_game.odds.survival import battles_to_death
    from ghoulash_lab.games.last_game.odds.worth import token_worth
    from ghoulash_lab.games.paper.odds.duel import duel
    from ghoulash_lab.games.paper.odds.habit import habit
    from ghoulash_lab.games.paper.odds.weak_spot import weak_spot
    from ghoulash_lab.games.paper.odds.wounds import wounds_to_death
    from ghoulash_lab.odds import city, vast
    from ghoulash_lab.odds.routes import isotope, route
    from ghoulash_lab.odds.sweeps import race, sweep
    from ghoulash_lab.probability import Chance, Curve, Distribution

__all__ = [
    "Chance",
    "Curve",
    "Distribution",
    "battle_map",
    "battles_to_death",
    "beat_ghoul",
    "best_discard",
    "city",
    "duel",
    "fresh_hand",
    "habit",
    "isotope",
    "race",
    "route",
    "sweep",
    "token_worth",
    "vast",
    "weak_spot",
    "wounds_to_death",
]

# Loaded on first use, so that a question waits for no other's code. A name in `__all__` that is not
# here is a module of this package.
_HOMES = {
    "Chance": "probability",
    "Curve": "probability",
    "Distribution": "probability",
    "battle_map": "games.last_game.odds.battle_map",
    "battles_to_death": "games.last_game.odds.survival",
    "beat_ghoul": "games.last_game.odds.battle",
    "best_discard": "games.last_game.odds.discards",
    "fresh_hand": "games.last_game.odds.discards",
    "token_worth": "games.last_game.odds.worth",
    "duel": "games.paper.odds.duel",
    "habit": "games.paper.odds.habit",
    "weak_spot": "games.paper.odds.weak_spot",
    "wounds_to_death": "games.paper.odds.wounds",
    "isotope": "odds.routes",
    "route": "odds.routes",
    "race": "odds.sweeps",
    "sweep": "odds.sweeps",
}
_WITH_ANY_GAME = [name for name, home in _HOMES.items() if home.startswith("games.last_game")]


def _with_any_game(question: Callable[..., Any]) -> Callable[..., Any]:
    """Let `game=` be an id or a file too: a game's own odds cannot reach the catalog."""

    @functools.wraps(question)
    def ask(*args: Any, **options: Any) -> Any:
        if options.get("game") is not None:
            from ghoulash_lab import catalog

            options["game"] = catalog.game(options["game"])
        return question(*args, **options)

    ask.__module__ = __name__  # where pickle must look for it
    return ask


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name in _HOMES:
            found = getattr(importlib.import_module(f"ghoulash_lab.{_HOMES[name]}"), name)
            # Kept, since pickle needs the same function each time.
            return globals().setdefault(
                name, _with_any_game(found) if name in _WITH_ANY_GAME else found
            )
        if name in __all__:
            return importlib.import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
