"""The site's page for teachers, with only a browser's libraries."""

import base64
import io
import json
import re

import openpyxl
import pytest

from ghoulash_lab import classroom
from ghoulash_lab.classroom.bank import LESSONS
from ghoulash_lab.classroom.papers import class_codes, new_secret, read_secret
from tests.app.pages import Kernel

SECRET = "GCMB-RPCZ-SXSX"
CHOSEN = {"lesson": 1, "students": 3, "secret": ""}


@pytest.fixture(scope="module")
def kernel(tmp_path_factory):
    kernel = Kernel(tmp_path_factory.mktemp("teachers"))
    yield kernel
    kernel.close()


def visit(kernel, lang="en", keep=False):
    outputs = kernel.open("teachers", "class", lang, keep=keep)
    return {output["widget"]: output["state"]["_opening"] for output in outputs}


def paper(kernel, kind, **more):
    [answer] = kernel.ask("papers", kind, **CHOSEN | more)
    return answer


def codes(answer):
    return list(dict.fromkeys(re.findall(r">(\d+[A-Z]{3})<", answer["pages"])))


def sheet(kernel, content, name="a.csv"):
    raw = content if isinstance(content, bytes) else content.encode()
    [state] = kernel.ask("collect", "sheet", name=name, content=base64.b64encode(raw).decode())
    return state


def test_a_secret_gives_the_same_sheets_in_every_release():
    assert class_codes(SECRET, LESSONS[0], 3) == ["1JVK", "2HCF", "3KMN"]
    assert read_secret(" gcmb rpcz–sxsx ") == SECRET
    assert new_secret() != new_secret()


def test_a_printed_code_gives_its_sheet_from_its_letters_and_digits_alone():
    for code in class_codes(SECRET, LESSONS[6], 24):
        typed = " ".join(filter(str.isalnum, code)).lower()
        asked = [question.text for question in classroom.worksheet(7, typed).questions]
        assert asked == [question.text for question in LESSONS[6].questions(code)]


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)
def test_no_sheet_has_a_question_of_the_lessons_page(lesson):
    own = {question.text for question in (*lesson.questions(""), *lesson.steps())}
    for code in class_codes(SECRET, lesson, 30):
        assert not own & {question.text for question in lesson.questions(code)}


def test_only_the_secret_gives_the_key_of_a_sheet(kernel):
    visit(kernel)
    assert "Make the worksheets first" in paper(kernel, "key")["text"]
    sheets = paper(kernel, "sheets")
    [secret] = sheets["secrets"]
    assert secret not in sheets["pages"]
    visit(kernel, "es", keep=True)
    key = paper(kernel, "key")
    assert codes(key) == codes(sheets)
    assert f"Tu secreto es {secret}" in key["pages"]
    for question in classroom.worksheet(1, codes(key)[2], lang="es").questions:
        assert question.written(question.answer) in key["pages"]
        assert question.text not in key["pages"]

    visit(kernel)  # a student's browser
    for typed in (codes(sheets)[0], "1", "=", SECRET[:-1] + "Z", SECRET + "B"):
        assert "not a secret" in paper(kernel, "key", secret=typed)["text"]
    assert codes(paper(kernel, "sheets")) != codes(sheets)
    assert codes(paper(kernel, "key", secret=secret.lower())) == codes(sheets)
    assert secret in paper(kernel, "new secret")["secrets"][:-1]


def test_a_sheet_and_its_columns_are_kept(kernel):
    visit(kernel)
    rounds = "Class 7B\nName;Round 1;Round <2>\nZoë;3;4\nBen;;1\n".encode("cp1252")
    assert sheet(kernel, rounds)["headings"] == ["Round 1", "Round <2>"]
    assert visit(kernel, keep=True)["collect"]["refusal"]
    kernel.ask("collect", "columns", columns=["Round 1", "Round <2>"], sequences=False)
    kept = visit(kernel, "es", keep=True)["collect"]
    assert "Estudiantes: 2. Elecciones: 3." in kept["page"]
    assert kept["notes"] == ["a.csv, bajo 'Round 1': se han omitido las filas sin elección: 4."]
    assert "filas sin elección: 3." in sheet(kernel, "zone,count\n1,4\n,9\n3,2\n,15")["notes"][0]
    assert "page" not in sheet(kernel, "zone\n314152\n")
    [state] = kernel.ask("collect", "columns", columns=[], sequences=True)
    assert "Elecciones: 6." in state["page"]


def test_a_spanish_sheet_offers_its_headings_and_outlasts_the_button(kernel):
    visit(kernel, "es")
    text = "Nombre;Elección 1;Elección 2;Nota\r\nPérez, Lucía;3;4;7,5\r\nIñaki;2;2;5\r\n;;;\r\n"
    *columns, mark = sheet(kernel, text.encode("cp1252"))["headings"]
    assert (columns, mark) == (["Elección 1", "Elección 2"], "Nota")
    kernel.ask("collect", "columns", columns=columns, sequences=False)
    [state] = kernel.ask("collect", "pool", text="")
    assert "Estudiantes: 2. Elecciones: 4." in state["page"]


def test_a_refusal_names_no_argument_of_pythons(kernel):
    visit(kernel, "es")
    book = io.BytesIO()
    openpyxl.Workbook().save(book)
    assert "Guárdalo como CSV" in sheet(kernel, book.getvalue(), "a.xlsx")["refusal"]
    for content in ("a,b\nx,y", "zone,choice\n1,2", "zone\n314152"):
        assert not re.search(r"=|\(|Or ", sheet(kernel, content)["refusal"])
    assert json.loads(kernel.work["collect"]["value"])["requests"][0]["name"] == "a.csv"
