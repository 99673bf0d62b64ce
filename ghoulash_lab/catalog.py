"""The one table from a game's id to its rules."""

import functools
import importlib
import os
from typing import Any

from ghoulash_lab.engine.files import MAX_TOML_BYTES, FilePath, parse_toml, read_text
from ghoulash_lab.engine.lines import with_line
from ghoulash_lab.engine.protocol import AnyGame, Game
from ghoulash_lab.engine.releases import check_known
from ghoulash_lab.errors import (
    FileError,
    GhoulashError,
    NotationError,
    OptionError,
    one_of,
    shown,
    suggest,
)

GameLike = AnyGame | FilePath

TOML_VERSION = 1  # of scenarios and box files

# Named rather than imported, so that a question about one game loads no other.
_CATALOG = {
    "house-hunter": "ghoulash_lab.games.paper.game:HouseHunter",
    "ghoul-and-plenty": "ghoulash_lab.games.paper.grid.game:GridGame",
    "food-run": "ghoulash_lab.games.paper.grid.game:GridGame",
    "rescue": "ghoulash_lab.games.paper.grid.game:GridGame",
    "last-game": "ghoulash_lab.games.last_game.game:LastGame",
    "city": "ghoulash_lab.games.city.game:CityGame",
    "vast-ghoul": "ghoulash_lab.games.vast.game:VastGame",
    "vast-vile-ghoul": "ghoulash_lab.games.vast.game:VastGame",
}


def list_games() -> list[str]:
    """The ids that `game`, `Match` and `play` accept."""
    return list(_CATALOG)


def game(game: GameLike, /, **options: Any) -> AnyGame:
    """A game by its id, or from a `.toml` file, or another game, with some options changed.

    >>> game("house-hunter", ghouls=8, goal=6)
    Game('house-hunter', ghouls=8, goal=6)
    """
    if isinstance(game, Game):
        base = game
    elif isinstance(game, os.PathLike) or (isinstance(game, str) and "." in game):
        return _from_file(game, options)
    else:
        base = _bundled(one_of("game", game, _CATALOG))
    return base.overridden(options) if options else base


def rules_of(game_id: str) -> type[AnyGame]:
    module, _, name = _CATALOG[one_of("game", game_id, _CATALOG)].partition(":")
    rules: type[AnyGame] = getattr(importlib.import_module(module), name)
    return rules


def describe_map(lines: list[str], place: str) -> list[str]:
    """A map does not name its game. The last is asked first, as each adds marks of its own."""
    answers = (rules_of(game_id).describe_map(lines, place) for game_id in reversed(_CATALOG))
    return next(filter(None, answers))


@functools.cache
def _bundled(game_id: str) -> AnyGame:
    rules = rules_of(game_id)
    facts = rules.default_facts(game_id)
    return rules(game_id, rules.resolve(facts, facts))


def _from_file(path: FilePath, options: dict[str, Any]) -> AnyGame:
    text = read_text(path, MAX_TOML_BYTES)
    table = parse_toml(text, str(path))
    for key in [key for key in table if key.strip().casefold() == "version"]:
        try:
            check_known("version", table.pop(key), TOML_VERSION)
        except GhoulashError as error:
            raise FileError(with_line(str(error), str(path), text)) from None
    keys = [key for key in table if key.strip().casefold() == "game"]
    if not keys:
        raise FileError(
            f"{path} must name the game that it changes. Begin it with a line such as "
            f'game = "house-hunter" or game = "last-game". The ids are {", ".join(_CATALOG)}.'
        )
    try:
        if len(keys) > 1:
            raise OptionError("The option 'game' is given twice. Keep one game to a file.")
        alone, options = _from_table(table.pop(keys[0]), table, path, options)
    except (OptionError, NotationError) as error:
        raise type(error)(with_line(str(error), str(path), text)) from None
    try:
        return alone.overridden(options) if options else alone
    except (OptionError, NotationError) as error:
        if f" in {path}" not in str(error):
            raise  # the fault is in the caller's options alone
        raise type(error)(with_line(str(error), str(path), text)) from None


def _from_table(
    game_id: object, table: dict[str, Any], path: FilePath, options: dict[str, Any]
) -> tuple[AnyGame, dict[str, Any]]:
    """The file's game, and those of the caller's options that are still to be applied."""
    if not isinstance(game_id, str) or game_id.strip().casefold() not in _CATALOG:
        raise OptionError(f"Unknown game {shown(game_id)} in {path}. {suggest(game_id, _CATALOG)}")
    base = _bundled(game_id.strip().casefold())
    try:
        return base.overridden(table, file=str(path)), options
    except GhoulashError:
        if not options:
            raise
        # The file may hold only with them, as a Briefing does with its own map.
        return base.overridden(table, file=str(path), then=options), {}
