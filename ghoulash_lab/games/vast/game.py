"""The solo game of either Ghoul, fitted to the protocol."""

from collections import Counter
from functools import cached_property, partial
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.choices import Choice, Item
from ghoulash_lab.engine.facts import Facts, Value
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Result, SearchPlan
from ghoulash_lab.engine.viewers import ALL, Viewer
from ghoulash_lab.games.vast.bots import greedy, hint, prospects
from ghoulash_lab.games.vast.cave import ENTRANCE, TURNINGS, part_with
from ghoulash_lab.games.vast.encoding import VastEncoder
from ghoulash_lab.games.vast.notation import action_text, in_words, parse_action
from ghoulash_lab.games.vast.options import (
    FEWEST_DICE,
    MOST_DICE,
    Room,
    Rules,
    default_facts,
    read_rules,
)
from ghoulash_lab.games.vast.referee import Referee
from ghoulash_lab.games.vast.rules import carry_out, legal_actions, shuffle_everything
from ghoulash_lab.games.vast.scoring import VastScorer
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import Action, Phase, VastState
from ghoulash_lab.games.vast.view import VastView, sample_world
from ghoulash_lab.language import say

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

    def choices(self) -> list[Choice]:
        levels: dict[Value, Item] = {name: Item(name) for name in self.facts.under("levels")}
        dice: dict[Value, Item] = {n: Item(str(n)) for n in range(MOST_DICE, FEWEST_DICE - 1, -1)}
        fewer = say("With fewer dice, the game is harder.")
        return [
            Choice("level", say("Level"), self.rules.level, levels),
            Choice("dice", say("Dice"), self.rules.dice, dice, line=fewer),
        ]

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
        _audit(self.rules, self.stack, state)

    def view(self, state: VastState, viewer: Viewer) -> VastView:
        return self.glance(state.copy(), viewer)

    def glance(self, state: VastState, viewer: Viewer) -> VastView:
        table, actor = state.table, self.actor(state)
        secrets = (state.tiles, state.deck) if viewer == ALL else (None, None)
        return VastView(
            self, viewer, actor, table.phase, table.result, self.rules, self.stack, table, *secrets
        )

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
        from ghoulash_lab.games.vast.drawing import draw
        from ghoulash_lab.games.vast.drawing.glossary import explain
        from ghoulash_lab.games.vast.drawing.guide import goal, guide
        from ghoulash_lab.games.vast.drawing.offers import picks

        return Drawing(
            draw,
            picks,
            landmark=Topic.SMASH,
            goal=goal(self.rules),
            guide=partial(guide, self.rules),
            explain=explain,
        )

    @cached_property
    def bots(self) -> Bots[VastState, Action, VastView]:
        idle = Phase.START, Phase.TURN, Phase.PLACE
        return Bots(
            {"greedy": greedy},
            lambda state: prospects(self.rules, self.stack, state.table),
            hint,
            _SEARCH,
            playouts=120,
            is_worth_playouts=lambda view: view.phase not in idle,
        )

    def scorer(self) -> VastScorer:
        return VastScorer()

    def encoder(self) -> VastEncoder:
        return VastEncoder(self.rules, self.stack)


def _audit(rules: Rules, stack: Stack, state: VastState) -> None:
    """No tile, card or token has appeared or vanished."""
    table = state.table
    tiles = [*(tile for space, tile in table.cave.items() if space != ENTRANCE), *table.collapsed]
    assert sorted(tile.serial for tile in tiles) == list(range(table.laid))
    assert part_with(table.cave, ENTRANCE) == table.cave.keys()
    assert table.ghoul is None or table.ghoul in table.cave
    assert Counter(tile.face for tile in tiles if tile.face) <= Counter(stack.copies)
    lit = [(tile, tile.face) for tile in tiles if tile.lit and tile.face]
    assert all(tile.walls in TURNINGS[face.shape] for tile, face in lit)
    emptied = Counter(face.room for tile, face in lit if not tile.token)
    assert (emptied[Room.CRYSTAL], emptied[Room.TREASURE]) == (table.smashed, table.treasures)
    if state.tiles:
        assert Counter(state.tiles) == stack.copies
        order = zip(stack.pile_of, state.tiles, strict=True)
        piles = Counter(pile for pile, face in order if face.room is Room.CRYSTAL)
        assert piles == Counter(dict(enumerate(stack.crystals)))
        assert table.top is None or table.top is state.tiles[table.laid].symbol
        for tile in tiles:
            dealt = state.tiles[tile.serial]
            assert tile.symbol is dealt.symbol
            assert tile.face in (None, dealt)

    cards = table.hand + table.spent + table.gone + table.shuffled + table.under + table.drawn
    assert Counter(cards) == Counter(rules.terror.copies)
    assert Counter(table.used) <= Counter(table.hand)
    assert state.deck is None or tuple(sorted(state.deck)) == table.shuffled
    assert min(table.movement, table.attack, table.boosts, table.tiles_due) >= 0
    if fury := rules.fury:
        sets = table.treasures // rules.treasure_set
        assert table.fury == table.smashed * fury.for_crystal + sets * fury.for_treasures
    elif table.dice or table.chosen:
        assert len(table.dice + table.chosen + table.slid) == rules.dice
