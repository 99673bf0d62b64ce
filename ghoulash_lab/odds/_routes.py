"""The risks of a route in the grid edition."""

from collections.abc import Sequence

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import View
from ghoulash_lab.errors import known_keywords
from ghoulash_lab.games.paper.grid.odds.answers import Isotope, Route
from ghoulash_lab.games.paper.grid.odds.asking import ask_isotope, ask_route
from ghoulash_lab.odds._games import game_or_view


@known_keywords
def route(
    squares: str | Sequence[str],
    *,
    game: catalog.GameLike | View = "ghoul-and-plenty",
    wounds: int | None = None,
    carrying: str | None = None,
    seat: int | None = None,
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
    return ask_route(squares, game_or_view(game), wounds, carrying, seat)


@known_keywords
def isotope(
    squares: str | Sequence[str] | None = None,
    *,
    game: catalog.GameLike | View = "ghoul-and-plenty",
    ghouls: int | None = None,
    wounds: int | None = None,
    seat: int | None = None,
) -> Isotope:
    """The chance of death that the isotope adds, along a route or over so many `ghouls`.

    The other arguments are as for `route`. The answer has `carrying`, `without` and `extra_wounds`.

    >>> isotope(ghouls=2)
    Isotope(adds 16.67% death: 16.67% against 0%)
    """
    return ask_isotope(squares, game_or_view(game), ghouls, wounds, seat)
