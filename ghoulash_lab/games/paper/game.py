"""The paper game, fitted to the protocol."""

from collections.abc import Collection, Mapping
from random import Random
from typing import TYPE_CHECKING

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.maps import resolve_map
from ghoulash_lab.engine.protocol import Bot, Game, Hint, Result, Stage
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.games.paper.actions import Action
from ghoulash_lab.games.paper.audit import audit
from ghoulash_lab.games.paper.bots import greedy
from ghoulash_lab.games.paper.describing import describe_hidden, describe_map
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
from ghoulash_lab.games.paper.state import Hunter, PaperState
from ghoulash_lab.games.paper.view import PaperView, build_view, glance_at
from ghoulash_lab.games.paper.worlds import sample_world

if TYPE_CHECKING:
    from ghoulash_lab.scene.model import Scene


class PaperGame(Game[PaperState, Action, PaperView]):
    latest_revision = 1

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        super().__init__(game_id, facts, revision)
        self.scenario = self.read(facts)

    @staticmethod
    def read(facts: Facts) -> Scenario:
        return read_scenario(facts)

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return bundled_facts(f"scenarios/{game_id}.toml")

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_map(facts, changed, "maps", read_house)

    def describe(self) -> list[str]:
        return [describe_hidden(self.scenario.briefing)]

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        return describe_map(lines, place)

    def start(self, chance: ChanceSource, log: Log | None = None) -> PaperState:
        return PaperState((Hunter(), Hunter()), [{}, {}])

    def actor(self, state: PaperState) -> int | None:
        return state.actor

    def actions(self, state: PaperState) -> list[Action]:
        return legal_actions(self.scenario, state)

    def apply(
        self, state: PaperState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        BasicReferee(self.scenario, state, chance, log).carry_out(action)

    def result(self, state: PaperState) -> Result | None:
        return state.result

    def audit(self, state: PaperState) -> None:
        audit(self.scenario, state)

    def view(self, state: PaperState, viewer: Viewer) -> PaperView:
        return build_view(self, self.scenario, state, viewer)

    def glance(self, state: PaperState, viewer: Viewer) -> PaperView:
        return glance_at(self, self.scenario, state, viewer)

    def sample(self, view: PaperView, rng: Random) -> PaperState:
        return sample_world(view, rng)

    def text(self, action: Action) -> str:
        return action_text(action)

    def parse(self, state: PaperState, text: str) -> Action:
        return parse_action(self.scenario, state, text)

    def in_words(self, text: str) -> str:
        return in_words(text)

    def draw(self, view: PaperView, stage: Stage[Action]) -> "Scene":
        from ghoulash_lab.games.paper.drawing import draw  # bots and odds never need it

        return draw(view, stage)

    def prospects(self, state: PaperState) -> list[float] | None:
        return prospects(self.scenario, state)

    def scorer(self) -> PaperScorer:
        return PaperScorer(self.scenario)

    def solver(self) -> PaperSolver | None:
        return PaperSolver()

    def encoder(self) -> PaperEncoder:
        return PaperEncoder(self.scenario)

    def hint(self, view: PaperView, rng: Random) -> Hint:
        return hint(view, rng)

    def bots(self) -> Mapping[str, Bot]:
        return {"greedy": greedy, "learner": learner, "solver": solver, "sweeper": sweeper}
