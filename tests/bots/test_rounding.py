"""A seed gives the same game in every Python, though 3.12 changed how `sum` rounds floats."""

import builtins
import sys

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.bots import BLOCK, around


@pytest.fixture
def sums_of_floats(monkeypatch):
    """Where the package adds up floats with `sum`, and not with `math.fsum`."""
    places, plain_sum = set(), sum

    def watched(terms, start=0):
        terms = list(terms)
        total = plain_sum(terms, start)
        # Two terms round alike either way.
        if type(total) is float and len(terms) + bool(start) > 2:
            caller = sys._getframe(1)
            if caller.f_globals["__name__"].startswith("ghoulash_lab"):
                places.add(f"{caller.f_globals['__name__']}:{caller.f_lineno}")
        return total

    monkeypatch.setattr(builtins, "sum", watched)
    return places


@pytest.mark.parametrize("name", gl.list_games())
def test_no_choice_rests_on_how_sum_rounds(name, sums_of_floats):
    match = gl.Match(name, seed=2)
    for step in range(150):
        if match.result is None:
            for bot in [*match.game.bots.named, "search:24"] if step % 30 == 29 else []:
                match.ask(bot)
            match.play(match.ask("greedy"))
    assert sums_of_floats == set()


def test_equal_worths_tie_in_whatever_order_they_lie():
    one_way = dict(zip(BLOCK, [0.1, 0.2, 0.3], strict=False))
    other_way = dict(zip(BLOCK, [0.3, 0.2, 0.1], strict=False))
    assert around(one_way, 0) == around(other_way, 0) == 0.6
