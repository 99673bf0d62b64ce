"""Each kind of class data gives the right counts, or says why it cannot."""

import re
from collections import Counter

import numpy as np
import pandas as pd
import polars as pl
import pytest

from ghoulash_lab import GhoulashError, classroom, odds
from ghoulash_lab.classroom import bias, pool, read_choices
from ghoulash_lab.games.paper.codes import encode
from tests.classroom.test_choices import workbook, written
from tests.classroom.test_exercises import asker

COUNTS = (2, 5, 9, 7, 0, 3)
RAW = [zone for zone, count in enumerate(COUNTS, 1) for _ in range(count)]
DUEL = [3, 1, 4, 1, 5, 2, 6, 5, 3, 5, 2, 2]
CODE, EARLY, OTHER = encode(DUEL), encode(DUEL[:5]), encode(DUEL[::-1])
TWO = [[3, 1, 4, 1, 5, 2], [6, 2, 5, 3, 4, 1]]


def students(table):
    return [group["zone"].to_list() for _, group in table.group_by("entry", maintain_order=True)]


def rows(form, heading=""):
    """The tally, largest first and with no row for the zone that nobody chose."""
    return heading + "".join(form.format(*pair) + "\n" for pair in Counter(RAW).most_common())


TALLY_SHEETS = [
    rows("{},{}", "Zone,Students\n"),
    rows("{},{}.0", "zone,n\n") + "5,\n",
    rows("{1};Zona {0}", "Votos;Zona\n"),
    rows("{0} - limb,{1},12%", "Weak spot,Number of students,% of students\n") + "Total,26,100%",
    rows("{0},|||,{1},99", "Zone,Tally,Frequency,Cumulative frequency\n"),
    rows("limb,{},{}", "Part,Zone,Total\n") + "Total,,26",
    rows("{},{}", "Zone,Count of Student ID\n") + "Grand Total,26",
    "Class,Zone,Count\nA,1,2\nA,2,5\nA,3,4\nB,3,5\nB,4,7\nB,6,3",
]


@pytest.mark.parametrize("text", TALLY_SHEETS)
def test_a_tally_in_a_sheet_or_pasted_from_one(text, tmp_path):
    file = written(tmp_path, text)
    for given in (file, read_choices(file), text, pool(text.replace(",", "\t"))):
        found = bias(given)
        assert (found.counts, found.students, found.repetition) == (COUNTS, None, None)


def test_a_tally_in_a_workbook(tmp_path):
    cells = {"A1": "Zone", "B1": "Count", "A2": 3, "B2": 12, "A3": 1.0, "B3": 4}
    assert bias(workbook(tmp_path, one=cells)).counts == (4, 0, 12, 0, 0, 0)


@pytest.mark.parametrize("form", ["{}\t{}", "{}: {}", "{}:{:02}", "Zone {} = {}", "Zona {}: {}"])
def test_a_typed_tally(form):
    assert bias(rows(form)).counts == COUNTS


TALLIES = {
    "Counter": Counter(RAW),
    "words": {f"Zone {zone}": count for zone, count in Counter(RAW).items()},
    "polars": pl.Series(RAW).value_counts(sort=True),
    "polars with blanks": pl.Series("zone", [*RAW, None]).value_counts(),
    "polars groups": pl.DataFrame({"zone": RAW}).group_by("zone").len(),
    "polars n": pl.Series("zone", RAW).value_counts(name="n"),
    "pandas": pd.Series(RAW).value_counts(),
    "pandas with blanks": pd.Series([*RAW, None]).value_counts(dropna=False),
    "pandas labels": pd.Series([f"{zone} - limb" for zone in RAW]).value_counts(),
    "pandas rows": pd.DataFrame({"pick": RAW}).value_counts(),
    "pandas groups": pd.DataFrame({"zone": RAW}).groupby("zone").size(),
    "pandas frame": pd.Series(RAW).value_counts().to_frame(),
    "pandas reset": pd.Series(RAW).value_counts().reset_index(),
    "our own": bias(counts=COUNTS).to_polars(),
}


@pytest.mark.parametrize("name", TALLIES)
def test_labels_are_honoured_wherever_a_tally_is_taken(name):
    tally = TALLIES[name]
    assert bias(tally).counts == bias(counts=tally).counts == COUNTS
    assert odds.habit(counts=tally).reply == (3, 4, 2, 6, 1, 5)
    assert odds.duel().reply(hider=tally).choice == (3, 4, 2, 6, 1, 5)
    assert odds.weak_spot(hider=tally, order=[1])[0].exact * len(RAW) == COUNTS[0]
    with pytest.raises(GhoulashError, match="counts="):
        odds.habit(tally)


