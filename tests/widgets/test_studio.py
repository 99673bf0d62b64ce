import errno
import json
import shutil
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab.replay.nodes import Arrow, Bookmark, Comment, Mark
from tests.widgets.screen import Screen

FROZEN = Path(__file__).parent.parent / "frozen"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, games_folder):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def file(folder):
    match = gl.Match("last-game", players=2, seed=3, names=["Ann", "Bob"])
    for _ in range(14):
        match.play(match.ask("greedy"))
    return match.replay.save(folder / "friday.ghoul.json")


def edit(screen, tool, step=5, **details):
    screen.send("edit", tool=tool, step=step, **details)


def latest(screen, kind):
    return next(message for message in reversed(screen.messages) if message["type"] == kind)


def names_in(folder):
    return sorted(path.name for path in folder.iterdir())


def test_each_edit_is_in_the_file_at_once_and_fit_for_the_view_on_show(file):
    screen = Screen(gl.watch(file, view="Bob"))
    edit(screen, "comment", text="I hold two 3s")
    edit(screen, "mark", verdict="?!")
    edit(screen, "arrow", start="a1", end="c5")
    edit(screen, "bookmark", text="The bluff")
    edit(screen, "comment", text="For all", view="public")
    saved = gl.Replay.load(file)
    assert set(saved.notes(5, "all")) == {
        Comment("I hold two 3s", 1),
        Mark("?!", 1),
        Arrow("a1", "c5", 1),
        Bookmark("The bluff", 1),
        Comment("For all", "public"),
    }
    sent = json.dumps(screen.send("view", view=0, step=5)) + json.dumps(screen.board._opening)
    assert "For all" in sent
    assert not any(secret in sent for secret in ("two 3s", "bluff", "?!"))
    assert "friday" not in json.dumps(screen.board._opening)


def test_the_same_gesture_again_removes_and_typing_is_one_undo(file):
    screen = Screen(gl.watch(file))
    for _ in range(2):
        edit(screen, "mark", verdict="!")
        edit(screen, "arrow", start="a1", end="a1")
    for text in ("W", "Wh", "Why?"):
        edit(screen, "comment", text=text)
    edit(screen, "comment", text="x" * 10_001)
    assert screen.messages[-1]["error"]
    assert gl.Replay.load(file).notes(5, "all") == [Comment("Why?", "public")]
    edit(screen, "undo")
    assert gl.Replay.load(file).notes(5, "all") == []
    edit(screen, "redo")
    assert gl.Replay.load(file).notes(5, "all") == [Comment("Why?", "public")]


def test_open_boards_follow_python_and_each_other(file):
    replay = gl.Replay.load(file)
    one, other = Screen(gl.watch(replay)), Screen(gl.watch(replay, view=0))
    replay.comment(3, "From a cell")
    assert latest(one, "edited")["cuts"][0]["frames"][0]["comments"] == ["From a cell"]
    edit(one, "names", names=["Cy", "Di"])
    assert other.heading["names"] == ["Cy", "Di"]
    assert gl.Replay.load(file).names == ("Cy", "Di")
    one.board.close()
    other.board.close()
    replay.comment(4, "No board is open")
    assert gl.Replay.load(file).notes(4, "all") == []


def test_a_second_editor_moves_to_a_copy_and_is_told(file, folder):
    one, other = Screen(gl.watch(file)), Screen(gl.watch(file))
    edit(one, "comment", text="Mine")
    edit(other, "comment", text="Theirs")
    assert "kept in friday-copy-1.ghoul.json" in latest(other, "notice")["text"]
    edit(other, "mark", verdict="!")
    assert gl.Replay.load(file).notes(5, "all") == [Comment("Mine", "public")]
    assert len(gl.Replay.load("friday-copy-1.ghoul.json").notes(5, "all")) == 2
    assert names_in(folder) == ["friday-copy-1.ghoul.json", "friday.ghoul.json"]


