import contextlib
import http.client
import json
from urllib.parse import urlsplit

import pytest

import ghoulash_lab as gl
from tests.publish.games import played
from tests.widgets.screen import Screen


@contextlib.contextmanager
def asking(overlay, ending="", method="GET", path=None, **headers):
    url = urlsplit(overlay.url)
    with contextlib.closing(http.client.HTTPConnection(url.netloc, timeout=20)) as connection:
        connection.request(method, (path or url.path) + ending, headers=headers)
        with connection.getresponse() as response:
            yield response


def next_event(response):
    data, _ = response.readline(), response.readline()
    return json.loads(data.removeprefix(b"data: "))


@pytest.fixture
def board():
    with contextlib.closing(gl.watch(played("house-hunter", 70), view="all", step=60)) as board:
        yield board


def test_it_answers_only_reads_at_its_own_address(board):
    overlay, other = board.overlay(), board.overlay()
    url = urlsplit(overlay.url)
    assert overlay._server.server_address[0] == url.hostname == "127.0.0.1"
    assert len(url.path) > 32
    assert url.path[1:-1] not in repr(overlay)
    for request, status in [
        ({}, 200),
        ({"Host": f"localhost:{url.port}"}, 200),
        ({"Host": f"other.example:{url.port}"}, 403),
        ({"ending": "events", "Host": "other.example"}, 403),
        ({"path": "/"}, 404),
        ({"path": "/events"}, 404),
        ({"path": urlsplit(other.url).path}, 404),
        ({"ending": "replay"}, 404),
        ({"method": "POST"}, 501),
    ]:
        with asking(overlay, **request) as response:
            assert response.status == status, request
            assert response.getheader("Access-Control-Allow-Origin") is None


def test_it_follows_the_board_and_ends_with_it(board):
    screen, overlay = Screen(board), board.overlay()
    with asking(overlay, "events") as events:
        assert [frame["step"] for frame in next_event(events)["frames"]] == [60]
        board.step = 65
        assert next_event(events)["frames"][0]["step"] == 65
        screen.send("at", step=62)
        assert next_event(events)["frames"][0]["step"] == 62
        screen.send("theme", theme="light")
        assert next_event(events)["theme"] == "light"
        board.close()
        assert next_event(events) is None
    assert overlay.closed
    assert overlay._server.socket.fileno() == -1


def test_it_holds_only_its_own_view_of_the_step_on_show():
    def first_event(seed, view):
        replay = played("house-hunter", 60 + seed, seed=seed)
        replay.comment(30, f"Secret {seed}", view=0)
        board = gl.watch(replay, view="all", step=30)
        with board.overlay(view) as overlay, asking(overlay, "events") as events:
            return next_event(events)

    assert first_event(1, "public") == first_event(2, "public")
    assert first_event(1, 0) != first_event(2, 0)


def test_in_play_the_bots_are_paced_and_an_undo_is_not():
    board = gl.play("house-hunter", seed=1)
    screen = Screen(board)
    with board.overlay(layout="meters") as overlay, asking(overlay, "events") as events:
        next_event(events)
        screen.click("Hide at random")
        seen = [next_event(events)]
        while seen[-1]["frames"][0]["step"] < board.step:
            seen.append(next_event(events))
        assert (seen[0]["paced"], seen[-1]["paced"]) == (False, True)
        board.undo()
        back = next_event(events)
        assert (back["frames"][0]["step"], back["paced"]) == (0, False)


@pytest.mark.parametrize("options", [{"view": 5}, {"layout": "bord"}, {"layuot": "board"}])
def test_bad_options_start_nothing(board, options):
    with pytest.raises(gl.OptionError):
        board.overlay(**options)
    assert not board._session.overlays
