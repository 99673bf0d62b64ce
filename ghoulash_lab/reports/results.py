"""A report of a user's own results, text, tables, figures and replays, in the order given."""

import contextlib
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import polars as pl

from ghoulash_lab.engine.protocol import AnyGame, Game
from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.files import release
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import (
    Footnote,
    Headline,
    Page,
    PageTable,
    Part,
    Quiet,
    Step,
    Text,
    Title,
)
from ghoulash_lab.provenance import Assumption, Provenance, quiet_line
from ghoulash_lab.replay import Replay
from ghoulash_lab.reports import rules
from ghoulash_lab.reports.contents import Conclusion, Contents, Section
from ghoulash_lab.reports.document import Document
from ghoulash_lab.reports.exhibits import Code, Example, Picture
from ghoulash_lab.reports.topics import typical
from ghoulash_lab.studies.comparison import Comparison
from ghoulash_lab.studies.report import in_words, played_by
from ghoulash_lab.studies.study import Study

MOST_ROWS = 200
MOST_ACROSS = 100  # characters
_KINDS = "results, text, polars tables, matplotlib figures and replays"


def is_result(thing: object) -> bool:
    return callable(getattr(thing, "summary", None)) and not isinstance(thing, Document)


def gathered(items: Sequence[Any], title: str | None) -> Document:
    if not items:
        raise OptionError(f"The list is empty. A report takes {_KINDS}, or one game to audit.")
    preface: list[Part] = []
    findings, evidence, method = list[Conclusion](), list[Section](), list[Section]()
    for place, item in enumerate(items, 1):
        if is_result(item):
            finding, notes = _result(item)
            findings.append(finding)
            evidence.append(finding.evidence)
            method += [Section(f"{len(findings)}. {finding.headline}", notes)] if notes else []
        elif isinstance(item, str) and not evidence:
            preface += _exhibit(place, item)
        else:
            evidence.append(Section("", _exhibit(place, item)))
    results = list(filter(is_result, items))
    rests_on: dict[Assumption, list[int]] = {}
    for number, result in enumerate(results, 1):
        for each in getattr(result, "assumptions", ()):
            rests_on.setdefault(each, []).append(number)
    if rests_on:
        method.append(Section("Assumptions", list(_assumptions(rests_on, len(results)))))
    games = list(dict.fromkeys(game for each in results for game in _games_of(each)))
    if games:
        method.append(
            Section("Rules", [part for game in games for part in rules.rules_parts(game)])
        )
    if any(each.provenance is Provenance.STAND_IN for each in rests_on):
        warning = "Some findings rest on stand-ins: values invented in place of printed ones that"
        preface.append(Quiet(f"{warning} are lost. The method lists them."))
    if code := _code(results):
        advice = "This plays the simulated studies and comparisons again, with the same figures."
        method.append(Section("To repeat it", [Text(advice), Code(code)]))
    titles = {game.title for game in games}
    title = title or (titles.pop() if len(titles) == 1 else "Results")
    byline = f"{how_many(len(findings), 'finding')}. " * bool(findings)
    byline += f"Made with Ghoulash Lab {release()}."
    contents = Contents("Report", title, byline, preface, findings, evidence, method)
    return Document(contents, code, inputs=[file for g in games for file in rules.files_of(g)])


def _result(result: Any) -> tuple[Conclusion, list[Part]]:
    """A summary is taken apart: its verdict comes first, and its small print goes last."""
    parts = list(result.summary().parts)
    title = next((part.words for part in parts if isinstance(part, Title)), type(result).__name__)
    setup = [part for part in parts[:2] if type(part) is Quiet]
    small_print = [part.words for part in parts if isinstance(part, Footnote)]
    body = [part for part in parts if not isinstance(part, Title | Footnote)]
    statement = _statement(result, body)
    with contextlib.suppress(OptionError):  # some results have nothing to draw
        if hasattr(result, "plot"):
            body.append(Picture.of(result.plot(), title))
    assumptions = getattr(result, "assumptions", ())
    notes: list[Part] = [Text(line) for line in small_print if line != quiet_line(assumptions)]
    notes = [*(Text(part.words) for part in setup), *notes]
    example = None
    if isinstance(result, Study):
        title = f"Who wins {result.game.title}?" if result.game.players > 1 else title
        # A real game is its players' own, and is shown only if it is in the list.
        if result.bots:
            example = typical(result.data, result.games, "of this study")
    return Conclusion("", title, statement, Section(title, body), example=example), notes


def _assumptions(rests_on: Mapping[Assumption, Sequence[int]], findings: int) -> Iterator[Part]:
    """Each is given once, under the findings that rest on it."""
    groups: dict[tuple[int, ...], list[Assumption]] = {}
    for each, numbers in rests_on.items():
        groups.setdefault(tuple(numbers), []).append(each)
    for numbers in sorted(groups, key=len, reverse=True):
        if len(numbers) < findings:
            yield Step(f"For finding{'s' * (len(numbers) > 1)} {in_words(map(str, numbers))}")
        yield from rules.assumption_parts(groups[numbers])


