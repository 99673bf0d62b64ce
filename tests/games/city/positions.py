"""Positions of the City, set up by hand.

East of the Shelter, whose door is at 23-20, the street runs to the doorway 23-24 of a building.
Its first room is rows 20 to 26 of columns 24 to 27, and 24-27 opens onto 24-28 in the second.
"""

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.log import Log
from ghoulash_lab.games.city.options import Kind, Thing
from ghoulash_lab.games.city.preparation import with_hidden
from ghoulash_lab.games.city.state import Layout, lying

VILLAGE = gl.game("city", map="village", caches=5, goal=9, holes=3, boxes=1, street_ghouls=2)


class Walk:
    """Seat 0 is to move among only the things that are named. Seat 1 always stays put."""

    def __init__(self, *hidden, at="23-23", options=None, **tally):
        self.game = game = gl.game("city", **options or {})
        self.chart, self.state = game.scenario.chart, game.start(SeededChance(0))
        self.heard = []
        self.play("hide unknown", "hide unknown")
        layout = Layout()
        for entry in hidden:
            kind, *weight, square = entry.split()
            thing = Thing(Kind(kind), *map(int, weight))
            layout = with_hidden(game.scenario, layout, thing, self.chart.named[square])
        self.state.layouts[0] = layout
        self.me.square = self.chart.named[at]
        for name, value in tally.items():
            if name in list(Kind):
                self.me.pockets[Kind(name)] = value
            else:
                setattr(self.me, name, value)
        if self.me.wounds:
            self.state.steps = game.scenario.wounded_speed

    @property
    def me(self):
        return self.state.players[0]

    @property
    def at(self):
        return self.chart.names[self.me.square]

    @property
    def found(self):
        things = lying(self.me.found, self.me.boxes)
        return {self.chart.names[square]: tuple(thing) for square, thing in things}

    @property
    def pockets(self):
        """Flares, clips and kits."""
        return tuple(self.me.pockets.values())

    @property
    def actions(self):
        return [self.game.text(action) for action in self.game.actions(self.state)]

    def play(self, *actions):
        for action in actions:
            log = Log()
            self.game.apply(self.state, self.game.parse(self.state, action), SeededChance(0), log)
            self.heard += [line.text for line in log.lines("public", ["Ann", "Bo"])]
            while self.state.mover == 1 and self.state.phase == "move":
                self.game.apply(self.state, self.game.parse(self.state, "stop"), SeededChance(0))
        return self

    def refuses(self, action):
        try:
            self.game.parse(self.state, action)
        except gl.GhoulashError as error:
            return str(error)
        return ""


def hidden_at_random(game, seed):
    match = gl.Match(game, seed=seed)
    while match.view().phase == "hide":
        match.play(match.ask("random"))
    return match
