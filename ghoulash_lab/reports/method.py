"""An audit written up: its findings in order, how they were reached, and the code to repeat it."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from ghoulash_lab.files import release
from ghoulash_lab.probability.numerals import how_many
from ghoulash_lab.probability.page import PageTable, Part, Quiet, Text
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.reports import experiments, rules, topics
from ghoulash_lab.reports.bench import Bench, Options
from ghoulash_lab.reports.claims import ABOVE, BELOW, Claim
from ghoulash_lab.reports.contents import DEPENDS, HOLDS, UNKNOWN, Conclusion, Contents, Section
from ghoulash_lab.reports.document import Document
from ghoulash_lab.reports.exhibits import Code
from ghoulash_lab.reports.names import Names
from ghoulash_lab.studies.design import COMPLETE, INTERRUPTED
from ghoulash_lab.studies.estimates import INTERVAL, frame
from ghoulash_lab.studies.report import in_words

_ORDER = (
    *(topics.CHARACTERS, experiments.WHY, topics.SEATS, topics.WINS, experiments.CHANGE),
    *(topics.LENGTH, topics.DEATHS, topics.COMEBACKS, experiments.CARDS),
)
_STYLES = {
    "expert": "a strong player",
    "greedy": "sound rules of thumb",
    "careless": "greedy, with one choice in three at random",
    "casual": "like a newcomer",
    "spoiler": "always challenges",
    "friendly": "never challenges",
    "cautious": "fights only with a strong hand",
    "bully": "picks on the weakest",
}
_DEALS = {
    "tables": "The game as it stands, under each style",
    "search": "The searches",
    "confirmation": "Fresh deals for the winners of the searches",
}
_LABELS = (
    "“Holds throughout” means that a finding was confirmed under every style and on the average "
    "of the mixes, and that no mix or value overturned it. That is not a proof for every "
    "possible box. “Depends” means that it was confirmed under the main bot, and that the style "
    "or value named overturned it. “Not yet known” means that the games were too few to say: "
    "a style or the average is in doubt, or a lone value or two mixes point the other way.",
    "A trial confirms a finding if its whole 95% interval lies in the shaded part of the chart. It "
    "overturns one if it clearly differs from the game as it stands and, allowing for the number "
    "of trials, lies outside that part or at its very edge. Fairness is overturned by an edge "
    "that is clearly real and is measured beyond the margin. Where the games chose the seat or the "
    "character to speak of, the main trial allows for that choice. Each finding has its own 95%: "
    "there is no allowance across findings.",
    f"“About” allows {topics.LENGTH_LEEWAY:.0%} either way for a length, and "
    f"{100 * topics.SHARE_LEEWAY:g} points for a share (down to {100 * topics.LEAST_LEEWAY:g} near "
    "none or all). Comebacks are common if "
    f"{topics.COMMON:.0%} of the winners or more were behind at halfway. One bot takes every seat "
    "of a table. A deal is one shuffle, played once for each rotation of any characters, and "
    "intervals count deals, not games.",
)
_EXPERIMENTS = (
    "What a change, a card or a part of a character is worth comes from playing the same deals "
    "with it and without it, and never from who happened to draw it. A search of many changes "
    "flatters its winner, so the winner is played again on fresh deals, and only those decide its "
    "label. A trial in doubt may go on to three times the games, so these intervals are at 97.5%. "
    "The bots were not trained again for any change."
)


def missing(stopped: str, unplayed: Sequence[str], unaffordable: Mapping[str, int]) -> str:
    said = []
    if stopped != COMPLETE:
        cause = "was interrupted" if stopped == INTERRUPTED else "lost a worker again and again"
        said.append(f"This audit {cause}. Unfinished or missing: {'; '.join(unplayed)}.")
    if unaffordable:
        needs = (f"{name} (needs games={games})" for name, games in unaffordable.items())
        said.append(f"The budget of games was too small for: {'; '.join(needs)}.")
    return " ".join(said)


def document(
    bench: Bench,
    claims: Sequence[Claim],
    mixes: Sequence[Options],
    title: str | None,
    stopped: str,
    left_out: str,
) -> Document:
    game = bench.game
    claims = sorted(claims, key=lambda claim: _ORDER.index(claim.topic))
    findings = [claim.conclusion() for claim in claims]
    code, advice = _code(bench)
    if stopped != COMPLETE:
        advice += " It plays the whole audit, and not only the part that is here."
    seeds = [
        [words, str(bench.seeds[name])] for name, words in _DEALS.items() if name in bench.seeds
    ]
    is_experiment = any(claim.read is None for claim in claims)
    method = [
        Section("The labels", list(map(Text, _LABELS))),
        *[Section("The experiments", [Text(_EXPERIMENTS)])] * is_experiment,
        Section("Rules and assumptions", [*rules.rules_parts(game), *_assumptions(bench, mixes)]),
        Section(
            "To repeat it", [Text(advice), Code(code), PageTable(["Deals", "Seed"], seeds, "<")]
        ),
    ]
    byline = (
        f"{how_many(bench.played, 'simulated game')} for {how_many(game.players, 'player')}. "
        f"Seed {bench.lab.seed}. Ghoulash Lab {release()}."
    )
    contents = Contents(
        *(
            "Balance report",
            title or game.title,
            byline,
            _preface(bench, claims, findings, left_out),
        ),
        *(findings, [finding.evidence for finding in findings], method, left_out),
    )
    rows = [(number, *row) for number, claim in enumerate(claims, 1) for row in claim.rows()]
    texts = dict.fromkeys(("figure", "kind", "trial", "bot"), str)
    trials = frame(rows, {"finding": int, **texts, **INTERVAL, "verdict": str, "games": int})
    return Document(contents, code, stopped, trials, rules.files_of(game))


def _preface(
    bench: Bench, claims: Sequence[Claim], findings: Sequence[Conclusion], left_out: str
) -> list[Part]:
    counts = Counter(finding.label for finding in findings)
    words = {
        HOLDS: ("holds throughout", "hold throughout"),
        DEPENDS: ("depends on a style or a value", "depend on a style or a value"),
        UNKNOWN: ("is not yet known", "are not yet known"),
    }
    tally = [
        f"{counts[each]} {said[counts[each] > 1]}" for each, said in words.items() if counts[each]
    ]
    shown = {c.topic: c.headline for c in reversed(claims) if c.is_shown}
    news = [claim.headline for claim in _leading_characters(bench, claims)]
    news += [shown[topic] for topic in (experiments.WHY, topics.SEATS) if topic in shown]
    if mend := shown.get(experiments.CHANGE):
        news.append(f"The best small change is to {mend[0].lower()}{mend[1:]}")
    is_guessed = any(each.provenance is Provenance.STAND_IN for each in bench.design.assumptions)
    given = f"between {bench.main} bots" + " and with our stand-ins" * is_guessed
    said = f"In short, {given}: {'. '.join(news)}. " if news else ""
    said += f"Of {how_many(len(findings), 'finding')}, {in_words(tally)}."
    is_sought = not left_out and bench.game.players > 1
    if is_sought and experiments.CHANGE not in (claim.topic for claim in claims):
        said += " No change is proposed: we found no imbalance that one number bears on."
    main, *others = (
        f"{name} ({_STYLES[name]})" if isinstance(bot, str) and name in _STYLES else name
        for name, bot in bench.bots.items()
    )
    styles = f" Each finding is tried again under {in_words(others)}." if others else ""
    notes = (
        f"Bots played these games, not people. The main bot is {main}.{styles} Brackets hold 95% "
        "intervals, and a point is one percentage point."
    )
    if is_guessed:
        notes += " Some values are stand-ins, which we invented where the printed ones are lost."
        if rules.stand_ins(bench.design):
            notes += " A mix is a box in which they are drawn afresh from their plausible ranges."
        else:
            notes += " None of them has a range to vary, so the labels speak only of styles."
    if changes := rules.changes_text(bench.game):
        return [Text(f"This is not the usual box. It has {changes}."), Text(said), Quiet(notes)]
    return [Text(said), Quiet(notes)]


def _leading_characters(bench: Bench, claims: Sequence[Claim]) -> list[Claim]:
    """The user's own, the strongest and the weakest."""
    told = [claim for claim in claims if claim.topic == topics.CHARACTERS]
    sides = ([claim for claim in told if claim.band == band] for band in (ABOVE, BELOW))
    ends = [max(side, key=lambda c: abs(c.interval(c.trials[0])[0])) for side in sides if side]
    return [
        claim
        for claim in told
        if claim in ends
        or bench.interest(claim.character)
        or (claim.is_shown and not claim.character)
    ]


