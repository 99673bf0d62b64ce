"""No English is left on any game's board or in any explorer, whether or not it met `say`."""

import re
from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.language import again, speaking
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.widgets.explorers import MODULES
from tests.language import pseudo
from tests.language.pseudo import LANG, english_in, in_message, in_scene
from tests.widgets.screen import Screen

MOST_STEPS = 400
# Drawing is slow, so each phase is looked at only so often after each kind of action.
LOOKS = 1
# The editor's searchers are named as they are asked for.
BOTS = ["greedy", "random"]


@pytest.fixture(autouse=True, scope="module")
def pseudo_language():
    with pseudo.installed():
        yield


def refuse_english(texts, names=()):
    texts = list(texts)
    assert any(re.search("[\u0400-\u04ff]", text) for text in texts)
    if left := english_in(texts, [*BOTS, *names]):
        pytest.fail("\n".join(["English is left in:", *left]), pytrace=False)


def characters(game):
    return [fact.value for name, fact in game.facts.items() if name.endswith(".name")]


def scenes_to_choose_in(match):
    """The actor's scene, and those that a click or two on the way to an action bring up."""
    view, legal, seen, waiting = match.view(match.actor), match.legal(), {()}, [()]
    while waiting:
        scene = match.game.drawing.draw(view, Stage(match.names, legal, waiting.pop()))
        yield scene
        picks = [offer.pick for offer in scene.offers if offer.pick not in seen]
        for pick in picks[:1] + picks[-1:] if len(seen) < 5 else ():
            seen.add(pick)
            waiting.append(pick)


def everything_shown(game, seed):
    match, rng, looks, verb = gl.Match(game, seed=seed), Random(seed), Counter(), ""
    yield from (again(game.title), quiet_line(game.assumptions))
    while True:
        moment = match.view().phase, verb
        looks[moment] += 1
        if looks[moment] <= LOOKS or match.result:
            for viewer in ("public", "all", (match.step % game.players)):
                yield from in_scene(game.drawing.draw(match.view(viewer), Stage(match.names)))
            if not match.result:
                yield from in_scene(list(scenes_to_choose_in(match)))
                yield match.hint().reason
        if match.result or match.step == MOST_STEPS:
            break
        action = match.ask("random" if rng.random() < 0.25 else "greedy")
        verb = action.split()[0]
        match.play(action)
    for viewer in ("public", "all", *range(game.players)):
        yield from (line.text for line in match.lines(viewer, 0))


@pytest.mark.parametrize("game_id", gl.list_games())
def test_a_game_shows_no_english(game_id):
    game = gl.game(game_id)
    gl.Match(game, seed=1).view()._repr_svg_()  # a cache blind to language now holds English
    with speaking(LANG):
        refuse_english(everything_shown(game, 1), characters(game))


@pytest.mark.parametrize("game_id", gl.list_games())
def test_a_board_sends_no_english(game_id):
    screen = Screen(gl.play(game_id, [], seed=1, lang=LANG))
    for request in ("lift", "hint", "undo"):
        screen.send(request)
    messages = [screen.board._opening, *screen.messages]
    match = screen.board._session.mode.match
    # A hint that no one click plays is given as it is typed.
    refuse_english(in_message(messages), [*characters(match.game), match.hint().action])


def explored(widget, clicks):
    """What it shows at first, with each choice taken, and after some clicks on its picture."""
    sent = []
    widget.send = sent.append
    requests = [
        {"type": "set", "values": {control["name"]: word}}
        for control in widget._opening["controls"]
        for word, _ in control.get("options", ())
    ]
    for request in [{"type": "hello"}, *requests, *clicks]:
        if callable(request):
            offers = widget._display.scene.offers
            request = {"type": "take", "action": request(offers).action} if offers else {}
        widget._handle_custom_msg(request, [])
        yield from in_scene(widget._display.scene)
    yield from in_message([widget._opening, *sent])


def first(offers):
    return offers[0]


def last(offers):
    return offers[-1]


@pytest.mark.parametrize("name", MODULES)
def test_an_explorer_shows_no_english(name):
    gl.explore(name).close()
    texts = explored(gl.explore(name, lang=LANG), [first, last, first])
    refuse_english(texts, characters(gl.game("last-game")))


def test_the_layout_editor_shows_no_english(monkeypatch):
    monkeypatch.setattr("ghoulash_lab.widgets.explorers.editor.SEARCHES", 2)
    editor = gl.edit_layout(seed=1, lang=LANG)
    texts = list(explored(editor, [last, last, last, first, first]))
    refuse_english(texts, list(editor._display.answer.by_searcher))


@pytest.mark.parametrize("sample", ["house-hunter", "last-game-duel"])
def test_an_analysed_replay_shows_no_english(sample):
    replay = gl.Replay.load(sample)
    replay.names = [f"Player {seat + 1}" for seat in range(replay.game.players)]
    screen = Screen(gl.watch(replay, "all", lang=LANG))
    reviews = [frame.get("review") for frame in screen.film["frames"]]
    assert any(review and review.get("judged", {}).get("ruling") for review in reviews)
    refuse_english(in_message(reviews), characters(replay.game))


def test_the_pseudo_language_catches_what_is_left():
    assert english_in(["ж 3 wounds", "ж c5, 10-J", "жж Lake"], ["Lake"]) == ["… 3 wounds"]
