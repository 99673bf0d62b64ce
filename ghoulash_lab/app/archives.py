"""The site's large files: the runtime's, cut down to what is used, and this package."""

import gzip
import io
import json
import re
import tarfile
import zipfile
from collections.abc import Mapping
from pathlib import Path

import ghoulash_lab
from ghoulash_lab.app.runtime import AT_START, ON_DEMAND, PINS
from ghoulash_lab.files import bundled, release

Files = dict[str, bytes]

PACKAGE = Path(ghoulash_lab.__file__).parent
# From each npm package. Scripts end in .js, the one ending that every host knows.
_TAKEN = {
    "pyodide": {
        "pyodide.mjs": "pyodide.js",
        "pyodide.asm.mjs": "pyodide.asm.js",
        "pyodide.asm.wasm": "pyodide.wasm.bin",
        "python_stdlib.zip": "python_stdlib.zip",
        "pyodide-lock.json": "pyodide.json",
    },
    "katex": {"dist/katex.min.js": "katex.js", "dist/katex.min.css": "katex.css"},
    "gifenc": {"dist/gifenc.esm.js": "gifenc.js"},
    "mediabunny": {"dist/bundles/mediabunny.min.mjs": "mediabunny.js"},
}
_UNUSED = re.compile(
    r"/tests/|\.(?:pyi|pxd|pyx|h|c|a)$|^numpy/(?:f2py|testing)/"
    r"|^fontTools/(?!__init__|misc/|pens/|svgLib/)|^traitlets/config/"
)
_NOTICE = "This site carries {name} {version}, from {registry}, where its source is.\n\n"


def runtime_files(fetched: Mapping[str, Path]) -> Files:
    files, notices = Files(), ["Pyodide is under the Mozilla Public License 2.0.\n\n"]
    for name, pin in PINS.items():
        held = _unpacked(fetched[name])
        registry = "PyPI" if pin.tags else "npm"
        notices.append(_NOTICE.format(name=name, version=pin.version, registry=registry))
        notices += (text.decode() + "\n\n" for path, text in held.items() if "LICENSE" in path)
        files |= {ours: held[theirs] for theirs, ours in _TAKEN.get(name, {}).items()}
        files |= {path[5:]: font for path, font in held.items() if path.endswith(".woff2")}
    for module, name in ON_DEMAND.items():
        files[f"{module}.zip"] = _zipped(_module(fetched[name], module))
    # Packed here, since not every host would, and unpacked by the worker as it arrives.
    files["pyodide.wasm.bin"] = packed(files["pyodide.wasm.bin"])
    lock = {"info": json.loads(files["pyodide.json"])["info"], "packages": {}}
    return files | {
        "pyodide.json": json.dumps(lock).encode(),
        "licences.txt": "".join(notices).encode(),
    }


def package_files() -> Files:
    """The package as it is installed, with no notebook, and so none of the teachers' notes."""
    ours = {
        f"ghoulash_lab/{name}": content
        for name, content in _read(PACKAGE, (".py", ".js", ".css", ".toml")).items()
        if not name.startswith(("_bundled/", "cli/", "app/pages/"))
    }
    data = _read(bundled("data"), (".toml", ".txt", ".json", ".csv"))
    about = f"Metadata-Version: 2.1\nName: ghoulash-lab\nVersion: {release()}\n".encode()
    return {
        **ours,
        **{f"ghoulash_lab/_bundled/data/{name}": content for name, content in data.items()},
        f"ghoulash_lab-{release()}.dist-info/METADATA": about,
    }


def python_pack(package: Files, fetched: Mapping[str, Path]) -> bytes:
    """All that Python needs at the start, as JSON: the worker reads that while Python boots."""
    files = dict(package)
    for module, name in AT_START.items():
        files |= _module(fetched[name], module)
    return packed(json.dumps({name: text.decode() for name, text in files.items()}).encode())


def packed(content: bytes) -> bytes:
    return gzip.compress(content, 6, mtime=0)


def _read(folder: Path, endings: tuple[str, ...]) -> Files:
    files = (file.relative_to(folder) for file in sorted(folder.rglob("*")))
    return {
        file.as_posix(): (folder / file).read_bytes()
        for file in files
        if file.suffix in endings and not any(part.startswith(".") for part in file.parts)
    }


def _unpacked(file: Path) -> Files:
    if file.suffix == ".whl":
        with zipfile.ZipFile(file) as wheel:
            used = (name for name in wheel.namelist() if not _UNUSED.search(name))
            return {name: wheel.read(name) for name in used if not name.endswith("/")}
    with tarfile.open(file) as archive:
        streams = ((member.name, archive.extractfile(member)) for member in archive)
        return {name.removeprefix("package/"): each.read() for name, each in streams if each}


def _module(wheel: Path, module: str) -> Files:
    files = _unpacked(wheel).items()
    return {
        name: content
        for name, content in files
        if name.startswith((f"{module}/", f"{module}.libs/"))
    }


def _zipped(files: Files) -> bytes:
    made = io.BytesIO()
    with zipfile.ZipFile(made, "w") as archive:
        for name, content in files.items():
            # With no date, so that the same files give the same address.
            archive.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return made.getvalue()
