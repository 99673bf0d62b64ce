from collections import Counter
from fractions import Fraction
from itertools import pairwise, product
from random import Random

import openpyxl
import pytest
from scipy import stats

from ghoulash_lab import GhoulashError
from ghoulash_lab.classroom import bias, pool, randomness, read_choices
from ghoulash_lab.games.paper.codes import encode

ZONES = [3, 1, 6]
SHEETS = {
    "clean": "zone\n3\n1\n6\n",
    "scientific": "zone\n3E+00\n1.00E+00\n6\n",
    "no heading": "3\n1\n6",
    "semicolons": "Nombre;ZONA\r\nPérez, José;3,0\r\nÑu;1\r\nAna;6\r\n",
    "tabs": "name\t Weak_Spot \na\t3.0\nb\t 1 \nc\t6\n",
    "title": "Weak spot survey, class 4\n\nname,choice\na,3\n\n,\nb,1\nc,6\n\n",
    "title that is a heading": "Zone,\nid,zone\n1,3\n2,1\n3,6\n",
    "title over one column": "Choice\nzone\n3\n1\n6\n",
    "form": 'Timestamp,Time zone,Which zone?,Why\nx,UTC,Zone 3,"a,\nb"\nx,UTC,1,\nx,UTC,6,c',
    "sep line": "sep=;\nname;Punto débil\na;3\nb;1\nc;6\n",
    "repeated header": "name,zone\na,3\nname,zone\nb,1\nc,6\n",
    "student codes": "code,zone\n1,3\n2,1\n3,6\n",
}


def written(tmp_path, text, encoding="utf-8"):
    file = tmp_path / "class.csv"
    file.write_bytes(text.encode(encoding))
    return file


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for name, cells in sheets.items():
        sheet = book.create_sheet(name)
        for place, value in cells.items():
            sheet[place] = value
    book.save(tmp_path / "class.xlsx")
    return tmp_path / "class.xlsx"


@pytest.mark.parametrize("name", SHEETS)
def test_sheets_as_teachers_save_them(tmp_path, name):
    for encoding in ("utf-8", "utf-8-sig", "cp1252", "utf-16"):
        table = read_choices(written(tmp_path, SHEETS[name], encoding))
        assert table.to_dict(as_series=False) == {"entry": [1, 2, 3], "zone": ZONES}


@pytest.mark.parametrize(
    ("text", "mend"),
    [
        ('Title\n\nname,zone\n"a\nb",3\n\nc,7\n', "row 6 holds '7'"),
        ("zone\n3\n3,5\n", "row 3 holds '3,5'"),
        ("zone\n3\n33\n3.5\nhead\n", "row 3 holds '33'; row 4 holds '3.5'; row 5 holds 'head'"),
        ("zone\n314152\n", "sequences=True"),
        ("name,zones\na,3 1 4\n", "sequences=True"),
        ("name,age,zone\nLee, Ann,5,3\n", "row 2 has more cells"),
        ('name,zone\na,1\n"b,2\nc,3\n', "row 3 has a quotation mark"),
        ("Which zone?\nZone 7\nZone 3\n", "row 2 holds 'Zone 7'"),
        ("zone\n7\n3\nzone\n1\n", "row 2 holds '7'"),
        ("name,pick\na,3\n", "column="),
        ("zone,choice\n1,2\n", "two columns"),
        ("name,zone\n", "no choices"),
        ("", "is empty"),
        ("zone\n" + "1\n" * 100_001, "limit"),
    ],
    ids=range(14),
)
def test_a_bad_sheet_is_reported(tmp_path, text, mend):
    with pytest.raises(GhoulashError, match=mend):
        read_choices(written(tmp_path, text))


def test_a_named_column_sequences_and_absent_students(tmp_path):
    file = written(tmp_path, "name,zone,My Pick\na,1,31\nb,1,\nc,1,6\n")
    with pytest.warns(UserWarning, match="no choice: 3"):
        table = read_choices(file, "my pick", sequences=True)
    assert table.rows() == [(1, 3), (1, 1), (2, 6)]


def test_a_row_may_hold_a_choice_for_each_round(tmp_path):
    file = written(tmp_path, "name,Round 1,Round 10,Round 2\na,3,4,1\nb,,2,6\n")
    with pytest.warns(UserWarning, match="under 'Round 1': left out rows with no choice: 3"):
        table = read_choices(file, ["Round 1", "Round 2", "Round 10"])
    assert table.rows() == [(1, 3), (1, 1), (1, 4), (2, 6), (2, 2)]
    for column in (["Round 2", "round 2"], [], ["Round 1", 2]):
        with pytest.raises(GhoulashError, match="column"):
            read_choices(file, column)


