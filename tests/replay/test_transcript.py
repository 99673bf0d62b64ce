import pytest

import ghoulash_lab as gl
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.replay.nodes import Arrow, Comment

AWKWARD = ' "</script> --> 🧟 שלום # not a remark\nsecond line\u2028 '
TYPED = """\
# Friday, at Ann's
Game: House Hunter
names: Ann, Bob

hide unknown
hide unknown
1. Ann: start 1 | ghoul      # straight into one
Bob: SPOT unknown
  fire 4 ; shot: miss
    comment: So close # really
    comment (Bob): It was 5
    ring: 0:1
    time: 1:05
"""


def played(game, seed=1, steps=None, **details):
    match = gl.Match(game, seed=seed, **details)
    while match.actor is not None and match.step != steps:
        match.play(match.ask("random" if match.step % 4 == 0 else "greedy"))
    return match.replay


@pytest.mark.parametrize("game", gl.list_games())
def test_a_saved_transcript_reads_back_with_every_secret_and_note(game, tmp_path):
    replay = played(game, steps=90)
    replay.names = [f"{name}: |#,\n" for name in replay.names]
    start, end, *_ = replay.game.drawing.draw(replay.view(9), Stage(replay.names)).places
    replay.comment(0, "Before it all")
    replay.comment(9, AWKWARD, view=min(1, replay.game.players - 1))
    replay.mark(9, "?!", view="all")
    replay.arrow(9, start, end)
    replay.arrow(9, end, end)
    replay.bookmark(12, "The turn")
    replay.set_time(12, 61.5)
    loaded = gl.Replay.load(replay.save(tmp_path / "game.txt"))
    assert (loaded.game, loaded.names, loaded.line) == (replay.game, replay.names, replay.line)
    assert loaded.transcript("all") == replay.transcript("all")


@pytest.mark.parametrize(
    "game",
    [
        *map(gl.game, gl.list_games()),
        gl.game("house-hunter", ghouls=3, goal=2, map="open"),
        gl.game("last-game", players=3, briefings="all", deck={"steal": 9}),
    ],
    ids=repr,
)
@pytest.mark.parametrize("view", ["public", 1])
def test_a_view_is_written_as_a_game_that_tells_the_same_story(game, view):
    replay = played(game, steps=230 if game.id == "city" else 160)  # past the hiding
    view = 0 if view == game.players else view
    loaded = gl.Replay.from_transcript(replay.transcript(view))
    assert loaded.game == game
    assert loaded.log() == replay.log()
    assert loaded.view(len(loaded)) == replay.view(len(replay))


def test_games_that_differ_only_in_secrets_have_one_transcript():
    def hunt(room, zone):
        match = gl.Match(gl.game("house-hunter", ghouls=2, kits=0, holes=0, debris=0, goal=2))
        for action in (f"hide ghoul {room}", "hide ghoul 1", "hide ghoul 1", "hide ghoul 7"):
            match.play(action)
        for action in ("start 1", f"spot {zone}", "fire 1", "fire 2"):
            match.play(action)
        match.replay.comment(5, f"Room {room}", view=0)
        return match.replay

    assert hunt(20, 3).transcript() == hunt(30, 4).transcript()
    assert hunt(20, 3).transcript(1) == hunt(30, 3).transcript(1) != hunt(30, 4).transcript(1)


def test_a_public_transcript_names_no_hidden_card_or_token():
    text = gl.Replay.load("last-game-duel").transcript(steps=(0, 12))
    assert "3. Blue: discard ? ?" in text
    assert not any(secret in text for secret in ("first-aid", "deck of", "tokens:", "stolen from"))


def test_steps_cut_the_end_and_an_excerpt_says_that_it_is_one():
    replay = gl.Replay.load("house-hunter")
    start = gl.Replay.from_transcript(replay.transcript("all", steps=range(71)))
    assert start.actions == replay.actions[:70]
    excerpt = replay.transcript(steps=(60, 62))
    assert [row[:2] for row in excerpt.splitlines() if row[:1].isdigit()] == ["60", "61", "62"]
    with pytest.raises(gl.TranscriptError, match="excerpt"):
        gl.Replay.from_transcript(excerpt)
    for steps in ((5, 2), (0, 999), 7, range(0, 9, 2)):
        with pytest.raises(gl.OptionError, match="step"):
            replay.transcript(steps=steps)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_typed_game_needs_no_seed_and_little_care(encoding, tmp_path):
    (tmp_path / "typed.TXT").write_bytes(TYPED.replace("\n", "\r\n").encode(encoding))
    replay = gl.Replay.load(tmp_path / "typed.TXT")
    assert replay.log()[-1] == "Ann fires at zone 4 and misses: 1 wound."
    assert replay.notes(5, "all") == [
        Comment("So close # really", "public"),
        Comment("It was 5", 1),
        Arrow("0:1", "0:1", "public"),
    ]
    assert replay.times == {5: 65}


