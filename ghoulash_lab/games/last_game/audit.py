"""Checks that nothing has appeared or vanished."""

from collections import Counter

from ghoulash_lab.games.last_game.box import HIDDEN, Box
from ghoulash_lab.games.last_game.piles import cards_of
from ghoulash_lab.games.last_game.state import LastGameState


def audit(box: Box, state: LastGameState) -> None:
    _audit_cards(box, state)
    _audit_tokens(box, state)


def _audit_cards(box: Box, state: LastGameState) -> None:
    table = state.table
    for seat, character in enumerate(box.characters):
        cards, deck = cards_of(box, state, seat), Counter(character.deck)
        assert cards.total() == deck.total()
        assert set(cards - deck) <= {HIDDEN}
        assert table.hand_sizes[seat] == len(state.hands[seat])
        assert table.deck_sizes[seat] == len(state.decks[seat])
        assert table.players[seat].wounds == len(state.wounds[seat])
        for place, pile in (("hand", state.hands[seat]), ("wounds", state.wounds[seat])):
            thefts = table.stolen_by(seat, place)
            recorded = [box.stolen_name(state.loot[seat][t.number], t.owner) for t in thefts]
            assert sorted(recorded) == sorted(c for c in pile if box.cards[c].owner is not None)


def _audit_tokens(box: Box, state: LastGameState) -> None:
    table = state.table
    on_board = [token for stack in table.stacks.values() for token in stack]
    assert len({token.number for token in on_board}) == len(on_board)
    if table.phase != "tokens":
        assert {token.number for token in on_board if token.face == HIDDEN} == set(state.faces)
    dealt = Counter([*table.revealed, *state.faces.values()])
    assert dealt.total() == sum(box.mix.values())
    assert set(dealt - Counter(box.mix)) <= {HIDDEN}

    # Kits and charms get used up, and Holes and Debris are made. A Ghoul is always somewhere.
    accounted = [token.face for token in on_board]
    for player in table.players:
        accounted += player.trophies
        worth = sum(box.faces[ghoul].points for ghoul in player.trophies)
        assert player.points == (0 if player.dead else worth)
    for name, face in box.faces.items():
        if face.effect == "ghoul":
            assert accounted.count(name) == table.revealed.count(name)
    assert all([t.face for t in stack].count("hole") <= 1 for stack in table.stacks.values())
