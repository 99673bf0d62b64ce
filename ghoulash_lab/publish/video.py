"""An MP4 that editors and video sites take as it is: H.264, 4:2:0, BT.709, a constant rate."""

import tempfile
from pathlib import Path
from typing import Any

import numpy as np

from ghoulash_lab.errors import FileError, OptionError
from ghoulash_lab.language import marked
from ghoulash_lab.publish.animation import frames
from ghoulash_lab.publish.plan import Plan
from ghoulash_lab.publish.raster import Canvas
from ghoulash_lab.publish.screen import aired_at
from ghoulash_lab.publish.stills import pixels_across
from ghoulash_lab.publish.timing import Beat, beats

RATE = 30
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


def mp4(plan: Plan) -> bytes:
    try:
        import av
    except ImportError:
        raise FileError(_NO_ENCODER) from None
    scene = aired_at(plan, plan.steps.start).scene
    width = pixels_across(plan, scene, 1.5)
    if width % 2:
        raise OptionError(f"A video's width must be even, not {width}. Try {width + 1}.")
    timed = beats(plan)
    if (hours := (timed[-1].end - timed[0].start) / 3_600_000) > MAX_HOURS:
        raise OptionError(
            f"This video would last {hours:.1f} hours, and the limit is {MAX_HOURS}. "
            "Export fewer steps, or check the replay's times."
        )
    try:
        return _encoded(plan, timed, Canvas(scene, plan.colours, width))
    except (OSError, av.FFmpegError) as error:
        raise FileError(f"Cannot write the video's draft: {error}. Is the disk full?") from None


def _encoded(plan: Plan, timed: list[Beat], canvas: Canvas) -> bytes:
    import av
    from av.video.reformatter import VideoReformatter

    # Moving the index to the front, for streaming, takes a real file.
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, "draft.mp4")
        with av.open(str(draft), "w", options={"movflags": "+faststart"}) as container:
            stream = container.add_stream("libx264", RATE, _ENCODING)
            assert isinstance(stream, av.VideoStream)
            stream.codec_context.width, stream.codec_context.height = canvas.image.size
            stream.codec_context.pix_fmt = "yuv420p"
            # Threads that share whole frames are quicker, and a fixed count gives fixed bytes.
            stream.codec_context.thread_type = "FRAME"
            stream.codec_context.thread_count = 4
            # Copying a whole picture out of Pillow takes as long as painting it.
            pixels = np.zeros((canvas.image.height, canvas.image.width, 3), np.uint8)
            converter, written = VideoReformatter(), 0
            for image, ticks in frames(plan, timed, canvas, RATE):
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
