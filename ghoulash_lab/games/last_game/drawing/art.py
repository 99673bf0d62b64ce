"""The pictures of characters, tokens and cards, each in a box from -50 to 50, and cards' faces."""

import functools

from ghoulash_lab.games.last_game.box import Box, Card, Character, Face
from ghoulash_lab.games.last_game.deeds import card_words
from ghoulash_lab.games.last_game.effects import EFFECTS, Icon, Ink
from ghoulash_lab.language import again, cached_by_language, marked, say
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

_ITEMS: dict[str, Art] = {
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
}
_UNSHOWN: Art = (Text(0, 28, "?", 80, "goo-light", bold=True, anchor="middle"),)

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
def _token_art(face: Face) -> Art:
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
    if face.effect in _ITEMS:
        disc = Circle(0, 0, 48, Paint("night", "night-ink", 4))
        return disc, Group(_ITEMS[face.effect], scale=0.74)
    return (Group(picture(face.effect), scale=1.05),)  # as on the card of the same name


def token(face: Face, x: float, y: float, size: float, opacity: float = 1) -> Group:
    return Group(_token_art(face), x, y, size / 100, opacity)


def portrait(
    character: Character, seat: int, x: float, y: float, size: float, dead: bool = False
) -> Group:
    """A character in the seat's colour, with the seat's piece."""
    likeness = _PORTRAITS.get(character.id.rstrip("-234"), _STRANGER)
    shapes = (
        Circle(0, 0, 50, Paint("stone-shade" if dead else seat_colour(seat))),
        *((icon("skull", 0, 0, 72),) if dead else likeness),
        parts.piece(seat, 35, 36, 34),
    )
    return Group(shapes, x, y, size / 100)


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
    """The words come from the card's effect, so an owner's own cards have them too."""
    card = box.cards[name]
    plain, rule = box.cards[card.plain], say(card_words(box, card))
    if card.marked and (bonus := box.bonus_for(holder)):
        rule = say("Counts as {amount} against a Ghoul", amount=card.amount + bonus)
    return _face(plain, again(plain.title), card.owner is not None, rule)


@cached_by_language(512)
def _face(card: Card, title: str, stolen: bool, rule: str) -> CardFace:
    if card.effect == "hidden":
        title, art = say("Unknown"), _UNSHOWN
    elif card.effect == "value":
        art = value_art(card.amount, card.marked)
        title = say("Value {number}", number=title) if title[0].isdecimal() else title
    else:
        art = picture(card.effect)
    label = "" if card.effect == "hidden" else card.label
    colour = _COLOURS.get(label, "lilac")
    kind = " ".join(["Stolen", *label.split()[-1:]]) if stolen else label
    return CardFace(title, say(_KINDS[kind]), rule, colour, art)


def picture(effect: str) -> Art:
    return tuple(map(_shape, EFFECTS[effect].picture))


def _shape(part: Ink | Icon) -> Shape:
    if isinstance(part, Icon):
        return icon(*part)
    paint = Paint(part.fill, part.line, part.width)
    if isinstance(part.shape, str):
        return Path(part.shape, paint)
    x, y, *size = part.shape
    return (
        Circle(x, y, size[0], paint)
        if len(size) == 1
        else Rect(x, y, size[0], size[1], paint, size[2])
    )
