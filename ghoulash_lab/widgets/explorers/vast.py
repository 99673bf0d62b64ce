"""A companion for the Ghoul of Vast, to keep open at the table."""

from dataclasses import dataclass
from typing import Any

from ghoulash_lab.errors import OptionError, one_of
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.games.vast.table.line_up import USUAL_LEVEL
from ghoulash_lab.games.vast.table.look_ups import TOPICS
from ghoulash_lab.games.vast.table.printed import number
from ghoulash_lab.games.vast.table.roles import (
    DIFFICULTIES,
    GHOUL,
    LEVELS,
    ROLES,
    STANDARD,
    VILE_GHOUL,
    read_roles,
    role_named,
    words_of,
)
from ghoulash_lab.language import marked
from ghoulash_lab.widgets.controls import Choice, Held, Slider, Values
from ghoulash_lab.widgets.exhibit import Display, Exhibit
from ghoulash_lab.widgets.explorers import vast_odds, vast_sheets

TARGET, CARDS = marked("The target"), marked("Terror cards")
PAGES = {"odds": vast_odds.show, "line-up": vast_sheets.line_up, "rules": vast_sheets.rules}


@dataclass(frozen=True)
class Opponents(Held):
    def checked(self, value: Any, earlier: Values) -> tuple[str, ...]:
        roles = read_roles([earlier["ghoul"], *self.read(value)])
        return tuple(role for role in roles if role != earlier["ghoul"])

    def carried(self, before: Values, earlier: Values) -> tuple[str, ...]:
        """The Goblins give up their place when the Vile Ghoul is chosen."""
        vile = earlier["ghoul"] == VILE_GHOUL
        return tuple(role for role in before[self.name] if not (vile and role == "goblins"))


def _read_opponents(given: Any) -> list[str]:
    roles = [role_named(word) for word in words_of("opponents", given, "knight dragon")]
    for role in {GHOUL, VILE_GHOUL}.intersection(roles):
        raise OptionError(f"opponents holds the other roles. Give ghoul={role!r} instead.")
    return roles


def _act(values: Values, action: str) -> Values:
    verb, _, name = action.partition(" ")
    if verb == "add":
        return {"opponents": [*values["opponents"], name]}
    if verb == "remove":
        return {"opponents": [role for role in values["opponents"] if role != name]}
    return {verb: name}


def _show(values: Values) -> Display:
    return PAGES[values["page"]](values)


def _on_odds(values: Values) -> bool:
    return bool(values["page"] == "odds")


def _slider(name: str, label: str, default: int, high: int, group: str) -> Slider:
    return Slider(name, label, default, 0, high, group=group, enabled=_on_odds)


def _card(card: Card, title: str) -> Slider:
    return _slider(card.value, title, 0, number(f"terror.{card}.copies"), CARDS)


EXHIBIT = Exhibit(
    "vast",
    marked("Vast: the Ghoul at the table"),
    [
        Choice(
            "page",
            marked("Show"),
            "odds",
            {"odds": marked("Odds"), "line-up": marked("Line-up"), "rules": marked("Rules")},
        ),
        Choice("ghoul", marked("Your role"), GHOUL, {r: ROLES[r] for r in (GHOUL, VILE_GHOUL)}),
        Choice("difficulty", marked("Difficulty"), STANDARD, DIFFICULTIES),
        _slider("defense", marked("Defense"), 2, vast_odds.HIGHEST_DEFENSE, TARGET),
        _slider("movement", marked("Movement"), 4, vast_odds.FARTHEST, TARGET),
        Slider(
            "rate",
            marked("Percent"),
            75,
            0,
            100,
            group=marked("Turns with such a target"),
            enabled=lambda values: _on_odds(values) and values["ghoul"] == GHOUL,
        ),
        _card(Card.CHASE, marked("Chase")),
        _card(Card.HUNT, marked("Hunt")),
        _card(Card.CHEAT, marked("Cheat")),
        Choice(
            "effects",
            marked("Card effects"),
            "lasting",
            {"lasting": marked("Keep them"), "once": marked("Spend them")},
            group=CARDS,
            enabled=_on_odds,
        ),
        Opponents("opponents", "", ("knight", "dragon"), _read_opponents),
        Held("level", "", USUAL_LEVEL, lambda level: one_of("level", level, LEVELS)),
        Held("topic", "", "attacking", lambda topic: one_of("topic", topic, TOPICS)),
    ],
    _show,
    _act,
    help=marked("Keys: Tab and arrows."),
)
