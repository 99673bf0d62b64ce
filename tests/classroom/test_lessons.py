"""The eight lessons and their notes: their shape, their derivations, and where answers stand."""

import base64
import itertools
import re
from fractions import Fraction
from html import unescape
from pathlib import Path

import nbformat
import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom, odds
from ghoulash_lab.classroom.bank import LESSONS
from ghoulash_lab.cli import main
from tests.classroom.test_exercises import asker, saved

ROOT = Path(__file__).parents[2]
FILES = sorted((ROOT / "notebooks" / "lessons").glob("*.ipynb"))
PARTS = ["Play", "Predict", "Simulate", "Derive", "Practise", "Look back"]
FIGURE = re.compile(r"(?<![\d.,])-?\d+(?:,\d{3})*(?:\.\d+)?(?:/\d+|%)?")
# What a prediction turns on, where no step of the derivation reaches it.
PREDICTED = {5: lambda: odds.sweep(policy="best").win, 8: odds.race}
# A figure that one question is given, and that another's answer happens to round to.
COINCIDENCES = {6: {"30%"}}
each_lesson = pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.number)


def cells_of(lesson, folder=""):
    file = FILES[lesson.number - 1]
    return nbformat.read(file.parent / folder / file.name, 4).cells


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def shown(cells):
    """The words of every saved output, and of the still pictures in them."""
    words = []
    for output in (output for cell in cells for output in cell.get("outputs", ())):
        for kind, text in output.get("data", {"text/plain": output.get("text")}).items():
            assert kind != "image/png", "A picture that cannot be searched."
            if kind.startswith("application/"):
                continue
            for inner in re.findall(r"svg\+xml;base64,([\w+/=]+)", text):
                text += base64.b64decode(inner).decode()
            # An axis's ticks are no answers.
            text = re.sub(r"(?s)<style>.*?</style>|(?<=>)\d*0%(?=</text>)", "", text)
            words.append(text if kind == "text/plain" else unescape(re.sub("<[^>]*>", " ", text)))
    return " ".join(" ".join(words).split())


def leaks(lesson, text):
    """What the text gives away: a figure that would be marked right, or a line of the key."""
    guess, questions = lesson.guess(), (*lesson.steps(), *lesson.questions(""))
    truths = [question.answer for question in questions]
    truths += [float(PREDICTED[lesson.number]())] if lesson.number in PREDICTED else []
    text = re.sub(r"\\t?frac(?:\{(\d+)\}\{(\d+)\}|(\d)(\d))", r" \1\3/\2\4 ", text)
    text = text.replace("\\%", "%").replace("−", "-")
    for option in guess.options:
        text = text.replace(f"○ {option}", "")
    # Small whole numbers are everywhere, and tell nothing.
    figures = {each for each in FIGURE.findall(text) if not re.fullmatch(r"-?\d\d?", each)}
    right = {each for each in figures for truth in truths if classroom.check(each, truth)}
    lines = [guess.settle()[1], *(question.solution for question in questions)]
    return right | {line for line in lines if line in text}


def test_there_are_eight_and_the_guide_links_them_all():
    assert [int(file.name[:2]) for file in FILES] == [lesson.number for lesson in LESSONS]
    guide = (ROOT / "docs" / "teachers.md").read_text(encoding="utf-8")
    links = {(ROOT / "docs" / link).resolve() for link in re.findall(r"\]\(([^)#]+)", guide)}
    assert all(link.is_file() for link in links)
    assert links >= {file.parent / sub / file.name for file in FILES for sub in ("", "teacher")}


