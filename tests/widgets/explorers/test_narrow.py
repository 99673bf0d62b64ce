"""The narrow form, which the browser asks for on a phone."""

from dataclasses import replace

import pytest

import ghoulash_lab as gl
from ghoulash_lab.scene import charts
from ghoulash_lab.widgets.explorers import MODULES, exhibit_named
from ghoulash_lab.widgets.explorers.exhibit import NARROW_WIDTH, WIDTH
from ghoulash_lab.widgets.explorers.widget import Explorer


def answer_to(explorer, **request):
    sent = []
    explorer.send = sent.append
    explorer._hear(request, [])
    (frame,) = sent
    return frame


@pytest.mark.parametrize("name", MODULES)
def test_only_the_layout_changes(name):
    explorer = gl.explore(name)
    wide, still = answer_to(explorer, type="hello"), explorer._still("light")
    narrow = answer_to(explorer, type="hello", narrow=True)
    assert (wide["size"][0], narrow["size"][0]) == (WIDTH, NARROW_WIDTH)
    assert (narrow["prompt"], narrow["values"]) == (wide["prompt"], wide["values"])
    assert [o["action"] for o in narrow["offers"]] == [o["action"] for o in wide["offers"]]
    assert explorer._still("light") == still
    assert answer_to(explorer, type="hello", narrow=False) == wide


def test_a_film_keeps_to_the_form():
    explorer = gl.explore("trials")
    frame = answer_to(explorer, type="take", action="run 100", narrow=True)
    assert frame["film"]
    for sprites, _ in frame["film"]:
        cards = [key for key, *_ in sprites if key.startswith("card")]
        assert cards == [key for key, *_ in frame["sprites"] if key.startswith("card")]
    assert not charts.narrow()


@pytest.mark.parametrize("narrow", [False, True])
def test_a_move_draws_once(narrow):
    drawn, wounds = [], exhibit_named("wounds")

    def show(values):
        drawn.append(charts.narrow())
        return wounds.show(values)

    explorer = Explorer(replace(wounds, show=show))
    answer_to(explorer, type="hello", narrow=narrow)
    drawn.clear()
    answer_to(explorer, type="set", values={"ghouls": 3}, narrow=narrow)
    assert drawn == [narrow]
