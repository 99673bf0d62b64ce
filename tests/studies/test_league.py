"""Studies of recorded games."""

import pickle
import shutil
from pathlib import Path

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab.files import bundled
from ghoulash_lab.studies import storage
from ghoulash_lab.studies.tables import TABLES
from tests.studies.bot_league import LABEL, one_game, typed

FROZEN = Path(__file__).parent.parent / "frozen" / "recorded.parquet"
CAST = {"Blue": "lake", "Orange": "gray", "Green": "zone"}


def played(seed, names=("Blue", "Orange"), bots="greedy", **options):
    seats = [list(CAST.values())[(seed + n) % 3] for n in range(len(names))]
    game = gl.game("last-game", seats=seats, **{"goal": 5} | options)
    match = gl.Match(game, seed=seed, names=names)
    match.play_out([bots] * len(names))
    return match.replay


def as_seen(replay, view="public", steps=None):
    return gl.Replay.from_transcript(replay.transcript(view, steps=steps))


def read(*replays, **options):
    return gl.Study.from_replays(replays, workers=1, **options)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("games [2026]")
    first = played(0)
    first.save(folder / "a.ghoul.json")
    (folder / "a-typed.txt").write_text(typed(first))
    (folder / "a-early.txt").write_text(first.transcript(steps=(0, 9)))
    (folder / "b.txt").write_text(typed(played(1, ("ORANGE", "Green", "Blue"))))
    played(2, ("Green", "Orange"), goal=3).save(folder / "c.ghoul.json")
    (folder / "d.txt").write_text(played(3).transcript(steps=(0, 9)))
    (folder / "e.txt").write_text("game: last-game\nfly away\n")
    (folder / "f.json").write_text("[]")
    (folder / "photo.jpg").write_bytes(b"\xff\xd8")
    (folder / "older").mkdir()
    played(4, ("Player 1", "Blue")).save(folder / "older" / "g.txt")
    return folder


@pytest.fixture(scope="module")
def real(folder):
    with pytest.warns(UserWarning, match=r"(?s)unreadable 2.*e\.txt: Line 2.*f\.json: It is not"):
        return gl.Study.from_replays([folder, folder / "older" / "*.txt"])


def test_every_file_is_accounted_for(real):
    found = {Path(row[0]).name: row[1:] for row in real.files.rows()}
    assert {name: row[:2] for name, row in found.items()} == {
        "a-early.txt": ("copy", None),
        "a-typed.txt": ("copy", None),
        "a.ghoul.json": ("counted", 0),
        "b.txt": ("counted", 1),
        "c.ghoul.json": ("counted", 2),
        "d.txt": ("unfinished", None),
        "e.txt": ("unreadable", None),
        "f.json": ("unreadable", None),
        "older": ("ignored", None),
        "photo.jpg": ("ignored", None),
        "g.txt": ("counted", 3),
    }
    assert found["a-early.txt"][2].startswith("It is an earlier save of")
    summary = " ".join(real.summary().split())
    assert "counted 4, unfinished 1, copy 2, unreadable 2, ignored 2" in summary
    assert "fly away" in summary
    assert "these bots" not in summary


def test_players_tables_and_rules_are_columns(real):
    games = real.games.group_by("game", maintain_order=True)
    assert games.agg("player", pl.first("players", "rules")).drop("game").rows() == [
        (["Blue", "Orange"], 2, "goal=5"),
        (["Orange", "Green", "Blue"], 3, "goal=5"),
        (["Green", "Orange"], 2, "goal=3"),
        ([None, "Blue"], 2, "goal=5"),
    ]
    rates = real.win_rates(by="player")
    assert rates["player", "games"].rows() == [(None, 1), ("Blue", 3), ("Green", 2), ("Orange", 3)]
    assert (rates["observed"] * rates["games"]).sum() == pytest.approx(4)
    assert "pools tables of 2 and 3, and 2 sets of rules" in real.game_length().verdict()


def test_where_keeps_some_games(real):
    duels = real.where(players=2, player="orange")
    assert duels.games["game", "rules"].unique().sort("game").rows() == [
        (0, "goal=5"),
        (1, "goal=3"),
    ]
    assert duels.replay(1).actions == real.replay(2).actions
    assert duels.files["game"].drop_nulls().to_list() == [0, 1]
    with pytest.raises(gl.OptionError, match=r"players=4\. There is 2, 3"):
        real.where(players=4)


def test_every_question_answers_or_says_why_not(real):
    findings = [real.seat_advantage(), real.matchups(), real.game_length(), real.comebacks()]
    findings += [real.survival("player"), real.causes_of_death("player")]
    for finding in [*findings, real.heat_map(player="BLUE")]:
        assert "recorded games" in " ".join(finding.summary().split())
        assert finding.to_polars().columns
    assert findings[1].plot()  # though so few games tell no pair apart
    assert real.plot().get_supxlabel().startswith("Recorded games")
    assert "cannot tell the character from the" in real.verdict("character")
    assert real.win_rates("character")["win_rate"].has_nulls()
    for refused in (real.card_worth, lambda: real.matchups(duels=10)):
        with pytest.raises(gl.OptionError, match="plays new games"):
            refused()


