"""The second box. tests/benchmarks/bench_balance.py measures how fair it is."""

import ghoulash_lab as gl
from ghoulash_lab.provenance import Provenance

USUAL, BALANCED = gl.game("last-game"), gl.game("last-game-balanced")


def test_it_changes_only_stand_ins_and_keeps_them_plausible():
    assert list(BALANCED.facts) == list(USUAL.facts)
    changed = BALANCED.facts.changed_from(USUAL.facts)
    assert changed
    for fact in changed:
        usual = USUAL.facts[fact.name]
        assert fact.provenance is usual.provenance is Provenance.STAND_IN
        assert fact.plausible == usual.plausible
        assert usual.plausible[0] <= fact.value <= usual.plausible[1]
        # The rulebook says that all decks have the same common cards.
        assert fact.name.startswith("characters.")


def test_each_character_keeps_the_cards_that_the_rulebook_names():
    lake, gray, zone, cornealius = (each.deck for each in BALANCED.box.characters)
    assert {"right-ghoo", "ready-for-anything", "2*"} <= set(gray)
    assert "strategic-intel" in zone
    assert "heavy-artillery" in cornealius
    assert "4" in lake


def test_a_transcript_names_it_and_its_values_stay_stand_ins():
    match = gl.Match("last-game-balanced", players=2, seed=0)
    match.play_out(["greedy"] * 2)
    game = gl.Replay.from_transcript(match.replay.transcript("all")).game
    assert game == match.game
    assert game.title == "The Last Game on Earth (balanced box)"
    assert "the balanced box's profiles and cards (stand-in)" in map(str, game.assumptions)


def test_its_template_changes_the_balanced_box(tmp_path):
    assert gl.game(BALANCED.write_template(tmp_path / "box.toml")) == BALANCED


def test_a_trained_bot_plays_either_box():
    trained = gl.train(gl.game(USUAL, players=2, goal=1), 1, seed=0, workers=1, progress=False)
    assert gl.Match(gl.game(BALANCED, goal=1), seed=0).play_out([trained] * 4).winners


def test_zone_gains_by_it():
    change = gl.compare(USUAL, BALANCED, ["greedy"] * 2, 280, seed=0, workers=1, progress=False)
    assert change.to_polars().filter(measure="zone")["verdict"].item() == "higher"
