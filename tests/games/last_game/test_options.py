"""Options, tiles and box files."""

import pickle
import re
from random import Random

import pytest

import ghoulash_lab as gl
from ghoulash_lab.provenance import Provenance
from tests.games.last_game.positions import OPEN_FACE

GAME = gl.game("last-game")


def from_file(tmp_path, text):
    path = tmp_path / "box.toml"
    path.write_text(f'game = "last-game"\n{text}', encoding="utf-8")
    return gl.game(path)


def test_every_deck_has_fifty_cards_with_six_specialties():
    for character in GAME.box.characters:
        special = [n for card, n in character.deck.items() if GAME.box.cards[card].specialty]
        assert (sum(character.deck.values()), sum(special)) == (50, 6)


def test_every_stand_in_number_lies_in_its_plausible_range_and_both_ends_can_be_played():
    ranged = {
        name: fact
        for name, fact in GAME.facts.items()
        if fact.provenance is Provenance.STAND_IN and type(fact.value) is int and name != "turn_cap"
    }
    assert all(f.plausible[0] <= f.value <= f.plausible[1] for f in ranged.values())
    for end in (0, 1):
        ends = {name: fact.plausible[end] for name, fact in ranged.items()}
        match = gl.Match(gl.game(GAME, briefings="all", **ends), seed=0)
        assert match.play_out(["greedy"] * 4).winners


def test_assumptions_name_only_what_is_in_play():
    def texts(**options):
        return {assumption.text for assumption in gl.game(GAME, **options).assumptions}

    assert "the Briefings" in texts(briefings="charms") - texts()
    assert "the marked cards" in texts() - texts(seats="lake zone")


@pytest.mark.parametrize(
    ("board", "size", "rim"),
    [
        ("1a 2a / 3a 4a", (16, 16), 60),
        ("1b 2b@90 3b@180 4b@270", (32, 8), 76),
        ("4a / 3b / 2a / 1b", (8, 32), 76),
        ("1a 2b 3a / . 4b", (24, 16), 74),
        (". 1b 2a / 3b 4a", (24, 16), 74),
        ("1a / 2a / 3a 4a", (16, 24), 75),
    ],
)
def test_any_four_tiles_edge_to_edge_make_a_board_with_room_for_every_briefing(board, size, rim):
    made = gl.game(GAME, board=board, briefings="all").box.board
    assert ((made.width, made.height), len(made.rim), len(made.squares)) == (size, rim, 256)


def test_a_turned_face_takes_its_walls_along():
    plain = gl.game(GAME, board="2a 1a / 3a 4a").box.board
    turned = gl.game(GAME, board="2a@90 1a / 3a 4a").box.board
    assert "b3" not in plain.neighbours["b2"]
    assert "f2" not in turned.neighbours["g2"]


def test_a_way_is_as_short_as_any_that_avoids_the_stops():
    board, rng = GAME.box.board, Random(0)
    for _ in range(200):
        start, end, *stops = rng.sample(board.squares, 70)
        way = board.way(start, end, set(stops))
        assert len(way) == board.reach(start, 256, set(stops)).get(end, 0)
        assert all(b in board.neighbours[a] for a, b in zip([start, *way], way, strict=False))
        assert not set(way) & set(stops)


def test_seats_say_who_plays_and_a_character_may_sit_twice():
    game = gl.game(GAME, seats=["Zone", "lake", "zone"])
    assert [character.id for character in game.box.characters] == ["zone", "lake", "zone-2"]
    assert game.players == 3
    assert pickle.loads(pickle.dumps(game)) == game


def test_the_template_changes_nothing_until_its_lines_are_used(tmp_path):
    path = GAME.write_template(tmp_path / "my-box.toml")
    assert gl.game(path) == GAME
    assert GAME.write_template(path) == path
    path.write_text(re.sub(r"(?m)^# ", "", path.read_text()))
    with pytest.raises(gl.FileError, match="would lose"):
        GAME.write_template(path)
    game = gl.game(path)
    zone = game.box.characters[1]
    assert (zone.health, zone.deck["field-promotion"], "air-strike" in zone.deck) == (11, 2, False)
    assert (game.box.mix["horseshoe"], game.box.faces["ghoul-6"].points) == (2, 4)
    match = gl.Match(game, seed=0)
    match.play_out(["greedy"] * 3)
    saved = match.replay.save(tmp_path / "own.ghoul.json")
    assert gl.game(GAME.write_template(path, overwrite=True)) == GAME
    path.unlink()
    assert gl.Replay.load(saved).log("all") == match.log("all")


def test_each_line_of_the_template_names_its_option_in_full(tmp_path):
    text = GAME.write_template(tmp_path / "my-box.toml").read_text()
    assert not re.search(r"(?m)^#? ?\[", text.partition("## House rules.")[0])
    (line,) = re.findall(r"(?m)^# (.*debris = 3)$", text)
    box = from_file(tmp_path, line).box
    assert (box.characters[0].deck["debris"], box.mix) == (3, GAME.box.mix)


def test_a_file_without_its_game_is_told_of_every_game(tmp_path):
    (path := tmp_path / "box.toml").write_text("deck.parry = 2")
    with pytest.raises(gl.FileError, match='game = "house-hunter" or game = "last-game"'):
        gl.game(path)


