"""Lessons 1 and 2: the shots of one battle, and their mean and variance."""

from fractions import Fraction
from math import ceil, sqrt

from ghoulash_lab import odds
from ghoulash_lab.classroom.bank.question import (
    BATTLE_RULES,
    ZONES,
    Guess,
    Lesson,
    Question,
    added,
    listed,
    nearest,
    problem,
    share,
)
from ghoulash_lab.classroom.slips import Hint, Slip, slips_of
from ghoulash_lab.language import marked, say

HIDERS = (
    (10, 30, 25, 15, 10, 10),
    (5, 15, 40, 20, 15, 5),
    (10, 10, 35, 25, 15, 5),
    (5, 10, 20, 45, 15, 5),
    (15, 5, 30, 10, 35, 5),
    (10, 20, 10, 10, 20, 30),
    (5, 25, 50, 10, 5, 5),
)


# Lesson 1


def _predict_third_shot() -> Guess:
    def settle() -> tuple[int, str]:
        chances = [odds.weak_spot()[misses].exact for misses in (0, 2, ZONES - 1)]
        return 3 if len(set(chances)) == 1 else chances.index(max(chances)), say(
            "Each has chance {chance}. A late shot hits more often when it is fired, but it is "
            "fired less often.",
            chance=str(chances[0]),
        )

    return Guess(
        say("A battle is about to begin. Which shot is the likeliest to be the one that hits?"),
        [say("The first"), say("The third"), say("The last"), say("All are equally likely")],
        settle,
    )


def _derive_third_shot() -> tuple[Question, ...]:
    battle, late = odds.weak_spot(), odds.weak_spot(missed=2)[0]
    return (
        Question(
            say("What is the chance that your first shot misses?"),
            battle.at_least(1).exact,
            say("All the zones but one are misses."),
            [],
        ),
        Question(
            say("What is the chance that the first two shots both miss, so that you fire a third?"),
            battle.at_least(2).exact,
            say(
                "Multiply along the path: {sum}.",
                sum=f"{ZONES - 1}/{ZONES} × {ZONES - 2}/{ZONES - 1}",
            ),
            (slip for slip in slips_of(battle.at_least(2)) if slip.hint is not Hint.AT_LEAST),
        ),
        Question(
            say("Given those two misses, what is the chance that the third shot hits?"),
            late.exact,
            say("The misses leave {left} equally likely zones.", left=ZONES - 2),
            [Slip(Hint.MISSES_COUNT, battle[0].exact)],
        ),
        Question(
            say("Go back to the start. What is the chance that the third shot ends the battle?"),
            battle[2].exact,
            say("Multiply along the path: {sum}.", sum=_path(3)),
            slips_of(battle[2]),
        ),
        Question(
            say("And the chance that it takes all {zones} shots? Watch what cancels.", zones=ZONES),
            battle[ZONES - 1].exact,
            say("Multiply along the path: {sum}.", sum=_path(ZONES)),
            slips_of(battle[ZONES - 1]),
        ),
    )


def _path(shot: int) -> str:
    misses = (f"{left - 1}/{left}" for left in range(ZONES, ZONES - shot + 1, -1))
    return " × ".join([*misses, f"1/{ZONES - shot + 1}"])


@problem(zones=range(5, 11), shots=(2, 3, 4))
def early_hit(zones: int, shots: int) -> Question:
    return Question(
        say(
            "A Ghoul has {zones} zones. What is the chance that one of your first {shots} shots "
            "hits the weak spot?",
            zones=zones,
            shots=shots,
        ),
        Fraction(shots, zones),
        say(
            "The weak spot is in any of {zones} equally likely zones, and you name {shots}.",
            zones=zones,
            shots=shots,
        ),
        [
            Slip(Hint.NOT_EXACTLY, Fraction(1, zones)),
            Slip(Hint.CAREFUL, 1 - Fraction(zones - 1, zones) ** shots),
        ],
    )


@problem(zones=range(6, 13), missed=(2, 3, 4))
def after_misses(zones: int, missed: int) -> Question:
    return Question(
        say(
            "A Ghoul has {zones} zones, and you have missed {missed} times. What is the chance "
            "that your next shot hits?",
            zones=zones,
            missed=missed,
        ),
        Fraction(1, zones - missed),
        say("The misses leave {left} equally likely zones.", left=zones - missed),
        [Slip(Hint.MISSES_COUNT, Fraction(1, zones))],
    )


