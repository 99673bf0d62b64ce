"""`why`: what each part of a character is worth, found by playing the same deals without it."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple

import polars as pl

from ghoulash_lab import catalog
from ghoulash_lab.engine.scoring import Trait
from ghoulash_lab.errors import OptionError, known_keywords, one_of
from ghoulash_lab.files import FilePath
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part, Quiet
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.design import Bots, Design, read_games
from ghoulash_lab.studies.estimates import COUNTS, INTERVAL, SHARE, Interval, Mean, frame, means
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.questions.cards import HELPS, HURTS, judge_worth
from ghoulash_lab.studies.report import Axes, Chart, Finding, bots_text, in_words
from ghoulash_lab.studies.runs import Run
from ghoulash_lab.studies.study import Study
from ghoulash_lab.studies.verdicts import CANNOT_TELL, MARGIN, UNDECIDED
from ghoulash_lab.workers import Pool


@known_keywords
def why(
    game: catalog.GameLike,
    character: str,
    bots: Bots = "expert",
    games: int = 2000,
    *,
    seed: int | None = None,
    margin: float = MARGIN,
    workers: Any = None,
    checkpoint: FilePath | None = None,
    progress: bool | None = None,
) -> Explanation:
    """What each part of a `character` is worth, in points of win rate.

    The same deals are played with the character whole, and then with each part changed in turn:
    no specialty, a profile value like the others', or none of one of its own cards. The other
    arguments are as for `simulate`.

    Args:
        games: How many to play for each part. The character is in all of them.
        margin: How little counts as nothing.
    """
    games, margin = read_games(games), verdicts.fraction("margin", margin)
    lab = Lab(Study, seed, Pool.of(workers, progress), checkpoint)
    design = lab.run(game, bots).design
    if not design.characters:
        raise OptionError(
            f"{design.game.title} has no characters. To see what a rule or an option is worth, "
            "use gl.compare or gl.sweep."
        )
    character = one_of("character", character, dict.fromkeys(design.characters))
    rivals = [name for name in dict.fromkeys(design.characters) if name != character]
    if not rivals:
        raise OptionError(f"Every seat is {character}. Seat another character to compare with.")
    design = _starring(design, character)
    traits = list(design.tables[0].scorer().traits(character, rivals))
    runs, notes = [], [_alike([trait.name for trait in traits if not trait.options])]
    for trait in (trait for trait in traits if trait.options):
        try:
            changed = design.game.overridden(trait.options)
            runs.append((trait, lab.run_like(design, changed, design.bots)))
        except OptionError as error:
            notes.append(f"{verdicts.opening(trait.name)} could not be tried. {error}")
    if not runs:
        raise OptionError(f"{character} has no part to take away. {' '.join(notes)}".strip())
    every_run = [Run(design), *(run for _, run in runs)]
    whole, *others = lab.studies(every_run, games, margin=margin, label=character)
    without = [(trait, study) for (trait, _), study in zip(runs, others, strict=True)]
    return Explanation(character, whole, without, list(filter(None, notes)))


def _starring(design: Design, character: str) -> Design:
    """Games without the character would say nothing of it."""
    if not design.cast:
        return design
    cast = sorted(design.cast, key=lambda name: name != character)
    # Two of a kind would meet each other too often if one of them never left the table.
    return replace(design, cast=tuple(cast), starring=cast.count(character) == 1)


def _alike(names: list[str]) -> str:
    return (
        f"Not tried, being the middle value of the others already: {in_words(names)}."
        if names
        else ""
    )


class _Worth(NamedTuple):
    trait: Trait
    # The character's win rate without the trait, and what the trait adds to that.
    without: Mean
    gain: Interval
    verdict: str


class Explanation(Finding):
    """`changes` maps each part to the options that took it away, for `compare` or `gl.game`."""

    def __init__(
        self,
        character: str,
        whole: StudyData,
        without: list[tuple[Trait, StudyData]],
        notes: list[str],
    ) -> None:
        super().__init__(f"What is each part of {character} worth?", whole)
        self._setup = (
            f"{whole.game.title}, {how_many(len(whole), 'game')} for each part. "
            f"{bots_text(whole.design)}; {how_many(whole.deals, 'deal')}; seed {whole.design.seed}."
        )
        self._games *= 1 + len(without)
        self._character, self._notes = character, notes
        self._wins = self._win_rate(whole)
        self._fair = self._wins.value - verdicts.edges(whole.games, ["character"])[character,].value
        self._parts: list[_Worth] = []
        for trait, study in without:
            rate = self._win_rate(study)
            gain = self._wins.minus(rate).interval(self._risk / len(without))
            self._parts.append(_Worth(trait, rate, gain, judge_worth(gain, self._margin)))
        self._parts.sort(key=lambda part: -round(part.gain.estimate, 9))
        self.changes = {part.trait.name: dict(part.trait.options) for part in self._parts}

    def _win_rate(self, study: StudyData) -> Mean:
        return means(study.games.filter(character=self._character), pl.col("share"), (), SHARE)[()]

    def _standing(self) -> str:
        return (
            f"{verdicts.opening(self._character)} wins "
            f"{verdicts.share_text(self._wins.interval(self._risk))}, where a fair share is "
            f"{verdicts.percent_text(self._fair)}."
        )

    def _verdict(self) -> str:
        clear = [part for part in self._parts if part.verdict in (HELPS, HURTS)]
        doubted = sum(part.verdict == UNDECIDED for part in self._parts)
        said = [
            f"{verdicts.opening(part.trait.name)} {part.verdict}: "
            f"{verdicts.points_text(part.gain)}."
            for part in sorted(clear, key=lambda part: -abs(part.gain.estimate))
        ]
        if small := len(self._parts) - len(clear) - doubted:
            some = how_many(small, "part is", "parts are")
            said.append(f"{some} worth nothing, to within ±{100 * self._margin:g} points.")
        if doubted and said:
            said.append(f"For {how_many(doubted, 'other part')}, we {UNDECIDED}.")
        elif doubted:
            most = max(abs(end) for part in self._parts for end in part.gain)
            said.append(
                f"{CANNOT_TELL} why: no part clearly matters, but a worth of "
                f"{math.ceil(1000 * most) / 10:g} points is not ruled out."
            )
        return " ".join([self._standing(), *said])

    def to_polars(self) -> pl.DataFrame:
        """A row for each part. `estimate` is the win rate `with` it, less that `without`."""
        rows = [
            (
                *(trait.name, trait.kind, *gain, verdict),
                *(self._wins.value, without.value, *without.counts),
            )
            for trait, without, gain, verdict in self._parts
        ]
        part, rates = {"part": str, "kind": str}, {"with": float, "without": float}
        return frame(rows, {**part, **INTERVAL, "verdict": str, **rates, **COUNTS})

    def _details(self) -> Iterator[Part]:
        rows = [
            [
                verdicts.opening(trait.name),
                verdicts.share_text(without.interval(self._risk)),
                verdicts.points_text(gain).replace(" points", ""),
                verdict,
            ]
            for trait, without, gain, verdict in self._parts
        ]
        yield PageTable(["Part", "Wins without it", "Worth, in points", "Verdict"], rows, "<>><")
        yield from map(Quiet, self._notes)

    def _method(self) -> str:
        return (
            "A part's worth is the win rate with it, less that on the same deals without it. A "
            "profile value is set against the middle one of the other characters, and a card "
            "against those that would be drawn in its place. Parts work together, so their worths "
            "need not add up, and a part that these bots never use is worth nothing. "
            f"Verdicts allow for {how_many(len(self._parts), 'part')}."
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        rows = [
            charts.Row(
                verdicts.opening(trait.name),
                gain,
                f"{verdicts.signed(100 * gain.estimate)}  {verdict}",
                charts.look_for(gain, gain.within(self._margin)),
            )
            for trait, _, gain, verdict in self._parts
        ]
        band = -self._margin, self._margin
        panel = charts.Panel(rows, "Gain in win rate, in points", charts.points, 0, band)
        key = f"The intervals hold together at 95%. Shaded: within {100 * self._margin:g} points."
        return charts.forest(ax, self._title, f"{self._standing()} {self._setup} {key}", [panel])

    def __repr__(self) -> str:
        return f"Explanation({self._game_id!r}, {self._character!r}, parts={len(self._parts)})"
