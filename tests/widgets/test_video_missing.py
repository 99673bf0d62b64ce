import sys

import pytest

import ghoulash_lab as gl
from tests.widgets.screen import Screen


@pytest.mark.parametrize(
    ("lang", "opening"), [("en", "Video needs one more package."), ("es", "Para el vídeo falta")]
)
def test_the_board_says_how_to_get_video(lang, opening, monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setitem(sys.modules, "av", None)
    screen = Screen(gl.watch("house-hunter", lang=lang))
    notice = screen.send("export", format=".mp4", step=0, steps=False)["text"]
    assert notice.startswith(opening)
    assert "%pip install av" in notice
    assert not list(tmp_path.iterdir())
