import shutil
import subprocess
import sys
import sysconfig

import pytest

from tests.compiled import ROOT, unpack_compiled_wheel

PLAY = """
import pickle
import numpy
import ghoulash_lab as gl
from ghoulash_lab.games.last_game import rules

print(rules.__file__.endswith(".py"))
# Compiled code refuses NumPy's integers, so the public calls must convert them.
for seed in numpy.arange(12):
    game = gl.game("last-game", players=2 + seed % 3, turn_cap=numpy.int64(60))
    match = gl.Match(game, seed=seed)
    bots = ["search:16" if seed == 0 else "random", "greedy", "greedy", "random"]
    match.play_out(bots[: game.players])
    print(ascii((match.result, match.replay.actions, match.log("all"), match._repr_svg_())))
# As a worker gets them.
view, chance = pickle.loads(pickle.dumps((match.view(0), gl.odds.beat_ghoul("3 2", "face-down"))))
print(ascii((view.players, chance, chance.explain())))
"""


def play_in(folder):
    return subprocess.check_output([sys.executable, "-c", PLAY], cwd=folder, text=True).splitlines()


def test_the_compiled_wheel_plays_the_same_games(tmp_path):
    if not shutil.which((sysconfig.get_config_var("CC") or "cl").split()[0]):
        pytest.skip("The compiled wheel needs a C compiler.")
    compiled, pure = play_in(unpack_compiled_wheel(tmp_path, optimise=False)), play_in(ROOT)
    assert (compiled[0], pure[0]) == ("False", "True")
    assert compiled[1:] == pure[1:]
    assert not [*ROOT.glob("ghoulash_lab/**/*.so"), *ROOT.glob("ghoulash_lab/**/*.pyd")]
