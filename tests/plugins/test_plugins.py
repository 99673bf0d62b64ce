"""Each plugin must fail what it is there to catch. These run pytest on small files."""

from pathlib import Path

import matplotlib
import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

FONT_CACHE = matplotlib.get_cachedir()  # Read before pytester moves the home folder.
SKIPS = """
import pytest

@pytest.fixture
def browser():
    pytest.skip("No browser found.")

def test_one(browser): ...
def test_two(browser): ...
def test_three(): ...
"""


def run(pytester, plugin, *options):
    # In this process, pytester would unload NumPy afterwards, and NumPy cannot be loaded twice.
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("PYTHONPATH", str(Path(__file__).parents[2]))
        patch.setenv("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1")
        patch.setenv("MPLCONFIGDIR", FONT_CACHE)
        return pytester.runpytest_subprocess("-p", f"tests.plugins.{plugin}", *options)


def printing(source, text, **cell):
    outputs = [new_output("stream", text=text)]
    return new_code_cell(source, execution_count=1, outputs=outputs, **cell)


def test_markdown_examples_share_names_and_an_empty_folder(pytester):
    pytester.makefile(
        ".md",
        prose="No examples.",
        good="""
        ```python
        >>> import pathlib
        >>> pathlib.Path("saved.txt").write_text("many ghouls")
        11
        ```
        - In a list:
          ```pycon
          >>> [path.read_text() for path in pathlib.Path().iterdir()]
          ['many ...']
          ```
        """,
        plain="""
        ```toml file=short.toml
        game = "house-hunter"
        ```
        ```python
        with open("short.toml") as file:
            text = file.read()
        ```
        >>> text.split()[-1]
        '"house-hunter"'

        ```console
        $ ghoulash-lab check short.toml
        short.toml is good...
        ```
        """,
        raising="```python\n1 / 0\n```",
        stale="```console\n$ ghoulash-lab check lost.toml\nlost.toml is good\n```",
        wrong="# Title\n```python\n>>> 1 + 1\n3\n```",
    )
    result = run(pytester, "markdown")
    result.assert_outcomes(passed=2, failed=3)
    result.stdout.fnmatch_lines(['*wrong.md", line 3*'])
    assert not (pytester.path / "saved.txt").exists()


def test_notebooks_are_compared_and_leave_nothing_behind(pytester):
    cells = [
        printing("print(open('beside.txt').read(), file=open('saved.txt', 'w')); print(1)", "1\n"),
        printing("print(2)", "3\n"),
        new_code_cell("print(4)"),
        new_code_cell("print(5)", metadata={"tags": ["nbval-ignore-output"]}),
    ]
    pytester.makefile(".txt", beside="data")
    nbformat.write(new_notebook(cells=cells, metadata={"widgets": {}}), pytester.path / "n.ipynb")
    result = run(pytester, "notebooks", "-p", "nbval.plugin")
    result.assert_outcomes(passed=3, failed=2)
    result.stdout.fnmatch_lines(["Cell 2 was saved without*", "Widget state*", "*Cell 1: *differ"])
    result.stdout.no_fnmatch_line("Cell 3 was saved without*")
    assert not (pytester.path / "saved.txt").exists()


def test_no_part_of_an_output_is_sanitised_away(pytester):
    cells = [printing("print('640x480')", "640x360\n")]
    nbformat.write(new_notebook(cells=cells), pytester.path / "n.ipynb")
    run(pytester, "notebooks", "-p", "nbval.plugin").assert_outcomes(passed=1, failed=1)


def test_skips_are_told_once(pytester, monkeypatch):
    monkeypatch.delenv("CI", raising=False)
    pytester.makepyfile(SKIPS)
    result = run(pytester, "skips")
    result.assert_outcomes(passed=1, skipped=2)
    assert result.stdout.lines.count("Skipped: No browser found.") == 1


@pytest.mark.parametrize(
    "source",
    [
        SKIPS,
        "import pytest; pytest.importorskip('absent')",
        "import pytest\n@pytest.mark.skip\ndef test_it(): ...",
        "import pytest\ndef test_it(): pytest.skip()",
    ],
    ids=["fixture", "module", "mark", "call"],
)
def test_any_skip_fails_in_ci(pytester, monkeypatch, source):
    monkeypatch.setenv("CI", "true")
    pytester.makepyfile(source)
    result = run(pytester, "skips")
    assert result.ret != 0
    result.stdout.fnmatch_lines(["Nothing may be skipped in CI*"])
