"""A game of one roll, whose odds are known exactly and which takes microseconds to play."""

from dataclasses import dataclass, replace

from ghoulash_lab.engine.facts import Fact, Facts
from ghoulash_lab.engine.protocol import TRUNCATED, Bots, Game, Result, View
from ghoulash_lab.engine.scoring import Score, Scorer, Trait
from ghoulash_lab.provenance import Provenance

CAST = ("ann", "bob", "cat")


@dataclass
class Position:
    roll: int
    result: Result | None = None

    def copy(self):
        return replace(self)


class Dice(Game):
    """A seat's weight is its character's, and `first` more for seat 0. `ties`, `stalls` and
    `losses` weigh the other endings. A game lasts `length` turns. To "fold" throws a win away."""

    latest_revision = 1

    def __init__(self, game_id, facts, revision=None):
        super().__init__(game_id, facts, revision)
        self.cast = facts["seats"].value[: self.players]
        weights = [facts.number(name) for name in self.cast]
        weights[0] += facts.number("first")
        self.weights = [*weights, *(facts.number(name) for name in ("ties", "stalls", "losses"))]
        self.length = facts.number("length", 1)

    @classmethod
    def default_facts(cls, game_id):
        printed = {"title": "Dice", "players": 2, "seats": CAST, "ties": 0, "stalls": 0}
        printed |= {"losses": 0, "length": 10, "first": 0, "bob": 10}
        return Facts(
            [
                *(Fact(name, value, Provenance.PRINTED) for name, value in printed.items()),
                Fact("ann", 10, Provenance.STAND_IN, plausible=(8, 12)),
                Fact("cat", 10, Provenance.STAND_IN, plausible=(8, 12)),
            ]
        )

    @classmethod
    def resolve(cls, facts, changed):
        return facts

    def start(self, chance, log=None):
        return Position(chance.draw("roll", self.weights, list("abcdef")))

    def actor(self, state):
        return None if state.result else 0

    def actions(self, state):
        return ["show", "fold"]

    def apply(self, state, action, chance, log=None):
        endings = [((seat,), "goal") for seat in range(self.players)]
        endings += [(tuple(range(self.players)), "goal"), ((), TRUNCATED), ((), "death")]
        winners, reason = endings[state.roll]
        if action == "fold" and winners == (0,):
            winners = (1,)
        state.result = Result(winners, reason, self.length)

    def result(self, state):
        return state.result

    def view(self, state, viewer):
        return View(self, viewer, self.actor(state), "roll", state.result)

    def text(self, action):
        return action

    def parse(self, state, text):
        return text

    bots = Bots({"greedy": lambda view, legal, rng: "show"}, prospects=None)

    def scorer(self):
        return DiceScorer(self.cast)


# A study asks for none of the rest of the protocol.
Dice.__abstractmethods__ = frozenset()


class DiceScorer(Scorer):
    def __init__(self, cast):
        self.cast = cast

    def characters(self):
        return self.cast

    def seating(self, facts, characters):
        return facts.plus(replace(facts["seats"], value=characters))

    def in_play(self, facts):
        return Facts(fact for name, fact in facts.items() if name in self.cast or name not in CAST)

    def score(self, state, seat):
        return Score(0, 0, bool(state.result and state.result.reason == "death"), None)

    def turn(self, state):
        return 1, 0

    def squares(self):
        return {}

    def cause_of_death(self, before, action, after, seat):
        return "dice"


class Troupe(Dice):
    """The third character takes a turn too, and each has a weight and a name that does nothing."""

    def scorer(self):
        return TroupeScorer(self.cast)


class TroupeScorer(DiceScorer):
    def whole_cast(self):
        return CAST

    def traits(self, character, rivals):
        return [Trait("profile", "weight", {character: 10}), Trait("card", "name", {"title": "D"})]


def troupe(**options):
    return Troupe("dice", dice(**options).facts)


def dice(**options):
    """The options keep their provenance, so that a stand-in stays one."""
    facts = Dice.default_facts("dice")
    return Dice("dice", facts.plus(*(replace(facts[n], value=v) for n, v in options.items())))
