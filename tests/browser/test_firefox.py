"""The built site in a second engine."""

import pytest
from PIL import Image

from ghoulash_lab.app import builder
from tests.browser.firefox import FIREFOX, open_firefox, wait_for
from tests.browser.site import static_host


def whole_pictures(folder):
    return [file for file in folder.glob("*.png") if file.read_bytes()[-8:-4] == b"IEND"]


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed.")
def test_a_game_outlasts_its_tab_and_a_lesson_and_an_export_work(tmp_path):
    builder.write_site(builder.site(None, "en", print), tmp_path / "www" / "class")
    with static_host(tmp_path / "www") as host, open_firefox(tmp_path) as firefox:
        firefox.open(f"{host.url}class/#/play/house-hunter")
        firefox.click("[role=button], button", "Take a Hole")
        firefox.click("[role=button], button", "Hide a Hole in room 23")
        firefox.find("[role=log]", "room 23")
        firefox.find(".app-status[data-state=kept]", "Saved")
        firefox.close_tab()

        firefox.open(f"{host.url}class/#/work")
        firefox.click("a", "Resume")
        firefox.find("[role=log]", "room 23")

        firefox.evaluate("location.hash = '/watch/last-game'")
        firefox.find(".gl-board", "The Last Game")
        firefox.click("button", "Export")
        firefox.click("button", "Picture")
        with Image.open(*wait_for(lambda: whole_pictures(tmp_path), "picture")) as picture:
            assert len(picture.getcolors(1 << 24)) > 500

        firefox.evaluate("location.hash = '/lesson/02-long-run'")
        firefox.find(".katex")
        firefox.find("main:not(:has(.app-wait, .app-fault)) .gl-explorer")
        assert firefox.errors == []
