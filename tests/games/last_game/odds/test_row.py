import functools
from collections import Counter
from fractions import Fraction
from itertools import combinations, product
from math import prod
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from ghoulash_lab.errors import OptionError
from ghoulash_lab.games.last_game.encounters import land_token
from ghoulash_lab.games.last_game.odds import row
from ghoulash_lab.games.last_game.referee import Referee
from ghoulash_lab.probability.estimates import binomial_interval
from tests.games.last_game.positions import Position

DECK = {1: 2, 2: 1, 3: 1, "other": 3}
GHOO = "right-ghoo"


@functools.cache
def splits(hand):
    """Every way to play some of the cards, wasteful or not, with what is left."""
    return {
        (tuple(hand[n] for n in some), tuple(c for n, c in enumerate(hand) if n not in some))
        for size in range(len(hand) + 1)
        for some in combinations(range(len(hand)), size)
    }


def brute_force(hand, strengths, combat, opponents, model):
    cards = [3, 2, 1, 1, 0, 0, 0]
    plays = Counter(tuple(filter(None, dealt[:2])) for dealt in combinations(cards, 3))

    def beats(played, challenge, strength):
        total = max(combat, strength) if GHOO in played else combat
        total += sum(int(card) for card in played if card.isdecimal())
        return total - sum(challenge[played.count("parry") :]) > strength

    @functools.cache
    def chance(hand, strengths):
        if not strengths:
            return 1
        best = 0
        for laid, held in splits(hand):
            if not beats(laid, (), strengths[0]):
                continue
            after = {
                play: max(
                    beats(laid + answer, play, strengths[0]) and chance(left, strengths[1:])
                    for answer, left in splits(held)
                )
                for play in plays
            }
            wins = 0
            for table in product(plays, repeat=opponents):
                able = [after[play] for play in table if play] or [after[()]]
                wins += prod(map(plays.get, table)) * (able[0] if model == "first" else min(able))
            best = max(best, Fraction(wins) / plays.total() ** opponents)
        return best

    return chance(tuple(sorted(hand)), tuple(strengths))


def test_against_every_way_to_play():
    rng, uncertain = Random(0), 0
    for _ in range(30):
        hand = rng.sample(["1", "1", "2", "2", "3", "3", "4", "parry", "parry", GHOO], 6)
        strengths = [rng.randint(2, 5) for _ in range(rng.choice([2, 2, 3]))]
        combat, opponents = rng.randint(1, 2), rng.choice([0, 1, 1, 2, 2])
        model = rng.choice(["first", "strongest"])
        options = {"combat": combat, "opponents": opponents, "challenge": model}
        p = odds.beat_ghoul(hand, strengths, deck=DECK, hand_size=3, **options)
        assert p == brute_force(hand, strengths, combat, opponents, model)
        low, high = binomial_interval(p.simulate(2000, seed=0).successes, 2000, 0.99999)
        assert low <= p <= high
        uncertain += 0 < p < 1
    assert uncertain > 10


def engine_wins(position, strengths, challenge):
    """Whether any legal play wins them all, if the opponent always plays these cards."""
    game, state = position.game, position.state

    def wins(state, strengths):
        table = state.table
        if table.phase not in ("lay", "challenge", "answer"):
            if table.battle and not table.battle.won:
                return False
            if not strengths:
                return True
            token = next(t for t in table.stacks["p16"] if state.faces[t.number] == strengths[0])
            table.take_token("p16", token)
            table.stacks["b2"] = (token,)
            land_token(Referee(game.box, state, position.chance, None), "b2", token)
            return wins(state, strengths[1:])
        actions = [action for action in game.actions(state) if action.verb == "lay"]
        if table.phase == "challenge":
            actions = [game.parse(state, f"challenge {challenge}")]
        for action in actions:
            game.apply(after := state.copy(), action, position.chance)
            if wins(after, strengths):
                return True
        return False

    return wins(state, [f"ghoul-{strength}" for strength in strengths])


def test_against_the_engine():
    rng, results = Random(1), Counter()
    for _ in range(25):
        hand = " ".join(rng.sample(["1", "2", "2", "3", "3", "3*", "4", "parry", GHOO], 5))
        strengths, challenge = rng.choices([4, 5, 6], k=2), rng.choice(["1", "3", "2 1", "2 2"])
        position = Position(gray=f"b2: {hand}", lake=f"k2: {challenge} {challenge}")
        p = odds.beat_ghoul(hand, strengths, character="gray", challenge=challenge)
        assert p == engine_wins(position, strengths, challenge)
        results[p.exact] += 1
    assert min(results[0], results[1]) > 4


def test_cards_do_not_split():
    assert odds.beat_ghoul("3 3 2", [4, 4], opponents=0) == 0
    assert odds.beat_ghoul("3 2 2 1", [4, 4], opponents=0) == 1


