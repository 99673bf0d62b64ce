"""The grid edition, fitted to the protocol."""

from collections.abc import Collection
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import resolve_map
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing
from ghoulash_lab.games.paper.actions import Action
from ghoulash_lab.games.paper.edition import PaperGame
from ghoulash_lab.games.paper.grid.audit import audit
from ghoulash_lab.games.paper.grid.bots import greedy
from ghoulash_lab.games.paper.grid.describing import describe, describe_map
from ghoulash_lab.games.paper.grid.encoding import GridEncoder
from ghoulash_lab.games.paper.grid.hints import hint
from ghoulash_lab.games.paper.grid.legal import legal_actions
from ghoulash_lab.games.paper.grid.notation import in_words, parse_action
from ghoulash_lab.games.paper.grid.options import GridScenario, read_grid_scenario
from ghoulash_lab.games.paper.grid.placing import check_fit
from ghoulash_lab.games.paper.grid.prospects import prospects
from ghoulash_lab.games.paper.grid.rules import GridReferee
from ghoulash_lab.games.paper.grid.scoring import GridScorer
from ghoulash_lab.games.paper.grid.worlds import sample_world
from ghoulash_lab.games.paper.learner import learner
from ghoulash_lab.games.paper.notation import action_text
from ghoulash_lab.games.paper.state import PaperState
from ghoulash_lab.games.paper.town import read_town
from ghoulash_lab.games.paper.view import PaperView


class GridGame(PaperGame):
    latest_revision = 1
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

    def describe(self) -> list[str]:
        return describe(self.scenario)

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        return describe_map(lines, place)

    def actions(self, state: PaperState) -> list[Action]:
        return legal_actions(self.scenario, state)

    def apply(
        self, state: PaperState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        GridReferee(self.scenario, state, chance, log).carry_out(action)

    def audit(self, state: PaperState) -> None:
        audit(self.scenario, state)

    def sample(self, view: PaperView, rng: Random) -> PaperState:
        return sample_world(self.scenario, view, rng)

    def text(self, action: Action) -> str:
        return action_text(action, self.scenario.name)

    def parse(self, state: PaperState, text: str) -> Action:
        return parse_action(self.scenario, state, text)

    def in_words(self, text: str) -> str:
        return in_words(self.scenario, text)

    @cached_property
    def drawing(self) -> Drawing[Action, PaperView]:
        from ghoulash_lab.games.paper.grid.drawing import draw, picks

        return Drawing(draw, lambda view, action: picks(action))

    @cached_property
    def bots(self) -> Bots[PaperState, Action, PaperView]:
        named = {"greedy": greedy, "learner": learner}
        return Bots(named, partial(prospects, self.scenario), hint, playouts=120)

    def scorer(self) -> GridScorer:
        return GridScorer(self.scenario)

    def encoder(self) -> GridEncoder:
        return GridEncoder(self.scenario)
