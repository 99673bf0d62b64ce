"""The Vile Ghoul's player variants."""

from ghoulash_lab.games.vast.table import ghoul
from ghoulash_lab.games.vast.table.printed import number, numbers
from ghoulash_lab.games.vast.table.roles import ROLES, VILE_GHOUL
from ghoulash_lab.games.vast.table.sheet import Entry
from ghoulash_lab.games.vast.table.terms import Terms
from ghoulash_lab.language import marked, say


def races_the_thief(terms: Terms) -> bool:
    """Whether this is the variant in which the players agree on the Thief's goal."""
    return VILE_GHOUL in terms.roles and terms.others in (("thief",), ("cave", "thief"))


def at_a_table(terms: Terms, stash: int | None) -> None:
    turn = (
        marked("The Vile Ghoul has the Goblins' turn: second at this table, after the Knight.")
        if "knight" in terms.roles
        else marked("The Vile Ghoul has the Goblins' turn: first at this table.")
    )
    terms.set_up.append(Entry(marked("Turn order"), turn))
    if terms.others:
        terms.defer(marked("Set up and play the variant that has the Goblins in its place."))
    if terms.others and "ghost" in terms.roles:
        terms.infer(marked("the Ghost does not count in choosing a variant"))
    if "dragon" in terms.roles:
        terms.leave_hunger()

    if "knight" in terms.roles:
        terms.give_infestation()
        terms.wins[VILE_GHOUL] = marked("Kill the Knight. Her death in an Ambush counts.")
        _start_with(terms, "knight")
    elif "dragon" in terms.roles:
        terms.wins[VILE_GHOUL] = marked("Kill the Dragon.")
        _start_with(terms, "dragon")
    elif races_the_thief(terms):
        _against_the_thief(terms, stash)
    elif terms.others == ("cave",):
        _smash(terms, number("against_cave.vile_ghoul_crystals") + _shift(terms))
    else:
        _smash(terms, terms.level("crystals"))
        if "unicorn" in terms.roles:
            rule = marked(
                "The rulebook calls him the Vile Ghoul's prey, but prints no win for killing him. "
                "His own rules may replace the Crystals."
            )
            terms.elsewhere.append(Entry(ROLES["unicorn"], rule))


def alone(terms: Terms, level: str) -> None:
    _smash(terms, number(f"levels.{level}.crystals"))
    ghoul.solo_cards(terms)


def _start_with(terms: Terms, prey: str) -> None:
    rule = say("Starts with {health} Health.", health=terms.level(f"{prey}_health"))
    terms.set_up.append(Entry(ROLES[prey], rule))


def _smash(terms: Terms, crystals: int) -> None:
    terms.crystals = crystals
    terms.wins[VILE_GHOUL] = ghoul.smash_and_escape(crystals)


def _against_the_thief(terms: Terms, stash: int | None) -> None:
    more = number("against_vile_ghoul.crystals_over_stash") + _shift(terms)
    if stash is not None:
        terms.wins["thief"] = ghoul.stash(stash)
        _smash(terms, stash + more)
        return
    low, high = numbers("against_vile_ghoul.thief_stash")
    terms.wins["thief"] = say(
        "Stash {low} or {high} Treasures, as agreed before the game.", low=low, high=high
    )
    terms.wins[VILE_GHOUL] = say(
        "Smash {fewer} Crystals against a goal of {low} Treasures, or {more} against {high}. "
        "Then escape.",
        fewer=low + more,
        low=low,
        more=high + more,
        high=high,
    )


def _shift(terms: Terms) -> int:
    """The rulebook gives a variant's Crystals and a difficulty's, and never the two together."""
    if shift := terms.harder_by("crystals"):
        terms.infer(marked("a difficulty moves this variant's Crystals as far as the usual goal"))
    return shift
