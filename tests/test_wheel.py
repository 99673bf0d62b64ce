"""The package as someone gets it who has no checkout."""

import gzip
import json
import os
import re
import shutil
import subprocess
import sys
import tarfile
import tomllib
import urllib.request
import venv
import zipfile
from pathlib import Path

import pytest

from tests.browser.hosts import open_host
from tests.plugins import startup

ROOT = Path(__file__).parent.parent
SHIPPED = {
    "ghoulash_lab": "ghoulash_lab",
    "data": "ghoulash_lab/_bundled/data",
    "notebooks": "ghoulash_lab/_bundled/notebooks",
}
LITTER = [
    "notebooks/.ipynb_checkpoints/00-tour-checkpoint.ipynb",
    "notebooks/.virtual_documents/00-tour.ipynb",
    "notebooks/friday.ghoul.json",
    "notebooks/Untitled.ipynb",
    "data/.DS_Store",
    "ghoulash_lab/__pycache__/old.pyc",
]


def build(source, target):
    command = [sys.executable, "-m", "hatchling", "build", "--target", target]
    subprocess.run(command, cwd=source, check=True)
    return next((source / "dist").glob("*.whl" if target == "wheel" else "*.tar.gz"))


def contents(wheel):
    with zipfile.ZipFile(wheel) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    """A copy of the checkout, with what using it leaves behind."""
    folder = tmp_path_factory.mktemp("source")
    left_out = shutil.ignore_patterns(".*", "__pycache__", "Untitled*")
    for name in SHIPPED:
        shutil.copytree(ROOT / name, folder / name, ignore=left_out)
    for saved in list(folder.glob("notebooks/**/*.ghoul.json")):
        saved.unlink()
    for name in ("pyproject.toml", "README.md", "LICENSE", "start.py", ".gitignore"):
        shutil.copy(ROOT / name, folder)
    shutil.copytree(ROOT / ".ci", folder / ".ci", ignore=left_out)
    for name in LITTER:
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).touch()
    return folder


@pytest.fixture(scope="module")
def wheel(source):
    return build(source, "wheel")


@pytest.fixture(scope="module")
def installed(wheel, tmp_path_factory):
    """Runs a program of a new environment that holds the wheel, in a folder of its own."""
    home = tmp_path_factory.mktemp("user") / "with spaces"
    venv.create(home / "env", symlinks=os.name != "nt")
    scripts = home / "env" / ("Scripts" if os.name == "nt" else "bin")
    pip = [sys.executable, "-m", "pip", "--python", shutil.which("python", path=scripts)]
    options = ["--quiet", "--no-index", "--no-deps", "--no-compile", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", *options, wheel], check=True)
    variables = {name: text for name, text in os.environ.items() if name != "PYTHONPATH"}

    def run(program, *arguments):
        command = [shutil.which(program, path=scripts), *arguments]
        return subprocess.run(
            command,
            cwd=home,
            env=variables | {"PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )

    run.home = home
    return run


def test_the_wheel_carries_every_file_and_no_litter(source, wheel):
    expected = {
        f"{place}/{path.relative_to(source / folder).as_posix()}"
        for folder, place in SHIPPED.items()
        for path in (source / folder).rglob("*")
        if path.is_file() and path.relative_to(source).as_posix() not in LITTER
    }
    names = set(contents(wheel))
    assert {name for name in names if ".dist-info/" not in name} == expected
    assert "ghoulash_lab/_bundled/notebooks/00-tour.ipynb" in names
    assert any(name.endswith(".dist-info/licenses/LICENSE") for name in names)


def test_the_sdist_builds_the_same_wheel(source, wheel, tmp_path):
    with tarfile.open(build(source, "sdist")) as archive:
        archive.extraction_filter = getattr(tarfile, "data_filter", None)
        archive.extractall(tmp_path)
    (unpacked,) = tmp_path.iterdir()
    assert contents(build(unpacked, "wheel")) == contents(wheel)


def test_the_command_knows_its_version(installed):
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    assert installed("ghoulash-lab", "--version").stdout == f"ghoulash-lab {version}\n"


def test_the_command_copies_the_notebooks(installed):
    assert installed("ghoulash-lab", "--copy-only").returncode == 0
    copy = installed.home / "ghoulash-notebooks" / "00-tour.ipynb"
    assert copy.read_bytes() == (ROOT / "notebooks" / "00-tour.ipynb").read_bytes()


def test_without_jupyterlab_the_command_names_the_mend(installed):
    done = installed("ghoulash-lab", "elsewhere")
    assert done.returncode == 2
    (line,) = done.stderr.splitlines()
    assert "-m pip install jupyterlab" in line
    assert not (installed.home / "elsewhere").exists()


def test_the_app_is_served_from_the_wheel(installed, tmp_path):
    (site,) = installed.home.glob("env/**/site-packages")
    command = ["-Pm", "ghoulash_lab", "app", "--no-browser"]
    opener = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    path = os.pathsep.join([str(site), startup.FOLDER])
    with open_host(tmp_path, *command, PYTHONPATH=path) as app:
        with opener.open(app.url, timeout=300) as page:
            folder = re.search(r'"package": "([^"]+)"', page.read().decode())[1]
        with opener.open(f"{app.url}{folder}python.bin") as pack:
            names = json.loads(gzip.decompress(pack.read()))
        assert "ghoulash_lab/_bundled/data/maps/open.txt" in names
        assert not [name for name in names if "notebooks" in name]
        assert app.interrupt() == 0
        assert app.log.read_text().endswith("The app has stopped.\n")


def test_the_doctor_needs_no_other_package_and_checks_the_installed_files(installed):
    (package,) = installed.home.glob("env/**/site-packages/ghoulash_lab")
    lost = package / "_bundled" / "data" / "maps" / "open.txt"
    content = lost.read_bytes()
    lost.unlink()
    try:
        done = installed("ghoulash-lab", "doctor")
    finally:
        lost.write_bytes(content)
    assert (done.returncode, done.stderr) == (1, "")
    assert "-m pip install packaging" in done.stdout
    assert "open.txt is missing" in done.stdout
    assert "--force-reinstall" in done.stdout


def test_the_installed_package_reads_its_own_data(installed):
    code = """
from ghoulash_lab import odds
from ghoulash_lab.files import bundled
print(bundled("data"))
print(odds.beat_ghoul("3 3 2", strength=5, character="lake").exact)
"""
    done = installed("python", "-c", code)
    assert done.stderr == ""
    data, chance = done.stdout.splitlines()
    assert Path(data).is_relative_to(installed.home.resolve())
    assert chance == "191753/756700"
