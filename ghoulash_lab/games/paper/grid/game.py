"""The grid edition, fitted to the protocol: how it is described, scored and encoded."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.choices import Choice
from ghoulash_lab.engine.encoding import Feature, planes
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import map_choice, read_drawing, resolve_map
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing
from ghoulash_lab.engine.scoring import Hazards, Score
from ghoulash_lab.games.paper.bots import learner
from ghoulash_lab.games.paper.encoding import PaperEncoder
from ghoulash_lab.games.paper.game import PaperGame, describe_hidden
from ghoulash_lab.games.paper.grid.bots import greedy, hint, prospects
from ghoulash_lab.games.paper.grid.layout import audit, check_fit, guess_layout
from ghoulash_lab.games.paper.grid.notation import in_words, parse_action
from ghoulash_lab.games.paper.grid.options import GridScenario, read_grid_scenario
from ghoulash_lab.games.paper.grid.rules import GridReferee, legal_actions
from ghoulash_lab.games.paper.grid.town import Town, read_town
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.options import ENCOUNTERS, START_MARK, Mark
from ghoulash_lab.games.paper.scoring import PaperScorer
from ghoulash_lab.games.paper.state import (
    Action,
    Block,
    Exit,
    Extras,
    Fire,
    Hunter,
    LeaveItem,
    PaperState,
    Phase,
    TakeItem,
)
from ghoulash_lab.games.paper.view import PaperView, sample_world

MOST_LISTED = 12


class GridGame(PaperGame):
    latest_revision = 2
    may_add = ("items.*", "obstacles.*", "where.*", "per_building.*")
    scenario: GridScenario

    @staticmethod
    def read(facts: Facts) -> GridScenario:
        scenario = read_grid_scenario(facts)
        check_fit(scenario, facts)
        return scenario

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_map(facts, changed, "maps/grid", read_town)

    def choices(self) -> list[Choice]:
        return [map_choice(self.facts, "maps/grid")]

    def describe(self) -> list[str]:
        scenario = self.scenario
        return [
            _town(scenario.town),
            f"Goal: {scenario.prize} × {scenario.goal}. Finish: {scenario.finish}.",
            describe_hidden({**scenario.briefing, "blocked exit": scenario.blocked_exits}),
            *_idle(scenario),
        ]

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        shades = set(read_drawing(lines, place).marks) - {"", START_MARK, START_MARK.lower()}
        if not shades:
            return []
        said = [f"{place} is a good map for the grid edition.", _town(read_town(lines, place))]
        if any(mark.islower() for mark in shades):
            said.append("For the City, mark the start with @.")
        return said

    def actions(self, state: PaperState) -> list[Action]:
        return legal_actions(self.scenario, state)

    def apply(
        self, state: PaperState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        GridReferee(self.scenario, state, chance, log).carry_out(action)

    def implied(self, state: PaperState) -> Action | None:
        return TakeItem() if state.phase is Phase.ITEM else None

    def audit(self, state: PaperState) -> None:
        audit(self.scenario, state)

    def sample(self, view: PaperView, rng: Random) -> PaperState:
        return sample_world(view, rng, guess_layout)

    def text(self, action: Action) -> str:
        return action_text(action, self.scenario.name)

    def parse(self, state: PaperState, text: str) -> Action:
        return parse_action(self.scenario, state, text)

    def in_words(self, text: str) -> str:
        return in_words(self.scenario, text)

    @cached_property
    def drawing(self) -> Drawing[Action, PaperView]:
        from ghoulash_lab.games.paper.drawing.glossary import explain
        from ghoulash_lab.games.paper.grid.drawing import draw, picks
        from ghoulash_lab.games.paper.grid.drawing.guide import goal, guide

        return Drawing(
            draw,
            lambda view, action: picks(action),
            goal=goal(self.scenario),
            guide=partial(guide, self.scenario),
            explain=explain,
        )

    @cached_property
    def bots(self) -> Bots[PaperState, Action, PaperView]:
        named = {"greedy": greedy, "learner": learner}
        return Bots(named, partial(prospects, self.scenario), hint, playouts=120)

    def scorer(self) -> GridScorer:
        return GridScorer(self.scenario)

    def encoder(self) -> GridEncoder:
        return GridEncoder(self.scenario)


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


class GridScorer(PaperScorer):
    """A point is one of whatever the goal asks for."""

    scenario: GridScenario

    def score(self, state: PaperState, seat: int) -> Score:
        return super().score(state, seat)._replace(points=self.scenario.points(state.hunters[seat]))

    def cause_of_death(
        self, before: PaperState, action: Action, after: PaperState, seat: int
    ) -> str:
        hunter = after.hunters[seat]
        missed = isinstance(action, Fire) and not hunter.battles[-1].won
        return "ghoul" if missed else str(hunter.chart[hunter.room or 0])

    def hazards(self, bots: Sequence[object]) -> Hazards:
        return Hazards()


class GridEncoder(PaperEncoder):
    scenario: GridScenario

    def keys(self) -> list[str]:
        exits = self.scenario.town.exits if self.scenario.blocked_exits else ()
        choices: list[Action] = [TakeItem(), LeaveItem()] if self._asks_of_items() else []
        return [*super().keys(), *(self.spell(it)[0] for it in (*map(Block, exits), *choices))]

    def _asks_of_items(self) -> bool:
        costs = (kind.wounds_per_miss for kind in self.scenario.kinds.values())
        return self.scenario.may_leave_items and any(cost is not None for cost in costs)

    def _phases(self) -> list[Phase]:
        return super()._phases() + [Phase.ITEM] * self._asks_of_items()

    def _slowest(self) -> int:
        return max(super()._slowest(), *(kind.lost_turns for kind in self.scenario.kinds.values()))

    def features(self, view: PaperView, seat: int) -> dict[str, Feature]:
        town, own, other = self.scenario.town, view.hunters[seat], view.hunters[1 - seat]
        ends = [filter(None, [self.scenario.way_out(hunter)]) for hunter in (own, other)]
        left = {"left": self._planes([own.left, other.left])} if self._asks_of_items() else {}
        return {
            **super().features(view, seat),
            "town": self._planes([town.shaded, town.starts, *ends]),
            "extras": self._planes([*self._extras(own.extras), *self._doors(own.passed)]),
            "their_extras": self._planes([*self._extras(other.extras), *self._doors(other.passed)]),
            "layout_extras": self._planes(self._extras(view.extras[1 - seat])),
            **left,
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
        points = min(1, scenario.points(hunter) / scenario.goal)
        return [points, *super()._standing(hunter)[1:]]

    def _battles(self) -> int:
        return max(1, self.scenario.briefing[Mark.GHOUL])
