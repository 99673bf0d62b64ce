"""Nothing appears or vanishes, and each chart agrees with the layout."""

from collections import Counter

from ghoulash_lab.games.paper.options import Mark, Scenario
from ghoulash_lab.games.paper.state import HIDDEN_AS, PaperState, unhidden


def audit(scenario: Scenario, state: PaperState) -> None:
    for seat, hunter in enumerate(state.hunters):
        marks = Counter(hunter.chart.values())
        assert min(hunter.unfound(scenario).values()) >= 0
        assert hunter.kills == marks[Mark.DESTROYED] == sum(b.won for b in hunter.battles)
        assert len(hunter.old_meters) == marks[Mark.USED]
        if (layout := state.layouts[seat]) is not None:
            assert len(layout) == state.hunters[1 - seat].hidden
            assert min(unhidden(scenario, layout).values()) >= 0
            assert all(HIDDEN_AS.get(m) == layout.get(r) for r, m in hunter.chart.items())
