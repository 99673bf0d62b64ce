"""`python -m tests.public.freeze` writes the frozen files that are missing, and replaces none."""

import contextlib
import hashlib
import json
import re
from pathlib import Path

import ghoulash_lab as gl
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.files import bundled

FROZEN = Path(__file__).parents[1] / "frozen"
MAPS = FROZEN / "maps.json"
# The files that people write, by the name of the replay that was played with each.
WRITTEN = {
    "box": ("box.toml", {}),
    "house-rules": ("house-rules.toml", {}),
    "cottage": ("cottage.toml", {}),
    "depot": ("depot.toml", {"map": "depot.map.txt"}),
    "hamlet": ("hamlet.toml", {"map": "hamlet.map.txt"}),
}
# One game for each way of dealing afresh.
SAMPLERS = ("house-hunter", "rescue", "last-game", "city", "vast-vile-ghoul")


def games():
    """Each game that has a frozen replay, as it opens today."""
    for game in gl.list_games():
        yield f"{game}-usual", gl.game(game)
    for name, (file, options) in WRITTEN.items():
        with contextlib.chdir(FROZEN):
            game = gl.game(file, **options)
        yield name, game


def bundled_maps():
    """A digest of each map, as each game that can be played on it reads it."""
    found = {}
    for name in sorted(file.stem for file in (bundled("data") / "maps").rglob("*.txt")):
        for game in gl.list_games():
            with contextlib.suppress(gl.GhoulashError):
                drawing = json.dumps(gl.game(game, map=name).options["drawing"])
                found[f"{game} on {name}"] = hashlib.sha256(drawing.encode()).hexdigest()[:16]
    return found


def _write(path, expected):
    path.write_text(json.dumps(expected, indent=1) + "\n", encoding="utf-8")


def _replay(name, game):
    """The shortest of a few games that somebody wins, to keep the file small."""
    matches = [gl.Match(game, seed=seed) for seed in range(6)]
    won = [each.replay for each in matches if each.play_out(["greedy"] * game.players).winners]
    replay = min([each for each in won if each.result.reason != "death"] or won, key=len)
    replay.save(FROZEN / f"{name}.ghoul.json")
    expected = {"steps": [len(replay)], "results": [repr(replay.result)], "notes": []}
    _write(FROZEN / f"{name}.expected.json", expected)


def _fresh(game):
    """The usual game, played on through fresh deals. As a bare transcript, to keep it small."""
    replay = gl.Replay.load(FROZEN / f"{game}-usual.ghoul.json")
    step = len(replay) // 2
    for seed, view in enumerate([0, "public", replay.game.players - 1] * 3):
        match = gl.Match.from_replay(replay, step, seed=seed, fresh=view)
        while match.actor is not None and match.step < step + 8:
            match.play(match.ask("greedy"))
        replay, step = match.replay, match.step
        if match.result:
            break
    # A stored arrow names places, so ring one of each kind.
    places = replay.game.drawing.draw(replay.view(len(replay)), Stage(replay.names)).places
    for place in {re.sub(r"\d+|\b[A-Za-z](?![a-z])", "", each): each for each in places}.values():
        replay.arrow(len(replay), place, place)
    bare = re.sub(r"(?m)^\d+\. Player \d: | +# .*", "", replay.transcript("all"))
    (FROZEN / f"{game}-fresh.txt").write_text(bare, encoding="utf-8")


def _study(game):
    study = gl.simulate(game, games=2, seed=1, workers=1, progress=False)
    study.save(FROZEN / f"{game}.study.parquet")
    replays = map(study.replay, range(len(study)))
    played = [[list(each.result.winners), each.result.turns, len(each)] for each in replays]
    expected = {"repr": repr(study), "games": played, "battles won": study.battles["won"].sum()}
    _write(FROZEN / f"{game}.study.json", expected)


def main():
    for name, game in games():
        if not (FROZEN / f"{name}.ghoul.json").exists():
            _replay(name, game)
    for game in gl.list_games():
        if not (FROZEN / f"{game}.study.parquet").exists():
            _study(game)
    for game in SAMPLERS:
        if not (FROZEN / f"{game}-fresh.txt").exists():
            _fresh(game)
    if not (FROZEN / "trained.bot.json").exists():
        gl.train(gl.game("last-game", players=2), 200, seed=0).save(FROZEN / "trained.bot.json")
    _write(MAPS, bundled_maps() | (json.loads(MAPS.read_text("utf-8")) if MAPS.exists() else {}))


if __name__ == "__main__":
    main()
