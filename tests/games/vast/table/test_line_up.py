"""Each number and example of the rulebook's variants."""

import pickle
from itertools import combinations

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.table.roles import DIFFICULTIES
from ghoulash_lab.language import speaking
from ghoulash_lab.odds.vast import line_up

OTHERS = ["knight", "goblins", "dragon", "unicorn", "cave", "thief", "ghost"]
SEVEN = "knight goblins dragon cave thief ghoul ghost"


def test_two_players_need_nine_fury():
    assert {line_up(["ghoul", other]).fury_goal for other in OTHERS} == {9}


def test_three_players_need_ten_fury():
    assert line_up("knight goblins ghoul").wins == {"ghoul": "Gain 10 Fury, then escape."}


def test_five_players_need_twelve_fury():
    assert line_up("knight goblins dragon cave ghoul").fury_goal == 12


def test_the_goal_is_never_above_fourteen():
    assert [line_up(SEVEN, grade).fury_goal for grade in DIFFICULTIES] == [12, 13, 14, 14, 14]


@pytest.mark.parametrize(
    ("difficulty", "fury", "dice", "knight", "dragon", "crystals"),
    [
        ("ragpicker", 5, 3, 5, 3, 3),
        ("scavenger", 6, 3, 6, 4, 4),
        ("ghoul", 7, 3, 7, 5, 5),
        ("stalker", 7, 2, 7, 5, 5),
        ("hunter", 8, 2, 8, 6, 6),
    ],
)
def test_each_difficulty_of_both_ghouls(difficulty, fury, dice, knight, dragon, crystals):
    table = line_up("knight dragon cave ghoul", difficulty)
    assert (table.fury_goal, table.dice) == (fury + 4, dice)
    assert f"Starts with {knight} Health" in line_up("vile-ghoul knight", difficulty)["knight"]
    assert f"Starts with {dragon} Health" in line_up("vile-ghoul dragon", difficulty)["dragon"]
    table = line_up("vile-ghoul unicorn", difficulty)
    assert (table.crystals, table.dice, table.fury_goal) == (crystals, dice, None)


@pytest.mark.parametrize(
    ("level", "fury", "crystals"), [("easy", 7, 5), ("medium", 8, 6), ("hard", 9, 7)]
)
def test_each_solo_level_of_both_ghouls(level, fury, crystals):
    plain, vile = line_up("ghoul", level=level), line_up("Vile Ghoul", level=level)
    assert (plain.fury_goal, plain.crystals, vile.crystals) == (fury, crystals, crystals)
    assert list(plain.cards) == list(vile.cards) == ["Alone in the Dark II", "Flare"]
    assert "for 1 movement" in plain["flare"] and "is a loss" in vile["collapse"]


@pytest.mark.parametrize(
    ("opponent", "cards", "theirs", "ours"),
    [
        ("knight", {"Goblin Infestation", "Past Plunder"}, "Smash 5 Crystals", "Knight is killed"),
        ("goblins", {"Flare", "Past Plunder"}, "Smash 5 Crystals", "Gain 9 Fury, then escape."),
        ("dragon", {"Ash Dragon", "Past Plunder"}, "Wake, come to the", "Dragon is killed"),
        ("cave", {"Flare"}, "its own collapse", "9 Fury or smash 6 Crystals"),
        ("thief", {"Flare"}, "Stash 6 Treasures", "Gain 9 Fury, then escape."),
    ],
)
def test_each_two_player_variant(opponent, cards, theirs, ours):
    table = line_up(f"{opponent} vs. Ghoul")
    assert set(table.cards) == cards
    assert theirs in table.wins[opponent] and ours in table.wins["ghoul"]
    assert ("collapse" in list(table)) == (opponent != "cave")
    assert "Not in this rulebook" not in str(table) and table.assumptions == ()


def test_with_three_players_the_ghoul_has_flare_and_past_plunder_unless_the_ghost_plays():
    table = line_up("knight cave ghoul")
    assert table["flare"].startswith("To the Ghoul") and "two-player" in table["base game"]
    assert table["past plunder"].startswith("To the Ghoul")
    assert line_up("knight cave ghoul ghost")["past plunder"].startswith("To the Ghost")


def test_four_players_without_the_cave_place_or_collapse_one_tile():
    table = line_up("knight goblins dragon ghoul")
    assert "just 1 tile" in table["tiles"] and list(table.cards) == ["Past Plunder"]
    assert line_up("knight goblins cave ghoul").cards == {}


def test_the_dragons_hunger_stays_put_where_the_rulebook_says():
    for roles in "dragon ghoul", "dragon cave ghoul", "knight dragon cave vile-ghoul":
        assert "Hunger" in line_up(roles)["dragon"]
    assert "Hunger" not in str(line_up("knight dragon cave ghoul"))


