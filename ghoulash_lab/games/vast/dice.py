"""The Ghoul dice and the Dragon die, as the rules and the odds both read them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from ghoulash_lab.engine.facts import Fact
from ghoulash_lab.errors import shown

CENTRE = (0, 0)


@dataclass(frozen=True, slots=True)
class DragonFace:
    name: str
    # The cells that it marks, as steps east and south of the target.
    cells: tuple[tuple[int, int], ...]

    @property
    def marks_centre(self) -> bool:
        """Whether it springs a Dragon Gem's trap."""
        return CENTRE in self.cells


def read_face(fact: Fact) -> DragonFace:
    rows = str(fact.value).casefold().split()
    if [len(row) for row in rows] != [3, 3, 3] or set("".join(rows)) - set("x."):
        raise fact.error(
            f"{fact.name} must be three rows of three, each cell x or a dot, "
            f'as in ".x. xxx .x.", not {shown(fact.value)}.'
        )
    cells = tuple((x - 1, y - 1) for y in range(3) for x in range(3) if rows[y][x] == "x")
    return DragonFace(fact.name.rpartition(".")[2], cells)


def pairs(roll: Sequence[int]) -> list[tuple[int, int]]:
    """The (movement, attack) on offer: of any two dice, the higher moves and the lower attacks.

    >>> pairs([2, 6, 4])
    [(6, 4), (6, 2), (4, 2)]
    """
    return list(dict.fromkeys(combinations(sorted(roll, reverse=True), 2)))
