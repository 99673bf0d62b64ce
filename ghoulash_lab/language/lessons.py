"""A lesson's notebook in another language. The English one stays the source of code and order.

A language's `lessons` folder holds its prose, under the checksum of each English cell. So a
translation is never shown for words that have since changed.
"""

import functools
import hashlib
import json
import re
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ghoulash_lab.language import say, speaking

# As in a notebook's JSON, where a source is one string or a list of lines.
Cell = Mapping[str, Any]

# A lesson that passes `lang` to its widgets shows them in the reader's language.
_LANG_LINE = re.compile(r"^lang = [\"']\w+[\"']", re.MULTILINE)


def translated(cells: Iterable[Cell], lang: str) -> list[dict[str, Any]]:
    """Copies of a lesson's cells for a reader of `lang`, each with its source as one string.

    The prose is translated whole or not at all, so a teacher's own lesson stays as written.
    """
    copies = [{**cell, "source": _source(cell)} for cell in cells]
    if is_translated(copies, lang):
        words = [cell for cell in copies if cell["cell_type"] == "markdown"]
        for cell in words:
            cell["source"] = prose(lang)[checksum(cell["source"])]
        with speaking(lang):
            words[0]["source"] += f"\n\n*{say('An AI model translated this from English.')}*"
    for cell in copies:
        if cell["cell_type"] == "code":
            cell["source"] = _LANG_LINE.sub(f"lang = {lang!r}", cell["source"])
    return copies


def translated_notebook(content: bytes, lang: str) -> bytes:
    """A notebook's file, without its saved outputs, which are in English."""
    notebook = json.loads(content)
    cells = translated(notebook["cells"], lang)
    for cell in cells:
        if cell["cell_type"] == "code":
            cell |= {"outputs": [], "execution_count": None}
    return json.dumps(notebook | {"cells": cells}, indent=1, ensure_ascii=False).encode()


def is_translated(cells: Iterable[Cell], lang: str) -> bool:
    """Whether `translated` puts this lesson's prose into `lang`."""
    wanted = {checksum(_source(cell)) for cell in cells if cell["cell_type"] == "markdown"}
    return bool(wanted) and wanted <= prose(lang).keys()


def checksum(english: str) -> str:
    return hashlib.sha256(english.strip().encode(errors="replace")).hexdigest()[:12]


@functools.cache
def prose(lang: str) -> dict[str, str]:
    with speaking(lang):  # which refuses an unknown one
        files = sorted((Path(__file__).parent / lang / "lessons").glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8")) for file in files)
    return {key: text.strip() for table in tables for key, text in table.items()}


def _source(cell: Cell) -> str:
    return "".join(cell["source"])
