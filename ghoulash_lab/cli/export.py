"""`ghoulash-lab export`: a replay as a page, a picture, a video, subtitles or chapters."""

from __future__ import annotations

import argparse
import re
from typing import Any

from ghoulash_lab.errors import OptionError, shown

_STEPS = re.compile(r"(\d{0,9}) *(?:[-–:]|\.\.) *(\d{0,9})")
_OPTIONS = ("step", "theme", "spoilers", "overlay", "layout", "upright", "speed", "width", "lang")


def add_parser(subparsers: argparse._SubParsersAction[Any]) -> None:
    summary = "turn a replay into a page, an overlay, a picture, a video or subtitles"
    parser = subparsers.add_parser("export", help=summary, description=summary)
    add = parser.add_argument
    add("replay", metavar="REPLAY", help="a saved file, or a sample such as house-hunter")
    add(
        "files",
        nargs="+",
        metavar="FILE",
        help="what to write: .html .svg .png .gif .mp4 .srt .vtt .chapters.txt .txt",
    )
    add("--view", default="public", help="public (the default), all, a seat from 0, or a name")
    add("--steps", metavar="FIRST-LAST", help="as in 60-120, or 60- for the rest")
    add("--step", type=int, metavar="N", help="the step that a still shows or a page opens at")
    add("--theme", metavar="NAME", help="light or dark")
    add(
        "--no-spoilers",
        action="store_false",
        dest="spoilers",
        help="keep the result and what lies ahead out of sight",
    )
    add("--overlay", action="store_true", help="transparent, for OBS")
    add("--layout", metavar="NAME", help="full (the default), board or meters")
    add("--upright", action="store_true", help="tall, for phones")
    add("--speed", type=float, metavar="TIMES", help="of autoplay, as in 0.5 or 2")
    add("--width", type=int, metavar="PIXELS", help="of a PNG, GIF or MP4")
    add("--lang", metavar="CODE", help="en (the default) or es")
    add("--overwrite", action="store_true", help="replace a file even if something would be lost")
    parser.set_defaults(run=_run)


def _run(args: argparse.Namespace) -> None:
    from ghoulash_lab.publish import export
    from ghoulash_lab.replay import Replay

    steps = None if args.steps is None else _steps(args.steps)
    replay = Replay.load(args.replay)
    view = int(args.view) if re.fullmatch(r"\d", args.view) else args.view
    given = {name: getattr(args, name) for name in _OPTIONS if getattr(args, name) is not None}
    for file in args.files:
        print(f"Wrote {export(replay, file, view, steps=steps, overwrite=args.overwrite, **given)}")


def _steps(text: str) -> tuple[int | None, int | None]:
    typed = text.strip()
    if not (ends := _STEPS.fullmatch(f"{typed}-{typed}" if typed.isdecimal() else typed)):
        raise OptionError(f"Cannot read {shown(text)} in --steps. Write it as in 60-120.")
    return int(ends[1]) if ends[1] else None, int(ends[2]) if ends[2] else None
