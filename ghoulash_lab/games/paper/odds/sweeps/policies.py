"""What to do with First-Aid Kits."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, Protocol

from ghoulash_lab.probability.numerals import how_many

PolicyLike = str | Sequence[int | None]


class Stock(NamedTuple):
    """What a policy looks at, beside the wounds. Each is a number, or an array of them."""

    needed: Any
    kits: Any
    debris: Any
    spare_kits: Any


class Policy(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def returns(self) -> bool:
        """Whether it ever goes back. If not, a kit that is left is as good as gone."""

    def habit(self) -> str:
        """What the player does, to follow "a player who"."""

    def uses(self, stock: Stock, wounds: Any) -> Any:
        """Whether to use a kit just found, which `stock` does not count."""

    def goes_back(self, stock: Stock, wounds: Any) -> Any:
        """Whether to spend this turn on a spare kit."""


@dataclass(frozen=True, slots=True)
class Threshold:
    """Uses a found kit at so many wounds or more, and goes back at so many. None is never."""

    use_at: int | None
    back_at: int | None

    @property
    def name(self) -> str:
        names = {policy: name for name, policy in THRESHOLDS.items()}
        return names.get(self, f"({self.use_at}, {self.back_at})")

    @property
    def returns(self) -> bool:
        return self.back_at is not None

    def habit(self) -> str:
        if self.use_at is None:
            finding = "leaves every kit"
        elif self.use_at == 1:
            finding = "uses each kit on sight"
        else:
            finding = f"uses a found kit at {self.use_at} wounds"
        if self.back_at is None:
            return f"{finding} and never goes back"
        return f"{finding} and goes back for one at {how_many(self.back_at, 'wound')}"

    def uses(self, stock: Stock, wounds: Any) -> Any:
        return wounds < 0 if self.use_at is None else wounds >= self.use_at

    def goes_back(self, stock: Stock, wounds: Any) -> Any:
        if self.back_at is None:
            return wounds < 0
        return (wounds >= self.back_at) & (stock.spare_kits > 0)


THRESHOLDS = {"never": Threshold(None, None), "on-sight": Threshold(1, None)}
