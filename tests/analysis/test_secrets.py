"""An analysis tells a view nothing that it could not know."""

import json
from dataclasses import replace
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.analysis.annotation import Position
from ghoulash_lab.replay.film import film
from ghoulash_lab.replay.format import Record
from ghoulash_lab.scene.reel import Reel
from tests.analysis.games import TINY, analysed, short_game
from tests.games.last_game.positions import mixed_play
from tests.games.last_game.test_unknown import seated

DUEL = short_game("last-game")
TWO = ("lake", "cornealius")  # only Cornealius reveals
PHASES = {
    "house-hunter": {"hide", "start", "move", "spot", "fire", "kit"},
    "last-game": {"start", "replenish", "turn", "aim", "inaction", "parry"}
    | {"lay", "challenge", "answer", "kit", "pad", "reveal"},
}


def sent(replay, view):
    reel = Reel()
    for shot in film(replay, view, drawn=range(0)):
        shot.add_to(reel)
    return json.dumps(reel.cut()), str(replay.analysis(view))


def a_choice_in_each_phase(game, phases):
    found = {}
    for seed in range(60):
        for match in mixed_play(game, seed):
            if (phase := match.view().phase) not in found and len(match.actions()) > 1:
                found[phase] = match.state.copy(), match.actions()[-1]
            if found.keys() >= phases:
                return found.values()
    raise AssertionError(f"No game reached {phases - found.keys()}.")


@pytest.mark.parametrize(
    "game",
    [short_game("house-hunter"), gl.game("last-game", seats=TWO, briefings="all")],
    ids=lambda game: game.id,
)
def test_unseen_cards_change_no_verdict_in_any_phase(game):
    for state, action in a_choice_in_each_phase(game, PHASES[game.id]):
        seat = game.actor(state)
        other = game.sample(game.view(state, seat), Random(1))
        found = []
        for position in (Position.of(game, world, 7, TINY) for world in (state, other)):
            outlooks = [o for o in position.outlooks(2) if o.view in ("public", seat)]
            # The bare figures too, since on so small a budget most verdicts are "none".
            worths = position.decision and position.decision._test.worths(game.parse(state, action))
            found.append((position.judge(action), outlooks, worths))
        assert found[0] == found[1]


def twins():
    """The opening of a duel in which seat 1 shows no card, and the same with that deck reversed."""
    match = gl.Match(DUEL, seed=1)
    while match.step < 12:
        idle = [a for a in ("keep", "end", "pass", "concede") if a in match.actions()]
        match.play(idle[0] if match.actor == 1 and idle else match.ask("greedy"))
    one = match.replay
    deal, *rest = (replace(node, analysed=replace(node.analysed)) for node in one.line)
    index = max(index for index, line in enumerate(deal.chance) if line.startswith("deck"))
    purpose, cards = deal.chance[index].split(": ")
    chance = list(deal.chance)
    chance[index] = f"{purpose}: {', '.join(reversed(cards.split(', ')))}"
    return one, gl.Replay(Record(DUEL, one.names, 99, [replace(deal, chance=tuple(chance)), *rest]))


def test_games_that_differ_in_one_deck_look_the_same_to_everyone_else():
    one, other = twins()
    gl.annotate(one, playouts=TINY), gl.annotate(other, playouts=TINY)
    for view in ("public", 0):
        assert sent(one, view) == sent(other, view)
    assert not one.analysis(1).steps.equals(other.analysis(1).steps)


def test_a_verdict_on_a_hand_is_for_its_player_and_for_all():
    replay = gl.Replay.load("last-game-duel")
    judged = {view: set(replay.analysis(view).verdicts["seat"]) for view in ("public", 0, 1, "all")}
    assert judged == {"public": set(), 0: {0}, 1: {1}, "all": {0, 1}}
    assert "judged" not in sent(replay, "public")[0]


def test_a_player_whose_hand_is_unknown_gets_no_verdict():
    table = seated(*(f"player 1 draws: {card}" for card in "1112233"))
    for action in ("keep", "end", "keep", "end"):
        table.play(action)
    entered = gl.annotate(table, playouts=TINY)
    assert (entered.analysis("all").ledger["judged"] > 0).to_list() == [True, False]
    assert entered.analysis(1).steps.equals(entered.analysis("public").steps)


def test_a_game_noted_by_an_onlooker_has_the_public_analysis_and_no_verdict():
    entered = gl.Replay.from_transcript(analysed("last-game").transcript())
    gl.annotate(entered, playouts=TINY)
    assert entered.analysis("all").ledger["judged"].to_list() == [0, 0]
    assert entered.analysis("all").steps.equals(analysed("last-game").analysis().steps)
