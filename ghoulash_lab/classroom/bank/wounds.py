"""Lessons 4 and 5: wounds added over several battles, and when to use a kit."""

from fractions import Fraction
from math import sqrt

from ghoulash_lab import odds
from ghoulash_lab.classroom.bank.question import (
    LIMIT,
    ZONES,
    Guess,
    Lesson,
    Question,
    added,
    listed,
    nearest,
    problem,
)
from ghoulash_lab.classroom.slips import Hint, Slip, slips_of
from ghoulash_lab.language import counted, marked, say

_METER = marked("{battle} You die at {limit} wounds. A First-Aid Kit heals all your wounds.")


def _dead(ghouls: int, wounds: int = 0, limit: int = LIMIT, zones: int = ZONES) -> Fraction:
    return odds.wounds_to_death(ghouls, wounds=wounds, limit=limit, zones=zones)[ghouls].exact


def _alive(ghouls: int, wounds: int = 0) -> Fraction:
    return 1 - _dead(ghouls, wounds)


def _pairs(total: int, zones: int = ZONES) -> int:
    """The ways for two battles to cost this much."""
    return sum(0 <= total - first < zones for first in range(zones))


# Lesson 4


def _predict_sums() -> Guess:
    ghouls = round(LIMIT / odds.weak_spot().mean())

    def settle() -> tuple[int, str]:
        dead = odds.wounds_to_death(ghouls)[ghouls].exact
        return (2 * dead >= 1) + (2 * dead > 1), say(
            "The chance is {chance:.1%}. Landing exactly on the mean kills too.", chance=float(dead)
        )

    return Guess(
        say(
            "{ghouls} Ghouls cost {wounds} on average, and that many kill. With no kit, what is "
            "the chance that they kill you?",
            ghouls=ghouls,
            wounds=counted(LIMIT, "wound"),
        ),
        [say("Less than half"), say("Exactly half"), say("More than half")],
        settle,
    )


def _derive_sums() -> tuple[Question, ...]:
    ghouls = round(LIMIT / odds.weak_spot().mean())
    return (*_by_counting(ghouls), *_by_the_normal_curve(ghouls))


def _ways(battles: int, total: int) -> int:
    at_least, more = (odds.wounds_to_death(battles, limit=n)[battles] for n in (total, total + 1))
    return int((at_least.exact - more.exact) * ZONES**battles)


def _by_counting(ghouls: int) -> tuple[Question, ...]:
    total, dead = 4, odds.wounds_to_death(ghouls)[ghouls]
    tie = Fraction(_ways(ghouls, LIMIT), ZONES**ghouls)
    # One more at each end than can reach the limit, so that the student has to choose.
    low, high = LIMIT - ZONES, LIMIT + 1
    ways = [_ways(ghouls - 1, n) for n in range(low, high + 1)]
    return (
        Question(
            say("What is the chance that two battles cost exactly {total} wounds?", total=total),
            Fraction(_ways(2, total), ZONES**2),
            say(
                "Draw a table of the {pairs} equally likely pairs. That total fills {ways} of "
                "them.",
                pairs=ZONES**2,
                ways=_ways(2, total),
            ),
            [Slip(Hint.WEIGH, Fraction(1, 2 * ZONES - 1))],
        ),
        Question(
            say(
                "For {fewer} battles, the ways to make the totals {low} to {high} are: {ways}. "
                "What is the chance that {ghouls} battles cost exactly {limit}?",
                fewer=ghouls - 1,
                low=low,
                high=high,
                ways=listed(ways),
                ghouls=ghouls,
                limit=LIMIT,
            ),
            tie,
            f"({added(ways[1:-1])}) ÷ {ZONES}^{ghouls}.",
            [
                Slip(
                    say("Which of those totals can one more battle turn into this one?"),
                    Fraction(sum(ways), ZONES**ghouls),
                )
            ],
        ),
        Question(
            say(
                "The bars are symmetric about the mean. Use that and step 2: what is the chance "
                "that {ghouls} Ghouls kill you?",
                ghouls=ghouls,
            ),
            dead.exact,
            say(
                "Above and below the mean are equally likely, and the mean itself counts: {sum}.",
                sum=f"(1 − {tie}) ÷ 2 + {tie}",
            ),
            [
                Slip(
                    say("The mean itself can happen. On which side does it fall?"), Fraction(1, 2)
                ),
                Slip(Hint.LAST_WOUND, dead.exact - tie),
            ],
        ),
    )


