"""The laws that every game obeys, by seeded play. See docs/architecture.md."""

import functools
import inspect
import os
import subprocess
import sys
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.log import Log
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import default_names
from tests.games.last_game.tables import random_table
from tests.rule_sets import RULE_SETS

# Other set-ups that the laws must also hold for.
VARIANTS = {
    "city": [
        {"map": "village", "goal": 48, "scavengers": 2, "box_size": 2, "zones": 4, "turn_cap": 150}
        | {"cut_corners": True, "ghouls_stay": True, "holes_stop": False, "carried_counts": False}
        | {"fight_ends_turn": False, "player2": {"lost_turns": 2}}
    ],
    "house-hunter": [
        {"map": "open", "ghouls": 3, "kits": 9, "holes": 9, "zones": 9, "goal": 2},
        {"kit_heals": 3, "kit_ends_turn": False, "player1": {"wounds": 4, "lost_turns": 2}},
    ],
    "ghoul-and-plenty": [
        {"goal": "2 isotope", "items": {"isotope": {"count": 30}}, "kit_ends_turn": False}
        | {"kit_heals": 4, "player2": {"wounds": 6, "lost_turns": 1}}
    ],
    "food-run": [{"goal": "2 food", "items": {"food": {"count": 3}}, "finish": "anywhere"}],
    "last-game": [
        {"players": 2},
        {"seats": ["cornealius", "zone", "lake"], "board": "1b 2b@90 3b / . 4b", "goal": 30},
        {"briefings": "all", "card_reach": 3},
    ],
    "vast-ghoul": [{"dice": 2, "level": "hard", "terror_roll": {"2": 12}}],
    "vast-vile-ghoul": [{"dice": 2, "attack": {"crystal": 1}, "treasure": {"set": 1}}],
}
PAPER_VALUES = {"turn_cap": 5, "wound_limit": 3, "kit_heals": 1}
# For an option that "one more" or "one less" does not suit: a value that should show.
OTHER_VALUES = {
    "city": {
        **{"map": "village", "goal": 5, "turn_cap": 5, "wound_limit": 3, "scavengers_take": "all"},
        **{"flares": 1, "clips": 0, "kits": 0, "clip_size": 2, "kit_size": 1, "box_size": 1},
        "bandages_a_turn": 1,
    },
    "house-hunter": {"goal": 2, "map": "open", **PAPER_VALUES},
    **{
        name: {"goal": 2, "finish": "anywhere", "map": other, **PAPER_VALUES}
        for name, other in [("food-run", "plaza"), ("rescue", "market")]
    },
    "ghoul-and-plenty": {"goal": 2, "finish": "start", **PAPER_VALUES},
    "last-game": {
        "players": 3,
        "seats": ["zone", "lake"],
        "board": "1b 2b 3b 4b",
        "briefings": "all",
        "card_reach": 1,
        "loss_wounds": 1,
        "house_rules": [{"when": "turn-end", "do": "draw"}],
        "turn_cap": 5,
    },
    "vast-ghoul": {"dice": 2, "level": "medium", "turn_cap": 2},
    "vast-vile-ghoul": {"dice": 2, "level": "medium", "turn_cap": 2},
}
# For an option that greedy play seldom meets: a set-up in which it does.
SHOWS_IN = {
    ("city", "starving_loses"): {"map": "village", "goal": 55, "scavengers": 4, "turn_cap": 150},
    ("city", "wounds_per_stab"): {"map": "village", "clips": 0, "clip_size": 1},
    ("last-game", "dead_play_on"): {"loss_wounds": 5},
    ("last-game", "specialties_any_time"): {
        "deck": {"resupply": 6},
        "house_rules": [
            {"when": "battle-start", "do": "draw"},
            {"when": "battle-start", "do": "combat", "amount": -5},
        ],
    },
    ("food-run", "may_leave_items"): {"items": {"food": {"wounds_per_miss": 2}}},
    ("rescue", "may_leave_items"): {"items": {"victim": {"wounds_per_miss": 2}}},
}
# Options that are no rule, or that are fixed, or that another option sets.
INERT = {
    "city": {"title", "players", "drawing"},
    "house-hunter": {"title", "players", "drawing"},
    "last-game": {"title"},
    **{name: {"title", "players", "drawing"} for name in ("food-run", "rescue")},
    # No other bundled map has two Doors. tests/games/paper/grid draws some.
    "ghoul-and-plenty": {"title", "players", "drawing", "map"},
    "vast-ghoul": {"title", "players"},
    "vast-vile-ghoul": {"title", "players"},
}

