"""The coach of a guided game. It keeps no script: it reads what the learner has seen so far."""

from collections.abc import Sequence

from ghoulash_lab.engine.viewers import shown_names
from ghoulash_lab.language import say
from ghoulash_lab.scene.model import Offer
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.play import Playing


def can_coach(playing: Playing) -> bool:
    return playing.match.game.drawing.tutor is not None and len(playing.people) == 1


def advice(playing: Playing) -> Json:
    """What to say now, and the place among the offers of the next thing to click."""
    match, (seat,) = playing.match, playing.people
    game, tutor = match.game, match.game.drawing.tutor
    assert tutor
    seen = [game.glance(match.state_at(step), seat) for step in range(match.step)]
    view = match.view(seat)
    said = tutor.advise([*seen, view], shown_names(match.names))
    words = {"topic": said.topic, "text": said.text}
    if not (said.action and playing.acting):
        return words
    picks = game.drawing.picks(view, game.parse(match.state, said.action))
    place = _next_click(playing.offers, said.action, playing.stage.picked, picks)
    if place is None:
        return words
    offer = playing.offers[place]
    return words | {"offer": place, "task": say("Next: {deed}.", deed=offer.brief or offer.label)}


def _next_click(
    offers: Sequence[Offer], action: str, picked: tuple[str, ...], picks: tuple[str, ...]
) -> int | None:
    """The offer that plays the action, or else one that picks more of what it needs, or less of
    what it does not."""

    def distance(selection: tuple[str, ...]) -> int:
        return len({*selection} ^ {*picks})

    nearer = [
        (0 if offer.action or offer.delegate else 1 + distance(offer.pick), not offer.outline, n)
        for n, offer in enumerate(offers)
        if action in (offer.action, offer.delegate)
        or not (offer.action or offer.delegate or distance(offer.pick) >= distance(picked))
    ]
    return min(nearer)[-1] if nearer else None
