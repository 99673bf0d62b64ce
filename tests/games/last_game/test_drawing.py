import itertools
from collections import defaultdict
from random import Random
from xml.etree import ElementTree

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.engine.viewers import default_names
from ghoulash_lab.games.last_game.drawing.art import card_face
from ghoulash_lab.games.last_game.drawing.layout import layout_of
from ghoulash_lab.games.last_game.odds.live import battle_chance, best_discard, token_worth
from ghoulash_lab.scene import cards
from ghoulash_lab.scene.svg import markup, still
from tests.games.last_game.positions import Position, mixed_play
from tests.games.last_game.tables import random_table


def scene_of(game, state, picked=()):
    stage = Stage(default_names(game.players), game.actions(state), picked)
    return game.drawing.draw(game.view(state, game.actor(state)), stage)


def after_clicks(position, *labels):
    scene = scene_of(position.game, position.state)
    for label in labels:
        scene = scene_of(position.game, position.state, offer(scene, label).pick)
    return scene


def offer(scene, label):
    return next(offer for offer in scene.offers if offer.label.startswith(label))


def spoken(scene):
    return {sprite.key: sprite.label for sprite in scene.sprites}


def clickable(game, state):
    """Every action that some run of clicks plays. Checks each selection on the way."""
    texts, picks = set(), [()]
    for picked in picks:
        offers = scene_of(game, state, picked).offers
        keys = [offer.shortcut for offer in offers if offer.shortcut]
        centres = [offer.centre for offer in offers if offer.outline]
        assert len(set(keys)) == len(keys) and not {"u", "h"} & set(keys)
        assert len(set(centres)) == len(centres)
        cancels = [(o.action, o.pick) for o in offers if o.shortcut == "escape"]
        assert cancels == ([("", ())] if picked else [])
        texts |= {offer.action for offer in offers if offer.action}
        picks += {offer.pick for offer in offers}.difference(picks)
    return {game.parse(state, text) for text in texts}


def _is_aimed_later(game, action):
    card = game.box.cards[action.cards[0]]
    return card.target == "square" and not card.type


def legal_in_full(game, state):
    """The legal actions, with each that leads on to `aim` spelt out for every square."""
    for action in game.actions(state):
        aims = []
        if action.verb in ("play", "shift") and state.table.phase == "turn":
            after = state.copy()
            game.apply(after, action, SeededChance(0))
            aims = game.actions(after) if after.table.phase == "aim" else []
        if action.verb == "play" and not action.squares and _is_aimed_later(game, action):
            continue  # a Specialty card, whose plays on players' squares are listed in full
        texts = [f"{game.text(action)} {aim.squares[0]}" for aim in aims if aim.verb == "aim"]
        yield from [game.parse(state, text) for text in texts] or [action]


def assert_all_clickable(game, state):
    assert clickable(game, state) >= set(legal_in_full(game, state))


def test_every_legal_action_can_be_clicked_in_every_phase():
    by_phase = defaultdict(list)
    tables = [{"briefings": "all"}, {"players": 2, "board": "1b / 2a@90 / 3b / 4a"}]
    for seed, options in enumerate(tables * 10):
        if len(by_phase) == 12 and seed > 1:
            break
        game = gl.game("last-game", goal=30, **options)
        for match in mixed_play(game, seed):
            by_phase[match.view().phase].append((game, match.state))
    assert len(by_phase) == 12
    for phase, found in by_phase.items():
        for game, state in Random(0).sample(found, min(len(found), 8 if phase == "turn" else 4)):
            assert_all_clickable(game, state)


def test_the_same_holds_under_house_rules_and_with_an_owners_cards():
    by_phase = defaultdict(list)
    for seed in range(12):
        game = random_table(seed)
        for match in itertools.islice(mixed_play(game, seed), 120):
            if max(match.view().table.hand_sizes) < 9:  # or the sets of cards run to thousands
                by_phase[match.view().phase].append((game, match.state))
    assert {"discard", "target", "inaction", "answer"} <= set(by_phase)
    for found in by_phase.values():
        for game, state in Random(0).sample(found, min(len(found), 5)):
            assert_all_clickable(game, state)
            assert still(
                game.drawing.draw(game.view(state, "public"), Stage("ABCD"[: game.players]))
            )


