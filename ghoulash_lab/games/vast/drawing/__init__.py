"""The solo game's view as a scene."""

from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.vast import words
from ghoulash_lab.games.vast.cave import ENTRANCE, space_name
from ghoulash_lab.games.vast.drawing.cave import draw_cave, draw_ending
from ghoulash_lab.games.vast.drawing.layout import DICE, HAND, HEIGHT, REGIONS, WIDTH, Lens, tabs
from ghoulash_lab.games.vast.drawing.offers import Menu
from ghoulash_lab.games.vast.drawing.panels import card_places, draw_hand, draw_panels, draw_tray
from ghoulash_lab.games.vast.options import Card
from ghoulash_lab.games.vast.state import Action, Phase
from ghoulash_lab.games.vast.view import VastView
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene.model import Scene

# For each phase: what the player is told, and what onlookers are.
_PROMPTS = {
    Phase.SET_UP: (
        marked("{who}, smash {goal} Crystals and escape before the Cave collapses."),
        marked("{who} is about to enter the Cave."),
    ),
    Phase.START: (
        marked("{who}, pick a Dark tile to start on."),
        marked("{who} is choosing where to start."),
    ),
    Phase.ROLL: (
        marked("{who}, roll the dice, or spend Cheat to set one."),
        marked("{who} is about to roll."),
    ),
    Phase.REROLL: (
        marked("{who}, Cheat lets you reroll one die."),
        marked("{who} may reroll a die."),
    ),
    Phase.DRAW: (
        marked("{who}, draw a Terror card, or spend Adapt to pick one."),
        marked("{who} is drawing a Terror card."),
    ),
    Phase.KEEP: (
        marked("{who}, keep one of the cards drawn."),
        marked("{who} is drawing a Terror card."),
    ),
    Phase.CHOOSE: (
        marked("{who}, choose your movement and attack."),
        marked("{who} is choosing dice."),
    ),
    Phase.ACT: (marked("{who}, move, act or end your turn."), marked("{who} is on the hunt.")),
    Phase.TURN: (
        marked("{who}, choose which way the revealed tile lies."),
        marked("{who} is turning a revealed tile."),
    ),
    Phase.SKITTER: (
        marked("{who}, pick a ringed tile to skitter to."),
        marked("{who} is about to skitter."),
    ),
    Phase.PLACE: (
        marked("{who}, pick where the Cave grows: {tiles} to go."),
        marked("The Cave grows: {tiles} to go."),
    ),
    Phase.REMOVE: (
        marked("{who}, pick the tile that falls: {tiles} to go."),
        marked("The Cave crumbles: {tiles} to go."),
    ),
    Phase.PUSH: (
        marked("{who}, your tile is falling. Pick where to step."),
        marked("{who} is pushed off a falling tile."),
    ),
}


def draw(view: VastView, stage: Stage[Action]) -> Scene:
    table, name = view.table, stage.names[0]
    # While the Cave can grow, there is room for it to.
    lens = Lens.on(table.cave, margin=0 if table.laid == view.stack.size else 1)
    menu = Menu(view, lens, stage.actions, stage.picked)
    sprites = (
        *draw_cave(view, lens, name),
        *draw_panels(view, name),
        *draw_tray(view),
        *draw_hand(view, menu.card),
        *menu.sprites(),
        *draw_ending(view),
    )
    rolling = table.phase in (Phase.ROLL, Phase.REROLL, Phase.CHOOSE) or any(
        DICE.x < offer.centre[0] and offer.centre[1] < HAND.y for offer in menu.offers
    )
    return Scene(
        WIDTH,
        HEIGHT,
        sprites,
        _prompt(view, name, bool(stage.actions), menu.card),
        tuple(menu.offers),
        focus=lens.centre(table.ghoul or ENTRANCE),
        places={space_name(space): lens.centre(space) for space in sorted(table.cave)},
        needs_no_secret=True,
        regions=REGIONS,
        tabs=tabs(lens, card_places(table).values(), rolling, table.phase is Phase.ACT),
    )


def _prompt(view: VastView, who: str, acting: bool, card: Card | None) -> str:
    table, result = view.table, view.result
    if result and result.truncated:
        return say("The turn cap stopped the game. Nobody wins.")
    if result and result.winners:
        return say("{who} escapes the Cave on turn {turn}, and wins.", who=who, turn=result.turns)
    if result:
        return say(
            "The Cave collapses on turn {turn}, and {who} loses.", who=who, turn=result.turns
        )
    if card:
        return say("{who}, spend {card}? It leaves the game.", who=who, card=words.CARDS[card])
    if acting and table.phase is Phase.ACT and table.may_escape(view.rules):
        return say("{who}, reach the Entrance to win.", who=who)
    template, tiles = _PROMPTS[table.phase][not acting], counted(table.tiles_due, "tile")
    return say(template, who=who, tiles=tiles, goal=view.rules.crystal_goal)
