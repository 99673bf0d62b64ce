"""What a user's scenario or map holds, as `ghoulash-lab check` says it."""

from ghoulash_lab.engine.geometry import read_drawing
from ghoulash_lab.games.city.chart import START_MARK, Chart, read_chart
from ghoulash_lab.games.city.options import Scenario


def describe(scenario: Scenario) -> list[str]:
    hidden = ", ".join(f"{kind} × {count}" for kind, count in scenario.counts.items() if count)
    return [
        _chart(scenario.chart),
        f"Goal: {scenario.goal} of the {scenario.all_food} pounds of food.",
        f"Each player hides: {hidden}.",
    ]


def describe_map(lines: list[str], place: str) -> list[str]:
    if START_MARK not in read_drawing(lines, place).marks:
        return []
    return [f"{place} is a good chart for the City.", _chart(read_chart(lines, place))]


def _chart(chart: Chart) -> str:
    return (
        f"Chart: {chart.grid.width} by {chart.grid.height}, with every square in reach. "
        f"Buildings: {len(chart.buildings)}. Squares indoors: {len(chart.indoors.listed)}. "
        f"Start: {chart.names[chart.start]}."
    )
