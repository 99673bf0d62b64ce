"""What a student's answer says, and how finely. Text is matched against patterns, never run."""

import math
import numbers
import operator
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from decimal import Decimal
from fractions import Fraction

from ghoulash_lab.errors import MAX_COUNT
from ghoulash_lab.language import figure, language, marked

_LONGEST_GLOSSED = 100
# Arithmetic in floats loses a few of their sixteen digits.
FLOAT_SLACK = Fraction(1, 10**12)

_AS_DECIMAL = marked("The mark in your number was read as a decimal point.")
_AS_THOUSANDS = marked("The mark in your number was read as a thousands separator.")

# As in `z =`, `σ² =`, `P(X = 0) =` and `Answer:`. It does no arithmetic on numbers.
_NAME = re.compile(r"[^\W\d](?:[\w\u0300-\u036f]|[-'.*/×·+ ](?!\d)|\^2|\([^()]*\)|\[[^\]]*\])*")
_EQUALS = re.compile(r" ?(?:[=≈≃≅]|(?<!\d):)(?![^(\[]*[)\]]) ?")
_ABOUT = re.compile(
    r"^(?:[=≈~]|about|around|roughly|exactly|"
    r"approx(?:imately|\.)?|aprox(?:imadamente|\.)?|un[oa]s) ?"
)
_GLOSSED = re.compile(r"(.+?)(?: ?\((.+)\)|[,;]? (?:or|o|ó|i\.e\.,?|es decir,?|o sea,?) (.+))")
# Only words that leave a number as it is. "Thousand", "thirds" and "or more" do not.
_NOUN = (
    r"(?:wound|shot|game|battle|turn|card|time|chance|ghoul|pick|choice|repeat|roll|win|zone|hit|"
    r"trial|herida|disparo|fallo|partida|juego|combate|batalla|turno|carta|tirada|victoria|zona|"
    r"acierto|ensayo)s?|miss(?:es)?|ve(?:z|ces)|(?:elec|repeti)ci(?:[oó]n|ones)|"
    r"(?:de )?probabilidad|standard (?:deviation|error)s?|desviaciones t[ií]picas"
)
_UNIT = re.compile(
    rf"(?: ?(?:{_NOUN})(?:\^2)?)?(?:(?: a | per | por |/)(?:{_NOUN}))?"
    r"(?: on average| in (?:all|total)| de media| en (?:promedio|total))?"
    r"(?: \(?(?:(?:to )?\d ?(?:s\.?f|d\.?p|c\.?s)\.?|approx\.?|aprox\.?|rounded(?: up)?)\)?)?"
    r"(?:(?<!\.)\.)?$"
)
_RECURS = r" ?(?:r|recurring|repeating|peri[oó]dic[oa](?: puro| mixto)?)"
_PERCENT = re.compile(
    rf" ?(?:%|per ?cent|por ?ciento|percentage points|puntos porcentuales)(?=(?:{_RECURS})?$)"
)
_TIMES_TEN = re.compile(r"(?<=\d) ?[×x*·⋅] ?10 ?\^ ?(?:([+-]?\d+)|[({]([+-]?\d+)[)}])")
_DECIMAL = re.compile(r"(\d*)(?:[.,'](\d+))?(?:e([+-]?\d{1,3}))?")
# A bar, a dot or an arc over a digit. The digits between two such recur too.
_OVER = "[\u0302\u0304\u0305\u0307\u0311]"
_OVERLINED = re.compile(rf"\d{_OVER}(?:\d*{_OVER})*")
_RECURRING = re.compile(rf"(\d*)[.,'](\d{{0,30}})(?:\((\d{{1,30}})\)|{_RECURS})")
_GROUPED = re.compile(r"[1-9]\d{0,2}([,. ])\d{3}(?:\1\d{3})*(?:(?!\1)[.,](\d+))?")
_MIXED = re.compile(r"(\d+) (\d{1,2}) ?/ ?(\d+)")
_RATIO = re.compile(r"(.+?) ?(/|÷|in|out of|of|en|de cada|de|entre|sobre) ?(.+)")

_TOKEN = re.compile(r"c\(\d{1,3}[,;] ?\d{1,3}\)|[\d.,']+(?:e[+-]?\d+)? ?%?|sqrt| / |\S")
# How tightly each binds. A fraction holds together, as in 1/2 ÷ 3/4.
_OPERATORS: dict[str, tuple[int, Callable[[float, float], float]]] = {
    "+": (1, operator.add),
    "-": (1, operator.sub),
    **dict.fromkeys("×x*·⋅", (2, operator.mul)),
    **dict.fromkeys(["÷", " / "], (2, operator.truediv)),
    "/": (3, operator.truediv),
    "^": (4, math.pow),
}


