from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.last_game import movement
from tests.games.last_game.positions import Position, mixed_play


def position():
    return Position({"k5": "hole"}, zone="b2: air-strike 3 steal strategic-intel", lake="k2: 1")


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Play Air Strike with 3 on K2", "play air-strike 3 k2"),
        ("play 3 + air-strike, k2", "play air-strike 3 k2"),
        ("play steal from lake", "play steal lake"),
        ("shift k5 to k2", "shift k5 k2"),
        ("\tplay  strategic intel\n", "play strategic-intel"),
    ],
)
def test_an_action_may_be_typed_as_it_is_spoken(typed, written):
    game = position()
    assert game.game.text(game.game.parse(game.state, typed)) == written


@pytest.mark.parametrize(
    ("typed", "error", "words"),
    [
        ("paly steal lake", gl.NotationError, "Did you mean 'play'"),
        ("play stael lake", gl.NotationError, "Did you mean 'steal'"),
        ("go z40", gl.NotationError, "no square z40"),
        ("go", gl.NotationError, "too few squares"),
        ("end 3", gl.NotationError, "too many cards"),
        ("go " + "c2 " * 5000, gl.NotationError, "too long"),
        ("lay 3", gl.IllegalActionError, "must move or act"),
        ("play hole k2", gl.IllegalActionError, "holds no 'hole'"),
        ("play steal zone", gl.IllegalActionError, "name an opponent"),
        ("play steal 3 lake", gl.IllegalActionError, "'3' cannot be played"),
        ("play air-strike lake", gl.IllegalActionError, "not played on a player"),
        ("play strategic-intel c2", gl.IllegalActionError, "not played on a square"),
    ],
    ids=lambda value: value[:20] if isinstance(value, str) else "",
)
def test_a_refusal_says_why(typed, error, words):
    game = position()
    with pytest.raises(error, match=words):
        game.game.parse(game.state, typed)


def test_what_is_typed_and_accepted_is_listed_or_is_a_longer_form_of_it():
    game, rng, heard = gl.game("last-game", briefings="all"), Random(0), set()
    for match in mixed_play(game, 5, randomness=0.4):
        listed = match.actions()
        heard.update(rng.sample(listed, min(3, len(listed))))
        for text in rng.sample(sorted(heard), min(25, len(heard))):
            try:
                action = game.parse(match.state, text)
            except gl.GhoulashError:
                assert text not in listed
            else:
                untargeted = game.text(action._replace(cards=action.cards[:1], squares=()))
                origin = game.text(action._replace(squares=action.squares[:1]))
                assert {text, origin, untargeted} & set(listed)


def test_the_quick_check_of_a_token_move_agrees_with_the_full_search():
    for match in mixed_play("last-game", 1):
        if match.step % 25 == 24:
            box, table = match.game.box, match.view().table
            for origin in movement.face_down(table)[::4]:
                reached = {
                    s for s in box.board.squares if movement.token_reaches(box, table, origin, s)
                }
                allowed = movement.can_shift(box, table, origin)
                assert reached == set(movement.token_destinations(box, table, origin) * allowed)
