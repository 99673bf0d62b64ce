"""How wide text is, near enough to fit it. SVG neither wraps nor cuts a line by itself."""

import re
import unicodedata

# A no-break space, as in a Spanish percentage, is part of its word.
_WORD = re.compile(r"[\S\u00a0]+")


def text_width(text: str, size: float, bold: bool = False) -> float:
    """About the width in DejaVu Sans, the widest of the fonts that a viewer is likely to have."""
    return sum(map(_advance, text)) * size * (1.08 if bold else 1)


def _advance(letter: str) -> float:
    if letter in " \u00a0.,:;'!|iíjlI()ftr":
        return 0.34
    if letter >= "\U0001f300":  # an emoji, or a rare ideograph
        return 1.25
    if letter in "mwMW%@…" or unicodedata.east_asian_width(letter) in "WF":
        return 1.0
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
