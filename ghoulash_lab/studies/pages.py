"""A study in words, and the lines that the other summaries share."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING

import polars as pl

from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import Footnote, Page, PageTable, Part, Quiet, Step, Text, Title
from ghoulash_lab.provenance import Assumption, quiet_line
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.design import Design
from ghoulash_lab.studies.stopping import STOPS

if TYPE_CHECKING:
    from ghoulash_lab.studies.study import Study

FEW_DEALS = 25
MOST_CHANGES_NAMED = 8
OF_BOTS = "The figures are of these bots, not of people."


def study_page(study: Study) -> Page:
    parts: list[Part] = [Title(f"{study.game.title}: {how_many(len(study), 'game')}")]
    parts.append(Quiet(f"{setup_and_changes(study)} {STOPS[study.stopped]}".strip()))
    if study.game.players == 1:
        parts.append(Text(study.verdict()))
    else:
        for factor in study._varied:
            verdict, rates = Text(study.verdict(factor)), _rates_table(study, factor)
            parts += [Step(f"By {factor}"), verdict, rates]
    parts += [Step("How the games ended"), *_endings(study)]
    method = "Intervals are at 95%, and take a deal as one trial."
    if study.game.players > 1:
        method += f" Edges and verdicts allow for {how_many(study._comparisons(), 'comparison')}."
    if study._looks > 1:
        method += f" All are widened for {study._looks} looks at the figures."
    if not study._design.rotate and len(study._varied) > 1:
        method += " Without rotation, a seat cannot be told apart from whoever sits in it."
    if study._deals < FEW_DEALS:
        method += " With so few deals the intervals are rough."
    return page(parts, method, study.assumptions)


def setup_line(study: Study) -> str:
    design = study._design
    ways = f", each played {design.block} ways" if design.block > 1 else ""
    return f"{bots_text(design)}; {how_many(study._deals, 'deal')}{ways}; seed {study.seed}."


def setup_and_changes(study: Study) -> str:
    """The small print has every change. The bots tell how many play, and a map has a name."""
    game = study.game
    changed = [
        fact.setting()
        for fact in game.facts.changed_from(game.default_facts(game.id))
        if fact.name not in ("title", "players", "drawing")
    ]
    if len(changed) > MOST_CHANGES_NAMED:
        rest = len(changed) - MOST_CHANGES_NAMED + 1
        changed[MOST_CHANGES_NAMED - 1 :] = [f"and {rest} more"]
    return setup_line(study) + f" Changed: {', '.join(changed)}." * bool(changed)


def bots_text(design: Design) -> str:
    counts = Counter(design.names)
    listed = ", ".join(
        name if count == 1 else f"{name} × {count}" for name, count in counts.items()
    )
    return f"Bots: {listed}{'' if design.rotate else ', not rotated'}"


def page(parts: Sequence[Part], method: str, assumptions: Iterable[Assumption]) -> Page:
    """With its small print."""
    if re.search(r"Player\s+\d", Page(parts)):
        method += " Player 1 is seat 0 in data and code."
    lines = (f"{method} {OF_BOTS}", quiet_line(assumptions))
    return Page([*parts, *(Footnote(line) for line in lines if line)])


def _rates_table(study: Study, factor: str) -> PageTable:
    rates = study._rates([factor])
    rows = [[rate.label, verdicts.share_text(rate.interval)] for rate in rates]
    for row, rate in zip(rows, rates, strict=True):
        row += [verdicts.points_text(rate.edge_interval).replace(" points", ""), str(rate.verdict)]
    return PageTable([factor.capitalize(), "Wins", "Edge, in points", "Verdict"], rows, "<>><")


def _endings(study: Study) -> Iterator[Part]:
    games, figures = study.games, study._figures
    firsts = games.filter(pl.col("seat") == 0)
    reasons = Counter(firsts["reason"].sort())
    truncated = reasons.pop("truncated", 0)
    tied = games.filter(pl.col("outcome") == "tie")["game"].n_unique()
    unwon = len(study) - games.filter("won")["game"].n_unique()
    listed = "".join(f"{reason} {count:,}, " for reason, count in reasons.most_common())
    unsettled = f" Of them all, {tied:,} tied and {unwon:,} had no winner."
    yield Text(f"Endings: {listed}truncated {truncated:,}.{unsettled * (study.game.players > 1)}")
    turns, deaths = (figures[name] for name in ("turns", "deaths"))
    yield Text(
        f"Turns a game: {turns.text(turns.mean.interval(study._risk))}. Deaths: "
        f"{games['dead'].sum():,} of {how_many(games.height, 'player')}, or "
        f"{deaths.text(deaths.mean.interval(study._risk))}."
    )
