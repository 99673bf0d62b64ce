"""Each figure in docs/limits.md is followed by a comment that names its constant."""

import pkgutil
import re
from pathlib import Path

import pytest

import ghoulash_lab as gl
from tests.rule_sets import RULE_SETS

PAGE = (Path(__file__).parents[2] / "docs" / "limits.md").read_text(encoding="utf-8")
ROWS = dict(re.findall(r"^\| ([^*|]+) \| (.*) \|$", PAGE.partition("|---|---|\n| **")[2], re.M))
TURN_CAPS = "`turn_cap`"


def figures(cell):
    return [int(figure.replace(",", "")) for figure in cell.partition("<!--")[0].split(";")]


@pytest.mark.parametrize("what", [what for what in ROWS if what != TURN_CAPS])
def test_a_stated_limit_is_the_code_s(what):
    names = re.search("<!--(.*)-->", ROWS[what])[1].split()
    assert figures(ROWS[what]) == [pkgutil.resolve_name(f"ghoulash_lab.{name}") for name in names]


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_the_stated_turn_cap_is_each_game_s(game_id):
    [most] = figures(ROWS[TURN_CAPS])
    assert gl.game(game_id, turn_cap=most).options["turn_cap"] == most
    with pytest.raises(gl.OptionError, match="turn_cap"):
        gl.game(game_id, turn_cap=most + 1)
