"""The Last Game on Earth, fitted to the protocol."""

from collections import Counter
from collections.abc import Callable, Collection
from functools import cached_property, partial
from pathlib import Path
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.choices import Choice
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Result
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.files import AsRecord, FilePath, bundled, write
from ghoulash_lab.games.last_game.box import HIDDEN, Box, default_facts
from ghoulash_lab.games.last_game.encoding import LastGameEncoder
from ghoulash_lab.games.last_game.legal import legal_actions, specialty_plays
from ghoulash_lab.games.last_game.notation import action_text, in_words, parse_action
from ghoulash_lab.games.last_game.options import (
    BALANCED,
    MAY_ADD,
    balanced_facts,
    in_use,
    read_box,
    resolve_seats,
    rests_on,
)
from ghoulash_lab.games.last_game.piles import cards_of
from ghoulash_lab.games.last_game.preparation import check_spread, set_up
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.rules import carry_out
from ghoulash_lab.games.last_game.scoring import LastGameScorer
from ghoulash_lab.games.last_game.secrets import build_view, sample_world
from ghoulash_lab.games.last_game.state import MAY_PASS, PASS, Action, LastGameState
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Assumption, Provenance


class LastGame(Game[LastGameState, Action, LastGameView]):
    latest_revision = 2
    may_add = MAY_ADD

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        self.box = read_box(facts)
        super().__init__(game_id, facts, revision)
        if game_id == BALANCED and facts["title"].provenance is Provenance.PRINTED:
            self.title = marked("The Last Game on Earth (balanced box)")

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return balanced_facts() if game_id == BALANCED else default_facts()

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_seats(facts, changed)

    @cached_property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What no rulebook prints, among the characters, tiles and Briefings in play."""
        return rests_on(in_use(self.facts, self.box), self.box)

    def choices(self) -> list[Choice]:
        from ghoulash_lab.games.last_game.choices import choices  # only the app asks

        return choices(self.facts, self.box)

    def write_template(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write a commented box file, to be filled in from a real box."""
        template = (bundled("data") / "templates" / "my-box.toml").read_bytes()
        template = template.replace(b'game = "last-game"', f'game = "{self.id}"'.encode())
        return write(path, template, AsRecord(), overwrite=overwrite)

    def start(self, chance: ChanceSource, log: Log | None = None) -> LastGameState:
        return set_up(self.box, chance, log)

    def actor(self, state: LastGameState) -> int | None:
        return state.table.actor

    def actions(self, state: LastGameState) -> list[Action]:
        return legal_actions(self.box, state)

    def apply(
        self, state: LastGameState, action: Action, chance: ChanceSource, log: Log | None = None
    ) -> None:
        carry_out(Referee(self.box, state, chance, log), action)

    def result(self, state: LastGameState) -> Result | None:
        return state.table.result

    def audit(self, state: LastGameState) -> None:
        _audit_cards(self.box, state)
        _audit_tokens(self.box, state)

    def view(self, state: LastGameState, viewer: Viewer) -> LastGameView:
        return build_view(self, self.box, state, state.table.copy(), viewer)

    def glance(self, state: LastGameState, viewer: Viewer) -> LastGameView:
        return build_view(self, self.box, state, state.table, viewer)

    def sample(self, view: LastGameView, rng: Random) -> LastGameState:
        return self.worlds(view)(rng)

    def worlds(self, view: LastGameView) -> Callable[[Random], LastGameState]:
        from ghoulash_lab.games.last_game.belief import Worlds  # it asks the bots

        return Worlds(view)

    def deal(self, view: LastGameView, rng: Random) -> LastGameState:
        return sample_world(view, rng)

    def text(self, action: Action) -> str:
        return action_text(self.box, action)

    def parse(self, state: LastGameState, text: str) -> Action:
        return parse_action(self.box, state, text)

    def parse_by(self, state: LastGameState, text: str, seat: int | None) -> Action:
        return parse_action(self.box, state, text, seat)

    def at_any_time(self, state: LastGameState, seat: int) -> list[Action]:
        return specialty_plays(self.box, state, seat)

    def implied(self, state: LastGameState) -> Action | None:
        return PASS if state.table.phase in MAY_PASS else None

    def check_entry(self, state: LastGameState, action: Action) -> None:
        if action.verb == "tokens":
            check_spread(self.box, state.table, action)

    def in_words(self, text: str) -> str:
        return in_words(self.box, text)

    @cached_property
    def drawing(self) -> Drawing[Action, LastGameView]:
        from ghoulash_lab.games.last_game.drawing import draw
        from ghoulash_lab.games.last_game.drawing.glossary import explain
        from ghoulash_lab.games.last_game.drawing.guide import goal, guide
        from ghoulash_lab.games.last_game.drawing.menu import SPECIALTY_CARD, picks_for
        from ghoulash_lab.games.last_game.drawing.tutor import TUTOR
        from ghoulash_lab.games.last_game.drawing.windows import can_matter, window_in

        rules = tuple(rule.text for rule in self.box.house_rules)
        return Drawing(
            draw,
            picks_for,
            window_in,
            can_matter,
            SPECIALTY_CARD,
            rules,
            goal=goal(self.box),
            guide=partial(guide, self.box, self.facts),
            explain=explain,
            tutor=TUTOR,
        )

    @cached_property
    def bots(self) -> Bots[LastGameState, Action, LastGameView]:
        from ghoulash_lab.games.last_game.players import bots_of  # the odds never need them

        return bots_of(self, self.box)

    def scorer(self) -> LastGameScorer:
        return LastGameScorer(self.box, self.facts)

    def encoder(self) -> LastGameEncoder:
        return LastGameEncoder(self.box)


# The audit: nothing has appeared or vanished


def _audit_cards(box: Box, state: LastGameState) -> None:
    table = state.table
    for seat, character in enumerate(box.characters):
        cards, deck = cards_of(box, state, seat), Counter(character.deck)
        assert cards.total() == deck.total()
        assert set(cards - deck) <= {HIDDEN}
        assert table.hand_sizes[seat] == len(state.hands[seat])
        assert table.deck_sizes[seat] == len(state.decks[seat])
        assert table.players[seat].wounds == len(state.wounds[seat])
        for place, pile in (("hand", state.hands[seat]), ("wounds", state.wounds[seat])):
            thefts = table.stolen_by(seat, place)
            recorded = [box.stolen_name(state.loot[seat][t.number], t.owner) for t in thefts]
            assert sorted(recorded) == sorted(c for c in pile if box.cards[c].owner is not None)


def _audit_tokens(box: Box, state: LastGameState) -> None:
    table = state.table
    on_board = [token for stack in table.stacks.values() for token in stack]
    assert len({token.number for token in on_board}) == len(on_board)
    if table.phase != "tokens":
        assert {token.number for token in on_board if token.face == HIDDEN} == set(state.faces)
    dealt = Counter([*table.revealed, *state.faces.values()])
    assert dealt.total() == sum(box.mix.values())
    assert set(dealt - Counter(box.mix)) <= {HIDDEN}

    # Kits and charms get used up, and Holes and Debris are made. A Ghoul is always somewhere.
    accounted = [token.face for token in on_board]
    for player, character in zip(table.players, box.characters, strict=True):
        accounted += player.trophies
        worth = sum(box.faces[ghoul].points for ghoul in player.trophies)
        assert player.points == (
            0 if player.dead else character.points + worth + player.boosts.points
        )
    for name, face in box.faces.items():
        if face.effect == "ghoul":
            assert accounted.count(name) == table.revealed.count(name)
    assert all([t.face for t in stack].count("hole") <= 1 for stack in table.stacks.values())
