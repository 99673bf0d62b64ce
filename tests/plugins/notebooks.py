"""Runs each notebook under nbval in a copy of its folder, and compares its text and numbers.

A picture must be there, but its drawing is left to `tests/test_golden.py`.
"""

import base64
import contextlib
import importlib
import re
import shutil
import tempfile
from pathlib import Path

import pytest
from nbval.kernel import CURRENT_ENV_KERNEL_NAME, RunningKernel
from nbval.plugin import IPyNbFile, NbCellError

SVG = re.compile(r"(?s)<svg\b(?:[^<]+|<(?!/?svg\b))*+</svg>")
EMBEDDED = re.compile(r"data:image/([\w+]+);base64,([\w+/=]+)")
STYLE = re.compile(r'(?s)<style\b.*?</style>| style="[^"]*"')


@pytest.hookimpl(wrapper=True)
def pytest_collect_file(file_path, parent):
    collectors = [each for each in (yield) if not isinstance(each, IPyNbFile)]
    if file_path.suffix == ".ipynb":
        collectors.append(NotebookFile.from_parent(parent, path=file_path))
    return collectors


class NotebookFile(IPyNbFile):
    def collect(self):
        cells = list(super().collect())
        for cell in cells:
            cell.sanitize = self.without_drawings
        yield SavedState.from_parent(self, name="saved state", cells=cells)
        yield from cells
        yield SecondRun.from_parent(self, name="second run", cells=cells)

    def without_drawings(self, output):
        if not isinstance(output, str):
            return output
        output, found = STYLE.sub("", EMBEDDED.sub(_unpacked, output)), True
        while found:  # A picture may hold others.
            output, found = SVG.subn(self._stand_in, output)
        return output

    def _stand_in(self, picture):
        # A lesson's saved pictures are searched for answers, so their figures must be today's.
        words = re.sub("<[^>]*>", " ", picture[0]) if "lessons" in self.nodeid else ""
        return " ".join(["[picture", *sorted(set(re.findall(r"\d[\d.,/]*%?", words))), "]"])

    def setup(self):
        self.cleanup = contextlib.ExitStack()
        # Otherwise the first chart on a new machine prints a notice about the font cache.
        importlib.import_module("matplotlib.font_manager")
        scratch = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        home = Path(self.cleanup.enter_context(scratch))
        self.folder = home / "work"
        shutil.copytree(self.path.parent, self.folder, ignore=shutil.ignore_patterns(".*"))
        self.copied = set(self.folder.rglob("*"))
        with pytest.MonkeyPatch.context() as patch:
            patch.delenv("MPLBACKEND", raising=False)
            patch.setenv("IPYTHONDIR", str(home / "ipython"))
            self.kernel = RunningKernel(CURRENT_ENV_KERNEL_NAME, cwd=str(self.folder))

    def teardown(self):
        with self.cleanup:
            super().teardown()


def _unpacked(image):
    return base64.b64decode(image[2]).decode() if image[1] == "svg+xml" else "[picture]"


class WholeNotebook(pytest.Item):
    def __init__(self, *, cells, **node):
        super().__init__(**node)
        self.cells = cells

    def reportinfo(self):
        return self.path, 0, f"the {self.name} of {self.path.name}"


class SavedState(WholeNotebook):
    def runtest(self):
        # nbval runs a cell that was saved unrun, but passes whatever it prints.
        faults = [
            f"{each.name} was saved without being run. Run it, or tag it nbval-ignore-output."
            for each in self.cells
            if each.cell.execution_count is None and each.cell.source and each.options["check"]
        ]
        if "widgets" in self.parent.nb.metadata:
            faults.append("Widget state is saved in the notebook. Delete metadata.widgets.")
        if faults:
            pytest.fail("\n".join(faults), pytrace=False)


class SecondRun(WholeNotebook):
    """A save refuses to replace other work, so a notebook that wrote files is run over them."""

    def runtest(self):
        if set(self.parent.folder.rglob("*")) == self.parent.copied:
            return
        for cell in self.cells:
            try:
                cell.runtest()
            except NbCellError:
                pytest.fail(cell.repr_failure(pytest.ExceptionInfo.from_current()), pytrace=False)
