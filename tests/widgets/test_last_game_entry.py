"""A Last Game from a real table, entered by clicks."""

from collections import Counter

import pytest

import ghoulash_lab as gl
from tests.widgets.screen import Screen


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def table(**options):
    game = gl.game("last-game", players=2, **options)
    return Screen(gl.play(game, at_table=True, names=["Ann", "Bo"]))


def prompt(screen):
    return screen.film["frames"][-1]["prompt"]


def played(screen, *actions):
    for action in actions:
        screen.board.play(action)
    return screen


def seated(**options):
    tokens = " ".join(gl.Match("last-game", seed=1).view().stacks)
    return played(table(**options), f"tokens {tokens}", "start p16", "start a1", "keep")


def lopsided(board):
    squares = ([s for s in board.shaded if board.tile_of[s] == tile] for tile in range(3))
    return [s for some, count in zip(squares, (10, 10, 4), strict=True) for s in some[:count]]


@pytest.mark.parametrize("briefings", ["none", "all"])
def test_each_tile_gets_its_six_tokens_and_the_extras_go_anywhere(briefings):
    screen = table(briefings=briefings)
    box = screen.board.replay.game.box
    extras = sum(box.mix.values()) - 24
    while screen.labels[0].startswith("A token lies"):
        assert prompt(screen).endswith(f": {24 + extras - screen.board.step} to go.")
        screen.send("take", offer=0)
    tiles = Counter(box.board.tile_of[s] for s in screen.board.replay.view(24 + extras).stacks)
    assert (len(tiles), min(tiles.values()), tiles.total()) == (4, 6, 24 + extras)
    assert max(tiles.values()) >= 6 + extras / 2
    assert screen.labels[0].startswith("A pad lies" if box.pads else "Start")


def test_uneven_tokens_cannot_be_typed_but_a_record_that_has_them_opens(tmp_path):
    screen = table()
    line = "tokens " + " ".join(lopsided(screen.board.replay.game.box.board))
    assert "Each tile takes 6 tokens" in screen.send("typed", text=line)["text"]
    assert screen.board.step == 0
    (tmp_path / "old.txt").write_text(f"game: last-game\n{line}\n")
    assert gl.Replay.load("old.txt").actions == [line]


def test_a_whole_unknown_hand_can_be_laid_and_no_more():
    screen = played(seated(), "go a2 | ghoul-6")
    for _ in range(7):
        screen.click("Lay 1")
    assert not any(label.startswith("Lay") for label in screen.labels)
    screen.click("Attack with")
    assert len(screen.board.replay.actions[-1].split()) == 1 + 7


def test_each_wound_of_a_thief_is_asked_for_by_name_and_number():
    screen = played(seated(), "play steal gray", "pass", "go a2 | ghoul-6")
    screen.click("Concede")
    assert prompt(screen) == "Ann’s wound 1 of 3: whose card goes on the wound pile?"
    assert screen.labels == ["Ann’s own", "Stolen from Bo", "Cancel"]
    screen.click("Ann’s own")
    assert prompt(screen).startswith("Ann’s wound 2 of 3")
    screen.click("Stolen from Bo")
    assert screen.board.replay.view(screen.board.step, 0).me.wound_cards.count("?@gray") == 1
