"""Lessons 3 and 6: drawing with and without replacement, and what a challenge tells you."""

from fractions import Fraction
from math import comb

from ghoulash_lab import odds
from ghoulash_lab.classroom.bank.question import (
    ZONES,
    Guess,
    Lesson,
    Question,
    nearest,
    problem,
    share,
)
from ghoulash_lab.classroom.slips import Hint, Slip, slips_of
from ghoulash_lab.engine.facts import bundled_facts
from ghoulash_lab.games.last_game.box import default_facts
from ghoulash_lab.games.last_game.odds.typed import cards_of
from ghoulash_lab.language import marked, say

HAND = bundled_facts("scenarios/last-game.toml").number("hand_size")
# Each question states a deck of its own, so that no sheet changes with the game's stand-ins.
DECKS = (30, 40, 50)
_PRIOR = marked("That is what you believed before. What does the declined challenge change?")
_RESCALE = marked("That is the chance of both things. Compare it with all the ways to decline.")
_TURNED = marked("That is the chance of declining, given the card. The question is the reverse.")
# The opponent of lesson 6, in percent.
HOLDS, BOLD = 50, 90
_DRAWS = marked(
    "A shooter names zones until the weak spot is hit, at one wound a miss. A forgetful shooter "
    "picks every shot at random, even a zone that has missed. Cards come from a shuffled deck, "
    "and are not put back."
)
_CHALLENGES = marked(
    "You beat a Ghoul if your total is greater than its strength. An opponent may challenge you "
    "with cards, whose Value is taken off your total, or may decline."
)


# Lesson 3


def _predict_replacement() -> Guess:
    return nearest(
        say(
            "A careful shooter averages {mean} wounds a battle. What does a forgetful one average?",
            mean=float(odds.weak_spot().mean()),
        ),
        [3, 4, 5, 8],
        lambda: odds.weak_spot(forgetful=True).mean(),
        lambda mean: say("The mean is {mean:g}. A few very long battles pull it up.", mean=mean),
    )


def _derive_replacement() -> tuple[Question, ...]:
    battle, miss = odds.weak_spot(forgetful=True), Fraction(ZONES - 1, ZONES)
    counts = cards_of(default_facts()).default_deck.counts
    deck, values, held = sum(n for _, n in counts), sum(n for value, n in counts if value), 3
    each = Fraction(values, deck)
    dealt = Fraction(comb(values, held) * comb(deck - values, HAND - held), comb(deck, HAND))
    one_order = each**held * (1 - each) ** (HAND - held)
    return (
        Question(
            say("What is the chance that a forgetful shooter takes exactly one wound?"),
            battle[1].exact,
            say("Multiply along the path: {sum}.", sum=f"{miss} × {1 - miss}"),
            slips_of(battle[1]),
        ),
        Question(
            say("What is the chance of more wounds than a careful shooter could ever take?"),
            battle.at_least(ZONES).exact,
            say(
                "The first {wounds} shots must all miss, and nothing else matters: {sum}.",
                wounds=ZONES,
                sum=f"({miss})^{ZONES}",
            ),
            [Slip(Hint.NOT_EXACTLY, battle[ZONES].exact)],
        ),
        Question(
            say("Call the forgetful shooter's mean wounds m. Write an equation for m. What is m?"),
            battle.mean(),
            say(
                "A miss costs a wound and starts the battle again: {sum}.",
                sum=f"m = {miss} × (1 + m)",
            ),
            slips_of(battle.mean()),
            False,
        ),
        Question(
            say(
                "Our stand-in deck has {deck} cards, and {values} are Value cards. What is the "
                "chance that a hand of {hand} has exactly {held} of them?",
                deck=deck,
                values=values,
                hand=HAND,
                held=held,
            ),
            dealt,
            f"C({values}, {held}) × C({deck - values}, {HAND - held}) ÷ C({deck}, {HAND}).",
            [
                Slip(Hint.PUT_BACK, comb(HAND, held) * one_order),
                Slip(Hint.ANY_ORDER, dealt / comb(HAND, held)),
            ],
        ),
        Question(
            say("What would that chance be if each card were put back before the next was drawn?"),
            comb(HAND, held) * one_order,
            f"C({HAND}, {held}) × ({each})^{held} × ({1 - each})^{HAND - held}.",
            [Slip(Hint.ANY_ORDER, one_order)],
        ),
    )


@problem(zones=(4, 5, 6, 8, 10), wounds=(2, 3, 4))
def forgetful_exactly(zones: int, wounds: int) -> Question:
    chance = odds.weak_spot(zones, forgetful=True)[wounds]
    return Question(
        say(
            "A forgetful shooter fights a Ghoul with {zones} zones. What is the chance of exactly "
            "{wounds} wounds?",
            zones=zones,
            wounds=wounds,
        ),
        chance.exact,
        say(
            "{wounds} misses and then a hit: {sum}.",
            wounds=wounds,
            sum=f"({zones - 1}/{zones})^{wounds} × 1/{zones}",
        ),
        (slip for slip in slips_of(chance) if slip.hint is not Hint.GET_THERE),
    )


