"""House rules, cards with several effects, and the dials."""

import contextlib
import pickle
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.language import speaking
from tests.games.last_game.positions import Position
from tests.games.last_game.tables import random_table

FIVE = {"c2": "ghoul-5"}
CONSOLATION = {"when": "battle-lost", "who": "fighter", "do": "draw", "amount": 1}


def ruled(*rules, tokens=FIVE, options=None, **players):
    rules = [dict(zip(("when", "who", "do", "amount"), r.split(), strict=False)) for r in rules]
    rules = [rule | ({"amount": int(rule["amount"])} if "amount" in rule else {}) for rule in rules]
    return Position(tokens, {"house_rules": rules} | (options or {}), **players)


def with_card(card, tokens=FIVE, **players):
    return Position(tokens, {"cards": {"x": card}, "deck": {"x": 2}}, **players)


def scoring(game, *points):
    for seat, number in enumerate(points):
        player = game.table.players[seat]
        boosts = player.boosts._replace(points=number)
        game.table.set_player(seat, player._replace(points=number, boosts=boosts))
    return game


def sizes(game):
    return game.table.hand_sizes


def test_the_loser_draws_after_the_wounds_and_the_log_says_why_in_both_languages():
    game = ruled("battle-lost fighter draw 1", lake="b2: 1 1", gray="k2").play("go c2", "concede")
    assert (game[0].wounds, game[0].hand_size) == (2, 1)
    assert game.lines()[-2:] == [
        "House rule: when a player loses a battle, the fighter draws 1 card.",
        "Player 1 draws 1 card.",
    ]
    with speaking("es"):
        assert game.lines()[-2] == (
            "Regla de la casa: cuando un jugador pierde un combate, quien lucha toma 1 carta."
        )


@pytest.mark.parametrize(
    ("who", "drawn"),
    [
        ("player", [1, 0, 0, 0]),
        ("fighter", [1, 0, 0, 0]),
        ("challenger", [0, 0, 1, 0]),
        ("leader", [0, 1, 0, 0]),
        ("last", [0, 0, 1, 1]),
        ("others", [0, 1, 1, 1]),
        ("all", [1, 1, 1, 1]),
    ],
)
def test_whom_a_rule_reaches(who, drawn):
    hands = {"lake": "b2: 3 3", "gray": "k2", "zone": "k3: 1", "cornealius": "k4"}
    game = scoring(ruled(f"battle-won {who} draw 1", **hands), 0, 5, 0, 0)
    assert sizes(game.play("go c2", "lay 3 3", "challenge 1")) == drawn


def test_nobody_leads_while_all_are_level():
    game = ruled("turn-end leader points 1", "turn-end last points 1", lake="b2", gray="k2: 1")
    assert [player.points for player in game.play("end").view().players] == [0, 0]


def test_if_narrows_who_sets_a_rule_off_and_character_whom_it_reaches():
    rules = [
        {"when": "turn-end", "if": "gray", "do": "points", "amount": 2},
        {"when": "turn-end", "who": "all", "character": "zone", "do": "points"},
    ]
    game = Position(options={"house_rules": rules}, lake="b2", gray="k2", zone="k3")
    assert [player.points for player in game.until_turn_of(0).view().players] == [0, 2, 3]


def test_if_goes_by_the_standings_before_the_battle_was_won():
    rules = [
        {"when": "battle-won", "if": place, "do": "draw", "amount": n}
        for place, n in (("last", 1), ("leader", 2))
    ]
    game = scoring(Position(FIVE, {"house_rules": rules}, lake="b2: 3 3", gray="k2"), 0, 1)
    assert game.play("go c2", "lay 3 3")[0].hand_size == 1


def test_a_card_drawn_at_the_start_of_a_turn_is_an_extra_one():
    game = ruled("turn-start player draw 2", lake="b2", gray="k2: 1").play("end")
    assert game.asked == (1, "replenish")
    assert game.play("keep")[1].hand_size == 9


