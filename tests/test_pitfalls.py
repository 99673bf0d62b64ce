"""Traps of this stack that no other test happens to fall into."""

import io
import itertools
import json
import re
from pathlib import Path

import pytest
from PIL import Image

import ghoulash_lab as gl
from ghoulash_lab import assets
from ghoulash_lab.publish.raster import png
from ghoulash_lab.scene import icons
from ghoulash_lab.scene.model import Layer, Scene, Sprite, Text
from ghoulash_lab.scene.svg import markup
from ghoulash_lab.widgets.explorers import MODULES

ROOT = Path(__file__).parent.parent


def test_every_widget_has_a_stable_repr_and_a_small_script_that_is_no_path():
    widgets = [*map(gl.play, gl.list_games()), *map(gl.explore, MODULES), gl.edit_layout()]
    for widget in widgets:
        assert not re.search(r"0x[0-9a-f]{6}", repr(widget))
        assert (type(widget._esm), type(widget._css)) == (str, str)
        widget.close()
    # It is saved once for each widget in a notebook.
    assert len(assets.script("board.js")) < 150_000


def test_no_notebook_holds_a_chart_that_differs_on_each_run():
    notebooks = [file for file in ROOT.glob("notebooks/**/*.ipynb") if file.parent.name[0] != "."]
    assert notebooks
    for file in notebooks:
        cells = json.loads(file.read_text(encoding="utf-8"))["cells"]
        for output in (output for cell in cells for output in cell.get("outputs", ())):
            data = output.get("data", {})
            assert "matplotlib" not in "".join(data.get("image/svg+xml", "")), file
            assert not re.search(r" at 0x[0-9a-f]+", "".join(data.get("text/plain", ""))), file


def test_a_png_has_its_lettering():
    def inked(words):
        scene = Scene(200, 60, (Sprite("words", (Text(10, 40, words, 30),), min(Layer)),), "")
        return Image.open(io.BytesIO(png(scene, "light", 200, True))).getchannel("A").getbbox()

    assert inked("Ghoul ñ")
    assert not inked("")


@pytest.mark.parametrize("game_id", gl.list_games())
def test_actions_that_are_written_differently_are_unequal(game_id):
    """Named tuples of two types would be equal, if their fields were."""
    match, texts = gl.Match(game_id, seed=1), {}
    for _ in itertools.takewhile(lambda _: match.actor is not None, range(200)):
        for action in match._legal():
            text = match.game.text(action)
            assert texts.setdefault(action, text) == text
        match.play(match.ask("random"))


@pytest.mark.parametrize("game_id", gl.list_games())
def test_a_seed_changes_no_option(game_id):
    game = gl.game(game_id, turn_cap=7)
    assert [gl.Match(game, seed=seed).replay.game for seed in (1, 2, None)] == [game] * 3


def test_no_two_icons_differ_by_colour_alone():
    def shapes(name):
        return re.sub(r"var\(--gl-[\w-]+\)", "", markup((icons.icon(name, 0, 0, 100),)))

    assert len({shapes(name) for name in icons._ICONS}) == len(icons._ICONS)
