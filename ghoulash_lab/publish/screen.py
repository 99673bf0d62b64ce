"""A step as it goes on air. Stills, animations and overlays all show these scenes.

A game's scene is cut along the regions that it names, and the pieces are laid out with a caption.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ghoulash_lab.engine.log import Line
from ghoulash_lab.language import say
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.publish.bounds import bounds, moved, overlap
from ghoulash_lab.publish.caption import BADGE_HEIGHT, CHANCES_HEIGHT, caption, what_if
from ghoulash_lab.publish.graph import graph
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.replay.film import Shot, film, with_arrows
from ghoulash_lab.scene.model import (
    Bounds,
    Crop,
    Group,
    Layer,
    Paint,
    Pane,
    Point,
    Rect,
    Scene,
    Sprite,
    framing,
    viewport_at,
)
from ghoulash_lab.scene.svg import document, escaped, layered, markup

# Text is sized for a screen of 720p.
LONG, SHORT = 1280, 720
MARGIN, GAP = 12, 6
WIDE_CAPTION, UPRIGHT_CAPTION = 106, 170
# How many silent steps a caption outlasts.
MEMORY = 12

# Narrow panes share a row of an upright picture, up to about the width that it has for them.
UPRIGHT_ROW = 700


def aired(plan: Plan) -> Iterator[Shot]:
    """The plan's steps, each with its scene laid out for the screen."""
    news: Sequence[Line] = ()
    heard = 0
    lead_in = range(max(0, plan.steps.start - MEMORY), plan.steps.stop)
    for shot in film(plan.replay, plan.viewer, lead_in, drawn=plan.steps):
        if shot.lines or shot.step > heard + MEMORY:
            news, heard = shot.lines, shot.step
        if shot.step in plan.steps:
            scene = replace(_screen(plan, shot, news), lingers=shot.scene.lingers)
            yield replace(shot, scene=scene)


def aired_at(plan: Plan, step: int) -> Shot:
    return next(aired(replace(plan, steps=range(step, step + 1))))


def svg(plan: Plan) -> bytes:
    shot = aired_at(plan, plan.step)
    scene, game = shot.scene, plan.replay.game
    title = say(
        "{game}, step {step}: {view}", game=game.title, step=shot.step, view=plan.view_label
    )
    words = [*(line.text for line in shot.lines), *shot.comments, quiet_line(game.assumptions)]
    paper = () if plan.overlay else (Rect(0, 0, scene.width, scene.height, Paint("paper")),)
    body = (
        f"<title>{escaped(title)}</title><desc>{escaped(' '.join(words))}</desc>"
        f"{markup(paper)}{layered(scene)}"
    )
    return document(body, scene.width, scene.height, plan.colours).encode()


def _screen(plan: Plan, shot: Shot, news: Sequence[Line]) -> Scene:
    if plan.layout == "graph":
        table = graph(plan, shot.step)
    else:
        table = with_arrows(arranged(shot.scene, plan.layout, plan.upright), shot.notes)
    if plan.layout != "full":
        return (
            _under_badge(table, plan, shot.step) if plan.replay.whole is not plan.replay else table
        )
    width, height = (SHORT, LONG) if plan.upright else (LONG, SHORT)
    strip = UPRIGHT_CAPTION if plan.upright else WIDE_CAPTION
    strip += CHANCES_HEIGHT if shot.swing else 0
    across, down = width - 2 * MARGIN, height - 2 * MARGIN - strip - GAP
    scale = round(min(across / table.width, down / table.height), 3)
    wide, tall = table.width * scale, table.height * scale
    strip_width = across if plan.upright else round(max(wide, across * 0.8))
    top = (height - tall - GAP - strip) / 2
    # On a phone, the foot of a video lies under the app's own buttons.
    table_top, strip_top = (top + strip + GAP, top) if plan.upright else (top, top + tall + GAP)
    words = caption(plan, shot, news, strip_width, strip)
    sprites = (
        *(placed(sprite, (width - wide) / 2, table_top, scale) for sprite in table.sprites),
        *(placed(sprite, (width - strip_width) / 2, strip_top) for sprite in words),
    )
    return Scene(width, height, sprites, table.prompt)


def _under_badge(table: Scene, plan: Plan, step: int) -> Scene:
    """Every step of a variation leaves room for it, so that a film keeps one size."""
    drop = BADGE_HEIGHT + GAP
    sprites = tuple(placed(sprite, 0, drop) for sprite in table.sprites)
    badge = (what_if(table.width - 4, 2),) if plan.replay.is_what_if(step) else ()
    return Scene(table.width, table.height + drop, sprites + badge, table.prompt)


