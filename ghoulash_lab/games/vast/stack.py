"""The stack of Cave tiles: how it is piled, and dealing it."""

from ghoulash_lab.engine.chance import UNKNOWN, ChanceSource
from ghoulash_lab.games.vast.options import FIRST_TILES, Face, Room, Rules, Symbol
from ghoulash_lab.games.vast.words import face_code

SYMBOLS = tuple(Symbol)


class Stack:
    """How the tiles are piled. The tiles laid at set-up count as pile 0, which has no Crystal."""

    def __init__(self, rules: Rules) -> None:
        self.faces = rules.faces
        self.copies = {face: face.copies for face in rules.faces}
        self.size = sum(self.copies.values())
        self.crystals_by_symbol = dict.fromkeys(SYMBOLS, 0)
        for face in rules.faces:
            self.crystals_by_symbol[face.symbol] += face.copies * (face.room is Room.CRYSTAL)
        crystals = sum(self.crystals_by_symbol.values())
        self.crystals = [0, *_shares(crystals, rules.piles)]
        self.others = [FIRST_TILES, *_shares(self.size - crystals - FIRST_TILES, rules.piles)]
        self.pile_of = [
            pile
            for pile, count in enumerate(self.others)
            for _ in range(count + self.crystals[pile])
        ]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Stack) and vars(self) == vars(other)

    def __hash__(self) -> int:
        return hash(self.faces)

    def deal(self, chance: ChanceSource) -> tuple[Face, ...] | None:
        """Every tile in the order of laying, or None unless the source knows them all."""
        heaps, known = [], True
        for purpose, crystal in (("plain tiles", False), ("crystal tiles", True)):
            faces = [face for face in self.faces if (face.room is Room.CRYSTAL) == crystal]
            names = [f"{face.symbol}-{face_code(face)}" for face in faces]
            order = chance.shuffle(purpose, [face.copies for face in faces], names)
            known &= UNKNOWN not in order
            heaps.append(iter([faces[kind] for kind in order]))
        kinds = [0] * FIRST_TILES
        for pile in range(1, len(self.others)):
            if any(counts := (self.others[pile], self.crystals[pile])):
                kinds += chance.shuffle(f"pile {pile}", counts, ("plain", "crystal"))
        if not known or UNKNOWN in kinds:
            return None
        return tuple(next(heaps[kind]) for kind in kinds)


def _shares(total: int, piles: int) -> list[int]:
    return [total // piles + (pile < total % piles) for pile in range(piles)]
