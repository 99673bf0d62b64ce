"""A lesson's small widgets: a prediction, a derivation, practice, and a box for the class's codes.

Only the questions are synced, and so saved with a notebook. Answers stay in the kernel, and what
a student has earned travels in messages.
"""

import base64
import contextlib
import math
import warnings
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import traitlets

from ghoulash_lab import assets
from ghoulash_lab.classroom.bank import lesson_numbered
from ghoulash_lab.classroom.bank.question import Lesson, Question, read_code
from ghoulash_lab.classroom.choices import MAX_BYTES, Rows, table_of
from ghoulash_lab.classroom.pastes import pasted_rows
from ghoulash_lab.classroom.randomness import Bias, bias_of_rows, usual_counts
from ghoulash_lab.classroom.sheets import likely_headings, sheet_rows
from ghoulash_lab.errors import GhoulashError, whole_number
from ghoulash_lab.language import again, say, speaking
from ghoulash_lab.scene import charts
from ghoulash_lab.scene.model import Layer, Paint, Scene, Sprite, Text
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.svg import document, layered, still
from ghoulash_lab.scene.theme import Theme, wrapped
from ghoulash_lab.widgets.base import LabWidget
from ghoulash_lab.widgets.explorers.exhibit import NARROW_WIDTH, WIDTH

SAMPLE = "made-up-class"
_LINE, _SIZE, _MARGIN = 22, 15, 16


def predict(lesson: int, *, theme: str = "auto", lang: str = "en") -> "Prediction":
    """A lesson's opening question. Nothing is revealed until a prediction is locked in."""
    with speaking(lang):
        return Prediction(lesson_numbered(lesson), theme)


def derive(lesson: int, *, theme: str = "auto", lang: str = "en") -> "Derivation":
    """The steps that lead to a lesson's result, each checked as the student takes it."""
    with speaking(lang):
        return Derivation(lesson_numbered(lesson), theme)


def practice(
    lesson: int, code: str | int = "", *, theme: str = "auto", lang: str = "en"
) -> "Practice":
    """A lesson's questions, each with a box, a hint and a tick. A code gives a worksheet's own."""
    with speaking(lang):
        return Practice(lesson_numbered(lesson), read_code(code), theme)


def collect(*, theme: str = "auto", lang: str = "en") -> "Collection":
    """Paste the class's codes into it or open their sheet, and it tests them for bias."""
    with speaking(lang):
        return Collection(theme)


class _Exercise(LabWidget):
    _esm = assets.script("exercises.js")
    _css = assets.stylesheet("exercises.css")

    _opening: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, theme: str, kind: str, title: str, lead: str, **more: object) -> None:
        super().__init__(
            theme, _opening={"kind": kind, "title": title, "lead": lead} | more | self._state()
        )

    def _state(self) -> Json:
        raise NotImplementedError

    def _act(self, request: Json) -> None:
        raise NotImplementedError

    def _answer(self, request: Json) -> None:
        try:
            self._act(request)
        finally:
            self.send({"type": "state"} | self._state())

    def take_up(self, work: Json) -> None:
        """The work is what the student asked for, so it is marked afresh in this language."""
        with self._turn:
            for request in work["requests"]:
                self._act(request)
            self._opening = self._opening | self._state()

    def _lines(self) -> Iterable[str]:
        return ()

    def _still(self, theme: Theme) -> str:
        shapes, y = [], 0
        for paragraph in (self._opening["lead"], *self._lines()):
            for line in wrapped(paragraph, WIDTH - 2 * _MARGIN, _SIZE):
                shapes.append(Text(_MARGIN, y + _SIZE, line, _SIZE))
                y += _LINE
            y += _LINE // 2
        words = Sprite("words", tuple(shapes), Layer.NOTES)
        return still(Scene(WIDTH, y, (words,), self._opening["title"]), theme)


