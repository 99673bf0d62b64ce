"""Reference sheets, and those that say what happens in a fight, a skitter and on terrain."""

import textwrap
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from html import escape

from ghoulash_lab.errors import known_keywords, one_of
from ghoulash_lab.games.vast.options import GHOUL, VILE_GHOUL, default_facts
from ghoulash_lab.games.vast.table.roles import ROLES, number, table_facts
from ghoulash_lab.language import again, marked, say
from ghoulash_lab.probability.page import TEXT_WIDTH, Footnote, Page, Part, Quiet, Step, Title
from ghoulash_lab.provenance import Assumption, quiet_line

TERM_WIDTH = 24

ALWAYS = marked("Every time")
AFTERWARDS = marked("Afterwards")

TOPICS = {
    "attacking": marked("When the Ghoul attacks"),
    "attacked": marked("When the Ghoul is attacked"),
    "skitter": marked("Skittering"),
    "terrain": marked("Terrain"),
}


@dataclass(frozen=True, slots=True)
class Entry:
    term: str
    rule: str

    def text(self) -> str:
        term = f"  {again(self.term)}  ".ljust(TERM_WIDTH)
        return textwrap.fill(
            again(self.rule),
            TEXT_WIDTH,
            initial_indent=term,
            subsequent_indent=" " * TERM_WIDTH,
            break_on_hyphens=False,
        )

    def html(self) -> str:
        return (
            '<div style="display:flex;flex-wrap:wrap;column-gap:1em;padding:.25em 0;'
            'border-top:1px solid rgba(128,128,128,.25)">'
            f'<div style="flex:0 0 10em;opacity:.75">{escape(again(self.term))}</div>'
            f'<div style="flex:1 1 18em">{escape(again(self.rule))}</div></div>'
        )


@dataclass(frozen=True, slots=True)
class Section:
    heading: str
    entries: tuple[Entry, ...]


@dataclass(frozen=True, slots=True, repr=False)
class Sheet:
    """`sheet["knight"]` is what it says under that term, wherever the term stands."""

    title: str
    subtitle: str
    sections: tuple[Section, ...]
    assumptions: tuple[Assumption, ...]

    def __repr__(self) -> str:
        return f"Sheet({self.title!r})"

    def __str__(self) -> str:
        return str(self.summary())

    def __iter__(self) -> Iterator[str]:
        return iter(dict.fromkeys(_key(entry.term) for entry in self._entries()))

    def __getitem__(self, term: str) -> str:
        key = one_of("entry", _key(term) if isinstance(term, str) else term, self)
        return " ".join(again(e.rule) for e in self._entries() if _key(e.term) == key)

    def summary(self) -> Page:
        """What a notebook shows, for `print`."""
        parts: list[Part] = [Title(again(self.title))]
        if self.subtitle:
            parts.append(Quiet(again(self.subtitle)))
        for section in self.sections:
            parts += [Step(again(section.heading)), *section.entries]
        if line := quiet_line(self.assumptions):
            parts.append(Footnote(line))
        return Page(parts)

    def _repr_html_(self) -> str:
        return self.summary()._repr_html_()

    def _entries(self) -> Iterator[Entry]:
        return (entry for section in self.sections for entry in section.entries)


def _key(term: str) -> str:
    """The English term, whatever language the sheet was made in."""
    return "-".join(getattr(term, "template", term).casefold().split())


# Look-ups


@known_keywords
def look_up(topic: str, *, game: str = GHOUL) -> Sheet:
    """A sheet of rules: `"attacking"`, `"attacked"`, `"skitter"` or `"terrain"`.

    Index it for one entry, as in `look_up("attacking")["knight"]`. For the Vile
    Ghoul, give `game="vast-vile-ghoul"`.

    >>> look_up("terrain")["pits"]
    'The Ghoul crosses them at the usual cost.'
    """
    topic = one_of("topic", topic, TOPICS)
    game = one_of("game", game, (GHOUL, VILE_GHOUL))
    vile = game == VILE_GHOUL
    subtitle = marked("For the Vile Ghoul.") if vile else ""
    # What a Crystal earns is our reading. All the rest is printed.
    rewards = default_facts(game).assumptions("fury.crystal", "draws.crystal")
    rests_on = rewards if topic == "attacking" else ()
    return Sheet(TOPICS[topic], subtitle, tuple(_SECTIONS[topic](vile)), rests_on)


