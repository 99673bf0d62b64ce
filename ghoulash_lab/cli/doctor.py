"""`ghoulash-lab doctor`: find what is half installed, and name the mend. It changes nothing.

It needs only the standard library, since anything else may be what is broken.
"""

import argparse
import base64
import hashlib
import json
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ghoulash_lab.cli.console import command, pip_command
from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.files import read_bytes

PATIENCE_SECONDS = 180

PROJECT = "ghoulash-lab"
# Where importing the package's own name would prove too little, or fail.
_MODULES = {
    "fonttools": "fontTools.ttLib",
    "matplotlib": "matplotlib.figure",
    "pillow": "PIL.Image",
    "scipy": "scipy.special",
}

PACKAGE = Path(__file__).resolve().parents[1]

_OPEN_EVERYTHING = """
import ghoulash_lab as gl
from ghoulash_lab import assets, language
from ghoulash_lab.files import bundled, bundled_names
for game in gl.list_games():
    gl.Match(game, seed=1)
for name in bundled_names("replays", ".ghoul.json"):
    gl.Replay.load(bundled("data") / "replays" / f"{name}.ghoul.json")
for script in ("board.js", "explorer.js", "page.js"):
    assets.script(script)
language.translations("es")
"""
_FONTS = "from ghoulash_lab.publish.raster import font_files; print(*font_files(), sep='\\n')"

NO_SERVER = (
    "No Jupyter found, and an editor such as VS Code or marimo needs none. "
    f"To get it, run `{pip_command('jupyterlab')}`."
)
MANAGER = "@jupyter-widgets/jupyterlab-manager"

_ASK = """
import json
from importlib import metadata
from jupyter_core import paths
programs = {}
for name in ("jupyterlab", "notebook", "voila"):
    try:
        programs[name] = metadata.version(name)
    except metadata.PackageNotFoundError:
        pass
print(json.dumps([programs, paths.jupyter_path(), paths.jupyter_config_path()]))
"""


@dataclass(frozen=True, slots=True)
class Fault:
    what: str
    mend: str


@dataclass(frozen=True, slots=True)
class Server:
    """A Jupyter, which may live in another Python."""

    python: str
    versions: dict[str, str]
    # Where it looks, the first place first.
    data: list[str]
    config: list[str]

    @property
    def programs(self) -> str:
        return ", ".join(f"{name} {version}" for name, version in self.versions.items())


def add_parser(subparsers: "argparse._SubParsersAction[Any]") -> None:
    parser = subparsers.add_parser(
        "doctor",
        help="check the installation, and say how to mend it",
        description="Check the packages, the data and Jupyter, and name the mend for each fault. "
        "It changes nothing, and exits with code 1 if it finds a fault.",
    )
    parser.add_argument(
        "--server", metavar="PYTHON", help="the Python that runs Jupyter, if it is another one"
    )
    parser.set_defaults(run=run)


def run(options: argparse.Namespace) -> int:
    server = find_server(options.server)
    print(f"Python {sys.version.split()[0]} at {sys.executable}")
    checks = {"Packages": package_faults(), "Data and fonts": file_faults()}
    if server:
        print(f"{server.programs} at {server.python}")
        checks["Widget extensions"] = extension_faults(server)
        checks["Kernel"] = kernel_faults(server)
    else:
        print(NO_SERVER)
    print()
    found = 0
    for name, check in checks.items():
        faults = list(dict.fromkeys(check))
        print(f"{'FAULT' if faults else 'ok':<6}{name}", flush=True)
        for fault in faults:
            print(f"      {fault.what}\n        Mend: {fault.mend}")
        found += len(faults)
    print("\nMend these, then restart Jupyter." if found else "\nNothing to mend.")
    return 1 if found else 0


def package_faults() -> Iterator[Fault]:
    """Each package that we need, directly or not, must be there, fit and load."""
    if version_of(PROJECT) is None:
        yield Fault("Ghoulash Lab is not installed in this Python.", "Run `python start.py`.")
        return
    try:
        direct = [name for name, _ in _needs(PROJECT)]
    except ImportError:
        yield Fault(
            "packaging is missing, so the other packages cannot be checked.",
            f"Run `{pip_command('packaging')}`, then the doctor again.",
        )
        return
    unmet = list(_unmet())
    yield from unmet
    if not unmet:
        yield from _unloadable(direct)


def _needs(name: str) -> Iterator[tuple[str, str]]:
    """Each package that this one requires here, and the versions that will do."""
    from packaging.requirements import InvalidRequirement, Requirement

    for line in metadata.requires(name) or ():
        try:
            need = Requirement(line)
        except InvalidRequirement:
            continue
        if need.marker is None or need.marker.evaluate({"extra": ""}):
            yield need.name, str(need.specifier)


