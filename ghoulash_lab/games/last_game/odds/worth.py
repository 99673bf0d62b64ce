"""What stepping on a token is worth, in points, wounds and the risk of death."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ghoulash_lab.errors import known_keywords, whole_number
from ghoulash_lab.games.last_game.odds.battle import TypedCards, battle_steps, cards_dealt
from ghoulash_lab.games.last_game.odds.fight import TABLE, Outcome, count_of
from ghoulash_lab.games.last_game.odds.position import Position, Target
from ghoulash_lab.games.last_game.odds.typed import read_position
from ghoulash_lab.probability import Chance, Distribution, Model, Simulation, Weights, charts
from ghoulash_lab.probability.chance import chance_frame
from ghoulash_lab.probability.estimates import DEFAULT_TRIALS, run_trials
from ghoulash_lab.probability.laws import Band
from ghoulash_lab.probability.model import Answer, Derived
from ghoulash_lab.probability.numerals import decimal, how_many, listed, percent
from ghoulash_lab.probability.page import Bar, Cell, Headline, PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption, Provenance

if TYPE_CHECKING:
    import numpy as np
    import polars as pl
    from matplotlib.axes import Axes

    from ghoulash_lab.engine.protocol import View
    from ghoulash_lab.probability.model import Outcomes


def token_worth(
    hand: TypedCards | View, token: int | str = "face-down", **options: object
) -> Worth:
    """What stepping on a token brings: its `points`, its `wounds` and the chance of `death`.

    Args:
        hand: Your cards, or a view.
        token: "face-down", a Ghoul's strength or a name such as "debris". With a view, also a
            square.
        **options: As for `beat_ghoul`; and `wounds`, how many you have already. With a view,
            the challenge is the one that this table is likely to make.

    >>> token_worth("3 3 2 1", wounds=8)
    Worth(0.710 points, 0.874 wounds, death 31.15%)
    """
    position = read_position("token_worth", hand, options, ["hand", "token", "wounds"], usual=TABLE)
    target = position.target(token, "token")
    position.refuse_unpriced(target)
    return Worth(Stepping(position, target))


def label(outcome: Outcome) -> str:
    face = outcome.face
    if outcome.won is None:
        return face.title.removeprefix("a ").removeprefix("the ")
    return f"{'Beat' if outcome.won else 'Lose to'} strength {face.amount}"


def _brief(outcome: Outcome) -> str:
    if outcome.won is None:
        return outcome.face.title.split()[-1]
    return f"{'Beat' if outcome.won else 'Lose'} {outcome.face.amount}"


class Stepping:
    """A trial's result is a place in `outcomes`."""

    def __init__(self, position: Position, target: Target) -> None:
        self.position = position
        self.target = target
        self.encounter = position.encounter(target)
        self.outcomes = list(self.encounter.outcomes())

    def chance(self, outcome: Outcome) -> Fraction:
        return Fraction(outcome.ways, self.encounter.cases)

    def question(self) -> str:
        return f"Stepping on {self.target.title}"

    def given(self) -> str:
        position = self.position
        charm = f"with a charm that stops {position.charm}" if position.charm else ""
        return position.given(position.holding(), position.wounded(), charm)

    def assumptions(self) -> Iterator[Assumption]:
        if self.encounter.fight.ghouls:
            yield from self.position.battle_assumed(self.target, self.position.hand)
        else:
            yield from self.position.rules_assumed()
        yield from self.position.wounds_assumed(self.target)
        if any(face.effect == "first-aid" for face, _ in self.target.tokens):
            yield Assumption("the wounds that a kit heals are not counted", Provenance.STAND_IN)

    def working(self) -> Iterator[Part]:
        encounter = self.encounter
        if encounter.fight.ghouls:
            yield from battle_steps(encounter.fight, self.position.hand)
        yield Step("List what can happen")
        tokens = count_of(encounter.tokens)
        cost = encounter.fight.loss_wounds
        wounds = "as many wounds" if cost is None else how_many(cost, "wound")
        yield Text(
            f"{f'The token is any of {tokens}, all equally likely. ' if tokens > 1 else ''}"
            f"A Ghoul gives its points to a winner, and {wounds} to a loser. "
            f"It takes {how_many(encounter.health_left, 'more wound')} to die."
        )
        yield self.table()

    def table(self) -> PageTable:
        possible = [outcome for outcome in self.outcomes if outcome.ways]

        def row(outcome: Outcome) -> list[Cell]:
            wounds = f"{outcome.wounds}{', fatal' * outcome.dies}" if outcome.wounds else ""
            chance = self.chance(outcome)
            points = str(outcome.points or "")
            return [label(outcome), points, wounds, percent(chance), Bar(float(chance))]

        return PageTable.of(["Outcome", "Points", "Wounds", "Chance", ""], possible, row, "<>>><")

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        from ghoulash_lab.games.last_game.odds import trials as dealt

        tokens, fight = self.encounter.tokens, self.encounter.fight
        places = {(o.face, o.won): place for place, o in enumerate(self.outcomes)}
        turned = dealt.turn_up(rng, tokens, trials)
        strengths = np.array([face.amount for face, _ in tokens])[turned]
        won = dealt.wins(rng, fight, dealt.copies(self.position.hand, trials), strengths)
        results = [
            [places.get((face, None), places.get((face, wins))) for wins in (False, True)]
            for face, _ in tokens
        ]
        return np.array(results, dtype=np.int64)[turned, won]

    def effort(self) -> int:
        return 1 + cards_dealt(self.position.challenge)


