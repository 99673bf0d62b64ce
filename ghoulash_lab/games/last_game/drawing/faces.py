"""What each card says. The words come from its effect, so an owner's own cards have them too."""

import functools

from ghoulash_lab.games.last_game.box import Box, Card
from ghoulash_lab.games.last_game.drawing.art import PICTURES, value_art
from ghoulash_lab.language import counted
from ghoulash_lab.scene.cards import CardFace

_RULES = {
    "value": "Use in a battle or challenge",
    "hole": "Open a Hole on any square",
    "steal": "Take a random rival card",
    "first-aid": "Heal all your wounds",
    "parry": "Ignore a Value aimed at you",
    "inaction": "Stop an Action aimed at you",
    "match": "Combat rises to the Ghoul’s",
    "hop": "Hop tokens as you move",
    "peek": "Look under one token",
    "hidden": "Not yet shown",
}
_COLOURS = {"Value": "goo", "Action": "ember", "Rescue": "sky", "": "stone"}
SPECIALTIES = {
    "near-tokens": "May move tokens on own tile",
    "marked-cards": "Starred Values hit Ghouls harder",
    "two-actions": "May skip the move for a second card",
    "reveal": "Specialty cards reveal a token",
    "none": "",
}


def card_face(box: Box, name: str, holder: int) -> CardFace:
    """A marked card is worth more only to the character who can use the mark."""
    card = box.cards[name]
    uses_mark = card.marked and box.characters[holder].specialty == "marked-cards"
    bonus = box.marked_bonus if uses_mark else 0
    return _face(box.cards[card.plain], card.owner is not None, bonus, box.debris_wounds)


@functools.lru_cache(maxsize=512)
def _face(card: Card, stolen: bool, bonus: int, debris_wounds: int) -> CardFace:
    title = "Unknown" if card.effect == "hidden" else card.title
    if card.effect == "value":
        art = value_art(card.amount, card.marked)
        title = f"Value {title}" if title[0].isdecimal() else title
    else:
        art = PICTURES[card.effect]
    colour = "lilac" if card.specialty else _COLOURS[card.label]
    kind = " ".join(["Stolen", *card.label.split()[-1:]]) if stolen else card.label
    return CardFace(title, kind, _rule(card, bonus, debris_wounds), colour, art)


def _rule(card: Card, bonus: int, debris_wounds: int) -> str:
    if bonus:
        return f"Counts as {card.amount + bonus} against a Ghoul"
    if card.effect == "debris":
        return f"Deal {counted(debris_wounds + card.amount, 'wound')}, plus a Value"
    if card.effect == "sprint":
        return f"Move {counted(card.amount, 'more square')}"
    if card.effect == "draw":
        return f"Draw {counted(card.amount, 'card')}"
    return _RULES[card.effect]