@problem(zones=(5, 6, 7, 8), wounds=(3, 4, 5, 6))
def forgetful_at_least(zones: int, wounds: int) -> Question:
    chance = odds.weak_spot(zones, forgetful=True).at_least(wounds)
    return Question(
        say(
            "A forgetful shooter fights a Ghoul with {zones} zones. What is the chance of at least "
            "{wounds} wounds?",
            zones=zones,
            wounds=wounds,
        ),
        chance.exact,
        say(
            "The first {wounds} shots must all miss, and nothing else matters: {sum}.",
            wounds=wounds,
            sum=f"({zones - 1}/{zones})^{wounds}",
        ),
        slips_of(chance),
    )


@problem(deck=(12, 15, 20), values=range(4, 10))
def two_cards(deck: int, values: int) -> Question:
    return Question(
        say(
            "A pile of {deck} cards holds {values} Value cards. You draw two. What is the chance "
            "that both are Value cards?",
            deck=deck,
            values=values,
        ),
        Fraction(comb(values, 2), comb(deck, 2)),
        say(
            "The first card is gone when you draw the second: {sum}.",
            sum=f"{values}/{deck} × {values - 1}/{deck - 1}",
        ),
        [Slip(Hint.PUT_BACK, Fraction(values, deck) ** 2)],
    )


def _holding(deck: int, wanted: int, held: int) -> Fraction:
    return Fraction(comb(wanted, held) * comb(deck - wanted, HAND - held), comb(deck, HAND))


@problem(deck=DECKS, parries=(2, 3, 4))
def any_parry(deck: int, parries: int) -> Question:
    return Question(
        say(
            "A deck of {deck} cards holds {parries} Parry cards. What is the chance that a hand of "
            "{hand} has at least one?",
            deck=deck,
            parries=parries,
            hand=HAND,
        ),
        1 - _holding(deck, parries, 0),
        say(
            "Take away the hands with none: {sum}.",
            sum=f"1 − C({deck - parries}, {HAND}) ÷ C({deck}, {HAND})",
        ),
        [
            Slip(Hint.PUT_BACK, 1 - Fraction(deck - parries, deck) ** HAND),
            Slip(Hint.NOT_EXACTLY, _holding(deck, parries, 1)),
            Slip(say("Adding chances counts some hands twice."), Fraction(HAND * parries, deck)),
        ],
    )


@problem(deck=DECKS, values=(14, 16, 18), held=(2, 3))
def exact_hand(deck: int, values: int, held: int) -> Question:
    each = Fraction(values, deck)
    return Question(
        say(
            "A deck of {deck} cards holds {values} Value cards. What is the chance that a hand of "
            "{hand} has exactly {held} of them?",
            deck=deck,
            values=values,
            hand=HAND,
            held=held,
        ),
        _holding(deck, values, held),
        say(
            "Choose the Value cards, choose the rest, and divide by all the hands: {sum}.",
            sum=f"C({values}, {held}) × C({deck - values}, {HAND - held}) ÷ C({deck}, {HAND})",
        ),
        [
            Slip(Hint.PUT_BACK, comb(HAND, held) * each**held * (1 - each) ** (HAND - held)),
            Slip(Hint.EXACTLY, 1 - sum(_holding(deck, values, few) for few in range(held))),
            Slip(Hint.ANY_ORDER, _holding(deck, values, held) / comb(HAND, held)),
        ],
    )


REPLACEMENT = Lesson(
    3,
    marked("Careful and forgetful shooters, and a hand of seven"),
    _DRAWS,
    _predict_replacement,
    _derive_replacement,
    (forgetful_exactly, forgetful_at_least, two_cards, any_parry, exact_hand),
)


# Lesson 6


