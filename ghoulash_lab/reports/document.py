"""`Document`: a finished report, to show, to print or to save."""

from collections.abc import Sequence
from pathlib import Path

import polars as pl

from ghoulash_lab.errors import FileError, known_keywords, shown
from ghoulash_lab.files import AsProduct, FilePath, as_path, check_place, write
from ghoulash_lab.probability.page import Page, Part, Quiet, Step, Text, Title
from ghoulash_lab.reports import page
from ghoulash_lab.reports.contents import Contents
from ghoulash_lab.studies.estimates import frame

ENDINGS = (".html", ".htm")


def check_file(path: FilePath, inputs: Sequence[FilePath], overwrite: bool) -> AsProduct:
    """Refuse now whatever can be refused before there is a report to write."""
    if not (name := as_path(path).name).casefold().endswith(ENDINGS):
        raise FileError(
            f"A report is a web page, so {shown(name)} must end in .html. For a PDF, print it "
            "from a browser."
        )
    check_place(path, kind := AsProduct(ENDINGS, tuple(inputs)), overwrite=overwrite)
    return kind


class Document:
    """A report. End a cell with it, or `save` it.

    `code` repeats its games. `stopped` is "complete", or why an audit was cut short.
    """

    def __init__(
        self,
        contents: Contents,
        code: str,
        stopped: str = "complete",
        trials: pl.DataFrame | None = None,
        inputs: Sequence[FilePath] = (),
    ) -> None:
        self.code, self.stopped = code, stopped
        self._contents, self._trials, self._inputs = contents, trials, inputs

    @known_keywords
    def save(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write one HTML file, which works offline and prints well."""
        kind = check_file(path, self._inputs, overwrite)
        content = page.whole_file(self._contents).encode(errors="replace")
        return write(path, content, kind, overwrite=overwrite)

    def summary(self) -> Page:
        """The findings alone, for `print`."""
        contents = self._contents
        parts: list[Part] = [Title(contents.title), Quiet(contents.byline)]
        parts += [Text(contents.missing)] if contents.missing else []
        for number, finding in enumerate(contents.findings, 1):
            parts += [Step(f"{number}. {finding.headline}"), Text(finding.statement)]
            if finding.label:
                parts.append(Quiet(f"{page.label_text(finding)}. {finding.support}"))
        return Page(parts)

    @property
    def findings(self) -> pl.DataFrame:
        """A row for each finding. `label` is "holds throughout", "depends" or "not yet known"."""
        rows = [
            (n, f.topic or None, f.headline, f.statement, f.label or None, list(f.depends_on))
            for n, f in enumerate(self._contents.findings, 1)
        ]
        texts = dict.fromkeys(("topic", "headline", "statement", "label"), pl.String)
        columns = {"finding": pl.Int64, **texts, "depends_on": pl.List(pl.String)}
        return frame(rows, columns)

    def to_polars(self) -> pl.DataFrame:
        """A row for each trial of each finding of an audit. For your own results, `findings`."""
        return self.findings if self._trials is None else self._trials.clone()

    def _repr_html_(self) -> str:
        return page.fragment(self._contents)

    def __repr__(self) -> str:
        short = "" if self.stopped == "complete" else f", stopped={self.stopped!r}"
        return f"Document({self._contents.title!r}, findings={len(self._contents.findings)}{short})"
