"""A save that is killed, or meets a full disk, leaves the old file whole."""

import contextlib
import errno
import os
import subprocess
import sys
from pathlib import Path

import pytest

import ghoulash_lab as gl
from tests.files.samples import short_game
from tests.files.writers import WRITERS

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs fork and pipes")


@contextlib.contextmanager
def full_disk():
    def refuse(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        yield


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.iterdir()}


@pytest.mark.parametrize("name", WRITERS)
def test_a_full_disk_is_named_and_nothing_is_lost_or_left_behind(name, tmp_path):
    WRITERS[name](file := tmp_path / name)
    file.write_bytes(file.read_bytes() + b"\n")  # so that it differs from what is saved next
    before = contents(tmp_path)
    with full_disk(), pytest.raises(gl.FileError, match=f"{name}: no space left"):
        WRITERS[name](file)
    assert contents(tmp_path) == before


@posix_only
def test_a_save_that_is_killed_half_way_leaves_the_old_file(tmp_path):
    command = [sys.executable, "-m", "tests.files.writers", tmp_path]
    done = subprocess.run(command, cwd=Path(__file__).parents[2], capture_output=True, text=True)
    assert done.stdout.split() == list(WRITERS), done.stderr
    for name in WRITERS:
        assert (tmp_path / name).read_bytes() == (tmp_path / f"{name}.before").read_bytes()


def run(games, **more):
    return gl.simulate(short_game("house-hunter").game, games=games, seed=0, workers=1, **more)


def test_a_checkpoint_that_fills_the_disk_keeps_its_games_and_the_run_goes_on(tmp_path):
    run(4, checkpoint=tmp_path)
    before = contents(tmp_path)
    with full_disk(), pytest.warns(UserWarning, match="The run goes on"):
        longer = run(8, checkpoint=tmp_path)
    assert contents(tmp_path) == before
    assert longer.games.equals(run(8).games)


def test_a_checkpoint_passes_over_what_a_crash_left(tmp_path):
    whole = run(4, checkpoint=tmp_path)
    [part] = tmp_path.glob("*.parquet")
    (tmp_path / ".0123456789ab.part").write_bytes(part.read_bytes()[:100])
    part.write_bytes(part.read_bytes()[:-100])
    with pytest.warns(UserWarning, match="played again"):
        assert run(4, checkpoint=tmp_path).games.equals(whole.games)


def test_a_video_whose_draft_fills_the_disk_says_so(tmp_path, monkeypatch):
    def refuse(*_, **__):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr("av.open", refuse)
    with pytest.raises(gl.FileError, match="No space left"):
        WRITERS["export.mp4"](tmp_path / "export.mp4")
    assert not contents(tmp_path)


@posix_only
def test_a_pipe_is_neither_read_nor_replaced(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe.txt")
    for attempt in (gl.Replay.load, WRITERS["transcript.txt"], WRITERS["export.txt"]):
        with pytest.raises(gl.FileError, match="not a file"):
            attempt(pipe)
    assert pipe.is_fifo()


@pytest.mark.parametrize("name", WRITERS)
def test_a_read_only_file_is_never_replaced(name, tmp_path):
    WRITERS[name](file := tmp_path / name)
    file.write_bytes(before := file.read_bytes() + b"\n")
    file.chmod(0o444)
    with pytest.raises(gl.FileError, match="read-only"):
        WRITERS[name](file)
    assert file.read_bytes() == before


@pytest.mark.parametrize(("refusals", "saved"), [(2, True), (99, False)])
def test_a_swap_is_tried_again_while_a_scanner_holds_the_file(
    tmp_path, monkeypatch, refusals, saved
):
    swap, held = Path.replace, iter(range(refusals))

    def scanned(draft, target):
        if next(held, None) is not None:
            raise PermissionError(errno.EACCES, "Access is denied")
        return swap(draft, target)

    (file := tmp_path / "transcript.txt").write_text("old")
    monkeypatch.setattr(Path, "replace", scanned)
    monkeypatch.setattr("time.sleep", lambda _: None)
    with contextlib.nullcontext() if saved else pytest.raises(gl.FileError, match="denied"):
        WRITERS[file.name](file)
    assert (file.read_text() != "old", list(tmp_path.iterdir())) == (saved, [file])


def test_a_transcript_that_was_exported_and_then_saved_is_a_record(tmp_path):
    replay, file = gl.Replay.load("rescue"), tmp_path / "friday.txt"
    gl.export(replay, file, "all")
    replay.save(file)
    for source in (replay, file, gl.Replay.load(file)):
        with pytest.raises(gl.FileError, match="overwrite=True"):
            gl.export(source, file, "all", steps=(60, 70))
