"""A game at the board: people click, bots answer, and the browser is told what its viewer sees."""

import traceback
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from ghoulash_lab.bots import BotLike, bot_name
from ghoulash_lab.engine.protocol import Stage, View, Window
from ghoulash_lab.engine.viewers import ALL, PUBLIC, Viewer, shown_names
from ghoulash_lab.errors import GhoulashError, IllegalActionError
from ghoulash_lab.language import marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay.film import Shot
from ghoulash_lab.scene.model import Offer, Scene
from ghoulash_lab.scene.reel import Json, Reel, offer_json
from ghoulash_lab.widgets.board.graph import LiveGraph
from ghoulash_lab.widgets.board.seats import Seats


class Playing:
    """Methods that change the game yield a message for each thing worth seeing."""

    def __init__(self, match: Match, seats: Seats) -> None:
        self.match = match
        self.seats = match.styles = seats
        self.graph = LiveGraph()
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
        # Whether people are asked in every window, even as bystanders.
        self.asks_always = False
        # The same for the round of windows that is open. So it is where a game is taken up.
        self._wanted = self._window() is not None
        # The steps of the round to which nobody responds.
        self._waived = range(0)
        # The step of the latest round that went by with no bystander asked.
        self._missed: int | None = None
        self._latest: tuple[object, Scene] | None = None
        self._seen: tuple[object, View] | None = None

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

    @property
    def goes_on_by_itself(self) -> bool:
        return self.match.actor is not None and not self._asks_a_person()

    def take(self, offer: Offer) -> Iterator[Json]:
        match = self.match
        before, actor = match.step, match.actor
        if (window := self._window()) and offer == _auto_pass(window):
            self._auto_passed.add((actor, window.kind))
        elif window and offer == _nobody(window):
            self._waived = range(before, before + len(window.seats))
        elif offer == _respond() and self._may_reopen():
            self._reopen()
            yield self.afresh()
            return
        if offer.action:
            self._play(offer.action)
        phase = match.view().phase
        while offer.delegate and match.actor == actor and match.view().phase == phase:
            match.play(match.ask(offer.delegate))
        self._picked = offer.pick
        if match.step > before:
            self._gestures.append(before)
        self._wanted &= self._window() is not None
        while self._is_for_bystanders() and match.actor in self.people and self._goes_by():
            pass
        yield self._update()
        yield from self.let_bots_play()

    def let_bots_play(self) -> Iterator[Json]:
        match = self.match
        while self.goes_on_by_itself:
            assert match.actor is not None
            if (bot := self.seats[match.actor]) is not None:
                self._let_play(bot)
            else:
                self._goes_by()
            self._wanted &= self._window() is not None
            # A step that leaves no line in the log, such as hiding one thing, is not worth a frame.
            if self._asks_a_person() or match.lines(self.viewer, self._logged):
                yield self._update()

    def _goes_by(self) -> bool:
        """Pass for a person who is not to be asked. Returns whether that was so."""
        window, step = self._window(), self.match.step
        if window is None or self._asks_a_person():
            return False
        if self._is_for_bystanders() and step not in self._waived and not self._may_reopen():
            self._missed = step
        self._pass(window)
        return True

    def _pass(self, window: Window) -> None:
        self._play(window.passing)

    def _play(self, action: str) -> None:
        self.match.play(action)

    def _let_play(self, bot: BotLike) -> None:
        try:
            self.match.play(self.match.ask(bot))
        except Exception as error:
            place = traceback.extract_tb(error.__traceback__)[-1]
            cause = f"{type(error).__name__} in {place.name}, line {place.lineno}: {error}"
            raise IllegalActionError(
                marked(
                    "The bot {bot} failed. {cause} (Undo goes back to your last move.)",
                    bot=repr(bot_name(bot)),
                    cause=str(error) if isinstance(error, GhoulashError) else cause,
                )
            ) from error

    def ask_again(self) -> Json:
        """End every standing auto-pass."""
        self._auto_passed.clear()
        return self._update()

    def ask_always(self, always: bool) -> Json:
        # A question that is on show stays.
        self.asks_always, self._wanted = always, self._window() is not None
        return self.ask_again() if always else self._update()

    def show_graph(self, shown: bool) -> Json:
        self.graph.is_shown = shown
        return self._update()

    def _asks_a_person(self) -> bool:
        """False while a bot is to act, or a person's window goes by unasked."""
        actor, window = self.match.actor, self._window()
        if window is None:
            return actor in self.people
        if actor not in self.people or (actor, window.kind) in self._auto_passed:
            return False
        if self._is_for_bystanders() or self._is_waived(window):
            return False
        # Where people share a screen, skipping one who can only pass would show the others that.
        if len(self.people) > 1:
            return True
        match, legal = self.match, self.match.legal()
        if self.asks_always or self._wanted:
            return len(legal) > 1
        return match.game.drawing.can_matter(match.view(self.people[0]), legal)

    def _is_for_bystanders(self) -> bool:
        """Whether a window is open that concerns no person, and that nobody has asked to have."""
        window = self._window()
        if window is None or self.asks_always or self._wanted:
            return False
        return not any(
            seat in self.people and (seat, window.kind) not in self._auto_passed
            for seat in window.concerned
        )

    def _is_waived(self, window: Window) -> bool:
        """A bot that responds in the middle of the round makes it a new question."""
        return self.match.step in self._waived and all(
            node.action == window.passing for node in self.match.line[self._waived.start + 1 :]
        )

    def _may_reopen(self) -> bool:
        """Bystanders may still speak up, until someone acts or a secret comes to light."""
        match, step = self.match, self._missed
        if step is None or len(self.people) < 2:
            return False
        window = self._window(step)
        return (
            window is not None
            and 0 < match.step - step <= len(window.seats)
            and all(n.action == window.passing and not n.chance for n in match.line[step + 1 :])
            and match.lines(ALL, step + 1) == match.lines(PUBLIC, step + 1)
        )

    def _reopen(self) -> None:
        assert self._missed is not None
        self._go_back(self._missed)
        self._wanted = True
        if window := self._window():
            self._auto_passed -= {(seat, window.kind) for seat in window.seats}

    def _go_back(self, step: int) -> None:
        while self.match.step > step:
            self.match.undo()
        self._picked, self._missed, self._waived = (), None, range(0)

    def _window(self, step: int | None = None) -> Window | None:
        game = self.match.game
        find, state = game.drawing.window, self.match.state_at(step)
        return find(game.glance(state, PUBLIC)) if find else None

    def _public_scene(self) -> Scene:
        match = self.match
        if self._latest is None or self._latest[0] is not match.state:
            self._latest = match.state, match.game.drawing.draw(match.view(), Stage(match.names))
        return self._latest[1]

    def _view(self) -> View:
        """One object for as long as it is true, since the odds remember their work by it."""
        state, seen = self.match.state, self._seen
        if seen is None or seen[0] is not state or seen[1].viewer != self.viewer:
            seen = self._seen = state, self.match.view(self.viewer)
        return seen[1]

    def remember_moves(self) -> None:
        """Let Undo reach back into what was played before this board took the game up."""
        line = self.match.line[1:]
        self._gestures = [step for step, node in enumerate(line) if node.seat in self.people]

    def undo(self) -> Json:
        """Back to before a person's last action, with whatever the bots did after it."""
        if not self._gestures:
            raise IllegalActionError(marked("There is nothing to undo: you have not played yet."))
        step = self._gestures.pop()
        undone = self.match.line[step + 1].action
        self._go_back(step)
        window = self._window()
        self._wanted = window is not None and (undone != window.passing or not self._gestures)
        if window:
            self._auto_passed.discard((self.match.actor, window.kind))
        if self._gestures and not self._asks_a_person():  # a window that went by unasked
            return self.undo()
        return self.afresh()

    def hint(self) -> Iterator[Json]:
        """Make all the clicks that the game advises but the last. A notice points at that one."""
        match, hint = self.match, self.match.hint()
        action = match.game.parse(match.state, hint.action)
        picks = match.game.drawing.picks(self._view(), action)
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
        self.graph.forget()
        return self._message() | {"fresh": True}

    def _update(self) -> Json:
        return self.afresh() if self._must_cover() else self._message()

    def _must_cover(self) -> bool:
        actor = self.match.actor
        handing_over = actor is None or (actor != self.viewer and self._asks_a_person())
        return self.shared and self.viewer != PUBLIC and handing_over

    @property
    def stage(self) -> Stage[Any]:
        if not self.acting:
            return Stage(self.match.names)
        return Stage(self.match.names, self.match.legal(), self._picked)

    def _scene(self) -> Scene:
        return self.match.game.drawing.draw(self._view(), self.stage)

    def _offers(self, scene: Scene) -> Sequence[Offer]:
        """The scene's, and those that are about being asked."""
        offers, window = list(scene.offers), self._window()
        if self._picked or not self._asks_a_person():
            return offers
        if window:
            if self.curtain is not None:
                offers = [Offer(say("Pass without looking"), window.passing, shortcut="p")]
            # One who has looked at their hand speaks only for themselves.
            if len({*window.seats} & {*self.people}) > 1 and not (self.shared and self.acting):
                offers = [_nobody(window), *(replace(offer, primary=False) for offer in offers)]
            offers.append(_auto_pass(window))
        elif self._may_reopen():
            offers.append(_respond())
        return offers

    def _message(self) -> Json:
        match, scene = self.match, self._scene()
        lines = match.lines(self.viewer, self._logged)
        Shot(match.step, match.actor, scene, lines).add_to(self._reel)
        self.offers, self._logged = self._offers(scene), match.step + 1
        return self._reel.cut() | {
            "offers": [offer_json(offer) for offer in self.offers],
            "focus": scene.focus,
            "curtain": None if self.curtain is None else shown_names(match.names)[self.curtain],
            "shared": self.shared,
            "secret": not (scene.needs_no_secret or scene.is_face_up),
            "undo": bool(self._gestures),
            "over": match.result is not None,
            "graph": self.graph.news(match),
            "passing": bool(self._auto_passed),
            "always": self.asks_always if match.game.drawing.window else None,
        }


def _nobody(window: Window) -> Offer:
    return Offer(say("Nobody responds"), window.passing, shortcut="n", primary=True)


def _respond() -> Offer:
    return Offer(say("Someone responds"), shortcut="r")


def _auto_pass(window: Window) -> Offer:
    return Offer(say("Auto-pass {windows}", windows=window.kind), window.passing)
