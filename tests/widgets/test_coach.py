"""A guided game teaches each idea once, whatever the learner does, from the learner's view."""

from dataclasses import replace
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.widgets.board.coach import GUIDED
from ghoulash_lab.widgets.board.widget import Board
from tests.language import pseudo
from tests.widgets.screen import Screen

IDEAS = {
    "house-hunter": "The goal, Your house, Moving, A battle, Wounds, Destroyed!, Your Ghoul, "
    "First-Aid Kits, Holes, Debris, The risk, Ask the board, Stand-ins, What next?",
    "last-game": "The goal, Drawing cards, Moving, A battle, Victory Points, Action cards, "
    "A challenge, Your challenge, Wounds, The dead, Rescue cards, Moving a token, Holes, "
    "Specialty cards, First-Aid Kits, Stand-ins, Ask the board, What next?",
}
each_game = pytest.mark.parametrize("game_id", GUIDED)


def coach(screen):
    said = screen.send("coach")
    assert said["type"] == "coach", said
    return said


def followed(screen):
    """All that the coach says to one who does as it says."""
    heard = [coach(screen)]
    while not screen.film["over"]:
        screen.send("take", offer=heard[-1]["offer"])
        heard.append(coach(screen))
        assert len(heard) < 400
    return heard


def topics(heard):
    """One that stays up while cards are picked counts once."""
    every = [said["topic"] for said in heard]
    return [
        now for before, now in zip(["", *every], every, strict=False) if now not in ("", before)
    ]


def without_tick(said):
    return {name: value for name, value in said.items() if name != "tick"}


@each_game
def test_following_the_coach_meets_every_idea_once_and_wins(game_id):
    board = gl.first_game(game_id)
    met, ideas = topics(followed(Screen(board))), IDEAS[game_id].split(", ")
    assert board.replay.result.winner == 0
    assert len(met) == len(set(met))
    assert set(met) >= set(ideas)
    assert (met[:3], met[-1]) == (ideas[:3], ideas[-1])


@each_game
@pytest.mark.parametrize("seed", range(3))
def test_a_learner_may_stray_undo_and_reload(game_id, seed):
    board, rng = gl.first_game(game_id), Random(seed)
    screen = Screen(board)
    for click in range(120):
        if screen.film["over"]:
            break
        said = coach(screen)
        assert said["text"]
        assert "offer" in said, (said, screen.labels)
        if click % 30 == 29 and not screen.board._session.mode.stage.picked:
            again = Screen(Board.at(board.replay.whole, board.work()[1]))
            assert coach(again)["text"] == said["text"]
            again.board.close()
        if screen.film["undo"] and rng.random() < 0.1:
            screen.send("undo")
        elif rng.random() < 0.5:
            screen.send("take", offer=said["offer"])
        else:
            screen.send("take", offer=rng.randrange(len(screen.labels)))
    assert followed(screen)[-1]["topic"] == "What next?"
    assert not [message for message in screen.messages if message.get("error")]


@each_game
def test_undo_brings_an_idea_back(game_id):
    screen = Screen(gl.first_game(game_id))
    first = coach(screen)
    screen.send("take", offer=first["offer"])
    assert coach(screen)["topic"] != first["topic"]
    screen.send("undo")
    assert without_tick(coach(screen)) == without_tick(first)


@each_game
def test_the_coach_is_given_only_the_learners_view(game_id, monkeypatch):
    board, viewers = gl.first_game(game_id), set()
    game = board.replay.game
    tutor = game.drawing.tutor

    def advise(view, *more):
        viewers.add(view.viewer)
        return tutor.advise(view, *more)

    spying = replace(game.drawing, tutor=tutor._replace(advise=advise))
    monkeypatch.setitem(vars(game), "drawing", spying)
    followed(Screen(board))
    assert viewers == {0}


@each_game
def test_the_coach_speaks_the_boards_language(game_id):
    with pseudo.installed():
        board = gl.first_game(game_id, lang=pseudo.LANG)
        heard = followed(Screen(board))
    words = [said.get(part, "") for said in heard for part in ("topic", "text", "task")]
    assert pseudo.english_in(words, [*board.replay.names, "Lake", "Gray"]) == []


def test_either_of_two_cards_that_are_alike_will_do():
    screen = Screen(gl.first_game("last-game"))
    while (said := coach(screen))["topic"] != "A battle":
        screen.send("take", offer=said["offer"])
    label = screen.labels[said["offer"]]
    (twin, *_) = (n for n, text in enumerate(screen.labels) if text == label and n != said["offer"])
    screen.send("take", offer=twin)
    assert coach(screen)["task"].startswith("Next: Lay")


def test_the_coach_stays_away_once_dismissed_and_from_the_next_game():
    screen = Screen(gl.first_game())
    assert screen.board.work()[1] == {"mode": "play", "coach": True}
    assert "text" not in screen.send("coach", dismissed=True)
    assert screen.board.work()[1] == {"mode": "play"}
    screen = Screen(gl.first_game())
    screen.send("new")
    assert "text" not in coach(screen)


def learners_views(game, games):
    """Of a learner who plays at random."""
    for seed in range(games):
        match = gl.Match(game, seed=seed)
        while match.actor is not None and match.step < 400:
            if match.actor == 0:
                yield match.view(0)
            match.play(match.ask("random"))


def all_advice(view):
    return " ".join(each.text for each in view.game.drawing.tutor.advise(view, "Bo", Random(0)))


def test_the_coach_promises_no_next_turn_to_one_whom_the_battle_kills():
    fatal = set()
    for view in learners_views(gl.game("last-game", players=2, loss_wounds=6), 6):
        if view.phase == "lay" and "cannot reach" in (words := all_advice(view)):
            dies = view.me.wounds + 6 >= view.me.character.health
            assert ("kills you" in words, "again next turn" in words) == (dies, not dies)
            assert all(action.verb != "lay" for action in view.game.legal(view))
            fatal.add(dies)
    assert fatal == {True, False}


def test_a_walk_back_to_a_destroyed_ghoul_ends_no_turn():
    views = (view for view in learners_views("house-hunter", 3) if view.phase == "move")
    view = next(v for v in views if v.hunters[0].chart[v.hunters[0].room] == "destroyed")
    assert "turn ended" not in all_advice(view)


def test_only_some_games_are_guided():
    with pytest.raises(gl.OptionError, match="last-game"):
        gl.first_game("city")
    city = gl.play("city", seed=1).replay
    assert "text" not in coach(Screen(Board.at(city, {"mode": "play", "coach": True})))