def test_set_up_happens_once_and_its_changes_last():
    rules = [
        {"when": "setup", "who": "all", "do": "draw"},
        {"when": "setup", "character": "gray", "do": "combat", "amount": 2},
        {"when": "setup", "do": "movement", "amount": -1},
    ]
    match = gl.Match(gl.game("last-game", players=2, house_rules=rules), seed=0)
    match.play("start a1")
    match.play("start p16")
    assert [(p.hand_size, p.combat) for p in match.view().players] == [(8, 1), (8, 3)]
    for action in ("keep", "end", "keep", "end"):
        match.play(action)
    assert (match.view().table.steps, match.view().player(1).combat) == (4, 3)


def test_a_rule_at_the_start_of_a_battle_comes_before_an_empty_hand_loses_it():
    game = ruled("battle-start fighter draw 3", lake="b2", gray="k2").play("go c2")
    assert (game.asked, game[0].hand_size, game[0].wounds) == ((0, "lay"), 3, 0)


def test_a_rule_at_a_challenge_comes_before_the_battle_is_settled():
    hands = {"lake": "b2: 3 3 1", "gray": "k2: 1"}
    game = ruled("challenge-made fighter combat -1", **hands)
    game.play("go c2", "lay 3 3", "challenge 1")
    assert (game.asked, game.table.battle.total) == ((0, "answer"), 5)


def test_combat_outside_a_battle_is_for_the_next_one_only():
    game = ruled("battle-lost fighter combat 3", lake="b2: 1 2 2 2", gray="k2")
    game.play("go c2", "concede")
    assert game[0].combat == 4
    assert game.until_turn_of(0).play("resolve").table.battle.combat == 4
    assert game[0].combat == 1


def test_movement_after_the_move_is_for_the_next_turn_only():
    game = ruled(
        "token-revealed player movement 2", tokens={"c2": "first-aid"}, lake="b2", gray="k2"
    )
    assert game.play("go c2").table.steps == 0
    assert game.until_turn_of(0).table.steps == 7
    assert game.until_turn_of(0).table.steps == 5


def test_a_fighter_whom_a_rule_kills_loses_the_battle_and_takes_no_more_wounds():
    game = (
        ruled("battle-start fighter wound 1", lake="b2: 3 3", gray="k2").wound(0, 9).play("go c2")
    )
    assert (game[0].dead, game[0].wounds, game.table.battle.won) == (True, 10, False)
    assert game.table.players[0].killed_by == "house rule"


def test_the_holder_chooses_what_to_discard_unless_there_is_no_choice():
    game = ruled("turn-end others discard 2", lake="b2", gray="k2: 1 2 3", zone="k3: 1 hole")
    assert game.play("end").actions == ["discard 1 2", "discard 1 3", "discard 2 3"]
    game.refuses("discard 1", "discard 2 cards").play("discard 1 3")
    assert (game[1].hand, game[2].hand, game.asked) == (("2",), (), (1, "replenish"))
    assert "Player 2 discards 2 cards." in game.lines()


def test_an_effect_with_a_target_asks_for_it_where_there_is_a_choice():
    three = ruled("turn-end player steal", lake="b2", gray="k2: 1", zone="k3: 2").play("end")
    assert three.actions == ["aim gray", "aim zone", "pass"]
    assert three.refuses("aim lake", "name an opponent").play("aim zone")[0].hand == ("2@zone",)
    assert ruled("turn-end player steal", lake="b2", gray="k2: 1").play("end")[0].hand == (
        "1@gray",
    )
    hole = ruled("turn-end player hole", lake="b2", gray="k3", zone="k2").play("end", "aim k2")
    assert hole[2].in_hole


def test_points_win_the_game_and_never_fall_below_none():
    game = scoring(ruled("turn-end player points 2", lake="b2", gray="k2"), 8, 0).play("end")
    assert (game.table.result.winners, game.table.result.reason) == ((0,), "goal")
    game = scoring(ruled("turn-end player points -3", lake="b2", gray="k2"), 2, 0).play("end")
    assert game[0].points == 0


def test_a_death_sets_off_a_rule():
    game = ruled("death others points 1", lake="b2", gray="k2").wound(0, 9).play("go c2")
    assert (game[0].dead, game[1].points) == (True, 1)