@problem(zones=range(5, 13), shot=(3, 4))
def nth_shot(zones: int, shot: int) -> Question:
    chance = odds.weak_spot(zones)[shot - 1]
    misses = [f"{left - 1}/{left}" for left in range(zones, zones - shot + 1, -1)]
    return Question(
        say(
            "A battle with a Ghoul of {zones} zones is about to begin. What is the chance that "
            "shot number {shot} is the one that hits? Draw a tree.",
            zones=zones,
            shot=shot,
        ),
        chance.exact,
        say(
            "Multiply along the branch of misses and then the hit: {sum}.",
            sum=" × ".join([*misses, f"1/{zones - shot + 1}"]),
        ),
        slips_of(chance),
    )


@problem(zones=(6, 7, 8, 9), missed=(1, 2), wounds=(3, 4))
def bad_start(zones: int, missed: int, wounds: int) -> Question:
    chance = odds.weak_spot(zones, missed=missed).at_least(wounds - missed)
    return Question(
        say(
            "A Ghoul has {zones} zones, and shot number {missed} has just missed. What is the "
            "chance that the whole battle costs at least {wounds} wounds?",
            zones=zones,
            missed=missed,
            wounds=wounds,
        ),
        chance.exact,
        say(
            "{left} zones are left. The battle costs that much if the weak spot is among the "
            "last {bad} that you would name.",
            left=zones - missed,
            bad=zones - wounds,
        ),
        [
            Slip(Hint.MISSES_COUNT, Fraction(zones - wounds, zones)),
            Slip(Hint.HIT, Fraction(zones - wounds + 1, zones - missed)),
            Slip(Hint.AT_LEAST, Fraction(zones - wounds - 1, zones - missed)),
        ],
    )


@problem(percent=(25, 30, 35, 40, 45, 50, 60), missed=(2, 3))
def favourite(percent: int, missed: int) -> Question:
    liked = share(percent)
    other = (1 - liked) / (ZONES - 1)
    return Question(
        say(
            "A friend hides the weak spot in zone 1 with chance {liked:.0%}, and otherwise in any "
            "of the other {others} zones alike. You miss at {missed} of those others. What is now "
            "the chance that it is in zone 1?",
            liked=float(liked),
            others=ZONES - 1,
            missed=missed,
        ),
        liked / (1 - missed * other),
        say(
            "Each other zone has chance {other}. Divide zone 1's chance by all that is left: "
            "{liked} ÷ (1 − {missed} × {other}).",
            other=str(other),
            liked=str(liked),
            missed=missed,
        ),
        [Slip(Hint.MISSES_COUNT, liked), Slip(Hint.FAVOURITES, Fraction(1, ZONES - missed))],
    )


THIRD_SHOT = Lesson(
    1,
    marked("Is the third shot luckier?"),
    BATTLE_RULES,
    _predict_third_shot,
    _derive_third_shot,
    (early_hit, after_misses, nth_shot, bad_start, favourite),
)


# Lesson 2


def _predict_long_run() -> Guess:
    return nearest(
        say("You fight a thousand battles. How many wounds does a battle cost on average?"),
        [2, 2.5, 3, 3.5],
        lambda: odds.weak_spot().mean(),
        lambda mean: say("The mean is {mean:g}, though no battle ever costs that.", mean=mean),
    )


def _derive_long_run() -> tuple[Question, ...]:
    battle = odds.weak_spot()
    mean, variance = battle.mean(), battle.variance()
    square, few, many, gap = variance + mean**2, 100, 1000, Fraction(1, 4)
    return (
        Question(
            say("List what one battle can cost, with the chance of each. What is the mean?"),
            mean,
            say(
                "The costs are equally likely: ({sum}) ÷ {zones}.",
                sum=added(range(ZONES)),
                zones=ZONES,
            ),
            slips_of(mean),
            False,
        ),
        Question(
            say("Square each cost. What is the mean of the squares?"),
            square,
            f"({added(n * n for n in range(ZONES))}) ÷ {ZONES}.",
            [Slip(say("Square first, and take the mean afterwards."), mean**2)],
            False,
        ),
        Question(
            say("Use steps 1 and 2 to find the variance. What is the standard deviation?"),
            sqrt(variance),
            f"√({square} − ({mean})^2) = √({variance}).",
            [Slip(Hint.ROOT, variance)],
            False,
        ),
        Question(
            say("What is the standard deviation of the average of {n} battles?", n=few),
            sqrt(variance / few),
            f"√({variance} ÷ {few}).",
            [Slip(Hint.SQUARE_ROOT_LAW, sqrt(variance) / few), Slip(Hint.ROOT, variance / few)],
            False,
        ),
        Question(
            say(
                "By Chebyshev's rule, at most what chance has the average of {n} battles of being "
                "{gap} or more from the mean?",
                n=many,
                gap=float(gap),
            ),
            variance / many / gap**2,
            f"{variance} ÷ ({many} × ({gap})^2).",
            [Slip(say("Square the distance too."), variance / many / gap)],
        ),
    )