def _statement(result: Any, body: Sequence[Part]) -> str:
    if isinstance(result, Study):
        # Its verdicts stand above the last heading, which is of how the games ended.
        last = max(place for place, part in enumerate(body) if isinstance(part, Step))
        said = " ".join(part.words for part in body[:last] if type(part) is Text)
        return said + played_by(result.bots)
    if callable(getattr(result, "verdict", None)):
        return str(result.verdict())
    given = [part.words for part in body[:1] if type(part) is Quiet]
    for part in body:
        if isinstance(part, Headline):
            return " ".join(
                [*given, f"Answer: {part.figure}" + f" ({part.note})" * bool(part.note)]
            )
    return " ".join([*given, *[part.words for part in body if type(part) is Text][:1]])


def _exhibit(place: int, item: Any) -> list[Part]:
    if isinstance(item, Page):
        return list(item.parts)
    if isinstance(item, str):
        return [Text(words.strip()) for words in re.split(r"\n\s*\n", item) if words.strip()]
    if isinstance(item, pl.DataFrame | pl.Series):
        return list(_table(pl.DataFrame(item)))
    if isinstance(replay := getattr(item, "replay", item), Replay):
        return [Example(f"Watch a game of {replay.game.title}", replay)]
    figure = getattr(item, "figure", item)  # axes stand for their figure
    if hasattr(figure, "savefig") and hasattr(figure, "get_suptitle"):
        titles = (ax.get_title(side) for ax in figure.axes for side in ("left", "center"))
        words = figure.get_suptitle() or figure.get_label() or "; ".join(filter(None, titles))
        return [Picture.of(figure, words or "A figure")]
    mend = "To audit a game, pass it without the list." * isinstance(item, Game)
    mend += "Convert it with polars.from_pandas." * hasattr(item, "iloc")
    raise OptionError(f"Item {place} is {shown(item)}. A report takes {_KINDS}. {mend}".strip())


def _table(frame: pl.DataFrame) -> Iterator[Part]:
    def cell(value: object) -> str:
        if isinstance(value, float):
            return f"{value:,.1f}" if abs(value) >= 1000 else f"{value:.4g}"
        return "" if value is None else str(value)

    rows = [list(map(cell, row)) for row in frame.head(MOST_ROWS).iter_rows()]
    sides = "".join(">" if kind.is_numeric() else "<" for kind in frame.dtypes)
    lines = [frame.columns, *rows]
    widths = [min(MOST_ACROSS // 3, 3 + max(map(len, each))) for each in zip(*lines, strict=True)]
    # Paper cannot scroll, so a wide table goes on below, with its first column again.
    blocks = [[0]] if widths else []
    for place in range(1, len(widths)):
        if sum(widths[each] for each in (*blocks[-1], place)) > MOST_ACROSS:
            blocks.append([0])
        blocks[-1].append(place)
    for block in blocks:
        head, *body = ([line[place] for place in block] for line in lines)
        yield PageTable(head, body, "".join(sides[place] for place in block))
    if frame.height > MOST_ROWS:
        yield Quiet(f"These are the first {MOST_ROWS} of {frame.height:,} rows.")


def _games_of(result: Any) -> list[AnyGame]:
    holders = (result, *(getattr(result, name, None) for name in ("first", "second")))
    # Recorded games may be under many rules, and their summary says which.
    simulated = (each for each in holders if not getattr(each, "is_real", False))
    games = (getattr(each, "game", None) for each in simulated)
    return [game for game in games if isinstance(game, Game)]


def _code(results: Sequence[Any]) -> str:
    lines = []
    for number, result in enumerate(results, 1):
        if isinstance(result, Study):
            call = _call("simulate", [result])
        elif type(result) is Comparison:
            call = _call("compare", [result.first, result.second])
        else:
            continue
        lines += [f"finding_{number} = {call}"] if call else []
    return "\n".join(["import ghoulash_lab as gl", "", *lines]) if lines else ""


def _call(name: str, studies: Sequence[Study]) -> str | None:
    """Nothing, unless one call would give just these games and intervals."""
    games, ways = [rules.game_code(study.game) for study in studies], set()
    for study in studies:
        design = study.data.design
        is_built_in = design.bots and all(isinstance(bot, str) for bot in design.bots)
        if not is_built_in or study.data.looks > 1 or None in games:
            return None
        bots = [str(bot) for bot in design.bots]
        ways.add(
            f"bots={bots[0] if len(set(bots)) == 1 else bots!r}, games={len(study)}, "
            f"seed={study.seed}, margin={study.margin}" + ", rotate=False" * (not design.rotate)
        )
    return f"gl.{name}({', '.join(map(str, games))}, {ways.pop()})" if len(ways) == 1 else None
