"""The solo game of either Ghoul, fitted to the protocol."""

from functools import cached_property
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Result, SearchPlan
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.games.vast.actions import Action
from ghoulash_lab.games.vast.audit import audit
from ghoulash_lab.games.vast.bots import greedy
from ghoulash_lab.games.vast.encoding import VastEncoder
from ghoulash_lab.games.vast.hints import hint
from ghoulash_lab.games.vast.legal import legal_actions
from ghoulash_lab.games.vast.notation import action_text, in_words, parse_action
from ghoulash_lab.games.vast.options import default_facts, read_rules
from ghoulash_lab.games.vast.prospects import prospects
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.rules import carry_out, shuffle_everything
from ghoulash_lab.games.vast.scoring import VastScorer
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import Phase, VastState
from ghoulash_lab.games.vast.view import VastView, build_view
from ghoulash_lab.games.vast.worlds import sample_world

# A turn has a dozen decisions, and greedy seldom errs, so a rival needs a clear lead.
_SEARCH = SearchPlan(
    playouts=80,
    phases=(Phase.CHOOSE, Phase.SKITTER, Phase.KEEP),
    actions=0,
    judgings=2,
    final_share=0.5,
    lead=1.25,
)


class VastGame(Game[VastState, Action, VastView]):
    latest_revision = 1

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        self.rules = read_rules(facts)
        self.stack = Stack(self.rules)
        super().__init__(game_id, facts, revision)

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return default_facts(game_id)

    def start(self, chance: ChanceSource, log: Log | None = None) -> VastState:
        return shuffle_everything(self.rules, self.stack, chance)

    def actor(self, state: VastState) -> int | None:
        return None if state.table.result else 0

    def actions(self, state: VastState) -> list[Action]:
        return legal_actions(self.rules, state.table)

    def apply(
        self, state: VastState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        carry_out(Referee(self.rules, self.stack, state, state.table, chance, log), action)

    def result(self, state: VastState) -> Result | None:
        return state.table.result

    def audit(self, state: VastState) -> None:
        audit(self.rules, self.stack, state)

    def view(self, state: VastState, viewer: Viewer) -> VastView:
        return build_view(self, self.rules, self.stack, state, state.table.copy(), viewer)

    def glance(self, state: VastState, viewer: Viewer) -> VastView:
        return build_view(self, self.rules, self.stack, state, state.table, viewer)

    def sample(self, view: VastView, rng: Random) -> VastState:
        return sample_world(view, rng)

    def text(self, action: Action) -> str:
        return action_text(action)

    def parse(self, state: VastState, text: str) -> Action:
        return parse_action(self.rules, state.table, text)

    def in_words(self, text: str) -> str:
        return in_words(text)

    @cached_property
    def drawing(self) -> Drawing[Action, VastView]:
        from ghoulash_lab.games.vast.drawing import draw, picks

        return Drawing(draw, lambda view, action: picks(action), landmark=Topic.SMASH)

    @cached_property
    def bots(self) -> Bots[VastState, Action, VastView]:
        idle = Phase.START, Phase.TURN, Phase.PLACE
        return Bots(
            {"greedy": greedy},
            lambda state: prospects(self.rules, self.stack, state.table),
            lambda view, rng: hint(view),
            _SEARCH,
            playouts=120,
            is_worth_playouts=lambda view: view.phase not in idle,
        )

    def scorer(self) -> VastScorer:
        return VastScorer()

    def encoder(self) -> VastEncoder:
        return VastEncoder(self.rules, self.stack)
