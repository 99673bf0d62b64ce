"""The set-up, the variant cards and the victory conditions for any roles at one table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ghoulash_lab.errors import (
    OptionError,
    known_keywords,
    one_of,
    shown,
    whole_number,
)
from ghoulash_lab.games.vast.table import ghoul, vile_ghoul
from ghoulash_lab.games.vast.table.printed import facts, number, numbers
from ghoulash_lab.games.vast.table.roles import (
    DIFFICULTIES,
    GHOUL,
    LEVELS,
    ROLES,
    STANDARD,
    read_roles,
    title_of,
)
from ghoulash_lab.games.vast.table.sheet import Entry, Section, Sheet
from ghoulash_lab.games.vast.table.terms import Terms
from ghoulash_lab.language import counted, marked, say

USUAL_LEVEL = facts().text("level")


@dataclass(frozen=True, slots=True, repr=False)
class LineUp(Sheet):
    roles: tuple[str, ...]
    difficulty: str
    dice: int
    # Each is None where the Ghoul at this table does not win that way.
    fury_goal: int | None
    crystals: int | None
    # By role, and by card. Only what this rulebook prints is here.
    wins: dict[str, str]
    cards: dict[str, str]

    def __repr__(self) -> str:
        return f"LineUp({' '.join(self.roles)!r}, difficulty={self.difficulty!r})"


@known_keywords
def line_up(
    roles: str | Iterable[str],
    difficulty: str = STANDARD,
    *,
    level: str | None = None,
    stash: int | None = None,
) -> LineUp:
    """How to set up these roles, and how each wins, as far as the Ghoul's rulebook says.

    Args:
        roles: Such as `"knight dragon ghoul"`. One must be `"ghoul"` or `"vile-ghoul"`.
        difficulty: `"ragpicker"`, `"scavenger"`, `"ghoul"`, `"stalker"` or `"hunter"`.
        level: For a Ghoul alone: `"easy"` (the default), `"medium"` or `"hard"`.
        stash: For the Vile Ghoul against the Thief: the Treasures agreed as his goal.

    >>> line_up("knight ghoul").fury_goal
    9
    """
    terms = Terms(read_roles(roles), one_of("difficulty", difficulty, DIFFICULTIES))
    stash = _agreed(terms, stash)
    plain = GHOUL in terms.roles
    grade = DIFFICULTIES[terms.difficulty]
    if len(terms.roles) == 1:
        level = one_of("level", USUAL_LEVEL if level is None else level, LEVELS)
        (ghoul.alone if plain else vile_ghoul.alone)(terms, level)
        subtitle = say(
            "Solo, level {level}. Difficulty: {grade}.", level=LEVELS[level], grade=grade
        )
    elif level is not None:
        raise OptionError(
            f"level={shown(level)} is for a Ghoul alone. With other roles, give difficulty=."
        )
    else:
        if plain:
            ghoul.at_a_table(terms)
        else:
            vile_ghoul.at_a_table(terms, stash)
        players = counted(len(terms.roles), "player")
        subtitle = say("{players}. Difficulty: {grade}.", players=players, grade=grade)

    sections = {
        marked("How to win"): _victories(terms),
        marked("Variant cards"): (Entry(*card) for card in terms.cards.items()),
        marked("Set-up"): _set_up(terms),
        marked("Not in this rulebook"): _elsewhere(terms),
    }
    filled = (Section(heading, tuple(entries)) for heading, entries in sections.items())
    return LineUp(
        title_of(terms.roles),
        subtitle,
        tuple(section for section in filled if section.entries),
        tuple(terms.assumptions),
        terms.roles,
        terms.difficulty,
        terms.level("dice"),
        terms.fury_goal,
        terms.crystals,
        terms.wins,
        terms.cards,
    )


def _agreed(terms: Terms, stash: object) -> int | None:
    if stash is None:
        return None
    if not vile_ghoul.races_the_thief(terms):
        raise OptionError(
            f"stash={shown(stash)} is for the Vile Ghoul against the Thief, with or without the "
            "Cave. Leave it out."
        )
    return whole_number("stash", stash, *numbers("against_vile_ghoul.thief_stash"))


def _victories(terms: Terms) -> Iterator[Entry]:
    yield from (Entry(ROLES[role], rule) for role, rule in terms.wins.items())
    if terms.fury_goal is not None and len(terms.roles) > 1:
        rule = say(
            "{base} + {players} for the players, and never above {cap}.",
            base=terms.level("fury"),
            players=len(terms.roles),
            cap=number("fury_goal.cap"),
        )
        yield Entry(marked("Fury goal"), rule)
    if terms.collapse:
        yield Entry(marked("Collapse"), terms.collapse)


def _set_up(terms: Terms) -> Iterator[Entry]:
    dice = terms.level("dice")
    if GHOUL in terms.roles:
        rule = say(
            "Take {dice} dice and the discs, shuffle the Terror deck, and set Fury to 0.", dice=dice
        )
    else:
        rule = say(
            "Take the Vile Ghoul board, {dice} dice and the discs, and shuffle the Terror deck.",
            dice=dice,
        )
    yield Entry(marked("Pieces"), rule)
    start = (
        marked("Start on any unoccupied Dark tile. If there is none, lay one that the Cave gives.")
        if "cave" in terms.roles
        else marked("Start on any unoccupied Dark tile. If there is none, lay one.")
    )
    yield Entry(marked("First turn"), start)
    yield from terms.set_up


def _elsewhere(terms: Terms) -> Iterator[Entry]:
    yield from terms.elsewhere
    if "ghost" in terms.roles:
        rule = (
            marked("Set up as here, then apply the Ghost's player variants, which may change it.")
            if terms.others
            else marked("The Ghost's player variants have this game, and may change the goal.")
        )
        yield Entry(ROLES["ghost"], rule)
    if len(terms.roles) > 1 and any(role not in terms.wins for role in terms.roles):
        rule = marked("A role with no victory condition here finds it in its own rules.")
        yield Entry(marked("Other wins"), rule)