def test_different_boards_have_no_one_heat_map():
    replays = []
    for name in ("open", "house"):
        match = gl.Match(gl.game("house-hunter", map=name), seed=0)
        match.play_out(["greedy"] * 2)
        replays.append(match.replay)
    study = read(*replays)
    with pytest.raises(gl.OptionError, match="different boards"):
        study.heat_map()
    assert study.where(rules="usual").heat_map().to_polars()["events"].sum()
    with pytest.raises(gl.OptionError, match="No game names its players"):
        study.win_rates(by="player")


@pytest.mark.parametrize("game", ["last-game", "house-hunter", "city", "vast-ghoul"])
def test_the_tables_are_those_of_the_simulated_games_with_secrets_or_without(game):
    study = gl.simulate(game, "greedy", 1, seed=5, workers=1)
    replay = study.replay(0)
    onlookers = as_seen(replay) if game in ("last-game", "house-hunter") else replay  # it is slow
    whole, seen = read(replay), read(onlookers)
    for name in TABLES:
        own = getattr(study, name).drop("bot")
        assert getattr(whole, name).select(own.columns).equals(own), name
        if name not in ("actions", "cards"):  # an onlooker sums the hiding up in one step
            own = own.drop("step", "steps", strict=False)
            assert getattr(seen, name).select(own.columns).equals(own), name
    assert read(replay, onlookers).files["status"][1] == "copy"
    assert seen.summary()


@pytest.mark.parametrize(("seed", "view"), [(1, "public"), (2, 0)])
def test_a_card_that_was_never_shown_is_null_and_still_counts(seed, view):
    replay = played(seed, tuple(CAST), "bully", goal=10)
    whole, seen = read(replay).cards, read(as_seen(replay, view)).cards
    moves = ["step", "seat", "event"]
    assert seen.select(moves).sort(moves).equals(whole.select(moves).sort(moves))
    assert seen.filter(event="drawn")["card"].is_null().all()
    assert seen.filter(event="played").equals(whole.filter(event="played"))
    assert not whole["card"].has_nulls()


def test_a_game_entered_at_a_table_counts_once_with_its_transcript():
    dealt = played(0)
    seen = as_seen(dealt)
    match = gl.Match(dealt.game, at_table=True, names=dealt.names)
    match.play(f"tokens {' '.join(seen.view(0).stacks)}")
    for node in seen.line[1:]:
        match.play(node.action, seen=node.chance, by=node.seat)
    study = read(match.replay, as_seen(match.replay))
    assert study.files["status"].to_list() == ["counted", "copy"]
    assert study.battles.drop("step").equals(read(dealt).battles.drop("step"))
    assert study.actions["kind"][0] == "tokens"


def test_only_the_main_line_counts(tmp_path):
    replay = played(0, goal=10)
    other = gl.Match.from_replay(replay, step=40, seed=1)
    other.play_out(["casual"] * 2)
    replay.add_variation(other.replay)
    replay.comment(3, "Private", view=0)
    replay.save(tmp_path / "a.ghoul.json")
    (tmp_path / "b.txt").write_text(replay.variations[0].transcript())
    study = gl.Study.from_replays(tmp_path)
    assert study.files["status"].to_list() == ["counted", "ignored"]
    assert study.replay(0).actions == replay.actions
    assert not study.replay(0).notes(3, "all")
    with pytest.warns(UserWarning, match="If one corrects the other"):
        assert len(read(replay, other.replay)) == 2


def test_a_copy_lends_its_names_and_a_short_game_may_happen_twice():
    unnamed = played(0)
    named = as_seen(unnamed)
    unnamed.names = ["Player 1", "Player 2"]
    assert read(named, unnamed).games["player"].to_list() == ["Blue", "Orange"]
    text = (FROZEN.parent / "typed.txt").read_text()
    again = gl.Replay.from_transcript(text.replace("Blue", "Green"))
    assert len(read(FROZEN.parent / "typed.txt", again, FROZEN.parent / "typed.txt")) == 2


def test_bad_sources_are_refused_with_the_cause(tmp_path, folder):
    for source, words in [
        (tmp_path, "Files: none"),
        (tmp_path / "nowhere", "nowhere: There is no such file"),
        (folder / "d.txt", "unfinished 1"),
        ([3], "takes a folder"),
        ([folder / "b.txt", gl.Replay.load("city")], "1 of last-game, 1 of city"),
    ]:
        with pytest.raises(gl.GhoulashError, match=words):
            gl.Study.from_replays(source)
    chosen = read(folder / "b.txt", gl.Replay.load("city"), game="city")
    assert chosen.files["status"].to_list() == ["ignored", "counted"]


