"""What each card says. The words come from its effect, so an owner's own cards have them too."""

from ghoulash_lab.games.last_game.box import Box, Card
from ghoulash_lab.games.last_game.drawing.art import PICTURES, value_art
from ghoulash_lab.language import again, cached_by_language, counted, marked, say
from ghoulash_lab.scene.cards import CardFace

_RULES = {
    "value": marked("Use in a battle or challenge"),
    "hole": marked("Open a Hole on any square"),
    "steal": marked("Take a random rival card"),
    "first-aid": marked("Heal all your wounds"),
    "parry": marked("Ignore a Value aimed at you"),
    "inaction": marked("Stop an Action aimed at you"),
    "match": marked("Combat rises to the Ghoul’s"),
    "hop": marked("Hop tokens as you move"),
    "peek": marked("Look under one token"),
    "hidden": marked("Not yet shown"),
}
_KINDS = {
    "": marked(""),
    "Value": marked("Value"),
    "Action": marked("Action"),
    "Rescue": marked("Rescue"),
    "Specialty": marked("Specialty"),
    "Specialty Value": marked("Specialty Value"),
    "Specialty Action": marked("Specialty Action"),
    "Specialty Rescue": marked("Specialty Rescue"),
    "Stolen": marked("Stolen"),
    "Stolen Value": marked("Stolen Value"),
    "Stolen Action": marked("Stolen Action"),
    "Stolen Rescue": marked("Stolen Rescue"),
    "Stolen Specialty": marked("Stolen Specialty"),
}
_COLOURS = {"Value": "goo", "Action": "ember", "Rescue": "sky", "": "stone"}
SPECIALTIES = {
    "near-tokens": marked("May move tokens on own tile"),
    "marked-cards": marked("Starred Values hit Ghouls harder"),
    "two-actions": marked("May skip the move for a second card"),
    "reveal": marked("Specialty cards reveal a token"),
    "none": marked(""),
}


def card_face(box: Box, name: str, holder: int) -> CardFace:
    """A marked card is worth more only to the character who can use the mark."""
    card = box.cards[name]
    uses_mark = card.marked and box.characters[holder].specialty == "marked-cards"
    bonus = box.marked_bonus if uses_mark else 0
    plain = box.cards[card.plain]
    return _face(plain, again(plain.title), card.owner is not None, bonus, box.debris_wounds)


@cached_by_language(512)
def _face(card: Card, title: str, stolen: bool, bonus: int, debris_wounds: int) -> CardFace:
    title = say("Unknown") if card.effect == "hidden" else title
    if card.effect == "value":
        art = value_art(card.amount, card.marked)
        title = say("Value {number}", number=title) if title[0].isdecimal() else title
    else:
        art = PICTURES[card.effect]
    colour = "lilac" if card.specialty else _COLOURS[card.label]
    kind = " ".join(["Stolen", *card.label.split()[-1:]]) if stolen else card.label
    return CardFace(title, say(_KINDS[kind]), _rule(card, bonus, debris_wounds), colour, art)


def _rule(card: Card, bonus: int, debris_wounds: int) -> str:
    if bonus:
        return say("Counts as {amount} against a Ghoul", amount=card.amount + bonus)
    if card.effect == "debris":
        return say(
            "Deal {wounds}, plus a Value", wounds=counted(debris_wounds + card.amount, "wound")
        )
    if card.effect == "sprint":
        return say("Move {squares}", squares=counted(card.amount, "more square"))
    if card.effect == "draw":
        return say("Draw {cards}", cards=counted(card.amount, "card"))
    return say(_RULES[card.effect])
