"""start.py, on a copy of the checkout's set-up files. Nothing here needs the network."""

import ast
import hashlib
import importlib.util
import json
import shutil
import subprocess
import sys
import venv
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent


def load(folder):
    spec = importlib.util.spec_from_file_location("start", folder / "start.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


@pytest.fixture
def checkout(tmp_path):
    folder = tmp_path / "my games é"
    folder.mkdir()
    for name in ("start.py", "pyproject.toml", "requirements.lock"):
        shutil.copy(ROOT / name, folder)
    return folder


def without_downloads(checkout, monkeypatch):
    """start.py with real environments, but a list of the installs in place of pip."""
    start = load(checkout)
    start.installs = []
    start.install_packages = start.installs.append
    start.install_project = lambda: start.installs.append("project")

    def create(folder, **options):
        venv.EnvBuilder(symlinks=options["symlinks"]).create(folder)
        (next(folder.rglob("site-packages")) / "pip.py").touch()

    monkeypatch.setattr(venv, "create", create)
    return start


@pytest.fixture
def start(checkout, monkeypatch):
    return without_downloads(checkout, monkeypatch)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def test_an_old_python_is_told_what_it_needs():
    ast.parse((ROOT / "start.py").read_bytes(), feature_version=(3, 6))
    code = "import runpy, sys; sys.version_info = (3, 10); runpy.run_path('start.py')"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.startswith("Ghoulash Lab needs Python 3.11 or later")


def test_help_needs_only_the_standard_library(checkout):
    output = subprocess.check_output([sys.executable, "-S", "start.py", "--help"], cwd=checkout)
    assert b"python start.py test" in output
    assert not (checkout / ".venv").exists()


def test_installed_packages_get_their_bytecode(checkout):
    start, commands = load(checkout), []
    start.VENV.mkdir()
    start.pip_install = lambda *arguments: True
    start.succeeds = lambda command, quiet: commands.append(command)
    start.install_packages("")
    assert any({"compileall", str(start.VENV)} <= set(command) for command in commands)


def test_a_misspelt_command_installs_nothing(start, capsys):
    assert start.main(["tset"]) == 2
    assert "Did you mean 'test'?" in capsys.readouterr().err
    assert not start.VENV.exists()


def test_later_runs_install_only_what_is_new(start):
    start.prepare("build", "launch")
    start.prepare("build", "launch")
    packages, project = start.installs
    assert "\njupyterlab==" in packages
    assert "\npytest==" not in packages
    assert project == "project"

    start.prepare("build", "launch", "test")
    start.prepare("build", "launch")
    assert len(start.installs) == 3
    assert "\npytest==" in start.installs[2]
    assert "open-spiel==" not in start.installs[2]


def test_a_new_pin_or_project_file_is_installed(start):
    start.prepare("build", "launch")
    edit(start.LOCK, "\ntornado==", "\ntornado==1!")
    edit(start.PYPROJECT, '\nversion = "', '\nversion = "1!')
    start.prepare("build", "launch")
    assert "tornado==1!" in start.installs[2]
    assert start.installs[3] == "project"


@pytest.mark.parametrize(
    "damage",
    [
        lambda start: start.STAMP.write_text("{}"),
        lambda start: start.STAMP.write_text('{"pla'),
        lambda start: start.STAMP.write_text("7"),
        lambda start: Path(start.PYTHON).unlink(),
        lambda start: next(start.VENV.rglob("pip.py")).unlink(),
    ],
    ids=["unfinished", "cut-stamp", "odd-stamp", "no-python", "no-pip"],
)
def test_a_damaged_environment_is_made_anew(start, damage, capsys):
    start.prepare("build")
    (start.VENV / "leftover").touch()
    damage(start)
    start.prepare("build")
    assert "Making it anew" in capsys.readouterr().out
    assert not (start.VENV / "leftover").exists()
    assert start.installs.count("project") == 2
    assert start.runs("import pip")


def test_a_moved_checkout_gets_a_new_environment(start, checkout, monkeypatch):
    start.prepare("build")
    moved = without_downloads(checkout.rename(checkout.with_name("moved")), monkeypatch)
    moved.prepare("build")
    assert moved.installs == start.installs
    assert json.loads(moved.STAMP.read_bytes())["place"] == str(moved.VENV)


def test_an_environment_that_the_user_made_is_added_to(start):
    venv.create(start.VENV, symlinks=sys.platform != "win32")
    (start.VENV / "mine").touch()
    start.prepare("build")
    assert (start.VENV / "mine").exists()
    assert len(start.installs) == 2


def test_a_folder_that_is_no_environment_is_left_alone(start, capsys):
    start.VENV.mkdir()
    (start.VENV / "notes.txt").touch()
    assert start.main(["test"]) == 2
    assert "Move it away" in capsys.readouterr().err
    assert (start.VENV / "notes.txt").exists()


def test_a_python_without_ensurepip_is_told_the_package(start, monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "ensurepip", None)
    assert start.main(["test"]) == 2
    assert f"python3.{sys.version_info.minor}-venv" in capsys.readouterr().err
    assert not start.VENV.exists()


def test_a_missing_lock_is_one_line(start, capsys):
    start.LOCK.unlink()
    assert start.main(["test"]) == 2
    (line,) = capsys.readouterr().err.splitlines()
    assert "requirements.lock" in line


def test_a_requirement_that_is_not_locked_names_the_command(start, capsys):
    edit(start.PYPROJECT, "\ndependencies = [", '\ndependencies = ["New_Thing>=1",')
    assert start.main(["test"]) == 2
    assert "lacks new-thing. If you changed pyproject.toml, run" in capsys.readouterr().err


def test_a_second_start_does_not_disturb_the_first(start, capsys):
    with start.only_installer():
        assert start.main(["test"]) == 2
    assert "Another start.py" in capsys.readouterr().err
    assert not start.VENV.exists()


def test_ctrl_c_is_quiet_and_the_next_run_recovers(start, capsys):
    def interrupt(_):
        raise KeyboardInterrupt

    start.install_packages = interrupt
    assert start.main(["test"]) == 130
    assert capsys.readouterr().err.strip() == "Stopped."
    assert start.read_stamp() == {}


def test_pip_installs_by_hash_and_a_failure_keeps_the_environment(checkout, monkeypatch):
    wheel = checkout / "wheels" / "tiny-1-py3-none-any.whl"
    wheel.parent.mkdir()
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("tiny.py", "")
        archive.writestr(
            "tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1"
        )
        archive.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true")
        archive.writestr("tiny-1.dist-info/RECORD", "")
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", wheel.parent.as_uri())
    start = load(checkout)
    start.declared = lambda: {"small": ["tiny"]}

    sha256 = hashlib.sha256(wheel.read_bytes()).hexdigest()
    start.LOCK.write_text(f"tiny==1 \\\n    --hash=sha256:{sha256}\n")
    start.prepare("small")
    assert list(start.VENV.rglob("tiny.*.pyc"))

    edit(start.LOCK, "tiny==1", "tiny==2")
    with pytest.raises(start.SetupError, match="check your connection"):
        start.prepare("small")
    assert start.runs("import tiny")


@pytest.mark.parametrize("words", [["app", "--lang", "es"], ["doctor"]])
def test_app_and_doctor_are_handed_over(start, monkeypatch, words):
    calls = []
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.setattr(start.os, "execve", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda command, env: calls.append(command))
    start.main(words)
    assert calls == [[start.PYTHON, "-P", "-m", "ghoulash_lab", *words]]


def test_launch_hands_over_to_the_environment(start, monkeypatch):
    calls = []
    monkeypatch.setenv("PYTHONPATH", "elsewhere")
    monkeypatch.setattr(start.signal, "signal", lambda *_: None)
    monkeypatch.setattr(start.os, "execve", lambda *_: None)
    monkeypatch.setattr(subprocess, "call", lambda command, env: calls.append((command, env)))
    start.main(["--port", "9000"])
    ((command, variables),) = calls
    assert command[0] == start.PYTHON
    assert command[-4:] == [str(start.ROOT / "notebooks"), "--", "--port", "9000"]
    assert variables["PATH"].startswith(str(start.SCRIPTS))
    assert "PYTHONPATH" not in variables
