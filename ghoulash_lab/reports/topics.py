"""What the main bot's games say of seats, characters, length, deaths and comebacks."""

import contextlib
import functools
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from ghoulash_lab.errors import GhoulashError
from ghoulash_lab.match import Match
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.reports import rules
from ghoulash_lab.reports.bench import Bench, first_games
from ghoulash_lab.reports.claims import ABOVE, BELOW, Claim
from ghoulash_lab.reports.exhibits import (
    ALARM,
    BAR,
    CALM,
    OPEN,
    POINTS,
    SHARES,
    TURNS,
    Example,
    Intervals,
    Row,
)
from ghoulash_lab.studies import verdicts
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import RISK, SHARE, Mean, means
from ghoulash_lab.studies.questions.pace import quantiles, standings
from ghoulash_lab.studies.verdicts import DISFAVOURED, FAVOURED, UNDECIDED, Rate, share_text

SEATS, CHARACTERS, WINS = "seats", "characters", "difficulty"
LENGTH, DEATHS, COMEBACKS = "length", "deaths", "comebacks"

# How far a figure may stray before "about" is no longer true of it.
LENGTH_LEEWAY, SHARE_LEEWAY, LEAST_LEEWAY = 0.2, 0.1, 0.05
# A figure on the very edge could be in doubt for ever, so this much of the room counts either way.
RIM = 0.25
# Comebacks are common if this share of the winners, or more, were behind at halfway.
COMMON = 0.2
# The share of a table's games that are played again, to read what happened in them.
READ_AGAIN, FEWEST_READ, MOST_READ = 0.1, 40, 1000
MOST_DEFICITS, MOST_BARS, FEWEST_DEATHS = 8, 7, 10


def claims_from(bench: Bench, study: StudyData) -> Iterator[Claim]:
    if len(set(bench.design.characters)) > 1:
        yield from _characters(bench, study)
    yield _seats(bench, study) if bench.game.players > 1 else _difficulty(bench, study)
    yield _length(bench, study)
    yield _deaths(bench, study)
    if bench.game.players > 1:
        yield from _comebacks(bench, study)


def edges(study: StudyData, factor: str) -> dict[str | int, Mean]:
    return {who: edge for (who,), edge in verdicts.edges(study.games, [factor]).items()}


def name_of(bench: Bench, who: str | int) -> str:
    return verdicts.player(who) if isinstance(who, int) else rules.character_name(bench.game, who)


def _among(bench: Bench) -> str:
    return f"between {bench.main} bots" if bench.game.players > 1 else f"of the {bench.main} bot"


def _rates(bench: Bench, study: StudyData, factor: str) -> tuple[list[Rate], Intervals]:
    """The best first, and their chart."""
    rates, rows = study.rates([factor]), []
    ranked = sorted(rates, key=lambda rate: -rate.edge.value)
    for rate in rates if factor == "seat" else ranked:
        look = {FAVOURED: ALARM, DISFAVOURED: ALARM, UNDECIDED: OPEN}.get(str(rate.verdict), CALM)
        word = {CALM: "fair", OPEN: "cannot tell"}.get(look, str(rate.verdict))
        rows.append(Row(name_of(bench, rate.key[0]), rate.interval, look, word))
    fair = math.fsum(rate.fair for rate in rates) / len(rates)
    key = (
        f"{how_many(len(study), 'game')} {_among(bench)}. Shaded: within "
        f"{100 * bench.margin:g} points of a fair share."
    )
    band = fair - bench.margin, fair + bench.margin
    return ranked, Intervals(f"Win rate by {factor}.", key, SHARES, rows, fair, band)


