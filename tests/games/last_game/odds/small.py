"""A box small enough to follow every way that chance can fall, in the engine itself."""

from collections import Counter
from itertools import combinations

from ghoulash_lab.engine.chance import UNKNOWN
from tests.engine.enumerating import enumerate_chance
from tests.games.last_game.positions import Position

BATTLE = ("lay", "challenge", "answer")
COMMON = {"1": 2, "2": 1, "3": 1, "parry": 1, "hole": 1}
OPTIONS = {
    "hand_size": 3,
    "deck": dict.fromkeys(("debris", "steal", "first-aid", "inaction"), 0) | COMMON,
    "ghouls": {"4": {"tokens": 2}, "5": {"tokens": 1}, "6": {"tokens": 0}},
    "holes": 1,
    "kits": 0,
    "debris": 1,
    "characters": {
        "lake": {
            "health": 3,
            "combat": 2,
            "cards": dict.fromkeys(("4", "field-survey", "forced-march", "field-dressing"), 0),
        },
        "zone": {"health": 3},
        "cornealius": {"health": 3},
        "gray": {
            "health": 3,
            "marked": {"1": 1, "2": 0, "3": 0},
            "cards": {"4": 0, "right-ghoo": 1, "ready-for-anything": 0, "field-dressing": 0},
        },
    },
}


def small(tokens=(), dials=(), **players):
    return Position(tokens, OPTIONS | dict(dials), **players)


class Unshuffled:
    """Leaves a new deck unknown too, so that only the cards drawn from it are followed."""

    def __init__(self, chance):
        self.draw = chance.draw

    def shuffle(self, purpose, counts, names):
        return [UNKNOWN] * sum(counts)


def every_way(position, experiment):
    """What `experiment(play, state)` returns, over every deal that seat 0 cannot tell apart.

    Decks and face-down tokens are made unknown, so that the engine draws them as they are needed.
    Another seat is dealt its hand when it is first to act.
    """
    game, view = position.game, position.view(0)
    hands = {
        seat: Counter(combinations(sorted(view.unseen_cards(seat).elements()), size))
        for seat, size in enumerate(view.table.hand_sizes)
    }

    def run(chance):
        state, dealt = position.state.copy(), {0, None}
        state.faces = dict.fromkeys(state.faces, "?")
        state.decks = [("?",) * len(deck) for deck in state.decks]

        def deal():
            if (seat := state.table.actor) not in dealt and state.table.phase in BATTLE:
                dealt.add(seat)
                choice = chance.draw("deal", list(hands[seat].values()), [])
                state.hands[seat] = list(hands[seat])[choice]

        def play(text):
            game.apply(state, game.parse(state, text), Unshuffled(chance))
            deal()

        deal()
        return experiment(play, state)

    return enumerate_chance(run)


def fight_it_out(game, state, play, choose=None):
    """The first opponent who can plays its highest cards. The fighter wins if any lay can."""

    def taken_off(action):
        return sum(game.box.cards[card].amount for card in action.cards), len(action.cards)

    while state.table.phase in BATTLE:
        # The odds suppose that no card is played to draw.
        actions = [action for action in game.actions(state) if action.verb != "play"]
        if state.table.phase == "challenge":
            play(game.text(max(actions, key=taken_off)))
        else:
            play(choose(state) if choose else game.text(actions[0]))
    battle = state.table.battle
    return bool(battle and battle.won)
