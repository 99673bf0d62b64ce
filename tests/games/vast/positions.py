"""Caves laid out by hand, and played as at a real table so that each roll can be told."""

from collections import Counter

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import RecordedChance
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.vast.cave import LETTERS, Tile, space_name, space_named
from ghoulash_lab.games.vast.options import Card, Room, Symbol
from ghoulash_lab.games.vast.state import Phase, without
from ghoulash_lab.replay.steps import tell

SHAPES = {0: "O", 1: "S", 3: "D"}
# The tiles come from the second pile. Those before it count as never seen.
FIRST_SERIAL = 18


class Position:
    """`tiles` maps a space to "dark fangs", "crystal", "treasure NE", "plain", "dark crystal"...

    The stack is not dealt, so whatever comes to light is given with the action: "flare | centre".
    """

    def __init__(self, tiles, at="entrance", *, vile=False, cards="", options=None, **table):
        self.game = gl.game("vast-vile-ghoul" if vile else "vast-ghoul", **options or {})
        self.state = self.game.start(RecordedChance((), at_table=True))
        self.said = []
        own = self.table
        for name, words in tiles.items():
            own.cave[space_named(name)] = self._tile(words.split())
        own.laid, own.top = FIRST_SERIAL + len(tiles), Symbol.EYE
        own.turns, own.phase = 1, Phase.ACT
        own.ghoul, own.movement, own.attack = space_named(at), 4, 3
        own.dice, own.chosen = ((1, 2), (4,)) if vile else ((4, 3, 3), (4, 3))
        for card in map(Card, cards.split()):
            own.hand, own.shuffled = (*own.hand, card), without(own.shuffled, card)
        for name, value in table.items():
            setattr(own, name, value)

    def _tile(self, words):
        taken = [tile for tile in self.table.cave.values() if tile.symbol]
        symbol = next((Symbol(w) for w in words if w in list(Symbol)), None)
        room = next((Room(w) for w in words if w in list(Room)), None)
        serial = FIRST_SERIAL + len(taken)
        if words[0] == "dark" and not room:
            return Tile(serial, symbol or list(Symbol)[len(taken) % 3])
        sides = next((w for w in words if w.isupper()), "")
        walls = sum(side for side, letter in LETTERS.items() if letter in sides)
        shape = SHAPES.get(len(sides), "T" if sides in ("NS", "EW") else "C")
        rooms = [room] if room else [Room.AMBUSH, Room.EVENT]
        used = Counter(tile.face for tile in taken)
        face = next(
            f
            for f in self.game.rules.faces
            if f.room in rooms and f.shape == shape and symbol in (None, f.symbol)
            if used[f] < f.copies
        )
        if words[0] == "dark":
            return Tile(serial, face.symbol, face)
        return Tile(serial, face.symbol, face, True, walls, bool(room) and "empty" not in words)

    @property
    def table(self):
        return self.state.table

    @property
    def at(self):
        return space_name(self.table.ghoul)

    def tile(self, name):
        return self.table.cave.get(space_named(name))

    def actions(self, verb=""):
        texts = map(self.game.text, self.game.actions(self.state))
        return {text for text in texts if text.startswith(verb)}

    def targets(self, verb):
        return {text.split()[1] for text in self.actions(f"{verb} ")}

    def play(self, *lines):
        for line in lines:
            action, *seen = (part.strip() for part in line.split("|"))
            told = tell(self.game, self.state, action, seen)
            self.state = told.state
            self.said += [said.text for said in told.log.lines("public", ["Ann"])]
        return self

    def next_turn(self, *rolls):
        """End the turn with nothing in the stack to place, and no Collapse to pay for."""
        self.table.laid, self.table.top = self.game.stack.size, None
        self.table.collapsing = False
        return self.play(" | ".join(["end", *map(str, rolls)]))

    def scene(self, *picked):
        stage = Stage(["Ann"], self.game.actions(self.state), picked)
        return self.game.drawing.draw(self.game.view(self.state, 0), stage)


def corridor(length):
    """Plain tiles east of the Entrance."""
    return {f"{step}E": "plain" for step in range(1, length + 1)}
