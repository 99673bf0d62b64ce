"""A few pictures, byte for byte. `python -m tests.test_golden` draws them afresh."""

import tempfile
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom, layouts

GOLDEN = Path(__file__).parent / "golden"


def board(name, view, **looks):
    """Halfway through a frozen game."""
    replay = gl.Replay.load(GOLDEN.parent / "frozen" / f"{name}-usual.ghoul.json")
    with tempfile.TemporaryDirectory() as folder:
        file = gl.export(replay, Path(folder, "a.svg"), view, step=len(replay) // 2, **looks)
        return file.read_text(encoding="utf-8")


def still(widget):
    picture = widget._repr_mimebundle_()[0]["image/svg+xml"]
    widget.close()
    return picture


PICTURES = {
    "house-hunter": lambda: board("house-hunter", 0),
    "food-run": lambda: board("food-run", "all"),
    "last-game": lambda: board("last-game", 0, theme="dark"),
    "city": lambda: board("city", "public"),
    "vast-ghoul": lambda: board("vast-ghoul", 0, lang="es"),
    "layout": lambda: layouts.at_random(seed=1)._repr_svg_(),
    "explorer": lambda: still(gl.explore("wounds")),
    "tree": lambda: still(gl.explore("tree")),
    "exercise": lambda: still(classroom.derive(1)),
}


def drawn(name):
    """One element to a line, so that a change can be read in a diff."""
    return PICTURES[name]().replace("><", ">\n<") + "\n"


@pytest.mark.parametrize("name", PICTURES)
def test_a_picture_is_as_it_was(name):
    if drawn(name) != (GOLDEN / f"{name}.svg").read_text(encoding="utf-8"):
        mend = f"If you meant it, run `python -m tests.test_golden`, and look at {name}.svg."
        pytest.fail(f"The picture has changed. {mend}", pytrace=False)


if __name__ == "__main__":
    for name in PICTURES:
        (GOLDEN / f"{name}.svg").write_text(drawn(name), encoding="utf-8", newline="\n")
