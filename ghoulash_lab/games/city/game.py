"""The City, fitted to the protocol."""

from collections.abc import Collection
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.engine.geometry import resolve_map
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Result
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.games.city.actions import Action
from ghoulash_lab.games.city.audit import audit
from ghoulash_lab.games.city.bots import greedy
from ghoulash_lab.games.city.chart import read_chart
from ghoulash_lab.games.city.describing import describe, describe_map
from ghoulash_lab.games.city.encoding import CityEncoder
from ghoulash_lab.games.city.hints import hint
from ghoulash_lab.games.city.legal import legal_actions
from ghoulash_lab.games.city.notation import action_text, in_words, parse_action
from ghoulash_lab.games.city.options import read_scenario
from ghoulash_lab.games.city.prospects import prospects
from ghoulash_lab.games.city.referee import Referee
from ghoulash_lab.games.city.rules import carry_out
from ghoulash_lab.games.city.scoring import CityScorer
from ghoulash_lab.games.city.state import CityState, Layout, Phase, Player
from ghoulash_lab.games.city.view import CityView, build_view
from ghoulash_lab.games.city.worlds import sample_world


class CityGame(Game[CityState, Action, CityView]):
    latest_revision = 1

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        super().__init__(game_id, facts, revision)
        self.scenario = read_scenario(facts)

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return bundled_facts("scenarios/city.toml")

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_map(facts, changed, "maps/city", read_chart)

    def describe(self) -> list[str]:
        return describe(self.scenario)

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        return describe_map(lines, place)

    def start(self, chance: ChanceSource, log: Log | None = None) -> CityState:
        players = Player.setting_out(self.scenario), Player.setting_out(self.scenario)
        return CityState(players, [Layout(), Layout()])

    def actor(self, state: CityState) -> int | None:
        return state.actor

    def actions(self, state: CityState) -> list[Action]:
        return legal_actions(self.scenario, state)

    def apply(
        self, state: CityState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        carry_out(Referee(self.scenario, state, chance, log), action)

    def result(self, state: CityState) -> Result | None:
        return state.result

    def audit(self, state: CityState) -> None:
        audit(self.scenario, state)

    def view(self, state: CityState, viewer: Viewer) -> CityView:
        return build_view(self, self.scenario, state, viewer)

    def glance(self, state: CityState, viewer: Viewer) -> CityView:
        return build_view(self, self.scenario, state, viewer, shared=True)

    def sample(self, view: CityView, rng: Random) -> CityState:
        return sample_world(view, rng)

    def text(self, action: Action) -> str:
        return action_text(self.scenario.chart, action)

    def parse(self, state: CityState, text: str) -> Action:
        return parse_action(self.scenario, state, text)

    def in_words(self, text: str) -> str:
        return in_words(self.scenario.chart, text)

    @cached_property
    def drawing(self) -> Drawing[Action, CityView]:
        from ghoulash_lab.games.city.drawing import draw, picks

        return Drawing(draw, picks)

    @cached_property
    def bots(self) -> Bots[CityState, Action, CityView]:
        return Bots(
            {"greedy": greedy},
            partial(prospects, self.scenario),
            hint,
            playouts=160,
            is_worth_playouts=lambda view: view.phase not in (Phase.HIDE, Phase.SPOT),
        )

    def scorer(self) -> CityScorer:
        return CityScorer(self.scenario)

    def encoder(self) -> CityEncoder:
        return CityEncoder(self.scenario)