@pytest.mark.parametrize(
    ("line", "rule"),
    [
        ("fire 4 | miss", "zone 4 has already been missed"),
        ("fire 5", r"end the line with '\| shot: ...' \(hit, miss\)"),
        ("fire 5 | ghoul", "cannot give 'ghoul'"),
        ("fire 5 | hit | hit", "Nothing here calls for"),
        ("Bob: fire 5 | hit", "Ann must act here, not Bob"),
        ("coment: Oh", "Did you mean 'comment'"),
        ("comment (Cy): Oh", "Unknown view 'Cy'"),
        ("arrow: 0:1 > 9:9", "Unknown place"),
        ("players: 2", "belongs at the top"),
        ("dance", "not an action. Player 1 must fire"),
        ("fire 5 hit", r"the form 'name: action \| what came to light'"),
        ("Anne: fire 5 | hit", "Did you mean 'Ann'"),
        ("note: Oh", "Ann must act here. A note begins with 'comment:'"),
        ("goal: 6", "as 'option goal: ...'"),
    ],
)
def test_a_bad_line_is_named_and_those_before_it_are_kept(line, rule):
    with pytest.raises(gl.TranscriptError, match=f"line 14: .*{rule}") as caught:
        gl.Replay.from_transcript(f"{TYPED}{line}\nfire 6 | hit")
    assert (caught.value.line, len(caught.value.replay)) == (14, 5)


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "begins with its game"),
        (TYPED.replace("Bob: SPOT unknown", "Ann: fire 1"), "not Ann. If .* 'spot unknown' first"),
        ("game: chess", "Unknown game"),
        ("game: house-hunter\nnames: Ann and Bob\n\n", "line 2: give one name a seat, with commas"),
        ("game: house-hunter\nstart 1 | ghoul", "put the line 'hide unknown' first"),
        (TYPED.replace("Bob: SPOT unknown", ""), "Player 2 must .* the line 'spot unknown' first"),
        ("game: house-hunter\noption gaol: 3", "Did you mean 'goal'"),
        ("game: house-hunter\noption map: mine.txt", "paste it into the file"),
        ("game: house-hunter\nrevision: 99", "revision is 99, .* Upgrade"),
        ("game: house-hunter\ngame: last-game", "given twice"),
    ],
)
def test_a_bad_header_is_refused(text, fault):
    with pytest.raises(gl.TranscriptError, match=fault):
        gl.Replay.from_transcript(text)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("go 55 | kit", "reaches room .* first"),
        ("go 2 | gohul", "Did you mean 'ghoul'"),
    ],
)
def test_a_slip_in_a_room_or_a_find_is_not_recorded(line, message):
    start = "game: house-hunter\nhide unknown\nhide unknown\nstart 1 | nothing\n"
    with pytest.raises(gl.TranscriptError, match=message):
        gl.Replay.from_transcript(start + line)


def test_the_players_may_be_named_under_that_heading():
    replay = gl.Replay.from_transcript("game: last-game\nPlayers: Ann, Bob, Cy")
    assert (list(replay.names), replay.game.players) == (["Ann", "Bob", "Cy"], 3)
    assert gl.Replay.from_transcript("game: last-game\nplayers: 3  # Ann, Bob").game.players == 3


def test_a_shot_at_a_known_weak_spot_may_be_noted_and_must_agree():
    known = TYPED.partition("Bob: SPOT")[0] + "spot 3\n"
    plain = gl.Replay.from_transcript(known + "fire 4\nfire 3")
    noted = gl.Replay.from_transcript(known + "fire 4 | Miss\nfire 3 | shot: hit")
    assert noted.line == plain.line
    with pytest.raises(gl.TranscriptError, match="'shot' gives 'miss', not 'hit'"):
        gl.Replay.from_transcript(known + "fire 4 | hit")


def test_a_step_of_a_game_not_yet_begun_is_refused_as_such():
    replay = gl.Match("house-hunter").replay
    replay.comment(0, "Ready")
    with pytest.raises(gl.OptionError, match="no step 12: nothing has been played yet"):
        replay.comment(12, "Too soon")


@pytest.mark.parametrize("mark", ["\u200b", "\u200e", "\u200d", "\u2068", "\xad", "\ufeff"])
def test_invisible_marks_from_a_chat_change_nothing(mark):
    clean = (
        "game: house-hunter\n# remark\n\nhide unknown\n2. hide unknown\n"
        "3... Player 1: start 1 | ghoul\nmark (all): ?!\ntime: 0:30\n4… spot unknown"
    )
    pasted = mark + clean.replace(" ", f"{mark} {mark}").replace("\n", f"{mark}\n{mark} ") + mark
    read = gl.Replay.from_transcript(pasted)
    assert read.actions == ["hide unknown", "hide unknown", "start 1", "spot unknown"]
    assert read.transcript("all") == gl.Replay.from_transcript(clean).transcript("all")


def test_names_and_comments_keep_their_joiners():
    name, comment = "علی\u200cرضا", "Well done 👩\u200d🚀"
    replay = gl.Replay.from_transcript(
        f"game: house-hunter\nnames: Bo, \u2068{name}\u2069\nhide unknown\nhide unknown\n"
        f"start 1 | ghoul\n{name}: spot unknown\ncomment: {comment}"
    )
    assert replay.names == ("Bo", name)
    assert replay.notes(4) == [Comment(comment, "public")]
