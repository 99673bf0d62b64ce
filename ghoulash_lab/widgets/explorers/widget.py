"""The explorer widget, which shows any `Exhibit`, and the call that opens one by name."""

from collections import deque
from typing import Any

import traitlets

from ghoulash_lab import assets
from ghoulash_lab.errors import shown
from ghoulash_lab.language import again, speaking
from ghoulash_lab.provenance import quiet_line
from ghoulash_lab.scene.charts import narrowed
from ghoulash_lab.scene.model import Scene
from ghoulash_lab.scene.reel import Json, offer_json
from ghoulash_lab.scene.svg import markup, still
from ghoulash_lab.scene.theme import Theme
from ghoulash_lab.widgets.base import LabWidget
from ghoulash_lab.widgets.explorers import exhibit_named
from ghoulash_lab.widgets.explorers.controls import Values
from ghoulash_lab.widgets.explorers.exhibit import Exhibit

# A chart seldom comes twice, and keeping thousands brings on garbage collections in mid-drag.
_fresh_markup = markup.__wrapped__


def _sprites(scene: Scene) -> list[tuple[object, ...]]:
    return [
        (s.key, _fresh_markup(s.shapes), int(s.layer), s.x, s.y, s.label, s.entrance, s.route)
        for s in scene.sprites
    ]


def explore(name: str, /, *, theme: str = "auto", lang: str = "en", **values: Any) -> "Explorer":
    """Sliders and live charts for one question, such as "weak-spot", "wounds" or "trials".

    Keywords set where the controls start, as in `explore("wounds", wounds=8)`. A value that is out
    of range is refused with its range. These are the values of each explorer:

        weak-spot: hider (six weights), shooter ("best", "in-order" or "forgetful"), missed (zones).
        wounds: wound_limit, zones, wounds_per_miss, ghouls, wounds.
        race: ghouls, goal, kits, holes, debris, wound_limit, and each side's way with kits, policy
            and opponent ("never", "on-sight", "best" or "threshold"). With a threshold, a found
            kit is used at use_at wounds, and one is fetched at back_at. The opponent has
            opponent_use_at and opponent_back_at.
        battle: character, strength (4, 5, 6 or "face-down"), opponents, challenge ("strongest",
            "first" or "none"), hand (such as "3 3 2").
        vast: page ("odds", "line-up" or "rules"), ghoul, difficulty, defense, movement, rate,
            chase, hunt, cheat, effects, opponents, level, topic.
        trials: experiment, put_back, battles, goal, toss (a coin says who starts), games (in a
            study), trials, opened (the trial on show, or 0 for the latest), seed, exact.
        tree: shooter ("careful" or "forgetful"), missed, shot (whose path is followed), exact.
        sum: battles, wound_limit, normal ("none", "plain", or "corrected" for continuity), total
            (the chosen bar), exact.
        chain: ghouls, wounds, kits, use_at (the wounds at which a kit is used before a battle),
            battles (fought so far), exact.
        bayes: step ("prior", "evidence" or "posterior"), points (that their best Value cards
            must take off), holder_declines and other_declines (the percentages who decline if they
            can stop you, and if they cannot). As it opens, it also takes game (your own box, or
            the path of its file) and opponent (the character whose deck it is).
        duel: side ("hider" or "shooter"), battles (12, 30 or 60), choices (so far), seed.

    Args:
        theme: "light" or "dark". By default it is the notebook's.
        lang: "en" or "es".
    """
    exhibit = exhibit_named(name)
    with speaking(lang):
        fixed = {option: values.pop(option) for option in exhibit.fixed if option in values}
        if fixed and exhibit.refit:
            exhibit = exhibit.refit(**fixed)
        return Explorer(exhibit, theme, values)


