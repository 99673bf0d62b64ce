"""Actions as people type them and say them."""

import re
from typing import get_args

from ghoulash_lab.engine.notation import Due, game_over, not_their_move, refusal
from ghoulash_lab.errors import MAX_TEXT, NotationError, shown, suggest
from ghoulash_lab.games.last_game.board import SQUARE
from ghoulash_lab.games.last_game.box import STOLEN_FROM, Box
from ghoulash_lab.games.last_game.legal import is_at_any_time, objection
from ghoulash_lab.games.last_game.state import Action, LastGameState, Phase, Verb
from ghoulash_lab.language import marked, say, together

_WANTED: dict[Phase, tuple[tuple[Verb, ...], str]] = {
    "tokens": (("tokens",), marked("say where the tokens lie, as in 'tokens b2 d4 g2'")),
    "start": (("start",), marked("place the next player's Start token, as in 'start a1'")),
    "replenish": (
        ("keep", "discard", "return"),
        marked("replenish, as in 'keep' or 'discard 1 hole'"),
    ),
    "turn": (
        ("go", "resolve", "play", "shift", "end"),
        marked("move or act, as in 'go c5', 'resolve', 'play hole c5', 'shift c5 d7' or 'end'"),
    ),
    "aim": (("aim",), marked("name the square, as in 'aim c5'")),
    "inaction": (("play", "pass"), marked("choose 'play inaction' or 'pass'")),
    "parry": (("play", "pass"), marked("choose 'play parry' or 'pass'")),
    "lay": (("lay", "concede"), marked("fight, as in 'lay 3 2', or 'concede'")),
    "challenge": (("challenge", "pass"), marked("challenge, as in 'challenge 2 1', or 'pass'")),
    "answer": (
        ("lay", "concede"),
        marked("answer the challenge, as in 'lay 3 parry', or 'concede'"),
    ),
    "kit": (("use kit", "leave kit"), marked("choose 'use kit' or 'leave kit'")),
    "pad": (("go", "stay"), marked("name another pad, as in 'go c5', or 'stay'")),
    "reveal": (("reveal", "pass"), marked("reveal a token, as in 'reveal c5', or 'pass'")),
    "discard": (("discard",), marked("choose the cards to discard, as in 'discard 1 hole'")),
    "target": (("aim", "pass"), marked("name the target, as in 'aim c5' or 'aim gray', or 'pass'")),
}

# How many cards and squares each verb takes, as the least and the most. The rest take none.
_CARDS = {
    "discard": (1, MAX_TEXT),
    "return": (1, 1),
    "play": (1, 2),
    "lay": (0, MAX_TEXT),
    "challenge": (1, MAX_TEXT),
}
_SQUARES = {
    "tokens": (1, MAX_TEXT),
    "start": (1, 1),
    "go": (1, MAX_TEXT),
    "shift": (1, 2),
    "play": (0, 1),
    "aim": (1, 1),
    "reveal": (1, 1),
}
_NAMED = marked("cards"), marked("squares"), marked("players")
_FILLERS = {"on", "to", "from", "with", "and"}


def parse_action(box: Box, state: LastGameState, text: str, seat: int | None = None) -> Action:
    """`seat` is who plays it, where a record says so."""
    table = state.table
    if table.actor is None:
        raise game_over(text)
    verbs, wanted = _WANTED[table.phase]
    try:
        action = _read(box, text)
    except NotationError as fault:
        raise Due(table.actor, wanted).unreadable(text, fault.args[0]) from None
    at_any_time = is_at_any_time(box, action)
    if seat is not None and seat != table.actor:
        if not at_any_time:
            raise not_their_move(text, table.actor, seat)
        action = action._replace(by=seat)
    elif action.verb not in verbs and not at_any_time:
        raise Due(table.actor, wanted).out_of_place(text)
    if reason := objection(box, state, action):
        raise refusal(text, reason)
    return action


