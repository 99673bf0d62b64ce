"""What a user's scenario or map holds, as `ghoulash-lab check` says it."""

from collections.abc import Mapping

from ghoulash_lab.games.paper.options import read_house


def describe_hidden(counts: Mapping[str, int]) -> str:
    return f"Each player hides: {', '.join(f'{it} × {n}' for it, n in counts.items() if n)}."


def describe_map(lines: list[str], place: str) -> list[str]:
    grid = read_house(lines, place)
    return [
        f"{place} is a good map for House Hunter. "
        "For the grid edition, shade its buildings with #.",
        f"Map: {grid.width} by {grid.height}, with every room in reach.",
    ]
