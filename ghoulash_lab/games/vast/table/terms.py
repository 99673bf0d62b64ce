"""What the variants decide for one line-up, gathered rule by rule."""

from dataclasses import dataclass, field

from ghoulash_lab.games.vast.table.printed import number
from ghoulash_lab.games.vast.table.roles import ROLES, STANDARD
from ghoulash_lab.games.vast.table.sheet import Entry
from ghoulash_lab.language import marked, say
from ghoulash_lab.provenance import Assumption, Provenance

FLARE = marked("Flare")
PAST_PLUNDER = marked("Past Plunder")
GOBLIN_INFESTATION = marked("Goblin Infestation")
ASH_DRAGON = marked("Ash Dragon")
ALONE_IN_THE_DARK = marked("Alone in the Dark II")


@dataclass(slots=True)
class Terms:
    roles: tuple[str, ...]
    difficulty: str
    fury_goal: int | None = None
    crystals: int | None = None
    wins: dict[str, str] = field(default_factory=dict)
    # What the collapse of the Cave means, where that is printed.
    collapse: str = ""
    cards: dict[str, str] = field(default_factory=dict)
    set_up: list[Entry] = field(default_factory=list)
    elsewhere: list[Entry] = field(default_factory=list)
    assumptions: list[Assumption] = field(default_factory=list)

    @property
    def others(self) -> tuple[str, ...]:
        """The opponents that choose the variant. The Ghost's own rules are laid over that."""
        return tuple(role for role in self.roles if role not in ("ghoul", "vile-ghoul", "ghost"))

    def level(self, name: str) -> int:
        return number(f"difficulty.{self.difficulty}.{name}")

    def harder_by(self, name: str) -> int:
        return self.level(name) - number(f"difficulty.{STANDARD}.{name}")

    def infer(self, reading: str) -> None:
        self.assumptions.append(Assumption(reading, Provenance.INFERRED))

    def defer(self, rule: str) -> None:
        self.elsewhere.append(Entry(marked("Base game"), rule))

    def give_flare(self, holder: str) -> None:
        self.cards[FLARE] = say(
            "{holder} The Ghoul may aim it at its own space, for {cost} movement a time.",
            holder=holder,
            cost=number("costs.flare"),
        )

    def give_infestation(self) -> None:
        self.cards[GOBLIN_INFESTATION] = marked(
            "To the Knight, with the Monster tokens. Play line A, Normal Goblins."
        )

    def leave_hunger(self) -> None:
        rule = marked("None of his Hunger cubes starts on the Wakefulness track.")
        self.set_up.append(Entry(ROLES["dragon"], rule))
