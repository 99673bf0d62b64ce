"""What a game is: fixed rules that act on a position.

The one who acts is not always the one whose turn it is: a hider picks a weak spot, an opponent
challenges. So the protocol knows only actors and actions, and turns are each game's business.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from html import escape
from random import Random
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Protocol, Self, TypeVar

from ghoulash_lab.engine.chance import ChanceSource
from ghoulash_lab.engine.choices import Choice
from ghoulash_lab.engine.encoding import Encoder
from ghoulash_lab.engine.facts import Facts, Source, Value
from ghoulash_lab.engine.learning import Learner
from ghoulash_lab.engine.log import Log, Topic
from ghoulash_lab.engine.notation import not_their_move
from ghoulash_lab.engine.scoring import Scorer
from ghoulash_lab.engine.viewers import Viewer, default_names, shown_names
from ghoulash_lab.errors import MAX_TEXT, OptionError, shown, whole_number
from ghoulash_lab.language import marked, say
from ghoulash_lab.provenance import Assumption, Provenance, quiet_line

if TYPE_CHECKING:
    from ghoulash_lab.scene.guide import Entry, Glimpse, Section, Tutor
    from ghoulash_lab.scene.model import Scene

TRUNCATED = "truncated"


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. Seats that tie share the win; a `truncated` game has no winner."""

    winners: tuple[int, ...]
    reason: str
    turns: int

    @property
    def winner(self) -> int | None:
        """The seat that won alone, if one did."""
        return self.winners[0] if len(self.winners) == 1 else None

    @property
    def truncated(self) -> bool:
        """Whether the game was stopped for running too long. That is neither a win nor a draw."""
        return self.reason == TRUNCATED


@dataclass(slots=True, repr=False)
class View:
    """What one viewer may know of a position. It shares nothing changeable with the position."""

    game: "AnyGame"
    viewer: Viewer
    actor: int | None
    phase: str
    result: Result | None
    # The bot in each seat, where the table knows it. Guesses at hidden things go by these.
    styles: tuple[Any, ...] = field(default=(), kw_only=True, compare=False)

    def __repr__(self) -> str:
        return (
            f"View({self.game.id!r}, viewer={self.viewer!r}, "
            f"phase={str(self.phase)!r}, actor={self.actor})"
        )

    def _repr_svg_(self) -> str:
        from ghoulash_lab.scene.svg import still  # bots and odds never need it

        return still(self.game.drawing.draw(self, Stage(default_names(self.game.players))))


@dataclass(frozen=True, slots=True)
class Hint:
    """A suggested action, and why, in a sentence."""

    action: str
    reason: str


class State(Protocol):
    def copy(self) -> Self: ...


S = TypeVar("S", bound=State)
A = TypeVar("A")
V = TypeVar("V", bound=View)
V_contra = TypeVar("V_contra", contravariant=True)

# A built-in bot: given its view, a way to list the legal actions (only if it wants them) and its
# own generator, it returns a legal action. Returned text is parsed and checked like a person's.
Bot = Callable[[Any, Callable[[], Sequence[Any]], Random], Any]


@dataclass(frozen=True, slots=True)
class Stage(Generic[A]):
    """What a drawing needs beside the view."""

    names: Sequence[str]
    # The viewer's legal actions, if a person is to choose one now. The scene offers these.
    actions: Sequence[A] = ()
    # What the person has selected on the way to an action, as set by `Offer.pick`.
    picked: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "names", shown_names(self.names))


# The first of `Stage.picked` while the viewer chooses among the actions that fit at any time.
ASIDE = "aside"


@dataclass(frozen=True, slots=True)
class Window:
    """A chance to react out of turn. It rests on public facts, whatever the actor holds."""

    # What the actor would be doing, in the plural: "challenges".
    kind: str
    # The action that lets it go by, as text.
    passing: str
    # The round: the actor, and those who get the same chance next if everyone passes.
    seats: tuple[int, ...]
    # Those with something at stake. The rest are bystanders.
    concerned: tuple[int, ...]


