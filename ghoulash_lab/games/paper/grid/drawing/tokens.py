"""Pictures of what a scenario adds, each in a box from -50 to 50."""

import functools

from ghoulash_lab.games.paper.drawing.layout import ICONS
from ghoulash_lab.games.paper.grid.options import GridScenario
from ghoulash_lab.games.paper.options import Thing
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Rect, Shape, Text
from ghoulash_lab.scene.parts import icon

# In the tray and the read-out, a blocked exit stands beside the things.
EXIT = "exit"


def _inked(fill: str) -> Paint:
    return Paint(fill, "outline", 6)


_PICTURES: dict[Thing, tuple[Shape, ...]] = {
    "isotope": (
        Circle(0, 0, 46, _inked("brass")),
        Path(
            "M0 0L-18 -31A36 36 0 0 0 -36 0ZM0 0H36A36 36 0 0 0 18 -31Z"
            "M0 0L-18 31A36 36 0 0 0 18 31Z",
            Paint("outline"),
        ),
        Circle(0, 0, 9, Paint("outline", "brass", 5)),
    ),
    "food": (
        Path("M-34 -30V32A34 13 0 0 0 34 32V-30Z", _inked("white")),
        Path("M-34 -10A34 13 0 0 0 34 -10V18A34 13 0 0 1 -34 18Z", _inked("ember")),
        Path("M-34 -30A34 13 0 0 0 34 -30A34 13 0 0 0 -34 -30Z", _inked("stone")),
    ),
    "victim": (
        Path("M-22 10L-40 -26M22 10L40 -26", Paint("", "outline", 20)),
        Path("M-22 10L-40 -26M22 10L40 -26", Paint("", "skin", 10)),
        Path("M-26 46V18Q-26 0 0 0Q26 0 26 18V46Z", _inked("lilac")),
        Circle(0, -22, 20, _inked("skin")),
    ),
    "fire": (
        Path(
            "M2 -48Q40 -12 38 14A37 33 0 0 1 -37 14Q-37 -6 -24 -22L-15 -6Q-2 -22 2 -48Z",
            _inked("ember"),
        ),
        Path("M0 2Q18 18 16 28A16 14 0 0 1 -16 28Q-16 18 0 2Z", Paint("blood")),
    ),
    EXIT: (
        Rect(-46, -20, 92, 40, _inked("blood"), 6),
        Path("M-24 11L-12 -11M12 11L24 -11", Paint("", "white", 11)),
    ),
}


def picture(
    scenario: GridScenario, thing: Thing, x: float, y: float, size: float, opacity: float = 1
) -> Group:
    if thing in ICONS:
        return icon(ICONS[thing], x, y, size, opacity)
    shapes = _PICTURES.get(thing) or _lettered(thing[0].upper(), scenario.kinds[thing].is_item)
    return Group(shapes, x, y, size / 100, opacity)


@functools.lru_cache(maxsize=64)
def _lettered(letter: str, is_item: bool) -> tuple[Shape, ...]:
    """A crate for an item, and a warning sign for an obstacle."""
    crate, sign = Rect(-40, -40, 80, 80, _inked("sky"), 10), "M0 -52L52 0L0 52L-52 0Z"
    initial = Text(0, 21, letter, 58, "outline", bold=True, anchor="middle")
    return (crate if is_item else Path(sign, _inked("ember"))), initial


def compass(x: float, y: float, north: str) -> Group:
    rose = (
        Circle(0, 0, 9.5, Paint("", "muted", 1)),
        Path("M-14 0L-3 -3H3L14 0L3 3L0 14L-3 3Z", Paint("muted")),
        Path("M0 -15L4 0H-4Z", Paint("danger")),
        Text(0, -17, north, 11, "muted", bold=True, anchor="middle"),
    )
    return Group(rose, x, y)
