"""The solo rules, in the order of the rulebook."""

from collections import Counter
from fractions import Fraction

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.options import Room
from tests.engine.enumerating import enumerate_chance
from tests.games.vast.positions import Position, corridor

BOTH = pytest.mark.parametrize("vile", [False, True], ids=["ghoul", "vile"])


def started(*rolls, name="vast-ghoul", **options):
    match = gl.Match(gl.game(name, **options), at_table=True)
    backs = zip(("1N", "1E", "1S", "1W"), ("eye", "eye", "bones", "fangs"), strict=True)
    match.play("begin", seen=[*(f"back of {s}: {b}" for s, b in backs), "top of the stack: eye"])
    dice = [
        f"{n} die: {d}"
        for n, d in zip(("first", "second", "third"), rolls, strict=False)
        if d != "hunt"
    ]
    match.play("start 1N", seen=dice + ["terror card: hunt"] * ("hunt" in rolls))
    return match


# Components and set-up


def test_there_are_three_ghoul_dice_and_thirteen_terror_cards():
    rules = gl.game("vast-ghoul").rules
    assert (rules.dice, sum(rules.terror.copies.values())) == (3, 13)


def test_four_dark_tiles_lie_beside_the_entrance_and_the_stack_has_41_in_piles_of_three_crystals():
    match = gl.Match("vast-ghoul", seed=1)
    match.play("begin")
    assert match.actions() == ["start 1N", "start 1W", "start 1E", "start 1S"]
    tiles = [face.room is Room.CRYSTAL for face in match.view("all").tiles]
    assert len(tiles) - match.view().table.laid == 41
    assert [sum(tiles[a:b]) for a, b in ((0, 4), (4, 18), (18, 32), (32, 45))] == [0, 3, 3, 3]
    assert match.view().table.fury == 0


# Roll and Set Statistics


@pytest.mark.parametrize(
    ("dice", "most", "too_many"), [(3, (1, 2, 4), (1, 3, 4)), (2, (1, 3), (2, 3))]
)
def test_a_terror_card_on_7_or_less_and_with_two_dice_on_4_or_less(dice, most, too_many):
    assert started(*most, "hunt", dice=dice).view().table.hand == ("hunt",)
    assert started(*too_many, dice=dice).view().table.hand == ()


@pytest.mark.parametrize(("dice", "chance"), [(3, Fraction(35, 216)), (2, Fraction(1, 6))])
def test_the_rules_draw_a_terror_card_as_often_as_the_exact_odds_say(dice, chance):
    match = gl.Match(gl.game("vast-ghoul", dice=dice), seed=1)
    match.play("begin")

    def cards_drawn(source):
        state = match.state.copy()
        match.game.apply(state, match.legal()[0], source)
        return len(state.table.hand)

    assert enumerate_chance(cards_drawn)[1] == chance == gl.odds.vast.terror(dice=dice).exact


def test_of_two_chosen_dice_the_higher_is_movement_and_the_lower_attack():
    match = started(2, 6, 4)
    assert match.actions() == ["choose 6 4", "choose 6 2", "choose 4 2"]
    match.play("choose 2 4")
    assert (match.view().table.movement, match.view().table.attack) == (4, 2)
    assert started(2, 6, dice=2).actions() == ["choose 6 2"]


def test_points_do_not_carry_over_to_the_next_turn():
    cave = Position(corridor(2)).next_turn(6, 2, 2).play("choose 2 2")
    assert (cave.table.movement, cave.table.attack) == (2, 2)


# Move


def test_a_step_costs_1_and_entering_a_dark_tile_does_not_reveal_it():
    cave = Position(corridor(5) | {"1W": "dark"})
    assert cave.targets("go") == {"1W", "1E", "2E", "3E", "4E"}
    assert cave.play("go 1W").table.movement == 3
    assert (cave.tile("1W").lit, cave.tile("1W").face) == (False, None)


@pytest.mark.parametrize(
    "walls", [("plain E", "plain"), ("plain", "plain W"), ("plain E", "plain W")]
)
def test_a_wall_costs_1_more_on_whichever_side_it_stands(walls):
    cave = Position(dict(zip(("1E", "2E"), walls, strict=True)), "1E")
    assert cave.play("go 2E").table.movement == 2


def test_a_move_takes_the_cheapest_way_and_crosses_no_gap():
    cave = Position({"1E": "plain NW", "1S": "plain", "1S1E": "plain", "1N1E": "dark"}, "1S")
    assert cave.play("go 1E").table.movement == 2
    with pytest.raises(gl.IllegalActionError, match="there is no tile there"):
        cave.play("go 1N")


# Treasures, Crystals and Fury