def _predict_bayes() -> Guess:
    holds, bold = HOLDS / 100, BOLD / 100
    shy = holds * (1 - bold)
    return nearest(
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


def _derive_bayes() -> tuple[Question, ...]:
    strong, shy, bluff = share(HOLDS), 1 - share(BOLD), share(40)
    both, quiet = strong * shy, (1 - strong) * (1 - bluff)
    given = {"holds": HOLDS, "bold": BOLD}
    return (
        Question(
            say(
                "{habit} What is the chance that they hold one and also decline?",
                habit=habit(HOLDS, BOLD),
            ),
            both,
            say("Multiply along the path: {sum}.", sum=f"{strong} × {shy}"),
            [Slip(say("They must hold the card first."), shy)],
        ),
        declines.ask(**given),
        declined.ask(**given),
        declined_twice.ask(**given),
        Question(
            say(
                "Now they learn to bluff: with no strong card, they challenge with chance "
                "{bluff:.0%}. They decline once. What is the chance that they hold a strong card?",
                bluff=float(bluff),
            ),
            both / (both + quiet),
            f"{both} ÷ ({both} + {1 - strong} × {1 - bluff}).",
            [Slip(say("Fewer weak hands decline now."), both / (both + 1 - strong))],
        ),
    )


@problem(strength=(4, 5, 6), lead=(2, 3), cards=((5, 3, 2), (4, 3, 1), (3, 4, 2), (6, 4, 3)))
def one_card(strength: int, lead: int, cards: tuple[int, int, int]) -> Question:
    return Question(
        say(
            "Your total is {total} against a Ghoul of strength {strength}. An opponent challenges "
            "with one card, drawn from {ones} of Value 1, {twos} of Value 2 and {threes} of "
            "Value 3. You have no card to answer with. What is the chance that you still win?",
            total=strength + lead,
            strength=strength,
            ones=cards[0],
            twos=cards[1],
            threes=cards[2],
        ),
        Fraction(sum(cards[: lead - 1]), sum(cards)),
        say(
            "A tie loses, so the Value must be below {lead}. That is {good} of the {cards} cards.",
            lead=lead,
            good=sum(cards[: lead - 1]),
            cards=sum(cards),
        ),
        [
            Slip(Hint.TIE, Fraction(sum(cards[:lead]), sum(cards))),
            Slip(Hint.WEIGH, Fraction(lead - 1, len(cards))),
        ],
    )


def habit(holds: int, bold: int) -> str:
    return say(
        "An opponent holds a strong card with chance {holds:.0%}. With one, they challenge with "
        "chance {bold:.0%}. With none, they never do.",
        holds=holds / 100,
        bold=bold / 100,
    )


@problem(holds=(30, 40, 60, 70), bold=(60, 75, 80, 90))
def declines(holds: int, bold: int) -> Question:
    strong, shy = share(holds), 1 - share(bold)
    return Question(
        say("{habit} What is the chance that they decline?", habit=habit(holds, bold)),
        strong * shy + 1 - strong,
        say(
            "Add the two branches that end in declining: {sum}.",
            sum=f"{strong} × {shy} + {1 - strong}",
        ),
        [Slip(Hint.NOT_EXACTLY, strong * shy), Slip(Hint.NOT_EXACTLY, 1 - strong)],
    )


def _posterior(text: str, strong: Fraction, shy: Fraction, *slips: Slip) -> Question:
    return Question(
        text,
        strong * shy / (strong * shy + 1 - strong),
        say(
            "Before, they hold it with chance p = {prior}. With it, they act like this with chance "
            "q = {shy}, and without it always. So the chance is pq ÷ (pq + 1 − p).",
            prior=str(strong),
            shy=str(shy),
        ),
        [*slips, Slip(_PRIOR, strong), Slip(_RESCALE, strong * shy), Slip(_TURNED, shy)],
    )


@problem(holds=(30, 40, 60, 70), bold=(50, 75, 80, 90))
def declined(holds: int, bold: int) -> Question:
    text = say(
        "{habit} They decline. What is the chance that they hold a strong card?",
        habit=habit(holds, bold),
    )
    return _posterior(text, share(holds), 1 - share(bold))


@problem(holds=(50, 60, 70, 80), bold=(40, 50, 60, 75))
def declined_twice(holds: int, bold: int) -> Question:
    text = say(
        "{habit} They decline twice with the same hand, deciding afresh each time. What is the "
        "chance that they hold a strong card?",
        habit=habit(holds, bold),
    )
    strong, shy = share(holds), 1 - share(bold)
    once = Slip(say("They declined twice. Use both."), strong * shy / (strong * shy + 1 - strong))
    return _posterior(text, strong, shy**2, once)


@problem(deck=(20, 25, 30), threes=(2, 3, 4), bold=(50, 75, 80))
def dealt_and_declined(deck: int, threes: int, bold: int) -> Question:
    text = say(
        "An opponent is dealt {hand} cards from {deck}, of which {threes} are strong. With any "
        "strong card they challenge with chance {bold:.0%}, and with none never. They decline. "
        "What is the chance that they hold a strong card?",
        hand=HAND,
        deck=deck,
        threes=threes,
        bold=bold / 100,
    )
    shy, put_back = 1 - share(bold), 1 - Fraction(deck - threes, deck) ** HAND
    slip = Slip(Hint.PUT_BACK, put_back * shy / (put_back * shy + 1 - put_back))
    return _posterior(text, 1 - _holding(deck, threes, 0), shy, slip)


BAYES = Lesson(
    6,
    marked("What does a declined challenge tell you?"),
    _CHALLENGES,
    _predict_bayes,
    _derive_bayes,
    (one_card, declines, declined, declined_twice, dealt_and_declined),
)
