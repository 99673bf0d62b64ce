"""How Python finds its modules in the browser. It runs as `sitecustomize`, before Pyodide's own."""

from __future__ import annotations

import importlib
import io
import marshal
import sys
import zipimport
from importlib.machinery import SourceFileLoader

# `typing` is slow to load until `Bytecode` is in place.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable, Iterable
    from typing import Any


class OnDemand:
    """Fetches a library when it is first imported, so that a board need not wait for NumPy."""

    def __init__(self, names: Iterable[str], download: Callable[[str], Any], folder: str) -> None:
        self._names, self._download, self._folder = set(names), download, folder
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object, **__: object) -> None:
        if name in self._names:
            import zipfile

            with zipfile.ZipFile(io.BytesIO(self._download(name).to_bytes())) as archive:
                archive.extractall(self._folder)
            self._names.remove(name)
            importlib.invalidate_caches()


class Bytecode:
    """Every module compiled so far, which the browser keeps for this build's next visit.

    The builder cannot compile them, since its Python is seldom the browser's.
    """

    def __init__(self, file: str) -> None:
        with io.FileIO(file) as kept:
            content = kept.read()
        self._modules: dict[str, bytes] = marshal.loads(content) if content else {}
        self._count = len(self._modules)
        sys.dont_write_bytecode = True
        zipped: Any = zipimport.zipimporter
        zipped.get_filename = _file_name
        for loader in (zipped, SourceFileLoader):
            self._serve(loader)

    def _serve(self, loader: Any) -> None:
        compiled = loader.get_code

        def get_code(one: Any, name: str) -> Any:
            if name in self._modules:
                return marshal.loads(self._modules[name])
            self._modules[name] = marshal.dumps(code := compiled(one, name))
            return code

        loader.get_code = get_code

    def news(self) -> bytes | None:
        """What to keep, if there is more than before."""
        before, self._count = self._count, len(self._modules)
        return marshal.dumps(self._modules) if self._count > before else None


def _file_name(zipped: zipimport.zipimporter, name: str) -> str:
    """zipimport's own compiles the whole module to find this out."""
    stem = f"{zipped.archive}/{zipped.prefix}{name.rpartition('.')[2]}"
    return f"{stem}/__init__.py" if zipped.is_package(name) else f"{stem}.py"
