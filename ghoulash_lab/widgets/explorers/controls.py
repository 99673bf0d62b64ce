"""An explorer's controls. Each checks its own value, whether Python or the browser gave it."""

import secrets
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import KW_ONLY, dataclass
from itertools import islice
from typing import Any

from ghoulash_lab.errors import OptionError, one_of, shown, whole_number
from ghoulash_lab.language import again
from ghoulash_lab.scene.reel import Json

Values = Mapping[str, Any]


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    default: Any
    _: KW_ONLY
    # The heading that it stands under.
    group: str = ""
    # Greyed out while this is false. It keeps its place, so that nothing jumps.
    enabled: Callable[[Values], bool] = lambda values: True

    def checked(self, value: Any, earlier: Values) -> Any:
        """The value in its plain form. `earlier` holds those of the controls before this one."""
        raise NotImplementedError

    def eased(self, value: Any, earlier: Values) -> Any:
        """The nearest value that is allowed, given the controls before this one."""
        return value

    def carried(self, before: Values, earlier: Values) -> Any:
        """Its value when only other controls were moved."""
        return self.eased(before[self.name], earlier)

    def look(self) -> Json | None:
        """What the browser needs to build it."""
        return None

    def _look(self, kind: str, **details: Any) -> Json:
        words = {"label": again(self.label), "group": again(self.group)}
        return {"kind": kind, "name": self.name} | words | details


@dataclass(frozen=True)
class Slider(Control):
    """A whole number. `most` lowers its top, as a goal cannot pass the number of Ghouls."""

    low: int
    high: int
    most: Callable[[Values], int] | None = None
    # Whether it rises with its top when it stands there, as a goal of "all" does.
    clings: bool = False

    def checked(self, value: Any, earlier: Values) -> int:
        return whole_number(self.name, value, self.low, self._top(earlier))

    def eased(self, value: Any, earlier: Values) -> int:
        return min(whole_number(self.name, value, self.low, self.high), self._top(earlier))

    def carried(self, before: Values, earlier: Values) -> int:
        if self.clings and before[self.name] == self._top(before):
            return self._top(earlier)
        return self.eased(before[self.name], earlier)

    def look(self) -> Json:
        return self._look("slider", low=self.low, high=self.high)

    def _top(self, earlier: Values) -> int:
        return min(self.high, self.most(earlier)) if self.most else self.high


@dataclass(frozen=True)
class Sliders(Control):
    """A tuple of whole numbers, with a slider for each."""

    low: int
    high: int
    parts: Sequence[str]

    def checked(self, value: Any, earlier: Values) -> tuple[int, ...]:
        ordered = isinstance(value, Iterable) and not isinstance(value, str | bytes | Set | Mapping)
        listed = ordered and getattr(value, "ndim", True)
        numbers = list(islice(value, len(self.parts) + 1)) if listed else []
        if len(numbers) != len(self.parts):
            raise OptionError(
                f"{self.name} must be a list of {len(self.parts)} whole numbers, such as "
                f"{list(self.default)}, not {shown(value)}."
            )
        return tuple(whole_number(f"Each of {self.name}", n, self.low, self.high) for n in numbers)

    def look(self) -> Json:
        return self._look(
            "sliders", low=self.low, high=self.high, parts=list(map(again, self.parts))
        )


@dataclass(frozen=True)
class Choice(Control):
    """One of a few words. `options` gives each its label."""

    options: Mapping[str, str]

    def checked(self, value: Any, earlier: Values) -> str:
        return one_of(self.name, value, self.options)

    def look(self) -> Json:
        return self._look(
            "choice", options=[(word, again(label)) for word, label in self.options.items()]
        )


@dataclass(frozen=True)
class Held(Control):
    """A value that clicks on the picture change, such as a hand of cards.

    `read` checks what a caller gave, and returns it in a form that cannot be changed.
    """

    read: Callable[[Any], Any]

    def checked(self, value: Any, earlier: Values) -> Any:
        return self.read(value)


@dataclass(frozen=True)
class Switch(Control):
    def checked(self, value: Any, earlier: Values) -> bool:
        if type(value).__name__ not in ("bool", "bool_"):  # NumPy's too
            raise OptionError(f"{self.name} must be True or False, not {shown(value)}.")
        return bool(value)

    def look(self) -> Json:
        return self._look("switch")


@dataclass(frozen=True)
class Count(Control):
    """One of a few whole numbers."""

    options: Sequence[int]

    def checked(self, value: Any, earlier: Values) -> int:
        number = whole_number(self.name, value, min(self.options), max(self.options))
        if number not in self.options:
            raise OptionError(f"{self.name} must be one of {list(self.options)}, not {number}.")
        return number

    def look(self) -> Json:
        return self._look("choice", options=[(number, str(number)) for number in self.options])


@dataclass(frozen=True)
class Secret(Control):
    """A seed that nobody can read or set. It is drawn afresh whenever `renewed` is true."""

    renewed: Callable[[Values], bool]

    def checked(self, value: Any, earlier: Values) -> int:
        return secrets.randbits(64) if value is None or self.renewed(earlier) else int(value)
