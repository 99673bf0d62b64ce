"""`ghoulash-lab open`: put the notebooks in a working folder and open the tour in JupyterLab."""

import argparse
import json
import os
import tempfile
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ghoulash_lab.cli.console import pip_command
from ghoulash_lab.cli.notebooks import Copied, copy_notebooks
from ghoulash_lab.cli.trust import trust_shipped
from ghoulash_lab.errors import GhoulashError
from ghoulash_lab.files import as_path, bundled

TOUR = "00-tour.ipynb"
FOLDER = "ghoulash-notebooks"
# A reloaded page finds a board only through the saved notebook, and JupyterLab's own default is
# to save every two minutes. The user's settings come before these.
SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}


def add_parser(subparsers: "argparse._SubParsersAction[Any]") -> None:
    parser = subparsers.add_parser(
        "open",
        help="copy the notebooks into a folder and open the tour",
        description="Copy the notebooks into a working folder and open the tour in JupyterLab. "
        "A notebook that you have changed is never replaced.",
        epilog="Options after -- go to JupyterLab, as in: ghoulash-lab -- --no-browser --port=9000",
    )
    parser.add_argument(
        "folder", nargs="?", default=FOLDER, metavar="FOLDER", help="default: ./%(default)s"
    )
    parser.add_argument("--copy-only", action="store_true", help="do not start JupyterLab")
    parser.set_defaults(run=run, jupyter=[])


def run(options: argparse.Namespace) -> None:
    folder = as_path(options.folder).absolute()
    if not options.copy_only:
        _require_jupyterlab()
    report(copy_notebooks(bundled("notebooks"), folder), folder)
    if not options.copy_only:
        trust_shipped(bundled("notebooks"))
        _serve(jupyter_arguments(folder, options.jupyter))


def _require_jupyterlab() -> None:
    if find_spec("jupyterlab") is None or find_spec("ipykernel") is None:
        install = pip_command("jupyterlab")
        raise GhoulashError(
            f"JupyterLab is not installed here (it comes with the extra `lab`). Run `{install}`, "
            "or add --copy-only and open the notebooks in another editor."
        )


def report(copied: Copied, folder: Path) -> None:
    print(f"The notebooks are in {folder}")
    for name in copied.added:
        print(f"  added {name}")
    for name in copied.refreshed:
        print(f"  refreshed {name}")
    for name in copied.outdated:
        print(f"  kept your {name}; rename it to get this release's version too")
    print(end="", flush=True)


def jupyter_arguments(folder: Path, given: list[str]) -> list[str]:
    """The user's arguments, with ours added where theirs do not already say what to open."""
    names = {_setting_name(word) for word in given if word.startswith("-")}
    arguments = list(given)
    names_a_file = bool(given) and not given[0].startswith("-")
    if not names_a_file and names.isdisjoint({"root_dir", "notebook_dir"}):
        arguments.append(f"--ServerApp.root_dir={folder}")
        if "default_url" not in names:
            arguments.append(f"--LabApp.default_url=/lab/tree/{TOUR}")
    # In a container, root is often the only user.
    if hasattr(os, "geteuid") and os.geteuid() == 0 and "allow_root" not in names:
        arguments.append("--allow-root")
    return arguments


def _setting_name(option: str) -> str:
    """`allow_root`, from `--allow-root` or `--ServerApp.allow_root=True`."""
    return option.partition("=")[0].rpartition(".")[2].lstrip("-").replace("-", "_")


def _serve(arguments: list[str]) -> None:
    from ipykernel.kernelspec import write_kernel_spec
    from jupyterlab.labapp import LabApp

    with tempfile.TemporaryDirectory(prefix="ghoulash-", ignore_cleanup_errors=True) as data:
        # First on Jupyter's path, so that "python3" is this Python whatever else has that name.
        write_kernel_spec(Path(data, "kernels", "python3"))
        Path(data, "labconfig").mkdir()
        Path(data, "labconfig", "default_setting_overrides.json").write_text(json.dumps(SETTINGS))
        for search in ("JUPYTER_PATH", "JUPYTER_CONFIG_PATH"):
            os.environ[search] = os.pathsep.join(filter(None, [data, os.environ.get(search)]))
        os.environ.setdefault("JUPYTER_PREFER_ENV_PATH", "1")
        LabApp.launch_instance(arguments)  # type: ignore[no-untyped-call]
