"""What a game hands over for its How to play page: short lines, and pictures from its board."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any, NamedTuple

from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene import panels
from ghoulash_lab.scene.model import Bounds, Group, Paint, Rect, Scene, Shape
from ghoulash_lab.scene.svg import layered, markup

# The public's picture of the first view that passes a test in a sample game, if any does.
Glimpse = Callable[[Callable[[Any], bool]], Scene | None]


class Picture(NamedTuple):
    markup: str
    box: Bounds


class Line(NamedTuple):
    """A sentence or two, as plain text."""

    text: str
    # The options that it states, as patterns with spaces between. The page marks the line if one
    # of them is not printed.
    options: str = ""
    title: str = ""
    picture: Picture | None = None
    # For a rule that no option holds.
    ruling: Provenance = Provenance.PRINTED
    # The topics under which the board looks it up, with spaces between.
    about: str = ""


# A part of an explanation on the board: a line of its own, or all the page's lines on a topic.
Entry = Line | str


class Section(NamedTuple):
    title: str
    lines: Sequence[Line]
    picture: Picture | None = None
    is_numbered: bool = False
    # What is only looked up starts folded away.
    is_folded: bool = False
    # A topic of all its lines.
    about: str = ""


class Advice(NamedTuple):
    """What a coach says. It names a `topic` when it introduces one."""

    text: str
    # What to play, as text; or the bot that an offer hands the choice to.
    action: str
    topic: str = ""
    # The `Stage.picked` that leads to the action, and the cards that numbers in it stand for.
    picks: tuple[str, ...] = ()
    hand: tuple[str, ...] = ()


class Tutor(NamedTuple):
    """A guided first game for two, in which the learner has the first seat."""

    options: Mapping[str, int]
    # Chosen so that a learner who follows the coach meets every idea, in a good order.
    seed: int
    bot: str
    # From the learner's view and the rival's name: each idea that comes up now, the most pressing
    # first, and then a remark with no topic. The coach says the first that is new.
    advise: Callable[[Any, str, Random], Iterable[Advice]]


def drawn(*shapes: Shape) -> Picture:
    """From shapes in a box from -50 to 50."""
    return Picture(markup(shapes), (-58, -58, 58, 58))


def cut(scene: Scene | None, box: Bounds) -> Picture | None:
    return Picture(layered(scene), box) if scene else None


def pane(scene: Scene | None, place: int = 0) -> Picture | None:
    """One part of the upright picture, counted from the top."""
    return cut(scene, scene.regions.upright[place][0]) if scene else None


def ghoul_under_fire(zones: int) -> Picture:
    """The first zone has been missed, unless it is the only one."""
    missed = [1] if zones > 1 else []
    marks = panels.zone_marks(panels.lay_out_zones((0, 0), zones, 3), missed, False, None)
    shapes = (
        Rect(-125, -22, 250, 304, Paint("night"), 10),
        *panels.ghoul_figure(frozenset(missed if zones == len(panels.BODY) else ()), False),
        *(Group(mark.shapes, mark.x, mark.y) for mark in marks),
    )
    return Picture(markup(shapes), (-125, -22, 125, 282))


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
