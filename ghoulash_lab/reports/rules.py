"""A game's options as a report needs them: in words, in code, and as things to vary."""

import contextlib
import pprint
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice
from random import Random
from typing import Any

from ghoulash_lab import catalog
from ghoulash_lab.engine.facts import Fact, Value
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.errors import GhoulashError, OptionError
from ghoulash_lab.probability.page import PageTable, Part, Text
from ghoulash_lab.provenance import Assumption, Provenance
from ghoulash_lab.studies.design import Design, design_for
from ghoulash_lab.studies.verdicts import in_words, opening, player

DRAWS_FOR_A_MIX = 20
MOST_CHANGES_NAMED = 5
_PROFILE = {
    "combat": "Initial Combat",
    "movement": "Movement",
    "health": "Health",
    "hand_size": "hand size",
    "points": "starting points",
}
_TOLD_APART = ("players", "seats", "title")
_HANDICAPS = {"lost_turns": "turns sat out at the start", "wounds": "starting wounds"}
_SOURCES = {
    Provenance.STAND_IN: "Stand-ins, which we invented in place of something lost",
    Provenance.INFERRED: "Inferred from other evidence, or our reading of the rulebook",
    Provenance.YOURS: "Given by the author of this report",
}


def character_name(game: AnyGame, character: str) -> str:
    fact = game.facts.get(f"characters.{character}.name")
    return str(fact.value) if fact else opening(character)


def card_name(game: AnyGame, card: str) -> str:
    fact = game.facts.get(f"cards.{card}.title")
    return str(fact.value) if fact else f"Value {card}" if card.isdecimal() else card


def option_name(game: AnyGame, option: str) -> str:
    match option.split("."):
        case ["characters", who, "cards", card]:
            return f"{character_name(game, who)}'s number of {card_name(game, card)} cards"
        case ["characters", who, "marked", card]:
            return f"{character_name(game, who)}'s number of marked {card_name(game, card)} cards"
        case ["characters", who, field]:
            return f"{character_name(game, who)}'s {_PROFILE.get(field, field)}"
        case ["marked_bonus"]:
            return "the bonus of a marked card"
        case ["deck", card]:
            return f"the number of {card_name(game, card)} cards"
        case ["cards", card, field] if field != "amount":
            return f"the {field} of {card_name(game, card)}"
        case ["cards", card, "amount"]:
            return f"the amount on {card_name(game, card)}"
        case [seat, field] if re.fullmatch("player[0-9]", seat) and field in _HANDICAPS:
            return f"{player(int(seat[-1]) - 1)}'s {_HANDICAPS[field]}"
    return f"the option {option}"


def copies(game: AnyGame, character: str, card: str) -> int:
    options = (f"deck.{card}", f"characters.{character}.cards.{card}")
    return max(1, sum(game.facts.number(option) for option in options if option in game.facts))


def stand_ins(design: Design) -> dict[str, Fact]:
    """Those in play that have a range to be varied over."""
    in_play = (game.scorer().in_play(game.facts) for game in design.tables)
    return {name: fact for facts in in_play for name, fact in facts.items() if fact.plausible}


def mixes(design: Design, rng: Random, count: int) -> list[dict[str, Value]]:
    """Every stand-in drawn at once, from anywhere in its range."""
    ranges = {name: fact.plausible for name, fact in stand_ins(design).items() if fact.plausible}
    draws: Iterator[dict[str, Value]] = (
        {name: low + int(rng.random() * (high - low + 1)) for name, (low, high) in ranges.items()}
        for _ in range(count * DRAWS_FOR_A_MIX if ranges else 0)
    )
    return list(islice((mix for mix in draws if allows(design.game, mix)), count))


def allows(game: AnyGame, options: Mapping[str, Value]) -> bool:
    try:
        design_for(game.overridden(options), "random", 0)  # it seats the whole cast
    except OptionError:
        return False
    return True


def steps(game: AnyGame, who: str | int, help_them: bool) -> Iterator[tuple[str, int, int]]:
    """Small changes for or against a character or a seat: an option, its value, and the next."""
    facts, step = game.facts, 1 if help_them else -1
    if isinstance(who, int):
        usual: dict[str, int | None] = {f"player{who + 1}.{field}": None for field in _HANDICAPS}
        step = -step
    else:
        table = f"characters.{who}"
        usual = {f"{table}.{field}": None for field in _PROFILE}
        usual |= {f"{table}.hand_size": facts.number("hand_size"), f"{table}.points": 0}
        numbered = filter(str.isdecimal, facts.under(f"{table}.cards"))
        usual |= {f"{table}.cards.{card}": None for card in numbered}
    for option, default in usual.items():
        value = facts.number(option) if option in facts else default
        if value is not None and allows(game, {option: value + step}):
            yield option, value, value + step