def test_a_new_card_may_be_left_out_on_purpose():
    game = gl.game(GAME, cards={"boom": {"effect": "debris"}}, deck={"boom": 0})
    assert "boom" not in game.box.cards


def test_a_game_rests_first_on_its_cards_and_tiles_and_says_each_thing_once():
    texts = [assumption.text for assumption in GAME.assumptions]
    assert texts[:2] == ["the counts of the common cards", "the tile faces"]
    assert [text for text in texts if "Combat" in text or "points" in text] == [
        "some Ghouls' points"
    ]


def test_a_file_overrides_only_what_it_names_and_that_counts_as_yours(tmp_path):
    game = from_file(tmp_path, "[deck]\n[characters.Lake]\nhealth = 10\n[ghouls.6]\npoints = 4")
    changed = {name for name, fact in game.facts.items() if fact != GAME.facts[name]}
    assert changed == {"characters.lake.health", "ghouls.6.points"}
    assert {game.facts[name].provenance for name in changed} == {Provenance.YOURS}


def test_a_title_may_hold_any_script_or_emoji(tmp_path):
    title = "Bavo 👨\u200d🔬 שלום"
    assert from_file(tmp_path, f'cards.parry.title = "{title}"').box.cards["parry"].title == title


def test_a_file_can_add_a_character_a_value_and_a_ghoul(tmp_path):
    game = from_file(
        tmp_path,
        'seats = ["scout", "lake"]\ndeck.5 = 2\nghouls.9 = { tokens = 1, points = 5 }\n'
        '[characters.scout]\nname = "{who} <b>"\ncombat = 7\nmovement = 9\nhealth = 3',
    )
    match = gl.Match(game, seed=0)
    assert match.play_out(["greedy"] * 2).winner == 0
    assert (match.log()[0], game.box.cards["5"].amount) == ("Player 1 is {who} <b>.", 5)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("gaol = 8", "Did you mean 'goal'"),
        ("deck.pary = 2", r"box.toml, line 2: .* deck.pary. Did you mean 'parry'"),
        ("deck.1 = -1", r"box.toml, line 2: deck.1 must be a whole number"),
        ("deck.1.x = 1", "deck.1|Unknown card"),
        ("characters.lak.combat = 2", "Did you mean 'lake'"),
        ("characters.lake.helth = 2", "Did you mean 'characters.lake.health'"),
        ("characters.lake.health = 60", "deck of lake has 50 cards"),
        ("characters.lake.x.combat = 2", "Unknown option"),
        ("characters.gray.marked.3 = 7", "the deck has 6"),
        ("characters.gray.marked.hole = 1", "only Value cards"),
        ('cards.zap.effect = "sprnt"', "Did you mean 'sprint'"),
        (
            'cards.zap.effect = "sprint"',
            r"line 2: cards.zap.effect is 'sprint'.* as in cards.zap.amount = 2",
        ),
        ('cards.zap.effect = "heel"', r"'heel'. Did you mean 'heal'"),
        (
            'cards.boom.effect = "debris"',
            r"box.toml, line 2: .*'boom'.* is in no deck.* deck.boom = 2",
        ),
        ("ghouls.7.points = 2", r"box.toml, line 2: .* is missing. Add it: ghouls.7.tokens ="),
        ('cards.c5.effect = "hop"', "must be a name"),
        ("cards.hole.amount = 2", "takes no amount"),
        ('cards.parry.title = ""', "1 to 40"),
        ("ghouls.7.tokens = 2", "needs its points"),
        ("ghouls.4.tokens = 40", "shaded squares for"),
        ('briefings = ["firepwer"]', "Did you mean 'firepower'"),
        ("briefings = 3", "list of names"),
        ('seats = ["lake", "grey"]', "Did you mean 'gray'"),
        ('seats = ["lake"]', "a character for each seat"),
        ("players = 5", "from 2 to 4"),
        ('board = "1a 2a / 3a"', "one face of each"),
        ('board = "1a 1b / 3a 4a"', "one face of each"),
        ('board = "1a 2a / . . 3a 4a"', "edge to edge"),
        ('board = "1a 2a 3a 5a"', "no tile face"),
        ("tiles.1a = '''\n+---+\n| # |\n+---+'''", "Draw it 8 by 8"),
        (f"tiles.1a = '''{OPEN_FACE.replace('#', 'x', 1)}'''", "square a1 is marked 'x'"),
    ],
    ids=lambda text: text[:28],
)
def test_a_faulty_file_is_refused_with_its_mend(tmp_path, text, words):
    with pytest.raises(gl.GhoulashError, match=words):
        from_file(tmp_path, text)


def test_an_owner_can_limit_how_far_hole_and_debris_cards_reach():
    match = gl.Match(gl.game("last-game", players=2, card_reach=2), seed=1)
    while "play debris" not in match.actions():
        match.play(match.ask("greedy"))
    distances = match.game.box.board.distances(match.view(match.actor).me.square)
    far = max(distances, key=distances.get)
    with pytest.raises(gl.IllegalActionError, match="reaches only 2 squares"):
        match.play(f"play debris {far}")
    match.play("play debris")
    assert set(match.actions()) == {f"aim {square}" for square, d in distances.items() if d <= 2}
