"""How to play The Last Game, with the cards and the characters of any box."""

from collections.abc import Iterator

from ghoulash_lab.engine.facts import Facts
from ghoulash_lab.games.last_game.box import HIDDEN, MARK, Box, Card, Face
from ghoulash_lab.games.last_game.drawing import art
from ghoulash_lab.games.last_game.options import kind_of
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import again, counted, marked, say, together
from ghoulash_lab.provenance import Provenance
from ghoulash_lab.scene import cards, parts
from ghoulash_lab.scene.guide import (
    Glimpse,
    Line,
    Picture,
    Section,
    capital,
    drawn,
    pane,
    sentences,
)
from ghoulash_lab.scene.model import Group

# What a card's own few words leave out.
_MORE = {
    "hole": marked("Whoever is there falls in, and the Hole stays."),
    "debris": marked("The Debris stays on its square. Add a Value card for that many more wounds."),
    "steal": marked("A stolen card bears its owner’s name, and goes back once it is spent."),
    "parry": marked("Play it against a challenge, or against a Value card added to Debris."),
    "match": marked("In your own battle, your Initial Combat goes up to the Ghoul’s strength."),
    "peek": marked("Only you see what it is, and it stays face down."),
    "inaction": marked("Play it as the Action is announced, and the Action does nothing."),
    "hop": marked("Play it before you move."),
    "sprint": marked("Play it before you move."),
}
_SPECIALTIES = {
    "near-tokens": marked("May also move tokens on the tile where they stand."),
    "marked-cards": marked("Their starred Value cards count for more against Ghouls."),
    "two-actions": marked("May give up the move to play a second Action card."),
    "reveal": marked("May turn up a token on their tile for each Specialty card that they play."),
    "none": marked(""),
}


def goal(box: Box) -> str:
    return marked(
        "Beat Ghouls to be the first with {points}.", points=counted(box.goal, "Victory Point")
    )


def guide(box: Box, facts: Facts, glimpse: Glimpse) -> Iterator[Section]:
    def is_challenged(view: LastGameView) -> bool:
        return view.phase == ("answer" if box.challengers and box.challenge_size else "lay")

    def is_fighting(view: LastGameView) -> bool:
        return view.battle is not None

    # The field, the players' panels and the battle, from the top down.
    scene = glimpse(is_challenged) or glimpse(is_fighting)
    field, panels, stage = (pane(scene, n) for n in range(3))
    opening = [
        Line(say(goal(box)), "goal"),
        Line(
            say(
                "The Ghouls hide among {tokens}, face down. Walk onto one to turn it up, and "
                "fight with the cards in your hand.",
                tokens=counted(sum(box.mix.values()), "token"),
            ),
            "ghouls.*.tokens holes kits debris briefings",
        ),
        Line(
            say("The board is made of square tiles, and its thick lines are walls."),
            "board tiles.*",
            about="map",
        ),
        Line(
            say("To begin, each player picks a square on the rim where the next player starts."),
            about="start",
        ),
    ]
    yield Section(say("The goal"), opening, field)
    yield Section(say("A turn"), [*_turn(box)], is_numbered=True, about="turn")
    yield Section(say("A battle"), [*_battle(box)], stage, is_numbered=True, about="battle")
    yield Section(say("How it ends"), [*_ending(box)], about="ending")
    held = {box.cards[name].effect for each in box.characters for name in each.deck}
    dropped = [effect for effect in ("hole", "debris") if effect in held]
    in_play = dict.fromkeys((HIDDEN, *box.mix, *box.pads, *dropped))
    yield Section(
        say("The tokens"), [token_line(box, box.faces[name]) for name in in_play], is_folded=True
    )
    yield Section(say("The cards"), [*_cards(box)], is_folded=True)
    yield Section(say("The characters"), [*_characters(box, facts)], is_folded=True)
    yield Section(say("Signs and figures on the board"), [*_figures(box)], panels, is_folded=True)


def _turn(box: Box) -> Iterator[Line]:
    yield Line(
        say(
            "Discard any cards that you do not want, and draw until you hold {cards} of your own.",
            cards=counted(box.hand_size, "card"),
        ),
        "hand_size",
        about="replenish",
    )
    yield Line(
        say(
            "Walk as many squares as your character’s Movement, or fewer, but not "
            "diagonally. A token or another player stops you, and you must face a token "
            "that you stop on."
        )
    )
    yield Line(
        say(
            "Before or after you walk, you may take one Action. Play an Action card, or "
            "slide a face-down token up to {squares}, keeping off your own tile. A rival "
            "on whom it lands must face it.",
            squares=counted(box.token_steps, "square"),
        ),
        "token_steps",
        about="action",
    )


