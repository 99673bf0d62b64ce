"""A report of a user's own results, text, tables, figures and replays, in the order given."""

import contextlib
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

import polars as pl

from ghoulash_lab.engine.protocol import AnyGame, Game
from ghoulash_lab.errors import GhoulashError, OptionError, shown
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
from ghoulash_lab.reports.exhibits import Code, Example, Picture, redrawn
from ghoulash_lab.reports.names import Names
from ghoulash_lab.reports.topics import typical
from ghoulash_lab.studies.comparison import Comparison
from ghoulash_lab.studies.design import STOPS
from ghoulash_lab.studies.report import in_words, played_by, setup_line
from ghoulash_lab.studies.study import Study, simulate
from ghoulash_lab.studies.verdicts import CANNOT_TELL, opening

MOST_ROWS = 200
MOST_IN_A_TITLE = 3  # changes
LONGEST_FRACTION = 24  # characters
GAMES_CHECKED = 4
MOST_ACROSS = 100  # characters
_KINDS = "results, text, polars tables, matplotlib figures and replays"


def is_result(thing: object) -> bool:
    return callable(getattr(thing, "summary", None)) and not isinstance(thing, Document)


def gathered(items: Sequence[Any], title: str | None) -> Document:
    if not items:
        raise OptionError(f"The list is empty. A report takes {_KINDS}, or one game to audit.")
    preface: list[Part] = []
    findings, evidence, method = list[Conclusion](), list[Section](), list[Section]()
    titled = list(map(_titled, items))
    results = [item for _, item in titled if is_result(item)]
    boxes = [game for each in results for game in _boxes_of(each)]
    taken = {name for each in results if isinstance(each, Study) for name in _sitters(each)}
    for place, (heading, item) in enumerate(titled, 1):
        if is_result(item):
            finding, notes = _result(item, heading, Names([*_boxes_of(item), *boxes], taken))
            findings.append(finding)
            evidence.append(finding.evidence)
            method += [Section(f"{len(findings)}. {finding.headline}", notes)] if notes else []
        elif isinstance(item, str) and not (evidence or heading):
            preface += _exhibit(place, item)
        else:
            evidence.append(Section(heading, _exhibit(place, item)))
    rests_on: dict[Assumption, list[int]] = {}
    for number, result in enumerate(results, 1):
        for each in getattr(result, "assumptions", ()):
            rests_on.setdefault(each, []).append(number)
    if rests_on:
        listed = _assumptions(rests_on, len(results), Names(boxes, taken))
        method.append(Section("Assumptions", list(listed)))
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


def _titled(item: Any) -> tuple[str, Any]:
    is_pair = isinstance(item, tuple) and len(item) == 2 and isinstance(item[0], str)
    return (item[0], item[1]) if is_pair else ("", item)


def _sitters(study: Study) -> list[str]:
    return study.games["player"].drop_nulls().to_list() if study.is_real else list(study.bots)


def _result(result: Any, heading: str, names: Names) -> tuple[Conclusion, list[Part]]:
    """A summary is taken apart: its verdict comes first, and its small print goes last."""
    parts = [_plainer(result, part, names) for part in result.summary().parts]
    title = next((part.words for part in parts if isinstance(part, Title)), type(result).__name__)
    title = heading or _title(result) or title
    setup = [part for part in parts[:2] if type(part) is Quiet]
    small_print = [part.words for part in parts if isinstance(part, Footnote)]
    body = [part for part in parts if not isinstance(part, Title | Footnote)]
    statement = _statement(result, body, names)
    with contextlib.suppress(OptionError):  # some results have nothing to draw
        if hasattr(result, "plot"):
            figure = result.plot()
            body += redrawn(figure, names) or [Picture.of(figure, title)]
    assumptions = getattr(result, "assumptions", ())
    rests_on = quiet_line(assumptions)
    notes: list[Part] = [Text(names(line)) for line in small_print if line != rests_on]
    notes = [*(Text(part.words) for part in setup), *notes]
    example = None
    # A real game is its players' own, and is shown only if it is in the list.
    if isinstance(result, Study) and result.bots:
        example = typical(result.data, result.games, "of this study")
    return Conclusion("", title, statement, Section(title, body), example=example), notes


def _plainer(result: Any, part: Part, names: Names) -> Part:
    """In a publisher's words, where a summary has a programmer's."""
    if isinstance(part, Footnote):
        return part
    if isinstance(part, Headline) and re.fullmatch(rf"exactly .{{{LONGEST_FRACTION},}}", part.note):
        return replace(part, note="worked out exactly, then rounded")
    boxes = _boxes_of(result)
    if isinstance(result, Comparison):  # only a recorded side lists its changes
        boxes = [side.game for side in (result.first, result.second) if side.is_real]
    if type(part) is Quiet and " Changed: " in part.words and len(boxes) == 1:
        changes = rules.changes_text(boxes[0])
        has = f" The box has {changes}." if changes else ""
        if isinstance(result, Study) and not result.is_real:
            return Quiet(f"{setup_line(result.data)}{has} {STOPS[result.stopped]}".strip())
        return Quiet(re.sub(r" Changed: .*?\.(?= [A-Z]|$)", lambda _: has, part.words))
    if isinstance(part, PageTable) and isinstance(result, Comparison):
        sides = ["Recorded" if each.is_real else "Bots" for each in (result.first, result.second)]
        if type(result) is Comparison:
            sides = ["Before", "After"]
        if len(set(sides)) == 2:
            heads = dict(zip(("First", "Second"), sides, strict=True))
            part = replace(part, head=[heads.get(head, head) for head in part.head])
    return names.part(part)