def test_a_series_with_no_labels_is_a_list_and_one_of_students_is_no_tally():
    assert bias(counts=pd.Series(COUNTS)).counts == COUNTS
    table = pd.DataFrame({"zone": [9, 3, 3, 1]}).query("zone < 7")
    assert bias(table["zone"]).counts == bias(table).counts == (1, 0, 2, 0, 0, 0)
    assert odds.habit(table["zone"]).battles == 3
    with pytest.raises(GhoulashError, match="could be zones"):
        bias(pd.Series({1: 3, 2: 3, 3: 1}))
    with pytest.raises(GhoulashError, match="labels are read as zones"):
        odds.weak_spot(hider=pd.Series(COUNTS).sort_values())
    with pytest.raises(GhoulashError, match="'count'"):
        bias(counts=pool("3\n1"))


def test_a_shooters_orders_keep_their_weights():
    orders = [(3, 2, 1), (1, 2, 3), (1, 2, 3), (1, 2, 3)]
    texts, game = [" ".join(map(str, order)) for order in orders], odds.duel(3)
    for shooter in (
        pd.Series(orders).value_counts(),
        pd.Series(texts).value_counts(normalize=True),
        pd.DataFrame(orders).value_counts(),
        pd.Series(orders, index=[7, 5, 3, 1]),
        pl.Series(texts).value_counts(),
        pl.Series([list(order) for order in orders]).value_counts(),
    ):
        reply = game.reply(shooter=shooter)
        assert (reply.choice, reply.value) == (3, 1.5)
    assert game.reply(shooter=pd.Series([2, 3, 1]).sort_values()).choice == 3


def test_percentages_are_no_tally_but_do_for_a_hider(tmp_path):
    shares = [
        pd.Series([1, 2, 2, 2]).value_counts(normalize=True),
        pl.Series("zone", [1, 2, 2, 2]).value_counts(normalize=True),
        {1: "25%", 2: "75%"},
    ]
    for given in shares:
        assert odds.weak_spot(hider=given)[0].exact == 0.75
    sheets = ["Zone,%\n1,25\n2,75", "Zone,Students\n1,25%\n2,75%", "Zone,Count\n1,0.25\n2,0.75"]
    for given in [*shares, *sheets, "1\t25%\n2\t75%"]:
        with pytest.raises(GhoulashError, match="Counts are needed"):
            bias(given)
    for text in sheets:
        with pytest.raises(GhoulashError, match="Counts are needed"):
            bias(written(tmp_path, text))


QUIZ = "Id,Total points,Your zone?,Points - Your zone?,Feedback - Your zone?\n"
EXPORTS = [
    QUIZ + "1,1,3 - chest,1,\n2,1,1 - head,1,\n3,1,6 - leg,1,",
    "Time,Zone,Zone [Score]\n9:01,Chest (3),1\n9:02,Head (zone 1),1\n9:03,6) leg,0",
    'Date,Q1\nDay,Which zone?\n"{""ImportId"":""d""}","{""ImportId"":""QID1""}"\n1,3\n1,1\n1,6',
    "Respondent ID,Which zone?\n,Response\n771,3\n205,1\n318,6",
    "Response,Group,Q01_Zone\n101,,3 : Zone 3\n102,,1 : Zone 1\n103,,6 : Zone 6",
    "Zone survey\n1. Pick a zone\n3. chest\n1. head\n6. leg",
    "name,age,zone\nAna,14,3\nBen,15,1\nCy,14,6",
    "No.,zone\n1,3\n2,1\n3,6",
]


@pytest.mark.parametrize("text", EXPORTS)
def test_exports_of_quizzes_and_surveys(text, tmp_path):
    assert students(read_choices(written(tmp_path, text))) == [[3], [1], [6]]


@pytest.mark.parametrize(("text", "column"), [(EXPORTS[0], "Your zone?"), (EXPORTS[2], "Q1")])
def test_an_export_with_its_column_named(text, column, tmp_path):
    assert students(read_choices(written(tmp_path, text), column)) == [[3], [1], [6]]