def test_the_battle_follows_the_dials():
    options = {"ties_win": True, "loss_wounds": 4, "challengers": 2}
    position = Position({"c2": "ghoul-5"}, options, lake="b2: 3 1", gray="k2: 1", zone="k4: 1")
    scene = after_clicks(position.play("go c2"))
    assert scene.prompt.endswith("You need 4 more.")
    assert offer(scene, "Concede").label == "Concede: 4 wounds"
    assert "or 4 wounds" in still(scene)
    position.play("lay 1 3")
    assert after_clicks(position, "Challenge with 1").prompt.endswith("would have to answer.")
    position.play("challenge 1")
    scene = after_clicks(position, "Challenge with 1")
    assert spoken(scene)["stage challenge"] == "Challenge: 1 and 1"
    scene = after_clicks(position.play("pass"))
    assert spoken(scene)["stage title"] == "Player 1 loses: 4 wounds"


def test_a_house_rule_that_asks_for_a_discard_is_named():
    rule = {"when": "battle-start", "do": "discard", "amount": 2}
    position = Position({"c2": "ghoul-5"}, {"house_rules": [rule]}, lake="b2: 3 2 1", gray="k2")
    scene = after_clicks(position.play("go c2"), "Discard 3")
    assert spoken(scene)["stage caption"].startswith("House rule: when a player begins a battle")
    assert scene.prompt.endswith("pick 1 card to discard.")
    assert not scene.is_face_up


def test_the_profile_shows_boosts_and_a_specialty_that_is_a_house_rule():
    specialty = {"when": "turn-end", "do": "movement", "amount": 2}
    options = {"characters": {"lake": {"specialty": specialty}}}
    position = Position(options=options, lake="b2: 1", gray="k2: 1").play("end")
    profile = spoken(position.game.drawing.draw(position.view(0), Stage("AB")))["profile"]
    assert f"Move {position.game.box.characters[0].movement + 2}. When " in profile


def test_a_card_with_three_effects_says_them_all():
    for seed in range(12):
        box = random_table(seed).box
        for name in ("alpha", "beta", "gamma"):
            assert "…" not in markup((cards.card(card_face(box, name, 0), 105, 105),))


@pytest.mark.parametrize(
    "players",
    [
        {"lake": "b2: field-survey forced-march field-dressing steal hole", "gray": "c5: 1"},
        {"zone": "b2: air-strike debris 4 1 resupply strategic-intel", "gray": "b2: 1"},
    ],
)
def test_every_card_can_be_played_by_clicks(players):
    position = Position(tokens={"c2": "ghoul-5", "j2": "!hole"}, **players).wound(0, 2)
    assert_all_clickable(position.game, position.state)


def test_a_stolen_card_can_be_laid_or_given_back():
    position = Position(lake="b2: steal 3", gray="k2: 2*", tokens={"c2": "ghoul-4"})
    position.play("play steal gray", "pass", "go c2")
    assert "lay 2*@gray 3" in position.actions
    assert_all_clickable(position.game, position.state)
    position = Position(lake="b2: steal 3", gray="k2: 2*").play("play steal gray", "pass", "end")
    position.play("end")
    assert offer(after_clicks(position, "Discard Gray's"), "Give it").action == "return 2*@gray"


def test_a_game_from_a_real_table_can_be_clicked_though_its_cards_are_unknown():
    game = gl.game("last-game", players=2, hand_size=2)
    match = gl.Match(game, at_table=True)
    for action in ("tokens " + " ".join(gl.Match(game, seed=0).view().stacks), "", "", "keep"):
        assert_all_clickable(game, match.state)
        match.play(action or match.actions()[0])
    assert match.view(0).hand == ("?", "?")
    assert_all_clickable(game, match.state)


