"""Nothing appears or vanishes, and each chart agrees with the layout."""

from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.grid.placing import Plot
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.state import PaperState


def audit(scenario: GridScenario, state: PaperState) -> None:
    for seat, hunter in enumerate(state.hunters):
        found, marks = Plot.as_found(scenario, hunter), list(hunter.chart.values())
        assert min(found.left.values()) >= 0
        assert hunter.kills == sum(battle.won for battle in hunter.battles)
        assert len(hunter.old_meters) == marks.count(Mark.USED)
        assert all(hunter.items.count(item) == marks.count(item) for item in hunter.items)
        if (layout := state.layouts[seat]) is None:
            continue
        shared, blocked = state.extras[seat]
        plot = Plot(scenario, layout, shared)
        assert len(layout) + len(shared) + len(blocked) == state.hunters[1 - seat].hidden
        assert min(*plot.left.values(), *map(min, plot.quota.values())) >= 0
        assert found.layout == {s: thing for s, thing in layout.items() if s in hunter.chart}
        assert found.shared == shared & hunter.chart.keys()
        assert hunter.extras.blocked <= blocked
        assert blocked.isdisjoint(hunter.passed)
        assert scenario.town.blockable(blocked) >= scenario.blocked_exits - len(blocked) >= 0
