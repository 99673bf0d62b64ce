"""An animated GIF, written a frame at a time so that a long game needs little memory."""

from collections.abc import Iterator

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops, ImageColor

from ghoulash_lab.publish.animation import frames
from ghoulash_lab.publish.bounds import moved, union
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.raster import Canvas, Pixels
from ghoulash_lab.publish.screen import aired_at
from ghoulash_lab.publish.stills import pixels_across
from ghoulash_lab.publish.timing import beats
from ghoulash_lab.scene.theme import PALETTES

RATE = 20
SAMPLES = 5
# The colour of a pixel that is as it was in the last frame.
UNCHANGED = 255
# A frame's delay is 16 bits of hundredths of a second. A longer wait takes several frames.
MOST_TICKS = 0xFFFF * RATE // 100


def gif(plan: Plan) -> bytes:
    return b"".join(_blocks(plan))


def _blocks(plan: Plan) -> Iterator[bytes]:
    scene = aired_at(plan, plan.steps.start).scene
    canvas = Canvas(
        scene, plan.colours, pixels_across(plan, scene, 0.75 if plan.layout == "full" else 1)
    )
    palette = _palette(plan, canvas)
    head = Image.new("P", canvas.image.size)
    head.putpalette([*(palette.getpalette() or ()), *(0,) * 768][:768])
    yield from GifImagePlugin.getheader(head, info={"loop": 0, "optimize": False})[0]

    last: Image.Image | None = None
    for image, ticks in frames(plan, beats(plan), canvas, RATE):
        changes = canvas.changes()
        if last is None:
            last, corner, coded = image.copy(), (0, 0), _coded(image, palette)
        else:
            corner, coded = _difference(image, last, changes, palette)
        for left in range(ticks, 0, -MOST_TICKS):
            duration = min(left, MOST_TICKS) * 1000 // RATE
            yield from GifImagePlugin.getdata(
                coded, corner, duration=duration, transparency=UNCHANGED, disposal=1
            )
            coded = Image.new("P", (1, 1), UNCHANGED)
    yield b";"


def _difference(
    image: Image.Image, last: Image.Image, changes: list[Pixels], palette: Image.Image
) -> tuple[tuple[int, int], Image.Image]:
    """The least picture that turns `last` into `image`, and its corner. `last` catches up."""
    pieces = []
    for box in changes:
        new = image.crop(box)
        difference = ImageChops.difference(new, last.crop(box))
        if inner := difference.getbbox():
            differs = np.asarray(difference.crop(inner))
            mask = Image.fromarray((differs[..., 0] | differs[..., 1] | differs[..., 2]) > 0)
            pieces.append((moved(inner, *box[:2]), _coded(new.crop(inner), palette), mask))
            last.paste(new, box)
    whole = union(box for box, _, _ in pieces) if pieces else (0, 0, 1, 1)
    left, top, right, bottom = map(int, whole)
    coded = Image.new("P", (right - left, bottom - top), UNCHANGED)
    for place, piece, mask in pieces:
        coded.paste(piece, (int(place[0]) - left, int(place[1]) - top), mask)
    return (left, top), coded


def _coded(image: Image.Image, palette: Image.Image) -> Image.Image:
    return image.quantize(palette=palette, dither=Image.Dither.NONE)


def _palette(plan: Plan, canvas: Canvas) -> Image.Image:
    """One for the whole film, so that nothing flickers: the theme, then the shades between."""
    width, height = canvas.image.size
    sheet = Image.new("RGB", (width, height * SAMPLES))
    for index in range(SAMPLES):
        scene = aired_at(plan, plan.steps[(len(plan.steps) - 1) * index // (SAMPLES - 1)]).scene
        sprites = sorted(scene.sprites, key=lambda sprite: sprite.layer)
        canvas.paint([canvas.tile(sprite) for sprite in sprites])
        sheet.paste(canvas.image, (0, height * index))
    named = sorted({ImageColor.getrgb(colour) for colour in PALETTES[plan.colours].values()})
    shades = sheet.quantize(UNCHANGED - len(named), Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*(part for colour in named for part in colour), *shades][: 3 * UNCHANGED])
    return palette
