"""Lessons 4 and 5: wounds added over several battles, and when to use a kit."""

from fractions import Fraction
from math import sqrt

from ghoulash_lab import odds
from ghoulash_lab.classroom import hints
from ghoulash_lab.classroom.bank.question import LIMIT, ZONES, Question, added, problem
from ghoulash_lab.classroom.slips import Slip, slips_of
from ghoulash_lab.language import say


def _dead(ghouls: int, wounds: int = 0, limit: int = LIMIT, zones: int = ZONES) -> Fraction:
    return odds.wounds_to_death(ghouls, wounds=wounds, limit=limit, zones=zones)[ghouls].exact


def _pairs(total: int, zones: int = ZONES) -> int:
    """The ways for two battles to cost this much."""
    return sum(0 <= total - first < zones for first in range(zones))


@problem(zones=(5, 6, 7, 8), total=(2, 3, 7, 8))
def two_battles(zones: int, total: int) -> Question:
    return Question(
        say(
            "You fight two Ghouls with {zones} zones each. What is the chance of exactly {total} "
            "wounds in all?",
            zones=zones,
            total=total,
        ),
        Fraction(_pairs(total, zones), zones**2),
        say(
            "Draw a table of the {pairs} equally likely pairs. That total fills {ways} of them.",
            pairs=zones**2,
            ways=_pairs(total, zones),
        ),
        [
            Slip(hints.HIT, Fraction(_pairs(total - 2, zones), zones**2)),
            Slip(hints.WEIGH, Fraction(1, 2 * zones - 1)),
        ],
    )


@problem(wounds=range(6, 13))
def dead_in_two(wounds: int) -> Question:
    chance = odds.wounds_to_death(2, wounds=wounds)[2]
    ways = (_pairs(total) for total in range(LIMIT - wounds, 2 * ZONES - 1))
    return Question(
        say(
            "You have {wounds} wounds, no kit, and two Ghouls to fight. What is the chance that "
            "you die?",
            wounds=wounds,
        ),
        chance.exact,
        say(
            "Count the pairs with a total of {fatal} or more: ({sum}) ÷ {pairs}.",
            fatal=LIMIT - wounds,
            sum=added(ways),
            pairs=ZONES**2,
        ),
        slips_of(chance),
    )


@problem(ghouls=(3, 4, 5, 7, 8, 9, 10, 12))
def spread_of_sum(ghouls: int) -> Question:
    variance = odds.weak_spot().variance()
    return Question(
        say(
            "The wounds of one battle have variance {variance}. What is the standard deviation of "
            "the total from {ghouls} battles?",
            variance=str(variance),
            ghouls=ghouls,
        ),
        sqrt(ghouls * variance),
        say("Add the variances, and take the root: {sum}.", sum=f"√({ghouls} × {variance})"),
        [Slip(hints.ADD_VARIANCES, ghouls * sqrt(variance)), Slip(hints.ROOT, ghouls * variance)],
        False,
    )


@problem(ghouls=(3, 4, 5), wounds=(0, 1, 4))
def z_score(ghouls: int, wounds: int) -> Question:
    one = odds.weak_spot()
    mean, variance = wounds + ghouls * one.mean(), ghouls * one.variance()
    gap = LIMIT - Fraction(1, 2) - mean
    return Question(
        say(
            "Your meter is at {wounds}, and you fight {ghouls} Ghouls. To estimate the chance of "
            "death from the normal curve, with the continuity correction, which z-score do you "
            "look up? One battle has variance {variance}.",
            wounds=wounds,
            ghouls=ghouls,
            variance=str(one.variance()),
        ),
        gap / sqrt(variance),
        say(
            "The bar for {limit} wounds begins at {edge}. So z = ({edge} − {mean}) ÷ "
            "√({variance}).",
            limit=LIMIT,
            edge=LIMIT - 0.5,
            mean=float(mean),
            variance=str(variance),
        ),
        [
            Slip(
                say("Where does the bar for the fatal wound begin?"), (gap + 0.5) / sqrt(variance)
            ),
            Slip(hints.LAST_WOUND, (gap + 1) / sqrt(variance)),
            Slip(hints.ROOT, gap / variance),
            Slip(hints.ADD_VARIANCES, gap / sqrt(ghouls * variance)),
        ],
        False,
    )


@problem(ghouls=(4, 6), zones=(3, 4, 5, 7))
def on_the_mean(ghouls: int, zones: int) -> Question:
    mean = ghouls * (zones - 1) // 2
    at_least, more = (_dead(ghouls, 0, limit, zones) for limit in (mean, mean + 1))
    return Question(
        say(
            "{ghouls} Ghouls with {zones} zones each cost {mean} wounds on average, and exactly "
            "{mean} with chance {tie}. What is the chance of at least {mean}? Use symmetry.",
            ghouls=ghouls,
            zones=zones,
            mean=mean,
            tie=str(at_least - more),
        ),
        at_least,
        say(
            "Above and below the mean are equally likely, and the mean itself counts: {sum}.",
            sum=f"(1 − {at_least - more}) ÷ 2 + {at_least - more}",
        ),
        [
            Slip(say("The mean itself can happen. On which side does it fall?"), Fraction(1, 2)),
            Slip(hints.AT_LEAST, more),
        ],
    )