def test_a_treasure_costs_2_movement_and_two_give_1_fury():
    cave = Position({"1E": "treasure", "2E": "treasure"}, "1E", movement=5).play("collect")
    assert (cave.table.movement, cave.table.fury, cave.actions("collect")) == (3, 0, set())
    assert (cave.play("go 2E", "collect").table.fury, cave.table.movement) == (1, 0)
    assert not Position({"1E": "treasure"}, "1E", movement=1).actions("collect")


def test_a_crystal_takes_3_discs_and_gives_1_fury():
    tiles = {"1E": "crystal", "1W": "dark eye"}
    with pytest.raises(gl.IllegalActionError, match="it takes 3 attack, and you have 2"):
        Position(tiles, "1E", attack=2).play("smash")
    cave = Position(tiles, "1E", attack=4).play("smash")
    assert (cave.table.attack, cave.table.smashed, cave.table.fury) == (1, 1, 1)
    assert not cave.tile("1E").token


@pytest.mark.parametrize("fury", range(6))
def test_fury_draws_a_terror_card_on_each_even_space(fury):
    cave = Position({"1E": "crystal", "1W": "dark eye"}, "1E", fury=fury)
    assert len(cave.play("smash" + " | chase" * (fury % 2)).table.hand) == fury % 2


# Skittering


def test_the_ghoul_skitters_to_the_symbol_on_top_of_the_stack_and_goes_on():
    tiles = {"1E": "crystal", "1W": "dark eye", "2W": "dark eye", "1N": "dark bones"}
    cave = Position(tiles, "1E").play("smash")
    assert cave.actions() == {"skitter 1W", "skitter 2W"}
    assert (cave.play("skitter 2W", "go 1W").at, cave.table.movement) == ("1W", 3)


def test_in_the_collapse_the_symbol_is_drawn_from_the_collapsed_tiles():
    fallen = Position({"1N": "plain eye", "2N": "plain eye N", "3N": "plain bones"})
    collapsed = tuple(fallen.tile(name) for name in ("1N", "2N", "3N"))
    tiles = {"1E": "crystal", "1W": "dark eye", "1N": "dark bones", "1S": "dark fangs"}
    cave = Position(tiles, "1E", top=None, collapsing=True, collapsed=collapsed)

    def hideout(source):
        state = cave.state.copy()
        cave.game.apply(state, cave.game.parse(state, "smash"), source)
        return tuple(map(cave.game.text, cave.game.actions(state)))

    odds = {("skitter 1W",): Fraction(2, 3), ("skitter 1N",): Fraction(1, 3)}
    assert enumerate_chance(hideout) == odds


def test_if_no_dark_tile_shows_the_symbol_any_dark_tile_will_do():
    cave = Position({"1E": "crystal", "1W": "dark fangs", "1N": "dark bones"}, "1E")
    assert cave.play("smash").targets("skitter") == {"1W", "1N"}


def test_with_no_dark_tile_it_skitters_to_an_unoccupied_space_surrounding_the_entrance():
    tiles = {"1E": "crystal", "1N": "treasure", "1N1E": "plain", "1W": "plain", "2W": "plain"}
    assert Position(tiles, "1E").play("smash").targets("skitter") == {"1N1E", "1W"}
    assert Position({"1E": "crystal"}, "1E").play("smash").table.phase == "act"


# Flare and revealing


@pytest.mark.parametrize(
    ("face", "marked"),
    [
        ("centre", "2E"),
        ("sides", "1E"),
        ("plus", "1E 2E"),
        ("corners", "1N1E"),
        ("cross", "1N1E 2E"),
        ("ring", "1N1E 1E"),
    ],
)
def test_flare_costs_1_and_reveals_what_the_dragon_die_marks_around_the_ghoul(face, marked):
    names = ("1E", "2E", "1N1E", "1N")
    cave = Position(dict.fromkeys(names, "dark treasure") | {"1N": "dark"}, "2E", top=None)
    cave.play(f"flare | {face}")
    assert {name for name in names if cave.tile(name).lit} == set(marked.split())
    assert cave.table.movement == 3


def test_a_revealed_tile_gets_its_token_and_a_dark_tile_on_each_open_edge():
    cave = Position({"1E": "dark eye"}).play("flare | sides | crystal-corner")
    assert cave.actions() == {"walls NE", "walls ES"}
    cave.play("walls NE | bones")
    assert cave.tile("1E").holds(Room.CRYSTAL)
    assert (cave.tile("1S1E").symbol, cave.tile("1N1E"), cave.tile("2E")) == ("eye", None, None)


def test_a_tile_that_cannot_join_the_entrance_may_lie_any_way():
    cave = Position({"1E": "dark", "2E": "dark eye"}, "2E").play("flare | centre | ambush-corner")
    assert len(cave.actions("walls")) == 4


# Alone in the Dark II


