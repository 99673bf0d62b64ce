"""Each lesson's opening prediction. The right option is worked out when it is asked for."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

from ghoulash_lab import odds
from ghoulash_lab.classroom.bank.question import LIMIT, ZONES
from ghoulash_lab.language import counted, say

# The opponent of lesson 6, in percent, and the rolls of lesson 7. The derivations use them too.
HOLDS, BOLD = 50, 90
PICKS = 30


@dataclass(frozen=True, slots=True)
class Guess:
    text: str
    options: Sequence[str]
    # The place of the right option, and the reason.
    settle: Callable[[], tuple[int, str]]


def _nearest(
    text: str,
    marks: Sequence[float],
    truth: Callable[[], float | Fraction],
    reason: Callable[[float], str],
) -> Guess:
    def settle() -> tuple[int, str]:
        value = float(truth())
        return marks.index(min(marks, key=lambda mark: abs(mark - value))), reason(value)

    if max(marks) < 1:
        return Guess(text, [say("About {share:.0%}", share=mark) for mark in marks], settle)
    return Guess(text, [say("About {number}", number=mark) for mark in marks], settle)


def third_shot() -> Guess:
    def settle() -> tuple[int, str]:
        chances = [odds.weak_spot()[misses].exact for misses in (0, 2, ZONES - 1)]
        return 3 if len(set(chances)) == 1 else chances.index(max(chances)), say(
            "Each has chance {chance}. A late shot hits more often when it is fired, but it is "
            "fired less often.",
            chance=str(chances[0]),
        )

    return Guess(
        say("A battle is about to begin. Which shot is the likeliest to be the one that hits?"),
        [say("The first"), say("The third"), say("The last"), say("All are equally likely")],
        settle,
    )


def long_run() -> Guess:
    return _nearest(
        say("You fight a thousand battles. How many wounds does a battle cost on average?"),
        [2, 2.5, 3, 3.5],
        lambda: odds.weak_spot().mean(),
        lambda mean: say("The mean is {mean:g}, though no battle ever costs that.", mean=mean),
    )


def forgetful() -> Guess:
    return _nearest(
        say(
            "A careful shooter averages {mean} wounds a battle. What does a forgetful one average?",
            mean=float(odds.weak_spot().mean()),
        ),
        [3, 4, 5, 8],
        lambda: odds.weak_spot(forgetful=True).mean(),
        lambda mean: say("The mean is {mean:g}. A few very long battles pull it up.", mean=mean),
    )


def coin_flip() -> Guess:
    ghouls = round(LIMIT / odds.weak_spot().mean())

    def settle() -> tuple[int, str]:
        dead = odds.wounds_to_death(ghouls)[ghouls].exact
        return (2 * dead >= 1) + (2 * dead > 1), say(
            "The chance is {chance:.1%}. Landing exactly on the mean kills too.", chance=float(dead)
        )

    return Guess(
        say(
            "{ghouls} Ghouls cost {wounds} on average, and that many kill. With no kit, what is "
            "the chance that they kill you?",
            ghouls=ghouls,
            wounds=counted(LIMIT, "wound"),
        ),
        [say("Less than half"), say("Exactly half"), say("More than half")],
        settle,
    )


def kits() -> Guess:
    return _nearest(
        say(
            "Alone in House Hunter, you may leave kits and go back for them. With the best plan, "
            "how often do you destroy every Ghoul and live?"
        ),
        [0.25, 0.45, 0.65, 0.85],
        lambda: float(odds.sweep(policy="best").win),
        lambda best: say(
            "If encounters come in a random order and going back is safe, it is {best:.1%}. Using "
            "each kit on sight gives {hasty:.1%}.",
            best=best,
            hasty=float(odds.sweep().win),
        ),
    )


def declined() -> Guess:
    holds, bold = HOLDS / 100, BOLD / 100
    shy = holds * (1 - bold)
    return _nearest(
        say(
            "An opponent holds a strong card with chance {holds:.0%}, and then challenges with "
            "chance {bold:.0%}. With none, they never do. They decline. How likely is a strong "
            "card?",
            holds=holds,
            bold=bold,
        ),
        [0.01, 0.09, 0.25, 0.5],
        lambda: shy / (shy + 1 - holds),
        lambda chance: say(
            "The chance is {chance:.1%}. Most of those who decline have nothing.", chance=chance
        ),
    )


def repeats() -> Guess:
    return _nearest(
        say(
            "You roll a die {picks} times to pick the weak spot. How many times will it show the "
            "same zone as the roll before?",
            picks=PICKS,
        ),
        [0, 2, 5, 10],
        lambda: Fraction(PICKS - 1, ZONES),
        lambda mean: say(
            "It happens {mean:.1f} times on average. Compare that with your own picks.", mean=mean
        ),
    )


def going_first() -> Guess:
    return _nearest(
        say("Two equal players play House Hunter. How often does the one who goes first win?"),
        [0.45, 0.51, 0.57, 0.65],
        lambda: float(odds.race()),
        lambda chance: say(
            "If encounters come in a random order and kits are used on sight, it is {chance:.1%}. "
            "So small an edge takes thousands of games to see.",
            chance=chance,
        ),
    )
