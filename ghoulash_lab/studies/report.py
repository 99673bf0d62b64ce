"""What every answer drawn from several studies can do."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from pathlib import Path

import polars as pl

from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.page import Page
from ghoulash_lab.provenance import Assumption
from ghoulash_lab.studies.spreadsheet import write_csv


class Report(ABC):
    # What the games rest on that no rulebook prints.
    assumptions: tuple[Assumption, ...]

    @abstractmethod
    def verdict(self) -> str:
        """The answer in a sentence or two."""

    @abstractmethod
    def summary(self) -> Page:
        """The verdict, the figures and what they rest on: what a notebook shows, for `print`."""

    @abstractmethod
    def to_polars(self) -> pl.DataFrame:
        """The figures, each with its interval and count."""

    def to_csv(self, path: FilePath, *, overwrite: bool = False) -> Path:
        """Write `to_polars()`. No text in it can become a formula."""
        return write_csv(path, self.to_polars(), overwrite)

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()


def assumptions_of(lists: Iterable[Iterable[Assumption]]) -> tuple[Assumption, ...]:
    return tuple(dict.fromkeys(assumption for each in lists for assumption in each))
