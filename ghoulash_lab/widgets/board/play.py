"""A game at the board: people click, bots answer, and the browser is told what its viewer sees."""

import traceback
from collections.abc import Iterator, Sequence
from typing import Any

from ghoulash_lab.bots import BotLike, bot_name
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, shown_names
from ghoulash_lab.errors import GhoulashError, IllegalActionError
from ghoulash_lab.language import marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay.film import Shot
from ghoulash_lab.scene.model import Offer, Scene, Window
from ghoulash_lab.scene.reel import Json, Reel, offer_json
from ghoulash_lab.widgets.board.seats import Seats


class Playing:
    """Methods that change the game yield a message for each thing worth seeing."""

    def __init__(self, match: Match, seats: Seats) -> None:
        self.match = match
        self.seats = seats
        self.people = [seat for seat, bot in enumerate(seats) if bot is None]
        # Whether people take turns at this screen, and keep secrets from each other.
        self.shared = len(self.people) > 1
        # Whose secrets are on the screen. Behind a curtain, nobody's.
        self.viewer: Viewer = self.people[0] if len(self.people) == 1 else PUBLIC
        self.offers: Sequence[Offer] = ()
        self._picked: tuple[str, ...] = ()
        # The step before each thing that a person did. Undo returns to these.
        self._gestures: list[int] = []
        self._reel = Reel()
        self._logged = 0
        # Each seat and kind of window that its person has chosen to let go by unasked.
        self._auto_passed: set[tuple[int | None, str]] = set()
        self._latest: tuple[object, Scene] | None = None

    @property
    def curtain(self) -> int | None:
        """The person who must take the screen before play can go on."""
        actor = self.match.actor
        return actor if self._asks_a_person() and not self.acting else None

    @property
    def acting(self) -> bool:
        if not self._asks_a_person():
            return False
        return self.match.actor == self.viewer or self._public_scene().needs_no_secret

    def take(self, offer: Offer) -> Iterator[Json]:
        match = self.match
        before, actor = match.step, match.actor
        if (window := self._window()) and offer == _auto_pass(window):
            self._auto_passed.add((actor, window.kind))
        if offer.action:
            self._play(offer.action)
        phase = match.view().phase
        while offer.delegate and match.actor == actor and match.view().phase == phase:
            match.play(match.ask(offer.delegate))
        self._picked = offer.pick
        if match.step > before:
            self._gestures.append(before)
        yield self._update()
        yield from self.let_bots_play()

    def let_bots_play(self) -> Iterator[Json]:
        match = self.match
        while match.actor is not None and not self._asks_a_person():
            window, bot = self._window(), self.seats[match.actor]
            if bot is not None:
                self._let_play(bot)
            elif window:
                self._play(window.passing)
            # A step that leaves no line in the log, such as hiding one thing, is not worth a frame.
            if self._asks_a_person() or match.lines(self.viewer, self._logged):
                yield self._update()

    def _play(self, action: str) -> None:
        self.match.play(action)

    def _let_play(self, bot: BotLike) -> None:
        try:
            self.match.play(self.match.ask(bot))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__} in {place.name}, line {place.lineno}: {error}"
            raise IllegalActionError(
                f"The bot {bot_name(bot)!r} failed. "
                f"{error if isinstance(error, GhoulashError) else cause} "
                "(Undo goes back to your last move.)"
            ) from error

    def ask_again(self) -> Json:
        """End every standing auto-pass."""
        self._auto_passed.clear()
        return self._update()

    def _asks_a_person(self) -> bool:
        """False while a bot is to act, or a person's window goes by unasked."""
        actor, window = self.match.actor, self._window()
        if window is None:
            return actor in self.people
        if (actor, window.kind) in self._auto_passed:
            return False
        # Where people share a screen, skipping one who can only pass would show the others that.
        return len(self.people) > 1 or len(self.match.legal()) > 1

    def _window(self) -> Window | None:
        """The window that is open to a person, if any."""
        asked = self.match.game.drawing.has_windows and self.match.actor in self.people
        return self._public_scene().window if asked else None

    def _public_scene(self) -> Scene:
        match = self.match
        if self._latest is None or self._latest[0] is not match.state:
            self._latest = match.state, match.game.drawing.draw(match.view(), Stage(match.names))
        return self._latest[1]

    def remember_moves(self) -> None:
        """Let Undo reach back into what was played before this board took the game up."""
        line = self.match.line[1:]
        self._gestures = [step for step, node in enumerate(line) if node.seat in self.people]

    def undo(self) -> Json:
        """Back to before a person's last action, with whatever the bots did after it."""
        if not self._gestures:
            raise IllegalActionError(marked("There is nothing to undo: you have not played yet."))
        step = self._gestures.pop()
        while self.match.step > step:
            self.match.undo()
        if window := self._window():
            self._auto_passed.discard((self.match.actor, window.kind))
        self._picked = ()
        if self._gestures and not self._asks_a_person():  # a window that went by unasked
            return self.undo()
        return self.afresh()

    def hint(self) -> Iterator[Json]:
        """Make all the clicks that the game advises but the last. A notice points at that one."""
        match, hint = self.match, self.match.hint()
        action = match.game.parse(match.state, hint.action)
        picks = match.game.drawing.picks(match.view(self.viewer), action)
        if picks != self._picked:
            self._picked = picks
            yield self._update()
        advice, index = hint.action, None
        for place, offer in enumerate(self.offers):
            # Of two ways to play it, the one on the picture can be lit up.
            if offer.action == hint.action and (index is None or offer.outline):
                advice, index = offer.brief or offer.label, place
        text = say("Hint: {advice}. {reason}", advice=advice, reason=hint.reason)
        yield {"type": "notice", "text": text, "offer": index}

    def lift_curtain(self) -> Json:
        if self.curtain is not None:
            self.viewer = self.curtain
        return self.afresh()

    def afresh(self) -> Json:
        """Everything again, for a browser that is to forget what it holds."""
        if self._must_cover():
            self.viewer, self._picked = PUBLIC, ()
        self._reel, self._logged = Reel(), 0
        return self._message() | {"fresh": True}

    def _update(self) -> Json:
        return self.afresh() if self._must_cover() else self._message()

    def _must_cover(self) -> bool:
        actor = self.match.actor
        handing_over = actor is None or (actor != self.viewer and self._asks_a_person())
        return self.shared and self.viewer != PUBLIC and handing_over

    def _scene(self) -> Scene:
        match = self.match
        actions: Sequence[Any] = match.legal() if self.acting else ()
        stage = Stage(match.names, actions, self._picked if self.acting else ())
        return match.game.drawing.draw(match.view(self.viewer), stage)

    def _message(self) -> Json:
        match, scene = self.match, self._scene()
        lines = match.lines(self.viewer, self._logged)
        Shot(match.step, match.actor, scene, lines).add_to(self._reel)
        self.offers, self._logged = scene.offers, match.step + 1
        if scene.window and self.curtain is not None:
            self.offers = (Offer(say("Pass without looking"), scene.window.passing, shortcut="p"),)
        if scene.window and self.offers:
            self.offers = (*self.offers, _auto_pass(scene.window))
        return self._reel.cut() | {
            "offers": [offer_json(offer) for offer in self.offers],
            "focus": scene.focus,
            "curtain": None if self.curtain is None else shown_names(match.names)[self.curtain],
            "shared": self.shared,
            "secret": not (scene.needs_no_secret or scene.is_face_up),
            "undo": bool(self._gestures),
            "over": match.result is not None,
            "passing": bool(self._auto_passed),
        }


def _auto_pass(window: Window) -> Offer:
    return Offer(say("Auto-pass {windows}", windows=window.kind), window.passing)
