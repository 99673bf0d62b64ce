"""The numbers of a table: the Ghoul's own, and those of the variants."""

import functools
from typing import cast

from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.games.vast.options import GHOUL, default_facts


@functools.cache
def facts() -> Facts:
    return default_facts(GHOUL).plus(*bundled_facts("vast/table.toml").values())


def number(name: str) -> int:
    return facts().number(name)


def numbers(name: str) -> tuple[int, ...]:
    return cast(tuple[int, ...], facts().need(name).value)


def effects() -> dict[str, int]:
    """The sizes of what the Ghoul and the other roles do to each other."""
    return {name: number(f"effects.{name}") for name in facts().under("effects")}
