"""The eight lessons' questions, from easy to hard.

A printed sheet's key is made again from its code. So never change a problem's options, their
names or the order of the problems: `tests/frozen/worksheets.json` holds them.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from ghoulash_lab.classroom.bank import (
    cards,
    first_steps,
    later_steps,
    predictions,
    samples,
    shots,
    wounds,
)
from ghoulash_lab.classroom.bank.question import LIMIT, ZONES, Problem, Question
from ghoulash_lab.errors import whole_number
from ghoulash_lab.language import marked, say

_BATTLE = marked(
    "Unless a question says otherwise, a Ghoul has {zones} zones, and any is as likely to be its "
    "weak spot. You name zones, never one twice, until you hit it. Each miss costs one wound, and "
    "the hit costs none."
)
_METER = marked("{battle} You die at {limit} wounds. A First-Aid Kit heals all your wounds.")
_DRAWS = marked(
    "A shooter names zones until the weak spot is hit, at one wound a miss. A forgetful shooter "
    "picks every shot at random, even a zone that has missed. Cards come from a shuffled deck, "
    "and are not put back."
)
_CHALLENGES = marked(
    "You beat a Ghoul if your total is greater than its strength. An opponent may challenge you "
    "with cards, whose Value is taken off your total, or may decline."
)
_GAMES = marked("Every game has one winner, and no game affects another.")


@dataclass(frozen=True, slots=True)
class Lesson:
    number: int
    title: str
    _rules: str
    problems: Sequence[Problem]
    guess: Callable[[], predictions.Guess]
    steps: Callable[[], tuple[Question, ...]]

    def rules(self) -> str:
        return say(self._rules, zones=ZONES, limit=LIMIT, battle=say(_BATTLE, zones=ZONES))

    def numbers(self, code: str) -> list[dict[str, object]]:
        """What a code, as `read_code` spells it, puts into each problem."""
        return [
            problem.numbers(f"{self.number}.{place}", code)
            for place, problem in enumerate(self.problems, 1)
        ]

    def questions(self, code: str) -> tuple[Question, ...]:
        pairs = zip(self.problems, self.numbers(code), strict=True)
        return tuple(problem.ask(**numbers) for problem, numbers in pairs)


LESSONS = (
    Lesson(
        1,
        marked("Is the third shot luckier?"),
        _BATTLE,
        shots.THIRD_SHOT,
        predictions.third_shot,
        first_steps.third_shot,
    ),
    Lesson(
        2,
        marked("The long run"),
        _BATTLE,
        shots.LONG_RUN,
        predictions.long_run,
        first_steps.long_run,
    ),
    Lesson(
        3,
        marked("Careful and forgetful shooters, and a hand of seven"),
        _DRAWS,
        cards.REPLACEMENT,
        predictions.forgetful,
        first_steps.replacement,
    ),
    Lesson(
        4,
        marked("Is death a coin flip?"),
        _METER,
        wounds.SUMS,
        predictions.coin_flip,
        first_steps.sums,
    ),
    Lesson(5, marked("Wounds and kits"), _METER, wounds.KITS, predictions.kits, later_steps.kits),
    Lesson(
        6,
        marked("What does a declined challenge tell you?"),
        _CHALLENGES,
        cards.BAYES,
        predictions.declined,
        later_steps.bayes,
    ),
    Lesson(
        7,
        marked("Are we random?"),
        _BATTLE,
        samples.RANDOMNESS,
        predictions.repeats,
        later_steps.randomness,
    ),
    Lesson(
        8,
        marked("Does going first win?"),
        _GAMES,
        samples.GOING_FIRST,
        predictions.going_first,
        later_steps.going_first,
    ),
)


def lesson_numbered(number: object) -> Lesson:
    return LESSONS[whole_number("lesson", number, 1, len(LESSONS)) - 1]
