"""What each thing on The Last Game's board is."""

from collections.abc import Iterator
from itertools import pairwise

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.last_game.box import Box, Cards
from ghoulash_lab.games.last_game.drawing.guide import card_line, token_line
from ghoulash_lab.games.last_game.drawing.menu import Selection
from ghoulash_lab.games.last_game.state import Action
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import marked, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene.glossary import explain_common
from ghoulash_lab.scene.guide import Entry, Line

# A part of the dark panel is known by its second word.
_TOPICS = {
    "tiles": "map",
    "walls": "map",
    "points": "points ending:goal",
    "gap": "replenish colours",
    "hint": "table",
    "stage": "turn",
    "heading": "turn",
    "no": "forecast",
    "prospects": "forecast table",
    "discard": "best table",
    "chances": "chances",
    "ghoul": "battle",
    "title": "battle",
    "combat": "strength",
    "lay": "strength",
    "challenge": "challenge",
    "answer": "answer",
    "gauge": "total odds",
}
_WORDS = {
    "start": marked("A ring in a player’s colour marks where they started. It stops nobody."),
    "lit": marked("The lit squares are those that you can choose now."),
    "framed": marked("A gold frame marks a token to move, and a red one a player to hit."),
    "trouble": marked("The ring marks the square of the battle, or of the Action."),
    "aim": marked("The arrow shows where the token is being moved."),
    "unseen": marked(
        "How many of each kind are still face down. Anyone could count this, from the tokens "
        "that have been turned up."
    ),
    "combat": marked("Initial Combat is what a character brings to a battle before any card."),
    "gauge": marked("The bar is the fighter’s total so far. It must get past the white mark."),
    "profile": marked(
        "Combat is added to your cards in a battle. Move is how many squares you may walk."
    ),
    "hand": marked(
        "Hands are secret, but not their size. Combat is added to the player’s cards in a "
        "battle, and Move is how many squares they may walk."
    ),
    "hint": marked(
        "A hint is what the expert bot would play in your place. It knows only what you know."
    ),
}
_PHASES = {
    "tokens": "map",
    "pads": "token:pad",
    "start": "start",
    "replenish": "replenish",
    "lay": "battle",
    "challenge": "battle",
    "answer": "battle",
    "kit": "token:first-aid",
    "pad": "token:pad",
    "inaction": "rescue",
    "parry": "rescue",
    "over": "ending",
}
_TYPES = {
    "Action": marked("Playing it uses your Action for the turn."),
    "Rescue": marked(
        "It answers a rival, on anyone’s turn. The board asks you when that concerns you."
    ),
}


def explain(view: LastGameView, stage: Stage[Action], key: str) -> Iterator[Entry]:
    box, battle, (kind, *rest) = view.box, view.battle, key.split()
    if kind == "stage" and rest:
        kind = rest[0]
    if kind in _WORDS:
        yield Line(say(_WORDS[kind]))
    match kind:
        case "card":
            yield from _card(box, Selection.of(view, stage).hand[int(rest[0])])
        case "token":
            yield from _stack(view, int(rest[0]))
        case "player" | "panel":
            yield from _player(view, int(rest[0]))
        case "profile":
            yield f"character:{view.viewer}"
        case "hand":
            yield f"character:{rest[0]}"
            yield from _cards(box, view.player(int(rest[0])).hand or ())
        case "unseen":
            yield from (token_line(box, box.faces[name]) for name in box.mix)
        case "ghoul" if battle:
            yield token_line(box, box.faces[battle.token.face])
        case "lay" | "challenge" | "answer" if battle:
            played = {"lay": battle.laid, "challenge": battle.challenge, "answer": battle.answer}
            yield from (*_TOPICS[kind].split(), *_cards(box, played[kind]))
            return
        case "picture" | "caption":
            yield from _news(view)
        case "prompt" if view.phase == "reveal":
            yield f"character:{view.actor}"
        case "prompt" if view.phase in ("discard", "target"):
            yield from _news(view)
        case "prompt":
            yield _PHASES.get(view.phase, "turn")
        case "piece" | "trail":
            yield from explain_common(kind)
    yield from _TOPICS.get(kind, "").split()


def _cards(box: Box, cards: Cards) -> Iterator[Entry]:
    return (card_line(box, box.cards[name]) for name in dict.fromkeys(cards))


def _card(box: Box, name: str) -> Iterator[Entry]:
    card = box.cards[name]
    yield card_line(box, card)
    if card.marked:
        yield "values"
    elif card.type in _TYPES:
        yield Line(say(_TYPES[card.type]))
    elif card.specialty and not card.type:
        yield "free"
    if card.owner is not None:
        words = say("It is stolen, and goes back to its owner once it is spent.")
        yield Line(words, ruling=Provenance.INFERRED)


def _stack(view: LastGameView, number: int) -> Iterator[Entry]:
    stack = next(stack for stack in view.stacks.values() if stack[-1].number == number)
    for face in dict.fromkeys(view.face(token) for token in reversed(stack)):
        yield token_line(view.box, face)
    if len(stack) > 1 and any(token.face != "debris" for token in stack):
        yield Line(say("These tokens are piled up. You face one a turn, from the top."))
    if any(lower.face == upper.face == "debris" for lower, upper in pairwise(stack)):
        yield Line(say("Debris on Debris strikes all at once, and the wounds add up."))
    if any(view.face(token).name != token.face for token in stack):
        yield Line(
            say(
                "It is still face down. You have looked under it."
                if view.me
                else "It is still face down. This view shows what the players cannot see."
            )
        )


def _player(view: LastGameView, seat: int) -> Iterator[Entry]:
    box, player = view.box, view.player(seat)
    if player.dead:
        yield "dead"
    yield from (f"character:{seat}", "meter")
    items = (*(["hole"] if player.in_hole else []), *player.items)
    yield from (token_line(box, box.faces[item]) for item in items)


def _news(view: LastGameView) -> Iterator[Entry]:
    if view.result:
        yield "ending"
    elif view.attempt and view.phase not in ("discard", "target"):
        yield from _cards(view.box, view.attempt.cards) if view.attempt.cards else ["action"]
    else:
        yield Line(say("A card or a house rule asks for this choice before play goes on."))
