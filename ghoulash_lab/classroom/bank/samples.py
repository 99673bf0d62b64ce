"""Lessons 7 and 8: goodness of fit, intervals, tests and power."""

from fractions import Fraction
from math import ceil, comb, perm, sqrt

from ghoulash_lab import odds
from ghoulash_lab.classroom import hints
from ghoulash_lab.classroom.bank.question import ZONES, Question, added, listed, problem, share
from ghoulash_lab.classroom.slips import Slip
from ghoulash_lab.language import figure, marked, say

Z = Fraction("1.96")
HALF = Fraction(1, 2)
TALLIES = (
    (2, 5, 9, 7, 4, 3),
    (3, 4, 11, 6, 5, 1),
    (1, 6, 8, 8, 5, 2),
    (4, 3, 7, 10, 4, 2),
    (6, 8, 17, 14, 11, 4),
    (5, 12, 15, 13, 9, 6),
    (7, 9, 12, 19, 8, 5),
)

_ONE_SIDE = marked("Only one direction counts here.")


def _tail(trials: int, least: int, chance: Fraction) -> Fraction:
    terms = (
        comb(trials, hits) * chance**hits * (1 - chance) ** (trials - hits)
        for hits in range(least, trials + 1)
    )
    return sum(terms, Fraction(0))


def _tail_sum(trials: int, least: int, chance: Fraction) -> str:
    return added(
        f"{comb(trials, hits)} × ({chance})^{hits} × ({1 - chance})^{trials - hits}"
        for hits in range(least, trials + 1)
    )


def _tail_slips(trials: int, least: int, chance: Fraction) -> list[Slip]:
    more = _tail(trials, least + 1, chance)
    return [
        Slip(hints.NOT_EXACTLY, _tail(trials, least, chance) - more),
        Slip(hints.AT_LEAST, more),
    ]


@problem(students=(18, 21, 24, 27, 30, 33), picks=(4, 10, 12, 20))
def expected_count(students: int, picks: int) -> Question:
    return Question(
        say(
            "{students} students each pick a zone {picks} times, truly at random. How many picks "
            "of zone 3 do you expect in all?",
            students=students,
            picks=picks,
        ),
        Fraction(students * picks, ZONES),
        say("Every zone gets an equal share: {sum}.", sum=f"{students} × {picks} ÷ {ZONES}"),
        [
            Slip(say("Count the picks of the whole class."), Fraction(n, ZONES))
            for n in (students, picks)
        ],
        False,
    )


@problem(picks=(5, 6, 8, 10, 12, 15, 20))
def no_repeat(picks: int) -> Question:
    differs = Fraction(ZONES - 1, ZONES)
    apart = Fraction(perm(ZONES, picks), ZONES**picks)
    return Question(
        say(
            "You pick a zone {picks} times, truly at random. What is the chance that you never "
            "pick the same zone twice in a row?",
            picks=picks,
        ),
        differs ** (picks - 1),
        say(
            "Each pick after the first must differ from the last: {sum}.",
            sum=f"({differs})^{picks - 1}",
        ),
        [
            Slip(say("Can the first pick be a repeat?"), differs**picks),
            Slip(say("A zone may come back later. Only neighbours must differ."), apart),
        ],
    )


@problem(counts=TALLIES)
def chi_square(counts: tuple[int, ...]) -> Question:
    expected = Fraction(sum(counts), ZONES)
    squares = [(count - expected) ** 2 for count in counts]
    divide = say("Divide each squared gap by the expected count.")
    return Question(
        say(
            "A class picks the zones this often, from zone 1 on: {counts}. What is the chi-square "
            "statistic, if all zones should be equally likely?",
            counts=listed(counts),
        ),
        sum(squares) / expected,
        say(
            "Each zone expects {expected}. Square the gaps: ({sum}) ÷ {expected}.",
            expected=str(expected),
            sum=added(squares),
        ),
        [
            Slip(divide, sum(squares)),
            Slip(divide, sum(square / n for square, n in zip(squares, counts, strict=True))),
        ],
        False,
    )


@problem(counts=TALLIES)
def exploited(counts: tuple[int, ...]) -> Question:
    fair, known = odds.weak_spot().mean(), odds.weak_spot(hider=counts).mean()
    terms = (f"{misses}×{count}" for misses, count in enumerate(sorted(counts, reverse=True)))
    return Question(
        say(
            "Another class hides in these proportions, from zone 1 on: {counts}. You know it, and "
            "fire in the best order. How many wounds a battle do you save on average, compared "
            "with meeting a random hider?",
            counts=listed(counts),
        ),
        fair - known,
        say(
            "A random hider costs {fair}. Take away what this one costs: ({sum}) ÷ {total}.",
            fair=str(fair),
            sum=added(terms),
            total=sum(counts),
        ),
        [
            Slip(say("That is what a battle costs. How much is saved?"), known),
            Slip(
                hints.ORDER, fair - odds.weak_spot(hider=counts, order=range(1, ZONES + 1)).mean()
            ),
        ],
        False,
    )


