"""Each effect of each Terror card, and their limits."""

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.options import Card
from tests.games.vast.positions import Position, corridor

WALLED = {"1E": "plain W", "2E": "plain W", "3E": "plain W"}
CRYSTALS = {"1E": "crystal", "2E": "plain", "3E": "plain", "4E": "crystal", "1W": "dark eye"}
TREASURES = {"1E": "treasure", "2E": "treasure"}


def test_the_deck_has_3_chase_3_hunt_2_sneak_and_one_of_each_other():
    copies = gl.game("vast-ghoul").rules.terror.copies
    assert copies == dict.fromkeys(Card, 1) | {"chase": 3, "hunt": 3, "sneak": 2}


def test_each_chase_gives_1_movement_once_a_turn():
    cave = Position(corridor(7), cards="chase chase")
    assert max(cave.targets("go")) == "6E"
    assert cave.play("go 6E").actions() == {"end"}
    assert min(cave.next_turn(1, 1, 6).play("choose 1 1").targets("go")) == "3E"


def test_chase_once_gives_4_movement_and_leaves_the_game():
    cave = Position(corridor(2), cards="chase").play("spend chase")
    assert (cave.table.movement, cave.table.hand) == (8, ())
    assert cave.next_turn(3, 3, 3).table.gone == ("chase",)
    assert cave.table.shuffled.count("chase") == 2


def test_each_hunt_gives_1_attack_once_a_turn():
    assert not Position(CRYSTALS, "1E", cards="hunt", attack=1).actions("smash")
    cave = Position(CRYSTALS, "1E", cards="hunt hunt", attack=1, movement=6)
    assert not cave.play("smash", "skitter 1W", "go 4E").actions("smash")


def test_hunt_once_gives_3_attack():
    assert Position(CRYSTALS, cards="hunt").play("spend hunt").table.attack == 6


def test_hunt_gives_the_vile_ghoul_a_bonus_for_one_attack_only():
    cave = Position(CRYSTALS, "1E", cards="hunt", attack=1, movement=6, vile=True)
    assert (cave.play("spend hunt").table.attack, cave.table.bonus) == (1, 3)
    assert not cave.play("smash | sneak", "skitter 1W", "go 4E").actions("smash")


def test_a_boost_die_can_be_put_before_a_card_which_can_then_still_be_spent():
    cave = Position(corridor(5), cards="chase", vile=True, boosts=1)
    assert cave.play("boost movement", "go 5E").actions("spend") == {"spend chase"}
    cave = Position(CRYSTALS, "1E", cards="hunt", vile=True, boosts=1, attack=2)
    assert cave.play("boost attack", "smash | sneak").table.used == ()


def test_each_sneak_waives_one_wall_a_turn():
    assert Position(WALLED, cards="sneak", movement=6).play("go 3E").table.movement == 1
    assert Position(WALLED, cards="sneak sneak").play("go 3E").table.movement == 0
    assert Position(WALLED, cards="sneak").play("go 1E", "go 2E").table.movement == 1


def test_sneak_once_waives_every_wall_this_turn_and_leaves_at_its_end():
    cave = Position(WALLED, cards="sneak").play("spend sneak", "go 3E")
    assert (cave.table.movement, cave.table.gone) == (1, ())
    assert "Sneak. spent" in " ".join(sprite.label for sprite in cave.scene().sprites)
    cave.next_turn(3, 3, 3).play("choose 3 3", "go 2E")
    assert (cave.table.movement, cave.table.gone) == (1, ("sneak",))


def test_a_wall_can_be_paid_for_to_keep_sneak_whole():
    cave = Position(WALLED, cards="sneak").play("go 1E unaided")
    assert (cave.table.movement, cave.actions("spend")) == (2, {"spend sneak"})


def test_cheat_rerolls_one_ghoul_die_once_and_the_new_total_decides_the_terror_card():
    cave = Position(corridor(2), cards="cheat").next_turn().play("roll | 1 | 2 | 6")
    assert cave.actions() == {"accept", "reroll 1", "reroll 2", "reroll 6"}
    cave.play("reroll 6 | 4 | hunt")
    assert (cave.table.dice, cave.table.phase, "hunt" in cave.table.hand) == (
        (1, 2, 4),
        "choose",
        True,
    )


def test_cheat_rerolls_the_dragon_die_at_every_flare():
    cave = Position({"1E": "dark treasure"}, cards="cheat", top=None)
    assert not cave.play("flare | ring", "reroll | centre").tile("1E").lit
    assert cave.play("flare | centre", "reroll | ring").tile("1E").lit


def test_cheat_once_sets_one_die_before_the_others_are_rolled():
    cave = Position(corridor(2), cards="cheat").next_turn().play("set 6 | 2 | 3")
    assert (cave.table.dice, cave.table.phase, cave.table.hand) == ((6, 2, 3), "choose", ())


def test_cheat_once_can_set_the_dragon_die_but_not_after_a_reroll():
    tiles = {"1E": "dark treasure"}
    assert Position(tiles, cards="cheat", top=None).play("flare ring").tile("1E").lit
    cave = Position(tiles, cards="cheat").play("flare | centre", "accept")
    assert "flare ring" in cave.actions()
    assert cave.play("flare | centre", "reroll | centre").actions("flare") == {"flare"}


def test_blink_jumps_between_crystal_tiles_for_2_once_a_turn():
    cave = Position(CRYSTALS | {"1N": "dark crystal"}, "1E", cards="blink")
    assert cave.targets("blink") == {"4E"}
    assert (cave.play("blink 4E").table.movement, cave.actions("blink")) == (2, set())
    assert not Position(CRYSTALS, "2E", cards="blink").actions("blink")
    assert not Position(CRYSTALS, "1E", cards="blink", movement=1).actions("blink")