def test_a_turn_ends_with_as_many_tiles_as_the_attack_die_each_touching_the_cave():
    cave = Position({"1E": "plain"}, attack=0).play("end")
    assert cave.table.tiles_due == 3
    assert cave.targets("place") == {"1N", "1S", "1W", "1N1E", "1S1E", "2E"}
    cave.play("place 2E | eye", "place 3E | bones", "place 1W | eye | 3 | 3 | 3")
    assert (cave.table.turns, cave.tile("1W").symbol, cave.tile("1W").lit) == (2, "bones", False)


def test_or_with_as_many_as_the_crystal_tiles_revealed_so_far_if_that_is_more():
    fallen = Position({"1N": "crystal bones"}).tile("1N")
    tiles = {"1E": "crystal", "1W": "crystal N empty", "1S": "dark crystal"}
    assert Position(tiles, chosen=(4, 1), collapsed=(fallen,)).play("end").table.tiles_due == 3


# The Collapse


def collapsing(tiles, at="entrance", **table):
    return Position(tiles, at, top=None, collapsing=True, **table).play("end")


def test_the_collapse_starts_on_the_turn_after_the_last_tile_is_placed():
    cave = Position(corridor(1), laid=44).play("end")
    assert (cave.table.tiles_due, cave.table.collapsing) == (1, False)
    assert cave.play("place 1W | 3 | 3 | 3").table.collapsing
    assert cave.play("choose 3 3", "end").table.phase == "remove"


def test_tiles_that_touch_one_fall_first_and_among_equals_crystal_then_dark_then_lit():
    block = {"1E": "crystal", "1N1E": "plain", "1N": "plain"}
    cave = collapsing(
        block | {"1W": "plain", "1S": "dark treasure", "2N": "crystal N"}, chosen=(6, 6)
    )
    for space in ("2N", "1S", "1W", "1E"):
        assert cave.actions() == {f"remove {space}"}
        cave.play(f"remove {space}")
    assert (cave.table.crystal_tiles_lost, cave.table.spaces_holding(Room.CRYSTAL)) == (2, [])


def test_a_removed_dark_tile_is_looked_at():
    cave = collapsing({"1E": "dark eye", "1W": "plain"}).play("remove 1E | crystal-open")
    assert cave.table.crystal_tiles_lost == 1


def test_the_ghoul_is_pushed_off_a_falling_tile_but_never_through_a_wall():
    assert collapsing(corridor(2), "2E").play("remove 2E", "push 1E").at == "1E"
    walled = collapsing({"1E": "plain", "2E": "plain W", "1N": "plain", "1N1E": "plain"}, "2E")
    assert walled.targets("remove") == {"1N", "1N1E"}


def test_a_part_that_is_cut_off_slides_until_it_touches():
    cave = collapsing({"1E": "dark treasure", "2E": "plain", "3E": "plain W"}, "3E")
    assert (cave.play("remove 1E").at, cave.tile("3E")) == ("2E", None)


@BOTH
def test_you_lose_when_5_crystal_tiles_have_gone_smashed_or_not(vile):
    fallen = Position({"1N": "crystal bones"}).tile("1N")
    tiles = {"1E": "crystal empty", "1W": "plain"}
    assert not collapsing(tiles, collapsed=(fallen,) * 3, vile=vile).play("remove 1E").table.result
    result = collapsing(tiles, collapsed=(fallen,) * 4, vile=vile).play("remove 1E").table.result
    assert (result.winners, result.winner, result.reason, result.truncated) == (
        (),
        None,
        "collapse",
        False,
    )


# Winning


@pytest.mark.parametrize(
    ("level", "fury", "crystals"), [("easy", 7, 5), ("medium", 8, 6), ("hard", 9, 7)]
)
def test_each_level_needs_its_fury_or_its_crystals_and_then_the_entrance(level, fury, crystals):
    def wins(**table):
        cave = Position(corridor(1), "1E", options={"level": level}, **table)
        assert cave.table.result is None
        return cave.play("go entrance").table.result is not None

    assert [wins(fury=fury), wins(smashed=crystals), wins(smashed=crystals, vile=True)] == [
        True
    ] * 3
    assert not wins(fury=fury - 1, smashed=crystals - 1)
    assert not wins(smashed=crystals - 1, vile=True)


def test_a_walk_ends_at_the_entrance_once_the_ghoul_may_escape():
    cave = Position({"1E": "plain", "1W": "plain"}, "1E", smashed=5)
    assert cave.targets("go") == {"entrance"}
    assert cave.play("go entrance").table.result.winner == 0


def test_being_pushed_onto_the_entrance_escapes():
    cave = collapsing(corridor(1), "1E", smashed=5).play("remove 1E", "push entrance")
    assert cave.table.result.reason == "escape"


# The Vile Ghoul