@problem(students=(4, 5, 6), others=(1, 2))
def small_class(students: int, others: int) -> Question:
    least, each = students - others, Fraction(1, ZONES)
    return Question(
        say(
            "You suspect that people like zone 3. You ask {students} people, and {least} pick it. "
            "If all pick at random, what is the chance that at least {least} do so?",
            students=students,
            least=least,
        ),
        _tail(students, least, each),
        say("Add the binomial chances: {sum}.", sum=_tail_sum(students, least, each)),
        _tail_slips(students, least, each),
    )


@problem(games=(50, 100, 200, 400), percent=(54, 56, 58, 60, 62))
def standard_error(games: int, percent: int) -> Question:
    won = share(percent)
    return Question(
        say(
            "The first player wins {wins} of {games} games. What is the standard error of that "
            "share of wins?",
            wins=games * percent // 100,
            games=games,
        ),
        sqrt(won * (1 - won) / games),
        say(
            "With p the share of wins, it is √(p(1 − p) ÷ n): {sum}.",
            sum=f"√({won} × {1 - won} ÷ {games})",
        ),
        [
            Slip(hints.ROOT, won * (1 - won) / games),
            Slip(hints.SQUARE_ROOT_LAW, sqrt(won * (1 - won)) / games),
        ],
        False,
    )


@problem(games=(100, 200, 300, 500), percent=(52, 53, 55, 57))
def lower_end(games: int, percent: int) -> Question:
    won = share(percent)
    error = sqrt(won * (1 - won) / games)
    rounded = round(Fraction(error), 4)
    return Question(
        say(
            "The first player wins {wins} of {games} games. Where does the 95% interval for the "
            "true chance begin? Go {z} standard errors each way.",
            wins=games * percent // 100,
            games=games,
            z=float(Z),
        ),
        won - Z * error,
        say(
            "Go down from the share: {sum}. With the standard error rounded to {error:.4f} it is "
            "{rough:.2%}, which is right too.",
            sum=figure(f"{float(won)} − {float(Z)} × √({float(won)} × {float(1 - won)} ÷ {games})"),
            error=float(rounded),
            rough=float(won - Z * rounded),
        ),
        [
            Slip(say("That is one end. Which was asked for?"), won + Z * error),
            Slip(say("How many standard errors does the interval reach?"), won - error),
        ],
        _as_taught=won - Z * rounded,
    )


@problem(games=range(8, 13), losses=(1, 2))
def p_value(games: int, losses: int) -> Question:
    wins = games - losses
    return Question(
        say(
            "The first player wins {wins} of {games} games. If the game is fair, what is the "
            "chance that the first player wins at least that many?",
            wins=wins,
            games=games,
        ),
        _tail(games, wins, HALF),
        say(
            "Count the equally likely runs of games with that many wins or more: ({sum}) ÷ {runs}.",
            sum=added(comb(games, won) for won in range(wins, games + 1)),
            runs=2**games,
        ),
        [*_tail_slips(games, wins, HALF), Slip(_ONE_SIDE, 2 * _tail(games, wins, HALF))],
    )


@problem(thousandths=(15, 25, 30, 45, 50, 60))
def games_needed(thousandths: int) -> Question:
    margin = Fraction(thousandths, 1000)
    needed = (Z * HALF / margin) ** 2
    return Question(
        say(
            "You want {z} standard errors to be {margin} or less, for a chance near one half. "
            "What is the fewest games that you must play?",
            z=float(Z),
            margin=float(margin),
        ),
        Fraction(ceil(needed)),
        say("n is at least ({z} ÷ 2 ÷ {margin})², rounded up.", z=float(Z), margin=float(margin)),
        [
            Slip(hints.ROUND_UP, Fraction(int(needed))),
            Slip(hints.SQUARE_ROOT_LAW, Fraction(ceil(sqrt(needed)))),
        ],
        False,
    )


@problem(games=(8, 9, 10), percent=(60, 70, 75, 80))
def power(games: int, percent: int) -> Question:
    least, chance = games - 1, share(percent)
    return Question(
        say(
            "You will play {games} games, and call the game unfair if the first player wins at "
            "least {least}. In truth the first player wins with chance {chance:.0%}. What is the "
            "power of your test: the chance that you call the game unfair?",
            games=games,
            least=least,
            chance=float(chance),
        ),
        _tail(games, least, chance),
        say("Add the binomial chances: {sum}.", sum=_tail_sum(games, least, chance)),
        [
            Slip(
                say("That holds for a fair game. Use the true chance."), _tail(games, least, HALF)
            ),
            *_tail_slips(games, least, chance),
        ],
    )


RANDOMNESS = (expected_count, no_repeat, chi_square, exploited, small_class)
GOING_FIRST = (standard_error, lower_end, p_value, games_needed, power)
