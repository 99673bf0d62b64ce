"""What can be clicked: the tray and its squares while hiding, then the squares to walk to."""

import functools
from collections.abc import Iterator, Sequence

from ghoulash_lab.games.paper.drawing.panels import STRIP_TOP, Sheet
from ghoulash_lab.games.paper.grid.drawing.streets import (
    EXIT,
    barrier,
    doorway,
    picture,
    squares_of,
)
from ghoulash_lab.games.paper.grid.layout import Plot
from ghoulash_lab.games.paper.grid.options import GridScenario, scenario_of
from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.routes import all_ways
from ghoulash_lab.games.paper.state import Action, Block, Hide
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.language import again, counted, marked, say
from ghoulash_lab.scene import curves
from ghoulash_lab.scene.model import Circle, Layer, Offer, Paint, Rect, Shape, Sprite, Text
from ghoulash_lab.scene.panels import INNER, MARGIN, hide_at_random

_WALK = marked("Walk to {square}: {thing}, {steps}")
_STOPPED = marked("{walk}, stopped by {thing} on {square}")
_STREET, _INDOORS = marked("unexplored street"), marked("unexplored, in a building")


def noun(scenario: GridScenario, thing: Thing) -> str:
    return marked("a blocked exit") if thing == EXIT else scenario.noun(thing)


def left_to_hide(view: PaperView) -> dict[Thing, int]:
    scenario, (shared, blocked) = scenario_of(view), view.extras[1 - view.mover]
    left = Plot(scenario, view.layouts[1 - view.mover] or {}, shared).left
    return left | {EXIT: scenario.blocked_exits - len(blocked)} if scenario.blocked_exits else left


def in_hand(view: PaperView, picked: tuple[str, ...]) -> Thing:
    """The thing that was picked from the tray, or the first of which any are left."""
    wanted = [thing for thing, left in left_to_hide(view).items() if left]
    return next((thing for thing in wanted if thing in picked), wanted[0])


def _tiles(view: PaperView) -> Iterator[tuple[Thing, int, float, float]]:
    """Each thing, how many are left, and its tile's left edge and width."""
    counts = left_to_hide(view)
    pitch = (INNER + 6) / len(counts)
    width = max(pitch - 6, pitch * 0.85)
    return ((thing, n, i * pitch, width) for i, (thing, n) in enumerate(counts.items()))


def draw_tray(sheet: Sheet, view: PaperView, held: Thing) -> Sprite:
    shapes: list[Shape] = []
    for thing, left, x, width in _tiles(view):
        paint = Paint("panel", "accent", 3) if thing == held else Paint("paper")
        middle, ink = x + width / 2, "ink" if left else "muted"
        shapes += [
            Rect(x, 0, width, 50, paint, 8),
            picture(scenario_of(view), thing, middle, 18, min(26, width), 1 if left else 0.35),
            Text(
                middle,
                45,
                f"× {left}",
                min(14, round(width / 2.8, 1)),
                ink,
                bold=True,
                anchor="middle",
            ),
        ]
    return Sprite("tray", tuple(shapes), Layer.PANELS, sheet.left + MARGIN, STRIP_TOP)


def hiding_offers(
    sheet: Sheet, view: PaperView, actions: Sequence[Action], held: Thing
) -> Iterator[Offer]:
    scenario, cell = scenario_of(view), sheet.cell
    yield hide_at_random(view.hunters[view.mover].hidden > 0)
    for number, (thing, left, x, width) in enumerate(_tiles(view), 1):
        if left:
            yield Offer(
                say("Take {thing}, {count} left", thing=noun(scenario, thing), count=left),
                pick=(thing,),
                outline=curves.box(sheet.left + MARGIN + x, STRIP_TOP, width, 50, 8),
                centre=(sheet.left + MARGIN + x + width / 2, STRIP_TOP + 25),
                shortcut=str(number) if number < 10 else "",
            )
    what, places = str(again(noun(scenario, held))), squares_of(sheet.seat, scenario.town)
    for action in actions:
        if isinstance(action, Hide) and action.thing == held:
            centre, outline = places.centres[action.room], places.outlines[action.room]
            label = say("Hide {thing} on {square}", thing=what, square=scenario.name(action.room))
            # A ring and not the picture, which would be sent once for every square.
            preview: tuple[Shape, ...] = (
                Circle(*centre, cell * 0.3, Paint("accent", opacity=0.6)),
            )
        elif isinstance(action, Block) and held == EXIT:
            centre, (one, other) = doorway(sheet, action.exit), map(scenario.name, action.exit)
            outline = curves.disc(*centre, cell / 2)
            label = say("Block the exit between {one} and {other}", one=one, other=other)
            preview = barrier(sheet, action.exit, 0.5)
        else:
            continue
        text = view.game.text(action)
        yield Offer(label, text, (held,), outline=outline, centre=centre, preview=preview)


def start_offers(sheet: Sheet, scenario: GridScenario) -> Iterator[Offer]:
    for start in scenario.starts:
        name, centre = scenario.name(start), sheet.centre(start)
        outline = curves.disc(*centre, max(sheet.cell * 0.7, 12))
        label = say("Start on {square}", square=name)
        yield Offer(label, f"start {name}", outline=outline, centre=centre)


def walking_offers(sheet: Sheet, view: PaperView) -> Iterator[Offer]:
    scenario, hunter = scenario_of(view), view.hunters[view.mover]
    assert hunter.room is not None
    town, chart, places = scenario.town, hunter.chart, squares_of(sheet.seat, scenario.town)
    hazards = {square for square, mark in chart.items() if mark in scenario.tolls.marks}
    hazards |= hunter.left
    ways = all_ways(town.without(hunter.extras.blocked), hunter, scenario.tolls)

    # A sweep by hand takes a click for every bend.
    yield Offer(say("Let the bot walk"), delegate="greedy", shortcut="r")

    # Each of these is worded once, as plain text, and not once for each square.
    @functools.cache
    def steps(number: int) -> str:
        return str(counted(number, "step"))

    @functools.cache
    def contents(mark: Thing | None, indoors: bool, left: bool) -> str:
        if mark is None:
            return str(again(_INDOORS if indoors else _STREET))
        taken = mark in hunter.items and not left
        return str(again(scenario.noun(Mark.NOTHING if taken else mark)))

    for square, whole_way in sorted(ways.items()):
        way, name = whole_way, town.names[square]
        there = contents(chart.get(square), square in town.shaded, square in hunter.left)
        label = say(_WALK, square=name, thing=there, steps=steps(len(way)))
        warning: tuple[Shape, ...] = ()
        if not hazards.isdisjoint(way[:-1]):
            stop = next(step for step in way if step in hazards)
            way, thing = way[: way.index(stop) + 1], contents(chart[stop], False, True)
            label = say(_STOPPED, walk=str(label), thing=thing, square=town.names[stop])
            warning = (Circle(*places.centres[stop], sheet.cell * 0.7, Paint("", "danger", 3)),)
        yield Offer(
            label,
            f"go {name}",
            outline=places.outlines[square],
            centre=places.centres[square],
            preview=(places.trail((hunter.room, *way), "accent"), *warning),
        )
