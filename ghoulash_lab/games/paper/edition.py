"""What House Hunter and the grid edition do alike: they share a position and its views."""

from abc import abstractmethod

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Game, Result
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.games.paper.actions import Action
from ghoulash_lab.games.paper.options import Scenario
from ghoulash_lab.games.paper.state import Hunter, PaperState
from ghoulash_lab.games.paper.view import PaperView, build_view, glance_at


class PaperGame(Game[PaperState, Action, PaperView]):
    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        super().__init__(game_id, facts, revision)
        self.scenario = self.read(facts)

    @staticmethod
    @abstractmethod
    def read(facts: Facts) -> Scenario:
        """This edition's options, checked."""

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return bundled_facts(f"scenarios/{game_id}.toml")

    def start(self, chance: ChanceSource, log: Log | None = None) -> PaperState:
        return PaperState((Hunter(), Hunter()), [{}, {}])

    def actor(self, state: PaperState) -> int | None:
        return state.actor

    def result(self, state: PaperState) -> Result | None:
        return state.result

    def view(self, state: PaperState, viewer: Viewer) -> PaperView:
        return build_view(self, self.scenario, state, viewer)

    def glance(self, state: PaperState, viewer: Viewer) -> PaperView:
        return glance_at(self, self.scenario, state, viewer)
