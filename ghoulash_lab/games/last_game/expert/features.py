"""Each option that the expert weighs, its features, and the weights that training starts from.

Options that can meet in one decision share the first part of their name. Doing nothing scores 0.
A feature is about effects, amounts and the table, and never about a name.
"""

from typing import Final

# How each weight may vary: with the expert's points, its leading rival's, and how few rivals live.
CONTEXT: Final = ("always", "own points", "rival points", "duel")


def _spare(bias: float, **others: float) -> dict[str, float]:
    usual = {"copies": -1.5, "kept value": 0.5, "out of reach": 0, "hurt": 0, "rival hurt": 0}
    return {"bias": bias} | usual | {name.replace("_", " "): each for name, each in others.items()}


def _against(bias: float, exposure: float = 0) -> dict[str, float]:
    """`exposure` is what a challenge by this rival could cost the battle that is to come."""
    return {
        **{"bias": bias, "points": 1.5, "leader": 1, "next": 0, "cards": 0, "in a Hole": 0},
        **{"before moving": -0.5, "exposure": exposure},
    }


_STARVING: Final = {"loses reach": 1.5, "loses a drag": 1.5, "farther": 0.5, "my token": -2.0}

OPTIONS: Final[dict[str, dict[str, float]]] = {
    # Replenishing: each card in turn, the Values first.
    "keep.value": {
        **{"bias": 1.0, "over the mean": 2, "lowest": -0.5, "kept value": 0, "enough": 0},
        **{"out of reach": 0, "rival hurt": 0},
    },
    "keep.parry": _spare(1),
    "keep.inaction": _spare(-0.5),
    "keep.heal": _spare(-3, hurt=7),
    "keep.hole": _spare(-1),
    "keep.debris": _spare(-1.5, rival_hurt=1),
    "keep.steal": _spare(-1),
    "keep.combat": _spare(3),
    "keep.reach": _spare(-2, out_of_reach=3),
    "keep.gain": _spare(2),
    "keep.other": _spare(-1.5),
    # Where to go.
    "move.fight": {
        **{"bias": 0.5, "points": 4, "safe points": 3, "wounds": -1.5, "wounds if challenged": 0},
        **{"death": -6, "death if challenged": -2, "victory": 3, "safe victory": 3},
        **{
            "rules if won": 1,
            "rules if lost": 1,
            "face down": 0,
            "by a drag": -1,
            "by a card": -0.3,
        },
        **{"next in reach": 0.5, "next distance": -1, "contested": 0.3},
    },
    "move.kit": {"bias": -2, "hurt": 7, "near death": 2, "next distance": -1.0},
    "move.item": {"bias": 1, "firepower": 1, "next distance": -1.0},
    "move.dig": {"bias": -1.5, "hole": 0, "hurt": -1, "deadly": -8, "other distance": 2},
    "move.walk": {
        "bias": 0.5,
        "in reach": 1,
        "distance": -2,
        "next distance": -0.5,
        "contested": -0.5,
    },
    "move.stay": {
        "bias": 0,
        "in reach": 1,
        "distance": -2,
        "next distance": -0.5,
        "second card": 0.5,
    },
    # The Action.
    "act.wait": {"bias": 1.5, "exposure": 0, "shortfall": 0},
    "act.steal": _against(0, 3) | {"amount": 0.5, "shortfall": 2.0},
    "act.hole": _against(-1, 6),
    "act.debris": _against(-0.5, 3)
    | {"wounds": 1.0, "share of health": 2, "kills": 4, "nearly kills": 0.5, "value spent": -1}
    | {"empties the hand": 0},
    "act.block": _against(-1) | _STARVING | {"hole": 0},
    "act.deny": _against(-1) | _STARVING | {"brings near": 1},
    "act.ambush": _against(-3)
    | {"few cards": 2.0, "helpless": 3, "near death": 1, "near victory": -2, "their token": 0}
    | {"my token": -1},
    "act.pull": {"bias": -0.5, "into reach": 3, "nearer": 1, "helps a rival": -1},
    "act.heal": {"bias": -2, "healed": 9, "near death": 3, "before moving": 0},
    "act.other": {"bias": 0, "gain": 1, "decisive": 5, "before moving": -0.5},
    # Battles and Rescues.
    "lay.cards": {"value left": 2, "challenge left": 1, "cards left": 0, "match used": -0.5},
    "challenge.cards": {
        **{"bias": -3, "bites": 2, "stops": 2, "stops points": 2, "stops the leader": 1},
        **{"stops a victory": 8, "bites at a victory": 5, "kills": 1, "fighter's points": 0},
        **{"fighter's cards": 0, "value spent": -1, "cards spent": 0, "value left": 0},
        **{"others to ask": 0, "my turn next": 0, "rules": 1},
    },
    "cancel.attack": {
        "bias": 0,
        "steal": 0,
        "hole": 0,
        "share of health": 5,
        "kills": 8,
        "copies": 1,
    },
    "cancel.token": {"bias": 1, "points": -5, "wounds": 3, "death": 8, "victory": -5},
    "cancel.starving": {"bias": -1, "loses reach": 3, "farther": 1, "copies": 1},
    "cancel.boon": {
        **{"bias": -2, "drag": 2, "healed": 3, "gain": 0.5, "points": 2, "leader": 1},
        **{"near victory": 2, "my turn next": 0.5, "copies": 1},
    },
    "parry.debris": {"bias": -1, "value": 3, "saves a life": 8},
}


def _places() -> tuple[dict[str, int], dict[str, int]]:
    starts: dict[str, int] = {}
    sizes: dict[str, int] = {}
    for option, features in OPTIONS.items():
        decision = option.partition(".")[0]
        starts[option] = sizes.get(decision, 0)
        sizes[decision] = starts[option] + len(features)
    return starts, sizes


# Where each option's features begin among those of its decision, and how many a decision has.
STARTS, SIZES = _places()
