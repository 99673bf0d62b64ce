"""A report of one's own results."""

import html
import re

import polars as pl
import pytest
from matplotlib.figure import Figure

import ghoulash_lab as gl
from ghoulash_lab import odds

FEW = {"bots": "greedy", "games": 8, "seed": 0, "workers": 1}
DUEL = gl.game("last-game", players=2, seats=["lake", "gray"], goal=2)
MARKUP = "<img src=x onerror=alert(1)> & $x^$"


@pytest.fixture(scope="module")
def study():
    return gl.simulate(DUEL, **FEW)


def test_every_kind_of_answer_gives_a_finding_and_a_chart(study):
    answers = [
        gl.compare(DUEL, {"goal": 3}, **FEW),
        gl.sweep(DUEL, {"goal": [1, 2]}, **FEW),
        gl.tune(DUEL, {"goal": [1, 2]}, {"turns": (1, 10)}, confirm=8, **FEW),
        gl.sensitivity(DUEL, {"turns": (1, 10)}, options=["deck.3"], other_bots=[], **FEW),
        gl.why(DUEL, "lake", **FEW),
        study.game_length(),
    ]
    report = gl.report([*answers, study, odds.weak_spot().at_least(3)])
    *verdicts, of_study, exact = report.findings["statement"]
    assert list(map(str.lower, verdicts)) == [answer.verdict().lower() for answer in answers]
    assert of_study.startswith("From 8 games we cannot tell yet whether any seat or character")
    assert "50% (exactly 1/2)" in exact
    page = report._repr_html_()
    evidence = page.partition("<h2>Evidence")[2].partition("<h2>Method")[0]
    assert ["<figure" in each for each in evidence.split("<section")[1:]] == [True] * 8
    assert "Stand-ins, which we invented" in page


def test_text_tables_and_figures_keep_their_order_and_stay_text(tmp_path):
    figure = Figure()
    figure.add_subplot().set_title('"><b>mine')
    table = pl.DataFrame({MARKUP: [MARKUP] * 300, "share": [1 / 3] * 300})
    report = gl.report([MARKUP, odds.weak_spot(), "second", table, figure, "last"], title=MARKUP)
    page = report.save(tmp_path / "mine.html").read_text("utf-8")
    assert "<img src=x" not in page
    assert "<b>mine" not in page
    words = (html.escape(MARKUP), "Findings</h2>", ">second<", "0.3333", "of 300 rows", "mine")
    places = [page.index(each) for each in (*words, ">last<")]
    assert places == sorted(places)
    assert "script-src 'none'" in page


def test_the_code_gives_the_same_figures(study):
    change = gl.compare(DUEL, {"goal": 3}, ["greedy", "casual"], 8, workers=1, margin=0.05)
    own = gl.simulate(DUEL, lambda view, actions: gl.bot("greedy")(view, actions), 2, workers=1)
    names = {}
    exec(gl.report([study, change, own]).code.replace("seed=", "workers=1, seed="), names)
    assert names["finding_1"].games.equals(study.games)
    assert names["finding_2"].to_polars().equals(change.to_polars())
    assert "finding_3" not in names


def test_a_loaded_study_has_code_only_if_our_bots_played_it(study, tmp_path):
    def greedy(view, actions):
        return gl.bot("casual")(view, actions)

    studies = {"ours": study, "theirs": gl.simulate(DUEL, **FEW | {"bots": greedy})}
    ours, theirs = (gl.Study.load(s.save(tmp_path / f"{n}.parquet")) for n, s in studies.items())
    assert gl.report([ours]).code == gl.report([study]).code != ""
    assert gl.report([theirs]).code == ""


def test_findings_take_titles_and_speak_in_names():
    game = gl.game(DUEL, characters={"lake": {"name": MARKUP}})
    change = gl.compare(game, {"characters.lake.health": 8}, **FEW)
    row = odds.beat_ghoul("4 3 3 2 2 1 parry", [4, 5], opponents=3)
    report = gl.report([("Mine", change.first), change, row, ("A note", "lake is text")])
    assert list(report.findings["headline"][:2]) == ["Mine", f"{MARKUP}'s Health from 10 to 8"]
    assert "digits]" not in report.summary()
    page = re.sub("(?s)<iframe.*?</iframe>|To repeat it.*", "", report._repr_html_())
    for words in (f">{html.escape(MARKUP)} wins<", ">Before<", ">A note<", ">lake is text<"):
        assert words in page
    for words in ("<img src=x", ">lake<", ">lake wins<", ">characters.lake", " characters.lake"):
        assert words not in page
    (why,) = gl.report([gl.why(game, "lake", **FEW | {"games": 2})]).findings["headline"]
    assert MARKUP in why


def test_no_style_reaches_outside_the_report():
    (style,) = re.findall("(?s)<style>(.*?)</style>", gl.report(["Words"])._repr_html_())
    rules = re.findall(r"([^{}]+)\{", re.sub(r"/\*.*?\*/|\([^()]*\)", "", style))
    selectors = [each.strip() for rule in rules for each in rule.split(",")]
    assert len(selectors) > 20
    assert all(each.startswith((".glr", "@media", "@container")) for each in selectors)


@pytest.mark.parametrize(
    ("items", "options", "message"),
    [
        ([], {}, "empty"),
        (["Words", 3], {}, "Item 2 is 3"),
        ([DUEL], {}, "without the list"),
        (["Words"], {"games": 100}, "games= is for the audit"),
    ],
)
def test_bad_input_is_named(items, options, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.report(items, **options)


def test_it_replaces_a_page_and_nothing_else(tmp_path):
    report, notes = gl.report(["Words"]), tmp_path / "notes.txt"
    notes.write_text("mine")
    with pytest.raises(gl.FileError, match=r"must end in \.html"):
        report.save(notes)
    (page := tmp_path / "old.html").write_text("old")
    assert "Words" in report.save(page).read_text("utf-8")
    assert notes.read_text() == "mine"


def test_real_games_are_reported_but_neither_shown_nor_given_code(study):
    real = gl.Study.from_replays([study.replay(number) for number in range(4)], workers=1)
    beside = gl.compare(real, study)
    report = gl.report([real, beside])
    assert "Bots" not in report.findings["statement"][0]
    assert report.findings["statement"][1].lower() == beside.verdict().lower()
    assert "in the recorded games" in report.findings["headline"][0]
    assert report.code == ""
    assert "<iframe" not in report._repr_html_()
    assert "revision" not in gl.report([real])._repr_html_()