@problem(wounds=(10, 11, 13, 14))
def one_step(wounds: int) -> Question:
    chance = odds.wounds_to_death(1, wounds=wounds)[1]
    return Question(
        say(
            "You meet a Ghoul with {wounds} wounds on your meter. What is the chance that you die?",
            wounds=wounds,
        ),
        chance.exact,
        say(
            "A cost of {fatal} or more kills. That is {ways} of the {zones} equally likely costs.",
            fatal=LIMIT - wounds,
            ways=ZONES - LIMIT + wounds,
            zones=ZONES,
        ),
        slips_of(chance),
    )


@problem(wounds=(11, 12, 13), ghouls=(3, 5, 7), kits=(2, 4))
def next_room(wounds: int, ghouls: int, kits: int) -> Question:
    meets = Fraction(ghouls, ghouls + kits)
    return Question(
        say(
            "You have {wounds} wounds. Your next encounter is any of {ghouls} Ghouls and {kits} "
            "kits, all equally likely. What is the chance that it kills you?",
            wounds=wounds,
            ghouls=ghouls,
            kits=kits,
        ),
        meets * _dead(1, wounds),
        say(
            "It must be a Ghoul, and then a fatal one: {sum}.", sum=f"{meets} × {_dead(1, wounds)}"
        ),
        [
            Slip(say("The encounter may not be a Ghoul at all."), _dead(1, wounds)),
            Slip(hints.HIT, meets * _dead(1, wounds + 1)),
            Slip(hints.LAST_WOUND, meets * _dead(1, wounds - 1)),
        ],
    )


@problem(wounds=(10, 11, 12, 13))
def second_ghoul(wounds: int) -> Question:
    steps = [_dead(1, after) * ZONES for after in range(wounds, LIMIT)]
    return Question(
        say(
            "You have {wounds} wounds and no kit. What is the chance that you survive the next "
            "Ghoul, and then die at the one after?",
            wounds=wounds,
        ),
        _dead(2, wounds) - _dead(1, wounds),
        say(
            "For each living state after the first Ghoul, count the fatal costs of the second: "
            "({sum}) ÷ {pairs}.",
            sum=added(steps),
            pairs=ZONES**2,
        ),
        [
            Slip(say("Leave out those who die at the first Ghoul."), _dead(2, wounds)),
            Slip(
                say("The first battle changes the state in which you begin the second."),
                (1 - _dead(1, wounds)) * _dead(1, wounds),
            ),
        ],
    )


@problem(wounds=range(6, 12), after=(4, 5))
def kit_between(wounds: int, after: int) -> Question:
    first, then = 1 - _dead(2, wounds), 1 - _dead(after)
    return Question(
        say(
            "You have {wounds} wounds. You will fight two Ghouls, use a kit, and fight {after} "
            "more. From an empty meter, you survive {after} Ghouls with chance {then}. What is "
            "the chance that you survive them all?",
            wounds=wounds,
            after=after,
            then=str(then),
        ),
        first * then,
        say(
            "The kit wipes out the past, so the two stages multiply: {sum}.",
            sum=f"{first} × {then}",
        ),
        [
            Slip(say("You must survive both stages."), first),
            Slip(hints.OLD_WOUNDS, then),
            Slip(hints.LAST_WOUND, (1 - _dead(2, wounds - 1)) * then),
        ],
    )


@problem(wounds=(10, 11, 12, 13), ghouls=(5, 6))
def now_or_later(wounds: int, ghouls: int) -> Question:
    now, fresh, first = 1 - _dead(ghouls), 1 - _dead(ghouls - 1), 1 - _dead(1, wounds)
    return Question(
        say(
            "You have {wounds} wounds, {ghouls} Ghouls to go and one kit, to use now or after the "
            "next Ghoul. From an empty meter, you survive {ghouls} Ghouls with chance {now}, and "
            "{fewer} with chance {fresh}. By how much does the better plan raise your chance to "
            "survive?",
            wounds=wounds,
            ghouls=ghouls,
            fewer=ghouls - 1,
            now=str(now),
            fresh=str(fresh),
        ),
        abs(first * fresh - now),
        say(
            "Using it now gives {now}. Waiting gives {sum}. Subtract the smaller.",
            now=str(now),
            sum=f"{first} × {fresh} = {first * fresh}",
        ),
        [
            Slip(say("If you wait, you must first survive the next Ghoul."), fresh - now),
            Slip(say("That is one plan's chance. Compare the two."), max(now, first * fresh)),
        ],
        # Keys that teachers have printed subtract two rounded percentages.
        _as_taught=abs(round(first * fresh, 4) - round(now, 4)),
    )


SUMS = (two_battles, dead_in_two, spread_of_sum, z_score, on_the_mean)
KITS = (one_step, next_room, second_ghoul, kit_between, now_or_later)
