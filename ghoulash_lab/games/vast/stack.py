"""The stack of Cave tiles: how it is piled and dealt, and what the tiles not yet seen can be.

Each pile holds a known number of Crystal tiles, and each symbol is on a known number. So the back
of a Dark tile and the time that it was laid both bear on what it hides.
"""

import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import product
from math import comb, factorial, perm, prod
from random import Random

from ghoulash_lab.engine.chance import UNKNOWN, ChanceSource
from ghoulash_lab.games.vast.options import FIRST_TILES, Face, Room, Rules, Symbol
from ghoulash_lab.games.vast.state import VastTable
from ghoulash_lab.games.vast.words import face_code

SYMBOLS = tuple(Symbol)

# A count for each symbol.
Counts = tuple[int, ...]
# A pile's unseen tiles: those whose backs show, those still covered, and the Crystals among both.
Pile = tuple[Counts, int, int]
# A chance source draws from about 128 bits, so counts of deals are scaled down to this total.
_TICKETS = 10**12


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


class Unseen:
    """The tiles whose faces have not been seen, worked out from the table alone."""

    def __init__(self, stack: Stack, table: VastTable) -> None:
        self._stack = stack
        self.left = stack.copies.copy()
        self._seen: dict[int, Face] = {}
        self._backs: dict[int, Symbol] = {table.laid: table.top} if table.top else {}
        self._due = stack.crystals.copy()
        for tile in (*table.cave.values(), *table.collapsed):
            if tile.face:
                self._seen[tile.serial] = tile.face
                self.left[tile.face] -= 1
                self._due[stack.pile_of[tile.serial]] -= tile.face.room is Room.CRYSTAL
            elif tile.symbol:
                self._backs[tile.serial] = tile.symbol
        # The serials of the unseen tiles, by pile and back.
        self._slots: list[dict[Symbol | None, list[int]]] = [
            {back: [] for back in (*SYMBOLS, None)} for _ in stack.others
        ]
        for serial, pile in enumerate(stack.pile_of):
            if serial not in self._seen:
                self._slots[pile][self._backs.get(serial)].append(serial)
        self._piles = tuple(
            (tuple(len(slots[symbol]) for symbol in SYMBOLS), len(slots[None]), due)
            for slots, due in zip(self._slots, self._due, strict=True)
        )
        tally: Counter[tuple[Symbol, bool]] = Counter()
        for face, count in self.left.items():
            tally[face.symbol, face.room is Room.CRYSTAL] += count
        self._crystals = tuple(tally[symbol, True] for symbol in SYMBOLS)
        self._others = tuple(tally[symbol, False] for symbol in SYMBOLS)

    def crystal_chances(self) -> dict[int, Fraction]:
        """By serial, the exact chance that each tile whose back shows is a Crystal tile."""
        chances = _crystal_chances(self._piles, self._crystals, self._others)
        return {
            serial: chances[self._stack.pile_of[serial]][SYMBOLS.index(back)]
            for serial, back in self._backs.items()
        }

    def face_weights(self, serial: int, faces: Sequence[Face]) -> list[int]:
        """For faces with the tile's own symbol."""
        deals = {crystal: self._deals_if(serial, crystal) for crystal in (False, True)}
        return _scaled([self.left[face] * deals[face.room is Room.CRYSTAL] for face in faces])

    def back_weights(self, serial: int) -> list[int]:
        """For a tile that is about to be uncovered."""
        pile = self._stack.pile_of[serial]
        shown, covered, due = self._piles[pile]
        worlds = (
            self._with(pile, (_changed(shown, index, 1), covered - 1, due))
            for index in range(len(SYMBOLS))
        )
        return _scaled([_deals(piles, self._crystals, self._others) for piles in worlds])

    def sample(self, rng: Random) -> tuple[Face, ...]:
        """A whole order of tiles. Each one that fits the table is as likely as any other."""
        heaps: dict[tuple[Symbol, bool], list[Face]] = {
            key: [] for key in product(SYMBOLS, (False, True))
        }
        for face, count in self.left.items():
            heaps[face.symbol, face.room is Room.CRYSTAL] += [face] * count
        for heap in heaps.values():
            rng.shuffle(heap)
        order, covered = dict(self._seen), []
        crystals, others = self._crystals, self._others
        for pile, slots in enumerate(self._slots):
            splits = list(_splits(self._piles[pile], crystals, others))
            weights = [ways * _deals(self._piles[pile + 1 :], *rest) for _, ways, rest in splits]
            taken, _, (crystals, others) = rng.choices(splits, _scaled(weights))[0]
            for symbol, count in zip(SYMBOLS, taken, strict=True):
                lucky = rng.sample(slots[symbol], count)
                order |= {slot: heaps[symbol, slot in lucky].pop() for slot in slots[symbol]}
            lucky = rng.sample(slots[None], self._due[pile] - sum(taken))
            covered += [(slot, slot in lucky) for slot in slots[None]]
        for crystal in (False, True):
            rest = [face for symbol in SYMBOLS for face in heaps[symbol, crystal]]
            rng.shuffle(rest)
            order |= {slot: rest.pop() for slot, kind in covered if kind == crystal}
        return tuple(order[serial] for serial in range(self._stack.size))

    def _deals_if(self, serial: int, crystal: bool) -> int:
        """The deals that put one given tile of that kind at `serial`."""
        pile, index = self._stack.pile_of[serial], SYMBOLS.index(self._backs[serial])
        shown, covered, due = self._piles[pile]
        crystals = _changed(self._crystals, index, -crystal)
        others = _changed(self._others, index, crystal - 1)
        if min(*crystals, *others, due - crystal) < 0:
            return 0
        piles = self._with(pile, (_changed(shown, index, -1), covered, due - crystal))
        return _deals(piles, crystals, others)

    def _with(self, number: int, pile: Pile) -> tuple[Pile, ...]:
        return (*self._piles[:number], pile, *self._piles[number + 1 :])