def test_a_rule_sets_off_another_but_never_itself():
    game = ruled("wounded others wound 1", lake="b2", gray="k2", zone="k3").play("go c2")
    assert [player.wounds for player in game.view().players] == [2, 1, 1]
    game = ruled("turn-end all wound 1", "wounded player points 1", lake="b2", gray="k2")
    assert [player.points for player in game.play("end").view().players] == [1, 1]


def test_many_rules_that_feed_each_other_come_to_an_end():
    rules = ["wounded all heal 1", "wounded all wound 1"] * 49
    game = ruled(*rules, lake="b2", gray="k2", zone="k3", cornealius="k4").play("go c2")
    assert not game.table.tasks


# Cards


def test_steal_peek_parry_and_first_aid_take_amounts():
    game = with_card({"effect": "steal", "amount": 2}, lake="b2: x", gray="k2: 1 2 3")
    assert sizes(game.play("play x gray", "pass")) == [2, 1]
    game = with_card({"effect": "peek", "amount": 2}, lake="b2: x", gray="k2")
    assert len(game.play("play x c2", "aim p16").view(0).peeked) == 2
    game = with_card({"effect": "parry", "amount": 2}, lake="b2: 3 2 x", gray="k2: 3 3")
    assert game.play("go c2", "lay 3 2", "challenge 3 3", "lay x")[0].points == 2
    game = with_card({"effect": "first-aid", "amount": 2}, lake="b2: x", gray="k2").wound(0, 5)
    assert game.play("play x")[0].wounds == 3


def test_one_of_our_cards_given_another_effect_leaves_its_amount_behind():
    assert (
        gl.game("last-game", cards={"resupply": {"effect": "steal"}}).box.cards["resupply"].amount
        == 0
    )


def test_several_effects_happen_in_order_and_share_their_target():
    effects = [
        {"effect": "discard", "amount": 1, "who": "player"},
        {"effect": "steal"},
        {"effect": "wound", "amount": 2},
    ]
    game = with_card({"effects": effects}, lake="b2: x 1", gray="k2", zone="k3: 3")
    game.play("play x zone", "pass")
    assert (game[0].hand, game[2].wounds, game.table.can_act) == (("3@zone",), 2, False)


def test_a_value_card_with_another_effect_does_it_before_anyone_challenges():
    effects = [{"effect": "value", "amount": 5}, {"effect": "draw", "amount": 2}]
    game = with_card({"effects": effects}, lake="b2: x", gray="k2: 1").play("go c2", "lay x")
    assert (game.asked, game[0].hand_size) == ((1, "challenge"), 2)


def test_a_card_can_be_made_an_action_or_freed_from_being_one():
    draw = with_card(
        {"effect": "draw", "amount": 1, "type": "action"}, lake="b2: x", gray="k2: inaction"
    )
    assert draw.step("play x", "play inaction")[0].hand_size == 0
    wound = {"effect": "wound", "amount": 1, "type": "specialty"}
    game = with_card(wound, lake="b2: 3 3", gray="k2: x").wound(0, 9).play("go c2", "lay 3 3")
    assert (game.play("play x lake")[0].dead, game.table.battle.won) == (True, False)


def test_greedy_plays_what_helps_it_and_not_what_kills_it():
    def choice(game):
        return game.game.text(game.game.bots.greedy(game.view(0), list, Random(0)))

    game = with_card({"effect": "combat", "amount": 3}, lake="b2: 2 x", gray="k2")
    assert (choice(game), choice(game.play("go c2"))) == ("go c2", "play x")
    assert choice(game.play("play x")) == "lay 2"
    pact = {
        "effects": [
            {"effect": "points", "amount": 1},
            {"effect": "wound", "amount": 2, "who": "player"},
        ]
    }
    assert choice(with_card(pact, lake="b2: x", gray="k2")) == "play x"
    assert choice(with_card(pact, lake="b2: x", gray="k2").wound(0, 8)) != "play x"


# Characters and dials


