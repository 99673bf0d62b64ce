"""The pictures of the guest game, each drawn in a box from -50 to 50. None is the game's own."""

import functools

from ghoulash_lab.games.vast.cave import EAST, NORTH, SOUTH, WEST
from ghoulash_lab.games.vast.options import Card, DragonFace, Symbol
from ghoulash_lab.scene.model import Circle, Group, Paint, Path, Rect, Shape, Text

Art = tuple[Shape, ...]


def _line(data: str, colour: str, width: float = 9) -> Path:
    return Path(data, Paint("", colour, width))


def _inked(data: str, fill: str, width: float = 5) -> Path:
    return Path(data, Paint(fill, "void", width))


_GEM = "M0 -46L30 -16L20 34L0 46L-20 34L-30 -16Z"
CRYSTAL: Art = (
    _inked(_GEM, "crystal"),
    Path("M0 -42L-26 -15L-9 -8Z", Paint("white", opacity=0.85)),
    Path("M27 -15L9 -8L0 42L18 32Z", Paint("void", opacity=0.25)),
    _line("M-30 -16L-9 -8H9L30 -16M0 -46L-9 -8L0 46L9 -8Z", "void", 2.5),
)
SHARDS: Art = (
    _inked("M-38 30L-28 -6L-12 30ZM-4 32L8 -26L22 32ZM28 30L40 8L42 30Z", "crystal", 4),
    _line("M-44 33H46", "clay", 6),
)
TREASURE: Art = (
    _inked("M-38 34V-8Q-38 -32 -16 -32H16Q38 -32 38 -8V34Z", "brass"),
    _line("M-38 -2H38M-22 -30V34M22 -30V34", "void", 4),
    Rect(-7, -9, 14, 20, Paint("white", "void", 4), 3),
)
ARCH: Art = (
    _inked("M-34 36V-4A34 34 0 0 1 34 -4V36Z", "sky"),
    Circle(10, -8, 10, Paint("white")),
    _inked("M-34 36V28H-18V18H18V28H34V36Z", "stone", 4),
)
CRACK: Art = (_line("M-8 -44L8 -18L-10 2L10 20L-2 44M8 -18L28 -22M-10 2L-30 10", "ember", 8),)
BOOT: Art = (_line("M-36 -30L-6 0L-36 30M4 -30L34 0L4 30", "sky", 14),)
CLAW: Art = (
    Path(
        "M-14 -44Q-18 0 -44 30Q-36 -8 -14 -44ZM16 -44Q10 10 -20 46Q-10 -2 16 -44Z"
        "M42 -30Q38 14 12 44Q20 4 42 -30Z",
        Paint("ember", "ember", 3),
    ),
)
SYMBOLS: dict[Symbol, Art] = {
    Symbol.FANGS: (
        Path("M-42 -30Q0 -14 42 -30L28 36L13 -6H-13L-28 36Z", Paint("rock-ink", "rock-ink", 4)),
    ),
    Symbol.BONES: (
        _line("M-28 -28L28 28M28 -28L-28 28", "rock-ink", 11),
        *(
            Circle(x * far, y * near, 8, Paint("rock-ink"))
            for x in (-1, 1)
            for y in (-1, 1)
            for far, near in ((36, 26), (26, 36))
        ),
    ),
    Symbol.EYE: (
        _line("M-46 0Q0 -50 46 0Q0 50 -46 0Z", "rock-ink", 8),
        Circle(0, 0, 13, Paint("rock-ink")),
    ),
}
CARDS: dict[Card, Art] = {
    Card.CHASE: BOOT,
    Card.HUNT: CLAW,
    Card.SNEAK: (
        _line("M0 -42V-16M0 16V42", "stone", 14),
        _line("M-40 0H40M24 -16L40 0L24 16", "lilac"),
    ),
    Card.CHEAT: (
        Rect(-36, -36, 72, 72, Paint("white"), 14),
        *(Circle(step, step, 8, Paint("void")) for step in (-18, 0, 18)),
    ),
    Card.BLINK: (Path("M0 -46L11 -11L46 0L11 11L0 46L-11 11L-46 0L-11 -11Z", Paint("crystal")),),
    Card.ADAPT: (_line("M-38 -16H34L16 -34M38 16H-34L-16 34", "lilac", 10),),
    Card.SEIZE: TREASURE,
    Card.SCOUR: (Circle(-8, -8, 27, Paint("", "sand", 9)), _line("M13 13L38 38", "sand", 12)),
}

DARK_TILE = Rect(-48, -48, 96, 96, Paint("rock"), 9)
_WALLS = {NORTH: "M-43 -43H43", EAST: "M43 -43V43", SOUTH: "M-43 43H43", WEST: "M-43 -43V43"}
_PIPS = {1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568"}


def place(art: Art, x: float, y: float, size: float, opacity: float = 1) -> Group:
    return Group(art, x, y, round(size / 100, 4), opacity)


def socket(colour: str) -> Art:
    """Where a Crystal would go."""
    return (Path(_GEM, Paint("", colour, 6)),)


@functools.cache
def ghoul(vile: bool) -> Art:
    """A hood with nothing in it but eyes. The Vile Ghoul's has horns."""
    cloak = "M0 -46Q30 -36 32 -4L42 42L26 34L14 45L0 35L-14 45L-26 34L-42 42L-32 -4Q-30 -36 0 -46Z"
    horns = (_inked("M-18 -34L-42 -48L-31 -14ZM18 -34L42 -48L31 -14Z", "white", 4),)
    return (
        Path(cloak, Paint("", "white", 12)),
        *(horns if vile else ()),
        _inked(cloak, "blood" if vile else "lilac"),
        Path("M0 -30Q21 -22 21 0Q14 18 0 20Q-14 18 -21 0Q-21 -22 0 -30Z", Paint("void")),
        Path("M-16 -10L-3 -3L-13 2ZM16 -10L3 -3L13 2Z", Paint("brass", "brass", 2)),
    )


@functools.cache
def lit_tile(walls: int) -> Art:
    floor = Rect(-50, -50, 100, 100, Paint("sand", "clay", 1), 3)
    data = "".join(path for side, path in _WALLS.items() if walls & side)
    return (floor, _line(data, "clay", 14)) if walls else (floor,)


@functools.cache
def die(face: int, colour: str = "white") -> Art:
    body = Rect(-46, -46, 92, 92, Paint(colour, "void", 5), 18)
    if face not in _PIPS:
        return body, Text(0, 22, str(face or "?"), 62, "void", bold=True, anchor="middle")
    cells = (divmod(int(cell), 3) for cell in _PIPS[face])
    return body, *(Circle(24 * x - 24, 24 * y - 24, 9, Paint("void")) for y, x in cells)


@functools.cache
def dragon_die(face: DragonFace) -> Art:
    cells = (
        Rect(
            26 * x - 11, 26 * y - 11, 22, 22, Paint("ember" if (x, y) in face.cells else "rock"), 4
        )
        for x in (-1, 0, 1)
        for y in (-1, 0, 1)
    )
    return Rect(-46, -46, 92, 92, Paint("cavern", "ember", 4), 14), *cells
