"""What a box says that its cards and house rules do: read, checked and put into words.

docs/formats/house-rules.md describes the table.
"""

import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Literal, cast, get_args

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.errors import shown
from ghoulash_lab.games.last_game.box import (
    MAX_NUMBER,
    Box,
    Card,
    CardType,
    Deed,
    HouseRule,
    When,
    Who,
)
from ghoulash_lab.games.last_game.effects import EFFECTS, PLAYED_IN, helps, target_of
from ghoulash_lab.language import joined, marked, together
from ghoulash_lab.provenance import Provenance

DEED_KEYS = ("effect", "amount", "who", "lasting")
_RULE_KEYS = ("when", "if", "who", "character", "do", "amount", "lasting")
_EXAMPLE = '{when = "battle-lost", who = "fighter", do = "draw", amount = 1}'
_STANDINGS = ("leader", "last")
_IN_BATTLE = ("battle-start", "challenge-made", "battle-won", "battle-lost")

_WHEN: dict[When, str] = {
    "setup": marked("at set-up"),
    "turn-start": marked("when {someone} starts a turn"),
    "turn-end": marked("when {someone} ends a turn"),
    "battle-start": marked("when {someone} begins a battle"),
    "battle-won": marked("when {someone} wins a battle"),
    "battle-lost": marked("when {someone} loses a battle"),
    "challenge-made": marked("when {someone} challenges"),
    "wounded": marked("when {someone} is wounded"),
    "token-revealed": marked("when {someone} turns up a token"),
    "death": marked("when {someone} dies"),
}
_WHO: dict[Who, str] = {
    "player": marked("that player"),
    "fighter": marked("the fighter"),
    "challenger": marked("each challenger"),
    "rival": marked("a chosen rival"),
    "leader": marked("the leader"),
    "last": marked("the player in last place"),
    "others": marked("each other player"),
    "all": marked("each player"),
}


def read_word(facts: Facts, option: str, known: Iterable[str]) -> str:
    """Interned, as the cards' names are: the rules compare them all the time."""
    return sys.intern(facts.choice(option, known))


def read_amount(
    facts: Facts, table: str, effect: str, least: int | None, key: str = "effect"
) -> int:
    fact = facts.get(f"{table}.amount")
    if least is None:
        if fact and fact.provenance is Provenance.YOURS:
            raise fact.error(
                marked(
                    "{name}: the effect {effect} takes no amount. Remove it.",
                    name=fact.name,
                    effect=repr(effect),
                )
            )
        return 0
    if fact is None and not least:
        return 0
    if fact is None:
        raise facts[f"{table}.{key}"].error(
            marked(
                "{table}.{key} is {effect}, which needs an amount. Add one, as in "
                "{table}.amount = 2.",
                table=table,
                key=key,
                effect=repr(effect),
            )
        )
    amount = facts.number(fact.name, least, MAX_NUMBER)
    if least < 0 and not amount:
        raise fact.error(
            marked("{name} is 0, which would change nothing. Give another number.", name=fact.name)
        )
    return amount


def items_of(fact: Fact) -> list[Fact]:
    if len(items := fact.listed()) > MAX_NUMBER:
        raise fact.error(
            marked(
                "{name} lists {count:,} things, and the limit is {most}.",
                name=fact.name,
                count=len(items),
                most=MAX_NUMBER,
            )
        )
    return items


def _lasts(facts: Facts, table: str, effect: str, usual: bool = False) -> bool:
    option = f"{table}.lasting"
    if option not in facts:
        return usual and EFFECTS[effect].can_last
    if not EFFECTS[effect].can_last:
        lasting = together(repr(name) for name, each in EFFECTS.items() if each.can_last)
        raise facts[option].error(
            marked(
                "{option}: only {lasting} can last, not {effect}. Remove it.",
                option=option,
                lasting=lasting,
                effect=repr(effect),
            )
        )
    return facts.flag(option)


# Cards


def read_card(facts: Facts, name: str, title: str) -> Card:
    table = f"cards.{name}"
    deeds = _card_deeds(facts, table)
    laid = [deed for deed in deeds if deed.effect not in PLAYED_IN["turn"]]
    if len(laid) > 1:
        raise facts[f"{table}.effects"].error(
            marked(
                "{table}.effects has both {effect} and {other}, and a card is played as "
                "only one of them. Make it two cards.",
                table=table,
                effect=repr(laid[0].effect),
                other=repr(laid[1].effect),
            )
        )
    # A cost, such as a discard, is not what the card is played for.
    aims = [deed for deed in deeds if deed.who != "player" or helps(deed)]
    main = (laid or [deed for deed in deeds if target_of(deed)] or aims or deeds)[0]
    return Card(
        name,
        title,
        main.effect,
        main.amount,
        type=_card_type(facts, table, deeds, bool(laid), main),
        deed=main,
        deeds=deeds if len(deeds) > 1 and not laid else (),
        target=target_of(main),
        riders=tuple(deed for deed in deeds if deed is not main) if laid else (),
    )


