"""The chances to react out of turn: whom each concerns, and whether it is worth a question."""

from collections.abc import Sequence

from ghoulash_lab.engine.protocol import Window
from ghoulash_lab.games.last_game.box import Deed
from ghoulash_lab.games.last_game.effects import EFFECTS, helps, is_free, touched
from ghoulash_lab.games.last_game.state import PASS, Action
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import marked

_KINDS = {
    "challenge": marked("challenges"),
    "inaction": marked("Rescues"),
    "parry": marked("Rescues"),
}
# What does as much on the player's own turn.
_CAN_WAIT = ("peek", "hop", "sprint", "movement", "points")


def window_in(view: LastGameView) -> Window | None:
    table = view.table
    if view.phase not in _KINDS:
        return None
    assert view.actor is not None
    # Debris wounds one player before the next is asked, so each Parry is a round of its own.
    later = () if view.phase == "parry" else filter(table.can_react, table.waiting)
    seats = concerned = (view.actor, *later)
    if view.phase == "inaction" and not _helps_the_mover(view):
        assert view.attempt
        concerned = tuple(touched(view.box, table, view.attempt))
    return Window(_KINDS[view.phase], PASS.verb, seats, concerned)


def _helps_the_mover(view: LastGameView) -> bool:
    """Such as First-Aid, which any opponent has the same reason to stop."""
    assert view.attempt
    return any(
        deed.who == "player" and not EFFECTS[deed.effect].target and helps(deed)
        for name in view.attempt.cards[:1]
        for deed in _deeds(view, name)
    )


def can_matter(view: LastGameView, actions: Sequence[Action]) -> bool:
    return any(_matters(view, action) for action in actions if action != PASS)


def _matters(view: LastGameView, action: Action) -> bool:
    box, battle = view.box, view.battle
    cards = [box.cards[name] for name in action.cards]
    if action.verb == "challenge":
        assert battle
        does_more = any(card.riders or card.specialty for card in cards) or any(
            rule.when == "challenge-made" for rule in box.house_rules
        )
        falls_short = battle.total - sum(card.amount for card in cards) < battle.needed
        return falls_short or does_more or box.challengers > 1
    if not is_free(cards[0]):
        return True
    return any(
        deed.effect not in _CAN_WAIT and (deed.effect != "combat" or _sways_a_battle(view, deed))
        for deed in _deeds(view, cards[0].name)
    )


def _sways_a_battle(view: LastGameView, deed: Deed) -> bool:
    return view.phase == "challenge" and deed.who != "player"


def _deeds(view: LastGameView, name: str) -> tuple[Deed, ...]:
    card = view.box.cards[name]
    return card.deeds or (card.deed,)
