"""What a choice of the solver's is for, in words."""

from collections import Counter

from ghoulash_lab.games.paper.options import Mark, Thing
from ghoulash_lab.games.paper.solver.weighing import Aim, Choice
from ghoulash_lab.language import counted, marked, say, together

_AIMS = {
    Aim.HUNT: marked("hunting on"),
    Aim.GO_BACK: marked("going back for a kit"),
    Aim.WAIT: marked("waiting"),
    Aim.USE: marked("using the kit"),
    Aim.LEAVE: marked("leaving the kit"),
}


def aim_in_words(option: Choice) -> str:
    if option.crosses:
        things = together(_crossed(*pair) for pair in Counter(option.crosses).items())
        return say("{aim} across {things}", aim=_AIMS[option.aim], things=things)
    return say("hunting on by a clear way") if option.aim is Aim.HUNT else say(_AIMS[option.aim])


def _crossed(mark: Thing, number: int) -> str:
    if mark is Mark.DEBRIS:
        return counted(number, "Debris", "Debris")
    return counted(number, "Hole") if mark is Mark.HOLE else counted(number, "kit")
