"""Games entered from a real table, where nothing is known until it is shown."""

from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import OutcomeNeededError
from tests.games.last_game.positions import mixed_play

GAME = gl.game("last-game", players=2)


def as_seen(action):
    """An action as an onlooker would write it down."""
    verb, *cards = action.split()
    if verb not in ("discard", "return"):
        return action
    return " ".join([verb, *("?" + "".join(card.partition("@")[1:]) for card in cards)])


def placing(view):
    return "tokens " + " ".join(sorted(view.stacks, key=lambda s: view.stacks[s][0].number))


def seated(*seen):
    match = gl.Match(GAME, at_table=True)
    match.play(placing(gl.Match(GAME, seed=0).view()))
    match.play("start a1")
    match.play("start p16", seen=seen)
    return match


@pytest.mark.parametrize(
    ("seed", "options"),
    [
        (0, {"players": 2, "goal": 40}),
        (1, {"players": 3, "goal": 40, "deck": {"steal": 9}}),
        (2, {"briefings": "all", "goal": 40}),
    ],
)
def test_a_whole_game_can_be_entered_from_what_was_public(seed, options, tmp_path):
    game = gl.game("last-game", **options)
    *_, real = mixed_play(game, seed)
    entered, rng = gl.Match(game, at_table=True), Random(seed)
    opening = game.view(real._steps[0].state, "all")
    entered.play(placing(opening))
    for before, step in zip(real._steps, real._steps[1:], strict=False):
        turned = before.state.faces.keys() - step.state.faces.keys()
        seen = [line for line in step.node.chance if line.startswith("whose card")]
        try:
            entered.play(as_seen(step.node.action), seen=seen)
        except OutcomeNeededError as needed:
            (number,) = turned
            shown = f"{needed.purpose}: {before.state.faces[number]}"
            entered.play(as_seen(step.node.action), seen=[shown, *seen])
        game.audit(entered.state)
        assert entered.view().players == game.view(step.state, "public").players
        assert entered.view().stacks == step.state.table.stacks
        if entered.step % 10 == 0:
            view = entered.view(rng.choice([0, "public", "all"]))
            assert game.view(game.sample(view, rng), view.viewer) == view

    story = " ".join(real.log())
    assert all(word in story for word in ("steals", "shuffles", "wound pile", "discards"))
    loaded = gl.Replay.load(entered.replay.save(tmp_path / "table.ghoul.json"))
    assert (loaded.result, loaded.log("public")) == (real.result, real.log())


def test_a_player_who_knows_their_own_cards_may_enter_them():
    match = seated(*(f"player 1 draws: {card}" for card in ["3", "3", "1", "hole", "debris"]))
    assert match.view(0).hand == ("1", "3", "3", "?", "?", "debris", "hole")
    match.play("discard hole ?", seen=["player 1 draws: parry", "player 1 draws: 2"])
    match.play("play debris p16", seen=["player 1 loses: 2"])
    assert match.view(0).hand == ("1", "3", "3", "?", "parry")
    assert match.view(0).me.wound_cards == ("2",)


def test_a_card_lost_unseen_leaves_the_whole_hand_unknown():
    match = seated("player 1 draws: 3", "player 1 draws: debris")
    match.play("keep")
    match.play("play debris p16")
    match.play("pass")
    assert match.view(0).hand == ("?",) * 5


def test_an_unknown_card_cannot_be_one_more_than_the_deck_holds():
    match = seated()
    with pytest.raises(gl.IllegalActionError, match="holds no 'first-aid'"):
        match.play("discard first-aid first-aid first-aid")
    match.play("keep")
    with pytest.raises(gl.IllegalActionError, match="holds no 'right-ghoo'"):
        match.play("play right-ghoo")
    with pytest.raises(gl.IllegalActionError, match="name it"):
        match.play("play ?")
    assert {"play hole a1", "play debris 3 a1", "play steal gray"} <= set(match.actions())


def test_bots_can_play_on_from_an_entered_game():
    match = gl.Match.from_replay(seated().replay, seed=1)
    assert match.play_out(["greedy", "random"]).turns > 2
    GAME.audit(match.state)
