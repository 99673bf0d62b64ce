"""A save replaces a file only if nothing in it would be lost."""

import pytest

import ghoulash_lab as gl

TYPED = "game: house-hunter\nhide unknown\nhide unknown\nstart 1 | hole\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


def played(steps=6, seed=1):
    match = gl.Match("last-game", 2, seed=seed)
    for _ in range(steps):
        match.play(match.ask("greedy"))
    return match


def refused(replay, file):
    before = file.read_bytes()
    with pytest.raises(gl.FileError, match=r"would lose.*overwrite=True"):
        replay.save(file)
    assert file.read_bytes() == before
    assert gl.Replay.load(replay.save(file, overwrite=True)).actions == replay.actions


def branch(replay):
    other = gl.Match.from_replay(replay, 2, seed=9)
    other.play(next(each for each in other.actions() if each != replay.actions[2]))
    return other.replay


WORK = {
    "a comment": lambda replay: replay.comment(1, "Mine", view=0),
    "a time": lambda replay: replay.set_time(1, 5),
    "names": lambda replay: setattr(replay, "names", ["Ann", "Bob"]),
    "a variation": lambda replay: replay.add_variation(branch(replay)),
    "an analysis": lambda replay: gl.annotate(replay, playouts=20),
}


@pytest.mark.parametrize("work", WORK.values(), ids=WORK)
def test_work_that_was_added_to_a_file_is_spared(folder, work):
    mine = played().replay
    theirs = gl.Replay.load(file := mine.save(folder / "a.ghoul.json"))
    work(theirs)
    theirs.save(file)
    refused(mine, file)


@pytest.mark.parametrize("name", ["a.ghoul.json", "a.txt"])
def test_the_same_or_more_is_saved_and_less_or_another_game_is_not(folder, name):
    file = folder / name
    for steps in (4, 4, 6):
        played(steps).replay.save(file)
    fuller = played().replay
    for work in WORK.values():
        work(fuller)
    fuller.save(file)
    refused(played(4).replay, file)
    refused(played(seed=2).replay, file)


@pytest.mark.parametrize("name", ["a.ghoul.json", "a.txt"])
def test_a_replay_may_take_away_from_the_file_that_it_read(folder, name):
    first = played().replay
    first.comment(1, "A # is no remark here")
    replay = gl.Replay.load(file := first.save(folder / name))
    replay.remove_note(1, replay.notes(1)[0])
    replay.names = ["Ann", "Bob"]
    assert gl.Replay.load(replay.save(file)).notes(1) == []


def test_a_match_keeps_its_own_file_up_to_date_through_an_undo(folder):
    match = played()
    match.replay.save(file := folder / "a.ghoul.json")
    match.undo()
    assert len(gl.Replay.load(match.replay.save(file))) == 5


@pytest.mark.parametrize("text", ["Buy milk", TYPED + "# Bob was late", TYPED + "strat 10\ngo 2"])
def test_text_that_was_not_understood_is_spared(folder, text):
    (file := folder / "typed.txt").write_text(text)
    refused(gl.watch(file).replay if "game" in text else played().replay, file)


def test_a_typed_game_with_no_remarks_takes_its_notes(folder):
    (file := folder / "typed.txt").write_text(TYPED)
    replay = gl.Replay.load(file)
    replay.comment(3, "Unlucky")
    assert gl.Replay.load(replay.save(file)).notes(3) == replay.notes(3)


def test_a_transcript_does_not_replace_json_with_variations_under_its_name(folder):
    replay = played().replay
    replay.add_variation(branch(replay))
    file = replay.save(folder / "a.json").rename(folder / "a.txt")
    refused(gl.Replay.load(file), file)


def test_a_match_keeps_the_names_and_variations_given_to_its_replay():
    match = played()
    short, other = match.replay, branch(match.replay)
    match.replay.names = ["Ann", "Bob"]
    match.replay.add_variation(other)
    for _ in range(5):
        match.undo()
    match.play(match.ask("greedy"))
    assert (match.names, len(short), len(match.replay)) == (("Ann", "Bob"), 6, 2)
    assert [line.actions for line in match.replay.variations] == [other.actions]
    assert any(line.startswith("Ann") for line in match.log())


def test_a_variation_from_the_last_step_stays_one_until_it_is_promoted(folder):
    replay, longer = played(4).replay, played(6).replay
    replay.add_variation(longer)
    again = gl.Replay.load(replay.save(folder / "a.ghoul.json"))
    assert (len(again), again.variations[0].actions) == (4, longer.actions)
    again.promote_variation(0)
    assert (again.actions, again.variations) == (longer.actions, [])


def test_times_set_on_two_lines_never_run_backwards(folder):
    replay = played().replay
    replay.add_variation(branch(replay))
    replay.variations[0].set_time(3, 20)
    replay.set_time(1, 50)
    replay.promote_variation(0)
    assert gl.Replay.load(replay.save(folder / "a.txt")).times == replay.times == {1: 50}
    replay.set_time(1, 10)
    assert replay.times == {1: 10, 3: 20}
