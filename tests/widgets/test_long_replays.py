import ghoulash_lab as gl
from ghoulash_lab.widgets.board import watch as watching
from tests.publish.games import played
from tests.widgets.screen import Screen


def drawn(message):
    return {frame["step"]: frame["prompt"] for frame in message["frames"] if frame["size"][0]}


def test_a_long_replay_is_drawn_a_stretch_at_a_time(monkeypatch):
    replay = played("house-hunter", 90)
    whole = Screen(gl.watch(replay, step=70)).film
    monkeypatch.setattr(watching, "DRAWN_AT_ONCE", 50)
    monkeypatch.setattr(watching, "STRETCH", 20)
    screen = Screen(gl.watch(replay, step=70))
    assert screen.film["lines"] == whole["lines"]
    pictures = drawn(screen.film)
    assert list(pictures) == list(range(60, 80))
    for step in (0, 39, 40, 90):
        pictures |= drawn(screen.send("pictures", step=step))
    assert pictures == drawn(whole)
    assert not screen.takes("pictures", step=0, tick=-1)