def game_code(game: AnyGame) -> str | None:
    """A call that gives these rules with no need of the user's files, if there is one."""
    changed = {fact.name for fact in game.facts.changed_from(game.default_facts(game.id))}
    theirs = {n for n, fact in game.facts.items() if fact.source or fact.provenance == "yours"}
    # A map is named by one option and drawn by another. The name may be that of a file.
    for names in (theirs - {"map"}, theirs - {"drawing"}, theirs | changed):
        options = {name: _plain(fact.value) for name, fact in game.facts.items() if name in names}
        with contextlib.suppress(GhoulashError):
            again = catalog.game(game.id).overridden(options)
            if type(again) is type(game) and _played_by(again) == _played_by(game):
                listed = "".join(f"    {name!r}: {_code(v)},\n" for name, v in options.items())
                return f"gl.game({game.id!r}" + (f", **{{\n{listed}}})" if options else ")")
    return None


def _played_by(game: AnyGame) -> object:
    facts = {name: (f.value, f.plausible) for name, f in game.facts.items() if name != "map"}
    return game.revision, facts


def _plain(value: Value) -> Any:
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    return [_plain(each) for each in value] if isinstance(value, tuple) else value


def _code(value: object) -> str:
    return pprint.pformat(value, width=88, sort_dicts=False).replace("\n", "\n        ")


def changed(game: AnyGame) -> list[Fact]:
    facts = game.facts.changed_from(game.default_facts(game.id))
    return [fact for fact in facts if fact.name != "drawing"]


def is_of_a_table(option: str) -> bool:
    return option.startswith(("characters.", "cards.", "deck."))


def own_characters(game: AnyGame) -> set[str]:
    """Those whom the user wrote, or changed in more than name."""
    paths = (fact.name.split(".") for fact in changed(game))
    return {path[1] for path in paths if path[0] == "characters" and path[2:] != ["name"]}


def value_text(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(
            f"{key} " * (key != "effect") + value_text(each) for key, each in value.items()
        )
    if isinstance(value, tuple | list):
        joint = "; " if any(isinstance(each, dict) for each in value) else ", "
        return joint.join(map(value_text, value)) or "none"
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)


def setting_text(game: AnyGame, fact: Fact) -> str:
    match fact.name.split("."):
        case ["characters", _, "name"] | ["cards", _, "title"]:
            return f"the name “{fact.value}”"
    return f"{option_name(game, fact.name)} at {value_text(fact.value)}"


def _changes(game: AnyGame) -> Iterator[tuple[str, str, str, Fact]]:
    """For each: what it belongs to, that in a phrase, and the change in words."""
    usual = game.default_facts(game.id)
    for fact in changed(game):
        value = value_text(fact.value)
        value += f" (usually {value_text(usual[fact.name].value)})" if fact.name in usual else ""
        words = option_name(game, fact.name)
        match fact.name.split("."):
            case ["house_rules"]:
                for rule in game.drawing.house_rules:
                    yield "House rule", f"the house rule “{rule}”", opening(rule), fact
            case ["characters" | "cards" as table, key, *rest] if rest:
                name = (card_name if table == "cards" else character_name)(game, key)
                is_new = key not in usual.under(table)
                phrase = f"the new {table[:-1]} {name}" if is_new else f"changes to {name}"
                words = rest[0] if table == "cards" else words.removeprefix(f"{name}'s ")
                words = words.removeprefix("number of ")
                if not (is_new and rest in (["name"], ["title"])):
                    yield name + " (new)" * is_new, phrase, f"{words}: {value}", fact
            case _:
                bare = re.sub("^the (number of |option )?", "", words)
                yield "The game", f"{words} at {value}", f"{bare}: {value}", fact


def changes_text(game: AnyGame) -> str:
    """How a box differs from the usual one, in a phrase. Who plays is told apart."""
    told = (phrase for _, phrase, _, fact in _changes(game) if fact.name not in _TOLD_APART)
    phrases = list(dict.fromkeys(told))
    if len(phrases) > MOST_CHANGES_NAMED:
        phrases[MOST_CHANGES_NAMED - 1 :] = [
            f"{len(phrases) - MOST_CHANGES_NAMED + 1} more changes"
        ]
    return in_words(phrases) if phrases else ""


def rules_parts(game: AnyGame) -> list[Part]:
    """Which rules were played."""
    groups: dict[tuple[str, str], list[str]] = {}
    for owner, _, words, fact in _changes(game):
        groups.setdefault((owner, str(fact.provenance)), []).append(words)
    said = f"{game.title} ({game.id}), by revision {game.revision} of our reading of the rules"
    if not groups:
        return [Text(f"{said}, with the usual options.")]
    rows = [[owner, "; ".join(words), source] for (owner, source), words in groups.items()]
    table = PageTable(["Of", "What is changed", "Source"], rows, "<<<")
    return [Text(f"{said}, with these options changed."), table]


def assumption_parts(assumptions: Sequence[Assumption], named: Callable[[str], str]) -> list[Part]:
    """What no rulebook prints, by where it comes from."""
    listed = (
        (heading, [named(each.text) for each in assumptions if each.provenance is provenance])
        for provenance, heading in _SOURCES.items()
    )
    return [Text(f"{heading}: {'; '.join(texts)}.") for heading, texts in listed if texts]


def files_of(game: AnyGame) -> list[str]:
    return sorted({fact.source.file for fact in game.facts.values() if fact.source})
