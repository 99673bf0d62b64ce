"""What each card effect does, and that a new one needs only its record."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from tests.games.last_game.positions import Position
from tests.games.last_game.test_rules import FIVE

ROOT = Path(__file__).parents[3]
AFTERWARDS = """
from random import Random
from ghoulash_lab.engine.protocol import Stage
from ghoulash_lab.games.last_game.drawing.menu import picks_for
from ghoulash_lab.games.last_game.hints import reason_for

match = gl.Match(game, seed=1)
while not (action := match.ask("greedy")).startswith("play sniper"):
    match.play(action)
view = match.view(match.actor)
legal = game.actions(game.sample(view, Random(0)))
sniper = next(each for each in legal if game.text(each) == action)
picked = picks_for(view, sniper)
scene = game.drawing.draw(view, Stage(match.names, legal, picked))
print(action in [offer.action for offer in scene.offers], reason_for(view, sniper))
print([sprite.label for sprite in scene.sprites if "Sniper" in sprite.label])
try:
    match.play("play sniper")
except gl.IllegalActionError as error:
    print(error)
"""


def test_the_first_aid_card_heals_everything():
    game = Position(lake="b2: first-aid", gray="k2: inaction").wound(0, 4).play("play first-aid")
    assert (game[0].wounds, game.asked) == (0, (0, "turn"))


def test_a_square_holds_one_hole():
    game = Position({"c2": "hole !hole"}, lake="b2: hole", gray="k2")
    game.refuses("play hole c2", "only one Hole").play("go c2").until_turn_of(0).play("resolve")
    assert (game.stack("c2"), game[0].in_hole) == (["hole"], True)


def test_a_parry_takes_the_value_off_debris_for_its_holder_alone():
    game = Position(lake="b2: debris 3", gray="k2: parry", zone="k2: 1")
    game.play("play debris 3 k2", "pass", "pass", "play parry", "pass")
    assert (game[1].wounds, game[2].wounds) == (1, 4)


def test_a_specialty_action_takes_the_action_and_inaction_cancels_it():
    def strike():
        return Position(zone="b2: air-strike", lake="k2: inaction").play("play air-strike k2")

    assert (strike().play("pass")[1].wounds, strike().play("play inaction")[1].wounds) == (2, 0)
    assert not strike().table.can_act
    assert strike().game.box.cards["air-strike"].label == "Specialty Action"


def test_other_specialty_cards_take_neither_the_move_nor_the_action():
    game = Position(FIVE, lake="b3: forced-march field-survey hole", gray="k2")
    game.play("play forced-march", "play field-survey c2", "go j3", "play hole e5")
    assert (game[0].square, game.stack("c2")) == ("j3", ["?"])
    assert Position(zone="b2: resupply", lake="k2").play("play resupply")[0].hand_size == 2


def test_the_guides_new_effect_is_played_drawn_advised_and_refused(tmp_path):
    guide = (ROOT / "docs/developers/adding-a-card-effect.md").read_text("utf-8")
    record, program = re.findall(r"```python file=\S+\n(.*?)```", guide, re.DOTALL)
    for folder in ("ghoulash_lab", "data"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    effects = tmp_path / "ghoulash_lab/games/last_game/effects.py"
    source = effects.read_text("utf-8").replace("\nEFFECTS:", f"\n{record}\nEFFECTS:")
    effects.write_text(source.replace("STEAL, ", "STEAL, SNIPE, "), "utf-8")
    command = [sys.executable, "-X", "utf8", "-c", program + AFTERWARDS]
    said = subprocess.check_output(command, cwd=tmp_path, encoding="utf-8")
    played, offered, drawn, refused = said.splitlines()
    assert "play sniper " in played
    assert offered.startswith("True")
    assert "play Sniper now" in offered
    assert "Deal a rival 2 wounds" in drawn
    assert "name a living opponent" in refused
