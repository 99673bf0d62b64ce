import pytest

import ghoulash_lab as gl
from ghoulash_lab.cli import main
from ghoulash_lab.files import bundled
from tests.games.paper.grid.towns import VILLAGE

SCENARIO = """game = "food-run"
title = "Corner Shop"
ghouls = 3
kits = 1
holes = 2
debris = 0
blocked_exits = 1
items.food.count = 2
goal = "1 food"

[obstacles.wire]
count = 1
lost_turns = 2
"""
WHOLE = SCENARIO.replace("\n[obs", f"drawing = '''{VILLAGE}'''\n[obs")


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(name, text, *options):
        (tmp_path / name).write_text(text, encoding="utf-8")
        code, printed = main(["check", name, *options]), capsys.readouterr()
        return code, printed.out + printed.err

    return run


def test_a_good_scenario_is_summed_up(check):
    assert check("s.toml", WHOLE) == (
        0,
        "s.toml is good: Corner Shop, on the rules of food-run.\n"
        "Map: 6 by 3, with every square in reach. Buildings: 2. Shaded squares: 4. "
        "Exits: 4, of which 2 can be blocked. Starts: 3-F, 1-A.\n"
        "Goal: food × 1. Finish: start.\n"
        "Each player hides: ghoul × 3, kit × 1, hole × 2, food × 2, wire × 1, blocked exit × 1.\n"
        "Your own values: title, ghouls, kits, holes, debris, blocked_exits, goal, map, items, "
        "drawing, obstacles (2).\n",
    )


def test_a_map_goes_beside_a_scenario_but_is_never_named_by_it(check):
    assert "good map for the grid edition" in check("m.txt", VILLAGE)[1]
    naming = SCENARIO.replace("kits", 'map = "m.txt"\nkits')
    code, said = check("s.toml", naming)
    assert (code, "line 4: Unknown map 'm.txt'" in said, "--map" in said) == (2, True, True)
    assert check("s.toml", naming, "--map", "m.txt")[0] == 0
    match = gl.Match(gl.game("s.toml", map="m.txt"), seed=1)
    assert match.play_out(["greedy"] * 2).reason == "goal"
    assert gl.Replay.from_transcript(match.replay.transcript()).log() == match.log()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "ghouls = 3",
            "ghouls = 5",
            "line 3: The Briefing cannot fit: ghouls is 5, and the map has places for 4",
        ),
        ("holes = 2", "holes = 13", "line 4: The Briefing cannot fit: kits is 1, holes is 13"),
        ("count = 2", "count = 5", "line 8: The Briefing cannot fit: items.food.count is 5"),
        ("exits = 1", "exits = 3", "line 7: blocked_exits is 3, but only 2"),
        ("1 food", "fod", "line 9: goal is 'fod', and no such item is hidden. Did you mean 'food'"),
        ("1 food", "3 food", "line 9: goal asks for 3"),
        ("kits", "kitts", "line 4: food-run has no option 'kitts'. Did you mean 'kits'"),
        ("lost_turns", "lost_turn", "line 21: obstacles.wire.lost_turn is not an option. Did you"),
        (
            "lost_turns = 2",
            "where = 'streets'",
            "line 21: obstacles.wire.where is not an option. Write it under",
        ),
        ("count = 1\n", "", "line 19: The option 'obstacles.wire.count' is missing"),
        (
            "obstacles.wire",
            "obstacles.hole",
            "line 20: obstacles.hole.count: the word 'hole' is taken",
        ),
        (
            "debris = 0",
            "where.ghoul = 'streets'",
            "line 6: where.ghoul names nothing that is hidden. Did you mean 'ghouls'",
        ),
        ("lost_turns = 2", "finish = 1", "Move finish above the first [table]"),
        ("debris = 0", "finish = 'home'", "line 6: Unknown finish 'home'"),
        ("debris = 0", "debris = ", "line 6"),
        (
            "+   +---+   +\n|     #",
            "+   +---+---+\n|     #",
            "line 14: square 2-E cannot be reached from 3-F, nor can 1 more",
        ),
        ("| #   # |", "| ?   # |", "line 14: square 2-E is marked '?'"),
        ("| S    ", "| S   ", "line 16"),
        (" S ", "   ", "has no square to start on"),
    ],
)
def test_a_fault_in_a_scenario_is_explained_with_its_line(check, old, new, message):
    code, said = check("s.toml", WHOLE.replace(old, new))
    assert code == 2
    assert message in said


