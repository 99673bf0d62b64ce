"""Each number in the rulebook's lists of effects."""

import pytest

import ghoulash_lab as gl
from ghoulash_lab.games.vast.table.sheets import TOPICS
from ghoulash_lab.odds.vast import look_up

PRINTED = {
    "an attack costs one more than the defence": ("attacking", "cost", "1 disc more"),
    "a Crystal costs three discs": ("attacking", "cost", "3 discs for a Crystal"),
    "a piece is attacked once a turn": ("attacking", "reach", "once a turn"),
    "an attack gains one Fury": ("attacking", "afterwards", "Gain 1 Fury"),
    "even Fury draws a card": ("attacking", "afterwards", "even total"),
    "the Knight loses one Health": ("attacking", "knight", "1 Health"),
    "or one Grit a cube": ("attacking", "knight", "1 Grit for each"),
    "or one Treasure card": ("attacking", "knight", "1 Treasure card"),
    "a Tribe scatters": ("attacking", "goblins", "scatters"),
    "the Dragon loses one Health": ("attacking", "dragon", "1 Health"),
    "or one Sloth token": ("attacking", "dragon", "1 Sloth token"),
    "the Unicorn loses one Health": ("attacking", "unicorn", "1 Health"),
    "the Thief drops at least one card": ("attacking", "thief", "at least 1;"),
    "Stalwart needs Defense three": ("attacked", "knight", "Defense was 3 or more"),
    "the Bow needs Strength two": ("attacked", "bow", "Strength 2 or more"),
    "the Goblins gain one Rage": ("attacked", "goblins", "up by 1"),
    "Claw is one Goblin": ("attacked", "dragon", "eating 1 Goblin"),
    "Scratch is three and a card": ("attacked", "dragon", "as 3, and costs the Ghoul 1 Terror"),
    "three Anger costs a card": ("attacked", "unicorn", "At 3 Anger, that costs the Ghoul 1 "),
    "Spores take one Fury": ("attacked", "cave", "1 Fury"),
    "Backstab takes one movement a cube": ("attacked", "thief", "1 movement off"),
    "the opponent names the symbol": ("skitter", "standard", "The opponent names"),
    "the variant swaps the choices": ("skitter", "variant", "the Ghoul names the symbol"),
    "the River is free": ("terrain", "river", "for free"),
    "Magma makes it skitter": ("terrain", "magma", "skitters"),
    "a step costs one": ("terrain", "step", "1 movement"),
    "a wall costs one more": ("terrain", "wall", "1 more"),
    "an occupied space costs one more": ("terrain", "other pieces", "1 more"),
    "collecting costs two": ("terrain", "collecting", "2 movement"),
    "a Gem goes back to the Dragon": ("terrain", "collecting", "the Dragon gets the Gem back"),
    "an empty supply takes from the map": ("terrain", "collecting", "from the map"),
    "Hiss causes no skitter": ("attacked", "afterwards", "not after Hiss"),
    "being attacked removes no disc": ("attacked", "defense", "removes none"),
    "no forced move crosses a wall": ("terrain", "forced moves", "through a wall"),
    "a Flame Wall makes it skitter": ("attacked", "flame wall", "skitters"),
    "two Treasures are one Fury": ("terrain", "treasures", "2 go back to the supply, for 1 Fury"),
}


@pytest.mark.parametrize(("topic", "term", "words"), PRINTED.values(), ids=PRINTED)
def test_the_rulebook_says(topic, term, words):
    assert words in look_up(topic)[term]


def test_the_vile_ghoul_spends_no_attack_leaves_no_choice_and_always_draws():
    sheet = look_up("attacking", game="vast-vile-ghoul")
    assert "at least 3 for a Crystal. None of it is spent" in sheet["cost"]
    assert "Boost dice and Hunt raise it for one step" in sheet["cost"]
    assert sheet["Knight"] == "She loses 1 Health, and has no choice."
    assert "loss of Health" in sheet["prey"] and "Terror card" in sheet["afterwards"]
    assert "Every 2 Treasures or Gems" in look_up("terrain", game="vast-vile-ghoul")["treasures"]


@pytest.mark.parametrize("game", ["vast-ghoul", "vast-vile-ghoul"])
@pytest.mark.parametrize("topic", TOPICS)
def test_every_sheet_shows_every_entry(topic, game):
    sheet = look_up(topic, game=game)
    text = " ".join(str(sheet).split())
    assert all(sheet[term] in text for term in sheet) and "{" not in text
    assert sheet._repr_html_().count("flex:1 1") == len(list(sheet))


def test_a_slip_gets_its_suggestion():
    with pytest.raises(gl.OptionError, match="Did you mean 'terrain'"):
        look_up("terain")
    with pytest.raises(gl.OptionError, match="Did you mean 'knight'"):
        look_up("attacking")["night"]


@pytest.mark.parametrize(
    ("game", "gain"), [("vast-ghoul", "Fury"), ("vast-vile-ghoul", "Terror card")]
)
def test_what_a_smashed_crystal_earns_is_called_inferred(game, gain):
    (reading,) = look_up("attacking", game=game).assumptions
    assert reading.provenance == "inferred"
    assert f"1 {gain} for a smashed Crystal" in str(reading)
    assert reading in gl.game(game).facts.assumptions()
