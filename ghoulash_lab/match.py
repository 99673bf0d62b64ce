"""A game in progress."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import islice
from random import Random
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.bots import BotLike, as_bot, bot_name
from ghoulash_lab.engine.chance import RecordedChance, Recorder, SeededChance, stream_seed
from ghoulash_lab.engine.log import Line, Log
from ghoulash_lab.engine.notation import as_outcomes, as_typed
from ghoulash_lab.engine.protocol import Hint, Result, Stage, View
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, default_names, seat_among, viewer_among
from ghoulash_lab.errors import (
    IllegalActionError,
    NotationError,
    OptionError,
    known_keywords,
    shown,
    switch,
    unboxed,
    whole_number,
)
from ghoulash_lab.language import marked
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.format import Record
from ghoulash_lab.replay.nodes import Fresh, Node, checked_names
from ghoulash_lab.replay.steps import Told, dealt_afresh, tell_briefly
from ghoulash_lab.replay.tree import merged
from ghoulash_lab.scene.svg import still

MAX_SEED = 2**128


@dataclass(frozen=True, slots=True)
class _Step:
    """Everything as it stood after a step, so that undoing is only forgetting."""

    node: Node
    state: Any
    log: Log
    chance: SeededChance
    # How often each seat has acted: a bot's nth decision always has the same stream.
    decisions: tuple[int, ...]
    # How `state` was dealt again after the step, which the next node must record.
    fresh: Fresh | None = None


class Match:
    """A game in progress. Seats count from 0, actions are text, and chance resolves by itself.

    Args:
        game: An id, a `.toml` file or the result of `gl.game`.
        players: How many play, in a game for two to four.
        seed: Gives the same deal each time, whatever the players then do.
        at_table: True to enter a real game. Nothing is dealt, and `play` is told what is seen.

    >>> match = Match("house-hunter", seed=1)
    >>> match.play("hide ghoul 23")
    >>> match.actor, len(match.replay)
    (0, 1)
    """

    @known_keywords
    def __init__(
        self,
        game: catalog.GameLike,
        players: int | None = None,
        *,
        seed: int | None = None,
        names: Sequence[str] | None = None,
        at_table: bool = False,
    ) -> None:
        self.game = catalog.game(game)
        if players is not None and whole_number("players", players) != self.game.players:
            self.game = catalog.game(self.game, players=players)
        seats = self.game.players
        self._names = default_names(seats) if names is None else checked_names(names, seats)
        # The latest that `replay` gave, and the step that it ends with.
        self._recorded: tuple[Replay, _Step] | None = None
        self.seed = Random().getrandbits(48) if seed is None else _checked_seed(seed)
        self._at_table = switch("at_table", at_table)
        self._seed_deals = not at_table
        self._bots: tuple[str | None, ...] | None = None
        # The bot in each seat, if a board has seated any. The odds go by them.
        self.styles: tuple[BotLike | None, ...] = ()

        chance, log = SeededChance(self.seed), Log()
        recorder = Recorder(RecordedChance((), at_table=True) if at_table else chance)
        state = self.game.start(recorder, log)
        deal = Node(None, None, "", tuple(recorder.outcomes))
        self._steps = [_Step(deal, state, log, chance, (0,) * seats)]

    @classmethod
    def from_replay(
        cls,
        replay: Replay,
        step: int | None = None,
        *,
        seed: int | None = None,
        fresh: Viewer | None = None,
        at_table: bool = False,
    ) -> "Match":
        """Play on from a step, or from the end. What was dealt stays; `seed` decides the rest.

        With `fresh`, a seat or "public", all that this view did not know is dealt again.
        With `at_table`, a game from a real table goes on being told.
        """
        if not isinstance(replay, Replay):
            raise OptionError(f"Expected a replay, as from Replay.load, not {shown(replay)}.")
        last = len(replay) if step is None else whole_number("step", step, 0, len(replay))
        match = cls(replay.game, seed=seed, names=replay.names)
        match._take_up(replay, last, at_table=switch("at_table", at_table), fresh=fresh)
        return match

    @classmethod
    def resumed(cls, replay: Replay) -> "Match":
        """The game as if it had never stopped, so that to open it again is no reroll."""
        match = cls(replay.game, seed=replay.seed, names=replay.names)
        match._take_up(replay, len(replay), at_table=replay.is_real, unbroken=True)
        return match

    def _take_up(
        self,
        replay: Replay,
        last: int,
        *,
        at_table: bool,
        fresh: Viewer | None = None,
        unbroken: bool = False,
    ) -> None:
        """Stand at a step of a replay. If play is `unbroken`, its streams go on where they were."""
        self._seed_deals, self._at_table = unbroken and replay.seed is not None, at_table
        if not (at_table or replay.whole.is_real):  # so that no file passes for a real game
            self._bots = replay.tree.bots or (None,) * self.game.players
        decisions, used = self._steps.pop().decisions, Counter[str]()
        played = zip(replay.line, replay.positions(), strict=True)
        for node, (state, log) in islice(played, last + 1):
            decisions = _one_more(decisions, node.seat)
            used.update(outcome.partition(": ")[0] for outcome in node.chance if unbroken)
            own = replace(node, notes=list(node.notes), time=replace(node.time))
            self._steps.append(
                _Step(own, state.copy(), log, SeededChance(self.seed, used), decisions)
            )
        if fresh is not None:
            deal = Fresh(
                viewer_among(fresh, self.names), stream_seed(self.seed, "fresh deal") >> 80
            )
            state = dealt_afresh(self.game, self.state, deal)
            self._steps[-1] = replace(self._steps[-1], state=state, fresh=deal)

    @property
    def names(self) -> tuple[str, ...]:
        """One a seat. Assign a list to rename the players."""
        return self._recorded[0].names if self._recorded else self._names

    @names.setter
    def names(self, names: Sequence[str]) -> None:
        self.replay.names = names

    @property
    def step(self) -> int:
        """How many actions have been played."""
        return len(self._steps) - 1

    @property
    def actor(self) -> int | None:
        """The seat that must act, which is not always the one whose turn it is. None at the end."""
        return self.game.actor(self.state)

    @property
    def result(self) -> Result | None:
        """None until the end."""
        return self.game.result(self.state)

    @property
    def replay(self) -> Replay:
        """The game so far. It does not grow as play goes on, but the next one keeps its edits."""
        earlier, end = self._recorded or (None, None)
        if earlier and end is self._steps[-1] and not earlier.tree.is_played_on:
            return earlier
        seed = self.seed if self._seed_deals else None
        replay = Replay(Record(self.game, self.names, seed, self.line, self._bots))
        if earlier and end:
            replay.tree.files.known.update(earlier.tree.files.known)
            replay.tree.files.exported.update(earlier.tree.files.exported)
            for other in (earlier, *earlier.variations):
                if other.line[-1].notes is not end.node.notes:  # not the line that was played
                    replay.tree.nodes = merged(replay.tree.nodes, other.line)
        self._recorded = replay, self._steps[-1]
        return replay

    def actions(self) -> list[str]:
        """What the actor may play."""
        return [self.game.text(action) for action in self.game.actions(self.state)]

    def view(self, view: Viewer = PUBLIC) -> View:
        """What a seat, the public or "all" knows now."""
        seen: View = self.game.view(self.state, viewer_among(view, self.names))
        seen.styles = self.styles
        return seen

    def log(self, view: Viewer = PUBLIC) -> list[str]:
        """The game so far in plain sentences, as that viewer heard it."""
        return [line.text for line in self.lines(viewer_among(view, self.names))]

    def play(self, action: str, *, seen: Iterable[str] = (), by: int | str | None = None) -> None:
        """Play the actor's action. A refused one changes nothing.

        At a table, passes may be left out.

        Args:
            seen: At a table, what came to light, as in `["room 23: ghoul"]`.
            by: At a table, the seat or name of the player, if it is not the actor.
        """
        if not isinstance(action, str):
            raise NotationError(f"An action is text from match.actions(), not {shown(action)}.")
        outcomes, action = as_outcomes(seen), as_typed(action)
        seat = None if by is None else seat_among(by, self.names)
        if self._at_table:
            self._enter(tell_briefly(self.game, self.state, action, outcomes, seat))
            return
        if outcomes or seat not in (None, self.actor):
            given = "seen" if outcomes else "by"
            raise OptionError(
                f"This match deals by itself. To use {given}=, start it with at_table."
            )
        self._apply(self.game.parse(self.state, action))

    def _apply(self, parsed: Any) -> None:
        last = self._steps[-1]
        state, chance, log = last.state.copy(), last.chance.copy(), Log()
        recorder = Recorder(chance)
        self.game.apply(state, parsed, recorder, log)
        text, chanced = self.game.text(parsed), tuple(recorder.outcomes)
        self._add(Told(state, log, self.actor, text, chanced), chance)

    def _enter(self, steps: list[Told]) -> None:
        before = self.state
        for told in steps:
            self.game.check_entry(before, self.game.parse_by(before, told.action, told.seat))
            before = told.state
        for told in steps:
            self._add(told, self._steps[-1].chance)

    def _add(self, told: Told, chance: SeededChance) -> None:
        last = self._steps[-1]
        node = Node(self.step, told.seat, told.action, told.chance, fresh=last.fresh)
        decisions = _one_more(last.decisions, told.seat)
        self._steps.append(_Step(node, told.state, told.log, chance, decisions))

    def undo(self) -> None:
        """Take back the last action. Chance is rewound too, so this is no reroll."""
        if not self.step:
            raise IllegalActionError(marked("There is nothing to undo: no action has been played."))
        self._steps.pop()

    def ask(self, bot: BotLike) -> str:
        """What a bot would play in the actor's seat. It sees only that seat's view."""
        decide = as_bot(self.game, bot)
        view, rng = self._to_decide()
        action = decide(view, self.legal, rng)
        return action if isinstance(action, str) else self.game.text(action)

    def hint(self) -> Hint:
        """An `action` for the actor and the `reason` for it, from the actor's view alone."""
        return self.game.bots.hint(*self._to_decide())

    def play_out(self, bots: Sequence[BotLike]) -> Result:
        """Let bots, one a seat, finish the game."""
        bots = unboxed(bots)
        if not isinstance(bots, list | tuple) or len(bots) != self.game.players:
            raise OptionError(
                f"bots must be a list of {self.game.players}, one a seat, not {shown(bots)}."
            )
        deciders = [as_bot(self.game, bot) for bot in bots]
        while (seat := self.actor) is not None:
            view, rng = self._to_decide()
            action = deciders[seat](view, self.legal, rng)
            if not isinstance(action, str):  # a built-in bot's needs no reading and no check
                if not self._at_table:
                    self._apply(action)
                    continue
                action = self.game.text(action)
            try:
                self.play(action)
            except (IllegalActionError, NotationError) as error:
                raise type(error)(
                    f"The bot {bot_name(bots[seat])!r} in seat {seat} chose {shown(action)} at "
                    f"step {self.step}. {error}"
                ) from error
        assert self.result is not None
        return self.result

    # For the rest of the package, and not promised to users

    @property
    def state(self) -> Any:
        return self._steps[-1].state

    def state_at(self, step: int | None) -> Any:
        return self._steps[-1 if step is None else step].state

    @property
    def line(self) -> list[Node]:
        return [step.node for step in self._steps]

    def _to_decide(self) -> tuple[View, Random]:
        seat = self.actor
        if seat is None:
            raise IllegalActionError(marked("The game is over, so there is nothing to decide."))
        decision = self._steps[-1].decisions[seat]
        return self.view(seat), Random(stream_seed(self.seed, f"bot in seat {seat}", decision))

    def lines(self, viewer: Viewer, since: int = 0) -> list[Line]:
        return [line for step in self._steps[since:] for line in step.log.lines(viewer, self.names)]

    def legal(self) -> Sequence[Any]:
        return self.game.actions(self.state)

    def __repr__(self) -> str:
        status = f"actor={self.actor}" if self.result is None else f"result={self.result}"
        return f"Match({self.game.id!r}, step={self.step}, {status})"

    def _repr_svg_(self) -> str:
        return still(self.game.drawing.draw(self.view(), Stage(self.names)))


def chosen_seed(seed: object) -> int:
    """The seed that was given, or a new one that is short enough to note down."""
    return Random().getrandbits(32) if seed is None else whole_number("seed", seed, 0, MAX_SEED)


def _checked_seed(seed: int) -> int:
    if whole_number("seed", seed) > MAX_SEED:
        raise OptionError(marked("seed must be at most 2**128, not {seed}.", seed=shown(seed)))
    return int(seed)


def _one_more(decisions: tuple[int, ...], actor: int | None) -> tuple[int, ...]:
    return tuple(count + (seat == actor) for seat, count in enumerate(decisions))