class Prediction(_Exercise):
    """`prediction` is the option that was locked in, or None."""

    def __init__(self, lesson: Lesson, theme: str) -> None:
        self._number, self._guess = lesson.number, lesson.guess()
        self._locked: int | None = None
        self._settled: tuple[int, str] | None = None
        super().__init__(theme, "predict", say("Commit to a prediction"), self._guess.text)

    @property
    def prediction(self) -> str | None:
        return None if self._locked is None else str(self._guess.options[self._locked])

    def __repr__(self) -> str:
        return f"Prediction(lesson {self._number}, {'open' if self._locked is None else 'locked'})"

    def _act(self, request: Json) -> None:
        match request:
            case {"type": "lock", "option": option} if self._locked is None:
                self._locked = whole_number("The option", option, 0, len(self._guess.options) - 1)
            case {"type": "reveal"} if self._locked is not None:
                self._settled = self._guess.settle()

    def work(self) -> tuple[str, Json]:
        locked = [] if self._locked is None else [{"type": "lock", "option": self._locked}]
        revealed = [{"type": "reveal"}] if self._settled else []
        return f"predict-{self._number}", {"requests": [*locked, *revealed]}

    def _state(self) -> Json:
        right, reason = self._settled or (None, "")
        options = list(map(str, self._guess.options))
        return {"options": options, "locked": self._locked, "right": right, "reason": reason}

    def _lines(self) -> Iterable[str]:
        return (f"○ {option}" for option in self._guess.options)


class _Marked(_Exercise):
    """`solved` holds the numbers of the questions that were answered rightly."""

    _lesson: Lesson
    _marks_by_code: dict[str, dict[int, Json]]

    @property
    def solved(self) -> tuple[int, ...]:
        return tuple(place + 1 for place, mark in sorted(self._marks.items()) if mark["right"])

    def __repr__(self) -> str:
        score = f"{len(self.solved)} of {len(self._questions)} right"
        return f"{type(self).__name__}(lesson {self._lesson.number}, {score})"

    def _deal(self, code: str, questions: Sequence[Question]) -> None:
        self._code, self._questions = code, questions
        self._marks = self._marks_by_code.setdefault(code, {})

    def _act(self, request: Json) -> None:
        match request:
            case {"type": "answer", "place": place, "text": str(text)}:
                place = whole_number("The question", place, 0, len(self._questions) - 1)
                if place + 1 not in self.solved:
                    self._mark(place, text)

    def _mark(self, place: int, text: str) -> None:
        question = self._questions[place]
        verdict = question.check(text)
        self._marks[place] = {
            "typed": text[:100],
            "right": verdict.right,
            "said": f"{verdict!r} {question.solution}" if verdict else repr(verdict),
        }

    def work(self) -> tuple[str, Json]:
        answers = [
            {"type": "answer", "code": code, "place": place, "text": mark["typed"]}
            for code, marks in self._marks_by_code.items()
            for place, mark in marks.items()
        ]
        requests = [*answers, {"type": "code", "code": self._code}]
        return f"{self._opening['kind']}-{self._lesson.number}", {"requests": requests}

    def _state(self) -> Json:
        questions = [
            {"text": str(question.text)} | self._marks.get(place, {})
            for place, question in enumerate(self._questions)
        ]
        return {"code": self._code, "questions": questions}

    def _lines(self) -> Sequence[str]:
        return [f"{n}. {question.text}" for n, question in enumerate(self._questions, 1)]


class Derivation(_Marked):
    def __init__(self, lesson: Lesson, theme: str) -> None:
        self._lesson, self._marks_by_code = lesson, {}
        self._deal("", lesson.steps())
        lead = say("Work on paper, and check each step before you take the next.")
        super().__init__(theme, "derive", say("Derive it, step by step"), lead)


class Practice(_Marked):
    def __init__(self, lesson: Lesson, code: str, theme: str) -> None:
        self._lesson, self._marks_by_code = lesson, {}
        self._deal(code, lesson.questions(code))
        super().__init__(theme, "practise", say("Practise"), lesson.rules())

    def _act(self, request: Json) -> None:
        match request:
            # An answer brings the code that stands in the box, and is marked against that sheet.
            case {"code": str(typed)} if (code := read_code(typed)) != self._code:
                self._deal(code, self._lesson.questions(code))
        super()._act(request)


