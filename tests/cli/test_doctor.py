"""The doctor, on set-ups that are broken on purpose."""

import json
import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

import pytest

from ghoulash_lab.cli import doctor, main
from tests.browser.lab import private_jupyter

ROOT = Path(__file__).parents[2]


def write(file, content):
    file.parent.mkdir(parents=True, exist_ok=True)
    file.write_text(content if isinstance(content, str) else json.dumps(content))


def pretend_installed(folder, name, version, *needs):
    lines = [f"Name: {name}", f"Version: {version}", *(f"Requires-Dist: {n}" for n in needs)]
    write(folder / f"{name.replace('-', '_')}-{version}.dist-info" / "METADATA", "\n".join(lines))


def told(faults):
    return "\n".join(f"{fault.what} {fault.mend}" for fault in faults)


def run_doctor(home, *words, **variables):
    command = [sys.executable, "-m", "ghoulash_lab", "doctor", *words]
    environment = private_jupyter(home) | variables
    done = subprocess.run(command, cwd=home, env=environment, capture_output=True, text=True)
    assert done.stderr == ""
    return done.returncode, done.stdout


def test_a_sound_set_up_has_nothing_to_mend(tmp_path):
    code, report = run_doctor(tmp_path)
    assert (code, report.count("\nok ")) == (0, 4), report


def test_missing_mismatched_and_unloadable_packages(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path / "a")
    pretend_installed(tmp_path / "a", "ipywidgets", "7.6.0", "lost-part>=2", "x; extra == 'test'")
    too_old, missing = (each for each in doctor.package_faults() if "ipywidgets" in each.what)
    assert "ipywidgets is 7.6.0, and ghoulash-lab needs >=8.1" in too_old.what
    assert "lost-part is missing" in missing.what
    assert "lost-part>=2" in missing.mend

    write(tmp_path / "b" / "tqdm.py", "import os; os._exit(9)")
    write(tmp_path / "b" / "joblib.py", "raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path / "b"))
    report = told(doctor._unloadable(["tqdm", "cloudpickle", "joblib"]))
    assert "tqdm is installed but does not load (it stopped with code 9)" in report
    assert "DLL load failed" in report
    assert "cloudpickle" not in report


def test_lost_data_lost_fonts_and_a_stale_compiled_module(tmp_path, monkeypatch):
    for folder in ("ghoulash_lab", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    (tmp_path / "data" / "scenarios" / "house-hunter.toml").unlink()
    write(tmp_path / "matplotlib" / "__init__.py", "")
    pretend_installed(tmp_path, "tqdm", "1.0")
    code, report = run_doctor(tmp_path, PYTHONPATH=str(tmp_path))
    assert code == 1
    assert "house-hunter.toml" in report
    assert "git restore" in report
    assert "DejaVuSans.ttf is missing" in report

    source = tmp_path / "ghoulash_lab" / "games" / "last_game" / "rules.py"
    compiled = source.with_suffix(EXTENSION_SUFFIXES[0])
    compiled.write_bytes(b"left from a build")
    assert "hides rules.py" in run_doctor(tmp_path, PYTHONPATH=str(tmp_path))[1]

    monkeypatch.setattr(doctor, "PACKAGE", tmp_path / "ghoulash_lab")
    as_installed = {file: doctor._digest(file) for file in (source, compiled)}
    assert told(doctor._stale_modules(as_installed, "")) == ""
    source.write_text("edited")
    assert "its older compiled copy runs" in told(doctor._stale_modules(as_installed, ""))


@pytest.fixture
def elsewhere(tmp_path, monkeypatch):
    """The Python of another environment, which has Jupyter and nothing for widgets."""
    venv.create(tmp_path / "other", symlinks=os.name != "nt")
    places = sysconfig.get_paths("venv", vars={"base": tmp_path / "other"})
    site = Path(places["purelib"])
    for name in ("jupyter_core", "platformdirs"):
        shutil.copytree(Path(sysconfig.get_path("purelib"), name), site / name)
    pretend_installed(site, "jupyterlab", "3.6.0")
    for name, folder in private_jupyter(tmp_path).items():
        monkeypatch.setenv(name, folder)
    return shutil.which("python", path=places["scripts"])


def test_a_server_in_another_environment(elsewhere, tmp_path):
    server = doctor.find_server(elsewhere)
    old, *lacking = doctor.extension_faults(server)
    assert "jupyterlab is 3.6.0" in old.what
    assert ["lacks the extension" in fault.what for fault in lacking] == [True, True]
    assert all(elsewhere in fault.mend for fault in (old, *lacking))

    extensions = tmp_path / "other" / "share" / "jupyter" / "labextensions"
    write(extensions / "anywidget" / "package.json", {"version": "0.6.5"})
    write(extensions / doctor.MANAGER / "package.json", {"version": "5.0.16"})
    switches = {"disabledExtensions": {doctor.MANAGER: True}}
    write(tmp_path / "config" / "labconfig" / "page_config.json", switches)
    report = told(doctor.extension_faults(server))
    assert "anywidget is 0.6.5" in report
    assert "labextension enable" in report

    assert "-m ipykernel install --user" in told(doctor.kernel_faults(server))
    write(tmp_path / "data" / "kernels" / "ghoulash" / "kernel.json", {"argv": [sys.executable]})
    assert told(doctor.kernel_faults(server)) == ""


@pytest.mark.parametrize("content", [{"argv": ["/old/bin/python"]}, "{damaged"])
def test_a_kernel_that_points_at_another_python(tmp_path, content):
    write(tmp_path / "kernels" / "python3" / "kernel.json", content)
    (fault,) = doctor.kernel_faults(doctor.Server(sys.executable, {}, [str(tmp_path)], []))
    assert str(tmp_path) in fault.what
    assert "which is not this Python" in fault.what


def test_a_wrong_server_is_bad_input(capsys):
    assert main(["doctor", "--server", "no-such-python"]) == 2
    assert "is not a Python that has Jupyter" in capsys.readouterr().err