def _by_the_normal_curve(ghouls: int) -> tuple[Question, ...]:
    battle = odds.weak_spot()
    variance = ghouls * battle.variance()
    return (
        Question(
            say(
                "The wounds of one battle have variance {variance}. What is the standard deviation "
                "of the total from {ghouls} battles?",
                variance=str(battle.variance()),
                ghouls=ghouls,
            ),
            sqrt(variance),
            say(
                "Add the variances, and take the root: {sum}.",
                sum=f"√({ghouls} × {battle.variance()})",
            ),
            [Slip(Hint.ROOT, variance), Slip(Hint.ADD_VARIANCES, sqrt(ghouls * variance))],
            False,
        ),
        Question(
            say("With the continuity correction, at what z-score does death begin?"),
            -0.5 / sqrt(variance),
            f"({LIMIT} − 1/2 − {ghouls * battle.mean()}) ÷ √({variance}).",
            [
                Slip(say("Where does the bar for the fatal wound begin?"), Fraction(0)),
                Slip(Hint.LAST_WOUND, 0.5 / sqrt(variance)),
            ],
            False,
        ),
    )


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
            Slip(Hint.HIT, Fraction(_pairs(total - 2, zones), zones**2)),
            Slip(Hint.WEIGH, Fraction(1, 2 * zones - 1)),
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
        [Slip(Hint.ADD_VARIANCES, ghouls * sqrt(variance)), Slip(Hint.ROOT, ghouls * variance)],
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
            Slip(Hint.LAST_WOUND, (gap + 1) / sqrt(variance)),
            Slip(Hint.ROOT, gap / variance),
            Slip(Hint.ADD_VARIANCES, gap / sqrt(ghouls * variance)),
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
            Slip(Hint.AT_LEAST, more),
        ],
    )


SUMS = Lesson(
    4,
    marked("Is death a coin flip?"),
    _METER,
    _predict_sums,
    _derive_sums,
    (two_battles, dead_in_two, spread_of_sum, z_score, on_the_mean),
)


# Lesson 5


def _predict_kits() -> Guess:
    return nearest(
        say(
            "Alone in House Hunter, you may leave kits and go back for them. With the best plan, "
            "how often do you destroy every Ghoul and live?"
        ),
        [0.25, 0.45, 0.65, 0.85],
        lambda: float(odds.sweep(policy="best").win),
        lambda best: say(
            "If encounters come in a random order and going back is safe, it is {best:.1%}. Using "
            "each kit on sight gives {hasty:.1%}.",
            best=best,
            hasty=float(odds.sweep().win),
        ),
    )


def _derive_kits() -> tuple[Question, ...]:
    safe, start, hurt, ghouls = LIMIT - ZONES, 8, 11, 3
    ways = (_alive(1, start + cost) * ZONES for cost in range(ZONES))
    return (
        one_step.ask(wounds=12),
        Question(
            say("What is the highest number of wounds at which the next Ghoul cannot kill you?"),
            Fraction(safe),
            say(
                "The worst battle must leave you below the limit: {sum}.",
                sum=f"{safe} + {ZONES - 1} < {LIMIT}",
            ),
            [
                Slip(Hint.LAST_WOUND, Fraction(safe + 1)),
                Slip(Hint.HIT, Fraction(safe - 1)),
            ],
            False,
        ),
        Question(
            say(
                "You have {wounds} wounds and no kit. Go through each state that the next battle "
                "can leave you in. What is the chance that you survive two battles?",
                wounds=start,
            ),
            _alive(2, start),
            say(
                "From each state, count the costs that you would survive: {sum}.",
                sum=f"({added(ways)}) ÷ {ZONES**2}",
            ),
            [
                Slip(Hint.LAST_WOUND, _alive(2, start - 1)),
                Slip(
                    say("The first battle changes the state in which you begin the second."),
                    _alive(1, start) ** 2,
                ),
            ],
        ),
        Question(
            say(
                "You have {wounds} wounds, one kit and {ghouls} Ghouls to go. You use the kit now. "
                "What is the chance that you die all the same?",
                wounds=hurt,
                ghouls=ghouls,
            ),
            1 - _alive(ghouls),
            say("Every battle must cost the most that it can: {sum}.", sum=f"(1/{ZONES})^{ghouls}"),
            [Slip(Hint.LAST_WOUND, Fraction(0))],
        ),
        Question(
            say("Instead you fight one Ghoul first, and then use the kit. Now what is the chance?"),
            1 - _alive(1, hurt) * _alive(ghouls - 1),
            say(
                "Only the first battle can kill, with a cost of {fatal} or more.",
                fatal=LIMIT - hurt,
            ),
            [Slip(say("If you wait, you must first survive the next Ghoul."), Fraction(0))],
        ),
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
            Slip(Hint.HIT, meets * _dead(1, wounds + 1)),
            Slip(Hint.LAST_WOUND, meets * _dead(1, wounds - 1)),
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
            Slip(Hint.OLD_WOUNDS, then),
            Slip(Hint.LAST_WOUND, (1 - _dead(2, wounds - 1)) * then),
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
        as_taught=abs(round(first * fresh, 4) - round(now, 4)),
    )


KITS = Lesson(
    5,
    marked("Wounds and kits"),
    _METER,
    _predict_kits,
    _derive_kits,
    (one_step, next_room, second_ghoul, kit_between, now_or_later),
)
