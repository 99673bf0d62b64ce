import json

from ghoulash_lab import classroom
from ghoulash_lab.games.paper.codes import encode


def asker(widget):
    heard = []
    widget.send = lambda message: heard.append(json.loads(json.dumps(message)))

    def ask(kind, **details):
        widget._handle_custom_msg({"type": kind, **details}, [])
        return heard[-1]

    return ask


def saved(widget):
    return json.dumps([widget.get_state(), widget._repr_mimebundle_()[0]], ensure_ascii=False)


def test_a_prediction_locks_before_anything_is_revealed():
    widget = classroom.predict(4)
    ask, before = asker(widget), widget.get_state()
    assert ask("reveal")["right"] is None
    assert ask("lock", option=9)["error"]
    assert ask("lock", option=1)["reason"] == ""
    assert ask("lock", option=2)["locked"] == 1
    assert ask("reveal")["right"] == 2
    assert widget.prediction == "Exactly half"
    assert repr(widget) == "Prediction(lesson 4, locked)"
    assert widget.get_state() == before
    assert ask("hello")["reason"] not in saved(widget)


def test_practice_follows_the_worksheet_and_keeps_its_answers():
    widget = classroom.practice(2, lang="es")
    ask = asker(widget)
    questions = classroom.worksheet(2, "B7", lang="es").questions
    assert [q["text"] for q in ask("code", code="b 7")["questions"]] == [q.text for q in questions]
    wrong = ask("answer", place=0, text=str(questions[0].answer + 1), code="B7")["questions"][0]
    assert "acierto" in wrong["said"]
    assert questions[0].solution not in wrong["said"]
    ask("answer", place=0, text=str(questions[0].answer), code="")
    assert widget.solved == ()
    right = ask("answer", place=0, text=str(questions[0].answer), code="B7")["questions"][0]
    assert questions[0].solution in right["said"]
    assert repr(widget) == "Practice(lesson 2, 1 of 5 right)"
    assert "Correcto" not in saved(widget)
    assert questions[0].solution not in saved(widget)


def test_each_code_keeps_its_marks_and_an_answer_is_marked_on_its_own_sheet():
    widget = classroom.practice(2)
    ask, answer = asker(widget), str(classroom.worksheet(2, 7).questions[1].answer)
    assert not classroom.worksheet(2).questions[1].check(answer)
    assert ask("answer", place=1, text=answer, code="#07")["code"] == "7"
    assert widget.solved == (2,)
    assert "typed" not in ask("code", code="8")["questions"][1]
    assert widget.solved == ()
    assert ask("code", code="7")["questions"][1]["typed"] == answer
    assert widget.solved == (2,)


def test_a_code_that_is_too_long_is_refused_in_spanish():
    assert "límite" in asker(classroom.practice(1, lang="es"))("code", code="ß" * 1001)["text"]


def test_a_bad_paste_takes_the_last_verdict_away():
    widget = classroom.collect()
    ask = asker(widget)
    page = ask("pool", text=f"<b>Ann</b> {encode([1, 2, 3])}")["page"]
    assert "Could be luck" in page
    assert "Ann" not in page
    assert repr(widget) == "Collection(Bias(3 choices, could be luck))"
    assert "Line 1" in ask("pool", text="GH-1234")["text"]
    assert ask("hello") == {"type": "state"}
    assert (widget.choices, widget.result) == (None, None)
