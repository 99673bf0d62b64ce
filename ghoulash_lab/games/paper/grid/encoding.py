"""The grid edition in numbers, for a learning agent."""

from collections.abc import Iterable, Sequence

from ghoulash_lab.engine.encoding import Feature, planes
from ghoulash_lab.games.paper.actions import Block
from ghoulash_lab.games.paper.encoding import PaperEncoder
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.state import Extras, Hunter
from ghoulash_lab.games.paper.town import Exit
from ghoulash_lab.games.paper.view import PaperView


class GridEncoder(PaperEncoder):
    scenario: GridScenario

    def keys(self) -> list[str]:
        exits = self.scenario.town.exits if self.scenario.blocked_exits else ()
        return [*super().keys(), *(self.spell(Block(door))[0] for door in exits)]

    def features(self, view: PaperView, seat: int) -> dict[str, Feature]:
        town, own, other = self.scenario.town, view.hunters[seat], view.hunters[1 - seat]
        ends = [filter(None, [self.scenario.way_out(hunter)]) for hunter in (own, other)]
        return super().features(view, seat) | {
            "town": self._planes([town.shaded, town.starts, *ends]),
            "extras": self._planes([*self._extras(own.extras), *self._doors(own.passed)]),
            "their_extras": self._planes([*self._extras(other.extras), *self._doors(other.passed)]),
            "layout_extras": self._planes(self._extras(view.extras[1 - seat])),
        }

    def _extras(self, extras: Extras) -> list[Iterable[int]]:
        return [extras.shared, *self._doors(extras.blocked)]

    def _doors(self, doors: frozenset[Exit]) -> list[Iterable[int]]:
        """Those that lead east from a square, and those that lead south."""
        steps = (1, self.scenario.grid.width)
        return [[one for one, other in doors if other - one == step] for step in steps]

    def _planes(self, layers: Sequence[Iterable[int]]) -> Feature:
        grid = self.scenario.grid
        return planes([{s - 1: 1 for s in layer} for layer in layers], grid.height, grid.width)

    def _standing(self, hunter: Hunter) -> list[float]:
        scenario = self.scenario
        slowest = max(1, *(kind.lost_turns for kind in scenario.kinds.values()))
        points = min(1, scenario.points(hunter) / scenario.goal)
        _, wounds, _, *rest = super()._standing(hunter)
        return [points, wounds, hunter.turns_to_lose / slowest, *rest]

    def _battles(self) -> int:
        return max(1, self.scenario.briefing[Mark.GHOUL])
