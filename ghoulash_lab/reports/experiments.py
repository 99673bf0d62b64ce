"""Why a character wins, what cards are worth, and the best small change.

Each is found by changing the rules and playing the same deals. The quick bot searches many changes.
A search flatters its winner, so only fresh deals, under every style, make a finding of it.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import polars as pl

from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Quiet
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.reports import rules
from ghoulash_lab.reports.bench import Bench, Options, Table, first_games
from ghoulash_lab.reports.claims import (
    ABOVE,
    BELOW,
    IN_DOUBT,
    MAIN,
    MIX,
    STYLE,
    Claim,
    Trial,
    over_mixes,
)
from ghoulash_lab.reports.exhibits import ALARM, CALM, OPEN, POINTS, SHARES, Intervals, Row
from ghoulash_lab.reports.topics import edges, name_of
from ghoulash_lab.studies.data import StudyData
from ghoulash_lab.studies.estimates import RISK, SHARE, Interval, Mean, means
from ghoulash_lab.studies.questions.cards import judge_worth
from ghoulash_lab.studies.report import in_words
from ghoulash_lab.studies.verdicts import opening, points_text, share_text

WHY, CARDS, CHANGE = "why", "cards", "best small change"

# Weights in the budget: of each change in a search, and of each table in a confirmation.
PART, CARD, STEP = 1.5, 1.8, 1.2
FRESH, FRESH_MIX = 1.1, 0.14
# A confirmation that is in doubt goes on to so many times the games, if the budget allows.
SECOND_LOOK = 3
MIXES_TRIED = 8
# So many of the small changes are searched again, with a second look's games.
FINALISTS = 3
CARDS_READ = 0.35
# A card is left unplayed if no bot plays more than this share of its copies.
SELDOM = 0.05

# The games before and after each change of one experiment.
Pairs = Sequence[tuple[StudyData, StudyData]]


@dataclass(frozen=True)
class Experiment:
    """One change to the rules, or for a card, one for each character who has it."""

    name: str
    changes: Sequence[Options]
    effect: Callable[[Pairs], Mean]


class Lead(NamedTuple):
    """The winner of a search. `word` fills in its claim, once there are fresh games."""

    claim: Claim
    experiment: Experiment
    word: Callable[[Claim, Pairs], None]


def search(bench: Bench, experiments: Sequence[Experiment], weight: float) -> list[Pairs]:
    found = []
    for count in dict.fromkeys(len(each.changes) for each in experiments):
        alike = [each for each in experiments if len(each.changes) == count]
        changes = [change for each in alike for change in each.changes]
        tables = [(change, bench.quick, "search") for change in ({}, *changes)]
        before, *afters = bench.play(tables, weight / count)
        for place, each in enumerate(alike):
            pairs = [(before, after) for after in afters[place * count :][:count]]
            found.append((experiments.index(each), pairs))
    return [pairs for _, pairs in sorted(found, key=lambda item: item[0])]


def confirm(bench: Bench, lead: Lead, mixes: Sequence[Options], claims: list[Claim]) -> None:
    """The claim joins `claims` as soon as the main bot has tried it."""
    claim, experiment, word = lead
    changes = experiment.changes

    def trial(kind: str, bot: str, pairs: Pairs, name: str = "") -> Trial:
        games = sum(len(after) for _, after in pairs)
        return Trial(kind, bot, games, [experiment.effect(pairs)], name, looks=2)

    def looks(tables: Sequence[Table], weight: float) -> Iterator[list[StudyData]]:
        """The caller puts the deciding trial last."""
        earlier = list(claim.trials)
        yield bench.play(tables, weight)
        is_worth_it = not earlier or claim.is_shown
        is_open = claim.verdict(claim.trials[-1]) == IN_DOUBT
        if is_worth_it and is_open and bench.can_afford(tables, weight * SECOND_LOOK):
            studies = bench.play(tables, weight * SECOND_LOOK)
            claim.trials = earlier
            yield studies

    for bot in bench.bots:
        tables = [(change, bot, "confirmation") for change in ({}, *changes)]
        for before, *afters in looks(tables, FRESH / len(changes)):
            pairs = [(before, after) for after in afters]
            claim.trials.append(trial(MAIN if bot == bench.main else STYLE, bot, pairs))
            if bot == bench.main:
                word(claim, pairs)
                claims += [] if claim in claims else [claim]
    tables = []
    for number, mix in enumerate(mixes[:MIXES_TRIED], 1):
        # The values that the experiment is about stay as they are. Its changes take turns.
        change = changes[number % len(changes)]
        rest = {name: value for name, value in mix.items() if name not in change}
        sides = [rest, {**rest, **change}]
        if all(rules.allows(bench.game, side) for side in sides):
            tables += [(side, bench.quick, f"mix {number}") for side in sides]
    for studies in looks(tables, FRESH_MIX) if tables else ():
        played = zip(tables[::2], studies[::2], studies[1::2], strict=True)
        found = [trial(MIX, bot, [(a, b)], name) for (_, bot, name), a, b in played]
        claim.trials += [*found, over_mixes(found)]
    claim.is_finished = bool(tables) or not rules.stand_ins(bench.design)


def _loss(holder_of: Callable[[StudyData], str]) -> Callable[[Pairs], Mean]:
    """The win rate that a character loses by a change."""

    def effect(pairs: Pairs) -> Mean:
        rows = []
        for before, after in pairs:
            who = holder_of(after)
            had, has = (study.games.filter(character=who) for study in (before, after))
            rows.append(had.select("deal", loss=pl.col("share") - has["share"]))
        return means(pl.concat(rows), pl.col("loss"))[()]

    return effect


def _search_chart(bench: Bench, title: str, key: str, found: Mapping[str, Mean]) -> Intervals:
    rows = []
    for name, worth in sorted(found.items(), key=lambda item: -item[1].value):
        interval = worth.interval(RISK / len(found))
        is_small = interval.within(bench.margin)
        look = CALM if is_small else ALARM if interval.sign else OPEN
        word = "small" if is_small else judge_worth(interval, bench.margin)
        rows.append(Row(opening(name), interval, look, word.removesuffix(" yet")))
    games = how_many(max(worth.count for worth in found.values()), "game")
    key += (
        f" From a search of {games} each between {bench.quick} bots, with intervals that hold "
        f"together. Shaded: within {100 * bench.margin:g} points."
    )
    return Intervals(title, key, POINTS, rows, 0, (-bench.margin, bench.margin))


def _source(bench: Bench, experiment: Experiment) -> str:
    """So that a stand-in cannot pass as printed."""
    fact = bench.game.facts.get(next(iter(experiment.changes[0])))
    words = {
        Provenance.STAND_IN: " The present value is our stand-in, not a printed one.",
        Provenance.PRINTED: " The present value is a printed one.",
    }
    return words.get(fact.provenance, "") if fact else ""


def _sureness(mean: Mean) -> float:
    """In standard errors. A change that moved no game has none."""
    return mean.value / mean.error if mean.error else 0


# Why


def parts_of(bench: Bench, character: str) -> list[Experiment]:
    rivals = [name for name in dict.fromkeys(bench.design.characters) if name != character]
    table = next(game for game in bench.design.tables if character in game.scorer().characters())
    found = []
    for kind, name, options in table.scorer().traits(character, rivals):
        if options and rules.allows(bench.game, options):
            if kind == "card":
                card = next(iter(options)).rpartition(".")[2]
                name = name.replace(f"the card {card}", f"own {rules.card_name(table, card)}")
            found.append(Experiment(name, [options], _loss(lambda _: character)))
    return found


def why(bench: Bench, standing: Claim) -> Iterator[Lead]:
    """The part that does most to make a character as strong, or as weak, as it is."""
    if not (parts := parts_of(bench, standing.character)):
        return
    name = name_of(bench, standing.character)
    side = 1 if standing.interval(standing.trials[0]).estimate > 0 else -1
    searched = zip(parts, search(bench, parts, PART), strict=True)
    worths = {part.name: part.effect(pairs) for part, pairs in searched}
    part = max(parts, key=lambda part: side * _sureness(worths[part.name]))
    key = "The win rate with the part, less that without it or with the others' usual value."
    chart = _search_chart(bench, f"What each part of {name} is worth.", key, worths)

    def word(claim: Claim, pairs: Pairs) -> None:
        does = f"{'lifts' if side > 0 else 'holds'} {name}{' back' * (side < 0)}"
        claim.headline = f"What {does} is {part.name}"
        if not claim.is_shown:
            claim.headline = f"What {does} may be {part.name}"
        claim.statement = (
            f"Of {how_many(len(parts), 'part')} of {name}, this one stood out. On fresh deals "
            f"between {bench.main} bots it changes {name}'s win rate by "
            f"{points_text(claim.interval(claim.trials[0]))}.{_source(bench, part)}"
        )
        for row in chart.rows:
            if row.interval.sign and row.label != opening(part.name):
                claim.statement += (
                    f" In the search by {bench.quick} bots, {row.label} was worth "
                    f"{points_text(row.interval)}."
                )

    figure = f"What {part.name} adds to {name}'s win rate, in points"
    band = ABOVE if side > 0 else BELOW
    claim = Claim(WHY, "", "", figure, POINTS, band, bench.margin, exhibits=[chart])
    claim.parents = [standing] if standing.band == band else []
    yield Lead(claim, part, word)


# Cards


def cards_of(bench: Bench) -> dict[str, Experiment]:
    """Every copy of a card comes out of one deck, so the others would be drawn in its place."""
    game, holders = bench.game, dict[str, dict[str, Options]]()
    for table in bench.design.tables:
        for who, deck in table.scorer().decks().items():
            for card in deck:
                holders.setdefault(card, {})[who] = game.scorer().without(game.facts, who, card)
    found = {}
    for card, changes in holders.items():
        if legal := {who: each for who, each in changes.items() if rules.allows(game, each)}:
            effect = _loss(lambda after, legal=legal: _deprived(after, legal))  # type: ignore[misc]
            found[card] = Experiment(rules.card_name(game, card), list(legal.values()), effect)
    return found if len(set(bench.design.characters)) > 1 else {}


def _deprived(study: StudyData, changes: Mapping[str, Options]) -> str:
    options = study.game.options.items()
    return next(who for who, change in changes.items() if change.items() <= options)


def cards(bench: Bench, tables: Mapping[str, StudyData]) -> Iterator[Lead]:
    """Of the cards that clearly help, the best for each copy. And the likeliest to be useless."""
    tried = cards_of(bench)
    searched = zip(tried.items(), search(bench, list(tried.values()), CARD), strict=True)
    worths = {card: each.effect(pairs) for (card, each), pairs in searched}
    cast = set(bench.design.characters)
    copies = {card: max(rules.copies(bench.game, who, card) for who in cast) for card in tried}
    key = "The holder's win rate with the card, less that with every copy out of that one deck."
    named = {f"{tried[card].name} ×{copies[card]}": worths[card] for card in tried}
    chart = _search_chart(bench, "What each card is worth.", key, named)
    played = _plays(bench, tables)
    sides = {card: worth.interval(RISK / len(worths)).sign for card, worth in worths.items()}
    unplayed = [
        card
        for card in tried
        if (rates := [each[card].value for each in played.values() if card in each])
        and max(rates) <= SELDOM
    ]
    helpful = [card for card in tried if sides[card] > 0]
    best = max(tried, key=lambda card: _sureness(worths[card]))
    best = max(helpful, key=lambda card: worths[card].interval().low / copies[card], default=best)
    harmful = [card for card in tried if sides[card] < 0]
    worst = min(harmful or unplayed or tried, key=lambda card: worths[card].interval().high)

    def worth_text(card: str, claim: Claim) -> str:
        title = bench.game.facts.get(f"cards.{card}.title")
        is_ours = title and title.provenance is Provenance.STAND_IN
        return (
            f"Between {bench.main} bots, a deck with {how_many(copies[card], 'copy', 'copies')} of "
            f"{tried[card].name}{' (a card that we invented)' * bool(is_ours)} changes its owner's "
            f"win rate by {points_text(claim.interval(claim.trials[0]))}, against one with none."
        )

    def others(card: str, side: int) -> str:
        names = [tried[each].name for each in tried if each != card and sides[each] == side]
        said = "helped" if side > 0 else "did worse than the cards drawn instead"
        return (
            f" In the search by {bench.quick} bots, {in_words(names)} {said} too." if names else ""
        )

    def strong(claim: Claim, pairs: Pairs) -> None:
        name, limit = tried[best].name, f"{100 * bench.margin:g} points a copy"
        each = Interval(*(end / copies[best] for end in claim.interval(claim.trials[0])))
        if not claim.is_shown:
            claim.headline = "No card is shown to be too strong"
            judged = f"It stood out most in a search of {how_many(len(tried), 'card')}."
        elif each.low > bench.margin:
            claim.headline, judged = f"{name} is too strong", f"That is over our limit of {limit}."
            # The other trials must bear out the headline, and not only that the card helps.
            claim.band, claim.slack = (bench.margin * copies[best], math.inf), 0
        else:
            claim.headline, judged = (
                f"{name} is a strong card",
                "We cannot tell whether that is over",
            )
            judged = "That is under" if each.high < bench.margin else judged
            judged += f" the {limit} at which we call a card too strong."
        claim.statement = f"{worth_text(best, claim)} {judged}{others(best, 1)}"

    def weak(claim: Claim, pairs: Pairs) -> None:
        name = tried[worst].name
        claim.headline = f"{name} adds little or nothing"
        if not claim.is_shown:
            claim.headline = "No card is shown to be useless"
        elif claim.band == BELOW:
            claim.headline = f"A deck is better without {name}"
        doubt = " It was the likeliest in the search." * (not claim.is_shown)
        claim.statement = worth_text(worst, claim) + doubt + others(worst, -1)
        if unplayed:
            claim.statement += (
                f" The bots hardly ever play {in_words(tried[card].name for card in unplayed)}, "
                "which may say more about the bots than about the cards."
            )

    def claim_for(card: str, band: tuple[float, float], slack: float) -> Claim:
        figure = f"What {tried[card].name} adds to its holder's win rate, in points"
        return Claim(CARDS, "", "", figure, POINTS, band, slack)

    claim = claim_for(best, ABOVE, bench.margin)
    claim.exhibits.append(chart)
    yield Lead(claim, tried[best], strong)
    if worst != best:
        claim = claim_for(worst, (-math.inf, bench.margin), bench.margin / 3)
        if harmful:
            claim = claim_for(worst, BELOW, bench.margin)
        rows = [
            [each.name, *(_rate_text(rates.get(card)) for rates in played.values())]
            for card, each in tried.items()
        ]
        note = (
            "The share of the copies drawn that each bot played. This describes the bots: a card "
            "that they leave unplayed may be worth more to a person."
        )
        claim.exhibits += [Quiet(note), PageTable(["Card", *played], rows, "<")]
        yield Lead(claim, tried[worst], weak)


def _plays(bench: Bench, tables: Mapping[str, StudyData]) -> dict[str, dict[str, Mean]]:
    """For each bot and kind of card, the share of the copies that came to hand that it played."""
    found, kind_of = {}, bench.game.scorer().kind_of
    for bot, study in tables.items():
        moves = first_games(study, bench.size(CARDS_READ)).tables["cards"]
        kinds = {card: kind_of(card) for card in moves["card"].unique()}
        came = pl.col("event").is_in(["drawn", "stolen"])
        place = pl.int_range(pl.len()).over("game", "seat", "card")
        copies = (
            moves.with_columns(pl.col("card").replace(kinds))
            .with_columns(plays=(pl.col("event") == "played").sum().over("game", "seat", "card"))
            .filter(came)
        )
        shares = means(copies, place < pl.col("plays"), ["card"], SHARE)
        found[bot] = {card: share for (card,), share in shares.items()}
    return found


def _rate_text(rate: Mean | None) -> str:
    return "{:.0%} ({:.0%} to {:.0%})".format(*rate.interval()) if rate else "never drawn"


# The best small change


def imbalance(found: Iterable[float]) -> float:
    """Of all the edges together. Squares make the furthest out count for most."""
    return math.hypot(*found)


def distance(one: Mean, other: Mean) -> Mean:
    """Whichever is ahead, so that a change which overshoots gains nothing by it."""
    return _magnitude(one.minus(other))


def _magnitude(gap: Mean) -> Mean:
    sign = math.copysign(1, gap.value)
    return Mean(sign * gap.value, gap.count, gap.deals, sign * gap.pulls)


def change(
    bench: Bench, faults: Sequence[Claim], tables: Mapping[str, StudyData]
) -> Iterator[Lead]:
    """One number moved by one: of the user's own character, or of the weakest or the strongest."""
    factor, game = "character" if faults[0].character else "seat", bench.game
    now = {bot: edges(study, factor) for bot, study in tables.items()}
    ranked = sorted(now[bench.main], key=lambda who: now[bench.main][who].value)
    weakest, strongest = ranked[0], ranked[-1]
    own = faults[0].character if bench.interest(faults[0].character) else ""
    steps = list(rules.steps(game, own, faults[0].band == BELOW)) if own else []
    if not steps:
        own, steps = "", [*rules.steps(game, weakest, True), *rules.steps(game, strongest, False)]
    ends: list[str | int] = [own] if own else [strongest, weakest]

    def gain(pairs: Pairs) -> Mean:
        before, after = (
            _magnitude(each[own]) if own else distance(each[strongest], each[weakest])
            for each in (edges(study, factor) for study in pairs[0])
        )
        return before.minus(after)

    def left_by(pairs: Pairs) -> float:
        """What the change does under the quick bot is added to the edges under each style."""
        had, has = (edges(study, factor) for study in pairs[0])
        left = {
            bot: imbalance(
                edge.value + has[who].value - had[who].value
                for who, edge in e.items()
                if own in ("", who)
            )
            for bot, e in now.items()
        }
        return left[bench.main] + math.fsum(left.values()) / len(left)

    def in_order(field: Sequence[Experiment], weight: float) -> list[Experiment]:
        left = list(map(left_by, search(bench, field, weight)))
        return [field[place] for place in sorted(range(len(field)), key=left.__getitem__)]

    tried = [
        Experiment(
            f"{'raise' if new > old else 'lower'} {rules.option_name(game, option)} "
            f"from {old} to {new}",
            [{option: new}],
            gain,
        )
        for option, old, new in steps
    ]
    if not tried:
        return
    tried = in_order(tried, STEP)
    tried[:FINALISTS] = in_order(tried[:FINALISTS], STEP * SECOND_LOOK)
    best, rival = tried[0], "a fair share" if own else name_of(bench, weakest)
    gap = f"the gap between {name_of(bench, ends[0])} and {rival}"

    def word(claim: Claim, pairs: Pairs) -> None:
        rows = []
        rates = [{rate.key[0]: rate for rate in study.rates([factor])} for study in pairs[0]]
        for who in ranked:
            for when, found, look in zip(("now", "changed"), rates, (OPEN, CALM), strict=True):
                rows.append(Row(name_of(bench, who), found[who].interval, look, note=when))
        moved = "; ".join(
            f"{name_of(bench, who)} goes from {share_text(rates[0][who].interval)} to "
            f"{share_text(rates[1][who].interval)}"
            for who in ends
        )
        # Who looks furthest out is partly luck, so these intervals hold for everybody at once.
        left = [(rate.edge_interval, who) for who, rate in rates[1].items()]
        widest = max(max(-edge.low, edge.high) for edge, _ in left)
        rest = f"An edge of up to {math.ceil(100 * widest)} points may remain for some {factor}."
        if still := [name_of(bench, who) for edge, who in left if edge.sign]:
            rest += f" It is clear that one does for {in_words(still)}."
        before, after = (imbalance(rate.edge.value for rate in each.values()) for each in rates)
        claim.backfires = after > before
        among = f"of {how_many(len(tried), 'change')} that move one number by one"
        among += f" for {name_of(bench, own)}" if own else ""
        claim.headline, lead = opening(best.name), f"This was the best {among}."
        if not claim.is_shown:
            claim.headline = "No small change is confirmed"
            lead = f"The most promising {among} was to {best.name}."
        claim.statement = (
            f"{lead} On fresh deals between {bench.main} bots, it narrows {gap} by "
            f"{points_text(claim.interval(claim.trials[0]))}"
            f"{', but leaves the whole table no fairer' * claim.backfires}. {moved}. "
            f"{rest}{_source(bench, best)}"
        )
        fair = rates[0][weakest].fair
        whom = name_of(bench, own) if own else f"every {factor}"
        key = f"{how_many(len(pairs[0][0]), 'fresh game')} of each, between {bench.main} bots."
        band = fair - bench.margin, fair + bench.margin
        claim.exhibits = [
            Intervals("Win rates without the change and with it.", key, SHARES, rows, fair, band),
            Quiet(
                f"Changes were ranked by how fair they would leave {whom}, under all the "
                "styles. The others, with the most promising first: "
                f"{'; '.join(each.name for each in tried[1:]) or 'none'}."
            ),
        ]

    claim = Claim(CHANGE, "", "", f"How far {gap} narrows, in points", POINTS, ABOVE)
    claim.parents = [each for each in faults if each.character in ("", *ends)]
    yield Lead(claim, best, word)