SETUPS = [
    pytest.param(gl.game(name, **options), id=f"{name}-{index}")
    for name in gl.list_games()
    for index, options in enumerate([{}, *VARIANTS.get(name, [])])
] + [pytest.param(random_table(seed), id=f"house-rules-{seed}") for seed in range(4)]
every_game = pytest.mark.parametrize("game", SETUPS)


@functools.cache
def played(game, seed):
    """A match in which greedy play, which goes far, is mixed with random play, which goes wide."""
    match, rng = gl.Match(game, seed=seed), Random(seed)
    while match.result is None:
        match.play(match.ask("random" if rng.random() < (0.9, 0.4, 0.1)[seed % 3] else "greedy"))
    return match


@functools.cache
def shuffled_phases(game):
    """For each phase that three games pass through, some of its positions in a random order."""
    by_phase = {}
    for seed in range(3):
        for state, _ in played(game, seed).replay.positions():
            by_phase.setdefault(game.view(state, "public").phase, []).append(state.copy())
    return [Random(0).sample(states, len(states))[:60] for states in by_phase.values()]


def positions(game, count):
    """About `count` positions from every phase, which the caller may change."""
    phases = shuffled_phases(game)
    return [state.copy() for states in phases for state in states[: max(2, count // len(phases))]]


def viewers(game):
    return ["public", *range(game.players)]


@every_game
def test_an_illegal_action_raises_and_changes_nothing(game):
    replay, rng = played(game, 0).replay, Random(0)
    match, refused = gl.Match(game, seed=0), 0
    for action in replay.actions[:400]:
        legal, before = match.actions(), match.view("all")
        assert legal
        for wrong in {"", "dance", f"{action} 9999", rng.choice(replay.actions)} - set(legal):
            try:
                match.play(wrong)
            except gl.GhoulashError:
                refused += 1
            else:
                match.undo()  # a spelling that the list leaves out, such as a whole path
                assert wrong in replay.actions
            assert match.view("all") == before
        match.play(action)
    assert refused >= 3 * match.step
    assert match.replay.tree.nodes == replay.tree.nodes[: match.step + 1]


@every_game
def test_everything_is_conserved(game):
    for seed in range(3):
        for state, _ in played(game, seed).replay.positions():
            game.audit(state)
            assert bool(game.actions(state)) == (game.result(state) is None)
            assert (game.actor(state) is None) == (game.result(state) is not None)


@every_game
def test_action_text_round_trips_and_is_unique(game):
    for state in positions(game, 60):
        actions = list(game.actions(state))
        texts = [game.text(action) for action in actions]
        assert len(set(texts)) == len(texts)
        for action, text in list(zip(actions, texts, strict=True))[:: 1 + len(texts) // 40]:
            assert game.parse(state, text) == action
            assert game.parse(state, f" {text.upper()} ") == action
            assert game.in_words(text).split()[0].endswith("ing")


@every_game
def test_a_copy_and_a_view_share_nothing_with_the_position(game):
    for state in positions(game, 40):
        if game.result(state) is None:
            view, twin = game.view(state, "all"), state.copy()
            untouched = game.view(state.copy(), "all")
            game.apply(state, Random(0).choice(game.actions(state)), SeededChance(0))
            assert view == untouched == game.view(twin, "all")


@every_game
def test_every_member_of_a_view_can_be_read_in_every_phase(game):
    opening = game.start(SeededChance(0))
    for state in [opening, *positions(game, 40)]:
        for viewer in [*viewers(game), "all"]:
            view, twin = game.view(state, viewer), game.view(state.copy(), viewer)
            assert members(view) == members(twin)


def members(view):
    """Each public attribute, and what each method that takes nothing, or only a seat, returns."""
    found = {name: getattr(view, name) for name in dir(view) if not name.startswith("_")}
    for name, member in found.items():
        if inspect.ismethod(member):
            match list(inspect.signature(member).parameters):
                case []:
                    found[name] = member()
                case ["seat"]:
                    found[name] = [member(seat) for seat in range(view.game.players)]
                case _:
                    found[name] = None
    return found


@every_game
def test_a_sampled_world_gives_the_same_view_and_can_be_played_out(game):
    rng = Random(0)
    for index, state in enumerate(positions(game, 40)):
        for viewer in [*viewers(game), "all"]:
            view = game.view(state, viewer)
            world = game.sample(view, rng)
            game.audit(world)
            assert game.view(world, viewer) == view
            if viewer == game.actor(state):
                assert list(game.actions(world)) == list(game.actions(state))
        if index % 4 == 0:
            world, chance = (
                game.sample(game.view(state, rng.choice(viewers(game))), rng),
                SeededChance(1),
            )
            while game.result(world) is None:
                game.apply(world, rng.choice(game.actions(world)), chance)
            game.audit(world)


@every_game
def test_what_a_viewer_cannot_know_changes_neither_log_nor_drawing(game):
    rng, names, compared = Random(0), default_names(game.players), 0
    for state in positions(game, 40):
        if game.result(state) is not None:
            continue
        for viewer in viewers(game):
            # A world with other secrets, where the actor may also make another secret choice.
            world = game.sample(game.view(state, viewer), rng)
            action = rng.choice(game.actions(state))
            others = [a for a in game.actions(world) if a == action]
            if viewer != game.actor(state):
                others.append(rng.choice(game.actions(world)))
            seen = []
            for start, move in [(state, action), *((world, other) for other in others)]:
                after, log = start.copy(), Log()
                game.apply(after, move, SeededChance(0), log)
                seen.append((game.view(after, viewer), log.lines(viewer, names)))
            (real, heard), *imagined = seen
            alike = [(view, lines) for view, lines in imagined if view == real]
            drawn = alike and game.drawing.draw(real, Stage(names))
            for view, lines in alike:
                assert lines == heard
                assert game.drawing.draw(view, Stage(names)) == drawn
            compared += len(alike)
    assert compared > 20


@every_game
def test_a_drawing_offers_only_legal_actions_and_keys_are_unique(game):
    names = default_names(game.players)
    for state in positions(game, 40):
        actor = game.actor(state)
        view = game.view(state, "public" if actor is None else actor)
        scene = game.drawing.draw(view, Stage(names, game.actions(state)))
        assert scene.prompt
        assert bool(scene.offers) == (actor is not None)
        assert len({sprite.key for sprite in scene.sprites}) == len(scene.sprites)
        for offer in scene.offers:
            assert offer.label
            if offer.action:
                game.parse(state, offer.action)
        assert not game.drawing.draw(view, Stage(names)).offers


@every_game
def test_all_that_is_on_offer_is_on_the_tab_that_a_phone_turns_to(game):
    names = default_names(game.players)
    for state in positions(game, 40):
        if (actor := game.actor(state)) is None:
            continue
        view, actions = game.view(state, actor), game.actions(state)
        first = game.drawing.draw(view, Stage(names, actions))
        picks = [offer.pick for offer in first.offers if offer.pick][-1:]
        for scene in first, *(game.drawing.draw(view, Stage(names, actions, p)) for p in picks):
            if not scene.tabs:
                continue
            (tab,) = (tab for tab in scene.tabs if tab.leads)
            sheets = [each.sheet for each in scene.viewports if lies_in(tab.map, each.box[:2])]
            boxes = [tab.map, *tab.above, *tab.below, *filter(None, [tab.over]), *sheets]
            for offer in scene.offers:
                assert not offer.outline or any(lies_in(box, offer.centre) for box in boxes)


def lies_in(box, point):
    return box[0] <= point[0] <= box[2] and box[1] <= point[1] <= box[3]


def test_a_saved_replay_reproduces_the_game_under_another_hash_seed(tmp_path):
    games = [setup.values[0] for setup in SETUPS]
    paths = [played(game, 1).replay.save(tmp_path / f"{n}.json") for n, game in enumerate(games)]
    program = (
        "import sys, ghoulash_lab as gl\n"
        "for path in sys.argv[1:]:\n"
        "    replay = gl.Replay.load(path)\n"
        "    fresh = gl.Match(replay.game, seed=5)\n"
        "    fresh.play_out(['greedy'] * replay.game.players)\n"
        "    print(ascii((replay.result, replay.log('all'), fresh.replay.actions)))"
    )
    done = subprocess.run(
        [sys.executable, "-c", program, *paths],
        env=os.environ | {"PYTHONHASHSEED": "12345"},
        capture_output=True,
        text=True,
        check=True,
    )
    for game, line in zip(games, done.stdout.splitlines(), strict=True):
        match, fresh = played(game, 1), gl.Match(game, seed=5)
        fresh.play_out(["greedy"] * game.players)
        assert line == ascii((match.result, match.log("all"), fresh.replay.actions))


@functools.cache
def story(game, seed):
    match = gl.Match(game, seed=seed)
    match.play_out(["greedy"] * game.players)
    return match.log("all")


@pytest.mark.parametrize(
    ("name", "option"),
    [
        (name, option)
        for name in RULE_SETS
        for option in gl.game(name).options
        if ("." not in option or option.startswith("player")) and option not in INERT.get(name, ())
    ],
)
def test_every_option_changes_something(name, option):
    usual = gl.game(name, **SHOWS_IN.get((name, option), {}))
    value = usual.options[option]
    if option in OTHER_VALUES.get(name, {}):
        value = OTHER_VALUES[name][option]
    else:
        value = not value if isinstance(value, bool) else value + 1
    changed = gl.game(usual, **{option: value})
    assert any(story(changed, seed) != story(usual, seed) for seed in range(10))


@every_game
def test_the_turn_cap_truncates(game):
    result = gl.Match(gl.game(game, turn_cap=2), seed=0).play_out(["random"] * game.players)
    assert (result.reason, result.truncated, result.winners) == ("truncated", True, ())


# Options under which as much as possible costs nothing.
FREE = {
    "city": {"box_size": "endless", "map": "village", "goal": 48, "wounds_per_miss": 0},
    "last-game": {
        "cards": {"resupply": {"amount": 10}},
        "characters": {"zone": {"cards": {"resupply": 6}}},
        "seats": ["zone", "zone"],
    },
    **{
        name: {"costs": {"wall": 0, "collect": 0}, "attack": {"crystal": 0}}
        for name in ("vast-ghoul", "vast-vile-ghoul")
    },
}


@pytest.mark.parametrize("name", gl.list_games())
def test_a_game_ends_though_nobody_will_end_a_turn(name):
    game, rng = gl.game(name, turn_cap=12, **FREE.get(name, {})), Random(0)
    for seed in range(3):
        chance = SeededChance(seed)
        state = game.start(chance)
        for _ in range(5000):
            if not (actions := {game.text(action): action for action in game.actions(state)}):
                break
            dawdling = [text for text in actions if text.split()[0] not in ("end", "stop", "take")]
            text = (
                "play resupply"
                if "play resupply" in actions
                else rng.choice(dawdling or [*actions])
            )
            game.apply(state, actions[text], chance)
        assert game.result(state)


@every_game
def test_a_window_is_public_and_can_be_passed(game):
    find = game.drawing.window or (lambda view: None)
    for state in positions(game, 12):
        window = find(game.view(state, "public"))
        assert window == find(game.view(state, "all"))
        if window:
            assert window.seats[0] == game.actor(state)
            assert game.parse(state, window.passing) == game.implied(state)
