"""The options and data of both Ghouls, checked: what the rules and the odds both read."""

import functools
from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from ghoulash_lab.engine.facts import Fact, Facts, bundled_facts
from ghoulash_lab.errors import MAX_COUNT, shown
from ghoulash_lab.language import marked

GHOUL = "vast-ghoul"
VILE_GHOUL = "vast-vile-ghoul"

MOST_DICE, FEWEST_DICE = 3, 2
MOST_POINTS = 20
MOST_TILES = 80
# The tiles laid beside the Entrance at set-up: one on each side.
FIRST_TILES = 4
SHAPES = "OSCTD"


class Card(StrEnum):
    CHASE = "chase"
    HUNT = "hunt"
    SNEAK = "sneak"
    CHEAT = "cheat"
    BLINK = "blink"
    ADAPT = "adapt"
    SEIZE = "seize"
    SCOUR = "scour"


class Symbol(StrEnum):
    """What the back of a tile shows."""

    FANGS = "fangs"
    BONES = "bones"
    EYE = "eye"


class Room(StrEnum):
    """What the face of a tile shows."""

    AMBUSH = "ambush"
    EVENT = "event"
    TREASURE = "treasure"
    CRYSTAL = "crystal"


class Face(NamedTuple):
    """One kind of Cave tile, and how many of it there are."""

    symbol: Symbol
    room: Room
    shape: str
    copies: int


@dataclass(frozen=True, slots=True)
class DragonFace:
    name: str
    # The cells that it marks, as steps east and south of the target.
    cells: tuple[tuple[int, int], ...]

    @property
    def marks_centre(self) -> bool:
        """Whether it springs a Dragon Gem's trap."""
        return (0, 0) in self.cells


@dataclass(frozen=True, slots=True)
class Costs:
    """In movement points. A wall and an occupied space cost so much more than a move."""

    move: int
    wall: int
    occupied: int
    collect: int
    flare: int


@dataclass(frozen=True, slots=True)
class Terror:
    """The deck, and the sizes of the cards' lasting and once per game effects."""

    copies: Mapping[Card, int]
    chase: int
    chase_once: int
    hunt: int
    hunt_once: int
    blink_cost: int
    adapt_draws: int
    seize_cost: int
    seize_gem_cost: int
    seize_draws: int


@dataclass(frozen=True, slots=True)
class Fury:
    """What only the Ghoul has."""

    # A Terror card is drawn when the dice add up to this or less.
    terror_roll: int
    for_attack: int
    for_crystal: int
    for_treasures: int
    terror_every: int
    solo_goal: int


@dataclass(frozen=True, slots=True)
class VileChart:
    """What only the Vile Ghoul has."""

    # The (Movement, Attack) of each face of a die.
    rows: Mapping[int, tuple[int, int]]
    boost_movement: int
    boost_attack: int
    draws_for_crystal: int


@dataclass(frozen=True, slots=True)
class Rules:
    dice: int
    sides: int
    costs: Costs
    # An attack takes this much more than the target's defence, and a Crystal takes `smash`.
    margin: int
    smash: int
    treasure_set: int
    dragon_die: tuple[DragonFace, ...]
    terror: Terror
    # The Ghoul has the first, and the Vile Ghoul the second.
    fury: Fury | None
    chart: VileChart | None
    level: str
    crystal_goal: int
    faces: tuple[Face, ...]
    piles: int
    collapse_at: int
    turn_cap: int

    def points_from(self, chosen: tuple[int, ...]) -> tuple[int, int]:
        """The movement and attack of the Ghoul's two dice, or of the Vile Ghoul's one."""
        return self.chart.rows[chosen[0]] if self.chart else (chosen[0], chosen[1])


def default_facts(game_id: str) -> Facts:
    own = game_id.removeprefix("vast-")
    return bundled_facts(*(f"vast/{name}.toml" for name in (own, "common", "terror", "tiles")))


@functools.lru_cache(maxsize=64)
def read_rules(facts: Facts) -> Rules:
    facts.number("players", 1, 1)
    dice, sides = facts.number("dice", FEWEST_DICE, MOST_DICE), facts.number("die.sides", 2, 9)
    level = facts.choice("level", facts.under("levels"))
    for name in facts:  # a slip in the row of another level or number of dice is still a slip
        if name.startswith(("levels.", "terror_roll.")):
            facts.number(name, 0, MAX_COUNT)
    faces = _faces(facts)
    crystals = sum(face.copies for face in faces if face.room is Room.CRYSTAL)
    chart = _chart(facts, sides) if facts.under("chart") else None
    fury = None if chart else _fury(facts, dice, level)
    return Rules(
        dice=dice,
        sides=sides,
        costs=_costs(facts),
        margin=_points(facts, "attack.margin"),
        smash=_points(facts, "attack.crystal"),
        treasure_set=_points(facts, "treasure.set", 1),
        dragon_die=tuple(_dragon_face(facts[f"dragon_die.{n}"]) for n in facts.under("dragon_die")),
        terror=_terror(facts),
        fury=fury,
        chart=chart,
        level=level,
        crystal_goal=facts.number(f"levels.{level}.crystals", 1, crystals),
        faces=faces,
        piles=facts.number("stack.piles", 1, 9),
        collapse_at=facts.number("collapse.crystals", 1, crystals),
        turn_cap=facts.number("turn_cap", 1, 100_000),
    )