def _section(heading: str, rules: dict[str, str]) -> Section:
    """A rule names its numbers as the `effects` of the data file do."""
    effects = {name: number(f"effects.{name}") for name in table_facts().under("effects")}
    filled = (Entry(term, say(rule, **effects)) for term, rule in rules.items())
    return Section(heading, tuple(filled))


def _targets(vile: bool) -> dict[str, str]:
    targets = {
        ROLES["knight"]: marked(
            "She picks what to lose: {health_lost} Health, {grit_per_cube} Grit for each available "
            "Hero cube, or {treasure_cards_lost} Treasure card, which goes under its deck."
        ),
        ROLES["goblins"]: marked("The Tribe that was attacked scatters."),
        ROLES["dragon"]: marked(
            "He picks one: lose {health_lost} Health, discard as many Power cards as he has Armor, "
            "or move {sloth_returned} Sloth token from Wakefulness back to an open Sloth space."
        ),
        ROLES["unicorn"]: marked(
            "He picks one: lose {health_lost} Health, or discard as many Unicorn cards as he has "
            "Armor. He Teleports once the Ghoul has skittered."
        ),
        ROLES["thief"]: marked(
            "He dies. Draw as many Terror cards as his Loot Drop Level, and at least "
            "{fewest_loot_cards}; keep one and put the rest under the deck. If Unnatural Evasion "
            "succeeds, he moves once the Ghoul has skittered."
        ),
        marked("Crystal"): marked("It is smashed, and counts toward the other players' goals too."),
    }
    if vile:
        targets[ROLES["knight"]] = marked("She loses {health_lost} Health, and has no choice.")
        targets[marked("Prey")] = marked(
            "A player whom the Vile Ghoul must kill to win has to pick the loss of Health."
        )
        del targets[ROLES["goblins"]]
    return targets


def _attacking(vile: bool) -> list[Section]:
    if vile:
        cost = say(
            "Attack must be above the target's Strength, Armor or Stealth, or at least {smash} for "
            "a Crystal. None of it is spent. Boost dice and Hunt raise it for one step and the "
            "attack that follows.",
            smash=number("attack.crystal"),
        )
        after = marked("Draw a Terror card, then skitter.")
    else:
        cost = say(
            "Spend {margin} disc more than the target's Strength, Armor or Stealth, or {smash} "
            "discs for a Crystal.",
            margin=number("attack.margin"),
            smash=number("attack.crystal"),
        )
        after = say(
            "Gain {fury} Fury, then skitter. Each even total draws a Terror card.",
            fury=number("fury.attack"),
        )
    reach = marked("Only on the Ghoul's own space, and each piece at most once a turn.")
    return [
        _section(ALWAYS, {marked("Cost"): cost, marked("Reach"): reach, AFTERWARDS: after}),
        _section(marked("What it does"), _targets(vile)),
    ]


