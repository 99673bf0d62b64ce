"""A probability course: checked answers, worksheets, and the class's own choices as data."""

import importlib
from typing import TYPE_CHECKING, Any

from ghoulash_lab.classroom.checking import check
from ghoulash_lab.classroom.choices import read_choices
from ghoulash_lab.classroom.findings import bias
from ghoulash_lab.classroom.keys import answers
from ghoulash_lab.classroom.pastes import pool
from ghoulash_lab.classroom.scenario_chart import charts
from ghoulash_lab.classroom.worksheets import worksheet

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
        # The widgets live a layer above, and load anywidget. Only their names are here.
        if name in __all__:
            return getattr(importlib.import_module("ghoulash_lab.widgets.exercises"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__() -> list[str]:
        return list(__all__)