def test_a_character_has_its_own_hand_points_and_specialty():
    rule = {"when": "turn-start", "do": "draw"}
    zone = {"hand_size": 4, "points": 1, "specialty": rule}
    game = gl.game("last-game", seats=["zone", "lake"], characters={"zone": zone})
    match = gl.Match(game, seed=0)
    for action in ("start a1", "start p16", "keep", "end", "keep"):
        match.play(action)
    assert [(p.hand_size, p.points) for p in match.view().players] == [(5, 1), (7, 0)]
    assert game.box.characters[0].specialty == "none"
    assert not gl.game(game, seats=["gray", "lake"]).box.house_rules


def test_ties_can_win():
    hands = {"lake": "b2: 2 2", "gray": "k2"}
    Position(FIVE, **hands).play("go c2").refuses("lay 2 2", "it takes 6")
    assert Position(FIVE, {"ties_win": True}, **hands).play("go c2", "lay 2 2")[0].points == 2


@pytest.mark.parametrize(("challengers", "total"), [(0, 7), (1, 6), (2, 4), (3, 1)])
def test_how_many_may_challenge(challengers, total):
    hands = {"lake": "b2: 3 3 1", "gray": "k2: 1", "zone": "k3: 2", "cornealius": "k4: 3"}
    game = Position(FIVE, {"challengers": challengers}, **hands).play("go c2", "lay 3 3")
    game.play(*(f"challenge {n + 1}" for n in range(challengers)))
    assert (game.table.battle.total, game.table.phase) == (total, "turn" if total > 5 else "answer")


def test_a_lost_battle_can_cost_a_fixed_number_of_wounds():
    assert Position(FIVE, {"loss_wounds": 4}, lake="b2", gray="k2").play("go c2")[0].wounds == 4


def test_the_dead_can_be_out_of_the_game():
    game = Position(FIVE, {"dead_play_on": False}, lake="b2: 1 1 1 1", gray="k2", zone="k3")
    game.wound(0, 9).play("go c2", "concede")
    assert (game[0].hand_size, game.table.mover) == (0, 1)
    assert game.play("end", "end").table.mover == 1


# Reading them


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"when": "batle-lost"}, "Did you mean 'battle-lost'"),
        ({"who": "figther"}, "Did you mean 'fighter'"),
        ({"do": "drw"}, "Did you mean 'draw'"),
        ({"do": "parry"}, "Unknown house_rules.1.do 'parry'"),
        ({"amout": 1}, "Did you mean 'amount'"),
        ({"character": "zome"}, "Did you mean 'zone'"),
        ({"who": "zone"}, "Write character = 'zone'"),
        ({"amount": 1.5}, "amount in house_rules must be a whole number"),
        ({"amount": -1}, "house_rules.1.amount must be"),
        ({"amount": "1"}, "Leave out the quotes"),
        ({"do": "points", "amount": 0}, "would change nothing"),
        ({"do": "hole"}, "takes no amount"),
        ({"lasting": True}, "only 'combat' and 'movement' can last"),
        ({"when": "turn-end"}, "no fighter at 'turn-end'. Did you mean who = 'player'"),
        ({"when": "death", "who": "player", "do": "heal"}, "nothing for the dead"),
        ({"when": "setup", "who": "all", "do": "heal"}, "nobody is wounded"),
        ({"do": "sprint"}, "Did you mean do = 'movement'"),
        ({"if": "lake", "character": "zone"}, "cannot be both"),
    ],
)
def test_a_misspelt_or_meaningless_rule_is_refused_with_its_mend(change, message):
    with pytest.raises(gl.OptionError, match=message):
        gl.game("last-game", house_rules=[CONSOLATION | change])


@pytest.mark.parametrize(("key", "meant"), [("starting_points", "points"), ("hand", "hand_size")])
def test_a_characters_misnamed_number_is_told_its_name(key, meant):
    with pytest.raises(gl.OptionError, match=f"'characters.zone.{meant}'"):
        gl.game("last-game", characters={"zone": {key: 1}})


