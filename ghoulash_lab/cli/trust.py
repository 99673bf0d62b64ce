"""Telling Jupyter to trust the notebooks that we ship, and no others.

Jupyter distrusts a whole notebook while it holds one output that was not made on this machine.
After a reload it then shows no widget, not even a board that was just played on.
"""

import contextlib
import hashlib
from pathlib import Path

# In a checkout, users edit and upload notebooks beside ours. So ours are listed, as by sha256sum.
CHECKSUMS = ".checksums"


def unchanged(folder: Path) -> list[bytes]:
    """The listed notebooks that are still as we shipped them."""
    found = []
    for line in (folder / CHECKSUMS).read_text(encoding="utf-8").splitlines():
        checksum, _, name = line.partition("  ")
        with contextlib.suppress(OSError):
            content = (folder / name).read_bytes()
            if hashlib.sha256(content).hexdigest() == checksum:
                found.append(content)
    return found


def trust_shipped(folder: Path) -> None:
    """As `jupyter trust` would. What is signed is the content, so a copy is trusted too."""
    import nbformat
    from jupyter_core.paths import jupyter_data_dir
    from nbformat.sign import NotebookNotary

    Path(jupyter_data_dir()).mkdir(mode=0o700, parents=True, exist_ok=True)
    notary = NotebookNotary(data_dir=jupyter_data_dir())  # type: ignore[no-untyped-call]
    with contextlib.closing(notary.store):
        for content in unchanged(folder):
            notary.sign(nbformat.reads(content.decode(), 4))  # type: ignore[no-untyped-call]