def _battle(box: Box) -> Iterator[Line]:
    yield Line(
        say(
            "The number on a Ghoul is its strength. Lay Value cards, and add your "
            "character’s Initial Combat to them."
        ),
        about="strength",
    )
    yield Line(
        say(
            "Your total must at least match the strength. If it cannot, concede."
            if box.ties_win
            else "Your total must be more than the strength: a tie loses. If it cannot be, concede."
        ),
        "ties_win",
        about="total",
    )
    if box.challengers and box.challenge_size:
        most = counted(box.challenge_size, "Value card")
        challenge = say(
            "One rival may challenge you with up to {cards}, to lower your total by that much.",
            cards=most,
        )
        if box.challengers > 1:
            challenge = say(
                "Up to {count} rivals may each challenge you with up to {cards}, to lower "
                "your total by that much.",
                count=box.challengers,
                cards=most,
            )
        yield Line(challenge, "challengers challenge_size", about="challenge")
        yield Line(
            say("You may answer once, with more Values or Parries. So hold some back."),
            about="answer",
        )
    else:
        yield Line(
            say("In this game, nobody may challenge you."),
            "challengers challenge_size",
            about="challenge answer",
        )
    loss = say("Lose, and you take a wound for each of those points.")
    if box.loss_wounds is not None:
        loss = say("Lose, and you take {wounds}.", wounds=counted(box.loss_wounds, "wound"))
    yield Line(
        sentences(
            say("Win, and you score the Ghoul’s points."),
            loss,
            say("A Ghoul that wins stays under you. Next turn, fight it again or walk away."),
        ),
        "loss_wounds",
    )


def _ending(box: Box) -> Iterator[Line]:
    yield Line(
        say(
            "The first with {points} wins. If the Ghouls and face-down tokens run out "
            "first, the living player with most points does.",
            points=counted(box.goal, "Victory Point"),
        ),
        "goal",
        picture=_icon("crown"),
        ruling=Provenance.INFERRED,
        about="ending:goal",
    )
    yield Line(
        say(
            "Each wound takes a random card from your hand. You die when your wounds "
            "reach your character’s Health."
        ),
        picture=_icon("wound"),
        about="meter",
    )
    dead = say(
        "The dead lose their piece and their points, and cannot win. But they still "
        "take turns: they draw cards, take Actions and challenge the living."
        if box.dead_play_on
        else "The dead are out of the game, and take no more turns."
    )
    yield Line(dead, "dead_play_on", picture=_icon("skull"), about="dead")


def _icon(name: str) -> Picture:
    return drawn(parts.icon(name, 0, 0, 90))


def token_line(box: Box, face: Face) -> Line:
    options, amount = f"items.{face.name}.*", face.amount
    match face.effect:
        case "hidden":
            words = say(
                "Stop on it to turn it up, and face what it is. Where tokens are piled up, you "
                "face one a turn, from the top."
            )
        case "ghoul":
            words = say(
                "Beat it with a total of {total} or more, for {points}. Losing costs {wounds}.",
                wounds=counted(box.cost_of_losing(face.points), "wound"),
                points=counted(face.points, "Victory Point"),
                total=box.to_beat(amount),
            )
            options = f"ghouls.{amount}.* ties_win loss_wounds"
        case "hole":
            words = say(
                "Your turn ends. Until your next, you can play no card, even to defend yourself."
            )
            options = "holes"
        case "debris":
            words = say(
                "You take {wounds}, each time that you step there.",
                wounds=counted(box.debris_wounds, "wound"),
            )
            options = "debris debris_wounds"
        case "first-aid":
            words = say("It heals all your wounds, once. If you leave it, anyone may use it later.")
            options = "kits"
        case "firepower":
            words = say("Adds {amount} to your Initial Combat", amount=amount) + "."
        case "charm":
            words = say(
                "The next time that you are wounded, it stops up to {wounds}. Then it is gone.",
                wounds=counted(amount, "wound"),
            )
        case "pad":
            words = say("Takes you to another pad") + "."
    count = box.mix.get(face.name) or box.pads.count(face.name)
    title = capital(again(face.title)) + (f" · {counted(count, 'token')}" if count else "")
    return Line(
        words, options, title, drawn(art.token(face, 0, 0, 96)), about=f"token:{face.effect}"
    )


def _cards(box: Box) -> Iterator[Line]:
    yield Line(
        say(
            "Each character has a deck. Green cards are Values. Orange ones use your "
            "Action. Blue ones are Rescues, which protect you on anyone’s turn."
        ),
        about="colours",
    )
    yield Line(
        say(
            "Purple ones are a character’s Specialty cards. One with no second label is "
            "free, and can be played whenever you are asked anything."
            if box.specialties_any_time
            else "Purple ones are a character’s Specialty cards. One with no second label is "
            "free, in your own turn."
        ),
        "specialties_any_time",
        about="colours free",
    )
    dealt = [
        card
        for card in box.cards.values()
        if any(card.name in each.deck for each in box.characters)
    ]
    if numbers := sorted(
        (card for card in dealt if card.name.isdecimal()), key=lambda card: card.amount
    ):
        yield _plain_values(box, numbers)
    if starred := [card for card in dealt if card.marked]:
        yield _starred(box, starred)
    named = (card for card in dealt if not card.name.removesuffix(MARK).isdecimal())
    yield from (card_line(box, card) for card in sorted(named, key=lambda card: card.specialty))


