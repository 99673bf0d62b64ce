"""What is a card worth? By who happened to draw it, and by taking it away."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass

import polars as pl

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import OptionError, one_of, shown, unboxed, whole_number
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import COUNTS, INTERVAL, SHARE, Interval, Mean, frame, means
from ghoulash_lab.studies.lab import Lab
from ghoulash_lab.studies.report import Axes, Chart, Finding
from ghoulash_lab.studies.verdicts import CANNOT_TELL, UNDECIDED

HELPS, HURTS = "helps", "hurts"
DRAWN, UNDRAWN, DRAWN_GAP = "drawn", "not drawn", "drawn less not drawn"
WITH, WITHOUT, WORTH = "with", "without", "with less without"


def card_worth(study: StudyData, lab: Lab, cards: object, games: int | None) -> Finding:
    design, seated = study.design, set(study.games["character"])
    decks = {who: deck for game in design.tables for who, deck in game.scorer().decks().items()}
    decks = {who: deck for who, deck in decks.items() if who in seated}
    if not decks:
        raise OptionError(
            f"{study.game.title} has no cards in characters' decks. To test a rule, or the number "
            "of a card, use gl.compare."
        )
    names = _read_cards(cards, list(dict.fromkeys(itertools.chain(*decks.values()))))
    games = len(study) if games is None else whole_number("games", games, 1, len(study))
    games = min(len(study), max(games, design.least_games))
    bots = lab.bots_of(study, "card_worth")
    # Every run is made first, so that a deck that would be too thin is refused before any game.
    runs = {
        card: {
            holder: lab.run_like(design, _without(study.game, holder, card), bots)
            for holder, deck in decks.items()
            if card in deck
        }
        for card in names
    }
    draws, found = _draws(study), []
    with lab.interruptible():
        for card in names:
            trials = runs.pop(card)
            played = lab.studies(list(trials.values()), games, label=f"without {card}")
            without = dict(zip(trials, played, strict=True))
            found.append(_weigh(card, study.games, draws, without))
            if lab.stopped:
                break
    return _CardWorth(study, found, lab.stopped)


def judge_worth(worth: Interval, margin: float) -> str:
    if worth.within(margin):
        return f"nothing within ±{100 * margin:g}"
    return {1: HELPS, -1: HURTS, 0: UNDECIDED}[worth.sign]


def _without(game: AnyGame, holder: str, card: str) -> AnyGame:
    return game.overridden(game.scorer().without(game.facts, holder, card))


def _read_cards(given: object, known: list[str]) -> list[str]:
    if given is None:
        return known
    listed = given if isinstance(given := unboxed(given), list | tuple) else [given]
    if not listed:
        raise OptionError(f"cards must name a card, such as {known[-1]!r}, not {shown(given)}.")
    typed = (str(card) if type(card) is int and abs(card) < 1000 else card for card in listed)
    return list(dict.fromkeys(one_of("card", card, known) for card in typed))


def _draws(study: StudyData) -> pl.DataFrame:
    scorer = study.game.scorer()
    draws = study.tables["cards"].filter(pl.col("event") == "drawn").select("game", "seat", "card")
    kinds = {card: scorer.kind_of(card) for card in draws["card"].unique()}
    return draws.with_columns(pl.col("card").replace(kinds), drawn=True).unique()


@dataclass(frozen=True, slots=True)
class _Card:
    name: str
    # A card that was always drawn, or never, lacks some of these.
    measures: dict[str, Mean]
    new_games: int


def _weigh(
    card: str, games: pl.DataFrame, draws: pl.DataFrame, without: dict[str, StudyData]
) -> _Card:
    player, share = ["game", "seat"], pl.col("share")
    holders = games.filter(pl.col("character").is_in(list(without)))
    seen = holders.join(draws.filter(pl.col("card") == card), on=player, how="left")
    sides = means(seen.with_columns(pl.col("drawn").fill_null(False)), share, ["drawn"], SHARE)
    measures = {DRAWN if drawn else UNDRAWN: mean for (drawn,), mean in reversed(sides.items())}
    if len(measures) == 2:
        measures[DRAWN_GAP] = measures[DRAWN].minus(measures[UNDRAWN])
    deprived = pl.concat(
        study.games.filter(pl.col("character") == holder).select(*player, without=share)
        for holder, study in without.items()
    )
    paired = holders.join(deprived, on=player)
    measures[WITH] = means(paired, share, (), SHARE)[()]
    measures[WITHOUT] = means(paired, pl.col("without"), (), SHARE)[()]
    measures[WORTH] = measures[WITH].minus(measures[WITHOUT])
    return _Card(card, measures, sum(map(len, without.values())))


class _CardWorth(Finding):
    def __init__(self, study: StudyData, cards: list[_Card], stopped: str | None) -> None:
        one = f"the card {cards[0].name!r}" if len(cards) == 1 else "each card"
        super().__init__(f"What is {one} worth?", study)
        self._cards = sorted(cards, key=lambda card: -round(card.measures[WORTH].value, 9))
        self._stopped = stopped or self._stopped
        self._deals = min(len(card.measures[WORTH].deals) for card in cards)

    def _verdict(self) -> str:
        judged = [(card, self._judge(card)) for card in self._cards]
        said = [
            f"The card {card.name!r} {word}: {verdicts.points_text(self._interval(card, WORTH))} "
            "of win rate."
            for card, word in judged
            if word in (HELPS, HURTS)
        ]
        doubted = sum(word == UNDECIDED for _, word in judged)
        if small := len(judged) - len(said) - doubted:
            some = how_many(small, "card is", "cards are") if len(judged) > 1 else "It is"
            said.append(f"{some} worth nothing, to within ±{100 * self._margin:g} points.")
        if doubted and not said:
            ends = (end for card in self._cards for end in self._interval(card, WORTH))
            return (
                f"{CANNOT_TELL}: the experiment shows no clear effect, but one of "
                f"{math.ceil(1000 * max(map(abs, ends))) / 10:g} points is not ruled out."
            )
        if doubted:
            said.append(f"For {how_many(doubted, 'other card')}, we {UNDECIDED}.")
        return " ".join(said)

    def to_polars(self) -> pl.DataFrame:
        rows = [
            (
                card.name,
                measure,
                *self._interval(card, measure),
                self._judge(card) if measure == WORTH else None,
                *mean.counts,
            )
            for card in self._cards
            for measure, mean in card.measures.items()
        ]
        return frame(rows, {"card": str, "measure": str, **INTERVAL, "verdict": str, **COUNTS})

    def _interval(self, card: _Card, measure: str) -> Interval:
        comparisons = len(self._cards) if measure in (WORTH, DRAWN_GAP) else 1
        return card.measures[measure].interval(self._risk / comparisons)

    def _judge(self, card: _Card) -> str:
        return judge_worth(self._interval(card, WORTH), self._margin)

    def _details(self) -> Iterator[Part]:
        def cell(card: _Card, measure: str) -> str:
            if measure not in card.measures:
                return "always drawn" if DRAWN in card.measures else "never drawn"
            interval = self._interval(card, measure)
            if measure == DRAWN:
                return verdicts.share_text(interval)
            return verdicts.points_text(interval).replace(" points", "")

        rows = [
            [card.name, *(cell(card, m) for m in (DRAWN, DRAWN_GAP, WORTH)), self._judge(card)]
            for card in self._cards
        ]
        head = ["Card", "Wins when drawn", "Drawn less not drawn", "With less without", "Verdict"]
        yield PageTable(head, rows, "<>>><")

    def _method(self) -> str:
        cards = len(self._cards)
        allowance = f" Differences allow for {how_many(cards, 'card')}." * (cards > 1)
        played = how_many(sum(card.new_games for card in self._cards), "new game")
        return (
            "Only the experiment gives the verdict: a player who fights more draws more cards, "
            f"whatever they are. It took {played}, with every copy of a card out of one deck, so "
            f"a card is judged against those that would be drawn in its place.{allowance}"
        )

    def _chart(self, ax: Axes | None) -> Chart:
        from ghoulash_lab.studies import charts

        rows = []
        for card in self._cards:
            name, worth = card.name, self._interval(card, WORTH)
            look = charts.look_for(worth, worth.within(self._margin))
            rows.append(
                charts.Row(f"{name}: with − without", worth, self._judge(card), look, group=name)
            )
            if DRAWN_GAP in card.measures:
                seen = self._interval(card, DRAWN_GAP)
                rows.append(
                    charts.Row(
                        "drawn − not drawn", seen, "only observed", charts.HOLLOW, group=name
                    )
                )
        band = -self._margin, self._margin
        panel = charts.Panel(rows, "Gain in win rate, in points", charts.points, 0, band)
        key = "Lines are 95% intervals. Only the solid marks, from an experiment, show a cause."
        return charts.forest(ax, self._title, f"{self._setup} {key}", [panel])
