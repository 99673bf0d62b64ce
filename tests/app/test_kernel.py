"""Every page runs with only a browser's libraries, and goes on from the work that it reported."""

import base64
import json
from pathlib import Path
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.app import menu
from ghoulash_lab.app.lessons import read_lessons
from ghoulash_lab.classroom.bank import LESSONS
from ghoulash_lab.files import bundled
from ghoulash_lab.language import speaking
from ghoulash_lab.publish import KINDS
from ghoulash_lab.widgets.explorers import MODULES
from tests.app.pages import Kernel

OURS = {lesson.name: lesson for lesson in read_lessons(bundled("notebooks") / "lessons")}
FROZEN = Path(__file__).parent.parent / "frozen"


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("kernel"))
    yield kernel
    kernel.close()


def lesson(kernel, name, lang="en", **more):
    with speaking(lang):
        cells = [cell["code"] for cell in OURS[name].page()["cells"] if "code" in cell]
    outputs = kernel.open("lesson", name, lang, cells=cells, **more)
    return {each["widget"]: each["state"]["_opening"] for each in outputs if "widget" in each}


def latest(messages):
    assert not [each for each in messages if each.get("error")], messages
    return [each for each in messages if each["type"] == "film"][-1]


def play_a_move(kernel):
    film = latest(kernel.ask("board", "hello"))
    before, rng = dict(kernel.games), Random(0)
    for _ in range(30):  # some clicks only pick a thing up
        offer = rng.randrange(len(film["offers"]))
        film = latest(kernel.ask("board", "take", offer=offer, tick=film["tick"]))
        if kernel.games != before:
            return
    pytest.fail("No move was kept.")


@pytest.mark.parametrize("game", gl.list_games())
def test_a_game_is_kept_from_its_first_move_and_goes_on(kernel, game):
    kernel.open("play", game)
    kernel.ask("board", "hello")
    assert "<svg" in kernel.ask("board", "guide")[0]["html"]
    assert kernel.games == {}
    play_a_move(kernel)
    ((key, kept),) = kernel.games.items()
    lines = latest(kernel.ask("board", "hello"))["lines"]
    kernel.open("game", key, "es", keep=True)
    film = latest(kernel.ask("board", "hello"))
    assert (film["mode"], len(film["lines"])) == ("play", len(lines))
    assert kernel.games == {key: kept}
    play_a_move(kernel)
    assert list(kernel.games) == [key]


def test_a_new_game_does_not_replace_the_last(kernel):
    kernel.open("play", "house-hunter", against="random")
    play_a_move(kernel)
    first = dict(kernel.games)
    kernel.ask("board", "new", tick=latest(kernel.ask("board", "hello"))["tick"])
    play_a_move(kernel)
    assert len(kernel.games) == 2
    assert first.items() < kernel.games.items()


def test_every_opponent_and_replay_on_the_menu_opens(kernel):
    cards = menu.cards()
    for against in cards["play"]["house-hunter"]["against"]:
        (board,) = kernel.open("play", "house-hunter", against=against)
        assert board["state"]["_opening"]["names"][1] in (against.capitalize(), "Player 2")
    for name in cards["watch"]:
        kernel.open("watch", name)
        assert latest(kernel.ask("board", "hello"))["mode"] == "watch"


@pytest.mark.parametrize("kind", ["play", "watch", "explore", "game"])
def test_a_name_is_never_a_file(kernel, kind):
    (told,) = kernel.open(kind, str(FROZEN / "cottage.toml"), faults=True)
    assert told["type"] == "fault"
    assert "through a fault" not in told["text"]


def test_a_replay_keeps_its_place_and_becomes_a_game_with_its_first_note(kernel):
    kernel.open("watch", "house-hunter")
    kernel.ask("board", "view", view="all", step=70)
    assert kernel.games == {}
    kernel.open("watch", "house-hunter", keep=True)
    film = latest(kernel.ask("board", "hello"))
    assert (film["step"], film["viewer"]) == (70, "all")
    kernel.ask("board", "edit", tool="comment", text="Bold <b>", step=70, view="all")
    (key,) = kernel.games
    kernel.open("game", key, keep=True)
    assert "Bold <b>" in json.dumps(kernel.ask("board", "hello"))


@pytest.mark.parametrize("ending", [each for each in KINDS if each not in (".png", ".gif", ".mp4")])
def test_an_export_is_a_download(kernel, ending):
    kernel.open("watch", "house-hunter")
    steps = None if "chapters" in ending else [60, 62]
    *_, told = kernel.ask("board", "export", format=ending, step=60, steps=steps)
    assert told["name"].endswith(ending)
    assert base64.b64decode(told["content"])


