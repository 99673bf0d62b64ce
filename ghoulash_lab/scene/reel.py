"""Scenes as a compact stream for a browser: each picture is sent once, each frame as a change."""

import functools
import json
from dataclasses import asdict
from typing import Any

from ghoulash_lab.scene.model import Offer, Scene, Tab
from ghoulash_lab.scene.svg import markup

Json = dict[str, Any]


class Reel:
    """One viewer's frames. It remembers what the browser already holds."""

    def __init__(self) -> None:
        self._art: dict[str, int] = {}
        self._sprites: dict[tuple[Any, ...], int] = {}
        self._showing: set[int] = set()
        self._lines = 0
        self._unsent = _empty()

    def add(self, scene: Scene, lines: list[Json], **details: Any) -> None:
        """Add a frame, with the lines that it adds to the log."""
        showing = {
            self._sprite_number(
                (s.key, self._art_number(markup(s.shapes)), int(s.layer), s.x, s.y),
                (s.label, s.entrance, s.route),
            )
            for s in scene.sprites
        }
        self._lines += len(lines)
        self._unsent["lines"] += lines
        self._unsent["frames"].append(
            {
                "size": (scene.width, scene.height),
                "add": sorted(showing - self._showing),
                "drop": sorted(self._showing - showing),
                "prompt": scene.prompt,
                "lines": self._lines,
                **({"viewports": list(map(asdict, scene.viewports))} if scene.viewports else {}),
                **({"tabs": self._art_number(_written(scene.tabs))} if scene.tabs else {}),
                **details,
            }
        )
        self._showing = showing

    def cut(self) -> Json:
        """All that was added since the last cut."""
        cut, self._unsent = self._unsent, _empty()
        return cut

    def _art_number(self, art: str) -> int:
        if art not in self._art:
            self._art[art] = len(self._art)
            self._unsent["art"].append(art)
        return self._art[art]

    def _sprite_number(self, placing: tuple[Any, ...], manner: tuple[Any, ...]) -> int:
        sprite = placing + manner
        if sprite not in self._sprites:
            self._sprites[sprite] = len(self._sprites)
            self._unsent["sprites"].append(sprite)
        return self._sprites[sprite]


@functools.lru_cache(maxsize=256)
def _written(tabs: tuple[Tab, ...]) -> str:
    """As text, which is sent once, like a picture."""
    return json.dumps(list(map(asdict, tabs)), separators=(",", ":"))


def offer_json(offer: Offer) -> Json:
    """What the browser needs to show an offer. What taking it does stays in Python."""
    fields = {
        "label": offer.label,
        "outline": offer.outline,
        "centre": offer.centre if offer.outline else None,
        "shortcut": offer.shortcut,
        "preview": markup(offer.preview),
        "primary": offer.primary,
        "plays": bool(offer.outline and (offer.action or offer.delegate)),
    }
    return {name: value for name, value in fields.items() if value}


def _empty() -> Json:
    return {"art": [], "sprites": [], "frames": [], "lines": []}
