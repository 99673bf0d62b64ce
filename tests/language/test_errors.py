"""What a visitor is told of a bad file or value holds no English, and Python's error still does."""

import json
import pickle
import re

import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom
from ghoulash_lab.bots import GENERAL_BOTS
from ghoulash_lab.engine.viewers import BOT_NAMES, shown_names
from ghoulash_lab.language import again, speaking
from ghoulash_lab.widgets.board.keeper import unnamed
from tests.language import pseudo
from tests.widgets.screen import Screen

LAST, HOUSE, GRID = (f'game = "{name}"\n' for name in ("last-game", "house-hunter", "food-run"))
HUNT = "game: house-hunter\n"
BAD_FILES = {
    "toml": [
        "",
        b"%PDF-1.4",
        'game = "chess"',
        LAST + "version = 99",
        LAST + "goal = = 6",
        LAST + 'title = """x',
        LAST + 'title = ""',
        HOUSE + 'map = "zz"',
        LAST + "goal = 0",
        LAST + 'goal = "6"',
        LAST + "gaol = 6",
        LAST + "ties_win = 3",
        LAST + "hand_size = 12\ndeck.1 = 0\ncharacters.lake.health = 90",
        LAST + "deck.bomb = 2",
        LAST + 'seats = ["lake", "bob"]',
        LAST + 'board = "1a 1a / 2a 3a"',
        LAST + "holes = 99",
        LAST + '[cards.bomb]\neffect = "hole"',
        LAST + "characters.gray.marked.1 = 40",
        LAST + '[[house_rules]]\nwhen = "setup"\ndo = "heal"\namount = 1',
        LAST + '[[house_rules]]\nwhen = "setup"\ndo = "draw"\namount = 1\nzzz = 6',
        HOUSE + "ghouls = 99",
        HOUSE + "wound_limit = 2\nplayer1.wounds = 3",
        HOUSE + "drawing = '''\n+--+\n|  \n+--+\n'''",
        GRID + "ghouls = 99",
        GRID + "holes = 200\ndebris = 200",
        GRID + 'finish = "opposite"',
        'game = "city"\nflares = 12',
    ],
    "txt": [
        "hello",
        HUNT + "dance",
        HUNT + "hide ghoul 999",
        HUNT + "Zed: hide ghoul 9",
        HUNT + "Player 2: hide ghoul 9",
        HUNT + "hide ghoul 9\noption goal: 6",
        HUNT + "hide ghoul 9\ntime: soon",
        HUNT + "hide unknown\nhide unknown\nstart 1",
        HUNT + "names: Al, Bo, Cy\nhide ghoul 9",
    ],
    "json": ["", "[]", '{"a": 1, "a": 2}', '{"a": ', b"PAR1PAR1"],
    "csv": ["", "a,b\nx,y", "zone\n1\n9\nx", "zone,choice\n1,2", "zone\n314152"],
}
OPENERS = {"toml": gl.game, "csv": classroom.read_choices}


def english_left(error):
    """Words of English outside what is typed: quotations, options, files and formats."""
    with pseudo.installed(), speaking(pseudo.LANG):
        text = again(pickle.loads(pickle.dumps(error)))
    assert not re.search(r"\w=|\w\(|error\.|Python", text), text
    assert re.search("[\u0400-\u04ff]", text), text
    return re.findall(r"(?<![\w.-])[A-Za-z]{2,} [a-z]{2,}(?![\w.-])", re.sub("'[^']*'", "", text))


@pytest.mark.parametrize(
    ("ending", "content"), [(ending, each) for ending in BAD_FILES for each in BAD_FILES[ending]]
)
def test_a_bad_file_is_refused_in_the_readers_language(tmp_path, monkeypatch, ending, content):
    monkeypatch.chdir(tmp_path)
    file = tmp_path / f"x.{ending}"
    file.write_bytes(content if isinstance(content, bytes) else content.encode())
    with speaking("es"), pytest.raises(gl.GhoulashError) as spanish:
        OPENERS.get(ending, gl.Replay.load)(file.name)
    with pytest.raises(gl.GhoulashError) as english:
        OPENERS.get(ending, gl.Replay.load)(file.name)
    assert str(spanish.value) == str(english.value)
    assert english_left(english.value) == []


@pytest.mark.parametrize(
    "damage", [{"version": 99}, {"nodes": 3}, {"names": ["Al", "Al"]}, {"colour": "red"}]
)
def test_a_damaged_replay_is_too(tmp_path, damage):
    file = gl.Match("house-hunter", seed=1).replay.save(tmp_path / "x.ghoul.json")
    file.write_text(json.dumps(json.loads(file.read_text()) | damage))
    with pytest.raises(gl.FileError) as refusal, unnamed(tmp_path):
        gl.Replay.load(file)
    assert english_left(refusal.value) == []
    with speaking("es"):
        assert again(refusal.value).startswith("No se puede abrir x.ghoul.json: ")


def test_a_screen_gets_plain_words_where_python_gets_the_exact_cause(tmp_path):
    (tmp_path / "x.toml").write_text(LAST + "goal = = 6")
    with pytest.raises(gl.FileError, match="Invalid value") as parser:
        gl.game(tmp_path / "x.toml")
    with pytest.raises(gl.FileError, match="no such file") as disk:
        gl.Replay.load(tmp_path / "x.txt")
    with speaking("es"):
        assert "mira la línea 2, columna 8" in again(parser.value)
        assert "no existe ese archivo" in again(disk.value)


def test_an_error_keeps_its_line_and_the_users_own_words(tmp_path):
    (tmp_path / "Hole.toml").write_text(LAST + '\ngoal = "Hole {x}"')
    with pytest.raises(gl.OptionError) as refusal:
        gl.game(tmp_path / "Hole.toml")
    with speaking("es"):
        assert again(refusal.value).endswith(
            "Hole.toml, línea 3: goal debe ser un número entero "
            "entre 1 y 1\u00a0000, no 'Hole {x}'."
        )


def test_the_board_refuses_a_typed_value_in_spanish():
    screen = Screen(gl.watch("last-game-duel", lang="es"))
    notice = screen.send("edit", tool="names", step=0, names=["Ana", "Ana"])
    assert notice["text"].startswith("Cada asiento necesita un nombre distinto")


def test_a_bots_seat_is_shown_in_spanish_and_stored_in_english():
    built_in = {bot for game in gl.list_games() for bot in gl.game(game).bots.named}
    assert {name.casefold() for name in BOT_NAMES} == built_in | set(GENERAL_BOTS)
    board = gl.play("last-game", ["greedy", "bully", "greedy"], seed=1, lang="es")
    assert Screen(board).heading["names"] == ["Jugador 1", "Voraz 2", "Abusón", "Voraz 4"]
    assert board.replay.names == ("Player 1", "Greedy 2", "Bully", "Greedy 4")
    with speaking("es"):
        assert shown_names(["Experto", "Expert", "Hole"]) == ("Experto", "Expert", "Hole")
