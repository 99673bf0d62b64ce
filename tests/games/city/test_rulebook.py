"""Each figure and example of the rulebook of 1982."""

from collections import Counter

import pytest

import ghoulash_lab as gl
from tests.games.city.positions import Walk, hidden_at_random


def test_materials_the_chart_is_35_by_45_with_a_one_room_shelter_at_its_centre():
    chart = gl.game("city").scenario.chart
    assert (chart.grid.width, chart.grid.height, chart.names[chart.start]) == (35, 45, "23-18")
    rooms = [len({chart.room_of[square] for square in area.listed}) for area in chart.areas[1:]]
    assert rooms[-1] == 1
    assert sum(count > 1 for count in rooms) > len(rooms) / 2


def test_fig_1_what_is_hidden_on_the_obstacle_chart():
    match = hidden_at_random("city", 1)
    chart, layout = match.game.scenario.chart, match.view("all").layouts[0]
    kinds = Counter([*(thing.kind for thing in layout.things.values()), *layout.boxes.values()])
    assert kinds == {"food": 10, "hole": 15, "ammo": 3, "kits": 3, "flares": 3}
    assert sorted(t.pounds for t in layout.things.values() if t.pounds) == [*range(1, 11)]
    assert len(layout.scavengers) == 1
    haunts = Counter(chart.area_of[square] for square in layout.ghouls)
    assert haunts == {0: 5} | dict.fromkeys(chart.buildings, 3)


@pytest.mark.parametrize(
    ("earlier", "action", "reason"),
    [
        ([], "hide food 3 23-22", "goes in a building"),
        ([], "hide flares 23-22", "goes in a building"),
        ([], "hide scavengers 23-22", "goes in a building"),
        ([], "hide hole 23-18", "Shelter"),
        ([], "hide ghoul 22-17", "Shelter"),
        ([], "hide food 11 23-25", "1 to 10 pounds"),
        (["food 3 23-25"], "hide food 3 23-26", "3-pound cache is already hidden"),
        (["hole 23-25"], "hide food 3 23-25", "already holds a hole"),
        (["ammo 23-25"], "hide hole 23-25", "already holds a box"),
        (["scavengers 23-25"], "hide scavengers 43-3", "none is left"),
        (["ghoul 23-25"], "hide ghoul 23-25", "already"),
        ([f"ghoul 2{n}-25" for n in range(3)], "hide ghoul 23-30", "building has its 3"),
        ([f"ghoul 1-{n}" for n in range(1, 6)], "hide ghoul 1-9", "streets have their 5"),
        (["hole 1-1"], "hide unknown", "as a whole"),
    ],
)
def test_preparation_has_limits(earlier, action, reason):
    match = gl.Match("city")
    for placing in earlier:
        match.play(f"hide {placing}")
    with pytest.raises(gl.IllegalActionError, match=reason):
        match.play(action)


def test_fig_1_a_ghoul_may_share_a_square_with_a_hole_food_or_supplies():
    match = gl.Match("city")
    for row, thing in enumerate(["hole", "food 4", "kits"], 21):
        match.play(f"hide {thing} {row}-25")
        match.play(f"hide ghoul {row}-25")
    layout = match.view(0).layouts[1]
    assert layout.ghouls == {*layout.things, *layout.boxes}


@pytest.mark.parametrize("order", [1, -1])
def test_a_cache_and_a_box_may_share_a_square_but_not_two_of_either(order):
    first, second = ["hide food 4 23-25", "hide kits 23-25"][::order]
    match, apart = gl.Match("city"), gl.Match(gl.game("city", cache_with_box=False))
    match.play(first)
    match.play(second)
    for third in ("food 5", "ammo", "hole"):
        with pytest.raises(gl.GhoulashError, match="already holds"):
            match.play(f"hide {third} 23-25")
    apart.play(first)
    with pytest.raises(gl.GhoulashError, match="already holds"):
        apart.play(second)


