"""Actions as a commentator says them."""

from ghoulash_lab.games.last_game.box import Box
from ghoulash_lab.language import marked, say, together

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