@pytest.mark.parametrize("bots", [True, False])
@pytest.mark.parametrize("deal", ["same", "fresh"])
def test_a_branch_is_saved_move_by_move_and_then_listed(file, deal, bots):
    screen = Screen(gl.watch(file, view=0))
    board, main = screen.board, gl.Replay.load(file)
    screen.send("what-if", deal=deal, bots=bots, step=2)
    board.play(board.actions()[-2])
    board.undo()
    board.play(board.actions()[-1])
    assert screen.film["curtain"] is None
    (line,) = gl.Replay.load(file).variations
    assert line.actions == board.replay.actions
    assert (line.view(3, 1).hand == main.view(2, 1).hand) == (deal == "same")

    screen.send("review")
    (entry,) = screen.heading["studio"]["outline"]
    assert (entry["step"], entry["label"].endswith("fresh deal")) == (3, deal == "fresh")
    board.variation = 0
    assert (board.step, board.replay.actions) == (3, line.actions)
    edit(screen, "bookmark", step=3, variation=0, text="All change")
    assert latest(screen, "edited")["studio"]["outline"][0]["label"] == "All change"
    screen.send("line", variation=None, step=3)
    assert (board.step, board.variation, board.replay.actions) == (2, None, main.actions)


def test_removing_the_variation_on_show_returns_to_the_main_line(folder):
    screen = Screen(gl.watch(shutil.copy(FROZEN / "last-game-studio.ghoul.json", folder)))
    board = screen.board
    assert [(entry["label"], entry["depth"]) for entry in screen.heading["studio"]["outline"]] == [
        ("The start", 0),
        ("What if 1: Ann, fresh deal", 1),
        ("What if 2: Bob", 2),
    ]
    board.variation = 1
    edit(screen, "remove", variation=0)
    assert (board.variation, board.replay.variations) == (None, [])
    edit(screen, "undo")
    board.variation = 1
    actions = board.replay.actions
    edit(screen, "promote", variation=1)
    assert (board.variation, board.replay.actions) == (None, actions)


def test_a_second_take_of_tapping_drops_the_times_that_it_contradicts(file):
    screen = Screen(gl.watch(file))
    for step, time in ((3, 10), (4, 20), (5, 30), (6, 40), (4, 35)):
        edit(screen, "tap", step=step, time=time)
    assert gl.Replay.load(file).times == {3: 10, 4: 35, 6: 40}


def test_the_spoiler_switch_is_set_from_either_side_and_holds_before_the_kernel_answers(file):
    screen = Screen(gl.watch(file, spoilers=False))
    assert screen.board._opening["spoilers"] is screen.heading["spoilers"] is False
    screen.send("spoilers", spoilers=True)
    assert (screen.board.spoilers, screen.board._guarded) == (True, False)
    screen.board.spoilers = False
    assert screen.board._guarded
    assert screen.messages[-1] == {"type": "spoilers", "spoilers": False}
    with pytest.raises(gl.OptionError, match="True or False"):
        gl.watch(file, spoilers="no")


def test_export_writes_the_view_on_show_and_never_over_a_file(file, folder):
    screen = Screen(gl.watch(file, view=1))
    for _ in range(2):
        screen.send("export", format=".svg", step=6, steps=False)
    screen.send("export", format=".txt", step=6, steps=[None, 4])
    expected = gl.export(file, "expected.svg", view=1, step=6).read_bytes()
    assert (folder / "last-game-player-2-2.svg").read_bytes() == expected
    assert len(gl.Replay.load("last-game-player-2-1.txt")) == 4


def test_the_live_overlay_starts_and_stops_from_the_menu(file):
    screen = Screen(gl.watch(file, view=1))
    started = screen.send("on-air", layout="board")
    (overlay,) = screen.board._session.overlays
    assert (started["url"], started["view"]) == (overlay.url, 1)
    screen.send("off-air")
    assert overlay.closed


@pytest.fixture
def short(folder, monkeypatch):
    monkeypatch.setattr("ghoulash_lab.widgets.board.studio.BOUT", 0)
    typed = "game: house-hunter\nhide unknown\nhide unknown\nstart 1 | hole"
    return gl.Replay.from_transcript(typed).save(folder / "short.ghoul.json")


