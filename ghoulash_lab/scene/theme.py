"""The colours by name, for light and dark, and the font, with how wide its text is.

Ink and paper always come from the same theme. SVG neither wraps nor cuts a line by itself.
"""

import re
import unicodedata
from typing import Literal

Theme = Literal["light", "dark"]

FONT = "Inter,'Segoe UI',system-ui,-apple-system,'DejaVu Sans',sans-serif"

_COLOURS = {
    # name: (light, dark)
    "paper": ("#f3efe6", "#10141b"),
    "panel": ("#fffdf8", "#1a202b"),
    "line": ("#d8d1c1", "#323b4b"),
    "ink": ("#20242e", "#eef1f6"),
    "muted": ("#5d6371", "#a0aaba"),
    "fog": ("#d9dce4", "#141923"),
    "fog-line": ("#c6cad5", "#252d3b"),
    "fog-ink": ("#575e70", "#8590a4"),
    "floor": ("#fff4d2", "#594b2e"),
    "floor-ink": ("#756535", "#e6d9b3"),
    # A building is darker than the street, explored or not.
    "street": ("#e6e8ee", "#343b4a"),
    "street-lit": ("#fff4d2", "#3d7480"),
    "building": ("#b4bbcc", "#10141c"),
    "building-lit": ("#e8cd8b", "#17454f"),
    "tile-0": ("#ece6d3", "#353a43"),
    "tile-1": ("#dde7dc", "#2d3d38"),
    "tile-2": ("#dce3ec", "#2d374d"),
    "tile-3": ("#ecdfda", "#40353f"),
    "wall": ("#2e3342", "#a9b6cf"),
    "accent": ("#24722b", "#8fe05a"),
    "on-accent": ("#ffffff", "#0f1a0a"),
    "danger": ("#c22f3e", "#ff7b86"),
    "gold": ("#9a6500", "#ffcf57"),
    "seat-0": ("#1f63d6", "#6aa9ff"),
    "seat-1": ("#bf4d00", "#ffa04d"),
    "seat-2": ("#8440c9", "#c99bff"),
    "seat-3": ("#08797a", "#4fd6cf"),
    "on-seat": ("#ffffff", "#10141b"),
    # The deep ends of heat maps: as strong as they can be with ink still readable on them.
    "heat-good": ("#5cb85f", "#3a7a2a"),
    "heat-bad": ("#f06a72", "#bb2f3e"),
    # The art keeps its colours in both themes.
    "outline": ("#16220f", "#0b1207"),
    "white": ("#ffffff", "#ffffff"),
    "goo": ("#84cf45", "#84cf45"),
    "goo-shade": ("#56a332", "#56a332"),
    "goo-light": ("#c6f08b", "#c6f08b"),
    "eye": ("#fff3b0", "#fff3b0"),
    "blood": ("#dc3545", "#e5404f"),
    "stone": ("#a79c8e", "#b5aa9b"),
    "stone-shade": ("#786d62", "#857a6e"),
    "earth": ("#9a6b3f", "#cf9a62"),
    "void": ("#17141c", "#07060a"),
    "ember": ("#ffab5e", "#ffab5e"),
    "sky": ("#7cc4ff", "#7cc4ff"),
    "lilac": ("#d3adff", "#d3adff"),
    "brass": ("#ffd35c", "#ffd35c"),
    "olive": ("#5d6b35", "#5d6b35"),
    "moss": ("#1f4d2b", "#1f4d2b"),
    "skin": ("#f2c6a0", "#f2c6a0"),
    "cavern": ("#1b1728", "#0d0b15"),
    "rock": ("#37314f", "#302a47"),
    "rock-ink": ("#b3abd6", "#b3abd6"),
    "sand": ("#efdfbb", "#d9c69c"),
    "clay": ("#7a4a2b", "#6d4024"),
    "crystal": ("#4fdde6", "#4fdde6"),
    "night": ("#1c2433", "#0c1017"),
    "night-line": ("#2c374c", "#212a39"),
    "night-ink": ("#c3ccdb", "#c3ccdb"),
}

PALETTES: dict[Theme, dict[str, str]] = {
    "light": {name: pair[0] for name, pair in _COLOURS.items()},
    "dark": {name: pair[1] for name, pair in _COLOURS.items()},
}

# A no-break space, as in a Spanish percentage, is part of its word.
_WORD = re.compile(r"[\S\u00a0]+")


def seat_colour(seat: int) -> str:
    return f"seat-{seat}"


def text_width(text: str, size: float, bold: bool = False) -> float:
    """About the width in DejaVu Sans, the widest of the fonts that a viewer is likely to have."""
    return sum(map(_advance, text)) * size * (1.14 if bold else 1)


def _advance(letter: str) -> float:
    if letter in " \u00a0.,:;'!|iíjlI()ftr":
        return 0.34
    if letter >= "\U0001f300":  # an emoji, or a rare ideograph
        return 1.25
    if letter in "mwMW%@…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
    if letter in "<>#=~^":
        return 0.84
    if unicodedata.category(letter) in ("Mn", "Cf"):
        return 0
    return 0.7 if letter.isupper() else 0.6


def fitted(text: str, width: float, size: float, bold: bool = False) -> str:
    if text_width(text, size, bold) <= width:
        return text
    room = width - text_width("…", size, bold)
    for index, letter in enumerate(text):
        room -= text_width(letter, size, bold)
        if room < 0:
            return text[:index].rstrip() + "…"
    return text


def wrapped(text: str, width: float, size: float, bold: bool = False) -> list[str]:
    lines: list[str] = []
    for word in _WORD.findall(text):
        if lines and text_width(f"{lines[-1]} {word}", size, bold) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(fitted(word, width, size, bold))
    return lines
