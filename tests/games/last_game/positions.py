"""Positions laid out by hand, on tiles without walls, in the middle of seat 0's turn."""

import functools
from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.viewers import default_names
from ghoulash_lab.games.last_game.effects import touched
from ghoulash_lab.games.last_game.state import Token

FRAME = "+---" * 8 + "+"
OPEN_FACE = "\n".join([FRAME, *(["|" + " #  " * 7 + " # |", "+   " * 8 + "+"] * 8)[:-1], FRAME])
OPEN_TILES = dict.fromkeys(("1a", "2a", "3a", "4a"), OPEN_FACE)
# The tokens that a test does not name lie here, out of the way.
FAR_CORNER = "p16"


@functools.cache
def open_game(seats):
    return gl.game("last-game", seats=seats, tiles=OPEN_TILES)


class Position:
    """`Position(lake="b2: 3 2", gray="k2", tokens={"c2": "ghoul-5"})`, with seats in that order.

    A stack is written from the bottom up, with ! before a token that is face up.
    """

    def __init__(self, tokens=(), options=None, seed=0, **players):
        self.game = gl.game(open_game(tuple(players)), **options or {})
        self.chance, self.log = SeededChance(seed), Log()
        self.state = self.game.start(self.chance)
        self.table = self.state.table
        self._lay_tokens(dict(tokens))
        for seat, written in enumerate(players.values()):
            square, _, hand = written.partition(":")
            self.table.squares[seat] = square
            self._deal(seat, self.state.hands, hand.split())
        self.table.phase, self.table.turns, self.table.can_act = "turn", 1, True
        self.table.steps = self.game.box.characters[0].movement
        self.game.audit(self.state)

    def _lay_tokens(self, stacks):
        table, left = self.table, Counter(self.game.box.mix)
        table.stacks, table.tokens_made, self.state.faces = {}, 0, {}

        def lay(square, word):
            face = word.removeprefix("!")
            token = Token(table.tokens_made, "?" if face == word else face)
            if face == word:
                self.state.faces[token.number] = face
            elif left[face] > 0:
                table.revealed += (face,)
            left[face] -= 1
            table.stacks[square] = (*table.stacks.get(square, ()), token)
            table.tokens_made += 1

        for square, words in stacks.items():
            for word in words.split():
                lay(square, word)
        for face in list(left.elements()):
            lay(FAR_CORNER, face)

    def _deal(self, seat, piles, cards):
        deck = list(self.state.decks[seat])
        for card in cards:
            deck.remove(card)
        self.state.decks[seat], piles[seat] = tuple(deck), tuple(sorted(cards))
        self.table.deck_sizes[seat] = len(deck)
        self.table.hand_sizes[seat] = len(self.state.hands[seat])

    def wound(self, seat, count):
        self._deal(seat, self.state.wounds, self.state.decks[seat][:count])
        self.table.set_player(seat, self.table.players[seat]._replace(wounds=count))
        return self

    def thin_deck(self, seat, size):
        self._deal(seat, self.state.discards, self.state.decks[seat][size:])
        return self

    def step(self, *actions, by=None):
        """Exactly these actions, by the actor or by another seat."""
        for text in actions:
            action = self.game.parse_by(self.state, text, by)
            self.game.apply(self.state, action, self.chance, self.log)
            self.game.audit(self.state)
        return self

    def play(self, *actions):
        """The same, but those whom an Action does not touch let it pass."""
        for text in actions:
            self.step(text)
            while self.table.phase == "inaction" and self.table.actor not in touched(
                self.game.box, self.table, self.table.attempt
            ):
                self.step("pass")
        return self

    def until_turn_of(self, seat):
        """Everyone does nothing until `seat` has begun a new turn and kept its hand."""
        turns = self.table.turns
        while (self.table.mover, self.table.phase) != (seat, "turn") or self.table.turns == turns:
            self.play({"turn": "end", "replenish": "keep"}[self.table.phase])
        return self

    def refuses(self, text, reason):
        before = self.view("all")
        with pytest.raises(gl.GhoulashError, match=reason):
            self.game.parse(self.state, text)
        assert text not in self.actions
        assert self.view("all") == before
        return self

    def view(self, viewer="all"):
        return self.game.view(self.state, viewer)

    def lines(self, viewer="public"):
        return [line.text for line in self.log.lines(viewer, default_names(self.game.players))]

    def stack(self, square):
        return [token.face for token in self.table.stacks.get(square, ())]

    def __getitem__(self, seat):
        return self.view().player(seat)

    @property
    def asked(self):
        return self.table.actor, self.table.phase

    @property
    def actions(self):
        return [self.game.text(action) for action in self.game.actions(self.state)]


def mixed_play(game, seed, randomness=0.25):
    """A match of greedy play with some random actions, yielded before each action."""
    match, rng = gl.Match(game, seed=seed), Random(seed)
    while match.result is None:
        yield match
        match.play(match.ask("random" if rng.random() < randomness else "greedy"))
