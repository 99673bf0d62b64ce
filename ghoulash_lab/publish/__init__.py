"""A replay for an audience: pages, overlays, pictures, videos, subtitles and chapters.

`export` checks its options and makes a `Plan`. The name of the file says which module gets it.
"""

import os
import pkgutil
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Protocol

from ghoulash_lab.engine.viewers import PUBLIC, viewer_among
from ghoulash_lab.errors import (
    FileError,
    OptionError,
    known_keywords,
    one_of,
    shown,
    suggest,
    switch,
    whole_number,
)
from ghoulash_lab.files import (
    AsProduct,
    AsRecord,
    FilePath,
    Known,
    as_path,
    check_place,
    read_text,
    real_path,
    write,
)
from ghoulash_lab.language import speaking
from ghoulash_lab.publish.plan import (
    LAYOUTS,
    THEMES,
    Plan,
    Steps,
    checked_speed,
    checked_steps,
    viewer_for,
)
from ghoulash_lab.replay import Replay
from ghoulash_lab.replay.film import first_turn

NARROWEST, WIDEST = 160, 3840


class HasReplay(Protocol):
    """A match or a board."""

    @property
    def replay(self) -> Replay: ...


@dataclass(frozen=True, slots=True)
class _Kind:
    # The module and function that make it. They are imported late, as some load a great deal.
    maker: str
    # What it takes besides view, steps, theme and spoilers.
    options: tuple[str, ...] = ()
    # Whether it is one picture, and whether it leaves set-up out unless asked.
    still: bool = False
    skips_set_up: bool = False


_LOOK = ("layout", "upright")
KINDS = {
    ".html": _Kind("page:html", ("step", "overlay")),
    ".svg": _Kind("screen:svg", ("step", "overlay", *_LOOK), still=True),
    ".png": _Kind("raster:still", ("step", "overlay", "width", *_LOOK), still=True),
    ".gif": _Kind("animation:gif", ("speed", "width", *_LOOK), skips_set_up=True),
    ".mp4": _Kind("animation:mp4", ("speed", "width", *_LOOK), skips_set_up=True),
    ".srt": _Kind("subtitles:srt", ("speed",), skips_set_up=True),
    ".vtt": _Kind("subtitles:vtt", ("speed",), skips_set_up=True),
    ".chapters.txt": _Kind("subtitles:chapters", ("speed",), skips_set_up=True),
    ".txt": _Kind("subtitles:transcript"),
}
_OVERLAY_OPTIONS = ("speed", *_LOOK)
_DEFAULTS = {
    "step": None,
    "overlay": False,
    "layout": "full",
    "upright": False,
    "speed": 1,
    "width": None,
}


