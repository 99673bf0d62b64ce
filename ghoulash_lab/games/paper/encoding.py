"""The paper game in numbers. Every action is one key. docs/tools/rl.md lists the features."""

from ghoulash_lab.engine.encoding import Encoder, Feature, matrix, one_hot, planes, vector
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.options import Mark, Scenario
from ghoulash_lab.games.paper.state import (
    Action,
    Fire,
    Hide,
    Hunter,
    LeaveKit,
    Phase,
    Start,
    UseKit,
    go_to,
)
from ghoulash_lab.games.paper.view import PaperView


class PaperEncoder(Encoder[Action, PaperView]):
    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario
        self._zones = range(1, scenario.zones + 1)
        grid = scenario.grid
        passages = [
            {room - 1: 1 for room in grid.squares if room + step in grid.neighbours[room]}
            for step in (1, grid.width)
        ]
        self._passages = planes(passages, grid.height, grid.width)

    def keys(self) -> list[str]:
        rooms = self.scenario.grid.squares
        actions: list[Action] = [
            *(Hide(thing, room) for thing in self.scenario.briefing for room in rooms),
            *map(Start, self.scenario.starts),
            *map(go_to, rooms),
            *map(Spot, self._zones),
            *map(Fire, self._zones),
            UseKit(),
            LeaveKit(),
        ]
        return [self.spell(action)[0] for action in actions]

    def spell(self, action: Action) -> tuple[str, ...]:
        return (action_text(action, self.scenario.name),)

    def features(self, view: PaperView, seat: int) -> dict[str, Feature]:
        scenario, grid = self.scenario, self.scenario.grid
        own, other = view.hunters[seat], view.hunters[1 - seat]
        hidden = (view.layouts[1 - seat] or {}).items()
        layout = [
            {room - 1: 1 for room, it in hidden if it == thing} for thing in scenario.briefing
        ]
        missed = view.hunters[view.mover].battles[-1].shots if view.phase == Phase.FIRE else ()
        clock = (own.turns + other.turns + view.idle_walks) / scenario.turn_cap
        return {
            "passages": self._passages,
            "chart": self._chart(own),
            "their_chart": self._chart(other),
            "layout": planes(layout, grid.height, grid.width),
            "players": matrix([self._standing(own), self._standing(other)]),
            "phase": one_hot(view.phase, self._phases()),
            "turn": vector([seat, view.mover == seat, view.actor == seat, clock]),
            "missed": vector(zone in missed for zone in self._zones),
            "spot": one_hot(view.spot, self._zones),
            "habits": matrix([self._weak_spots(own), self._weak_spots(other)]),
        }

    def _phases(self) -> list[Phase]:
        return [phase for phase in Phase if phase is not Phase.ITEM]

    def _slowest(self) -> int:
        """The most turns that a player can have to lose."""
        return max(1, self.scenario.hole_turns, *(late for _, late in self.scenario.handicaps))

    def _chart(self, hunter: Hunter) -> Feature:
        grid, marks = self.scenario.grid, hunter.chart.items()
        kinds = dict.fromkeys([*Mark, *self.scenario.briefing])
        layers = [{room - 1: 1 for room, it in marks if it == mark} for mark in kinds]
        here = {} if hunter.room is None else {hunter.room - 1: 1}
        return planes([*layers, here], grid.height, grid.width)

    def _standing(self, hunter: Hunter) -> list[float]:
        scenario = self.scenario
        unfound = hunter.unfound(scenario)
        return [
            hunter.kills / scenario.goal,
            hunter.wounds / scenario.wound_limit,
            hunter.turns_to_lose / self._slowest(),
            hunter.hidden / scenario.things,
            *(unfound[thing] / max(1, count) for thing, count in scenario.briefing.items()),
        ]

    def _weak_spots(self, hunter: Hunter) -> list[float]:
        found = [battle.shots[-1] for battle in hunter.battles if battle.won]
        return [found.count(zone) / self._battles() for zone in self._zones]

    def _battles(self) -> int:
        """The most that a player can win."""
        return self.scenario.goal