def _card_deeds(facts: Facts, table: str) -> tuple[Deed, ...]:
    several = facts.get(f"{table}.effects")
    if several is None or several.value == ():
        one = facts.need(f"{table}.effect")
        if not isinstance(one.value, str):
            raise one.error(
                marked(
                    "{name} names one effect, not {value}. For several, write {table}.effects = "
                    '[{{effect = "draw", amount = 1}}, {{effect = "hop"}}].',
                    name=one.name,
                    value=shown(one.value),
                    table=table,
                )
            )
        return (_card_deed(facts, table),)
    for key in DEED_KEYS:
        if (fact := facts.get(f"{table}.{key}")) and fact.provenance is Provenance.YOURS:
            raise fact.error(
                marked(
                    "{name} is given beside {other}. Move it into the list.",
                    name=fact.name,
                    other=several.name,
                )
            )
    return tuple(_card_deed(item.opened(DEED_KEYS), item.name) for item in items_of(several))


def _card_deed(facts: Facts, table: str) -> Deed:
    name = read_word(facts, f"{table}.effect", [n for n, each in EFFECTS.items() if each.phases])
    effect, given = EFFECTS[name], facts.get(f"{table}.amount")
    # One of our cards that is given this effect must not bring along the amount of its old one.
    unsaid = effect.amount_is_optional and (not given or given.provenance is not Provenance.YOURS)
    amount = 0 if unsaid else read_amount(facts, table, name, effect.least_amount)
    deed = Deed(name, amount, "player", _lasts(facts, table, name))
    if (option := f"{table}.who") not in facts:
        return deed if helps(deed) else deed._replace(who="rival")
    anywhere = [who for who in get_args(Who) if who not in ("fighter", "challenger")]
    who = cast(Who, read_word(facts, option, anywhere))
    if who != "player" and (effect.target or effect.is_the_movers or name not in PLAYED_IN["turn"]):
        raise facts[option].error(
            marked(
                "{option}: {name} is for whoever plays the card. Remove it.",
                option=option,
                name=repr(name),
            )
        )
    return deed._replace(who=who)


def _card_type(facts: Facts, table: str, deeds: Sequence[Deed], laid: bool, main: Deed) -> CardType:
    option = f"{table}.type"
    if laid and option in facts:
        raise facts[option].error(
            marked(
                "{option}: {effect} settles when it is played. Remove it.",
                option=option,
                effect=repr(main.effect),
            )
        )
    if laid:
        return EFFECTS[main.effect].type
    if option in facts:
        return "Action" if facts.choice(option, ("action", "specialty")) == "action" else ""
    return "Action" if any(EFFECTS[d.effect].type or d.who != "player" for d in deeds) else ""


def card_words(box: Box, card: Card) -> str:
    """What is printed on a card."""
    parts = []
    for deed in card.deeds or (card.deed, *card.riders):
        effect = EFFECTS[deed.effect]
        if deed.who != "player" and effect.does:
            who = _ON_CARDS[deed.who]
            parts.append(marked("{who} {does}", who=who, does=effect.does(deed)))
        else:
            text = effect.text(box, deed.amount)
            parts.append(marked("{text} for good", text=text) if deed.lasting else text)
    return parts[0] if len(parts) == 1 else joined(parts, ". ")


_ON_CARDS = {
    "rival": marked("A rival"),
    "leader": marked("The leader"),
    "last": marked("Last place"),
    "others": marked("Each rival"),
    "all": marked("Everyone"),
}


# House rules


