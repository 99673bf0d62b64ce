"""How to play the Ghoul and the Vile Ghoul of Vast, solo."""

from collections.abc import Iterator

from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.drawing import art
from ghoulash_lab.games.vast.drawing.layout import CAVE
from ghoulash_lab.games.vast.options import Card, Rules, Symbol
from ghoulash_lab.games.vast.state import Phase
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene.guide import Glimpse, Line, Picture, Section, cut, drawn, sentences


def goal(rules: Rules) -> str:
    crystals = counted(rules.crystal_goal, "Crystal")
    if rules.fury:
        return marked(
            "Smash {crystals} or gain {fury} Fury, then escape by the Entrance.",
            crystals=crystals,
            fury=rules.fury.solo_goal,
        )
    return marked("Smash {crystals}, then escape by the Entrance.", crystals=crystals)


def guide(rules: Rules, glimpse: Glimpse) -> Iterator[Section]:
    def has_grown(view: VastView) -> bool:
        return view.table.turns >= 4 and view.phase == Phase.CHOOSE

    opening = [
        Line(say(goal(rules)), f"level levels.{rules.level}.*", about="goal fury"),
        Line(
            say("You play alone, in a Cave of tiles that first grows and then falls in."),
            about="cave",
        ),
        Line(say("You begin on a Dark tile of your choice.")),
        Line(
            say(
                "Vast: The Crystal Caverns is a guest here, and not a GHOULASH game. It is by "
                "David Somerville, and its Ghoul is by Patrick Leder and Kyle Woelfel."
            )
        ),
    ]
    cave = CAVE.x, CAVE.y, CAVE.x + CAVE.width, CAVE.y + CAVE.height
    yield Section(say("The goal"), opening, cut(glimpse(has_grown), cave))
    yield Section(say("A turn"), [*_turn(rules)], is_numbered=True)
    yield Section(say("What you can do"), [*_deeds(rules)], about="deeds")
    ending = [
        Line(
            say("Once you have met the goal, step onto the Entrance to win."),
            picture=_sign(art.ARCH),
            about="escape",
        ),
        Line(
            say(
                "When the stack is empty, the Collapse begins: each turn you remove tiles "
                "instead of placing them, beginning with those that touch fewest others. You "
                "lose when it has taken {tiles}.",
                tiles=counted(rules.collapse_at, "Crystal tile"),
            ),
            "collapse.*",
            picture=_sign(art.CRACK),
            ruling=Provenance.INFERRED,
            about="collapse",
        ),
    ]
    yield Section(say("How it ends"), ending, about="ending")
    yield Section(say("Terror cards"), [*_cards(rules)], is_folded=True)
    yield Section(say("Signs and figures on the board"), [*_figures(rules)], is_folded=True)


def _sign(picture: art.Art) -> Picture:
    """On a Dark tile, which the pale pictures need."""
    return drawn(art.place((art.DARK_TILE,), 0, 0, 116), art.place(picture, 0, 0, 80))


def _turn(rules: Rules) -> Iterator[Line]:
    if rules.fury:
        yield Line(
            say(
                "Roll {dice} dice. A total of {total} or less draws a Terror card.",
                dice=rules.dice,
                total=rules.fury.terror_roll,
            ),
            "dice terror_roll.*",
            about="dice",
        )
        yield Line(
            say("Take two of them. The higher is your movement, and the lower is your attack."),
            about="dice",
        )
    if rules.chart:
        yield Line(
            say(
                "If your supply is empty, roll {dice} dice to fill it. Then take one: its row "
                "of the chart gives your movement and attack.",
                dice=rules.dice,
            ),
            "dice chart.*",
            about="dice",
        )
        yield Line(
            say(
                "Each die that you took earlier from the same roll, with the same number, is "
                "a Boost. It adds {movement} movement, or {attack} attack to one smash.",
                movement=rules.chart.boost_movement,
                attack=rules.chart.boost_attack,
            ),
            "boost.*",
            about="dice",
        )
    yield Line(say("Move and act, in any order, until you end your turn."))
    yield Line(
        say(
            "Place as many tiles as your attack die shows, or as there are Crystal tiles "
            "revealed, if that is more."
            if rules.fury
            else "Place as many tiles as your row’s movement, or as there are Crystal tiles "
            "revealed, if that is more."
        ),
        ruling=Provenance.INFERRED,
        about="placing",
    )