def test_bias_reads_a_sheet_itself(tmp_path):
    file = written(tmp_path, SHEETS["clean"])
    assert bias(file).counts == bias(str(file)).counts == bias(read_choices(file)).counts
    with pytest.raises(GhoulashError, match=r"Cannot read .*lost\.xlsx"):
        bias(str(tmp_path / "lost.xlsx"))
    with pytest.raises(GhoulashError, match=r"read_choices\(path, column="):
        bias(file, column="zone")


def test_excel(tmp_path):
    cells = {"B3": "Our class", "B5": "Name", "C5": "Zone", "C6": 3, "C8": "1", "C9": 6.0}
    assert read_choices(workbook(tmp_path, one=cells))["zone"].to_list() == ZONES
    both = workbook(tmp_path, one=cells, two=cells | {"C10": True})
    with pytest.raises(GhoulashError, match="sheet="):
        read_choices(both)
    with pytest.raises(GhoulashError, match="sheet 'two': row 10 holds 'True'"):
        read_choices(both, sheet="TWO")
    with pytest.raises(GhoulashError, match="limit"):
        read_choices(workbook(tmp_path, one=cells | {"Z100000": 1}))
    both.write_bytes(both.read_bytes()[:500])
    with pytest.raises(GhoulashError, match="damaged"):
        read_choices(both)


def test_a_pasted_column_may_bring_its_heading():
    for heading in ("Zone", "Which weak spot (1-6)?", "Código"):
        assert pool(f"{heading}\n3\n4").rows() == [(1, 3), (2, 4)]
    assert pool(f"my code ({encode([3])})\n4").rows() == [(1, 3), (2, 4)]
    assert pool("Zone 3\n4").rows() == [(1, 3), (2, 4)]
    for lost in ("Zone 7\n4", "3\nzone"):
        with pytest.raises(GhoulashError, match="Line"):
            pool(lost)


def test_pooling_drops_names_and_reports_lines():
    one, two = encode([3, 1]), encode([6])
    expected = [(1, 3), (1, 1), (2, 6), (3, 2), (3, 2)]
    assert pool(f"10:32 Ghita: {one} thanks\n\n{two.lower()}\n22").rows() == expected
    assert pool([one, 6, [2, 2]]).rows() == expected
    with pytest.raises(GhoulashError, match=r"Line 2: .*mistyped.*Line 3: .*zone 7"):
        pool(f"{one}\n{two[:-1]}\n17")


@pytest.mark.parametrize(("zones", "size"), [(2, 9), (3, 7), (6, 5)])
def test_exact_p_values_against_every_run(zones, size):
    runs = list(product(range(zones), repeat=size))
    tallies = Counter(tuple(run.count(zone) for zone in range(zones)) for run in runs)
    odd = {counts: randomness.chi_square(counts) for counts in tallies}
    for counts in tallies:
        as_odd = sum(ways for other, ways in tallies.items() if odd[other] >= odd[counts])
        assert randomness.evenness(counts, 0).exact == Fraction(as_odd, len(runs))
    repeats = Counter(sum(a == b for a, b in pairwise(run)) for run in runs)
    for seen in repeats:
        tails = [sum(n for r, n in repeats.items() if side * (r - seen) >= 0) for side in (1, -1)]
        expected = min(1, Fraction(2 * min(tails), len(runs)))
        assert randomness.repetition(seen, size - 1, zones).exact == expected


def test_a_large_class_is_simulated_with_an_interval():
    counts = [520, 470, 500, 540, 480, 490]
    test = bias(counts=counts, seed=1).favourites
    assert test.exact is None
    assert test.interval[0] - 0.003 < stats.chisquare(counts).pvalue < test.interval[1] + 0.003
    assert test == bias(counts=counts, seed=1).favourites
    assert "95% interval" in str(bias(counts=counts))


def test_random_classes_are_seldom_accused():
    rng = Random(1)
    classes = ([[rng.randint(1, 6) for _ in range(6)] for _ in range(5)] for _ in range(200))
    assert sum(bias(entries).biased for entries in classes) <= 15


def test_going_round_the_zones_has_no_favourite_and_is_caught():
    found = bias(["123456123456", "654321654321", "135246135246"])
    assert found.favourites.exact == 1
    assert found.repetition.exact == 2 * Fraction(5, 6) ** 33
    assert found.biased
    assert "saved 0.50 on these choices" in " ".join(str(found).split())


def test_the_sample_its_table_and_its_chart():
    table = read_choices("made-up-class")
    found = bias(table, lang="es")
    assert repr(found) == "Bias(560 choices, not random)"
    assert "No es azar" in found._repr_html_()
    assert found.to_polars()["count"].to_list() == [(table["zone"] == z).sum() for z in range(1, 7)]
    axes = found.plot().axes[0]
    assert tuple(bar.get_height() for bar in axes.containers[0]) == found.counts
    assert axes.get_xlabel() == "Zona"


def test_a_verdict_does_not_overclaim():
    assert "does not show" in str(bias(counts=[5] * 6))
    assert "pasted twice" in " ".join(str(bias(["31415263"] * 2)).split())
