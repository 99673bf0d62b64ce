"""One step as one view saw it: how the chances moved, why, and a line to read aloud."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ghoulash_lab.engine.log import Line, Topic
from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import Viewer, shown_names
from ghoulash_lab.language import again, figure, marked, say
from ghoulash_lab.replay.nodes import PLACES, VERDICT_NAMES, Appraisal, Judgement, Node, Outlook

# A smaller swing is never a moment.
LEAST_MOMENT = 0.02
# Moments are at least this many steps apart, so that one battle does not take them all.
MOMENT_GAP = 4
MOMENTS = 5

# Where the figures come from, by the bots behind an analysis.
_METHODS = {
    "greedy": marked(
        "From trial games between greedy bots. The 95% intervals cover sampling only."
    ),
    "expert": marked(
        "Chances are a learned estimate for expert bots, and have no interval. "
        "Costs are from trial games between them."
    ),
}
_UNJUDGED = marked(
    "Chances are a learned estimate for expert bots. Only an analysis judges the moves."
)


@dataclass(frozen=True, slots=True)
class Swing:
    step: int
    actor: int | None
    before: Outlook
    after: Outlook
    judgement: Judgement | None
    # Where its figures come from, in English. Empty for a solver's, and at the end of the game.
    method: str
    # The action, only if it is judged: another may be a secret.
    played: str
    heard: Sequence[Line]
    names: Sequence[str]
    game: AnyGame

    @property
    def changes(self) -> list[float]:
        pairs = zip(self.before.chances, self.after.chances, strict=True)
        return [after - before for before, after in pairs]

    @property
    def cost(self) -> float:
        return self.judgement.cost if self.judgement else 0.0

    @property
    def choices(self) -> list[float]:
        """What the choice did to each seat. The others share its cost, by their chances."""
        others = {s: c for s, c in enumerate(self.before.chances) if s != self.actor}
        whole = math.fsum(others.values())
        shares = {s: c / whole if whole else 1 / len(others) for s, c in others.items()}
        return [self.cost * shares.get(seat, -1) + 0.0 for seat in range(len(self.names))]

    @property
    def luck(self) -> list[float]:
        return [change - choice for change, choice in zip(self.changes, self.choices, strict=True)]

    @property
    def subject(self) -> int:
        """The seat that the step did most to; among equals, the one that acted."""
        sizes = [round(abs(change), PLACES - 1) for change in self.changes]
        return max(range(len(sizes)), key=lambda seat: (sizes[seat], seat == self.actor))

    @property
    def is_clear(self) -> bool:
        """Whether the chances moved by more than noise could move them."""
        seat = self.subject
        noise = math.hypot(self.before.margins[seat], self.after.margins[seat])
        return abs(self.changes[seat]) >= max(LEAST_MOMENT, noise)

    @property
    def weight(self) -> float:
        """How good a moment it makes, or 0. A verdict tells more, and a plain step less."""
        moved = abs(self.changes[self.subject]) if self.is_clear else 0.0
        if all(line.topic is Topic.PLAIN for line in self.heard):
            moved *= 0.75
        judged = 1.5 * self.cost if self.judgement and self.judgement.verdict else 0.0
        return round(max(moved, judged), PLACES)

    @property
    def headline(self) -> str:
        """The verdict and what it is on, or nothing."""
        if not self.judgement or not self.judgement.verdict or self.actor is None:
            return ""
        kind = say(VERDICT_NAMES[self.judgement.verdict]).capitalize()
        return say(
            "{verdict} by {who}: {action}",
            verdict=kind,
            who=self.names[self.actor],
            action=self._by_player(self.game.in_words(self.played)),
        )

    @property
    def ruling(self) -> str:
        """The verdict in a sentence, or nothing."""
        return self._ruling(self._graph_shows_cost)

    @property
    def _graph_shows_cost(self) -> bool:
        """A cost is an average over what its player could not know, from playouts of its own.

        The graph also moves with luck, and in another view it knows other things.
        """
        if not self.judgement or self.actor is None:
            return False
        gap = abs(self.changes[self.actor] + self.cost)
        had = self.before.chances[self.actor]
        return self.cost <= had and gap <= max(self.judgement.margin, 0.005)

    def _ruling(self, with_cost: bool) -> str:
        judgement, headline = self.judgement, self.headline
        if not judgement or not headline:
            return ""
        if not judgement.better:
            return say("{headline} beats the usual play.", headline=headline)
        better = self._by_player(self.game.in_words(judgement.better))
        if aim := judgement.aim:
            solver = self.game.bots.solver
            better += f" ({again(solver.aim(aim)) if solver else aim})"
        if not with_cost:
            return say("{headline}. Better was {better}.", headline=headline, better=better)
        return say(
            "{headline} gives up {cost}. Better was {better}.",
            headline=headline,
            cost=points(judgement.cost, judgement.margin),
            better=better,
        )

    def _by_player(self, text: str, kept: Sequence[str] = ()) -> str:
        """Actions and stolen cards name a seat by its character. Here its player stands instead."""
        characters = _character_names(self.game)
        rivals = [name for seat, name in enumerate(characters) if seat != self.actor]
        players = {
            name: self.names[seat]
            for seat, name in enumerate(characters)
            if rivals.count(name) == (seat != self.actor)  # or else it could be another's
        }
        if not players:
            return text
        players |= {name: name for name in kept}
        either = "|".join(map(re.escape, sorted(players, key=len, reverse=True)))
        return re.sub(rf"(?<!\w)(?:{either})(?!\w)", lambda name: players[name[0]], text)

    @property
    def line(self) -> str:
        """It gives the graph's own figures, or failing those a cost, and never both."""
        ruling = self._ruling(self._graph_shows_cost and not self.is_clear)
        seat, moved = self.subject, ""
        before, after = self.before.chances[seat], self.after.chances[seat]
        if self.is_clear:
            noise = self.before.margins[seat]
            start = whole_percent(before, noise)
            moved = say(
                "{who}’s chance rises from {before} to {after}."
                if after > before
                else "{who}’s chance falls from {before} to {after}.",
                who=self.names[seat],
                before=say("about {figure}", figure=start) if noise else start,
                after=whole_percent(after, self.after.margins[seat]),
            )
            # A poor choice should harm its player and help the rest, and a strong one the reverse.
            should_rise = (seat == self.actor) != bool(self.cost)
            if ruling and should_rise != (after > before):
                moved = say("Even so, {sentence}", sentence=moved)
        return " ".join(
            filter(None, (self._by_player(_news(self.heard), self.names), ruling, moved))
        )

    def json(self, earlier: "Swing | None") -> dict[str, Any]:
        """For a browser's graph. It repeats nothing from `earlier`, and tells of no later step."""
        frame: dict[str, Any] = {"chances": self.after.chances}
        if not earlier:
            frame["names"] = self.names
        if self.method and not (earlier and earlier.method == self.method):
            frame["method"] = say(self.method)
        if any(self.after.margins):
            frame["margins"] = self.after.margins
        if self.judgement:
            frame["judged"] = {"seat": self.actor, "margin": self.judgement.margin}
            if self.ruling:
                frame["judged"] |= {"verdict": self.judgement.verdict, "ruling": self.ruling}
        if self.cost:
            frame["judged"]["cost"] = self.cost
            frame["choices"] = [round(choice, PLACES) for choice in self.choices]
        if self.weight:
            frame |= {"weight": self.weight, "subject": self.subject, "line": self.line}
        return frame


