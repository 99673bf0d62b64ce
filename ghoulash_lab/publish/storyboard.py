"""A PNG, GIF or MP4 as JSON, for the site's `painter.js` to turn into pixels.

Each of its `pictures` is an SVG document with its size. A frame is a number of ticks, and three
numbers for each tile: its picture, left and top.
"""

import json
from collections.abc import Iterable

from ghoulash_lab.publish.frames import (
    GIF_RATE,
    VIDEO_RATE,
    Tile,
    frames,
    gif_width,
    pixel_size,
    pixels_across,
    tile,
)
from ghoulash_lab.publish.plan import Plan, beats
from ghoulash_lab.publish.screen import aired, aired_at
from ghoulash_lab.scene.model import Scene
from ghoulash_lab.scene.svg import document
from ghoulash_lab.scene.theme import PALETTES


def png(plan: Plan) -> bytes:
    scene = aired_at(plan, plan.step).scene
    width = pixels_across(plan, scene, 1.5)
    sprites = sorted(scene.sprites, key=lambda sprite: sprite.layer)
    tiles = [tile(sprite, width / scene.width) for sprite in sprites]
    return _written(plan, scene, width, 1, [(tiles, 1)])


def gif(plan: Plan) -> bytes:
    scene = aired_at(plan, plan.steps.start).scene
    return _film(plan, scene, gif_width(plan, scene), GIF_RATE)


def mp4(plan: Plan) -> bytes:
    scene = aired_at(plan, plan.steps.start).scene
    return _film(plan, scene, pixels_across(plan, scene, 1.5), VIDEO_RATE)


def _film(plan: Plan, scene: Scene, width: int, rate: int) -> bytes:
    timed = beats(plan)
    steps = zip(aired(plan), timed, strict=True)
    return _written(
        plan, scene, width, rate, frames(steps, timed[0].start, width / scene.width, rate)
    )


def _written(
    plan: Plan, scene: Scene, width: int, rate: int, film: Iterable[tuple[list[Tile], int]]
) -> bytes:
    scale, numbers = width / scene.width, dict[object, int]()
    pictures: list[tuple[str, float, float]] = []

    def placed(one: Tile) -> tuple[int, float, float]:
        left, top, right, bottom = one.box
        if one.look not in numbers:
            (art, x, y), size = one.look, (right - left, bottom - top)
            body = f'<g transform="translate({x} {y}) scale({scale})">{art}</g>'
            numbers[one.look] = len(pictures)
            pictures.append((document(body, *size, plan.colours), *size))
        return numbers[one.look], left, top

    shown = [(ticks, [n for one in tiles for n in placed(one)]) for tiles, ticks in film]
    storyboard = {
        "size": pixel_size(scene, width),
        "paper": None if plan.overlay else PALETTES[plan.colours]["paper"],
        "colours": sorted(set(PALETTES[plan.colours].values())),
        "rate": rate,
        "pictures": pictures,
        "frames": shown,
    }
    return json.dumps(storyboard).encode()
