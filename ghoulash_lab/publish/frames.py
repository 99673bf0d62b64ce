"""The frames of a picture or a film, as tiles on a grid of pixels, for any painter."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise

from ghoulash_lab.publish.bounds import bounds, moved
from ghoulash_lab.publish.plan import Beat, Plan
from ghoulash_lab.replay.film import Shot
from ghoulash_lab.scene.model import Bounds, Point, Scene, Sprite
from ghoulash_lab.scene.svg import markup

GIF_RATE, VIDEO_RATE = 20, 30


def pixels_across(plan: Plan, scene: Scene, zoom: float) -> int:
    """The width that was asked for, or else an even one at a zoom that suits the format."""
    return plan.width or 2 * round(scene.width * zoom / 2)


def pixel_size(scene: Scene, width: int) -> tuple[int, int]:
    return width, max(2, 2 * round(width * scene.height / scene.width / 2))


def gif_width(plan: Plan, scene: Scene) -> int:
    return pixels_across(plan, scene, 0.75 if plan.layout == "full" else 1)


@dataclass(frozen=True, slots=True)
class Tile:
    """A sprite in pixels, at its place on the canvas."""

    # Its markup, and how it lies on the grid of pixels.
    look: tuple[str, float, float]
    box: Bounds

    def shifted(self, x: int, y: int) -> "Tile":
        return Tile(self.look, moved(self.box, x, y))


def tile(sprite: Sprite, scale: float) -> Tile:
    x, y = round(sprite.x * scale * 4) / 4, round(sprite.y * scale * 4) / 4
    left, top, right, bottom = moved(bounds(sprite.shapes), x, y, scale)
    box = math.floor(left) - 1, math.floor(top) - 1, math.ceil(right) + 1, math.ceil(bottom) + 1
    return Tile((markup(sprite.shapes), x - box[0], y - box[1]), box)


def frames(
    steps: Iterable[tuple[Shot, Beat]], zero: float, scale: float, rate: int
) -> Iterator[tuple[list[Tile], int]]:
    """Each frame from the time `zero` on, and for how many ticks it stays, at `rate` a second.

    A step that is shorter than a tick is left out.
    """
    before: dict[str, Sprite] = {}
    for shot, beat in steps:
        start, end = (round((time - zero) * rate / 1000) for time in (beat.start, beat.end))
        if start == end:
            continue
        sprites = sorted(shot.scene.sprites, key=lambda sprite: sprite.layer)
        tiles = [tile(sprite, scale) for sprite in sprites]
        routes = {
            index: route
            for index, sprite in enumerate(sprites)
            if (route := _route(before.get(sprite.key), sprite))
        }
        longest = max((min(110 + 55 * len(route), 520) for route in routes.values()), default=0)
        glide = min(round(longest * rate / 1000), (end - start) * 2 // 3)
        for tick in range(1, glide):
            under_way = list(tiles)
            for index, route in routes.items():
                x, y = _along(route, tick / glide)
                behind = (x - route[-1][0]) * scale, (y - route[-1][1]) * scale
                under_way[index] = tiles[index].shifted(*map(round, behind))
            yield under_way, 1
        yield tiles, end - start - max(glide - 1, 0)
        before = {sprite.key: sprite for sprite in sprites}


def _route(old: Sprite | None, new: Sprite) -> tuple[Point, ...]:
    if old is None or (old.x, old.y) == (new.x, new.y):
        return ()
    return ((old.x, old.y), *new.route) if len(new.route) == 1 else new.route


def _along(route: Sequence[Point], share: float) -> Point:
    """Where a piece is after a share of its time. It starts and stops gently."""
    reached = [0, *accumulate(math.dist(*leg) for leg in pairwise(route))]
    distance = reached[-1] * share * share * (3 - 2 * share)
    for (start, end), (near, far) in zip(pairwise(route), pairwise(reached), strict=True):
        if near <= distance < far:
            part = (distance - near) / (far - near)
            return start[0] + (end[0] - start[0]) * part, start[1] + (end[1] - start[1]) * part
    return route[-1]
