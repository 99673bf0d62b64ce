import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.public import listing, promised, reference

FROZEN = listing.read(listing.FROZEN.read_text(encoding="utf-8"))


def test_no_promise_is_broken():
    broken = list(listing.breaks(FROZEN, listing.today()))
    assert not broken, "Users rely on these. Keep the old form working beside the new one."


def test_the_reference_is_the_code_s():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(), "Run `python -m tests.public`, and commit what it writes."


@pytest.mark.parametrize("kind", listing.kinds().values(), ids=lambda kind: kind.name)
def test_a_result_has_all_that_is_claimed_for_it(kind):
    assert list(listing.members(kind)) == kind.members.split()
    assert not kind.like or kind.like in listing.likenesses(kind)


@pytest.mark.parametrize("name", promised.KEYWORDS)
def test_a_call_knows_the_keywords_that_its_signature_does_not_show(name):
    call = getattr(odds, name.removeprefix("odds."))
    hand = ["3"] if "hand" in listing.signature(call) else []

    def complaint(keyword):
        with pytest.raises(gl.GhoulashError) as error:
            call(*hand, **{keyword: object()})
        return str(error.value)

    assert "no option" in complaint("colour")
    assert not [word for word in promised.KEYWORDS[name] if "no option" in complaint(word)]


OLD = "f(a, /, b=1, *, c=2)\nf has: x y\nf needs: x\n"


@pytest.mark.parametrize(
    ("was", "now", "fault"),
    [
        ("b=1", "b=1, d=3", None),
        ("a, /, b=1, *, c=2", "a=0, b=1, c=2, **more", None),
        ("x y", "y z x", None),
        ("needs: x", "needs:", None),
        ("b=1", "d=3, b=1", "b has moved"),
        ("b=1, *", "*, b=1", "b has moved"),
        ("/, b=1", "b=1, /", "b cannot be given by name"),
        ("c=2", "c=3", "the default of c has changed"),
        ("c=2", "c", "the default of c has changed"),
        ("c=2", "see=2", "c is gone"),
        ("c=2", "c=2, d", "d is new and has no default"),
        ("f(", "g(", "gone"),
        ("x y", "x", "has no y"),
        ("needs: x", "needs: x y", "needs y"),
    ],
)
def test_an_addition_passes_and_a_break_is_named(was, now, fault):
    found = list(listing.breaks(listing.read(OLD), listing.read(OLD.replace(was, now))))
    assert [fault in each for each in found] == ([True] if fault else [])
