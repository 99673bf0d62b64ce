"""Small inputs that would make huge work, and large ones past a limit.

Each case makes its input in a folder, and returns the call that must refuse it.
"""

import json
from functools import partial
from itertools import repeat

import polars as pl

import ghoulash_lab as gl
from ghoulash_lab import classroom, layouts, odds
from ghoulash_lab.studies import storage
from tests.files import workbooks
from tests.files.samples import FEW_THINGS, replay_text, short_game
from tests.rule_sets import RULE_SETS

HUNT, LAST = 'game = "house-hunter"\n', 'game = "last-game"\n'
TYPED = "game: house-hunter\n"
MILLION = 1_000_000


def in_file(read, suffix, make):
    def case(folder):
        content, file = make(), folder / f"excess{suffix}"
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return partial(read, file)

    return case


scenario = partial(in_file, gl.game, ".toml")
transcript = partial(in_file, gl.Replay.load, ".txt")
replay = partial(in_file, gl.Replay.load, ".json")
sheet = partial(in_file, classroom.read_choices, ".csv")
drawing = partial(in_file, lambda file: gl.game("house-hunter", map=file, **FEW_THINGS), ".txt")


def call(function, *arguments, **options):
    return lambda _: partial(function, *arguments, **options)


def sparse(read, suffix, size):
    def case(folder):
        with (file := folder / f"excess{suffix}").open("wb") as stream:
            stream.truncate(size)
        return partial(read, file)

    return case


def room(across, down, pitch=4):
    wall = ("+" + "-" * (pitch - 1)) * across + "+"
    gap, inside = wall.replace("-", " "), f"|{' ' * (len(wall) - 2)}|"
    return "\n".join([wall, *[inside, gap] * (down - 1), inside, wall])


def stored(game_id, more_nodes=0, **options):
    document = json.loads(replay_text(game_id))
    document["options"] |= {
        name: {"value": 1, "provenance": "yours"} | fields for name, fields in options.items()
    }
    document["nodes"] += [0] * more_nodes
    return json.dumps(document)


def far_cell(write, row, column):
    return write(workbooks.CELLS | {(row, column): 1})


def xlsx_with(rows):
    members, name = workbooks.unzipped(workbooks.xlsx()), "xl/worksheets/sheet1.xml"
    members[name] = members[name].replace(b"</sheetData>", rows + b"</sheetData>")
    return workbooks.zipped(members)


def study_with(change, **fields):
    """With a true checksum, as only a file built for the purpose has."""

    def case(folder):
        file = gl.simulate("house-hunter", games=1, seed=0, workers=1).save(folder / "s.parquet")
        header = json.loads(pl.read_parquet_metadata(file)[storage.FORMAT]) | fields
        file.write_bytes(storage.packed(change(pl.read_parquet(file)), json.dumps(header)))
        return partial(gl.Study.load, file)

    return case


def long_video(folder):
    game = gl.Replay.from_transcript(short_game("house-hunter").transcript("all"))
    game.set_time(len(game), "98:00:00")
    return partial(gl.export, game, folder / "long.mp4")


def long_action(game_id, text):
    return lambda _: partial(gl.Match(game_id, seed=0).play, "go " + text * MILLION)


def options(line, count):
    return "".join(line.format(number) for number in range(count))


