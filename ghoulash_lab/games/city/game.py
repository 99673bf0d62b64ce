"""The City, fitted to the protocol."""

from collections.abc import Collection
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.choices import Choice
from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.engine.geometry import map_choice, read_drawing, resolve_map
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Result
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.games.city.bots import greedy, hint, prospects
from ghoulash_lab.games.city.chart import START_MARK, Chart, as_set, members, read_chart
from ghoulash_lab.games.city.encoding import CityEncoder
from ghoulash_lab.games.city.notation import action_text, in_words, parse_action
from ghoulash_lab.games.city.options import GOODS, Kind, Scenario, Thing, read_scenario
from ghoulash_lab.games.city.preparation import unhaunted, unhidden
from ghoulash_lab.games.city.referee import Referee
from ghoulash_lab.games.city.rules import carry_out, legal_actions
from ghoulash_lab.games.city.scoring import CityScorer
from ghoulash_lab.games.city.state import Action, CityState, Layout, Phase, Player
from ghoulash_lab.games.city.view import CityView, build_view, sample_world


class CityGame(Game[CityState, Action, CityView]):
    latest_revision = 2

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        super().__init__(game_id, facts, revision)
        self.scenario = read_scenario(facts)

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return bundled_facts("scenarios/city.toml")

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_map(facts, changed, "maps/city", read_chart)

    def choices(self) -> list[Choice]:
        return [map_choice(self.facts, "maps/city")]

    def describe(self) -> list[str]:
        scenario = self.scenario
        hidden = ", ".join(f"{kind} × {count}" for kind, count in scenario.counts.items() if count)
        return [
            _chart_summary(scenario.chart),
            f"Goal: {scenario.goal} of the {scenario.all_food} pounds of food.",
            f"Each player hides: {hidden}.",
        ]

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        if START_MARK not in read_drawing(lines, place).marks:
            return []
        return [f"{place} is a good chart for the City.", _chart_summary(read_chart(lines, place))]

    def start(self, chance: ChanceSource, log: Log | None = None) -> CityState:
        players = Player.setting_out(self.scenario, 0), Player.setting_out(self.scenario, 1)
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
        _audit(self.scenario, state)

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
        from ghoulash_lab.games.city.drawing.glossary import explain
        from ghoulash_lab.games.city.drawing.guide import goal, guide

        return Drawing(
            draw,
            picks,
            goal=goal(self.scenario),
            guide=partial(guide, self.scenario),
            explain=explain,
        )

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


def _chart_summary(chart: Chart) -> str:
    return (
        f"Chart: {chart.grid.width} by {chart.grid.height}, with every square in reach. "
        f"Buildings: {len(chart.buildings)}. Squares indoors: {len(chart.indoors.listed)}. "
        f"Start: {chart.names[chart.start]}."
    )


def _audit(scenario: Scenario, state: CityState) -> None:
    """Nothing appears or vanishes, and each Movement Chart agrees with the Obstacle Chart."""
    for seat, player in enumerate(state.players):
        _audit_tally(scenario, player)
        if (layout := state.layouts[seat]) is not None:
            assert len(layout) == state.players[1 - seat].hidden
            _audit_layout(scenario, player, layout)


def _audit_tally(scenario: Scenario, player: Player) -> None:
    picked_up = sorted(player.found[square].pounds for square in members(player.picked_up))
    assert picked_up == sorted(player.carried + player.secured + player.stolen)
    assert len(set(picked_up)) == len(picked_up)
    assert min(player.unfound(scenario).values()) >= 0
    assert min(player.pockets.values()) >= 0 <= player.free_pockets(scenario)
    for supply, count in player.pockets.items():
        taken = [n for square, n in player.taken.items() if player.boxes[square] is supply]
        assert count <= scenario.outfit[supply] + sum(taken)
        assert max(taken, default=0) <= scenario.box_size
    assert 0 <= player.bullets <= scenario.clip_size
    assert 0 <= player.kit_used < scenario.kit_size
    assert player.pockets[Kind.KITS] or not player.kit_used
    assert 0 <= player.wounds <= scenario.wound_limit


def _audit_layout(scenario: Scenario, player: Player, layout: Layout) -> None:
    assert min(*unhidden(scenario, layout).values(), *unhaunted(scenario, layout)) >= 0
    known = {
        square: thing if player.entered >> square & 1 else Thing(thing.kind)
        for square, thing in layout.things.items()
        if (player.searched if thing.kind in GOODS else player.entered) >> square & 1
    }
    assert known == player.found
    assert {s: box for s, box in layout.boxes.items() if player.searched >> s & 1} == player.boxes
    for square in layout.boxes.keys() & layout.things.keys():
        assert scenario.cache_with_box
        assert layout.things[square].kind is Kind.FOOD
    assert as_set(layout.ghouls) & player.entered == player.ghouls_met
    assert layout.scavengers & player.visited == player.scavengers_met
