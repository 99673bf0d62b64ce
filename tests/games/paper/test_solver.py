import itertools
import re
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.bots import GENERAL_BOTS, play_game
from ghoulash_lab.games.paper.hints import hint
from ghoulash_lab.games.paper.options import Mark
from ghoulash_lab.games.paper.routes import kits_at_hand, snake, way_onwards
from ghoulash_lab.games.paper.solver import choices, win_chance
from ghoulash_lab.games.paper.state import Hunter, PaperState, Phase
from tests.benchmarks.bench_solver import win_rate

OPEN = gl.game("house-hunter", map="open")
QUICK = gl.game("house-hunter", ghouls=5, kits=2, holes=2, debris=2, wound_limit=9)
CORRIDOR = gl.game(
    "house-hunter",
    drawing=["+-" * 9 + "+", "|" + " " * 17 + "|", "+-" * 9 + "+"],
    ghouls=2,
    kits=1,
    holes=1,
    debris=1,
)
MARKS = {"+": Mark.KIT, "u": Mark.USED, "O": Mark.HOLE, "X": Mark.DEBRIS, "g": Mark.DESTROYED}


def hunter(chart, wounds=0, room=None):
    """A hunter who has explored rooms 1, 2, ... and found these. A space is an unexplored room."""
    marks = {n: MARKS.get(sign, Mark.NOTHING) for n, sign in enumerate(chart, 1) if sign != " "}
    room = room or max(marks)
    return Hunter(room, marks, (room,), wounds, kills=chart.count("g"), turns=20, hidden=29)


def view_of(own, other, phase=Phase.MOVE, game=OPEN):
    own.turns += 1
    return game.view(PaperState((own, other), [None, None], phase), 0)


def test_it_goes_back_for_a_kit_only_when_a_battle_could_kill():
    rival = "gggg"
    assert hint(view_of(hunter("+gggg", 9), hunter(rival))).action != "go 1"
    advice = hint(view_of(hunter("+gggg", 13), hunter(rival)))
    assert advice.action == "go 1"
    assert re.search(
        r"going back for a kit wins [\d.]+% in a simpler game with no map, against", advice.reason
    )


def test_it_minds_the_opponent():
    def advice(rival):
        return hint(view_of(hunter("Ogg", 14), rival))

    doomed = hunter("uuuuugg", 13)
    assert advice(doomed).action == "go 1"
    assert "waiting wins" in advice(doomed).reason
    assert "hunting on by a clear way wins" in advice(hunter("+++gggggg", 0)).reason


def test_it_does_not_wait_for_a_player_who_waits():
    waiter = hunter("uuuuugO", 13)
    assert hint(view_of(hunter("Ogg", 14), waiter)).action == "go 1"
    waiter.walk = (7, 6, 7)
    assert hint(view_of(hunter("Ogg", 14), waiter)).action != "go 1"


def test_it_leaves_a_kit_that_would_heal_little():
    actions = [hint(view_of(hunter("g+", w), hunter("g"), Phase.KIT)).action for w in (1, 12)]
    assert actions == ["leave kit", "use kit"]


def test_with_its_kits_at_hand_its_value_is_the_best_reply():
    view = view_of(hunter("+gXgg", 11), hunter("ggu", 4))
    view.hunters[0].chart |= dict.fromkeys(range(11, 16), Mark.NOTHING)
    reply = odds.race(view, opponent=(5, 10)).best_reply()
    assert win_chance(view, 0) == choices(view, Random(0))[0].chance == pytest.approx(float(reply))


def test_a_kit_behind_a_hazard_is_not_at_hand():
    grid, walled = CORRIDOR.scenario.grid, hunter("+.X.")
    assert [kits_at_hand(grid, walled, room) for room in (1, 2, 3, 4)] == [1, 1, 1, 0]
    view = view_of(hunter("+.X.", 12), hunter("."), game=CORRIDOR)
    assert "going back for a kit across 1 Debris" in hint(view).reason


def test_it_steps_off_a_hazard_to_the_side_with_most_to_explore():
    grid = CORRIDOR.scenario.grid
    assert way_onwards(grid, hunter(" O.", room=2), Random(0))[-1] == 4
    assert way_onwards(grid, hunter("      .O", room=8), Random(0))[-1] == 6


