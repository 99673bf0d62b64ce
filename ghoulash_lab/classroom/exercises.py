"""A lesson's small widgets: a prediction, a derivation, practice, and a box for the class's codes.

Only the questions are synced, and so saved with a notebook. Answers stay in the kernel, and what
a student has earned travels in messages.
"""

import base64
import io
from collections.abc import Iterable, Sequence
from typing import Any

import traitlets

from ghoulash_lab import assets
from ghoulash_lab.classroom.bank import lesson_numbered
from ghoulash_lab.classroom.bank.question import Lesson, Question, read_code
from ghoulash_lab.classroom.pastes import pool
from ghoulash_lab.classroom.randomness import Bias, bias
from ghoulash_lab.classroom.sheets import read_choices
from ghoulash_lab.errors import whole_number
from ghoulash_lab.language import say, speaking
from ghoulash_lab.scene.model import Layer, Scene, Sprite, Text
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.scene.svg import still
from ghoulash_lab.scene.theme import Theme, wrapped
from ghoulash_lab.widgets.base import LabWidget
from ghoulash_lab.widgets.explorers.exhibit import WIDTH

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
    """A box to paste the class's codes into, which tests them for bias."""
    with speaking(lang):
        return Collection(theme)


class _Exercise(LabWidget):
    _esm = assets.script("exercises.js")
    _css = assets.stylesheet("exercises.css")

    _opening: Any = traitlets.Dict().tag(sync=True)

    def __init__(self, theme: str, kind: str, title: str, lead: str) -> None:
        super().__init__(
            theme, _opening={"kind": kind, "title": title, "lead": lead} | self._state()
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
        self.choices: Any = None
        self.result: Bias | None = None
        self._shown: Json = {}
        lead = say("Paste one code for each student, or a line of plain digits such as 314152.")
        super().__init__(theme, "collect", say("Pool the class's choices"), lead)

    def __repr__(self) -> str:
        return f"Collection({self.result!r})" if self.result else "Collection(empty)"

    def _act(self, request: Json) -> None:
        match request:
            case {"type": "pool", "text": str(text)}:
                # If this paste is refused, the last verdict must not pass for its own.
                self.choices, self.result, self._shown = None, None, {}
                self._test(pool(text), say("Your class"))
            case {"type": "sample"}:
                self._test(read_choices(SAMPLE), say("A made-up class"))

    def _test(self, choices: Any, source: str) -> None:
        self.choices, self.result = choices, bias(choices, lang=self.lang)
        picture = io.BytesIO()
        chart: Any = self.result.plot()
        chart.savefig(picture, format="png")
        self._shown = {
            "source": source,
            "page": self.result._repr_html_(),
            "chart": base64.b64encode(picture.getvalue()).decode(),
        }

    def _state(self) -> Json:
        return self._shown
