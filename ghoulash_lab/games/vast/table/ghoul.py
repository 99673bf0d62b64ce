"""The Ghoul's player variants."""

from ghoulash_lab.games.vast.table.printed import number
from ghoulash_lab.games.vast.table.roles import GHOUL, ROLES, STANDARD
from ghoulash_lab.games.vast.table.sheet import Entry
from ghoulash_lab.games.vast.table.terms import ALONE_IN_THE_DARK, ASH_DRAGON, PAST_PLUNDER, Terms
from ghoulash_lab.language import marked, say

TO_GHOUL = marked("To the Ghoul.")
SHARED = marked("Beside the map, for both players.")
BOTH_LOSE = marked("A collapsed Cave is a loss for both players.")
PLACES = (
    marked("first"),
    marked("second"),
    marked("third"),
    marked("fourth"),
    marked("fifth"),
    marked("sixth"),
    marked("seventh"),
)


def fury_goal(players: int, difficulty: str) -> int:
    return min(number(f"difficulty.{difficulty}.fury") + players, number("fury_goal.cap"))


def at_a_table(terms: Terms) -> None:
    terms.fury_goal = fury_goal(len(terms.roles), terms.difficulty)
    terms.wins[GHOUL] = say("Gain {fury} Fury, then escape.", fury=terms.fury_goal)
    terms.set_up.append(Entry(marked("Turn order"), _turn(terms)))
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


def _turn(terms: Terms) -> str:
    """The printed "sixth" is for a full table: after every other role but the Ghost."""
    place = PLACES[terms.roles.index(GHOUL)]
    if "ghost" in terms.roles:
        return say("The Ghoul plays {place} at this table, just before the Ghost.", place=place)
    return say("The Ghoul plays {place} at this table, after everyone else.", place=place)


def alone(terms: Terms, level: str) -> None:
    terms.fury_goal = number(f"levels.{level}.fury")
    terms.crystals = number(f"levels.{level}.crystals")
    terms.wins[GHOUL] = _fury_or_crystals(terms)
    solo_cards(terms)


def solo_cards(terms: Terms) -> None:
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
            terms.wins[opponent] = smash_and_escape(number("against_ghoul.knight_crystals"))
            terms.wins[GHOUL] = say(
                "Gain {fury} Fury, then escape. Or win at once if the Knight is killed.", fury=fury
            )
            terms.collapse = BOTH_LOSE
        case "goblins":
            terms.give_flare(SHARED)
            terms.cards[PAST_PLUNDER] = TO_GHOUL
            terms.wins[opponent] = smash_and_escape(number("against_ghoul.goblins_crystals"))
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
            terms.wins[opponent] = stash(number("against_ghoul.thief_stash"))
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


def smash_and_escape(crystals: int) -> str:
    return say("Smash {crystals} Crystals, then escape.", crystals=crystals)


def stash(treasures: int) -> str:
    return say("Stash {treasures} Treasures.", treasures=treasures)
