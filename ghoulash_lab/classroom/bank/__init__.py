"""The eight lessons' questions, from easy to hard.

A printed sheet's key is made again from its code. So never change a problem's options, their
names or the order of the problems: `tests/frozen/worksheets.json` holds them.
"""

from ghoulash_lab.classroom.bank import cards, samples, shots, wounds
from ghoulash_lab.classroom.bank.question import Lesson
from ghoulash_lab.errors import whole_number

LESSONS = (
    shots.THIRD_SHOT,
    shots.LONG_RUN,
    cards.REPLACEMENT,
    wounds.SUMS,
    wounds.KITS,
    cards.BAYES,
    samples.RANDOMNESS,
    samples.GOING_FIRST,
)


def lesson_numbered(number: object) -> Lesson:
    return LESSONS[whole_number("lesson", number, 1, len(LESSONS)) - 1]
