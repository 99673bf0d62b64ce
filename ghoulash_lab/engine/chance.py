"""Where chance comes from. The rules ask a source; they never hold a generator.

Both questions describe a bag by `counts` of each kind, and are answered with indices into it.
`names` words the kinds for a record. `purpose` names the stream ("deck of player 1").
"""

import hashlib
import random
import re
from bisect import bisect
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import accumulate
from typing import Any, Final, Protocol

from ghoulash_lab.engine.log import Log
from ghoulash_lab.errors import IllegalActionError, shown, suggest
from ghoulash_lab.language import marked

# In place of a kind that nobody has shown yet. When it comes to light, the rules draw it openly
# from what is still unaccounted for.
UNKNOWN: Final = -1

_COMMON_OUTCOMES = (
    *(marked("Nothing"), marked("Kit"), marked("First aid"), marked("Hole"), marked("Debris")),
    *(marked("Isotope"), marked("Food"), marked("Victim"), marked("Fire")),
    *(marked("Hit"), marked("Miss")),
)


class ChanceSource(Protocol):
    def draw(
        self, purpose: str, counts: Sequence[int], names: Sequence[str], secret: bool = False
    ) -> int:
        """One kind, weighted by its count. Only a secret draw may come back UNKNOWN."""

    def shuffle(self, purpose: str, counts: Sequence[int], names: Sequence[str]) -> list[int]:
        """The whole bag in a new order. Always secret, so any item may be UNKNOWN."""


def stream_seed(seed: int, purpose: str, use: int = 0) -> int:
    """128 bits that depend on nothing but the arguments, on any machine."""
    digest = hashlib.blake2b(f"{seed}/{purpose}/{use}".encode(), digest_size=16).digest()
    return int.from_bytes(digest, "big")


class LastingRandom(random.Random):
    """For a seed that a file stores. Python keeps only `random()` the same in every version."""

    def randrange(self, start: int, stop: int | None = None, step: int = 1) -> int:
        return int(self.choice(range(start) if stop is None else range(start, stop, step)))

    def choice(self, seq: Any) -> Any:
        return seq[int(self.random() * len(seq))]

    def choices(
        self, population: Any, weights: Any = None, *, cum_weights: Any = None, k: int = 1
    ) -> list[Any]:
        totals = cum_weights or list(accumulate(weights or [1] * len(population)))
        return [population[bisect(totals, self.random() * totals[-1])] for _ in range(k)]

    def sample(self, population: Any, k: int, *, counts: Any = None) -> list[Any]:
        assert counts is None
        assert 0 <= k <= len(population)
        return sorted(population, key=lambda _: self.random())[:k]

    def shuffle(self, x: Any) -> None:
        x[:] = self.sample(x, len(x))

    def getrandbits(self, k: int, /) -> int:
        raise NotImplementedError("Build on random(), as the other methods here do.")


class SeededChance:
    """Play. The nth draw for a purpose depends only on the seed, the purpose and n."""

    __slots__ = ("_uses", "seed")

    def __init__(self, seed: int, uses: Mapping[str, int] | None = None) -> None:
        self.seed = seed
        self._uses: dict[str, int] = dict(uses) if uses else {}

    def copy(self) -> "SeededChance":
        return SeededChance(self.seed, self._uses)

    def _next(self, purpose: str) -> int:
        use = self._uses.get(purpose, 0)
        self._uses[purpose] = use + 1
        return stream_seed(self.seed, purpose, use)

    def draw(
        self, purpose: str, counts: Sequence[int], names: Sequence[str], secret: bool = False
    ) -> int:
        ticket = self._next(purpose) % sum(counts)
        kind = 0
        while ticket >= counts[kind]:
            ticket -= counts[kind]
            kind += 1
        return kind

    def shuffle(self, purpose: str, counts: Sequence[int], names: Sequence[str]) -> list[int]:
        items = []
        for kind, count in enumerate(counts):
            items += [kind] * count
        # Sorting on random() keeps the order stable across Python versions; shuffle() need not.
        uniform = random.Random(self._next(purpose)).random
        items.sort(key=lambda _: uniform())
        return items


class Recorder:
    """Passes questions on to another source, and writes each answer as `purpose: outcome`."""

    def __init__(self, source: ChanceSource) -> None:
        self.source = source
        self.outcomes: list[str] = []

    def draw(
        self, purpose: str, counts: Sequence[int], names: Sequence[str], secret: bool = False
    ) -> int:
        kind = self.source.draw(purpose, counts, names, secret)
        self._write(purpose, [kind], names)
        return kind

    def shuffle(self, purpose: str, counts: Sequence[int], names: Sequence[str]) -> list[int]:
        items = self.source.shuffle(purpose, counts, names)
        self._write(purpose, items, names)
        return items

    def _write(self, purpose: str, kinds: list[int], names: Sequence[str]) -> None:
        words = ["?" if kind == UNKNOWN else names[kind] for kind in kinds]
        self.outcomes.append(f"{purpose}: {'?' if set(words) == {'?'} else ', '.join(words)}")