def test_it_saves_and_loads_without_its_files(real, tmp_path):
    file = real.where(players=2).save(tmp_path / "real.parquet")
    real.save(file)  # which loses nothing
    for again in (gl.Study.load(file), pickle.loads(pickle.dumps(real))):
        assert again.summary() == real.summary()
        assert again.files.equals(real.files)
        assert again.battles.equals(real.battles)
    for smaller in (real.where(players=2), gl.simulate("city", "greedy", 1, workers=1)):
        with pytest.raises(gl.FileError):
            smaller.save(file)


@pytest.mark.parametrize("change", [pl.col("players") + 1, pl.col("game") * 2])
def test_rows_that_do_not_fit_are_refused(change, tmp_path):
    header = pl.read_parquet_metadata(FROZEN)[storage.FORMAT]
    file = tmp_path / "changed.parquet"
    file.write_bytes(storage.packed(pl.read_parquet(FROZEN).with_columns(change), header))
    with pytest.raises(gl.FileError, match="does not fit"):
        gl.Study.load(file)


def test_the_frozen_study_opens_and_its_games_lead_to_its_rows():
    study = gl.Study.load(FROZEN)
    assert study.files["status"].to_list() == [*["counted"] * 3, "unfinished"]
    again = study.data.tables.from_logs("games")
    assert again.equals(study.games)
    assert study.cards["card"].has_nulls()


def test_the_bundled_league_is_labelled_and_can_be_made_again(tmp_path, monkeypatch):
    files = sorted((bundled("data") / "bot-league").iterdir())
    assert all(file.read_text("utf-8").startswith(LABEL) for file in files)
    remade = one_game(1, ["greedy", "bully", "casual", "friendly"])
    assert gl.Replay.from_transcript(typed(remade)).result == remade.result
    monkeypatch.chdir(tmp_path)
    Path("bot-league").mkdir()
    shutil.copy(files[0], "bot-league")
    assert len(gl.Study.from_replays("bot-league")) == 1  # the user's own folder comes first


def test_people_are_set_beside_bots_at_like_tables():
    game = gl.game("last-game", seats=["lake", "gray"], goal=5)
    real = read(*(played(3 * n, bots="spoiler") for n in range(16)), played(1, tuple(CAST)))
    change = gl.compare(real, gl.simulate(game, "friendly", 100, seed=0, workers=1))
    table = {row["measure"]: row for row in change.to_polars().to_dicts()}
    assert table["challenges"]["verdict"] == "lower"
    assert table["challenges"]["second"] == 0
    duels = real.games.filter(players=2)
    assert table["turns"]["first"] == pytest.approx(duels["turns"].mean())
    assert "lake" not in table
    said = change.verdict()
    assert "Only tables of 2 are compared, leaving out 1 game." in said
    assert "most like spoiler" in said
    assert "same rules" not in said
    with pytest.raises(gl.OptionError, match="two studies or two games"):
        gl.compare(real, "last-game")


def test_two_simulated_studies_are_paired_only_if_they_share_their_deals():
    one, other = (gl.simulate("house-hunter", "greedy", 12, seed=n, workers=1) for n in (0, 1))
    assert "paired by deal" in " ".join(gl.compare(one, one).summary().split())
    apart = gl.compare(one, other)
    assert "paired" not in apart.summary()
    own, theirs = (study.estimate("turns").row(0) for study in (one, other))
    gap, low, high, *_ = apart.estimate("turns").row(0)
    assert gap == pytest.approx(theirs[0] - own[0])
    assert (high - low) ** 2 == pytest.approx((own[2] - own[1]) ** 2 + (theirs[2] - theirs[1]) ** 2)
    for question in (one.styles, one.calibration, one.where):
        with pytest.raises(gl.OptionError):
            question()


def test_calibration_scores_what_was_stated_against_what_happened():
    replay = played(1, bots="spoiler", goal=8)
    whole, seen = read(replay), read(as_seen(replay))
    rows = whole.data.tables.from_logs("forecasts")
    assert rows.filter(chance="battle won")["happened"].to_list() == whole.battles["won"].to_list()
    stopped = ~whole.battles.drop_nulls("challenger")["won"]
    assert rows.filter(chance="fighter stopped")["happened"].to_list() == stopped.to_list()
    graph = rows.filter(chance="game won")
    assert graph["happened"].equals(graph["seat"] == replay.result.winner)
    found = seen.calibration()
    table = found.to_polars()
    assert "battle won" not in table["chance"]  # no hand is on record
    brier = ((graph["stated"] - graph["happened"]) ** 2).mean()
    assert table.filter(chance="game won")["brier"][0] == pytest.approx(brier)
    assert found.plot().axes[0].get_xlabel() == "Stated"
