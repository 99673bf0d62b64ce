"""One person at every seat: trying out a line, or entering a game from a real table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ghoulash_lab.engine.chance import OutcomeNeededError, outcome_label
from ghoulash_lab.engine.protocol import ASIDE, Stage, Window
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, default_names, shown_names
from ghoulash_lab.errors import GhoulashError, NotationError, shown
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay.reader import split_action
from ghoulash_lab.replay.steps import tell_briefly, unknown_form
from ghoulash_lab.scene.model import Offer, Scene
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.play import Playing

# Picked while the board asks who is playing something that fits at any time.
_WHO = "who"


class EverySeat(Playing):
    """There is no curtain: a choice that needs a player's secrets shows that player's view."""

    def __init__(self, match: Match, resting: Viewer = PUBLIC) -> None:
        super().__init__(match, (None,) * match.game.players)
        self.viewer = self._resting = resting
        self.shared = False

    def afresh(self) -> Json:
        self.viewer = self._wanted_viewer()
        return super().afresh()

    def _update(self) -> Json:
        return self._message() if self.viewer == self._wanted_viewer() else self.afresh()

    def _wanted_viewer(self) -> Viewer:
        actor = self.match.actor
        if actor is None or self._public_scene().needs_no_secret:
            return self._resting
        return actor if self._asks_a_person() else self.viewer


@dataclass(frozen=True, slots=True)
class Question:
    """An action that waits to be told what it brought to light."""

    action: str
    needed: OutcomeNeededError


class Entering(EverySeat):
    """Nothing is dealt, so the board asks. An action is written as in a transcript, so it may name
    its player and carry its answers: "Blue: go 23 | ghoul"."""

    question: Question | None = None
    # Who is playing something that fits at any time, once that has been said.
    _aside: int | None = None

    def take(self, offer: Offer) -> Iterator[Json]:
        asked, self.question = self.question, None
        typed = "-".join(offer.action.casefold().split())
        for choice in asked.needed.choices if asked else ():
            if asked and typed == "-".join(choice.casefold().split()):
                offer = replace(offer, action=f"{asked.action} | {choice}")
        if offer.pick[:1] == (_WHO,) and len(offer.pick) > 1:
            self._aside, offer = int(offer.pick[1]), replace(offer, pick=(ASIDE,))
        try:
            yield from super().take(offer)
        except OutcomeNeededError:
            self._picked = ()
            yield self._update()
        except Exception:
            self.question = asked
            raise

    def undo(self) -> Json:
        asked, self.question = self.question, None
        return self.afresh() if asked else super().undo()

    def _play(self, text: str) -> None:
        (action, seen), seat = split_action(text), None
        label, colon, rest = action.partition(":")
        if colon:
            action, seat = rest.strip(), self._seat(label.strip())
        try:
            if self._answers_a_missed_window(action, seen, seat):
                self._reopen()
            self.match.play(action, seen=seen, by=seat)
        except OutcomeNeededError as needed:
            self.question = Question(text, needed)
            raise

    def _pass(self, window: Window) -> None:
        """If a pass needs an answer, one who cancels the question is back at its window."""
        try:
            super()._pass(window)
        except OutcomeNeededError:
            self._wanted, self._waived = True, range(0)
            self._auto_passed.discard((self.match.actor, window.kind))
            raise

    def _answers_a_missed_window(self, action: str, seen: Sequence[str], seat: int | None) -> bool:
        """Whether it is not legal now, but would have been before the bystanders passed."""

        def is_legal(step: int | None) -> bool:
            try:
                tell_briefly(self.match.game, self.match.state_at(step), action, seen, seat)
            except GhoulashError as error:
                return isinstance(error, OutcomeNeededError)
            return True

        return self._may_reopen() and not is_legal(None) and is_legal(self._missed)

    def _seat(self, label: str) -> int:
        """A player's name, number or character. A click says "seat 0", which is tried first."""
        names, players = self.match.names, self.match.game.players
        places, usual = [f"seat {seat}" for seat in range(players)], default_names(players)
        characters = self.match.game.scorer().characters()
        for known in (places, names, shown_names(names), usual, characters):
            seats = [seat for seat, name in enumerate(known) if name.casefold() == label.casefold()]
            if len(seats) == 1:
                return seats[0]
        raise NotationError(
            marked(
                "{name} is no player. Write a line as 'name: action | what came to light'.",
                name=shown(label),
            )
        )

    def _wanted_viewer(self) -> Viewer:
        if self._picked[:1] == (ASIDE,) and self._aside is not None:
            return self._aside
        return self.viewer if self.question else super()._wanted_viewer()

    def _scene(self) -> Scene:
        match, game = self.match, self.match.game
        if self.question or self._picked == (_WHO,):
            idle = game.drawing.draw(self._view(), Stage(match.names))
            if self.question:
                return _asking(idle, self.question, shown_names(match.names))
            return _asking_who(idle, self._with_asides(), shown_names(match.names))
        if self._picked[:1] == (ASIDE,):
            return self._scene_aside()
        self._aside, scene = None, super()._scene()
        # Leaving it to chance makes no sense here; leaving it unsaid does.
        offers = [offer for offer in scene.offers if not offer.delegate and offer.pick != (ASIDE,)]
        if self.acting:
            secret = unknown_form(game, match.state, game.text(match.legal()[0]))
            if secret and secret.endswith(" unknown"):
                offers.insert(0, Offer(say("It was not shown"), secret, shortcut="n", primary=True))
            if not self._picked and self._with_asides():
                offers.append(Offer(say(game.drawing.aside), pick=(_WHO,), shortcut="s"))
        return replace(scene, offers=tuple(offers))

    def _scene_aside(self) -> Scene:
        match, seat = self.match, self.viewer
        assert isinstance(seat, int)
        stage = Stage(match.names, match.game.at_any_time(match.state, seat), self._picked)
        scene = match.game.drawing.draw(self._view(), stage)
        offers = (
            replace(offer, action=f"seat {seat}: {offer.action}") if offer.action else offer
            for offer in scene.offers
        )
        return replace(scene, offers=tuple(offers))

    def _with_asides(self) -> list[int]:
        game, state = self.match.game, self.match.state
        return [seat for seat in range(game.players) if game.at_any_time(state, seat)]

    def _offers(self, scene: Scene) -> Sequence[Offer]:
        return scene.offers if self.question else super()._offers(scene)