@dataclass(frozen=True, slots=True)
class Reading:
    value: Fraction
    # The significant digits typed, and the worth of the last. A fraction has neither.
    digits: int = 0
    step: Fraction = Fraction(0)
    percent: bool = False
    cut_short: bool = False  # as in 0.166…
    inverted: bool = False  # as in 1 in 3.9, whose digits are those of 1 ÷ value
    slack: Fraction = Fraction(0)
    note: str = ""  # how a mark with two meanings was taken
    worked: bool = False  # the value of a sum, which may stand beside an answer but is none

    def equals(self, target: Fraction, slack: Fraction = Fraction(0)) -> bool:
        return abs(self.value - target) <= max(slack, self.slack) * (abs(target) or 1)

    def rounds_from(self, target: Fraction) -> bool:
        """Whether the target, rounded to as many significant digits, is what was typed."""
        if not self.digits or target * self.value <= 0:
            return False
        typed, target = abs(self.value), abs(target)
        if self.inverted:
            typed, target = 1 / typed, 1 / target
        if self.cut_short and 0 <= target - typed < self.step:
            return True
        # Just under a power of ten the digits are finer: 0.97 does not round to 1.0.
        finer = target < typed == self.step * 10 ** (self.digits - 1)
        return abs(typed - target) <= self.step / (20 if finer else 2)

    def matches(self, target: Fraction, slack: Fraction = Fraction(0)) -> bool:
        return self.equals(target, slack) or (self.digits >= 2 and self.rounds_from(target))

    def times(self, factor: Fraction | int) -> "Reading":
        return replace(self, value=self.value * factor, step=self.step * abs(Fraction(factor)))


def readings(answer: object) -> list[Reading]:
    """None, one, or more for text with several meanings, such as `1,750`."""
    if getattr(answer, "shape", None) == () and getattr(answer, "dtype", None) is not None:
        answer = answer[()]  # type: ignore[index]  # a NumPy array with no dimensions
    if isinstance(answer, bool):
        return []
    if isinstance(answer, numbers.Integral):
        whole = int(answer)
        return _typed(str(whole)) if abs(whole) < 10**15 else [Reading(Fraction(whole))]
    if isinstance(answer, numbers.Rational):
        return [Reading(Fraction(int(answer.numerator), int(answer.denominator)))]
    if isinstance(answer, numbers.Real | Decimal):
        single = getattr(answer, "itemsize", 8) < 8
        slack = Fraction(1, 10**6) if single else FLOAT_SLACK
        # A float's shortest form is what was typed. Its point is never a separator.
        return [replace(each, slack=slack, note="") for each in _typed(str(answer))[:1]]
    return _typed(answer) if isinstance(answer, str) else []


def _typed(text: str) -> list[Reading]:
    if len(text) > MAX_COUNT:
        return []
    sides = _EQUALS.split(_tidied(text))
    forms = list(map(_form, sides))
    while forms[1:] and not forms[0] and (not sides[0] or _NAME.fullmatch(sides[0])):
        del sides[0], forms[0]
    # As in 5/6 × 1/5 = 1/6 ≈ 0.17: the first number is the answer, if all the rest agree with it.
    first = next((form for form in forms if form and not form[0].worked), [])
    return [one for one in first if all(any(_agree(one, each) for each in form) for form in forms)]


def _agree(one: Reading, other: Reading) -> bool:
    return (
        one.equals(other.value, other.slack)
        or one.rounds_from(other.value)
        or other.rounds_from(one.value)
    )


def _form(text: str) -> list[Reading]:
    text = _ABOUT.sub("", _UNIT.sub("", text, count=1))
    return _number(text) or _working(text) or _glossed(text)


def _glossed(text: str) -> list[Reading]:
    """As in `1/6 (17%)`. The finer form is marked, so that a second guess gains nothing."""
    if len(text) > _LONGEST_GLOSSED or not (parts := _GLOSSED.fullmatch(text)):
        return []
    answer, gloss = _number(_UNIT.sub("", parts[1], count=1)), _form(parts[2] or parts[3])
    if gloss and gloss[0].worked:
        return [one for one in answer if _agree(one, gloss[0])]
    pairs = ((answer, gloss), (gloss, answer))
    fine = (a for mine, other in pairs for a in mine if any(b.matches(a.value) for b in other))
    return list(dict.fromkeys(fine))


def _number(text: str) -> list[Reading]:
    text, dots = re.subn(r"\.\.\.(?= ?%|$)", "", text)
    text, percent = _PERCENT.subn("", text)
    text = _TIMES_TEN.sub(r"e\1\2", text)
    sign = -1 if text.startswith("-") else 1
    text = re.sub(r"^[+-] ?", "", text)
    if percent and re.search("[a-z] ?[0-9]", text.replace("e", "")):
        return []  # as in 1 in 6%
    found = list(_decimals(text)) or list(_recurring(text)) or list(_fractions(text))
    return [
        replace(each, percent=bool(percent), cut_short=bool(dots)).times(
            Fraction(sign, 100 if percent else 1)
        )
        for each in found
        if not (percent and each.inverted)
    ]


