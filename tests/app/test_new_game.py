"""The new-game page's answers make the game that Python would, with only a browser's libraries."""

import base64
import json
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab.app.menu import cards
from ghoulash_lab.files import bundled
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.publish.feed import Feed
from ghoulash_lab.replay.storage import checked_record
from tests.app.pages import Kernel
from tests.app.test_kernel import latest, play_a_move

OPEN_MAP = (bundled("data") / "maps" / "open.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("kernel"))
    yield kernel
    kernel.close()


def form(kernel, name, lang="en", files=None, deals=True, **answers):
    kernel.lang = lang
    files = {name: base64.b64encode(text.encode()).decode() for name, text in (files or {}).items()}
    answers |= {"files": files}
    (told,) = kernel.tell(type="form", name=name, answers=answers, theme="dark", deals=deals)
    assert told["type"] == "form", told
    return told


def parsed(text):
    return gl.Replay(checked_record(text, Path("game.ghoul.json")))


def dealt(*args, **answers):
    told = form(*args, **answers)
    assert told["fault"] == {}
    return parsed(told["deal"])


@pytest.mark.parametrize("name", gl.list_games())
def test_no_answer_gives_the_usual_game_and_every_item_plays(kernel, name):
    usual = dealt(kernel, name)
    assert (usual.game, usual.tree.bots[0]) == (gl.game(name), None)
    told = form(kernel, name, "es", deals=False)
    assert "<svg" in told["picture"]
    assert "Zona" not in str(told["choices"])  # a character's name is no word to translate
    for choice in (each for each in told["choices"] if each["kind"] == "one"):
        for item in choice["items"]:
            told = form(kernel, name, options={"": {choice["option"]: item["value"]}})
            assert told["fault"] == {}, item
            assert parsed(told["deal"]).game == gl.game(name, **{choice["option"]: item["value"]})


def test_a_table_is_seated_as_answered_and_a_new_game_keeps_it(kernel):
    options = {"players": 3, "seats": ["zone", "lake"], "briefings": ["charms"]}
    answers = {"options": {"": options}, "bots": ["bully", ""], "names": [None, " Zoë <b> "]}
    deal = form(kernel, "last-game", **answers)["deal"]
    kernel.open("play", "last-game", deal=deal)
    film = latest(kernel.ask("board", "hello"))
    first = kernel.deal
    kernel.ask("board", "new", tick=film["tick"])
    assert kernel.games == {}  # though a bot has moved in each
    assert parsed(kernel.deal).seed != parsed(first).seed == parsed(deal).seed
    play_a_move(kernel)
    (replay,) = map(parsed, kernel.games.values())
    assert replay.names == ("Bully", "Zoë <b>", "Expert")
    assert replay.tree.bots == ("bully", None, "expert")
    seats = ["zone", "lake", "gray"]
    assert replay.game == gl.game("last-game", players=3, seats=seats, briefings=["charms"])


def test_an_untouched_game_opens_again_with_the_same_deal(kernel):
    kernel.open("play", "last-game", against="random")
    before = latest(kernel.ask("board", "hello"))
    kernel.open("play", "last-game", deal=kernel.deal)
    after = latest(kernel.ask("board", "hello"))
    assert (after["art"], after["names"], kernel.games) == (before["art"], before["names"], {})


def test_a_stand_in_is_marked_until_a_box_replaces_it(kernel):
    box = 'game = "last-game"\nseats = "gray, zone"\n[characters.zone]\nmovement = 4\nhealth = 9'
    box += "\ncombat = 1"
    told = form(kernel, "last-game", files={"a.toml": box}, box="a.toml")
    players, cast, briefings, tiles = told["choices"]
    assert (players["value"], cast["value"][:2]) == (2, ["gray", "zone"])
    assert [item["value"] for item in cast["items"] if not item["standIn"]] == ["zone"]
    assert all(item["standIn"] for item in [*briefings["items"], tiles])
    assert parsed(told["deal"]).game.facts["board"].provenance is Provenance.STAND_IN
    more = {"a.toml": {"players": 4}, "": {"seats": ["lake"], "briefings": ["charms"]}}
    replay = dealt(kernel, "last-game", files={"a.toml": box}, box="a.toml", options=more)
    assert replay.game.options["seats"] == ("gray", "zone", "lake", "cornealius")
    assert replay.game.options["briefings"] == ("charms",)


def test_a_box_finds_its_game_and_the_map_beside_it(kernel):
    files = {"a.toml": 'game = "house-hunter"\nghouls = 3\nmap = "maps/mine.txt"'}
    told = form(kernel, "last-game", files=files, box="a.toml")
    assert (told["game"], "deal" in told) == ("house-hunter", False)
    assert told["fault"]["text"] == "a.toml names the map mine.txt. Add that file too."
    files["mine.txt"] = OPEN_MAP
    deal = form(kernel, "house-hunter", files=files, box="a.toml")["deal"]
    kernel.open("play", "house-hunter", deal=deal)
    play_a_move(kernel)
    (key,) = kernel.games
    kernel.open("game", key, keep=True)
    assert "mine.txt" in latest(kernel.ask("board", "hello"))["assumptions"]
    options = parsed(kernel.games[key]).game.options
    assert options["drawing"] == gl.game("house-hunter", map="open").options["drawing"]
    assert options["ghouls"] == 3


@pytest.mark.parametrize(
    ("answers", "part", "words"),
    [
        (
            {"files": {"a.toml": 'game = "last-game"\ngoal = "x"'}},
            "box",
            "a.toml, línea 2: goal debe",
        ),
        ({"files": {"a.toml": "goal = "}}, "box", "a.toml no es"),
        ({"options": {"": {"board": "1a 9z", "players": 2}}}, "options", "'9z'"),
        ({"bots": ["random"]}, "seats", "Deja uno para una persona"),
        ({"names": ["Ana", "Ana"]}, "seats", "se llaman Ana"),
    ],
)
def test_a_fault_is_told_in_its_place_and_deals_nothing(kernel, answers, part, words):
    told = form(kernel, "last-game", "es", box="a.toml", **answers)
    assert (told["fault"]["part"], "deal" in told) == (part, False)
    assert words in told["fault"]["text"]
    assert len(told["bots"]) == told["choices"][0]["value"]


@pytest.mark.parametrize("name", gl.list_games())
def test_a_real_tables_game_is_kept_as_it_is_entered(kernel, name):
    deal = form(kernel, name, table=True, names=["Ana"], bots=["random"])["deal"]
    kernel.open("play", name, deal=deal)
    kernel.ask("board", "hello")
    assert kernel.games == {}
    play_a_move(kernel)
    (key,) = kernel.games
    kernel.open("game", key, keep=True)
    film = latest(kernel.ask("board", "hello"))
    assert (film["table"], film["names"][0]) == (True, "Ana")


def test_a_window_gets_its_own_view_and_none_of_the_next_game(kernel):
    def pictures(messages):
        return {each["key"]: each["picture"] for each in messages if each["type"] == "window"}

    kernel.open("watch", "last-game")
    look = {"layout": "full", "upright": False, "theme": "dark"}
    kernel.ask("board", "view", view="all", step=40)
    kernel.ask("board", "window", key="a", view="public", **look)
    kernel.ask("board", "window", key="b", view=1, **look)
    shown = pictures(kernel.ask("board", "at", step=41))
    for key, view in (("a", "public"), ("b", 1)):
        sent = []
        Feed(gl.Replay.load("last-game"), view, **look, send=sent.append).follow(
            gl.Replay.load("last-game"), 41, "light", paced=False
        )
        assert [shown[key]] == json.loads(json.dumps(sent))
    assert shown["a"] != shown["b"]

    kernel.open("play", "last-game")
    tick = latest(kernel.ask("board", "hello"))["tick"]
    kernel.ask("board", "window", key="c", view="all", **look)
    told = kernel.ask("board", "new", tick=tick)
    assert [each["picture"] for each in told if each["type"] == "window"] == [None]


def test_the_boxes_that_we_made_up_are_marked():
    marked = [name for name, card in cards()["play"].items() if card["standIn"]]
    assert marked == ["food-run", "rescue", "last-game-balanced"]
