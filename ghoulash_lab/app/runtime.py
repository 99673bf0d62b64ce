"""What the site runs on: pinned by hash, fetched once through the user's registries, and cached."""

import base64
import hashlib
import http.client
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
from dataclasses import dataclass
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from urllib.parse import urlsplit

import platformdirs

from ghoulash_lab.errors import FileError
from ghoulash_lab.files import AsProduct, real_path, reason_of, write

SETTING = "GHOULASH_LAB_CACHE"
# Pyodide's own, which its version fixes.
PLATFORM, PYTHON = "pyemscripten_2026_0_wasm32", "3.14"
PATIENCE = 30  # seconds of silence from a registry
MOST_BYTES = 50_000_000


@dataclass(frozen=True, slots=True)
class Pin:
    name: str
    version: str
    sha256: str
    # Of a wheel from PyPI. With none, it is a package from npm.
    tags: str = ""

    @property
    def file(self) -> str:
        return f"{self.name}-{self.version}" + (f"-{self.tags}.whl" if self.tags else ".tgz")


_ANY, _WASM = "py3-none-any", f"cp314-cp314-{PLATFORM}"
PINS = {
    pin.name: pin
    for pin in (
        Pin(
            "pyodide", "314.0.8", "9a52704e0ae5b07aaacb8e4fed9f1658e8024694a078695ea45ac79dee4cefcb"
        ),
        Pin("katex", "0.19.5", "2b4dc3db41fe2f88e150c94dd1d75452c76c223cdecb285f494b74ee4f4272b2"),
        Pin("gifenc", "1.0.3", "29470c10132cd66ecac3b4da025b57ab9ec35df6e40215947f22eb2f14a128d4"),
        Pin(
            "mediabunny",
            "1.66.7",
            "4183287ab2c9b12bea6a90bc73f5aadf1602b09a19c558ae42df03c93cab14e2",
        ),
        Pin(
            "numpy",
            "2.6.0",
            "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc",
            _WASM,
        ),
        Pin(
            "chardet",
            "7.8.0",
            "e3cb7e2dd1522269dc1ac66be97f7c15275d302d08038e43d1cf605fbc63bd11",
            _ANY,
        ),
        Pin(
            "fonttools",
            "4.69.1",
            "20e9dfac71694d9eeae48bb53c877bdf43b914794d69a769940728a1929cc835",
            _ANY,
        ),
        Pin(
            "platformdirs",
            "4.16.0",
            "b1e850499b77dd0c1d949a34c72f54efa964c59e66eb94bcc9ea05ceeb33dc18",
            _ANY,
        ),
        Pin(
            "traitlets",
            "5.16.1",
            "f775618166caa0396c8e337099240f2bd3e5e917d203b2e6fbe21a58d3cb1f6b",
            _ANY,
        ),
        Pin(
            "wcwidth",
            "0.9.6",
            "a1e564ff7fc57c735e8d798048c2be7ccad6f6e8caa5e2e44979ec56b98aa85c",
            _ANY,
        ),
    )
}
# The modules that Python can import in the browser, besides its own and ours, by their pins.
AT_START = {"traitlets": "traitlets"}
ON_DEMAND = {
    "numpy": "numpy",
    "chardet": "chardet",
    "fontTools": "fonttools",
    "platformdirs": "platformdirs",
    "wcwidth": "wcwidth",
}


def cache_folder() -> Path:
    usual = platformdirs.user_cache_path("ghoulash-lab", appauthor=False)
    return real_path(os.environ.get(SETTING) or usual)


def missing() -> list[Pin]:
    return [pin for pin in PINS.values() if not _is_whole(pin, cache_folder() / pin.file)]


def fetch() -> dict[str, Path]:
    """Each pin's file, by its name. Only what the cache lacks is downloaded."""
    folder, wanted = cache_folder(), missing()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise FileError(
            f"Cannot make the folder {folder}: {reason_of(error)}. Set {SETTING} to another."
        ) from None
    for pin in wanted:
        if not pin.tags:
            _keep(pin, _from_npm(pin))
    if wheels := [pin for pin in wanted if pin.tags]:
        _from_pip(wheels)
    return {name: folder / pin.file for name, pin in PINS.items()}


