"""The set-up, the variant cards and the victory conditions for any roles at one table."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from ghoulash_lab.errors import OptionError, known_keywords, one_of, shown, whole_number
from ghoulash_lab.games.vast.table.roles import (
    DIFFICULTIES,
    GHOUL,
    ROLES,
    STANDARD,
    VILE_GHOUL,
    number,
    numbers,
    read_roles,
    table_facts,
    title_of,
)
from ghoulash_lab.games.vast.table.sheets import Entry, Section, Sheet
from ghoulash_lab.games.vast.words import LEVELS
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.provenance import Assumption, Provenance

USUAL_LEVEL = table_facts().text("level")

FLARE = marked("Flare")
PAST_PLUNDER = marked("Past Plunder")
GOBLIN_INFESTATION = marked("Goblin Infestation")
ASH_DRAGON = marked("Ash Dragon")
ALONE_IN_THE_DARK = marked("Alone in the Dark II")

TO_GHOUL = marked("To the Ghoul.")
SHARED = marked("Beside the map, for both players.")
BOTH_LOSE = marked("A collapsed Cave is a loss for both players.")
PLACES = (
    *(marked("first"), marked("second"), marked("third"), marked("fourth")),
    *(marked("fifth"), marked("sixth"), marked("seventh")),
)


@dataclass(frozen=True, slots=True, repr=False)
class LineUp(Sheet):
    """The set-up and the victory conditions of one table, as a sheet and as values.

    `fury_goal` and `crystals` are None where the Ghoul at this table does not win that way. `wins`
    is by role and `cards` by variant card, and both hold only what the Ghoul's rulebook prints.
    """

    roles: tuple[str, ...]
    difficulty: str
    dice: int
    fury_goal: int | None
    crystals: int | None
    wins: dict[str, str]
    cards: dict[str, str]

    def __repr__(self) -> str:
        return f"LineUp({' '.join(self.roles)!r}, difficulty={self.difficulty!r})"


@dataclass(slots=True)
class Terms:
    """What the variants decide for one line-up, gathered rule by rule."""

    roles: tuple[str, ...]
    difficulty: str
    fury_goal: int | None = None
    crystals: int | None = None
    wins: dict[str, str] = field(default_factory=dict)
    # What the collapse of the Cave means, where that is printed.
    collapse: str = ""
    cards: dict[str, str] = field(default_factory=dict)
    set_up: list[Entry] = field(default_factory=list)
    elsewhere: list[Entry] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)

    @property
    def others(self) -> tuple[str, ...]:
        """The opponents that choose the variant. The Ghost's own rules are laid over that."""
        return tuple(role for role in self.roles if role not in ("ghoul", "vile-ghoul", "ghost"))

    def level(self, name: str) -> int:
        return number(f"difficulty.{self.difficulty}.{name}")

    def harder_by(self, name: str) -> int:
        return self.level(name) - number(f"difficulty.{STANDARD}.{name}")

    def infer(self, reading: str) -> None:
        self.assumptions.append(Assumption(reading, Provenance.INFERRED))

    def defer(self, rule: str) -> None:
        self.elsewhere.append(Entry(marked("Base game"), rule))

    def give_flare(self, holder: str) -> None:
        self.cards[FLARE] = say(
            "{holder} The Ghoul may aim it at its own space, for {cost} movement a time.",
            holder=holder,
            cost=number("costs.flare"),
        )

    def give_infestation(self) -> None:
        self.cards[GOBLIN_INFESTATION] = marked(
            "To the Knight, with the Monster tokens. Play line A, Normal Goblins."
        )

    def leave_hunger(self) -> None:
        rule = marked("None of his Hunger cubes starts on the Wakefulness track.")
        self.set_up.append(Entry(ROLES["dragon"], rule))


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
        roles: Such as `"knight dragon ghoul"`. One must be `"ghoul"` or `"vile-ghoul"`. The others
            are `knight`, `goblins`, `dragon`, `unicorn`, `cave`, `thief` and `ghost`.
        difficulty: `"ragpicker"`, `"scavenger"`, `"ghoul"` (the standard), `"stalker"` or
            `"hunter"`.
        level: For a Ghoul alone: `"easy"` (the default), `"medium"` or `"hard"`.
        stash: For the Vile Ghoul against the Thief: the Treasures agreed as his goal, 5 or 6.

    >>> line_up("knight ghoul").fury_goal
    9
    """
    terms = Terms(read_roles(roles), one_of("difficulty", difficulty, DIFFICULTIES))
    stash = _agreed(terms, stash)
    plain = GHOUL in terms.roles
    grade = DIFFICULTIES[terms.difficulty]
    if len(terms.roles) == 1:
        level = one_of("level", USUAL_LEVEL if level is None else level, LEVELS)
        (_ghoul_alone if plain else _vile_ghoul_alone)(terms, level)
        subtitle = say(
            "Solo, level {level}. Difficulty: {grade}.", level=LEVELS[level], grade=grade
        )
    elif level is not None:
        raise OptionError(
            f"level={shown(level)} is for a Ghoul alone. With other roles, give difficulty=."
        )
    else:
        if plain:
            _ghoul_at_a_table(terms)
        else:
            _vile_ghoul_at_a_table(terms, stash)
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
    if not _races_the_thief(terms):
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


# The Ghoul's player variants


def _ghoul_at_a_table(terms: Terms) -> None:
    terms.fury_goal = min(terms.level("fury") + len(terms.roles), number("fury_goal.cap"))
    terms.wins[GHOUL] = say("Gain {fury} Fury, then escape.", fury=terms.fury_goal)
    terms.set_up.append(Entry(marked("Turn order"), _turn_order(terms)))
    if "ghost" in terms.roles:
        terms.infer(marked("the Ghost counts for the Fury goal, not in choosing a variant"))
    match terms.others:
        case ():
            pass  # against the Ghost alone, whose rules have the variant
        case (opponent,):
            _two_players(terms, opponent)
        case (_, _):
            _three_players(terms)
        case _:
            _four_or_more(terms)


def _turn_order(terms: Terms) -> str:
    """The printed "sixth" is for a full table: after every other role but the Ghost."""
    place = PLACES[terms.roles.index(GHOUL)]
    if "ghost" in terms.roles:
        return say("The Ghoul plays {place} at this table, just before the Ghost.", place=place)
    return say("The Ghoul plays {place} at this table, after everyone else.", place=place)


def _ghoul_alone(terms: Terms, level: str) -> None:
    terms.fury_goal = number(f"levels.{level}.fury")
    terms.crystals = number(f"levels.{level}.crystals")
    terms.wins[GHOUL] = _fury_or_crystals(terms)
    _solo_cards(terms)


def _solo_cards(terms: Terms) -> None:
    terms.cards[ALONE_IN_THE_DARK] = TO_GHOUL
    terms.give_flare(TO_GHOUL)
    terms.collapse = marked("A collapsed Cave is a loss.")
    if terms.difficulty != STANDARD:
        terms.infer(marked("alone, the level sets the goal and the difficulty only the dice"))


def _four_or_more(terms: Terms) -> None:
    terms.defer(marked("Add the Ghoul to the variant that the other roles would play."))
    if "cave" not in terms.roles:
        terms.cards[PAST_PLUNDER] = marked(
            "To the Ghoul and nobody else, even if the variant would leave it out."
        )
        tiles = say(
            "Each player ends a turn by placing or collapsing just {tiles} tile.",
            tiles=number("without_cave.tiles"),
        )
        terms.set_up.append(Entry(marked("Tiles"), tiles))


def _three_players(terms: Terms) -> None:
    terms.defer(marked("The two other roles follow their own two-player variant."))
    if "dragon" in terms.roles:
        terms.leave_hunger()
    terms.give_flare(marked("To the Ghoul, or beside the map if others get it too."))
    terms.cards[PAST_PLUNDER] = (
        marked("To the Ghost, if the variant gives it to anyone.")
        if "ghost" in terms.roles
        else marked("To the Ghoul, if the variant gives it to anyone.")
    )


def _two_players(terms: Terms, opponent: str) -> None:
    fury = terms.fury_goal
    match opponent:
        case "knight":
            terms.give_infestation()
            terms.cards[PAST_PLUNDER] = TO_GHOUL
            terms.wins[opponent] = _smash_and_escape(number("against_ghoul.knight_crystals"))
            terms.wins[GHOUL] = say(
                "Gain {fury} Fury, then escape. Or win at once if the Knight is killed.", fury=fury
            )
            terms.collapse = BOTH_LOSE
        case "goblins":
            terms.give_flare(SHARED)
            terms.cards[PAST_PLUNDER] = TO_GHOUL
            terms.wins[opponent] = _smash_and_escape(number("against_ghoul.goblins_crystals"))
            terms.collapse = BOTH_LOSE
        case "dragon":
            terms.cards[ASH_DRAGON] = marked("Beside the map.")
            terms.cards[PAST_PLUNDER] = TO_GHOUL
            terms.leave_hunger()
            terms.wins[opponent] = marked("Wake, come to the surface, then escape.")
            terms.wins[GHOUL] = say(
                "Gain {fury} Fury, then escape. Or win at once if the Dragon is killed.", fury=fury
            )
            terms.collapse = BOTH_LOSE
        case "cave":
            terms.give_flare(TO_GHOUL)
            terms.crystals = number("against_cave.ghoul_crystals")
            terms.wins[opponent] = marked("Bring about its own collapse.")
            terms.wins[GHOUL] = _fury_or_crystals(terms)
        case "thief":
            terms.give_flare(SHARED)
            terms.wins[opponent] = _stash(number("against_ghoul.thief_stash"))
            terms.collapse = BOTH_LOSE
        case _:
            rule = marked("This rulebook has no variant for these two. See the Unicorn's rules.")
            terms.elsewhere.append(Entry(ROLES[opponent], rule))


def _fury_or_crystals(terms: Terms) -> str:
    return say(
        "Gain {fury} Fury or smash {crystals} Crystals, then escape.",
        fury=terms.fury_goal,
        crystals=terms.crystals,
    )


def _smash_and_escape(crystals: int) -> str:
    return say("Smash {crystals} Crystals, then escape.", crystals=crystals)


def _stash(treasures: int) -> str:
    return say("Stash {treasures} Treasures.", treasures=treasures)


# The Vile Ghoul's player variants


def _races_the_thief(terms: Terms) -> bool:
    """Whether this is the variant in which the players agree on the Thief's goal."""
    return VILE_GHOUL in terms.roles and terms.others in (("thief",), ("cave", "thief"))


def _vile_ghoul_at_a_table(terms: Terms, stash: int | None) -> None:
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
    elif _races_the_thief(terms):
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


def _vile_ghoul_alone(terms: Terms, level: str) -> None:
    _smash(terms, number(f"levels.{level}.crystals"))
    _solo_cards(terms)


def _start_with(terms: Terms, prey: str) -> None:
    rule = say("Starts with {health} Health.", health=terms.level(f"{prey}_health"))
    terms.set_up.append(Entry(ROLES[prey], rule))


def _smash(terms: Terms, crystals: int) -> None:
    terms.crystals = crystals
    terms.wins[VILE_GHOUL] = _smash_and_escape(crystals)


def _against_the_thief(terms: Terms, stash: int | None) -> None:
    more = number("against_vile_ghoul.crystals_over_stash") + _shift(terms)
    if stash is not None:
        terms.wins["thief"] = _stash(stash)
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
