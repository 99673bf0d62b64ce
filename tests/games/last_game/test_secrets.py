"""What each seat knows, and that sampled worlds agree with it."""

from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from tests.games.last_game.positions import Position, mixed_play

SCRIPT = [
    *("play steal zone", "pass", "go c2", "lay 3 2", "pass", "pass"),
    *("keep", "play field-survey k5", "go k3", "concede", "end"),
]


def twin(lake, zone, tokens, seed):
    game = Position(
        {"c2": "ghoul-5", "k3": "ghoul-6"} | tokens,
        seed=seed,
        gray="b2: steal 3 2",
        lake=f"k2: field-survey {lake}",
        zone=f"k9: {zone}",
    )
    return game.wound(1, 2).thin_deck(2, 20)


@pytest.mark.parametrize("viewer", ["public", 0])
def test_other_hands_decks_discards_wounds_and_tokens_change_neither_view_nor_log(viewer):
    # The seed orders the decks, and so picks the discards and the wounds.
    stolen = "1" if viewer == 0 else "parry"
    one = twin("3 3 parry inaction", "1 1 1", {"k5": "hole"}, seed=1)
    other = twin("hole hole steal steal", f"{stolen} " * 3, {"k5": "ghoul-4"}, seed=2)
    for action in SCRIPT:
        one.play(action), other.play(action)
        assert one.view(viewer) == other.view(viewer)
        assert one.lines(viewer) == other.lines(viewer)
    assert one.view(1) != other.view(1)
    assert one.lines(1) != other.lines(1)


def test_a_seat_remembers_its_own_cards_its_loot_and_its_peeks():
    game = twin("hole hole steal steal", "1 1 1", {"k5": "hole"}, seed=1).play(*SCRIPT)
    gray, lake, zone = (game.view(seat) for seat in range(3))
    (token,) = lake.stacks["k5"]
    assert (lake.face(token).name, gray.face(token).name) == ("hole", "?")
    assert gray.unseen_tokens() - lake.unseen_tokens() == {"hole": 1}
    assert (gray.hand, lake.loot, list(zone.loot.values())) == (("1@zone",), {}, ["1"])
    assert (len(lake.me.wound_cards), gray.player(1).wound_cards) == (5, None)
    assert lake.unseen_cards(2) - gray.unseen_cards(2) == {"1": 1}
    for seat, view in enumerate((gray, lake, zone)):
        assert view.unseen_cards(seat) == Counter(game.state.decks[seat])


@pytest.mark.parametrize("giving_up", [["return 3@gray"], ["keep", "play debris 3@gray e5"]])
def test_giving_up_one_stolen_card_tells_nothing_of_another(giving_up):
    def robbery(hand, seed):
        game = Position(seed=seed, zone="b2: steal steal debris", gray=f"k2: {hand}")
        game.play("play steal gray", "pass", "play steal gray", "pass")
        return game.until_turn_of(1).play("end")

    games = [robbery("3 3", seed=0), robbery("2 3", seed=0), robbery("2 3", seed=1)]
    assert ["".join(game.view(0).loot.values()) for game in games] == ["33", "23", "32"]
    for game, kept in zip(games, "322", strict=True):
        game.play(*giving_up)
        assert game.view("public") == games[0].view("public")
        (theft,) = game.table.stolen_by(0)
        assert game.view(0).loot[theft.number] == game.view(1).loot[theft.number] == kept


def worlds(game, viewer, count=60):
    rng, view = Random(0), game.view(viewer)
    return [game.game.sample(view, rng) for _ in range(count)]


def test_a_world_keeps_what_was_peeked_at_and_varies_the_rest():
    game = twin("1 1 1 1", "1 1 1", {"k5": "hole"}, seed=1).play(*SCRIPT)
    (token,) = game.table.stacks["k5"]
    assert {world.faces[token.number] for world in worlds(game, 1)} == {"hole"}
    assert len({world.faces[token.number] for world in worlds(game, 0)}) == 5
    assert {world.hands[0] for world in worlds(game, 2)} == {("1@zone",)}
    assert len({world.hands[0] for world in worlds(game, 1)}) > 5


def test_a_thief_knows_that_a_card_given_back_is_in_the_discards():
    game = Position(lake="b2: steal", gray="k2: 4").play("play steal gray", "pass", "end", "end")
    game.play("return 4@gray")
    assert {world.discards[1] for world in worlds(game, 0)} == {("4",)}
    assert len({world.discards[1] for world in worlds(game, "public")}) > 5


def test_cards_seen_to_be_reshuffled_are_not_among_those_that_stayed_out():
    hand = "b2: 3 3 3 3 3 3 1 1 1 1 1 1"
    game = Position({"c2": "ghoul-5"}, lake=hand, gray="k2").wound(0, 6).thin_deck(0, 0)
    game.play("go c2", "lay 3 3 3 3 3 3").until_turn_of(0)
    sampled = worlds(game, 1, 200)
    assert not any("3" in world.wounds[0] for world in sampled)
    # One card has been drawn from the new deck, in which 6 of 38 are threes.
    threes = Counter(world.hands[0].count("3") for world in sampled)
    assert set(threes) == {0, 1}
    assert threes[1] / 200 == pytest.approx(6 / 38, abs=0.08)


@pytest.mark.parametrize("seed", range(2))
def test_worlds_fit_in_long_games_of_theft_and_reshuffles(seed):
    game = gl.game("last-game", players=3, goal=40, deck={"steal": 10, "1": 3, "2": 4})
    rng, reshuffled = Random(seed), 0
    for match in mixed_play(game, seed):
        view = match.view(rng.choice([0, 1, 2, "public"]))
        world = game.sample(view, rng)
        game.audit(world)
        assert game.view(world, view.viewer) == view
        for seat, player in enumerate(view.table.players):
            assert view.player(seat).discard_size == len(
                world.discards[seat] + view.table.played[seat]
            )
            if player.reshuffles and seat != view.viewer:
                latest = player.reshuffles[-1]
                strangers = Counter(world.decks[seat]) - Counter(latest.played)
                assert strangers.total() <= latest.size - len(latest.played)
                reshuffled += 1
    assert reshuffled > 100


def test_a_glance_is_the_same_as_a_view():
    for match in mixed_play("last-game", 0):
        assert match.game.glance(match.state, match.actor) == match.view(match.actor)
