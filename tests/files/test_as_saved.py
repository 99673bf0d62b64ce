"""Each kind of file reads the same however it was saved, or else its fault is named."""

import functools
import json
import re

import pytest

import ghoulash_lab as gl
from ghoulash_lab import classroom, odds
from tests.files import workbooks
from tests.files.samples import BOX, HOUSE, SAMPLES, SCENARIO, short_game
from tests.rule_sets import RULE_SETS


def curly(text):
    return re.sub(r'"([^"\n]*)"', r"“\1”", text).replace("'", "’")


WAYS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "CRLF": lambda text: text.replace("\n", "\r\n").encode(),
    "CR": lambda text: text.replace("\n", "\r").encode(),
    "UTF-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "UTF-16 with no mark": lambda text: text.encode("utf-16-be"),
    "UTF-32": lambda text: text.encode("utf-32"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "capitals": lambda text: text.upper().encode(),
    "stray spaces": lambda text: re.sub("(?m)^(.*)$", "  \\1 \t", text).encode(),
    "blank lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last line break": lambda text: text.rstrip().encode(),
    "curly quotes": lambda text: curly(text).encode(),
}
# Where a format forbids the change, what the refusal says.
REFUSED = {
    (
        "replay",
        "capitals",
    ): r'not whole JSON \(line \d+|it is not a replay, which starts with "form',
    ("replay", "curly quotes"): "line 2, column 2: .*straight quotes",
    ("city scenario", "capitals"): "line 4.* true and false in small letters",
    ("city map", "capitals"): r"line \d+: square 44-2 is marked 'A'. Use a small letter",
    ("class sheet", "curly quotes"): "row 2 has more cells than the header",
}


def alike(reading):
    """A title or a name keeps its own capitals and apostrophes."""
    if isinstance(reading, dict):
        return alike(list(reading.items()))
    if isinstance(reading, list | tuple):
        return [alike(part) for part in reading]
    return str(reading).casefold().replace("’", "'")


@pytest.fixture(scope="module")
def read(tmp_path_factory):
    folder = tmp_path_factory.mktemp("saved")

    @functools.cache
    def read(kind, content):
        file = folder / f"mine{SAMPLES[kind].suffix}"
        file.write_bytes(content)
        return SAMPLES[kind].read(file)

    return read


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize("kind", SAMPLES)
def test_a_file_reads_the_same_however_it_was_saved(kind, way, read):
    text = SAMPLES[kind].text
    plain, saved = text.encode(), WAYS[way](text)
    if said := REFUSED.get((kind, way)) or REFUSED.get((kind.split()[-1], way)):
        with pytest.raises(gl.GhoulashError, match=said):
            read(kind, saved)
    elif way in ("capitals", "curly quotes"):
        assert alike(read(kind, saved)) == alike(read(kind, plain))
    else:
        assert read(kind, saved) == read(kind, plain)


@pytest.mark.parametrize("kind", [kind for kind in SAMPLES if kind != "pasted codes"])
@pytest.mark.parametrize("more", ["Thanks for playing", "again"])
def test_nothing_after_the_end_is_ignored(kind, more, read):
    if kind == "class sheet":
        more = "Thanks,for playing"  # a sheet may repeat its header and go on
    text = SAMPLES[kind].text
    with pytest.raises(gl.GhoulashError, match=r"(line|row) \d+") as refusal:
        read(kind, (text + (text if more == "again" else more)).encode())
    assert int(re.search(r"(?:line|row) (\d+)", str(refusal.value))[1]) > text.count("\n")


@pytest.mark.parametrize("game_id", RULE_SETS)
def test_a_replay_may_have_its_fields_in_any_order(game_id, read):
    kind = f"{game_id} replay"
    text = SAMPLES[kind].text
    shuffled = json.dumps(json.loads(text), sort_keys=True)
    assert set(read(kind, shuffled.encode()).split("\n")) == set(
        read(kind, text.encode()).split("\n")
    )


HUNT, TYPED = 'game = "house-hunter"\n', "game: house-hunter\n"


