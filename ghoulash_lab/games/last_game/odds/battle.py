"""One battle: will the hand still beat the Ghoul after a challenge?"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from copy import copy
from dataclasses import replace
from fractions import Fraction
from itertools import islice
from math import prod
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import OptionError, known_keywords, shown, unboxed
from ghoulash_lab.games.last_game.odds.cards import MATCH, Draw, Hand
from ghoulash_lab.games.last_game.odds.fight import (
    NAMED,
    TABLE,
    Challenge,
    Fight,
    Opponent,
    Play,
    count_of,
)
from ghoulash_lab.games.last_game.odds.position import FACE_DOWN, NEEDS_A_VIEW, Position, Target
from ghoulash_lab.games.last_game.odds.row import MAX_BATTLES, Row, RowChance
from ghoulash_lab.games.last_game.odds.typed import OPTIONS, Typed, read_position
from ghoulash_lab.probability import Chance, charts
from ghoulash_lab.probability.distribution import columns_of
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.numerals import fraction, how_many, listed, percent, ratio, whole
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np
    from matplotlib.axes import Axes

    from ghoulash_lab.bots import BotLike
    from ghoulash_lab.engine.protocol import AnyGame, View
    from ghoulash_lab.files import FilePath
    from ghoulash_lab.probability.model import Outcomes

TypedCards = str | Iterable[int | str]
Strength = int | str | Sequence[int | str]


@known_keywords
def beat_ghoul(
    hand: TypedCards | View,
    strength: Strength | None = None,
    *,
    character: str | None = None,
    combat: int | None = None,
    opponents: int | str | Sequence[str] | None = None,
    challenge: TypedCards = "strongest",
    deck: Mapping[str, int] | Mapping[int, int] | None = None,
    hand_size: int | None = None,
    challenge_size: int | None = None,
    seen: TypedCards | None = None,
    game: AnyGame | FilePath | None = None,
    table: Sequence[BotLike | None] | None = None,
) -> BattleChance | RowChance:
    """The chance that a hand wins a battle in The Last Game on Earth. A tie loses.

    Args:
        hand: Your cards: "3 3 2", "3,2*,Parry", "1 Heavy Artillery" or a list. Or a view, such as
            `match.view(0)`, which settles every option but `strength`, `challenge` and `table`.
        strength: The Ghoul's strength, not its Victory Points. Or "face-down", for the chance if
            a face-down token is a Ghoul. With a view: also a square, or nothing for its battle.
            A list is battles in a row from a typed hand, played as well as it can be to win all.
        character: Whose Initial Combat and specialty to use. By default, Lake's.
        combat: An Initial Combat in place of the character's.
        opponents: How many might challenge, from 0 to 3 (by default 1), or their characters.
        challenge: Who challenges: "none", the "first" who holds a Value card, or the "strongest".
            Or the cards that were played, such as "3 2". With a view, "table" gives the forecast.
        deck: Each opponent's deck. By default, `{"1": 10, "2": 8, "3": 6, "other": 26}`.
        hand_size: How many cards make a full hand.
        challenge_size: The most cards in a challenge.
        seen: The tokens already turned up, such as "4 4 6 hole".
        game: Your own box: a game, or the path of its file.
        table: With a view, the style of each seat: a bot's name, or None if it is not known.

    >>> beat_ghoul("3 3 2", strength=5)
    Chance(191753/756700, 25.34%; unchallenged 100%)
    """
    own = ("hand", "strength")
    values = (character, combat, opponents, challenge, deck, hand_size, challenge_size, seen, game)
    options = dict(zip(OPTIONS, (*values, table), strict=True))
    position = read_position("beat_ghoul", hand, options, own, fighting=strength is None)
    if strength is None and isinstance(position, Typed):
        raise OptionError(
            f"Give the Ghoul's strength too, or {FACE_DOWN!r}. "
            f"Those in the box are {listed(position.facts.under('ghouls'))}."
        )
    return chance_against(position, strength)


def several(name: str, items: object, most: int, least: int = 1) -> list[Any] | None:
    """The items of a list, an array or the like. None for anything else, such as a word."""
    items = unboxed(items)
    if not isinstance(items, Iterable) or isinstance(items, str | bytes | Set | Mapping):
        return None
    if not least <= len(found := list(islice(items, most + 1))) <= most:
        raise OptionError(f"{name} must list from {least} to {most:,}, not {shown(items)}.")
    return found


def chance_against(position: Position, strength: object) -> BattleChance | RowChance:
    strengths = several("strength", strength, MAX_BATTLES)
    if strengths and any(each is None for each in strengths):
        raise OptionError(f"strength has a None in {shown(strength)}. Write {FACE_DOWN!r}.")
    targets = [position.ghoul(each) for each in strengths or [strength]]
    if len(targets) == 1:
        return BattleChance(Battle(position, targets[0]))
    if not isinstance(position, Typed):
        raise OptionError(
            "A view tells what the opponents hold for the next battle only. For battles in a row, "
            "pass view.hand, with character= and opponents=."
        )
    return RowChance(Row(position, targets))


def cards_dealt(challenge: Challenge) -> int:
    return sum(draw.size for opponent in challenge.opponents for draw in opponent.draws)


class Battle:
    def __init__(self, position: Position, target: Target) -> None:
        self.position = position
        self.target = target
        self.fight = position.fight(target)
        self.power = position.hand.power

    def question(self) -> str:
        return f"Chance to beat {self.target.title}"

    def given(self) -> str:
        return self.position.given(self.position.holding())

    def assumptions(self) -> Iterator[Assumption]:
        return self.position.battle_assumed(self.target, self.position.hand)

    def working(self) -> Iterator[Part]:
        return battle_steps(self.fight, self.position.hand)

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        from ghoulash_lab.games.last_game.odds import trials as dealt

        return dealt.battles(rng, self.fight, dealt.copies(self.position.hand, trials))

    def effort(self) -> int:
        return 1 + cards_dealt(self.fight.challenge)


class BattleChance(Chance):
    """The chance to win a battle, with the chance if nobody challenges beside it."""

    def __init__(self, battle: Battle) -> None:
        self._battle = battle
        super().__init__(battle.fight.chance(battle.power), battle)

    @property
    def unchallenged(self) -> Chance:
        return BattleChance(Battle(self._battle.position.unchallenged(), self._battle.target))

    @property
    def forecast(self) -> Chance:
        """That the battle is won as this table plays, where an opponent may well not challenge."""
        position = copy(self._battle.position)
        if isinstance(position, Typed):
            raise OptionError(NEEDS_A_VIEW)
        if position.challenge.model != NAMED:
            position.challenge = replace(position.challenge, model=TABLE)
        return BattleChance(Battle(position, self._battle.target))

    def __repr__(self) -> str:
        if not self._battle.fight.challenge.possible:
            return super().__repr__()
        return f"{super().__repr__()[:-1]}; unchallenged {percent(self.unchallenged.exact)})"

    def _findings(self) -> Iterator[Part]:
        yield from super()._findings()
        battle, fight = self._battle, self._battle.fight
        ghouls, tokens = count_of(fight.ghouls), count_of(battle.target.tokens)
        if ghouls < tokens:
            yield Text(
                f"That is if the token is a Ghoul, as {ghouls} of the {tokens} unseen are. The "
                f"chance to meet one and beat it is {percent(self.exact * ghouls / tokens)}."
            )
        if fight.challenge.possible:
            strength = fight.ghouls[0][0].amount
            total, needed = fight.total(battle.power, strength), fight.needed(strength)
            sums = f", with {total} against the {needed} needed"
            peace = percent(self.unchallenged.exact)
            yield Text(f"Unchallenged: {peace}{sums if len(fight.ghouls) == 1 else ''}.")
            if not isinstance(battle.position, Typed) and fight.challenge.model not in (
                NAMED,
                TABLE,
            ):
                yield Text(f"As this table plays: {percent(self.forecast.exact, 0)}.")

    def _draw(self, ax: Axes) -> None:
        fight, power = self._battle.fight, self._battle.power
        key = ("You win", "You lose")
        if len(fight.ghouls) == 1:
            spare = fight.spare(power, fight.ghouls[0][0].amount)
            bars = columns_of(fight.challenge.law(power[1]), Band(0, spare))
            charts.columns(ax, bars, "Points that the challenge takes off", key)
            return
        rows = [
            charts.Column(
                f"Strength {ghoul.amount} ({how_many(count, 'token')})",
                Fraction(fight.wins(power, ghoul.amount), fight.deals),
            )
            for ghoul, count in fight.ghouls
        ]
        charts.rows(ax, rows, "Chance to win")


# The working, in words and counts that a pupil can check with a calculator


def battle_steps(fight: Fight, hand: Hand) -> Iterator[Part]:
    """From the cards in a hand to its chance against each Ghoul."""
    yield Step("Add up your side")
    if matching := [card.title for card in hand if card.kind == MATCH]:
        yield Text(f"{matching[0]} raises your Initial Combat to the Ghoul's strength.")
    if len(fight.ghouls) == 1:
        yield from _one_ghoul(fight, hand, fight.ghouls[0][0].amount)
        return
    power = hand.power
    yield Sum(f"Value cards: {' + '.join(_terms(hand)) or 'none'} = {power[0]}")
    if fight.challenge.possible:
        yield Step("Count what a challenge takes off")
        yield from _parries(power[1])
        yield from taken_off(fight, [power[1]])
    yield Step("Take each Ghoul in turn")
    yield Text(f"{_tie(fight)}. You win if the challenge takes off no more than you have to spare.")
    rows = []
    for ghoul, count in fight.ghouls:
        spare = fight.spare(power, ghoul.amount)
        wins = percent(Fraction(fight.wins(power, ghoul.amount), fight.deals))
        total, margin = fight.total(power, ghoul.amount), spare if spare >= 0 else f"{-spare} short"
        rows.append([*map(str, (ghoul.amount, count, total, margin)), wins])
    yield PageTable(["Strength", "Tokens", "Your total", "To spare", "You win"], rows)
    terms = listed((f"{row[1]}×{row[-1]}" for row in rows), " + ")
    yield Sum(
        f"Against a Ghoul: ({terms})/{count_of(fight.ghouls)} = {percent(fight.chance(power))}"
    )


def taken_off(fight: Fight, parries: list[int]) -> Iterator[Part]:
    for strength, challenge in fight.forecasts:
        yield Text(f"Against a Ghoul of strength {strength}:")
        yield _taken_off_table(challenge, parries)
    if not fight.forecasts:
        yield _taken_off_table(fight.challenge, parries)


def _taken_off_table(challenge: Challenge, parries: list[int]) -> PageTable:
    """The chance of each loss of points, in a column for each number of Parries."""
    laws = [challenge.law(count) for count in parries]
    head = ["Takes off", *(f"With {how_many(count, 'Parry', 'Parries')}" for count in parries)]

    def row(points: int) -> list[str]:
        return [
            str(points),
            *(percent(Fraction(law.ways.get(points, 0), law.total)) for law in laws),
        ]

    return PageTable.of(head, sorted({points for law in laws for points in law.ways}), row)


def _tie(fight: Fight) -> str:
    return "A tie wins" if fight.ties_win else "A tie loses"


def _terms(hand: Hand) -> list[str]:
    values = (card for card in hand if card.kind > 0)
    return [c.title if c.title == str(c.kind) else f"{c.kind} ({c.title})" for c in values]


def _parries(parries: int) -> Iterator[Part]:
    if parries:
        held = how_many(parries, "Parry", "Parries")
        yield Text(f"You hold {held}. Each cancels the highest card still against you.")


def _one_ghoul(fight: Fight, hand: Hand, strength: int) -> Iterator[Part]:
    power, challenge = hand.power, fight.challenge
    total, spare = fight.total(power, strength), fight.spare(power, strength)
    yield Sum(f"{' + '.join([f'{total - power[0]} (Initial Combat)', *_terms(hand)])} = {total}")
    need = f"{_tie(fight)}, so you need {fight.needed(strength)}."
    if spare < 0:
        yield Text(f"{need} You are {-spare} short, even if nobody challenges.")
    elif not challenge.possible:
        yield Text(f"{need} You have enough, and nobody challenges.")
    else:
        points = how_many(spare, "point")
        yield Text(f"{need} You have {points} to spare, and lose to any larger challenge.")
        yield from _challenge_steps(challenge, power[1], spare)


def _challenge_steps(challenge: Challenge, parries: int, spare: int) -> Iterator[Part]:
    """From each opponent's hands to the chance that no more than `spare` points are taken off."""
    opponents = challenge.opponents
    if challenge.model == NAMED:
        (points,) = challenge.law(parries).ways
        yield Step("Take off the challenge")
        yield from _parries(parries)
        yield Text(f"It takes off {points}, so you {'win' if points <= spare else 'lose'}.")
        return
    safe: dict[Opponent, int] = {}
    for opponent in dict.fromkeys(opponents):
        plays = opponent.plays(challenge.size)
        harmless = [plays[p] for p in sorted(plays, reverse=True) if sum(p[parries:]) <= spare]
        safe[opponent] = sum(harmless)
        who = opponent.name or "one opponent"
        yield Step(f"Count {who}'s hands")
        if opponent.believed:
            what = (
                "what it would play, if anything"
                if challenge.model == TABLE
                else "its best challenge"
            )
            yield Text(
                f"Guesses at the hand are weighed by all that {who} was seen to do, and shared out "
                f"among {whole(opponent.hands)} equally likely hands. Sort them by {what}."
            )
        else:
            yield from _hands(opponent, challenge.size, first=len(safe) == 1)
        yield from _parries(parries if len(safe) == 1 else 0)
        yield _plays_table(opponent, challenge.size, parries, spare)
        yield Step("Add up the hands that you beat")
        if len(harmless) > 1:
            yield Sum(f"{listed(map(whole, harmless), ' + ')} = {whole(safe[opponent])}")
        yield Sum(f"Against {who}: {ratio(safe[opponent], opponent.hands)}")
    if len(opponents) > 1:
        yield Step(f"Allow for {len(opponents)} opponents")
        yield from (_strongest if challenge.model == "strongest" else _first)(challenge, safe)


