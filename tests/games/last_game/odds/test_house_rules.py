"""An exact answer counts a table's own rules, or refuses and names the one that it cannot count."""

import re
from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.engine.chance import SeededChance
from ghoulash_lab.games.last_game.drawing import advice
from ghoulash_lab.games.last_game.odds import live
from ghoulash_lab.games.last_game.odds.reach import UncountedError, may_draw
from ghoulash_lab.games.last_game.options import kind_of
from tests.games.last_game.positions import Position
from tests.games.last_game.tables import random_table

QUESTIONS = {
    "battle": lambda **options: odds.beat_ghoul("3 3 2", 5, **options),
    "fresh": lambda **options: odds.fresh_hand(5, **options),
    "discard": lambda **options: odds.best_discard("3 2 1 hole", 5, **options),
    "token": lambda **options: odds.token_worth("3 3 2", 5, **options).wounds,
    "run": lambda **options: odds.battles_to_death(ghouls=2, wounds=7, hand_size=4, **options)[2],
}


def rule(when, do, who="player", **more):
    return {"when": when, "do": do, "who": who, **more}


def table(*rules, **options):
    return gl.game("last-game", house_rules=list(rules), **options)


def with_card(*effects, **more):
    return {"cards": {"trick": {"effects": list(effects), **more}}, "deck": {"trick": 2}}


@pytest.mark.parametrize(
    ("rules", "refused"),
    [
        ([rule("turn-end", "movement")], ""),
        ([rule("battle-lost", "draw")], "run"),
        ([rule("battle-lost", "wound")], "token run"),
        ([rule("battle-won", "points")], "token"),
        ([rule("battle-won", "points", "others")], ""),
        ([rule("turn-start", "draw", character="lake")], "fresh discard run"),
        ([rule("battle-start", "discard", "others")], "battle fresh discard token run"),
        ([rule("challenge-made", "draw")], "run"),
        ([rule("challenge-made", "draw", "fighter")], "battle fresh discard token run"),
        ([rule("battle-won", "combat", lasting=True)], "battle fresh discard token run"),
        ([rule("battle-start", "combat", "leader")], "battle fresh discard token run"),
        ([rule("challenge-made", "wound")], "run"),
        (
            [rule("wounded", "draw", "others"), rule("challenge-made", "wound")],
            "battle fresh discard token run",
        ),
    ],
)
def test_a_rule_is_refused_only_where_it_could_change_the_answer(rules, refused):
    game = table(*rules)
    texts = "|".join(re.escape(each.text) for each in game.box.house_rules)
    for name, ask in QUESTIONS.items():
        if name in refused:
            with pytest.raises(gl.OptionError, match=rf"house rule “({texts})”.*gl\.simulate"):
                ask(game=game)
        else:
            answer = ask(game=game)
            assert repr(answer) == repr(ask())
            named = [a for a in answer.assumptions if "house rule" in a.text]
            assert [a.provenance for a in named] == ["yours"] * len(rules)


@pytest.mark.parametrize("ask", QUESTIONS.values(), ids=QUESTIONS)
@pytest.mark.parametrize(
    ("options", "same"),
    [
        ({"house_rules": [rule("battle-start", "combat", amount=2)]}, {"combat": 3}),
        ({"house_rules": [rule("setup", "combat", "all")]}, {"combat": 2}),
        ({"characters": {"lake": {"specialty": rule("setup", "combat")}}}, {"combat": 2}),
        ({"challengers": 0}, {"opponents": 0}),
        ({"challengers": 2}, {}),
    ],
)
def test_what_is_counted(ask, options, same):
    answer = ask(game=gl.game("last-game", **options))
    assert repr(answer) == repr(ask(**same))
    assert "yours" in [each.provenance for each in answer.assumptions]


def test_ties_and_the_cost_of_losing():
    game = table(ties_win=True, loss_wounds=4)
    answer = odds.beat_ghoul("3 3 2", 5, game=game)
    assert answer == odds.beat_ghoul("3 3 2", 4)
    assert "A tie wins, so you need 5" in answer.explain()
    worth = odds.token_worth("3", 6, game=game)
    assert worth.wounds.mean() == 4
    assert "4 wounds to a loser" in " ".join(worth.explain().split())
    curve = odds.battles_to_death(ghouls=4, hand_size=4, game=game)
    for chance in answer, odds.fresh_hand(game=game), curve[4]:
        assert float(chance.simulate(40_000, seed=1)) == pytest.approx(chance, abs=0.01)


