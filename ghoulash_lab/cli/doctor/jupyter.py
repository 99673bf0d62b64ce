"""Whether Jupyter, which may live in another Python, can show our widgets and reach this one."""

import json
import os
import shutil
import sys
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ghoulash_lab.cli.console import command, pip_command
from ghoulash_lab.cli.doctor.fault import Fault, attempt
from ghoulash_lab.cli.doctor.packages import version_of
from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.files import read_text

NO_SERVER = (
    "No Jupyter found, and an editor such as VS Code or marimo needs none. "
    f"To get it, run `{pip_command('jupyterlab', 'voila')}`."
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
class Server:
    python: str
    versions: dict[str, str]
    # Where it looks, the first place first.
    data: list[str]
    config: list[str]

    @property
    def programs(self) -> str:
        return ", ".join(f"{name} {version}" for name, version in self.versions.items())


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
    lines, _ = attempt(_ASK, python)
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


def _json(file: Path) -> dict[str, Any]:
    try:
        content = json.loads(read_text(file))
    except (ValueError, RecursionError):
        return {}
    return content if isinstance(content, dict) else {}