@pytest.mark.parametrize(
    ("kind", "content", "said"),
    [
        ("scenario", HUNT + "kits = 1\nkits = 2", "line 3.*each name = value once"),
        ("scenario", HUNT + "kits = 1\nKits = 2", "line 3: .*'kits' is given twice"),
        ("scenario", HUNT + 'Game = "rescue"', "line 2: .*'game' is given twice"),
        ("scenario", HUNT + "goal = all", "line 2.*text in quotes"),
        ("scenario", SCENARIO.replace("| S     |", "| S    |"), "line 12: .*characters long"),
        ("box", BOX + "[dekc]", "line 19: .*no option 'dekc'"),
        ("box", BOX.replace("1 = 9", '1 = "9"'), "line 8: deck.1 must .* Leave out the quotes"),
        ("class sheet", "Name,Zone\nSuma,2\nBo,4\nAverage,3", ": row 4 is headed 'Average'"),
        ("class sheet", "\n", "mine.csv is empty"),
        ("replay", '{"a": 1,}', "line 1.*no comma after a last item"),
        ("replay", "```json\n{}", "line 1.*no remarks"),
        ("box", BOX + "[tiles]\n1a = '''\n+--+\n| |\n'''", r"mine.toml, line 22: in '\| \|'"),
        ("map", HOUSE + "The end", "line 7: .*follows the end of the map"),
        ("scenario", (HUNT + 'title = "Zoë"\n').encode() + b"# caf\xe9", "line 3 is not UTF-8"),
        ("scenario", b"\xef\xbb\xbf# caf\xe9\n", "line 1 is not UTF-8"),
        ("scenario", HUNT + "\0", "line 2 holds a null"),
        ("scenario", r"{\rtf1 game}", "Save it as plain text"),
        ("transcript", TYPED + "option kit: 1\n\nhide unknown", "line 2: .*no option 'kit'"),
        ("transcript", TYPED + "names: Zoë, Zoë\n\nhide unknown", "line 2: Each seat"),
        ("transcript", TYPED + "deal: x: y\n\nhide unknown", "line 2: Nothing here calls"),
        ("transcript", "revision: 99\n" + TYPED, "line 1: revision is 99"),
        ("transcript", TYPED + "time: 1\ntime: 2", "line 3: 'time:' is given twice"),
        ("transcript", TYPED + "fresh: 1\nfresh: 2", "line 3: 'fresh:' is given twice"),
        ("transcript", TYPED + "fresh: 1\n\n", "line 2: .*none follows"),
        ("transcript", 'game: last-game\noption deck: {"1": 8, "1": 9}', "line 2: .*twice"),
    ],
)
def test_a_fault_is_named_with_its_line(kind, content, said, read):
    kind = kind if kind in SAMPLES else f"house-hunter {kind}"
    with pytest.raises(gl.GhoulashError, match=said):
        read(kind, content if isinstance(content, bytes) else content.encode())


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ('"The “Zoo” #3" # Zoë’s', "The “Zoo” #3"),
        ("'Zoë’s\u00a0flat'", "Zoë’s\u00a0flat"),
        ('"""a “b” "c""""', 'a “b” "c"'),
        ("\u00a0“Zoë’s #3”", "Zoë's #3"),
        ('"Flat” # was "House"', "Flat"),
        ("’’’Flat’’’", "Flat"),
    ],
)
def test_only_the_quotes_around_a_string_are_straightened(typed, title, tmp_path):
    (file := tmp_path / "mine.toml").write_text(f"game = ‘rescue’\ntitle = {typed}", "utf-8")
    assert gl.game(file).title == title


@pytest.mark.parametrize("value", ['"Flat #3" # ours', "“Flat #3”"])
def test_a_hash_inside_quotes_begins_no_remark(value):
    assert gl.Replay.from_transcript(f"{TYPED}option title: {value}").game.title == "Flat #3"


@pytest.mark.parametrize("suffix", workbooks.WRITERS)
def test_a_workbook_reads_the_same_under_a_title_and_with_stray_spaces(suffix, tmp_path):
    cells = {(0, 0): "Zoë’s class", (2, 2): " ZONE ", (3, 2): 3, (5, 2): " 1 ", (6, 2): "Zone 6"}
    (file := tmp_path / f"class{suffix}").write_bytes(workbooks.WRITERS[suffix](cells))
    assert classroom.read_choices(file)["zone"].to_list() == [3, 1, 6]


def sloppily(text):
    return "\t " + text.upper().replace(" ", " \u00a0") + " \r\n"


@pytest.mark.parametrize("game_id", gl.list_games())
def test_typed_actions_take_any_case_and_spacing(game_id):
    played = short_game(game_id)
    match = gl.Match(played.game, seed=1)
    for action in played.actions:
        match.play(sloppily(action))
    assert match.replay.actions == played.actions


@pytest.mark.parametrize(
    ("ask", "text"),
    [
        (lambda text: odds.beat_ghoul(text, strength=6).exact, "3 2 parry heavy artillery"),
        (lambda text: repr(odds.route(text)), "1-a 9-a"),
        (lambda text: repr(odds.vast.line_up(text)), "knight vs vile ghoul"),
        (lambda text: classroom.pool(text).rows(), "gh-62dq-0z81-z"),
        (lambda text: bool(classroom.check(text, odds.weak_spot()[0])), "1 in 6"),
    ],
)
def test_typed_arguments_take_any_case_and_spacing(ask, text):
    assert ask(sloppily(text)) == ask(text) not in (False, [])
