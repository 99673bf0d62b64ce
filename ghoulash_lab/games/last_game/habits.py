"""How people differ at this game. docs/tools/bots.md describes each habit and style."""

from collections.abc import Mapping
from typing import Final, NamedTuple

from ghoulash_lab.errors import one_of


class Habits(NamedTuple):
    """An empty one leaves the choice to the bot."""

    boldness: str = ""
    challenge: str = ""
    hinder: str = ""
    keep: str = ""
    lay: str = ""

    def changed(self, habits: Mapping[str, str]) -> "Habits":
        return self._replace(
            **{
                (name := one_of("habit", typed, CHOICES)): one_of(name, value, CHOICES[name])
                for typed, value in habits.items()
            }
        )


CHOICES: Final = {
    "boldness": ("cautious", "steady", "reckless"),
    "challenge": ("never", "last-chance", "leader", "always"),
    "hinder": ("nobody", "leader", "weakest", "next"),
    "keep": ("all", "values", "high", "attacks"),
    "lay": ("least", "all"),
}
# The total to have before turning up a token. Waiting for more loses more games than it saves.
BOLD_ENOUGH: Final = {"cautious": 8, "steady": 5, "reckless": -1000}

GREEDY: Final = Habits("steady", "leader", "leader", "values", "least")
STYLES: Final = {
    "greedy": GREEDY,
    "casual": Habits("reckless", "last-chance", "next", "all", "all"),
    "friendly": GREEDY._replace(challenge="never", hinder="nobody"),
    "cautious": GREEDY._replace(boldness="cautious", challenge="last-chance", keep="high"),
    "spoiler": GREEDY._replace(challenge="always"),
    "bully": GREEDY._replace(challenge="always", hinder="weakest", keep="attacks"),
}
