"""A position read from a view, and from nothing else."""

from collections import Counter
from collections.abc import Iterator, Mapping, Set
from itertools import takewhile

from ghoulash_lab.bots import bot_name
from ghoulash_lab.errors import OptionError, shown
from ghoulash_lab.games.last_game.battle import initial_combat
from ghoulash_lab.games.last_game.belief import GUESSES, style_of
from ghoulash_lab.games.last_game.board import SQUARE
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Card, Character, Face
from ghoulash_lab.games.last_game.odds import rivals
from ghoulash_lab.games.last_game.odds.cards import MATCH, Deck, Draw, Hand, kind_of, plain
from ghoulash_lab.games.last_game.odds.fight import TABLE, Challenge, Opponent, Supply, ghouls_among
from ghoulash_lab.games.last_game.odds.position import Position, Question, Target
from ghoulash_lab.games.last_game.odds.reach import Reach, Thing, uncounted
from ghoulash_lab.games.last_game.state import Battle
from ghoulash_lab.games.last_game.tasks import reached
from ghoulash_lab.games.last_game.view import LastGameView
from ghoulash_lab.language import marked
from ghoulash_lab.provenance import Assumption, Guesswork, Provenance

_CHALLENGERS = {
    "none": "nobody challenges",
    "first": "the first opponent with a Value card plays its best challenge",
    "strongest": "the opponent who can take off most plays its best challenge",
    TABLE: "each opponent challenges as the bot of its style would",
}


def battle_under_way(view: LastGameView) -> Battle | None:
    battle = view.table.battle
    return battle if battle and battle.won is None else None


def seat_asked_about(view: LastGameView) -> int:
    """The viewer. For one who sees all, the fighter or else the mover."""
    if isinstance(view.viewer, int):
        return view.viewer
    battle = battle_under_way(view)
    return battle.fighter if battle else view.mover


def _hand_of(view: LastGameView, seat: int) -> tuple[list[str], Counter[int]]:
    """The cards that the viewer knows, and how many others are from each seat's deck."""
    cards = view.box.cards
    in_view = view.piles[seat][0] if seat in view.piles else ()
    known = [name for name in in_view if name != HIDDEN and cards[name].owner is None]
    unknown = Counter({seat: view.table.own_cards(seat) - len(known)})
    for theft in view.table.stolen_by(seat):
        if (name := view.loot.get(theft.number, HIDDEN)) == HIDDEN:
            unknown[theft.owner] += 1
        else:
            known.append(name)
    return known, +unknown


def possible_cards(view: LastGameView, seat: int) -> list[Card]:
    known, unknown = _hand_of(view, seat)
    unseen = (name for owner in unknown for name in view.unseen_cards(owner))
    return [view.box.cards[name] for name in (*known, *unseen)]


def possible_hand(view: LastGameView, seat: int, bonus: int = 0) -> tuple[Draw, ...]:
    """A hand as the viewer knows it. Each unknown card is any of its deck that is unseen."""
    cards, (known, unknown), draws = view.box.cards, _hand_of(view, seat), []
    for owner, size in unknown.items():
        unseen = view.unseen_cards(owner).items()
        draws.append(Draw(Deck.of((kind_of(cards[n], bonus), count) for n, count in unseen), size))
    if known or not draws:
        draws.append(Draw.known(kind_of(cards[name], bonus) for name in known))
    return tuple(draws)


