"""One person at every seat: trying out a line, or entering a game from a real table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ghoulash_lab.engine.chance import OutcomeNeededError, outcome_label
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import PUBLIC, Viewer, shown_names
from ghoulash_lab.language import again, say
from ghoulash_lab.match import Match
from ghoulash_lab.replay.reader import split_action
from ghoulash_lab.replay.steps import tell, unknown_form
from ghoulash_lab.scene.model import Offer, Scene
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.play import Playing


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
    """Nothing is dealt, so the board asks. An action may carry its answers: "go 23 | ghoul"."""

    question: Question | None = None

    def take(self, offer: Offer) -> Iterator[Json]:
        asked, self.question = self.question, None
        typed = "-".join(offer.action.casefold().split())
        for choice in asked.needed.choices if asked else ():
            if asked and typed == "-".join(choice.casefold().split()):
                offer = replace(offer, action=f"{asked.action} | {choice}")
        try:
            yield from super().take(offer)
        except OutcomeNeededError:
            yield self._update()
        except Exception:
            self.question = asked
            raise

    def undo(self) -> Json:
        asked, self.question = self.question, None
        return self.afresh() if asked else super().undo()

    def _play(self, action: str) -> None:
        match = self.match
        try:
            told = tell(match.game, match.state, *split_action(action))
        except OutcomeNeededError as needed:
            self.question = Question(action, needed)
            raise
        match.play(told.action, seen=told.chance)

    def _scene(self) -> Scene:
        match = self.match
        if self.question:
            idle = match.game.drawing.draw(match.view(self.viewer), Stage(match.names))
            return _asking(idle, self.question, shown_names(match.names))
        scene = super()._scene()
        # Leaving it to chance makes no sense here; leaving it unsaid does.
        offers = [offer for offer in scene.offers if not offer.delegate]
        if self.acting:
            secret = unknown_form(match.game, match.state, match.game.text(match.legal()[0]))
            if secret and secret.endswith(" unknown"):
                offers.insert(0, Offer(say("It was not shown"), secret, shortcut="n", primary=True))
        return replace(scene, offers=tuple(offers))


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
    cancel = Offer(say("Cancel"), shortcut="escape")
    return replace(scene, prompt=prompt, offers=(*answers, cancel), window=None)
