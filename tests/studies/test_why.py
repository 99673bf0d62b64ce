"""What each part of a character is worth, and how many games a question needs."""

import pytest

import ghoulash_lab as gl
from tests.studies.dice import dice, troupe

HERE = {"seed": 0, "workers": 1, "progress": False}
SHORT = gl.game("last-game", players=2, goal=3)


def test_the_worth_of_a_part_is_its_exact_effect():
    found = gl.why(troupe(ann=30), "Ann", "greedy", 3000, **HERE)
    weight, name = found.to_polars().rows(named=True)
    assert weight["low"] < 30 / 40 - 1 / 2 < weight["high"]
    assert weight["estimate"] == pytest.approx(weight["with"] - weight["without"])
    assert (weight["count"], weight["deals"], weight["verdict"]) == (3000, 1500, "helps")
    assert (name["estimate"], name["verdict"]) == (0, "nothing within ±2")
    assert "fair share is 50.0%. Weight helps: +2" in found.verdict()
    assert found.verdict().endswith("1 part is worth nothing, to within ±2 points. (Bots: greedy.)")
    assert "Weight hurts" in gl.why(troupe(ann=3), "ann", "greedy", 400, **HERE).verdict()


def test_the_parts_are_the_specialty_the_profile_and_the_own_cards():
    found = gl.why(SHORT, "zone", "greedy", 6, **HERE)
    assert found.changes == {
        "the specialty": {"characters.zone.specialty": "none"},
        "Movement 4 (not 5)": {"characters.zone.movement": 5},
        "Health 12 (not 10)": {"characters.zone.health": 10},
        "the card 4 ×2": {"characters.zone.cards.4": 0},
        "the card strategic-intel ×2": {"characters.zone.cards.strategic-intel": 0},
        "the card resupply": {"characters.zone.cards.resupply": 0},
        "the card air-strike": {"characters.zone.cards.air-strike": 0},
    }
    assert "Cannot tell yet why" in found.verdict()
    assert "already: Initial Combat 1." in " ".join(found.summary().split())
    labels = [label.get_text() for label in found.plot().axes[0].get_yticklabels()]
    assert [label.lower() for label in labels] == [name.lower() for name in found.changes]


def test_it_takes_a_users_box_and_says_what_the_rules_refuse(tmp_path):
    (box := tmp_path / "box.toml").write_text("""
        game = "last-game"
        goal = 4
        seats = ["nell", "lake"]
        [characters.nell]
        name = "Nell"
        combat = 1
        movement = 5
        health = 50
        points = 3
        specialty = { when = "turn-start", do = "draw", amount = 1 }
        cards = { 1 = 20 }
    """)
    found = gl.why(box, "nell", "greedy", 60, **HERE)
    table = found.to_polars()
    assert set(table["part"]) == {
        "the specialty",
        "Health 50 (not 10)",
        "starting points 3 (not 0)",
    }
    assert table.select("part", "verdict").row(0) == ("starting points 3 (not 0)", "helps")
    assert "The card 1 ×20 could not be tried." in " ".join(found.summary().split())


def test_it_resumes_from_a_checkpoint(tmp_path, recwarn):
    gl.why(SHORT, "gray", "greedy", 3, checkpoint=tmp_path, **HERE)
    resumed = gl.why(SHORT, "gray", "greedy", 6, checkpoint=tmp_path, **HERE)
    assert resumed.to_polars().equals(gl.why(SHORT, "gray", "greedy", 6, **HERE).to_polars())
    assert not recwarn


def test_an_interrupt_keeps_the_deals_that_every_part_has_played():
    asked = iter(range(1500))

    def tiring(view, actions):
        if next(asked, None) is None:
            raise KeyboardInterrupt
        return "show"

    with pytest.warns(UserWarning, match="Interrupted"):
        found = gl.why(troupe(ann=30), "ann", tiring, 5000, **HERE)
    assert found.to_polars()["count"].n_unique() == 1
    assert "It was interrupted" in " ".join(found.summary().split())


@pytest.mark.parametrize(
    ("game", "character", "message"),
    [
        ("house-hunter", "lake", "has no characters"),
        ("vast-ghoul", "ghoul", "has no characters"),
        ("last-game", "lak", "Did you mean 'lake'"),
        (gl.game("last-game", seats=["lake", "gray"]), "zone", "Unknown character"),
        (gl.game("last-game", seats=["lake", "lake"]), "lake", "Every seat is lake"),
        (dice(), "ann", "no part to take away"),
    ],
)
def test_a_question_with_no_meaning_is_refused(game, character, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.why(game, character, "greedy")


def test_games_needed_gives_the_textbook_figures_with_no_pilot():
    assert gl.games_needed("house-hunter", precision=0.01) == 9604
    assert gl.games_needed("house-hunter", edge=0.02) == 4906
    assert gl.games_needed("vast-ghoul", precision=0.05) == 385
    # Each character is in half of the games.
    assert gl.games_needed(SHORT, precision=0.01, by="character") == 2 * 9604
    # A seat has the same luck in the four games of a deal.
    assert gl.games_needed(SHORT, precision=0.01) == pytest.approx(2.2 * 9604, abs=4)


def test_that_many_games_give_the_precision():
    games = gl.games_needed("house-hunter", "greedy", precision=0.06)
    rates = gl.simulate("house-hunter", "greedy", games, **HERE).win_rates()
    assert ((rates["high"] - rates["low"]) / 2).mean() == pytest.approx(0.06, rel=0.05)


@pytest.mark.parametrize(
    ("game", "asked", "message"),
    [
        ("last-game", {}, "either edge= or precision="),
        ("last-game", {"edge": 2}, "2% is written 0.02"),
        ("last-game", {"edge": 0.02, "by": "bot"}, "only one bot"),
        ("city", {"edge": 0.02, "by": "character"}, "no characters"),
    ],
)
def test_games_needed_refuses_what_it_cannot_answer(game, asked, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.games_needed(game, **asked)