@dataclass(frozen=True, slots=True)
class Drawing(Generic[A, V]):
    """How a game looks, and how it is clicked."""

    # The view as a picture, with the actions on offer.
    draw: Callable[[V, Stage[A]], "Scene"]
    # The `Stage.picked` from which one more click plays an action.
    picks: Callable[[V, A], tuple[str, ...]] = lambda view, action: ()
    # In a game with windows: the one that is open, and whether one of the actor's actions in it
    # could make a difference that cannot wait.
    window: Callable[[V], Window | None] | None = None
    can_matter: Callable[[V, Sequence[A]], bool] = lambda view, actions: len(actions) > 1
    # The button that leads to `Game.at_any_time`.
    aside: str = ""
    # The rules that the players have added, each in a sentence.
    house_rules: tuple[str, ...] = ()
    # What a replay marks on its track and jumps between.
    landmark: Topic = Topic.BATTLE
    # How to win, in a sentence that the board shows; and the How to play page.
    goal: str = ""
    guide: Callable[["Glimpse"], Iterable["Section"]] = lambda glimpse: ()
    # What the sprite with a key is. The keys "prompt" and "hint" stand for those words.
    explain: Callable[[V, Stage[A], str], Iterable["Entry"]] = lambda view, stage, key: ()
    # The guided first game, if there is one.
    tutor: "Tutor | None" = None


@dataclass(frozen=True, slots=True)
class SearchPlan:
    """How the general `search` bot spends its time in a game."""

    playouts: int = 700
    # It searches only in these phases, if any are named, and plays as `expert` in the rest.
    phases: tuple[str, ...] = ()
    # A playout runs at least this many actions, and then until the game has judged it so often.
    actions: int = 14
    judgings: int = 1
    # The best of many noisy trials flatters itself, so this share of the budget tests it afresh
    # against the expert's choice. It must lead by this many standard errors.
    final_share: float = 0.25
    lead: float = 0.5

    def covers(self, phase: str) -> bool:
        return not self.phases or phase in self.phases


@dataclass(frozen=True, slots=True)
class Weighing(Generic[A]):
    """The best action, what it is for, and the chance to win that another gave up against it."""

    best: A
    aim: str
    cost: float


class Solver(Protocol[V_contra, A]):
    """It is given the public view only, so everyone may be shown what it finds."""

    def chances(self, view: V_contra) -> Sequence[float] | None:
        """Each seat's chance to win, or None if the position is too large to solve."""

    def weigh(self, view: V_contra, action: A) -> Weighing[A] | None:
        """The actor's action against the best, or None where all are equal or it is secret."""

    def aim(self, stored: str) -> str:
        """The English of a `Weighing.aim`, as a phrase that can be said in another language."""


def _greedy_hint(view: View, rng: Random) -> Hint:
    game = view.game
    action = game.bots.greedy(view, lambda: game.legal(view), rng)
    return Hint(game.text(action), say("It is what the greedy bot would play."))


@dataclass(frozen=True, slots=True)
class Bots(Generic[S, A, V]):
    """How a game is played well: its own bots, and what hints, search and the analysis go by."""

    # Every game has `greedy`. It is the `expert` too, unless another has that name.
    named: Mapping[str, Bot]
    # A cheap guess at each seat's chance to win, or None in the middle of things.
    prospects: Callable[[S], Sequence[float] | None]
    # Advice for the viewer, who is to act.
    hint: Callable[[V, Random], Hint] = _greedy_hint
    search: SearchPlan = SearchPlan()
    # Exact values for the analysis. Without them it spends `playouts` on each step.
    solver: Solver[V, A] | None = None
    playouts: int = 400
    # False where playouts cannot tell the actor's actions apart, and greedy's will do.
    is_worth_playouts: Callable[[V], bool] = lambda view: True
    # False if the seat saw something at a real table, such as a hand, that is not known.
    is_on_record: Callable[[S, int], bool] = lambda state, seat: True
    # One of the named bots with some habits changed, where the game has habits.
    with_habits: Callable[[str, Mapping[str, str]], Bot] | None = None
    # The few actions that are worth trying out, where that is known. Otherwise all are.
    candidates: Callable[[V, Random], Sequence[A]] | None = None
    # Each seat's chance to win, at once and from a view alone, where that has been learned.
    estimate: Callable[[V], Sequence[float]] | None = None
    # The built-in bots that have been asked for, as some take a moment to make.
    made: dict[str, Bot] = field(default_factory=dict)
    # What `train` needs, where the expert is learned.
    learner: Learner | None = None
    # A quicker `bots.play_on`, for built-in bots that do not search. Given a number above 0, it
    # stops at the last of that many positions that `prospects` could judge.
    play_on: (
        Callable[[S, Sequence[Bot], Sequence[Random], ChanceSource, list[A], int], None] | None
    ) = None

    @property
    def greedy(self) -> Bot:
        return self.named["greedy"]

    @property
    def expert(self) -> Bot:
        return self.named.get("expert", self.greedy)

    @property
    def playout_bot(self) -> Bot:
        """Who plays on when an action is tried out: the bot whose games `prospects` describes."""
        return self.expert if self.estimate else self.greedy