def _hands(opponent: Opponent, size: int, first: bool) -> Iterator[Part]:
    parts = [
        f"{count} of {how_many(deck.size, 'card')} ({deck})"
        if count < deck.size
        else f"just {deck}"
        for deck, count in opponent.draws
    ]
    product = "×".join(f"C({deck.size},{count})" for deck, count in opponent.draws)
    notation = "C(n,k) is the number of ways to choose k cards from n. " if first else ""
    yield Text(
        f"The hand is {', and '.join(parts)}. {notation}So there are {product} = "
        f"{how_many(opponent.hands, 'hand')}, all equally likely."
    )
    if first:
        yield Text(
            f"Sort them by the best challenge that they hold, of up to {how_many(size, 'card')}. "
            "To count the hands with enough of a card, take away those with too few."
        )


def _plays_table(opponent: Opponent, size: int, parries: int, spare: int) -> PageTable:
    def row(case: tuple[Play, int]) -> list[str]:
        play, ways = case
        points = sum(play[parries:])
        otherwise = "card by card" if opponent.draws else "by weight"
        return [
            " ".join(map(str, play)) or "nothing",
            counting(opponent.draws[0], size, play) if len(opponent.draws) == 1 else otherwise,
            whole(ways),
            percent(Fraction(ways, opponent.hands)),
            str(points),
            "win" if points <= spare else "lose",
        ]

    head = ["Plays", "Counted as", "Hands", "Chance", "Takes off", "You"]
    return PageTable.of(
        head, sorted(opponent.plays(size).items(), reverse=True), row, align="<<>>><"
    )