@each_lesson
def test_a_lesson_has_its_parts_in_order(lesson):
    cells = cells_of(lesson)
    title, line, _, aims, rules = cells[0].source.split("\n\n")
    assert title.startswith("# ")
    assert re.fullmatch(r"\*Ages \d+ and up · 50 minutes · .+\*", line)
    assert aims.startswith("**Aims.**")
    assert rules.startswith("**The rules.**")

    in_app = [cell for cell in cells if "notebook-only" not in cell.metadata.get("tags", ())]
    page = "\n".join(cell.source for cell in in_app)
    parts = re.findall(r"(?m)^## (.+) · (\d+) minutes$", page)
    assert [name for name, _ in parts] == PARTS
    assert sum(int(minutes) for _, minutes in parts) == 50
    sections = dict(zip(PARTS, page.split("\n## ")[1:], strict=True))
    for part, call in (("Predict", "predict"), ("Derive", "derive"), ("Practise", "practice")):
        assert f"classroom.{call}({lesson.number}, lang=lang)" in sections[part]
    assert "lang=lang" in sections["Simulate"]
    assert "Worked example" in sections["Derive"]
    assert not re.search(r"`|Python|\bcells?\b", prose(in_app))
    assert "> |" not in page, "The app shows a table inside a quotation as plain text."

    worked, own = (cell for cell in cells if cell not in in_app and cell.cell_type == "code")
    assert "Right" in shown([worked])
    assert own.source.startswith('answer = "?"\nclassroom.check(answer, ')


@each_lesson
def test_the_notes_follow_the_lesson(lesson):
    cells, notes = cells_of(lesson), cells_of(lesson, "teacher")
    headings = ["The plan", "The key", "The derivation", "The usual mistakes", "To discuss"]
    assert re.findall(r"(?m)^## (.+)", prose(notes)) == headings
    plan = re.findall(r"(?m)^\| (\d+)–(\d+) \| (.+?) \|", prose(notes))
    timed = [(part, str(int(end) - int(start))) for start, end, part in plan]
    assert timed == re.findall(r"(?m)^## (.+) · (\d+) minutes$", prose(cells))
    task = cells[-1].source.partition("check(answer, ")[2].removesuffix(")")
    assert any(f"truth = {task}\n" in cell.source for cell in notes)


@each_lesson
def test_the_students_copy_holds_no_answer(lesson):
    cells = cells_of(lesson)
    assert leaks(lesson, "\n".join(cell.source for cell in cells)) == set()
    assert leaks(lesson, shown(cells)) == COINCIDENCES.get(lesson.number, set())


@each_lesson
def test_the_key_is_computed_and_never_typed(lesson):
    notes = cells_of(lesson, "teacher")
    assert leaks(lesson, "\n".join(cell.source for cell in notes)) == set()
    key = shown(notes)
    for question in (*lesson.steps(), *lesson.questions("")):
        assert question.solution in key
    assert lesson.guess().settle()[1] in key


def test_no_question_states_the_variance_that_lesson_two_derives():
    lesson, variance = LESSONS[1], str(odds.weak_spot().variance())
    assert not [each for each in (*lesson.steps(), *lesson.questions("")) if variance in each.text]


@each_lesson
def test_the_key_lists_a_wrong_answer_once_and_answers_the_closing_question(lesson):
    for question in (*lesson.steps(), *lesson.questions("")):
        values = [slip.value for slip in question.slips]
        assert len(set(values)) == len(values)
    assert "**The closing question.**" in prose(cells_of(lesson, "teacher"))


def test_the_search_finds_an_answer_in_any_form():
    assert leaks(LESSONS[3], r"It is 54.6\%, or $\frac{4249}{7776}$, and z = −0.12 of 15.") == {
        "54.6%",
        "4249/7776",
        "-0.12",
    }
    still = gl.explore("sum", battles=6)._repr_mimebundle_()[0]
    assert "54.6%" in leaks(LESSONS[3], shown([{"outputs": [{"data": still}]}]))


def share(cases, wanted):
    cases = list(cases)
    return Fraction(sum(map(wanted, cases)), len(cases))


