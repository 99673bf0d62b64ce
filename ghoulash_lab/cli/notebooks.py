"""`ghoulash-lab open`: copy the notebooks into a working folder, and open the tour in JupyterLab.

A copy that the user has changed is never replaced.
"""

import argparse
import contextlib
import functools
import hashlib
import json
import os
import tempfile
from dataclasses import dataclass, field
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from ghoulash_lab.cli.console import pip_command
from ghoulash_lab.errors import FileError, GhoulashError, one_of
from ghoulash_lab.files import (
    AsProduct,
    AsRecord,
    ConflictError,
    as_path,
    bundled,
    check_place,
    read_text,
    reason_of,
    write,
)
from ghoulash_lab.language import LANGUAGES
from ghoulash_lab.language.lessons import translated_notebook

TOUR = "00-tour.ipynb"
FOLDER = "ghoulash-notebooks"
# A reloaded page finds a board only through the saved notebook, and JupyterLab's own default is
# to save every two minutes. The user's settings come before these.
SETTINGS = {"@jupyterlab/docmanager-extension:plugin": {"autosaveInterval": 5}}

# Maps each copy's path to the SHA-256 that it had when copied: a file that still has it is
# untouched, and a later release may replace it.
RECORD = ".ghoulash-lab.json"
# The subfolder of the lessons that holds their answers.
NOTES = "teacher"

# In a checkout, users edit and upload notebooks beside ours. So ours are listed, as by sha256sum.
CHECKSUMS = ".checksums"


@dataclass
class Copied:
    """What became of the files, as paths within the folder."""

    added: list[str] = field(default_factory=list)
    refreshed: list[str] = field(default_factory=list)
    outdated: list[str] = field(default_factory=list)  # The user's version differs, and is kept.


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
        _trust_shipped(bundled("notebooks"))
        _serve(jupyter_arguments(folder, options.jupyter))


def copy_lessons(source: Path, folder: Path, lang: str = "en") -> Copied:
    """The students' copies alone, to a folder that can be handed out whole."""
    for notes in (folder / NOTES, folder / source.name / NOTES):
        if os.path.isdir(notes):  # noqa: PTH112 - never raises
            raise FileError(f"{notes} holds the teacher's notes. Name another folder to hand out.")
    return copy_notebooks(source, folder, NOTES, one_of("lang", lang, LANGUAGES))


def copy_notebooks(source: Path, folder: Path, without: str = "", lang: str = "en") -> Copied:
    if source.resolve() in Path(os.path.realpath(folder)).parents:
        raise FileError(f"{folder} is inside the folder that is to be copied. Name another.")
    try:
        folder.mkdir(parents=True, exist_ok=True)
        return Copied() if folder.samefile(source) else _copy(source, folder, without, lang)
    except FileExistsError as error:
        raise FileError(f"{error.filename} is not a folder. Move it, or name another.") from None
    except OSError as error:
        reason = reason_of(error)
        raise FileError(f"Cannot copy the notebooks to {folder}: {reason}. Name another.") from None


def report(copied: Copied, folder: Path) -> None:
    print(f"The notebooks are in {folder}")
    for name in copied.added:
        print(f"  added {name}")
    for name in copied.refreshed:
        print(f"  refreshed {name}")
    for name in copied.outdated:
        print(f"  kept your {name}; rename it to get this release's version too")
    print(end="", flush=True)


def _copy(source: Path, folder: Path, without: str, lang: str) -> Copied:
    copied = Copied()
    before = _read_record(folder)
    record = dict(before)
    for name in _shipped(source, without):
        content = (source / name).read_bytes()
        if lang != "en" and name.endswith(".ipynb"):
            content = translated_notebook(content, lang)
        latest, target = _digest(content), folder / name
        if not os.path.lexists(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            write(target, content, AsRecord())
            copied.added.append(name)
        elif not _holds(latest, target):
            if not (target.exists() and _refreshed(target, content, record.get(name))):
                if record.get(name) != latest:
                    copied.outdated.append(name)
                continue
            copied.refreshed.append(name)
        record[name] = latest
    if record != before:
        text = json.dumps(record, indent=1, sort_keys=True)
        write(folder / RECORD, text.encode(), AsProduct((RECORD,)))
    return copied


def _refreshed(target: Path, content: bytes, as_copied: object) -> bool:
    """False if the user has changed the copy, locked it, or put something else in its place."""
    kind = AsRecord(keeps_all=functools.partial(_holds, as_copied))
    try:
        check_place(target, kind)
    except FileError:
        return False
    try:
        write(target, content, kind)
    except ConflictError:
        return False
    return True


def _holds(digest: object, file: Path) -> bool:
    return file.is_file() and _digest(file.read_bytes()) == digest


def _shipped(source: Path, without: str) -> list[str]:
    files = (path.relative_to(source) for path in source.rglob("*") if path.is_file())
    return sorted(
        file.as_posix()
        for file in files
        if file.parts[0] != without
        and not any(part.startswith((".", "__pycache__")) for part in file.parts)
    )


def _read_record(folder: Path) -> dict[str, object]:
    """A missing or damaged record vouches for no file, so that each counts as the user's."""
    try:
        record = json.loads(read_text(folder / RECORD))
    except (ValueError, RecursionError):
        return {}
    return record if isinstance(record, dict) else {}


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def _trust_shipped(folder: Path) -> None:
    """Sign our own notebooks as `jupyter trust` would. It signs content, so copies count too.

    After a reload, Jupyter shows no widget in a notebook that holds one unsigned output.
    """
    import nbformat
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())
    with contextlib.closing(notary.store):
        for content in unchanged(folder):
            notary.sign(nbformat.reads(content.decode(), as_version=4))


def unchanged(folder: Path) -> list[bytes]:
    """The listed notebooks that are still as we shipped them."""
    found = []
    for line in (folder / CHECKSUMS).read_text(encoding="utf-8").splitlines():
        checksum, _, name = line.partition("  ")
        with contextlib.suppress(OSError):
            content = (folder / name).read_bytes()
            if _digest(content) == checksum:
                found.append(content)
    return found


def _require_jupyterlab() -> None:
    if find_spec("jupyterlab") is None or find_spec("ipykernel") is None:
        install = pip_command("jupyterlab")
        raise GhoulashError(
            f"JupyterLab is not installed here (it comes with the extra `lab`). Run `{install}`, "
            "or add --copy-only and open the notebooks in another editor."
        )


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