# A name: what the refusal says, and the case.
CASES = {
    "scenario: bytes": ("limit of 250,000 bytes", sparse(gl.game, ".toml", 10**9)),
    "scenario: dotted key": ("nested too", scenario(lambda: HUNT + "a." * 100_000 + "a = 1")),
    "scenario: many deep keys": (
        "nested too",
        scenario(lambda: HUNT + options("a{}" + ' . "a.b".c' * 90 + " = 1\n", 200)),
    ),
    "scenario: nested lists": ("nested too", scenario(lambda: HUNT + "a = " + "[" * 100_000)),
    "scenario: options": ("limit of 2,000", scenario(lambda: LAST + options("deck.a{}=1\n", 9000))),
    "scenario: long name": ("has no option", scenario(lambda: HUNT + "a" * 200_000 + " = 1")),
    "scenario: decimal": ("digits", scenario(lambda: HUNT + "ghouls = " + "9" * 200_000)),
    "scenario: hexadecimal": ("18 digits", scenario(lambda: HUNT + "goal = 0x" + "f" * 200_000)),
    "scenario: title": ("1 to 10,000", scenario(lambda: f'{HUNT}title = "{"a" * 100_000}"')),
    "scenario: Ghouls": ("80 rooms", scenario(lambda: f"{HUNT}ghouls = {MILLION}")),
    "map: side": ("60 a side", drawing(partial(room, 150, 150))),
    "replay: bytes": ("limit of 32,000,000", sparse(gl.Replay.load, ".json", 10**10)),
    "replay: nesting": ("nested too", replay(lambda: "[" * MILLION)),
    "replay: lists": ("not whole JSON", replay(lambda: "[" + "[]," * MILLION)),
    "replay: nodes": ("200,000", replay(partial(stored, "house-hunter", MILLION))),
    "replay: deck": (
        "0 to 99",
        replay(partial(stored, "last-game", **{"deck.1": {"value": 10**9}})),
    ),
    "replay: wording": (
        "10,000 characters",
        replay(partial(stored, "house-hunter", kits={"wording": "{}" * MILLION})),
    ),
    "transcript: lines": ("200,000 lines", transcript(lambda: TYPED + "\n" * 5 * MILLION)),
    "transcript: line": ("length of a line", transcript(lambda: TYPED + "go 1 " * MILLION)),
    "transcript: heading": ("not an action", transcript(lambda: f"{TYPED}option a{' ' * 99_999}x")),
    "transcript: note": ("not an action", transcript(lambda: f"{TYPED}comment{' ' * 99_999}x")),
    "transcript: options": (
        "2,000",
        transcript(lambda: TYPED + options("option a{}: 1\n", 99_999)),
    ),
    "transcript: deal": ("calls for", transcript(lambda: TYPED + "deal: a\n" * 99_999)),
    "transcript: outcomes": ("Cannot play", transcript(lambda: TYPED + "go 1" + "| a" * 99_999)),
    "study: bytes": ("not a Parquet file", sparse(gl.Study.load, ".parquet", 10**11)),
    "study: long reason": (
        "has the reason",
        study_with(lambda rows: rows.with_columns(reason=pl.lit("x" * MILLION))),
    ),
    "study: games": ("100,000,000", call(gl.simulate, "house-hunter", games=10**9)),
    "study: sweep": ("1,000 values", call(gl.sweep, "house-hunter", {"turn_cap": range(1, 10**9)})),
    "sheet: bytes": ("limit of 5,000,000", sparse(classroom.read_choices, ".csv", 10**9)),
    "sheet: rows": ("100,000 rows", sheet(lambda: "zone\n" + "1\n" * MILLION)),
    "sheet: cells": ("1,000,000 cells", sheet(lambda: "zone" + "," * 4 * MILLION)),
    "sheet: headings": ("two columns", sheet(lambda: ("zone," * 200 + "\n") * 200)),
    "sheet: bad rows": ("19,995 more", sheet(lambda: "zone\n" + "x\n" * 20_000)),
    "xlsx: far cell": (
        "1,000,000 cells",
        sheet(partial(far_cell, workbooks.xlsx, MILLION, 16_000)),
    ),
    "xlsx: unnumbered far cell": (
        "1,000,000 cells",
        sheet(partial(xlsx_with, b'<row r="999999">' + b"<c><v>1</v></c>" * 16_000 + b"</row>")),
    ),
    "xlsx: zip bomb": ("bytes unpacked", sheet(lambda: xlsx_with(b" " * 33 * MILLION))),
    "xls: far cell": ("1,000,000 cells", sheet(partial(far_cell, workbooks.xls, 65_535, 255))),
    "ods: far cell": ("1,000,000 cells", sheet(partial(far_cell, workbooks.ods, 999_999, 50))),
    "ods: repeated text": (
        "1,000,000 cells",
        sheet(
            lambda: workbooks.ods(more=workbooks.ods_row(workbooks.ods_cell("x" * 9999, 999), 999))
        ),
    ),
    "xlsb: far cell": ("1,000,000 cells", sheet(partial(far_cell, workbooks.xlsb, 999_999, 50))),
    "paste: lines": ("100,000", call(classroom.pool, "\n" * MILLION)),
    "paste: endless": ("100,000", call(classroom.pool, repeat(""))),
    "paste: code": ("1,000 choices", call(classroom.pool, "gh-" * 100_000)),
    "odds: hand": ("limit of 50", call(odds.beat_ghoul, "3 " * MILLION, strength=5)),
    "odds: route": ("1,000 squares", call(odds.route, "1-A " * MILLION)),
    "odds: line-up": ("a few names", call(odds.vast.line_up, "ghoul " * MILLION)),
    "odds: hider": ("1,000 zones", call(odds.weak_spot, hider=repeat(1))),
    "odds: wounds": ("1,000", call(odds.wounds_to_death, ghouls=MILLION)),
    "odds: sweep": ("limit", call(odds.sweep, ghouls=999, kits=999, debris=999, wound_limit=999)),
    "odds: survival": ("1 to 1,000", call(odds.battles_to_death, ghouls=MILLION)),
    "odds: habit": ("100,000 battles", call(odds.habit, repeat(1))),
    "odds: turns": ("1 to 1,000", call(odds.vast.turns_to_goal, 5, 2, turns=MILLION)),
    "odds: caches": ("one 1-pound cache", call(odds.city.caches, repeat(1))),
    "layouts: tries": ("200,000", call(layouts.hardest, tries=10**9)),
    "worksheet: students": ("1 to 1,000", call(classroom.worksheet, 1, students=MILLION)),
    "explorer: control": ("limit", lambda _: partial(gl.explore, "wounds", limit=MILLION)),
    "export: video": ("limit is 6", long_video),
    **{
        f"{game_id}: turn cap": (
            "turn_cap must be",
            replay(partial(stored, game_id, turn_cap={"value": MILLION})),
        )
        for game_id in RULE_SETS
    },
    **{f"{each}: action": ("go 1 1 1", long_action(each, "1 ")) for each in RULE_SETS},
    **{f"{each}: word": ("go 111", long_action(each, "1")) for each in RULE_SETS},
}