def test_a_fault_in_a_map_has_the_line_of_its_own_file(check):
    code, said = check("m.txt", "# Mine" + VILLAGE.replace("| #   # |", "| # | # |"))
    assert code == 2
    assert "m.txt, line 5: square 2-E cannot be reached" in said


@pytest.mark.parametrize(
    ("file", "words"),
    [
        ("templates/my-box.toml", "on the rules of last-game"),
        ("maps/house.txt", "good map for House Hunter"),
        ("maps/grid/plant.txt", "Buildings: 9"),
        ("replays/rescue.ghoul.json", "good game of Rescue"),
    ],
)
def test_the_bundled_files_are_good(capsys, file, words):
    assert main(["check", str(bundled("data") / file)]) == 0
    assert words in capsys.readouterr().out


@pytest.mark.parametrize(
    ("name", "text", "code", "words"),
    [
        ("t.txt", "game: rescue\nhide unknown", 0, "Steps: 1. It is not over."),
        ("t.txt", "game: rescue\nhide ghoul 1-A", 2, "line 2: Cannot play 'hide ghoul 1-A'"),
        ("b.toml", 'game = "last-game"\n[characters.lake]\nhealth = -1', 2, "line 3: characters"),
        ("r.json", '{"format":\n', 2, "line 2"),
        ("notes.doc", "Hello", 2, "Cannot tell what notes.doc is"),
        ("class.CSV", "zone\n3", 2, "Use classroom.read_choices"),
        ("s.parquet", "PAR1\0", 2, "Use gl.Study.load"),
        ("m.txt", "", 2, "is empty"),
    ],
)
def test_other_files(check, name, text, code, words):
    found, said = check(name, text)
    assert found == code
    assert words in said


@pytest.mark.parametrize(
    ("name", "text", "code", "words"),
    [
        ("m.txt", "S..##.\n...##.\n", 2, "a map without its walls"),
        ("m.txt", "######\n#S..##\n######\n", 2, "a map without its walls"),
        ("m.txt", VILLAGE.replace("| S ", "  S "), 2, "the outer wall has no gaps"),
        ("s.toml", 'game = "rescue"\ntitle = The Zoo', 2, "text in quotes"),
        ("s.toml", 'game = "rescue"\n[items."gas can"]\ncount = 1', 2, "line 3: items.gas can"),
        ("s.toml", WHOLE.replace("blocked_exits = 1", ""), 2, "does not set blocked_exits"),
        ("s.toml", WHOLE.replace("ghouls = 3", ""), 2, "does not set ghouls"),
        ("s.toml", WHOLE.replace("1 food", "all"), 0, "Note: food is not the goal"),
        ("s.toml", WHOLE.replace("lost_turns = 2", ""), 0, "Note: wire only ends a move"),
        ("s.toml", 'game = "city"\ncaches = 9', 0, "Goal: 30 of the 45 pounds"),
    ],
)
def test_a_newcomers_mistakes(check, name, text, code, words):
    found, said = check(name, text)
    assert words in said
    assert found == code


def test_a_chart_of_the_city_is_read_as_one(check):
    chart = (bundled("data") / "maps/city/village.txt").read_text(encoding="utf-8")
    assert "good chart for the City.\nChart: 15 by 13" in check("c.txt", chart)[1]
    assert "For the City, mark the start with @" in check("c.txt", chart.replace("@", "S"))[1]
    assert "Use a small letter for a room" in check("c.txt", chart.replace("a a", "A a", 1))[1]
