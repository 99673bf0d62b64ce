"""That no tile, card or token has appeared or vanished."""

from collections import Counter

from ghoulash_lab.games.vast.cave import ENTRANCE, TURNINGS, part_with
from ghoulash_lab.games.vast.options import Room, Rules
from ghoulash_lab.games.vast.stack import Stack
from ghoulash_lab.games.vast.state import VastState


def audit(rules: Rules, stack: Stack, state: VastState) -> None:
    table = state.table
    tiles = [*(tile for space, tile in table.cave.items() if space != ENTRANCE), *table.collapsed]
    assert sorted(tile.serial for tile in tiles) == list(range(table.laid))
    assert part_with(table.cave, ENTRANCE) == table.cave.keys()
    assert table.ghoul is None or table.ghoul in table.cave
    assert Counter(tile.face for tile in tiles if tile.face) <= Counter(stack.copies)
    lit = [(tile, tile.face) for tile in tiles if tile.lit and tile.face]
    assert all(tile.walls in TURNINGS[face.shape] for tile, face in lit)
    emptied = Counter(face.room for tile, face in lit if not tile.token)
    assert (emptied[Room.CRYSTAL], emptied[Room.TREASURE]) == (table.smashed, table.treasures)
    if state.tiles:
        assert Counter(state.tiles) == stack.copies
        order = zip(stack.pile_of, state.tiles, strict=True)
        piles = Counter(pile for pile, face in order if face.room is Room.CRYSTAL)
        assert piles == Counter(dict(enumerate(stack.crystals)))
        assert table.top is None or table.top is state.tiles[table.laid].symbol
        for tile in tiles:
            dealt = state.tiles[tile.serial]
            assert tile.symbol is dealt.symbol
            assert tile.face in (None, dealt)

    cards = table.hand + table.spent + table.gone + table.shuffled + table.under + table.drawn
    assert Counter(cards) == Counter(rules.terror.copies)
    assert Counter(table.used) <= Counter(table.hand)
    assert state.deck is None or tuple(sorted(state.deck)) == table.shuffled
    assert min(table.movement, table.attack, table.boosts, table.tiles_due) >= 0
    if fury := rules.fury:
        sets = table.treasures // rules.treasure_set
        assert table.fury == table.smashed * fury.for_crystal + sets * fury.for_treasures
    elif table.dice or table.chosen:
        assert len(table.dice + table.chosen + table.slid) == rules.dice
