"""A file never runs code, and never makes us read or write a path that it names."""

import contextlib
import json
import pickle
import sys

import polars as pl
import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom, odds
from tests.files import workbooks
from tests.files.samples import HOUSE, replay_text, short_game
from tests.rule_sets import RULE_SETS

BAIT = "bait_for_files"
# Opening a path, running a command, or compiling, importing or unpickling code.
WATCHED = ("open", "os.", "subprocess.", "shutil.", "compile", "import", "pickle.")
_watchers = []


@pytest.fixture(scope="module", autouse=True)
def audit_hook():
    """A hook cannot be removed, so it is idle unless someone is watching."""

    def hook(event, arguments):
        if _watchers and event.startswith(WATCHED):
            _watchers[-1].append((event, repr(arguments)))

    sys.addaudithook(hook)


@contextlib.contextmanager
def watching():
    _watchers.append(events := [])
    try:
        yield events
    finally:
        _watchers.pop()


@pytest.fixture
def baits(tmp_path, monkeypatch):
    """Texts that would be a good map, or would leave a file, if anything acted on them."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / f"{BAIT}.txt").write_text(HOUSE, encoding="utf-8")
    return [f"{BAIT}.txt", f"../{tmp_path.name}/{BAIT}", f"open('{BAIT}.ran', 'w')", f"{BAIT}:run"]


def untouched(attempt, folder):
    with watching() as events, contextlib.suppress(gl.GhoulashError):
        attempt()
    assert not [event for event in events if BAIT in event[1] or event[0] == "pickle.find_class"]
    assert [file.name for file in folder.glob(f"{BAIT}*")] == [f"{BAIT}.txt"]


def test_the_watch_sees_a_path_that_is_opened(baits, tmp_path):
    with pytest.raises(AssertionError):
        untouched(lambda: gl.game("house-hunter", map=baits[0]), tmp_path)


def worded_options(game_id):
    """One text option of each table."""
    options = gl.game(game_id).options
    worded = [name for name, value in options.items() if isinstance(value, str | tuple)]
    return {name.partition(".")[0]: name for name in worded}.values()


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_no_option_of_a_scenario_transcript_or_replay_is_followed(game_id, baits, tmp_path):
    def opened(name, text, read):
        (file := tmp_path / name).write_text(text, encoding="utf-8")
        untouched(lambda: read(file), tmp_path)

    def changed_again(file):
        return gl.game(gl.Replay.load(file).game, turn_cap=9)

    for name in ("game", *worded_options(game_id)):
        for bait in baits if name in ("game", "map") else baits[::2]:
            toml = {"game": game_id, name: bait}
            opened("s.toml", "\n".join(f'{key} = "{it}"' for key, it in toml.items()), gl.game)
            typed = f"game: {bait}" if name == "game" else f"game: {game_id}\noption {name}: {bait}"
            opened("t.txt", typed, changed_again)
            document = json.loads(replay_text(game_id))
            (document if name == "game" else document["options"][name])[
                "game" if name == "game" else "value"
            ] = bait
            opened("r.json", json.dumps(document | {"nodes": document["nodes"][:1]}), changed_again)


def test_names_and_comments_stay_text_through_every_save(baits, tmp_path):
    replay = gl.Replay.from_transcript(short_game("house-hunter").transcript("all"))
    replay.names = baits[0], baits[2]
    replay.comment(1, baits[2])
    for name in ("r.json", "t.txt"):
        saved = replay.save(name)
        untouched(lambda saved=saved: gl.export(saved, "page.html", steps=(0, 1)), tmp_path)
        assert gl.Replay.load(saved).names == replay.names


def test_a_map_names_nothing(baits, tmp_path):
    for bait in baits:
        (file := tmp_path / "map.txt").write_text(bait, encoding="utf-8")
        untouched(lambda file=file: gl.game("house-hunter", map=file), tmp_path)


def test_a_study_s_bots_game_and_logs_are_only_data(baits, tmp_path):
    study = gl.simulate(short_game("house-hunter").game, games=2, seed=0, workers=1)
    saved = study.save("whole.parquet")
    header = json.loads(pl.read_parquet_metadata(saved)["ghoulash-study"])
    pickled = pl.when(pl.col("seat") == 0).then(pl.lit(pickle.dumps(print))).alias("log")
    rows = pl.read_parquet(saved).with_columns(pickled)
    for bait in baits:
        named = header["options"] | {"map": {"value": bait, "provenance": "yours"}}
        for change in ({"game": bait}, {"bots": [bait[-30:]] * 2}, {"options": named}):
            rows.write_parquet(
                "s.parquet", metadata={"ghoulash-study": json.dumps(header | change)}
            )
            untouched(lambda: gl.Study.load("s.parquet").replay(0), tmp_path)


def test_typed_text_is_never_evaluated(baits, tmp_path):
    for bait in baits:
        for attempt in (
            lambda text: classroom.check(text, odds.weak_spot()[0]),
            lambda text: odds.beat_ghoul(text, strength=5),
            classroom.pool,
            odds.route,
            odds.vast.line_up,
        ):
            untouched(lambda attempt=attempt, bait=bait: attempt(bait), tmp_path)


@pytest.mark.parametrize("suffix", [".csv", *workbooks.WRITERS])
def test_a_sheet_s_formula_or_outside_entity_is_not_worked_out(suffix, baits, tmp_path):
    (tmp_path / "zone").write_text("4")
    if suffix == ".csv":
        raw = f"zone\n=1+1\n{baits[2]}".encode()
    else:
        raw = workbooks.WRITERS[suffix]({(0, 0): "zone", (1, 0): "=1+1", (2, 0): "ENTITY"})
    if raw.startswith(b"PK"):
        entity = f'<!DOCTYPE a [<!ENTITY e SYSTEM "{(tmp_path / "zone").as_uri()}">]>'.encode()
        members = workbooks.unzipped(raw) | {f"../{BAIT}.ran": b"", f"{BAIT}.ran": b""}
        for name in [name for name in members if b"ENTITY" in members[name]]:
            members[name] = entity + members[name].replace(b"ENTITY", b"&e;")
        raw = workbooks.zipped(members)
    (file := tmp_path / f"class{suffix}").write_bytes(raw)

    def refused():
        with pytest.raises(gl.FileError):
            classroom.read_choices(file)

    untouched(refused, tmp_path)
    assert not (tmp_path.parent / f"{BAIT}.ran").exists()