def test_a_transcript_is_read_and_a_bad_file_is_refused(kernel):
    def read(name, content):
        (told,) = kernel.tell(type="read", name=name, content=base64.b64encode(content).decode())
        return told

    file = FROZEN / "typed.txt"
    assert read("typed.txt", file.read_bytes())["steps"] == len(gl.Replay.load(file))
    slip = read("typed.txt", file.read_bytes().replace(b"fire 4", b"fire 9"))
    assert (slip["steps"], "typed.txt: line 11" in slip["warning"]) == (4, True)
    assert "Cannot open mine.json" in read("mine.json", b"[1")["text"]


@pytest.mark.parametrize("name", MODULES)
def test_an_explorer_goes_on_from_any_clicks(kernel, name):
    rng, key = Random(name), f"explore-{name}"
    (output,) = kernel.open("explore", name)
    controls = output["state"]["_opening"]["controls"]
    (frame,) = kernel.ask(key, "hello")
    assert kernel.work == {}
    for _ in range(6):
        if frame["offers"] and rng.random() < 0.7:
            *_, frame = kernel.ask(key, "take", action=rng.choice(frame["offers"])["action"])
        elif (look := rng.choice(controls))["kind"] in ("slider", "choice"):
            value = look["low"] + 1 if "low" in look else rng.choice(look["options"])[0]
            *_, frame = kernel.ask(key, "set", values={look["name"]: value})
    (output,) = kernel.open("explore", name, keep=True)
    opening = output["state"]["_opening"]
    parts = ["values", "sprites", "code", "aside"]
    assert [opening[part] for part in parts] == [frame[part] for part in parts]


@pytest.mark.parametrize("name", OURS)
def test_each_lesson_runs_in_spanish(kernel, name):
    number = int(name[:2])
    shown = lesson(kernel, name, "es")
    assert {f"predict-{number}", f"derive-{number}", f"practise-{number}"} < shown.keys()
    assert shown[f"practise-{number}"]["title"] != "Practise"


def test_a_lessons_work_is_marked_again_in_another_language(kernel):
    name, right = "07-are-we-random", str(LESSONS[6].questions("12")[0].answer)
    lesson(kernel, name)
    for _ in range(3):
        *_, duel = kernel.ask("explore-duel", "hello")
        *_, duel = kernel.ask("explore-duel", "take", action=duel["offers"][0]["action"])
    kernel.ask("explore-duel", "reset")
    kernel.ask("predict-7", "lock", option=1)
    kernel.ask("collect", "pool", text="314152\n665544")
    kernel.ask("practise-7", "answer", place=0, text=right, code="12")
    kernel.ask("practise-7", "answer", place=1, text="99", code="")

    shown = lesson(kernel, name, "es", keep=True)
    assert duel["code"][1] in shown["explore-duel"]["aside"]
    assert (shown["predict-7"]["locked"], shown["predict-7"]["right"]) == (1, None)
    assert "Estudiantes: 2" in shown["collect"]["page"]
    assert [each.get("typed") for each in shown["practise-7"]["questions"][:2]] == [None, "99"]
    (state,) = kernel.ask("practise-7", "code", code="12")
    assert state["questions"][0]["right"]


def test_a_lessons_board_goes_on(kernel):
    lesson(kernel, "05-wounds-and-kits")
    play_a_move(kernel)
    lesson(kernel, "05-wounds-and-kits", keep=True)
    play_a_move(kernel)
    assert len(kernel.games) == 1


def test_work_that_no_longer_fits_is_reported_and_left_alone(kernel):
    work = {"value": json.dumps({"requests": [{"type": "lock", "option": 99}]})}
    kernel.work = {"predict-1": work}
    cells = ["from ghoulash_lab import classroom\nclassroom.predict(1)"]
    fault, widget = kernel.open("lesson", "01-mine", cells=cells, keep=True, faults=True)
    assert "does not fit" in fault["fault"]
    kernel.ask(widget["widget"], "hello")
    assert kernel.work == {"predict-1": work}


def test_a_cell_shows_what_it_prints_and_its_last_value_as_text(kernel):
    cells = ["print('<b>')\n'<i>'", "1;", "from ghoulash_lab import odds\nodds.weak_spot()"]
    printed, value, result = kernel.open("lesson", "01-mine", cells=cells)
    assert (printed["html"], "&lt;i&gt;" in value["html"]) == ("<pre>&lt;b&gt;\n</pre>", True)
    assert (result["cell"], "<table" in result["html"]) == (2, True)
