"""Widgets that serve visitors, as the app's do: a file is a download, and no board writes one."""

import base64
import os
from collections.abc import Callable
from pathlib import Path

from ghoulash_lab.scene.reel import Json

SWITCH = "GHOULASH_LAB_VISITORS"


def serving_visitors() -> bool:
    return os.environ.get(SWITCH) == "1"


def download(write: Callable[[Path], Path]) -> Json:
    """The message that hands over the file which `write` makes in the folder that it is given."""
    import tempfile  # slow to load in a browser

    with tempfile.TemporaryDirectory(prefix="ghoulash-") as folder:
        file = write(Path(folder))
        content = base64.b64encode(file.read_bytes()).decode()
    return {"type": "download", "name": file.name, "content": content}