def test_one_stop_gives_both_the_cache_and_the_box_of_a_shared_square():
    walk = Walk("food 4 23-25", "kits 23-25", kits=0).play("go e", "light flare")
    assert walk.heard[-2:] == [
        "The flare shows a cache of food at 23-25.",
        "The flare shows a box of first-aid kits at 23-25.",
    ]
    walk.play("go e", "stop", "take 2", "stop", "take 1")
    assert (walk.me.carried, walk.pockets) == ((4,), (5, 3, 3))


def test_a_fight_takes_the_rest_of_its_turn():
    hidden, fight = ("food 5 23-24", "kits 23-24", "ghoul 23-24"), ("go e", "spot 1", "fire 1")
    walk = Walk(*hidden).play(*fight)
    assert (walk.me.carried, walk.me.turns, walk.state.phase) == ((), 2, "move")
    assert (walk.play("stop").me.carried, walk.state.phase) == ((5,), "box")
    walk = Walk(*hidden, options={"fight_ends_turn": False}).play(*fight)
    assert (walk.me.carried, walk.me.turns, walk.state.phase) == ((5,), 1, "box")


def test_a_flare_may_be_lit_after_the_last_step():
    walk = Walk("food 5 23-26", "food 6 24-25").play("go e e e and pause")
    assert walk.actions == ["stop", "light flare"]
    assert walk.game.bots.greedy(walk.game.view(walk.state, 0), None, None).value == "light flare"
    assert ("24-25" in walk.play("light flare").found, walk.me.turns) == (True, 1)
    assert walk.game.bots.greedy(walk.game.view(walk.state, 0), None, None).value == "stop"
    assert (walk.play("stop").me.carried, walk.me.turns) == ((5,), 2)


def test_any_kit_may_be_discarded():
    walk = Walk(kits=2, kit_used=3).play("discard full kit")
    assert walk.me.bandages(walk.game.scenario) == 2
    assert "only kit is open" in walk.refuses("discard full kit")


def test_fig_2_the_pockets_hold_six_flares_three_clips_and_three_kits():
    walk = Walk()
    assert (walk.pockets, walk.me.bullets) == ((6, 3, 3), 7)
    assert walk.me.free_pockets(walk.game.scenario) == 0


def test_fig_3_both_symbols_start_on_the_white_square_in_the_shelter():
    view = gl.Match("city").view()
    chart = view.scenario.chart
    assert [player.square for player in view.players] == [chart.start] * 2
    assert chart.area_of[chart.start] == chart.shelter


@pytest.mark.parametrize(("wounds", "reach", "too_far"), [(0, 3, "go n n n n"), (1, 2, "go n n n")])
def test_fig_4_a_healthy_player_moves_three_and_a_wounded_one_two(wounds, reach, too_far):
    walk = Walk(at="23-18").play("stop")
    walk.me.wounds, walk.me.square = wounds, walk.chart.named["26-13"]
    walk.play("stop")
    assert f"you have {reach} left" in walk.refuses(too_far)
    assert f"go {26 + reach}-{13 + reach}" in walk.actions
    assert f"go {27 + reach}-{14 + reach}" not in walk.actions


def test_the_first_example_move_may_spell_out_its_directions():
    assert Walk(at="26-13").play("go north north northeast").at == "29-14"


def test_the_second_example_move_may_shorten_them():
    assert Walk(at="26-13").play("go se, s, w").at == "24-13"


def test_buildings_and_rooms_are_entered_only_through_doorways():
    assert "only by a doorway" in Walk(at="22-23").refuses("go e")
    assert "only by a doorway" in Walk(at="22-27").refuses("go e")
    walk = Walk(at="22-23").play("go 22-24")
    assert [walk.chart.names[square] for square in walk.me.walk[1:]] == ["23-23", "23-24", "22-24"]


def test_the_edge_of_the_chart_stops_a_move():
    assert "outside the City" in Walk(at="1-1").refuses("go sw")
    assert "outside the City" in Walk(at="45-1").refuses("go 46-1")


def test_scavengers_are_announced_anywhere_in_their_building():
    walk = Walk("scavengers 23-30").play("go e")
    assert walk.heard[-1] == "Ann is now in a building with scavengers."


def test_a_hole_is_announced_on_a_moves_last_step():
    walk = Walk("hole 26-23").play("go n n n")
    assert "Ann finds a hole at 26-23." in walk.heard