def _read(box: Box, text: str) -> Action:
    if len(text) > MAX_TEXT:
        raise NotationError(marked("It is too long."))
    line = " ".join(re.split(r"[\s,+]+", text.casefold())).strip()
    verb = next((v for v in get_args(Verb) if f"{line} ".startswith(f"{v} ")), None)
    if verb is None:
        raise NotationError(suggest(line.partition(" ")[0], get_args(Verb)))
    cards, squares, victims = _sorted_words(box, verb, line.removeprefix(verb).split())
    for what, given, (least, most) in (
        (_NAMED[0], cards, _CARDS.get(verb, (0, 0))),
        (_NAMED[1], squares, (0, 0) if verb == "aim" and victims else _SQUARES.get(verb, (0, 0))),
        (_NAMED[2], victims, (0, 1)),
    ):
        if not least <= len(given) <= most:
            few, many = marked("It names too few {things}."), marked("It names too many {things}.")
            raise NotationError(marked(few if len(given) < least else many, things=what))
    cards.sort()
    if verb == "play":
        cards.sort(key=lambda card: box.cards[card].type == "Value")
    return Action(verb, tuple(cards), tuple(squares), victims[0] if victims else None)


def _sorted_words(box: Box, verb: str, words: list[str]) -> tuple[list[str], list[str], list[int]]:
    """The cards, the squares and the seats that the words name."""
    seats = {character.id: seat for seat, character in enumerate(box.characters)}
    cards: list[str] = []
    squares, victims = [], []
    while words:
        # A name may be typed with spaces: "heavy artillery".
        lengths = range(1, min(len(words), 8) + 1)
        length = next((n for n in lengths if "-".join(words[:n]) in box.cards), 1)
        word, words = "-".join(words[:length]), words[length:]
        on_a_player = bool(cards) and box.cards[cards[0]].target == "player"
        if verb in ("play", "aim") and word in seats and (on_a_player or word not in box.cards):
            victims.append(seats[word])
        elif word in box.cards:
            cards.append(word)
        elif word in box.board.xy:
            squares.append(word)
        elif SQUARE.fullmatch(word):
            raise NotationError(marked("The board has no square {square}.", square=word))
        elif word not in _FILLERS:
            known = [card for card in box.cards if (STOLEN_FROM in card) == (STOLEN_FROM in word)]
            raise NotationError(
                marked(
                    "{word} is no card, square or player. {mend}",
                    word=shown(word),
                    mend=suggest(word, [*known, *seats]),
                )
            )
    return cards, squares, victims


_PHRASES = {
    "start": marked("placing the Start token on {end}"),
    "keep": marked("keeping the whole hand"),
    "discard": marked("discarding {cards}"),
    "return": marked("giving back {cards}"),
    "go": marked("moving to {end}"),
    "resolve": marked("meeting the token underfoot"),
    "shift": marked("moving the token on {end}"),
    "play": marked("playing {cards}"),
    "aim": marked("aiming at {end}"),
    "end": marked("ending the turn"),
    "lay": marked("laying {cards}"),
    "concede": marked("conceding"),
    "challenge": marked("challenging with {cards}"),
    "pass": marked("passing"),
    "use": marked("using the kit"),
    "leave": marked("leaving the kit"),
    "stay": marked("staying put"),
    "reveal": marked("revealing the token on {end}"),
}


def in_words(box: Box, text: str) -> str:
    verb, *words = text.split()
    if verb not in _PHRASES:
        return f"“{text}”"
    names = {character.id: character.name for character in box.characters}
    cards = [box.cards[word].title for word in words if word in box.cards]
    targets = [names.get(word, word) for word in words if word not in box.cards]
    phrase = _PHRASES[verb]
    if verb == "shift" and len(targets) > 1:
        phrase = marked("moving the token on {first} to {end}")
    elif verb == "play" and targets:
        phrase = marked("playing {cards} on {first}")
    return say(
        phrase,
        cards=together(cards or [say("no card")]),
        first=targets[0] if targets else "",
        end=targets[-1] if targets else "",
    )


def action_text(box: Box, action: Action) -> str:
    victim = () if action.victim is None else (box.characters[action.victim].id,)
    return " ".join((action.verb, *action.cards, *action.squares, *victim))