def _points(facts: Facts, name: str, low: int = 0) -> int:
    return facts.number(name, low, MOST_POINTS)


def _chart(facts: Facts, sides: int) -> VileChart:
    return VileChart(
        rows={
            face: (
                _points(facts, f"chart.{face}.movement", 1),
                _points(facts, f"chart.{face}.attack"),
            )
            for face in range(1, sides + 1)
        },
        boost_movement=_points(facts, "boost.movement"),
        boost_attack=_points(facts, "boost.attack"),
        draws_for_crystal=_points(facts, "draws.crystal"),
    )


def _fury(facts: Facts, dice: int, level: str) -> Fury:
    return Fury(
        terror_roll=facts.number(f"terror_roll.{dice}"),
        for_attack=_points(facts, "fury.attack"),
        for_crystal=_points(facts, "fury.crystal"),
        for_treasures=_points(facts, "fury.treasures"),
        terror_every=_points(facts, "fury.terror_every", 1),
        solo_goal=_points(facts, f"levels.{level}.fury", 1),
    )


def _costs(facts: Facts) -> Costs:
    return Costs(
        move=_points(facts, "costs.move", 1),
        wall=_points(facts, "costs.wall"),
        occupied=_points(facts, "costs.occupied"),
        collect=_points(facts, "costs.collect"),
        flare=_points(facts, "costs.flare", 1),
    )


def _terror(facts: Facts) -> Terror:
    return Terror(
        copies={card: facts.number(f"terror.{card}.copies", 0, MAX_COUNT) for card in Card},
        chase=_points(facts, "terror.chase.lasting"),
        chase_once=_points(facts, "terror.chase.once"),
        hunt=_points(facts, "terror.hunt.lasting"),
        hunt_once=_points(facts, "terror.hunt.once"),
        blink_cost=_points(facts, "terror.blink.lasting"),
        adapt_draws=_points(facts, "terror.adapt.lasting", 1),
        seize_cost=_points(facts, "terror.seize.lasting"),
        seize_gem_cost=_points(facts, "terror.seize.gem"),
        seize_draws=_points(facts, "terror.seize.once"),
    )


def _faces(facts: Facts) -> tuple[Face, ...]:
    faces = []
    for symbol in Symbol:
        for room in Room:
            fact = facts.need(f"tiles.{room}.{symbol}")
            letters = "".join(facts.text(fact.name).upper().split())
            if set(letters) - set(SHAPES):
                raise fact.error(
                    marked(
                        "{name} must have a letter for each tile, from {shapes}, not {value}.",
                        name=fact.name,
                        shapes=SHAPES,
                        value=shown(fact.value),
                    )
                )
            faces += [Face(symbol, room, s, letters.count(s)) for s in SHAPES if s in letters]
    total = sum(face.copies for face in faces)
    crystals = sum(face.copies for face in faces if face.room is Room.CRYSTAL)
    if not crystals or total - crystals < FIRST_TILES or total > MOST_TILES:
        raise facts.error(
            marked(
                "The Cave has {crystals} Crystal tiles and {others} others. Change tiles.* "
                "to give at least 1 Crystal tile, at least {least} others, and no more than "
                "{most} in all.",
                crystals=crystals,
                others=total - crystals,
                least=FIRST_TILES,
                most=MOST_TILES,
            ),
            "tiles.*",
        )
    return tuple(faces)


def _dragon_face(fact: Fact) -> DragonFace:
    rows = str(fact.value).casefold().split()
    if [len(row) for row in rows] != [3, 3, 3] or set("".join(rows)) - set("x."):
        raise fact.error(
            marked(
                '{name} must be three rows of three, each cell x or a dot, as in ".x. xxx '
                '.x.", not {value}.',
                name=fact.name,
                value=shown(fact.value),
            )
        )
    cells = tuple((x - 1, y - 1) for y in range(3) for x in range(3) if rows[y][x] == "x")
    return DragonFace(fact.name.rpartition(".")[2], cells)
