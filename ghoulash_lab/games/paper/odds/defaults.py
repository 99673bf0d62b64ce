"""The numbers of a battle: House Hunter's, unless the caller gives others."""

from collections.abc import Mapping

from ghoulash_lab.engine.facts import Facts, bundled_facts
from ghoulash_lab.errors import whole_number
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Assumption, Provenance

FAIR_HIDER = Assumption(marked("every zone is as likely to be the weak spot"), Provenance.STAND_IN)
CAREFUL_SHOOTER = Assumption(marked("no zone is named twice"), Provenance.INFERRED)


def house_hunter() -> Facts:
    return bundled_facts("scenarios/house-hunter.toml")


def number(fact: str, given: object, high: int, name: str = "") -> int:
    """What the caller gave as `name`, from 1 to `high`, or else the scenario's `fact`."""
    if given is None:
        return house_hunter().number(fact)
    return whole_number(name or fact, given, 1, high)


def departures(numbers: Mapping[str, int]) -> tuple[Assumption, ...]:
    """Those of the numbers that are not the printed ones."""
    return house_hunter().override(numbers, owner="House Hunter").assumptions(*numbers)
