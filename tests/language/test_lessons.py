"""Each lesson's translation is whole, is up to date, and agrees with the English and the board."""

import json
import re
from collections import Counter

import pytest

import ghoulash_lab as gl
from ghoulash_lab.language import figure, say, speaking, translations
from ghoulash_lab.language.lessons import checksum, is_translated, prose, translated
from tests.language.templates import ROOT
from tests.language.test_templates import each_language, refuse

LESSONS = {
    file.stem: json.loads(file.read_text(encoding="utf-8"))["cells"]
    for file in sorted((ROOT / "notebooks" / "lessons").glob("*.ipynb"))
}
ENGLISH = {
    "".join(cell["source"]): name
    for name, cells in LESSONS.items()
    for cell in cells
    if cell["cell_type"] == "markdown"
}
FORMULA = re.compile(r"\$\$?([^$]+)\$\$?")
# The prose sets these in bold as its own words, though some widget has them too.
NO_BUTTONS = {"Forgetful"}


def pairs(lang):
    known = prose(lang)
    return [(text, known[checksum(text)]) for text in ENGLISH if checksum(text) in known]


@each_language
def test_every_cell_is_translated_as_it_now_stands(lang):
    lines = [
        f"# {name}.toml\n{checksum(text)} = '''\n{text}\n'''"
        for text, name in ENGLISH.items()
        if checksum(text) not in prose(lang)
    ]
    refuse(f"Translate these in ghoulash_lab/language/{lang}/lessons:", lines)
    refuse("No cell has these checksums now:", sorted(prose(lang).keys() - map(checksum, ENGLISH)))


@each_language
def test_the_figures_agree(lang):
    for english, other in pairs(lang):
        theirs = re.findall(r"\d+(?:[.,\u00a0]\d+)*(?:\s?%)?", FORMULA.sub("", other))
        ours = re.findall(r"\d+(?:[.,]\d+)*%?", FORMULA.sub("", english))
        with speaking(lang):
            assert Counter(theirs) == Counter(map(figure, ours)), other


def test_the_spanish_formulas_differ_only_in_their_words_and_marks():
    def formulas(text):
        return [re.sub(r"\\text\{[^}]*\}", "…", each) for each in FORMULA.findall(text)]

    def in_spanish(formula):
        formula = formula.replace("{,}", r"\,").replace(r"\%", r"\,\%")
        return re.sub(r"(?<=\d)\.(?=\d)", "{,}", formula)

    for english, spanish in pairs("es"):
        assert formulas(spanish) == [in_spanish(each) for each in formulas(english)]


@each_language
def test_the_paragraphs_lists_tables_and_code_agree(lang):
    def shape(text):
        starts = [
            re.match(r"[#>|-]*|$", line)[0] + "|" * line.count("|") for line in text.split("\n")
        ]
        return starts, text.count("*"), re.findall("`[^`]*`", text)

    for english, other in pairs(lang):
        assert shape(other) == shape(english), other


@each_language
def test_a_button_is_named_as_the_widget_names_it(lang):
    named = set()
    for english, other in pairs(lang):
        for label in re.findall(r"\*([A-Z][^*]+)\*", english):
            with speaking(lang):
                if run := re.fullmatch(r"Run ([\d,]+)", label):
                    wanted = say("Run {trials}", trials=figure(run[1]))
                elif label in translations(lang) and label not in NO_BUTTONS:
                    wanted = say(label)
                else:
                    continue
            assert f"*{wanted}*" in other
            named.add(label)
    assert named >= {"Run 10,000", "Show the answer", "Use a kit at", "Cannot tell"}


@pytest.mark.parametrize("name", LESSONS)
def test_a_lesson_keeps_its_code_and_says_who_translated_it(name):
    cells, before = LESSONS[name], json.dumps(LESSONS[name])
    spanish = translated(cells, "es")
    assert json.dumps(cells) == before
    assert "modelo de IA" in spanish[0]["source"]
    for ours, theirs in zip(cells, spanish, strict=True):
        assert theirs["metadata"] == ours["metadata"]
        if ours["cell_type"] == "code":
            assert theirs["source"] == "".join(ours["source"]).replace('= "en"', "= 'es'")
        else:
            assert theirs["source"] != "".join(ours["source"])


def test_a_lesson_that_a_teacher_changed_stays_as_written():
    cells = [*LESSONS["01-third-shot"], {"cell_type": "markdown", "source": "Homework: page 12."}]
    assert not is_translated(cells, "es")
    for ours, theirs in zip(cells, translated(cells, "es"), strict=True):
        assert theirs["source"] == "".join(ours["source"]).replace('= "en"', "= 'es'")


def test_english_is_left_alone_and_an_unknown_language_is_refused():
    cells = LESSONS["02-long-run"]
    assert translated(cells, "en")[0]["source"] == "".join(cells[0]["source"])
    with pytest.raises(gl.OptionError, match="Unknown lang"):
        translated(cells, "../es")