def _fairness(bench: Bench, factor: str, ranked: Sequence[Rate], chart: Intervals) -> Claim:
    best, worst = (
        f"{share_text(rate.interval)} for {name_of(bench, rate.key[0])}"
        for rate in (ranked[0], ranked[-1])
    )
    # Games that nobody wins shrink every edge, and must not pass for fair ones.
    margin = bench.margin * ranked[0].decided
    is_fair = all(rate.edge.interval().within(margin) for rate in ranked)
    if is_fair:
        chart = replace(chart, rows=[row._replace(look=CALM, word="fair") for row in chart.rows])
    within = f"are fair, to within {100 * bench.margin:g} points"
    return Claim(
        f"{factor}s",
        f"The {factor}s {within}" if is_fair else f"No {factor} is clearly favoured",
        f"In games {_among(bench)}, win rates run from {worst} to {best}.",
        f"The largest edge of any {factor} over a fair share, in points",
        POINTS,
        (-margin, margin),
        margin,
        read=lambda study: list(edges(study, factor).values()),
        exhibits=[chart],
    )


def _characters(bench: Bench, study: StudyData) -> Iterator[Claim]:
    ranked, chart = _rates(bench, study, "character")
    unfair = [rate.key[0] for rate in ranked if rate.verdict in (FAVOURED, DISFAVOURED)]
    if not unfair:
        yield _fairness(bench, "character", ranked, chart)
    told = [rate for rate in ranked if rate.key[0] in (*unfair, bench.aim)]
    # The first is the one to explain and to mend.
    told.sort(key=lambda rate: (-bench.interest(rate.key[0]), -round(abs(rate.edge.value), 9)))
    # Of two, the gain of one is the loss of the other.
    for rate in told[:1] if len(ranked) == 2 else told:
        who, is_strong = rate.key[0], rate.edge.value > 0
        name, band = name_of(bench, who), ABOVE if is_strong else BELOW
        words = "has an advantage" if is_strong else "is at a disadvantage"
        if rate.verdict not in (FAVOURED, DISFAVOURED):
            band = -bench.margin * rate.decided, bench.margin * rate.decided
            words = f"is fair, to within {100 * bench.margin:g} points"
            words = "is not clearly strong or weak" if rate.verdict == UNDECIDED else words
        elif len(ranked) == 2:
            rival = name_of(bench, ranked[is_strong].key[0])
            words += f" {'over' if is_strong else 'against'} {rival}"
        claim = Claim(
            CHARACTERS,
            f"{name} {words}",
            f"{name} wins {share_text(rate.interval)} of games {_among(bench)}, where a fair "
            f"share is {verdicts.percent_text(rate.fair, 0)}.",
            f"{name}'s edge over a fair share, in points",
            POINTS,
            band,
            bench.margin,
            len(ranked),
            functools.partial(_edge_of, who),
            who,
        )
        if rate is told[0]:
            claim.exhibits.append(chart)
            rows = study.games.filter(character=who, outcome="win" if is_strong else "loss")
            deed = "wins" if is_strong else "loses"
            claim.example = typical(study, rows, f"that {name} {deed}")
        yield claim


def _edge_of(character: str, study: StudyData) -> list[Mean]:
    return [edges(study, "character")[character]]


def _seats(bench: Bench, study: StudyData) -> Claim:
    ranked, chart = _rates(bench, study, "seat")
    best, worst = ranked[0].key[0], ranked[-1].key[0]

    def gap(study: StudyData) -> list[Mean]:
        found = edges(study, "seat")
        return [found[best].minus(found[worst])]

    pairs = math.comb(len(ranked), 2)
    is_fair = all(str(rate.verdict).startswith("fair") for rate in ranked)
    if is_fair or gap(study)[0].interval(RISK / pairs).sign <= 0:
        return _fairness(bench, "seat", ranked, chart)
    order = {0: "first", len(ranked) - 1: "last"}.get(best)
    one, other = verdicts.player(best), verdicts.player(worst)
    claim = Claim(
        SEATS,
        f"Moving {order} is an advantage" if order else f"{one} has the best seat",
        f"{one} wins {share_text(ranked[0].interval)} of games {_among(bench)}, and {other} "
        f"wins {share_text(ranked[-1].interval)}.",
        f"{one}'s win rate less {other}'s, in points",
        POINTS,
        ABOVE,
        bench.margin,
        pairs,
        gap,
        exhibits=[chart],
    )
    if not bench.design.characters:
        claim.example = typical(study, study.games.filter("won", seat=best), f"that {one} wins")
    return claim