@pytest.mark.parametrize(
    ("text", "why"),
    [
        (QUIZ + "1,1,chest,1,\n2,1,head,1,", "row 2 holds 'chest'"),
        ("Zone,Sure of the zone\nchest,4\nhead,5", "row 2 holds 'chest'"),
        ("Zone\n1 : Zone 3\n3 - or 4", "row 2 holds '1 : Zone 3'; row 3"),
        (rows("{},{}", "Zone,Kids\n"), "may be a tally, with its counts under 'Kids'"),
        (rows("{},{}", "Zone,Class 7B\n"), "may be a tally, with its counts under 'Class 7B'"),
        (rows("{0},{1},{1}", "Zone,Grupo A,Grupo B\n"), "may be a tally"),
        (rows("{0},{1},{1}", "Zone,Count A,Count B\n"), "may be a tally"),
        (rows("{},|||", "Zone,Tally\n"), "may be a tally"),
        (rows("{},", "zone,n\n"), "may be a tally"),
        ("Zone,Word count\n3,40\n3,12", "may be a tally"),
        ("Zone,Count\n1,4\n2,lots", "Zone 2 has 'lots'"),
        ("Zone,Count\n1,999999999", "limit"),
    ],
)
def test_a_sheet_that_is_unclear_says_why(text, why, tmp_path):
    with pytest.raises(GhoulashError, match=why):
        bias(written(tmp_path, text))


@pytest.mark.parametrize(
    "text",
    [
        "1\t314152\n2\t625341",
        "1 314152\n2 625341",
        "4\t314152\n17\t625341",
        "1. 3 1 4 1 5 2\n2) 625341",
        "Ana: 314152\nPérez, José: 6 2 5 3 4 1",
        "Student 1\t314 152\nBen 625341",
        "1\tAna\t314152\n2\tBen\t625341",
        "Name\tChoices\tPoints\nAna\t314152\t1\nBen\t625341\t1",
        "Response,Group,Q01_Zone\n101,,314152\n102,,625341",
        "Time\tZones\tPoints\n9:01\t314152\t1\n9:02\t625341\t1",
        "[3/2/26, 9:01:12] Ana: 314152\n[3/2/26, 9:01:30] Ben: hi\n[3/2/26, 9:02:00] Ben: 625341",
    ],
)
def test_names_and_the_numbers_of_rows_are_no_choices(text):
    assert students(pool(text)) == TWO


def test_rows_that_only_look_numbered_or_tallied():
    assert students(pool("1\t314152")) == students(pool("3 1 4 1 5 2")) == TWO[:1]
    assert students(pool([[1, 3, 4], [2, 5, 5]])) == [[1, 3, 4], [2, 5, 5]]
    assert students(pool("1\n2\n3\n4\n5\n6")) == [[1], [2], [3], [4], [5], [6]]
    assert students(pool("".join(f"{row}\t3\n" for row in range(1, 9)))) == [[3]] * 8


@pytest.mark.parametrize(
    "text",
    [
        f"09:01:12 From A to Everyone:\n\t{CODE}\n09:01:20 From B to Everyone:\n"
        f'\tReacted to "{CODE}" with 👍\n09:02:00 From B to Everyone:\n'
        f'\tReplying to "{CODE[:9]}..."\n\n\tI had 2 repeats\n09:03:00 From C to Everyone:\n\t5',
        f'09:01:12 From A : {CODE}\n09:01:20 From B : Reacted to "{CODE}" with 👍',
        f"3/2/26, 9:01 - Ana: {EARLY}\n3/2/26, 9:04 - Ben: 100% sure\n3/2/26, 9:05 - Ana: {CODE}",
        f"Ana\n9:01 AM\n{CODE}\nBen\n9:02 AM\nHa reaccionado a “{CODE}” con 👍",
        f"Ana\n9:01\n{CODE}\nIñaki\n9:02\nno me sale",
        f"{EARLY}\n{CODE}\n{CODE.lower()}",
        f"Ana: {CODE}\nAna: {encode(DUEL[:1])}",
        f"Ana: {encode(DUEL[:9])}\nAna again: {CODE}",
    ],
)
def test_a_student_is_counted_once(text, tmp_path):
    assert students(pool(text)) == students(pool(written(tmp_path, text))) == [DUEL]
    if "9:01" in text:
        assert students(read_choices(written(tmp_path, text))) == [DUEL]


def test_a_saved_chat_is_read_or_says_how_to_read_it(tmp_path):
    (file := tmp_path / "chat.txt").write_text(f"9:00 Ms Lee: Which zone?\n9:01 Ana: {CODE}")
    assert bias(str(file)).students == 1
    file.write_text(f"9:01 Ana: {CODE}\n9:02 Ben: {OTHER[:-1]}")
    with pytest.raises(GhoulashError, match=r"chat\.txt, read as a chat: Line 2"):
        bias(file)
    file.write_text(f"Ana: {CODE}\nBen: {OTHER}")
    with pytest.raises(GhoulashError, match=r"pool\(Path"):
        bias(file)


