"""Set Ghoulash Lab up in .venv, then open it or check it.

python start.py [OPTIONS]     open JupyterLab on the tour; OPTIONS are JupyterLab's
python start.py app [OPTIONS] serve the board, explorers and lessons, with no code in sight
python start.py doctor        check the installation
python start.py test          run every check
python start.py test PACKAGE  run the quick tests of one package, such as studies or city
python start.py test ARGS     run pytest alone, with ARGS
python start.py bench [NAME]  run the benchmarks, or one of them
python start.py lock [ARGS]   bring requirements.lock in step with pyproject.toml; ARGS are uv's
"""

import sys

# Any Python 3 must get as far as this check, so the file avoids newer syntax. Python 2 stops at
# the next line, and its SyntaxError quotes the comment.
too_old: bool = sys.version_info < (3, 11)  # Python 3.11 or later is needed. Try: python3 start.py
if too_old:
    sys.exit(
        f"Ghoulash Lab needs Python 3.11 or later, and this is Python {sys.version.split()[0]}. "
        "Get a newer one from python.org, then run start.py with it."
    )

import contextlib
import difflib
import hashlib
import json
import os
import re
import shutil
import signal
import subprocess
import tomllib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent
PYPROJECT = ROOT / "pyproject.toml"
LOCK = ROOT / "requirements.lock"
VENV = ROOT / ".venv"
STAMP = VENV / "ghoulash-lab.json"
SCRIPTS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(SCRIPTS / ("python.exe" if os.name == "nt" else "python"))

HANDED_OVER = ("app", "doctor")
PYTEST = [PYTHON, "-m", "pytest"]
# A file stays in one process, since a notebook's cells share a kernel; and in conftest's order.
IN_PARALLEL = ["-n", "auto", "--maxprocesses=4", "--dist=loadfile", "--no-loadscope-reorder"]
STATIC_CHECKS = {
    "ruff check": [PYTHON, "-m", "ruff", "check"],
    "ruff format": [PYTHON, "-m", "ruff", "format", "--check"],
    "mypy": [PYTHON, "-m", "mypy"],
    "import-linter": [str(SCRIPTS / "lint-imports")],
}


class SetupError(Exception):
    """Something that the user can mend. The message says how."""


class Pin(NamedTuple):
    """One entry of the lock."""

    name: str
    text: str
    needed_by: list[str]


def declared() -> dict[str, list[str]]:
    """The requirements in pyproject.toml, by the part of the environment that they belong to."""
    try:
        settings = tomllib.loads(PYPROJECT.read_text(encoding="utf-8-sig"))
    except ValueError as error:
        raise SetupError(f"{PYPROJECT} is not valid TOML: {error}.") from None
    project = settings["project"]
    extras = project["optional-dependencies"]
    return {
        "launch": project["dependencies"] + extras["lab"] + extras["video"],
        "extras": [requirement for extra in extras.values() for requirement in extra],
        **settings["dependency-groups"],
    }


def package_name(requirement: str) -> str:
    return re.sub(r"[-_.]+", "-", re.split(r"[^\w.-]", requirement)[0]).lower()


def read_lock() -> list[Pin]:
    entries = re.split(r"^(?=\w)", LOCK.read_text(encoding="utf-8-sig"), flags=re.MULTILINE)
    return [
        Pin(
            package_name(entry),
            entry.partition("#")[0].rstrip(),
            re.findall(r"^ +# (?:via|  ) ?([\w.-]+)", entry, flags=re.MULTILINE),
        )
        for entry in entries
        if "--hash=" in entry
    ]


def locked(requirements: list[str]) -> str:
    """The entries of the lock that these requirements need, directly or not."""
    pins = read_lock()
    wanted = set(map(package_name, requirements))
    missing = wanted - {pin.name for pin in pins}
    if missing:
        raise SetupError(
            f"{LOCK.name} lacks {', '.join(sorted(missing))}. If you changed {PYPROJECT.name}, run "
            "`python start.py lock`. If not, get the file afresh."
        )
    while True:
        needed = {pin.name for pin in pins if wanted.intersection(pin.needed_by)}
        if needed <= wanted:
            return "".join(pin.text + "\n" for pin in pins if pin.name in wanted)
        wanted |= needed


def digest(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:16]


def lock_header() -> str:
    return (
        "# Made by `python start.py lock`. Do not edit.\n"
        f"# Digest of the requirements in pyproject.toml: {digest(json.dumps(declared()))}\n"
    )


