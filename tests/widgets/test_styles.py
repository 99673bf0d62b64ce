"""In a notebook and in the site, one widget's styles stay on the page with every other widget."""

import re
from itertools import permutations

import pytest

from ghoulash_lab.classroom.exercises import Collection
from ghoulash_lab.widgets.board.widget import Board
from ghoulash_lab.widgets.explorers.widget import Explorer


def bare_classes(css):
    """Those that a rule styles wherever they stand."""
    css = re.sub(r"\(.*\)", "()", css)
    return set(re.findall(r"(?m)(?:^|, )(?:\.gl-root )?\.(gl-[\w-]+)(?= \{|,)", css))


@pytest.mark.parametrize(("ours", "theirs"), list(permutations([Board, Explorer, Collection], 2)))
def test_no_widget_styles_a_class_of_another(ours, theirs):
    own, foreign = (set(str(widget._css).splitlines()) for widget in (ours, theirs))
    styled = set(re.findall(r"\.(gl-[\w-]+)", "\n".join(own - foreign)))
    assert bare_classes("\n".join(foreign - own)) & styled == set()
