"""The board's Export menu, which writes only new files in the working folder."""

from pathlib import Path
from typing import Any

from ghoulash_lab.engine.viewers import Viewer
from ghoulash_lab.errors import one_of
from ghoulash_lab.language import language
from ghoulash_lab.publish.exporting import KINDS, export
from ghoulash_lab.replay import Replay
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.keeper import free_path, unnamed

OVERLAY = "overlay"


def export_as_asked(
    replay: Replay, viewer: Viewer, theme: str, spoilers: bool, request: Json, folder: Path
) -> Path:
    choice = one_of("kind of file", request["format"], [*KINDS, OVERLAY])
    ending = ".html" if choice == OVERLAY else choice
    kind = KINDS[ending]
    options: dict[str, Any] = {"overlay": True} if choice == OVERLAY else {}
    if kind.still:
        options["step"] = request["step"]
    elif request.get("steps"):
        first, last = request["steps"]
        if not spoilers:  # a refusal would say how long the game is
            first, last = (step and min(step, len(replay)) for step in (first, last))
        options["steps"] = first, last
    if request.get("upright") and (choice == OVERLAY or "upright" in kind.options):
        options["upright"] = True
    # The name says whose secrets are in the file, and nothing of how the game went.
    whose = f"player-{viewer + 1}" if isinstance(viewer, int) else viewer
    stem = f"{replay.game.id}-{whose}{'-overlay' * (choice == OVERLAY)}"
    path = free_path(folder / stem, ending)
    options |= {"theme": theme, "spoilers": spoilers, "lang": language()}
    with unnamed(folder):
        return export(replay, path, viewer, **options)