def _title(result: Any) -> str:
    """Nothing, where the summary's own will do."""
    if isinstance(result, Study):
        bots = f"{in_words(dict.fromkeys(result.bots))} bots" if result.bots else ""
        if result.game.players == 1:
            how = f"by {bots}" if bots else "in the recorded games"
            return f"How often is {result.game.title} won {how}?"
        how = f"between {bots}" if bots else "in the recorded games"
        return f"Who wins {result.game.title} {how}?"
    if type(result) is not Comparison or result.first.game.id != result.second.game.id:
        return ""
    before, after = result.first.game, result.second.game
    old, new, told = before.options, after.options, list[str]()
    for option in (name for name in old | new if old.get(name) != new.get(name)):
        if option == "house_rules":
            had, has = before.drawing.house_rules, after.drawing.house_rules
            told += [f"the house rule “{rule}” added" for rule in has if rule not in had]
            told += [f"the house rule “{rule}” dropped" for rule in had if rule not in has]
        elif option != "drawing":
            was, now = (rules.value_text(side.get(option, "none")) for side in (old, new))
            name = rules.option_name(after if option in new else before, option)
            told.append(f"{name} from {was} to {now}")
    return opening(", and ".join(told)) if len(told) <= MOST_IN_A_TITLE else ""


def _assumptions(
    rests_on: Mapping[Assumption, Sequence[int]], findings: int, names: Names
) -> Iterator[Part]:
    """Each is given once, under the findings that rest on it."""
    groups: dict[tuple[int, ...], list[Assumption]] = {}
    for each, numbers in rests_on.items():
        groups.setdefault(tuple(numbers), []).append(each)
    for numbers in sorted(groups, key=len, reverse=True):
        if len(numbers) < findings:
            yield Step(f"For finding{'s' * (len(numbers) > 1)} {in_words(map(str, numbers))}")
        yield from rules.assumption_parts(groups[numbers], names)


def _verdicts(study: Study, names: Names) -> str:
    """What is known comes first, and all that is not shares one sentence."""
    bots, said, open_ = played_by(study.bots), list[str](), dict[str, float]()
    for factor in study.data.varied:
        verdict, rates = study.verdict(factor).removesuffix(bots), study.data.rates([factor])
        if verdict.startswith(f"{CANNOT_TELL}: no {factor} ") and rates[0].decided == 1:
            open_[factor] = max(abs(end) for rate in rates for end in rate.edge_interval)
        else:
            said.append(names(verdict) if factor == "character" else verdict)
    if open_:
        *most, last = open_
        which = f"{', '.join(most)} or {last}" if most else last
        said.append(
            f"From {how_many(len(study), 'game')} we cannot tell yet whether any {which} is "
            f"favoured: an edge of {math.ceil(100 * max(open_.values()))} points is not ruled out."
            + study.data.design.caveat(list(open_))
            * (not study.is_real)
        )
    if left_out := study.files.filter(pl.col("status") != "counted").height:
        said.append(f"This leaves out {how_many(left_out, 'file')}.")
    return " ".join(said) + bots


def _statement(result: Any, body: Sequence[Part], names: Names) -> str:
    if isinstance(result, Study):
        return _verdicts(result, names)
    if callable(getattr(result, "verdict", None)):
        return names(str(result.verdict()))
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


def _boxes_of(result: Any) -> list[AnyGame]:
    """The games that can name its characters and cards."""
    holders = (result, *(getattr(result, name, None) for name in ("first", "second")))
    games = (getattr(each, name, None) for each in holders for name in ("game", "_game"))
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
        if study.data.looks > 1 or None in games or not (bots := _built_in_bots(study)):
            return None
        ways.add(
            f"bots={bots[0] if len(set(bots)) == 1 else bots!r}, games={len(study)}, "
            f"seed={study.seed}, margin={study.margin}" + ", rotate=False" * (not design.rotate)
        )
    return f"gl.{name}({', '.join(map(str, games))}, {ways.pop()})" if len(ways) == 1 else None


def _built_in_bots(study: Study) -> list[str]:
    """One for each seat, or none if any was the user's own."""
    design = study.data.design
    if study.is_real or not all(isinstance(bot, str) for bot in design.bots):
        return []
    if design.bots:
        return list(map(str, design.bots))
    # A file holds only names, and a user's bot may bear one of ours. The games tell them apart.
    bots = [dict(design.habits).get(name, name) for name in design.names]
    few = min(GAMES_CHECKED, len(study))
    try:
        again = simulate(
            study.game, bots, few, seed=design.seed, rotate=design.rotate, workers=1, progress=False
        )
    except GhoulashError:
        return []
    return bots if again.games.equals(study.games.head(again.games.height)) else []
