"""The pictures of characters, cards and tokens, each drawn in a box from -50 to 50."""

import functools

from ghoulash_lab.games.last_game.box import Box, Card, Character, Face
from ghoulash_lab.language import again, cached_by_language, counted, marked, say
from ghoulash_lab.scene import curves, parts
from ghoulash_lab.scene.cards import CardFace
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.parts import icon
from ghoulash_lab.scene.theme import seat_colour

Art = tuple[Shape, ...]


def _inked(data: str, fill: str, width: float = 4) -> Path:
    return Path(data, Paint(fill, "outline", width))


def _stroke(data: str, colour: str = "outline", width: float = 4) -> Path:
    return Path(data, Paint("", colour, width))


_SHOULDERS = "M-36 35Q-26 22 0 22Q26 22 36 35A50 50 0 0 1 -36 35Z"
_HEAD = "M-22 -14Q-22 -36 0 -36Q22 -36 22 -14V2Q20 26 0 27Q-20 26 -22 2Z"
_EYES = (Circle(-9, -5, 3.2, Paint("outline")), Circle(9, -5, 3.2, Paint("outline")))

_PORTRAITS: dict[str, Art] = {
    "lake": (
        _inked(_SHOULDERS, "white"),
        _inked("M-20 -28L-35 -28L-29 -18L-37 -10L-22 -2H22L37 -10L29 -18L35 -28L20 -28Z", "white"),
        _inked(_HEAD, "skin"),
        _inked("M-22 4Q-12 12 0 8Q12 12 22 4Q20 30 0 38Q-20 30 -22 4Z", "white"),
        _inked(curves.disc(-10, -7, 9) + curves.disc(10, -7, 9), "sky", 3.5),
        _stroke("M-5 18H5M-10 -6V-7M10 -6V-7", width=4.5),
    ),
    "gray": (
        _inked("M-31 22Q-38 -42 0 -42Q38 -42 31 22Z", "void"),
        _inked(_SHOULDERS, "white"),
        _inked("M-20 -14Q0 -24 20 -14V2Q17 24 0 26Q-17 24 -20 2Z", "skin"),
        _stroke("M-28 -24H28", "stone", 5),
        _inked(curves.disc(-11, -26, 9) + curves.disc(11, -26, 9), "goo", 3.5),
        Group(_EYES, 0, 3),
        _stroke("M-6 13Q0 18 6 13", "blood"),
    ),
    "zone": (
        _inked(_SHOULDERS, "olive"),
        _inked(_HEAD, "skin"),
        _inked("M-23 -18L-33 -32Q0 -52 33 -32L23 -18Z", "olive"),
        _inked("M-25 -19H25Q0 -4 -25 -19Z", "void"),
        Path("M0 -40L3 -33H10L4 -29L6 -22L0 -26L-6 -22L-4 -29L-10 -33H-3Z", Paint("brass")),
        Group(_EYES, 0, 3),
        _inked("M-15 16Q-12 5 0 8Q12 5 15 16Q0 12 -15 16Z", "white", 2.5),
        _stroke("M-27 34L-19 31M27 34L19 31", "brass", 5),
    ),
    "cornealius": (
        _inked(_SHOULDERS, "stone-shade"),
        _inked("M20 -22L39 -30L35 -17L41 -6Z", "blood", 3),
        _inked(_HEAD, "earth"),
        _inked("M-23 -26H23V-15H-23Z", "blood", 3),
        _inked("M-21 -8H21L17 3H5L0 -4L-5 3H-17Z", "void", 3),
        _stroke("M-8 15L9 13"),
        _stroke("M-14 -4H-9M8 -4H13", "white", 2),
    ),
}
# For a character from an owner's own box.
_STRANGER: Art = (
    _inked(_SHOULDERS, "olive"),
    _inked("M-30 22Q-34 -40 0 -42Q34 -40 30 22Q0 34 -30 22Z", "olive"),
    _inked(curves.disc(-12, -8, 10) + curves.disc(12, -8, 10), "eye"),
    _inked(curves.disc(0, 15, 11), "stone"),
)