def test_13_north_7_east_is_13_7():
    walk = Walk(at="13-6")
    assert walk.play("go 13 north, 7 east").at == "13-7"
    assert walk.chart.grid.column_row(walk.me.square) == (6, 45 - 13)


def test_a_recuperation_turn_is_spent_at_rest_but_allows_a_flare_and_a_reload():
    walk = Walk(at="23-25", wounds=2, bullets=1).play("light flare", "reload", "bandage")
    assert (walk.at, walk.me.wounds, walk.me.turns, walk.state.steps) == ("23-25", 0, 2, 3)
    assert "you have moved" in Walk(wounds=2).play("go n").refuses("bandage")


FIG_5 = ["food 2 21-25", "food 6 25-26", "ammo 20-27", "hole 22-26", "ghoul 26-24", "kits 24-29"]


def test_fig_5_a_flare_shows_food_and_supplies_in_one_room_and_no_hazard():
    walk = Walk(*FIG_5).play("go e", "light flare")
    assert walk.found == {"21-25": ("food", 0), "25-26": ("food", 0), "20-27": ("ammo", 0)}
    assert (walk.me.ghouls_met, walk.pockets[0], walk.state.steps) == (0, 5, 2)


def test_a_flare_shines_from_room_to_room_until_the_player_leaves_the_building():
    walk = Walk(*FIG_5, at="24-26").play("light flare", "go e e")
    assert walk.found["24-29"] == ("kits", 0)
    assert not Walk().play("go e", "light flare", "go w", "go e").me.lit
    assert "inside a building" in Walk().refuses("light flare")


def test_in_the_dark_things_are_found_only_by_entering_their_squares():
    walk = Walk(*FIG_5, flares=0).play("go e s se")
    assert walk.found == {"21-25": ("food", 2)}
    assert "no flare" in walk.refuses("light flare")


def test_fig_6_two_kits_are_depleted_and_three_bandages_are_left_in_the_third():
    walk = Walk()
    for wounds in (4, 5, 3):
        walk.me.wounds = wounds
        walk.play("bandage")
    assert (walk.pockets[2], walk.me.bandages(walk.game.scenario), walk.me.bandaged) == (1, 3, 12)


def test_fig_7_three_clips_are_emptied_and_four_bullets_are_left_in_the_fourth():
    walk = Walk(*(f"ghoul 1-{n}" for n in range(2, 26)), at="1-1")
    for _ in range(24):
        walk.play(*["reload"] * (not walk.me.bullets), "go e", "spot 1", "fire 1")
    assert (walk.pockets[1], walk.me.bullets) == (0, 4)


def test_a_pistol_is_reloaded_even_in_a_move_but_not_in_a_fight():
    walk = Walk("ghoul 25-23", bullets=3).play("go n", "reload")
    assert (walk.me.bullets, walk.pockets[1], walk.state.steps) == (7, 2, 2)
    assert "must fight on" in walk.play("go n", "spot 2", "fire 1").refuses("reload")


def test_a_pistol_need_not_be_empty_to_be_reloaded_and_may_even_be_full():
    walk = Walk()
    assert "reload" not in walk.actions
    assert (walk.play("reload").pockets, walk.me.bullets) == ((6, 2, 3), 7)
    assert "no clip" in walk.play("reload", "reload").refuses("reload")


def test_a_flare_may_be_lit_at_any_time_in_a_building_even_in_a_fight():
    walk = Walk("ghoul 23-24", *FIG_5).play("go e", "spot 2", "fire 1", "light flare")
    assert (walk.found["21-25"], walk.pockets[0]) == (("food", 0), 5)
    assert (walk.state.phase, walk.state.fighter) == ("fight", 0)
    assert walk.play("fire 2", "light flare").pockets[0] == 4
    assert Walk(at="23-18").play("light flare").pockets[0] == 5
    assert "inside a building" in Walk("ghoul 24-23").play("go n", "spot 1").refuses("light flare")


def test_a_freebie_is_for_an_immediate_need():
    assert "pistol is full" in Walk("ammo 23-24").play("go e", "stop").refuses("reload")
    walk = Walk("flares 23-24").play("go e", "stop", "light flare")
    assert (walk.pockets[0], "still burning" in walk.refuses("light flare")) == (6, True)


