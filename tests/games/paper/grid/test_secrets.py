"""Pairs of games that differ in one secret, and games whose layouts nobody showed."""

from collections import Counter
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.scene.model import Offer
from ghoulash_lab.widgets.board.entry import Entering
from tests.games.paper.grid.towns import village
from tests.games.paper.positions import hunter, play
from tests.widgets.screen import Screen

GAME = village(ghouls=1, holes=1, blocked_exits=1)
LAYOUT = ["hole 2-E", "ghoul 2-F", "isotope 2-C", "exit 2-A 2-B"]
SECRETS = {0: "hole 1-F", 1: "ghoul 2-E", 2: "isotope 2-F", 3: "exit 2-C 2-D"}


def game_with(layout):
    hides = [f"hide {line}" for line in (*LAYOUT, *layout)]
    return play(gl.Match(GAME, seed=0), *hides, "start 1-A", "go 1-C", "go 3-B")


def all_that_shows(match, viewer, folder):
    files = [
        gl.export(match.replay, folder / f"x.{k}", view=viewer) for k in ("svg", "txt", "html")
    ]
    sent = Screen(gl.watch(match.replay, view=viewer)).messages
    exports = [file.read_bytes() for file in files]
    for file in files:
        file.unlink()
    return match.view(viewer), match.log(viewer), exports, sent


@pytest.mark.parametrize("place", SECRETS)
def test_one_secret_changes_nothing_that_the_searcher_or_the_public_gets(place, tmp_path):
    one, other = (
        game_with(LAYOUT),
        game_with([*LAYOUT[:place], SECRETS[place], *LAYOUT[place + 1 :]]),
    )
    for viewer in (0, "public"):
        assert all_that_shows(one, viewer, tmp_path) == all_that_shows(other, viewer, tmp_path)
    assert (one.actions(), one.hint()) == (other.actions(), other.hint())
    assert one.ask("search:16") == other.ask("search:16")
    features = GAME.encoder().features
    assert features(one.view(0), 0) == features(other.view(0), 0)
    assert one.view(1)._repr_svg_() != other.view(1)._repr_svg_()


def told(*lines, game=GAME):
    header = gl.Match(game).replay.transcript()
    rows = ["hide unknown", "hide unknown", "start 1-A", *lines]
    return gl.Replay.from_transcript("\n".join([header, *rows]))


def test_a_table_says_where_a_walk_stopped_and_what_was_there():
    replay = told("go 1-C | nothing", "go 2-A | nothing")
    assert replay.log()[-1] == "Player 1 walks to 2-A."
    replay = told(
        "go 2-B | exit 2-A 2-B", "go 2-C | 2-C | hole+ghoul", "spot unknown", "fire 2 | hit"
    )
    assert replay.log()[-2:] == [
        "Player 1 hits zone 2 and destroys the Ghoul.",
        "Player 1 falls into a Hole.",
    ]


def test_the_board_asks_for_a_square_by_its_name():
    match = play(gl.Match(GAME, at_table=True), "hide unknown", "hide unknown", "start 1-A")
    entering = Entering(match)
    entering.afresh()
    list(entering.take(Offer("", "go 2-B")))
    labels = [offer.label for offer in entering.offers]
    assert labels == ["2-A", "Exit 2-A 2-B", "2-B", "Nothing", "Cancel"]
    list(entering.take(Offer("", "2-b")))
    assert "Hole and a Ghoul" in [offer.label for offer in entering.offers]


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["go 1-C"], r"first find: \.\.\.' \(1-B, 1-C, nothing\)"),
        (["go 1-C | 1-B | ghoul"], "cannot give 'ghoul'"),
        (["go 3-F | nothing", "go 2-F | exit 3-F 2-F"], "cannot give"),
    ],
)
def test_a_table_cannot_say_what_the_briefing_forbids(lines, message):
    with pytest.raises(gl.GhoulashError, match=message):
        told(*lines)


@pytest.mark.parametrize("seed", range(20))
def test_an_unshown_layout_always_turns_out_to_fit_a_tight_briefing(seed):
    limits = {"where": {"isotope": "buildings"}, "per_building": {"ghouls": 1, "holes": 1}}
    game = village(ghouls=2, holes=9, kits=5, blocked_exits=2, goal="all", **limits)
    match = play(gl.Match(game, seed=seed), "hide unknown", "hide unknown")
    match.play_out(["random", "greedy"])
    game.audit(game.sample(match.view(), Random(seed)))
    assert max(len(hunter(match, seat).chart) for seat in (0, 1)) > 1


def test_a_sampled_world_spreads_the_secrets_over_every_place_left():
    view, rng = game_with(LAYOUT).view(0), Random(0)
    worlds = [GAME.sample(view, rng) for _ in range(300)]
    found = Counter(s for w in worlds for s, thing in w.layouts[0].items() if thing == "isotope")
    assert len(found) == 18 - 1 - len(view.hunters[0].chart)
    assert len({world.extras[0].blocked for world in worlds}) == 3