def test_a_characters_own_hand_size():
    game = table(characters={"gray": {"hand_size": 4}})
    alone = {"character": "gray", "opponents": 0}
    assert odds.fresh_hand(game=game, **alone) == odds.fresh_hand(hand_size=4, **alone)
    named = odds.beat_ghoul("3 3 2", 5, opponents="gray", game=game)
    assert named == odds.beat_ghoul("3 3 2", 5, opponents="gray", hand_size=4)
    with pytest.raises(gl.OptionError, match=r"Gray's own hand_size\. Name the characters"):
        odds.beat_ghoul("3 3 2", 5, game=game)


def test_several_challengers_are_counted_once_their_cards_are_named():
    game = table(challengers=2)
    with pytest.raises(gl.OptionError, match="cannot count challengers = 2"):
        odds.beat_ghoul("3 3 2", 5, opponents=2, game=game)
    assert odds.beat_ghoul("3 3 2", 5, opponents=2, challenge="1 1 1", game=game) == 1
    assert odds.beat_ghoul("3 3 2", 5, opponents=2, challenge="1 1 1 1", game=game) == 0


@pytest.mark.parametrize(
    ("card", "in_my_hand", "in_a_rivals"),
    [
        (with_card({"effect": "combat", "amount": 2}), True, False),
        (with_card({"effect": "parry", "amount": 2}), True, False),
        (with_card({"effect": "value", "amount": 2}, {"effect": "draw", "amount": 1}), True, True),
        (with_card({"effect": "wound", "amount": 1}, type="specialty"), True, True),
        (with_card({"effect": "wound", "amount": 1}), False, False),
        (with_card({"effect": "movement", "amount": 1}, {"effect": "hop"}), False, False),
    ],
)
def test_a_card_is_refused_if_it_could_sway_the_battle(card, in_my_hand, in_a_rivals):
    game = table(**card)
    for hand, refused in ("3 3 trick", in_my_hand), ("3 3", in_a_rivals):
        if refused:
            with pytest.raises(gl.OptionError, match="cannot count the card 'Trick'"):
                odds.beat_ghoul(hand, 5, game=game)
        else:
            assert 0 < odds.beat_ghoul(hand, 5, game=game) < 1


def test_an_answer_says_when_it_leaves_out_a_draw():
    def says_so(answer):
        return "no card is played to draw" in str(answer.assumptions)

    assert says_so(odds.beat_ghoul("3 3 resupply", 5))
    assert says_so(odds.beat_ghoul("3 3", 5, opponents="zone"))
    assert says_so(odds.fresh_hand(character="zone"))
    assert not says_so(odds.beat_ghoul("3 3", 5, character="zone"))
    assert not says_so(odds.beat_ghoul("3 resupply", 5, game=table(specialties_any_time=False)))
    position = Position({"c2": "ghoul-5"}, zone="b2: 3 resupply", gray="k2: 1").play("go c2")
    assert says_so(odds.beat_ghoul(position.view(0)))
    assert advice.battle_words(position.view(0)) == "0% without drawing"


def test_the_board_says_why_it_has_no_figure():
    options = {"house_rules": [rule("challenge-made", "discard", "fighter")]}
    position = Position({"c2": "ghoul-5"}, options, lake="b2: 3 3 2", gray="k2: 1")
    assert advice.token_words(position.view(0), "c2") == "No odds: a house rule"
    assert live.outlook(position.view(0)) is None
    assert advice.battle_words(position.play("go c2").view(0)) == "No odds: a house rule"
    assert advice.battle_words(position.play("lay 3 2").view("public")) == ""


# Against the engine. One who sees every hand knows how a battle ends, so each answer is 0 or 1.