def test_a_route_is_previewed_with_what_its_token_is_worth():
    position = Position(lake="b2: 3 2", gray="k2: 1", tokens={"d2": "ghoul-5"}).wound(0, 8)
    scene, worth = after_clicks(position), token_worth(position.view(0), "d2")
    walk = offer(scene, "Walk to d2, 2 steps")
    words = f"{float(worth.points):.1f} points, {float(worth.wounds):.1f} wounds"
    assert f"{words}; death {round(worth.death * 100)}%" in markup(walk.preview)
    assert worth.death > 0
    assert words in spoken(scene)["stage prospects"]
    assert offer(scene, "Walk to e2").label == "Walk to e2, 5 steps"


def test_the_battle_builds_up_as_cards_are_picked_and_played():
    position = Position(lake="b2: 3 2 2 parry", gray="k2: 3 2 1", tokens={"c2": "ghoul-5"})
    position.play("go c2")
    chance = round(battle_chance(position.view(0)).chance * 100)
    scene = after_clicks(position, "Lay 3")
    assert spoken(scene)["stage gauge"].startswith(f"4 against 5. {chance}% to win. ")
    assert "You need 2 more" in scene.prompt
    assert offer(after_clicks(position, "Lay 3", "Lay 2"), "Attack with 6").action == "lay 2 3"

    position.play("lay 3 2", "challenge 3 2", "lay parry 2")
    labels = spoken(position.game.drawing.draw(position.view("public"), Stage(["Ann", "Bo"])))
    assert [labels[f"stage {part}"] for part in ("lay", "challenge", "answer", "title")] == [
        "Laid: 2 and 3",
        "Challenge: 3 and 2",
        "Answer: 2 and Parry",
        "Ann wins 2 points!",
    ]


def test_the_best_discard_is_one_click_away():
    position = Position(lake="b2: 3 3 1 hole steal inaction debris", gray="k2: 1")
    position.play("end", "keep", "end")
    best = position.game.text(best_discard(position.view(0)).action)
    assert best != "keep"
    assert after_clicks(position, "Pick the best discard").offers[-2].action == best


def test_each_view_shows_only_its_own_secrets():
    position = Position(lake="b2: field-survey 3", gray="k2: parry", tokens={"c2": "ghoul-6"})
    position.play("play field-survey c2")

    def secrets(viewer):
        words = " ".join(
            spoken(position.game.drawing.draw(position.view(viewer), Stage("AB"))).values()
        )
        return "c2: a Ghoul" in words, "Parry" in words

    assert [secrets(viewer) for viewer in ("public", 0, 1, "all")] == [
        (False, False),
        (True, False),
        (False, True),
        (True, True),
    ]


def arrangements():
    """All 19 ways to join four squares."""
    shapes = {frozenset({(0, 0)})}
    for _ in range(3):
        grown = (
            shape | {(x + dx, y + dy)}
            for shape in shapes
            for x, y in shape
            for dx, dy in ((0, 1), (1, 0), (0, -1), (-1, 0))
            if (x + dx, y + dy) not in shape
        )
        shapes = {
            frozenset((x - min(a for a, _ in s), y - min(b for _, b in s)) for x, y in s)
            for s in grown
        }
    for shape in sorted(map(sorted, shapes)):
        faces = dict(zip(shape, ("1a", "2b", "3a@90", "4b"), strict=True))
        yield " / ".join(" ".join(faces.get((x, y), ".") for x in range(4)) for y in range(4))


def test_every_arrangement_fits_a_laptop_with_nothing_overlapping():
    boards = [gl.game("last-game", board=text).box.board for text in arrangements()]
    assert len(boards) == 19
    for board, players in itertools.product(boards, (2, 3, 4)):
        layout = layout_of(board, players)
        assert layout.height / layout.width < 0.6
        assert layout.cell * 700 / layout.width >= 15
        centres = [layout.centre(square) for square in board.squares]
        assert len(set(centres)) == 256
        areas = [*layout.panels, layout.stage, layout.hand]
        for area in areas:
            right, bottom = area.x + area.width, area.y + area.height
            assert right <= layout.width and bottom <= layout.height
            others = [other.centre for other in areas if other is not area]
            assert not any(area.x < x < right and area.y < y < bottom for x, y in centres + others)


