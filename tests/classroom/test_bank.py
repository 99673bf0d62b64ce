"""Every variant of every question, against icepool or a count that shares no code with it."""

import json
import re
from fractions import Fraction
from itertools import count, product
from math import sqrt
from pathlib import Path

import pytest
from icepool import Deck, Die, d
from scipy import stats

from ghoulash_lab import GhoulashError, cli
from ghoulash_lab.classroom import charts, worksheet
from ghoulash_lab.classroom.bank import LESSONS
from ghoulash_lab.language import speaking

FROZEN = Path(__file__).parents[1] / "frozen" / "worksheets.json"
COST = d(6) - 1


def true(die):
    return die.probability(True)


def coin(percent):
    return Die({True: percent, False: 100 - percent})


def dead(ghouls, wounds=0):
    return true(ghouls @ COST + wounds >= 15)


def held(deck, wanted, hand=7):
    return Deck({1: wanted, 0: deck - wanted}).deal(hand).sum()


def best_mean(counts):
    return Die(dict(enumerate(sorted(counts)[::-1]))).mean()


def strong_given_declined(strong, bold, times=1):
    cases = strong.map(lambda has: (times @ coin(bold * has)).map(lambda n: (has, n)), star=False)
    return cases.probability((True, 0)) / sum(cases.probability((has, 0)) for has in (True, False))


def forgetful(zones, shots, event):
    misses = Die([()])
    for _ in range(shots):
        misses = misses.map(lambda run, z: (*run, z != 1), d(zones), star=False)
    return true(misses.map(event, star=False))


def never_repeats(picks):
    last = d(6)
    for _ in range(picks - 1):
        last = last.map(lambda before, now: now if before not in (0, now) else 0, d(6))
    return true(last > 0)


def favourite(percent, missed):
    spot = Die({1: 5 * percent} | dict.fromkeys(range(2, 7), 100 - percent))
    return spot.reroll(range(2, 2 + missed), depth="inf").probability(1)


ORACLES = {
    "early_hit": lambda zones, shots: true(d(zones) <= shots),
    "after_misses": lambda zones, missed: true(d(zones) == missed + 1) / true(d(zones) > missed),
    "nth_shot": lambda zones, shot: d(zones).probability(shot),
    "bad_start": lambda zones, missed, wounds: true(d(zones) > wounds) / true(d(zones) > missed),
    "favourite": favourite,
    "mean_wounds": lambda zones: (d(zones) - 1).mean(),
    "whole_hunt": lambda ghouls, debris: (ghouls @ COST + debris).mean(),
    "known_hider": lambda hider: best_mean(hider),
    "spread": lambda zones, cost: ((d(zones) - 1) * cost).variance(),
    "long_run": lambda hundredths: next(
        n for n in count(1) if Fraction(35, 12 * n) <= Fraction(hundredths, 100) ** 2
    ),
    "forgetful_exactly": lambda zones, wounds: forgetful(
        zones, wounds + 1, lambda run: all(run[:-1]) and not run[-1]
    ),
    "forgetful_at_least": lambda zones, wounds: forgetful(zones, wounds, lambda run: all(run)),
    "two_cards": lambda deck, values: held(deck, values, 2).probability(2),
    "any_parry": lambda deck, parries: true(held(deck, parries) > 0),
    "exact_hand": lambda **n: held(n["deck"], n["values"]).probability(n["held"]),
    "two_battles": lambda zones, total: (2 @ (d(zones) - 1)).probability(total),
    "dead_in_two": lambda wounds: dead(2, wounds),
    "spread_of_sum": lambda ghouls: (ghouls @ COST).sd(),
    "z_score": lambda ghouls, wounds: (
        (14.5 - wounds - (ghouls @ COST).mean()) / (ghouls @ COST).sd()
    ),
    "on_the_mean": lambda ghouls, zones: true(ghouls @ d(zones) >= int((ghouls @ d(zones)).mean())),
    "one_step": lambda wounds: dead(1, wounds),
    "next_room": lambda wounds, ghouls, kits: true(
        Die([COST + wounds] * ghouls + [0] * kits) >= 15
    ),
    "second_ghoul": lambda wounds: true(COST.map(lambda a, b: a < 15 - wounds <= a + b, COST)),
    "kit_between": lambda wounds, after: true((2 @ COST + wounds < 15) & (after @ COST < 15)),
    "now_or_later": lambda wounds, ghouls: abs(
        dead(ghouls) - true((COST + wounds >= 15) | ((ghouls - 1) @ COST >= 15))
    ),
    "one_card": lambda strength, lead, cards: true(
        strength + lead - Die([1, 2, 3], times=cards) > strength
    ),
    "declines": lambda holds, bold: 1 - true(coin(holds) & coin(bold)),
    "declined": lambda holds, bold: strong_given_declined(coin(holds), bold),
    "declined_twice": lambda holds, bold: strong_given_declined(coin(holds), bold, 2),
    "dealt_and_declined": lambda deck, threes, bold: strong_given_declined(
        held(deck, threes) > 0, bold
    ),
    "expected_count": lambda students, picks: students * (picks @ (d(6) == 3)).mean(),
    "no_repeat": never_repeats,
    "chi_square": lambda counts: stats.chisquare(counts).statistic,
    "exploited": lambda counts: COST.mean() - best_mean(counts),
    "small_class": lambda students, others: true(students @ (d(6) == 3) >= students - others),
    "standard_error": lambda games, percent: stats.binom.std(games, percent / 100) / games,
    "lower_end": lambda games, percent: (
        percent / 100 - 1.96 * stats.binom.std(games, percent / 100) / games
    ),
    "p_value": lambda games, losses: true(games @ coin(50) >= games - losses),
    "games_needed": lambda thousandths: next(n for n in count(1) if 980 / sqrt(n) <= thousandths),
    "power": lambda games, percent: true(games @ coin(percent) >= games - 1),
}
PROBLEMS = [problem for lesson in LESSONS for problem in lesson.problems]