@problem(zones=(4, 5, 7, 8, 9, 10, 12))
def mean_wounds(zones: int) -> Question:
    mean = odds.weak_spot(zones).mean()
    return Question(
        say("A Ghoul has {zones} zones. How many wounds does it cost on average?", zones=zones),
        mean,
        say(
            "The costs are equally likely: ({sum}) ÷ {zones}.", sum=added(range(zones)), zones=zones
        ),
        slips_of(mean),
        False,
    )


@problem(ghouls=range(5, 13), debris=(2, 3, 4, 5))
def whole_hunt(ghouls: int, debris: int) -> Question:
    mean = odds.weak_spot().mean()
    return Question(
        say(
            "In one game you fight {ghouls} Ghouls and walk into Debris {debris} times, at one "
            "wound each. Kits keep you alive. How many wounds do you take in all, on average?",
            ghouls=ghouls,
            debris=debris,
        ),
        ghouls * mean + debris,
        say("Means add: {sum}.", sum=f"{ghouls} × {mean} + {debris}"),
        [
            Slip(Hint.HIT, ghouls * (mean + 1) + debris),
            Slip(say("The Debris wounds you too."), ghouls * mean),
        ],
        False,
    )


@problem(hider=HIDERS)
def known_hider(hider: tuple[int, ...]) -> Question:
    mean = odds.weak_spot(hider=hider).mean()
    terms = (f"{misses}×{weight}" for misses, weight in enumerate(sorted(hider, reverse=True)))
    return Question(
        say(
            "In 100 battles, a friend picks the zones this often, from zone 1 on: {counts}. You "
            "fire in the best order. How many wounds does a battle cost on average?",
            counts=listed(hider),
        ),
        mean,
        say("Fire at the likeliest zone first: ({sum}) ÷ {total}.", sum=added(terms), total=100),
        slips_of(mean),
        False,
    )


@problem(zones=(4, 5, 6, 7, 8), cost=(2, 3, 4))
def spread(zones: int, cost: int) -> Question:
    plain = odds.weak_spot(zones)
    variance = odds.weak_spot(zones, wounds_per_miss=cost).variance()
    return Question(
        say(
            "A Ghoul has {zones} zones, and in this battle each miss costs {cost} wounds. What is "
            "the variance of the wounds?",
            zones=zones,
            cost=cost,
        ),
        variance,
        say(
            "The misses have mean {mean} and variance {variance}. Multiply that by {cost}².",
            mean=str(plain.mean()),
            variance=str(plain.variance()),
            cost=cost,
        ),
        [
            Slip(say("What does scaling do to a squared distance?"), cost * plain.variance()),
            *(slip for slip in slips_of(variance) if slip.hint is not Hint.CAREFUL),
        ],
        False,
    )


@problem(hundredths=(5, 8, 10, 12, 15, 20, 25))
def long_run(hundredths: int) -> Question:
    variance, bound = odds.weak_spot().variance(), share(hundredths)
    return Question(
        say(
            "Start from the variance of one ordinary battle. What is the fewest battles whose "
            "average has a standard deviation of {bound} or less?",
            bound=float(bound),
        ),
        Fraction(ceil(variance / bound**2)),
        say(
            "The average of n battles has variance {variance} ÷ n. So n is at least {variance} ÷ "
            "{bound}², rounded up.",
            variance=str(variance),
            bound=float(bound),
        ),
        [
            Slip(Hint.ROOT, Fraction(ceil(variance / bound))),
            Slip(Hint.SQUARE_ROOT_LAW, Fraction(ceil(sqrt(variance) / bound))),
            Slip(Hint.ROUND_UP, Fraction(variance // bound**2)),
        ],
        False,
    )


LONG_RUN = Lesson(
    2,
    marked("The long run"),
    BATTLE_RULES,
    _predict_long_run,
    _derive_long_run,
    (mean_wounds, whole_hunt, known_hider, spread, long_run),
)