def _is_whole(pin: Pin, file: Path) -> bool:
    try:
        return hashlib.sha256(file.read_bytes()).hexdigest() == pin.sha256
    except OSError:
        return False


def _keep(pin: Pin, content: bytes) -> None:
    if hashlib.sha256(content).hexdigest() != pin.sha256:
        raise _lacking(f"the registry sent another file than {pin.file}")
    write(cache_folder() / pin.file, content, AsProduct((".tgz", ".whl")))


def _lacking(reason: str) -> FileError:
    return FileError(
        f"The app needs a download, once, from the npm registry and PyPI, but {reason}. Go online "
        f"and try again. Or copy these files from a computer that has them into {cache_folder()}: "
        f"{', '.join(pin.file for pin in missing())}."
    )


def _from_npm(pin: Pin) -> bytes:
    settings = _npm_settings()
    registry = urlsplit(settings.get("registry") or _usual_registry())
    # Without any password that it holds, so that no message shows one.
    place = f"//{registry.netloc.rpartition('@')[2]}{registry.path.rstrip('/')}/"
    try:
        request = urllib.request.Request(f"{registry.scheme}:{place}{pin.name}/-/{pin.file}")
        basic = settings.get(f"{place}:_auth")
        if registry.password:
            basic = base64.b64encode(registry.netloc.rpartition("@")[0].encode()).decode()
        if token := settings.get(f"{place}:_authToken"):
            request.add_unredirected_header("Authorization", f"Bearer {token}")
        elif basic:
            request.add_unredirected_header("Authorization", f"Basic {basic}")
        with urllib.request.urlopen(request, timeout=PATIENCE) as reply:
            content: bytes = reply.read(MOST_BYTES)
            return content
    except (OSError, ValueError, http.client.HTTPException) as error:
        reason = getattr(error, "reason", error)
        raise _lacking(f"{place.strip('/')} did not give {pin.file} ({reason})") from None


def _usual_registry() -> str:
    """The one from which JupyterLab fetches its own scripts."""
    if find_spec("jupyterlab") is None:
        raise _lacking(
            "no npm registry is set. Set npm_config_registry, or `pip install jupyterlab`, which "
            "knows the public one"
        )
    return str(import_module("jupyterlab.commands").YARN_DEFAULT_REGISTRY)


def _npm_settings() -> dict[str, str]:
    """As npm reads them: the user's .npmrc, then the working folder's, then the environment."""
    variables = {
        name.lower().removeprefix("npm_config_"): text
        for name, text in os.environ.items()
        if name.lower().startswith("npm_config_")
    }
    settings = {}
    for file in (real_path(variables.get("userconfig") or "~/.npmrc"), Path(".npmrc")):
        if os.path.isfile(file):  # noqa: PTH113 - never raises
            text = file.read_text(encoding="utf-8-sig", errors="replace")
            for name, value in re.findall(r"(?m)^[ \t]*([^\s#;=]+)[ \t]*=[ \t]*(\S+)", text):
                settings[name] = os.path.expandvars(value.strip("\"'"))
    return settings | variables


def _from_pip(pins: list[Pin]) -> None:
    """pip knows the user's index, proxy and certificates."""
    if find_spec("pip") is None:
        raise _lacking("this Python has no pip (`python -m ensurepip` adds it)")
    with tempfile.TemporaryDirectory(prefix="ghoulash-") as folder:
        command = [
            *(sys.executable, "-m", "pip", "download", "--quiet", "--no-input", "--no-deps"),
            *("--only-binary=:all:", f"--platform={PLATFORM}", f"--python-version={PYTHON}"),
            *("--disable-pip-version-check", "--retries=1", f"--timeout={PATIENCE}"),
            *(f"--dest={folder}", *(f"{pin.name}=={pin.version}" for pin in pins)),
        ]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace")
        for pin in pins:
            if not (file := Path(folder, pin.file)).is_file():
                said = done.stderr.strip().rpartition("\n")[2]
                raise _lacking(f"pip did not get {pin.file} ({said})")
            _keep(pin, file.read_bytes())