def test_the_vile_ghoul_rolls_only_when_its_supply_is_empty_and_draws_no_card_for_it():
    assert started(1, 1, 2, name="vast-vile-ghoul").actions() == ["choose 1", "choose 2"]
    cave = Position(corridor(2), vile=True).next_turn()
    assert (cave.table.dice, cave.table.slid) == ((1, 2), (4,))
    cave.play("choose 2").next_turn().play("choose 1").next_turn(6, 6, 5)
    assert (cave.table.dice, cave.table.slid, cave.table.hand) == ((6, 6, 5), (), ())


def test_with_two_dice_the_vile_ghoul_has_a_supply_of_two():
    assert started(3, 4, name="vast-vile-ghoul", dice=2).view().table.dice == (3, 4)


@pytest.mark.parametrize("face", range(1, 7))
def test_the_selected_row_gives_movement_and_attack_and_its_movement_the_tiles(face):
    match = started(face, face, face, name="vast-vile-ghoul")
    match.play(f"choose {face}")
    table, row = match.view().table, match.game.rules.chart.rows[face]
    assert (table.movement, table.attack, table.boosts) == (*row, 0)
    match.play("end")
    assert match.view().table.tiles_due == row[0]


def test_a_die_boosts_only_once_it_has_slid_and_only_in_its_own_row():
    cave = Position(corridor(2), vile=True, dice=(4, 5)).next_turn()
    assert cave.play("choose 5").table.boosts == 0
    assert cave.next_turn().play("choose 4").table.boosts == 1


def test_a_boost_die_is_spent_once_a_turn_in_place_of_movement_and_stays_on_the_chart():
    cave = Position(corridor(7), vile=True, dice=(), slid=(4, 4), boosts=2)
    assert cave.targets("go") == {f"{step}E" for step in range(1, 7)}
    assert (cave.play("go 6E").actions(), cave.table.slid) == ({"end"}, (4, 4))
    assert Position({"1E": "treasure"}, "1E", vile=True, movement=1, boosts=1).actions("collect")


def test_the_vile_ghoul_needs_3_attack_which_it_keeps_and_draws_a_card_for_each_smash():
    tiles = {"1E": "crystal", "2E": "crystal", "1N1E": "dark eye"}
    assert not Position(tiles, "1E", vile=True, attack=2).actions("smash")
    cave = Position(tiles, "1E", vile=True).play("smash | sneak", "skitter 1N1E", "go 2E")
    cave.play("smash | sneak")
    assert (cave.table.attack, cave.table.fury, Counter(cave.table.hand)) == (3, 0, {"sneak": 2})


def test_the_vile_ghouls_card_for_a_crystal_is_an_option():
    tiles, options = {"1E": "crystal", "1W": "dark eye"}, {"draws": {"crystal": 0}}
    assert Position(tiles, "1E", vile=True, options=options).play("smash").table.hand == ()


def test_a_bonus_to_the_vile_ghouls_attack_lasts_for_one_attack():
    tiles = {"1E": "crystal", "2E": "crystal", "1N1E": "dark eye"}
    cave = Position(tiles, "1E", vile=True, attack=2, boosts=1)
    assert not cave.play("smash | sneak", "skitter 1N1E", "go 2E").actions("smash")


def test_the_vile_ghoul_draws_a_card_for_every_2_treasures():
    cave = Position({"1E": "treasure", "2E": "treasure"}, "1E", vile=True, movement=5)
    assert cave.play("collect").table.hand == ()
    assert cave.play("go 2E", "collect | blink").table.hand == ("blink",)


# Options and notation


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"level": "expert"}, "Unknown level 'expert'"),
        ({"dice": 4}, "dice must be a whole number from 2 to 3, not 4"),
        ({"players": 2}, "players must be 1, not 2"),
        ({"tiles": {"event": {"eye": "OX"}}}, "tiles.event.eye must have a letter for each tile"),
        ({"tiles": {"event": {"eye": "O" * 99}}}, "no more than 80 in all"),
        ({"dragon_die": {"ring": "xx"}}, "dragon_die.ring must be three rows of three"),
        ({"levels": {"easy": {"crystals": 10}}}, "from 1 to 9, not 10"),
    ],
)
def test_a_bad_option_is_named(options, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.game("vast-ghoul", **options)


@pytest.mark.parametrize(
    "text",
    ["go", "go north", "go 1E 2E", "walls NN", "choose ²", "spend axe", "x" * 10**5],
    ids=lambda t: t[:12],
)
def test_unreadable_text_is_a_notation_error(text):
    with pytest.raises(gl.NotationError):
        Position(corridor(1)).play(text)


def test_a_move_too_far_says_what_it_costs():
    with pytest.raises(gl.IllegalActionError, match="it costs 5 movement, and you have 4"):
        Position(corridor(5)).play("Move 5e")
