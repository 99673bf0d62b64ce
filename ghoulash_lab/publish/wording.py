"""Users' text on one line, where it can disturb nothing around it."""

import re
import unicodedata

# Controls, and the embeddings and overrides that would turn round whatever follows them.
_UNRULY = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_INSIDE_A_FIGURE = re.compile(r" (?=[±%])|(?<=±) ")
LEFT_TO_RIGHT = "\u200e"


def one_line(text: str) -> str:
    return " ".join(_UNRULY.sub(" ", text).split())


def with_figures_whole(text: str) -> str:
    """No line will break between a figure and its per cent sign or its error bar."""
    return _INSIDE_A_FIGURE.sub("\u00a0", text)


def right_to_left(text: str) -> bool:
    """Whether the first letter with a direction runs from the right."""
    kinds = map(unicodedata.bidirectional, text)
    return next((kind for kind in kinds if kind in ("L", "R", "AL")), "L") != "L"


def english(sentence: str) -> str:
    """A sentence of the log still reads from the left when it opens with a Hebrew name."""
    return LEFT_TO_RIGHT + sentence if right_to_left(sentence) else sentence