class ExhibitWidget(LabWidget):
    """Keeps an exhibit's values, and redraws it whenever they change."""

    _esm = assets.script("explorer.js")
    _css = assets.stylesheet("board.css", "explorer.css")

    # The controls and the first picture, which show before the kernel has answered.
    _opening: Any = traitlets.Dict().tag(sync=True)

    # Whether the exhibit has a narrow form, and whether the browser last asked for it.
    _folds = False
    _narrow = False

    def __init__(self, exhibit: Exhibit, theme: str = "auto", values: Values | None = None) -> None:
        self._exhibit = exhibit
        self._values = exhibit.settled(exhibit.defaults, values or {})
        self._first = exhibit.public(self._values)
        self._display = exhibit.show(self._values)
        # Work that a change would have wiped, the latest last: what it was, and its values.
        self._aside: list[tuple[str, dict[str, Any]]] = []
        self._answered: deque[object] = deque(maxlen=100)
        controls = [look for control in exhibit.controls if (look := control.look())]
        heading = {
            "title": again(exhibit.title),
            "help": again(exhibit.help),
            "resettable": exhibit.resettable,
            "lesson": exhibit.lesson,
            "folds": self._folds,
            "docked": exhibit.docked,
            "controls": controls,
        }
        super().__init__(theme, _opening=heading | self._frame())

    def _set(self, values: Values) -> None:
        with self._turn:
            self._change(values)
            self.send(self._frame())

    def _change(self, changes: Values, gently: bool = False) -> None:
        self._aside += self._move(self._exhibit.settled(self._values, changes, gently))

    def _move(self, values: dict[str, Any]) -> list[tuple[str, dict[str, Any]]]:
        """Show other values. Returns the work that they displace, if any."""
        before = self._values
        with narrowed(self._narrow):
            self._display, self._values = self._exhibit.show(values), values
        return [(lost, before)] if (lost := self._exhibit.lost(before, values)) else []

    def _answer(self, request: Json) -> None:
        film = []
        try:
            if self._folds and bool(request.get("narrow", self._narrow)) != self._narrow:
                with narrowed(not self._narrow):
                    self._display, self._narrow = self._exhibit.show(self._values), not self._narrow
            match request:
                case {"again": True, "id": sent} if sent in self._answered:
                    pass  # Only the answer was lost.
                case {"type": "set", "values": dict(values)}:
                    self._change(values, gently=True)
                case {"type": "take", "action": str(action)}:
                    # A quick second click is sent before the first is drawn. It counts if it can.
                    if any(offer.action == action for offer in self._display.scene.offers):
                        before = self._values
                        self._change(self._exhibit.act(before, action))
                        with narrowed(self._narrow):
                            scenes = self._exhibit.film(before, self._values)
                            film = [(_sprites(scene), pause) for scene, pause in scenes]
                case {"type": "reset"} if self._exhibit.resettable:
                    self._change(self._first)
                case {"type": "bring back"} if self._aside:
                    # What it displaces goes to the back, so that each comes round in turn.
                    self._aside = self._move(self._aside[-1][1]) + self._aside[:-1]
        finally:
            if sent := request.get("id"):
                self._answered.append(sent)
            # Even after an error: the browser sends nothing more until it has had this.
            self.send(self._frame() | {"answers": request.get("id"), "film": film})

    def work(self) -> tuple[str, Json]:
        aside = [values for _, values in self._aside]
        return f"explore-{self._exhibit.name}", {"values": self._values, "aside": aside}

    def take_up(self, work: Json) -> None:
        exhibit = self._exhibit
        with self._turn:
            *aside, values = (
                exhibit.settled(exhibit.defaults | each, {})
                for each in (*work["aside"], work["values"])
            )
            self._move(values)
            self._aside = [
                (exhibit.lost(each, exhibit.settled(exhibit.defaults, {})), each) for each in aside
            ]
            self._opening = self._opening | self._frame()

    def _frame(self) -> Json:
        """The whole picture, so that no view of the widget depends on an earlier message."""
        scene, values = self._display.scene, self._values
        controls = [control for control in self._exhibit.controls if control.look()]
        return {
            "type": "frame",
            "values": {control.name: values[control.name] for control in controls},
            "disabled": [control.name for control in controls if not control.enabled(values)],
            "changed": self._exhibit.public(values) != self._first,
            "size": (scene.width, scene.height),
            "narrow": self._narrow,
            "prompt": scene.prompt,
            "sprites": _sprites(scene),
            "offers": [offer_json(offer) | {"action": offer.action} for offer in scene.offers],
            "code": self._display.code,
            "aside": self._aside[-1][0] if self._aside else "",
            "focus": scene.focus,
            "tables": [(table.caption, table.head, table.rows) for table in self._display.tables],
            "assumptions": quiet_line(self._display.assumptions),
        }

    def _still(self, theme: Theme) -> str:
        wide = self._exhibit.show(self._values) if self._narrow else self._display
        return still(wide.scene, theme)


class Explorer(ExhibitWidget):
    """Read the controls from `values`, move them with `set`, and take the exact `answer`."""

    _folds = True

    @property
    def values(self) -> dict[str, Any]:
        """Where each control stands now."""
        return self._exhibit.public(self._values)

    @property
    def answer(self) -> Any:
        """What `odds` says for these values, with its `explain()`, `plot()` and the rest."""
        return self._display.answer

    def set(self, /, **values: Any) -> None:
        """Move controls, as a hand would. If one value is refused, nothing changes."""
        self._set(values)

    def __repr__(self) -> str:
        usual = self._exhibit.defaults
        moved = [f"{name}={shown(v, 40)}" for name, v in self.values.items() if v != usual[name]]
        return f"Explorer({', '.join([repr(self._exhibit.name), *moved])})"
