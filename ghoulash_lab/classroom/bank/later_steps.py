"""The guided derivations of lessons 5 to 8. No step's question gives away another's answer."""

from fractions import Fraction
from math import ceil, sqrt

from ghoulash_lab import odds
from ghoulash_lab.classroom import hints
from ghoulash_lab.classroom.bank import cards, samples
from ghoulash_lab.classroom.bank.predictions import BOLD, HOLDS, PICKS
from ghoulash_lab.classroom.bank.question import LIMIT, ZONES, Question, added, share
from ghoulash_lab.classroom.bank.samples import HALF, Z
from ghoulash_lab.classroom.bank.wounds import one_step
from ghoulash_lab.classroom.slips import Slip
from ghoulash_lab.language import say

# The standard errors that leave a fifth of the normal curve on one side.
Z_POWER = Fraction("0.84")


def _alive(ghouls: int, wounds: int = 0) -> Fraction:
    return 1 - odds.wounds_to_death(ghouls, wounds=wounds)[ghouls].exact


def kits() -> tuple[Question, ...]:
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
                Slip(hints.LAST_WOUND, Fraction(safe + 1)),
                Slip(hints.HIT, Fraction(safe - 1)),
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
                Slip(hints.LAST_WOUND, _alive(2, start - 1)),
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
            [Slip(hints.LAST_WOUND, Fraction(0))],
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


def bayes() -> tuple[Question, ...]:
    strong, shy, bluff = share(HOLDS), 1 - share(BOLD), share(40)
    both, quiet = strong * shy, (1 - strong) * (1 - bluff)
    given = {"holds": HOLDS, "bold": BOLD}
    return (
        Question(
            say(
                "{habit} What is the chance that they hold one and also decline?",
                habit=cards.habit(HOLDS, BOLD),
            ),
            both,
            say("Multiply along the path: {sum}.", sum=f"{strong} × {shy}"),
            [Slip(say("They must hold the card first."), shy)],
        ),
        cards.declines.ask(**given),
        cards.declined.ask(**given),
        cards.declined_twice.ask(**given),
        Question(
            say(
                "Now they learn to bluff: with no strong card, they challenge with chance "
                "{bluff:.0%}. They decline once. What is the chance that they hold a strong card?",
                bluff=float(bluff),
            ),
            both / (both + quiet),
            f"{both} ÷ ({both} + {1 - strong} × {1 - bluff}).",
            [Slip(say("Fewer weak hands decline now."), both / (both + 1 - strong))],
        ),
    )


def randomness() -> tuple[Question, ...]:
    same = Fraction(1, ZONES)
    return (
        Question(
            say("You roll a die. What is the chance that it shows the same as the roll before?"),
            same,
            say("Whatever the last roll was, one face matches it."),
            [Slip(say("Any face may be the one that repeats."), same**2)],
        ),
        Question(
            say("Means add. What is the mean number of repeats in {picks} rolls?", picks=PICKS),
            (PICKS - 1) * same,
            say("Each roll after the first can be a repeat: {sum}.", sum=f"{PICKS - 1} × {same}"),
            [Slip(say("Can the first pick be a repeat?"), PICKS * same)],
            False,
        ),
        samples.no_repeat.ask(picks=PICKS),
        samples.chi_square.ask(counts=(4, 9, 16, 14, 11, 6)),
        Question(
            say(
                "A hider never repeats, and picks evenly among the other zones. You know it, and "
                "you know the last weak spot. What does a battle cost you on average?"
            ),
            odds.weak_spot(ZONES - 1).mean(),
            say(
                "Fire at the last weak spot last. In effect the Ghoul has a zone fewer: {sum}.",
                sum=f"({added(range(ZONES - 1))}) ÷ {ZONES - 1}",
            ),
            [Slip(say("One zone is not worth a shot."), odds.weak_spot().mean())],
            False,
        ),
    )


def going_first() -> tuple[Question, ...]:
    games, wins, edge = 900, 477, share(3)
    error, needed = sqrt(HALF * HALF / games), ((Z + Z_POWER) * HALF / edge) ** 2
    ties, won = Fraction(1, ZONES), Fraction(wins, games)
    return (
        Question(
            say(
                "In Quick Draw, each player needs 1 to {zones} shots, all equally likely, and the "
                "first player wins a tie. What is the first player's true chance?",
                zones=ZONES,
            ),
            (1 + ties) / 2,
            say(
                "Half of the games with no tie, and every tie: {sum}.",
                sum=f"{1 - ties} ÷ 2 + {ties}",
            ),
            [
                Slip(say("Who wins when both need as many shots?"), n)
                for n in (HALF, (1 - ties) / 2)
            ],
        ),
        Question(
            say(
                "Suppose that another game is fair. What is the standard error of the first "
                "player's share of {games} games?",
                games=games,
            ),
            error,
            f"√({HALF} × {HALF} ÷ {games}).",
            [Slip(hints.ROOT, HALF**2 / games), Slip(hints.SQUARE_ROOT_LAW, HALF / games)],
            False,
        ),
        Question(
            say("The first player wins {wins} of those games. What is the z-score?", wins=wins),
            float(won - HALF) / error,
            f"({wins}/{games} − {HALF}) ÷ √({HALF**2 / games}).",
            [Slip(say("Measure from the fair share."), won / error)],
            False,
            _as_taught=(won - HALF) / round(Fraction(error), 4),
        ),
        samples.games_needed.ask(thousandths=10),
        Question(
            say(
                "The true chance is {edge} above one half. By the rule in the worked example, "
                "what is the fewest games that give a power of 80%?",
                edge=float(edge),
            ),
            Fraction(ceil(needed)),
            say(
                "n is at least ({z} ÷ 2 ÷ {margin})², rounded up.",
                z=float(Z + Z_POWER),
                margin=float(edge),
            ),
            [
                Slip(hints.ROUND_UP, Fraction(int(needed))),
                Slip(
                    say("That many games find the edge only half the time."),
                    Fraction(ceil((Z * HALF / edge) ** 2)),
                ),
            ],
            False,
        ),
    )
