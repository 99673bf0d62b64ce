"""Exact odds. A chance, distribution or curve can `explain()`, `plot()` and `simulate()` itself.

>>> from ghoulash_lab import odds
>>> odds.weak_spot().at_least(3)
Chance(1/2, 50%)
"""

import functools
import importlib
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import TYPE_CHECKING, Any, ParamSpec, TypeVar

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.errors import OptionError, no_other_options
from ghoulash_lab.games.last_game.odds import battle, discards, survival, worth
from ghoulash_lab.games.paper.grid.odds.answers import Isotope, Route
from ghoulash_lab.games.paper.grid.odds.asking import ask_isotope, ask_route
from ghoulash_lab.games.paper.odds.duel import weak_spot
from ghoulash_lab.games.paper.odds.habit import habit
from ghoulash_lab.games.paper.odds.strategies import duel
from ghoulash_lab.games.paper.odds.sweeps.asking import ask_race, ask_sweep
from ghoulash_lab.games.paper.odds.sweeps.policies import PolicyLike
from ghoulash_lab.games.paper.odds.sweeps.race import Race
from ghoulash_lab.games.paper.odds.sweeps.sweep import Sweep
from ghoulash_lab.games.paper.odds.wounds import wounds_to_death
from ghoulash_lab.probability import Chance, Curve, Distribution

if TYPE_CHECKING:
    from ghoulash_lab.odds import vast

__all__ = [
    "Chance",
    "Curve",
    "Distribution",
    "battles_to_death",
    "beat_ghoul",
    "best_discard",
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

# A game with a module of its own, which is loaded on first use.
_MODULES = ("vast",)

_Options = ParamSpec("_Options")
_Answer = TypeVar("_Answer")


def _with_any_game(question: Callable[_Options, _Answer]) -> Callable[_Options, _Answer]:
    """Let `game=` be an id or a file too: a game's own odds cannot reach the catalog."""

    @functools.wraps(question)
    def ask(*args: Any, **options: Any) -> _Answer:
        if options.get("game") is not None:
            options["game"] = catalog.game(options["game"])
        return question(*args, **options)

    ask.__module__ = __name__  # where pickle must look for it
    return ask


beat_ghoul = _with_any_game(battle.beat_ghoul)
fresh_hand = _with_any_game(discards.fresh_hand)
best_discard = _with_any_game(discards.best_discard)
token_worth = _with_any_game(worth.token_worth)
battles_to_death = _with_any_game(survival.battles_to_death)


def sweep(
    game: catalog.GameLike | View = "house-hunter",
    policy: PolicyLike = "on-sight",
    *,
    seat: int | None = None,
    **options: object,
) -> Sweep:
    """The chance that one player, with no opponent, destroys the Ghouls and lives.

    Args:
        game: A paper game, or a view of one in mid-game, as from `match.view(0)`.
        policy: `"never"`, `"on-sight"`, `"best"`, or two numbers of wounds: `(5, 10)` uses a
            found kit at 5 wounds or more, and goes back for one at 10.
        seat: Whose hunt, in a view. By default the viewer's, or else seat 0.
        **options: The game's numbers, such as `ghouls`, `kits`, `goal` and `wound_limit`, which
            need not fit on its map; and the `wounds` and `spare_kits` to start with.

    >>> sweep("house-hunter", policy="best").win
    Chance(84.90%)
    """
    return ask_sweep(_game_or_view(game), policy, seat, options)


def race(
    game: catalog.GameLike | View = "house-hunter",
    policy: PolicyLike = "on-sight",
    *,
    opponent: PolicyLike | None = None,
    seat: int | None = None,
    **options: object,
) -> Race:
    """The chance that a player wins: by finishing first, or by the other's dying first.

    Args:
        game: As for `sweep`.
        policy: The player's policy. `"best"` is best for a player alone, not for a race: for
            that, see `best_reply()` on the answer.
        opponent: The other player's policy. By default, the same.
        seat: Whose chance. By default a view's viewer, or else seat 0, who moves first.
        **options: As for `sweep`. A pair, such as `wounds=(0, 5)`, gives each seat its own.

    >>> race("house-hunter")
    Race(Player 1 wins 51.36%)
    """
    return ask_race(_game_or_view(game), policy, opponent, seat, options)


def route(
    squares: str | Sequence[str],
    game: catalog.GameLike | View = "ghoul-and-plenty",
    *,
    wounds: int | None = None,
    carrying: str | None = None,
    seat: int | None = None,
    **unknown: object,
) -> Route:
    """The chance to die along a route in the grid edition, with its `wounds` and `lost_turns`.

    Args:
        squares: Where it begins, turns and ends. Two are joined by a straight line if no wall is
            in the way, and otherwise by the safest known way.
        game: A grid scenario, or a view of one in mid-game. The route then begins at the player.
        wounds: The wounds already on the meter.
        carrying: An item in hand, such as `"isotope"`.
        seat: Whose route, in a view. By default the viewer's, or else the mover's.

    >>> route("14-A 14-M", wounds=10)
    Route(17.51% death, 1.97 wounds, 0.34 lost turns)
    """
    no_other_options("route", unknown, ["game", "wounds", "carrying", "seat"])
    return ask_route(squares, _game_or_view(game), wounds, carrying, seat)


def isotope(
    squares: str | Sequence[str] | None = None,
    game: catalog.GameLike | View = "ghoul-and-plenty",
    *,
    ghouls: int | None = None,
    wounds: int | None = None,
    seat: int | None = None,
    **unknown: object,
) -> Isotope:
    """The chance of death that the isotope adds, along a route or over so many `ghouls`.

    The other arguments are as for `route`. The answer has `carrying`, `without` and `extra_wounds`.

    >>> isotope(ghouls=2)
    Isotope(adds 16.67% death: 16.67% against 0%)
    """
    no_other_options("isotope", unknown, ["game", "ghouls", "wounds", "seat"])
    return ask_isotope(squares, _game_or_view(game), ghouls, wounds, seat)


def _game_or_view(game: catalog.GameLike | View) -> AnyGame | View:
    if hasattr(game, "undo"):
        raise OptionError("A match holds secrets, and odds go by a view. Pass match.view().")
    return game if isinstance(game, View) else catalog.game(game)


def __getattr__(name: str) -> ModuleType:
    if name in _MODULES:
        return importlib.import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