@known_keywords
def export(
    replay: Replay | HasReplay | FilePath,
    path: FilePath,
    view: Any = PUBLIC,
    *,
    steps: Steps = None,
    step: int | None = None,
    theme: str = "auto",
    spoilers: bool = True,
    overlay: bool = False,
    layout: str = "full",
    upright: bool = False,
    speed: float = 1,
    width: int | None = None,
    lang: str | None = None,
    overwrite: bool = False,
) -> Path:
    """Write a replay for an audience, and return the file's path.

    Args:
        replay: A replay, a match, a board, a saved file or a sample's name.
        path: Its ending says what to make: .html, .svg, .png, .gif, .mp4, .srt, .vtt,
            .chapters.txt, or .txt for a transcript.
        view: "public", "all", a seat or a name. The file holds only what that view knew.
        steps: The first and the last, as in (60, 120). None leaves an end open. Animations,
            subtitles and chapters begin where set-up ends, unless an earlier step has a time.
        step: The step that a picture shows, or that a page opens at.
        theme: "light" or "dark". Otherwise a board's export has the theme on screen, a page
            follows its reader's, and pictures are dark.
        spoilers: False keeps the ending out of sight.
        overlay: True makes a page or a picture transparent, for OBS.
        layout: "full", "board" or "meters", for overlays and pictures. Only "full" has a caption.
            "graph" is the public's win chances so far, in The Last Game.
        upright: True stacks the parts, so that the full layout is 9:16 and not 16:9.
        speed: Times the pace of autoplay, from 0.1 to 20.
        width: Of a PNG, GIF or MP4, in pixels. A full wide one is 1920, or 960 as a GIF.
        lang: "es" for Spanish. A board's export is in the board's language.
        overwrite: True replaces a file even if something in it would be lost.
    """
    file = as_path(path)
    ending = _ending(file)
    kind = KINDS[ending]
    options: dict[str, Any] = {
        "overlay": switch("overlay", overlay),
        "layout": one_of("layout", layout, LAYOUTS),
        "upright": switch("upright", upright),
        "speed": checked_speed(speed),
        "width": None if width is None else whole_number("width", width, NARROWEST, WIDEST),
    }
    _refuse_idle_options(ending, options | {"step": step})
    spoilers = switch("spoilers", spoilers)
    if one_of("theme", theme, THEMES) == "auto":
        theme = getattr(replay, "theme", theme)  # a board knows what is on screen
    held: Any = getattr(replay, "replay", replay)
    source = held if isinstance(held, Replay) else Replay.load(held)

    set_up = first_turn(source)
    skips = kind.skips_set_up and min(source.times, default=set_up) >= set_up
    span = checked_steps(steps, len(source), set_up if skips else 0)
    if step is not None:
        step = whole_number("step", step, span[0], span[-1])
    elif kind.still and (spoilers or steps is not None):
        step = span[-1]
    else:
        step = set_up if set_up in span else span[0]
    theme = one_of("theme", theme, THEMES)
    viewer = viewer_for(options["layout"], viewer_among(view, source.names), source.game)
    plan = Plan(source, viewer, span, step, theme, spoilers, **options)

    inputs = (source.tree.files.opened,) if source.tree.files.opened else ()
    place: AsRecord | AsProduct = AsProduct((ending,), inputs)
    if ending.endswith(".txt"):
        known = source.tree.files.exported
        if ending == ".txt" and real_path(file) not in known and os.path.lexists(file):
            known = Known()  # to match a saved transcript once does not make it an export
        place = AsRecord(known, lambda old: _keeps_lines(made, old), inputs)
    check_place(file, place, overwrite=overwrite)  # now, and not after a minute of drawing
    maker = kind.maker
    if sys.platform == "emscripten" and "width" in kind.options:
        maker = f"storyboard:{ending[1:]}"  # a browser has no resvg or Pillow, and paints it itself
    make = pkgutil.resolve_name(f"{__name__}.{maker}")
    with speaking(getattr(replay, "lang", "en") if lang is None else lang):
        made: bytes = make(plan)
    return write(file, made, place, overwrite=overwrite)


def _keeps_lines(made: bytes, old: Path) -> bool:
    had, has = (Counter(text.split("\n")) for text in (read_text(old), made.decode()))
    return not any(line.strip() for line in had - has)


def _ending(file: Path) -> str:
    name = file.name.casefold()
    if name == "chapters.txt":
        return ".chapters.txt"
    for ending in KINDS:
        if name.endswith(ending):
            return ending
    if name.endswith(".json"):
        raise FileError(f"export does not write {file.name}. To keep a replay, use replay.save.")
    near = suggest(file.suffix, KINDS)
    mend = f"End the name with one of {' '.join(KINDS)}. {near if near.endswith('?') else ''}"
    raise FileError(f"Cannot tell what to make of {shown(file.name)}. {mend.strip()}")


def _refuse_idle_options(ending: str, given: dict[str, Any]) -> None:
    taken = KINDS[ending].options
    for name, value in given.items():
        if value == _DEFAULTS[name] or name in taken:
            continue
        if ending == ".html" and name in _OVERLAY_OPTIONS:
            if given["overlay"]:
                continue
            raise OptionError(f"{name}={shown(value)} is for an overlay. Add overlay=True.")
        others = ", ".join(other for other, kind in KINDS.items() if name in kind.options)
        mend = "Use steps=(first, last)." if name == "step" else f"It is for {others}."
        raise OptionError(f"{name}={shown(value)} does nothing for a {ending} file. {mend}")