def test_a_fault_in_a_box_file_is_placed_on_its_line(tmp_path):
    rule = '[[house_rules]]\nwhen = "death"\nwho = "others"\ndo = "{}"\n'
    (path := tmp_path / "box.toml").write_text(
        'game = "last-game"\n' + rule.format("draw") + rule.format("drwa")
    )
    with pytest.raises(gl.OptionError, match=r"line 9: .*Did you mean 'draw'"):
        gl.game(path)


def test_one_rule_needs_no_list_and_letter_case_does_not_matter(tmp_path):
    (path := tmp_path / "box.toml").write_text(
        'game = "last-game"\n[house_rules]\nWhen = "Battle-Lost"\nWHO = "fighter"\ndo = "Draw"'
    )
    assert (
        gl.game(path).box.house_rules
        == gl.game("last-game", house_rules=[CONSOLATION]).box.house_rules
    )


def test_a_games_rules_cannot_be_changed_from_outside():
    rule = dict(CONSOLATION)
    game = gl.game("last-game", house_rules=[rule])
    rule["amount"] = 5
    with pytest.raises(TypeError):
        game.options["house_rules"][0]["amount"] = 5
    assert game.options["house_rules"] == (CONSOLATION,)
    assert pickle.loads(pickle.dumps(game)) == game


@pytest.mark.parametrize("seed", range(3))
def test_replays_and_transcripts_carry_them(tmp_path, seed):
    match = gl.Match(random_table(seed), seed=seed)
    match.play_out(["greedy"] * match.game.players)
    for name in ("a.ghoul.json", "a.txt"):
        replay = gl.Replay.load(match.replay.save(tmp_path / name))
        assert (replay.game, replay.log("all")) == (match.game, match.log("all"))
    assert gl.Replay.from_transcript(match.replay.transcript("public")).log() == match.log()


def test_studies_carry_them_and_name_them_as_yours(tmp_path):
    mine = gl.game("last-game", players=2, house_rules=[CONSOLATION])
    named = "the house rule “when a player loses a battle, the fighter draws 1 card” (yours)"
    play = {"bots": "greedy", "games": 8, "seed": 0, "workers": 1}
    study = gl.Study.load(gl.simulate(mine, **play).save(tmp_path / "mine.parquet"))
    assert (study.game, named in map(str, study.assumptions)) == (mine, True)
    assert any("House rule" in line for n in range(8) for line in study.replay(n).log())

    usual = gl.game("last-game", players=2)
    label = "when=battle-lost who=fighter do=draw amount=1"
    assert named in map(str, gl.compare(usual, mine, **play).assumptions)
    swept = gl.sweep(usual, {"house_rules": [[], [CONSOLATION]]}, **play).to_polars()
    assert swept["house_rules"].unique(maintain_order=True).to_list() == ["none", label]
    amounts = gl.sweep(mine, {"house_rules.1.amount": [2, 3]}, **play).studies
    assert [each.game.box.house_rules[0].deed.amount for each in amounts.values()] == [2, 3]
    tuned = gl.tune(mine, {"house_rules.1.amount": [2, 3]}, {"turns": (1, 99)}, **play)
    assert tuned.game.box.house_rules[0].deed.amount == tuned.options["house_rules.1.amount"]


@pytest.mark.parametrize("seed", range(4, 24))
def test_a_random_table_keeps_every_card_with_specialties_played_between_any_two_actions(seed):
    game, rng, chance = random_table(seed), Random(seed), SeededChance(seed)
    state = game.start(chance)
    while (seat := game.actor(state)) is not None:
        action = game.bots.greedy(game.view(state, seat), lambda: game.actions(state), rng)
        assert game.parse(state, game.text(action)) == action
        other = rng.randrange(game.players)
        card = rng.choice(["alpha", "beta", "gamma"])
        target = rng.choice(
            ["", "", rng.choice(game.box.characters).id, rng.choice([*state.table.stacks, "a1"])]
        )
        with contextlib.suppress(gl.GhoulashError):
            action = game.parse_by(state, f"play {card} {target}", other)
        game.apply(state, action, chance)
        game.audit(state)
