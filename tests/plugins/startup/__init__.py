"""Applies `sitecustomize.py` to pytest, and to every server, kernel and worker that it starts."""

import os
from pathlib import Path

from tests.plugins.startup import sitecustomize

_FOLDERS = [os.environ.get("PYTHONPATH"), str(Path(sitecustomize.__file__).parent)]
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, _FOLDERS))