def _attacked(vile: bool) -> list[Section]:
    attackers = {
        ROLES["knight"]: marked(
            "Enters only with Strength above the Defense, and then attacks. That completes Daring; "
            "Stalwart, if the Defense was {stalwart_defense} or more; and Fearless, on a Dark tile "
            "that she has just revealed."
        ),
        marked("Bow"): marked("The Knight can shoot it with Strength {bow_strength} or more."),
        ROLES["goblins"]: marked(
            "A Tribe enters only with Strength above the Defense, and then attacks. It does not "
            "scatter, and Rage goes up by {rage_gained}, not down."
        ),
        ROLES["dragon"]: marked(
            "Enters freely underground, and on the surface only with Armor above the Defense. Claw "
            "counts as eating {claw_goblins} Goblin. Scratch counts as {scratch_goblins}, and "
            "costs the Ghoul {terror_discarded} Terror card. Hiss does nothing."
        ),
        marked("Flame Wall"): marked("A Ghoul that walks into one skitters, and that is all."),
        ROLES["unicorn"]: marked(
            "Enters freely, and then attacks. At {unicorn_anger} Anger, that costs the Ghoul "
            "{terror_discarded} Terror card."
        ),
        ROLES["cave"]: marked(
            "Soporific Spores take away {spores_fury} Fury. The Ghoul keeps its Terror cards."
        ),
        ROLES["thief"]: marked(
            "Enters only with Stealth above the Defense. Pickpocket takes a Treasure token, or "
            "shuffles a Terror card back into the deck, so it needs one to be there. Backstab "
            "takes {backstab_movement} movement off the next turn for each Action cube spent."
        ),
    }
    defense = marked("The discs left on the Attack space. Being attacked removes none.")
    if vile:
        del attackers[ROLES["goblins"]]
        attackers[ROLES["cave"]] = marked(
            "Soporific Spores take away Fury, which the Vile Ghoul does not track."
        )
        defense = marked("The Attack of the chosen row. Boost dice add nothing to it.")
    always = {
        marked("Defense"): defense,
        AFTERWARDS: marked(
            "The Ghoul skitters after each attack, shot or effect below, but not after Hiss."
        ),
    }
    return [_section(ALWAYS, always), _section(marked("Who can do what"), attackers)]


def _skitter(vile: bool) -> list[Section]:
    standard = {
        marked("Standard"): marked(
            "The opponent names a symbol (Fangs, Bones or Eye) that some unoccupied Dark tile "
            "shows. The Ghoul picks any such tile and goes there."
        ),
        marked("No opponent"): marked(
            "The top tile of the stack gives the symbol. In the Collapse, draw it at random from "
            "the tiles that have fallen."
        ),
        marked("No Dark tile"): marked(
            "With no Dark tile free, the Ghoul picks an unoccupied space around the Entrance."
        ),
    }
    variant = {
        marked("Variant"): marked(
            "The choices are swapped: the Ghoul names the symbol, and the opponent picks the tile, "
            "or the space around the Entrance if no Dark tile is free."
        ),
        marked("Limits"): marked(
            "Agree on it at set-up, for the whole game. With no opponent, nothing changes."
        ),
    }
    return [
        _section(marked("After any attack, made or suffered"), standard),
        _section(marked("The skitter variant"), variant),
    ]


def _terrain(vile: bool) -> list[Section]:
    tiles = {
        marked("River"): marked("On entering, the Ghoul may at once ride the current for free."),
        marked("Pits"): marked("The Ghoul crosses them at the usual cost."),
        marked("Canyon"): marked("Its impassable spaces are closed to the Ghoul too."),
        marked("Magma"): marked("A Ghoul that ends its turn there skitters, and that is all."),
    }
    moving = {
        marked("Step"): say(
            "{step} movement, onto a Lit or a Dark tile. A Dark tile stays Dark.",
            step=number("costs.move"),
        ),
        marked("Wall"): say("{wall} more movement to go through.", wall=number("costs.wall")),
        marked("Other pieces"): say(
            "{crowd} more movement to join them, unless the Ghoul attacks at once and could "
            "attack every one of them.",
            crowd=number("costs.occupied"),
        ),
        marked("Forced moves"): marked(
            "Nothing can push the Ghoul through a wall or onto another player."
        ),
    }
    moving[marked("Collecting")] = say(
        "{collect} movement for a Treasure or a Gem. A Gem is a trap, and the Ghoul skitters, if "
        "the Dragon die marks the centre. If not, it yields a Treasure from the supply, or from "
        "the map if that is empty. Either way, the Dragon gets the Gem back.",
        collect=number("costs.collect"),
    )
    pair, fury = number("treasure.set"), number("fury.treasures")
    moving[marked("Treasures")] = (
        say("Every {pair} Treasures or Gems draw a Terror card.", pair=pair)
        if vile
        else say("Every {pair} go back to the supply, for {fury} Fury.", pair=pair, fury=fury)
    )
    return [_section(marked("Terrain tiles"), tiles), _section(marked("Moving"), moving)]


_SECTIONS: dict[str, Callable[[bool], list[Section]]] = {
    "attacking": _attacking,
    "attacked": _attacked,
    "skitter": _skitter,
    "terrain": _terrain,
}