class Measured(Derived):
    """One number from each outcome, such as its wounds."""

    whole: Stepping

    def __init__(self, whole: Stepping, title: str, measure: Callable[[Outcome], int]) -> None:
        super().__init__(whole)
        self.title = title
        self.measures = [int(measure(outcome)) for outcome in whole.outcomes]

    def law(self) -> Weights:
        ways = Counter[int]()
        for measure, outcome in zip(self.measures, self.whole.outcomes, strict=True):
            ways[measure] += outcome.ways
        return Weights(ways)

    def as_chance(self) -> Chance:
        return Chance(self.law().chance(Band(1, 1)), self)

    def question(self) -> str:
        return f"{self.title} {self.whole.target.title}"

    def working(self) -> Iterator[Part]:
        return self.whole.working()

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        return np.array(self.measures, dtype=np.int64)[self.whole.play(rng, trials)]


class Worth(Answer):
    """`points` and `wounds` are distributions. `win` and `death` are chances."""

    model: Stepping

    def __init__(self, stepping: Stepping) -> None:
        self.model = stepping
        points = Measured(stepping, "Victory Points from", lambda outcome: outcome.points)
        wounds = Measured(stepping, "Wounds from", lambda outcome: outcome.wounds)
        self.points = Distribution(points.law(), points, "point")
        self.wounds = Distribution(wounds.law(), wounds, "wound")
        self.win = Measured(stepping, "Chance to score on", lambda o: bool(o.won)).as_chance()
        self.death = Measured(stepping, "Chance to die on", lambda o: o.dies).as_chance()

    def __repr__(self) -> str:
        return f"Worth({', '.join(self._means())}, death {percent(self.death.exact)})"

    def __str__(self) -> str:
        return str(self.summary())

    @known_keywords
    def simulate(self, trials: int = DEFAULT_TRIALS, seed: int | None = None) -> Simulation:
        """Step on the token `trials` times. `run[k]` is row `k` of `to_polars()`."""
        stepping = self.model
        outcomes = stepping.outcomes

        def row(place: int) -> tuple[Band, Model]:
            outcome = outcomes[whole_number("The row", place, 0, len(outcomes) - 1)]
            title = f"Chance of '{label(outcome)}' on"
            return Band(place, place), Measured(stepping, title, lambda other: other == outcome)

        # Short enough to stand under a bar, if that still tells them apart.
        brief = [_brief(outcome) for outcome in outcomes]
        names = brief if len({*brief}) == len(brief) else [f"{n}: {b}" for n, b in enumerate(brief)]
        rows = {name: Band(place, place) for place, name in enumerate(names)}
        run = run_trials(stepping, trials, seed)
        return Simulation(
            run, stepping, "outcome", rows, lambda band: stepping.chance(outcomes[band.low]), row
        )

    def to_polars(self) -> pl.DataFrame:
        """A row for each `outcome`: its `chance`, `fraction`, `points`, `wounds` and `dies`."""
        import polars as pl

        outcomes = self.model.outcomes
        frame = chance_frame("outcome", map(label, outcomes), [*map(self.model.chance, outcomes)])
        return frame.with_columns(
            pl.Series(column, [getattr(outcome, column) for outcome in outcomes])
            for column in ("points", "wounds", "dies")
        )

    def to_scipy(self) -> Any:
        """The points, frozen. `wounds` and `death` have their own."""
        return self.points.to_scipy()

    def _means(self) -> list[str]:
        means = {"point": self.points.mean(), "wound": self.wounds.mean()}
        return [f"{decimal(mean)} {unit}{'s' * (mean != 1)}" for unit, mean in means.items()]

    def _headline(self) -> Headline:
        risk = f"risk of death {percent(self.death.exact)}" if self.death else "no risk of death"
        return Headline(", ".join(self._means()), f"on average; {risk}")

    def _findings(self) -> list[Part]:
        return [self._headline(), self.model.table()]

    def _conclusion(self) -> Iterator[Part]:
        yield Step("Weigh each outcome by its chance")
        stepping = self.model
        for column, law in {"points": self.points, "wounds": self.wounds}.items():
            terms = (
                f"{getattr(outcome, column)}×{percent(stepping.chance(outcome))}"
                for outcome in stepping.outcomes
                if outcome.ways and getattr(outcome, column)
            )
            yield Sum(f"{column.title()}: {listed(terms, ' + ') or 'none'} = {decimal(law.mean())}")
        yield self._headline()

    def _title(self) -> str:
        return f"{self.model.question()}: {', '.join(self._means())}"

    def _draw(self, ax: Axes) -> None:
        bars = []
        for outcome in self.model.outcomes:
            cost = "death" if outcome.dies else how_many(outcome.wounds, "wound")
            result = how_many(outcome.points, "point") if outcome.won else cost
            words = label(outcome) + (f": {result}" if outcome.won or outcome.wounds else "")
            if chance := self.model.chance(outcome):
                bars.append(charts.Column(words, chance, chance * bool(outcome.won)))
        charts.rows(ax, bars, "Chance")