class Viewed(Position):
    """With `fighting`, the battle under way: its laid cards count, and who has passed is out.

    With `onlooker` it is the fighter's position, whose hand is then only the cards laid.
    """

    def __init__(
        self,
        view: LastGameView,
        model: str = "strongest",
        fighting: bool = False,
        onlooker: bool = False,
    ) -> None:
        self.view = view
        self.facts = view.game.facts
        self.battle = battle = battle_under_way(view) if fighting else None
        self.seat = seat = battle.fighter if battle and onlooker else seat_asked_about(view)
        if not onlooker:
            self._check(fighting)
        box, player = view.box, view.table.players[seat]
        self.profile = f"characters.{self.character.id}"
        if f"{self.profile}.combat" not in self.facts:
            self.profile = self.profile.rpartition("-")[0]  # a second Lake is "lake-2"
        self.reach = Reach(box.house_rules, seat, len(box.characters), self._standings())
        self.begun, self.challenged = bool(battle), bool(battle and battle.challenge)
        self.combat = initial_combat(box, view.table, seat)
        start = () if view.table.turns else self.every("setup")
        self.combat += self.reach.combat([*start, ("battle-start", seat)])
        if battle:
            self.combat = battle.combat
        self.marked_bonus = box.bonus_for(seat)
        # A matching card that is laid has done its work on the battle's Initial Combat.
        laid = [
            card for card in map(self.held, battle.laid if battle else ()) if card.kind != MATCH
        ]
        self.hand = Hand.of([*map(self.held, () if onlooker else view.piles[seat][0]), *laid])
        self.hand_size, self.wounds = self.character.hand_size, player.wounds
        items = (box.faces[item] for item in player.items)
        self.charm = next((item.amount for item in items if item.effect == "charm"), 0)
        self.challenge = self._challenge(model)

    def _standings(self) -> dict[str, tuple[int, ...]]:
        rules, table = self.box.house_rules, self.view.table
        if not rules or any(rule.deed.effect == "points" for rule in rules):
            return {}
        return {who: reached(table, who, self.seat) for who in ("leader", "last")}

    def _check(self, fighting: bool) -> None:
        view, name = self.view, self.character.name
        if self.seat not in view.piles:
            raise OptionError(
                f"The {view.viewer} view shows no hand. Pass a seat's, such as match.view(0)."
            )
        if fighting and not self.battle:
            raise OptionError(
                "No battle is under way in this view. Give a strength, a square or 'face-down'."
            )
        if self.battle and self.battle.fighter != self.seat:
            raise OptionError(
                f"Seat {self.seat} cannot see the fighter's hand. Pass the view of seat "
                f"{self.battle.fighter}, or give a strength to ask about {name}'s own hand."
            )
        if view.table.players[self.seat].dead:
            raise OptionError(f"{name} is dead, and fights no more. Pass another seat's view.")
        if any(card.startswith(HIDDEN) for card in view.piles[self.seat][0]):
            raise OptionError(f"Some of {name}'s cards are unknown in this view. Type the hand.")

    def _challenge(self, model: str) -> Challenge:
        view = self.view
        if self.battle and self.battle.challenge:
            return Challenge.named(tuple(view.box.cards[n].amount for n in self.battle.challenge))
        opponents = []
        for seat in self._asked():
            if model in ("first", "strongest") and rivals.is_believed(view, seat):
                opponents.append(rivals.holding(view, seat))
                continue
            draws = (Draw(deck.for_challenges(), size) for deck, size in possible_hand(view, seat))
            opponents.append(Opponent(tuple(draws), view.box.characters[seat].name))
        return Challenge(
            model, tuple(opponents), view.box.challenge_size * bool(view.box.challengers)
        )

    def _asked(self) -> tuple[int, ...]:
        table = self.view.table
        if self.battle and table.phase == "challenge" and table.actor is not None:
            return (table.actor, *filter(table.can_react, table.waiting))
        if self.battle and table.phase == "answer":
            return ()
        return tuple(filter(table.can_react, table.after(self.seat)))

    def forecast(self, ghoul: Face, question: Question) -> Challenge:
        if question == "run":
            raise OptionError("A forecast is for the next battle only. Choose another challenge.")
        is_laid = self.battle and self.view.phase == "challenge"
        hand = () if is_laid or question == "draw" else self.view.piles[self.seat][0]
        return rivals.forecast(
            self.view, self.seat, ghoul, self.combat, self._asked(), hand, bool(is_laid)
        )

    def card(self, name: str) -> Card:
        return self.box.cards[name]

    def own_cards(self, question: Question) -> list[Card]:
        """Without those laid, which have done all that they do."""
        to_come = self.character.deck if question in ("draw", "run") else ()
        return [*possible_cards(self.view, self.seat), *map(self.card, to_come)]

    def rival_cards(self) -> Iterator[tuple[int, Card]]:
        table = self.view.table
        for seat in filter(table.can_react, table.after(self.seat)):
            yield from ((seat, card) for card in possible_cards(self.view, seat))

    def refuse_unsettled(self, question: Question, things: Set[Thing]) -> None:
        table, busy = self.view.table, marked("No odds until this is settled")
        for task in table.tasks:
            rules = [self.box.house_rules[place].text for place in task.chain]
            what = f"the house rule “{rules[-1]}”" if rules else "a card"
            raise uncounted(f"{what} while it is being carried out", busy, "Ask again afterwards")
        if not table.turns:
            self.reach.refuse_rules(self.every("setup"), things)
        if question == "run" and table.players[self.seat].boosts.next_combat:
            raise uncounted("Initial Combat that lasts for only one battle", busy)
        if self.challenged and table.phase == "challenge":
            raise self.too_many_challengers()

    @property
    def box(self) -> Box:
        return self.view.box

    @property
    def character(self) -> Character:
        return self.box.characters[self.seat]

    def supply(self) -> Supply:
        _, face_down, _ = self.view.piles[self.seat]
        pile = Counter(self.view.table.played[self.seat] + face_down)
        # At a real table, a discard that was never named is among the unseen cards already.
        del pile[HIDDEN]
        deck = self.view.unseen_cards(self.seat)
        return Supply(self.deck_of(deck), self.deck_of(pile), self.hand_size)

    def unseen_tokens(self) -> Mapping[str, int]:
        return self.view.unseen_tokens()

    def usual_target(self) -> Target:
        """The Ghoul that the player fights or stands on, or else any that is left."""
        view = self.view
        under = self.battle.token if self.battle else view.table.next_layer(self.seat)
        if under and view.face(under).effect == "ghoul":
            return Target.showing(view.face(under))._replace(peeked=under.face == HIDDEN)
        return self.any_left()

    def any_left(self) -> Target:
        view = self.view
        left = view.unseen_tokens()
        left.update(view.face(token).name for stack in view.stacks.values() for token in stack)
        return Target(
            ghouls_among(self.tokens_of(left)), marked("one of the Ghouls left"), hidden=True
        )

    def target(self, token: object, option: str) -> Target:
        """A square names the token that the player would meet there."""
        if not isinstance(token, str) or not SQUARE.fullmatch(square := plain(token)):
            return super().target(token, option)
        table = self.view.table
        met = table.passed[self.seat] if square == table.squares[self.seat] else ()
        layers = [one for one in reversed(table.stacks.get(square, ())) if one.number not in met]
        if not layers:
            raise OptionError(f"There is no token to meet on {shown(token)}. See view.stacks.")
        face = self.view.face(layers[0])
        target = self.face_down() if face.effect == "hidden" else Target.showing(face)
        debris = len(list(takewhile(lambda layer: layer.face == "debris", layers[1:])))
        title = f"{target.title} on {square}"
        return target._replace(title=title, debris_below=debris, peeked=layers[0].face == HIDDEN)

    def holding(self) -> str:
        return super().holding() + (
            " (with those laid)" if self.battle and self.battle.laid else ""
        )

    def combat_assumed(self) -> Iterator[Assumption]:
        yield from super().combat_assumed()
        if items := self.view.table.players[self.seat].items:
            yield from self.assumed(*(f"items.{item}.amount" for item in items))

    def opponents_assumed(self) -> Iterator[Assumption]:
        challenge = self.challenge
        if challenge.opponents and challenge.size:
            yield Assumption(_CHALLENGERS[challenge.model], Provenance.STAND_IN)
        draws = (draw for opponent in challenge.opponents for draw in opponent.draws)
        if challenge.possible and (
            challenge.model == TABLE or any(o.believed for o in challenge.opponents)
        ):
            styles = (style_of(self.view, seat) for seat in self._asked())
            names = dict.fromkeys(
                bot_name(each) if each else "a mix learned from this game" for each in styles
            )
            guess = (
                f"{GUESSES} guesses at each hidden hand, weighed by the styles: {', '.join(names)}"
            )
            yield Guesswork(guess, Provenance.STAND_IN)
            yield Assumption("the opponents' decks", self.source("deck.*", "characters.*.cards.*"))
        elif challenge.possible and any(size < deck.size for deck, size in draws):
            guess = "each hidden hand is a random draw from the cards unseen in this view"
            yield Assumption(guess, Provenance.STAND_IN)
            yield Assumption("the opponents' decks", self.source("deck.*", "characters.*.cards.*"))
        yield from self.assumed("challenge_size")
