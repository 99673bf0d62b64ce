"""Everything on a board explains itself, from the view alone, and asking changes nothing."""

import re
from html import unescape
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import guide
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import default_names
from ghoulash_lab.widgets.board.explain import explained
from ghoulash_lab.widgets.board.play import Playing
from tests.games.test_laws import every_game, positions
from tests.language import pseudo
from tests.rule_sets import RULE_SETS
from tests.widgets.screen import Screen

UNDER_WAY = ("move", "turn", "act")


def stages(game, state):
    """As the actor sees it, with something picked too, and as the public and "all" do."""
    names, actor = default_names(game.players), game.actor(state)
    yield from ((game.view(state, viewer), Stage(names)) for viewer in ("public", "all"))
    if actor is not None:
        view, actions = game.view(state, actor), game.actions(state)
        for picked in {(), game.drawing.picks(view, actions[-1])}:
            yield view, Stage(names, actions, picked)


def keys(view, stage):
    return [*guide.BESIDE, *(each.key for each in view.game.drawing.draw(view, stage).sprites)]


def ask(screen, *keys, **details):
    film = {"step": screen.board.step, "viewer": screen.heading["viewer"]}
    answer = screen.send("explain", keys=list(keys), **film | details)
    return unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", answer.get("html", "")))


@every_game
def test_everything_that_is_drawn_is_explained_in_every_language(game):
    words = set()
    with pseudo.installed(), gl.language.speaking(pseudo.LANG):
        for state in positions(game, 1):
            for view, stage in stages(game, state):
                for key in keys(view, stage):
                    lines = guide.lines_on(view, stage, key)
                    assert lines, (key, view)
                    words |= {part for line in lines for part in (line.title, line.text)}
    names = [str(fact.value) for name, fact in game.facts.items() if name.endswith(".name")]
    if game == gl.game(game.id):
        assert pseudo.english_in(words, names) == []


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_an_explanation_tells_no_more_than_the_view(game_id):
    """Two games with other secrets, asked about all that the one who sees everything is shown."""
    game, answers = gl.game(game_id), []
    (state, *_) = (each for each in positions(game, 40) if game.view(each, 0).phase in UNDER_WAY)
    view, match = game.view(state, "public"), gl.Match(game, seed=1)
    asked = keys(game.view(state, "all"), Stage(match.names))
    for secrets in (state, game.sample(view, Random(1))):
        match.state_at = lambda step, secrets=secrets: secrets
        mode = Playing(match, ("greedy",) * game.players)
        answers.append([explained(mode, 0, [key]) for key in asked[:: 1 + len(asked) // 40]])
    assert answers[0] == answers[1]
    assert any(answer["html"] for answer in answers[0])


def test_a_starred_card_is_explained_by_the_games_own_numbers_and_is_not_played():
    only = {"deck": {"1": 60}, "characters": {"gray": {"marked": {"1": 60}}}}
    game = gl.game("last-game", seats=["gray", "lake"], marked_bonus=3, **only)
    screen = Screen(gl.play(game, ["greedy"], seed=1))
    screen.click("Start")
    film = screen.film
    (words, *_) = [text for n in range(7) if "1*" in (text := ask(screen, f"card {n}"))]
    assert "by Gray, it counts 3 more" in words
    assert "comes off a rival’s in a challenge" in words
    assert screen.film == film


def test_a_stand_in_and_house_rules_are_owned_up_to():
    rules = [{"when": "battle-won", "do": "draw"}]
    screen = Screen(gl.play(gl.game("last-game", house_rules=rules), seed=1))
    words = ask(screen, "player 0")
    assert "stand-in" in words
    assert "made up" in words
    assert "They overrule this" in words


def test_what_the_dead_still_do_follows_the_option():
    for plays_on, words in ((True, "still take turns"), (False, "take no more turns")):
        game = gl.game("last-game", dead_play_on=plays_on, loss_wounds=20)
        match = gl.Match(game, seed=1)
        while not (dead := [each.seat for each in match.view().players if each.dead]):
            match.play(match.ask("random"))
        assert words in ask(Screen(gl.watch(match, step=match.step)), f"player {dead[0]}")


def told(view, key):
    return " ".join(line.text for line in guide.lines_on(view, Stage(["A", "B", "C", "D"]), key))


def test_debris_on_debris_strikes_at_once():
    game = gl.game("last-game")
    state = positions(game, 1)[-1]
    for _ in range(2):
        token = state.table.make_token("a1", "debris")
    state.table.stacks["a1"] = state.table.stacks["a1"][-2:]
    words = told(game.view(state, "public"), f"token {token.number}")
    assert "wounds add up" in words
    assert "one a turn" not in words


def test_one_who_sees_everything_has_looked_under_no_token():
    view = gl.Match("last-game", seed=1).view("all")
    assert "players cannot see" in told(view, "token 0")


def test_a_rivals_combat_and_move_are_owned_up_to():
    view = gl.Match("last-game", seed=1).view("public")
    assert "stand-in" in guide.explanation(view, Stage(["A", "B", "C", "D"]), ["hand 2"])[1]


@pytest.mark.parametrize(
    ("game_id", "options", "words"),
    [
        ("last-game", {"briefings": ["charms"]}, "stops up to 3 wounds. Then it is gone"),
        ("vast-ghoul", {}, "to any tile with no Crystal or Treasure on it"),
        ("vast-ghoul", {}, "you add 3 to your attack now"),
        ("vast-vile-ghoul", {}, "you add 3 to your attack for one smash"),
        # Its square may hold Debris too, and so is not called safe.
        ("ghoul-and-plenty", {}, "destroyed here, and will not come back"),
    ],
)
def test_a_rule_is_stated_with_its_limits(game_id, options, words):
    sections = gl.game(game_id, **options).drawing.guide(lambda is_wanted: None)
    assert any(words in line.text for section in sections for line in section.lines)


def test_nothing_is_told_of_a_hand_behind_the_curtain():
    screen = Screen(gl.play("last-game", [], players=2, seed=1))
    while not screen.film["curtain"]:
        screen.click("Start")
    screen.send("lift")
    assert ask(screen, "card 0").strip()
    screen.click("Keep all")
    screen.click("End turn")
    assert screen.film["curtain"]
    assert ask(screen, "card 0") == ask(screen, "card 0", viewer=0) == ""


def test_a_key_that_is_not_drawn_gives_way_to_the_next():
    screen = Screen(gl.play("house-hunter", seed=1))
    assert "Wound Meter" in ask(screen, "token 0 5", "arrow 0", "meter 0")


def test_a_name_stays_text():
    screen = Screen(gl.play("house-hunter", [], names=["<img src=x>", "Bo"], seed=1))
    answer = screen.send("explain", keys=["meter 0"], step=0, viewer=screen.heading["viewer"])
    assert "&lt;img" in answer["html"]
    assert "<img" not in answer["html"]
