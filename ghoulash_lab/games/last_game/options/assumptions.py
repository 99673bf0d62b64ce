"""What a whole game rests on, said briefly and with the largest guesses first."""

from dataclasses import replace
from fnmatch import fnmatchcase

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Assumption, Provenance

_FIRST = ("deck", "tiles", "characters", "cards", "items")
# A single battle names these one by one. For a game, one wording covers them.
_SHARED = {
    "characters.*.combat": marked("the characters' profiles"),
    "ghouls.*.points": marked("some Ghouls' points"),
}


def rests_on(facts: Facts) -> tuple[Assumption, ...]:
    return Facts(map(_in_brief, sorted(facts.values(), key=_rank))).assumptions()


def _rank(fact: Fact) -> int:
    table = fact.name.partition(".")[0]
    return _FIRST.index(table) if table in _FIRST else len(_FIRST)


def _in_brief(fact: Fact) -> Fact:
    for pattern, wording in _SHARED.items():
        if fact.provenance is not Provenance.YOURS and fnmatchcase(fact.name, pattern):
            return replace(fact, wording=wording)
    return fact