class RuleReader:
    """`names` has every character's name by its id, and `seated` the id in each seat."""

    def __init__(self, names: Mapping[str, str], seated: Sequence[str]) -> None:
        self._names, self._seated = names, seated

    def rules(self, fact: Fact) -> list[HouseRule]:
        return [self._rule(item) for item in items_of(fact)]

    def specialties(self, character: str, entries: Iterable[Fact]) -> list[HouseRule]:
        """They are checked even if the character is not in play."""
        rules = [self._rule(entry, character) for entry in entries]
        return [rule for rule in rules if rule.causes]

    def _rule(self, entry: Fact, owner: str = "") -> HouseRule:
        facts, table = entry.opened(_RULE_KEYS), entry.name
        for key in ("when", "do"):
            if f"{table}.{key}" not in facts:
                raise entry.error(
                    marked(
                        "{table} has no {key}. A house rule is such as {example}.",
                        table=table,
                        key=repr(key),
                        example=_EXAMPLE,
                    )
                )

        def word(key: str, known: Iterable[str], usual: str = "") -> str:
            option = f"{table}.{key}"
            return read_word(facts, option, known) if option in facts else usual

        when = cast(When, word("when", get_args(When)))
        if (given := facts.get(f"{table}.who")) and str(given.value).casefold() in self._names:
            raise given.error(
                marked(
                    "{name} names a character. Write character = {value} for whom it affects, "
                    "with who = 'all'; or if = {value} for who sets it off.",
                    name=given.name,
                    value=repr(given.value),
                )
            )
        who = cast(Who, word("who", get_args(Who), "player"))
        condition = word("if", _STANDINGS if owner else [*_STANDINGS, *self._names])
        character = word("character", self._names)
        effect = EFFECTS[word("do", [name for name, each in EFFECTS.items() if each.does])]
        amount = int(not effect.amount_is_optional and bool(effect.least_amount))
        if f"{table}.amount" in facts:
            amount = read_amount(facts, table, effect.name, effect.least_amount, "do")
        # The one who challenges is the challenger, and others may have done so before.
        who = "player" if (when, who) == ("challenge-made", "challenger") else who
        deed = Deed(effect.name, amount, who, _lasts(facts, table, effect.name, when == "setup"))
        standing = cast(Literal["", "leader", "last"], condition if condition in _STANDINGS else "")
        cause = owner or ("" if standing else condition)
        if fault := _fault(when, deed, cause or standing, cause, character):
            raise entry.error(marked("{table} has no meaning: {fault}", table=table, fault=fault))
        causes = self._seats(cause)
        if when == "setup" and who not in ("player", "rival") and not (cause or standing):
            causes = (0,)  # it happens once, and not once for each player
        text = self._words(when, deed, cause, standing, character)
        return HouseRule(when, deed, causes, standing, self._seats(character), text, bool(owner))

    def _seats(self, character: str) -> tuple[int, ...]:
        return tuple(seat for seat, each in enumerate(self._seated) if character in ("", each))

    def _words(self, when: When, deed: Deed, cause: str, standing: str, character: str) -> str:
        someone = self._names[cause] if cause else marked("a player")
        if standing:
            place = _WHO[cast(Who, standing)]
            someone = marked("{name}, as {place},", name=someone, place=place) if cause else place
        who = _WHO[deed.who]
        if when == "setup" and deed.who == "player":
            who = someone if cause or standing else _WHO["all"]
        if character and who == _WHO["all"]:
            who = self._names[character]
        elif character:
            who = marked("{who}, if that is {name},", who=who, name=self._names[character])
        moment = marked(_WHEN[when], someone=someone)
        if when == "setup" and deed.who != "player" and (cause or standing):
            moment = marked("at set-up, for {someone}", someone=someone)
        does = EFFECTS[deed.effect].does
        assert does
        return marked("{when}, {who} {does}", when=moment, who=who, does=does(deed))


def _fault(when: When, deed: Deed, condition: str, cause: str, character: str) -> str:
    """Why a rule could never do anything, and what to write instead."""
    effect, who = EFFECTS[deed.effect], deed.who
    is_the_cause = who == "player" or (who == "fighter" and when != "challenge-made")
    if who in ("fighter", "challenger") and when not in _IN_BATTLE:
        return marked(
            "there is no {who} at {when}. Did you mean who = 'player'?", who=who, when=repr(when)
        )
    if who == "challenger" and when == "battle-start":
        return marked("nobody has challenged yet. Did you mean when = 'challenge-made'?")
    if when == "setup" and who == "others" and not condition:
        return marked("at 'setup' there is nobody to leave out. Did you mean who = 'all'?")
    if when == "setup" and effect.name in ("heal", "first-aid"):
        return marked(
            "nobody is wounded at 'setup'. To give more Health, set a character's health."
        )
    if who == "rival" and (effect.target or character):
        return marked("a rival is chosen freely, and chooses nothing. Did you mean who = 'others'?")
    if is_the_cause and cause and character and cause != character:
        return marked(
            "the player cannot be both {cause} and {character}. Did you mean who = 'all'?",
            cause=cause,
            character=character,
        )
    if when == "death" and who == "player" and effect.is_for_the_living:
        return marked(
            "{name} does nothing for the dead. Did you mean who = 'others'?", name=repr(effect.name)
        )
    if effect.is_the_movers and not (when == "turn-start" and who == "player"):
        return marked(
            "{name} is for the player at 'turn-start', who has yet to move. Did you "
            "mean do = 'movement'?",
            name=repr(effect.name),
        )
    is_no_fighter = who in ("rival", "others") if when == "battle-start" else who == "player"
    if effect.name == "match" and (when not in _IN_BATTLE[:2] or is_no_fighter):
        return marked("'match' is for the fighter at 'battle-start'. Did you mean do = 'combat'?")
    return ""
