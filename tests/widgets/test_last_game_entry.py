"""A Last Game from a real table, entered by clicks."""

from collections import Counter

import pytest

import ghoulash_lab as gl
from tests.games.last_game.positions import mixed_play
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


def trio():
    """Ann's Lake is to move. Cy plays Zone, whose deck has Resupply."""
    game = gl.game("last-game", seats=["lake", "gray", "zone"])
    screen = Screen(gl.play(game, at_table=True, names=["Ann", "Bo", "Cy"]))
    tokens = " ".join(gl.Match("last-game", seed=1).view().stacks)
    return played(screen, f"tokens {tokens}", "start p16", "start p1", "start a1", "keep")


def latest(screen):
    return [(node.seat, node.action) for node in screen.board.replay.line[6:]]


RESUPPLY = (2, "play resupply")


def test_anyone_plays_a_specialty_card_by_clicks():
    screen = trio()
    for label in ("Specialty card", "Cy", "Cancel", "Specialty card", "Cy", "Play Resupply"):
        screen.click(label)
    screen.click("Play Resupply")
    assert latest(screen) == [RESUPPLY]
    assert screen.heading["viewer"] == 0
    assert "End turn" in screen.labels


@pytest.mark.parametrize("who", ["Cy", "zone", "Player 3"])
def test_anyone_plays_a_specialty_card_by_typing(who):
    screen = trio()
    screen.send("typed", text=f"{who}: play resupply")
    assert latest(screen) == [RESUPPLY]


@pytest.mark.parametrize(("line", "fault"), [("Di: end", "no player"), ("Cy: end", "Player 1")])
def test_a_line_for_the_wrong_player_changes_nothing(line, fault):
    screen = trio()
    assert fault in screen.send("typed", text=line)["text"]
    assert latest(screen) == []


def test_typed_passes_may_be_left_out_or_put_in():
    brief = played(trio(), "play hole f6", "go a2 | ghoul-4", "lay 3 3", "keep")
    whole = played(trio(), "play hole f6", "pass", "pass", "go a2 | ghoul-4", "lay 3 3")
    assert latest(brief) == latest(played(whole, "pass", "pass", "keep"))
    stopped = played(trio(), "play hole f6", "Cy: play inaction")
    assert latest(stopped)[1:] == [(1, "pass"), (2, "play inaction")]


def test_a_record_with_a_card_out_of_turn_is_saved_analysed_and_exported(tmp_path):
    replay = played(trio(), "Cy: play resupply", "play hole f6", "end").board.replay
    for name in ("a.ghoul.json", "a.txt"):
        replay.save(name)
        assert latest(Screen(gl.play(name))) == latest(Screen(gl.watch(replay)))
    gl.annotate(replay, playouts=20)
    assert replay.line[6].analysed.appraisal.judgement is None
    assert "Cy plays Resupply" in gl.export(replay, "a.html").read_text(encoding="utf-8")
    frames = Screen(gl.watch(replay)).film["frames"]
    assert [frame["step"] for frame in frames if frame.get("idle")] == [8, 9]


def test_a_correction_adds_and_drops_passes_and_keeps_who_played():
    screen = played(trio(), "go b1", "Cy: play resupply", "end", "keep")
    replay, rest = screen.board.replay, latest(screen)[1:]
    replay.comment(7, "Unasked")
    assert replay.correct(6, "play hole f6").first_illegal is None
    assert latest(screen) == [(0, "play hole f6"), RESUPPLY, (1, "pass"), (2, "pass"), *rest[1:]]
    replay.comment(8, "On a pass")
    assert replay.correct(6, "go b1").first_illegal is None
    assert latest(screen)[1:] == rest
    assert [note.text for note in replay.notes(7, "all")] == ["Unasked", "On a pass"]
    replay.correct(7, "play hole f6")
    assert latest(screen)[1] == (0, "play hole f6")
    replay.correct(7, "play resupply", by="Cy")
    assert latest(screen)[1:] == rest


def test_the_studio_corrects_a_pass_to_an_inaction_by_a_later_player():
    screen = played(trio(), "play hole f6", "end")
    screen.send("review")
    screen.send("correct", step=7)
    assert "Nobody responds" in screen.labels
    assert "every later step is kept" in screen.send("typed", text="Cy: play inaction")["text"]
    assert latest(screen)[1:] == [(1, "pass"), (2, "play inaction"), (0, "end")]


def test_a_dealt_game_cannot_be_corrected_to_a_card_out_of_turn():
    game = gl.game(
        "last-game", seats=["lake", "zone"], characters={"zone": {"cards": {"resupply": 30}}}
    )
    match = next(m for m in mixed_play(game, 0) if m.actor == 0 and "resupply" in m.view(1).hand)
    match.play(match.ask("greedy"))
    with pytest.raises(gl.IllegalActionError, match="Player 1"):
        match.replay.correct(match.step, "play resupply", by=1)
