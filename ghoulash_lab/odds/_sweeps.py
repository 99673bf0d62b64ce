"""A whole game on paper: one player's sweep, and a race between two."""

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import View
from ghoulash_lab.games.paper.odds.sweeps.asking import ask_race, ask_sweep
from ghoulash_lab.games.paper.odds.sweeps.policies import PolicyLike
from ghoulash_lab.games.paper.odds.sweeps.race import Race
from ghoulash_lab.games.paper.odds.sweeps.sweep import Sweep
from ghoulash_lab.odds._games import game_or_view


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
    return ask_sweep(game_or_view(game), policy, seat, options)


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
    return ask_race(game_or_view(game), policy, opponent, seat, options)
