"""The models of a sum, a map and a condition, which keep the working of what they are made from."""

from __future__ import annotations

import math
import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from ghoulash_lab.errors import OptionError
from ghoulash_lab.probability.algebra import Rule
from ghoulash_lab.probability.estimates import BATCH
from ghoulash_lab.probability.laws import Band, Law, Weights
from ghoulash_lab.probability.model import Model
from ghoulash_lab.probability.numerals import (
    fraction,
    listed,
    percent,
    percentage,
    whole,
)
from ghoulash_lab.probability.page import PageTable, Part, Step, Sum, Text
from ghoulash_lab.provenance import Assumption

if TYPE_CHECKING:
    import numpy as np

    from ghoulash_lab.probability.model import Outcomes

LONGEST_TITLE = 160
MAX_DEPTH = 200  # steps within steps in a simulation, which Python's stack must hold


class Composed:
    """One step, on top of the models that it is made from."""

    def __init__(self, title: str, parts: Iterable[Model], effort: int) -> None:
        self._title = textwrap.shorten(title, LONGEST_TITLE, placeholder=" …")
        self._effort = effort
        self.parts = tuple(parts)
        depths = (part.depth for part in self.parts if isinstance(part, Composed))
        self.depth: int = 1 + max(depths, default=0)

    def question(self) -> str:
        return self._title

    def given(self) -> str:
        return " ".join(dict.fromkeys(filter(None, (each.given() for each in self._sources()))))

    def assumptions(self) -> Iterable[Assumption]:
        return dict.fromkeys(one for each in self._sources() for one in each.assumptions())

    def working(self) -> Iterator[Part]:
        """Each part's, once however often the part is used."""
        shown, several = set(), len({(m.question(), m.given()) for m in self._sources()}) > 1
        for model in self._history():
            if isinstance(model, Composed):
                yield from model.step()
                continue
            parts = list(model.working())
            if several:
                parts[:0] = [Step(f"Take “{model.question()}”"), Text(model.given())]
            if (text := tuple(part.text() for part in parts)) not in shown:
                shown.add(text)
                yield from parts

    def play(self, rng: np.random.Generator, trials: int) -> Outcomes:
        if self.depth > MAX_DEPTH:
            raise OptionError(
                f"This was made in {self.depth:,} steps, and a simulation can follow {MAX_DEPTH}."
            )
        return self.act(rng, trials)

    def effort(self) -> int:
        return self._effort

    def step(self) -> Iterator[Part]:
        raise NotImplementedError

    def act(self, rng: np.random.Generator, trials: int) -> Outcomes:
        raise NotImplementedError

    def _history(self) -> Iterable[Model]:
        """Every model behind this one, each after its own parts."""
        done: dict[int, Model] = {}
        waiting: list[Model] = [self]
        while waiting:
            model = waiting[-1]
            parts = model.parts if isinstance(model, Composed) else ()
            if new := [part for part in parts if id(part) not in done]:
                waiting += reversed(new)
            else:
                done[id(model)] = waiting.pop()
        return done.values()

    def _sources(self) -> list[Model]:
        return [model for model in self._history() if not isinstance(model, Composed)]


