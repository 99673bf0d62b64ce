"""Each game keeps the same job under the same name. See docs/architecture.md."""

import importlib

import pytest

import ghoulash_lab as gl

# A file or folder, and what a newcomer will look for in it.
JOBS = {
    "options": [],
    "state": [],
    "actions": ["Action"],
    "legal": ["legal_actions"],
    "referee": ["Referee"],
    "rules": [],
    "audit": ["audit"],
    "notation": ["action_text", "parse_action", "in_words"],
    "objections": ["objection"],
    "view": [],
    "worlds": ["sample_world"],
    "bots": ["greedy"],
    "hints": ["hint"],
    "prospects": ["prospects"],
    "scoring": [],
    "encoding": [],
    "odds": [],
    "drawing": ["draw"],
    "drawing.layout": [],
    "drawing.panels": [],
}
# An edition, such as the grid's, lies inside the folder of the game that it builds on.
FOLDERS = sorted({type(gl.game(name)).__module__.split(".")[2] for name in gl.list_games()})


@pytest.mark.parametrize("folder", FOLDERS)
def test_a_game_has_a_file_for_each_job(folder):
    for job, names in JOBS.items():
        module = importlib.import_module(f"ghoulash_lab.games.{folder}.{job}")
        assert [name for name in names if name not in vars(module)] == [], job
