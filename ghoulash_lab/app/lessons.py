"""A folder of lessons, as the site shows them: their words as HTML, and their code to run."""

import base64
import json
import mimetypes
import os
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from html import escape
from pathlib import Path
from typing import Any

import mistune
from mistune.plugins.formatting import strikethrough
from mistune.plugins.table import table

import ghoulash_lab
from ghoulash_lab.errors import FileError
from ghoulash_lab.files import read_bytes, read_text
from ghoulash_lab.language import language
from ghoulash_lab.language.lessons import is_translated, translated
from ghoulash_lab.scene.reel import Json

# A lesson's cell with this tag is left out, as an exercise to be typed must be.
NOTEBOOK_ONLY = "notebook-only"
REHEARSAL_SECONDS = 300

_LESSON = re.compile(r"\d+-[\w-]+\.ipynb")
_MAY_USE = (".csv", ".toml", ".txt", ".json", ".png", ".jpg", ".svg", ".gif", ".xlsx")
_FORMULA = r"\$\$(?P<whole_line>[\s\S]+?)\$\$|\$(?P<in_line>[^$\n]+)\$"
_IN_JUPYTER = "Tag that cell `notebook-only`, or open the lesson in JupyterLab or Voilà."


@dataclass(frozen=True, slots=True)
class Lesson:
    name: str
    cells: list[Json]
    # The files beside it that it names. They are published with it, and no others are.
    files: dict[str, bytes]

    def page(self) -> Json:
        """In the language being spoken. Stored outputs, which may hold answers, are left out."""
        cells = translated(self.cells, language())
        opening = cells[0]["source"] if cells and cells[0]["cell_type"] == "markdown" else ""
        lines = [re.sub(r"[*`]|^[#>\s]+", "", line).strip() for line in opening.splitlines()]
        title, line, *_ = *filter(None, lines), "", ""
        return {
            "title": title or self.name,
            "line": line,
            "lang": language() if is_translated(self.cells, language()) else "en",
            "cells": [
                {"code": cell["source"]}
                if cell["cell_type"] == "code"
                else {"html": as_html(cell["source"], self._pictures(cell))}
                for cell in cells
            ],
        }

    def _pictures(self, cell: Json) -> dict[str, str]:
        found = {
            name: f"data:{kind};base64,{base64.b64encode(content).decode()}"
            for name, content in self.files.items()
            if (kind := mimetypes.guess_type(name)[0] or "").startswith("image/")
        }
        for name, forms in cell.get("attachments", {}).items():
            for kind, content in forms.items():
                found[f"attachment:{name}"] = f"data:{kind};base64,{''.join(content)}"
        return found


def read_lessons(folder: Path) -> list[Lesson]:
    """No subfolder, such as `teacher`, is read."""
    files = sorted(file for file in folder.glob("*") if file.is_file())
    beside = [file for file in files if file.suffix.casefold() in _MAY_USE]
    return [_lesson(file, beside) for file in files if _LESSON.fullmatch(file.name)]


def _lesson(file: Path, beside: list[Path]) -> Lesson:
    text = read_text(file)
    try:
        cells = [
            {
                "cell_type": cell["cell_type"],
                "source": "".join(cell["source"]),
                "attachments": dict(cell.get("attachments", {})),
            }
            for cell in json.loads(text)["cells"]
            if cell["cell_type"] in ("markdown", "code")
            and NOTEBOOK_ONLY not in cell.get("metadata", {}).get("tags", ())
        ]
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
        raise FileError(f"{file} is not a notebook. Save it again, or move it away.") from None
    words = "\n".join(cell["source"] for cell in cells).replace("%20", " ")
    used = (each for each in beside if re.search(rf"""["'(/]{re.escape(each.name)}["') ]""", words))
    return Lesson(file.stem, cells, {each.name: read_bytes(each) for each in used})


def as_html(markdown: str, pictures: dict[str, str] | None = None) -> str:
    """Formulas are left as TeX, for the page to set."""
    made = mistune.create_markdown(escape=False, plugins=[table, strikethrough, _formulas])
    html = str(made(markdown))
    return re.sub(
        r'(?<=src=")(?:\./)?([^"]+)',
        lambda found: (pictures or {}).get(found[1].replace("%20", " "), found[0]),
        html,
    )


def _formulas(md: Any) -> None:
    """mistune's own plugin misses a formula on a line of its own inside a quotation."""

    def parse(_: Any, found: re.Match[str], state: Any) -> int:
        kind = "app-tex app-display" if found["whole_line"] else "app-tex"
        tex = escape(found["whole_line"] or found["in_line"])
        state.append_token({"type": "inline_html", "raw": f'<span class="{kind}">{tex}</span>'})
        return found.end()

    md.inline.register("formula", _FORMULA, parse, before="codespan")


def rehearse(lesson: Lesson) -> None:
    """Run its code with only the browser's libraries, and refuse it if that fails."""
    cells = [cell["source"] for cell in lesson.cells if cell["cell_type"] == "code"]
    opening = {"type": "open", "job": 1, "lang": "en", "kind": "lesson", "name": lesson.name}
    asked = json.dumps(opening | {"cells": cells, "work": {}, "games": {}})
    ours = str(Path(ghoulash_lab.__file__).parent.parent)
    path = os.pathsep.join(filter(None, [ours, os.environ.get("PYTHONPATH")]))
    failure = f"The lesson {lesson.name} cannot run in a browser"
    with tempfile.TemporaryDirectory(prefix="ghoulash-") as folder:
        for name, content in lesson.files.items():
            Path(folder, name).write_bytes(content)
        try:
            done = subprocess.run(
                [sys.executable, "-Pm", "ghoulash_lab.app.rehearsal"],
                input=asked.encode(),
                capture_output=True,
                cwd=folder,
                env=os.environ | {"PYTHONPATH": path},
                timeout=REHEARSAL_SECONDS,
            )
        except subprocess.TimeoutExpired:
            raise FileError(f"{failure}: it takes over {REHEARSAL_SECONDS} seconds.") from None
    told = [json.loads(line) for line in done.stdout.splitlines() if line.startswith(b'{"type"')]
    for fault in (message for message in told if "fault" in message):
        cell = f"its code cell {fault['cell'] + 1}"
        if library := fault.get("missing"):
            raise FileError(f"{failure}: {cell} needs {library}, which it lacks. {_IN_JUPYTER}")
        raise FileError(f"{failure}: {cell} fails ({fault['fault']}). {_IN_JUPYTER}")
    if not told or told[-1]["type"] != "done":
        raise FileError(f"{failure}: it stops Python. {_IN_JUPYTER}")