@pytest.mark.parametrize("challenge", ["first", "strongest", "3 1"])
def test_a_battle_that_costs_nothing_changes_nothing(challenge):
    options = {"opponents": 3, "challenge": challenge, "combat": 7}
    one = odds.beat_ghoul("3 2 parry", 10, **options)
    assert odds.beat_ghoul("3 2 parry", [10], **options) == one
    assert odds.beat_ghoul("3 2 parry", [0, 10], **options) == one
    assert odds.beat_ghoul("3 2 parry", [10, 0], **options) == one


def test_a_face_down_ghoul_is_not_met_twice():
    p = odds.beat_ghoul("3 2 2 1", ["face-down"] * 2, opponents=0)
    assert p == Fraction(8, 20) * Fraction(7, 19)
    assert p.simulate(5000, seed=0).agrees
    assert "(8×36.84% + 6×0% + 6×0%)/20" in p.explain()


def test_the_model_is_stated():
    p = odds.beat_ghoul("3 3 2 2 1", strength=[4, 5])
    assumed = "; ".join(map(str, p.assumptions))
    assert "you draw no card" in assumed
    assert "a fresh hand for each battle (stand-in)" in assumed
    assert set(odds.beat_ghoul("3 3 2 2 1", 4).assumptions) < set(p.assumptions)
    assert "for each battle" not in str(p.unchallenged.assumptions)


def test_house_rules_are_counted_or_refused():
    def ask(**rule):
        game = gl.game("last-game", house_rules=[rule])
        return odds.beat_ghoul("3 3 2 2 1", [4, 5], game=game)

    assert ask(when="battle-start", do="combat") == odds.beat_ghoul("3 3 2 2 1", [4, 5], combat=2)
    assert ask(when="battle-lost", do="draw") == odds.beat_ghoul("3 3 2 2 1", [4, 5])
    with pytest.raises(OptionError, match="cannot count the house rule"):
        ask(when="battle-won", do="draw")


@pytest.mark.parametrize(
    ("strength", "message"),
    [
        ([], "from 1 to 12"),
        (range(10**12), "from 1 to 12"),
        ([4, None], "has a None"),
        ([4, [5]], "must be a whole number"),
        ({4, 5}, "must be a whole number"),
        ([4, "hole"], "no Ghoul to fight"),
    ],
)
def test_bad_strengths(strength, message):
    with pytest.raises(OptionError, match=message):
        odds.beat_ghoul("3 3 2", strength)


def test_a_view_is_refused_with_the_way_round():
    view = Position(lake="b2: 3 3 2 2 1", gray="k2: 1").view(0)
    with pytest.raises(OptionError, match=r"pass view\.hand"):
        odds.beat_ghoul(view, [4, 5])
    assert odds.beat_ghoul(view.hand, [4, 5]) == odds.beat_ghoul("3 3 2 2 1", [4, 5])


def test_a_huge_question_is_refused(monkeypatch):
    monkeypatch.setattr(row, "MAX_CHOICES", 5000)
    with pytest.raises(OptionError, match="too many ways"):
        odds.beat_ghoul("1 2 3 4 parry " * 10, [6] * 12)


def test_the_map_s_cells_are_beat_ghoul_s():
    hands, strengths = ["3 3 2", [3, 3, "parry"], ""], [4, "face-down", [4, 4]]
    heat = odds.battle_map(hands, strengths, opponents=2, game="last-game")
    expected = [odds.beat_ghoul(h, s, opponents=2) for h in hands for s in strengths]
    assert [heat[h, s] for h in hands for s in strengths] == expected
    assert heat.to_polars()["chance"].to_list() == list(map(float, expected))
    assert set(heat.assumptions) == {one for p in expected for one in p.assumptions}
    assert len(heat.plot().axes[0].patches) == 9
    assert odds.battle_map([iter([3, 3, 2])], 5)["3 3 2", 5] == odds.beat_ghoul("3 3 2", 5)
    with pytest.raises(OptionError, match="no cell"):
        heat["3", 4]


def test_the_usual_map_runs_from_never_to_always():
    heat = odds.battle_map()
    table = heat.to_polars()
    assert table.columns == ["value", "strength", "chance", "fraction"]
    assert table["chance"][:3].to_list() == [0] * 3
    assert table["chance"][-3:].to_list() == [1] * 3
    assert heat[8, 5] == odds.beat_ghoul("3 3 2", 5)
    with pytest.raises(OptionError, match="List the hands"):
        odds.battle_map(strengths=[[4, 5]])
    with pytest.raises(OptionError, match="Did you mean 'opponents'"):
        odds.battle_map(oponents=2)


def test_the_working_names_marked_cards_as_they_are_held():
    answer = odds.beat_ghoul("3* 2* 2* 1* 1*", [4, 4], character="gray", challenge="1")
    assert "Lay 3*, and answer" in answer.explain()
