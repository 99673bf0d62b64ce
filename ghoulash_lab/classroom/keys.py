"""The teacher's key to a lesson's own page: its prediction, derivation and practice."""

from collections.abc import Iterable, Iterator

from ghoulash_lab.classroom.bank import Lesson, lesson_numbered
from ghoulash_lab.classroom.bank.question import Question
from ghoulash_lab.classroom.printing import Markup, Printable, tag
from ghoulash_lab.classroom.worksheets import worked
from ghoulash_lab.language import say, speaking


def answers(lesson: int, *, lang: str = "en") -> "Answers":
    """What `predict`, `derive` and `practice` with no code accept, with the working and the slips.

    >>> answers(4)
    Answers(lesson 4)
    """
    with speaking(lang):
        return Answers(lesson_numbered(lesson))


class Answers(Printable):
    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self._lesson = lesson

    def __repr__(self) -> str:
        return f"Answers(lesson {self._lesson.number})"

    def _title(self) -> str:
        return say("Lesson {number} · Teacher's key", number=self._lesson.number)

    def _pages(self) -> Iterator[Markup]:
        guess = self._lesson.guess()
        right, reason = guess.settle()
        outcome = tag("p.right", tag("b", guess.options[right]), ". ", reason)
        opening = tag("section.task", tag("b", "?"), tag("p", guess.text), tag("div", outcome))
        yield self._page(say("Derive it, step by step"), self._lesson.steps(), opening)
        yield self._page(say("Practise"), self._lesson.questions(""))

    def _on_screen(self) -> str:
        return "".join(self._pages())

    def _page(self, title: str, questions: Iterable[Question], *opening: Markup) -> Markup:
        header = tag("header", tag("div", tag("p.over", self._title()), tag("h1", title)))
        tasks = (
            tag("section.task", tag("b", n), tag("p", question.text), worked(question))
            for n, question in enumerate(questions, 1)
        )
        note = tag("footer", say("✗ marks a usual wrong answer, with a hint to give."))
        return tag("article.page.key.short", header, *opening, *tasks, note)
