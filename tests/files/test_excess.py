"""How long each refusal takes is measured by `tests/benchmarks/bench_limits.py`."""

import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom
from tests.files import workbooks
from tests.files.excess import CASES, room, xlsx_with
from tests.files.samples import FEW_THINGS


@pytest.mark.parametrize("name", CASES)
def test_too_much_is_refused_in_a_short_message(name, tmp_path):
    said, case = CASES[name]
    attempt = case(tmp_path)
    with pytest.raises(gl.GhoulashError, match=said) as refusal:
        attempt()
    assert len(str(refusal.value)) < 600
    for file in tmp_path.iterdir():
        file.unlink()


@pytest.mark.parametrize("suffix", [".ghoul.json", ".txt"])
def test_a_game_at_the_limits_can_be_saved_and_opened(suffix, tmp_path):
    game = gl.game(
        "house-hunter", drawing=room(60, 60, 16), map="m" * 9999, title="t" * 200, **FEW_THINGS
    )
    saved = gl.Match(game, seed=0).replay.save(tmp_path / f"large{suffix}")
    assert gl.Replay.load(saved).game.options == game.options


def test_far_cells_that_are_only_formatted_do_not_count(tmp_path):
    padding = workbooks.ods_row('<table:table-cell table:number-columns-repeated="999"/>', 999_000)
    books = {
        "a.ods": workbooks.ods(more=padding),
        "a.xlsx": xlsx_with(b'<row r="99999"><c r="ZZ99999" s="0"></c></row>'),
    }
    for name, content in books.items():
        (tmp_path / name).write_bytes(content)
        assert classroom.read_choices(tmp_path / name)["zone"].to_list() == [3, 1]