@pytest.mark.parametrize("problem", PROBLEMS, ids=lambda problem: problem.ask.__name__)
def test_every_variant(problem):
    answers = set()
    for values in product(*problem.options.values()):
        numbers = dict(zip(problem.options, values, strict=True))
        question = problem.ask(**numbers)
        expected = ORACLES[problem.ask.__name__](**numbers)
        assert question.answer == (
            pytest.approx(expected) if isinstance(expected, float) else expected
        )
        assert question.check(f"{float(expected):.4g}")
        assert question.check(question.written(question.answer))
        assert question.answer > 0 or problem.ask.__name__ == "z_score"
        assert question.slips, numbers
        assert not question.check(question.slips[0].value), numbers
        assert question.slips[0].hint in question.check(question.slips[0].value).hint, numbers
        with speaking("es"):
            spanish = problem.ask(**numbers)
        assert spanish.answer == question.answer
        assert spanish.text != question.text
        assert spanish.solution != question.solution
        answers.add(question.answer)
    assert len(answers) >= 4


SUM = re.compile(r"(?:^|(?<!costs): |z = )((?:[-\d\s./()×÷+−√⁰¹²³⁴-⁹]|C\(\d+, \d+\))+)\.(?: |$)")


def test_a_working_gives_the_answer_that_the_key_prints_beside_it():
    questions = [step for lesson in LESSONS for step in lesson.steps()] + [
        problem.ask(**dict(zip(problem.options, values, strict=True)))
        for problem in PROBLEMS
        for values in product(*problem.options.values())
    ]
    worked = [(each, found[1]) for each in questions if (found := SUM.search(each.solution))]
    assert len(worked) > len(questions) / 2
    for question, working in worked:
        printed = question.written(question.answer).removeprefix("≈ ")
        assert question.check(f"{working} = {printed}"), question.solution


def test_a_step_may_be_rounded_as_the_lesson_rounds_it():
    interval = LESSONS[7].questions("")[1]
    assert [bool(interval.check(f"0.506{last}")) for last in "3456"] == [False, True, True, False]
    for code in range(1, 31):
        numbers = LESSONS[7].numbers(str(code))[1]
        won = numbers["percent"] / 100
        rough = won - 1.96 * round(sqrt(won * (1 - won) / numbers["games"]), 4)
        question = worksheet(8, code).questions[1]
        assert question.check(f"{rough:.4f}")
        assert f"{rough:.2%}" in question.solution
    assert LESSONS[7].steps()[2].check("0.03 ÷ 0.0167 = 1.796")
    kit = LESSONS[4].problems[4].ask(wounds=10, ghouls=6)
    assert kit.check("57.90% − 45.36% = 12.54%") and kit.check("12.55%") and not kit.check("12.53%")


def test_the_predictions_settle():
    guesses = [lesson.guess() for lesson in LESSONS]
    assert [guess.options[guess.settle()[0]] for guess in guesses] == [
        "All are equally likely",
        "About 2.5",
        "About 5",
        "More than half",
        "About 85%",
        "About 9%",
        "About 5",
        "About 51%",
    ]


def test_a_code_fixes_its_variant_for_good():
    for code, lessons in json.loads(FROZEN.read_text(encoding="utf-8")).items():
        for lesson, frozen in zip(LESSONS, lessons, strict=True):
            sheet = worksheet(lesson.number, code)
            answers = [f"{float(question.answer):.9g}" for question in sheet.questions]
            numbers = json.loads(json.dumps(lesson.numbers(code)))
            assert [numbers, answers] == frozen