def counting(draw: Draw, size: int, play: Play) -> str:
    """The formula for the number of hands whose best challenge is `play`."""
    deck, held = draw.deck, Counter(play)
    factors = [f"C({deck.values[value]},{count})" for value, count in held.items()]
    if not play or len(play) < min(size, draw.size):
        return "×".join([*factors, f"C({deck.others},{draw.size - len(play)})"])
    # The hand may hold more of the lowest card played, so that count is "at least".
    lowest = play[-1]
    copies = deck.values[lowest]
    lower = deck.others + sum(count for value, count in deck.values.items() if value < lowest)
    rest = draw.size - len(play) + held[lowest]
    too_few = (f"C({copies},{n})×C({lower},{rest - n})" for n in range(1, held[lowest]))
    enough = " − ".join([f"C({copies + lower},{rest})", f"C({lower},{rest})", *too_few])
    return "×".join([*factors[:-1], f"[{enough}]"]) if len(factors) > 1 else enough


def _strongest(challenge: Challenge, safe: dict[Opponent, int]) -> Iterator[Part]:
    yield Text(
        "The strongest of them challenges, so you must be able to beat them all. Each has a deck "
        "of its own, so the chances multiply."
    )
    factors = (
        f"({whole(safe[opponent])}/{whole(opponent.hands)}){f'^{times}' if times > 1 else ''}"
        for opponent, times in Counter(challenge.opponents).items()
    )
    chance = prod(Fraction(safe[opponent], opponent.hands) for opponent in challenge.opponents)
    yield Sum(f"{' × '.join(factors)} = {percent(chance)}")


def _first(challenge: Challenge, safe: dict[Opponent, int]) -> Iterator[Part]:
    yield Text(
        f"The first who {'wants to' if challenge.model == TABLE else 'holds a Value card'} "
        "challenges. So multiply the chance that an opponent is asked, because those before "
        "did not, by the chance of a challenge that you beat."
    )
    rows, asked, total = [], Fraction(1), Fraction(0)
    for place, opponent in enumerate(challenge.opponents, 1):
        blank = opponent.plays(challenge.size).get((), 0)
        beaten = Fraction(safe[opponent] - blank, opponent.hands)
        who = opponent.name or f"opponent {place}"
        rows.append([who, percent(asked), fraction(beaten), percent(asked * beaten)])
        total += asked * beaten
        asked *= Fraction(blank, opponent.hands)
    rows += [
        ["nobody", percent(asked), "1", percent(asked)],
        ["in all", "", "", percent(total + asked)],
    ]
    yield PageTable(["Challenger", "Is asked", "Is beaten", "You win"], rows, align="<")