def test_two_students_stay_two(tmp_path):
    assert students(pool(f"Ana: {CODE}\nBen: {CODE}\n{OTHER}")) == [DUEL, DUEL, DUEL[::-1]]
    assert students(pool(f"Ana: {CODE}\nBen: {EARLY}\n31415")) == [DUEL, DUEL[:5], DUEL[:5]]
    file = written(tmp_path, f"Time,Name,Code\n1,Ana,{EARLY}\n2,Ben,{CODE}\n3,Ana,{CODE}")
    assert students(read_choices(file)) == [DUEL, DUEL]


UNCLEAR = [
    ("4, 12, 16, 14, 11, 6", "could be a tally"),
    ("4 12 16 14 11 6", "could be a tally"),
    ("2, 5, 3, 4, 4, 3", "could be a tally"),
    ("4\n12\n16\n14\n11\n6", "could be a tally"),
    ("1 2 3 4 5 6\n2 5 3 4 4 3", "could be a tally"),
    ("Head: 4\nNeck: 12\nChest: 16\nArm: 14\nHip: 11\nLeg: 6", "could be a tally"),
    ("3\t126\n4\t113\n2\t52\n1\t46", "could be a tally"),
    ("1\t3\n2\t5\n3\t3", "the row's number"),
    ("4, 12, 16, 14, 11", "may hold counts"),
    ("1 314152", "the number of a row"),
    ("Ana: 3\nTotal: 3", "Line 2"),
    (f"9:01 Ana: {CODE}\n9:02 Ben: {OTHER[:-1]}", "Line 2: .*mistyped"),
    (f"9:01 Ana: {CODE}\n9:02 Ben: mine is 314152 I think", "Line 2"),
    ("Zone\tChoice\n1\t2", "which column"),
    ("Zone\tKids\n1\t20\n2\t9", "may be a tally"),
    ("Zone\tCount\n1\t0", "is 0"),
    ("Zone\tCount\n1\t2.5", "whole numbers"),
    ("1: 20%", "Counts are needed"),
    ("a\\b\t\x07?\n317", "Line 1.*Line 2: '317' names zone 7"),
    (encode([1], 8), "8 zones"),
    ("1" * 5000, "limit"),
    (("1" * 900 + "\n") * 112, "limit"),
    ("Zone", "no codes"),
]


@pytest.mark.parametrize(("text", "why"), UNCLEAR, ids=range(len(UNCLEAR)))
def test_an_unclear_paste_says_why_in_the_widgets_language(text, why):
    english, spanish = (
        asker(classroom.collect(lang=lang))("pool", text=text)["text"] for lang in ("en", "es")
    )
    assert re.search(why, english)
    assert not re.search(r"\w=|Error|\\[tx\\]|classroom\.", english + spanish)
    assert not re.search(r"\b(?:the|Line|is|are|of|zones?|choices)\b", re.sub("'.*?'", "", spanish))


def test_an_array_that_may_be_a_tally_is_refused():
    for given in ([2, 5, 9, 7, 4, 3], [4, 12, 16, 14, 11, 6], np.array([4, 12, 16, 14, 11, 6])):
        with pytest.raises(GhoulashError, match="tally"):
            bias(given)


def test_the_result_says_how_many_students_it_read():
    text = f"{EARLY}\n{CODE}\n314152"
    assert bias(text).students == 2
    assert "Students: 2. Choices: 18." in str(bias(text))
    assert "A tally. Choices: 26." in str(bias(counts=COUNTS))
    page = asker(classroom.collect(lang="es"))("pool", text=text)["page"]
    assert "Estudiantes: 2. Elecciones: 18." in page


@pytest.mark.parametrize("count", [0, 1, 12, 5000, 99_999])
def test_the_figures_that_do_without_scipy_agree_with_it(count):
    from scipy import stats

    from ghoulash_lab.classroom import randomness
    from ghoulash_lab.probability.estimates import binomial_interval

    theirs = binomial_interval(count, randomness._TRIALS, 0.95)
    assert randomness._interval(count) == pytest.approx(theirs, abs=1e-8)
    band = stats.binom.interval(1 - 0.05 / 6, count + 1, 1 / 6)
    assert randomness.usual_counts(count + 1, 6) == band
