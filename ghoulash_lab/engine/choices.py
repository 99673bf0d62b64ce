"""The options that players settle before a game, as a form offers them."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from ghoulash_lab.engine.facts import Facts, Value
from ghoulash_lab.provenance import Provenance


@dataclass(frozen=True, slots=True)
class Item:
    label: str
    line: str = ""
    is_stand_in: bool = False


@dataclass(frozen=True, slots=True)
class Choice:
    option: str
    label: str
    # What it is in this game: one item, some, one for each seat, or text.
    value: Value
    items: Mapping[Value, Item]
    kind: Literal["one", "some", "seats", "text"] = "one"
    line: str = ""
    # For text: whether what it names is a stand-in.
    is_stand_in: bool = False


def has_stand_in(facts: Facts, *patterns: str) -> bool:
    return any(each.provenance is Provenance.STAND_IN for each in facts.assumptions(*patterns))