@functools.lru_cache(maxsize=8192)
def _deals(piles: tuple[Pile, ...], crystals: Counts, others: Counts) -> int:
    """In how many ways the unseen tiles, all told apart, can fill the piles."""
    if not piles:
        return factorial(sum(crystals)) * factorial(sum(others))
    splits = _splits(piles[0], crystals, others)
    return sum(ways * _deals(piles[1:], *rest) for _, ways, rest in splits)


@functools.lru_cache(maxsize=256)
def _crystal_chances(
    piles: tuple[Pile, ...], crystals: Counts, others: Counts
) -> list[list[Fraction]]:
    """By pile and symbol: the mean count of Crystals under those backs, shared among them."""
    deals, chances = _deals(piles, crystals, others), []
    reached = Counter({(crystals, others): 1})
    for number, pile in enumerate(piles):
        found, before, reached = [0] * len(SYMBOLS), reached, Counter()
        for stock, ways_here in before.items():
            for taken, ways, rest in _splits(pile, *stock):
                reached[rest] += ways_here * ways
                weight = ways_here * ways * _deals(piles[number + 1 :], *rest)
                found = [total + weight * count for total, count in zip(found, taken, strict=True)]
        chances.append(
            [Fraction(f, deals * max(n, 1)) for f, n in zip(found, pile[0], strict=True)]
        )
    return chances


def _splits(
    pile: Pile, crystals: Counts, others: Counts
) -> Iterator[tuple[Counts, int, tuple[Counts, Counts]]]:
    """Each count of Crystals under a pile's shown backs, its ways, and the tiles then left."""
    shown, covered, due = pile
    stock = list(zip(shown, crystals, others, strict=True))
    for taken in product(*(range(max(0, n - o), min(n, c, due) + 1) for n, c, o in stock)):
        if 0 <= due - sum(taken) <= covered:
            rows = list(zip(taken, stock, strict=True))
            ways = prod(comb(n, x) * perm(c, x) * perm(o, n - x) for x, (n, c, o) in rows)
            rest = tuple(c - x for x, (_, c, _) in rows), tuple(o - n + x for x, (n, _, o) in rows)
            yield taken, ways * comb(covered, due - sum(taken)), rest


def _changed(counts: Counts, index: int, change: int) -> Counts:
    return (*counts[:index], counts[index] + change, *counts[index + 1 :])


def _scaled(weights: list[int]) -> list[int]:
    total = sum(weights)
    return [max(1, weight * _TICKETS // total) if weight else 0 for weight in weights]