def _unmet() -> Iterator[Fault]:
    from packaging.specifiers import SpecifierSet

    # The Jupyter programs are optional, but one that is here must be whole.
    reached = [PROJECT, *filter(version_of, ("jupyterlab", "notebook", "voila"))]
    missing: set[str] = set()
    for parent in reached:
        for name, versions in _needs(parent):
            found, mend = version_of(name), f"Run `{pip_command(name + versions)}`."
            if found is None:
                if name not in missing:
                    yield Fault(f"{name} is missing, and {parent} needs it.", mend)
                missing.add(name)
                continue
            if not SpecifierSet(versions).contains(found, prereleases=True):
                yield Fault(f"{name} is {found}, and {parent} needs {versions}.", mend)
            if name not in reached:
                reached.append(name)


def _unloadable(names: list[str]) -> Iterator[Fault]:
    while names:
        modules = [_MODULES.get(name, name.replace("-", "_")) for name in names]
        lines, error = _attempt("".join(f"import {each}; print('loaded')\n" for each in modules))
        if not error:
            return
        broken, *names = names[min(lines.count("loaded"), len(names) - 1) :]
        yield Fault(
            f"{broken} is installed but does not load ({error}).",
            f"Run `{pip_command('--force-reinstall', broken)}`.",
        )


def file_faults() -> Iterator[Fault]:
    """Our data, scripts and fonts must be there, and no compiled module may hide newer source."""
    recorded = _recorded()
    restore = (
        f"Run `{pip_command('--force-reinstall', '--no-deps', 'SOURCE')}`, "
        "where SOURCE is the wheel, folder or URL that you installed from."
        if recorded
        else "Put the file back, with `git restore` or from a fresh download."
    )
    found = list(_stale_modules(recorded, restore))
    if lost := [file for file in recorded if not file.is_file()]:
        more = f", and {len(lost) - 1} more" if lost[1:] else ""
        found.append(Fault(f"{lost[0]} is missing{more}.", restore))
    if not found and (error := _attempt(_OPEN_EVERYTHING)[1]):
        found.append(Fault(f"The games, samples or scripts do not load ({error}).", restore))
    yield from found
    if find_spec("matplotlib"):
        for font in _attempt(_FONTS)[0]:
            if not Path(font).is_file():
                mend = pip_command("--force-reinstall", "--no-deps", "matplotlib")
                yield Fault(f"The font {font} is missing, so pictures lack text.", f"Run `{mend}`.")


def _recorded() -> dict[Path, str]:
    """The SHA-256 of each file that pip put in the package. A checkout has none."""
    if version_of(PROJECT) is None:
        return {}
    installed = metadata.distribution(PROJECT)
    if Path(str(installed.locate_file(PACKAGE.name))).resolve() != PACKAGE:
        return {}
    # Read here, since `files` leaves out those that are missing.
    rows = (line.rsplit(",", 2) for line in (installed.read_text("RECORD") or "").splitlines())
    return {
        PACKAGE.parent / row[0]: row[1].removeprefix("sha256=")
        for row in rows
        if len(row) == 3 and row[0].startswith(f"{PACKAGE.name}/") and row[1]
    }


def _stale_modules(recorded: dict[Path, str], restore: str) -> Iterator[Fault]:
    for file in sorted(PACKAGE.rglob("*")):
        name, dot, ending = file.name.partition(".")
        source = file.with_name(f"{name}.py")
        if dot + ending not in EXTENSION_SUFFIXES or not source.is_file():
            continue
        if file not in recorded:
            yield Fault(f"{file} is left from a build, and hides {source.name}.", "Delete it.")
        elif _digest(source) != recorded.get(source):
            yield Fault(f"{source} was edited, but its older compiled copy runs.", restore)


def _digest(file: Path) -> str:
    digest = hashlib.sha256(file.read_bytes()).digest()
    return base64.urlsafe_b64encode(digest).decode().rstrip("=")


def find_server(named: str | None) -> Server | None:
    """The Jupyter in the named Python; or else in this one, or behind `jupyter` on the path."""
    if named is not None:
        if server := _server_in(shutil.which(named) or named):
            return server
        raise OptionError(f"--server {shown(named)} is not a Python that has Jupyter. Name one.")
    pythons = [sys.executable]
    if jupyter := shutil.which("jupyter"):
        scripts = Path(jupyter).resolve().parent
        beside = os.pathsep.join([str(scripts), str(scripts.parent)])
        pythons += filter(None, (shutil.which(name, path=beside) for name in ("python", "python3")))
    return next(filter(None, map(_server_in, pythons)), None)


