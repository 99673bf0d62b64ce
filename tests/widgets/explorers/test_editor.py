from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import layouts

SMALL = gl.game("house-hunter", ghouls=2, kits=1, holes=0, debris=1)


def click(editor, *actions):
    for action in actions:
        editor._answer({"type": "take", "action": action})


def test_placing_moving_swapping_and_removing():
    editor = gl.edit_layout(SMALL)
    click(editor, "room 1", "take debris", "room 2", "room 3")
    with pytest.raises(gl.GhoulashError, match=r"Still to hide: kits 1\."):
        _ = editor.layout
    click(editor, "room 4", "room 5")
    assert editor.layout == layouts.Layout(SMALL, ghouls=[1, 3], kits=[4], debris=[2])
    click(editor, "room 1", "room 9", "room 4", "room 2", "room 3", "room 3")
    assert repr(editor) == "Editor('house-hunter', 3 of 4 hidden)"
    click(editor, "room 80")
    assert editor.layout == layouts.Layout(SMALL, ghouls=[9, 80], kits=[2], debris=[4])


def test_filling_keeps_what_was_placed_and_clearing_can_be_undone():
    editor = gl.edit_layout(seed=1)
    click(editor, "take kit", "room 23", "fill")
    layout = editor.layout
    assert 23 in layout.kits
    click(editor, "clear", "fill")
    assert editor.layout != layout
    click(editor, "undo", "undo")
    assert editor.layout == layout


def test_no_run_of_clicks_breaks_the_briefing():
    editor, rng = gl.edit_layout(SMALL, seed=1), Random(1)
    for _ in range(150):
        actions = [offer.action for offer in editor._display.scene.offers if offer.action != "test"]
        click(editor, rng.choice([*actions[:12], "take hole", "room 0"]))
        assert Counter(editor._draft.rooms.values()) <= Counter(SMALL.scenario.briefing)
        assert set(editor._draft.rooms) <= set(range(1, 81))


def test_a_test_is_shown_with_its_interval_until_the_layout_changes():
    editor = gl.edit_layout(layouts.Layout(SMALL, ghouls=[1, 2], kits=[3], debris=[4]), seed=1)
    click(editor, "test")
    assert editor._display.scene.prompt == "100% (98.6% to 100%) of searches finish alive."
    editor.layout = layouts.at_random(SMALL, seed=2)
    assert len(editor._display.tables) == 1
    with pytest.raises(gl.OptionError, match="Expected a layout for"):
        editor.layout = layouts.at_random()