def test_a_surplus_may_be_discarded_away_from_a_box():
    walk = Walk().play("go n", "discard flare", "discard kit")
    assert (walk.pockets, walk.state.steps) == ((5, 3, 2), 2)


def test_supplies_are_not_acquired_on_the_run_and_a_box_may_be_revisited():
    walk = Walk("ammo 23-25", flares=0, bullets=0, ammo=0).play("go e e")
    assert "must move" in walk.refuses("take 1")
    assert "no clip" in walk.refuses("reload")
    walk.play("stop", "take 2", "go e w", "stop", "take 3")
    assert walk.pockets == (0, 5, 3)


def test_a_player_may_carry_eleven_flares_and_one_kit():
    walk = Walk("flares 23-24").play("go e", "stop", *["discard clip"] * 3, *["discard kit"] * 2)
    assert "free pockets for 5" in walk.refuses("take 6")
    assert walk.play("take 5").pockets == (11, 0, 1)


def test_wounds_from_a_ghoul_on_a_box_of_kits_are_covered_from_the_box():
    walk = Walk("kits 23-24", "ghoul 23-24").play("go e", "spot 3", "fire 1", "fire 2", "fire 3")
    walk.play("bandage")
    assert (walk.me.wounds, walk.me.bandages(walk.game.scenario)) == (0, 15)


def test_freebies_bandage_first_and_then_fill_the_pockets():
    walk = Walk("kits 23-24", wounds=7, kits=0).play("go e", "stop", "take 0", "bandage", "take 3")
    assert (walk.me.wounds, walk.me.bandages(walk.game.scenario), walk.me.turns) == (0, 15, 3)


def test_three_kits_and_nine_flares_make_room_for_clips_by_discarding_flares():
    walk = Walk("ammo 23-24", flares=9, ammo=0).play("go e", "stop")
    assert walk.refuses("take 1")
    assert walk.play("discard flare", "discard flare", "take 2").pockets == (7, 2, 3)


def test_fig_8_a_room_holds_eleven_pounds_weighed_only_on_their_squares():
    walk = Walk("food 2 23-25", "food 9 24-26").play("go e", "light flare")
    assert set(walk.found.values()) == {("food", 0)}
    assert walk.play("go e", "stop", "go ne", "stop").me.carried == (2, 9)


def test_food_is_not_acquired_on_the_run():
    walk = Walk("food 9 23-25").play("go e e e")
    assert (walk.found, walk.me.carried) == ({"23-25": ("food", 9)}, ())


def test_a_cache_is_not_set_down_and_secured_food_is_not_moved():
    walk = Walk("food 9 23-24").play("go e", "stop", "leave food", "go w w w", "go w")
    assert walk.me.carried == (9,)
    assert "carry no food" in walk.play("secure food").refuses("secure food")


def test_fig_9_all_fifteen_pounds_are_secured_in_the_shelter_and_are_safe():
    walk = Walk("scavengers 23-25", at="23-21", carried=(2, 6, 7))
    assert "only in the Shelter" in walk.refuses("secure food")
    walk.play("go w", "secure food", "go e e", "go e e")
    assert (walk.me.secured, walk.me.carried, walk.me.stolen) == ((2, 6, 7), (), ())
    assert walk.me.scavengers_met


def test_a_ghoul_attacks_at_once_and_the_move_goes_no_further():
    walk = Walk("ghoul 24-23").play("go n n n")
    assert (walk.at, walk.state.actor) == ("24-23", 1)
    assert walk.actions == [f"spot {zone}" for zone in range(1, 7)]
    assert walk.play("spot 4", "stab 4").me.turns == 2


@pytest.mark.parametrize(("secured", "wins"), [((10,), True), ((7, 2), False)])
def test_the_object_is_to_return_with_thirty_pounds(secured, wins):
    walk = Walk(at="23-21", carried=(9, 8, 3), secured=secured).play("go w")
    assert walk.state.result == (gl.Result((0,), "goal", 1) if wins else None)
