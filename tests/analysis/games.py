"""Short games, analysed on a small budget."""

import functools

import ghoulash_lab as gl

TINY = 20
SMALL_HUNT = {"ghouls": 3, "kits": 1, "holes": 1, "debris": 1, "goal": 3, "wound_limit": 8}


def short_game(game_id):
    if game_id == "last-game":
        return gl.game(game_id, players=2, goal=3)
    if game_id == "city":
        return gl.game(game_id, map="village", caches=4, goal=4, holes=2, boxes=1, street_ghouls=0)
    if game_id.startswith("vast"):
        return gl.game(game_id, levels={"easy": {"crystals": 1}})
    return gl.game(game_id, **SMALL_HUNT) if game_id == "house-hunter" else gl.game(game_id)


def greedy_match(game, seed=1, steps=None):
    match = gl.Match(game, seed=seed)
    while match.result is None and match.step != steps:
        match.play(match.ask("greedy"))
    return match


@functools.cache
def analysed(game_id):
    """Shared between tests, so only read it."""
    return gl.annotate(greedy_match(short_game(game_id)).replay, playouts=TINY)


def views(replay):
    return ["public", *range(replay.game.players), "all"]


def appraisals(replay):
    return [node.analysed.appraisal for node in replay.line]
