"""Shaping the Cave: turning, placing and removing tiles."""

from ghoulash_lab.games.vast.actions import Action, Verb
from ghoulash_lab.games.vast.bots.sense import Advice, around, hunches
from ghoulash_lab.games.vast.cave import ENTRANCE, SIDES, STEPS, border, distance, touching
from ghoulash_lab.games.vast.collapse import next_to_fall
from ghoulash_lab.games.vast.movement import unoccupied_dark
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.revealing import turnings
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import marked

# For a new tile, against 1 for each tile that it touches: a Dark tile around it, and a step away.
AMONG_DARK, FROM_THE_ENTRANCE, FROM_THE_GHOUL = 0.5, 0.15, 0.3
# For a removal, against 1 for a Crystal tile: loosening one beside it, and a step from the Ghoul.
EXPOSING, FAR_AWAY = 0.15, 0.02


def start(view: VastView) -> Advice:
    space = unoccupied_dark(view.table)[0]
    return Action(Verb.START, space), marked("None of the first four tiles hides a Crystal.")


def turn(view: VastView) -> Advice:
    cave, space = view.table.cave, view.table.marked[0]

    def worth(walls: int) -> float:
        total = 0.0
        for side, step, facing in SIDES:
            if walls & side:
                beyond = cave.get(space + step)
                if beyond is None:
                    total += 1
                elif not beyond.walls & facing:
                    total -= 0.5 * (2 if space + step in (ENTRANCE, view.table.ghoul) else 1)
        return total

    return Action(Verb.WALLS, walls=max(turnings(view.table), key=worth)), marked(
        "Walls that face outwards block no way, and save tiles from the stack."
    )


def place(view: VastView) -> Advice:
    table, cave = view.table, view.table.cave
    dark = {space: 1.0 for space, tile in cave.items() if not tile.lit}
    crystals = {space for space, tile in cave.items() if tile.is_crystal}

    def worth(space: int) -> float:
        return (
            touching(cave, space)
            + AMONG_DARK * around(dark, space)
            + sum([space + step in crystals for step in STEPS])
            - FROM_THE_ENTRANCE * distance(space, ENTRANCE)
            - FROM_THE_GHOUL * distance(space, table.here)
        )

    return Action(Verb.PLACE, max(border(cave), key=worth)), marked(
        "A tight Cave shortens walks, gives each Flare more to reveal, and shields Crystals."
    )


def remove(view: VastView) -> Advice:
    table, cave = view.table, view.table.cave
    falling = next_to_fall(table)
    chances = hunches(view) if len(falling) > 1 else {}

    def harm(space: int) -> float:
        total = chances.get(space, 0) + cave[space].holds(Room.CRYSTAL)
        for step in STEPS:
            if (tile := cave.get(space + step)) and (left := touching(cave, space + step) - 1) < 3:
                stake = tile.is_crystal + tile.holds(Room.CRYSTAL) + chances.get(space + step, 0)
                total += EXPOSING * stake * (3 - left)
        return total - FAR_AWAY * distance(space, table.here)

    return Action(Verb.REMOVE, min(falling, key=harm)), marked(
        "Of the tiles that may go, this one puts the Crystals at least risk."
    )
