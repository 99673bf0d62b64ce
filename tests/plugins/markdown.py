"""Runs the examples of each Markdown file in order, as one doctest, in an empty folder.

Beside `>>>` examples, it runs plain `python` blocks and the `$ ghoulash-lab` lines of `console`
blocks, and writes out any block whose fence says `file=NAME`.
"""

import contextlib
import doctest
import re
import shlex
import sys
import tempfile
import textwrap
from pathlib import Path

import pytest

# Blanked, a closing fence ends the expected output and the line numbers stay true.
FENCE = re.compile(r"^[ \t]*(?:```|~~~).*$", re.MULTILINE)
BLOCK = re.compile(r"^ *```(?P<info>\w.*)\n(?P<body>(?:.*\n)*?) *```$", re.MULTILINE)


def as_doctest(text):
    return FENCE.sub("", BLOCK.sub(_rewritten, text))


def _rewritten(block):
    kind, _, file = block["info"].partition(" file=")
    body, blanks = textwrap.dedent(block["body"]), "\n" * block[0].count("\n")
    if file:
        return f">>> _ = _Path({file!r}).write_text({body!r}, encoding='utf-8'){blanks}"
    if kind == "python" and ">>>" not in body:
        return f">>> exec({body!r}){blanks}"
    if kind == "console":
        return re.sub(r"(?m)^\$ ghoulash-lab (.*)", lambda m: f">>> _command({m[1]!r})", block[0])
    return block[0]


def _command(line):
    from ghoulash_lab import cli

    with contextlib.redirect_stderr(sys.stdout):
        cli.main(shlex.split(line))


def pytest_collect_file(file_path, parent):
    if file_path.suffix == ".md":
        return MarkdownFile.from_parent(parent, path=file_path)
    return None


class MarkdownFile(pytest.File):
    def collect(self):
        text = as_doctest(self.path.read_text(encoding="utf-8"))
        names = {"__name__": "__main__", "_Path": Path, "_command": _command}
        test = doctest.DocTestParser().get_doctest(text, names, self.path.name, str(self.path), 0)
        if test.examples:
            yield Examples.from_parent(self, name="examples", test=test)


class Examples(pytest.Item):
    def __init__(self, *, test, **node):
        super().__init__(**node)
        self.test = test

    def runtest(self):
        report = []
        runner = doctest.DocTestRunner(verbose=False, optionflags=doctest.ELLIPSIS)
        with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
            failed, _ = runner.run(self.test, out=report.append)
        if pyplot := sys.modules.get("matplotlib.pyplot"):
            pyplot.close("all")
        if failed:
            pytest.fail("".join(report), pytrace=False)

    def reportinfo(self):
        return self.path, 0, f"the examples in {self.path.name}"