def environment() -> dict[str, str]:
    """The variables of an activated .venv, without those that would let another Python in."""
    foreign = ("PYTHONHOME", "PYTHONPATH", "PIP_TARGET", "PIP_PREFIX")
    variables = {name: text for name, text in os.environ.items() if name not in foreign}
    path = os.pathsep.join([str(SCRIPTS), *os.get_exec_path()])
    return variables | {"VIRTUAL_ENV": str(VENV), "PATH": path}


def succeeds(command: list[str], quiet: bool = False) -> bool:
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=quiet)
    return done.returncode == 0


def say(text: str) -> None:
    print(text, flush=True)


def runs(code: str) -> bool:
    """Whether the environment's Python is there and can run this code."""
    try:
        return succeeds([PYTHON, "-I", "-c", code], quiet=True)
    except OSError:
        return False


def read_stamp() -> dict[str, str]:
    """What an earlier run installed in .venv. Empty if .venv has to be made afresh."""
    if not runs("import pip, tomllib"):
        return {}
    if not STAMP.exists():  # The user made it, and may have added to it.
        return {"place": str(VENV)} if (VENV / "pyvenv.cfg").is_file() else {}
    try:
        stamp = dict(json.loads(STAMP.read_bytes()))
    except (ValueError, TypeError):
        return {}
    return stamp if stamp.get("place") == str(VENV) else {}


def make_venv() -> None:
    try:
        import ensurepip  # noqa: F401 - Debian's Python lacks it, and venv would fail halfway
        import venv
    except ImportError:
        raise SetupError(
            "This Python lacks its venv or ensurepip module. On Debian or Ubuntu, run "
            f"`sudo apt install python3.{sys.version_info.minor}-venv`, then try again."
        ) from None
    if VENV.exists():
        ours = {"pyvenv.cfg", STAMP.name}
        found = {path.name for path in VENV.iterdir()}
        if found and found.isdisjoint(ours):
            raise SetupError(f"{VENV} is not a Python environment. Move it away, then try again.")
        say("The environment in .venv is unfinished, moved or without its Python. Making it anew.")
        shutil.rmtree(VENV.resolve())
    VENV.resolve().mkdir()
    STAMP.write_text("{}", encoding="utf-8")  # Unfinished, until the first install ends.
    try:
        venv.create(VENV.resolve(), with_pip=True, symlinks=os.name != "nt")
    except (ValueError, subprocess.CalledProcessError) as error:
        raise SetupError(f"Cannot make an environment in {VENV}: {error}") from None


def pip_install(*arguments: str) -> bool:
    options = ["--disable-pip-version-check", "--no-user", "--no-deps"]
    return succeeds([PYTHON, "-m", "pip", "install", *options, *arguments])


def install_packages(requirements: str) -> None:
    say("Installing packages into .venv. This is done once, and can take a few minutes.")
    listing = VENV / "requirements.txt"
    listing.write_text(requirements, encoding="utf-8")
    quiet = [] if sys.stdout.isatty() else ["--quiet"]
    # The lock's markers choose each version. A package's own cap on Python is only a precaution.
    options = ["--require-hashes", "--ignore-requires-python", "--no-compile"]
    if not pip_install(*quiet, *options, "--requirement", str(listing)):
        raise SetupError(
            "The packages could not be installed; pip's reason is above. This step needs the "
            "internet, so check your connection and proxy, then try again. If a package failed to "
            "build, it has no wheel for this Python yet: run start.py with an earlier one."
        )
    say("Compiling them.")
    # Without bytecode the first imports take several times as long. This uses every core, where
    # pip would use one. Some packages ship files that do not compile, so its verdict is ignored.
    succeeds([PYTHON, "-m", "compileall", "-qq", "-j0", str(VENV), "ghoulash_lab"], quiet=True)


def install_project() -> None:
    if not pip_install("--quiet", "--no-build-isolation", "--editable", "."):
        raise SetupError(f"Ghoulash Lab could not be installed from {ROOT}; pip's reason is above.")


@contextlib.contextmanager
def only_installer() -> Iterator[None]:
    """Keep a second start.py from clearing an environment that the first is still making."""
    with Path(__file__).open("rb") as file:
        try:
            if sys.platform == "win32":
                import msvcrt

                file.seek(2**30)  # Past the end, since Windows denies reads of locked bytes.
                msvcrt.locking(file.fileno(), msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            raise SetupError(
                "Another start.py is setting up this folder. Try again when it has finished."
            ) from None
        except OSError:
            pass  # A network drive may have no locks.
        yield


def prepare(*parts: str) -> None:
    """Make .venv hold these parts of `declared()`, doing only the work that is left."""
    requirements = declared()
    wanted = {part: digest(locked(requirements[part])) for part in parts}
    with only_installer():
        stamp = read_stamp()
        if not stamp:
            make_venv()
        if not wanted.items() <= stamp.items():
            install_packages(locked([each for part in parts for each in requirements[part]]))
            stamp |= {"place": str(VENV), **wanted}
            STAMP.write_text(json.dumps(stamp), encoding="utf-8")
        project = digest(PYPROJECT.read_text(encoding="utf-8"))
        if "build" in parts and stamp.get("project") != project:
            install_project()
            STAMP.write_text(json.dumps(stamp | {"project": project}), encoding="utf-8")


def launch(arguments: list[str]) -> int:
    return hand_over([str(ROOT / "notebooks"), "--", *arguments])


def hand_over(arguments: list[str]) -> int:
    """Run `ghoulash-lab` with these arguments."""
    prepare("build", "launch")
    command = [PYTHON, "-P", "-m", "ghoulash_lab", *arguments]
    if os.name != "nt":
        os.execve(PYTHON, command, environment())
    # Windows cannot hand a process over. Ctrl-C reaches JupyterLab too, which decides.
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command, env=environment())


