"""House Hunter, fitted to the protocol."""

from collections.abc import Collection
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.geometry import resolve_map
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing
from ghoulash_lab.games.paper.actions import Action
from ghoulash_lab.games.paper.audit import audit
from ghoulash_lab.games.paper.bots import greedy
from ghoulash_lab.games.paper.describing import describe_hidden, describe_map
from ghoulash_lab.games.paper.edition import PaperGame
from ghoulash_lab.games.paper.encoding import PaperEncoder
from ghoulash_lab.games.paper.hints import hint
from ghoulash_lab.games.paper.learner import learner
from ghoulash_lab.games.paper.legal import legal_actions
from ghoulash_lab.games.paper.notation import action_text, in_words, parse_action
from ghoulash_lab.games.paper.options import Scenario, read_house, read_scenario
from ghoulash_lab.games.paper.prospects import prospects
from ghoulash_lab.games.paper.rules import BasicReferee
from ghoulash_lab.games.paper.scoring import PaperScorer
from ghoulash_lab.games.paper.solver import solver
from ghoulash_lab.games.paper.solver.appraising import PaperSolver
from ghoulash_lab.games.paper.solver.sweeper import sweeper
from ghoulash_lab.games.paper.state import PaperState
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.games.paper.worlds import sample_world


class HouseHunter(PaperGame):
    latest_revision = 1

    @staticmethod
    def read(facts: Facts) -> Scenario:
        return read_scenario(facts)

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_map(facts, changed, "maps", read_house)

    def describe(self) -> list[str]:
        return [describe_hidden(self.scenario.briefing)]

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        return describe_map(lines, place)

    def actions(self, state: PaperState) -> list[Action]:
        return legal_actions(self.scenario, state)

    def apply(
        self, state: PaperState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        BasicReferee(self.scenario, state, chance, log).carry_out(action)

    def audit(self, state: PaperState) -> None:
        audit(self.scenario, state)

    def sample(self, view: PaperView, rng: Random) -> PaperState:
        return sample_world(view, rng)

    def text(self, action: Action) -> str:
        return action_text(action)

    def parse(self, state: PaperState, text: str) -> Action:
        return parse_action(self.scenario, state, text)

    def in_words(self, text: str) -> str:
        return in_words(text)

    @cached_property
    def drawing(self) -> Drawing[Action, PaperView]:
        from ghoulash_lab.games.paper.drawing import draw

        return Drawing(draw)

    @cached_property
    def bots(self) -> Bots[PaperState, Action, PaperView]:
        named = {"greedy": greedy, "learner": learner, "solver": solver, "sweeper": sweeper}
        return Bots(named, partial(prospects, self.scenario), hint, solver=PaperSolver())

    def scorer(self) -> PaperScorer:
        return PaperScorer(self.scenario)

    def encoder(self) -> PaperEncoder:
        return PaperEncoder(self.scenario)
