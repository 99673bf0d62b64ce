"""Replays for the tests of exports."""

import ghoulash_lab as gl

NAMES = ["</script><b>", "שלום --> 🎲"]
COMMENTS = [
    "</script><script>window.broken = 1</script><!-- <img src=x onerror='window.broken=1'>",
    "one\n\n2\n00:00:01,000 --> 00:00:02,000\n{\\an8}<i>&amp; \x00\u202e😀",
    "مرحبا بالعالم!",
]
# Its hiding is over within 60 steps, as the other games' is.
SMALL_CITY = gl.game("city", map="village", caches=5, goal=15, holes=3, boxes=1, street_ghouls=2)


def sample(game="house-hunter"):
    return gl.Replay.load(game)


def played(game, steps, seed=1, names=None):
    match = gl.Match(SMALL_CITY if game == "city" else game, seed=seed, names=names)
    while match.step < steps and match.actor is not None:
        match.play(match.ask("greedy"))
    return match.replay


def what_if(step=100):
    """A variation of the sample that leaves it after `step`, and goes on for 100 steps."""
    replay = sample()
    real = gl.Match.from_replay(replay, step + 1).log("all")
    for action in gl.Match.from_replay(replay, step).actions():
        match = gl.Match.from_replay(replay, step, seed=1)
        match.play(action)
        if match.log("all") != real:
            break
    for _ in range(99):
        match.play(match.ask("greedy"))
    replay.add_variation(match.replay)
    return replay.variations[-1]


def unruly():
    """A game whose names, and comments on steps 70 to 72, try to be markup."""
    replay = played("house-hunter", 80, names=NAMES)
    for step, text in enumerate(COMMENTS, 70):
        replay.comment(step, text)
    return replay


def long_game(steps):
    """Two hunters who play for a while, and then keep retracing their last step."""
    match = gl.Match(gl.game("house-hunter", turn_cap=10_000, holes=0, debris=0), seed=1)
    while match.step < steps:
        walk = match.view(match.actor).hunters[match.actor].walk
        back = f"go {walk[-2]}" if len(walk) > 1 and match.step > 120 else ""
        match.play(back if back in match.actions() else match.ask("greedy"))
    return match.replay
