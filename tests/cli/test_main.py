import os
import subprocess
import sys

import pytest

from ghoulash_lab.cli import main, notebooks
from ghoulash_lab.errors import FileError


@pytest.fixture(autouse=True)
def served(tmp_path, monkeypatch):
    """The arguments that JupyterLab would have been started with."""
    arguments = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(notebooks, "_serve", arguments.extend)
    return arguments


@pytest.mark.parametrize(
    ("words", "folder"),
    [
        ([], "ghoulash-notebooks"),
        (["my games"], "my games"),
        (["open", "odds"], "odds"),
        (["./ods"], "ods"),
        (["--", "--port", "9000"], "ghoulash-notebooks"),
    ],
)
def test_the_default_command_opens_the_tour(words, folder, served, tmp_path):
    assert main(words) == 0
    assert (tmp_path / folder / "00-tour.ipynb").is_file()
    assert f"--ServerApp.root_dir={tmp_path / folder}" in served
    assert "--LabApp.default_url=/lab/tree/00-tour.ipynb" in served


def test_words_after_two_dashes_go_to_jupyterlab(served):
    assert main(["games", "--", "--port", "9000"]) == 0
    assert served[:2] == ["--port", "9000"]


def test_copy_only_starts_nothing(served, capsys):
    assert main(["--copy-only", "games"]) == 0
    assert "added 00-tour.ipynb" in capsys.readouterr().out
    assert served == []


@pytest.mark.parametrize(
    ("words", "mend"),
    [
        (["ods"], "Did you mean 'odds'?"),
        (["Odds", "weak-spot"], "Did you mean 'odds'?"),
        (["weak-spot"], "Did you mean 'odds weak-spot'?"),
        (["help"], "Did you mean '--help'?"),
        (["--verison"], "Did you mean '--version'?"),
        (["--copyonly"], "Did you mean '--copy-only'?"),
        (["--no-browser"], "ghoulash-lab open --help"),
        (["odds", "nothing"], "Unknown choice 'nothing'"),
        (["one", "two"], "two"),
        ([""], "Expected the name of a file"),
    ],
)
def test_bad_input_is_one_line_and_changes_nothing(words, mend, capsys, tmp_path):
    assert main(words) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert line.startswith("ghoulash-lab: ")
    assert mend in line
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("error", "code", "message"),
    [(FileError("Two\nlines."), 2, "ghoulash-lab: Two lines.\n"), (KeyboardInterrupt(), 130, "")],
)
def test_no_traceback_reaches_the_user(error, code, message, monkeypatch, capsys):
    def fail(_):
        raise error

    monkeypatch.setattr(notebooks, "run", fail)
    assert main([]) == code
    assert capsys.readouterr().err == message


def test_a_reader_that_has_gone_is_no_error():
    reader, writer = os.pipe()
    os.close(reader)
    command = [sys.executable, "-m", "ghoulash_lab", "--copy-only"]
    with os.fdopen(writer, "wb") as output:
        assert subprocess.run(command, stdout=output, stderr=subprocess.PIPE).stderr == b""
