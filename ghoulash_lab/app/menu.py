"""What the home page offers, in the language being spoken."""

from ghoulash_lab import catalog
from ghoulash_lab.app.kernel import PEOPLE
from ghoulash_lab.app.samples import replay_names, sample
from ghoulash_lab.bots import GENERAL_BOTS
from ghoulash_lab.engine.choices import has_stand_in
from ghoulash_lab.language import counted, marked, say
from ghoulash_lab.scene.reel import Json
from ghoulash_lab.widgets.board.coach import GUIDED
from ghoulash_lab.widgets.board.seats import USUAL_BOT
from ghoulash_lab.widgets.explorers import MODULES, exhibit_named

_OPPONENTS = {
    USUAL_BOT: marked("Expert bot (strong)"),
    "greedy": marked("Greedy bot (steady)"),
    "careless": marked("Careless bot (gentle)"),
    "random": marked("Random bot (easy)"),
    "search": marked("Search bot (slow)"),
    "learner": marked("Learner bot (adapts)"),
    "solver": marked("Solver bot (hard)"),
    "sweeper": marked("Sweeper bot (uses every kit)"),
    "casual": marked("Casual bot (plays for fun)"),
    "friendly": marked("Friendly bot (never challenges)"),
    "cautious": marked("Cautious bot (takes few risks)"),
    "spoiler": marked("Spoiler bot (always challenges)"),
    "bully": marked("Bully bot (hits the weakest)"),
    PEOPLE: marked("Friends, on this screen"),
}


def cards() -> dict[str, dict[str, Json]]:
    """By the kind of page and then by name, as in the page's address."""
    return {
        "play": {
            name: _card(name) | _table(name) | {"against": opponents(name), "kin": _kin(name)}
            for name in catalog.list_games()
        },
        "explore": {name: {"title": say(exhibit_named(name).title)} for name in MODULES},
        "watch": {name: _card(sample(name).game) for name in replay_names()},
    }


def _card(rules: catalog.GameLike) -> Json:
    game = catalog.game(rules)
    return {
        "title": say(game.title),
        "line": counted(game.players, "player"),
        "guided": game.id in GUIDED,
        # A box that we made up has no printed title.
        "standIn": has_stand_in(game.facts, "title") or game.title != game.facts.text("title"),
    }


def _table(game_id: str) -> Json:
    counts = {each.option: [*each.items] for each in catalog.game(game_id).choices()}.get("players")
    if not counts:
        return {}
    return {"line": say("{least} to {most} players", least=counts[0], most=counts[-1])}


def _kin(game_id: str) -> list[str]:
    """The games that differ from this one only in their boxes."""
    rules = catalog.rules_of(game_id)
    return [name for name in catalog.list_games() if catalog.rules_of(name) is rules]


def opponents(game_id: str) -> dict[str, str]:
    """Each one's name and label, the usual one first. A game for one has none."""
    game = catalog.game(game_id)
    if game.players == 1:
        return {}
    names = dict.fromkeys([USUAL_BOT, "greedy", *GENERAL_BOTS, *game.bots.named, PEOPLE])
    if game.bots.expert is game.bots.greedy:
        del names["greedy"]
    return {name: _label(name) for name in names}


def _label(opponent: str) -> str:
    if opponent in _OPPONENTS:
        return say(_OPPONENTS[opponent])
    return say("Bot: {name}", name=opponent)
