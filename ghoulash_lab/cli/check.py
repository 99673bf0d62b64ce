"""`ghoulash-lab check`: what is wrong with a file of yours, or what it holds."""

from __future__ import annotations

import argparse
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ghoulash_lab.engine.files import MAX_TOML_BYTES, as_path, read_text
from ghoulash_lab.engine.geometry import drawing_lines
from ghoulash_lab.errors import FileError, OptionError
from ghoulash_lab.provenance import Provenance

if TYPE_CHECKING:
    from ghoulash_lab.engine.protocol import AnyGame
    from ghoulash_lab.games.city.chart import Chart
    from ghoulash_lab.games.paper.grid.options import GridScenario
    from ghoulash_lab.games.paper.town import Town

MOST_LISTED = 12

_KINDS = (
    'a scenario or box file (.toml, beginning game = "…"), a map (.txt, beginning +---+), '
    "a replay (.ghoul.json) or a transcript (.txt, beginning game: …)"
)


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "say what is wrong with a scenario, map, box file, replay or transcript"
    parser = subparsers.add_parser("check", help=summary, description=summary)
    parser.add_argument("file", metavar="FILE", help=_KINDS.replace("…", "..."))
    parser.add_argument("--map", metavar="FILE", help="the map to play a scenario on")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    for line in check(as_path(args.file), args.map):
        # A file's own words must not reach the terminal as control codes.
        print("".join(letter if letter.isprintable() else " " for letter in line))


def check(file: Path, map_file: str | None) -> list[str]:
    text, suffix = read_text(file), file.suffix.casefold()
    first = next((row for _, row in drawing_lines(text[:MAX_TOML_BYTES].splitlines())), "")
    if suffix == ".toml" or re.match(r"game\s*=\s*[\"'“‘]", first, re.IGNORECASE):
        return _scenario(file, map_file)
    if map_file is not None:
        raise OptionError(f"--map goes with a scenario, and {file} is not one.")
    if _is_a_sketch(text):
        raise FileError(
            f"{file} looks like a map without its walls. Put + at every corner, --- or | for a "
            "wall, and a gap for a passage. Copy a map in data/maps to begin with."
        )
    if not first:
        raise FileError(f"{file} is empty. It should be {_KINDS}.")
    if first[0] in "+|" or (first[0] != "{" and re.search(r"^[ \t]*\+-", text, re.MULTILINE)):
        return _map(file)
    if first[0] == "{" or suffix in (".json", ".txt"):
        return _replay(file)
    raise FileError(f"Cannot tell what {file} is. It should be {_KINDS}.")


def _is_a_sketch(text: str) -> bool:
    """A letter to a square, as maps are drawn for many other games."""
    rows = text[:MAX_TOML_BYTES].strip().splitlines()
    return len(rows) > 1 and all(re.fullmatch(r"[#.S@X_ ]*", row) for row in rows)


def _map(file: Path) -> list[str]:
    from ghoulash_lab.engine.geometry import read_drawing
    from ghoulash_lab.games.city import chart
    from ghoulash_lab.games.paper.options import read_house
    from ghoulash_lab.games.paper.town import START_MARK, read_town

    lines = read_text(file, MAX_TOML_BYTES).splitlines()
    marks = read_drawing(lines, str(file)).marks
    if chart.START_MARK in marks:
        return [f"{file} is a good chart for the City.", _chart(chart.read_chart(lines, str(file)))]
    if {mark.upper() for mark in marks} - {"", START_MARK}:
        town = read_town(lines, str(file))
        said = [f"{file} is a good map for the grid edition.", _town(town)]
        if any(mark.islower() and mark.upper() != START_MARK for mark in marks):
            said.append(f"For the City, mark the start with {chart.START_MARK}.")
        return said
    grid = read_house(lines, str(file))
    return [
        f"{file} is a good map for House Hunter. For the grid edition, shade its buildings with #.",
        f"Map: {grid.width} by {grid.height}, with every room in reach.",
    ]


def _town(town: Town) -> str:
    starts = ", ".join(town.names[start] for start in town.starts[:MOST_LISTED])
    return (
        f"Map: {town.grid.width} by {town.grid.height}, with every square in reach. "
        f"Buildings: {town.buildings}. Shaded squares: {len(town.shaded)}. "
        f"Exits: {len(town.exits)}, of which {town.blockable(())} can be blocked. Starts: {starts}."
    )


def _chart(chart: Chart) -> str:
    return (
        f"Chart: {chart.grid.width} by {chart.grid.height}, with every square in reach. "
        f"Buildings: {len(chart.buildings)}. Squares indoors: {len(chart.indoors.listed)}. "
        f"Start: {chart.names[chart.start]}."
    )


def _scenario(file: Path, map_file: str | None) -> list[str]:
    from ghoulash_lab import catalog

    game = catalog.game(file, **{} if map_file is None else {"map": map_file})
    return [f"{file} is good: {game.title}, on the rules of {game.id}.", *_holdings(game)]


def _holdings(game: AnyGame) -> Iterator[str]:
    from ghoulash_lab.games.city.game import CityGame
    from ghoulash_lab.games.paper.game import PaperGame
    from ghoulash_lab.games.paper.grid.game import GridGame

    if isinstance(game, GridGame):
        scenario = game.scenario
        yield _town(scenario.town)
        yield f"Goal: {scenario.prize} × {scenario.goal}. Finish: {scenario.finish}."
    if isinstance(game, PaperGame):
        exits = game.options.get("blocked_exits", 0)
        yield _hidden([*game.scenario.briefing.items(), ("blocked exit", exits)])
    if isinstance(game, CityGame):
        city = game.scenario
        yield _chart(city.chart)
        yield f"Goal: {city.goal} of the {city.all_food} pounds of food."
        yield _hidden(city.counts.items())
    own = [name for name, fact in game.facts.items() if fact.provenance is Provenance.YOURS]
    tables = Counter(name.partition(".")[0] for name in own)
    listed = [f"{name} ({count})" if count > 1 else name for name, count in tables.items()]
    yield f"Your own values: {', '.join(listed) or 'none'}."
    if isinstance(game, GridGame):
        yield from _idle(game.scenario)


def _hidden(counts: Iterable[tuple[str, object]]) -> str:
    return f"Each player hides: {', '.join(f'{it} × {n}' for it, n in counts if n)}."


def _idle(scenario: GridScenario) -> Iterator[str]:
    """Things that are allowed but do nothing, which is seldom meant."""
    from ghoulash_lab.games.paper.options import ENCOUNTERS

    for word, kind in scenario.kinds.items():
        if word in ENCOUNTERS or word == scenario.prize:
            continue
        if kind.is_item and kind.wounds_per_miss is None:
            yield (
                f"Note: {word} is not the goal, and does nothing. Unless it is a decoy, "
                f'write goal = "{word}", or count = 0 under [items.{word}].'
            )
        elif not (kind.is_item or kind.wounds or kind.lost_turns):
            yield f"Note: {word} only ends a move. Give [obstacles.{word}] wounds or lost_turns."


def _replay(file: Path) -> list[str]:
    from ghoulash_lab.replay import Replay

    replay = Replay.load(file)
    if (result := replay.result) is None:
        ending = "It is not over."
    else:
        winners = ", ".join(replay.names[seat] for seat in result.winners) or "none"
        ending = f"Winner: {winners} ({result.reason})."
    return [
        f"{file} is a good game of {replay.game.title}, and the rules allow every action.",
        f"Players: {', '.join(replay.names)}. Steps: {len(replay)}. {ending}",
    ]
