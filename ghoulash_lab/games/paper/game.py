"""House Hunter, fitted to the protocol, and what the grid edition shares with it."""

from abc import abstractmethod
from collections.abc import Collection, Mapping
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.choices import Choice
from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.engine.geometry import map_choice, resolve_map
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Result
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.games.paper.bots import expert, greedy, learner, prospects, sweeper
from ghoulash_lab.games.paper.encoding import PaperEncoder
from ghoulash_lab.games.paper.hints import hint
from ghoulash_lab.games.paper.notation import action_text, in_words, parse_action
from ghoulash_lab.games.paper.options import Scenario, read_house, read_scenario
from ghoulash_lab.games.paper.rules import BasicReferee, legal_actions
from ghoulash_lab.games.paper.scoring import PaperScorer
from ghoulash_lab.games.paper.solver import PaperSolver, solver
from ghoulash_lab.games.paper.state import Action, Hunter, PaperState, audit
from ghoulash_lab.games.paper.view import PaperView, build_view, glance_at, sample_world


class PaperGame(Game[PaperState, Action, PaperView]):
    """Both editions have the same positions and views."""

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
        hunters = Hunter.setting_out(self.scenario, 0), Hunter.setting_out(self.scenario, 1)
        return PaperState(hunters, [{}, {}])

    def actor(self, state: PaperState) -> int | None:
        return state.actor

    def result(self, state: PaperState) -> Result | None:
        return state.result

    def view(self, state: PaperState, viewer: Viewer) -> PaperView:
        return build_view(self, self.scenario, state, viewer)

    def glance(self, state: PaperState, viewer: Viewer) -> PaperView:
        return glance_at(self, self.scenario, state, viewer)


class HouseHunter(PaperGame):
    latest_revision = 1

    @staticmethod
    def read(facts: Facts) -> Scenario:
        return read_scenario(facts)

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_map(facts, changed, "maps", read_house)

    def choices(self) -> list[Choice]:
        return [map_choice(self.facts, "maps")]

    def describe(self) -> list[str]:
        return [describe_hidden(self.scenario.briefing)]

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        grid = read_house(lines, place)
        return [
            f"{place} is a good map for House Hunter. "
            "For the grid edition, shade its buildings with #.",
            f"Map: {grid.width} by {grid.height}, with every room in reach.",
        ]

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
        from ghoulash_lab.games.paper.drawing.glossary import explain
        from ghoulash_lab.games.paper.drawing.guide import goal, guide
        from ghoulash_lab.games.paper.drawing.tutor import TUTOR

        return Drawing(
            draw,
            goal=goal(self.scenario),
            guide=partial(guide, self.scenario),
            explain=explain,
            tutor=TUTOR,
        )

    @cached_property
    def bots(self) -> Bots[PaperState, Action, PaperView]:
        named = {
            "greedy": greedy,
            "expert": expert,
            "learner": learner,
            "solver": solver,
            "sweeper": sweeper,
        }
        return Bots(named, partial(prospects, self.scenario), hint, solver=PaperSolver())

    def scorer(self) -> PaperScorer:
        return PaperScorer(self.scenario)

    def encoder(self) -> PaperEncoder:
        return PaperEncoder(self.scenario)


def describe_hidden(counts: Mapping[str, int]) -> str:
    return f"Each player hides: {', '.join(f'{it} × {n}' for it, n in counts.items() if n)}."
