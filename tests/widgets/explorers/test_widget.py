import json
from fractions import Fraction
from random import Random
from xml.etree import ElementTree

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.widgets.explorers.controls import Choice, Slider, Sliders

NAMES = ["weak-spot", "wounds", "race", "battle"]


def ask(widget, kind, **details):
    """Send what a browser would, and return what it would hear."""
    heard = []
    widget.send = lambda message: heard.append(json.loads(json.dumps(message, allow_nan=False)))
    widget._handle_custom_msg({"type": kind, "id": "7", **details}, [])
    return heard


def test_the_answers_are_those_of_odds():
    assert gl.explore("weak-spot").answer.mean() == Fraction(7, 4)
    assert gl.explore("wounds").answer[6] == Fraction(4249, 7776)
    race = gl.explore("Race")
    assert float(race.answer) == pytest.approx(0.513593543)
    race.set(goal=8)
    assert float(race.answer) == pytest.approx(0.509995491)
    race.set(policy="threshold", back_at=11, opponent="best")
    assert float(race.answer) == float(odds.race(policy=(5, 11), opponent="best", goal=8))


def test_the_tables_hold_the_exact_figures():
    (frame,) = ask(gl.explore("wounds"), "hello")
    _, (_, _, dead), (_, _, totals) = frame["tables"]
    assert dead[4][:2] == ["4", "7/72 = 9.72%"]
    assert totals[0] == ["0", "1/46656 = 0.0021%", ""]
    (frame,) = ask(gl.explore("race", policy="best"), "hello")
    assert [row[1] for row in frame["tables"][0][2][1:]] == ["84.9%", "39.1%"]


@pytest.mark.parametrize("name", NAMES)
def test_any_move_is_answered_and_leaves_the_axes_alone(name):
    explorer, rng = gl.explore(name), Random(1)

    def axes(frame):
        cards = (art for key, art, *_ in frame["sprites"] if key.startswith("card"))
        svg = ElementTree.fromstring(f"<g>{''.join(cards)}</g>")
        return frame["size"], [(t.attrib, t.text) for t in svg if t.get("text-anchor")]

    steady = axes(ask(explorer, "hello")[0])
    for control in [*explorer._exhibit.controls] * 4:
        if isinstance(control, Slider):
            value = rng.choice([control.low, control.high, rng.randint(control.low, control.high)])
        elif isinstance(control, Sliders):
            value = [rng.choice([0, 100]) for _ in control.parts[1:]] + [1]
        elif isinstance(control, Choice):
            value = rng.choice(list(control.options))
        else:
            continue
        (frame,) = ask(explorer, "set", values={control.name: value})
        assert frame["answers"] == "7"
        assert axes(frame) == steady
        assert len({key for key, *_ in frame["sprites"]}) == len(frame["sprites"])


def test_a_slider_stops_at_its_top_where_python_is_refused():
    explorer = gl.explore("wounds")
    with pytest.raises(gl.OptionError, match="wounds must be a whole number from 0 to 14, not 20"):
        explorer.set(ghouls=3, wounds=20)
    assert repr(explorer) == "Explorer('wounds')"
    ask(explorer, "set", values={"wounds": 20})
    explorer.set(wound_limit=10)
    assert repr(explorer) == "Explorer('wounds', wound_limit=10, wounds=9)"
    ask(explorer, "reset")
    assert repr(explorer) == "Explorer('wounds')"


def test_a_goal_of_all_the_ghouls_stays_so():
    race = gl.explore("race", ghouls=4)
    race.set(ghouls=6)
    assert race.values["goal"] == 6
    race.set(goal=3)
    race.set(ghouls=7)
    assert race.values["goal"] == 3


def test_an_error_is_shown_and_the_controls_go_back():
    explorer = gl.explore("weak-spot")
    frame, notice = ask(explorer, "set", values={"hider": [0] * 6})
    assert frame["values"]["hider"] == [30, 25, 15, 10, 10, 10]
    assert notice["error"] and "must be somewhere" in notice["text"]


def test_a_request_that_is_sent_again_counts_once():
    trials = gl.explore("trials")
    for sent in ("first", "first", "second"):
        (frame,) = ask(trials, "take", action="run 10", id=sent, again=True)
        assert frame["answers"] == sent
    assert trials.values["trials"] == 20


def test_only_an_offered_click_counts():
    explorer = gl.explore("weak-spot")
    for action in ("2", "5", "9", "2"):
        ask(explorer, "take", action=action)
    assert explorer.values["missed"] == (5,)


@pytest.mark.parametrize(
    ("name", "values", "words"),
    [
        ("wonds", {}, "Did you mean 'wounds'"),
        ("wounds", {"ghoul": 3}, "Did you mean 'ghouls'"),
        ("wounds", {"ghouls": 2.5}, "ghouls must be a whole number"),
        ("wounds", {"theme": "drak"}, "Did you mean 'dark'"),
        ("race", {"policy": "onsight"}, "Did you mean 'on-sight'"),
        ("weak-spot", {"hider": [1, 2]}, "list of 6 whole numbers"),
        ("weak-spot", {"hider": "123456"}, "list of 6 whole numbers"),
        ("weak-spot", {"missed": [7]}, "from 1 to 6"),
    ],
)
def test_bad_input_is_named(name, values, words):
    with pytest.raises(gl.OptionError, match=words):
        gl.explore(name, **values)


@pytest.mark.parametrize("name", NAMES)
def test_the_still_picture_is_a_whole_document(name):
    picture = gl.explore(name, theme="dark")._repr_mimebundle_()[0]["image/svg+xml"]
    assert ElementTree.fromstring(picture).tag.endswith("svg")
    assert "var(" not in picture and "#10141b" in picture
