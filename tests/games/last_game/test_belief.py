"""Guesses at hidden hands. tests/benchmarks/bench_calibration.py tests the odds on them."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import fmean

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.games.last_game import belief

DUEL = gl.game("last-game", players=2)


def value(view, hand):
    return sum(view.box.cards[card].amount for card in hand if view.box.cards[card].type == "Value")


def mean(crowd, measure):
    return fmean([measure(each) for each in crowd], [each.weight for each in crowd])


def turns(game, styles, seed):
    """The match each time that seat 0 has replenished."""
    match = gl.Match(game, seed=seed)
    while match.result is None:
        was = match.actor, match.view().phase
        match.play(match.ask(styles[match.actor]))
        if was == (0, "replenish"):
            yield match


def test_the_belief_is_nearer_the_true_hand_than_a_random_draw():
    errors = []
    for seed, style in enumerate(["greedy", "cautious"] * 16):
        for match in turns(DUEL, ["greedy", style], seed):
            view = replace(match.view(0), styles=(None, style))
            own = [card for card in match.view(1).hand if "@" not in card]
            unseen = list(view.unseen_cards(1).elements())
            believed = mean(belief.guesses(view, 1), lambda guess, v=view: value(v, guess.hand))
            at_random = value(view, unseen) * len(own) / len(unseen)
            errors.append((believed - value(view, own), at_random - value(view, own)))
    ours, uniform = (fmean(error**2 for error in each) for each in zip(*errors, strict=True))
    assert ours < 0.9 * uniform


def test_after_a_reshuffle_each_guess_has_the_deck_that_the_table_shows():
    long = gl.game(DUEL, goal=30, deck={"1": 4, "2": 4, "3": 4, "debris": 0})
    views = (match.view(0) for match in turns(long, ["greedy"] * 2, 0))
    late = [each for each in views if each.table.players[1].reshuffles]
    assert len(late) > 3
    for view in late:
        sights = tuple(sight for sight in view.table.history if sight[0] == 1)
        for guess in belief._follower(long, 1, None).after(sights):
            cards = Counter(card for pile in guess[2:] for card in pile)
            assert cards == Counter(view.box.characters[1].deck)
            assert len(guess.deck) == view.table.deck_sizes[1]


def test_drawing_the_cards_that_are_played_later_on_purpose_biases_nothing():
    deck, rng = ("1",) * 4 + ("2",) * 3 + ("3",) * 3, Random(0)
    start = belief.Guess(1.0, "greedy", (), deck, (), (), (), ())
    crowd = [belief._draws(start, 4, ["3", "3"], rng) for _ in range(4000)]
    # Of the 210 hands, 63 hold two 3s and 7 hold three.
    assert fmean(each.weight for each in crowd) == pytest.approx(70 / 210, abs=0.01)
    assert mean(crowd, lambda guess: guess.hand.count("3") == 3) == pytest.approx(0.1, abs=0.015)


def test_a_style_that_is_not_known_is_learned_from_the_game():
    *_, match = turns(gl.game(DUEL, goal=20), ["greedy", "casual"], 0)
    assert mean(belief.guesses(match.view(0), 1), lambda guess: guess.style == "casual") > 0.7


def test_the_guesses_do_not_depend_on_what_was_asked_before():
    views = [match.view(0) for match in turns(DUEL, ["greedy"] * 2, 1)]
    in_turn = [belief.guesses(view, 1) for view in views][-1]
    belief._follower.cache_clear()
    assert belief.guesses(views[-1], 1) == in_turn


def test_worlds_hold_the_believed_hands_and_a_stored_deal_does_not():
    view = max(
        (m.view(0) for m in turns(DUEL, ["greedy"] * 2, 2)),
        key=lambda v: v.table.hand_sizes[1] * (v.table.turns > 4),
    )
    believed = mean(belief.guesses(view, 1), lambda guess: value(view, guess.hand))
    sample, rng = DUEL.worlds(view), Random(0)
    hands = [[card for card in sample(rng).hands[1] if "@" not in card] for _ in range(400)]
    assert fmean(value(view, hand) for hand in hands) == pytest.approx(believed, abs=0.4)
    forgetful = replace(view, table=replace(view.table, history=()))
    assert DUEL.deal(view, Random(0)).hands == DUEL.deal(forgetful, Random(0)).hands


def in_a_battle():
    for seed in range(20):
        match = gl.Match(DUEL, seed=seed)
        while match.result is None:
            view = match.view(match.actor)
            if view.phase == "lay" and view.table.turns > 3 and 0.2 < odds.beat_ghoul(view) < 0.8:
                return view
            match.play(match.ask("greedy"))
    raise AssertionError


def test_the_forecast_goes_by_the_tables_styles_and_shows_its_working():
    view = in_a_battle()
    assert odds.beat_ghoul(view, table=["friendly"] * 2).forecast == 1
    fierce = odds.beat_ghoul(view, table=[gl.bot("greedy", challenge="always")] * 2)
    assert fierce.forecast == pytest.approx(float(fierce), abs=0.001)
    unknown = odds.beat_ghoul(view)
    assert unknown < unknown.forecast < 1
    assert "a mix learned from this game" in " ".join(map(str, unknown.forecast.assumptions))
    for answer in (unknown, unknown.forecast, odds.beat_ghoul(view, "face-down").forecast):
        assert "Count" in answer.explain()
        assert abs(float(answer.simulate(20_000, seed=0)) - float(answer)) < 0.015


def test_a_typed_hand_has_no_forecast_and_a_table_is_checked():
    with pytest.raises(gl.OptionError, match="Pass a view"):
        _ = odds.beat_ghoul("3 3 2", 5).forecast
    with pytest.raises(gl.OptionError, match="must list 2 styles"):
        odds.beat_ghoul(in_a_battle(), table=["greedy"])
    with pytest.raises(gl.OptionError, match="Did you mean 'greedy'"):
        odds.beat_ghoul(in_a_battle(), table=["gredy", None])


def test_a_card_that_would_have_been_played_at_once_is_not_believed_to_be_held():
    # `greedy` steals before it moves, so a fighter who has not stolen has no Steal card.
    believed = []
    for seed in range(4):
        match = gl.Match(DUEL, seed=seed)
        while match.result is None:
            view = replace(match.view(0), styles=("greedy", "greedy"))
            table = view.table
            if view.phase == "lay" and view.actor == view.mover == 1 and table.can_act:
                crowd = belief.guesses(view, 1) if table.own_cards(0) else []
                believed += [mean(crowd, lambda guess: "steal" in guess.hand)] if crowd else []
            match.play(match.ask("greedy"))
    assert len(believed) > 5
    assert fmean(believed) < 0.03


def test_a_chance_that_rests_on_guesses_is_not_called_exact():
    shown = odds.beat_ghoul(in_a_battle())._repr_html_()
    assert "an estimate" in shown
    assert "exactly" not in shown


def test_a_replay_has_win_chances_before_it_is_analysed():
    match = gl.Match(DUEL, seed=0)
    winner = match.play_out(["greedy"] * 2).winner
    analysis = match.replay.analysis()
    assert analysis.verdicts.is_empty()
    assert analysis.steps.filter(step=match.step, seat=winner)["chance"].item() == 1
