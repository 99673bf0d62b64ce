import pickle

import numpy as np
import pytest

import ghoulash_lab as gl

FLAT = """
# Three rooms by two.
+---+---+---+
| S     |   |
+   +---+   +
|           |
+---+---+---+
"""
SMALL = {"ghouls": 2, "kits": 1, "holes": 1, "debris": 0}
SCENARIO = f"""game = "house-hunter"
title = "Café"
ghouls = 2
kits = 1
holes = 1
debris = 0
wound_limit = 6
drawing = '''{FLAT}'''
"""


def test_the_house_is_ten_by_eight_with_loops_and_a_few_dead_ends():
    grid = gl.game("house-hunter").scenario.grid
    passages = sum(map(len, grid.neighbours)) // 2
    assert (grid.width, grid.height, len(grid.distances(1))) == (10, 8, 80)
    assert passages > 79
    assert 3 <= sum(len(exits) == 1 for exits in grid.neighbours) <= 8
    assert not list(gl.game("house-hunter", map="open").scenario.grid.walls())


def test_a_result_names_what_is_not_printed():
    game = gl.game("house-hunter", ghouls=8, kits=5, map="open")
    assert list(map(str, game.assumptions)) == [
        "8 Ghouls (yours)",
        "the passages of the map 'open' (stand-in)",
        "a cap of 1000 turns (stand-in)",
    ]
    assert repr(game) == "Game('house-hunter', ghouls=8, map='open')"
    assert game.scenario.goal == 8


def test_a_game_is_a_value():
    game = gl.game("house-hunter", ghouls=np.int64(8))
    assert game == gl.game(gl.game("House-Hunter"), ghouls=8) == pickle.loads(pickle.dumps(game))
    assert len({game, gl.game(game), gl.game("house-hunter")}) == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"gouls": 8}, "no option 'gouls'. Did you mean 'ghouls'"),
        ({"ghouls": 0}, "ghouls must be a whole number of 1 or more, not 0"),
        ({"ghouls": "8"}, "ghouls must be a whole number"),
        ({"ghouls": True}, "ghouls must be a whole number"),
        ({"kits": 2.5}, "kits must be a whole number"),
        ({"kits": {}}, "kits must be a whole number"),
        ({"ghouls": 70}, "87 things.*80 rooms"),
        ({"goal": 13}, "goal must be a whole number from 1 to 12"),
        ({"players": 3}, "players must be 2"),
        ({"map": "opne"}, "Did you mean 'open'"),
        ({"map": "missing.txt"}, "Cannot read missing.txt"),
        ({"map": 3}, "map must be text"),
    ],
)
def test_a_wrong_option_is_named(options, message):
    with pytest.raises(gl.GhoulashError, match=message):
        gl.game("house-hunter", **options)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-le"),
        lambda text: text.replace("\n", "\r\n").encode("cp1252"),
        lambda text: text.replace('"Café"', "“Café”").encode(),
        lambda text: text.replace("wound_limit", "Wound-Limit").replace("game", "GAME").encode(),
    ],
)
def test_a_scenario_file_reads_the_same_however_it_was_saved(tmp_path, save):
    (tmp_path / "flat.toml").write_bytes(save(SCENARIO))
    expected = gl.game("house-hunter", title="Café", wound_limit=6, drawing=FLAT, **SMALL)
    assert gl.game(tmp_path / "flat.toml") == expected
    assert expected.scenario.starts == (1,)
    assert expected.options["map"] == "custom"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("ghouls = 3", "must name the game"),
        ('game = "house"', "bad.toml, line 1: Unknown game 'house'"),
        ('game = "house-hunter"\nghouls = ', "not valid TOML.*"),
        (
            'game = "house-hunter"\nkit = 1',
            r"bad.toml, line 2: .* 'kit'. Did you mean 'kits'",
        ),
        ('game = "house-hunter"\nkits = -1', "bad.toml, line 2: kits must be"),
        ('game = "house-hunter"\nkits = 1\nKits = 2', "given twice"),
    ],
)
def test_a_damaged_scenario_file_is_explained(tmp_path, text, message):
    (tmp_path / "bad.toml").write_text(text)
    with pytest.raises(gl.GhoulashError, match=message):
        gl.game(tmp_path / "bad.toml")


def test_an_argument_can_name_a_map_file_but_a_scenario_file_cannot(tmp_path):
    (tmp_path / "flat.txt").write_text(FLAT)
    game = gl.game("house-hunter", map=tmp_path / "flat.txt", **SMALL)
    assert game.scenario.grid.neighbours[1:] == ((2, 4), (1,), (6,), (1, 5), (4, 6), (3, 5))
    assert "the passages of the map 'flat.txt' (yours)" in map(str, game.assumptions)
    (tmp_path / "s.toml").write_text(f"game = 'house-hunter'\nmap = '{tmp_path / 'flat.txt'}'")
    with pytest.raises(gl.OptionError, match="paste it into the file"):
        gl.game(tmp_path / "s.toml")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("| S     |   |", "| S     |  |", "line 4: .*12 characters long"),
        ("| S     |   |", "| S    |    |", "line 4: .*under a \\+"),
        ("| S ", "| Q ", "room 1 is marked 'Q'"),
        ("+   +---+   +", "+   +-- +   +", "line 5: .*a whole wall or a gap"),
        ("+   +---+   +", "+   +---+---+", "no passage leads from room 1 to room 3"),
        ("|           |\n+---+---+---+", "|           |", "the last line must be"),
    ],
)
def test_a_damaged_drawing_is_explained(old, new, message):
    with pytest.raises(gl.NotationError, match=message):
        gl.game("house-hunter", drawing=FLAT.replace(old, new), **SMALL)