def _about(share: float) -> tuple[tuple[float, float], float]:
    """A band and its slack. It is narrower near none or all, and is open where it passes them."""
    leeway = max(LEAST_LEEWAY, min(SHARE_LEEWAY, share, 1 - share))
    low, high = share - leeway, share + leeway
    return (low if low > 0 else -math.inf, high if high < 1 else math.inf), leeway * RIM


def _difficulty(bench: Bench, study: StudyData) -> Claim:
    wins = study.figures["wins"].mean
    return Claim(
        WINS,
        f"About {wins.value:.0%} of games are won",
        f"The {bench.main} bot wins {share_text(wins.interval())} of its games.",
        "Games won",
        SHARES,
        *_about(wins.value),
        read=lambda study: [study.figures["wins"].mean],
        example=typical(study, study.games.filter("won"), "that is won"),
    )


def _length(bench: Bench, study: StudyData) -> Claim:
    turns, seats = study.figures["turns"].mean, bench.game.players
    games = study.games.filter(seat=0)
    spread = quantiles(games, RISK)
    short, long = (verdicts.amount_text(spread[end], places=0) for end in ("10%", "90%"))
    statement = (
        f"Games {_among(bench)} average {verdicts.amount_text(turns.interval(), 'turns')}"
        f"{', counting every player’s' * (seats > 1)}. The middle 80% run from {short} to {long}."
    )
    if (capped := study.figures["truncated"].mean).value:
        statement += f" Our cap on turns stopped {share_text(capped.interval())} of them."
    # Whole rounds to a bar, or the seat that tends to win would comb the picture.
    width = seats * (1 + int(spread["90%"][0] - spread["10%"][0]) // (seats * MOST_BARS))
    first, last = (int(spread[end][0] - 1) // width for end in ("10%", "90%"))
    bar, rows = ((pl.col("turns") - 1) // width).clip(first - 1, last + 1), []
    for place in range(max(0, first - 1), last + 2):
        start, stop = width * place + 1, width * (place + 1)
        ends = {first - 1: f"Up to {stop}", last + 1: f"{start} or more"}
        label = ends.get(place, f"{start} to {stop}" if width > 1 else str(stop))
        rows.append(Row(label, means(games, bar == place, (), SHARE)[()].interval(), BAR))
    key = f"{how_many(len(study), 'game')} {_among(bench)}."
    rounds = f", or {how_many(round(turns.value / seats), 'round')}" * (seats > 1)
    return Claim(
        LENGTH,
        f"A game lasts about {how_many(round(turns.value), 'turn')}{rounds}",
        statement,
        "Turns a game",
        TURNS,
        (turns.value * (1 - LENGTH_LEEWAY), turns.value * (1 + LENGTH_LEEWAY)),
        turns.value * LENGTH_LEEWAY * RIM,
        read=lambda study: [study.figures["turns"].mean],
        exhibits=[Intervals("The share of games that take so many turns.", key, SHARES, rows, 0)],
    )


def _deaths(bench: Bench, study: StudyData) -> Claim:
    dead = study.figures["deaths"].mean
    headline = f"About {dead.value:.0%} of players die"
    claim = Claim(
        DEATHS,
        "Hardly any players die" if dead.value < 0.01 else headline,
        f"In games {_among(bench)}, {share_text(dead.interval())} of the players die.",
        "Players who die",
        SHARES,
        *_about(dead.value),
        read=lambda study: [study.figures["deaths"].mean],
    )
    # Only games with a death are played again.
    some = first_games(study, round(_read_again(study) / max(dead.value * study.game.players, 0.1)))
    if (deaths := some.tables["deaths"]).height >= FEWEST_DEATHS:
        causes = deaths["cause"].unique().sort()
        shares = {c: means(deaths, pl.col("cause") == c, (), SHARE)[()].interval() for c in causes}
        rows = [Row(verdicts.opening(cause), share, BAR) for cause, share in shares.items()]
        rows.sort(key=lambda row: -row.interval.estimate)
        key = f"The share of {how_many(deaths.height, 'death')}, in games {_among(bench)}."
        claim.exhibits.append(Intervals("What dealt the last wound.", key, SHARES, rows, 0))
        chief = rows[0]
        claim.statement += (
            f" {chief.label} is the cause of {share_text(chief.interval)} of the deaths."
        )
    return claim


def _read_again(study: StudyData) -> int:
    block = study.design.block
    return block * math.ceil(min(MOST_READ, max(FEWEST_READ, READ_AGAIN * len(study))) / block)


def _behind(rows: pl.DataFrame) -> list[Mean]:
    return list(means(rows.filter("won"), pl.col("halfway") > 0, (), SHARE).values())


def _standings(study: StudyData) -> pl.DataFrame:
    some = first_games(study, _read_again(study))
    return standings(some.games, some.tables["turns"])


def _comebacks(bench: Bench, study: StudyData) -> Iterator[Claim]:
    # With one point to play for, the first to score has all but won.
    if max(study.games["points"]) <= 1:
        return
    rows = _standings(study)
    for behind in _behind(rows):
        changes = means(rows.filter(seat=0), pl.col("changes"))[()].interval()
        chart, greatest = [], max(rows.filter("won")["worst"])
        # All players together win a fair share by definition, so that row would say nothing.
        for deficit in range(1, greatest + 1, 1 + greatest // MOST_DEFICITS):
            wins = means(rows.filter(pl.col("worst") >= deficit), pl.col("share"), (), SHARE)[()]
            label = f"Once {deficit} or more behind"
            chart.append(Row(label, wins.interval(), BAR, note=how_many(wins.count, "player")))
        games = how_many(rows["game"].n_unique(), "game")
        key = f"By the worst gap to the leader's score, in {games} {_among(bench)}."
        is_common, (_, low, high) = behind.value >= COMMON, behind.interval()
        verb = "may be" if low < COMMON < high else "are"
        claim = Claim(
            COMEBACKS,
            f"Comebacks {verb} {'common' if is_common else 'rare'}",
            f"In games {_among(bench)}, {share_text(behind.interval())} of the winners were behind "
            f"at halfway. The lead changes hands {verdicts.amount_text(changes, 'times')} a game.",
            "Winners who were behind at halfway",
            SHARES,
            (COMMON, math.inf) if is_common else (-math.inf, COMMON),
            COMMON * RIM,
            read=lambda study: _behind(_standings(study)),
            exhibits=[Intervals("Who went on to win.", key, SHARES, chart, 0)] if chart else [],
        )
        if greatest:
            best = rows.filter("won", worst=greatest).row(0, named=True)
            who = name_of(bench, best["character"] or best["seat"])
            caption = f"Watch the greatest comeback: {who} wins from {greatest} behind"
            claim.example = _example(study, best["game"], caption)
        yield claim


def typical(study: StudyData, rows: pl.DataFrame, which: str) -> Example | None:
    """The one of middling length."""
    if not rows.height:
        return None
    number = rows.sort("turns", "game")["game"][rows.height // 2]
    return _example(study, number, f"Watch a typical game {which}")


def _example(study: StudyData, number: int, caption: str) -> Example:
    replay = study.tables.replay(number)
    if cast := replay.game.scorer().characters():
        with contextlib.suppress(GhoulashError):  # a character's name may not do for a player
            names = [rules.character_name(replay.game, who) for who in cast]
            match = Match(replay.game, seed=replay.seed, names=names)
            for action in replay.actions:
                match.play(action)
            replay = match.replay
    # Bots have no secrets to keep.
    return Example(caption, replay, "all")
