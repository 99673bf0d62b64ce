"""The roles that the Ghoul's rulebook names, which can share a table, and its printed numbers."""

import functools
import re
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import cast

from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.errors import MAX_COUNT, MAX_TEXT, OptionError, one_of, shown
from ghoulash_lab.games.vast.options import default_facts
from ghoulash_lab.language import marked, say

GHOUL, VILE_GHOUL = "ghoul", "vile-ghoul"
ROLES = {
    "knight": marked("Knight"),
    "goblins": marked("Goblins"),
    VILE_GHOUL: marked("Vile Ghoul"),
    "dragon": marked("Dragon"),
    "unicorn": marked("Unicorn"),
    "cave": marked("Cave"),
    "thief": marked("Thief"),
    GHOUL: marked("Ghoul"),
    "ghost": marked("Ghost"),
}
DIFFICULTIES = {
    "ragpicker": marked("Ragpicker"),
    "scavenger": marked("Scavenger"),
    "ghoul": marked("Ghoul"),
    "stalker": marked("Stalker"),
    "hunter": marked("Hunter"),
}
STANDARD = "ghoul"

# A list of names may be endless, as a generator can be.


def read_roles(given: object) -> tuple[str, ...]:
    """The roles of a line-up that can be played, in a fixed order."""
    roles = [role_named(word) for word in words_of("roles", given, "knight dragon ghoul")]
    for role in roles:
        if roles.count(role) > 1:
            raise OptionError(f"The role {role!r} stands twice in the line-up. Keep one.")
    if GHOUL in roles and VILE_GHOUL in roles:
        raise OptionError(
            "The Ghoul and the Vile Ghoul share one set of dice and one Terror deck, so they "
            "cannot both play. Keep one."
        )
    if GHOUL not in roles and VILE_GHOUL not in roles:
        raise OptionError(
            f"The line-up {shown(' '.join(roles))} has no Ghoul, and these rules cover no other "
            "game. Add 'ghoul' or 'vile-ghoul'."
        )
    if VILE_GHOUL in roles and "goblins" in roles:
        raise OptionError(
            "The Vile Ghoul takes the place of the Goblins, so they cannot both play. "
            "Drop 'goblins', or play 'ghoul'."
        )
    if len(roles) > (most := number("table.most_players")):
        raise OptionError(
            f"The line-up has {len(roles)} players, and the rulebook speaks of {most} at most. "
            "Drop a role."
        )
    return tuple(role for role in ROLES if role in roles)


def role_named(word: object) -> str:
    typed = re.sub(r"[\s_]+", "-", word.strip()) if isinstance(word, str) else word
    return one_of("role", typed, ROLES)


def title_of(roles: tuple[str, ...]) -> str:
    first, *rest = roles
    if not rest:
        return say(ROLES[first])
    return say("{one} vs. {others}", one=ROLES[first], others=title_of(tuple(rest)))


def words_of(name: str, given: object, example: str) -> list[object]:
    """The items of a list, or the words of a line of text."""
    if isinstance(given, str) and len(given) <= MAX_TEXT:
        joined = re.sub(r"vile[\s_-]*ghoul", VILE_GHOUL, given.casefold())
        words = re.findall(r"[^\s,;+&]+", joined)
        return [word for word in words if word not in ("vs", "vs.", "and", "the")]
    if isinstance(given, Iterable) and not isinstance(given, str | bytes | Mapping):
        items = list(islice(given, MAX_COUNT + 1)) if getattr(given, "ndim", 1) else None
        if items is not None and len(items) <= MAX_COUNT:
            return items
    raise OptionError(f"{name} must be a few names, such as {example!r}, not {shown(given)}.")


@functools.cache
def table_facts() -> Facts:
    return default_facts(GHOUL).plus(*bundled_facts("vast/table.toml").values())


def number(name: str) -> int:
    return table_facts().number(name)


def numbers(name: str) -> tuple[int, ...]:
    return cast(tuple[int, ...], table_facts().need(name).value)
