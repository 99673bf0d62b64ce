import pytest

from ghoulash_lab import odds
from ghoulash_lab.cli import main


@pytest.fixture
def run(capsys):
    def run(words):
        code = main(["odds", *words.split()])
        return code, *capsys.readouterr()

    return run


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("beat-ghoul 3 3 2 --strength 5", odds.beat_ghoul("3 3 2", 5)),
        ("beat-ghoul 3 3 2 2 1 --strength 4 5", odds.beat_ghoul("3 3 2 2 1", [4, 5])),
        ("beat-ghoul 4 3 3 --strength 4,face-down", odds.beat_ghoul("4 3 3", [4, "face-down"])),
        ("vast-terror --dice 2 --cards cheat", odds.vast.terror(2, cards="cheat")),
        (
            "vast-attack --defense 3 --movement 6 --walls 1 --cards sneak hunt --spend hunt "
            "--game vast-vile-ghoul --wait 1",
            odds.vast.attack(
                3, 6, walls=1, cards="sneak hunt", spend="hunt", game="vast-vile-ghoul", wait=1
            ),
        ),
        (
            "beat-ghoul 3,3+Parry --strength 6 --character zone --combat 2 --opponents 3 "
            "--challenge first --deck 1=5,2=4 other:9 --hand-size 5 --challenge-size 3",
            odds.beat_ghoul(
                "3 3 parry",
                6,
                character="zone",
                combat=2,
                opponents=3,
                challenge="first",
                deck={"1": 5, "2": 4, "other": 9},
                hand_size=5,
                challenge_size=3,
            ),
        ),
        (
            "beat-ghoul 2* Heavy Artillery --strength face-down --character gray --seen 4 6 hole "
            "--opponents zone lake --game last-game",
            odds.beat_ghoul(
                "2* heavy-artillery", "?", character="gray", seen="4 6 hole", opponents="zone lake"
            ),
        ),
        ("beat-ghoul 3 3 --strength 5 --challenge 2 1", odds.beat_ghoul("3 3", 5, challenge="2 1")),
        ("weak-spot", odds.weak_spot()),
        (
            "weak-spot --hider 0.1, 0.2 0.3 0.4 --order 2 1 --missed-zones 3 --wounds-per-miss 2",
            odds.weak_spot(hider=[1, 2, 3, 4], order=[2, 1], missed=[3], wounds_per_miss=2),
        ),
        ("weak-spot --zones 8 --missed 3 --forgetful", odds.weak_spot(8, missed=3, forgetful=True)),
        (
            "wounds-to-death --ghouls 5 --wounds 2 --wound-limit 9 --wounds-per-miss 2 --zones 4",
            odds.wounds_to_death(5, wounds=2, limit=9, wounds_per_miss=2, zones=4),
        ),
    ],
    ids=lambda value: str(value)[:12],
)
def test_the_terminal_gives_the_notebooks_answer(run, words, answer):
    assert run(words) == (0, answer.summary() + "\n", "")
    checked = f"{answer.explain()}\n\n{answer.simulate(300, 7).summary()}\n"
    assert run(f"{words} --explain --simulate 300 --seed 7") == (0, checked, "")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("beat-ghoul 3 pary --strength 5", "Did you mean 'parry'"),
        ("beat-ghoul 3 --strength 5 --deck 3", "Write CARD=N"),
        ("beat-ghoul 3 --strength 5 --deck 3=4 3=5", "stands twice"),
        ("weak-spot --missed 1 --missed-zones 2", "not allowed with"),
        ("beat-ghoul 3 --strength five", "whole number or the name of a token"),
        ("beat-ghoul 3 --strength 5 --game no-box.toml", "no-box.toml"),
        ("weak-spot --seed 1", "Add --simulate"),
        ("wounds-to-death --simulate 0", "number of trials"),
    ],
)
def test_bad_input_prints_one_error_and_no_answer(run, words, message):
    code, out, err = run(words)
    assert (code, out, err.count("\n")) == (2, "", 1)
    assert message in err


def test_one_missed_zone_is_not_called_zones(run):
    assert "With zone 1 missed" in run("weak-spot --hider 1 0 0 0 0 0 --missed-zones 1")[2]
