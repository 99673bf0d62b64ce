"""Makes data/bot-league again, from a fixed seed: `python -m tests.studies.bot_league`."""

import re
from random import Random

import ghoulash_lab as gl
from ghoulash_lab.files import bundled

CAST = ["lake", "gray", "zone", "cornealius"]
STYLES = ["expert", "greedy", "bully", "cautious", "casual", "friendly"]
# As at a real club, the strongest player has a favourite, which flatters that character.
FAVOURITES, FONDNESS = {"expert": "gray", "casual": "zone"}, 0.7
GAMES, UNFINISHED = 60, 2
LABEL = "# Played by bots, as a sample. No people took part.\n"


def one_game(number, styles=STYLES):
    rng = Random(f"league {number}")
    table = rng.sample(styles, rng.choice([2, 3, 4, 4]))
    chosen = {s: FAVOURITES[s] for s in table if s in FAVOURITES and rng.random() < FONDNESS}
    rest = [name for name in rng.sample(CAST, len(CAST)) if name not in chosen.values()]
    seats = [chosen.get(style) or rest.pop() for style in table]
    names = [f"{style} bot" for style in table]
    match = gl.Match(gl.game("last-game", seats=seats), seed=number, names=names)
    match.play_out(table)
    return match.replay


def typed(replay, view="public", steps=None):
    """As a person would type it, with no numbers, remarks or passes."""
    text = re.sub(r"(?m)^\d+\. | *#.*", "", replay.transcript(view, steps=steps))
    return LABEL + re.sub(r"(?m)^[^:\n]+: pass\n", "", text.lstrip())


def main():
    for number in range(GAMES + UNFINISHED):
        replay = one_game(number)
        # Most are as an onlooker would note them. Every third has the hands too.
        view = "public" if number % 3 else "all"
        text = typed(replay, view, None if number < GAMES else (0, 40))
        file = bundled("data") / "bot-league" / f"game-{number + 1:02}.txt"
        file.write_text(text, "utf-8", newline="\n")


if __name__ == "__main__":
    main()