class OutcomeNeededError(IllegalActionError):
    """Something came to light, and the record does not say what it was."""

    def __init__(self, purpose: str, choices: Sequence[str] = ()) -> None:
        super().__init__(purpose, choices)
        self.purpose, self.choices = purpose, tuple(choices)
        # What the action had done by then, if a log was kept.
        self.log: Log | None = None
        # As a board words the purpose, and any choice that is more than a word. The rules say.
        self.about = purpose
        self.labels: Mapping[str, str] = {}
        # Where the purpose alone would puzzle: from the players' names, the question as a board
        # asks it and a label for each choice.
        self.wording: Callable[[Sequence[str]], tuple[str, list[str]]] | None = None

    def __str__(self) -> str:
        choices = f" ({', '.join(self.choices)})" if self.choices else ""
        return marked(
            "The outcome of {purpose} is missing. Add '{label}: ...'{choices}.",
            purpose=repr(self.purpose),
            label=self.purpose,
            choices=choices,
        )


def outcome_label(outcome: str) -> str:
    """On a button. Hyphens between words become spaces, and a square such as 10-J stays."""
    words = re.sub(r"-(?![A-Z])", " ", outcome)
    label = words[:1].upper() + words[1:]
    return next((known for known in _COMMON_OUTCOMES if known == label), label)


class RecordedChance:
    """A replay, or a real table: answers come from `purpose: outcome` lines, in order.

    At a table, secrets that the lines leave out are UNKNOWN; in a replay each must be written.
    """

    def __init__(self, outcomes: Iterable[str], *, at_table: bool = False) -> None:
        self._left = list(outcomes)[::-1]
        self._at_table = at_table

    def draw(
        self, purpose: str, counts: Sequence[int], names: Sequence[str], secret: bool = False
    ) -> int:
        word = self._take(purpose, secret)
        if word is None or (word == "?" and not secret):
            raise OutcomeNeededError(purpose, [n for n, c in zip(names, counts, strict=True) if c])
        return _kinds(purpose, [word], counts, names)[0]

    def shuffle(self, purpose: str, counts: Sequence[int], names: Sequence[str]) -> list[int]:
        text = self._take(purpose, secret=True)
        if text is None:
            raise OutcomeNeededError(purpose)
        size = sum(counts)
        words = ["?"] * size if text == "?" else [w.strip() for w in text.split(",") if w.strip()]
        if len(words) != size:
            raise IllegalActionError(
                marked(
                    "{purpose} must list {size} items, not {count}.",
                    purpose=repr(purpose),
                    size=size,
                    count=len(words),
                )
            )
        return _kinds(purpose, words, counts, names)

    @property
    def is_spent(self) -> bool:
        return not self._left

    def finish(self) -> None:
        """Refuse outcomes that the rules never asked for."""
        if self._left:
            raise IllegalActionError(
                marked(
                    "Nothing here calls for the outcome {left}. Leave out whatever the record "
                    "already settles, such as a thing whose place was given.",
                    left=shown(self._left[-1]),
                )
            )

    def confirm(self, purpose: str, outcome: str, names: Sequence[str]) -> None:
        if not (self._at_table and self._left):
            return
        if self._left[-1].casefold() in names:
            raise OutcomeNeededError(purpose, names)  # asks for a bare word to be labelled
        word = self._take(purpose, secret=False)
        if word is not None and word.casefold() != outcome:
            raise IllegalActionError(
                marked(
                    "By the secret that was given earlier, {purpose} gives {outcome}, not "
                    "{word}. Check both.",
                    purpose=repr(purpose),
                    outcome=repr(outcome),
                    word=shown(word),
                )
            )

    def _take(self, purpose: str, secret: bool) -> str | None:
        if self._left:
            label, _, outcome = self._left[-1].partition(":")
            if label.strip().casefold() == purpose.casefold():
                self._left.pop()
                return outcome.strip()
        return "?" if secret and self._at_table else None


def confirm(chance: ChanceSource, purpose: str, outcome: str, names: Sequence[str]) -> None:
    """The rules know this outcome, so it is no draw. A table may note it too, and must agree."""
    if isinstance(chance, Recorder) and isinstance(chance.source, RecordedChance):
        chance.source.confirm(purpose, outcome, names)


def _kinds(
    purpose: str, words: list[str], counts: Sequence[int], names: Sequence[str]
) -> list[int]:
    index = {name.casefold(): kind for kind, name in enumerate(names)}
    left = list(counts)
    kinds = [index.get(word.casefold(), UNKNOWN) for word in words]
    for word, kind in zip(words, kinds, strict=True):
        if word == "?":
            continue
        if kind == UNKNOWN:
            possible = [str(name) for name, count in zip(names, counts, strict=True) if count]
            mend = suggest(word, possible)
            raise IllegalActionError(
                marked(
                    "{purpose} cannot give {word}. {mend}",
                    purpose=repr(purpose),
                    word=shown(word),
                    mend=mend,
                )
            )
        if not left[kind]:
            raise IllegalActionError(
                marked(
                    "{purpose} cannot give {word}: there is none left.",
                    purpose=repr(purpose),
                    word=shown(word),
                )
            )
        left[kind] -= 1
    return kinds
