"""The site's desk for printing a class's worksheets, their key, and the paper charts.

Students can open it too. So it takes no sheet's code: it makes the codes from a random secret,
which they do not reveal, and gives the key only to that secret's sheets.
"""

import hashlib
import itertools
import secrets
from collections.abc import Iterator
from typing import Any

import traitlets

from ghoulash_lab import assets
from ghoulash_lab.classroom.bank import LESSONS, lesson_numbered
from ghoulash_lab.classroom.bank.question import Lesson, read_code
from ghoulash_lab.classroom.pages import Markup, Printable, tag
from ghoulash_lab.classroom.paper_charts import charts
from ghoulash_lab.classroom.worksheets import Worksheet, working
from ghoulash_lab.errors import OptionError, whole_number
from ghoulash_lab.language import marked, say
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.base import LabWidget

MOST_STUDENTS = 100
# With no vowel, they spell no word.
_LETTERS = "BCDFGHJKMNPRSTVWXZ"
_RANDOM, _CHECK, _IN_CODE = 9, 3, 3  # letters


def _hashed(text: str, letters: int) -> str:
    digest = hashlib.sha256(text.encode()).digest()
    return "".join(_LETTERS[byte % len(_LETTERS)] for byte in digest[:letters])


def _sealed(start: str) -> str:
    whole = start + _hashed(start, _CHECK)
    return f"{whole[:4]}-{whole[4:8]}-{whole[8:]}"


def new_secret() -> str:
    return _sealed("".join(secrets.choice(_LETTERS) for _ in range(_RANDOM)))


def read_secret(typed: str) -> str:
    """Its last letters check the rest. So a slip gives no wrong key, and nobody picks "1234"."""
    letters = "".join(filter(str.isalnum, read_code(typed)))
    secret = _sealed(letters[:_RANDOM])
    if secret.replace("-", "") != letters:
        raise OptionError(
            marked(
                "That is not a secret from this page. Copy its 12 letters from the top of your "
                "key. The code on a worksheet will not do."
            )
        )
    return secret


def class_codes(secret: str, lesson: Lesson, students: int) -> list[str]:
    """Such as 7KMB. No sheet has a question that the lesson's own page asks.

    Any text is some sheet's code, so there is no hyphen for a student to leave out.
    A printed class's key is made again from its secret, so these must never change.
    """
    own = lesson.numbers("")

    def codes(student: int) -> Iterator[str]:
        for attempt in itertools.count():
            letters = _hashed(f"{secret}/{lesson.number}/{student}/{attempt}", _IN_CODE)
            code = f"{student}{letters}"
            if all(ours != its for ours, its in zip(lesson.numbers(code), own, strict=True)):
                yield code

    return [next(codes(student)) for student in range(1, students + 1)]


class _Key(Worksheet):
    """It leaves the questions out, so that it cannot be searched for one from another class."""

    def __init__(self, lesson: Lesson, codes: list[str], secret: str) -> None:
        super().__init__(lesson, codes, True)
        self._secret = secret

    def _pages(self) -> Iterator[Markup]:
        note = say(
            "Your secret is {secret}. It makes these sheets and this key again. Check that the "
            "code on a sheet is in this table before you mark it.",
            secret=self._secret,
        )
        yield self._marking_table(tag("p.rules", note))
        sheets = (
            tag(
                "section.worked",
                tag("h2", code),
                *(
                    tag("div.task", tag("b", number), working(question))
                    for number, question in enumerate(self._lesson.questions(code), 1)
                ),
            )
            for code in self._codes
        )
        footer = tag("footer", say("✗ marks a usual wrong answer, with a hint to give."))
        yield tag("article.page.key.flowing", self._heading(""), *sheets, footer)


class Papers(LabWidget):
    _esm = assets.script("papers.js")
    _css = assets.stylesheet("exercises.css")

    _opening: Any = traitlets.Dict().tag(sync=True)

    def __init__(self) -> None:
        # Every secret used here, the latest last. The first is made with the first sheets.
        self._work: Json = {"lesson": 1, "students": 30, "secrets": []}
        titles = [f"{lesson.number}. {say(lesson.title)}" for lesson in LESSONS]
        super().__init__("auto", _opening={"lessons": titles, "most": MOST_STUDENTS} | self._work)

    def work(self) -> tuple[str, Json]:
        return "papers", self._work

    def take_up(self, work: Json) -> None:
        self._choose(work["lesson"], work["students"])
        self._work["secrets"] = [read_secret(secret) for secret in work["secrets"]]
        self._opening = self._opening | self._work

    def _choose(self, lesson: object, students: object) -> None:
        self._work["lesson"] = lesson_numbered(lesson).number
        name = marked("The number of students")
        self._work["students"] = whole_number(name, students, 1, MOST_STUDENTS)

    def _use(self, secret: str) -> None:
        self._work["secrets"] = [*(old for old in self._work["secrets"] if old != secret), secret]

    def _answer(self, request: Json) -> None:
        kind, pages = request["type"], ""
        if kind == "charts":
            pages = charts(lang=self.lang).__html__()
        elif kind == "new secret":
            self._use(new_secret())
        else:
            self._choose(request["lesson"], request["students"])
            if request["secret"].strip():
                self._use(read_secret(request["secret"]))
            if kind != "choose":
                pages = self._paper(kind == "key").__html__()
        self.send({"type": "state", "paper": kind, "pages": pages} | self._work)

    def _paper(self, is_key: bool) -> Printable:
        if not self._work["secrets"]:
            if is_key:
                raise OptionError(
                    marked("Make the worksheets first, or type the secret that made them.")
                )
            self._use(new_secret())
        lesson, secret = lesson_numbered(self._work["lesson"]), self._work["secrets"][-1]
        codes = class_codes(secret, lesson, self._work["students"])
        return _Key(lesson, codes, secret) if is_key else Worksheet(lesson, codes, False)
