"""Whatever the damage, a parser gives an answer or one of our own errors.

For a longer search, set GHOULASH_FUZZ to a multiple of the usual number of examples.
"""

import contextlib
import json
import os
import re
import warnings

import polars as pl
import pytest
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import ghoulash_lab as gl
from ghoulash_lab import FileError, classroom, odds
from ghoulash_lab.studies import storage
from tests.files import workbooks
from tests.files.samples import SAMPLES, short_game
from tests.rule_sets import RULE_SETS

TIMES = int(os.environ.get("GHOULASH_FUZZ", "1"))
ODD_WORDS = [
    *("", "0", "-1", "1.5", "99", "1000", "9" * 30, "9" * 5000, "1e999", "nan", "²", "٣", "true"),
    *("[]", "{}", "[[1]]", '""', '"x"', "null", "?", "unknown", "all", "|", ":", "#", "@", "*"),
    *("\n", "\0", "\ufeff", "\\ud800", "{0}", "İ", "ß", ".", ",", "=", '"', "1979-05-27", "1/0"),
]
_TOKEN = re.compile(r'"[^"\n]*"|[\w-]+|\s+|.', re.DOTALL)

odd_values = st.recursive(
    st.sampled_from([None, True, 0, 1, -1, 2, 99, 10**30, 0.5, float("nan"), "\ud800", *ODD_WORDS]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=3,
)


def quick(examples):
    return settings(
        max_examples=examples * TIMES,
        suppress_health_check=list(HealthCheck),
        phases=[Phase.generate],
    )


def damaged(data, text):
    """Words and signs dropped, swapped for odd ones or for each other, or the end cut off."""
    tokens, rng = _TOKEN.findall(text), data.draw(st.randoms(use_true_random=True))
    for _ in range(rng.choice([1, 1, 2, 3])):
        at = rng.randrange(len(tokens))
        odd = rng.choice([*ODD_WORDS, data.draw(st.text(max_size=3))])
        tokens[at] = rng.choice([odd, odd, odd + tokens[at], rng.choice(tokens), ""])
    return "".join(tokens[: rng.randrange(len(tokens)) if rng.random() < 0.1 else None])


def with_odd_field(data, document):
    rng, holder = data.draw(st.randoms(use_true_random=True)), document
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.9):
            break
        holder = holder[key]
    if rng.random() < 0.2:
        del holder[key]
    else:
        holder[key] = data.draw(odd_values)
    return json.dumps(document)


def with_odd_bytes(data, raw):
    rng, changed = data.draw(st.randoms(use_true_random=True)), bytearray(raw)
    places = [at for at, byte in enumerate(raw) if byte]
    for _ in range(rng.randint(1, 4)):
        changed[rng.choice(places)] = rng.choice([0, 127, 255, rng.randrange(256)])
    return bytes(changed)


@contextlib.contextmanager
def only_our_errors():
    with warnings.catch_warnings(action="ignore", category=UserWarning):
        try:
            yield
        except gl.GhoulashError as error:
            assert len(str(error).encode()) < 1500


@pytest.mark.parametrize("kind", SAMPLES)
@quick(12)
@given(data=st.data())
def test_a_damaged_file(kind, data, tmp_path):
    sample = SAMPLES[kind]
    text, way = sample.text, data.draw(st.integers(0, 5))
    if way == 5:
        content = with_odd_bytes(data, text.encode())
    elif way and kind.endswith("replay"):
        content = with_odd_field(data, json.loads(text)).encode()
    else:
        content = damaged(data, text).encode()
    (file := tmp_path / f"damaged{sample.suffix}").write_bytes(content)
    with only_our_errors():
        sample.read(file)