def _deeds(rules: Rules) -> Iterator[Line]:
    costs = rules.costs
    yield Line(
        say(
            "A step to the next tile costs {cost} movement, and {wall} more through a "
            "wall. It reveals nothing.",
            cost=costs.move,
            wall=costs.wall,
        ),
        "costs.move costs.wall",
        say("Move"),
        _sign(art.BOOT),
        about="move",
    )
    yield Line(
        say(
            "For {cost} movement, roll the Dragon die. It marks spaces around you, and "
            "the Dark tiles there are turned up. That is how you find Crystals.",
            cost=costs.flare,
        ),
        "costs.flare dragon_die.*",
        say("Flare"),
        drawn(*art.dragon_die(rules.dragon_die[-1])),
        about="flare",
    )
    if fury := rules.fury:
        smash = say(
            "On its tile, spend {attack} attack. You gain {fury} Fury.",
            attack=rules.smash,
            fury=fury.for_crystal,
        )
        prize = say(
            "Every {count} give {fury} Fury.", count=rules.treasure_set, fury=fury.for_treasures
        )
    else:
        assert rules.chart
        smash = say(
            "On its tile, you need an attack of {attack}, which is not spent. "
            "You draw {cards} from the Terror deck.",
            attack=rules.smash,
            cards=counted(rules.chart.draws_for_crystal, "card"),
        )
        prize = say("Every {count} draw a Terror card.", count=rules.treasure_set)
    skitter = say(
        "Then you skitter: you jump to a free Dark tile with the symbol that tops the stack, and "
        "play on. In the Collapse the symbol is random. With no free Dark tile, you land beside "
        "the Entrance."
    )
    yield Line(
        sentences(smash, skitter),
        "attack.crystal fury.crystal draws.crystal",
        say("Smash a Crystal"),
        _sign(art.CRYSTAL),
        about="smash",
    )
    cost = say("On its tile, it costs {cost} movement.", cost=costs.collect)
    yield Line(
        sentences(cost, prize),
        "costs.collect treasure.set fury.treasures",
        say("Collect a Treasure"),
        _sign(art.TREASURE),
        about="collect",
    )


def _cards(rules: Rules) -> Iterator[Line]:
    yield Line(
        say(
            "A card helps you for as long as you keep it. Or choose it and spend it, for "
            "a stronger effect, once. In one turn, you cannot use both effects, or spend two "
            "cards that are alike."
        ),
        about="cards",
    )
    if rules.fury:
        yield Line(
            say("You draw a Terror card for every {fury} Fury.", fury=rules.fury.terror_every),
            "fury.terror_every",
            about="cards fury",
        )
    for card, copies in rules.terror.copies.items():
        if copies:
            lasting, once = _effects(card, rules)
            text = say(
                "While you keep it: {lasting} If you spend it: {once}", lasting=lasting, once=once
            )
            yield Line(
                text,
                f"terror.{card}.*",
                f"{say(words.CARDS[card])} × {copies}",
                _sign(art.CARDS[card]),
                about=f"card:{card}",
            )


def _effects(card: Card, rules: Rules) -> tuple[str, str]:
    """In full. The cards on the board have room only for a reminder."""
    terror = rules.terror
    match card:
        case Card.CHASE:
            return (
                say("you have {n} more movement each turn.", n=terror.chase),
                say("you have {n} more movement now.", n=terror.chase_once),
            )
        case Card.HUNT if rules.chart:
            return (
                say("you can add {n} to your attack for one smash, once a turn.", n=terror.hunt),
                say("you add {n} to your attack for one smash.", n=terror.hunt_once),
            )
        case Card.HUNT:
            return (
                say("you can add {n} to your attack, once a turn.", n=terror.hunt),
                say("you add {n} to your attack now.", n=terror.hunt_once),
            )
        case Card.SNEAK:
            return (
                say("one wall in each turn costs no extra movement."),
                say("no wall costs extra for the rest of the turn."),
            )
        case Card.CHEAT:
            return (
                say("after any roll, you may roll one of its dice again."),
                say("you choose what one die shows, instead of rolling it."),
            )
        case Card.BLINK:
            return (
                say(
                    "once a turn, pay {n} movement to jump from one Lit Crystal tile to another.",
                    n=terror.blink_cost,
                ),
                say(
                    "at no cost, you jump from a Lit Crystal tile to any tile with no Crystal or "
                    "Treasure on it."
                ),
            )
        case Card.ADAPT:
            return (
                say("when you draw a card, look at {n} and keep one.", n=terror.adapt_draws),
                say("instead of drawing, you take the card that you want from the deck."),
            )
        case Card.SEIZE:
            return (
                say("collecting a Treasure costs {n} movement.", n=terror.seize_cost),
                say(
                    "the next Treasure this turn costs nothing, and you draw {cards}.",
                    cards=counted(terror.seize_draws, "card"),
                ),
            )
        case Card.SCOUR:
            return (
                say("once a turn, look at the Dark tile under you, and reveal it if you like."),
                say("you do that for every Dark tile that you enter this turn."),
            )


def _figures(rules: Rules) -> Iterator[Line]:
    yield Line(say("This is you."), picture=_sign(art.ghoul(bool(rules.chart))), about="you")
    yield Line(
        say(
            "A Dark tile lies face down, and shows Fangs, Bones or an Eye. Its percentage "
            "is the chance that it hides a Crystal."
        ),
        picture=_sign(art.SYMBOLS[Symbol.FANGS]),
        about="dark",
    )
    yield Line(
        say("A Lit tile has been revealed. Its thick edges are walls."),
        picture=drawn(*art.lit_tile(3)),
        about="lit",
    )
    yield Line(
        say("A Crystal tile whose Crystal is smashed. It still counts if the Collapse takes it."),
        picture=_sign(art.SHARDS),
        ruling=Provenance.INFERRED,
        about="shards",
    )
    yield Line(
        say(
            "Your attack. A figure such as 4 + 2 means that you have 4, and that cards or "
            "Boosts can add 2. Movement reads the same way."
        ),
        picture=_sign(art.CLAW),
        about="points",
    )
    yield Line(
        say("The number in a blue circle is the movement that it takes to get there."),
        picture=_sign(art.BOOT),
        about="price",
    )