def swing_at(
    game: AnyGame,
    line: Sequence[Node],
    step: int,
    viewer: Viewer,
    heard: Sequence[Line],
    names: Sequence[str],
) -> Swing | None:
    """None unless this step and the one before it are analysed. Step 0 moves nothing."""
    node = line[step]
    before, after = line[max(0, step - 1)].analysed.appraisal, node.analysed.appraisal
    if before is None or after is None:
        return None
    judgement = after.judgement_for(viewer)
    outlooks = before.outlook_for(viewer), after.outlook_for(viewer)
    played, method = node.action if judgement else "", _method(after)
    return Swing(
        step, node.seat, *outlooks, judgement, method, played, heard, shown_names(names), game
    )


def _method(appraisal: Appraisal) -> str:
    return _METHODS[appraisal.bots] if appraisal.playouts else ""


def estimated_swing(
    game: AnyGame,
    line: Sequence[Node],
    step: int,
    outlooks: tuple[Outlook, Outlook],
    heard: Sequence[Line],
    names: Sequence[str],
) -> Swing:
    """A step that has not been analysed, from the estimates before and after it."""
    seat = line[step].seat
    return Swing(step, seat, *outlooks, None, _UNJUDGED, "", heard, shown_names(names), game)


def best_moments(swings: Sequence[Swing]) -> list[Swing]:
    """In the order of play. review.js picks by the same rule, among the steps seen so far."""
    chosen: list[Swing] = []
    for swing in sorted(swings, key=lambda swing: -swing.weight):
        apart = all(abs(swing.step - other.step) >= MOMENT_GAP for other in chosen)
        if swing.weight and apart and len(chosen) < MOMENTS:
            chosen.append(swing)
    return sorted(chosen, key=lambda swing: swing.step)


def _character_names(game: AnyGame) -> list[str]:
    options = ((kind, f"characters.{kind}.name") for kind in game.scorer().characters())
    return [
        game.facts.text(option) if option in game.facts else kind.replace("-", " ").title()
        for kind, option in options
    ]


def _news(heard: Sequence[Line]) -> str:
    """What was done, and the last two things of note that came of it."""
    notable = [line for line in heard[1:] if line.topic is not Topic.PLAIN]
    return " ".join(line.text for line in (*heard[:1], *(notable or heard[1:2])[-2:]))


def whole_percent(chance: float, margin: float = 0.0) -> str:
    """Only a certainty reads as 0% or 100%."""
    certain = chance in (0, 1) and not margin
    return figure(f"{chance if certain else min(max(chance, 0.01), 0.99):.0%}")


def points(share: float, margin: float = 0.0) -> str:
    """A difference of two chances, kept apart from a game's own points by its per cent sign."""
    spread = f" ± {max(margin, 0.01):.0%}" if margin else ""
    return say("{share} of win chance", share=figure(f"{share:.0%}{spread}"))
