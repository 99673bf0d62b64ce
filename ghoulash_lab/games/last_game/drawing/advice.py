"""The live odds, in words. Each is a forecast for this table."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from ghoulash_lab.games.last_game.box import Face
from ghoulash_lab.games.last_game.drawing.layout import Part
from ghoulash_lab.games.last_game.odds import live
from ghoulash_lab.games.last_game.odds.viewed import battle_under_way
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import figure, marked, say
from ghoulash_lab.scene import parts
from ghoulash_lab.scene.model import Paint, Rect, Shape, Text
from ghoulash_lab.scene.theme import seat_colour

# The tokens that neither score nor wound.
_EFFECTS = {
    "hole": marked("Helpless until your next turn"),
    "first-aid": marked("Heals all your wounds"),
    "firepower": marked("Adds {amount} to your Initial Combat"),
    "charm": marked("Stops up to {amount} wounds, once"),
    "pad": marked("Takes you to another pad"),
}

# The panel of the chances to win. Beside a discard it starts at LEFT.
LEFT, RIGHT, TOP, HEIGHT = 208, 432, 35, 84
_SLIM = Fraction(1, 1000)


class Figures(NamedTuple):
    """What a token is worth, as it is shown."""

    points: str
    wounds: str
    death: str

    @property
    def words(self) -> str:
        sentence = marked("On average {points} points, {wounds} wounds; death {death}")
        return say(sentence, points=self.points, wounds=self.wounds, death=self.death)


class Prospect(NamedTuple):
    """Tokens within reach that look alike and are worth the same."""

    face: Face
    figures: Figures
    squares: list[str]


def percent(chance: Fraction | float, sure: bool = False) -> str:
    """In whole percents. Only what is `sure` reads as 0% or 100%."""
    shown = Fraction(chance) if sure else min(max(Fraction(chance), _SLIM), 1 - _SLIM)
    return parts.odds_text(shown).split(" ")[-1]


class Advice:
    """For one drawing, which works out each figure once however often it shows it."""

    def __init__(self, view: LastGameView) -> None:
        self._view = view
        self._worths: dict[str, live.TokenWorth | None] = {}
        self._figures: dict[tuple[Face, live.TokenWorth], Figures] = {}

    @cached_property
    def discard(self) -> live.Discard | None:
        return live.best_discard(self._view)

    def why_none(self, square: str | None = None) -> str:
        reason = live.why_none(self._view, square)
        return say(reason) if reason else ""

    def battle_lines(self) -> list[str]:
        """The forecast, and then the chance against the strongest challenge if that differs."""
        view, odds = self._view, live.battle_chance(self._view)
        if odds is None:
            return [reason] if battle_under_way(view) and (reason := self.why_none()) else []
        is_settled = view.phase == "answer" or not odds.unchallenged
        sure = is_settled or (odds.challenged == 1 and live.is_safe(view))
        likely, worst = percent(odds.chance, sure), percent(odds.challenged, sure)
        if odds.chance < 1 and live.leaves_out_a_draw(view):
            lines = [say("{chance} without drawing", chance=likely)]
        else:
            lines = [say("{chance} to win", chance=likely)]
        if worst != likely:
            lines.append(say("{chance} at the strongest challenge", chance=worst))
        return lines

    def token_words(self, square: str) -> str:
        """What stepping on a square's top token would do."""
        face = self._view.face(self._view.stacks[square][-1])
        if face.effect in _EFFECTS:
            return say(_EFFECTS[face.effect], amount=face.amount)
        worth = self._worth(square)
        return self._shown(face, worth, square).words if worth else self.why_none(square)

    @cached_property
    def _within_reach(self) -> dict[str, Face]:
        """What the mover can still step on or stay to face."""
        view, table = self._view, self._view.table
        if not table.steps:
            return {}
        tokens = {s: view.stacks[s][-1] for s in view.destinations() if s in view.stacks}
        if (under := table.next_layer(view.mover)) and (here := table.squares[view.mover]):
            tokens[here] = under
        return {square: view.face(token) for square, token in tokens.items()}

    def prospects(self) -> list[Prospect]:
        """The most points first."""
        alike: dict[tuple[Face, live.TokenWorth], list[str]] = {}
        for square, face in self._within_reach.items():
            if (worth := self._worth(square)) and any(worth):
                alike.setdefault((face, worth), []).append(square)
        ranked = sorted(alike, key=lambda kind: (-kind[1].points, -kind[1].wounds))
        return [
            Prospect(face, self._shown(face, worth, alike[face, worth][0]), alike[face, worth])
            for face, worth in ranked
        ]

    def why_no_panel(self) -> str:
        """For the mover: what keeps the odds from the discard, or from the tokens within reach."""
        if self._view.phase == "replenish":
            return self.why_none()
        refused = (square for square in self._within_reach if self._worth(square) is None)
        return next(filter(None, map(self.why_none, refused)), "")

    def _worth(self, square: str) -> live.TokenWorth | None:
        if square not in self._worths:
            self._worths[square] = live.token_worth(self._view, square)
        return self._worths[square]

    def _shown(self, face: Face, worth: live.TokenWorth, square: str) -> Figures:
        if (face, worth) not in self._figures:
            sure = not worth.death and live.is_safe(self._view, square)
            if worth.death == 1:
                sure = live.token_worth(self._view, square, "none") == worth
            points, wounds = (figure(f"{float(mean):.1f}") for mean in (worth.points, worth.wounds))
            self._figures[face, worth] = Figures(points, wounds, percent(worth.death, sure))
        return self._figures[face, worth]


def discard_lines(best: live.Discard) -> list[str]:
    chance = percent(best.chance)
    lines = [say("{chance} to beat {ghoul}, as this table plays.", chance=chance, ghoul=best.ghoul)]
    if best.action.cards:
        lines.append(say("Keeping every card: {chance}.", chance=percent(best.if_kept)))
    return lines


def win_chances(view: LastGameView, names: Sequence[str], left: float = 8) -> Part:
    """One bar that the players share, over each one's chance to win the game."""
    assert view.game.bots.estimate
    chances, width = view.game.bots.estimate(view), RIGHT - left
    figures = [percent(c, view.table.players[s].dead) for s, c in enumerate(chances)]
    title, note = say("Chance to win the game"), say("as seen here, if all play expertly")
    shapes: list[Shape] = [
        Rect(0, 0, width, HEIGHT, Paint("night-line"), 7),
        Text(width / 2, 16, title, 13, "white", anchor="middle", fit=width - 12),
        Text(width / 2, 79, note, 11, "night-ink", anchor="middle", fit=width - 12),
    ]
    start, pitch = 8.0, (width - 8) / len(names)
    for seat, chance in enumerate(chances):
        length, x = chance * (width - 14), round(4 + pitch * (seat + 0.5), 1)
        bar = Paint(seat_colour(seat))
        shapes.append(Rect(round(start, 1), 22, round(max(length - 2, 0), 1), 6, bar, 3))
        start += length
        if pitch > 100:
            shapes += [
                parts.piece(seat, x - 36, 49, 22),
                Text(x - 20, 44, names[seat], 12, "night-ink", fit=pitch / 2 + 16),
                Text(x - 20, 63, figures[seat], 18, "white", True),
            ]
        else:
            shapes += [
                parts.piece(seat, x, 41, 16),
                Text(x, 64, figures[seat], 14, "white", True, "middle"),
            ]
    said = ", ".join(f"{name} {each}" for name, each in zip(names, figures, strict=True))
    return "chances", tuple(shapes), left, TOP, f"{title}, {note}: {said}"
