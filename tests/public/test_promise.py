import pytest

import ghoulash_lab as gl
from ghoulash_lab import odds
from tests.public import listing, promised, reference


def test_no_promise_is_broken():
    broken = [said for said, _ in listing.breaks(listing.pinned(), listing.today())]
    assert not broken, "Users rely on these. To break one, see docs/developers/checks.md."


def test_the_reference_is_the_code_s():
    written = reference.PAGE.read_text(encoding="utf-8")
    assert written == reference.page(), "Run `python -m tests.public`, and commit what it writes."


@pytest.mark.parametrize("kind", listing.kinds().values(), ids=lambda kind: kind.name)
def test_a_result_has_all_that_is_claimed_for_it(kind):
    assert list(listing.members(kind)) == kind.members.split()
    other = kind
    while other := listing.kinds().get(other.like):
        ours = listing.kind_lines(other._replace(example=kind.example))
        assert not list(listing.breaks(dict(listing.kind_lines(other)), dict(ours)))


@pytest.mark.parametrize("name", promised.KEYWORDS)
def test_a_call_knows_the_keywords_that_its_signature_does_not_show(name):
    call = getattr(odds, name.removeprefix("odds."))
    hand = ["3"] if "hand" in listing.signature(call).parameters else []

    def complaint(keyword):
        with pytest.raises(gl.GhoulashError) as error:
            call(*hand, **{keyword: object()})
        return str(error.value)

    assert "no option" in complaint("colour")
    assert not [word for word in promised.KEYWORDS[name] if "no option" in complaint(word)]


@pytest.mark.parametrize(
    ("now", "broken"),
    [
        (lambda a=0, b=1, d=3, *, c=2, **more: 0, set()),
        (lambda a, d=3, b=1, *, c=2: 0, {"b"}),
        (lambda a, b=1, *, c=3: 0, {"c"}),
        (lambda a, b=1, *, d: 0, {"c", "d"}),
    ],
)
def test_an_addition_passes_and_a_break_is_named(now, broken):
    def lines(call):
        return {"gl has": ["f"], **dict(listing.call_lines("gl.f", listing.signature(call)))}

    found = listing.breaks(lines(lambda a, b=1, *, c=2: 0), lines(now))
    assert {name for _, name in found} == broken
