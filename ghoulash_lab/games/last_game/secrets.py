"""What a viewer may know: the view of a position, and positions that fit a view."""

from collections import Counter
from collections.abc import Iterable
from random import Random

from ghoulash_lab.engine.protocol import AnyGame
from ghoulash_lab.engine.viewers import ALL, Viewer
from ghoulash_lab.games.last_game.box import HIDDEN, Box, Cards
from ghoulash_lab.games.last_game.state import LastGameState, Table, Theft
from ghoulash_lab.games.last_game.view import LastGameView, Piles


def build_view(
    game: AnyGame, box: Box, state: LastGameState, table: Table, viewer: Viewer
) -> LastGameView:
    """Built up from nothing, so that a new secret is hidden until it is added here."""
    hand: Cards
    piles: dict[int, Piles]
    if isinstance(viewer, int):
        hand = state.hands[viewer]
        piles = {viewer: (hand, state.discards[viewer], state.wounds[viewer])}
        peeked, loot = {}, state.loot[viewer].copy()
        for number in table.players[viewer].peeked:
            if number in state.faces:
                peeked[number] = state.faces[number]
    elif viewer == ALL:
        hand = ()
        piles = dict(enumerate(zip(state.hands, state.discards, state.wounds, strict=True)))
        peeked = state.faces.copy()
        loot = {theft.number: state.loot[theft.owner][theft.number] for theft in table.thefts}
    else:
        hand, piles, peeked, loot = (), {}, {}, {}
    return LastGameView(
        game, viewer, table.actor, table.phase, table.result, box, table, hand, piles, peeked, loot
    )


def is_on_record(state: LastGameState, seat: int) -> bool:
    """Whether the record of a game holds all that a seat saw at the table."""
    table = state.table
    if table.phase in ("tokens", "start"):
        return set(state.decks[seat]) != {HIDDEN}  # the hand is yet to be drawn from it
    seen = state.hands[seat] + state.discards[seat] + state.wounds[seat]
    face_down = {t.number for stack in table.stacks.values() for t in stack if t.face == HIDDEN}
    peeked = face_down.intersection(table.players[seat].peeked)
    return HIDDEN not in seen + tuple(state.loot[seat].values()) and peeked <= state.faces.keys()


def sample_world(view: LastGameView, rng: Random) -> LastGameState:
    """A position that fits a view, with the secrets filled in at random.

    Cards and tokens are sorted before they are shuffled, so that a stored fresh deal does not rest
    on the order of a file's options.
    """
    table, seats = view.table, range(len(view.table.players))
    state = LastGameState(table.copy(), [], [], [], [], _faces(view, rng), [{} for _ in seats])
    loot = dict(view.loot)
    for seat in seats:
        if seat in view.piles:
            hand, discards, wounds = view.piles[seat]
            deck = tuple(_shuffled(_unseen(view, seat), rng)[: table.deck_sizes[seat]])
        else:
            hand, discards, wounds, deck = _deal(view, seat, loot, rng)
        state.hands.append(hand)
        state.discards.append(discards)
        state.wounds.append(wounds)
        state.decks.append(deck)
    for theft in table.thefts:
        card = loot[theft.number]
        state.loot[theft.owner][theft.number] = state.loot[theft.thief][theft.number] = card
        if theft.thief not in view.piles and theft.place in ("hand", "wounds"):
            piles = state.hands if theft.place == "hand" else state.wounds
            stolen = view.box.stolen_name(card, theft.owner)
            piles[theft.thief] = tuple(sorted((*piles[theft.thief], stolen)))
    return state


def _shuffled(items: Iterable[str], rng: Random) -> list[str]:
    uniform = rng.random
    return sorted(items, key=lambda _: uniform())  # twice as fast as Random.shuffle


def _faces(view: LastGameView, rng: Random) -> dict[int, str]:
    table = view.table
    # At a real table, some may not have been placed yet.
    numbers = [t.number for stack in table.stacks.values() for t in stack if t.face == HIDDEN]
    numbers += range(table.tokens_made, sum(view.box.mix.values()))
    unknown = [number for number in numbers if number not in view.peeked]
    unseen = _shuffled(sorted(view.unseen_tokens().elements()), rng)
    return dict(zip(unknown, unseen, strict=False)) | view.peeked