class Game(ABC, Generic[S, A, V]):
    """A set of rules with its options. Immutable; get one from `ghoulash_lab.game`."""

    # Raised when a rule changes, so that replays can name the behaviour that they were played by.
    latest_revision: ClassVar[int]
    # Patterns of option names that a user may add to the defaults, such as "cards.*".
    may_add: ClassVar[tuple[str, ...]] = ()

    def __init__(self, game_id: str, facts: Facts, revision: int | None = None) -> None:
        self.id = game_id
        self.facts = facts
        self.revision = revision or self.latest_revision
        self.title = facts.words("title")
        with facts["title"].reading():
            whole_number(marked("The length of {name}", name="title"), len(self.title), 1, MAX_TEXT)
        self.players = facts.number("players", 1)

    # Options

    @classmethod
    @abstractmethod
    def default_facts(cls, game_id: str) -> Facts:
        """The bundled options and data of a catalog id."""

    @classmethod
    def resolve(cls, facts: Facts, changed: Collection[str]) -> Facts:
        """Add the data that changed options name, such as a map's drawing.

        A replay stores the outcome, so that loading one reads no other file.
        """
        return facts

    def choices(self) -> list[Choice]:
        """The options that players settle before they begin, for the app's new-game page."""
        return []

    # Rules

    @abstractmethod
    def start(self, chance: ChanceSource, log: Log | None = None) -> S:
        """The opening position."""

    @abstractmethod
    def actor(self, state: S) -> int | None:
        """The seat that must act, or None at the end. Always public knowledge."""

    @abstractmethod
    def actions(self, state: S) -> Sequence[A]:
        """The actor's legal actions. They depend only on what the actor knows."""

    @abstractmethod
    def apply(self, state: S, action: A, chance: ChanceSource, log: Log | None = None) -> None:
        """Change `state` by an action from `actions` or `parse`. It is not checked again."""

    @abstractmethod
    def result(self, state: S) -> Result | None:
        """None until the end."""

    @abstractmethod
    def audit(self, state: S) -> None:
        """Raise AssertionError if a card, token or supply has appeared or vanished."""

    # Knowledge

    @abstractmethod
    def view(self, state: S, viewer: Viewer) -> V:
        """What `viewer` may know, built up from nothing."""

    def glance(self, state: S, viewer: Viewer) -> V:
        """The same as `view`, but it may share what is public with the position, to save a copy.

        It is for built-in bots, which only read it, and keep it no longer than one decision.
        """
        return self.view(state, viewer)

    @abstractmethod
    def sample(self, view: V, rng: Random) -> S:
        """A position that gives this view, with the secrets filled in at random."""

    def worlds(self, view: V) -> Callable[[Random], S]:
        """`sample` for one view, where much of its work can be done once."""
        return partial(self.sample, view)

    def deal(self, view: V, rng: Random) -> S:
        """The same, but it never changes, as a replay stores a fresh deal as a seed."""
        return self.sample(view, rng)

    def legal(self, view: V) -> Sequence[A]:
        """The actor's actions, from the actor's own view."""
        return self.actions(self.deal(view, Random(0)))

    # Notation

    @abstractmethod
    def text(self, action: A) -> str:
        """The action as people type it."""

    @abstractmethod
    def parse(self, state: S, text: str) -> A:
        """The legal action that `text` names, or NotationError, or IllegalActionError.

        It may accept more than `actions` lists, such as a path spelt out square by square.
        """

    def parse_by(self, state: S, text: str, seat: int | None) -> A:
        """An action of a record, which says who made it. Bots and dealt games never come here.

        A game may take one from a player who was not asked, as a real table does.
        """
        actor = self.actor(state)
        if seat is not None and actor is not None and seat != actor:
            raise not_their_move(text, actor, seat)
        return self.parse(state, text)

    def at_any_time(self, state: S, seat: int) -> Sequence[A]:
        """What `parse_by` takes from a seat, whether or not it was asked."""
        return ()

    def implied(self, state: S) -> A | None:
        """The action that goes without saying at a real table, such as a pass."""
        return None

    def check_entry(self, state: S, action: A) -> None:
        """Refuse, as a real game is entered, a slip that `parse` lets a stored record keep."""

    def in_words(self, text: str) -> str:
        """An action's text as it is read aloud, to follow "Better was"."""
        return f"“{text}”"

    # Parts. A game loads its drawing late, since bots and odds never need it.

    @cached_property
    @abstractmethod
    def drawing(self) -> Drawing[A, V]: ...

    @cached_property
    @abstractmethod
    def bots(self) -> Bots[S, A, V]: ...

    @abstractmethod
    def scorer(self) -> Scorer[S, A]:
        """What a study reads off this game's positions."""

    def encoder(self) -> Encoder[A, V]:
        """The game in numbers, for a learning agent."""
        raise OptionError(f"{self.title} has no encoding for learning agents. Try another game.")

    # The same for every game

    @property
    def options(self) -> dict[str, Value]:
        """Every option and its value."""
        return {name: fact.value for name, fact in self.facts.items()}

    @property
    def assumptions(self) -> tuple[Assumption, ...]:
        """The options and data that no rulebook prints. Nothing rests on the title."""
        title = self.facts["title"].assumption()
        return tuple(each for each in self.facts.assumptions() if each != title)

    def describe(self) -> list[str]:
        """What the options come to, and what looks unmeant, for one who checks a file of them."""
        return []

    @classmethod
    def describe_map(cls, lines: list[str], place: str) -> list[str]:
        """What a drawing holds, or an error for its fault. Nothing, if it is another game's."""
        return []

    def overridden(
        self,
        table: Mapping[str, Any],
        source: Source | None = None,
        then: Mapping[str, Any] | None = None,
    ) -> Self:
        """With a table's options changed, and `then` the caller's own, before any is checked."""
        facts = self.facts.override(table, owner=self.id, source=source, may_add=self.may_add)
        if then:
            facts = facts.override(then, owner=self.id, may_add=self.may_add)
        changed = [name for name, fact in facts.items() if fact is not self.facts.get(name)]
        return type(self)(self.id, self.resolve(facts, changed), self.revision)

    def __reduce__(self) -> tuple[Any, ...]:
        """All that makes the game. A subclass has other rules, whatever its id."""
        return type(self), (self.id, self.facts, self.revision)

    def __eq__(self, other: object) -> bool:
        return other is self or (
            isinstance(other, Game) and self.__reduce__() == other.__reduce__()
        )

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.__reduce__())

    def __repr__(self) -> str:
        changed = [
            f"{fact.name}={'[…]' if isinstance(fact.value, tuple) else shown(fact.value, 30)}"
            for fact in self.facts.changed_from(self.default_facts(self.id))
            if not isinstance(fact.value, tuple) or any(isinstance(v, dict) for v in fact.value)
        ]
        listed = changed if len(changed) <= 8 else [*changed[:8], "…"]
        return f"Game({', '.join([repr(self.id), *listed])})"

    def _repr_html_(self) -> str:
        rows = "".join(
            f"<tr><td><code>{escape(name)}</code></td><td>{escape(shown(fact.value, 40))}</td>"
            f"<td>{'' if fact.provenance is Provenance.PRINTED else fact.provenance}</td></tr>"
            for name, fact in self.facts.items()
            if "." not in name and not isinstance(fact.value, tuple)
        )
        return (
            f'<div class="tex2jax_ignore mathjax_ignore"><b>{escape(self.title)}</b>'
            f"<table><tr><th>option</th><th>value</th><th>if not printed</th></tr>{rows}</table>"
            f"<small>{escape(quiet_line(self.assumptions))}</small></div>"
        )


AnyGame = Game[Any, Any, Any]