def test_blink_once_jumps_free_from_a_crystal_tile_to_any_unoccupied_space():
    cave = Position(CRYSTALS, "1E", cards="blink", movement=0, smashed=5)
    assert cave.targets("vanish") == {"entrance", "1W", "2E", "3E"}
    assert cave.play("vanish entrance").table.result.winner == 0
    assert not Position(CRYSTALS, "2E", cards="blink").actions("vanish")


def test_adapt_draws_two_keeps_one_and_puts_the_other_under_the_deck():
    cave = Position(CRYSTALS, "1E", cards="adapt", fury=1).play("smash", "draw | blink | scour")
    assert cave.actions() == {"keep blink", "keep scour"}
    cave.play("keep scour")
    assert (cave.table.hand, cave.table.under, cave.table.phase) == (
        ("adapt", "scour"),
        ("blink",),
        "skitter",
    )


def test_a_card_under_the_deck_is_drawn_last_and_an_empty_deck_gives_none():
    last = Position(CRYSTALS, "1E", fury=1, shuffled=(), under=(Card.BLINK, Card.HUNT))
    assert last.play("smash").table.hand == ("blink",)
    assert Position(CRYSTALS, "1E", fury=1, shuffled=()).play("smash").table.hand == ()


def test_adapt_once_picks_any_card_and_shuffles():
    deck = {"shuffled": (Card.CHASE, Card.HUNT), "under": (Card.BLINK,)}
    cave = Position(CRYSTALS, "1E", cards="adapt", fury=1, **deck).play("smash")
    assert cave.targets("pick") == {"chase", "hunt", "blink"}
    table = cave.play("pick hunt").table
    assert (table.hand, table.shuffled, table.under) == (("hunt",), ("blink", "chase"), ())


def test_seize_makes_every_collection_cost_1():
    cave = Position(TREASURES, "1E", cards="seize").play("collect", "go 2E", "collect")
    assert (cave.table.movement, cave.table.treasures) == (1, 2)


def test_a_persistent_effect_applies_every_time_so_seize_cannot_be_declined():
    cave = Position(TREASURES, "1E", cards="seize")
    with pytest.raises(gl.NotationError, match="Write it like 'collect'"):
        cave.play("collect unaided")
    assert not cave.play("collect").actions("spend")


def test_seize_once_makes_the_next_collection_free_and_draws_2_cards():
    cave = Position(TREASURES, "1E", cards="seize").play("spend seize", "collect | hunt | chase")
    assert (cave.table.movement, cave.table.hand) == (4, ("chase", "hunt"))
    assert cave.play("go 2E", "collect").table.movement == 1


def test_seize_once_lapses_with_the_turn():
    cave = Position(TREASURES, "1E", cards="seize").play("spend seize").next_turn(3, 3, 3)
    assert cave.play("choose 3 3", "collect").table.movement == 1


def test_scour_looks_at_the_tile_underfoot_once_a_turn_and_may_reveal_it():
    tiles = {"1E": "dark eye", "2E": "dark eye"}
    cave = Position(tiles, "1E", cards="scour", top=None).play("scour | crystal-open")
    assert (cave.tile("1E").lit, cave.tile("1E").face.room) == (False, "crystal")
    assert "smash" in cave.play("reveal").actions()
    assert not cave.play("go 2E").actions() & {"scour", "reveal"}


def test_a_scoured_tile_that_is_left_behind_stays_dark():
    cave = Position({"1E": "dark eye"}, "1E", cards="scour").play("scour | crystal-open")
    assert not cave.play("go entrance", "go 1E").actions("reveal")


def test_scour_once_looks_at_each_dark_tile_entered_this_turn():
    cave = Position({"1E": "dark eye", "2E": "dark eye"}, cards="scour").play("spend scour")
    assert cave.targets("go") == {"1E"}
    assert cave.play("go 1E | event-open").actions("reveal")
    assert cave.play("go 2E | crystal-open").actions("reveal")


@pytest.mark.parametrize(
    ("card", "tiles", "at", "lasting", "once"),
    [
        ("chase", corridor(5), "entrance", ["go 5E"], "spend chase"),
        ("hunt", CRYSTALS, "1E", ["smash", "skitter 1W"], "spend hunt"),
        ("sneak", WALLED, "entrance", ["go 1E"], "spend sneak"),
        ("blink", CRYSTALS, "1E", ["blink 4E"], "vanish 2E"),
        ("seize", TREASURES, "1E", ["collect"], "spend seize"),
        ("scour", {"1E": "dark eye"}, "1E", ["scour | event-open"], "spend scour"),
    ],
)
def test_both_effects_of_a_card_cannot_be_used_on_one_turn(card, tiles, at, lasting, once):
    cave = Position(tiles, at, cards=card, attack=2)
    assert once in cave.actions()
    assert once not in cave.play(*lasting).actions()


def test_adapt_cannot_pick_on_the_turn_that_it_drew_two():
    cave = Position(TREASURES, "1E", cards="adapt seize").play("spend seize", "collect")
    assert cave.play("draw | hunt | hunt | chase | sneak").table.phase == "keep"


def test_the_example_a_chase_and_a_hunt_can_be_spent_on_one_turn_but_not_two_chases():
    cave = Position(corridor(9), cards="chase chase hunt").play("spend chase", "spend hunt")
    with pytest.raises(gl.IllegalActionError, match="you have spent one like it this turn"):
        cave.play("spend chase")
    assert cave.play("go 9E").table.used == ("chase",)