PICTURES: dict[str, Art] = {
    "hole": (icon("hole", 0, 0, 100),),
    "debris": (icon("debris", 0, 0, 100),),
    "first-aid": (icon("kit", 0, 0, 96),),
    "steal": (
        _inked(
            "M-48 -22Q-24 -34 0 -18Q24 -34 48 -22Q46 26 18 22L0 10L-18 22Q-46 26 -48 -22Z", "ember"
        ),
        _inked("M-35 -10Q-18 -14 -10 2Q-30 12 -35 -10ZM35 -10Q18 -14 10 2Q30 12 35 -10Z", "void"),
    ),
    "parry": (
        _inked("M0 -47Q18 -34 39 -34Q42 28 0 48Q-42 28 -39 -34Q-18 -34 0 -47Z", "sky"),
        Path("M0 -34Q14 -25 28 -24Q28 18 0 35Z", Paint("white")),
    ),
    "inaction": (_stroke(curves.disc(0, 0, 37) + "M-26 -26L26 26", "sky", 15),),
    "match": (
        icon("burst", -26, 26, 56),
        _inked("M-8 -20L-40 -10L-22 4ZM20 8L10 40L-4 22Z", "white"),
        _inked("M-26 4Q4 -50 47 -47Q50 -4 -4 26Z", "lilac"),
        Circle(18, -18, 9, Paint("goo", "outline", 4)),
    ),
    "hop": (
        _stroke("M-42 32Q-8 -84 36 20M14 10L39 28L46 -2", "lilac", 11),
        Circle(-3, 26, 16, Paint("moss", "goo", 5)),
    ),
    "sprint": (_stroke("M-38 -32L-8 0L-38 32M6 -32L36 0L6 32", "lilac", 15),),
    "peek": (
        _inked("M-50 0Q0 -62 50 0Q0 62 -50 0Z", "white"),
        Circle(0, 0, 17, Paint("void", "lilac", 10)),
    ),
    "draw": (
        Rect(-40, -44, 54, 72, Paint("night", "lilac", 7), 8),
        Rect(-14, -28, 54, 72, Paint("lilac", "outline", 4), 8),
        _stroke("M13 -8V24M-3 8H29", width=9),
    ),
    "firepower": (
        _inked("M-34 4H-10L-16 38H-38Z", "stone-shade"),
        _inked("M-44 -16H20L40 -26V20L20 10H-44Z", "ember"),
        _inked(curves.disc(-12, -26, 15), "goo"),
    ),
    "charm": (
        _stroke("M0 0Q4 34 22 46", "goo", 8),
        *(_inked(curves.disc(x, y, 20), "brass") for x in (-19, 19) for y in (-23, 15)),
        Circle(0, -4, 9, Paint("goo", "outline", 4)),
    ),
    "pad": (_stroke(curves.disc(0, 0, 40) + curves.disc(0, 0, 20), "sky", 10),),
    "hidden": (Text(0, 28, "?", 80, "goo-light", bold=True, anchor="middle"),),
}

_DROP = "M0 -52Q42 -12 42 12A42 38 0 0 1 -42 12Q-42 -12 0 -52Z"
_GHOUL = curves.blob(
    curves.points(
        "-46,-14 -38,-50 0,-54 38,-50 46,-14 44,20 54,52 30,54 24,44 12,56 0,46 -12,56 -24,44 "
        "-30,54 -54,52 -44,20"
    )
)


def _numeral(number: int, y: float, size: float) -> Text:
    return Text(0, y, str(number), size if number < 10 else size * 0.75, "outline", True, "middle")


def value_art(amount: int, marked: bool) -> Art:
    """A drop of Ghoo with its number. A marked one is golden, and starred."""
    star = _inked("M34 -52L40 -38L54 -32L40 -26L34 -12L28 -26L14 -32L28 -38Z", "white", 3)
    drop = _inked(_DROP, "brass" if marked else "goo")
    return (drop, *([star] if marked else []), _numeral(amount, 35, 68))


@functools.lru_cache(maxsize=128)
def token_art(face: Face) -> Art:
    if face.effect == "ghoul":
        return (
            _inked(_GHOUL, "goo", 6),
            _inked("M-32 -36L-5 -27Q-24 -10 -32 -36ZM32 -36L5 -27Q24 -10 32 -36Z", "eye", 5),
            _numeral(face.amount, 38, 66),
        )
    if face.effect == "hidden":
        return (
            Circle(0, 0, 45, Paint("moss", "goo", 7)),
            Text(0, 21, "?", 60, "goo-light", bold=True, anchor="middle"),
        )
    if face.effect in ("firepower", "charm", "pad"):
        disc = Circle(0, 0, 48, Paint("night", "night-ink", 4))
        return disc, Group(PICTURES[face.effect], scale=0.74)
    return (Group(PICTURES[face.effect], scale=1.05),)


def token(face: Face, x: float, y: float, size: float, opacity: float = 1) -> Group:
    return Group(token_art(face), x, y, size / 100, opacity)


def portrait(
    character: Character, seat: int, x: float, y: float, size: float, dead: bool = False
) -> Group:
    """A character in the seat's colour, with the seat's piece."""
    picture = _PORTRAITS.get(character.id.rstrip("-234"), _STRANGER)
    shapes = (
        Circle(0, 0, 50, Paint("stone-shade" if dead else seat_colour(seat))),
        *((icon("skull", 0, 0, 72),) if dead else picture),
        parts.piece(seat, 35, 36, 34),
    )
    return Group(shapes, x, y, size / 100)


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
