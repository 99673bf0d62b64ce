"""Seeded random tables: house rules, cards with several effects, and every dial."""

from random import Random
from typing import get_args

import ghoulash_lab as gl
from ghoulash_lab.games.last_game.box import When, Who
from ghoulash_lab.games.last_game.effects import EFFECTS

CHARACTERS = ["lake", "gray", "zone", "cornealius"]
DOABLE = [name for name, effect in EFFECTS.items() if effect.does]
ON_CARDS = [name for name, effect in EFFECTS.items() if effect.phases]


def amounts(rng, name):
    effect = EFFECTS[name]
    if effect.least_amount is None:
        return {}
    lasting = {"lasting": rng.random() < 0.3} if effect.can_last else {}
    return {"amount": rng.choice([1, 1, 2, 3] + [-1, -2] * (effect.least_amount < 0))} | lasting


def sometimes(rng, chance, key, values):
    return {key: rng.choice(values)} if rng.random() < chance else {}


def random_rule(rng):
    do = rng.choice(DOABLE)
    return (
        {"when": rng.choice(get_args(When)), "do": do, **amounts(rng, do)}
        | sometimes(rng, 0.7, "who", get_args(Who))
        | sometimes(rng, 0.15, "character", CHARACTERS)
        | sometimes(rng, 0.15, "if", ["leader", "last", *CHARACTERS])
    )


def random_card(rng):
    effects = [
        {"effect": name, **amounts(rng, name)} | sometimes(rng, 0.3, "who", get_args(Who))
        for name in rng.choices(ON_CARDS, k=rng.choice([1, 1, 2, 3]))
    ]
    return {"effects": effects} | sometimes(rng, 0.5, "type", ["action", "specialty", "specialty"])


def random_table(seed):
    """Whatever is refused as meaningless is drawn again."""
    rng = Random(seed)
    game = gl.game(
        "last-game",
        seats=rng.choices(CHARACTERS, k=rng.choice([2, 3, 4])),
        briefings=rng.choice(["none", "all"]),
        turn_cap=60,
        ties_win=rng.random() < 0.3,
        dead_play_on=rng.random() < 0.6,
        challengers=rng.choice([0, 1, 1, 2, 3]),
        loss_wounds=rng.choice(["points", 0, 1, 4]),
        card_reach=rng.choice(["anywhere", 3]),
        characters={rng.choice(CHARACTERS): {"hand_size": rng.randint(3, 9), "points": 2}},
    )

    def plus(options):
        while True:
            try:
                return gl.game(game, **options())
            except gl.OptionError:
                continue

    for _ in range(rng.randint(1, 5)):
        rules = game.options["house_rules"]
        game = plus(lambda rules=rules: {"house_rules": [*rules, random_rule(rng)]})
    for name in ("alpha", "beta", "gamma"):
        game = plus(lambda name=name: {"cards": {name: random_card(rng)}, "deck": {name: 4}})
    return plus(lambda: {"characters": {rng.choice(CHARACTERS): {"specialty": random_rule(rng)}}})