@pytest.mark.parametrize(
    ("roles", "place"),
    [
        ("ghoul knight dragon", "third at this table, after everyone else"),
        ("ghost ghoul", "first at this table, just before the Ghost"),
        ("knight goblins dragon cave thief ghoul ghost", "sixth"),
        ("thief vile-ghoul", "first"),
        ("dragon vile-ghoul knight", "second"),
    ],
)
def test_a_ghouls_place_is_among_those_present(roles, place):
    assert place in line_up(roles)["turn order"]


def test_the_vile_ghoul_hunts_the_knight_or_else_the_dragon():
    table = line_up("dragon knight vile-ghoul")
    assert table.wins == {"vile-ghoul": "Kill the Knight. Her death in an Ambush counts."}
    assert "line A" in table.cards["Goblin Infestation"] and "Health" not in table["dragon"]
    assert line_up("dragon thief vile-ghoul").wins == {"vile-ghoul": "Kill the Dragon."}


def test_the_vile_ghoul_smashes_six_crystals_against_the_cave():
    assert line_up("cave vile-ghoul").crystals == 6


@pytest.mark.parametrize("roles", ["thief vile-ghoul", "thief cave vile-ghoul"])
def test_the_vile_ghoul_smashes_one_more_than_the_thiefs_five_or_six(roles):
    assert [line_up(roles, stash=n).crystals for n in (5, 6)] == [6, 7]
    assert (
        "6 Crystals against a goal of 5 Treasures, or 7 against 6" in line_up(roles)["vile ghoul"]
    )


def test_what_is_not_printed_is_called_inferred():
    for table in (
        line_up("cave vile-ghoul", "hunter"),
        line_up("knight ghoul ghost"),
        line_up("cave vile-ghoul ghost"),
        line_up("ghoul", "stalker"),
    ):
        assert [a.provenance for a in table.assumptions] == ["inferred"]
    assert line_up("cave vile-ghoul", "hunter").crystals == 7


def test_every_line_up_gives_each_role_a_win_or_says_where_to_look():
    tables = 0
    for ghoul in "ghoul", "vile-ghoul":
        for others in (group for size in range(7) for group in combinations(OTHERS, size)):
            if ghoul == "vile-ghoul" and "goblins" in others:
                continue
            table, tables = line_up([*others, ghoul], "hunter"), tables + 1
            assert ghoul in table.wins and "{" not in str(table) and "None " not in table[ghoul]
            assert set(table.wins) == set(table.roles) or "its own rules" in table["other wins"]
            assert ("ghost" in others) == ("ghost" in list(table))
    assert tables == 127 + 64


def test_a_line_up_shows_itself_in_either_language():
    table = line_up("Ghoul, the Knight")
    assert repr(table) == "LineUp('knight ghoul', difficulty='ghoul')"
    assert "Knight vs. Ghoul" in table._repr_html_()
    assert max(map(len, str(table).splitlines())) <= 88
    assert pickle.loads(pickle.dumps(table)) == table
    with speaking("es"):
        assert table["knight"] == "Romper 5 Cristales y escapar."


@pytest.mark.parametrize(
    ("roles", "options", "words"),
    [
        ("knight dragon", {}, "has no Ghoul"),
        ("", {}, "has no Ghoul"),
        ("ghoul vile ghoul", {}, "cannot both play"),
        ("goblins vile_ghoul", {}, "takes the place of the Goblins"),
        ("knight knight ghoul", {}, "'knight' stands twice"),
        (SEVEN + " unicorn", {}, "8 players, and the rulebook speaks of 7"),
        ("night ghoul", {}, "Did you mean 'knight'"),
        (3, {}, "must be a few names"),
        (range(10**9), {}, "must be a few names"),
        ("ghoul", {"difficulty": "hard"}, "Choose from 'ragpicker'"),
        ("ghoul", {"levl": "hard"}, "Did you mean 'level'"),
        ("knight ghoul", {"level": "easy"}, "for a Ghoul alone"),
        ("thief ghoul", {"stash": 5}, "for the Vile Ghoul against the Thief"),
        ("thief vile-ghoul", {"stash": 7}, "from 5 to 6"),
    ],
)
def test_an_impossible_line_up_is_refused(roles, options, words):
    with pytest.raises(gl.OptionError, match=words):
        line_up(roles, **options)


def test_a_ghoul_alone_has_the_same_goal_as_in_the_solo_game():
    table, rules = line_up("ghoul"), gl.game("vast-ghoul").rules
    assert (table.fury_goal, table.crystals) == (rules.fury.solo_goal, rules.crystal_goal) == (7, 5)
