"""A file of work with a new-game page, a real table, a guided game and a teacher's page."""

import json

import pytest

from tests.app.pages import Kernel
from tests.app.test_kernel import FROZEN, latest
from tests.app.test_new_game import parsed
from tests.app.test_teachers import codes

WORK = json.loads((FROZEN / "tables.work.json").read_text(encoding="utf-8"))
RECORDS = {record["id"]: record for record in WORK["records"]}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("frozen"))
    yield kernel
    kernel.close()


def under(prefix):
    return {id.removeprefix(prefix): each for id, each in RECORDS.items() if id.startswith(prefix)}


def resume(kernel, kind, name):
    kernel.games = {key: game["replay"] for key, game in under("game/").items()}
    kernel.work = under(f"page/{kind}/{name}/")
    return {output["widget"]: output["state"] for output in kernel.open(kind, name, keep=True)}


def test_the_games_go_on_and_the_guided_one_has_its_coach(kernel):
    found = {}
    for key, game in under("game/").items():
        coached = resume(kernel, "game", key)["board"]["_coached"]
        film = latest(kernel.ask("board", "hello"))
        assert film["offers"]
        found[game["players"][0]] = (coached, film["frames"][-1]["step"])
    assert found == {"Zoë": (False, 2), "Player 1": (True, 60)}


def test_the_new_game_page_sets_the_same_table(kernel):
    answers = json.loads(RECORDS["page/new/house-hunter/answers"]["value"])
    (told,) = kernel.tell(
        type="form", name="house-hunter", answers=answers, theme="dark", deals=True
    )
    (table,) = (parsed(game["replay"]) for game in under("game/").values() if game["steps"] == 2)
    deal = parsed(told["deal"])
    assert (deal.names, deal.is_real, deal.game.options["goal"]) == (("Zoë", "Player 2"), True, 2)
    assert deal.game.options["drawing"] == table.game.options["drawing"]


def test_the_teacher_has_the_same_sheet_and_key(kernel):
    states = resume(kernel, "teachers", "class")
    assert "Students: 2. Choices: 4." in states["collect"]["_opening"]["page"]
    (key,) = kernel.ask("papers", "key", lesson=8, students=3, secret="")
    assert codes(key) == ["1CFW", "2PGT", "3PPZ"]
