"""The frames of a GIF or a video, in which pieces glide as they do on the board."""

import math
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise

from PIL import Image
from tqdm.auto import tqdm

from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.raster import Canvas
from ghoulash_lab.publish.screen import aired
from ghoulash_lab.publish.timing import Beat
from ghoulash_lab.scene.model import Point, Sprite
from ghoulash_lab.workers import is_watched

# Seconds of work after which a progress bar appears.
PATIENCE = 3


def frames(
    plan: Plan, timed: Sequence[Beat], canvas: Canvas, rate: int
) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and for how many ticks it stays, at `rate` ticks a second.

    It is the same image each time, painted over. A step that is shorter than a tick is left out.
    """
    zero = timed[0].start
    before: dict[str, Sprite] = {}
    steps = zip(aired(plan), timed, strict=True)
    quiet = not is_watched()
    bar = tqdm(steps, "Drawing", len(timed), False, unit="step", delay=PATIENCE, disable=quiet)
    for shot, beat in bar:
        start, end = (round((time - zero) * rate / 1000) for time in (beat.start, beat.end))
        if start == end:
            continue
        sprites = sorted(shot.scene.sprites, key=lambda sprite: sprite.layer)
        tiles = [canvas.tile(sprite) for sprite in sprites]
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
                behind = (x - route[-1][0]) * canvas.scale, (y - route[-1][1]) * canvas.scale
                under_way[index] = tiles[index].shifted(*map(round, behind))
            canvas.paint(under_way)
            yield canvas.image, 1
        canvas.paint(tiles)
        yield canvas.image, end - start - max(glide - 1, 0)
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
