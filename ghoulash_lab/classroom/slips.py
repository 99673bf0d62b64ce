"""The usual slips: a hint for each, and the answer that it would give to a question."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from ghoulash_lab.games.last_game.odds.battle import Battle
from ghoulash_lab.games.last_game.odds.cards import Draw, Power, power_of
from ghoulash_lab.games.last_game.odds.discards import NextBattle
from ghoulash_lab.games.last_game.odds.fight import Fight, Opponent
from ghoulash_lab.games.paper.odds.weak_spot import Duel, ForgetfulDuel
from ghoulash_lab.games.paper.odds.wounds import Gauntlet
from ghoulash_lab.language import marked
from ghoulash_lab.probability import Chance, Distribution, Law
from ghoulash_lab.probability.distribution import ByStep, InBand, Moment
from ghoulash_lab.probability.laws import Band

# Cards put back are, to many digits, cards dealt from this many decks shuffled together.
_ENDLESS = 10**15
# Past this, working out a slip would keep a student waiting.
_MOST_PUT_BACK = 12


class Hint:
    """One for each usual slip. None holds a number, so none can give an answer away."""

    # The paper game.
    HIT = marked("Did you count the hit as a wound? Only the misses hurt.")
    CAREFUL = marked("This shooter never names a zone twice. What does that do to the later shots?")
    FORGETFUL = marked("This shooter may name a zone again, so a miss rules nothing out.")
    MISSES_COUNT = marked("Use what the misses have told you. Where can the weak spot still be?")
    GET_THERE = marked("That is the chance once you reach that shot. You also have to get there.")
    FAVOURITES = marked("This hider has favourites, so the zones are not equally likely.")
    ORDER = marked("Look again at the order of the shots. Which zone comes first?")
    COST = marked("Look again at what each miss costs.")
    LAST_WOUND = marked("The wound that fills the meter already kills.")
    OLD_WOUNDS = marked("Remember the wounds that are already on the meter.")
    EARLIER_DEATHS = marked("A death at an earlier Ghoul counts too.")

    # The card game.
    TIE = marked("Did you count a tie as a win? A tie loses.")
    PUT_BACK = marked("Did you put the cards back? Each card dealt leaves the deck smaller.")
    CHALLENGE = marked("That holds if nobody challenges. What can an opponent take off?")
    COMBAT = marked("Your Initial Combat is added to your cards.")
    PARRY = marked("Each Parry cancels one card of the challenge.")

    # Any question.
    AT_LEAST = marked("“At least” includes the number itself. “More than” would not.")
    AT_MOST = marked("“At most” includes the number itself. “Fewer than” would not.")
    NOT_EXACTLY = marked("That covers one case only. Which other cases count?")
    EXACTLY = marked("That covers more cases than were asked for. Which one case is wanted?")
    WEIGH = marked("The outcomes are not equally likely. Weigh each by its chance.")
    ADD_VARIANCES = marked("For separate battles the variances add. Standard deviations do not.")
    ROOT = marked("Variance or standard deviation? One is the square of the other.")
    ABOUT_THE_MEAN = marked("Variance measures distances from the mean, not from zero.")
    OPPOSITE = marked(
        "Read the question again: which event does it ask about, and which did you find?"
    )
    SQUARE_ROOT_LAW = marked("The spread of an average shrinks with the square root of the count.")
    ROUND_UP = marked("Would that many be quite enough? Think which way to round.")
    ANY_ORDER = marked("That is the chance of one order. In how many orders can it happen?")


@dataclass(frozen=True, slots=True, repr=False)
class Slip:
    hint: str
    value: Fraction | float


def slips_of(truth: object) -> Iterator[Slip]:
    """A bare number has no question behind it, and so gives none."""
    if isinstance(truth, Moment) and truth.distribution is not None:
        yield from (_mean if truth.name == "mean" else _variance)(truth.distribution)
    elif isinstance(truth, Chance):
        match truth.model:
            case InBand() as event:
                yield from _event(event)
            case ByStep(whole=Gauntlet() as run, step=step):
                yield from _death(replace(run, ghouls=step))
            case Battle() as battle:
                yield from _battle(battle.fight, {battle.power: 1})
            case NextBattle() as battle:
                yield from _next_battle(battle)


def _other_duels(duel: object) -> Iterator[tuple[str, Law]]:
    if not isinstance(duel, Duel):
        return
    rest = duel.wounds_per_miss, duel.own_order
    forgetful = isinstance(duel, ForgetfulDuel)
    other = Duel if forgetful else ForgetfulDuel
    hint = Hint.FORGETFUL if forgetful else Hint.CAREFUL
    yield hint, other(duel.weights, duel.missed, duel.order, *rest).law()
    if duel.missed:
        yield Hint.MISSES_COUNT, replace(duel, missed=(), order=[*duel.missed, *duel.order]).law()
    if duel.biased:
        yield Hint.FAVOURITES, replace(duel, weights=[1] * duel.zones).law()
        yield Hint.ORDER, replace(duel, order=sorted(duel.order)).law()
    yield Hint.COST, replace(duel, wounds_per_miss=1).law()


def _mean(distribution: Distribution) -> Iterator[Slip]:
    law, duel = distribution.law, distribution.model
    if isinstance(duel, Duel):
        yield Slip(Hint.HIT, law.mean() + duel.wounds_per_miss)
    yield from (Slip(hint, other.mean()) for hint, other in _other_duels(duel))
    if law.bounded:
        outcomes = law.outcomes(0)
        yield Slip(Hint.WEIGH, Fraction(sum(outcomes), len(outcomes)))


def _variance(distribution: Distribution) -> Iterator[Slip]:
    law = distribution.law
    yield Slip(Hint.ROOT, float(law.variance()) ** 0.5)
    yield Slip(Hint.ABOUT_THE_MEAN, law.variance() + law.mean() ** 2)
    yield from (Slip(hint, other.variance()) for hint, other in _other_duels(distribution.model))


def _event(event: InBand) -> Iterator[Slip]:
    low, high, duel = event.band.low, event.band.high, event.whole

    def chance(low: int, high: int | None, law: Law = event.law) -> Fraction:
        if high is not None and high < 0:
            return Fraction(0)
        value = law.chance(Band(max(low, 0), high))
        return value if isinstance(value, Fraction) else Fraction(float(value))

    if isinstance(duel, Duel):
        cost = duel.wounds_per_miss
        yield Slip(Hint.HIT, chance(low - cost, None if high is None else high - cost))
    if high is None:
        yield Slip(Hint.AT_LEAST, chance(low + 1, None))
        yield Slip(Hint.NOT_EXACTLY, chance(low, low))
    elif low < high:
        yield Slip(Hint.AT_MOST, chance(0, high - 1))
        yield Slip(Hint.NOT_EXACTLY, chance(high, high))
    else:
        if isinstance(duel, Duel) and (reached := chance(low, None)):
            yield Slip(Hint.GET_THERE, chance(low, low) / reached)
        yield Slip(Hint.EXACTLY, chance(low, None))
        yield Slip(Hint.EXACTLY, chance(0, low))
    yield from (Slip(hint, chance(low, high, other)) for hint, other in _other_duels(duel))


def _death(run: Gauntlet) -> Iterator[Slip]:
    def dead(**changes: int) -> Fraction:
        other = replace(run, **changes)
        if other.wounds >= other.limit:
            return Fraction(1)
        *_, alive = other.survivors()
        return 1 - Fraction(sum(alive), other.zones**other.ghouls)

    if run.ghouls:
        yield Slip(Hint.HIT, dead(wounds=run.wounds + run.ghouls * run.wounds_per_miss))
        yield Slip(Hint.LAST_WOUND, dead(limit=run.limit + 1))
        yield Slip(Hint.OLD_WOUNDS, dead(wounds=0))
        yield Slip(Hint.EARLIER_DEATHS, dead() - dead(ghouls=run.ghouls - 1))


def _wins(
    fight: Fight, hands: dict[Power, int], change: Callable[[Power], Power] = lambda power: power
) -> Fraction:
    wins = sum(ways * fight.ways(change(power)) for power, ways in hands.items())
    return Fraction(wins, fight.cases * sum(hands.values()))


def _battle(fight: Fight, hands: dict[Power, int]) -> Iterator[Slip]:
    yield Slip(Hint.TIE, _wins(fight, hands, lambda p: (p[0] + 1, p[1], p[2])))
    yield Slip(Hint.PUT_BACK, _wins(_putting_back(fight), hands))
    yield Slip(Hint.CHALLENGE, _wins(fight.unchallenged(), hands))
    yield Slip(Hint.COMBAT, _wins(Fight(0, fight.ghouls, fight.challenge), hands))
    yield Slip(Hint.PARRY, _wins(fight, hands, lambda p: (p[0], 0, p[2])))


def _next_battle(battle: NextBattle) -> Iterator[Slip]:
    fight = battle.choices.fight
    yield from _battle(fight, battle.choices.powers(battle.discard))
    if sum(draw.size for draw in battle.draws) <= _MOST_PUT_BACK:
        hands = _drawn_and_put_back(battle.kept.power, battle.draws)
        yield Slip(Hint.PUT_BACK, _wins(fight, hands))
        yield Slip(Hint.PUT_BACK, _wins(_putting_back(fight), hands))


def _putting_back(fight: Fight) -> Fight:
    def endless(draw: Draw) -> Draw:
        deck = draw.deck
        if not draw.size < deck.size or draw.size > _MOST_PUT_BACK:
            return draw
        return Draw(deck.of((kind, count * _ENDLESS) for kind, count in deck.counts), draw.size)

    opponents = (Opponent(tuple(map(endless, each.draws))) for each in fight.challenge.opponents)
    return Fight(fight.combat, fight.ghouls, replace(fight.challenge, opponents=tuple(opponents)))


def _drawn_and_put_back(kept: Power, draws: Iterable[Draw]) -> dict[Power, int]:
    hands = {kept: 1}
    for deck in (draw.deck for draw in draws for _ in range(draw.size)):
        grown: dict[Power, int] = {}
        for kind, copies in deck.counts:
            value, parries, matches = power_of([kind])
            for held, ways in hands.items():
                power = held[0] + value, held[1] + parries, held[2] or matches
                grown[power] = grown.get(power, 0) + ways * copies
        hands = grown
    return hands