def test_analyse_shows_its_progress_hears_edits_meanwhile_and_is_saved(short):
    screen = Screen(gl.watch(short))
    state = screen.analyse(bouts=2)
    assert state["done"] == 25
    assert not screen.takes("bout", bout=state["bout"] - 1)
    edit(screen, "comment", step=1, text="While it thinks")
    assert gl.Replay.load(short).notes(1) == [Comment("While it thinks", "public")]
    for bout in range(state["bout"], state["bout"] + 3):
        screen.send("bout", bout=bout)
    assert latest(screen, "progress")["analysis"] is None
    assert "review" in screen.film["frames"][0]
    again = Screen(gl.watch(short)).film["frames"]
    assert "review" in again[0]
    assert again[1]["comments"] == ["While it thinks"]


def test_a_cancelled_analysis_changes_nothing(short):
    before, screen = short.read_bytes(), Screen(gl.watch(short))
    state = screen.analyse(bouts=2)
    assert screen.send("cancel")["analysis"] is None
    screen.send("bout", bout=state["bout"])
    assert "review" not in screen.film["frames"][0]
    assert short.read_bytes() == before


def test_a_late_comment_joins_what_was_written_meanwhile(file):
    screen = Screen(gl.watch(file))
    edit(screen, "comment", text="From the co-host")
    for _ in range(2):
        edit(screen, "comment", text="Typed to a dead kernel", was="", again=True)
    [comment] = gl.Replay.load(file).notes(5)
    assert comment.text == "From the co-host\n\nTyped to a dead kernel"
    edit(screen, "comment", text="Shorter", was=comment.text, again=True)
    assert gl.Replay.load(file).notes(5) == [Comment("Shorter", "public")]


def test_review_opens_in_public_and_says_which_other_views_have_notes():
    screen = Screen(gl.play("last-game", seed=1))
    screen.board.play(screen.board.actions()[0])
    screen.send("review")
    edit(screen, "comment", step=1, text="For the co-host too")
    for view in (0, 0, "all"):
        screen.board.replay.comment(1, "A secret", view=view)
    cohost = Screen(gl.watch(gl.recent()[0]))
    assert cohost.heading["studio"]["notes"]["1"][0]["text"] == "For the co-host too"
    assert cohost.heading["studio"]["elsewhere"] == [[0, 2], ["all", 1]]
    assert "elsewhere" not in json.dumps(cohost.board._opening)


def test_a_real_game_goes_on_in_the_file_that_save_named():
    screen = Screen(gl.play("house-hunter", at_table=True))
    screen.click("It was not shown")
    screen.send("save", name="tonight")
    screen.click("It was not shown")
    assert len(gl.Replay.load("tonight.ghoul.json")) == 2


def test_without_spoilers_no_notice_gives_the_files_name_or_the_games_length(file):
    one, other = Screen(gl.watch(file)), Screen(gl.watch(file, spoilers=False))
    edit(one, "comment", text="Mine")
    edit(other, "comment", text="Theirs")
    assert "a copy" in latest(other, "notice")["text"]
    other.send("export", format=".txt", steps=[None, 500])
    notices = [message["text"] for message in other.messages if message["type"] == "notice"]
    assert notices[-1].startswith("Exported")
    assert not any("friday" in text or "14" in text for text in notices)


@pytest.mark.parametrize(
    ("button", "details", "name"),
    [
        ("save", {"name": "tonight"}, "tonight.ghoul.json"),
        ("export", {"format": ".txt"}, "last-game-public-1.txt"),
    ],
)
def test_a_button_that_cannot_write_shows_no_path(file, monkeypatch, button, details, name):
    def refuse(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    screen = Screen(gl.watch(file, spoilers=False))
    monkeypatch.setattr("os.fsync", refuse)
    screen.send(button, **details)
    assert latest(screen, "notice")["text"].startswith(f"Cannot write {name}: ")


def test_a_what_if_offers_no_new_game(file):
    screen = Screen(gl.watch(file))
    screen.send("what-if", deal="fresh", bots=True, step=5)
    assert not screen.heading["rematch"]


def test_a_new_game_keeps_the_what_if_that_it_cuts_short():
    screen = Screen(gl.play("last-game", seed=1))
    for _ in range(3):
        screen.board.play(screen.board.actions()[0])
    screen.send("review")
    replay = screen.board.replay
    screen.send("what-if", deal="fresh", bots=True, step=2)
    screen.board.play(screen.board.actions()[-1])
    screen.send("new")
    assert len(replay.variations) == 1
