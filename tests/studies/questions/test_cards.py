import pickle

import polars as pl
import pytest

import ghoulash_lab as gl


def figures(finding):
    return {row["measure"]: row for row in finding.to_polars().iter_rows(named=True)}


def test_a_card_leaves_one_deck_and_the_rest_of_the_deal_stays():
    whole, thinned = gl.game("last-game"), gl.game("last-game", left_out={"gray": [3, "parry"]})
    before, after = (game.box.characters[1].deck for game in (whole, thinned))
    assert before.keys() - after.keys() == {"3", "3*", "parry"}
    views = []
    for game in (whole, thinned):
        match = gl.Match(game, seed=1)
        while match.view().phase == "start":
            match.play(match.actions()[0])
        views.append(match.view("all"))
    assert views[0].stacks == views[1].stacks
    assert [views[0].piles[seat] == views[1].piles[seat] for seat in (0, 2, 3)] == [True] * 3


def test_a_game_without_a_card_saves_and_opens(tmp_path):
    match = gl.Match(gl.game("last-game", goal=2, left_out={"lake": "steal"}), seed=1)
    match.play_out(["greedy"] * 4)
    match.replay.save(tmp_path / "thin.ghoul.json")
    assert gl.Replay.load(tmp_path / "thin.ghoul.json").game == match.game


@pytest.mark.parametrize(
    ("left_out", "message"),
    [
        ({"laek": "parry"}, "Did you mean 'lake'"),
        ({"lake": "pary"}, "Did you mean 'parry'"),
        ({"lake": "heavy-artillery"}, "Unknown card"),
        ({"lake": [1, 2, 3, "parry", "debris", "inaction"]}, "has 14 cards, and it needs 17"),
    ],
)
def test_a_bad_card_to_leave_out_is_refused(left_out, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.game("last-game", left_out=left_out)


def test_the_experiment_is_the_same_deals_without_the_card(last):
    found = figures(last.card_worth("heavy-artillery"))
    thinned = gl.game(last.game, left_out={"cornealius": "heavy-artillery"})
    without = gl.simulate(thinned, last.bots, games=len(last), seed=last.seed, workers=1)
    rates = [s.games.filter(character="cornealius")["share"].mean() for s in (last, without)]
    assert [found[side]["estimate"] for side in ("with", "without")] == pytest.approx(rates)
    assert found["with less without"]["estimate"] == pytest.approx(rates[0] - rates[1])
    drawers = last.cards.filter(card="heavy-artillery", event="drawn").select("game", "seat")
    drawn = last.games.join(drawers, on=["game", "seat"], how="semi")
    assert found["drawn"]["estimate"] == pytest.approx(drawn["share"].mean())
    assert found["drawn"]["count"] + found["not drawn"]["count"] == len(last)


def test_a_card_that_wins_games_is_found_to_help():
    game = gl.game("last-game", players=2, goal=4, characters={"lake": {"cards": {"40": 30}}})
    finding = gl.simulate(game, "greedy", games=120, seed=0, workers=1).card_worth(40)
    assert finding.verdict().startswith("The card '40' helps")
    # Nobody fails to draw it, so only the experiment can say so.
    assert "always drawn" in finding.summary()
    assert len(finding.plot().axes[0].get_yticklabels()) == 1


def test_each_holder_goes_without_in_turn(last):
    table = last.card_worth([3, "right-ghoo"], games=4).to_polars()
    counts = table.filter(pl.col("verdict").is_not_null()).select("card", "count")
    assert dict(counts.rows()) == {"3": 16, "right-ghoo": 4}


def test_a_saved_study_plays_on_only_if_its_bots_can_be_had(last):
    reloaded = pickle.loads(pickle.dumps(last))
    ours, theirs = (study.card_worth("resupply", games=4) for study in (last, reloaded))
    assert ours.to_polars().equals(theirs.to_polars())

    def impostor(view, actions):
        return actions[-1]

    for name in ("impostor", "greedy"):
        impostor.__name__ = name
        study = gl.simulate(gl.game("last-game", turn_cap=4), impostor, 2, seed=0, workers=1)
        with pytest.raises(gl.OptionError, match="does not keep its bots"):
            pickle.loads(pickle.dumps(study)).card_worth("parry")


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cards": "pary"}, "Did you mean 'parry'"),
        ({"cards": []}, "must name a card"),
        ({"games": 49}, "from 1 to 48"),
    ],
)
def test_a_bad_question_is_refused(last, options, message):
    with pytest.raises(gl.OptionError, match=message):
        last.card_worth(**options)