def test_it_goes_round_a_hazard_rather_than_over():
    way = way_onwards(OPEN.scenario.grid, hunter(".X        O", room=1), Random(0))
    assert way[0] == 11
    assert way_onwards(OPEN.scenario.grid, hunter(".X", room=1), Random(0)) == (11,)


@pytest.mark.parametrize("seed", range(3))
def test_every_hint_is_legal_and_gives_the_models_figures(seed):
    match, phases = gl.Match(QUICK, seed=seed), set()
    while match.result is None:
        advice = match.hint()
        assert advice == match.hint()
        assert advice.action in match.actions()
        assert re.fullmatch(r"[A-Z].*\.", advice.reason)
        assert "%" in advice.reason
        assert "in a simpler game with no map" in advice.reason
        phases.add(match.view().phase)
        match.play(advice.action)
    assert phases >= {"hide", "start", "move", "spot", "fire"}
    assert [win_chance(match.view(), seat) for seat in (0, 1)] == [
        match.result.winner == seat for seat in (0, 1)
    ]


def test_a_hint_is_for_the_one_to_act():
    with pytest.raises(gl.IllegalActionError, match="Seat 0 is to act, and this view is 1"):
        hint(gl.Match(QUICK).view(1))


def test_a_game_too_large_to_solve_is_played_by_rule_of_thumb():
    game = gl.game(OPEN, ghouls=30, kits=20, holes=15, debris=15)
    advice = hint(view_of(hunter("+g", 12), hunter("g"), game=game))
    assert advice.action == "go 1"
    assert "too large to solve" in advice.reason
    assert hint(view_of(hunter("g+", 1), hunter("g"), Phase.KIT, game)).action == "leave kit"


@pytest.mark.parametrize("rival", ["solver", "random"])
def test_its_games_end(rival):
    bots = [QUICK.bots.named["solver"], {**QUICK.bots.named, **GENERAL_BOTS}[rival]]
    assert not any(play_game(QUICK, bots, seed)[0].truncated for seed in range(8))


def test_it_beats_the_sweeper():
    share, margin = win_rate(gl.game(QUICK, map="open"), "solver", "sweeper", 120)
    assert share - margin > 0.5


@pytest.mark.parametrize("corner", [1, 10, 71, 80])
def test_a_snake_passes_through_every_room_once(corner):
    grid = OPEN.scenario.grid
    route = snake(grid, corner)
    assert route[0] == corner
    assert sorted(route) == list(grid.squares)
    assert all(after in grid.neighbours[room] for room, after in itertools.pairwise(route))


@pytest.mark.parametrize("option", [{"kit_heals": 5}, {"kit_ends_turn": False}])
def test_where_the_model_cannot_count_the_hint_is_the_experts_choice(option):
    match, compared = gl.Match(gl.game("house-hunter", **option), seed=0), 0
    while (seat := match.view().actor) is not None:
        view, action = match.view(seat), match.ask("expert")
        if view.phase in ("move", "kit"):
            # Either may pick another of the unexplored rooms.
            known = {"use kit", "leave kit", *(f"go {room}" for room in view.hunters[seat].chart)}
            assert {action} & known == {hint(view).action} & known
            compared += action in known
        match.play(action)
    assert compared


def test_the_graph_allows_for_the_turns_that_a_map_costs():
    game, leads = gl.game("house-hunter", ghouls=4, wound_limit=40), []
    for seed in range(3):
        match = gl.Match(game, seed=seed)
        while match.result is None:
            view = match.view()
            if view.phase == "move" and view.hunters[0].kills == 3 == view.hunters[1].kills:
                model = (win_chance(view, 0) + 1 - win_chance(view, 1)) / 2
                graph = game.bots.solver.chances(view)
                assert sum(graph) == pytest.approx(1)
                leads.append((abs(model - 0.5), abs(graph[0] - 0.5)))
            match.play(match.ask("expert"))
    in_the_model, on_the_map = map(sum, zip(*leads, strict=True))
    assert 0.5 * in_the_model < on_the_map < in_the_model
