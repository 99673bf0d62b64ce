"""The win chances so far, as a picture for an overlay. It knows only what the public does."""

from collections.abc import Sequence
from itertools import islice

from ghoulash_lab.engine.viewers import PUBLIC, shown_names
from ghoulash_lab.language import say
from ghoulash_lab.publish.caption import one_line
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.estimates import estimate_at
from ghoulash_lab.replay.moments import whole_percent
from ghoulash_lab.scene.model import Layer, Paint, Path, Rect, Scene, Shape, Sprite, Text
from ghoulash_lab.scene.theme import fitted, seat_colour

WIDE, UPRIGHT, HEIGHT = 720, 480, 176
LEFT, TOP, PLOT_HEIGHT, INSET = 196, 40, 108, 16
# A long game is drawn through this many of its steps.
MOST_POINTS = 250

Chances = Sequence[float]


def graph(plan: Plan, step: int) -> Scene:
    """Its right-hand edge is the step on show, so that it tells nothing of the game's length."""
    replay, width = plan.replay, UPRIGHT if plan.upright else WIDE
    if replay.game.bots.estimate is None:  # the board has turned to another game
        return Scene(width, HEIGHT, (), "")
    history, title = _history(replay, step), say("Chance to win the game")
    note = say("As the public sees it, if all play like the expert bot.")
    plate = (
        Rect(0, 0, width, HEIGHT, Paint("paper"), 14),
        Text(INSET, 27, title, 17, bold=True),
        Text(INSET, HEIGHT - 10, note, 13, "muted", fit=width - 2 * INSET),
    )
    shapes, said = _bands(history, width - LEFT - INSET), []
    for seat, name in enumerate(map(one_line, shown_names(replay.names))):
        y = round(TOP + PLOT_HEIGHT * (seat + 0.5) / replay.game.players + 6)
        chance = whole_percent(history[-1][seat])
        shapes += [
            Text(INSET, y, fitted(name, LEFT - 84, 16, True), 16, seat_colour(seat), True),
            Text(LEFT - 12, y, chance, 19, bold=True, anchor="end"),
        ]
        said.append(f"{name} {chance}")
    label = say("Chances to win: {chances}", chances=", ".join(said))
    sprites = (
        Sprite("graph plate", plate, Layer.BACKDROP),
        Sprite("graph", tuple(shapes), Layer.PANELS, label=label),
    )
    return Scene(width, HEIGHT, sprites, "")


def _history(replay: Replay, step: int) -> list[Chances]:
    line = replay.line[: step + 1]
    if any(PUBLIC not in node.analysed.estimates for node in line):
        for node, (state, _) in zip(line, islice(replay.positions(), step + 1), strict=True):
            estimate_at(replay.game, node, state, PUBLIC)
    points = min(max(step, 1), MOST_POINTS)
    chosen = (line[step * point // points] for point in range(points + 1))
    return [node.analysed.estimates[PUBLIC].chances for node in chosen]


def _bands(history: Sequence[Chances], width: float) -> list[Shape]:
    def edge(seat: int) -> list[str]:
        pitch = width / (len(history) - 1)
        return [
            f"{LEFT + pitch * n:.1f} {TOP + PLOT_HEIGHT * sum(chances[:seat]):.1f}"
            for n, chances in enumerate(history)
        ]

    seats = range(len(history[0]))
    edges = [edge(seat) for seat in range(len(seats) + 1)]
    outlines = ("L".join([*edges[seat], *reversed(edges[seat + 1])]) for seat in seats)
    return [
        *(Path(f"M{o}Z", Paint(seat_colour(s), opacity=0.6)) for s, o in enumerate(outlines)),
        *(Path(f"M{'L'.join(inner)}", Paint("", "ink", 1.5)) for inner in edges[1:-1]),
    ]
