"""What a user's scenario or map holds, as `ghoulash-lab check` says it."""

from collections.abc import Iterator

from ghoulash_lab.engine.geometry import read_drawing
from ghoulash_lab.games.paper.describing import describe_hidden
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.options import ENCOUNTERS
from ghoulash_lab.games.paper.town import START_MARK, Town, read_town

MOST_LISTED = 12


def describe(scenario: GridScenario) -> list[str]:
    return [
        _town(scenario.town),
        f"Goal: {scenario.prize} × {scenario.goal}. Finish: {scenario.finish}.",
        describe_hidden({**scenario.briefing, "blocked exit": scenario.blocked_exits}),
        *_idle(scenario),
    ]


def describe_map(lines: list[str], place: str) -> list[str]:
    shades = set(read_drawing(lines, place).marks) - {"", START_MARK, START_MARK.lower()}
    if not shades:
        return []
    said = [f"{place} is a good map for the grid edition.", _town(read_town(lines, place))]
    if any(mark.islower() for mark in shades):
        said.append("For the City, mark the start with @.")
    return said


def _town(town: Town) -> str:
    starts = ", ".join(town.names[start] for start in town.starts[:MOST_LISTED])
    return (
        f"Map: {town.grid.width} by {town.grid.height}, with every square in reach. "
        f"Buildings: {town.buildings}. Shaded squares: {len(town.shaded)}. "
        f"Exits: {len(town.exits)}, of which {town.blockable(())} can be blocked. Starts: {starts}."
    )


def _idle(scenario: GridScenario) -> Iterator[str]:
    """Things that are allowed but do nothing, which is seldom meant."""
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