def _server_in(python: str) -> Server | None:
    lines, _ = _attempt(_ASK, python)
    try:
        server = Server(python, *json.loads(lines[-1]))
    except (IndexError, ValueError, TypeError):
        return None
    return server if server.versions else None


def extension_faults(server: Server) -> Iterator[Fault]:
    for program, least in (("jupyterlab", 4), ("notebook", 7)):
        major = server.versions.get(program, "").partition(".")[0]
        if major.isdecimal() and int(major) < least:
            mend = pip_command(f"{program}>={least}", python=server.python)
            yield Fault(f"{program} is {server.versions[program]}: too old.", f"Run `{mend}`.")
    # The browser's half of anywidget must be of the same series as the kernel's.
    series = ".".join((version_of("anywidget") or "").split(".")[:2])
    wanted = {
        "anywidget": (series, f"anywidget=={series}.*" if series else "anywidget"),
        MANAGER: ("5", "jupyterlab_widgets==3.*"),
    }
    for name, (start, package) in wanted.items():
        install = pip_command("--force-reinstall", "--no-deps", package, python=server.python)
        places = (Path(each, "labextensions", name, "package.json") for each in server.data)
        file = next(filter(Path.is_file, places), None)
        version = str(_json(file).get("version", "")) if file else ""
        if not version:
            yield Fault(f"Jupyter lacks the extension {name}.", f"Run `{install}`.")
        elif start and not version.startswith(f"{start}."):
            yield Fault(
                f"Jupyter's extension {name} is {version}, and this Python needs {start}.x.",
                f"Run `{install}`. If {file} is still {version} then, delete its folder.",
            )
        elif _is_disabled(name, server):
            enable = command(server.python, "-m", "jupyter", "labextension", "enable", name)
            yield Fault(f"Jupyter's extension {name} is switched off.", f"Run `{enable}`.")


def _is_disabled(name: str, server: Server) -> bool:
    for folder in server.config:
        switches = _json(Path(folder, "labconfig", "page_config.json")).get("disabledExtensions")
        if isinstance(switches, dict) and name in switches:
            return bool(switches[name])
    return False


def kernel_faults(server: Server) -> Iterator[Fault]:
    if version_of("ipykernel") is None:
        yield Fault("This Python has no kernel.", f"Run `{pip_command('ipykernel')}`.")
    # With no file for it, "python3" is the server's own Python.
    kernels = {"python3": (server.python, "")}
    for folder in reversed(server.data):
        for file in sorted(Path(folder, "kernels").glob("*/kernel.json")):
            words = _json(file).get("argv")
            python = str(words[0]) if isinstance(words, list) and words else "nothing"
            own = python in ("python", "python3", f"python3.{sys.version_info.minor}")
            kernels[file.parent.name] = server.python if own else python, f" ({file})"
    python, place = kernels["python3"]
    if _is_this_python(python):
        return
    # Beside a Jupyter in another Python, a kernel under a name of its own is the usual way.
    ours = [name for name, (other, _) in kernels.items() if _is_this_python(other)]
    if ours and not _is_this_python(server.python):
        return
    add = command(sys.executable, "-m", "ipykernel", "install", "--user", "--name", "ghoulash")
    if _is_this_python(server.python):
        mend = "Delete that file's folder, or start Jupyter with `ghoulash-lab`, which ignores it."
    else:
        mend = f"Run `{add}`, then choose the kernel ghoulash in the notebook."
    yield Fault(f"The kernel python3{place} runs {python}, which is not this Python.", mend)


def _is_this_python(python: str) -> bool:
    """By its folder: the programs of different environments may all be links to one."""
    here = os.path.realpath(Path(sys.executable).parent)
    return os.path.realpath(Path(python).parent) == here and shutil.which(python) is not None


def version_of(name: str) -> str | None:
    try:
        return metadata.version(name)
    except metadata.PackageNotFoundError:
        return None


def _attempt(code: str, python: str = sys.executable) -> tuple[list[str], str]:
    """The lines that code prints in a process of its own, and its error if it fails."""
    # The working folder is left off the path, as it is for the command itself.
    prelude = "import sys; sys.path[:] = filter(None, sys.path)\n"
    command = [python, "-X", "utf8", "-u", "-c", prelude + code]
    try:
        done = subprocess.run(
            command,
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="replace",
            timeout=PATIENCE_SECONDS,
        )
    except (OSError, ValueError, subprocess.TimeoutExpired) as error:
        return [], getattr(error, "strerror", None) or "it does not answer"
    last = (done.stderr.strip().splitlines() or [f"it stopped with code {done.returncode}"])[-1]
    return done.stdout.splitlines(), last[:300].rstrip(".") if done.returncode else ""


def _json(file: Path) -> dict[str, Any]:
    try:
        content = json.loads(read_bytes(file))
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}
