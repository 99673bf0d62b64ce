"""A GIF or an MP4, in which pieces glide as they do on the board."""

import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from PIL import GifImagePlugin, Image, ImageChops, ImageColor
from tqdm.auto import tqdm

from ghoulash_lab.errors import FileError, OptionError
from ghoulash_lab.language import either, marked
from ghoulash_lab.publish.bounds import moved, union
from ghoulash_lab.publish.frames import GIF_RATE, VIDEO_RATE, frames, gif_width, pixels_across, tile
from ghoulash_lab.publish.plan import Beat, Plan, beats
from ghoulash_lab.publish.raster import Canvas, Pixels
from ghoulash_lab.publish.screen import aired, aired_at
from ghoulash_lab.scene.theme import PALETTES
from ghoulash_lab.workers import is_watched

SAMPLES = 5
# The colour of a pixel that is as it was in the last frame.
UNCHANGED = 255
# A frame's delay is 16 bits of hundredths of a second. A longer wait takes several frames.
MOST_TICKS = 0xFFFF * GIF_RATE // 100

MAX_HOURS = 6
# By name, as PyAV 14.0 needs it, though its annotations ask for a number.
_COLOUR_SPACE: Any = "ITU709"
_ENCODING = {
    "crf": "20",
    "preset": "veryfast",
    "tune": "animation",
    "x264-params": "colorprim=bt709:transfer=bt709:colormatrix=bt709",
}
_NO_ENCODER = marked(
    "Video needs one more package. To add it, run “%pip install av” in a notebook cell, or "
    "“pip install av” in a terminal. A GIF can be made without it."
)

# Seconds of work after which a progress bar appears.
PATIENCE = 3


def gif(plan: Plan) -> bytes:
    """It is written a frame at a time, so that a long game needs little memory."""
    return b"".join(_gif_blocks(plan))


def _gif_blocks(plan: Plan) -> Iterator[bytes]:
    scene = aired_at(plan, plan.steps.start).scene
    canvas = Canvas(scene, plan.colours, gif_width(plan, scene))
    palette = _palette(plan, canvas)
    head = Image.new("P", canvas.image.size)
    head.putpalette([*(palette.getpalette() or ()), *(0,) * 768][:768])
    yield from GifImagePlugin.getheader(head, info={"loop": 0, "optimize": False})[0]

    last: Image.Image | None = None
    for image, ticks in _frames(plan, beats(plan), canvas, GIF_RATE):
        changes = canvas.changes()
        if last is None:
            last, corner, coded = image.copy(), (0, 0), _coded(image, palette)
        else:
            corner, coded = _difference(image, last, changes, palette)
        for left in range(ticks, 0, -MOST_TICKS):
            duration = min(left, MOST_TICKS) * 1000 // GIF_RATE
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
        canvas.paint([tile(sprite, canvas.scale) for sprite in sprites])
        sheet.paste(canvas.image, (0, height * index))
    named = sorted({ImageColor.getrgb(colour) for colour in PALETTES[plan.colours].values()})
    shades = sheet.quantize(UNCHANGED - len(named), Image.Quantize.FASTOCTREE).getpalette() or []
    palette = Image.new("P", (1, 1))
    palette.putpalette([*(part for colour in named for part in colour), *shades][: 3 * UNCHANGED])
    return palette


def mp4(plan: Plan) -> bytes:
    """As editors and video sites take it: H.264, 4:2:0, BT.709, at a constant rate."""
    try:
        import av
    except ImportError:
        raise FileError(_NO_ENCODER) from None
    scene = aired_at(plan, plan.steps.start).scene
    width = pixels_across(plan, scene, 1.5)
    if width % 2:
        raise OptionError(
            marked(
                "A video's width must be even, not {width}. Try {even}.",
                width=str(width),
                even=str(width + 1),
            )
        )
    timed = beats(plan)
    if (hours := (timed[-1].end - timed[0].start) / 3_600_000) > MAX_HOURS:
        raise OptionError(
            marked(
                "This video would last {hours:.1f} hours, and the limit is {most}. "
                "Export fewer steps, or check the replay's times.",
                hours=hours,
                most=MAX_HOURS,
            )
        )
    try:
        return _video(plan, timed, Canvas(scene, plan.colours, width))
    except (OSError, av.FFmpegError) as error:
        raise FileError(
            marked(
                "Cannot write the video's draft{cause}. Is the disk full?",
                cause=either(f": {error}", ""),
            )
        ) from None


def _video(plan: Plan, timed: list[Beat], canvas: Canvas) -> bytes:
    import av
    from av.video.reformatter import VideoReformatter

    # Moving the index to the front, for streaming, takes a real file.
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.mp4")
        with av.open(str(draft), "w", options={"movflags": "+faststart"}) as container:
            stream = container.add_stream("libx264", VIDEO_RATE, _ENCODING)
            assert isinstance(stream, av.VideoStream)
            stream.codec_context.width, stream.codec_context.height = canvas.image.size
            stream.codec_context.pix_fmt = "yuv420p"
            # Threads that share whole frames are quicker, and a fixed count gives fixed bytes.
            stream.codec_context.thread_type = "FRAME"
            stream.codec_context.thread_count = 4
            # Copying a whole picture out of Pillow takes as long as painting it.
            pixels = np.zeros((canvas.image.height, canvas.image.width, 3), np.uint8)
            converter, written = VideoReformatter(), 0
            for image, ticks in _frames(plan, timed, canvas, VIDEO_RATE):
                for box in canvas.changes():
                    left, top, right, bottom = box
                    pixels[top:bottom, left:right] = np.asarray(image.crop(box))
                frame = av.VideoFrame.from_numpy_buffer(pixels, format="rgb24")
                frame = converter.reformat(frame, format="yuv420p", dst_colorspace=_COLOUR_SPACE)
                for frame.pts in range(written, written + ticks):
                    container.mux(stream.encode(frame))
                written += ticks
            container.mux(stream.encode())
        return draft.read_bytes()


def _frames(
    plan: Plan, timed: Sequence[Beat], canvas: Canvas, rate: int
) -> Iterator[tuple[Image.Image, int]]:
    """Each picture, and for how many ticks it stays. It is the same image, painted over."""
    steps = zip(aired(plan), timed, strict=True)
    quiet = not is_watched()
    bar = tqdm(steps, "Drawing", len(timed), False, unit="step", delay=PATIENCE, disable=quiet)
    for tiles, ticks in frames(bar, timed[0].start, canvas.scale, rate):
        canvas.paint(tiles)
        yield canvas.image, ticks
