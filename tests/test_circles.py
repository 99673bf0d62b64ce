"""import-linter holds the layers, but its contracts miss a circle through an `__init__.py`."""

import graphlib

import grimp
import pytest


def test_no_files_import_each_other_in_a_circle():
    """An import counts even if it is inside a function, or only for the type checker."""
    graph = grimp.build_graph("ghoulash_lab", cache_dir=None)
    imports = {
        module: graph.find_modules_directly_imported_by(module) - {module}
        for module in graph.modules
    }
    try:
        graphlib.TopologicalSorter(imports).prepare()
    except graphlib.CycleError as circle:
        pytest.fail(" imports ".join(reversed(circle.args[1])), pytrace=False)