class Collection(_Exercise):
    """`choices` is the table of what was pasted, and `result` is what `bias` says of it."""

    def __init__(self, theme: str) -> None:
        self._rows: Rows = ()
        self._asked: list[Json] = []
        self.result: Bias | None = None
        self._shown: Json = {}
        lead = say("Paste one code for each student, or a line of plain digits such as 314152.")
        super().__init__(theme, "collect", say("Pool the class's choices"), lead, most=MAX_BYTES)

    @property
    def choices(self) -> Any:
        return table_of(self._rows) if self._rows else None

    def work(self) -> tuple[str, Json]:
        return "collect", {"requests": self._asked}

    def __repr__(self) -> str:
        return f"Collection({self.result!r})" if self.result else "Collection(empty)"

    def _act(self, request: Json) -> None:
        has_sheet = self._asked and self._asked[0]["type"] == "sheet"
        match request:
            # Whoever has just ticked a sheet's columns may press the button too.
            case {"type": "pool", "text": str(text)} if text.strip() or not has_sheet:
                # If this paste is refused, the last verdict must not pass for its own.
                self._rows, self.result, self._shown, self._asked = (), None, {}, []
                self._test(pasted_rows(text), say("Your class"))
                self._asked = [{"type": "pool", "text": text}]
            case {"type": "sample"}:
                self._test(sheet_rows(SAMPLE), say("A made-up class"))
                self._asked = [{"type": "sample"}]
            case {"type": "sheet", "name": str(name), "content": str(content)}:
                picked = {part: request.get(part) for part in ("columns", "sequences")}
                self._open(name, base64.b64decode(content), **picked)
                self._asked = [{"type": "sheet", "name": name, "content": content} | picked]
            case {"type": "columns"} if has_sheet:
                self._act(self._asked[0] | request | {"type": "sheet"})

    def _open(self, name: str, raw: bytes, columns: list[str] | None, sequences: object) -> None:
        """A refusal stays on show, as picking the columns may mend it."""
        self._rows, self.result, self._shown = (), None, {}
        try:
            with warnings.catch_warnings(record=True, action="always") as warned:
                rows = sheet_rows(name, columns or None, sequences=bool(sequences), raw=raw)
            self._test(rows, name)
            self._shown["notes"] = [again(each.message.args[0]) for each in warned]  # type: ignore[union-attr]
        except GhoulashError as error:
            self._shown = {"refusal": again(error)}
        if columns or sequences or not self.result:
            with contextlib.suppress(GhoulashError):
                headings = likely_headings(raw, Path(name))
                self._shown |= {"headings": headings, "columns": columns, "sequences": sequences}

    def _test(self, rows: Rows, source: str) -> None:
        self._rows, self.result = rows, bias_of_rows(rows)
        self._shown = {
            "source": source,
            "page": self.result._repr_html_(),
            "chart": base64.b64encode(_chart(self.result.counts).encode()).decode(),
        }

    def _state(self) -> Json:
        return self._shown


def _chart(counts: Sequence[int]) -> str:
    """The counts as an SVG document, each against the range that luck allows."""
    zones, box = len(counts), charts.Box(1, 1, NARROW_WIDTH, 300)
    usual = usual_counts(sum(counts), zones)
    step = math.ceil(1.1 * max(*usual, *counts) / 4)
    across = charts.Categories(say("Zone"), [str(zone + 1) for zone in range(zones)])
    band = say("19 in 20 random classes keep every bar in here")
    texts = list(map(str, counts))
    series = [charts.Series(say("Chosen"), counts, texts)]
    up = charts.Axis("", 4 * step, step, "{:.0f}")
    with charts.narrowed():
        chart = charts.bars(box, say("How often each zone was chosen"), across, up, series)
    area = chart.area
    low, high = (area.bottom - area.height * up.share(count) for count in usual)
    shade = charts.Box(area.x, high, area.width, low - high).rect(Paint("gold", opacity=0.22))
    lines = enumerate(wrapped(band, box.width - 40, 13))
    key = [Text(36, box.bottom + 19 + 16 * row, line, 13) for row, line in lines]
    swatch = charts.Box(12, box.bottom + 8, 18, 13).rect(shade.paint)
    card, *marks = chart.sprites
    height = box.bottom + 14 + 16 * len(key)
    paper = charts.Box(0, 0, box.width + 2, height).rect(Paint("panel"), 10)
    sprites = (
        Sprite("paper", (paper,), card.layer),
        card,
        Sprite("band", (shade, swatch, *key), card.layer),
        *marks,
    )
    return document(layered(Scene(paper.width, height, sprites, "")), paper.width, height, "light")
