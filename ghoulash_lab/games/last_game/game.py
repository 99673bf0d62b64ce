"""The Last Game on Earth, fitted to the protocol."""

from collections.abc import Collection
from functools import cached_property
from pathlib import Path
from random import Random

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Bots, Drawing, Game, Hint, Result
from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.files import AsRecord, FilePath, bundled, write
from ghoulash_lab.games.last_game.actions import Action
from ghoulash_lab.games.last_game.audit import audit
from ghoulash_lab.games.last_game.bots import greedy
from ghoulash_lab.games.last_game.box import default_facts
from ghoulash_lab.games.last_game.encoding import LastGameEncoder
from ghoulash_lab.games.last_game.legal import legal_actions
from ghoulash_lab.games.last_game.notation import action_text, in_words, parse_action
from ghoulash_lab.games.last_game.options import MAY_ADD, in_use, read_box, resolve_seats
from ghoulash_lab.games.last_game.options.assumptions import rests_on
from ghoulash_lab.games.last_game.options.left_out import LEFT_OUT, leave_out
from ghoulash_lab.games.last_game.preparation import check_spread, set_up
from ghoulash_lab.games.last_game.prospects import prospects
from ghoulash_lab.games.last_game.recall import is_on_record
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.games.last_game.rules import carry_out
from ghoulash_lab.games.last_game.scoring import LastGameScorer
from ghoulash_lab.games.last_game.state import LastGameState
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.games.last_game.viewing import build_view
from ghoulash_lab.games.last_game.worlds import sample_world
from ghoulash_lab.provenance import Assumption


class LastGame(Game[LastGameState, Action, LastGameView]):
    latest_revision = 1
    may_add = (*MAY_ADD, f"{LEFT_OUT}.*")

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        self.box = leave_out(read_box(facts), facts)
        super().__init__(game_id, facts, revision)

    @classmethod
    def default_facts(cls, game_id: str) -> Facts:
        return default_facts()

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        return resolve_seats(facts, changed)

    @cached_property
    def assumptions(self) -> tuple[Assumption, ...]:
        """What no rulebook prints, among the characters, tiles and Briefings in play."""
        return rests_on(in_use(self.facts, self.box))

    def write_template(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write a commented box file, to be filled in from a real box."""
        template = (bundled("data") / "templates" / "my-box.toml").read_bytes()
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
        audit(self.box, state)

    def view(self, state: LastGameState, viewer: Viewer) -> LastGameView:
        return build_view(self, self.box, state, state.table.copy(), viewer)

    def glance(self, state: LastGameState, viewer: Viewer) -> LastGameView:
        return build_view(self, self.box, state, state.table, viewer)

    def sample(self, view: LastGameView, rng: Random) -> LastGameState:
        return sample_world(view, rng)

    def text(self, action: Action) -> str:
        return action_text(self.box, action)

    def parse(self, state: LastGameState, text: str) -> Action:
        return parse_action(self.box, state, text)

    def check_entry(self, state: LastGameState, action: Action) -> None:
        if action.verb == "tokens":
            check_spread(self.box, state.table, action)

    def in_words(self, text: str) -> str:
        return in_words(self.box, text)

    @cached_property
    def drawing(self) -> Drawing[Action, LastGameView]:
        from ghoulash_lab.games.last_game.drawing import draw
        from ghoulash_lab.games.last_game.drawing.selection import picks_for

        return Drawing(draw, picks_for, has_windows=True)

    @cached_property
    def bots(self) -> Bots[LastGameState, Action, LastGameView]:
        return Bots(
            {"greedy": greedy},
            lambda state: prospects(self.box, state.table),
            _hint,
            playouts=800 // self.players,  # a larger table makes a longer game
            is_on_record=is_on_record,
        )

    def scorer(self) -> LastGameScorer:
        return LastGameScorer(self.box, self.facts)

    def encoder(self) -> LastGameEncoder:
        return LastGameEncoder(self.box)


def _hint(view: LastGameView, rng: Random) -> Hint:
    from ghoulash_lab.games.last_game.hints import hint  # bots never need the odds

    return hint(view, rng)
