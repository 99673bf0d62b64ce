"""One player's position in the sweep model, and the policies for First-Aid Kits."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Protocol

from ghoulash_lab.errors import MAX_COUNT, OptionError, whole_number
from ghoulash_lab.games.paper.options import ENCOUNTERS, MAX_ZONES, Mark, Scenario
from ghoulash_lab.games.paper.state import Phase
from ghoulash_lab.games.paper.view import PaperView
from ghoulash_lab.probability.numerals import how_many

# The options of a game that the model reads, each with its least and greatest value.
RULES = {
    "ghouls": (1, MAX_COUNT),
    "kits": (0, MAX_COUNT),
    "holes": (0, MAX_COUNT),
    "debris": (0, MAX_COUNT),
    "zones": (1, MAX_ZONES),
    "wound_limit": (1, MAX_COUNT),
    "wounds_per_miss": (0, MAX_COUNT),
    "debris_wounds": (0, MAX_COUNT),
    "hole_turns": (0, MAX_COUNT),
}
OPTIONS = (*RULES, "goal", "wounds", "spare_kits")


def uncounted(scenario: Scenario) -> str:
    """An option of the game that the model has no place for, or nothing."""
    if scenario.kit_heals is not None:
        return f"kit_heals = {scenario.kit_heals}"
    return "" if scenario.kit_ends_turn else "kit_ends_turn = False"


def check_counted(scenario: Scenario) -> None:
    if option := uncounted(scenario):
        raise OptionError(
            f"The sweep model cannot count {option}. Use gl.simulate, with the bot 'greedy'."
        )


@dataclass(frozen=True, slots=True)
class Hunt:
    # What is not yet found.
    ghouls: int
    kits: int
    holes: int
    debris: int

    zones: int
    wound_limit: int
    wounds_per_miss: int
    debris_wounds: int
    hole_turns: int
    goal: int

    kills: int = 0
    wounds: int = 0
    # Kits found and left, apart from one that is being decided on.
    spare_kits: int = 0
    knows_a_hole: bool = False
    # The player's own turns, up to the last one before the next move.
    turn: int = 0
    # What that turn has still to settle: a battle with so many zones left, or a kit underfoot.
    zones_left: int = 0
    on_kit: bool = False

    @property
    def needed(self) -> int:
        """The Ghouls to find and destroy, after any battle under way."""
        return self.goal - self.kills - bool(self.zones_left)

    @property
    def surplus(self) -> int:
        """The Ghouls that need never be found."""
        return self.ghouls - self.needed

    @property
    def kit_supply(self) -> int:
        return self.kits + self.spare_kits + self.on_kit

    @property
    def risky_wounds(self) -> int:
        """The fewest wounds at which one encounter could kill."""
        worst = max((self.zones - 1) * self.wounds_per_miss, self.debris_wounds)
        return max(0, self.wound_limit - worst)

    def battle_wounds(self, zones: int) -> list[int]:
        """What a battle costs, for each of the equally likely places of the weak spot."""
        return [misses * self.wounds_per_miss for misses in range(zones)]

    def __str__(self) -> str:
        hidden = (
            f"{how_many(self.ghouls, 'Ghoul')}, {how_many(self.kits, 'kit')}, "
            f"{how_many(self.holes, 'Hole')} and {self.debris:,} Debris"
        )
        notes = [
            (self.turn, f"turn {self.turn + (not self.zones_left and not self.on_kit)}"),
            (True, f"{hidden} to find"),
            (self.surplus, f"{self.goal - self.kills:,} to destroy"),
            (self.wounds, how_many(self.wounds, "wound")),
            (self.spare_kits, how_many(self.spare_kits, "spare kit")),
            (self.zones_left, f"in a battle with {how_many(self.zones_left, 'zone')} left"),
            (self.on_kit, "standing on a kit"),
            (True, f"dead at {self.wound_limit:,}"),
        ]
        return "; ".join(note for holds, note in notes if holds)


def opening_hunt(scenario: Scenario, seat: int = 0) -> Hunt:
    return Hunt(
        **{option: scenario.briefing[thing] for thing, option in ENCOUNTERS.items()},  # type: ignore[arg-type]
        zones=scenario.zones,
        wound_limit=scenario.wound_limit,
        wounds_per_miss=scenario.wounds_per_miss,
        debris_wounds=scenario.debris_wounds,
        hole_turns=scenario.hole_turns,
        goal=scenario.goal,
        wounds=scenario.handicaps[seat].wounds,
        turn=scenario.handicaps[seat].lost_turns,
    )


def hunt_in(view: PaperView, seat: int) -> Hunt:
    """A seat's position, from what both players have heard. No layout or weak spot is used."""
    hunter = view.hunters[seat]
    phase = view.phase if seat == view.mover else None
    unfound = hunter.unfound(view.scenario)
    marks = list(hunter.chart.values())
    on_kit = phase == Phase.KIT
    return replace(
        opening_hunt(view.scenario),
        ghouls=unfound[Mark.GHOUL],
        kits=unfound[Mark.KIT],
        holes=unfound[Mark.HOLE],
        debris=unfound[Mark.DEBRIS],
        kills=hunter.kills,
        wounds=hunter.wounds,
        spare_kits=marks.count(Mark.KIT) - on_kit,
        knows_a_hole=Mark.HOLE in marks,
        turn=hunter.turns + hunter.turns_to_lose - (phase in (Phase.START, Phase.MOVE)),
        # A Ghoul stays on the chart during its battle, and after it has killed.
        zones_left=view.scenario.zones - len(hunter.battles[-1].shots)
        if Mark.GHOUL in marks
        else 0,
        on_kit=on_kit,
    )


def changed(hunt: Hunt, options: Mapping[str, object], whole_hunt: bool) -> Hunt:
    """An opening position with the caller's numbers. No map has to hold them."""
    rules = {
        name: whole_number(name, options.get(name, getattr(hunt, name)), *span)
        for name, span in RULES.items()
    }
    ghouls, limit = rules["ghouls"], rules["wound_limit"]
    goal = options.get("goal", "all" if whole_hunt else hunt.goal)
    if isinstance(goal, str) and goal.strip().casefold() == "all":
        goal = ghouls
    return Hunt(
        **rules,  # type: ignore[arg-type]
        goal=whole_number(f"With {how_many(ghouls, 'Ghoul')}, goal", goal, 1, ghouls),
        wounds=whole_number(
            f"With death at {limit}, wounds", options.get("wounds", hunt.wounds), 0, limit - 1
        ),
        spare_kits=whole_number("spare_kits", options.get("spare_kits", 0), 0, MAX_COUNT),
        turn=hunt.turn,
    )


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
