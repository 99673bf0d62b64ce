"""Bytes become the text that was typed, though only a name or two tells the encoding."""

import subprocess
import sys
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab.files import decoded

NAMES = [
    *(("cp1252", [name, "Bo"]) for name in ("Zoë", "José", "Inês", "Åsa", "Émile", "Al’s", "5€")),
    ("cp1251", ["Иван", "Мария"]),
    ("cp932", ["さくら", "ひろし"]),
    ("gbk", ["小明", "王伟"]),
    ("cp1252", ["Adrián", "Jesús"]),
    ("cp1252", ["Léo", "Léa"]),
    *(
        (encoding, ["Łucja 🔥", "太郎"])
        for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
    ),
]


@pytest.mark.parametrize(("encoding", "names"), NAMES)
def test_names_are_read_as_typed(encoding, names, tmp_path):
    text = f"game: house-hunter\nnames: {', '.join(names)}\nhide unknown\n"
    (file := tmp_path / "typed.txt").write_bytes(text.encode(encoding))
    assert list(gl.Replay.load(file).names) == names


@pytest.mark.parametrize(
    "text",
    ["", "3", "BMI,Zone\n21,3", "ID3,Zone", "C+AGE-", "~{<:~}", "ZoÃ«", "# coding: cp1251\nZoë"],
)
def test_utf8_that_looks_like_something_else_is_utf8(text):
    assert decoded(text.encode(), Path("a.txt")) == text


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252"])
def test_one_accent_at_the_end_of_a_long_file_is_read(encoding):
    text = "hide unknown\n" * 30_000 + "comment: café"
    assert decoded(text.encode(encoding), Path("a.txt")) == text


def test_a_sheet_of_spanish_names_is_not_taken_for_cyrillic():
    names = ["María", "Raúl", "Óscar", "Begoña", "Iván", "Lucía", "Tomás", "Sofía"]
    text = "Nombre;Zona\n" + "".join(f"{name};3\n" for name in names)
    assert decoded(text.encode("cp1252"), Path("a.csv")) == text


def test_bundled_data_needs_no_detector():
    code = (
        "import sys, ghoulash_lab as gl; gl.odds.weak_spot(); gl.odds.beat_ghoul('3', strength=2);"
        "gl.game('house-hunter'); print('chardet' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"