def test_case_and_spaces_do_not_matter():
    def texts(code):
        return [question.text for question in worksheet(3, code).questions]

    assert texts("Ñu 7") == texts(" n\u0303U\u00a07\n") != texts("nu7")
    for spelling in ("7", "07", "007", "7.", "#7", "# 07", "(7)", "７"):
        assert texts(spelling) == texts(7)
    assert len({str(texts(code)) for code in ("7", "70", "0", "", "7.1", "B07", "B7")}) == 7


def test_a_sheet_that_was_printed_as_07_can_be_made_again():
    sheet = worksheet(1, "=07")
    assert [str(question.answer) for question in sheet.questions] == [
        "4/7",
        "1/3",
        "1/11",
        "2/3",
        "5/8",
    ]
    assert "<b>=07</b>" in sheet._repr_html_()


@pytest.mark.parametrize(
    ("words", "codes"),
    [
        (["Ana,Ben,Cy"], ["ANA", "BEN", "CY"]),
        (["Ana,", "Ben", ",", "Cy"], ["ANA", "BEN", "CY"]),
        (["Ana, Ben; 07"], ["ANA", "BEN", "7"]),
        (["Lee, Ana", "Ruiz, Ben"], ["LEE,ANA", "RUIZ,BEN"]),
    ],
)
def test_the_command_reads_a_list_of_codes(tmp_path, words, codes):
    file = tmp_path / "sheets.html"
    assert cli.main(["worksheet", "1", str(file), "--codes", *words]) == 0
    assert re.findall(r"Code</span><b>(.*?)</b>", file.read_text(encoding="utf-8")) == codes


def test_no_sheets_are_written_unless_their_keys_can_be(tmp_path):
    command = ["worksheet", "1", str(tmp_path / "sheets.html"), "--students"]
    assert cli.main([*command, "1"]) == cli.main([*command, "2"]) == 0
    before = (tmp_path / "sheets.html").read_bytes()
    (tmp_path / "sheets-key.html").chmod(0o444)
    assert cli.main([*command, "3"]) == 2
    assert (tmp_path / "sheets.html").read_bytes() == before


def test_charts_never_replace_the_game_that_they_were_made_from(tmp_path):
    box = tmp_path / "box.html"
    box.write_text('game = "house-hunter"\n')
    with pytest.raises(GhoulashError, match="made from"):
        charts(box).save(box)


def test_a_class_gets_different_sheets():
    for lesson in LESSONS:
        assert len({str(lesson.numbers(str(code))) for code in range(1, 31)}) >= 29


def test_the_command_writes_sheets_with_no_answers_and_keys_with_them(tmp_path):
    file = tmp_path / "sheets.html"
    assert cli.main(["worksheet", "4", str(file), "--codes", "a", "<b>x", "--lang", "es"]) == 0
    sheets, keys = (p.read_text(encoding="utf-8") for p in (file, tmp_path / "sheets-key.html"))
    for question in worksheet(4, "A", lang="es").questions:
        assert question.text in sheets
        assert question.solution in keys
        assert question.solution not in sheets
        assert question.written(question.answer) not in sheets
    assert "&lt;B&gt;X" in sheets
    assert not re.search("<script|http", sheets + keys)


def test_charts_follow_the_game(tmp_path):
    box = tmp_path / "box.toml"
    box.write_text('game = "house-hunter"\nghouls = 8\nzones = 4\nwound_limit = 10\n')
    assert cli.main(["charts", str(tmp_path / "c.html"), "--game", str(box)]) == 0
    page = (tmp_path / "c.html").read_text(encoding="utf-8")
    assert page.count('class="sheet-figure"') == 8
    for words in ("destroyed 8 Ghouls", "10 wounds", "from 1 to 4", "1, 10, 71, 80", "stand-in"):
        assert words in page


@pytest.mark.parametrize(
    ("call", "mend"),
    [
        (lambda: worksheet(9), "from 1 to 8"),
        (lambda: worksheet(1, ["a", " A"]), "twice"),
        (lambda: worksheet(1, 1.5), "text or a whole number"),
        (lambda: worksheet(1, "x" * 1001), "limit"),
        (lambda: worksheet(1, count()), "number of codes"),
        (lambda: worksheet(1, "a", students=3), "not both"),
        (lambda: worksheet(1, studnets=3), "students"),
        (lambda: worksheet(1, students=3).questions, "own questions"),
        (lambda: worksheet(1).save("sheet.pdf"), "html"),
        (lambda: charts("last-game"), "house-hunter"),
        (lambda: charts("rescue"), "house-hunter"),
    ],
)
def test_bad_input(call, mend):
    with pytest.raises(GhoulashError, match=mend):
        call()
