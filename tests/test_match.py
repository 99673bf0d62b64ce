import subprocess
import sys

import numpy as np
import pytest

import ghoulash_lab as gl


def finished(seed=1):
    match = gl.Match("house-hunter", seed=seed)
    match.play_out(["greedy", "greedy"])
    return match


def test_the_first_action_every_time_finishes_a_game():
    match = gl.Match("house-hunter", players=2, seed=1)
    while match.result is None:
        match.play(match.actions()[0])
    assert not match.result.truncated
    assert (len(match.replay), match.replay.result) == (match.step, match.result)


def test_a_seed_fixes_the_game():
    assert finished(1).replay.actions == finished(1).replay.actions != finished(2).replay.actions


def test_undo_is_no_reroll_for_chance_or_for_bots():
    match = gl.Match("house-hunter", seed=2)
    match.play("hide unknown")
    match.play("hide unknown")
    match.play_out(["greedy", "random"])
    first = match.replay
    while match.step > 2:
        match.undo()
    match.play_out(["greedy", "random"])
    assert match.log("all") == first.log("all")


def test_a_bot_hides_the_same_layout_whatever_the_other_player_does():
    def bots_layout(first_player):
        match = gl.Match("house-hunter", seed=1)
        while match.view().phase == "hide":
            match.play(match.ask("greedy" if match.actor else first_player))
        return match.view(1).layouts[0]

    assert bots_layout("random") == bots_layout(lambda view, actions: actions[0])


def test_a_function_is_a_bot_and_gets_its_own_view_and_text():
    seen = []

    def first(view, actions):
        seen.append((view.viewer, view.layouts[1], type(actions[0])))
        return actions[0]

    gl.Match("house-hunter", seed=1).play_out(["greedy", first])
    assert set(seen) == {(1, None, str)}


def test_playing_on_keeps_the_past_and_leaves_the_replay_alone():
    replay = finished().replay
    match = gl.Match.from_replay(replay, 70, seed=9)
    assert match.view("all") == replay.view(70, "all")
    match.play_out(["random", "random"])
    match.replay.comment(3, "only here")
    assert match.replay.actions[:70] == replay.actions[:70]
    assert (replay.notes(3, "all"), match.replay.seed) == ([], None)


def test_a_hint_is_legal_and_has_a_reason():
    match = gl.Match.from_replay(finished().replay, 70)
    hint = match.hint()
    match.play(hint.action)
    assert hint.reason.endswith(".")


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda m: m.undo(), "nothing to undo"),
        (lambda m: m.play(3), "An action is text"),
        (lambda m: m.play("hide kit 1", seen=["x: y"]), "at_table"),
        (lambda m: m.view(2), "a seat from 0 to 1"),
        (lambda m: m.ask("gredy"), "Did you mean 'greedy'"),
        (lambda m: m.ask(lambda view, actions: None), "returned None"),
        (lambda m: m.play_out(["greedy"]), "a list of 2"),
        (lambda m: m.play_out(["greedy", "nobody"]), "Unknown bot"),
        (lambda m: gl.Match("house-huntr"), "Did you mean 'house-hunter'"),
        (lambda m: gl.Match("house-hunter", players=3), "players must be 2"),
        (lambda m: gl.Match("house-hunter", sed=1), "Did you mean 'seed'"),
        (lambda m: gl.Match("house-hunter", ghouls=1), r"gl\.game\(\.\.\., ghouls="),
        (lambda m: gl.Match("house-hunter", seed="x"), "seed must be"),
        (lambda m: gl.Match("house-hunter", names=["A"]), "a list of 2"),
    ],
)
def test_bad_input_is_one_clear_error_and_changes_nothing(call, message):
    match = gl.Match("house-hunter", seed=1)
    with pytest.raises(gl.GhoulashError, match=message):
        call(match)
    assert repr(match) == "Match('house-hunter', step=0, actor=0)"


def test_the_rules_load_no_heavy_library():
    program = (
        "import sys, ghoulash_lab as gl\n"
        "for name in gl.list_games():\n"
        "    match = gl.Match(name, seed=1)\n"
        "    match.play_out(['greedy'] * match.game.players)\n"
        "print({'numpy', 'polars', 'scipy', 'matplotlib', 'anywidget'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def test_a_faulty_bot_is_named():
    def shy(view):
        return "start 1"

    def hasty(view, actions):
        return "start 1"

    match = gl.Match("house-hunter", seed=1)
    with pytest.raises(gl.OptionError, match=r"'shy' takes \(view\).*bot\(view, actions\)"):
        match.play_out(["random", shy])
    assert match.step == 0
    with pytest.raises(gl.IllegalActionError, match="'hasty' in seat 1 chose 'start 1'"):
        match.play_out(["random", hasty])


def test_a_pasted_action_and_numpy_values_are_taken():
    match = gl.Match("house-hunter", names=np.array(["Ann", "Bob"]), at_table=np.True_)
    match.play("1... hide\u200b unknown\u200e")
    assert (match.names, match.replay.actions) == (("Ann", "Bob"), ["hide unknown"])
    assert match.replay.transcript(steps=np.array([0, 1])) == match.replay.transcript()


def test_a_real_game_refuses_tokens_that_are_not_spread_over_the_tiles():
    match = gl.Match("last-game", players=2, at_table=True)
    squares = "a2 g2 c3 e3 b5 d5 f5 c7 f7 h7 i1 p1 m2 k3 o3 n5 k6 i7 m7 p8 e9 b10 g10 e11"
    with pytest.raises(gl.IllegalActionError, match="tile"):
        match.play(f"tokens {squares}")
