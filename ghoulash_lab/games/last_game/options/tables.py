"""The names and values in any table of a box file."""

import re
import sys
from collections.abc import Iterable

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.errors import shown, suggest
from ghoulash_lab.games.last_game.board import SQUARE
from ghoulash_lab.provenance import Provenance

MAX_ENTRIES = 100
MAX_NUMBER = 99
MAX_TITLE = 40

# The fields of each table that a user may add entries to.
FIELDS = {
    "cards": ("title", "effect", "amount"),
    "characters": ("name", "combat", "movement", "health", "specialty", "cards.*", "marked.*"),
    "ghouls": ("tokens", "points"),
    "items": ("briefing", "title", "effect", "amount", "tokens"),
}

_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z0-9]+)*")
NUMBER = re.compile(r"[1-9][0-9]?")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\ufffe\uffff]")
# The least amount of each effect that has one. Only Debris may leave it out.
_LEAST_AMOUNT = {"value": 1, "sprint": 1, "draw": 1, "debris": 0, "firepower": 1, "charm": 1}


def below(facts: Facts, table: str) -> list[Fact]:
    return [fact for name, fact in facts.items() if name.startswith(f"{table}.")]


def entries(facts: Facts, table: str, needed: str, spelling: re.Pattern[str] = _NAME) -> list[str]:
    """The names under a table. One that lacks the `needed` field is most likely misspelt."""
    names = facts.under(table)
    if len(names) > MAX_ENTRIES:
        raise facts.error(
            f"[{table}] has {len(names):,} entries; the limit is {MAX_ENTRIES}.", f"{table}.*"
        )
    whole = [name for name in names if f"{table}.{name}.{needed}" in facts]
    for fact in below(facts, table):
        _, name, field = fact.name.split(".", 2)
        if name not in whole:
            raise fact.error(
                f"Unknown name {shown(name)} at {fact.name}. {suggest(name, whole)} "
                f"A new one needs its {needed}."
            )
        if not spelling.fullmatch(name) or SQUARE.fullmatch(name) or len(name) > MAX_TITLE:
            wanted = "a number from 1 to 99" if spelling is NUMBER else "a name such as 'air-raid'"
            raise fact.error(f"{fact.name}: {shown(name)} must be {wanted}.")
        if re.sub(r"\..*", ".*", field) not in FIELDS[table]:
            raise fact.error(f"Unknown option {fact.name}. {suggest(field, FIELDS[table])}")
    return names


def read_amount(facts: Facts, table: str, effect: str) -> int:
    fact = facts.get(f"{table}.amount")
    if effect not in _LEAST_AMOUNT:
        if fact and fact.provenance is Provenance.YOURS:
            raise fact.error(f"{fact.name}: the effect {effect!r} takes no amount. Remove it.")
        return 0
    if fact is None and not _LEAST_AMOUNT[effect]:
        return 0
    if fact is None:
        raise facts[f"{table}.effect"].error(
            f"{table}.effect is {effect!r}, which needs an amount. "
            f"Add one, as in {table}.amount = 2."
        )
    return facts.number(f"{table}.amount", _LEAST_AMOUNT[effect], MAX_NUMBER)


def read_title(facts: Facts, option: str, name: str) -> str:
    if option not in facts:
        return name.replace("-", " ").title()
    title = " ".join(facts.text(option).split())
    if not 1 <= len(title) <= MAX_TITLE or _CONTROL.search(title):
        raise facts[option].error(
            f"{option} must be 1 to {MAX_TITLE} printable characters, not {shown(title)}."
        )
    return facts.words(option) if title == facts.text(option) else title


def read_word(facts: Facts, option: str, known: Iterable[str]) -> str:
    """Interned, as the cards' names are: the rules compare them all the time."""
    return sys.intern(facts.choice(option, known))


def read_words(fact: Fact) -> tuple[object, ...]:
    """A list, which people also type as one text: "lake, gray"."""
    if isinstance(fact.value, str):
        return tuple(re.findall(r"[^\s,;]+", fact.value))
    if not isinstance(fact.value, tuple):
        raise fact.error(f"{fact.name} must be a list of names, not {shown(fact.value)}.")
    return fact.value