def _unseen(view: LastGameView, seat: int) -> list[str]:
    counts = dict(view.box.characters[seat].deck)
    for card in view.seen_cards(seat):
        counts[card] -= 1
    cards = []
    for card, count in sorted(counts.items()):
        cards += [card] * count
    return cards


def _deal(
    view: LastGameView, seat: int, loot: dict[int, str], rng: Random
) -> tuple[Cards, Cards, Cards, Cards]:
    """A hidden seat's own hand, discards, wounds and deck. Its stolen cards go into `loot`."""
    table = view.table
    thefts = [theft for theft in table.thefts if theft.owner == seat]
    unseen = _unseen(view, seat)
    wounds: list[str] = []
    hand: list[str] = []
    kept: list[str] = []
    if table.players[seat].reshuffles:
        wounds, kept, unseen = _before_the_reshuffle(view, seat, thefts, unseen, rng)
        drawn = table.players[seat].reshuffles[-1].size - table.deck_sizes[seat]
        held = max(0, table.own_cards(seat) - drawn)
        hand, kept = kept[:held], kept[held:]
    unseen = _shuffled(unseen, rng)
    deck, rest = unseen[: table.deck_sizes[seat]], unseen[table.deck_sizes[seat] :]
    if kept:
        rest = _shuffled(rest + kept, rng)
    for pile, size in ((hand, table.own_cards(seat)), (wounds, table.own_wounds(seat))):
        pile += [rest.pop() for _ in range(size - len(pile))]
    returned = []
    for theft in thefts:
        if theft.place == "deck":
            if theft.number not in loot:
                loot[theft.number] = rng.choice(unseen or table.played[seat] or [HIDDEN])
            continue
        if theft.number not in loot:
            loot[theft.number] = rest.pop()
        elif loot[theft.number] == HIDDEN:
            rest.pop()
        if theft.place == "discards":
            returned.append(loot[theft.number])
    return tuple(sorted(hand)), (*rest, *returned), tuple(wounds), tuple(deck)


def _before_the_reshuffle(
    view: LastGameView, seat: int, thefts: list[Theft], unseen: list[str], rng: Random
) -> tuple[list[str], list[str], list[str]]:
    """Split the unseen cards: wounds that missed the reshuffle, others that did, and the rest.

    The cards known to have been in the discard pile cannot be among those that stayed out.
    """
    reshuffles, whole = view.table.players[seat].reshuffles, view.box.characters[seat].deck
    latest = reshuffles[-1]
    returned = [view.loot.get(t.number, HIDDEN) for t in thefts if t.place == "deck"]
    shuffled_in = Counter([*latest.played, *(card for card in returned if card != HIDDEN)])
    seen, left = Counter(view.seen_cards(seat)), Counter(unseen)
    deck_size = view.table.deck_sizes[seat]

    # Some of the cards seen since had stayed out too: their fair share, or as many as must have.
    outside = sum(whole.values()) - latest.size - latest.wounds
    drawn, shown = latest.size - deck_size, seen.total()
    strangers = seen - shuffled_in
    share = int(shown * outside / max(1, outside + drawn) + rng.random())
    must = max(shown - drawn, strangers.total() - (latest.size - shuffled_in.total()))
    either = ((Counter(whole) - shuffled_in) & seen) - strangers
    order = _shuffled(strangers.elements(), rng) + _shuffled(sorted(either.elements()), rng)
    old = order[: min(outside, max(share, must))]
    still_in = shuffled_in - (seen - Counter(old))

    def take(count: int, spoken_for: Counter[str]) -> list[str]:
        if count <= 0:
            return []
        cards = _shuffled((left - spoken_for).elements(), rng)[:count]
        left.subtract(cards)
        return cards

    wounds: list[str] = []
    for index, reshuffle in enumerate(reshuffles):
        spoken_for = still_in
        for later in reshuffles[index:-1]:
            spoken_for = spoken_for | (Counter(later.played) - seen)
        wounds += take(reshuffle.wounds - len(wounds), spoken_for)
    kept = take(min(outside - len(old), left.total() - deck_size), still_in)
    return wounds, kept, list(left.elements())