@pytest.mark.parametrize("game_id", RULE_SETS)
@quick(12)
@given(data=st.data())
def test_an_odd_option(game_id, data):
    rng = data.draw(st.randoms(use_true_random=True))
    name = rng.choice(list(gl.game(game_id).options))
    with only_our_errors():
        match = gl.Match(gl.game(game_id, **{name: data.draw(odd_values)}), seed=0)
        match.play(match.actions()[0])


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_no_option_takes_nonsense_in_silence(game_id):
    # The first of a table's entries stands for the rest.
    options = reversed(gl.game(game_id).options)
    for name in {re.sub(r"\.[^.]+\.", "..", name): name for name in options}.values():
        with pytest.raises(gl.GhoulashError):
            gl.game(game_id, **{name: [["x"]]})
    if game_id.startswith("vast"):
        with pytest.raises(gl.OptionError, match=r"levels\.hard\.crystals must be"):
            gl.game(game_id, level="easy", **{"levels.hard.crystals": "x"})


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_a_damaged_action(game_id):
    match, positions = gl.Match(short_game(game_id).game, seed=1), []
    while match.result is None and match.step < 25 * min(TIMES, 10):
        positions.append((match.state, match.ask("greedy")))
        match.play(positions[-1][1])

    @quick(25)
    @given(data=st.data())
    def check(data):
        state, action = data.draw(st.sampled_from(positions))
        with only_our_errors():
            match.game.parse(state, damaged(data, action))

    check()


@pytest.mark.parametrize(
    ("ask", "text"),
    [
        (lambda text: odds.beat_ghoul(text, strength=5), "3, 2* parry 1@gray + heavy artillery"),
        (lambda text: odds.beat_ghoul("3", strength=5, challenge=text), "3 2"),
        (odds.route, "1-A 3-A, 3-B"),
        (odds.vast.line_up, "knight vs. vile ghoul, dragon"),
        (lambda text: odds.vast.terror(cards=text), "chase, blink"),
        (lambda text: classroom.check(text, odds.weak_spot()[0]), "about 1 1/6 in 1,000.5e2 %"),
    ],
    ids=["hand", "challenge", "route", "line-up", "cards", "answer"],
)
@quick(25)
@given(data=st.data())
def test_a_damaged_argument(ask, text, data):
    with only_our_errors():
        repr(ask(damaged(data, text)))


@pytest.mark.parametrize("suffix", workbooks.WRITERS)
@quick(20)
@given(data=st.data())
def test_a_damaged_workbook(suffix, data, tmp_path):
    raw = workbooks.WRITERS[suffix]()
    if suffix == ".xls" or data.draw(st.integers(0, 3)) == 3:
        raw = with_odd_bytes(data, raw)
    else:
        members = workbooks.unzipped(raw)
        name = next(name for name in members if "content.xml" in name or "sheet1" in name)
        if suffix == ".xlsb":
            members[name] = with_odd_bytes(data, members[name])
        else:
            members[name] = damaged(data, members[name].decode())
        raw = workbooks.zipped(members)
    (file := tmp_path / f"damaged{suffix}").write_bytes(raw)
    with only_our_errors():
        classroom.read_choices(file)


def test_a_small_xls_whose_sectors_loop(tmp_path):
    (file := tmp_path / "small.xls").write_bytes(workbooks.small_xls())
    assert classroom.read_choices(file)["zone"].to_list() == [3, 1]
    file.write_bytes(workbooks.small_xls(looped=True))
    with pytest.raises(FileError, match="damaged"):
        classroom.read_choices(file)


@pytest.fixture(scope="module")
def saved_study(tmp_path_factory):
    study = gl.simulate(short_game("house-hunter").game, games=4, seed=0, workers=1)
    return study.save(tmp_path_factory.mktemp("study") / "whole.parquet")


@quick(30)
@given(data=st.data())
def test_a_damaged_study(saved_study, data, tmp_path):
    if data.draw(st.booleans()):
        raw = with_odd_bytes(data, saved_study.read_bytes())
    else:
        header = json.loads(pl.read_parquet_metadata(saved_study)["ghoulash-study"])
        raw = storage.packed(pl.read_parquet(saved_study), with_odd_field(data, header))
    (file := tmp_path / "damaged.parquet").write_bytes(raw)
    with only_our_errors():
        gl.Study.load(file).replay(0)
