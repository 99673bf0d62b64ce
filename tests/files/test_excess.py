"""How long each refusal takes is measured by `tests/benchmarks/bench_limits.py`."""

import tracemalloc

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom
from ghoulash_lab.files import MAX_FILE_BYTES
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


def test_dots_in_text_and_remarks_are_no_deep_key(tmp_path):
    dotted, file = "a." * 300, tmp_path / "dots.toml"
    file.write_text(f'game = "house-hunter"\ntitle = “{dotted}” # {dotted}', encoding="utf-8")
    assert gl.game(file).title == dotted


def test_a_huge_table_that_is_no_study_is_refused_unread(tmp_path):
    pl.DataFrame({"a": [1]}).write_parquet(file := tmp_path / "other.parquet")
    content = file.read_bytes()
    with file.open("r+b") as stream:
        stream.seek(2 * MAX_FILE_BYTES)
        stream.write(content)
    tracemalloc.start()
    try:
        with pytest.raises(gl.FileError, match="no study's header"):
            gl.Study.load(file)
        assert tracemalloc.get_traced_memory()[1] < file.stat().st_size
    finally:
        tracemalloc.stop()


def test_far_cells_that_are_only_formatted_do_not_count(tmp_path):
    padding = workbooks.ods_row('<table:table-cell table:number-columns-repeated="999"/>', 999_000)
    books = {
        "a.ods": workbooks.ods(more=padding),
        "a.xlsx": xlsx_with(b'<row r="99999"><c r="ZZ99999" s="0"></c></row>'),
    }
    for name, content in books.items():
        (tmp_path / name).write_bytes(content)
        assert classroom.read_choices(tmp_path / name)["zone"].to_list() == [3, 1]