def test(arguments: list[str]) -> int:
    prepare("build", "launch", "extras", "test")
    if not arguments:
        return check_everything()
    place = package_tests(arguments[0])
    if place:
        arguments = [str(place), "-q", "-m", "not slow", *IN_PARALLEL, *arguments[1:]]
    return subprocess.call([*PYTEST, *arguments], env=environment())


def package_tests(name: str) -> Path | None:
    """Where the tests of a package, a game or a module are, if `name` is one and is no path."""
    if not name.isidentifier() or Path(name).exists():
        return None
    places = (ROOT / "tests" / place for place in (name, f"games/{name}", f"test_{name}.py"))
    return next(filter(Path.exists, places), None)


def check_everything() -> int:
    """The static checks run beside pytest, and say what they found after it."""

    def quietly(command: list[str]) -> subprocess.CompletedProcess[bytes]:
        return subprocess.run(
            command, cwd=ROOT, env=environment(), stdout=subprocess.PIPE, stderr=subprocess.STDOUT
        )

    with ThreadPoolExecutor(1) as beside:
        verdicts = beside.map(quietly, STATIC_CHECKS.values())
        say("== pytest")
        failed = [] if succeeds([*PYTEST, *IN_PARALLEL]) else ["pytest"]
        for name in STATIC_CHECKS:
            done = next(verdicts)
            say(f"\n== {name}")
            sys.stdout.buffer.write(done.stdout)
            if done.returncode:
                failed.append(name)
    say(f"\nFailed: {', '.join(failed)}." if failed else "\nEvery check passed.")
    return 1 if failed else 0


def bench(arguments: list[str]) -> int:
    prepare("build", "launch", "extras", "test", "bench")
    return 0 if succeeds([PYTHON, "-m", "tests.benchmarks", *arguments]) else 1


def lock(arguments: list[str]) -> int:
    prepare("lock")
    groups = [f"--group={part}" for part in declared() if part not in ("launch", "extras")]
    command = [
        *(PYTHON, "-m", "uv", "pip", "compile", PYPROJECT.name, "--all-extras", *groups),
        *("--universal", "--python-version=3.11", "--generate-hashes"),
        *("--no-header", "--quiet", f"--output-file={LOCK.name}", *arguments),
    ]
    if not succeeds(command):
        raise SetupError(f"{LOCK.name} is unchanged; uv's reason is above.")
    pins = LOCK.read_text(encoding="utf-8")
    LOCK.write_text(lock_header() + pins, encoding="utf-8", newline="\n")
    say(f"{LOCK.name} is in step with {PYPROJECT.name}.")
    return 0


def dispatch(arguments: list[str]) -> int:
    commands = {"test": test, "bench": bench, "lock": lock}
    first = arguments[0] if arguments else ""
    if first in commands:
        return commands[first](arguments[1:])
    if first in HANDED_OVER:
        return hand_over(arguments)
    if first in ("-h", "--help", "help"):
        say(__doc__ or "")
        return 0
    if first and not first.startswith("-") and not Path(first).exists():
        near = difflib.get_close_matches(first.lower(), [*commands, *HANDED_OVER], n=1)
        mend = f"Did you mean {near[0]!r}?" if near else "See `python start.py --help`."
        raise SetupError(f"{first!r} is neither a command nor a file. {mend}")
    return launch(arguments)


def main(arguments: list[str]) -> int:
    try:
        return dispatch(arguments)
    except SetupError as error:
        print(error, file=sys.stderr)
    except OSError as error:
        mend = "Check that the folder is complete, that you may write to it and that it has room."
        print(f"Cannot set up in {ROOT}: {error}. {mend}", file=sys.stderr)
    except KeyboardInterrupt:
        print("\nStopped.", file=sys.stderr)
        return 130
    return 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
