"""Lessons 7 and 8: goodness of fit, intervals, tests and power."""

from fractions import Fraction
from math import ceil, comb, perm, sqrt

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
from ghoulash_lab.classroom.slips import Hint, Slip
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
# The standard errors that leave a fifth of the normal curve on one side.
Z_POWER = Fraction("0.84")
PICKS = 30
_GAMES = marked("Every game has one winner, and no game affects another.")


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
        Slip(Hint.NOT_EXACTLY, _tail(trials, least, chance) - more),
        Slip(Hint.AT_LEAST, more),
    ]


# Lesson 7


def _predict_randomness() -> Guess:
    return nearest(
        say(
            "You roll a die {picks} times to pick the weak spot. How many times will it show the "
            "same zone as the roll before?",
            picks=PICKS,
        ),
        [0, 2, 5, 10],
        lambda: Fraction(PICKS - 1, ZONES),
        lambda mean: say(
            "It happens {mean:.1f} times on average. Compare that with your own picks.", mean=mean
        ),
    )


def _derive_randomness() -> tuple[Question, ...]:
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
        no_repeat.ask(picks=PICKS),
        chi_square.ask(counts=(4, 9, 16, 14, 11, 6)),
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
            Slip(Hint.ORDER, fair - odds.weak_spot(hider=counts, order=range(1, ZONES + 1)).mean()),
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


RANDOMNESS = Lesson(
    7,
    marked("Are we random?"),
    BATTLE_RULES,
    _predict_randomness,
    _derive_randomness,
    (expected_count, no_repeat, chi_square, exploited, small_class),
)


# Lesson 8


def _predict_going_first() -> Guess:
    return nearest(
        say("Two equal players play House Hunter. How often does the one who goes first win?"),
        [0.45, 0.51, 0.57, 0.65],
        lambda: float(odds.race()),
        lambda chance: say(
            "If encounters come in a random order and kits are used on sight, it is {chance:.1%}. "
            "So small an edge takes thousands of games to see.",
            chance=chance,
        ),
    )


def _derive_going_first() -> tuple[Question, ...]:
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
            [Slip(Hint.ROOT, HALF**2 / games), Slip(Hint.SQUARE_ROOT_LAW, HALF / games)],
            False,
        ),
        Question(
            say("The first player wins {wins} of those games. What is the z-score?", wins=wins),
            float(won - HALF) / error,
            f"({wins}/{games} − {HALF}) ÷ √({HALF**2 / games}).",
            [Slip(say("Measure from the fair share."), won / error)],
            False,
            as_taught=(won - HALF) / round(Fraction(error), 4),
        ),
        games_needed.ask(thousandths=10),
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
                Slip(Hint.ROUND_UP, Fraction(int(needed))),
                Slip(
                    say("That many games find the edge only half the time."),
                    Fraction(ceil((Z * HALF / edge) ** 2)),
                ),
            ],
            False,
        ),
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
            Slip(Hint.ROOT, won * (1 - won) / games),
            Slip(Hint.SQUARE_ROOT_LAW, sqrt(won * (1 - won)) / games),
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
        as_taught=won - Z * rounded,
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
            Slip(Hint.ROUND_UP, Fraction(int(needed))),
            Slip(Hint.SQUARE_ROOT_LAW, Fraction(ceil(sqrt(needed)))),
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


GOING_FIRST = Lesson(
    8,
    marked("Does going first win?"),
    _GAMES,
    _predict_going_first,
    _derive_going_first,
    (standard_error, lower_end, p_value, games_needed, power),
)
