"""The explorers that `explore` opens. Each module declares one, as `EXHIBIT`."""

import importlib

from ghoulash_lab.errors import one_of
from ghoulash_lab.widgets.explorers.exhibit import Exhibit

# Named rather than imported, so that opening one loads no other game.
MODULES = {
    "weak-spot": "weak_spot",
    "wounds": "wounds",
    "race": "race",
    "battle": "battle",
    "vast": "vast",
    "trials": "trials",
    "tree": "tree",
    "sum": "sums",
    "chain": "chain",
    "bayes": "bayes",
    "duel": "duel",
}


def exhibit_named(name: str) -> Exhibit:
    module = MODULES[one_of("explorer", name, MODULES)]
    exhibit: Exhibit = importlib.import_module(f"{__name__}.{module}").EXHIBIT
    return exhibit
