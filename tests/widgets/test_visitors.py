"""A board that serves visitors hands files over, and writes and opens nothing on the server."""

import base64

import pytest

import ghoulash_lab as gl
from ghoulash_lab.widgets.visitors import SWITCH
from tests.widgets.screen import Screen


@pytest.fixture
def own_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(SWITCH, "1")
    file = gl.Replay.load("house-hunter").save(tmp_path / "lesson.ghoul.json")
    before = file.read_bytes()
    yield file
    assert list(tmp_path.iterdir()) == [file]
    assert file.read_bytes() == before


def test_save_and_export_are_downloads(own_file):
    screen = Screen(gl.watch(own_file))
    saved = screen.send("save", name="lesson")
    assert (saved["type"], saved["name"]) == ("download", "lesson.ghoul.json")
    assert base64.b64decode(saved["content"]) == own_file.read_bytes()
    exported = screen.send("export", format=".svg", step=60)
    assert base64.b64decode(exported["content"]).startswith(b"<svg")
    assert screen.send("save", name="../lesson")["error"]


@pytest.mark.parametrize("has_a_file", [True, False])
def test_edits_stay_in_memory_and_no_overlay_starts(own_file, has_a_file):
    board = gl.watch(own_file if has_a_file else "house-hunter")
    screen = Screen(board)
    screen.send("edit", tool="comment", text="Mine", step=60)
    assert "Mine" in base64.b64decode(screen.send("save", name="")["content"]).decode()
    assert not screen.takes("on-air", layout="full")
    assert board._session.overlays == []