def test_every_card_says_all_that_it_does():
    box = gl.game("last-game").box
    for name in box.cards:
        face = card_face(box, name, 1)
        assert face.rule
        assert "…" not in markup((cards.card(face, 105, 105),))
    assert card_face(box, "2*", 1).rule == "Counts as 3 against a Ghoul"
    assert card_face(box, "2*@gray", 0).rule == card_face(box, "2", 0).rule


def test_an_owners_words_stay_text():
    title = "<b>Boom</b> & co"
    profile = {"name": title, "combat": 1, "movement": 3, "health": 40, "cards": {"boom": 60}}
    game = gl.game(
        "last-game",
        seats=["newcomer", "lake"],
        hand_size=12,
        characters={"newcomer": profile},
        cards={"boom": {"title": title, "effect": "debris"}},
    )
    match = next(match for match in mixed_play(game, 0) if match.view().phase == "replenish")
    picture = ElementTree.fromstring(still(game.drawing.draw(match.view(0), Stage([title, "B"]))))
    assert "<b>Boom" in "".join(picture.itertext())
    assert not picture.findall(".//{*}b")


def test_arrows_can_name_squares_panels_and_the_battle():
    replay = gl.Match("last-game", players=2, seed=0).replay
    replay.arrow(0, "a1", "p16")
    replay.arrow(0, "seat 1", "battle")
    assert len(replay.notes(0, "all")) == 2
    with pytest.raises(gl.GhoulashError, match="place"):
        replay.arrow(0, "seat 2", "a1")


def test_the_prompt_says_what_a_parry_gives_as_it_may_not_be_enough():
    position = Position({"c2": "ghoul-5"}, lake="b2: 3 3 2 parry", gray="k2: 2 2")
    position.play("go c2", "lay 3 2", "challenge 2 2")
    assert after_clicks(position).prompt.endswith("You need 4 more, and a Parry gives 2.")
    assert after_clicks(position, "Lay Parry").prompt.endswith("You need 2 more.")


@pytest.mark.parametrize(
    ("wounds", "items", "cost"),
    [(7, (), "2 wounds"), (8, (), "you die"), (8, ("charm",), "0 wounds, with the charm")],
)
def test_conceding_says_what_it_really_costs(wounds, items, cost):
    position = Position({"c2": "ghoul-5"}, lake="b2: 3 3", gray="k2").wound(0, wounds)
    position.table.set_player(0, position.table.players[0]._replace(items=items))
    assert offer(after_clicks(position.play("go c2")), "Concede").label == f"Concede: {cost}"
    assert position.play("concede").table.players[0].dead == (cost == "you die")


def test_a_hand_of_eight_leaves_room_for_the_profile():
    position = Position(lake="b2: 1 1 1 2 2 2 3 steal", gray="k2: 1")
    scene, layout = after_clicks(position), layout_of(position.game.box.board, 2)
    places = {sprite.key: (sprite.x, sprite.y) for sprite in scene.sprites}
    assert len({places[key] for key in ("profile", *(f"card {n}" for n in range(8)))}) == 9
    assert offer(scene, "Play Steal").centre == layout.places(8)[7].centre


def test_points_and_wounds_do_not_read_alike():
    sprites = after_clicks(Position(lake="b2: 1", gray="k2")).sprites
    drawn = {sprite.key: markup(sprite.shapes) for sprite in sprites}
    assert "0/10" in drawn["points 0"]
    assert "10 left" in drawn["player 0"] and "0/10" not in drawn["player 0"]


def test_a_hole_is_offered_only_within_the_cards_reach():
    position = Position(options={"card_reach": 1}, lake="b2: hole", gray="k2")
    offers = after_clicks(position, "Play Hole").offers
    squares = {offer.action.split()[-1] for offer in offers if offer.action}
    assert squares == {"b1", "a2", "b2", "c2", "b3"}
