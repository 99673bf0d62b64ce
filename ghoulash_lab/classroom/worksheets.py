"""A page of questions for each student's code, its key, and the key to a lesson's own page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from ghoulash_lab.classroom.bank import lesson_numbered
from ghoulash_lab.classroom.bank.question import Lesson, Question, read_code
from ghoulash_lab.classroom.pages import Markup, Printable, tag
from ghoulash_lab.errors import MAX_COUNT, OptionError, known_keywords, shown, whole_number
from ghoulash_lab.language import again, marked, say, speaking


@known_keywords
def worksheet(
    lesson: int,
    code: str | int | Iterable[str | int] | None = None,
    *,
    students: int | None = None,
    lang: str = "en",
) -> "Worksheet":
    """A lesson's questions, with the numbers that a student's code fixes on any machine.

    Args:
        lesson: From 1 to 8.
        code: Any short text, in which case and spaces do not matter, and "07" is 7. Or a list,
            for a class. "=07" is the sheet that release 0.1.0 printed as 07.
        students: In place of codes, a sheet for each of the codes 1, 2, 3, ...
        lang: "en" or "es". The numbers are the same in both.

    >>> worksheet(1, students=30).key
    Worksheet(lesson 1, 30 codes, key)
    """
    if students is not None:
        if code is not None:
            raise OptionError("Give either codes or a number of students, and not both.")
        code = range(1, whole_number("students", students, 1, MAX_COUNT) + 1)
    if isinstance(code, Iterable) and not isinstance(code, str | bytes):
        codes = [read_code(each) for each in islice(code, MAX_COUNT + 1)]
    else:
        codes = [read_code("" if code is None else code)]
    whole_number(marked("The number of codes"), len(codes), 1, MAX_COUNT)
    for twice in (each for each, times in Counter(codes).items() if times > 1):
        raise OptionError(
            marked(
                "The code {code} is given twice. Give each student their own.", code=shown(twice)
            )
        )
    with speaking(lang):
        return Worksheet(lesson_numbered(lesson), codes, False)


class Worksheet(Printable):
    """The students' pages, which hold no answers. `key` is the teacher's."""

    def __init__(self, lesson: Lesson, codes: Sequence[str], is_key: bool) -> None:
        super().__init__()
        self._lesson, self._codes, self._is_key = lesson, codes, is_key

    @property
    def key(self) -> "Worksheet":
        """The answers, the working and the usual slips. A class's opens with a marking table."""
        with speaking(self._lang):
            return Worksheet(self._lesson, self._codes, True)

    @property
    def questions(self) -> tuple[Question, ...]:
        """Each has its `text`, `answer` and `solution`, and can `check` an answer."""
        if len(self._codes) > 1:
            one = f"worksheet({self._lesson.number}, {self._codes[0]!r})"
            raise OptionError(f"Each code has its own questions. Ask for one, as in {one}.")
        with speaking(self._lang):
            return self._lesson.questions(self._codes[0])

    def __repr__(self) -> str:
        codes = f"{len(self._codes)} codes" if self._codes[1:] else f"code {self._codes[0]!r}"
        return f"Worksheet(lesson {self._lesson.number}, {codes}{', key' * self._is_key})"

    def _title(self) -> str:
        if self._is_key:
            return say("Lesson {number} · Teacher's key", number=self._lesson.number)
        return say("Lesson {number} · Worksheet", number=self._lesson.number)

    def _pages(self) -> Iterator[Markup]:
        if self._is_key and len(self._codes) > 1:
            yield self._marking_table()
        yield from map(self._key if self._is_key else self._sheet, self._codes)

    def _heading(self, code: str) -> Markup:
        over = tag("p.over", f"GHOULASH · {self._title()}")
        box = [tag("div.code", tag("span.over", say("Code")), tag("b", code))] if code else []
        return tag("header", tag("div", over, tag("h1", say(self._lesson.title))), *box)

    def _sheet(self, code: str) -> Markup:
        tasks = (
            tag("section.task", tag("b", n), tag("p", question.text), tag("div.box", say("Answer")))
            for n, question in enumerate(self._lesson.questions(code), 1)
        )
        return tag(
            "article.page",
            self._heading(code),
            tag("div.blanks", say("Name"), tag("i"), say("Date"), tag("i")),
            tag("p.rules", self._lesson.rules()),
            *tasks,
            tag(
                "footer",
                say(
                    "Show your working. Give an exact fraction, or at least two significant "
                    "digits. The numbers in a question may differ from those of the printed game."
                ),
            ),
        )

    def _key(self, code: str) -> Markup:
        return tag("article.page.key", self._heading(code), *_worked(self._lesson.questions(code)))

    def _marking_table(self, *notes: Markup) -> Markup:
        numbers = range(1, len(self._lesson.problems) + 1)
        head = tag("tr", tag("th", say("Code")), *(tag("th", number) for number in numbers))
        rows = (
            tag(
                "tr",
                tag("th", code),
                *(tag("td", q.written(q.answer, 1000)) for q in self._lesson.questions(code)),
            )
            for code in self._codes
        )
        table = tag("table", tag("thead", head), tag("tbody", *rows))
        return tag("article.page.key", self._heading(""), *notes, table)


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
        return tag("article.page.key.short", header, *opening, *_worked(questions))


def working(question: Question) -> Markup:
    slips = (
        tag("li", "✗ ", tag("b", question.written(slip.value, 1000)), " · ", again(slip.hint))
        for slip in question.slips
    )
    right = tag("p.right", tag("b", question.written(question.answer)), " ", question.solution)
    return tag("div", right, tag("ul", *slips))


def _worked(questions: Iterable[Question]) -> Iterator[Markup]:
    """Each question with its answer, its working and its slips, and then a key's footer."""
    for n, question in enumerate(questions, 1):
        yield tag("section.task", tag("b", n), tag("p", question.text), working(question))
    yield tag("footer", say("✗ marks a usual wrong answer, with a hint to give."))
