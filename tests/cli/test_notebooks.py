import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ghoulash_lab.cli.notebooks import RECORD, Copied, copy_notebooks, jupyter_arguments
from ghoulash_lab.errors import FileError
from tests.browser.lab import private_jupyter, wait_for_server


@pytest.fixture
def source(tmp_path):
    folder = tmp_path / "release"
    for name in ("tour.ipynb", "lessons/dice.ipynb", ".ipynb_checkpoints/tour.ipynb"):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text("first")
    return folder


@pytest.fixture
def folder(source, tmp_path):
    """A working folder that the first release has filled."""
    path = tmp_path / "my work" / "ghouls"
    assert copy_notebooks(source, path) == Copied(added=["lessons/dice.ipynb", "tour.ipynb"])
    return path


def test_a_second_run_changes_nothing(source, folder):
    (folder / "tour.ipynb").write_text("mine")
    assert copy_notebooks(source, folder) == Copied()
    assert (folder / "tour.ipynb").read_text() == "mine"


def test_a_new_release_refreshes_only_untouched_copies(source, folder):
    (folder / "tour.ipynb").write_text("mine")
    for release in ("second", "third"):
        (source / "tour.ipynb").write_text(release)
        (source / "lessons/dice.ipynb").write_text(release)
        copied = copy_notebooks(source, folder)
        assert copied == Copied(refreshed=["lessons/dice.ipynb"], outdated=["tour.ipynb"])
        assert (folder / "lessons/dice.ipynb").read_text() == release
        assert (folder / "tour.ipynb").read_text() == "mine"


def test_a_renamed_notebook_makes_room_for_a_fresh_one(source, folder):
    (folder / "tour.ipynb").rename(folder / "mine.ipynb")
    assert copy_notebooks(source, folder) == Copied(added=["tour.ipynb"])
    assert (folder / "mine.ipynb").exists()


@pytest.mark.parametrize(
    "record",
    [b"", b"[]", b'{"tour.ipynb": null}', b"\xff\x00\x81", b"[" * 100_000],
    ids=["empty", "list", "null", "binary", "nested"],
)
def test_a_damaged_record_replaces_nothing(source, folder, record):
    (folder / RECORD).write_bytes(record)
    (source / "tour.ipynb").write_text("second")
    assert copy_notebooks(source, folder) == Copied(outdated=["tour.ipynb"])
    assert (folder / "tour.ipynb").read_text() == "first"


def test_a_folder_with_a_notebooks_name_is_kept(source, tmp_path):
    (tmp_path / "work/tour.ipynb").mkdir(parents=True)
    assert copy_notebooks(source, tmp_path / "work").outdated == ["tour.ipynb"]


def test_the_checkouts_own_folder_is_used_as_it_is(source):
    assert copy_notebooks(source, source) == Copied()
    assert not (source / RECORD).exists()


def test_a_folder_inside_the_source_is_refused(source):
    with pytest.raises(FileError, match="inside"):
        copy_notebooks(source, source / "copies")
    assert not (source / "copies").exists()


@pytest.mark.parametrize("name", ["file", "file/inside", "x" * 300], ids=["file", "in", "long"])
def test_a_place_that_cannot_be_a_folder_is_an_error(source, tmp_path, name):
    (tmp_path / "file").write_text("mine")
    with pytest.raises(FileError, match="ame another"):
        copy_notebooks(source, tmp_path / name)
    assert (tmp_path / "file").read_text() == "mine"


@pytest.mark.parametrize(
    ("given", "ours"),
    [
        (["--port", "9000"], ["--ServerApp.root_dir", "--LabApp.default_url"]),
        (["--LabApp.default_url=/lab"], ["--ServerApp.root_dir"]),
        (["--notebook-dir", "games"], []),
        (["--ServerApp.root_dir=games"], []),
        (["mine.ipynb"], []),
    ],
)
def test_the_users_choice_of_what_to_open_wins(given, ours, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 1000, raising=False)
    arguments = jupyter_arguments(Path("games"), given)
    assert arguments[: len(given)] == given
    assert [word.partition("=")[0] for word in arguments[len(given) :]] == ours


@pytest.mark.parametrize("given", [[], ["--allow-root"], ["--ServerApp.allow_root=False"]])
def test_root_is_allowed_unless_the_user_has_spoken(given, monkeypatch):
    monkeypatch.setattr(os, "geteuid", lambda: 0, raising=False)
    settings = [word for word in jupyter_arguments(Path("games"), given) if "allow" in word]
    assert settings == (given or ["--allow-root"])


def test_jupyterlab_opens_on_the_tour_with_this_python(tmp_path):
    rival = tmp_path / "other" / "kernels" / "python3" / "kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text(json.dumps({"argv": ["another-python"], "display_name": "Other"}))
    log = tmp_path / "server.log"
    options = ["--no-browser", "--ip", "127.0.0.1", "--port", "0"]
    with log.open("wb") as output:
        process = subprocess.Popen(
            [sys.executable, "-m", "ghoulash_lab", "my games", "--", *options],
            cwd=tmp_path,
            env=private_jupyter(tmp_path) | {"JUPYTER_PATH": str(tmp_path / "other")},
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
        )
    try:
        server = wait_for_server(process, tmp_path, log)
        kernel = server.call("GET", "api/kernelspecs")["kernelspecs"]["python3"]["spec"]
        assert kernel["argv"][0] == sys.executable
        assert server.call("GET", "api/contents/00-tour.ipynb")["type"] == "notebook"
        assert server.folder.samefile(tmp_path / "my games")
        assert "/lab/tree/00-tour.ipynb?token=" in log.read_text("utf-8", "replace")

        server.call("POST", "api/shutdown")
        assert process.wait(30) == 0
        assert "Traceback" not in log.read_text("utf-8", "replace")
    finally:
        process.kill()
        process.wait()
