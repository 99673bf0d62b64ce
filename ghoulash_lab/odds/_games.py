"""The game or the view that a question is about."""

from ghoulash_lab import catalog
from ghoulash_lab.engine.protocol import AnyGame, View
from ghoulash_lab.errors import OptionError


def game_or_view(game: catalog.GameLike | View) -> AnyGame | View:
    if hasattr(game, "undo"):
        raise OptionError("A match holds secrets, and odds go by a view. Pass match.view().")
    return game if isinstance(game, View) else catalog.game(game)