def _tidied(text: str) -> str:
    """Plain forms of fancy characters, but 2½ must not become 21/2, nor 10² become 102."""
    text = re.sub("[¼-¾⅐-⅞]", r" \g<0>", text)
    text = re.sub("[⁰¹²³⁴-⁹]+(?=[⁰¹²³⁴-⁹]*[⁄/][₀-₉])", _lowered, text)
    text = re.sub("[⁻⁺]?[⁰¹²³⁴-⁹]+", r"^\g<0>", text.replace("´", "'").replace("**", "^"))
    text = unicodedata.normalize("NFKC", text).casefold()
    kinds = ((letter, unicodedata.category(letter)) for letter in text)
    text = "".join("-" if kind == "Pd" else letter for letter, kind in kinds if kind != "Cf")
    text = _OVERLINED.sub(lambda digits: f"({re.sub(_OVER, '', digits[0])})", text)
    return " ".join(text.translate(str.maketrans("⁄∕−˗➖’‘′`", "//---''''")).split())


def _lowered(raised: re.Match[str]) -> str:
    return " " + unicodedata.normalize("NFKC", raised[0])


def _decimals(text: str) -> Iterator[Reading]:
    plain, grouped = _DECIMAL.fullmatch(text), _GROUPED.fullmatch(text)
    # English never writes a thousand as 1.000.
    if plain and grouped and grouped[1] == "." and language() == "en":
        grouped = None
    if plain and (plain[1] or plain[2]):
        note = _AS_DECIMAL if grouped else ""
        yield _decimal(plain[1], plain[2] or "", int(plain[3] or 0), note)
    if grouped:
        places = grouped[2] or ""
        whole = re.sub(r"\D", "", text.removesuffix(places))
        yield _decimal(whole, places, 0, _AS_THOUSANDS if plain else "")


def _decimal(whole: str, places: str, exponent: int, note: str) -> Reading:
    units, step = int(whole + places), Fraction(10) ** (exponent - len(places))
    digits = len(str(units)) if units else 0
    slack = FLOAT_SLACK if digits >= 15 else Fraction(0)  # pasted from a calculator or Python
    return Reading(units * step, digits, step, slack=slack, note=note)


def _recurring(text: str) -> Iterator[Reading]:
    if parts := _RECURRING.fullmatch(text):
        whole, places, period = parts.groups("")
        # "0.16 recurring" does not say where the repeat begins.
        starts = [len(places)] if period else range(len(places))
        places += period
        for start in starts:
            head, tail = int(whole + places[:start] or 0), places[start:]
            yield Reading((head + Fraction(int(tail), 10 ** len(tail) - 1)) / 10**start)


def _fractions(text: str) -> Iterator[Reading]:
    if (mixed := _MIXED.fullmatch(text)) and int(mixed[2]) < int(mixed[3]):
        yield Reading(int(mixed[1]) + Fraction(int(mixed[2]), int(mixed[3])))
    elif ratio := _RATIO.fullmatch(text):
        tops, bottoms = list(_decimals(ratio[1])), list(_decimals(ratio[3]))
        # Within a fraction, 1,296 is a count.
        if tops and bottoms and bottoms[-1].value:
            top, bottom = tops[-1], bottoms[-1]
            if top.value == 1 and bottom.step < 1:
                yield Reading(1 / bottom.value, bottom.digits, bottom.step, inverted=True)
            else:
                yield Reading(top.value / bottom.value)


def _working(text: str) -> list[Reading]:
    """Arithmetic as the keys write it: + − × ÷, powers, roots and C(n, k)."""
    tokens = _TOKEN.findall(text.replace(")(", ")×("))[::-1]
    try:
        value = Fraction(_sum(tokens))
    except (ArithmeticError, IndexError, RecursionError, ValueError):
        return []
    return [] if tokens else [Reading(value, slack=FLOAT_SLACK, worked=True)]


def _sum(tokens: list[str], floor: int = 0) -> float:
    """Uses up tokens from the end, as far as an operator that binds no tighter than `floor`."""
    token = tokens.pop()
    if token == "(":
        value = _sum(tokens)
        if tokens.pop() != ")":
            raise ValueError(token)
    elif token == "-" and tokens[-1] != "-":
        value = -_sum(tokens, max(floor, 3))
    elif token in ("√", "sqrt"):
        value = math.sqrt(_sum(tokens, 4))
    elif token.startswith("c("):
        value = float(math.comb(*map(int, re.findall(r"\d+", token))))
    else:
        # Here 1,296 has the one meaning that it has in the language being spoken.
        value = float(_number(token.strip())[0 if figure(".") in token else -1].value)
    while tokens and tokens[-1] in _OPERATORS and _OPERATORS[tokens[-1]][0] > floor:
        tightness, operate = _OPERATORS[tokens.pop()]
        value = operate(value, _sum(tokens, tightness))
    return value
