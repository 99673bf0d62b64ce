"""A How to play page is true of its game's options, says what is not printed, and is only text."""

import re
import subprocess
import sys
from html import unescape
from xml.etree import ElementTree

import pytest

import ghoulash_lab as gl
from ghoulash_lab.files import bundled
from tests.language import pseudo
from tests.widgets.screen import Screen

each_game = pytest.mark.parametrize("game_id", gl.list_games())


def lines(game, lang="en"):
    """Each line as it reads, with its marks in brackets. The last section is left out."""
    page = gl.how_to_play(game, lang=lang).html.partition("What is not as printed")[0]
    page = re.sub(r"<small[^>]*>(.*?)</small>", r"[\1]", page).replace("</b>", ": ")
    found = re.findall(r"<li\b.*?</li>", page)
    return [unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", "", line)) for line in found]


def line(game, words):
    (only,) = [each for each in lines(game) if words in each]
    return only


@each_game
def test_every_game_has_a_whole_page_that_opens_with_the_boards_goal(game_id):
    page = gl.how_to_play(game_id).html
    root = ElementTree.fromstring(page.replace("<details open>", "<details>"))
    assert {"The goal", "A turn", "How it ends"} <= {each.text for each in root.iter("summary")}
    assert root.find(".//figure/svg") is not None
    screen = Screen(gl.play(game_id, [], seed=1))
    assert screen.heading["goal"]
    assert lines(game_id)[0].startswith(screen.heading["goal"])


@each_game
def test_no_english_is_left(game_id):
    game = gl.game(game_id)
    names = [fact.value for name, fact in game.facts.items() if name.endswith(".name")]
    with pseudo.installed():
        page = gl.how_to_play(game, lang=pseudo.LANG).html.partition("</style>")[2]
    assert pseudo.english_in(map(unescape, re.findall(r">([^<]+)<", page)), names) == []


@pytest.mark.parametrize(
    ("game_id", "options", "words"),
    [
        ("house-hunter", {"goal": 7}, "Destroy 7 Ghouls before"),
        ("house-hunter", {"zones": 4}, "has 4 zones"),
        ("house-hunter", {"wounds_per_miss": 2}, "costs you 2 wounds"),
        ("house-hunter", {"kit_heals": 4}, "heals up to 4 wounds"),
        ("house-hunter", {"kit_ends_turn": False}, "does not end your turn"),
        ("house-hunter", {"player2": {"wounds": 3}}, "Player 2 starts with 3 wounds"),
        ("food-run", {"finish": "anywhere"}, "Find the food before"),
        ("food-run", {"goal": 4}, "Destroy 4 Ghouls, then get back"),
        ("rescue", {"obstacles": {"fire": {"lost_turns": 2}}}, "You lose 2 turns"),
        ("city", {"scavengers_take": "all"}, "take all the food"),
        ("city", {"box_size": 4}, "holds 4 items"),
        ("city", {"bandages_a_turn": 2}, "bandage up to 2 wounds"),
        ("city", {"ghouls_stay": True}, "Another Ghoul takes its place"),
        ("last-game", {"ties_win": True}, "at least match the strength"),
        ("last-game", {"challengers": 0}, "nobody may challenge"),
        ("last-game", {"challengers": 2}, "Up to 2 rivals"),
        ("last-game", {"loss_wounds": 4}, "Lose, and you take 4 wounds"),
        ("last-game", {"dead_play_on": False}, "take no more turns"),
        ("last-game", {"marked_bonus": 2}, "by Gray, it counts 2 more"),
        ("last-game", {"characters": {"zone": {"health": 9}}}, "Health 9"),
        ("vast-ghoul", {"level": "hard"}, "Smash 7 Crystals or gain 9 Fury"),
        ("vast-ghoul", {"dice": 2}, "Roll 2 dice. A total of 4 or less"),
        ("vast-vile-ghoul", {"attack": {"crystal": 4}}, "an attack of 4"),
    ],
)
def test_a_changed_option_is_stated_and_marked_as_the_users(game_id, options, words):
    assert not [each for each in lines(game_id) if words in each]
    assert "[yours]" in line(gl.game(game_id, **options), words)


@pytest.mark.parametrize(
    ("game_id", "words", "marks"),
    [
        ("last-game", "Value 1*, 2* and 3*", ["stand-in"]),
        ("last-game", "Forced March:", ["stand-in"]),
        ("last-game", "Zone:", ["stand-in"]),
        ("last-game", "strength 4 ·", ["inferred"]),
        ("last-game", "strength 5 ·", []),
        ("last-game", "they still take turns", []),
        ("city", "unbandaged you die", ["stand-in"]),
        ("house-hunter", "you die", []),
        ("house-hunter", "are walls", ["stand-in"]),
        ("food-run", "Ghouls × 10", ["stand-in"]),
        ("ghoul-and-plenty", "Ghouls × 12", []),
        ("vast-vile-ghoul", "row of the chart", ["stand-in"]),
    ],
)
def test_only_what_is_printed_goes_unmarked(game_id, words, marks):
    assert re.findall(r"\[(.*?)\]", line(game_id, words)) == marks


def test_only_what_is_in_play_is_explained():
    text = " ".join(lines(gl.game("last-game", seats=["lake", "zone"], briefings=["charms"])))
    assert "Lucky Charm · 4 tokens" in text
    assert not re.search(r"Gray|1\*|Heavy Artillery|Ghoo Cannon", text)
    assert lines(bundled("data") / "templates" / "my-box.toml")


def test_house_rules_are_listed_and_a_users_text_stays_text():
    odd = "<img src=x>{who}&"
    rule = {"when": "battle-won", "do": "draw", "amount": 1}
    game = gl.game(
        "last-game",
        title=odd,
        cards={"parry": {"title": odd}, "steal": {"title": "Wounds"}},
        characters={"gray": {"name": odd}},
        house_rules=[rule],
    )
    assert "[yours]" in line(game, "draws 1 card")
    assert "<img" not in gl.how_to_play(game, lang="es").html
    titles = [each.partition(": ")[0] for each in lines(game, "es")]
    assert (titles.count(odd), titles.count("Wounds")) == (2, 1)


def test_a_board_sends_the_page_for_its_own_game_and_language():
    screen = Screen(gl.play(gl.game("house-hunter", goal=3), seed=1, lang="es"))
    assert screen.heading["goal"].startswith("Destruye 3 Ghouls")
    assert "Ganas en cuanto has destruido 3 Ghouls." in screen.send("guide")["html"]


def test_a_page_is_saved_as_html_and_nothing_else(tmp_path):
    page = gl.how_to_play("city", lang="es")
    assert page.html in page.save(tmp_path / "a.html").read_text(encoding="utf-8")
    with pytest.raises(gl.FileError, match=r"must end in \.html"):
        page.save(tmp_path / "a.pdf")
    with pytest.raises(gl.OptionError, match="Unknown theme"):
        gl.how_to_play("city", theme='"><b>')


@pytest.mark.slow
def test_the_pages_need_no_heavy_library():
    code = (
        "import sys, ghoulash_lab as gl\n"
        "for game in gl.list_games(): gl.how_to_play(game)\n"
        "assert not {'numpy', 'scipy', 'PIL', 'matplotlib', 'anywidget'} & set(sys.modules)"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
