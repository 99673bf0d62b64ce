"""A result's summary speaks in ids, as code does. A report gives the names that are on the box."""

import re
from collections.abc import Collection, Sequence
from dataclasses import replace

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.probability.page import PageTable, Part, Text
from ghoulash_lab.reports import rules
from ghoulash_lab.studies.verdicts import opening

# An id that is also a word of our sentences cannot be told from it.
_OUR_WORDS = {"seat", "player", "character", "bot", "game", "card", "chance", "setting", "it"}
# Columns of what users typed.
_VERBATIM = {"Player", "Who", "Bot", "Style", "File", "Note"}
_OPTION = r"(?P<option>(?:characters|cards|deck)\.[\w.-]*\w)(?: ?= ?(?P<value>-?\d+))?"
_CARD = r"(?P<the>[Tt]he card) '?(?P<card>[\w-]+)'?"
_AFTER_A_CHARACTER = r"(?= is | wins| worth| at \d| average| and | beats|[,;:?]|\.?$)"


class Names:
    def __init__(self, games: Sequence[AnyGame], taken: Collection[str] = ()) -> None:
        """The first game to know an id names it. `taken` are the names of players and bots."""
        self._games = games
        self._characters: dict[str, str] = {}
        self._phrases: dict[str, str] = {}
        for game in reversed(games):
            for who in game.facts.under("characters"):
                name = rules.character_name(game, who)
                self._phrases[name] = name
                spellings = {who, opening(who)} - {*taken} if who not in _OUR_WORDS else set()
                self._characters |= dict.fromkeys(spellings, name)
            for fact in rules.changed(game):
                if rules.is_of_a_table(fact.name):
                    self._phrases[fact.setting()] = rules.setting_text(game, fact)
        phrases, characters = (
            "|".join(map(re.escape, sorted(each, key=len, reverse=True))) or "(?!)"
            for each in (self._phrases, self._characters)
        )
        self._pattern = re.compile(
            rf"(?<![\w./-])(?:(?P<phrase>{phrases})(?!\w)|{_OPTION}|{_CARD}"
            rf"|(?P<who>{characters}){_AFTER_A_CHARACTER})"
        )

    def __call__(self, words: str) -> str:
        return self._pattern.sub(self._name, words)

    def part(self, part: Part) -> Part:
        if isinstance(part, Text):
            return type(part)(self(part.words))
        if not isinstance(part, PageTable):
            return part
        rows = [
            [
                self(cell) if isinstance(cell, str) and head not in _VERBATIM else cell
                for head, cell in zip(part.head, row, strict=True)
            ]
            for row in part.rows
        ]
        return replace(part, head=list(map(self, part.head)), rows=rows)

    def _name(self, found: re.Match[str]) -> str:
        if found["phrase"]:
            return self._phrases[found["phrase"]]
        if found["who"]:
            return self._characters[found["who"]]
        for game in self._games:
            if found["option"] and found["option"] in game.facts:
                value = f" at {found['value']}" if found["value"] else ""
                return rules.option_name(game, found["option"]) + value
            if (card := found["card"]) and (name := rules.card_name(game, card)) != card:
                return f"{found['the']} {name}"
        return found[0]
