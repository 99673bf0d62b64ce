"""Actions as people type them and say them."""

from ghoulash_lab.engine.notation import game_over
from ghoulash_lab.errors import IllegalActionError, NotationError, shown, suggest
from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.cave import LETTERS, space_name, space_named, wall_letters
from ghoulash_lab.games.vast.move_and_act import objection, unlisted_actions
from ghoulash_lab.games.vast.options import Card, Rules
from ghoulash_lab.games.vast.rules import legal_actions
from ghoulash_lab.games.vast.state import ATTACK, MOVEMENT, UNAIDED, Action, Phase, VastTable, Verb
from ghoulash_lab.language import marked, say

_TO_A_SPACE = (
    *(Verb.START, Verb.GO, Verb.BLINK, Verb.VANISH),
    *(Verb.SKITTER, Verb.PLACE, Verb.REMOVE, Verb.PUSH),
)
_WITH_DICE = {Verb.SET: (1,), Verb.REROLL: (0, 1), Verb.CHOOSE: (1, 2)}
_WITH_A_CARD = (Verb.PICK, Verb.KEEP, Verb.SPEND)
_LAST_WORDS = {
    Verb.GO: (UNAIDED,),
    Verb.BOOST: (MOVEMENT, ATTACK),
    Verb.FLARE: tuple(words.DRAGON_FACES),
}
_EXAMPLES = {
    **{verb: f"{verb} 2N1E" for verb in _TO_A_SPACE},
    **{verb: f"{verb} chase" for verb in _WITH_A_CARD},
    Verb.SET: "set 6",
    Verb.REROLL: "reroll 2",
    Verb.CHOOSE: "choose 5 3",
    Verb.WALLS: "walls NE",
    Verb.BOOST: "boost movement",
}
_SPOKEN = {
    Verb.BEGIN: marked("laying out the Cave"),
    Verb.START: marked("starting on {what}"),
    Verb.ROLL: marked("rolling the dice"),
    Verb.SET: marked("setting a die to {what}"),
    Verb.REROLL: marked("rerolling the {what}"),
    Verb.ACCEPT: marked("letting the roll stand"),
    Verb.DRAW: marked("drawing from the deck"),
    Verb.PICK: marked("picking {what} from the deck"),
    Verb.KEEP: marked("keeping {what}"),
    Verb.CHOOSE: marked("choosing {what}"),
    Verb.GO: marked("moving to {what}"),
    Verb.BLINK: marked("jumping to {what}"),
    Verb.VANISH: marked("spending Blink to jump to {what}"),
    Verb.FLARE: marked("using Flare"),
    Verb.SCOUR: marked("looking at the tile underfoot"),
    Verb.REVEAL: marked("revealing the tile underfoot"),
    Verb.WALLS: marked("turning the walls to {what}"),
    Verb.COLLECT: marked("collecting the Treasure"),
    Verb.SMASH: marked("smashing the Crystal"),
    Verb.SKITTER: marked("skittering to {what}"),
    Verb.SPEND: marked("spending {what}"),
    Verb.BOOST: marked("spending a Boost die"),
    Verb.END: marked("ending the turn"),
    Verb.PLACE: marked("placing the tile at {what}"),
    Verb.REMOVE: marked("removing {what}"),
    Verb.PUSH: marked("stepping off to {what}"),
}


def action_text(action: Action) -> str:
    verb, space, dice, card, walls, word = action
    parts = (verb, space and space_name(space), *dice, card, wall_letters(walls), word)
    return " ".join(str(part) for part in parts if part)


def _read_action(text: str) -> Action:
    """What the text says, legal or not."""
    first, *rest = text.casefold().replace(",", " ").split() or [""]
    first = "go" if first == "move" else first
    if first not in list(Verb):
        mend = suggest(first, map(str, Verb))
        raise NotationError(marked("{action} is no action. {mend}", action=shown(text), mend=mend))
    verb = Verb(first)
    word = rest.pop() if rest and rest[-1] in _LAST_WORDS.get(verb, ()) else ""
    only = rest[0] if len(rest) == 1 else ""
    action = None
    if verb in _TO_A_SPACE:
        action = Action(verb, space, word=word) if (space := space_named(only)) else None
    elif verb in _WITH_A_CARD:
        action = Action(verb, card=Card(only)) if only in list(Card) else None
    elif verb in _WITH_DICE:
        if len(rest) in _WITH_DICE[verb] and all(die in list("123456789") for die in rest):
            action = Action(verb, dice=tuple(sorted(map(int, rest), reverse=True)))
    elif verb is Verb.WALLS:
        walls = sum(side for side, letter in LETTERS.items() if letter in only.upper())
        action = Action(verb, walls=walls) if 0 < walls.bit_count() == len(only) else None
    elif not rest and (word or verb is not Verb.BOOST):
        action = Action(verb, word=word)
    if action is None:
        example = _EXAMPLES.get(verb, str(verb))
        raise NotationError(
            marked(
                "Cannot read {action}. Write it like {example!r}.",
                action=shown(text),
                example=example,
            )
        )
    return action


def parse_action(rules: Rules, table: VastTable, text: str) -> Action:
    action, legal = _read_action(text), legal_actions(rules, table)
    if action in legal or action in unlisted_actions(rules, table):
        return action
    if not legal:
        raise game_over(text)
    alike = [other for other in legal if other.verb is action.verb] or legal
    choices = ", ".join(repr(action_text(other)) for other in alike[:8])
    reason = objection(rules, table, action) if table.phase is Phase.ACT else ""
    raise IllegalActionError(
        marked(
            "Cannot play {action}: {reason}. Choose from {choices}"
            if reason
            else "Cannot play {action} now. Choose from {choices}",
            action=shown(text),
            reason=reason,
            choices=choices + (", …" if len(alike) > 8 else "."),
        )
    )


def in_words(text: str) -> str:
    verb, space, dice, card, walls, word = _read_action(text)
    if verb is Verb.REROLL and not dice:
        return say("rerolling the Dragon die")
    if verb is Verb.FLARE and word:
        return say("spending Cheat on a Flare of {what}", what=words.DRAGON_FACES[word])
    if len(dice) == 2:
        return say(
            "taking {movement} movement and {attack} attack", movement=dice[0], attack=dice[1]
        )
    what = words.CARDS[card] if card else words.space_words(space) if space else ""
    return say(_SPOKEN[verb], what=what or words.numbers(dice) or words.side_words(walls))
