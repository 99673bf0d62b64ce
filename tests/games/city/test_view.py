"""Pairs of games that differ in one secret, and games whose secrets were never shown."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.games.city.options import SUPPLIES, Kind, Thing
from ghoulash_lab.games.city.state import Layout
from tests.engine.enumerating import enumerate_chance
from tests.games.city.positions import VILLAGE
from tests.widgets.screen import Screen

SMALL = gl.game(VILLAGE, caches=2, goal=3, holes=1, boxes=0, building_ghouls=0, street_ghouls=2)
# Seat 0 fights at 10-8, and then lights the room that holds 11-6 and 12-5.
HIDDEN = ["food 1 12-5", "food 2 4-3", "hole 10-5", "scavengers 3-12", "ghoul 10-8", "ghoul 1-1"]
WALK = ["go n n n", "spot 2", "fire 1", "fire 2", "stop", "go 11-7", "go 11-6", "stop"]


def game_with(changes, steps):
    match = gl.Match(SMALL, seed=1)
    script = [*(f"hide {thing}" for thing in HIDDEN), *WALK, "light flare"]
    for action in [*script[:6], *(changes.get(each, each) for each in script)][: 12 + steps]:
        match.play(action)
    return match


def everything_shown(match, view, folder):
    files = [
        gl.export(match.replay, folder / f"{view}.{kind}", view) for kind in ("html", "svg", "txt")
    ]
    messages = Screen(gl.watch(match.replay, view=view)).messages
    return match.view(view), match.log(view), messages, [file.read_bytes() for file in files]


@pytest.mark.parametrize(
    ("changes", "steps"),
    [
        ({"hide food 1 12-5": "hide food 2 12-5", "hide food 2 4-3": "hide food 1 4-3"}, 9),
        ({"hide food 2 4-3": "hide food 2 12-4"}, 9),
        ({"hide hole 10-5": "hide hole 12-6"}, 9),
        ({"hide scavengers 3-12": "hide scavengers 4-3"}, 9),
        ({"hide ghoul 1-1": "hide ghoul 12-7"}, 9),
        ({"spot 2": "spot 5"}, 3),
    ],
    ids=["weight", "next room", "hole in the light", "scavengers", "ghoul", "weak spot"],
)
def test_one_secret_changes_nothing_for_those_who_do_not_know_it(changes, steps, tmp_path):
    one, other = game_with({}, steps), game_with(changes, steps)
    assert steps < 9 or one.log()[-1] == "The flare shows a cache of food at 12-5."
    for view in (0, "public"):
        assert everything_shown(one, view, tmp_path) == everything_shown(other, view, tmp_path)
    assert one.view(1) != other.view(1)
    if one.actor == 0:
        assert (one.hint(), one.ask("search:16")) == (other.hint(), other.ask("search:16"))


@pytest.mark.parametrize(("game", "seed"), [("city", 22), (VILLAGE, 1), (VILLAGE, 2)], ids=str)
def test_a_whole_game_is_retold_with_no_secret(game, seed):
    match = gl.Match(game, seed=seed)
    match.play_out(["greedy", "greedy" if game == "city" else "random"])
    told = gl.Replay.from_transcript(match.replay.transcript())
    assert (told.log(), told.result) == (match.log(), match.result)
    assert told.view(len(told), "all").layouts == (None, None)


def test_a_table_is_asked_what_a_flare_shows():
    match = gl.Match(VILLAGE, at_table=True)
    match.play("hide unknown")
    match.play("hide unknown")
    match.play("go n n n", seen=["square 9-8: nothing", "square 10-8: nothing"])
    match.play("stop")
    squares = ["square 11-7: nothing", "scavengers here: no", "square 11-6: nothing"]
    match.play("go nw w", seen=squares)
    shown = ["things that the flare shows: 1", "the flare shows: kits", "where it lies: 12-5"]
    match.play("light flare", seen=shown)
    assert match.log()[-1] == "The flare shows a box of first-aid kits at 12-5."


def test_a_bare_outcome_is_not_put_on_a_square_along_the_way():
    typed = "game: city\nhide unknown\nhide unknown\ngo 26-18 | nothing\ngo 23-21 | nothing\n"
    with pytest.raises(gl.GhoulashError, match="reaches square 27-18 first"):
        gl.Replay.from_transcript(typed + "go 28-18 | ghoul")


@pytest.mark.parametrize("script", [["go e e e"], ["go e e", "light flare", "go e"]])
def test_an_unshown_layout_comes_to_light_as_a_random_one_would(script):
    drawing = "+-+-+-+-+-+-+\n|@   a a a b|\n+-+-+-+-+-+-+"
    counts = {"caches": 2, "goal": 3, "holes": 1, "boxes": 0, "scavengers": 0, "street_ghouls": 0}
    game = gl.game("city", drawing=drawing, building_ghouls=1, **counts)
    start = game.start(SeededChance(0))
    for _ in range(2):
        game.apply(start, game.parse(start, "hide unknown"), SeededChance(0))

    def seen(layout, chance):
        state = start.copy()
        state.layouts[0] = layout
        for action in script:
            if state.actor == 0:
                game.apply(state, game.parse(state, action), chance)
        player = state.players[0]
        return player.square, frozenset(player.found.items()), player.ghouls_met

    things = Thing(Kind.FOOD, 1), Thing(Kind.FOOD, 2), Thing(Kind.HOLE)
    layouts = [
        Layout(dict(zip(squares, things, strict=True)), {}, frozenset([ghoul]))
        for squares, ghoul in product(permutations(range(2, 7), 3), range(3, 7))
        if 2 not in squares[:2]
    ]
    tally = Counter(seen(layout, None) for layout in layouts)
    exact = {outcome: Fraction(count, len(layouts)) for outcome, count in tally.items()}
    assert enumerate_chance(lambda chance: seen(None, chance)) == exact


@pytest.mark.parametrize("share", [True, False])
@pytest.mark.parametrize("script", [["go e e e"], ["go e", "light flare"]])
def test_unshown_boxes_come_to_light_as_random_ones_would(script, share):
    drawing = "+-+-+-+-+-+-+\n|@ a a b b b|\n+-+-+-+-+-+-+"
    counts = {"caches": 1, "goal": 1, "boxes": 1, "scavengers": 0, "street_ghouls": 0}
    # A flare's answer takes no account of the holes.
    holes = int(len(script) == 1)
    game = gl.game(
        "city", drawing=drawing, building_ghouls=0, holes=holes, cache_with_box=share, **counts
    )
    start = game.start(SeededChance(0))
    for _ in range(2):
        game.apply(start, game.parse(start, "hide unknown"), SeededChance(0))

    def seen(layout, chance):
        state = start.copy()
        state.layouts[0] = layout
        for action in script:
            game.apply(state, game.parse(state, action), chance)
        player = state.players[0]
        return frozenset(player.found.items()), frozenset(player.boxes.items())

    layouts = [
        Layout(
            {cache: Thing(Kind.FOOD, 1)} | dict.fromkeys(rest, Thing(Kind.HOLE)),
            dict(zip((flares, ammo, kits), SUPPLIES, strict=True)),
        )
        for flares, ammo, kits, *rest in permutations(range(2, 7), 3 + holes)
        for cache in range(2, 7)
        if cache not in rest and (share or cache not in (flares, ammo, kits))
    ]
    tally = Counter(seen(layout, None) for layout in layouts)
    exact = {outcome: Fraction(count, len(layouts)) for outcome, count in tally.items()}
    assert enumerate_chance(lambda chance: seen(None, chance)) == exact


def test_a_table_may_tell_of_a_cache_and_a_box_on_one_square():
    typed = "game: city\nhide unknown\nhide unknown\ngo e e e | nothing\nstop\n"
    replay = gl.Replay.from_transcript(
        typed + "go e e e | nothing | nothing | no | food-and-kits | 7\ntake 0"
    )
    assert replay.log()[-4:-1] == [
        "Player 1 finds a cache of 7 pounds at 23-24.",
        "Player 1 finds a box of first-aid kits at 23-24.",
        "Player 1 picks up 7 pounds of food, and has 7 of 30.",
    ]


def test_a_sample_leaves_room_for_the_holes_where_things_must_share():
    drawing = "+-+-+-+-+-+-+\n|@ a a a a a|\n+-+-+-+-+-+-+"
    counts = {"caches": 1, "goal": 1, "boxes": 1, "holes": 1, "scavengers": 0, "street_ghouls": 0}
    game = gl.game("city", drawing=drawing, building_ghouls=0, **counts)
    match = gl.Match(game)
    for thing in ["food 1 1-3", "kits 1-3", "ammo 1-4", "flares 1-5", "hole 1-6"] * 2:
        match.play(f"hide {thing}")
    match.play("go e")
    for seed in range(20):
        game.audit(game.sample(match.view("public"), Random(seed)))


@pytest.mark.parametrize("seed", range(6))
def test_unshown_layouts_hold_exactly_what_was_to_be_hidden(seed):
    game = gl.game(VILLAGE, goal=15, wound_limit=999, starving_loses=False, flares=1)
    chance, rng = SeededChance(seed), Random(seed)
    state = game.start(chance)
    while state.result is None:
        action = game.parse(state, "hide unknown") if state.phase == "hide" else None
        action = action or game.bots.greedy(game.view(state, state.actor), None, rng)
        game.apply(state, action, chance)
    game.audit(state)
    game.audit(game.sample(game.view(state, "public"), rng))
