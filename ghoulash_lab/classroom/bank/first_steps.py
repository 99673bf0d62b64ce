"""The guided derivations of lessons 1 to 4. No step's question gives away another's answer."""

from fractions import Fraction
from math import comb, sqrt

from ghoulash_lab import odds
from ghoulash_lab.classroom import hints
from ghoulash_lab.classroom.bank.cards import HAND
from ghoulash_lab.classroom.bank.question import LIMIT, ZONES, Question, added, listed
from ghoulash_lab.classroom.slips import Slip, slips_of
from ghoulash_lab.games.last_game.box import default_facts
from ghoulash_lab.games.last_game.odds.typed import cards_of
from ghoulash_lab.language import say


def _path(shot: int) -> str:
    misses = (f"{left - 1}/{left}" for left in range(ZONES, ZONES - shot + 1, -1))
    return " × ".join([*misses, f"1/{ZONES - shot + 1}"])


def third_shot() -> tuple[Question, ...]:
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
            (slip for slip in slips_of(battle.at_least(2)) if slip.hint is not hints.AT_LEAST),
        ),
        Question(
            say("Given those two misses, what is the chance that the third shot hits?"),
            late.exact,
            say("The misses leave {left} equally likely zones.", left=ZONES - 2),
            [Slip(hints.MISSES_COUNT, battle[0].exact)],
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


def long_run() -> tuple[Question, ...]:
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
            [Slip(hints.ROOT, variance)],
            False,
        ),
        Question(
            say("What is the standard deviation of the average of {n} battles?", n=few),
            sqrt(variance / few),
            f"√({variance} ÷ {few}).",
            [Slip(hints.SQUARE_ROOT_LAW, sqrt(variance) / few), Slip(hints.ROOT, variance / few)],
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


def replacement() -> tuple[Question, ...]:
    battle, miss = odds.weak_spot(forgetful=True), Fraction(ZONES - 1, ZONES)
    counts = cards_of(default_facts()).default_deck.counts
    deck, values, held = sum(n for _, n in counts), sum(n for value, n in counts if value), 3
    each = Fraction(values, deck)
    dealt = Fraction(comb(values, held) * comb(deck - values, HAND - held), comb(deck, HAND))
    one_order = each**held * (1 - each) ** (HAND - held)
    return (
        Question(
            say("What is the chance that a forgetful shooter takes exactly one wound?"),
            battle[1].exact,
            say("Multiply along the path: {sum}.", sum=f"{miss} × {1 - miss}"),
            slips_of(battle[1]),
        ),
        Question(
            say("What is the chance of more wounds than a careful shooter could ever take?"),
            battle.at_least(ZONES).exact,
            say(
                "The first {wounds} shots must all miss, and nothing else matters: {sum}.",
                wounds=ZONES,
                sum=f"({miss})^{ZONES}",
            ),
            [Slip(hints.NOT_EXACTLY, battle[ZONES].exact)],
        ),
        Question(
            say("Call the forgetful shooter's mean wounds m. Write an equation for m. What is m?"),
            battle.mean(),
            say(
                "A miss costs a wound and starts the battle again: {sum}.",
                sum=f"m = {miss} × (1 + m)",
            ),
            slips_of(battle.mean()),
            False,
        ),
        Question(
            say(
                "Our stand-in deck has {deck} cards, and {values} are Value cards. What is the "
                "chance that a hand of {hand} has exactly {held} of them?",
                deck=deck,
                values=values,
                hand=HAND,
                held=held,
            ),
            dealt,
            f"C({values}, {held}) × C({deck - values}, {HAND - held}) ÷ C({deck}, {HAND}).",
            [
                Slip(hints.PUT_BACK, comb(HAND, held) * one_order),
                Slip(hints.ANY_ORDER, dealt / comb(HAND, held)),
            ],
        ),
        Question(
            say("What would that chance be if each card were put back before the next was drawn?"),
            comb(HAND, held) * one_order,
            f"C({HAND}, {held}) × ({each})^{held} × ({1 - each})^{HAND - held}.",
            [Slip(hints.ANY_ORDER, one_order)],
        ),
    )


def _ways(battles: int, total: int) -> int:
    at_least, more = (odds.wounds_to_death(battles, limit=n)[battles] for n in (total, total + 1))
    return int((at_least.exact - more.exact) * ZONES**battles)


def sums() -> tuple[Question, ...]:
    ghouls = round(LIMIT / odds.weak_spot().mean())
    return (*_by_counting(ghouls), *_by_the_normal_curve(ghouls))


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
            [Slip(hints.WEIGH, Fraction(1, 2 * ZONES - 1))],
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
                Slip(hints.LAST_WOUND, dead.exact - tie),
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
            [Slip(hints.ROOT, variance), Slip(hints.ADD_VARIANCES, sqrt(ghouls * variance))],
            False,
        ),
        Question(
            say("With the continuity correction, at what z-score does death begin?"),
            -0.5 / sqrt(variance),
            f"({LIMIT} − 1/2 − {ghouls * battle.mean()}) ÷ √({variance}).",
            [
                Slip(say("Where does the bar for the fatal wound begin?"), Fraction(0)),
                Slip(hints.LAST_WOUND, 0.5 / sqrt(variance)),
            ],
            False,
        ),
    )
