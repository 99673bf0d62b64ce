import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ghoulash_lab.cli.notebooks import jupyter_arguments
from tests.browser.lab import private_jupyter, wait_for_server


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