class Total(Composed):
    """Independent outcomes added or taken away, and a fixed number."""

    def __init__(
        self, terms: Iterable[tuple[Model, int]], number: int, last: tuple[Law, Law], work: int
    ) -> None:
        """Each model comes with how often it is added, or below 0 taken away.

        `last` is the two laws that were added last.
        """
        models: dict[int, Model] = {}
        times: Counter[tuple[int, bool]] = Counter()
        for model, count in terms:
            models[id(model)] = model
            times[id(model), count < 0] += count
        self.terms = [(models[key], count) for (key, _), count in times.items()]
        self.number, self.work, self._last = number, work, last
        effort = sum(abs(count) * model.effort() for model, count in self.terms)
        super().__init__(self._in_words(), models.values(), effort)

    def _in_words(self) -> str:
        times: Counter[tuple[str, bool]] = Counter()
        for model, count in self.terms:
            times[model.question(), count < 0] += abs(count)
        words = [
            ("minus " if less else "plus ") + (f"{n} separate goes at " if n > 1 else "") + f"“{q}”"
            for (q, less), n in times.items()
        ]
        if self.number:
            words.append(f"{'minus' if self.number < 0 else 'plus'} {whole(abs(self.number))}")
        text = " ".join(words)
        return f"Total of {text[5:]}" if text.startswith("plus") else f"Total of 0 {text}"

    def step(self) -> Iterator[Part]:
        yield Step("Add them up")
        yield Text(f"{self.question()}.")
        if sum(abs(count) for _, count in self.terms) == 1:
            yield Text("Each outcome moves, and keeps its chance.")
            return
        yield Text(
            "Each go is independent of the others, so the chance of a pair of outcomes is the "
            "product of their chances. Add up the pairs with the same total, one go at a time."
        )
        first, second = self._last
        if isinstance(first, Weights) and isinstance(second, Weights):
            cases = first.total * second.total

            def row(total: int) -> list[str]:
                pairs = [(n, second.ways.get(total - k, 0)) for k, n in first.ways.items()]
                products = [f"{whole(one)}×{whole(other)}" for one, other in pairs if other]
                ways = sum(one * other for one, other in pairs)
                return [str(total), listed(products, " + "), whole(ways)]

            totals = sorted({one + other for one in first.ways for other in second.ways})
            yield Text(f"In the last addition there are {whole(cases)} equally likely ways.")
            yield PageTable.of(["Total", "Counted as", "Ways"], totals, row, "><>")

    def act(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        total = np.full(trials, self.number, dtype=np.int64)
        for model, count in self.terms:
            for _ in range(abs(count)):
                total += model.play(rng, trials) * (1 if count > 0 else -1)
        return total


class Mapped(Composed):
    """Each outcome turned into another."""

    def __init__(self, whole: Model, law: Law, rule: Rule, kept: Fraction) -> None:
        """`law` is the whole's, and `kept` is the chance of the outcomes that the rule keeps."""
        self.whole, self.law, self.rule, self.kept = whole, law, rule, kept
        effort = max(1, whole.effort()) * math.ceil(1 / kept)
        super().__init__(f"{whole.question()}, {self._in_words()}", [whole], effort)

    def _in_words(self) -> str:
        changes = [f"{old}→{new}" for old, new in self.rule.table.items()]
        if self.rule.start is not None:
            changes += [f"{n}→{self.rule(n)}" for n in range(self.rule.start, self.rule.start + 3)]
        more = len(changes) > 3 or self.rule.start is not None
        return f"mapped {', '.join(changes[:3])}{', …' * more}"

    def step(self) -> Iterator[Part]:
        yield Step("Map each outcome")
        yield self._table("Becomes")
        yield Text("Where several become the same, add their chances.")

    def act(self, rng: np.random.Generator, trials: int) -> Outcomes:
        import numpy as np

        batches, missing = [], trials
        while missing:
            size = min(max(trials, BATCH), math.ceil(missing / self.kept))
            outcomes, places = np.unique(self.whole.play(rng, size), return_inverse=True)
            results = [self.rule(outcome) for outcome in outcomes.tolist()]
            counts = np.array([result is not None for result in results])[places]
            turned = np.array([result or 0 for result in results], dtype=np.int64)[places]
            batches.append(turned[counts][:missing])
            missing -= len(batches[-1])
        return np.concatenate(batches)

    def _table(self, heading: str) -> PageTable:
        rule = self.rule
        bands = [Band(outcome, outcome) for outcome in rule.table]
        bands += [] if rule.start is None else [Band(rule.start, None)]

        def row(band: Band) -> list[str]:
            return [str(band), percentage(self.law.chance(band)), self._result(band)]

        return PageTable.of(["Outcome", "Chance", heading], bands, row)

    def _result(self, band: Band) -> str:
        results = [str(self.rule(band.low + more)) for more in range(1 + 2 * (band.high is None))]
        return results[0] if len(set(results)) == 1 else f"{', '.join(results)}, …"


class Conditioned(Mapped):
    """Only the outcomes that meet a condition."""

    def _in_words(self) -> str:
        spans: list[Band] = []
        kept = {n: result is not None for n, result in self.rule.table.items()}
        if self.rule.start is not None:
            kept[self.rule.start] = self.rule.offset is not None
        joins = False
        for outcome, counts in kept.items():
            if counts:
                low = spans.pop().low if joins else outcome
                spans.append(Band(low, None if outcome == self.rule.start else outcome))
            joins = counts
        return f"given {listed(spans, ' or ')}"

    def step(self) -> Iterator[Part]:
        yield Step("Keep the outcomes that meet the condition")
        yield self._table("Kept")
        yield Text("Divide the chance of each that is kept by the chance of them all:")
        yield Sum(f"{fraction(self.kept)} ({percent(self.kept)})")

    def _result(self, band: Band) -> str:
        return "no" if self.rule(band.low) is None else "yes"
