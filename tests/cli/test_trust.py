"""Run as a module, this lists the notebooks' checksums afresh."""

import hashlib
import shutil

from ghoulash_lab.cli.notebooks import CHECKSUMS, unchanged
from ghoulash_lab.files import bundled

NOTEBOOKS = bundled("notebooks")


def shipped():
    names = (path.relative_to(NOTEBOOKS).as_posix() for path in NOTEBOOKS.rglob("*.ipynb"))
    return sorted(name for name in names if ".ipynb_checkpoints" not in name)


def listing():
    sums = (hashlib.sha256((NOTEBOOKS / name).read_bytes()).hexdigest() for name in shipped())
    return "".join(f"{checksum}  {name}\n" for checksum, name in zip(sums, shipped(), strict=True))


def test_every_notebook_is_listed_as_it_is():
    listed = (NOTEBOOKS / CHECKSUMS).read_text(encoding="utf-8")
    assert listed == listing(), "Run `python -m tests.cli.test_trust`."


def test_a_changed_a_deleted_and_an_added_notebook_are_not_ours(tmp_path):
    folder = shutil.copytree(NOTEBOOKS, tmp_path / "notebooks")
    (folder / CHECKSUMS).write_text(listing(), encoding="utf-8")
    changed, deleted, *others = (folder / name for name in shipped())
    changed.write_bytes(changed.read_bytes().replace(b"Ghoul", b"Ghost"))
    deleted.unlink()
    (folder / "handed-in.ipynb").write_bytes(changed.read_bytes())
    assert unchanged(folder) == [path.read_bytes() for path in others]


if __name__ == "__main__":
    (NOTEBOOKS / CHECKSUMS).write_text(listing(), encoding="utf-8", newline="\n")
