"""Whether our data, scripts and fonts are there, and no compiled module hides newer source."""

import base64
import hashlib
from collections.abc import Iterator
from importlib import metadata
from importlib.machinery import EXTENSION_SUFFIXES
from importlib.util import find_spec
from pathlib import Path

from ghoulash_lab.cli.console import pip_command
from ghoulash_lab.cli.doctor.fault import Fault, attempt
from ghoulash_lab.cli.doctor.packages import PROJECT, version_of

PACKAGE = Path(__file__).resolve().parents[2]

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


def faults() -> Iterator[Fault]:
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
    if not found and (error := attempt(_OPEN_EVERYTHING)[1]):
        found.append(Fault(f"The games, samples or scripts do not load ({error}).", restore))
    yield from found
    if find_spec("matplotlib"):
        for font in attempt(_FONTS)[0]:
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
