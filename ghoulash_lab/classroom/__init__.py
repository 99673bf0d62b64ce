"""A probability course: checked answers, worksheets, and the class's own choices as data."""

import importlib
from typing import TYPE_CHECKING, Any

from ghoulash_lab.classroom.paper_charts import charts
from ghoulash_lab.classroom.pastes import pool
from ghoulash_lab.classroom.randomness import bias
from ghoulash_lab.classroom.sheets import read_choices
from ghoulash_lab.classroom.verdicts import check
from ghoulash_lab.classroom.worksheets import answers, worksheet

if TYPE_CHECKING:
    from ghoulash_lab.classroom.exercises import collect, derive, practice, predict

__all__ = [
    "answers",
    "bias",
    "charts",
    "check",
    "collect",
    "derive",
    "pool",
    "practice",
    "predict",
    "read_choices",
    "worksheet",
]

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        # The widgets load anywidget, so they wait until one is asked for.
        if name in __all__:
            return getattr(importlib.import_module(f"{__name__}.exercises"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