def card_line(box: Box, card: Card) -> Line:
    card = box.cards[card.plain]
    if card.name.removesuffix(MARK).isdecimal() and not card.riders:
        line = _starred(box, [card]) if card.marked else _plain_values(box, [card])
        # How many of them a deck has is beside the point here.
        return line if card.marked or card.specialty else line._replace(options="")
    face, more = art.card_face(box, card.name, 0), ""
    if not card.deeds and card.deed.who == "player" and card.effect in _MORE:
        more = say(_MORE[card.effect])
    options = f"cards.{card.name}.*" + " cancel_any_action" * (card.effect == "inaction")
    words = sentences(f"{face.kind}:" * bool(face.kind), f"{face.rule}.", more)
    if card.target == "square":
        options += " card_reach debris_wounds"
        if box.card_reach is not None:
            words += " " + say(
                "It reaches only {squares} from you.", squares=counted(box.card_reach, "square")
            )
    about = "rescue" if card.type == "Rescue" else ""
    return Line(words, options, face.title, _small(box, card), about=about)


def _plain_values(box: Box, numbers: list[Card]) -> Line:
    words = say("Its number adds to your total in a battle, or comes off a rival’s in a challenge.")
    title = say("Value {number}", number=together([card.name for card in numbers]))
    return Line(
        words,
        "deck.[0-9]* characters.*.cards.[0-9]*",
        title,
        _small(box, numbers[0]),
        about="values",
    )


def _starred(box: Box, starred: list[Card]) -> Line:
    seats = range(len(box.characters))
    if owners := dict.fromkeys(box.characters[seat].name for seat in seats if box.bonus_for(seat)):
        words = say(
            "A starred card. Laid against a Ghoul by {who}, it counts {bonus} more. "
            "Otherwise it is a plain Value card.",
            who=together(owners),
            bonus=box.marked_bonus,
        )
    else:
        words = say("A starred card. In this game, the star adds nothing.")
    title = say("Value {number}", number=together([card.name for card in starred]))
    return Line(words, "marked_bonus characters.*.marked.*", title, _small(box, starred[0]))


def _small(box: Box, card: Card) -> Picture:
    return drawn(Group((cards.small_card(art.card_face(box, card.name, 0), 0, 0),), scale=2.45))


def _characters(box: Box, facts: Facts) -> Iterator[Line]:
    for seat, character in enumerate(box.characters):
        words = [
            say(
                "Initial Combat {combat}, Movement {movement}, Health {health}.",
                combat=character.combat,
                movement=character.movement,
                health=character.health,
            ),
            say(_SPECIALTIES[character.specialty]),
        ]
        if character.hand_size != box.hand_size:
            words.append(say("Holds {cards}.", cards=counted(character.hand_size, "card")))
        if character.points:
            words.append(
                say("Starts with {points}.", points=counted(character.points, "Victory Point"))
            )
        own = [name for name in character.deck if box.cards[name].specialty]
        if own:
            words.append(
                say(
                    "Specialty cards: {cards}.",
                    cards=together([art.card_face(box, name, seat).title for name in own]),
                )
            )
        kind, portrait = kind_of(character, facts), drawn(art.portrait(character, seat, 0, 0, 100))
        yield Line(
            sentences(*words),
            f"characters.{kind}.* left_out.{kind}",
            character.name,
            portrait,
            about=f"character:{seat}",
        )


def _figures(box: Box) -> Iterator[Line]:
    yield Line(say("A player’s piece, with their number."), picture=drawn(parts.piece(0, size=76)))
    yield Line(
        say("Victory Points so far, of the {goal} that win.", goal=box.goal),
        picture=_icon("splat"),
        about="points",
    )
    yield Line(
        say(
            "One box is crossed for each wound, and the figure says how many more would "
            "kill. Below it are the sizes of the hand, the deck and the discards."
        ),
        picture=_icon("wound"),
        about="meter",
    )
    yield Line(
        say(
            "The points and the wounds that a token within reach brings on average, and "
            "the chance that it kills you."
        ),
        title=say("Step on it: forecast"),
        about="forecast",
    )
    yield Line(
        say(
            "The first chance in a battle goes by how these rivals have played so far. "
            "The second supposes that whoever can hurt you most will challenge."
        ),
        title=say("The chance to win a battle"),
        about="odds",
    )
    yield Line(
        say(
            "A forecast guesses at your rivals’ hidden cards, and at how readily they "
            "challenge, from how they have played so far."
        ),
        title=say("As this table plays"),
        about="table",
    )
    yield Line(
        say("The cards to throw away for the best chance against your next Ghoul."),
        title=say("Best discard"),
        about="best",
    )
    yield Line(
        say("An estimate from what can be seen, if everyone played like the expert bot."),
        title=say("Chance to win the game"),
        about="chances",
    )
