"""Games from a real table, where layouts and weak spots were never shown."""

import math
from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.engine.weak_spot import Spot
from ghoulash_lab.games.paper.state import Fire, Start, go_to
from tests.engine.enumerating import enumerate_chance
from tests.games.paper.positions import hunter, play


def at_table(**options):
    match = gl.Match(gl.game("house-hunter", **options), at_table=True)
    return play(match, "hide unknown", "hide unknown")


def test_a_game_can_be_entered_from_what_was_said_aloud(tmp_path):
    real = gl.Match("house-hunter", seed=4)
    real.play_out(["greedy", "random"])
    replay, table = real.replay, at_table()
    for step, action in list(enumerate(replay.actions, 1))[58:]:
        before, after = table.view(), replay.view(step)
        now, seen = after.hunters[before.mover], []
        if action.startswith("spot"):
            action = "spot unknown"
        elif action.startswith("fire"):
            seen = ["shot: hit" if now.battles[-1].won else "shot: miss"]
        elif action.startswith(("go", "start")):
            known = before.hunters[before.mover].chart
            seen = [f"room {room}: {now.chart[room]}" for room in now.walk if room not in known]
        table.play(action, seen=seen)
        assert table.view() == after
    loaded = gl.Replay.load(table.replay.save(tmp_path / "table.ghoul.json"))
    assert (loaded.result, loaded.log(), loaded.seed) == (real.result, real.log(), None)
    assert loaded.view(len(loaded), "all").layouts == (None, None)


def test_what_comes_to_light_must_be_told_and_must_be_possible():
    match = at_table(kits=0)
    with pytest.raises(gl.IllegalActionError, match=r"'room 1: \.\.\.' \(ghoul, hole, debris, not"):
        match.play("start 1")
    with pytest.raises(gl.IllegalActionError, match="none left"):
        match.play("start 1", seen=["room 1: kit"])
    with pytest.raises(gl.IllegalActionError, match="Nothing here calls for"):
        match.play("start 1", seen=["room 1: hole", "room 2: hole"])
    assert (match.step, hunter(match).room) == (2, None)


def test_playing_on_from_a_table_game_settles_the_unknown_as_it_is_met():
    match = gl.Match.from_replay(at_table().replay, seed=1)
    assert match.play_out(["greedy", "greedy"]).reason in ("goal", "death")


def corridor(rooms):
    wall = "+-" * rooms + "+"
    return "\n".join([wall, "|" + " " * (2 * rooms - 1) + "|", wall])


def enumerate_battles(battles, **options):
    """The exact law of seat 0's wounds, from the rules themselves, with nothing but Ghouls."""
    counts = {"ghouls": 5, "kits": 0, "holes": 0, "debris": 0}
    match = at_table(drawing=corridor(5), **counts, **options)
    game = match.game

    def experiment(chance):
        state = match.state.copy()
        for room in range(1, battles + 1):
            state.mover = 0  # the opponent's turns have no bearing
            game.apply(state, Start(1) if room == 1 else go_to(room), chance)
            game.apply(state, Spot(None), chance)
            while state.phase == "fire":
                game.apply(state, Fire(len(state.hunters[0].battles[-1].shots) + 1), chance)
            if state.result:
                break
        return state.hunters[0].wounds

    return enumerate_chance(experiment)


@pytest.mark.parametrize(("zones", "per_miss"), [(6, 1), (4, 2)])
def test_weak_spot_agrees_with_the_rules(zones, per_miss):
    exact = odds.weak_spot(zones=zones, wounds_per_miss=per_miss)
    law = enumerate_battles(1, zones=zones, wounds_per_miss=per_miss)
    assert law == {wounds: chance.exact for wounds, chance in exact.items() if chance}


@pytest.mark.parametrize(("battles", "dead"), [(3, Fraction(1, 216)), (4, Fraction(7, 72))])
def test_wounds_to_death_agrees_with_the_rules(battles, dead):
    assert enumerate_battles(battles)[15] == dead == odds.wounds_to_death()[battles].exact


def test_an_unknown_room_holds_each_thing_as_often_as_the_briefing_says():
    match = at_table()

    def first_room(chance):
        state = match.state.copy()
        match.game.apply(state, Start(1), chance)
        return state.hunters[0].chart[1]

    law = enumerate_chance(first_room)
    assert {mark: chance * 80 for mark, chance in law.items()} == {
        "ghoul": 12, "kit": 5, "hole": 6, "debris": 6, "nothing": 51,
    }  # fmt: skip
    assert math.fsum(law.values()) == 1
