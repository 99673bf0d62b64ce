"""Cutting a scene along the regions that it names, and putting the pieces together again."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from ghoulash_lab.publish.bounds import bounds, moved, overlap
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

GAP = 6
# Narrow panes share a row of an upright picture, up to about the width that it has for them.
UPRIGHT_ROW = 700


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