def fought_out(game, state, rng, first=None):
    """The first who can challenges all out. Anyone may throw in a free card that does not draw."""
    state, cards, chance = state.copy(), game.box.cards, SeededChance(rng.randrange(2**32))
    table, turns, won = state.table, state.table.turns, None
    if first:
        game.apply(state, first, chance)
    while table.phase not in ("turn", "over") and table.turns == turns:
        actions = game.actions(state)
        free = [a for a in actions if a.verb == "play" and not cards[a.cards[0]].type]
        actions = [a for a in actions if a not in free]
        free = [a for a in free if not may_draw([cards[a.cards[0]]], True)]
        if free and table.phase in ("lay", "challenge", "answer") and rng.random() < 0.5:
            action = rng.choice(free)
        elif table.phase == "challenge":
            action = max(actions, key=lambda a: sum(cards[name].amount for name in a.cards))
        elif table.phase in ("lay", "answer"):
            action = rng.choice(actions[:-1] or actions)
        else:
            action = actions[-1 if table.phase in ("kit", "reveal") else 0]
        game.apply(state, action, chance)
        if won is None and table.battle:
            won = table.battle.won
    return won, table


def answered(game, tally, question, /, *args, **options):
    try:
        answer = question(*args, challenge="first", **options)
    except UncountedError as error:
        names = [each.text for each in game.box.house_rules] + ["challengers =", "hand_size"]
        names += ["being carried out", *(repr(card.title) for card in game.box.cards.values())]
        assert any(name in str(error) for name in names)
        tally["refused"] += 1
        return None
    tally[question.__name__ + " typed" * ("game" in options)] += 1
    return answer


def check_the_battle(game, state, rng, tally):
    view = game.view(state, "all")
    if (chance := answered(game, tally, odds.beat_ghoul, view)) is not None:
        won, _ = fought_out(game, state, rng)
        assert won in (None, chance), chance.explain()  # None if points ended the game first


def check_a_step(game, state, action, rng, tally):
    view, square, seat = game.view(state, "all"), action.squares[-1], state.table.mover
    face, before = view.face(view.stacks[square][-1]), view.table.players[seat]
    if face.effect not in ("ghoul", "debris"):
        return
    _, table = fought_out(game, state, rng, action)
    after = table.players[seat]
    if (worth := answered(game, tally, odds.token_worth, view, square)) and not table.result:
        assert worth.death == after.dead, worth.explain()
        if not after.dead:
            gained = after.points - before.points, after.wounds - before.wounds
            assert (worth.points.mean(), worth.wounds.mean()) == gained, worth.explain()


def check_a_typed_hand(game, state, action, rng, tally):
    """It is typed with no opponent, and fought with no challenger."""
    seat = state.table.mover
    view, cards = game.view(state, "all"), game.box.cards.values()
    face = view.face(view.stacks[action.squares[-1]][-1])
    deeds = [deed for card in cards for deed in (card.deed, *card.deeds, *card.riders)]
    boosted = any(deed.effect == "combat" for deed in deeds) or view.table.players[seat].items
    kinds = [kind_of(each, game.facts) for each in game.box.characters]
    reveals = any(each.when == "token-revealed" for each in game.box.house_rules)
    if face.effect != "ghoul" or boosted or reveals:  # a typed question is told none of that
        return
    options = {"character": kinds[seat], "opponents": 0, "game": game}
    chance = answered(game, tally, odds.beat_ghoul, state.hands[seat], face.amount, **options)
    if chance is not None:
        alone = gl.game(game, challengers=0)
        assert fought_out(alone, state, rng, action)[0] in (None, chance), chance.explain()


def check_a_table(seed, tally):
    game, rng, chance = random_table(seed), Random(seed), SeededChance(seed)
    state = game.start(chance)
    while (seat := game.actor(state)) is not None:
        table, actions = state.table, game.actions(state)
        if table.phase in ("lay", "challenge", "answer"):
            check_the_battle(game, state, rng, tally)
        steps = [a for a in actions if a.verb == "go" and a.squares[-1] in table.stacks]
        if table.phase == "turn" and table.can_act and steps:
            check_a_step(game, state, step := rng.choice(steps), rng, tally)
            check_a_typed_hand(game, state, step, rng, tally)
        action = game.bots.greedy(game.view(state, seat), lambda actions=actions: actions, rng)
        game.apply(state, action, chance)
        table.history = ()  # so that every hand is as likely, as it is for the engine here


def test_on_random_tables_each_answer_is_the_engines_or_names_what_it_cannot_count():
    tally = Counter()
    for seed in range(25):
        check_a_table(seed, tally)
    assert len(tally) == 4
    assert min(tally.values()) >= 10, tally
