"""The names of things, as the log, the hints and the board say them."""

from ghoulash_lab.games.vast.cave import ENTRANCE, space_name, wall_letters
from ghoulash_lab.games.vast.options import Card, Face, Room, Symbol
from ghoulash_lab.language import marked, say

LEVELS = {"easy": marked("Easy"), "medium": marked("Medium"), "hard": marked("Hard")}

CARDS = {
    Card.CHASE: marked("Chase"),
    Card.HUNT: marked("Hunt"),
    Card.SNEAK: marked("Sneak"),
    Card.CHEAT: marked("Cheat"),
    Card.BLINK: marked("Blink"),
    Card.ADAPT: marked("Adapt"),
    Card.SEIZE: marked("Seize"),
    Card.SCOUR: marked("Scour"),
}
SYMBOLS = {Symbol.FANGS: marked("Fangs"), Symbol.BONES: marked("Bones"), Symbol.EYE: marked("Eye")}
ROOMS = {
    Room.AMBUSH: marked("an Ambush tile"),
    Room.EVENT: marked("an Event tile"),
    Room.TREASURE: marked("a Treasure Room"),
    Room.CRYSTAL: marked("a Crystal tile"),
}
WALLS = {
    "O": marked("no wall"),
    "S": marked("one wall"),
    "C": marked("two walls that meet"),
    "T": marked("two walls that face each other"),
    "D": marked("three walls"),
}
DRAGON_FACES = {
    "centre": marked("the centre"),
    "sides": marked("the four sides"),
    "plus": marked("the centre and sides"),
    "corners": marked("the four corners"),
    "cross": marked("the centre and corners"),
    "ring": marked("all eight neighbours"),
}
_SHAPES = {"O": "open", "S": "one-wall", "C": "corner", "T": "corridor", "D": "dead-end"}


def face_code(face: Face) -> str:
    """A face as a record of chance writes it, where its back is known."""
    return f"{face.room}-{_SHAPES[face.shape]}"


def face_words(face: Face) -> str:
    return say("{room} with {walls}", room=ROOMS[face.room], walls=WALLS[face.shape])


def space_words(space: int) -> str:
    return say("the Entrance") if space == ENTRANCE else space_name(space)


def side_words(walls: int) -> str:
    return ", ".join(wall_letters(walls))


def numbers(dice: tuple[int, ...]) -> str:
    return ", ".join(map(str, dice))