def arranged(scene: Scene, layout: str, upright: bool) -> Scene:
    """The panes of a layout in a row or a column, each on a plate. Arrows are left off."""
    scene = flattened(scene)
    regions = scene.regions
    if layout == "meters":
        kept = tuple(sprite for sprite in scene.sprites if sprite.key not in regions.of_the_board)
        scene = replace(scene, sprites=kept)
    named = {"board": regions.board, "meters": regions.meters}
    panes = named.get(layout, regions.upright if upright else ())
    panes = panes or (((0, 0, scene.width, scene.height),),)
    sizes = [_size(pane) for pane in panes]
    stacked = upright and layout == "full"
    corners, width, height = _in_rows(sizes) if stacked else _corners(sizes, upright)
    sprites: list[Sprite] = []
    places: dict[str, Point] = {}
    for number, (pane, size, (x, y)) in enumerate(zip(panes, sizes, corners, strict=True)):
        plate = Rect(0, 0, *size, Paint("paper"), 14)
        sprites.append(Sprite(f"plate {number}", (plate,), Layer.BACKDROP, x, y))
        for band, box in enumerate(pane):
            across, down = x - box[0], y - box[1]
            for sprite in _within(scene, box):
                # The browser may order one layer's sprites as it likes, so plates have their own.
                layer = Layer(min(sprite.layer + 1, Layer.NOTES))
                part = replace(sprite, key=f"{number} {band} {sprite.key}", layer=layer)
                sprites.append(placed(part, across, down))
            places |= {
                name: (at[0] + across, at[1] + down)
                for name, at in scene.places.items()
                if box[0] <= at[0] <= box[2] and box[1] <= at[1] <= box[3]
            }
            y += box[3] - box[1]
    return Scene(width, height, tuple(sprites), scene.prompt, places=places)


def flattened(scene: Scene) -> Scene:
    """With what each viewport shows pasted into its box, and the rest of its sheet cut away."""
    if not scene.viewports:
        return scene
    sprites = [s for s in scene.sprites if not viewport_at(scene.viewports, s.x, s.y)]
    places = {n: at for n, at in scene.places.items() if not viewport_at(scene.viewports, *at)}
    for viewport in scene.viewports:
        seen, (left, top, right, bottom) = framing(viewport), viewport.box
        on_sheet = (s for s in scene.sprites if viewport.holds(s.x, s.y))
        sprites += _cut((placed(s, seen.x, seen.y, seen.scale) for s in on_sheet), viewport.box)
        for name, at in scene.places.items():
            if viewport.holds(*at):
                x, y = seen.shown_at(at)
                if left <= x <= right and top <= y <= bottom:
                    places[name] = x, y
    return replace(scene, sprites=tuple(sprites), places=places, viewports=())


def placed(sprite: Sprite, x: float, y: float, scale: float = 1) -> Sprite:
    """As it is when its scene is scaled, and the scene's corner is put at a point."""

    def to(point: Point) -> Point:
        return round(x + point[0] * scale, 2), round(y + point[1] * scale, 2)

    shapes = sprite.shapes if scale == 1 else (Group(sprite.shapes, scale=scale),)
    left, top = to((sprite.x, sprite.y))
    return replace(sprite, shapes=shapes, x=left, y=top, route=tuple(map(to, sprite.route)))


def _size(pane: Pane) -> Point:
    return pane[0][2] - pane[0][0], sum(box[3] - box[1] for box in pane)


def _corners(sizes: Sequence[Point], upright: bool) -> tuple[list[Point], float, float]:
    """Where each pane goes, centred across the line of them, and the size of the whole."""
    if upright:
        turned, height, width = _corners([(tall, wide) for wide, tall in sizes], False)
        return [(x, y) for y, x in turned], width, height
    height = max(tall for _, tall in sizes)
    corners, x = [], 0.0
    for wide, tall in sizes:
        corners.append((x, (height - tall) / 2))
        x += wide + GAP
    return corners, x - GAP, height


def _in_rows(sizes: Sequence[Point]) -> tuple[list[Point], float, float]:
    rows: list[list[Point]] = []
    for size in sizes:
        if not rows or _corners([*rows[-1], size], False)[1] > UPRIGHT_ROW:
            rows.append([])
        rows[-1].append(size)
    laid = [_corners(row, False) for row in rows]
    starts, width, height = _corners([(wide, tall) for _, wide, tall in laid], True)
    corners = [
        (left + x, top + y)
        for (left, top), (row, _, _) in zip(starts, laid, strict=True)
        for x, y in row
    ]
    return corners, width, height


def _within(scene: Scene, box: Bounds) -> Iterator[Sprite]:
    sprites = (sprite for sprite in scene.sprites if sprite.layer is not Layer.NOTES)
    return sprites if box == (0, 0, scene.width, scene.height) else _cut(sprites, box)


def _cut(sprites: Iterable[Sprite], box: Bounds) -> Iterator[Sprite]:
    for sprite in sprites:
        own, window = bounds(sprite.shapes), moved(box, -sprite.x, -sprite.y)
        if (shared := overlap(own, window)) == own:
            yield sprite
        elif shared:
            yield replace(sprite, shapes=(Crop(sprite.shapes, window),))
