import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import ghoulash_lab as gl
from ghoulash_lab.files import bundled

FROZEN = Path(__file__).parent.parent / "frozen" / "house-hunter.study.parquet"

NEW_COLUMNS = {
    '"dead": (bool, lambda end: end.score.dead),': '"twice": (int, lambda end: 2 * end.steps),',
    '"battle": (int, lambda event: event.battles),': '"dead": (bool, lambda e: e.score.dead),',
}
CHECK = """
import sys, ghoulash_lab as gl
new = gl.simulate("house-hunter", games=2, seed=0, workers=1)
for study in (new, gl.Study.load(new.save("new.parquet")), gl.Study.load(sys.argv[1])):
    assert (study.games["twice"] == 2 * study.games["steps"]).all()
    assert study.battles["dead"].sum() == (study.deaths["cause"] == "ghoul").sum()
"""


def test_one_line_adds_a_column_to_new_studies_and_to_saved_ones(tmp_path):
    package = tmp_path / "ghoulash_lab"
    shutil.copytree(Path(gl.__file__).parent, package)
    shutil.copytree(bundled("data"), tmp_path / "data")
    source = (file := package / "studies" / "tables.py").read_text()
    for line, added in NEW_COLUMNS.items():
        source = source.replace(line, line + added)
    file.write_text(source)
    subprocess.run([sys.executable, "-c", CHECK, FROZEN], cwd=tmp_path, check=True)


@pytest.mark.parametrize("game", ["last-game", "house-hunter", "city", "vast-ghoul"])
def test_the_actions_are_those_of_the_replay(game):
    study = gl.simulate(game, "greedy", 2, seed=0, workers=1)
    rows, replay = study.actions.filter(game=1), study.replay(1)
    assert rows["action"].to_list() == replay.actions
    assert rows["seat"].to_list() == [node.seat for node in replay.line[1:]]
    assert rows["kind"].to_list() == [action.split()[0] for action in replay.actions]
    for step in (0, len(replay) // 2, len(replay) - 1):
        assert rows["phase"][step] == replay.view(step).phase


def test_a_challenge_is_on_the_challengers_row():
    study = gl.simulate("last-game", "greedy:challenge=always", 4, seed=0, workers=1)
    made = study.actions.filter(kind="challenge").select("game", "seat")
    met = study.battles.drop_nulls("challenger").select("game", seat="challenger")
    assert made.height > 4
    assert made.equals(met)
