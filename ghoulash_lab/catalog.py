"""The one table from a game's id to its rules."""

import functools
import importlib
import os
from typing import Any

from ghoulash_lab.engine.facts import Source, reading
from ghoulash_lab.engine.protocol import AnyGame, Game, View
from ghoulash_lab.errors import (
    FileError,
    GhoulashError,
    OptionError,
    Place,
    one_of,
    placed,
)
from ghoulash_lab.files import MAX_TOML_BYTES, FilePath, check_known, parse_toml, read_text
from ghoulash_lab.language import marked

GameLike = AnyGame | FilePath

TOML_VERSION = 1  # of scenarios and box files

# Named rather than imported, so that a question about one game loads no other.
_CATALOG = {
    "house-hunter": "ghoulash_lab.games.paper.game:HouseHunter",
    "ghoul-and-plenty": "ghoulash_lab.games.paper.grid.game:GridGame",
    "food-run": "ghoulash_lab.games.paper.grid.game:GridGame",
    "rescue": "ghoulash_lab.games.paper.grid.game:GridGame",
    "last-game": "ghoulash_lab.games.last_game.game:LastGame",
    "last-game-balanced": "ghoulash_lab.games.last_game.game:LastGame",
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


def game_or_view(subject: GameLike | View) -> AnyGame | View:
    """What a question of odds is about."""
    if hasattr(subject, "undo"):
        raise OptionError("A match holds secrets, and odds go by a view. Pass match.view().")
    return subject if isinstance(subject, View) else game(subject)


def rules_of(game_id: str) -> type[AnyGame]:
    module, _, name = _CATALOG[one_of("game", game_id, _CATALOG)].partition(":")
    rules: type[AnyGame] = getattr(importlib.import_module(module), name)
    return rules


def as_of(game_id: str, revision: int) -> AnyGame:
    """A game with the default options that it had in a revision of its rules."""
    today = _bundled(game_id)
    if revision == today.revision:
        return today
    return type(today)(game_id, today.facts.as_of(revision), revision)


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
    table, source = parse_toml(text, str(path)), Source.of_toml(str(path), text)
    base = _game_named(table, source)
    try:
        alone = base.overridden(table, source)
    except GhoulashError as error:
        if options:
            # The file may hold only with them, as a Briefing does with its own map.
            return base.overridden(table, source, then=options)
        if not error.place:
            error.place = Place(source.file)
            if error.option:
                unset = marked(
                    "The file does not set {option}, so it is as in its game.", option=error.option
                )
                error.args = (marked("{fault} {advice}", fault=error.args[0], advice=unset),)
        raise
    return alone.overridden(options) if options else alone


def _game_named(table: dict[str, Any], source: Source) -> AnyGame:
    """The game that a file changes. Its `game` and `version` are taken out of the table."""
    for key in [key for key in table if key.strip().casefold() == "version"]:
        try:
            check_known("version", table.pop(key), TOML_VERSION)
        except GhoulashError as error:
            raise placed(FileError(str(error)), source.place("version")) from None
    ids = [table.pop(key) for key in list(table) if key.strip().casefold() == "game"]
    if not ids:
        raise FileError(
            marked(
                "{file} must name the game that it changes. Begin it with a line such as "
                'game = "house-hunter" or game = "last-game". The ids are {choices}.',
                file=source.file,
                choices=", ".join(_CATALOG),
            )
        )
    with reading("game", source):
        if len(ids) > 1:
            raise OptionError(marked("The option 'game' is given twice. Keep one game to a file."))
        return _bundled(one_of("game", ids[0], _CATALOG))