def _assumptions(bench: Bench, mixes: Sequence[Options]) -> list[Part]:
    parts = rules.assumption_parts(bench.design.assumptions, Names([bench.game]))
    if not mixes:
        return [*parts, Text("No stand-in was varied.")]
    ranges: dict[str, list[str]] = {}
    for name, fact in rules.stand_ins(bench.design).items():
        owner, _, words = rules.option_name(bench.game, name).rpartition("'s ")
        words = re.sub("^(the )?(number of |option )?", "", words)
        low, high = fact.plausible or (0, 0)
        ranges.setdefault(owner or "The game", []).append(
            f"{words}: {fact.value} ({low} to {high})"
        )
    rows = [[owner, "; ".join(values)] for owner, values in ranges.items()]
    how = (
        f"The {bench.quick} bot played {how_many(len(mixes), 'mix', 'mixes')}, each on its own "
        f"deals. The values that the mixes pointed to were then tried alone by {bench.main}, at an "
        "end of their range, so a value that is not named may still matter. One that raises a "
        "doubt goes on to three times the games, so their intervals are at 97.5%. "
        "Mixes do not count for "
        f"a finding that {bench.quick} overturns anyway. Stand-ins with no range, such as maps, "
        "and the author's own values were never varied."
    )
    return [*parts, Text(how), PageTable(["Of", "Stand-in (and its range)"], rows, "<<")]


def _code(bench: Bench) -> tuple[str, str]:
    """The call, and what to say of it."""
    advice = "With this release, this code gives the same figures on any number of cores. "
    advice += "Every other seed comes from the one in it."
    bots = [
        repr(str(bot)) if isinstance(bot, str) else re.sub(r"\W|^(?=\d)", "_", name)
        for name, bot in bench.bots.items()
    ]
    if own := [bot for bot in bots if bot.isidentifier()]:
        advice += f" First define {in_words(own)}, which the report cannot hold."
    if not (game := rules.game_code(bench.game)):
        advice += " First define game, which no call of ours gives."
    aim = f" character={bench.aim!r}," if bench.aim else ""
    return (
        "import ghoulash_lab as gl\n\n"
        + (f"game = {game}\n" if game else "")
        + f"report = gl.report(\n    game, bots={bots[0]}, styles=[{', '.join(bots[1:])}],\n"
        f"    games={bench.budget}, margin={bench.margin}, seed={bench.lab.seed},{aim}\n)"
    ), advice
