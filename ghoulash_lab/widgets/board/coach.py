"""The coach of a guided game. It keeps no script: it reads what the learner has seen so far."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from ghoulash_lab.engine.protocol import ASIDE
from ghoulash_lab.engine.viewers import shown_names
from ghoulash_lab.language import say
from ghoulash_lab.scene.guide import Advice, sentences
from ghoulash_lab.scene.model import Offer
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.play import Playing

LEARNER = 0
# The games that have a `Drawing.tutor`.
GUIDED = ("house-hunter", "last-game")


class _Moment(NamedTuple):
    """A choice that the learner had, and what the coach made of it."""

    # Only to tell whether the step has since been undone.
    state: object
    advice: Advice


class Coach:
    def __init__(self) -> None:
        self._moments: dict[int, _Moment] = {}

    @staticmethod
    def fits(playing: Playing) -> bool:
        game = playing.match.game
        return bool(game.drawing.tutor) and game.players == 2 and playing.people == [LEARNER]

    def words(self, playing: Playing) -> Json:
        """What to say now, and the place among the offers of the next thing to click."""
        match = playing.match
        if match.result:
            return {"topic": say("What next?"), "text": _farewell(LEARNER in match.result.winners)}
        if not playing.acting:
            return {"text": say("Your rival is playing.")}
        advice = self._catch_up(playing).advice
        words = {"topic": advice.topic, "text": advice.text}
        place = _next_click(playing.offers, advice, playing.stage.picked)
        if place is None:
            return words
        offer = playing.offers[place]
        deed = offer.brief or offer.label
        return words | {"offer": place, "task": say("Next: {deed}.", deed=deed)}

    def _catch_up(self, playing: Playing) -> _Moment:
        """Each idea is told at the first choice where it comes up and nothing newer does."""
        match, game = playing.match, playing.match.game
        tutor, names = game.drawing.tutor, shown_names(match.names)
        assert tutor
        known, self._moments = self._moments, {}
        met: set[str] = set()
        for step in range(match.step + 1):
            state = match.state_at(step)
            if step in known and known[step].state is state:
                moment = known[step]
            elif game.actor(state) == LEARNER and (step == match.step or _was_asked(playing, step)):
                view = game.view(state, LEARNER)
                fitting = tutor.advise(view, names[1 - LEARNER], Random(step))
                moment = _Moment(state, next(one for one in fitting if one.topic not in met))
            else:
                continue
            self._moments[step] = moment
            met |= {moment.advice.topic} - {""}
        return moment


def _was_asked(playing: Playing, step: int) -> bool:
    """The board lets a chance to react go by, if it could make no difference."""
    game, state = playing.match.game, playing.match.state_at(step)
    view = game.glance(state, LEARNER)
    window = game.drawing.window and game.drawing.window(view)
    if not window:
        return True
    return LEARNER in window.concerned and game.drawing.can_matter(view, game.actions(state))


def _farewell(has_won: bool) -> str:
    return sentences(
        say("You won your first game!" if has_won else "No win this time, but you know the game."),
        say(
            "Press Review to go back through it, or New game to play without me. After that, "
            "take on the expert bot, or a friend."
        ),
    )


def _next_click(offers: Sequence[Offer], advice: Advice, picked: tuple[str, ...]) -> int | None:
    """The offer that plays the action, or else one that brings the selection nearer to it."""

    def things(picks: tuple[str, ...]) -> Counter[str]:
        """Of two cards that are alike, either will do."""
        return Counter(advice.hand[int(p)] if advice.hand and p.isdecimal() else p for p in picks)

    def distance(picks: tuple[str, ...]) -> tuple[bool, int]:
        ours, wanted = things(picks), things(advice.picks)
        return ASIDE in ours - wanted, (ours - wanted).total() + (wanted - ours).total()

    places = range(len(offers))
    playing = [n for n in places if advice.action in (offers[n].action, offers[n].delegate)]
    nearer = [
        n
        for n in places
        if not (offers[n].action or offers[n].delegate)
        and distance(offers[n].pick) < distance(picked)
    ]
    return min(
        playing or nearer,
        key=lambda n: (distance(offers[n].pick), not offers[n].outline),
        default=None,
    )
