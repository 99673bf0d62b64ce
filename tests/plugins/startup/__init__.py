"""Quickens the start of pytest, and of every server, kernel and worker that a test starts."""

import compileall
import os
from pathlib import Path

from tests.plugins.startup import sitecustomize

FOLDER = str(Path(sitecustomize.__file__).parent)
os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [os.environ.get("PYTHONPATH"), FOLDER]))


def pytest_configure(config):
    # Under PYTHONDONTWRITEBYTECODE, each of those processes would compile the package afresh.
    compileall.compile_dir(config.rootpath / "ghoulash_lab", quiet=2)
