import os
import signal
import tempfile

import pytest
from hypothesis import settings

# Charts must never open a window.
os.environ["MPLBACKEND"] = "Agg"

# Every core has tests of its own, so the idle threads of NumPy's library would only spin.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Boards save by themselves, and no test's game belongs among the user's.
_GAMES = tempfile.TemporaryDirectory(prefix="ghoulash-games-")
os.environ["GHOULASH_LAB_GAMES"] = _GAMES.name

# A job started in the background ignores Ctrl-C, and some tests send one.
signal.signal(signal.SIGINT, signal.default_int_handler)

# The same examples on every run, and no verdict that depends on the machine's speed.
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

collect_ignore = ["benchmarks"]


@pytest.fixture
def games_folder(tmp_path_factory, monkeypatch):
    """An empty folder of saved games, for this test alone."""
    folder = tmp_path_factory.mktemp("games")
    monkeypatch.setenv("GHOULASH_LAB_GAMES", str(folder))
    return folder


@pytest.hookimpl(tryfirst=True)  # before `-m` chooses
def pytest_collection_modifyitems(items):
    for item in filter(needs_browser, items):
        item.add_marker("slow")
    # Playwright holds the main thread's event loop until the session ends, so its tests go last.
    items.sort(key=needs_browser)


def needs_browser(item):
    return "browser" in getattr(item, "fixturenames", ())
