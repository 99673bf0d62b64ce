"""What is secret stays so, and what is unseen has the right odds."""

from collections import Counter
from fractions import Fraction
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.chance import RecordedChance, SeededChance
from ghoulash_lab.games.vast.cave import ENTRANCE, Tile
from ghoulash_lab.games.vast.options import Room
from ghoulash_lab.games.vast.stack import Unseen
from ghoulash_lab.games.vast.state import VastTable
from tests.engine.enumerating import enumerate_chance
from tests.widgets.screen import Screen

GAMES = ["vast-ghoul", "vast-vile-ghoul"]
NO_TILES = {"fangs": "", "bones": "", "eye": ""}
# Few enough tiles to list every deal: four at set-up, then two piles of a plain and a Crystal tile.
TINY = {
    "tiles": {
        "ambush": {"fangs": "OOO", "bones": "OO", "eye": "O"},
        "event": NO_TILES,
        "treasure": NO_TILES,
        "crystal": {"fangs": "O", "bones": "O", "eye": ""},
    },
    "stack": {"piles": 2},
    "levels": {"easy": {"crystals": 1}},
    "collapse": {"crystals": 2},
}


@pytest.fixture(scope="module")
def tiny():
    """A stack, a table that shows six backs and the top, and the deals that fit it."""
    stack = gl.game("vast-ghoul", **TINY).stack
    backs = ["eye", "bones", "fangs", "fangs", "fangs", "bones", "fangs"]
    deals = {
        deal: chance
        for deal, chance in enumerate_chance(stack.deal).items()
        if [face.symbol for face in deal[:7]] == backs
    }
    deal = next(iter(deals))
    table = VastTable(laid=6, top=deal[6].symbol)
    table.cave |= {ENTRANCE + 1 + n: Tile(n, deal[n].symbol) for n in range(6)}
    return stack, table, {deal: chance / sum(deals.values()) for deal, chance in deals.items()}


def test_the_chance_of_a_crystal_is_that_of_every_deal_that_fits(tiny):
    stack, table, deals = tiny
    listed = {
        serial: sum(chance for deal, chance in deals.items() if deal[serial].room is Room.CRYSTAL)
        for serial in range(7)
    }
    assert Unseen(stack, table).crystal_chances() == listed
    assert 0 < listed[4] < 1


def test_sampled_deals_are_as_likely_as_the_real_ones(tiny):
    stack, table, deals = tiny
    unseen, rng = Unseen(stack, table), Random(0)
    drawn = Counter(unseen.sample(rng) for _ in range(600))
    assert {deal: n / 600 for deal, n in drawn.items()} == pytest.approx(deals, abs=0.07)


def test_a_tile_of_the_first_pile_starts_at_3_in_14():
    game = gl.game("vast-ghoul")
    table = VastTable(laid=4, top=game.rules.faces[0].symbol)
    assert Unseen(game.stack, table).crystal_chances() == {4: Fraction(3, 14)}


def twins(name):
    """Two games that differ only in the faces of two Dark tiles and in the order of the cards."""
    one = gl.Match(name, seed=3)
    while one.view().table.turns < 3:
        one.play(one.ask("greedy"))
    one.replay.comment(2, "Off we go")
    text = one.replay.transcript("all")
    deal = next(line for line in text.splitlines() if line.startswith("deal: plain tiles: "))
    faces = deal.removeprefix("deal: plain tiles: ").split(", ")
    a, b = [t for t in one.view().table.cave.values() if not t.face and t.symbol][:2]
    dark = next(t for t in (a, b) if one.view("all").tiles[t.serial].room is not Room.CRYSTAL)
    place = sum(f.room is not Room.CRYSTAL for f in one.view("all").tiles[: dark.serial])
    swap = max(n for n, f in enumerate(faces) if f.startswith(dark.symbol) and f != faces[place])
    faces[place], faces[swap] = faces[swap], faces[place]
    deck = next(line for line in text.splitlines() if line.startswith("deal: terror deck: "))
    cards = deck.split(", ")
    other = text.replace(deal, "deal: plain tiles: " + ", ".join(faces))
    other = other.replace(deck, ", ".join(cards[:5] + cards[:4:-1]))
    return gl.Replay.from_transcript(text), gl.Replay.from_transcript(other)


@pytest.mark.parametrize(("name", "view"), [("vast-ghoul", 0), ("vast-vile-ghoul", "public")])
def test_games_that_differ_in_faces_and_deck_look_alike_even_to_the_player(name, view, tmp_path):
    def seen(replay):
        match = gl.Match.from_replay(replay, seed=1)
        for kind in ("html", "svg"):
            gl.export(replay, tmp_path / f"x.{kind}", view=view)
        return (
            replay.view(len(replay), view),
            replay.log(view),
            replay.transcript(view),
            Screen(gl.watch(replay, view)).messages,
            (match.hint(), match.ask("search:16")),
            [(tmp_path / f"x.{kind}").read_bytes() for kind in ("html", "svg")],
        )

    one, other = twins(name)
    assert one.view(len(one), "all").tiles != other.view(len(one), "all").tiles
    assert one.view(len(one), "all").deck != other.view(len(one), "all").deck
    assert seen(one) == seen(other)


@pytest.mark.parametrize("name", GAMES)
def test_a_game_in_which_nothing_is_dealt_never_runs_out_of_fitting_tiles(name):
    game = gl.game(name, level="hard")
    state, chance = game.start(RecordedChance((), at_table=True)), SeededChance(1)
    rng = Random(1)
    while not game.result(state):
        game.apply(state, rng.choice(game.actions(state)), chance)
    assert state.tiles is None
    game.audit(game.sample(game.view(state, 0), rng))


def test_a_table_cannot_show_a_crystal_among_the_first_four_tiles():
    typed = "game: vast-ghoul\nbegin | eye | eye | eye | eye | eye\nstart 1N | 4 | 4 | 4\n"
    typed += "choose 4 4\nflare | centre | crystal-open\n"
    with pytest.raises(gl.GhoulashError, match="cannot give 'crystal-open'"):
        gl.Replay.from_transcript(typed)