def _asking_who(scene: Scene, seats: Sequence[int], names: Sequence[str]) -> Scene:
    offers = [Offer(names[seat], pick=(_WHO, str(seat)), shortcut=str(seat + 1)) for seat in seats]
    return replace(scene, prompt=say("Who plays it?"), offers=(*offers, _cancel()))


def _cancel() -> Offer:
    return Offer(say("Cancel"), shortcut="escape")


def _worded(question: Question, names: Sequence[str]) -> tuple[str, list[str]]:
    needed = question.needed
    if needed.wording:
        return needed.wording(names)
    about = again(needed.about)
    if earlier := question.action.count(f"| {needed.purpose}:"):
        about += f" ({earlier + 1})"
    prompt = say("What came to light? {about}:", about=about[:1].upper() + about[1:])
    labels = (needed.labels.get(choice) or outcome_label(choice) for choice in needed.choices)
    return prompt, list(map(again, labels))


def _asking(scene: Scene, question: Question, names: Sequence[str]) -> Scene:
    prompt, labels = _worded(question, names)
    # Choices that look alike, such as two unseen cards from one player, make one button.
    choices = dict(zip(labels, question.needed.choices, strict=True))
    answers = [
        Offer(
            label,
            f"{question.action} | {question.needed.purpose}: {choice}",
            shortcut=str(number) if number < 10 else "",
        )
        for number, (label, choice) in enumerate(choices.items(), 1)
    ]
    return replace(scene, prompt=prompt, offers=(*answers, _cancel()))
