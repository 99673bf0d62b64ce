"""A small town, and games on it that start just after the hiding."""

import ghoulash_lab as gl
from tests.games.paper.positions import play

# Two buildings. The western one has three doorways and the eastern one has one.
VILLAGE = """
+---+---+---+---+---+---+
|                     S |
+   +   +---+   +---+   +
|     #   #     | #   # |
+   +---+---+   +---+---+
| S                     |
+---+---+---+---+---+---+
"""
OPTIONS = {"ghoul": "ghouls", "kit": "kits", "hole": "holes", "debris": "debris"}
BARE = {"drawing": VILLAGE, "ghouls": 0, "kits": 0, "holes": 0, "debris": 0}


def village(**options):
    return gl.game("ghoul-and-plenty", **BARE | options)


def search(*hidden, **options):
    """Both players search the same layout, and seat 0 has started on 1-A."""
    if not any(line.startswith("isotope") for line in hidden):
        hidden = (*hidden, "isotope 2-E")
    words = [line.split()[0] for line in hidden]
    counts = {option: words.count(thing) for thing, option in OPTIONS.items()}
    match = gl.Match(village(**counts, blocked_exits=words.count("exit"), **options), seed=0)
    return play(match, *[f"hide {line}" for line in hidden] * 2, "start 1-A")


def where(match, seat=0):
    return match.game.scenario.name(match.view().hunters[seat].room)


def alone(match, *actions):
    """Seat 0's actions, while seat 1 ends each turn on a kit that the test has hidden on 3-E."""
    for action in actions:
        while match.view().mover == 1:
            match.play("go 3-E" if match.view().phase == "move" else "start 3-F")
        match.play(action)
    return match
