"""What a choice of the solver's is for, in words."""

from collections import Counter
from collections.abc import Mapping
from itertools import permutations

from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.solver.weighing import Aim, Choice
from ghoulash_lab.language import counted, marked, say, speaking, together

_AIMS = {
    Aim.HUNT: marked("hunting on"),
    Aim.GO_BACK: marked("going back for a kit"),
    Aim.WAIT: marked("waiting"),
    Aim.USE: marked("using the kit"),
    Aim.LEAVE: marked("leaving the kit"),
}


def aim_in_words(option: Choice) -> str:
    return _worded(option.aim, Counter(option.crosses))


def stored_aim(english: str) -> str:
    """The aim that a replay holds, as a phrase. One that we never wrote stays as it is."""
    counts = [int(word) for word in english.split() if word.isdecimal()]
    with speaking("en"):
        phrases = (
            _worded(aim, dict(zip(marks, counts, strict=True)))
            for aim in _AIMS
            for marks in permutations((Mark.HOLE, Mark.DEBRIS, Mark.KIT), len(counts))
        )
        return next((phrase for phrase in phrases if phrase == english), english)


def _worded(aim: Aim, crossed: Mapping[Thing, int]) -> str:
    if crossed:
        things = together(_crossed(*pair) for pair in crossed.items())
        return say("{aim} across {things}", aim=_AIMS[aim], things=things)
    return say("hunting on by a clear way") if aim is Aim.HUNT else say(_AIMS[aim])


def _crossed(mark: Thing, number: int) -> str:
    if mark is Mark.DEBRIS:
        return counted(number, "Debris", "Debris")
    return counted(number, "Hole") if mark is Mark.HOLE else counted(number, "kit")