def test_the_steps_agree_with_counting_every_case():
    def battles(n):
        return itertools.product(range(6), repeat=n)

    def answers(number, *steps):
        return [LESSONS[number - 1].steps()[step - 1].answer for step in steps]

    orders = list(itertools.permutations(range(6)))
    third = [order for order in orders if 0 not in order[:2]]
    assert answers(1, 2, 3, 4) == [
        Fraction(len(third), len(orders)),
        share(third, lambda order: order[2] == 0),
        share(orders, lambda order: order[2] == 0),
    ]
    assert answers(2, 1, 2) == [share(range(6), lambda w: w), share(range(6), lambda w: w * w)]
    assert answers(3, 4, 5) == [
        gl.explore("trials", experiment="hand", put_back=back).answer.exact[3].exact
        for back in (False, True)
    ]
    totals = list(map(sum, battles(6)))
    assert answers(4, 2, 3) == [share(totals, lambda t: t == 15), share(totals, lambda t: t >= 15)]
    assert answers(5, 3, 4, 5) == [
        share(battles(2), lambda costs: 8 + sum(costs) < 15),
        share(battles(3), lambda costs: sum(costs) >= 15),
        share(battles(3), lambda costs: 11 + costs[0] >= 15 or sum(costs[1:]) >= 15),
    ]
    hands = list(itertools.product((True, False), range(10)))
    assert answers(6, 3, 5) == [
        share([s for s, roll in hands if roll >= (9 if s else bluff)], bool) for bluff in (0, 4)
    ]
    assert answers(7, 5) == [odds.weak_spot(hider=[0, 1, 1, 1, 1, 1]).mean()]
    assert answers(8, 1) == [share(battles(2), lambda shots: shots[0] <= shots[1])]


@each_lesson
@pytest.mark.parametrize("lang", ["en", "es"])
def test_a_derivation_marks_its_steps_and_saves_no_working(lesson, lang):
    widget = classroom.derive(lesson.number, lang=lang)
    ask, before = asker(widget), saved(widget)
    assert ask("code", code="B7")["code"] == ""
    for place, step in enumerate(lesson.steps()):
        for slip in step.slips:
            marks = ask("answer", place=place, text=f"{float(slip.value):.8f}", code="")
            assert not marks["questions"][place]["right"]
        ask("answer", place=place, text=f"{float(step.answer):.4g}", code="")
    assert repr(widget) == f"Derivation(lesson {lesson.number}, 5 of 5 right)"
    assert saved(widget).replace("5 of 5 right", "0 of 5 right") == before


def test_unseeded_trials_differ_between_students_and_keep_their_past():
    mine, yours = (gl.explore("trials", seed=None, trials=100) for _ in range(2))
    first = list(mine.answer.outcomes)
    assert first != list(yours.answer.outcomes)
    mine.set(trials=200)
    assert list(mine.answer.outcomes[:100]) == first


def test_a_teacher_gets_the_notes_and_hands_out_the_lessons_alone(tmp_path, capsys):
    own, theirs, names = tmp_path / "own", tmp_path / "theirs", [file.name for file in FILES]
    assert main(["open", str(own), "--copy-only"]) == 0
    for folder in (own / "lessons", own / "lessons" / "teacher"):
        assert sorted(file.name for file in folder.glob("*.ipynb")) == names
    assert main(["handout", str(theirs)]) == 0
    assert sorted(file.name for file in theirs.rglob("[!.]*")) == names
    for folder in (own, own / "lessons"):
        assert main(["handout", str(folder)]) == 2
        assert "holds the teacher's notes" in capsys.readouterr().err


def test_a_handout_can_be_in_spanish(tmp_path):
    assert main(["handout", str(tmp_path), "--lang", "es"]) == 0
    files = list(tmp_path.glob("*.ipynb"))
    assert len(files) == 8
    for file in files:
        nbformat.validate(notebook := nbformat.read(file, 4))
        assert "IA" in notebook.cells[0].source
        assert any("lang = 'es'" in cell.source for cell in notebook.cells)
        assert not any(cell.get("outputs") for cell in notebook.cells)
    assert main(["handout", str(tmp_path / "other"), "--lang", "fr"]) == 2
